/* Carries out a plan: with the base, out of overlaps, and then as the movement mode has it. */
#include "controller/character/dispatch.h"

/* The most that the sine of a pitch changes in a second. */
static const double pitch_rate = 3;

static int32_t source_of_base(const amb_mover *mover, const amb_base *base) {
    int index =
        base->object.id ? amb_nearby_find(mover->probe.nearby, base->object.id, base->object.serial) : -1;
    return index >= 0 ? index : AMB_NO_SOURCE;
}

static void grow(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    double growth = amb_wanted_height(character) - mover->height, drop = 0;
    if (character->saved.input.anchor == AMBLE_ANCHOR_HEAD_IN_AIR && !mover->grounded)
        drop = -amb_room_along_up(mover, -growth);
    if (amb_room_along_up(mover, growth - drop) < growth - drop) return;
    mover->centre = along(mover->centre, mover->probe.up, -drop);
    amb_set_shape(mover, &mover->figure, amb_wanted_height(character));
    outcome->eye_jump = growth - drop;
}

static void turn_and_reshape(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    if (amb_turns(&mover->figure)) amb_turn_shape(mover, character->saved.motion.facing);
    if (mover->figure.shape == AMBLE_LYING_CAPSULE)
        amb_pitch_shape(mover, pitch_rate * character->tick.seconds, is_zero(character->tick.plan.steered));
    amb_figure wanted = amb_wanted_figure(character);
    if (amb_same_shape(&wanted, &mover->figure)) return;
    if (amb_turns(&wanted) && amb_turns(&mover->figure)) wanted.facing = mover->figure.facing;
    if (wanted.shape == mover->figure.shape) wanted.pitch = mover->figure.pitch;
    const double height = mover->height;
    if (amb_try_shape(mover, &wanted, amb_height_as(character, wanted.shape)))
        outcome->eye_jump = mover->height - height;
}

/* All that moves the capsule before it moves itself. */
static void yield_to_surroundings(const amb_character *character, amb_plan *plan, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    const amb_cache *cache = &character->cache;
    const int separations = mover->probe.separation_count;
    mover->probe.separation_count = 0;
    const amb_base *base = amb_base_of(&character->saved.motion);
    const bool carried = !is_zero(plan->carry);
    const int32_t source = carried ? source_of_base(mover, base) : AMB_NO_SOURCE;
    if (carried && !amb_ride(mover, plan->carry, source) && amb_mode_of(&character->saved.motion)->airborne &&
        base != &character->saved.motion.held && !is_zero(base->velocity)) {
        /* What it has kept of a base is only momentum, and static things must be able to stop that. */
        mover->centre = mover->probe.start;
        plan->passive = along(plan->passive, plan->carry, 1 / character->tick.seconds);
        plan->carry = AMB_ZERO;
    }
    if (carried || cache->surroundings_changed || cache->may_overlap) {
        if (mover->probe.nearby->flags & AMB_OBJECT_MOVABLE)
            amb_yield_to_fast_movers(mover, source, character->saved.motion.velocity);
        outcome->crushed = amb_depenetrate(mover, &outcome->crush);
        outcome->travel.pushed = sub(mover->centre, add(mover->probe.start, plan->carry));
    }
    if (carried) {
        const vec pushed = outcome->travel.pushed, way = unit_or(negate(pushed), AMB_ZERO);
        /* A bearer's steps and crouches are in the carry, but not in the velocity. */
        const vec carry = amb_is_rider(&character->saved.motion)
                              ? scale(amb_frame_velocity_of(character), character->tick.seconds)
                              : plan->carry;
        outcome->held_back = scale(way, clamp(dot(carry, way), 0, length(pushed)) / character->tick.seconds);
    }
    if (separations) amb_admit_separations(mover, separations);
    if (!amb_is_only_capsule(character)) turn_and_reshape(character, outcome);
    if (mover->height < amb_wanted_height(character) &&
        mover->figure.shape == character->saved.motion.figure.shape)
        grow(character, outcome);
}

static void begin_travel(amb_travel *travel, vec fall_velocity) {
    travel->pushed = travel->since_ceiling = travel->impact = travel->takeoff = AMB_ZERO;
    travel->fall_velocity = fall_velocity;
    travel->left_ground = travel->landed = false;
    travel->landing_pace = travel->foot_lift = 0;
}

void amb_move(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    amb_mode_context context = amb_context_of(character);
    if (context.states) {
        outcome->states = *context.states;
        context.states = &outcome->states;
    }
    amb_plan plan = character->tick.plan;
    begin_travel(&outcome->travel, context.motion->fall_velocity);
    outcome->held_back = AMB_ZERO;
    outcome->eye_jump = 0;
    outcome->crushed = false;
    if (amb_is_intangible(context.motion)) {
        mover->centre = add(mover->centre, plan.carry);
        amb_figure wanted = amb_wanted_figure(character);
        if (amb_turns(&wanted)) wanted.facing = context.motion->facing;
        amb_set_shape(mover, &wanted, amb_height_as(character, wanted.shape));
    } else {
        yield_to_surroundings(character, &plan, outcome);
    }
    amb_move_by_mode(&context, &plan, outcome);
    if (!outcome->crushed) amb_back_out(mover, &outcome->travel.foot_lift);
}
