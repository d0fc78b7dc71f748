/* A crowd does not fit the nearer caches, so each pass asks early for the memory of the turns that come after
 * `turn`, up to `end`. A processor stalls when it is asked for much at once, so a pass asks for one part
 * before each of its stages. No result depends on it. */
#ifndef AMBLE_CROWD_PREFETCH_H
#define AMBLE_CROWD_PREFETCH_H

#include "controller/crowd/crowd.h"

/* Of the turn after next. */
void amb_prefetch_settings(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_motion(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_cache(const amb_turn *turn, const amb_turn *end);
/* Of the next turn. Its settings and cache, which have arrived by then, say where these are. */
void amb_prefetch_body(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_geometry(const amb_turn *turn, const amb_turn *end);

/* For a pass that only reads the body, as turns do that must wait for the backend. */
void amb_prefetch_to_read(const amb_turn *turn, const amb_turn *end);

/* For passes that skip most turns. */
void amb_prefetch_to_gather(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_to_push(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_to_write(const amb_turn *turn, const amb_turn *end);
void amb_prefetch_to_separate(const amb_character *character);

enum { AMB_TURN_SPANS = 9 };

/* For a crowd of one: the same memory as a list. Returns how many spans that took. */
size_t amb_list_turn_memory(const amb_crowd *crowd, amb_memory_span spans[AMB_TURN_SPANS]);

#endif
