/* A world with a little of everything, in which platforms and input are functions of the frame's number.
 * So any stretch of a run can be played again, anywhere. */
#ifndef TESTS_GAME_ARENA_H
#define TESTS_GAME_ARENA_H

#include "tests/support/fixture.h"

enum { PLATFORM_COUNT = 4, CRATE_COUNT = 12 };

typedef struct saved {
    size_t size;
    unsigned char bytes[AMBLE_MAX_BLOB_SIZE];
} saved;

typedef struct arena_plan {
    uint64_t seed; /* chooses the settings, the start and the input */
    double rate;   /* frames a second */
    uint32_t substeps;
    amble_mode mode;
    bool crates;
} arena_plan;

typedef struct arena {
    arena_plan plan;
    fixture f;
    actor who;
    amble_object platforms[PLATFORM_COUNT], crates[CRATE_COUNT];
} arena;

arena open_arena(arena_plan plan);

/* Puts the platforms where they were before `frame` was played. */
void rewind_arena(const arena *a, int frame);

/* With `alone`, by amble_character_step rather than by stepping the world. */
void play_frame(const arena *a, int frame, bool alone);

/* The plan of that number: seeds take turns at 30, 60 and 240 frames a second, and at each preset. */
arena_plan numbered_plan(uint64_t seed, amble_mode mode);

/* Plays from the start, and saves the character before each frame and after the last. */
void record(const arena *a, saved *blobs, int frames);

/* Rolls back to frame `from` of a record. Returns whether `frames` more then give the recorded blobs. */
bool replays(const arena *a, const saved *blobs, int from, int frames, bool alone);

saved save(actor who);
void restore(actor who, const saved *blob);
bool same_blob(const saved *a, const saved *b);

/* Makes the checksum, in a blob's last four bytes, fit the rest. */
void repair_checksum(unsigned char *bytes, size_t size);

#endif
