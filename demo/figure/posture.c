/* The numbers here are poses, in metres and radians, and were chosen by eye. */
#include "demo/figure/posture.h"

#include "amble/movement.h"
#include "amble/moves/slide.h"
#include "amble/moves/wall_run.h"

static const double ARM_REACH = 0.6, HIGHEST_GRIP = 2.05;

static bool is_doing(const Subject *subject, const char *move) {
    bool active = false;
    amble_character_get_movement(subject->world, subject->id, move, &active, NULL, 0);
    return active;
}

bool is_on_foot(const Subject *subject) {
    return subject->state.ground.state == AMBLE_WALKABLE && subject->state.locomotion == AMBLE_WALKING &&
           !is_doing(subject, AMBLE_SLIDE);
}

static double height_of(const Subject *subject) { return subject->state.height / subject->size; }

static double rising_speed(const Subject *subject) {
    return vec_dot(subject->state.own_velocity, subject->state.up) / subject->size;
}

static double wave(double cycle, int side) { return side_sign(side) * cos(2 * M_PI * cycle); }

/* A character that is blocked from going ahead leans on what blocks it. */
static void push(Posture *posture, const Subject *subject) {
    const double wanted = vec_dot(subject->state.wanted_velocity, subject->state.facing) / subject->size;
    if (wanted < 1 || subject->speed > wanted / 2) return;
    for (int side = 0; side < SIDES; side++) {
        const amble_vec3 from = vec(0, side_sign(side) * 0.2, 0.68 * height_of(subject));
        amble_contact hit;
        if (!probe(subject, from, vec(ARM_REACH, 0, 0), &hit)) continue;
        posture->hands[side] = vec_sub(to_local(subject, hit.point), vec(0.04, 0, 0));
    }
}

/* Each arm swings against the leg on its side. */
static Posture walking(const Subject *subject, const Gait *gait) {
    const double run = clamped((subject->speed - 1.5) / 2.5, 0, 1);
    const double crouch = clamped((PERSON_HEIGHT - height_of(subject)) / 0.7, 0, 1);
    const double ahead = vec_dot(subject->velocity, subject->state.facing) / subject->size;
    Posture posture = {.lean = mixed(clamped(0.04 * ahead, -0.1, 0.3), 0.62, crouch)};
    for (int side = 0; side < SIDES; side++) {
        const double swing = -wave(gait->phase, side) * fmin(0.3, 0.13 * subject->speed);
        const double height = mixed(0.87 + 0.2 * run, 0.5, crouch) + 0.45 * run * fmax(swing, 0);
        posture.hands[side] = vec(0.04 + 0.1 * run + 0.2 * crouch + swing, side_sign(side) * 0.25, height);
    }
    push(&posture, subject);
    return posture;
}

/* A leap, whose legs come together and reach for the ground as it falls. */
static Posture airborne(const Subject *subject) {
    const double fall = clamped(0.3 - rising_speed(subject) / 7, 0, 1);
    const double split = (0.1 + fmin(0.3, 0.06 * subject->speed)) * (1 - 0.6 * fall);
    const double top = height_of(subject) / PERSON_HEIGHT;
    return (Posture){
        .lean = 0.12,
        .hands = {vec(-split, 0.33 + 0.2 * fall, (1.05 + 0.35 * fall) * top),
                  vec(split, -0.3 - 0.2 * fall, 1.4 * top)},
        .feet = {vec(0.07 + split, 0.11, 0.38 * (1 - fall)), vec(-split, -0.11, 0.2 * (1 - fall))}};
}

static Posture sliding(void) {
    return (Posture){.lean = -0.45,
                     .hands = {vec(0.2, 0.35, 0.75), vec(-0.3, -0.35, 0.15)},
                     .feet = {vec(1, 0.12, 0.05), vec(0.65, -0.14, 0)}};
}

/* The feet run on the wall, and the body leans away from it. */
static Posture wall_running(const Subject *subject, double cycle) {
    amble_contact hit;
    const double wall = probe(subject, vec(0, 0, 0.5), vec(0, ARM_REACH, 0), &hit) ? 1 : -1;
    Posture posture = {.lean = 0.2, .roll = -0.3 * wall, .cadence = gait_cadence(subject->speed)};
    for (int side = 0; side < SIDES; side++) {
        const double swing = wave(cycle, side), lift = fmax(0, -wave(cycle - 0.25, side));
        posture.feet[side] = vec(0.42 * swing, 0.18 * wall + side_sign(side) * 0.06, 0.15 + 0.3 * lift);
        posture.hands[side] = vec(0.12 - 0.3 * swing, side_sign(side) * 0.27 - 0.1 * wall, 1.15);
    }
    return posture;
}

/* Hand over hand on a ladder, or with both hands on a ledge that is within reach. */
static Posture climbing(const Subject *subject, double cycle) {
    Posture posture = {.lean = 0.1, .cadence = clamped(rising_speed(subject), -2.5, 2.5)};
    for (int side = 0; side < SIDES; side++) {
        const double across = side_sign(side) * 0.22;
        amble_contact ledge;
        if (probe(subject, vec(0.4, across, HIGHEST_GRIP), vec(0, 0, -1.7), &ledge) && ledge.walkable) {
            posture.hands[side] = vec_add(to_local(subject, ledge.point), vec(-0.08, 0, 0.03));
            posture.lean = clamped(0.5 * (1.5 - posture.hands[side].z), 0, 0.6);
        } else {
            posture.hands[side] = vec(0.24, across, 1.6 + 0.22 * wave(cycle, side));
        }
        posture.feet[side] = vec(0.18, across / 2, 0.2 - 0.2 * wave(cycle, side));
    }
    return posture;
}

/* It treads water upright, and stretches out with speed. Flight is the same with still limbs. */
static Posture swimming(const Subject *subject, double cycle) {
    const double flat = clamped(subject->speed / 2.5, 0, 1);
    Posture posture = {.lean = 0.15 + 1.1 * flat,
                       .cadence = subject->state.locomotion == AMBLE_SWIMMING ? 0.9 : 0};
    for (int side = 0; side < SIDES; side++) {
        const double kick = wave(2 * cycle, side), stroke = wave(cycle, LEFT);
        posture.feet[side] = vec(mixed(0.18 * kick, -1.15, flat), side_sign(side) * 0.12,
                                 mixed(0.12, 1.05 + 0.14 * kick, flat));
        posture.hands[side] =
            vec(mixed(0.25, 0.5, flat) + 0.22 * stroke,
                side_sign(side) * (0.38 + 0.18 * wave(cycle - 0.25, LEFT)), 1.3 + 0.1 * flat);
    }
    return posture;
}

Posture choose_posture(const Subject *subject, const Gait *gait, double cycle) {
    if (is_on_foot(subject)) return walking(subject, gait);
    if (subject->state.locomotion == AMBLE_CLIMBING) return climbing(subject, cycle);
    if (subject->state.locomotion != AMBLE_WALKING) return swimming(subject, cycle);
    if (is_doing(subject, AMBLE_WALL_RUN)) return wall_running(subject, cycle);
    return is_doing(subject, AMBLE_SLIDE) ? sliding() : airborne(subject);
}
