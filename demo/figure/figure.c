/* The gait places the feet and a posture the hands. The pelvis sinks until the legs reach, and the knees and
 * elbows follow. */
#include "demo/figure/figure.h"

/* Lengths and speeds are a person's, in metres. */
static const double LEG_BONE = 0.43, ARM_BONE = 0.29, BACK = 0.56, NECK = 0.17, SKULL = 0.13;
static const double HIP_WIDTH = 0.095, SHOULDER_WIDTH = 0.205, SHOULDER_SHARE = 0.87;
static const double ANKLE_HEIGHT = 0.08, BALL_TO_ANKLE = 0.08, BALL_TO_HEEL = 0.15, BALL_TO_TOE = 0.1;
static const double SOLE_HEIGHT = 0.045;
static const double STRAIGHTEST = 0.99; /* of a limb's length: a straight one has no side to bend to */
static const double LOWEST_PELVIS = 0.2, SQUAT_HEIGHT = 0.55;
static const double DEEPEST_CROUCH = 0.55; /* as a share of the stature. A lower character is a smaller one */
static const double STOUTEST = 3;          /* radii in the stature of a character that is drawn as a person */
static const double TELEPORT_DISTANCE = 1;
static const double SQUASH_PER_SPEED = 0.04, DEEPEST_SQUASH = 0.35;
static const double POSTURE_SECONDS = 0.05, PELVIS_SECONDS = 0.05, SQUASH_SECONDS = 0.12;

static Subject observe(double stature, amble_world *world, amble_character_id id, double seconds) {
    Subject subject = {.world = world, .id = id, .state.size = sizeof subject.state, .seconds = seconds};
    amble_state *state = &subject.state;
    amble_character_get_state(world, id, state);
    subject.size = clamped(stature, state->height, state->height / DEEPEST_CROUCH) / PERSON_HEIGHT;
    subject.left = vec_cross(state->up, state->facing);
    const amble_vec3 relative = vec_sub(state->velocity, state->base_velocity);
    subject.velocity = vec_along(relative, state->up, -vec_dot(relative, state->up));
    subject.speed = vec_length(subject.velocity) / subject.size;
    return subject;
}

static void ease_posture(Posture *posture, const Posture *goal, double share) {
    posture->lean = mixed(posture->lean, goal->lean, share);
    posture->roll = mixed(posture->roll, goal->roll, share);
    for (int side = 0; side < SIDES; side++) {
        posture->hands[side] = vec_mix(posture->hands[side], goal->hands[side], share);
        posture->feet[side] = vec_mix(posture->feet[side], goal->feet[side], share);
    }
}

/* Two bones of one length from `root` toward `*end`, which comes nearer if it is out of reach. Returns the
 * joint between them, which bends toward `pole`. */
static amble_vec3 bend(amble_vec3 root, amble_vec3 *end, double bone, amble_vec3 pole) {
    const amble_vec3 direction = vec_unit_or(vec_sub(*end, root), vec(0, 0, -1));
    const double half = fmin(vec_distance(*end, root) / 2, STRAIGHTEST * bone);
    *end = vec_along(root, direction, 2 * half);
    return vec_along(vec_along(root, direction, half), vec_level(pole, direction),
                     sqrt(bone * bone - half * half));
}

/* A foot in the figure's frame. */
typedef struct Shoe {
    amble_vec3 ball, along, normal;
} Shoe;

static Shoe shoe_of(const Figure *figure, const Subject *subject, int side) {
    if (!figure->was_on_foot) {
        const amble_vec3 along = vec_unit_or(vec(1 - figure->posture.lean, 0, -0.4), vec(1, 0, 0));
        return (Shoe){figure->posture.feet[side], along, vec_cross(along, vec(0, 1, 0))};
    }
    const Foot *foot = &figure->gait.feet[side];
    const amble_quat turn = subject->state.rotation, back = {-turn.x, -turn.y, -turn.z, turn.w};
    return (Shoe){to_local(subject, foot->sole), vec_rotate(back, vec_level(foot->facing, foot->normal)),
                  vec_rotate(back, foot->normal)};
}

static amble_vec3 on_shoe(const Shoe *shoe, double ahead, double above) {
    return vec_along(vec_along(shoe->ball, shoe->along, ahead), shoe->normal, above);
}

/* The head keeps to the top of the capsule, as far as the legs allow. */
static amble_vec3 place_pelvis(Figure *figure, const Subject *subject, amble_vec3 spine, double share) {
    const double top = subject->state.height / subject->size;
    const double wanted = top - SKULL - (BACK + NECK) * spine.z - figure->squash;
    amble_vec3 pelvis =
        vec_scale(spine, -0.55 * (BACK + NECK)); /* which keeps the trunk inside the capsule */
    pelvis.z = mixed(figure->pelvis_height, wanted, share);
    for (int side = 0; figure->was_on_foot && side < SIDES; side++) {
        const Shoe shoe = shoe_of(figure, subject, side);
        const amble_vec3 ankle = on_shoe(&shoe, -BALL_TO_ANKLE, ANKLE_HEIGHT);
        const double apart = hypot(ankle.x - pelvis.x, ankle.y - pelvis.y - side_sign(side) * HIP_WIDTH);
        const double leg = 2 * STRAIGHTEST * LEG_BONE;
        if (apart < leg) pelvis.z = fmin(pelvis.z, ankle.z + sqrt(leg * leg - apart * apart));
    }
    figure->pelvis_height = pelvis.z = fmax(pelvis.z, LOWEST_PELVIS);
    return pelvis;
}

