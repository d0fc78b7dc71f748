/* Carries out a plan. It only reads the character, so that it can be run again on more geometry. */
#include "controller/character/stages.h"

static int32_t ridden_source(const amb_mover *mover, const amb_character *character) {
    const amb_support *support = &character->motion.support;
    int index = support->object ? amb_nearby_find(mover->probe.nearby, support->object, support->serial) : -1;
    return index >= 0 ? index : AMB_NO_SOURCE;
}

static void ride(amb_mover *mover, const amb_character *character, amb_travel *travel) {
    amb_probe *probe = &mover->probe;
    vec carry = character->plan.carry,
        by_parent = scale(character->input.parent_velocity, character->plan.seconds);
    bool carried = !same(carry, by_parent);
    int32_t ridden = carried ? ridden_source(mover, character) : AMB_NO_SOURCE;
    if (character->motion.cramped && (probe->nearby->flags & AMB_OBJECT_MOVABLE))
        amb_yield_to_fast_movers(mover, ridden);
    if (!carried) return;
    /* The ground is already where it carries the capsule to, so it is not in the way. */
    amb_contact crush;
    probe->skipped_source = ridden;
    amb_recover(mover, &crush);
    vec aim = add(mover->centre, sub(carry, by_parent));
    amb_move_in_air(mover, sub(carry, by_parent), AMB_ZERO, NULL);
    if (mover->blockers.count)
        travel->held_back = scale(sub(aim, mover->centre), 1 / character->plan.seconds);
    probe->skipped_source = AMB_NO_SOURCE;
    mover->blockers.count = 0;
}

/* How far the capsule can go along up or down, of `distance`. */
static double room_along_up(amb_mover *mover, double distance) {
    amb_contact hit;
    return distance *
           amb_probe_sweep(&mover->probe, mover->centre, scale(mover->probe.up, distance), NULL, &hit);
}

static void grow(amb_mover *mover, const amb_character *character, amb_travel *travel) {
    double growth = character->settings.height - mover->height, drop = 0;
    if (character->input.anchor == AMBLE_ANCHOR_HEAD_IN_AIR && !mover->grounded)
        drop = -room_along_up(mover, -growth);
    if (room_along_up(mover, growth - drop) < growth - drop) return;
    mover->centre = along(mover->centre, mover->probe.up, -drop);
    mover->height = character->settings.height;
    mover->probe.span = scale(mover->probe.up, mover->height - 2 * character->settings.radius);
    mover->around_known = false;
    travel->eye_jump = growth - drop;
}

static void shift_along_up(amb_mover *mover, double distance) {
    mover->centre = along(mover->centre, mover->probe.up, distance);
    mover->risen += distance;
    mover->around_known = false;
}

double amb_hover(amb_mover *mover) {
    const amb_footing *footing = &mover->footing;
    if (!mover->settings->flat_foot || !footing->on_edge) return 0;
    double clearance = dot(footing->face, sub(mover->centre, footing->tread));
    double sunk = (mover->probe.radius - clearance) / greater(amb_level_of(mover, footing->face), AMB_LEVEL);
    /* A top that falls away from its edge does not go on rising past it. */
    sunk = lesser(sunk, mover->probe.radius + amb_level_of(mover, sub(footing->tread, mover->centre)));
    if (sunk <= mover->probe.tolerance.slop) return 0;
    double lift = room_along_up(mover, sunk);
    shift_along_up(mover, lift);
    return lift;
}

