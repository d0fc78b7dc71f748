#include "demo/figure/gait.h"

/* Lengths and speeds are a person's, in metres. */
static const double STANCE_WIDTH = 0.11, BALL_AHEAD = 0.07, TOE_LENGTH = 0.08;
static const double LONGEST_STANCE = 0.78; /* that the body travels over a planted foot */
static const double LONGEST_TRAIL = 0.5;   /* a foot that is left further behind lifts early */
static const double LONGEST_FORESIGHT = 0.5;
static const double REACH_UP = 0.75, REACH_DOWN = 0.6;
static const double WALKING_DUTY = 0.58; /* the share of a cycle for which a foot is planted, at most */
static const double SLOWEST_CADENCE = 0.8, CADENCE_PER_SPEED = 0.16, FASTEST_CADENCE = 4;
static const double SHUFFLE_CADENCE = 1.7; /* of the steps that tidy the feet after a stop or a turn */
static const double STILL_SPEED = 0.1, TIDY_DISTANCE = 0.13, TIDY_TURN_COSINE = 0.8;
static const double LOWEST_LIFT = 0.07, LIFT_PER_SPEED = 0.055, HIGHEST_LIFT = 0.36;
static const double CLIMB_SECONDS = 0.25, LANDING_SECONDS = 0.03, ANKLE_SECONDS = 0.05;

double gait_cadence(double speed) {
    return fmin(FASTEST_CADENCE, SLOWEST_CADENCE + CADENCE_PER_SPEED * speed);
}

static double probe_height(const Subject *subject) {
    return fmin(REACH_UP, subject->state.height / subject->size / 2);
}

/* The walkable ground above or below a point of the figure's frame. */
static bool find_ground(const Subject *subject, amble_vec3 at, amble_contact *hit) {
    const double top = probe_height(subject);
    return probe(subject, vec(at.x, at.y, top), vec(0, 0, -top - REACH_DOWN), hit) && hit->walkable;
}

/* Draws a point in toward the body's axis, so that the toes stop at a wall. */
static amble_vec3 short_of_walls(const Subject *subject, amble_vec3 at) {
    const amble_vec3 toe = vec(at.x + TOE_LENGTH, at.y, 0);
    amble_contact wall;
    if (!probe(subject, vec(0, 0, probe_height(subject)), toe, &wall) || wall.walkable) return at;
    const amble_vec3 touch = to_local(subject, wall.point);
    return vec(touch.x - TOE_LENGTH, touch.y, 0);
}

/* Where a foot that is aimed at a point can rest. */
static amble_contact find_foothold(const Subject *subject, amble_vec3 aim) {
    const amble_vec3 at = short_of_walls(subject, aim);
    amble_contact ball, toe;
    if (!find_ground(subject, at, &ball) && !find_ground(subject, vec_scale(at, 0.5), &ball)) {
        /* Over a drop, it joins the capsule on whatever holds that up. */
        return (amble_contact){.point = subject->state.ground.point, .normal = subject->state.up};
    }
    /* Toes that would be inside a riser go onto its tread. */
    const bool meets_riser =
        find_ground(subject, vec(at.x + TOE_LENGTH, at.y, 0), &toe) &&
        vec_dot(vec_sub(toe.point, ball.point), ball.normal) > TOE_LENGTH * subject->size;
    return meets_riser ? toe : ball;
}

static amble_vec3 home_of(int side) { return vec(BALL_AHEAD, side_sign(side) * STANCE_WIDTH, 0); }

static void plant(Foot *foot, const Subject *subject, amble_vec3 aim) {
    const amble_contact hold = find_foothold(subject, aim);
    *foot = (Foot){.sole = hold.point,
                   .normal = hold.normal,
                   .facing = subject->state.facing,
                   .is_planted = true,
                   .carry = subject->state.base_velocity};
}

void gait_stand(Gait *gait, const Subject *subject) {
    *gait = (Gait){0};
    for (int side = 0; side < SIDES; side++) plant(&gait->feet[side], subject, home_of(side));
}

/* Moves a planted foot with its ground. Ground that turns has another velocity under each foot than the one
 * that the state gives, and `below`, which may be null, tells by how much. */
static void carry(Foot *foot, const Subject *subject, const amble_contact *below) {
    foot->sole = vec_along(foot->sole, foot->carry, subject->seconds);
    foot->carry = subject->state.base_velocity;
    amble_contact hit;
    if (!find_ground(subject, to_local(subject, foot->sole), &hit)) return;
    foot->sole = hit.point;
    foot->normal = hit.normal;
    if (below && below->object == hit.object)
        foot->carry = vec_add(foot->carry, vec_sub(hit.velocity, below->velocity));
}

static double distance_from_home(const Foot *foot, const Subject *subject, int side) {
    const amble_vec3 away = vec_sub(to_local(subject, foot->sole), home_of(side));
    return hypot(away.x, away.y);
}

