#include "controller/character/push.h"

#include "controller/character/loose.h"
#include "controller/character/oncoming.h"

/* Ground bears at most this many times its own weight, as Bullet cannot keep a light body calm under more. */
static const double heaviest_load = 4;
/* A load takes a small thing down by at most this share of its width in a tick, with what it sinks by itself.
 * Otherwise it would be pressed through a mesh. */
static const double deepest_press = 0.005;

/* A base that tips more slowly than this, in radians a second, lies flat. */
static const double least_roll = 0.1;

/* From this share of a character's mass, a body resists enough for a light one to be pressed into it. */
static const double least_anvil_mass = 0.5;

enum { longest_row = 8 };

/* The most of its `rise` that a load takes from loose ground in a tick. */
static double most_slowing(const amb_character *character, const amb_object *ground, double rise,
                           double pull) {
    const amb_motion *motion = &character->saved.motion;
    const double floor_rise =
        ground->id == motion->base.object.id ? 0 : dot(motion->base.velocity, motion->up);
    const double steady = heaviest_load * pull,
                 press = deepest_press * ground->width / character->tick.seconds;
    double most = character->tick.landed ? INFINITY : steady;
    if (ground->flags & AMB_OBJECT_SMALL) most = lesser(most, clamp(press + rise - floor_rise, 0, press));
    /* A blow can all be taken back, or a light crate that was thrown up would carry any weight. To be stopped
     * by a floor is no blow. */
    const double blow = rise - greater(character->tick.last_ground_rise, floor_rise);
    return blow > steady ? greater(most, blow) : most;
}

/* Weight is a plastic collision on every tick, so it is right on falling and sprung ground too. Returns its
 * impulse. */
static double bear_down(amb_character *character, const amb_object *ground, int riders) {
    amb_motion *motion = &character->saved.motion;
    /* A small thing takes it through its centre. Otherwise it would rock or roll under the foot for ever. */
    const bool small = ground->flags & AMB_OBJECT_SMALL;
    const vec point = small ? ground->pose.origin : motion->ground.point;
    double inverse_mass = amb_inverse_mass_at(character, ground->id, point, motion->up);
    double pull = greater(-dot(character->cache.gravity, motion->up), 0) * character->tick.seconds;
    /* In turn, riders would tip a balanced seesaw. So all meet the gathered velocity, each with a share of
     * the mass. */
    const double yield = riders * inverse_mass;
    double rise = dot(velocity_at(ground, point), motion->up),
           closing = rise - motion->sink_speed + (character->tick.landed ? 0 : pull);
    const double impulse = lesser(greater(closing, 0) / (1 / character->config.settings.mass + yield),
                                  most_slowing(character, ground, rise, pull) / (inverse_mass + AMB_TINY));
    motion->sink_speed = rise - impulse * yield;
    bool stirring = character->tick.landed || !is_zero(character->tick.plan.steered);
    amb_apply_impulse(character, ground->id, point, scale(motion->up, -impulse), stirring);
    return impulse;
}

/* Where the rider is, on a base that rolls. On one that lies flat it is level with the base's centre, as
 * rocking a crate would make it creep. */
static vec drag_point(const amb_motion *motion, const amb_object *base) {
    if (length(flatten(base->spin, motion->up)) > least_roll) return motion->centre;
    return add(base->pose.origin, flatten(sub(motion->centre, base->pose.origin), motion->up));
}

/* What speed a base gives its rider, it loses itself, or a ball would carry off one many times its mass.
 * Friction, at `most`, spreads that over some ticks. A rider that has stopped slipping counts for no more
 * than the base bears of its weight, which is all that helps the base to grip what is under it. */
