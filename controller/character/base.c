#include "controller/character/base.h"

/* A host may move an object once a frame, over several ticks. Slower than this is not steady motion. */
static const double longest_frame_seconds = 0.1;

/* The solver shakes a loose body by up to the speed that this many ticks of gravity give. */
static const double shaking_ticks = 6;

static amb_object_ref ref_to(const amb_object *object) {
    return (amb_object_ref){object->id, object->serial, object->rank, object->flags, object->pose};
}

static bool refers_to(const amb_object_ref *ref, const amb_object *object) {
    return ref->id == object->id && ref->serial == object->serial;
}

amb_base amb_base_on(const amb_object *object, vec point) {
    return (amb_base){.object = ref_to(object),
                      .velocity = velocity_at(object, point),
                      .still_time = longest_frame_seconds};
}

bool amb_base_is_still(const amb_base *base) {
    return base->still_time >= longest_frame_seconds && is_zero(base->velocity);
}

/* ---- Following ---- */

/* A base that has gone far in one tick is no longer nearby, but the backend may still know it. */
static bool find_base(const amb_character *character, const amb_object_ref *ref, amb_object *object) {
    const amb_environment *environment = character->environment;
    int index =
        character->cache.nearby.valid ? amb_nearby_find(&character->cache.nearby, ref->id, ref->serial) : -1;
    if (index >= 0) {
        *object = character->cache.nearby.sources.items[index].object;
        return true;
    }
    if (ref->flags & AMB_OBJECT_STANDABLE)
        return environment->find_bearer(environment->crowd, ref->rank, ref->serial, object);
    return environment->backend.find_object &&
           environment->backend.find_object(environment->engine, ref->id, ref->rank, object) &&
           refers_to(ref, object) && is_sane_pose(&object->pose);
}

/* Exact even where rounding has left the old axes not quite square. */
static vec carried_point(const amb_pose *from, const amb_pose *to, vec point) {
    vec local = point_to_local(from, point);
    amb_pose change = {sub(to->origin, from->origin), sub(to->x, from->x), sub(to->y, from->y),
                       sub(to->z, from->z)};
    return add(point, point_to_world(&change, local));
}

static vec carried_direction(const amb_pose *from, const amb_pose *to, vec direction) {
    return direction_to_world(to, direction_to_local(from, direction));
}

static void carry_along(amb_character *character, const amb_pose *from, const amb_pose *to) {
    amb_motion *motion = &character->saved.motion;
    amb_ground *ground = &motion->ground;
    ground->point = carried_point(from, to, ground->point);
    ground->tread = carried_point(from, to, ground->tread);
    if (same(from->x, to->x) && same(from->y, to->y)) return;
    ground->normal = unit_or(carried_direction(from, to, ground->normal), motion->up);
    ground->face = unit_or(carried_direction(from, to, ground->face), motion->up);
    if (!is_zero(motion->medium.ladder_normal))
        motion->medium.ladder_normal =
            square_to(carried_direction(from, to, motion->medium.ladder_normal), motion->up);
    const amb_pose heading = {AMB_ZERO, motion->facing, cross(motion->up, motion->facing), motion->up};
    const vec facing = square_to(carried_direction(from, to, motion->facing), motion->up);
    if (character->config.settings.turn_with_platform) motion->facing = facing;
    if (character->config.settings.turn_with_platform && amb_turns(&motion->figure)) {
        motion->figure.facing = square_to(carried_direction(from, to, motion->figure.facing), motion->up);
        character->cache.may_overlap = true;
    }
    if (!motion->held.object.id) return;
    /* Aboard a ship that turns, momentum turns too, as it seems to on land. */
    const amb_pose turned = {AMB_ZERO, facing, cross(motion->up, facing), motion->up};
    vec *parts[] = {&motion->own_velocity, &motion->resisted_velocity, &motion->knockback,
                    &motion->fall_velocity, &character->saved.input.plane_normal};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        *parts[i] = carried_direction(&heading, &turned, *parts[i]);
}

/* How long a change of pose took. A host moves its objects by ticks, or else by its own frames, which Bullet
 * rounds to ticks. Only the true reading gives a steady speed, so this takes the one nearest the last speed.
 */
