/* How a figure holds itself, for each thing that a character can be doing. */
#ifndef DEMO_POSTURE_H
#define DEMO_POSTURE_H

#include "demo/figure/gait.h"

/* In the figure's frame. */
typedef struct Posture {
    double lean, roll; /* of the back, forward and to the left, in radians */
    amble_vec3 hands[SIDES];
    amble_vec3 feet[SIDES]; /* unless the gait has them */
    double cadence;         /* of the limbs' own cycle, in cycles a second */
} Posture;

/* Whether the gait places the feet. */
bool is_on_foot(const Subject *subject);

/* `cycle` is 0..1, and the caller moves it on at the posture's cadence. */
Posture choose_posture(const Subject *subject, const Gait *gait, double cycle);

#endif
