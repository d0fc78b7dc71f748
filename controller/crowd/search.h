/* Finds the characters at a place, within a tick or between two, at a cost that follows how many are there.
 */
#ifndef AMBLE_CROWD_SEARCH_H
#define AMBLE_CROWD_SEARCH_H

#include "controller/crowd/crowd.h"

/* Invalidates the copies of geometry that meet `bounds`; null means all. */
void amb_invalidate_within(amb_crowd *crowd, const amb_aabb *bounds);

/* As amb_world_visit_bodies. */
void amb_visit_bodies(amb_crowd *crowd, const amb_aabb *bounds, amb_body_visit *visit, void *context);

/* The environment's `gather_characters`. */
void amb_gather_from_crowd(void *characters, amble_character_id asker, amb_aabb region, amb_gather *gather);

#endif
