/* Replays. They compare whole blobs, so every bit of the state counts. */
#include "tests/game/arena.h"
#include "tests/game/rig.h"

enum { SEEDS = 12, FRAMES = 240, REPLAYED = 30 };

static saved blobs[FRAMES + 1];

static void check_replays(amble_mode mode, uint32_t substeps, bool alone, bool in_new_worlds) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        arena_plan plan = numbered_plan(seed, mode);
        plan.substeps = substeps;
        arena a = open_arena(plan);
        record(&a, blobs, FRAMES);
        for (int from = FRAMES - REPLAYED; from >= 0; from -= REPLAYED) {
            set_case("seed %d from frame %d", (int)seed, from);
            if (in_new_worlds) {
                close_fixture(&a.f);
                a = open_arena(plan);
            }
            CHECK(replays(&a, blobs, from, REPLAYED, alone));
        }
        close_fixture(&a.f);
    }
}

static void world_steps_replay_bit_for_bit(amble_mode mode) { check_replays(mode, 1, false, false); }

static void lone_steps_replay_world_steps_bit_for_bit(amble_mode mode) {
    check_replays(mode, 1, true, false);
}

static void substeps_replay_bit_for_bit_in_a_new_world(amble_mode mode) {
    check_replays(mode, 3, false, true);
}

/* The original rests, and the replay, which has just been woken, does not. */
static void resting_changes_nothing_on_ground_that_moves_now_and_then(amble_mode mode) {
    enum { saved_at = 6, moved_again = 8, frames = 12 };
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, mode, NULL);
    saved middle = {0}, ends[2];
    for (int run = 0; run < 2; run++) {
        for (int frame = run ? saved_at : 0; frame < frames; frame++) {
            CHECK_OK(amble_sim_set_pose(r.f.sim, r.floor, xyz(frame < moved_again ? 0.01 : 0.02, 0, -0.5),
                                        no_turn()));
            if (frame == saved_at && run == 0) middle = save(r.who);
            if (frame == saved_at && run == 1) restore(r.who, &middle);
            run_tick(&r.f);
        }
        ends[run] = save(r.who);
    }
    CHECK(same_blob(&ends[0], &ends[1]));
    close_fixture(&r.f);
}

static void characters_stepped_in_turn_land_on_a_platform_as_in_a_world_step(amble_mode mode) {
    saved ends[2][2];
    for (int alone = 0; alone < 2; alone++) {
        fixture f = open_fixture(60, NULL);
        amble_object lift = add_mover(&f, xyz(0, 0, -0.5), xyz(9, 9, 1), xyz(0, 0, 0));
        actor pair[2] = {spawn(f.world, mode, xyz(0, 2, 0.3), NULL),
                         spawn(f.world, mode, xyz(0, -2, 0.3), NULL)};
        for (int frame = 1; frame <= 30; frame++) {
            CHECK_OK(amble_sim_set_pose(f.sim, lift, xyz(0.05 * frame, 0, 0.01 * frame - 0.5), no_turn()));
            for (int i = 0; alone && i < 2; i++) CHECK_OK(amble_character_step(f.world, pair[i].id, f.tick));
            if (!alone) run_tick(&f);
        }
        for (int i = 0; i < 2; i++) ends[alone][i] = save(pair[i]);
        close_fixture(&f);
    }
    for (int i = 0; i < 2; i++) CHECK(same_blob(&ends[0][i], &ends[1][i]));
}

static void a_crowd_in_a_doorway_replays_when_all_are_restored(amble_mode mode) {
    enum { walkers = 12, frames = 20 };
    fixture f = open_fixture(60, NULL);
    add_floor(&f);
    add_block(&f, xyz(0, 0.5, 0), xyz(1, 9, 3));
    add_block(&f, xyz(0, -9, 0), xyz(1, -0.5, 3));
    actor crowd[walkers];
    for (int i = 0; i < walkers; i++) {
        int row = i / 4;
        amble_vec3 feet = xyz(-1 - 0.7 * row, 0.7 * (i % 4 - 1.5), 0);
        crowd[i] = spawn(f.world, mode, feet, NULL);
        CHECK_OK(amble_character_move(f.world, crowd[i].id, times(unit(minus(xyz(0.5, 0, 0), feet)), 2)));
    }
    for (int round = 0; round < 6; round++) {
        saved starts[walkers], ends[walkers];
        for (int i = 0; i < walkers; i++) starts[i] = save(crowd[i]);
        run_for(&f, frames * f.tick);
        for (int i = 0; i < walkers; i++) ends[i] = save(crowd[i]);
        for (int i = 0; i < walkers; i++) restore(crowd[i], &starts[i]);
        run_for(&f, frames * f.tick);
        for (int i = 0; i < walkers; i++) {
            const saved again = save(crowd[i]);
            CHECK(same_blob(&again, &ends[i]));
        }
    }
    close_fixture(&f);
}

