/* One tick: every character is prepared, then all move. Pushes and events follow in order of slot. */
#include "controller/prefetch.h"
#include "controller/tick/stages.h"

#include <float.h>

/* Fewer moves than this are not worth waking other threads for. */
enum { least_parallel_moves = 32 };

static const double longest_tick_seconds = 10;

static void follow_gravity(amble_world *world, amb_character *character) {
    vec gravity = amb_gravity_of(world, character);
    if (same(gravity, character->plan.gravity) && !character->motion.placed) return;
    character->plan.gravity = gravity;
    amb_wake(character);
    if (!character->input.fixed_up)
        amb_turn_up(world, character, amb_up_against(gravity, character->motion.up));
}

/* Nothing would say that the other has gone, so this keeps a character awake. */
static bool touches_character(const amb_character *character) {
    for (int i = 0; i < character->touch_count; i++)
        if (character->touches[i].character) return true;
    return false;
}

static bool can_rest(const amb_character *character) {
    const amb_motion *motion = &character->motion;
    const amb_input *input = &character->input;
    return motion->calm_ticks == AMB_CALM_TICKS && character->nearby.valid && !motion->cramped &&
           is_zero(motion->wanted) && is_zero(motion->walk) && is_zero(motion->knock) &&
           motion->eye_lag == 0 && amb_ground_is_still(&motion->support) &&
           !(motion->support.flags & (AMB_OBJECT_LOOSE | AMB_OBJECT_CHARACTER)) && !input->jump.queued &&
           input->turn == 0 && is_zero(input->parent_velocity) &&
           motion->height == character->settings.height && !touches_character(character);
}

static void run_here(amble_world *world, amb_character *character, amb_nearby *nearby) {
    if (amb_run_job(world, character, nearby, amb_move, NULL)) return;
    world->stats.starved_moves++;
    character->near_count = character->touch_count = 0;
}

static void clear_plan(amb_plan *plan, double seconds) {
    plan->seconds = seconds;
    plan->carry = plan->steered = plan->passive = AMB_ZERO;
}

static void prepare(amble_world *world, amb_character *character, double seconds, bool stepped) {
    amb_read_body(world, character, stepped);
    follow_gravity(world, character);
    character->fence_count = 0;

    character->awake = !can_rest(character);
    if (!character->awake) return;
    /* Ground is found before the tick begins, so that a jump or a walk can start at once. */
    if (character->motion.placed && character->input.locomotion == AMBLE_WALKING) {
        clear_plan(&character->plan, 0);
        run_here(world, character, &character->nearby);
    }
    character->before = amb_sample_pose(character);
    character->plan.seconds = seconds;
    if (!character->nearby.valid)
        amb_gather_for(world, character, scale(character->motion.velocity, seconds));
    amb_plan_carry(world, character);
    amb_decide_velocity(world, character);
    if (character->jam.urgency > 0) amb_give_way(character);
    amb_gather_for(world, character, amb_planned_move(character));
}

/* Asks for the character two turns on, and for the geometry that the next one points to. */
static void look_ahead(const amble_world *world, size_t turn, size_t end, bool geometry) {
    const amb_turn *turns = world->turns.items;
    if (turn + 2 < end && turns[turn + 2].awake)
        amb_prefetch(turns[turn + 2].character, offsetof(amb_character, touches[1]));
    if (geometry && turn + 1 < end && turns[turn + 1].awake)
        amb_nearby_prefetch(&turns[turn + 1].character->nearby);
}

static void look_ahead_at_bodies(const amble_world *world, size_t turn, bool writing) {
    const amb_turn *turns = world->turns.items;
    if (!world->backend.prefetch_bodies || turn + 2 >= world->turns.count ||
        (writing && !turns[turn + 1].awake))
        return;
    world->backend.prefetch_bodies(turns[turn].body, turns[turn + 1].body, turns[turn + 2].body, writing);
}

static void prepare_all(amble_world *world, double seconds, bool stepped) {
    if (!world->crowd.current || world->roster_size != world->stats.characters) {
        world->turns.count = 0;
        for (size_t slot = 0; slot < world->slots.count; slot++) {
            amb_character *character = amb_active_at(world, slot);
            if (character)
                world->turns.items[world->turns.count++] =
                    (amb_turn){.character = character, .body = character->body, .awake = true};
        }
        world->roster_size = world->stats.characters;
        world->crowd.current = false;
    }
    /* By index: a filter that creates a character may move the array. */
    for (size_t i = 0; i < world->turns.count; i++) {
        look_ahead(world, i, world->turns.count, false);
        look_ahead_at_bodies(world, i, false);
        amb_character *character = world->turns.items[i].character;
        prepare(world, character, seconds, stepped);
        amb_turn *turn = &world->turns.items[i];
        if (turn->awake || character->awake) turn->reach = amb_reach_of(world, character);
        turn->awake = character->awake;
        turn->disturbed = turn->moved = turn->committed = false;
    }
}

/* Returns how many are awake now. */
static size_t wake_disturbed(amble_world *world, double seconds) {
    for (amb_turn *turn = world->turns.items; turn < world->turns.items + world->turns.count; turn++) {
        if (!turn->awake && turn->disturbed) {
            clear_plan(&turn->character->plan, seconds);
            turn->awake = turn->character->awake = true;
        }
        world->stats.resting_characters += !turn->awake;
    }
    return world->turns.count - (size_t)world->stats.resting_characters;
}

