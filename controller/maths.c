/* Elementary functions from arithmetic that IEEE 754 rounds in one way only. Each one brings its argument
 * close to 0 and sums a Taylor series, up to the term that a double can no longer see. */
#include "amble/maths.h"

#include "controller/vec.h"

/* Constants as sums. Each part but the last has 32 bits, so that its product with a count below 2^21 is
 * exact. */
static const double QUARTER_TURN_PARTS[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
static const double LOG_TWO_PARTS[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

#define LARGEST_EXACT_ANGLE 1e6
#define TAN_SIXTEENTH_TURN 0.41421356237309503
#define ROOT_HALF 0.70710678118654757
#define LEAST_EXP_ARGUMENT (-708) /* C libraries disagree on how ldexp rounds a subnormal result */
#define GREATEST_EXP_ARGUMENT 710
#define EXP_DWARFS_ONE 40

static const double INVERSE_FACTORIALS[] = {1,
                                            1,
                                            1.0 / 2,
                                            1.0 / 6,
                                            1.0 / 24,
                                            1.0 / 120,
                                            1.0 / 720,
                                            1.0 / 5040,
                                            1.0 / 40320,
                                            1.0 / 362880,
                                            1.0 / 3628800,
                                            1.0 / 39916800,
                                            1.0 / 479001600,
                                            1.0 / 6227020800,
                                            1.0 / 87178291200,
                                            1.0 / 1307674368000,
                                            1.0 / 20922789888000,
                                            1.0 / 355687428096000};

/* 1/first! + z/(first + stride)! + z^2/(first + 2 stride)! + ..., as far as last!. */
static inline double factorial_series(double z, int first, int stride, int last) {
    double sum = INVERSE_FACTORIALS[last];
    for (int n = last - stride; n >= first; n -= stride) sum = sum * z + INVERSE_FACTORIALS[n];
    return sum;
}

/* z/3 + z^2/5 + z^3/7 + ..., as far as the divisor `last`. */
static double odd_series(double z, int last) {
    double sum = 0;
    for (int n = last; n >= 3; n -= 2) sum = (sum + 1.0 / n) * z;
    return sum;
}

/* An angle as whole quarter turns and a rest of at most an eighth of a turn. */
typedef struct reduced_angle {
    unsigned quarters;
    double rest;
} reduced_angle;

static inline reduced_angle reduce_angle(double radians) {
    if (fabs(radians) <= AMB_PI / 4) return (reduced_angle){0, radians};
    if (!isfinite(radians)) return (reduced_angle){0, NAN};
    if (fabs(radians) > LARGEST_EXACT_ANGLE) radians = fmod(radians, 2 * AMB_PI);
    int quarters = (int)(radians * (2 / AMB_PI) + copysign(0.5, radians));
    for (int i = 0; i < 3; i++) radians -= quarters * QUARTER_TURN_PARTS[i];
    return (reduced_angle){(unsigned)quarters, radians};
}

static inline double sine_of_reduced(unsigned quarters, double rest) {
    double z = -rest * rest;
    double value = quarters & 1 ? 1 + z * factorial_series(z, 2, 2, 16)
                                : rest + rest * z * factorial_series(z, 3, 2, 17);
    return quarters & 2 ? -value : value;
}

double amble_sin(double radians) {
    reduced_angle angle = reduce_angle(radians);
    return sine_of_reduced(angle.quarters, angle.rest);
}

double amble_cos(double radians) {
    reduced_angle angle = reduce_angle(radians);
    return sine_of_reduced(angle.quarters + 1, angle.rest);
}

double amble_tan(double radians) { return amble_sin(radians) / amble_cos(radians); }

/* For a ratio from 0 to 1. */
static double arctangent(double ratio) {
    bool steep = ratio > TAN_SIXTEENTH_TURN;
    double rest = steep ? (ratio - 1) / (ratio + 1) : ratio;
    return (steep ? AMB_PI / 4 : 0) + (rest + rest * odd_series(-rest * rest, 41));
}

double amble_atan2(double y, double x) {
    double rise = fabs(y), run = fabs(x), angle;
    if (rise == run) /* also 0 / 0 and infinity / infinity */
        angle = rise == 0 ? 0 : AMB_PI / 4;
    else
        angle = rise < run ? arctangent(rise / run) : AMB_PI / 2 - arctangent(run / rise);
    return copysign(signbit(x) ? AMB_PI - angle : angle, y);
}

/* Returns the e for which exp(x) is (1 + e) * 2^doublings. */
static double reduced_expm1(double x, int *doublings) {
    *doublings = (int)(x * (1 / LOG_TWO_PARTS[0]) + copysign(0.5, x));
    for (int i = 0; i < 2; i++) x -= *doublings * LOG_TWO_PARTS[i];
    const double z = x * x; /* the even and the odd terms are summed side by side */
    return x + z * (factorial_series(z, 2, 2, 14) + x * factorial_series(z, 3, 2, 13));
}

double amble_exp(double x) {
    if (isnan(x)) return x;
    if (x < LEAST_EXP_ARGUMENT) return 0;
    int doublings;
    double excess = reduced_expm1(lesser(x, GREATEST_EXP_ARGUMENT), &doublings);
    return doublings ? ldexp(1 + excess, doublings) : 1 + excess;
}

double amble_expm1(double x) {
    if (!(fabs(x) < EXP_DWARFS_ONE)) return amble_exp(x) - 1;
    int doublings;
    double excess = reduced_expm1(x, &doublings), power = ldexp(1, doublings);
    return excess * power + (power - 1);
}

double amble_log(double x) {
    if (x == 0) return -INFINITY;
    if (x < 0) return NAN;
    if (!isfinite(x)) return x;
    int doublings;
    double near_one = frexp(x, &doublings);
    if (near_one < ROOT_HALF) near_one *= 2, doublings--;
    /* The logarithm of (1 + s) / (1 - s) is 2 (s + s^3/3 + s^5/5 + ...). */
    double s = (near_one - 1) / (near_one + 1), rest = 2 * (s + s * odd_series(s * s, 21));
    return doublings * LOG_TWO_PARTS[0] + (doublings * LOG_TWO_PARTS[1] + rest);
}

double amble_pow(double base, double exponent) {
    return exponent == 0 ? 1 : amble_exp(exponent * amble_log(base));
}
