/* Saving and restoring a character. A blob names objects by rank and pose, which are matched again here. */
#include "controller/api/blob.h"
#include "controller/api/checks.h"
#include "controller/character/conclude.h"
#include "controller/character/gather.h"
#include "controller/character/report.h"
#include "controller/crowd/bearer.h"

amble_result amble_character_save(const amble_world *world, amble_character_id id, void *blob,
                                  size_t capacity, size_t *size) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(blob);
    AMB_REQUIRE_SET(size);
    amb_snapshot snapshot = {.saved = character->saved, .settings = character->config.settings};
    if (character->stack) snapshot.states = character->stack->states;
    return amb_write_blob(snapshot, character->stack, blob, capacity, size);
}

/* Ranks change when objects come and go, so the pose counts for more. A wrong guess would drag the character.
 */
typedef enum likeness { UNLIKE, SAME_RANK, NEAR_POSE, SAME_POSE, SAME_POSE_AND_RANK } likeness;

static likeness likeness_of(const amb_object *object, const amb_object_ref *ref, double tolerance) {
    const amb_pose *pose = &object->pose, *saved = &ref->pose;
    if ((object->flags ^ ref->flags) & ~(uint32_t)(AMB_OBJECT_LIGHT | AMB_OBJECT_SMALL | AMB_OBJECT_HEAVY))
        return UNLIKE;
    if (same_pose(pose, saved)) return object->rank == ref->rank ? SAME_POSE_AND_RANK : SAME_POSE;
    /* A host may put a platform back roughly, or not at all. */
    if (!(object->flags & AMB_OBJECT_MOVABLE)) return UNLIKE;
    if (length(sub(pose->origin, saved->origin)) <= tolerance &&
        dot(pose->x, saved->x) > AMB_RESTORED_POSE_COSINE &&
        dot(pose->y, saved->y) > AMB_RESTORED_POSE_COSINE)
        return NEAR_POSE;
    return object->rank == ref->rank ? SAME_RANK : UNLIKE;
}

static void try_match(const amb_character *character, const amb_object *object, amb_object_ref *ref,
                      likeness *best) {
    const likeness found =
        likeness_of(object, ref, AMB_RESTORED_POSE_RADII * character->config.settings.radius);
    if (found <= *best) return;
    *best = found;
    ref->id = object->id;
    ref->serial = object->serial;
}

/* A base may be far off. It is sought at its rank then, and only if it is not there among all objects. */
static void identify(const amb_character *character, amb_object_ref *ref, bool anywhere) {
    const amb_backend *backend = &character->environment->backend;
    void *engine = character->environment->engine;
    const amb_nearby *nearby = &character->cache.nearby;
    if (ref->rank == AMB_NO_RANK) return;
    if (ref->flags & AMB_OBJECT_STANDABLE) {
        amb_identify_bearer(character->environment->crowd, character, ref);
        return;
    }
    likeness best = UNLIKE;
    for (size_t i = 0; nearby->valid && i < nearby->sources.count; i++)
        try_match(character, &nearby->sources.items[i].object, ref, &best);
    if (!anywhere || !backend->find_object) return;
    amb_object object;
    if (backend->find_object(engine, 0, ref->rank, &object)) try_match(character, &object, ref, &best);
    if (best >= NEAR_POSE || !(ref->flags & AMB_OBJECT_MOVABLE)) return;
    for (uint32_t rank = 0; best < SAME_POSE && backend->find_object(engine, 0, rank, &object); rank++)
        try_match(character, &object, ref, &best);
}

/* The velocity that the body is given for the coming step depends on them. */
static void find_touches(amb_character *character) {
    amb_nearby *nearby = &character->cache.nearby;
    amb_outcome outcome = {0};
    for (int attempt = 0; amb_gather_for_attempt(character, nearby, attempt, &outcome.mover.probe);
         attempt++) {
        amb_begin_mover(character, nearby, &outcome.mover);
        amb_sense(character, &outcome);
        if (outcome.mover.probe.out_of_region) continue;
        amb_list_touches(&outcome.mover, &character->cache, &outcome.near);
        return;
    }
}

/* The host has rolled its own objects back too, so their motion is measured afresh from where they are. */
static void look_around(amble_world *world, amb_character *character) {
    amb_motion *motion = &character->saved.motion;
    if (world->environment.backend.object_teleported)
        world->environment.backend.object_teleported(world->environment.engine, 0);
    amb_begin_backend(world, 0);
    character->tick.separation_count = 0;
    amb_invalidate_nearby(character);
    if (character->enabled) amb_gather_for_attempt(character, &character->cache.nearby, 0, NULL);
    identify(character, &motion->underfoot.object, !motion->ground_found);
    identify(character, &motion->base.object, motion->base.object.rank != motion->underfoot.object.rank);
    identify(character, &motion->held.object, true);
    /* Without its object, a base under a walker would carry it on for ever. */
    if (amb_is_grounded(motion) && motion->base.object.rank != AMB_NO_RANK && !motion->base.object.id)
        motion->base = (amb_base){0};
    if (character->enabled && !motion->placed) find_touches(character);
    amb_invalidate_nearby(character);
}

amble_result amble_character_restore(amble_world *world, amble_character_id id, const void *blob,
                                     size_t size) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(blob);
    amb_snapshot snapshot = {.settings = character->config.settings};
    AMB_TRY(amb_read_blob(blob, size, character->stack, &snapshot));
    const amb_saved state = snapshot.saved;

    AMB_TRY(amb_check_switch(character, state.input.mode));
    AMB_REQUIRE(state.motion.height >=
                    amb_least_height(state.motion.figure.shape, character->config.settings.radius),
                "blob has a height under two of this character's radii");
    if (state.motion.figure.shape == AMBLE_LENT_SHAPE && !character->config.lent.convex.support)
        return amb_fail(AMBLE_MISMATCH, "blob has a lent shape, and this character has none");
    AMB_TRY(amb_check_settings(world, &character->config.lent, &snapshot.settings));
    amb_begin_change(character);
    bool switches = state.input.mode != character->saved.input.mode;
    character->config.settings = snapshot.settings;
    character->saved = state;
    if (character->stack) character->stack->states = snapshot.states;
    character->saved.motion.added_mode = amb_mode_in_charge(character->stack);
    character->cache.gravity = AMB_ZERO; /* so that up follows whatever gravity the next tick has */
    character->cache.previous_pose = amb_sample_pose(character);
    character->cache.touch_count = character->cache.near_count = 0;
    world->in_lone_round = false;
    world->busy = true;
    look_around(world, character);
    amb_write_body(character);
    if (switches)
        amb_queue_event(character, &world->events,
                        (amb_event){AMBLE_EVENT_MODE_CHANGED, 0, amb_feet(character), state.motion.up,
                                    state.input.mode, 0});
    amb_end_work(world);
    return amb_ok();
}
