/* Finds characters that are near each other in a tick, by keeping them sorted along one axis. */
#ifndef AMBLE_CROWD_NEIGHBOURS_H
#define AMBLE_CROWD_NEIGHBOURS_H

#include "controller/crowd/crowd.h"

/* Where the character may be during this tick. */
amb_aabb amb_reach_of(const amb_turn *turn);

/* Sorts the turns by their reaches. */
void amb_index_neighbours(amb_crowd *crowd);

/* Gives each character its separation planes, and disturbs the resting ones that another is about to meet. */
void amb_separate_all(amb_crowd *crowd);

typedef struct amb_neighbour_search {
    amb_interval bounds;
    size_t next;
} amb_neighbour_search;

/* Finds the turns whose reaches met `bounds` when the crowd was last indexed, in no fixed order. */
amb_neighbour_search amb_search_neighbours(const amb_crowd *crowd, amb_aabb bounds);
bool amb_next_neighbour(const amb_crowd *crowd, amb_neighbour_search *search, size_t *turn);

#endif
