/* Laws that every move must obey, as checks on one play of it. */
#ifndef TESTS_MOVES_TWINS_H
#define TESTS_MOVES_TWINS_H

#include "tests/game/arena.h"
#include "tests/game/rig.h"

enum { MAX_PLAY_TICKS = 2400 };

typedef struct block {
    amble_vec3 low, high;
} block;

typedef struct play {
    const block *blocks; /* the first is the ground under the start */
    size_t block_count;
    amble_vec3 feet;
    double seconds;
    void (*prepare)(actor who);
    /* Gives the input for the tick that begins at `time`, and keeps no state of its own. */
    void (*cue)(actor who, double time, double tick);
} play;

/* Whether the tick that begins at `time` is the one nearest to `moment`. */
static inline bool is_due(double time, double tick, double moment) {
    return time - tick / 2 <= moment && moment < time + tick / 2;
}

/* With a `drift`, the blocks are a ship that sails at that velocity. The ship's first block is the floor. */
static inline rig stage_play(const play *it, amble_mode mode, double rate, const amble_vec3 *drift) {
    rig r = {.f = open_fixture(rate, NULL)};
    amble_object parts[16];
    CHECK(it->block_count <= COUNT_OF(parts));
    for (size_t i = 0; i < it->block_count; i++) {
        const block *part = &it->blocks[i];
        parts[i] = drift ? add_mover(&r.f, times(plus(part->low, part->high), 0.5),
                                     minus(part->high, part->low), xyz(0, 0, 0))
                         : add_block(&r.f, part->low, part->high);
    }
    r.floor = parts[0];
    enter(&r, mode, it->feet, NULL);
    it->prepare(r.who);
    for (size_t i = 0; drift && i < it->block_count; i++)
        CHECK_OK(amble_sim_set_velocity(r.f.sim, parts[i], drift, NULL));
    run_for(&r.f, 0.1);
    return r;
}

static inline void play_tick(const play *it, const rig *r, int tick) {
    it->cue(r->who, tick * r->f.tick, r->f.tick);
    run_tick(&r->f);
}

static inline amble_vec3 place_aboard(const rig *r) {
    return minus(feet_of(r->who), body_state(&r->f, r->floor).position);
}

static inline void check_same_on_a_ship(const play *it, amble_mode mode, double tolerance) {
    SWEEP(rate, 30, 60, 240) {
        set_case("on a ship at %g Hz", rate);
        rig land = stage_play(it, mode, rate, NULL),
            ship = stage_play(it, mode, rate, &(amble_vec3){9, -6, 1.5});
        for (int tick = 0; tick < ticks_in(&land.f, it->seconds); tick++) {
            play_tick(it, &land, tick);
            play_tick(it, &ship, tick);
            if (!CHECK_VEC(place_aboard(&ship), place_aboard(&land), tolerance)) break;
        }
        close_fixture(&land.f);
        close_fixture(&ship.f);
    }
}

/* From a blob of every few ticks, another world's character plays the rest to the same bits. */
static inline void check_replays(const play *it, amble_mode mode) {
    static saved blobs[MAX_PLAY_TICKS];
    rig first = stage_play(it, mode, 60, NULL);
    const int ticks = ticks_in(&first.f, it->seconds);
    CHECK(ticks < MAX_PLAY_TICKS);
    for (int tick = 0; tick <= ticks; tick++) {
        blobs[tick] = save(first.who);
        play_tick(it, &first, tick);
    }
    close_fixture(&first.f);
    for (int start = 0; start < ticks; start += 3) {
        set_case("replay from tick %d", start);
        rig again = stage_play(it, mode, 60, NULL);
        CHECK_OK(amble_character_restore(WHO(again), blobs[start].bytes, blobs[start].size));
        for (int tick = start; tick < ticks; tick++) play_tick(it, &again, tick);
        const saved last = save(again.who);
        CHECK(same_blob(&last, &blobs[ticks]));
        close_fixture(&again.f);
    }
}

#endif
