/* Many characters of one height, in one world. */
#ifndef TESTS_CROWD_THRONG_H
#define TESTS_CROWD_THRONG_H

#include "tests/support/fixture.h"

enum { MAX_THRONG = 64 };

typedef struct throng {
    int count;
    actor members[MAX_THRONG];
    double radii[MAX_THRONG];
} throng;

/* Null `settings` gives the defaults. */
actor join(throng *all, const fixture *f, amble_mode mode, amble_vec3 feet, const amble_settings *settings);

/* Between any two, in the horizontal plane. Negative in overlap. */
double least_gap(const throng *all);

/* One of 30, 60, 120 and 240. */
double random_rate(uint64_t *seed);

#endif
