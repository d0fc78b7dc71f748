/* Makes single-precision Bullet give the same bits on every platform. Add this file to your program's
 * sources.
 *
 * Bullet turns, damps and hinges its bodies with these functions of the C library, which each platform rounds
 * in its own way. These take their place in the whole program. Amble itself calls none of them. */
#include "amble/maths.h"

#include <float.h>

/* math.h is left out, as it defines some of these inline on some platforms. */
double sqrt(double x), fabs(double x), copysign(double size, double sign);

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

#ifdef __MINGW32__
/* MinGW keeps these in one object with its sincosf, which would clash. `volatile` stops the joining. */
double sin(double x), cos(double x);
long double sinl(long double x), cosl(long double x);

void sincos(double x, double *sine, double *cosine) {
    const volatile double again = x;
    *sine = sin(x);
    *cosine = cos(again);
}

void sincosl(long double x, long double *sine, long double *cosine) {
    const volatile long double again = x;
    *sine = sinl(x);
    *cosine = cosl(again);
}
#endif

/* As C's, in which a negative base has only whole powers, and 1 has every power. */
float powf(float base, float exponent) {
    const float all_even = 16777216; /* every float from here up is whole and even */
    const bool huge = exponent >= all_even || exponent <= -all_even;
    const long whole = exponent > -all_even && exponent < all_even ? (long)exponent : 0;
    const double size = fabs((double)base),
                 sign = whole % 2 && exponent == (float)whole ? copysign(1, base) : 1;
    if (base < 0 && size <= FLT_MAX && !huge && exponent != (float)whole) return (float)sqrt((double)base);
    return (float)(size == 1 ? sign : sign * amble_pow(size, exponent));
}