static double time_of_change(const amb_base *base, double distance, double by_ticks, double seconds,
                             double drift) {
    if (drift == 0 && base->clock_drift == 0) return by_ticks;
    /* The ticks since the last change were the last frame's. This frame is likely as long, by the host's
     * clock. */
    const double ticks = greater(floor((by_ticks + base->clock_drift - drift) / seconds + 0.5), 1);
    const double as_long_as_last_frame = ticks * seconds + drift,
                 one_tick_and_drift = by_ticks == seconds ? seconds + drift : 0;
    const double readings[] = {as_long_as_last_frame, one_tick_and_drift}, speed = length(base->velocity);
    double best = by_ticks;
    for (size_t i = 0; i < sizeof readings / sizeof readings[0]; i++)
        if (readings[i] > 0 && fabs(distance / readings[i] - speed) < fabs(distance / best - speed))
            best = readings[i];
    return best;
}

static void stand_still(amb_base *base, double seconds) {
    base->still_time = lesser(base->still_time + seconds, longest_frame_seconds);
    if (base->still_time >= base->period) base->velocity = AMB_ZERO;
}

static void follow(amb_character *character, amb_base *base, const amb_object *object) {
    amb_motion *motion = &character->saved.motion;
    const double seconds = character->tick.seconds;
    const vec carried = carried_point(&base->object.pose, &object->pose, motion->centre),
              shift = sub(carried, motion->centre);
    const bool framed = !(object->flags & AMB_OBJECT_LOOSE) && base->still_time < longest_frame_seconds;
    const double period =
        framed ? time_of_change(base, length(shift), seconds + base->still_time, seconds, object->clock_drift)
               : seconds;
    amb_teleport teleport = base->teleport;
    if (teleport == AMB_NO_TELEPORT && length(shift) > character->config.settings.max_platform_speed * period)
        teleport = AMB_TELEPORT_LEAVES;
    if (base == amb_base_of(motion) && teleport != AMB_TELEPORT_LEAVES) {
        carry_along(character, &base->object.pose, &object->pose);
        if (teleport == AMB_NO_TELEPORT) {
            character->tick.plan.carry = shift;
        } else {
            motion->centre = carried;
            character->cache.previous_pose = amb_sample_pose(character);
        }
    }
    if (teleport != AMB_TELEPORT_BRINGS)
        base->velocity = teleport == AMB_NO_TELEPORT ? scale(shift, 1 / period) : AMB_ZERO;
    *base = (amb_base){ref_to(object), base->velocity, AMB_NO_TELEPORT, 0, period, object->clock_drift};
}

/* Returns false where the object has left the world. */
static bool track(amb_character *character, amb_base *base, bool may_have_moved) {
    amb_object object;
    const bool found = may_have_moved && find_base(character, &base->object, &object);
    if (found && !same_pose(&object.pose, &base->object.pose))
        follow(character, base, &object);
    else
        stand_still(base, character->tick.seconds);
    return found || !may_have_moved;
}

/* A change of the base's velocity that is too sudden for the grip breaks it, and the rider keeps what it had.
 * To take off what the grip gives in one tick would make the throw depend on the tick rate. */
static void slip(amb_character *character, vec change) {
    amb_motion *motion = &character->saved.motion;
    const double grip =
        character->config.settings.platform_grip * greater(motion->base.period, character->tick.seconds);
    if (length(change) <= grip) return;
    const vec kept = negate(change);
    motion->knockback = add(motion->knockback, flatten(kept, motion->up));
    motion->external_change = along(motion->external_change, motion->up, greater(dot(kept, motion->up), 0));
}

static bool is_vehicle(const amb_motion *motion, const amb_base *base) {
    return base->object.id && base->object.id == motion->underfoot.object.id &&
           (motion->underfoot.object.flags & AMB_OBJECT_HEAVY);
}

/* A jump in a vehicle follows it for as long as that only shakes. Otherwise the jump would keep whichever
 * way the floor happened to be going in its first tick. */
static bool is_aboard(const amb_motion *motion) {
    return !amb_is_grounded(motion) && !motion->held.object.id && is_vehicle(motion, &motion->base);
}

static vec takeoff_velocity(const amb_motion *motion) {
    return along(motion->load_velocity, motion->up, motion->sink_speed);
}

static bool only_shakes(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    return length(sub(motion->base.velocity, takeoff_velocity(motion))) <=
           shaking_ticks * length(character->cache.gravity) * character->tick.seconds;
}

/* Adds the parent to what the base carries it by. */
static inline void finish_carry(amb_character *character, vec last_velocity) {
    const amb_motion *motion = &character->saved.motion;
    amb_plan *plan = &character->tick.plan;
    if (amb_is_grounded(motion) && !same(motion->base.velocity, last_velocity))
        slip(character, sub(motion->base.velocity, last_velocity));
    plan->carry =
        along(plan->carry, amb_parent_velocity(&character->saved.input, motion), character->tick.seconds);
    if (!motion->held.object.id) plan->carry = amb_within_plane(character, plan->carry);
}

