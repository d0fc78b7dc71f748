/* Ice, or a movement mode, may change a walker's speed more slowly than its settings say. It finds that out
 * from how it answers its input, and then brakes earlier. */
#include "addons/navigation/going/walker.h"

/* It has answered its input when it is within this share of its speed of that. */
static const double answered_share = 0.05;
/* Grip over this share of what its settings give is no less than that. */
static const double full_grip_share = 0.7;
/* One that makes under the first share of its input is given at least the second share of its speed. */
static const double stuck_share = 0.01, starting_share = 0.4;
/* In radii a second, each second. */
static const double least_grip_radii = 1;

void amb_feel_grip(amb_walker *walker, double seconds) {
    amb_senses *senses = &walker->senses;
    amb_journey *journey = &walker->journey;
    const amble_vec3 before = journey->last_velocity, now = senses->velocity;
    const bool is_free = senses->is_on_level && !amb_is_touching(walker, senses->contact_count);
    if (is_free && journey->was_free) {
        const amble_vec3 asked = amble_unit(amble_sub(senses->wanted_velocity, before));
        const double rate = amble_dot(amble_sub(now, before), asked) / seconds;
        if (amble_length(amble_sub(senses->wanted_velocity, now)) <= answered_share * senses->speed) {
            if (full_grip_share * rate > journey->grip) journey->grip = 0;
        } else if (rate > least_grip_radii * senses->radius) {
            journey->grip =
                rate < full_grip_share * amble_min(senses->acceleration, senses->braking) ? rate : 0;
        }
    }
    journey->last_velocity = now;
    journey->was_free = is_free;
    if (journey->grip == 0) return;
    senses->acceleration = amble_min(senses->acceleration, journey->grip);
    senses->braking = amble_min(senses->braking, journey->grip);
}

amble_vec3 amb_overcome_friction(const amb_walker *walker, amble_vec3 velocity) {
    const amb_senses *senses = &walker->senses;
    const double asked = amble_dot(senses->wanted_velocity, senses->wanted_velocity),
                 least = starting_share * senses->speed;
    const bool is_stuck = walker->journey.was_free && asked > 0 &&
                          amble_dot(senses->velocity, senses->velocity) < stuck_share * stuck_share * asked;
    return is_stuck && amble_dot(velocity, velocity) < least * least
               ? amble_scale(amble_unit(velocity), least)
               : velocity;
}
