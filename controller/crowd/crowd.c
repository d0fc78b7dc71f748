/* What concerns one character alone may run on any thread. All else runs on the stepping thread, in order of
 * slot, so that any number of threads gives the same bits. Turns go by index wherever a filter may be asked,
 * as one that creates a character may move the array. */
#include "controller/crowd/crowd.h"

#include "controller/character/base.h"
#include "controller/character/body.h"
#include "controller/character/conclude.h"
#include "controller/character/dispatch.h"
#include "controller/character/gather.h"
#include "controller/character/placement.h"
#include "controller/character/push.h"
#include "controller/character/report.h"
#include "controller/character/tick.h"
#include "controller/character/velocity.h"
#include "controller/crowd/jam.h"
#include "controller/crowd/loads.h"
#include "controller/crowd/neighbours.h"
#include "controller/crowd/prefetch.h"
#include "controller/crowd/pushing.h"
#include "controller/crowd/rest.h"
#include "controller/crowd/roster.h"
#include "controller/crowd/shove.h"
#include "controller/crowd/stacking.h"
#include "controller/crowd/strike.h"
#include "controller/crowd/touches.h"

/* Fewer characters than this are not worth waking other threads for. */
enum { least_parallel_turns = 32 };

typedef struct crowd_pass {
    amb_crowd *crowd;
    double seconds;
    bool stepped;
} crowd_pass;

static void run_pass(crowd_pass *pass, bool may_share, void (*work)(void *job, size_t begin, size_t end)) {
    const amb_crowd *crowd = pass->crowd;
    if (may_share && crowd->parallel_for && crowd->turns.count >= crowd->resting_count + least_parallel_turns)
        crowd->parallel_for(crowd->parallel_user, crowd->turns.count, work, pass);
    else
        work(pass, 0, crowd->turns.count);
}

/* A filter may answer otherwise on any tick. */
static void ask_filter_again(const amb_crowd *crowd) {
    for (size_t i = 0; i < crowd->turns.count; i++) {
        amb_character *character = crowd->turns.items[i].character;
        if (character->cache.nearby.valid &&
            !amb_filter_agrees(&character->cache.nearby, crowd->environment, character->id))
            amb_invalidate_nearby(character);
    }
}

static void plan_turn(const crowd_pass *pass, size_t index, size_t end) {
    const amb_crowd *crowd = pass->crowd;
    amb_character *character = crowd->turns.items[index].character;
    amb_begin_tick(character, pass->seconds);
    amb_follow_base(character);
    amb_prefetch_settings(&crowd->turns.items[index], &crowd->turns.items[end]);
    amb_decide_velocity(character);
    amb_turn *turn = &crowd->turns.items[index];
    amb_prefetch_motion(turn, &crowd->turns.items[end]);
    turn->progress = amb_needs_gather(character) ? AMB_PLANNED : AMB_GATHERED;
    turn->reach = amb_reach_of(turn);
}

static void plan_some(void *job, size_t begin, size_t end) {
    const crowd_pass *pass = job;
    amb_turn *turns = pass->crowd->turns.items;
    for (size_t i = begin; i < end; i++) {
        amb_prefetch_body(&turns[i], &turns[end]);
        amb_read_body(turns[i].character, pass->stepped);
        amb_follow_gravity(turns[i].character);
        if (amb_try_rest(&turns[i])) continue;
        turns[i].progress = AMB_BODY_READ;
        if (amb_plan_needs_backend(turns[i].character))
            amb_prefetch_to_read(&turns[i], &turns[end]);
        else
            plan_turn(pass, i, end);
    }
}

static void plan_all(crowd_pass *pass) {
    const amb_crowd *crowd = pass->crowd;
    run_pass(pass, crowd->environment->backend.write_body_alone, plan_some);
    for (size_t i = 0; i < crowd->turns.count; i++) {
        if (crowd->turns.items[i].progress != AMB_BODY_READ) continue;
        amb_prefetch_to_gather(&crowd->turns.items[i], crowd->turns.items + crowd->turns.count);
        plan_turn(pass, i, crowd->turns.count);
    }
}

static void gather_all(const crowd_pass *pass) {
    amb_crowd *crowd = pass->crowd;
    crowd->resting_count = 0;
    for (size_t i = 0; i < crowd->turns.count; i++) {
        const amb_progress progress = crowd->turns.items[i].progress;
        if (progress == AMB_DISTURBED) crowd->turns.items[i].character->tick.seconds = pass->seconds;
        if (progress == AMB_PLANNED) amb_gather_for_plan(crowd->turns.items[i].character);
        if (progress == AMB_RESTING)
            crowd->resting_count++;
        else
            crowd->turns.items[i].progress = AMB_GATHERED;
    }
}

static void conclude_turn(amb_crowd *crowd, amb_turn *turn, amb_outcome *outcome) {
    if (turn->character->tick.in_push) amb_excuse_pushed(turn->character, &outcome->mover);
    amb_note_strike(turn, &outcome->mover);
    if (outcome->mover.probe.separation_count || amb_may_be_driven(turn->character))
        amb_note_need_of_room(crowd, turn, &outcome->mover);
    amb_conclude(turn->character, outcome);
    turn->on_loose_body = outcome->mover.grounded && amb_loose_ground(&turn->character->saved.motion);
    if (turn->character->tick.in_push) amb_end_push(turn->character);
    amb_note_jam(turn->character, &outcome->mover);
}

