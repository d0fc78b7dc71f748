/* A tick's beginning and end, for a whole world or for one character. */
#include "controller/character/stages.h"

#include <float.h>

static const double longest_tick_seconds = 10;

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

    world->in_lone_round = false;
    begin_tick(world, seconds, true);
    amb_take_turns(world, seconds, stepped);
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
    amb_take_news(world, character, false);
    amb_prepare(world, character, seconds);
    amb_gather_for(world, character, amb_planned_move(character));
    amb_move_here(world, character, &world->scratch);
    amb_commit(world, character);
    if (!character->doomed) amb_report(world, character);
    amb_end_work(world);
    return amb_ok();
}