/* Whether a standing figure would gain nothing by moving this foot. */
static bool is_tidy(const Foot *foot, const Subject *subject, int side) {
    if (!foot->is_planted || vec_dot(foot->facing, subject->state.facing) < TIDY_TURN_COSINE) return false;
    return distance_from_home(foot, subject, side) < TIDY_DISTANCE ||
           vec_distance(foot->sole, find_foothold(subject, home_of(side)).point) <
               TIDY_DISTANCE * subject->size;
}

typedef struct Stride {
    double cadence, duty, lift;
    amble_vec3 velocity; /* in the figure's frame */
} Stride;

/* Steps are shorter and quicker on a slope and in a crouch, where the legs have less to spare. */
static Stride choose_stride(const Gait *gait, const Subject *subject) {
    const double share = subject->state.height / subject->size / PERSON_HEIGHT / hypot(1, 1.5 * gait->climb);
    const bool is_still = subject->speed < STILL_SPEED;
    const double cadence = is_still ? SHUFFLE_CADENCE : gait_cadence(subject->speed) / sqrt(share);
    return (Stride){
        .cadence = cadence,
        .duty = fmin(WALKING_DUTY, LONGEST_STANCE * share * cadence / fmax(subject->speed, STILL_SPEED)),
        .lift = fmin(HIGHEST_LIFT, LOWEST_LIFT + LIFT_PER_SPEED * subject->speed * share),
        .velocity = to_local(subject, vec_add(subject->state.position, subject->velocity))};
}

/* A foot lands as far ahead of the body as it will be left behind. */
static amble_vec3 landing_of(const Stride *stride, int side) {
    return vec_along(home_of(side), stride->velocity, stride->duty / stride->cadence / 2);
}

static void swing(Foot *foot, const Subject *subject, const Stride *stride, int side, double phase) {
    const double progress = clamped((phase - foot->lift_phase) / (1 - foot->lift_phase), 0, 1);
    const amble_vec3 landing = landing_of(stride, side);
    const double foresight =
        fmin((1 - phase) / stride->cadence, LONGEST_FORESIGHT / fmax(subject->speed, STILL_SPEED));
    const amble_contact hold = find_foothold(subject, vec_along(landing, stride->velocity, foresight));
    foot->landing_height =
        mixed(foot->landing_height, to_local(subject, hold.point).z, easing(subject, LANDING_SECONDS));

    amble_vec3 at = vec_mix(foot->lift_off, vec(landing.x, landing.y, foot->landing_height),
                            progress * progress * (3 - 2 * progress));
    const double height = at.z + stride->lift * sin(M_PI * pow(progress, 0.7)); /* the heel kicks up early */
    at = short_of_walls(subject, at);
    amble_contact under;
    at.z = find_ground(subject, at, &under) ? fmax(height, to_local(subject, under.point).z) : height;
    foot->sole = to_world(subject, at);

    const double ease = easing(subject, ANKLE_SECONDS);
    const amble_vec3 toe_down =
        vec_along(hold.normal, subject->state.facing, 4 * stride->lift * (1 - progress));
    foot->normal = vec_unit_or(vec_mix(foot->normal, toe_down, ease), subject->state.up);
    foot->facing = vec_level(vec_mix(foot->facing, subject->state.facing, ease), subject->state.up);
}

static void step(Foot *foot, const Subject *subject, const Stride *stride, int side, double from, double to) {
    if (!foot->is_planted && to >= 1) plant(foot, subject, landing_of(stride, side));
    const double phase = fmod(to, 1);
    const bool is_due = phase >= stride->duty || distance_from_home(foot, subject, side) > LONGEST_TRAIL;
    if (foot->is_planted && to < 1 && is_due) {
        foot->is_planted = false;
        foot->lift_off = to_local(subject, foot->sole);
        foot->lift_phase = from;
        foot->landing_height = foot->lift_off.z;
    }
    if (!foot->is_planted) swing(foot, subject, stride, side, phase);
}

void gait_walk(Gait *gait, const Subject *subject, double rise) {
    amble_contact below;
    const bool has_below = find_ground(subject, vec(0, 0, 0), &below);
    for (int side = 0; side < SIDES; side++) {
        if (gait->feet[side].is_planted) carry(&gait->feet[side], subject, has_below ? &below : NULL);
    }
    const double run = fmax(subject->speed, STILL_SPEED) * subject->size * subject->seconds;
    gait->climb = mixed(gait->climb, clamped(rise / run, -2, 2), easing(subject, CLIMB_SECONDS));
    if (subject->speed < STILL_SPEED && is_tidy(&gait->feet[LEFT], subject, LEFT) &&
        is_tidy(&gait->feet[RIGHT], subject, RIGHT)) {
        return;
    }
    const Stride stride = choose_stride(gait, subject);
    const double advance = stride.cadence * subject->seconds;
    for (int side = 0; side < SIDES; side++) {
        const double from = fmod(gait->phase + 0.5 * side, 1);
        step(&gait->feet[side], subject, &stride, side, from, from + advance);
    }
    gait->phase = fmod(gait->phase + advance, 1);
}