static void note_committed(amb_turn *turn) {
    turn->progress = amb_has_events(turn->character) ? AMB_COMMITTED : AMB_REPORTED;
}

/* A character that pushes nothing changes nothing that another reads, so it goes on while it is in cache. */
static void finish_early(amb_turn *turn) {
    const amb_character *character = turn->character;
    if (turn->struck || character->destroy_pending || amb_is_near_loose_body(character)) return;
    if (amb_try_write_body(character)) note_committed(turn);
}

/* The stages of amb_try_move_and_sense, with prefetches between them. A move that needs the backend, or more
 * than was gathered, is left to the stepping thread. */
static void try_move_turn(amb_crowd *crowd, amb_turn *turn, const amb_turn *end) {
    const amb_character *character = turn->character;
    const amb_nearby *nearby = &character->cache.nearby;
    amb_outcome outcome;
    amb_prefetch_cache(turn, end);
    if (!nearby->valid || nearby->has_queried || amb_may_use_lent_shape(character)) return;
    amb_begin_mover(character, nearby, &outcome.mover);
    amb_prefetch_geometry(turn, end);
    amb_move(character, &outcome);
    amb_prefetch_motion(turn, end);
    amb_sense(character, &outcome);
    if (character->stack) amb_sense_for_modes(character, &outcome);
    if (outcome.mover.probe.out_of_region) return;
    amb_prefetch_settings(turn, end);
    conclude_turn(crowd, turn, &outcome);
    turn->progress = AMB_MOVED;
    amb_prefetch_body(turn, end);
    finish_early(turn);
}

static void move_some(void *job, size_t begin, size_t end) {
    amb_crowd *crowd = ((const crowd_pass *)job)->crowd;
    amb_turn *turns = crowd->turns.items;
    for (amb_turn *turn = turns + begin; turn < turns + end; turn++)
        if (turn->progress != AMB_RESTING) try_move_turn(crowd, turn, turns + end);
}

static void move_turn(amb_crowd *crowd, size_t index) {
    amb_character *character = crowd->turns.items[index].character;
    amb_outcome outcome;
    if (amb_move_and_sense(character, &character->cache.nearby, &outcome))
        conclude_turn(crowd, &crowd->turns.items[index], &outcome);
    character->tick.in_push = false;
    crowd->turns.items[index].progress = AMB_MOVED;
}

static void move_rider(amb_crowd *crowd, size_t index) {
    amb_prepare_rider(crowd->turns.items[index].character);
    move_turn(crowd, index);
}

static void move_all(crowd_pass *pass, bool stacks) {
    amb_crowd *crowd = pass->crowd;
    if (stacks) amb_hold_riders(crowd);
    run_pass(pass, true, move_some);
    for (size_t i = 0; i < crowd->turns.count; i++)
        if (crowd->turns.items[i].progress == AMB_GATHERED) move_turn(crowd, i);
    if (stacks) amb_visit_upward(crowd, move_rider);
}

static void commit_all(const amb_crowd *crowd) {
    const amb_turn *end = crowd->turns.items + crowd->turns.count;
    for (amb_turn *turn = crowd->turns.items; turn < end; turn++) {
        AMB_ASSERT(turn->progress == AMB_RESTING || turn->progress >= AMB_MOVED);
        if (turn->progress != AMB_MOVED || turn->character->destroy_pending) continue;
        amb_prefetch_to_push(turn, end);
        if (turn->struck) amb_pass_on_strike(crowd, turn);
        amb_push(turn->character, amb_load_count(crowd, turn));
        amb_prefetch_to_write(turn, end);
        amb_write_body(turn->character);
        note_committed(turn);
    }
}

static void report_all(const amb_crowd *crowd, amb_event_queue *events) {
    for (const amb_turn *turn = crowd->turns.items; turn < crowd->turns.items + crowd->turns.count; turn++)
        if (turn->progress == AMB_COMMITTED && !turn->character->destroy_pending)
            amb_report(turn->character, events);
}

void amb_tick_crowd(amb_crowd *crowd, double seconds, bool stepped, amb_event_queue *events) {
    crowd_pass pass = {crowd, seconds, stepped};
    const bool stacks = crowd->environment->has_bearers;
    if (!crowd->turns_current) amb_list_turns(crowd);
    if (crowd->turns.count == 0) return;
    if (crowd->environment->filter) ask_filter_again(crowd);
    plan_all(&pass);
    amb_index_neighbours(crowd);
    if (crowd->environment->has_pushers) amb_push_all(crowd);
    if (stacks) amb_pair_riders(crowd);
    amb_separate_all(crowd);
    gather_all(&pass);
    move_all(&pass, stacks);
    amb_make_room(crowd);
    if (stacks) amb_settle_riders(crowd);
    amb_correct_touches(crowd);
    amb_count_loads(crowd);
    commit_all(crowd);
    report_all(crowd, events);
    if (stacks) amb_release_riders(crowd);
}
