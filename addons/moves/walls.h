/* Finding a wall, for the moves that need one. Copy it along with any of them. */
#ifndef AMBLE_MOVES_WALLS_H
#define AMBLE_MOVES_WALLS_H

#include "checks.h"

/* A wall leans from upright by no more than this sine. */
#define WALL_LEAN 0.35
/* Input is toward a direction, and not across it, when their cosine is more than this. */
#define TOWARD_COSINE 0.15
/* A surface this near touches the character, in metres. */
#define WALL_TOUCH 0.02

/* Relative to the base. */
static inline amble_vec3 relative_velocity(const amble_state *character) {
    return amble_sub(character->velocity, character->base_velocity);
}

/* `direction` is horizontal, and a unit vector or zero. */
static inline bool is_toward(const amble_state *character, amble_vec3 input, amble_vec3 direction) {
    return amble_dot(amble_unit(amble_flatten(input, character->up)), direction) > TOWARD_COSINE;
}

/* The horizontal way out of a surface. Zero if the character's plane runs along that, as along a backdrop. */
static inline amble_vec3 way_out(const amble_state *character, amble_vec3 normal) {
    const amble_vec3 way =
        amble_flatten(amble_unit(amble_flatten(normal, character->up)), character->plane_normal);
    return amble_length(way) > TOWARD_COSINE ? amble_unit(way) : amble_vec(0, 0, 0);
}

/* Of the surfaces within `reach` that pass a test, finds the one that the input pushes into most. */
static inline bool find_beside(const amble_tick *tick, amble_mover *mover, double reach,
                               bool (*passes)(const amble_contact *contact, double tilt),
                               amble_contact *found) {
    const amble_state *character = tick->character;
    amble_contact near[8];
    near[0].size = sizeof near[0];
    const size_t count = amble_mover_contacts(mover, reach, near, sizeof near / sizeof near[0]);
    double hardest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const amble_vec3 out = way_out(character, near[i].normal);
        const double push = -amble_dot(character->wanted_velocity, out);
        if (near[i].walkable || amble_length(out) == 0 || push <= hardest ||
            !passes(&near[i], amble_dot(near[i].normal, character->up)))
            continue;
        hardest = push;
        *found = near[i];
    }
    return hardest > -INFINITY;
}

static inline bool is_wall(const amble_contact *contact, double tilt) {
    return contact->firm && fabs(tilt) <= WALL_LEAN;
}

/* Only in the air. The wall's normal is turned to the way out of it. With none, `wall` is all zeros. */
static inline bool find_wall(const amble_tick *tick, amble_mover *mover, double reach, amble_contact *wall) {
    *wall = (amble_contact){0};
    if (!is_in_air(tick->character) || !find_beside(tick, mover, reach, is_wall, wall)) return false;
    wall->normal = way_out(tick->character, wall->normal);
    return true;
}

#endif