static void drag_on(amb_character *character, const amb_object *base, double most) {
    amb_motion *motion = &character->saved.motion;
    const vec point = drag_point(motion, base),
              slip = sub(motion->load_velocity, flatten(velocity_at(base, point), motion->up)),
              direction = unit_or(slip, AMB_ZERO);
    if (is_zero(direction)) return;
    const double inverse_mass = amb_inverse_mass_at(character, base->id, point, direction);
    const double slipping = greater(
        dot(direction, motion->load_velocity) - amb_speed_at(character, base->id, point, direction), 0);
    double mass = character->config.settings.mass;
    if (slipping < most * (1 / mass + inverse_mass)) mass = lesser(mass, heaviest_load * base->mass);
    const double impulse = lesser(slipping / (1 / mass + inverse_mass), most);
    motion->load_velocity = along(motion->load_velocity, direction, -impulse / mass);
    amb_apply_impulse(character, base->id, point, scale(direction, impulse), false);
}

/* A rider and its base recoil together from a push, or one could drive a raft by leaning on its cargo. */
static void recoil(amb_character *character, const amb_object *base, vec pushed) {
    amb_motion *motion = &character->saved.motion;
    const vec point = drag_point(motion, base), direction = unit_or(negate(pushed), AMB_ZERO);
    if (is_zero(direction)) return;
    const double inverse_mass = amb_inverse_mass_at(character, base->id, point, direction),
                 impulse = length(pushed) / (1 + character->config.settings.mass * inverse_mass);
    motion->load_velocity = along(motion->load_velocity, direction, impulse * inverse_mass);
    amb_apply_impulse(character, base->id, point, scale(direction, impulse), true);
}

/* A foot holds a small thing still, or it would roll out from under it some time later. */
static void pin(const amb_character *character, const amb_object *thing) {
    const vec slip =
                  flatten(sub(amb_frame_velocity_of(character), thing->velocity), character->saved.motion.up),
              direction = unit_or(slip, AMB_ZERO);
    if (is_zero(direction)) return;
    const double friction =
        character->config.settings.mass * length(character->cache.gravity) * character->tick.seconds;
    const double impulse =
        length(slip) / (amb_inverse_mass_at(character, thing->id, thing->pose.origin, direction) + AMB_TINY);
    amb_apply_impulse(character, thing->id, thing->pose.origin, scale(direction, lesser(impulse, friction)),
                      false);
}

/* A body that a push moves, alone or through those before it. */
typedef struct pushed_body {
    amble_object id;
    vec point;
    double speed; /* along the push, relative to the character's base */
    double mass;  /* of one behind the first */
} pushed_body;

/* Adds the bodies behind the first, and returns how many there are in all. */
static int find_row(const amb_character *character, vec direction, pushed_body row[longest_row]) {
    const amb_environment *environment = character->environment;
    int count = 1;
    for (int i = 0; i < count && environment->backend.objects_ahead; i++) {
        amb_object ahead[longest_row];
        const int found =
            environment->backend.objects_ahead(environment->engine, row[i].id, direction, ahead, longest_row);
        for (const amb_object *object = ahead; object < ahead + found && count < longest_row; object++) {
            bool known =
                object->id == amb_loose_ground(&character->saved.motion) ||
                !amb_is_pushable(amb_surface_of(&environment->surfaces, object->id, AMB_WHOLE_OBJECT)) ||
                !is_sane_vec(object->velocity) || !is_sane_vec(object->pose.origin);
            for (int k = 0; k < count; k++) known = known || row[k].id == object->id;
            if (!known)
                row[count++] = (pushed_body){
                    object->id, object->pose.origin,
                    amb_speed_over_base(character, object->id, object->pose.origin, direction), object->mass};
        }
    }
    return count;
}

/* The solver passes little momentum through a light body, and would press it into those behind. So a dynamic
 * character collides with each of them here. */
