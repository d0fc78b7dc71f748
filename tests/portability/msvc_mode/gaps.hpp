// What libc++ names and Wine's math.h lacks. Nothing calls these.
#ifndef TESTS_PORTABILITY_MSVC_MODE_GAPS_HPP
#define TESTS_PORTABILITY_MSVC_MODE_GAPS_HPP

long double acosl(...), asinl(...), atanl(...), atan2l(...), ceill(...), cosl(...), coshl(...), expl(...),
    fabsl(...), floorl(...), fmodl(...), frexpl(...), ldexpl(...), logl(...), log10l(...), modfl(...),
    powl(...), sinl(...), sinhl(...), sqrtl(...), tanl(...), tanhl(...), acoshl(...), asinhl(...),
    atanhl(...), cbrtl(...), erfl(...), erfcf(...), erfcl(...), exp2l(...), expm1l(...), fdiml(...),
    fmaxl(...), fminl(...), hypotl(...), ilogbl(...), lgammal(...), log1pl(...), log2l(...), logbl(...),
    nearbyintl(...), nextafterl(...), nexttowardf(...), nexttowardl(...), remainderl(...), remquol(...),
    scalblnl(...), scalbnl(...), tgammal(...);

#endif
