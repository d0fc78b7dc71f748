/* A jointed figure, animated from a character's state and queries alone. It changes nothing in the world. */
#ifndef DEMO_FIGURE_H
#define DEMO_FIGURE_H

#include "demo/figure/posture.h"

/* From JOINT_SHOULDER on there are two of each: add LEFT or RIGHT. */
typedef enum Joint {
    JOINT_PELVIS,
    JOINT_NECK,
    JOINT_HEAD,
    JOINT_FACE,
    JOINT_SHOULDER,
    JOINT_ELBOW = JOINT_SHOULDER + SIDES,
    JOINT_HAND = JOINT_ELBOW + SIDES,
    JOINT_HIP = JOINT_HAND + SIDES,
    JOINT_KNEE = JOINT_HIP + SIDES,
    JOINT_ANKLE = JOINT_KNEE + SIDES,
    JOINT_HEEL = JOINT_ANKLE + SIDES,
    JOINT_TOE = JOINT_HEEL + SIDES,
    JOINT_COUNT = JOINT_TOE + SIDES
} Joint;

/* In the world. */
typedef struct Skeleton {
    amble_vec3 joints[JOINT_COUNT];
} Skeleton;

/* Zeroed, it is ready. */
typedef struct Figure {
    bool is_posed;        /* false where the character's shape is no person's */
    Skeleton before, now; /* the last tick */
    double size;          /* as in Subject */

    Gait gait;
    Posture posture; /* eased toward the one that is chosen */
    double cycle;
    double stature; /* which a crouch leaves as it was */
    double pelvis_height, squash;
    bool was_on_foot;
    amble_vec3 last_position, last_velocity;
} Figure;

/* Call it after each tick of `seconds`. */
void figure_follow(Figure *figure, amble_world *world, amble_character_id id, double seconds);

/* `blend` of the way through the last tick. */
Skeleton figure_skeleton(const Figure *figure, double blend);

#endif
