/* The elementary functions, against the C library's in extended precision. */
#include "amble/vector.h"
#include "tests/support/checks.h"

#include <float.h>

#define PI 3.14159265358979323846
#define PROMISED_ULPS 4
enum { SAMPLES = 4000 };

static double ulps_off(double value, long double exact) {
    double size = fabs((double)exact);
    return (double)(fabsl(value - exact) / (nextafter(size, INFINITY) - size));
}

/* From -1 to 1, evenly spread and never repeating. */
static double spread(int index) { return 2 * fmod(index * 0.6180339887498949, 1) - 1; }

static double worst_ulps(double (*ours)(double), long double (*exact)(long double), double middle,
                         double reach) {
    double worst = 0;
    for (int i = 1; i <= SAMPLES; i++) {
        double x = middle + reach * spread(i), off = ulps_off(ours(x), exact(x));
        if (!(off <= worst)) worst = off;
        if (isnan(worst)) break;
    }
    return worst;
}

static void circular_functions_are_accurate(void) {
    SWEEP(middle, 0, PI / 4, PI / 2, -PI, 100 * PI) SWEEP(reach, 1e-300, 1e-9, 0.5, 7, 9e5) {
        set_case("within %g of %g", reach, middle);
        CHECK_RANGE(worst_ulps(amble_sin, sinl, middle, reach), 0, PROMISED_ULPS);
        CHECK_RANGE(worst_ulps(amble_cos, cosl, middle, reach), 0, PROMISED_ULPS);
        CHECK_RANGE(worst_ulps(amble_tan, tanl, middle, reach), 0, PROMISED_ULPS);
    }
}

static void huge_angles_stay_on_the_circle(void) {
    SWEEP(angle, 1.1e6, -3e9, 1e12, 1e30, -DBL_MAX) {
        set_case("%g", angle);
        double sine = amble_sin(angle), cosine = amble_cos(angle);
        CHECK_NEAR(sine * sine + cosine * cosine, 1, 4 * DBL_EPSILON);
        CHECK_NEAR(sine, sin(angle), fabs(angle) * DBL_EPSILON / 2);
    }
}

static void atan2_is_accurate_all_round(void) {
    SWEEP(stretch, 1e-20, 0.01, 1, 100, 1e20) for (int i = 1; i <= SAMPLES; i++) {
        double y = stretch * sin(i), x = cos(i);
        if (!CHECK_RANGE(ulps_off(amble_atan2(y, x), atan2l(y, x)), 0, PROMISED_ULPS)) break;
    }
    SWEEP(y, 0, -0.0, 1, -1, INFINITY, -INFINITY) SWEEP(x, 0, -0.0, 1, -1, INFINITY, -INFINITY) {
        set_case("y %g, x %g", y, x);
        CHECK_NEAR(amble_atan2(y, x), atan2(y, x), 0);
    }
}

static void exponentials_and_logarithms_are_accurate(void) {
    SWEEP(reach, 1e-300, 1e-9, 0.4, 2, 50, 708) {
        set_case("within %g of 0", reach);
        CHECK_RANGE(worst_ulps(amble_exp, expl, 0, reach), 0, PROMISED_ULPS);
        CHECK_RANGE(worst_ulps(amble_expm1, expm1l, 0, reach), 0, PROMISED_ULPS);
    }
    SWEEP(middle, 1e-310, 1e-9, 0.7, 1, 3, 1e300) SWEEP(share, 1e-9, 0.99) {
        set_case("within %g of %g", share * middle, middle);
        CHECK_RANGE(worst_ulps(amble_log, logl, middle, share * middle), 0, PROMISED_ULPS);
    }
    SWEEP(base, 1e-6, 0.05, 0.999, 2, 1000) SWEEP(exponent, -3, 1.0 / 240, 0.5, 1, 20) {
        set_case("%g to the %g", base, exponent);
        CHECK_RANGE(ulps_off(amble_pow(base, exponent), powl(base, exponent)), 0,
                    PROMISED_ULPS * (1 + fabs(exponent * log(base))));
    }
}

static void the_ends_of_each_range_are_exact(void) {
    CHECK(amble_sin(0) == 0 && amble_cos(0) == 1 && amble_sin(PI / 2) == 1 && amble_cos(PI) == -1);
    CHECK(amble_exp(0) == 1 && amble_exp(-709) == 0 && amble_exp(-INFINITY) == 0);
    CHECK(isfinite(amble_exp(709.7)) && amble_exp(710) == INFINITY && amble_exp(INFINITY) == INFINITY);
    CHECK(amble_expm1(0) == 0 && amble_expm1(-INFINITY) == -1 && amble_expm1(INFINITY) == INFINITY);
    CHECK(amble_log(1) == 0 && amble_log(0) == -INFINITY && amble_log(INFINITY) == INFINITY);
    CHECK(amble_pow(0, 0) == 1 && amble_pow(0, 0.1) == 0 && amble_pow(1, 7) == 1);
    CHECK(isnan(amble_sin(INFINITY)) && isnan(amble_log(-1)) && isnan(amble_pow(-1, 2)));
    CHECK(isnan(amble_sin(NAN)) && isnan(amble_cos(NAN)) && isnan(amble_exp(NAN)) && isnan(amble_expm1(NAN)));
    CHECK(isnan(amble_log(NAN)) && isnan(amble_atan2(NAN, 1)) && isnan(amble_atan2(1, NAN)));
}

static void min_and_max_settle_ties_and_skip_nan(void) {
    CHECK(amble_min(1, 2) == 1 && amble_min(2, 1) == 1 && amble_max(1, 2) == 2 && amble_max(2, 1) == 2);
    CHECK(!signbit(amble_min(-0.0, 0)) && signbit(amble_max(0, -0.0)));
    CHECK(amble_min(NAN, 1) == 1 && amble_min(1, NAN) == 1 && amble_max(NAN, 1) == 1 &&
          amble_max(1, NAN) == 1);
}

int main(int argc, char **argv) {
    static const test_case tests[] = {ONCE(circular_functions_are_accurate),
                                      ONCE(huge_angles_stay_on_the_circle),
                                      ONCE(atan2_is_accurate_all_round),
                                      ONCE(exponentials_and_logarithms_are_accurate),
                                      ONCE(the_ends_of_each_range_are_exact),
                                      ONCE(min_and_max_settle_ties_and_skip_nan),
                                      END_OF_TESTS};
    const test_case *const tables[] = {tests, NULL};
    return run_suite("maths", tables, argc, argv);
}