static void walk(amb_mover *mover, const amb_character *character, amb_travel *travel) {
    const amb_plan *plan = &character->plan;
    const amb_motion *motion = &character->motion;
    vec up = mover->probe.up;
    if (motion->hover > 0) shift_along_up(mover, room_along_up(mover, -motion->hover));
    double sunk_level = amb_level_of(mover, mover->centre);
    double left = amb_walk(mover, scale(add(plan->steered, plan->passive), plan->seconds));
    if (mover->grounded) return;
    if (motion->hover > 0)
        shift_along_up(mover,
                       room_along_up(mover, motion->hover +
                                                greater(sunk_level - amb_level_of(mover, mover->centre), 0)));
    /* The climb or descent of a slope goes on in the air, unless the capsule has already rolled over its end.
     */
    double rise = plan->seconds > 0 ? amb_rise(mover, mover->footing.face, mover->pace) / plan->seconds : 0;
    vec slope = scale(up, mover->footing.on_edge ? lesser(rise, 0) : rise);
    double seconds = left * plan->seconds;
    vec drift = along(add(plan->passive, slope), plan->gravity, seconds / 2);
    if (left > 0) amb_move_in_air(mover, scale(drift, seconds), scale(plan->steered, seconds), NULL);
    travel->fall = along(along(slope, motion->support.velocity, character->settings.inherit_momentum),
                         plan->gravity, seconds);
    travel->left_ground = true;
}

static void fall(amb_mover *mover, const amb_character *character, amb_travel *travel) {
    const amb_plan *plan = &character->plan;
    const amb_motion *motion = &character->motion;
    vec steered = scale(plan->steered, plan->seconds), passive = scale(plan->passive, plan->seconds);
    /* Objects move first. What one has pushed the capsule by, the way it was going, is part of its move. */
    if (motion->cramped && (mover->probe.nearby->flags & AMB_OBJECT_MOVABLE) && is_zero(plan->carry)) {
        vec pushed = sub(mover->centre, motion->centre), way = unit_or(pushed, AMB_ZERO);
        passive = along(passive, way, -clamp(dot(passive, way), 0, length(pushed)));
    }
    if (motion->locomotion != AMBLE_WALKING) {
        amb_move_in_air(mover, add(passive, steered), AMB_ZERO, NULL);
        return;
    }
    /* A capsule that has just left its ground is rising from it, however the ground itself moves. */
    vec pull = scale(plan->gravity, 1 - motion->medium.buoyancy * motion->medium.submerged);
    vec velocity = along(motion->fall, pull, -plan->seconds / 2);
    double left = amb_move_in_air(mover, passive, steered, &velocity);
    if (!mover->grounded) return;

    travel->impact = along(motion->fall, pull, -left * plan->seconds);
    amb_support ground = {0};
    amb_take_support(mover, &ground);
    vec onward = flatten(add(add(plan->steered, motion->knock), ground.velocity), mover->probe.up);
    amb_walk(mover, scale(onward, left * plan->seconds));
    /* The pace is that of a whole tick, without the ground's own velocity. */
    vec own = scale(add(plan->steered, motion->knock), plan->seconds);
    mover->pace = left > 0 ? limit_length(along(scale(mover->pace, 1 / left),
                                                flatten(ground.velocity, mover->probe.up), -plan->seconds),
                                          length(own))
                           : own;
    travel->landed = mover->grounded; /* unless it only brushed an edge */
}

void amb_travel_by_plan(amb_mover *mover, const amb_character *character, amb_travel *travel) {
    const amb_plan *plan = &character->plan;
    const amb_motion *motion = &character->motion;
    travel->fall = motion->fall;
    travel->impact = travel->held_back = AMB_ZERO;
    travel->left_ground = travel->landed = travel->crushed = false;
    travel->hover = travel->eye_jump = 0;
    if (motion->locomotion == AMBLE_NO_CLIP) {
        mover->centre =
            along(add(mover->centre, plan->carry), add(plan->steered, plan->passive), plan->seconds);
        mover->height = character->settings.height;
        mover->around.count = 0;
        mover->around_known = true;
        return;
    }
    ride(mover, character, travel);
    if (motion->cramped) travel->crushed = amb_recover(mover, &travel->crush);
    if (!is_zero(character->input.parent_velocity))
        amb_move_in_air(mover, scale(character->input.parent_velocity, plan->seconds), AMB_ZERO, NULL);
    if (mover->height < character->settings.height) grow(mover, character, travel);
    if (mover->grounded)
        walk(mover, character, travel);
    else
        fall(mover, character, travel);
    if (mover->grounded) travel->hover = amb_hover(mover);
}

void amb_move(amb_mover *mover, amb_character *character, void *context) {
    (void)context;
    amb_travel travel;
    amb_travel_by_plan(mover, character, &travel);
    amb_conclude(mover, character, &travel);
}