static void a_lone_step_is_blocked_by_others_and_moves_none_of_them(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, mode, NULL);
    actor other = spawn_settled(&r.f, mode, xyz(2, 0, 0), NULL);
    walk(other, -1, 0);
    walk(r.who, 3, 0);
    for (int tick = 0; tick < 60; tick++) CHECK_OK(amble_character_step(WHO(r), r.f.tick));
    CHECK_NEAR(feet_of(other).x, 2, 0);
    CHECK_NEAR(feet_of(r.who).x, 2 - 2 * nose() - SKIN, 1e-3);
    CHECK_REFUSED(amble_character_step(WHO(r), 0), AMBLE_INVALID_ARGUMENT, "seconds");
    close_fixture(&r.f);
}

static void a_rollback_across_a_change_of_gravity_turns_up_again(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, mode, NULL);
    const saved before = save(r.who);
    CHECK_OK(amble_sim_set_gravity(r.f.sim, xyz(5, 0, 0)));
    run_for(&r.f, 0.2);
    const saved after = save(r.who);
    restore(r.who, &before);
    run_for(&r.f, 0.2);
    const saved again = save(r.who);
    CHECK(same_blob(&after, &again));
    close_fixture(&r.f);
}

static void a_rider_finds_its_platform_in_a_world_built_in_another_order(amble_mode mode) {
    saved blob = {0};
    for (int reversed = 0; reversed < 2; reversed++) {
        rig r = {.f = open_fixture(60, NULL)};
        const double rounding = 1e-3, time = reversed ? 0.25 + rounding : 0;
        for (int i = 0; i < 2; i++) {
            double side = i == reversed ? 1 : -1;
            add_mover(&r.f, xyz(2 * side, side * time, -0.5), xyz(4, 20, 1), xyz(0, side, 0));
        }
        drop(&r, mode, xyz(0.4, 0, 0), NULL);
        if (reversed) restore(r.who, &blob);
        r.start = feet_of(r.who);
        run_for(&r.f, 0.25);
        if (reversed) CHECK_VEC(travel(&r), xyz(0, 0.25 + rounding, 0), EXACT);
        blob = save(r.who);
        close_fixture(&r.f);
    }
}

static void a_restore_reports_a_change_of_mode_and_works_while_disabled(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_DYNAMIC, NULL);
    walk(r.who, 2, 0);
    const saved blob = save(r.who);
    CHECK_OK(amble_character_set_mode(WHO(r), AMBLE_KINEMATIC));
    run_for(&r.f, 1);
    CHECK_OK(amble_character_set_enabled(WHO(r), false));
    restore(r.who, &blob);
    amble_event last;
    CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_MODE_CHANGED, &last), 2);
    CHECK_NEAR(last.value, AMBLE_DYNAMIC, 0);
    CHECK_OK(amble_character_set_enabled(WHO(r), true));
    run_for(&r.f, 0.5);
    CHECK_VEC(travel(&r), xyz(1, 0, 0), EXACT);
    close_fixture(&r.f);
}

const test_case rollback_tests[] = {
    IN_BOTH_MODES(world_steps_replay_bit_for_bit),
    IN_BOTH_MODES(lone_steps_replay_world_steps_bit_for_bit),
    IN_BOTH_MODES(substeps_replay_bit_for_bit_in_a_new_world),
    IN_BOTH_MODES(resting_changes_nothing_on_ground_that_moves_now_and_then),
    IN_BOTH_MODES(characters_stepped_in_turn_land_on_a_platform_as_in_a_world_step),
    IN_BOTH_MODES(a_crowd_in_a_doorway_replays_when_all_are_restored),
    IN_BOTH_MODES(a_lone_step_is_blocked_by_others_and_moves_none_of_them),
    IN_BOTH_MODES(a_rollback_across_a_change_of_gravity_turns_up_again),
    IN_BOTH_MODES(a_rider_finds_its_platform_in_a_world_built_in_another_order),
    ONCE(a_restore_reports_a_change_of_mode_and_works_while_disabled),
    END_OF_TESTS};
