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
/* A vehicle's floor may be this far under the road. */
#define AMB_SUNK_FLOOR_METRES 0.04

/* Those lengths in one world's units. */
typedef struct amb_tolerances {
    double metre, skin, slop, touch;
} amb_tolerances;

static inline amb_tolerances amb_tolerances_for(double metre) {
    amb_tolerances made = {metre, AMB_SKIN_METRES * metre, AMB_SLOP_METRES * metre, AMB_TOUCH_METRES * metre};
    return made;
}

/* ---- Geometry ---- */

/* Added to a divisor that may be zero. */
#define AMB_TINY 1e-30
/* Directions nearer to parallel than this sine have no crease, and no heading, between them. */
#define AMB_PARALLEL_SINE 1e-6
/* Distances within this share of a segment's length count as equal. */
#define AMB_TIE 1e-6
/* Nearer than this share of its length, a segment counts as inside a solid, with no nearest direction. */
#define AMB_INSIDE_SHARE (10 * AMB_TIE)
/* A point this share of the reach outside a neighbouring face of a hull still lies on its own. */
#define AMB_FACE_OVERLAP 1e-7
/* A plane that is violated by under this share of the problem's size is satisfied. */
#define AMB_PLANE_ROUNDING 1e-9
/* A triangle thinner than this share of its length is only its edges. */
#define AMB_SLIVER 1e-9
/* A triangle's corner that is blunter than this sine leaves barycentric coordinates exact enough. */
#define AMB_BLUNT_SINE 1e-2
/* Rays hit this share of a triangle beyond its edges, so that none slips between neighbours. */
#define AMB_RAY_OVERLAP 1e-9
/* A search for a distance ends when it is known to this share. */
#define AMB_CONVERGED 1e-12
/* Distances from a box or a cylinder count as equal within this share of its size. */
#define AMB_PRISM_ROUNDING 1e-8
/* A ray has reached a curved surface when it is within this share of the shape's size. */
#define AMB_RAY_ARRIVED 1e-9
/* A segment leans by this share to break a tie. It has to outweigh a single-precision support function. */
#define AMB_TIE_LEAN 1e-3

/* In radians: the least change of direction that a support function in single precision is sure to notice. */
#define AMB_SUPPORT_LEAN 1e-5
/* A way out of an overlap is improved from this share of its length outside, where there is a normal. */
#define AMB_WAY_OUT_CLEARANCE 1e-2
/* Bounds the single-precision triangle kernel's rounding, as a share of the largest coordinate. */
#define AMB_KERNEL_ROUNDING 2e-6

/* ---- Queries ---- */

/* Contacts with one object whose normals are this close are one contact. In a full list, the second holds. */
#define AMB_SAME_NORMAL_COSINE (1 - 1e-10)
#define AMB_SIMILAR_NORMAL_COSINE 0.95
/* Over one stride, the normal of a contact turns by less than this cosine's angle. */
#define AMB_SAME_SIDE_COSINE 0.7
/* A sweep aims this many slops into the skin, and has hit at the second depth. Both are deeper than the
 * capsule ever rests, so a seam that it slides along is never hit. */
#define AMB_SWEEP_AIM_SLOPS 2
#define AMB_SWEEP_HIT_SLOPS 1.5
/* A length under this many slops is rounding. */
#define AMB_NEGLIGIBLE_SLOPS 0.01
/* An engine's own sweep can be late, so contacts take over this many radii before its hit. */
#define AMB_ENGINE_SWEEP_RADII 0.25
/* A one-way surface blocks with what faces its way by more than this cosine. Its sides do so by rounding. */
#define AMB_ONE_WAY_COSINE 0.02
/* The plane of a contact turns as the capsule rolls over an edge, so a one-way edge holds to this depth. */
#define AMB_ONE_WAY_EDGE_RADII 0.25
/* A tolerated overlap covers its object's contacts within this cosine of its own normal. */
#define AMB_TOLERATED_COSINE 0.5
/* A tolerated overlap counts as having used this share of the slop. If it got the slop afresh, the capsule
 * would sink by that much on every tick. */