/* Moves a character whose copied geometry answers all that it asks. Any thread may. */
static void move_locally(const amble_world *world, amb_turn *turn) {
    amb_character *character = turn->character;
    if (!turn->awake || !character->nearby.valid || character->nearby.has_queried) return;
    amb_mover mover;
    amb_begin_mover(world, character, &character->nearby, &mover);
    amb_move(&mover, character, NULL);
    turn->moved = !mover.probe.escaped;
    character->nearby.wear = mover.probe.wear;
}

static void move_some(void *job, size_t begin, size_t end) {
    const amble_world *world = job;
    for (size_t i = begin; i < end; i++) {
        look_ahead(world, i, end, true);
        move_locally(world, &world->turns.items[i]);
    }
}

static bool may_push(const amb_character *character) {
    return character->nearby.valid && (character->nearby.flags & AMB_OBJECT_LOOSE);
}

static void commit(amble_world *world, amb_character *character) {
    if (character->doomed) return;
    if (character->struck) amb_pass_on_strike(world, character);
    if (may_push(character)) amb_exchange_pushes(world, character);
    amb_write_body(world, character);
}

static void report_turn(amble_world *world, size_t index) {
    const amb_turn *turn = &world->turns.items[index];
    if (turn->awake && !turn->character->doomed) amb_report(world, turn->character);
}

/* A character that pushes nothing changes nothing that another reads, so it is committed while it is in
 * cache. */
static void move_and_commit(amble_world *world, bool parallel) {
    size_t count = world->turns.count, reported = 0;
    if (parallel) world->def.parallel_for(world->def.parallel_user, count, move_some, world);
    for (size_t i = 0; i < count; i++) {
        amb_turn *turn = &world->turns.items[i];
        look_ahead(world, i, count, !parallel);
        look_ahead_at_bodies(world, i, true);
        if (!parallel) move_locally(world, turn);
        turn->committed =
            !turn->awake || (turn->moved && !may_push(turn->character) && !turn->character->struck);
        if (turn->awake && turn->committed) commit(world, turn->character);
        if (turn->committed && reported == i) report_turn(world, reported++);
    }
    for (size_t i = 0; i < count; i++) {
        amb_turn turn = world->turns.items[i];
        if (turn.awake && !turn.moved) run_here(world, turn.character, &turn.character->nearby);
    }
    for (size_t i = 0; i < count; i++)
        if (!world->turns.items[i].committed) commit(world, world->turns.items[i].character);
    while (reported < count) report_turn(world, reported++);
}

static void begin_backend(amble_world *world, double seconds) {
    vec gravity = world->backend.begin(world->self, world, seconds);
    if (!world->own_gravity && is_sane_vec(gravity)) world->gravity = gravity;
}

void amb_refresh_gravity(amble_world *world) { begin_backend(world, 0); }

static void begin_tick(amble_world *world, double seconds, bool objects_move) {
    world->busy = true;
    world->seconds = seconds;
    world->crowd.unindexed_changes = 0;
    begin_backend(world, objects_move ? seconds : 0);
    if (world->filter) amb_world_changed(world, NULL);
}

void amb_end_work(amble_world *world) {
    for (size_t slot = 0; world->doomed_count > 0 && slot < world->slots.count; slot++) {
        const amb_character *character = world->slots.items[slot].character;
        if (!character || !character->doomed) continue;
        amb_free_character(world, slot);
        world->doomed_count--;
    }
    world->busy = false;
}

void amb_world_tick(amble_world *world, double seconds, bool stepped) {
    if (world->busy || !(seconds > 0) || seconds > longest_tick_seconds) return;
    world->stats.ticks++;
    world->stats.resting_characters = 0;
    world->in_lone_round = false;
    begin_tick(world, seconds, true);
    prepare_all(world, seconds, stepped);
    if (world->turns.count > 0) {
        amb_fence_crowd(world);
        size_t awake = wake_disturbed(world, seconds);
        move_and_commit(world, world->def.parallel_for && awake >= least_parallel_moves);
    }
    amb_end_work(world);
}

static amble_result check_seconds(double seconds) {
    AMB_REQUIRE(seconds > 0 && seconds <= longest_tick_seconds, "seconds must be above 0, and at most 10");
    return amb_ok();
}

amble_result amble_world_step(amble_world *world, double seconds) {
    AMB_REQUIRE_IDLE(world);
    AMB_TRY(check_seconds(seconds));
    amb_world_tick(world, seconds, false);
    return amb_ok();
}

amble_result amble_character_step(amble_world *world, amble_character_id id, double seconds) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_TRY(check_seconds(seconds));
    if (!character->enabled) return amb_fail(AMBLE_UNSUPPORTED, "the character is disabled");
    /* To replay the engine's tick bit for bit, this one is rounded as that was. */
    if (world->backend.is_action && world->backend.single_precision)
        seconds = (float)greater(seconds, FLT_MIN);
    bool opens_round = !world->in_lone_round || character->lone_round == world->lone_round;
    character->lone_round = world->lone_round += opens_round;
    world->in_lone_round = true;
    begin_tick(world, seconds, opens_round);
    world->crowd.current = false;
    amb_unsettle(character);
    prepare(world, character, seconds, false);
    run_here(world, character, &world->scratch);
    commit(world, character);
    if (!character->doomed) amb_report(world, character);
    amb_end_work(world);
    return amb_ok();
}
