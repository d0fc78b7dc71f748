/* A seeded world with every kind of geometry in it, and a crowd that wanders through it. */
#ifndef TESTS_API_PLAYGROUND_H
#define TESTS_API_PLAYGROUND_H

#include "tests/support/fixture.h"

enum { CROWD_SIZE = 64 };

typedef struct playground {
    fixture f;
    actor crowd[CROWD_SIZE];
    int tick;
} playground;

/* One character in four is in the other mode. */
playground open_playground(amble_mode mode, const amble_world_def *def);

/* Steers everyone around a circle, with a jump now and then, and runs a tick. */
void play(playground *p);

#endif