static void pose_leg(amble_vec3 *joints, int side, const Shoe *shoe) {
    const amble_vec3 wanted = on_shoe(shoe, -BALL_TO_ANKLE, ANKLE_HEIGHT);
    const amble_vec3 hip = vec_add(joints[JOINT_PELVIS], vec(0, side_sign(side) * HIP_WIDTH, 0));
    amble_vec3 ankle = wanted;
    const amble_vec3 in_front = vec_cross(vec_unit_or(vec_sub(ankle, hip), vec(0, 0, -1)), vec(0, 1, 0));
    /* The lower the hips, the wider the knees, which keeps them off the ground. */
    const double splay = 0.15 + 2 * fmax(0, 1 - hip.z / SQUAT_HEIGHT);
    joints[JOINT_HIP + side] = hip;
    joints[JOINT_KNEE + side] =
        bend(hip, &ankle, LEG_BONE, vec_add(in_front, vec(0, side_sign(side) * splay, 0)));
    joints[JOINT_ANKLE + side] = ankle;
    const amble_vec3 shortfall = vec_sub(ankle, wanted);
    joints[JOINT_HEEL + side] = vec_add(on_shoe(shoe, -BALL_TO_HEEL, SOLE_HEIGHT), shortfall);
    joints[JOINT_TOE + side] = vec_add(on_shoe(shoe, BALL_TO_TOE, SOLE_HEIGHT), shortfall);
}

static void pose_arm(amble_vec3 *joints, int side, amble_vec3 hand) {
    const amble_vec3 shoulder = vec_add(vec_mix(joints[JOINT_PELVIS], joints[JOINT_NECK], SHOULDER_SHARE),
                                        vec(0, side_sign(side) * SHOULDER_WIDTH, 0));
    joints[JOINT_SHOULDER + side] = shoulder;
    joints[JOINT_ELBOW + side] = bend(shoulder, &hand, ARM_BONE, vec(-1, side_sign(side) * 0.4, -0.4));
    joints[JOINT_HAND + side] = hand;
}

static void pose(Figure *figure, const Subject *subject, double pelvis_share) {
    const Posture *posture = &figure->posture;
    const amble_vec3 spine = vec(sin(posture->lean) * cos(posture->roll), sin(posture->roll),
                                 cos(posture->lean) * cos(posture->roll));
    amble_vec3 *joints = figure->now.joints;
    joints[JOINT_PELVIS] = place_pelvis(figure, subject, spine, pelvis_share);
    joints[JOINT_NECK] = vec_along(joints[JOINT_PELVIS], spine, BACK);
    joints[JOINT_HEAD] = vec_along(joints[JOINT_NECK], spine, NECK);
    joints[JOINT_FACE] = vec_add(joints[JOINT_HEAD], vec(SKULL, 0, 0));
    for (int side = 0; side < SIDES; side++) {
        const Shoe shoe = shoe_of(figure, subject, side);
        pose_leg(joints, side, &shoe);
        pose_arm(joints, side, posture->hands[side]);
    }
    for (int i = 0; i < JOINT_COUNT; i++) joints[i] = to_world(subject, joints[i]);
}

static void move_feet(Figure *figure, const Subject *subject, bool starts_afresh) {
    const amble_state *state = &subject->state;
    const bool lands = !figure->was_on_foot;
    figure->was_on_foot = is_on_foot(subject);
    figure->squash *= 1 - easing(subject, SQUASH_SECONDS);
    if (!figure->was_on_foot) return;
    if (lands || starts_afresh) {
        const double impact =
            vec_dot(vec_sub(state->velocity, figure->last_velocity), state->up) / subject->size;
        figure->squash = starts_afresh ? 0 : clamped(SQUASH_PER_SPEED * impact, 0, DEEPEST_SQUASH);
        gait_stand(&figure->gait, subject);
    } else {
        const amble_vec3 carried = vec_along(figure->last_position, state->base_velocity, subject->seconds);
        gait_walk(&figure->gait, subject, vec_dot(vec_sub(state->position, carried), state->up));
    }
}

void figure_follow(Figure *figure, amble_world *world, amble_character_id id, double seconds) {
    AMBLE_SIZED(amble_settings, settings);
    amble_character_get_settings(world, id, &settings);
    const Subject subject = observe(fmax(figure->stature, settings.height), world, id, seconds);
    const amble_state *state = &subject.state;
    const amble_vec3 expected = vec_along(figure->last_position, state->velocity, seconds);
    const bool starts_afresh =
        !figure->is_posed || vec_distance(expected, state->position) > TELEPORT_DISTANCE * subject.size;
    figure->size = subject.size;
    figure->stature = subject.size * PERSON_HEIGHT;
    figure->is_posed =
        state->enabled && state->shape == AMBLE_CAPSULE && figure->stature >= STOUTEST * settings.radius;
    if (!figure->is_posed) return;

    move_feet(figure, &subject, starts_afresh);
    const Posture goal = choose_posture(&subject, &figure->gait, figure->cycle);
    figure->cycle = fmod(figure->cycle + goal.cadence * seconds, 1);
    ease_posture(&figure->posture, &goal, starts_afresh ? 1 : easing(&subject, POSTURE_SECONDS));
    /* Feet that leave the ground start from where the gait had them. */
    for (int side = 0; figure->was_on_foot && side < SIDES; side++)
        figure->posture.feet[side] = to_local(&subject, figure->gait.feet[side].sole);
    figure->before = figure->now;
    pose(figure, &subject, starts_afresh ? 1 : easing(&subject, PELVIS_SECONDS));
    if (starts_afresh) figure->before = figure->now;
    figure->last_position = state->position;
    figure->last_velocity = state->velocity;
}

Skeleton figure_skeleton(const Figure *figure, double blend) {
    Skeleton skeleton;
    for (int i = 0; i < JOINT_COUNT; i++)
        skeleton.joints[i] = vec_mix(figure->before.joints[i], figure->now.joints[i], blend);
    return skeleton;
}