void amb_follow_base(amb_character *character) {
    amb_motion *motion = &character->saved.motion;
    amb_plan *plan = &character->tick.plan;
    AMB_ASSERT(is_zero(plan->carry));
    const vec last_velocity = motion->base.velocity;
    /* A held base may be anywhere, so nothing says when it moves. */
    if (motion->held.object.id && !track(character, &motion->held, true))
        amb_forget_object(character, motion->held.object.id);
    if (amb_is_rider(motion))
        plan->carry = scale(motion->base.velocity, character->tick.seconds);
    else if (motion->base.object.id)
        track(character, &motion->base, character->cache.surroundings_changed || !amb_is_grounded(motion));
    if (is_aboard(motion) && !only_shakes(character)) {
        motion->base =
            (amb_base){.velocity = sub(takeoff_velocity(motion), character->saved.input.parent_velocity)};
        plan->carry = AMB_ZERO;
    }
    if (!amb_base_of(motion)->object.id) plan->carry = scale(motion->base.velocity, character->tick.seconds);
    finish_carry(character, last_velocity);
}

/* ---- Riding another character ---- */

/* A head goes up or down at once in a crouch, by up to its own height, which is no teleport. */
static bool has_teleported(const amb_character *rider, const amb_pose *from, const amb_object *bearer) {
    const vec move = sub(bearer->pose.origin, from->origin), up = bearer->pose.z;
    const double rise = greater(fabs(dot(move, up)) - bearer->width, 0);
    return length(along(flatten(move, up), up, rise)) >
           rider->config.settings.max_platform_speed * rider->tick.seconds;
}

/* The velocity is the bearer's own, and not that of its pose, so its steps and crouches throw nobody. */
vec amb_track_bearer(amb_character *character) {
    amb_motion *motion = &character->saved.motion;
    const amb_pose from = motion->base.object.pose;
    amb_object bearer;
    if (!find_base(character, &motion->base.object, &bearer) || has_teleported(character, &from, &bearer)) {
        amb_forget_object(character, motion->base.object.id);
        return AMB_ZERO;
    }
    motion->base = amb_base_on(&bearer, motion->centre);
    if (same_pose(&from, &bearer.pose)) return AMB_ZERO;
    carry_along(character, &from, &bearer.pose);
    return sub(carried_point(&from, &bearer.pose, motion->centre), motion->centre);
}

void amb_follow_bearer(amb_character *character) {
    const vec last_velocity = character->saved.motion.base.velocity;
    character->tick.plan.carry = amb_track_bearer(character);
    finish_carry(character, last_velocity);
}

void amb_lose_bearer(amb_character *character) {
    const vec last_velocity = character->saved.motion.base.velocity;
    amb_forget_object(character, character->saved.motion.base.object.id);
    character->tick.plan.carry = AMB_ZERO;
    finish_carry(character, last_velocity);
}

/* ---- Changing base ---- */

void amb_leave_base(amb_character *character) {
    amb_motion *motion = &character->saved.motion;
    const amb_base left = motion->base;
    AMB_ASSERT(!amb_is_grounded(motion));
    const vec velocity =
        add(left.velocity,
            amb_parent_velocity_on(&character->saved.input, left.object.id ? left.velocity : AMB_ZERO));
    motion->base = (amb_base){0};
    /* A held base and the parent go on carrying it. Of the rest, it keeps its share. */
    const vec kept =
        scale(sub(velocity, amb_frame_velocity_of(character)), character->config.settings.inherit_momentum);
    motion->fall_velocity = scale(motion->underfoot.belt, character->config.settings.inherit_momentum);
    if (motion->held.object.id) {
        motion->fall_velocity = add(motion->fall_velocity, kept);
    } else if (left.object.flags & AMB_OBJECT_STANDABLE) {
        /* What its bearers walked or fell at is no frame. It is momentum, which other characters can stop. */
        motion->base.velocity = scale(motion->stack_velocity, character->config.settings.inherit_momentum);
        const vec momentum = sub(kept, motion->base.velocity);
        motion->fall_velocity = add(motion->fall_velocity, momentum);
        character->tick.plan.carry = along(character->tick.plan.carry, momentum, -character->tick.seconds);
    } else if (is_vehicle(motion, &left) && character->config.settings.inherit_momentum == 1) {
        motion->base = left;
        motion->load_velocity = flatten(velocity, motion->up);
        motion->sink_speed = dot(velocity, motion->up);
    } else {
        motion->base.velocity = kept;
    }
}

