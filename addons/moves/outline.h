/* How far a character's shape reaches. Copy it along with the mantle or the ledge hang. */
#ifndef AMBLE_MOVES_OUTLINE_H
#define AMBLE_MOVES_OUTLINE_H

#include "checks.h"

/* Directions within this sine of each other are parallel, as they are to the controller. */
#define OUTLINE_PARALLEL_SINE 1e-6

/* Each shape is a core with this radius added all round. */
static inline double rounding_of(const amble_tick *tick) {
    const amble_character_shape shape = tick->character->shape;
    return shape == AMBLE_CAPSULE || shape == AMBLE_LYING_CAPSULE ? tick->settings->radius : 0;
}

/* The way that a box which is square to the world has its length: along x, or along y if x is up. */
static inline amble_vec3 square_way(amble_vec3 up) {
    const amble_vec3 level = amble_flatten(amble_vec(1, 0, 0), up);
    return amble_unit(amble_length(level) > OUTLINE_PARALLEL_SINE ? level
                                                                  : amble_flatten(amble_vec(0, 1, 0), up));
}

/* How far the core reaches along a horizontal vector, times that vector's length. */
static inline double core_reach(const amble_tick *tick, amble_vec3 way) {
    const amble_state *character = tick->character;
    const double radius = tick->settings->radius;
    const bool is_square = character->shape == AMBLE_BOX && tick->settings->square_to_world;
    const amble_vec3 lengthwise = is_square ? square_way(character->up) : character->facing;
    const double along = fabs(amble_dot(way, lengthwise)),
                 across = amble_length(amble_flatten(way, lengthwise));
    switch (character->shape) {
    case AMBLE_CYLINDER: return radius * amble_length(way);
    case AMBLE_LENT_SHAPE: /* by its bounds */
    case AMBLE_BOX: return (character->length * along + character->width * across) / 2;
    case AMBLE_LYING_CAPSULE: return (character->length / 2 - radius) * along;
    default: return 0;
    }
}

/* How far the feet are above a plane that the shape rests on. `slope` is horizontal, and its gradient. */
static inline double height_over(const amble_tick *tick, amble_vec3 slope) {
    return core_reach(tick, slope) + rounding_of(tick) * (sqrt(1 + amble_dot(slope, slope)) - 1);
}

#endif
