/* Questions put to the mover between ticks. */
#include "controller/api/ask.h"
#include "controller/character/base.h"
#include "controller/character/gather.h"
#include "controller/character/jump.h"

/* The search for a free spot tries 26 directions on shells, each this much further out than the last. */
static const double shell_growth = 1.4;

/* A smaller correction upward is taken for the rounding of a position that was sent. */
static const double least_lift_metres = 0.02;

typedef struct mover_question {
    vec centre; /* where to start; afterwards, the answer */
    vec move;
    double height;
    bool free;
    bool grounded; /* then, on this ground, with the foot lifted so */
    amb_ground ground;
    amb_underfoot underfoot;
    amb_base base;
    double foot_lift;
} mover_question;

static void stand_at(amb_mover *mover, const mover_question *question) {
    mover->probe.start = mover->centre = question->centre;
    mover->probe.came_from = NULL;
    mover->probe.pivoted = false;
    mover->probe.seconds = 0;
    amb_set_shape(mover, &mover->figure,
                  mover->figure.shape == AMBLE_LYING_CAPSULE ? mover->height
                  : mover->figure.shape == AMBLE_LENT_SHAPE  ? amb_lent_height(mover->lent, question->height)
                                                             : question->height);
}

static bool is_free(amb_mover *mover) {
    mover->probe.tolerated_count = 0;
    amb_probe_contacts(&mover->probe, mover->centre, 0, &mover->around);
    return !amb_deepest(&mover->around, mover->probe.tolerance.skin + mover->probe.tolerance.slop);
}

static void test_fit(amb_mover *mover, const amb_character *character, void *asked) {
    mover_question *question = asked;
    (void)character;
    stand_at(mover, question);
    question->free = is_free(mover);
}

/* Gets out of any overlap, then comes as near to the end of the move as it can. */
static void push_free(amb_mover *mover, const amb_character *character, void *asked) {
    mover_question *question = asked;
    (void)character;
    amb_contact crush;
    stand_at(mover, question);
    amb_depenetrate(mover, &crush);
    if (!is_zero(question->move) && is_free(mover))
        amb_move_in_air(mover, sub(add(question->centre, question->move), mover->centre), AMB_ZERO, NULL);
    question->free = is_free(mover);
    if (!mover->probe.out_of_region) question->centre = mover->centre;
}

static void move_with_collision(amb_mover *mover, const amb_character *character, mover_question *question) {
    const amb_motion *motion = &character->saved.motion;
    vec up = mover->probe.up, rest = question->move;
    amb_contact crush;
    amb_depenetrate(mover, &crush);
    if (character->saved.input.locomotion != AMBLE_WALKING || dot(rest, up) > mover->probe.tolerance.touch)
        mover->grounded = false;
    else if (motion->placed)
        amb_land(mover, AMB_ZERO);
    if (mover->grounded) {
        mover->centre = along(mover->centre, up, -motion->foot_lift);
        rest = scale(flatten(rest, up), amb_walk(mover, flatten(rest, up)));
        if (mover->grounded) question->foot_lift = amb_lift_flat_foot(mover);
    }
    if (!is_zero(rest)) amb_move_in_air(mover, rest, AMB_ZERO, NULL);
}

static void try_move(amb_mover *mover, const amb_character *character, void *asked) {
    mover_question *question = asked;
    mover->probe.seconds = 0;
    if (character->saved.input.locomotion == AMBLE_NO_CLIP) {
        mover->centre = add(mover->centre, amb_on_plane(mover, question->move));
        mover->grounded = false;
    } else {
        move_with_collision(mover, character, question);
    }
    question->centre = mover->centre;
    question->ground = mover->ground;
    question->grounded = mover->grounded;
    question->underfoot = character->saved.motion.underfoot;
    question->base = character->saved.motion.base;
    if (!mover->grounded) return;
    amb_take_underfoot(mover, &question->underfoot);
    /* The same base keeps its old pose, as the host may have moved it for the coming tick already. */
    const amb_object *carrier = amb_find_carrier(mover);
    if (carrier && carrier->id != question->base.object.id)
        question->base = amb_base_on(carrier, mover->centre);
}

amble_result amble_character_fits(amble_world *world, amble_character_id id, const amble_vec3 *position,
                                  double height, bool *fits) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(fits);
    AMB_REQUIRE(!position || is_sane_vec(*position), "position" AMB_SANE_RULE);
    AMB_REQUIRE(is_sane(height) && height >= amb_least_height(character->saved.motion.figure.shape,
                                                              character->config.settings.radius),
                "height must be finite, and at least two radii, or one for a flat base");
    const amb_motion *motion = &character->saved.motion;
    mover_question question = {
        .centre = position ? along(*position, motion->up, character->config.settings.radius) : motion->centre,
        .height = height};
    amble_result result = amb_ask(world, character, test_fit, &question);
    if (result.code == AMBLE_OK) *fits = question.free;
    return amb_end_questions(world, result);
}

