#include "controller/character/oncoming.h"

#include "controller/character/loose.h"

typedef struct meeting {
    amble_object object;
    vec point, normal;
    double closing; /* the speed at which the body gains on the character */
    bool reacts;    /* the body takes an impulse here */
} meeting;

/* Walking away softens a strike. Walking toward the body is a push, and no part of it. */
static double retreat_along(const amb_character *character, vec normal) {
    const amb_motion *motion = &character->saved.motion;
    return greater(dot(normal, character->tick.plan.steered), 0) +
           dot(normal, add(amb_unsteered_velocity(motion), motion->external_change));
}

/* The character takes its share of the body's momentum, as far as walls let it. */
static void take_strike(amb_character *character, const meeting *met) {
    amb_motion *motion = &character->saved.motion;
    const double mass = character->config.settings.mass,
                 inverse_mass = amb_inverse_mass_at(character, met->object, met->point, met->normal);
    vec change = scale(met->normal, met->closing / (1 + mass * inverse_mass));
    if (amb_is_grounded(motion)) change = flatten(change, motion->up);
    amb_planes walls;
    walls.count = 0;
    for (int i = 0; i < character->cache.touch_count; i++)
        if (!(character->cache.touches[i].flags & AMB_OBJECT_LOOSE))
            amb_add_plane(&walls, character->cache.touches[i].normal, 0);
    change = amb_slide(&walls, change, 0);
    motion->external_change = add(motion->external_change, change);
    motion->velocity = add(motion->velocity, change);
    if (met->reacts) amb_apply_impulse(character, met->object, met->point, scale(change, -mass), true);
    amb_mark_changed(character);
}

/* A body that does not knock the character back is braked by its feet, or it would plough on for ever. With
 * no grip, it still loses what a strike would have cost it. Returns the impulse. */
static vec hold_off(const amb_character *character, const meeting *met) {
    const amble_settings *settings = &character->config.settings;
    if (!met->reacts || amb_mode_of(&character->saved.motion)->airborne) return AMB_ZERO;
    const double inverse_mass = amb_inverse_mass_at(character, met->object, met->point, met->normal),
                 grip = settings->mass * settings->knockback_fade * character->tick.seconds,
                 strike = met->closing / (1 / settings->mass + inverse_mass);
    const vec impulse =
        scale(met->normal, -lesser(met->closing / (inverse_mass + AMB_TINY), greater(grip, strike)));
    amb_apply_impulse(character, met->object, met->point, impulse, false);
    return impulse;
}

vec amb_meet_oncoming(amb_character *character, const amb_touch *touch, const amble_surface *surface) {
    const bool dynamic = character->saved.input.mode == AMBLE_DYNAMIC;
    const double retreat = retreat_along(character, touch->normal);
    /* A light body is left to bounce in the solver. */
    const bool reacts = amb_is_pushable(surface) && !(touch->flags & AMB_OBJECT_LIGHT);
    const bool solver_meets_it = dynamic && (retreat <= 0 || !reacts);
    if (solver_meets_it || !amb_knocks_back(surface)) return AMB_ZERO;

    const vec point = reacts ? amb_centred_point(character, touch) : touch->point;
    const double speed = amb_speed_over_base(character, touch->object, point, touch->normal);
    const meeting met = {touch->object, point, touch->normal, speed - retreat, reacts};
    if (speed <= greater(touch->gap, 0) / character->tick.seconds || met.closing <= 0) return AMB_ZERO;

    const bool is_hard =
        lesser(speed, met.closing) > AMB_LEAST_STRIKE_SPEED * character->environment->tolerance.metre;
    /* Feet that are sliding already have no grip to spare. */
    const bool slides = dot(touch->normal, character->saved.motion.knockback) > 0;
    if (!(is_hard || slides) || !(dynamic || character->config.settings.moved_by_bodies))
        return hold_off(character, &met);
    take_strike(character, &met);
    return AMB_ZERO;
}
