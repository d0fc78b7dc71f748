/* Takes a crowd through a tick. What concerns one character alone may run on any thread. All else runs on the
 * stepping thread, in an order that does not depend on whether there are others. */
#include "controller/character/stages.h"
#include "controller/prefetch.h"

#if defined(_MSC_VER)
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

/* Fewer characters than this are not worth waking other threads for. */
enum { least_parallel_turns = 32 };

typedef struct crowd_pass {
    amble_world *world;
    double seconds;
    bool stepped;
    const void *stepping_thread;
    bool gathered; /* for the stepping thread only */
} crowd_pass;

static const void *this_thread(void) {
    static THREAD_LOCAL char marker;
    return &marker;
}

enum {
    end_of_planning = offsetof(amb_character, motion.support.pose),
    end_of_moving = offsetof(amb_character, touches[1])
};

static void prefetch_distant_turn(const amb_turn *turn) {
    const size_t turns_ahead = 16;
    amb_prefetch_part(turn, turns_ahead * sizeof *turn, (turns_ahead + 1) * sizeof *turn);
}

static void prefetch_first_half(const amb_character *character) {
    amb_prefetch_part(character, offsetof(amb_character, id), end_of_planning);
}

static void prefetch_second_half(const amb_character *character) {
    amb_prefetch_part(character, end_of_planning, end_of_moving);
}

