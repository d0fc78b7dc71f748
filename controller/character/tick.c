#include "controller/character/tick.h"

#include "controller/character/base.h"
#include "controller/character/body.h"
#include "controller/character/conclude.h"
#include "controller/character/dispatch.h"
#include "controller/character/gather.h"
#include "controller/character/placement.h"
#include "controller/character/push.h"
#include "controller/character/report.h"
#include "controller/character/velocity.h"

void amb_tick(amb_character *character, double seconds, amb_event_queue *events) {
    amb_read_body(character, false);    /* body.c: impulses and teleports from outside */
    amb_follow_gravity(character);      /* placement.c: which way is up */
    amb_begin_tick(character, seconds); /* below: look again if anything has changed */
    amb_follow_base(character);         /* base.c: how far a platform carries it */
    if (amb_is_rider(&character->saved.motion)) amb_follow_bearer(character); /* or another character */
    amb_decide_velocity(character); /* velocity.c: the jump, the movement mode, input and gravity */
    amb_gather_for_plan(character); /* gather.c: copy the geometry along the way */

    amb_outcome outcome;
    if (amb_move_and_sense(character, &character->environment->scratch, &outcome)) /* move.c, sense.c */
        amb_conclude(character, &outcome); /* conclude.c: the new position, ground and velocity */
    if (character->destroy_pending) return;

    amb_push(character, 1);        /* push.c: weight and pushes on loose bodies */
    amb_write_body(character);     /* body.c */
    amb_report(character, events); /* report.c: landings, contacts and triggers */
}

bool amb_must_find_ground(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    return motion->placed && !motion->held.object.id && character->saved.input.locomotion == AMBLE_WALKING;
}

void amb_begin_tick(amb_character *character, double seconds) {
    amb_clear_plan(&character->tick.plan);
    character->tick.seconds = 0;
    character->tick.separation_count = 0;
    amb_outcome outcome;
    if (amb_must_find_ground(character) && amb_move_and_sense(character, &character->cache.nearby, &outcome))
        amb_conclude(character, &outcome);
    character->tick.seconds = seconds;
    character->cache.previous_pose = amb_sample_pose(character);
    amb_refresh_nearby(character);
}

bool amb_plan_needs_backend(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    return !character->cache.nearby.valid || character->cache.surroundings_changed || motion->placed ||
           motion->held.object.id || (motion->base.object.id && !amb_is_grounded(motion));
}

bool amb_try_move_and_sense(const amb_character *character, const amb_nearby *nearby, amb_outcome *outcome) {
    amb_begin_mover(character, nearby, &outcome->mover);
    amb_move(character, outcome);
    amb_sense(character, outcome);
    if (character->stack) amb_sense_for_modes(character, outcome);
    return !outcome->mover.probe.out_of_region;
}

bool amb_move_and_sense(amb_character *character, amb_nearby *nearby, amb_outcome *outcome) {
    for (int attempt = 0; amb_gather_for_attempt(character, nearby, attempt, &outcome->mover.probe);
         attempt++)
        if (amb_try_move_and_sense(character, nearby, outcome)) return true;
    character->environment->starved_moves++;
    character->cache.near_count = character->cache.touch_count = 0;
    return false;
}
