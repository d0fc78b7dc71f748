/* Makes single-precision Bullet give the same bits on every platform. Add this file to your program's
 * sources.
 *
 * Bullet turns, damps and hinges its bodies with these functions of the C library, which each platform rounds
 * in its own way. These take their place in the whole program. Amble itself calls none of them. */
#include "amble/maths.h"

/* math.h is left out, as it defines some of these inline on some platforms. */
double sqrt(double x);

static double other_leg(double leg) { return sqrt((1 - leg) * (1 + leg)); }

float sinf(float x) { return (float)amble_sin(x); }
float cosf(float x) { return (float)amble_cos(x); }
float tanf(float x) { return (float)amble_tan(x); }
float asinf(float x) { return (float)amble_atan2(x, other_leg(x)); }
float acosf(float x) { return (float)amble_atan2(other_leg(x), x); }
float atanf(float x) { return (float)amble_atan2(x, 1); }
float atan2f(float y, float x) { return (float)amble_atan2(y, x); }

/* A compiler joins a sine and a cosine of one angle into this. */
void sincosf(float x, float *sine, float *cosine) {
    *sine = (float)amble_sin(x);
    *cosine = (float)amble_cos(x);
}

/* A negative base has only whole powers. Every float from 2^24 up is whole and even. */
float powf(float base, float exponent) {
    const float all_even = 16777216;
    const long whole = exponent > -all_even && exponent < all_even ? (long)exponent : 0;
    const bool is_whole = exponent == (float)whole || exponent >= all_even || exponent <= -all_even;
    if (base < 0 && is_whole) return (float)((whole % 2 ? -1 : 1) * amble_pow(-base, exponent));
    return (float)amble_pow(base, exponent);
}