#define AMB_SPENT_SLOP 0.999

/* ---- The mover. A tilt is a unit normal's part along up. ---- */

/* A surface with less tilt than this is a wall. Dividing by a smaller one would give wild heights. */
#define AMB_WALL_TILT 0.01
/* With less than this, it is exactly upright. */
#define AMB_NO_TILT (AMB_WALL_TILT * AMB_WALL_TILT)
/* A contact with less tilt than this is on the capsule's side, not under its foot. */
#define AMB_SIDE_TILT 0.1
/* Single-precision poses leave a level floor sloping by about this much, which is not worth following. */
#define AMB_POSE_ROUNDING 1e-6
/* Taken off the slope limit's cosine, so that ground exactly at the limit is walkable. */
#define AMB_SLOPE_ROUNDING 1e-6
/* Faces within this cosine of each other make no edge. */
#define AMB_SMOOTH_COSINE 0.9994
/* A stride within this cosine of square to a slope goes along it, and not up or down it. */
#define AMB_UPHILL_COSINE 0.05
/* A step this much over the limit is still climbed. */
#define AMB_STEP_TOLERANCE_METRES 0.001
/* Bullet rounds edges by up to this, so a contact on one reads a little below the tread. */
#define AMB_EDGE_ROUNDING_METRES 0.04
/* Rays that look for a tread keep at least this far from its edge, where they could hit either face. */
#define AMB_LEAST_INSET_METRES 0.01
/* A stride that gains under this share of what it wanted is stuck, and so are those after it. */
#define AMB_STUCK_SHARE 1e-3
/* A stride onto a steeper face is shortened if it comes out this many times as long as was asked. */
#define AMB_STRIDE_OVERRUN 1.05
/* A doubtful answer from an engine is asked for again from this many slops higher. */
#define AMB_DOUBT_SLOPS 2
/* A ray feels for the ground to this many radii, as noisy contacts may have held the foot well above it. */
#define AMB_FEELER_RADII 1.25
/* Slower than this, in metres a second, is not rising. */
#define AMB_RISING_SPEED 1e-3

/* ---- A character ---- */

/* Keeps a sum of ticks from missing a time that it equals. */
#define AMB_TIME_ROUNDING 1e-6
/* An up that is this near to gravity's opposite stays as it is, and so stays exact. */
#define AMB_GRAVITY_ROUNDING 2e-7
/* Drag that takes less than this share of the speed in a tick is none: its formula divides by it. */
#define AMB_LEAST_DRAG 1e-6
/* A swimmer or a climber within this many radii of the ground has reached it. */
#define AMB_AT_GROUND_RADII 0.01
/* An eye that lags by less than this many skins has arrived. */
#define AMB_EYE_ARRIVED_SKINS 0.01
/* A saved unit vector's squared length may be off by this much. */
#define AMB_DIRECTION_ROUNDING 1e-3
/* A restored character takes a platform for its saved one within this many radii, and this cosine. */
#define AMB_RESTORED_POSE_RADII 0.1
#define AMB_RESTORED_POSE_COSINE 0.999

/* ---- A crowd ---- */

/* Two characters this many slops into each other overlap. Each may have used one in leaning on the other. */
#define AMB_CROWD_OVERLAP_SLOPS 4
/* Walkers are abreast when neither leads by this cosine. Rounding must not decide which goes first. */
#define AMB_ABREAST_COSINE 1e-4
/* Shoves are rounded to this many slops before they are added up. */
#define AMB_SHOVE_GRAIN_SLOPS 1e-4
/* Pushes are solved to this many slops, which is well under what is negligible. */
#define AMB_PUSH_SOLVED_SLOPS 1e-3

/* ---- The engine's objects ---- */

/* A contact whose normal is within this cosine of a load opposes it. */
#define AMB_OPPOSING_COSINE 0.7
/* A frame within this share of a tick of a whole number of ticks is that number. */
#define AMB_CLOCK_ROUNDING 1e-4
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

/* A body slower than this, in metres a second, does not knock a character back. */
#define AMB_LEAST_STRIKE_SPEED 0.2

#endif