void amb_rebase(amb_character *character, vec old_frame_velocity) {
    amb_motion *motion = &character->saved.motion;
    if (!amb_is_grounded(motion))
        motion->fall_velocity =
            add(motion->fall_velocity, sub(old_frame_velocity, amb_frame_velocity_of(character)));
}

void amb_forget_object(amb_character *character, amble_object object) {
    amb_motion *motion = &character->saved.motion;
    const vec frame_velocity = amb_frame_velocity_of(character);
    if (!object || motion->underfoot.object.id == object) motion->underfoot.object.id = 0;
    if (motion->base.object.id && (!object || motion->base.object.id == object)) motion->base = (amb_base){0};
    if (!object || motion->held.object.id == object) motion->held = (amb_base){0};
    amb_rebase(character, frame_velocity);
}

void amb_forget_poses(amb_character *character) {
    amb_base *bases[] = {&character->saved.motion.base, &character->saved.motion.held};
    for (size_t i = 0; i < sizeof bases / sizeof bases[0]; i++) {
        amb_object object;
        if (bases[i]->object.id && find_base(character, &bases[i]->object, &object))
            *bases[i] = amb_base_on(&object, character->saved.motion.centre);
    }
}

void amb_take_underfoot(const amb_mover *mover, amb_underfoot *underfoot) {
    const amb_ground *ground = &mover->ground;
    /* Where no stride could be taken, the ground is the old one. */
    if (ground->source == AMB_NO_SOURCE) return;
    if (ground->source < 0) {
        *underfoot = (amb_underfoot){.object.flags = AMB_OBJECT_CHARACTER};
        return;
    }
    const amb_source *source = &mover->probe.nearby->sources.items[ground->source];
    const amb_object *object = &source->object;
    const amble_surface *surface = source->has_surfaces ? amb_surface_of(&mover->probe.environment->surfaces,
                                                                         object->id, ground->sub_shape)
                                                        : &amb_plain_surface;
    underfoot->object = ref_to(object);
    underfoot->belt = source->has_surfaces ? direction_to_world(&object->pose, surface->velocity) : AMB_ZERO;
    underfoot->slipperiness = surface->slipperiness;
    underfoot->velocity = object->flags & AMB_OBJECT_MOVABLE
                              ? add(velocity_at(object, mover->centre), underfoot->belt)
                              : underfoot->belt;
}

static void board(amb_motion *motion, const amb_object *object, vec centre, vec old_frame_velocity) {
    if (object->flags & AMB_OBJECT_LOOSE) {
        motion->load_velocity = flatten(add(old_frame_velocity, motion->fall_velocity), motion->up);
        motion->sink_speed = dot(old_frame_velocity, motion->up);
    }
    if (object->flags & AMB_OBJECT_STANDABLE)
        motion->stack_velocity = AMB_ZERO; /* until a crowd says otherwise */
    motion->base = refers_to(&motion->held.object, object) ? motion->held : amb_base_on(object, centre);
}

void amb_take_base(amb_character *character, const amb_outcome *outcome) {
    const amb_mover *mover = &outcome->mover;
    amb_motion *motion = &character->saved.motion;
    amb_base *base = &motion->base;
    const vec old_frame_velocity = amb_frame_velocity_of(character);
    if (outcome->ground_found) amb_take_underfoot(mover, &motion->underfoot);
    motion->in_medium = !mover->grounded && (outcome->base || outcome->in_static_medium) &&
                        (outcome->holds || amb_mode_of(motion)->can_jump);
    if (outcome->base) {
        if (!refers_to(&base->object, outcome->base))
            board(motion, outcome->base, mover->centre, old_frame_velocity);
    } else if (!mover->grounded) {
        /* Of the built-in modes, only what falls keeps the momentum of a base that it has left. */
        if ((!amb_mode_of(motion)->feels_gravity && !motion->added_mode) || outcome->in_static_medium)
            *base = (amb_base){0};
        else if (base->object.id && !is_aboard(motion))
            *base = (amb_base){.velocity = sub(old_frame_velocity, character->saved.input.parent_velocity)};
    }
    amb_rebase(character, old_frame_velocity);
    if (base->object.id == motion->underfoot.object.id)
        motion->underfoot.velocity = add(base->velocity, motion->underfoot.belt);
}
