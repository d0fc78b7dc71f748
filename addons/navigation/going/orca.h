/* Optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha. Each neighbour rules out
 * half of the plane of velocities, and a walker takes what is left that is nearest to its wish. */
#ifndef AMBLE_NAVIGATION_ORCA_H
#define AMBLE_NAVIGATION_ORCA_H

#include <stdbool.h>

typedef struct amb_vec2 {
    double x, y;
} amb_vec2;

/* The velocities v with dot(v, normal) >= least. */
typedef struct amb_half_plane {
    amb_vec2 normal;
    double least;
} amb_half_plane;

typedef struct amb_encounter {
    amb_vec2 offset; /* to the other's centre. Not zero */
    amb_vec2 own_velocity, other_velocity;
    double distance; /* to keep between the centres */
    double horizon;  /* for this long */
    double share;    /* of the change that this walker makes: a half if the other makes the rest */
} amb_encounter;

amb_half_plane amb_orca_plane(const amb_encounter *encounter);

/* The velocity of at most `speed` that is nearest to `wish`, within the planes. They come in order of
 * importance: one that cannot hold with those before it is moved back until it does. */
amb_vec2 amb_nearest_velocity(amb_half_plane *planes, int count, amb_vec2 wish, double speed);

#endif
