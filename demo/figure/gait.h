/* Where a walker puts its feet. A planted foot stays on its spot of ground, however that moves. */
#ifndef DEMO_GAIT_H
#define DEMO_GAIT_H

#include "demo/figure/subject.h"

typedef struct Foot {
    amble_vec3 sole, normal, facing; /* in the world. The sole's point is the ball of the foot */
    bool is_planted;
    amble_vec3 carry;    /* the velocity of the ground under it */
    amble_vec3 lift_off; /* where its swing began, in the figure's frame */
    double lift_phase;
    double landing_height; /* in the figure's frame */
} Foot;

typedef struct Gait {
    Foot feet[SIDES];
    double phase; /* 0..1 over two steps. The left foot lands at 0, and the right at a half */
    double climb; /* smoothed rise over run */
} Gait;

/* Plants both feet under the body. */
void gait_stand(Gait *gait, const Subject *subject);

/* One tick on walkable ground. `rise` is how far the character went up in it, relative to the ground. */
void gait_walk(Gait *gait, const Subject *subject, double rise);

/* Cycles a second, at a speed as in Subject. */
double gait_cadence(double speed);

#endif
