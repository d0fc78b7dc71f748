/* A crowd does not fit the nearer caches, so each pass asks early for the memory of the turns that come after
 * `turn`, up to `end`. No result depends on it. */
#ifndef AMBLE_CROWD_PREFETCH_H
#define AMBLE_CROWD_PREFETCH_H

#include "controller/crowd/crowd.h"

void amb_prefetch_to_plan(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_to_gather(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_to_move(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_motion(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_to_commit(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_geometry(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_to_separate(const amb_character *character);

#endif
