/* In the air, or sliding down ground that is too steep, until the character lands. */
#include "controller/modes/kinematics.h"

/* A jump leaves a slope with at least this share of its speed. It looks at most so many seconds ahead for
 * one. */
static const double jump_clearance = 0.5, longest_look_ahead = 0.5;

/* The speed along up that another mode had goes on as a fall. */
static void begin_falling(const amble_tick *tick, amble_velocity_parts *velocity) {
    const vec up = amb_motion_of(tick)->up;
    velocity->fall = along(velocity->fall, up, dot(add(velocity->own, velocity->knockback), up));
    amb_level_velocity(velocity, up);
}

static vec steer_in_air(const amble_tick *tick, vec wanted, vec *own_velocity) {
    const amble_settings *settings = tick->settings;
    if (settings->steer_only_rising && dot(amb_motion_of(tick)->fall_velocity, amb_motion_of(tick)->up) <= 0)
        return *own_velocity;
    return amb_accelerate(
        own_velocity, scale(wanted, settings->air_control),
        settings->air_acceleration >= 0 ? settings->air_acceleration : settings->acceleration,
        settings->air_braking >= 0 ? settings->air_braking : settings->braking, tick->seconds);
}

/* What the walls that a landing touches leave of a walk that there was no time for. */
static vec unblocked(amb_mover *mover, vec walk) {
    amb_look_around(mover);
    amb_planes walls;
    walls.count = 0;
    for (const amb_contact *contact = mover->around.items;
         contact < mover->around.items + mover->around.count; contact++)
        /* A low shape may touch even a tall wall at the height of a step. */
        if (contact->gap <= mover->probe.tolerance.skin &&
            (amb_is_tall(mover, contact) || (mover->probe.has_form && !amb_in_zone(mover, contact))))
            amb_add_plane(&walls, unit_or(flatten(contact->normal, mover->probe.up), AMB_ZERO), 0);
    return amb_slide_mover(mover, &walls, walk, 0);
}

/* Spends the `left` share of the tick on the ground. */
static void walk_on(const amble_tick *tick, const amb_plan *plan, double left, amb_mover *mover,
                    amb_travel *travel) {
    const double seconds = tick->seconds;
    /* The ground goes on moving, and the old base has already carried the capsule for the whole tick. */
    const amb_object *carrier = amb_find_carrier(mover);
    const vec object_velocity = carrier ? velocity_at(carrier, mover->centre) : AMB_ZERO;
    const vec ground_velocity = add(add(object_velocity, amb_belt_velocity(mover)),
                                    amb_parent_velocity_on(amb_input_of(tick), object_velocity));
    const vec slip = flatten(sub(scale(ground_velocity, seconds), plan->carry), mover->probe.up);
    vec own = scale(add(plan->steered, amb_motion_of(tick)->knockback), seconds);
    /* What the fall had sideways over this ground lasts, unless braking is at once. */
    if (tick->settings->braking < AMBLE_UNLIMITED || amb_input_of(tick)->drive == AMB_BY_MOMENTUM)
        own = add(own, sub(scale(flatten(travel->impact, mover->probe.up), seconds), slip));
    travel->landing_pace = length(own);
    amb_walk(mover, scale(add(own, slip), left));
    /* The pace is that of a whole tick, without the ground's own velocity. */
    mover->pace =
        left > 0 ? limit_length(sub(scale(mover->pace, 1 / left), slip), length(own)) : unblocked(mover, own);
}

/* How much faster a jump must be to clear the slope that it runs up. A bump that ends gives nothing. */
static double speed_to_clear_slope(const amble_tick *tick, const amb_plan *plan, amb_mover *mover) {
    const vec up = mover->probe.up, run = flatten(add(plan->steered, amb_motion_of(tick)->knockback), up);
    const double spare = (1 - jump_clearance) * plan->jump_speed, weight = -dot(tick->gravity, up);
    const double rise = amb_rise(mover, mover->ground.face, run);
    if (rise <= spare || weight <= 0) return 0;
    const double seconds = lesser(jump_clearance * plan->jump_speed / weight, longest_look_ahead),
                 top = rise * seconds + mover->probe.radius;
    amb_contact hit;
    if (!amb_probe_ray(&mover->probe, along(along(mover->ground.point, run, seconds), up, top),
                       scale(up, -top), &hit) ||
        !amb_in_zone(mover, &hit))
        return 0;
    return clamp((top - hit.gap) / seconds, spare, greater(lesser(rise, length(run)), spare)) - spare;
}

static void move_falling(const amble_tick *tick, amble_mover *handle) {
    amb_mover *mover = handle->mover;
    const amb_plan *plan = handle->plan;
    amb_travel *travel = handle->travel;
    const double seconds = tick->seconds;
    vec passive = amb_passive_move(tick, plan, travel);
    /* One that has just been put down looks for ground with no time, and so no plan. */
    vec mean = add(seconds > 0 ? plan->passive : travel->fall_velocity,
                   amb_frame_velocity(amb_input_of(tick), amb_motion_of(tick)));
    if (plan->jump_speed > 0) {
        const vec boost = scale(mover->probe.up, speed_to_clear_slope(tick, plan, mover));
        travel->fall_velocity = add(travel->fall_velocity, boost);
        passive = along(passive, boost, seconds);
        mean = add(mean, boost);
    }
    double left = amb_move_in_air(mover, passive, scale(plan->steered, seconds), &mean);
    travel->since_ceiling = scale(amb_net_gravity(tick), mover->since_ceiling * seconds);
    if (!mover->grounded) return;
    /* The fall velocity is already that of the tick's end. */
    travel->impact = along(travel->fall_velocity, amb_net_gravity(tick), -left * seconds);
    walk_on(tick, plan, left, mover, travel);
    travel->landed = mover->grounded; /* unless it only brushed an edge */
    if (mover->grounded) travel->foot_lift = amb_lift_flat_foot(mover);
}

const amble_movement amb_falling = {.name = "falling",
                                    .locomotion = AMBLE_WALKING,
                                    .on_foot = true,
                                    .feels_gravity = true,
                                    .airborne = true,
                                    .enter = begin_falling,
                                    .steer = steer_in_air,

                                    .move = move_falling};
