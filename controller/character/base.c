#include "controller/character/base.h"

#include "controller/character/gather.h"

/* A host may move a static object once a frame, over several ticks. Slower than this is not steady motion. */
static const double longest_frame_seconds = 0.1;

void amb_take_base(const amb_mover *mover, amb_base *base) {
    const amb_ground *ground = &mover->ground;
    /* Where no stride could be taken, the ground is the old one. */
    if (ground->source == AMB_NO_SOURCE) return;
    if (ground->source < 0) {
        *base = (amb_base){.flags = AMB_OBJECT_CHARACTER};
        return;
    }
    const amb_source *source = &mover->probe.nearby->sources.items[ground->source];
    const amb_object *object = &source->object;
    if (object->id != base->object || object->serial != base->serial)
        *base = (amb_base){.object = object->id,
                           .serial = object->serial,
                           .velocity = velocity_at(object, mover->centre),
                           .still_time = longest_frame_seconds};
    base->rank = object->rank;
    base->flags = object->flags;
    base->pose = object->pose;
    if (!source->has_surfaces && is_zero(base->belt) && base->slipperiness == 0) return;
    const amble_surface *surface =
        amb_surface_of(&mover->probe.environment->surfaces, object->id, ground->sub_shape);
    vec belt = direction_to_world(&object->pose, surface->velocity);
    base->velocity = add(sub(base->velocity, base->belt), belt);
    base->belt = belt;
    base->slipperiness = surface->slipperiness;
}

/* A base that has gone far in one tick is no longer nearby, but the backend may still know it. */
static bool find_base(const amb_character *character, amb_object *object) {
    const amb_base *base = &character->saved.motion.base;
    const amb_environment *environment = character->environment;
    int index = amb_nearby_find(&character->cache.nearby, base->object, base->serial);
    if (index >= 0) {
        *object = character->cache.nearby.sources.items[index].object;
        return true;
    }
    return environment->backend.find_by_rank &&
           environment->backend.find_by_rank(environment->engine, base->rank, object) &&
           object->id == base->object && object->serial == base->serial && is_sane_pose(&object->pose);
}

/* Exact even where rounding has left the old axes not quite square. */
static vec carried_point(const amb_pose *from, const amb_pose *to, vec point) {
    vec local = point_to_local(from, point);
    amb_pose change = {sub(to->origin, from->origin), sub(to->x, from->x), sub(to->y, from->y),
                       sub(to->z, from->z)};
    return add(point, point_to_world(&change, local));
}

static void carry_ground(amb_character *character, const amb_pose *to) {
    amb_motion *motion = &character->saved.motion;
    const amb_pose *from = &motion->base.pose;
    amb_ground *ground = &motion->ground;
    ground->point = carried_point(from, to, ground->point);
    ground->tread = carried_point(from, to, ground->tread);
    if (same(from->x, to->x) && same(from->y, to->y)) return;
    ground->normal = unit_or(direction_to_world(to, direction_to_local(from, ground->normal)), motion->up);
    ground->face = unit_or(direction_to_world(to, direction_to_local(from, ground->face)), motion->up);
    if (character->config.settings.turn_with_platform)
        motion->facing =
            square_to(direction_to_world(to, direction_to_local(from, motion->facing)), motion->up);
}

bool amb_base_is_still(const amb_base *base) {
    return base->still_time >= longest_frame_seconds && is_zero(base->velocity);
}

static void stand_still(amb_base *base, double seconds) {
    base->still_time = lesser(base->still_time + seconds, longest_frame_seconds);
    if (base->still_time >= base->period) base->velocity = base->belt;
}

static void follow(amb_character *character, const amb_object *object) {
    amb_motion *motion = &character->saved.motion;
    amb_base *base = &motion->base;
    double seconds = character->tick.seconds;
    vec carried = carried_point(&base->pose, &object->pose, motion->centre),
        shift = sub(carried, motion->centre);
    bool framed = !(object->flags & AMB_OBJECT_LOOSE) && base->still_time < longest_frame_seconds;
    double period = seconds + (framed ? base->still_time : 0);
    amb_teleport teleport = base->teleport;
    if (teleport == AMB_NO_TELEPORT && length(shift) > character->config.settings.max_platform_speed * period)
        teleport = AMB_TELEPORT_LEAVES;
    if (teleport != AMB_TELEPORT_LEAVES) carry_ground(character, &object->pose);
    base->pose = object->pose;
    base->teleport = AMB_NO_TELEPORT;
    base->still_time = 0;
    base->period = period;
    if (teleport == AMB_NO_TELEPORT) {
        character->tick.plan.carry = shift;
        base->velocity = along(base->belt, shift, 1 / period);
    } else if (teleport == AMB_TELEPORT_BRINGS) {
        motion->centre = carried;
        character->cache.previous_pose = amb_sample_pose(character);
    } else {
        base->velocity = base->belt;
    }
}

void amb_follow_base(amb_character *character) {
    amb_motion *motion = &character->saved.motion;
    amb_plan *plan = &character->tick.plan;
    AMB_ASSERT(is_zero(plan->carry));
    amb_refresh_nearby(character);
    if (amb_is_grounded(motion) && motion->base.object) {
        amb_object object;
        if (character->cache.surroundings_changed && find_base(character, &object) &&
            !same_pose(&object.pose, &motion->base.pose))
            follow(character, &object);
        else
            stand_still(&motion->base, character->tick.seconds);
    }
    plan->carry = along(plan->carry, character->saved.input.parent_velocity, character->tick.seconds);
}
