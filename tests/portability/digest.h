/* Hashes of a scene after a frame. They hold every bit of each number, and no address. */
#ifndef TESTS_PORTABILITY_DIGEST_H
#define TESTS_PORTABILITY_DIGEST_H

#include "tests/portability/scenes.h"

/* Of every player's saved state and trip. */
uint64_t digest_of_blobs(const scene *s);

/* Of what a game reads: states, contacts, views, queries, loose bodies, drop-ins and events, which this
 * drains. */
uint64_t digest_of_reports(const scene *s, int frame);

/* Of a survey of a corner of the scene by its first player, and a route across that. */
uint64_t digest_of_survey(const scene *s);

#endif
