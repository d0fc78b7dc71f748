/* Every numerical tolerance. Lengths are in metres, and are multiplied by a world's units per metre where
 * they are used. Values that tune behaviour or speed stand beside the code that they tune. */
#ifndef AMBLE_TOLERANCES_H
#define AMBLE_TOLERANCES_H

/* ---- Lengths ---- */

/* Kept between the capsule and all else. At no distance at all, a contact would have no normal. */
#define AMB_SKIN_METRES 0.002
/* How much of the skin may be lost before that is corrected. Without it a resting capsule would jitter. */
#define AMB_SLOP_METRES 0.0001
/* A surface this near the skin counts as touched. */
#define AMB_TOUCH_METRES 0.005

/* Those lengths in one world's units. */
typedef struct amb_tolerances {
    double metre, skin, slop, touch;
} amb_tolerances;

static inline amb_tolerances amb_tolerances_for(double metre) {
    amb_tolerances made = {metre, AMB_SKIN_METRES * metre, AMB_SLOP_METRES * metre, AMB_TOUCH_METRES * metre};
    return made;
}

/* ---- Rounding ---- */

/* Added to a divisor that may be zero. */
#define AMB_TINY 1e-30

/* ---- The engine's objects ---- */

/* Bounds grow by this share of their distance from the origin, or rounding to float would lose an object. */
#define AMB_BOUNDS_ROUNDING 1e-6
/* A hull is a box if its corners are this near a box's, as a share of its size. */
#define AMB_BOX_FIT_ROUNDING 1e-7
/* The error of one integration step, in the engine's epsilons. More than that is the host's teleport. */
#define AMB_INTEGRATION_EPSILONS 8
/* A platform with less speed than this for each radian a second is timed by its spin: its travel is noise. */
#define AMB_LEAST_SPEED_PER_SPIN 1e-2
/* How far a centre of mass may be outside its support polygon, as a share of the load's lever. A box often
 * rests on three corners for a step, with its centre right on the line between two. */
#define AMB_SUPPORT_POLYGON_SLACK 0.05

#endif