/* Keeps the nearest spot that can be reached from `start`. */
static amble_result try_spot(amble_world *world, amb_character *character, vec wanted, vec start,
                             double *range, vec *best) {
    mover_question question = {
        .centre = start, .move = sub(wanted, start), .height = character->saved.motion.height};
    AMB_TRY(amb_ask(world, character, push_free, &question));
    double distance = length(sub(question.centre, wanted));
    if (!question.free || distance > *range) return amb_fail(AMBLE_NOT_FOUND, "no free spot is within range");
    *range = distance;
    *best = question.centre;
    return amb_ok();
}

static amble_result search_spot(amble_world *world, amb_character *character, vec wanted, double range,
                                vec *best) {
    const amb_motion *motion = &character->saved.motion;
    const amb_pose frame = amb_axes_of(motion);
    amble_result found = try_spot(world, character, wanted, wanted, &range, best);
    if (found.code == AMBLE_OUT_OF_MEMORY) return found;
    for (double distance = 0; distance < range;) {
        distance = lesser(greater(distance * shell_growth, character->config.settings.radius), range);
        for (int i = 0; i < 27; i++) {
            int sideways = i / 3 % 3, upward = i / 9;
            vec direction =
                unit_or(direction_to_world(&frame, (vec){i % 3 - 1, sideways - 1, upward - 1}), AMB_ZERO);
            if (is_zero(direction)) continue;
            amble_result result =
                try_spot(world, character, wanted, along(wanted, direction, distance), &range, best);
            if (result.code == AMBLE_OUT_OF_MEMORY) return result;
            if (result.code == AMBLE_OK) found = result;
        }
    }
    return found;
}

amble_result amble_character_find_free_spot(amble_world *world, amble_character_id id, amble_vec3 position,
                                            double range, amble_vec3 *spot) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(spot);
    AMB_REQUIRE_SANE_VEC(position);
    AMB_REQUIRE(range >= 0 && is_sane(range), "range must be a number from 0 to 1e12");
    vec lift = scale(character->saved.motion.up, character->config.settings.radius), best = AMB_ZERO;
    amble_result result = search_spot(world, character, add(position, lift), range, &best);
    if (result.code == AMBLE_OK) *spot = sub(best, lift);
    return amb_end_questions(world, result);
}

amble_result amble_character_predict_move(amble_world *world, amble_character_id id, amble_vec3 displacement,
                                          amble_vec3 *end) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(end);
    AMB_REQUIRE_SANE_VEC(displacement);
    mover_question question = {.move = displacement};
    amble_result result = amb_ask(world, character, try_move, &question);
    if (result.code == AMBLE_OK)
        *end = along(question.centre, character->saved.motion.up, -character->config.settings.radius);
    return amb_end_questions(world, result);
}

/* A walk's length is measured along the ground, and a correction's in the horizontal plane. */
static vec walk_covering(const amb_motion *motion, vec offset) {
    vec level = flatten(offset, motion->up), face = motion->ground.face;
    double rise = dot(face, level) / greater(dot(face, motion->up), AMB_WALL_TILT);
    return rise == 0 ? level : scale(unit_or(level, AMB_ZERO), sqrt(dot(level, level) + square(rise)));
}

/* Whether an offset rises by much more than a walk to `walked` has. */
static bool is_lift(const amb_character *character, vec offset, vec walked) {
    const amb_motion *motion = &character->saved.motion;
    const double lift = dot(offset, motion->up) - greater(dot(sub(walked, motion->centre), motion->up), 0);
    return lift >
           least_lift_metres * character->environment->tolerance.metre + length(flatten(offset, motion->up));
}

amble_result amble_character_correct(amble_world *world, amble_character_id id, amble_vec3 offset) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SANE_VEC(offset);
    amb_begin_change(character);
    amb_motion *motion = &character->saved.motion;
    bool grounded = amb_is_grounded(motion) && character->saved.input.locomotion == AMBLE_WALKING;
    mover_question question = {.move = grounded ? walk_covering(motion, offset) : offset};
    amble_result result = amb_ask(world, character, try_move, &question);
    if (result.code == AMBLE_OK && grounded && is_lift(character, offset, question.centre)) {
        mover_question lifted = {.move = offset};
        result = amb_ask(world, character, try_move, &lifted);
        if (result.code == AMBLE_OK &&
            is_lift(character, sub(lifted.centre, motion->centre), question.centre)) {
            question = lifted;
            amb_leave_ground(character);
        }
    }
    if (result.code != AMBLE_OK) return amb_end_questions(world, result);
    character->cache.previous_pose.feet =
        add(character->cache.previous_pose.feet, sub(question.centre, motion->centre));
    motion->centre = question.centre;
    motion->foot_lift = question.foot_lift;
    if (grounded && question.grounded) {
        motion->ground = question.ground;
        if (question.underfoot.object.id != motion->underfoot.object.id)
            motion->underfoot = question.underfoot;
        motion->base = question.base;
    }
    amb_invalidate_nearby(character);
    return amb_end_questions(world, amb_end_change(character));
}
