/* Riding. A rider follows its ground's change of pose: the one signal that holds however a host moves it. */
#include "controller/character/stages.h"

/* A host may move a static object once a frame, over several ticks. Slower than this is not steady motion. */
static const double longest_frame_seconds = 0.1;

void amb_take_support(const amb_mover *mover, amb_support *support) {
    const amb_footing *footing = &mover->footing;
    if (footing->source < 0) {
        *support = (amb_support){.flags = AMB_OBJECT_CHARACTER};
        return;
    }
    const amb_source *source = &mover->probe.nearby->sources.items[footing->source];
    const amb_object *object = &source->object;
    bool is_new = object->id != support->object || object->serial != support->serial;
    if (is_new)
        *support = (amb_support){.object = object->id,
                                 .serial = object->serial,
                                 .velocity = velocity_at(object, mover->centre),
                                 .still_time = longest_frame_seconds};
    support->rank = object->rank;
    support->flags = object->flags;
    if (is_new || mover->world_changed) support->pose = object->pose;
    if (!source->has_surfaces && is_zero(support->belt) && support->slipperiness == 0) return;
    const amble_surface *surface = amb_surface_of(mover->probe.world, object->id, footing->sub_shape);
    vec belt = direction_to_world(&object->pose, surface->velocity);
    support->velocity = add(sub(support->velocity, support->belt), belt);
    support->belt = belt;
    support->slipperiness = surface->slipperiness;
}

/* Ground that has gone far in one tick is no longer nearby, but the backend may still know it. */
static bool find_ground(const amble_world *world, const amb_character *character, amb_object *object) {
    const amb_support *support = &character->motion.support;
    int index = amb_nearby_find(&character->nearby, support->object, support->serial);
    if (index >= 0) {
        *object = character->nearby.sources.items[index].object;
        return true;
    }
    return world->backend.find_by_rank && world->backend.find_by_rank(world->self, support->rank, object) &&
           object->id == support->object && object->serial == support->serial && is_sane_pose(&object->pose);
}

/* Exact even where rounding has left the old axes not quite square. */
static vec carried_point(const amb_pose *from, const amb_pose *to, vec point) {
    vec local = point_to_local(from, point);
    amb_pose change = {sub(to->origin, from->origin), sub(to->x, from->x), sub(to->y, from->y),
                       sub(to->z, from->z)};
    return add(point, point_to_world(&change, local));
}

static void carry_footing(amb_character *character, const amb_pose *to) {
    amb_motion *motion = &character->motion;
    const amb_pose *from = &motion->support.pose;
    amb_footing *footing = &motion->footing;
    footing->point = carried_point(from, to, footing->point);
    footing->tread = carried_point(from, to, footing->tread);
    if (same(from->x, to->x) && same(from->y, to->y)) return;
    footing->normal = unit_or(direction_to_world(to, direction_to_local(from, footing->normal)), motion->up);
    footing->face = unit_or(direction_to_world(to, direction_to_local(from, footing->face)), motion->up);
    if (character->settings.turn_with_platform)
        motion->facing =
            square_to(direction_to_world(to, direction_to_local(from, motion->facing)), motion->up);
}

bool amb_ground_is_still(const amb_support *support) {
    return support->still_time >= longest_frame_seconds && is_zero(support->velocity);
}

static void stand_still(amb_support *support, double seconds) {
    support->still_time = lesser(support->still_time + seconds, longest_frame_seconds);
    if (support->still_time >= support->period) support->velocity = support->belt;
}

static void follow(amble_world *world, amb_character *character, const amb_object *ground) {
    amb_motion *motion = &character->motion;
    amb_support *support = &motion->support;
    double seconds = character->plan.seconds;
    vec carried = carried_point(&support->pose, &ground->pose, motion->centre),
        shift = sub(carried, motion->centre);
    bool framed = !(ground->flags & AMB_OBJECT_LOOSE) && support->still_time < longest_frame_seconds;
    double period = seconds + (framed ? support->still_time : 0);
    amb_teleport teleport = support->teleport;
    if (teleport == AMB_NO_TELEPORT && length(shift) > character->settings.max_platform_speed * period)
        teleport = AMB_TELEPORT_LEAVES;
    if (teleport != AMB_TELEPORT_LEAVES) carry_footing(character, &ground->pose);
    support->pose = ground->pose;
    support->teleport = AMB_NO_TELEPORT;
    support->still_time = 0;
    support->period = period;
    if (teleport == AMB_NO_TELEPORT) {
        character->plan.carry = shift;
        support->velocity = along(support->belt, shift, 1 / period);
    } else if (teleport == AMB_TELEPORT_BRINGS) {
        motion->centre = carried;
        character->before = amb_sample_pose(character);
        world->crowd.current = false;
    } else {
        support->velocity = support->belt;
    }
    motion->cramped = true;
}

void amb_plan_carry(amble_world *world, amb_character *character) {
    amb_motion *motion = &character->motion;
    amb_plan *plan = &character->plan;
    plan->carry = AMB_ZERO;
    if (amb_is_grounded(motion) && motion->support.object) {
        amb_object ground;
        /* Nothing has moved unless the nearby geometry had to be gathered again, which leaves it cramped. */
        if (motion->cramped && find_ground(world, character, &ground) &&
            !same_pose(&ground.pose, &motion->support.pose))
            follow(world, character, &ground);
        else
            stand_still(&motion->support, plan->seconds);
    }
    plan->carry = along(plan->carry, character->input.parent_velocity, plan->seconds);
}
