/* Carries out a plan: with the base, out of overlaps, and then as the movement mode has it. */
#include "controller/character/outcome.h"

static int32_t source_of_base(const amb_mover *mover, const amb_base *base) {
    int index = base->object ? amb_nearby_find(mover->probe.nearby, base->object, base->serial) : -1;
    return index >= 0 ? index : AMB_NO_SOURCE;
}

/* The base is already where it carries the capsule to, so it is not in the way. */
static void ride(const amb_character *character, int32_t base, vec carry, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    mover->probe.skipped_source = base;
    amb_depenetrate(mover, &outcome->crush);
    vec aim = add(mover->centre, carry);
    amb_move_in_air(mover, carry, AMB_ZERO, NULL);
    if (mover->blockers.count)
        outcome->held_back = scale(sub(aim, mover->centre), 1 / character->tick.seconds);
    mover->probe.skipped_source = AMB_NO_SOURCE;
    mover->blockers.count = 0;
}

static void grow(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    double growth = mover->settings->height - mover->height, drop = 0;
    if (character->saved.input.anchor == AMBLE_ANCHOR_HEAD_IN_AIR && !mover->grounded)
        drop = -amb_room_along_up(mover, -growth);
    if (amb_room_along_up(mover, growth - drop) < growth - drop) return;
    mover->centre = along(mover->centre, mover->probe.up, -drop);
    mover->height = mover->settings->height;
    mover->probe.span = scale(mover->probe.up, mover->height - 2 * mover->settings->radius);
    mover->around_known = false;
    outcome->eye_jump = growth - drop;
}

/* All that moves the capsule before it moves itself. */
static void yield_to_surroundings(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    const amb_cache *cache = &character->cache;
    const vec carry = character->tick.plan.carry,
              by_parent = scale(character->saved.input.parent_velocity, character->tick.seconds);
    const bool carried = !same(carry, by_parent),
               disturbed = cache->surroundings_changed || cache->may_overlap;
    const bool near_movable = mover->probe.nearby->flags & AMB_OBJECT_MOVABLE;
    const int separations = mover->probe.separation_count;
    mover->probe.separation_count = 0;
    int32_t base = carried ? source_of_base(mover, &character->saved.motion.base) : AMB_NO_SOURCE;
    if (cache->surroundings_changed && near_movable) amb_yield_to_fast_movers(mover, base);
    if (carried) ride(character, base, sub(carry, by_parent), outcome);
    if (disturbed) outcome->crushed = amb_depenetrate(mover, &outcome->crush);
    if (!is_zero(character->saved.input.parent_velocity)) amb_move_in_air(mover, by_parent, AMB_ZERO, NULL);
    if (separations) amb_admit_separations(mover, separations);
    if (mover->height < mover->settings->height) grow(character, outcome);
    if (disturbed && near_movable && is_zero(carry))
        outcome->travel.pushed = sub(mover->centre, character->saved.motion.centre);
}

void amb_move(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    const amb_mode_context context = amb_context_of(character);
    outcome->travel = (amb_travel){.fall_velocity = context.motion->fall_velocity};
    outcome->held_back = AMB_ZERO;
    outcome->eye_jump = 0;
    outcome->crushed = false;
    if (amb_mode_of(context.motion)->intangible) {
        mover->centre = add(mover->centre, character->tick.plan.carry);
        mover->height = context.settings->height;
    } else {
        yield_to_surroundings(character, outcome);
    }
    amb_move_by_mode(&context, &character->tick.plan, mover, &outcome->travel);
}
