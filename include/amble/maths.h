/* Elementary functions that give the same bits on every platform, which the C library's do not. Use them in a
 * movement mode, and wherever else a game in lockstep needs an angle or a decay.
 *
 * Angles here are in radians. Each result is within 4 units in the last place unless its comment says
 * otherwise, and NaN gives NaN. The C library's sqrt, fabs, floor, ceil, round and fmod are the same
 * everywhere, but for MinGW's sqrt in code that is not optimised. */
#ifndef AMBLE_MATHS_H
#define AMBLE_MATHS_H

#include "amble/base.h"

/* Past a million radians, these may be off by as much as the last place of the angle itself. */
AMBLE_API double amble_sin(double radians);
AMBLE_API double amble_cos(double radians);
AMBLE_API double amble_tan(double radians);

/* The angle of the point (x, y), from -pi to pi. For acos(c), use amble_atan2(sqrt(1 - c * c), c). */
AMBLE_API double amble_atan2(double y, double x);

/* 0 for x below -708. */
AMBLE_API double amble_exp(double x);

/* exp(x) - 1, without losing digits when x is small. */
AMBLE_API double amble_expm1(double x);

/* The natural logarithm. */
AMBLE_API double amble_log(double x);

/* exp(exponent * log(base)), so a negative base gives NaN and the error grows with that product. An exponent
 * of 0 gives 1. */
AMBLE_API double amble_pow(double base, double exponent);

#endif