static void list_turns(amble_world *world) {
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

/* ---- Preparing ---- */

/* By index here and below: a filter that creates a character may move the array. */
static void prepare_turn(const crowd_pass *pass, size_t index) {
    amble_world *world = pass->world;
    amb_character *character = world->turns.items[index].character;
    amb_prepare(world, character, pass->seconds);
    vec move = amb_planned_move(character);
    bool gathers = character->awake && !amb_is_gathered_for(character, move);
    /* A filter may read or steer any character, so it is never asked while others move. */
    if (gathers && world->filter) amb_gather_for(world, character, move);
    amb_turn *turn = &world->turns.items[index];
    if (turn->awake || character->awake) turn->reach = amb_reach_of(world, character);
    turn->gathers = gathers && !world->filter;
    turn->prepared = true;
    turn->awake = character->awake;
    turn->disturbed = turn->pushes = turn->moved = turn->committed = turn->reported = false;
}

static void prepare_range(const crowd_pass *pass, size_t begin, size_t end, bool alone) {
    amble_world *world = pass->world;
    for (size_t i = begin; i < end; i++) {
        amb_turn *turn = &world->turns.items[i];
        prefetch_distant_turn(turn);
        const amb_character *coming = i + 2 < end && turn[2].awake ? turn[2].character : NULL;
        amb_take_news(world, turn->character, pass->stepped);
        if (coming) amb_prefetch_part(coming, 0, offsetof(amb_character, motion));
        turn->prepared = !turn->awake && amb_rests_on(world, turn->character);
        if (!turn->prepared && (!alone || amb_prepares_alone(world, turn->character))) prepare_turn(pass, i);
        if (!coming) continue;
        amb_prefetch_part(coming, offsetof(amb_character, motion), end_of_planning);
        amb_prefetch_part(&coming->motion.footing.face, 0, sizeof(vec));
        amb_prefetch_part(&coming->nearby, 0, offsetof(amb_nearby, flags));
    }
}

static void prepare_some(void *job, size_t begin, size_t end) { prepare_range(job, begin, end, true); }

static void prepare_all(crowd_pass *pass, bool parallel) {
    amble_world *world = pass->world;
    if (!parallel) {
        prepare_range(pass, 0, world->turns.count, false);
        return;
    }
    world->def.parallel_for(world->def.parallel_user, world->turns.count, prepare_some, pass);
    for (size_t i = 0; i < world->turns.count; i++)
        if (!world->turns.items[i].prepared) prepare_turn(pass, i);
}

/* Returns how many are awake now. */
static size_t wake_disturbed(amble_world *world, double seconds) {
    size_t awake = 0;
    for (amb_turn *turn = world->turns.items; turn < world->turns.items + world->turns.count; turn++) {
        if (!turn->awake && turn->disturbed) {
            amb_clear_plan(&turn->character->plan, seconds);
            turn->awake = turn->character->awake = true;
        }
        awake += turn->awake;
    }
    world->stats.resting_characters = world->turns.count - awake;
    return awake;
}

/* ---- Moving ---- */

/* Moves a character whose copied geometry answers all that it asks, and writes its body if it can. `next` and
 * `later` are the turns that this thread takes after it. */
static void take_turn_alone(const amble_world *world, amb_turn *turn, const amb_turn *next,
                            const amb_turn *later) {
    amb_character *character = turn->character;
    if (!character->nearby.valid || character->nearby.has_queried) return;
    amb_mover mover;
    amb_travel travel;
    amb_begin_mover(world, character, &character->nearby, &mover);
    if (!next->gathers) amb_nearby_prefetch(&next->character->nearby);
    amb_travel_by_plan(&mover, character, &travel);
    prefetch_second_half(later->character);
    amb_conclude(&mover, character, &travel);
    prefetch_first_half(later->character);
    if (next->character->fence_count) amb_prefetch(next->character->fences.memory, sizeof(amb_fence));
    character->nearby.triangles.wear = mover.probe.wear;
    turn->moved = !mover.probe.escaped;
    if (!turn->moved || character->doomed) return;
    turn->pushes = amb_pushes(character);
    turn->committed = !turn->pushes && amb_write_body_alone(world, character);
    turn->reported = !amb_has_events(character);
}

static bool is_ready_to_move(const amb_turn *turn) { return turn->awake && !turn->gathers; }

/* Or `last`, if none before that is. */
static const amb_turn *next_ready(const amb_turn *turn, const amb_turn *last) {
    while (turn < last)
        if (is_ready_to_move(++turn)) break;
    return turn;
}

static void take_turn_in_range(const amble_world *world, size_t index, size_t end) {
    amb_turn *turn = &world->turns.items[index];
    prefetch_distant_turn(turn);
    if (!is_ready_to_move(turn)) return;
    const amb_turn *last = &world->turns.items[end - 1], *next = next_ready(turn, last);
    take_turn_alone(world, turn, next, next_ready(next, last));
}

static size_t next_to_gather(const amble_world *world, size_t index) {
    while (index < world->turns.count && !world->turns.items[index].gathers) index++;
    return index;
}

static void gather_and_move(crowd_pass *pass) {
    amble_world *world = pass->world;
    pass->gathered = true;
    const size_t count = world->turns.count;
    amb_turn *turns = world->turns.items;
    for (size_t i = next_to_gather(world, 0), next = next_to_gather(world, i + 1), later; i < count;
         i = next, next = later) {
        later = next_to_gather(world, next + 1);
        amb_gather_for(world, turns[i].character, amb_planned_move(turns[i].character));
        take_turn_alone(world, &turns[i], &turns[next < count ? next : i], &turns[later < count ? later : i]);
    }
}

/* Only the stepping thread may gather. It does that first, while the others move those who need not. */
static void move_some(void *job, size_t begin, size_t end) {
    crowd_pass *pass = job;
    if (this_thread() == pass->stepping_thread && !pass->gathered) gather_and_move(pass);
    for (size_t i = begin; i < end; i++) take_turn_in_range(pass->world, i, end);
}

static void report_turn(amble_world *world, const amb_turn *turn) {
    if (turn->awake && !turn->reported && !turn->character->doomed) amb_report(world, turn->character);
}

/* A character that pushes nothing changes nothing that another reads, so it is finished while it is in cache.
 * Returns how many of the first turns have reported. */
static size_t move_all(crowd_pass *pass, bool parallel) {
    amble_world *world = pass->world;
    size_t count = world->turns.count, reported = 0;
    if (parallel) {
        gather_and_move(pass);
        world->def.parallel_for(world->def.parallel_user, count, move_some, pass);
    }
    if (!pass->gathered) gather_and_move(pass);
    for (size_t i = 0; i < count; i++) {
        amb_turn *turn = &world->turns.items[i];
        if (!parallel)
            take_turn_in_range(world, i, count);
        else if (i + 2 < count && turn[2].moved && !(turn[2].committed && turn[2].reported))
            prefetch_second_half(turn[2].character);
        if (turn->moved && !turn->committed && !turn->pushes) {
            amb_commit(world, turn->character);
            turn->committed = true;
        }
        if (reported == i && (turn->committed || !turn->awake)) {
            report_turn(world, turn);
            reported++;
        }
    }
    return reported;
}

static void finish_the_rest(amble_world *world, size_t first) {
    size_t count = world->turns.count;
    for (size_t i = first; i < count; i++) {
        const amb_turn *turn = &world->turns.items[i];
        if (turn->awake && !turn->moved) amb_move_here(world, turn->character, &turn->character->nearby);
    }
    for (const amb_turn *turn = world->turns.items + first; turn < world->turns.items + count; turn++)
        if (turn->awake && !turn->committed) amb_commit(world, turn->character);
    for (size_t i = first; i < count; i++) report_turn(world, &world->turns.items[i]);
}

void amb_take_turns(amble_world *world, double seconds, bool stepped) {
    if (!world->crowd.current || world->roster_size != world->stats.characters) list_turns(world);
    size_t count = world->turns.count, rested = (size_t)world->stats.resting_characters;
    world->stats.resting_characters = 0;
    if (count == 0) return;
    crowd_pass pass = {world, seconds, stepped, this_thread(), false};
    prepare_all(&pass, world->def.parallel_for && world->backend.write_body_alone && !world->filter &&
                           count >= rested + least_parallel_turns);
    amb_fence_crowd(world);
    size_t awake = wake_disturbed(world, seconds);
    finish_the_rest(world, move_all(&pass, world->def.parallel_for && awake >= least_parallel_turns));
}
