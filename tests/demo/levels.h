/* For tests of the files that a level comes in. */
#ifndef TESTS_DEMO_LEVELS_H
#define TESTS_DEMO_LEVELS_H

#include "tests/demo/support.h"

#include "demo/play/level.h"

extern const test_case model_tests[], gltf_tests[], heightmap_tests[], bullet_tests[];

typedef struct Opened {
    Level level;
    Recording recording;
    Problem problem;
} Opened;

/* Fails the test if it is refused. A preset of 0 stands for none. */
void open_level(Opened *opened, const char *path, Arguments arguments);
void close_level(Opened *opened);

/* The height of what is first met on the way down to (x, y), or NAN. */
double floor_at(const Opened *opened, double x, double y);

amble_vec3 player_feet(const Opened *opened);

/* Saves the run, and checks that it replays from another folder. */
void check_recording_replays(Opened *opened);

void write_bytes(const char *path, const void *bytes, size_t size);

/* It lasts until the next call. */
const char *refusal_of(const char *path, Arguments arguments);

#endif
