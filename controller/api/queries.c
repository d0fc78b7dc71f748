/* Questions put to the mover between ticks. */
#include "controller/api/change.h"

/* The search for a free spot tries this many shells out to its range, in 26 directions. */
enum { search_shells = 12 };

typedef struct mover_question {
    vec centre; /* where to start; afterwards, the answer */
    vec move;
    double height;
    bool free;
    amb_footing footing;
    bool grounded;
} mover_question;

static amble_result ask(amble_world *world, amb_character *character, amb_job *job,
                        mover_question *question) {
    world->busy = true;
    amb_refresh_gravity(world);
    bool answered = amb_run_job(world, character, &world->scratch, job, question);
    world->busy = false;
    return answered ? amb_ok() : amb_no_memory();
}

/* Frees characters that a filter destroyed meanwhile, once nothing points to them. */
static amble_result finish(amble_world *world, amble_result result) {
    amb_end_work(world);
    return result;
}

static void stand_at(amb_mover *mover, const mover_question *question) {
    mover->probe.start = mover->centre = question->centre;
    mover->probe.came_from = NULL;
    mover->probe.seconds = 0;
    mover->probe.span = scale(mover->probe.up, question->height - 2 * mover->settings->radius);
}

static bool is_free(amb_mover *mover) {
    mover->probe.excuse_count = 0;
    amb_probe_contacts(&mover->probe, mover->centre, 0, &mover->around);
    return !amb_deepest(&mover->around, mover->probe.tolerance.skin + mover->probe.tolerance.slop);
}

static void test_fit(amb_mover *mover, amb_character *character, void *context) {
    (void)character;
    mover_question *question = context;
    stand_at(mover, question);
    question->free = is_free(mover);
}

static void push_free(amb_mover *mover, amb_character *character, void *context) {
    (void)character;
    mover_question *question = context;
    amb_contact crush;
    stand_at(mover, question);
    amb_recover(mover, &crush);
    question->free = is_free(mover);
    if (!mover->probe.escaped) question->centre = mover->centre;
}

static void try_move(amb_mover *mover, amb_character *character, void *context) {
    mover_question *question = context;
    amb_contact crush;
    mover->probe.seconds = 0;
    if (character->motion.locomotion == AMBLE_NO_CLIP) {
        mover->centre = add(mover->centre, question->move);
    } else {
        amb_recover(mover, &crush);
        vec up = mover->probe.up, rest = question->move;
        if (mover->grounded && dot(rest, up) <= mover->probe.tolerance.touch) {
            mover->centre = along(mover->centre, up, -character->motion.hover);
            rest = scale(flatten(rest, up), amb_walk(mover, flatten(rest, up)));
            if (mover->grounded) amb_hover(mover);
        } else {
            mover->grounded = false;
        }
        if (!is_zero(rest)) amb_move_in_air(mover, rest, AMB_ZERO, NULL);
    }
    question->centre = mover->centre;
    question->footing = mover->footing;
    question->grounded = mover->grounded;
}

amble_result amble_character_fits(amble_world *world, amble_character_id id, const amble_vec3 *position,
                                  double height, bool *fits) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(fits);
    AMB_REQUIRE(!position || is_sane_vec(*position), "position" AMB_SANE_RULE);
    AMB_REQUIRE(is_sane(height) && height >= 2 * character->settings.radius,
                "height must be finite, and at least two radii");
    const amb_motion *motion = &character->motion;
    mover_question question = {.centre = position ? along(*position, motion->up, character->settings.radius)
                                                  : motion->centre,
                               .height = height};
    amble_result result = ask(world, character, test_fit, &question);
    if (result.code == AMBLE_OK) *fits = question.free;
    return finish(world, result);
}

/* Keeps the nearest spot that pushing out from `start` reaches. */
static amble_result try_spot(amble_world *world, amb_character *character, vec wanted, vec start,
                             double *range, vec *best) {
    mover_question question = {.centre = start, .height = character->motion.height};
    AMB_TRY(ask(world, character, push_free, &question));
    double distance = length(sub(question.centre, wanted));
    if (!question.free || distance > *range) return amb_fail(AMBLE_NOT_FOUND, "no free spot is within range");
    *range = distance;
    *best = question.centre;
    return amb_ok();
}

static amble_result search_spot(amble_world *world, amb_character *character, vec wanted, double range,
                                vec *best) {
    const amb_motion *motion = &character->motion;
    const amb_pose frame = {AMB_ZERO, motion->facing, cross(motion->up, motion->facing), motion->up};
    double spacing = range / search_shells;
    amble_result found = try_spot(world, character, wanted, wanted, &range, best);
    for (int shell = 1; shell <= search_shells && found.code == AMBLE_NOT_FOUND && spacing > 0; shell++) {
        for (int i = 0; i < 27; i++) {
            int sideways = i / 3 % 3, upward = i / 9;
            vec direction =
                unit_or(direction_to_world(&frame, (vec){i % 3 - 1, sideways - 1, upward - 1}), AMB_ZERO);
            if (is_zero(direction)) continue;
            amble_result result =
                try_spot(world, character, wanted, along(wanted, direction, shell * spacing), &range, best);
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
    vec lift = scale(character->motion.up, character->settings.radius), best;
    amble_result result = search_spot(world, character, add(position, lift), range, &best);
    if (result.code == AMBLE_OK) *spot = sub(best, lift);
    return finish(world, result);
}

amble_result amble_character_predict_move(amble_world *world, amble_character_id id, amble_vec3 displacement,
                                          amble_vec3 *end) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(end);
    AMB_REQUIRE_SANE_VEC(displacement);
    mover_question question = {.move = displacement};
    amble_result result = ask(world, character, try_move, &question);
    if (result.code == AMBLE_OK)
        *end = along(question.centre, character->motion.up, -character->settings.radius);
    return finish(world, result);
}

amble_result amble_character_correct(amble_world *world, amble_character_id id, amble_vec3 offset) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SANE_VEC(offset);
    amb_begin_change(world, character);
    amb_motion *motion = &character->motion;
    bool grounded = amb_is_grounded(motion);
    mover_question question = {.move = grounded ? flatten(offset, motion->up) : offset};
    amble_result result = ask(world, character, try_move, &question);
    if (result.code != AMBLE_OK) return finish(world, result);
    character->before.feet = add(character->before.feet, sub(question.centre, motion->centre));
    motion->centre = question.centre;
    if (question.grounded) motion->footing = question.footing;
    world->crowd.current = false;
    amb_unsettle(character);
    return finish(world, amb_end_change(world, character));
}
