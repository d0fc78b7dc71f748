#include "controller/character/push.h"

/* Ground bears at most this many times its own weight, as Bullet cannot keep a light body calm under more. */
static const double heaviest_load = 4;
/* A body slower than this, in metres a second, does not knock a character back. */
static const double least_strike_speed = 0.2;

static double inverse_mass_at(const amb_character *character, amble_object object, vec point, vec direction) {
    return character->environment->backend.inverse_effective_mass(character->environment->engine, object,
                                                                  point, direction);
}

static void apply_impulse(const amb_character *character, amble_object object, vec point, vec impulse,
                          bool wake) {
    character->environment->backend.push(character->environment->engine, object, point, impulse, wake);
}

/* Weight is a plastic collision on every tick, so it is right on falling and sprung ground too. */
static void bear_down(amb_character *character, const amb_object *ground) {
    amb_motion *motion = &character->saved.motion;
    vec point = motion->ground.point;
    double inverse_mass = inverse_mass_at(character, ground->id, point, motion->up);
    double pull = greater(-dot(character->cache.gravity, motion->up), 0) * character->tick.seconds;
    double rise = dot(velocity_at(ground, point), motion->up),
           closing = rise - motion->sink_speed + (character->tick.landed ? 0 : pull);
    double impulse = greater(closing, 0) / (1 / character->config.settings.mass + inverse_mass);
    if (!character->tick.landed) impulse = lesser(impulse, heaviest_load * pull / (inverse_mass + AMB_TINY));
    motion->sink_speed = rise - impulse * inverse_mass;
    bool stirring = character->tick.landed || !is_zero(character->tick.plan.steered);
    apply_impulse(character, ground->id, point, scale(motion->up, -impulse), stirring);
}

/* The point on the capsule's side that is nearest to the body's centre, so that a push does not topple it. */
static vec push_point(const amb_character *character, const amb_touch *touch) {
    const amb_motion *motion = &character->saved.motion;
    const amb_nearby *nearby = &character->cache.nearby;
    if (fabs(dot(touch->normal, motion->up)) > AMB_SIDE_TILT) return touch->point;
    for (size_t i = 0; i < nearby->sources.count; i++) {
        const amb_object *object = &nearby->sources.items[i].object;
        if (object->id != touch->object) continue;
        double centre = dot(sub(object->pose.origin, motion->centre), motion->up);
        double level = clamp(centre, 0, length(amb_span(character)));
        return along(touch->point, motion->up, level - dot(sub(touch->point, motion->centre), motion->up));
    }
    return touch->point;
}

static void push_body(amb_character *character, const amb_touch *touch, double *impulse_left) {
    const amb_motion *motion = &character->saved.motion;
    const amb_plan *plan = &character->tick.plan;
    vec direction = negate(amb_is_grounded(motion) ? unit_or(flatten(touch->normal, motion->up), AMB_ZERO)
                                                   : touch->normal);
    vec wanted =
        add(add(plan->steered, plan->passive), amb_is_grounded(motion) ? motion->base.velocity : AMB_ZERO);
    double closing = dot(direction, wanted) - greater(dot(direction, touch->velocity), 0);
    if (closing <= 0) return;
    vec point = push_point(character, touch);
    double inverse_mass = inverse_mass_at(character, touch->object, point, direction);
    double impulse = lesser(closing / (inverse_mass + AMB_TINY), *impulse_left);
    *impulse_left -= impulse;
    if (impulse > 0) apply_impulse(character, touch->object, point, scale(direction, impulse), true);
}

/* The character takes its share of the body's momentum. The solver then slows the body to match. */
static void take_strike(amb_character *character, const amb_touch *touch) {
    amb_motion *motion = &character->saved.motion;
    vec frame = amb_is_grounded(motion) ? motion->base.velocity : motion->fall_velocity;
    double closing = dot(touch->normal, sub(touch->velocity, add(frame, motion->knockback)));
    double least = greater(least_strike_speed * character->environment->tolerance.metre,
                           touch->gap / character->tick.seconds);
    if (closing <= least || dot(touch->normal, touch->velocity) <= least) return;
    double inverse_mass = inverse_mass_at(character, touch->object, touch->point, touch->normal);
    vec change = scale(touch->normal, closing / (1 + character->config.settings.mass * inverse_mass));
    if (amb_is_grounded(motion)) change = flatten(change, motion->up);
    amb_planes walls;
    walls.count = 0;
    for (int i = 0; i < character->cache.touch_count; i++)
        if (!(character->cache.touches[i].flags & AMB_OBJECT_LOOSE))
            amb_add_plane(&walls, character->cache.touches[i].normal, 0);
    change = amb_slide(&walls, change, 0);
    motion->external_change = add(motion->external_change, change);
    motion->velocity = add(motion->velocity, change);
    amb_mark_changed(character);
}

void amb_push(amb_character *character) {
    if (!amb_is_near_loose_body(character)) return;
    const amb_motion *motion = &character->saved.motion;
    double impulse_left = character->config.settings.push_force * character->tick.seconds;
    bool rides_loose = amb_is_grounded(motion) && (motion->base.flags & AMB_OBJECT_LOOSE);
    if (rides_loose) {
        int index = amb_nearby_find(&character->cache.nearby, motion->base.object, motion->base.serial);
        if (index >= 0) bear_down(character, &character->cache.nearby.sources.items[index].object);
    }
    if (character->saved.input.mode == AMBLE_DYNAMIC) return;
    for (int i = 0; i < character->cache.near_count; i++) {
        const amb_touch *touch = &character->cache.touches[i];
        if (!(touch->flags & AMB_OBJECT_LOOSE) || (rides_loose && touch->object == motion->base.object))
            continue;
        if (character->config.settings.moved_by_bodies) take_strike(character, touch);
        if (i < character->cache.touch_count) push_body(character, touch, &impulse_left);
    }
}