static void strike_through(amb_character *character, vec direction, pushed_body *behind, int count) {
    amb_motion *motion = &character->saved.motion;
    const double mass = character->config.settings.mass;
    for (pushed_body *body = behind; body < behind + count; body++) {
        const vec velocity =
            add(add(character->tick.plan.steered, character->tick.plan.passive), motion->external_change);
        const double closing = dot(direction, velocity) - greater(body->speed, 0);
        if (closing <= 0 || body->mass < least_anvil_mass * mass) continue;
        const double inverse_mass = amb_inverse_mass_at(character, body->id, body->point, direction),
                     impulse = closing / (1 / mass + inverse_mass);
        amb_apply_impulse(character, body->id, body->point, scale(direction, impulse), true);
        body->speed += impulse * inverse_mass;
        motion->external_change = along(motion->external_change, direction, -impulse / mass);
    }
}

/* Brings a body, and the row behind it, toward the walker's speed and no further. A solver passes little
 * force through a light body to a heavy one, and the whole force would fling the light one. So each gets its
 * own share. Returns the whole impulse. */
static vec push_row(amb_character *character, const amb_touch *touch, double *impulse_left) {
    const amb_motion *motion = &character->saved.motion;
    const amb_plan *plan = &character->tick.plan;
    const vec direction = negate(
        amb_is_grounded(motion) ? unit_or(flatten(touch->normal, motion->up), AMB_ZERO) : touch->normal);
    const bool dynamic = character->saved.input.mode == AMBLE_DYNAMIC;
    const double wanted = dot(direction, dynamic ? plan->steered : add(plan->steered, plan->passive));
    if (wanted <= 0) return AMB_ZERO;
    const vec point = amb_centred_point(character, touch);
    pushed_body row[longest_row] = {
        {touch->object, point, amb_speed_over_base(character, touch->object, point, direction), 0}};
    const int count = find_row(character, direction, row);
    if (dynamic && (touch->flags & AMB_OBJECT_LIGHT))
        strike_through(character, direction, row + 1, count - 1);
    double impulses[longest_row], total = 0;
    for (int i = 0; i < count; i++)
        total += impulses[i] =
            greater(wanted - greater(row[i].speed, 0), 0) /
            (amb_inverse_mass_at(character, row[i].id, row[i].point, direction) + AMB_TINY);
    const double share = lesser(*impulse_left / (total + AMB_TINY), 1);
    *impulse_left -= share * total;
    for (int i = 0; i < count; i++)
        if (share * impulses[i] > 0)
            amb_apply_impulse(character, row[i].id, row[i].point, scale(direction, share * impulses[i]),
                              true);
    return scale(direction, share * total);
}

void amb_push(amb_character *character, int riders) {
    AMB_ASSERT(riders >= 1);
    if (!amb_is_near_loose_body(character)) return;
    const amb_motion *motion = &character->saved.motion;
    double impulse_left = character->config.settings.push_force * character->tick.seconds;
    const amble_object loose_ground = amb_loose_ground(motion);
    const int index =
        loose_ground && amb_is_grounded(motion)
            ? amb_nearby_find(&character->cache.nearby, loose_ground, motion->underfoot.object.serial)
            : -1;
    const amb_object *ground = index >= 0 ? &character->cache.nearby.sources.items[index].object : NULL;
    const bool rides = ground && loose_ground == motion->base.object.id;
    if (ground) {
        const double weight = bear_down(character, ground, riders);
        if (rides) drag_on(character, ground, weight);
        if ((ground->flags & AMB_OBJECT_SMALL) && !(ground->flags & AMB_OBJECT_HEAVY)) pin(character, ground);
    }
    /* What a dynamic body pushes through the solver, it also pushes from its base. */
    vec pushed =
        limit_length(scale(character->tick.plan.regained, character->config.settings.mass), impulse_left);
    for (int i = 0; i < character->cache.near_count; i++) {
        const amb_touch *touch = &character->cache.touches[i];
        if (!(touch->flags & AMB_OBJECT_LOOSE) || touch->object == loose_ground) continue;
        const amble_surface *surface = amb_surface_touched(character, touch);
        pushed = add(pushed, amb_meet_oncoming(character, touch, surface));
        if (i < character->cache.touch_count && amb_is_pushable(surface))
            pushed = add(pushed, push_row(character, touch, &impulse_left));
    }
    if (rides) recoil(character, ground, pushed);
}
