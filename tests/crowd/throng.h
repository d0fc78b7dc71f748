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

/* Stands for threads, which may take their shares in any order. */
void run_backward(void *user, size_t count, void (*work)(void *job, size_t begin, size_t end), void *job);

typedef struct snapshot {
    unsigned char bytes[MAX_THRONG][AMBLE_MAX_BLOB_SIZE];
    size_t sizes[MAX_THRONG];
} snapshot;

void save_all(const throng *all, snapshot *saved);
void restore_all(const throng *all, const snapshot *saved);

/* The defaults in one of the four shapes. A lying capsule is 1.2 m long. */
amble_settings shaped(double shape);

#define EACH_SHAPE(name) SWEEP(name, AMBLE_CAPSULE, AMBLE_CYLINDER, AMBLE_BOX, AMBLE_LYING_CAPSULE)

#endif
