#include "controller/crowd/rest.h"

#include "controller/character/base.h"
#include "controller/crowd/neighbours.h"

/* The first tick without a change may still have altered the ground that the second starts from. */
enum { ticks_before_rest = 2 };

/* Nothing would say that the other has gone, so this keeps a character awake. */
static bool touches_character(const amb_cache *cache) {
    for (int i = 0; i < cache->touch_count; i++)
        if (cache->touches[i].character) return true;
    return false;
}

/* Whatever alters any of this also marks the character as changed. */
static bool is_idle(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    const amb_input *input = &character->saved.input;
    return is_zero(motion->wanted_velocity) && is_zero(motion->own_velocity) && is_zero(motion->knockback) &&
           motion->eye_lag == 0 && amb_base_is_still(&motion->base) && !motion->held.object.id &&
           is_zero(motion->underfoot.belt) &&
           !(motion->underfoot.object.flags & (AMB_OBJECT_LOOSE | AMB_OBJECT_CHARACTER)) &&
           input->turn == 0 && is_zero(input->parent_velocity) &&
           motion->height == amb_wanted_height(character) && !amb_waits_to_reshape(character) &&
           !touches_character(&character->cache);
}

bool amb_try_rest(amb_turn *turn) {
    amb_character *character = turn->character;
    const amb_cache *cache = &character->cache;
    if (cache->unchanged_ticks < ticks_before_rest || !cache->nearby.valid || cache->surroundings_changed ||
        cache->may_overlap || character->saved.input.jump.queued)
        return false;
    if (turn->progress != AMB_RESTING) {
        if (!is_idle(character)) return false;
        amb_clear_plan(&character->tick.plan);
        turn->progress = AMB_RESTING;
        turn->reach = amb_reach_of(turn);
    }
    character->tick.separation_count = 0;
    return true;
}

void amb_reopen_turn(amb_crowd *crowd, amb_turn *turn) {
    if (turn->progress == AMB_RESTING) {
        turn->character->tick.seconds = crowd->environment->seconds;
        amb_mark_changed(turn->character);
        crowd->resting_count--;
    }
    turn->progress = AMB_MOVED;
}
