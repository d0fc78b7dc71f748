/* addons/lockstep/float_maths.c, against the C library's double functions. */
#include "tests/support/fixture.h"

#include <float.h>

void sincosf(float x, float *sine, float *cosine);

#define CHECK_ROUNDED(value, exact) CHECK_NEAR(value, exact, fabs(exact) * FLT_EPSILON * 0.501)

static void each_is_rounded_to_the_nearest_float(void) {
    uint64_t seed = 1;
    for (int i = 0; i < 10000; i++) {
        const float x = (float)random_in(&seed, -20, 20), share = (float)random_in(&seed, -1, 1);
        const double wide = x, wide_share = share;
        set_case("%a and %a", wide, wide_share);
        float sine, cosine;
        sincosf(x, &sine, &cosine);
        CHECK(sine == sinf(x) && cosine == cosf(x));
        CHECK_ROUNDED(sine, sin(wide));
        CHECK_ROUNDED(cosine, cos(wide));
        CHECK_ROUNDED(tanf(x), tan(wide));
        CHECK_ROUNDED(asinf(share), asin(wide_share));
        CHECK_ROUNDED(acosf(share), acos(wide_share));
        CHECK_ROUNDED(atanf(x), atan(wide));
        CHECK_ROUNDED(atan2f(x, share), atan2(wide, wide_share));
        CHECK_ROUNDED(powf(fabsf(x), share), pow(fabs(wide), wide_share));
    }
}

/* They serve the whole program, so they must do all that C's do. */
static void powers_have_their_special_cases(void) {
    const float numbers[] = {0, -0.0F, 1, -1, 2, -2, 3, -3, 0.5F, -0.5F, 1e30F, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(numbers) * COUNT_OF(numbers); i++) {
        const volatile float base = numbers[i / COUNT_OF(numbers)], exponent = numbers[i % COUNT_OF(numbers)];
        const volatile double wide_base = base, wide_exponent = exponent;
        const float power = powf(base, exponent), expected = (float)pow(wide_base, wide_exponent);
        set_case("%g to the %g", wide_base, wide_exponent);
        CHECK(isnan(expected) ? isnan(power) : power == expected && !signbit(power) == !signbit(expected));
    }
}

int main(int argc, char **argv) {
    const test_case tests[] = {ONCE(each_is_rounded_to_the_nearest_float),
                               ONCE(powers_have_their_special_cases), END_OF_TESTS};
    return run_suite("float_maths", (const test_case *const[]){tests, NULL}, argc, argv);
}
