/* Characters that are put, or pushed, into each other. */
#include "tests/crowd/throng.h"

#include <string.h>

/* The pile is in the open, against a wall, or in a corner. */
static void check_pile(amble_mode mode, int walls, uint64_t seed, bool by_mass) {
    set_case("%d walls, seed %d", walls, (int)seed);
    fixture f = open_on_floor(random_rate(&seed), walls == 1);
    if (walls > 0) add_block(&f, xyz(-0.02 - nose(), -20, 0), xyz(-0.01 - nose(), 20, 3));
    if (walls > 1) add_block(&f, xyz(-20, -0.32, 0), xyz(20, -0.31, 3));
    const int count = (int)random_in(&seed, 2, 61);
    const double scatter = random_in(&seed, 0, 1) < 0.5 ? 0 : 0.05;
    throng all = {0};
    amble_settings settings = amble_default_settings(1);
    settings.pushes_characters = settings.standable = by_mass;
    while (all.count < count)
        join(&all, &f, mode, xyz(random_in(&seed, 0, scatter), random_in(&seed, 0, scatter), 0), &settings);
    run_for(&f, nose() / RADIUS);
    CHECK_RANGE(least_gap(&all), -0.01, INFINITY);
    for (int i = 0; i < count; i++) {
        const amble_vec3 feet = feet_of(all.members[i]);
        CHECK_RANGE(norm(feet), 0,
                    2 * nose() + 1.5 * fmax(nose(), extent_along(unit(xyz(1, 1, 0)))) * sqrt(count << walls));
        CHECK_NEAR(feet.z, 0, TOUCH);
        CHECK((walls < 1 || feet.x > -0.01) && (walls < 2 || feet.y > -0.01));
        CHECK_NEAR(norm(state_of(all.members[i]).velocity), 0, 1e-6);
    }
    close_fixture(&f);
}

static void a_pile_parts_quickly_and_compactly(amble_mode mode) {
    for (int trial = 0; trial < (int)trials_of(21); trial++)
        check_pile(mode, trial % 3, (uint64_t)trial + 100 * (uint64_t)mode, trial >= (int)trials_of(12));
}

static void a_parted_pile_comes_to_rest(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    throng all = {0};
    while (all.count < 20) join(&all, &f, mode, xyz(0, 0, 0), NULL);
    run_for(&f, 2);
    amble_vec3 feet[MAX_THRONG];
    for (int i = 0; i < all.count; i++) feet[i] = feet_of(all.members[i]);
    run_for(&f, 1);
    for (int i = 0; i < all.count; i++) CHECK_VEC(feet_of(all.members[i]), feet[i], 0);
    close_fixture(&f);
}

static bool lists_contact(actor who, amble_object object) {
    for (uint32_t i = 0; i < state_of(who).contact_count; i++) {
        AMBLE_SIZED(amble_contact, contact);
        CHECK_OK(amble_character_get_contact(who.world, who.id, i, &contact));
        if (contact.object == object) return true;
    }
    return false;
}

/* The pile bursts toward a wall, another floor and a drop. */
static void the_report_is_of_where_a_shove_ends(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    const amble_object near_floor = add_block(&f, xyz(-9, -0.4, -1), xyz(0.2, 9, 0)),
                       far_floor = add_block(&f, xyz(0.2, -0.4, -1), xyz(9, 9, 0)),
                       wall = add_block(&f, xyz(-2, -9, 0), xyz(-0.7, 9, 3));
    throng all = {0};
    while (all.count < 30) join(&all, &f, mode, xyz(0, 0, 0), NULL);
    int at_wall = 0, on_far_floor = 0, over_drop = 0;
    EACH_TICK(&f, 0.2) {
        for (int i = 0; i < all.count; i++) {
            const amble_state now = state_of(all.members[i]);
            const amble_vec3 feet = now.position;
            const double from_wall = feet.x - RADIUS + 0.7;
            if (from_wall < TOUCH) at_wall += CHECK(lists_contact(all.members[i], wall));
            if (from_wall > 3 * TOUCH) CHECK(!lists_contact(all.members[i], wall));
            if (feet.y < -0.4 - RADIUS - TOUCH) over_drop += CHECK(now.ground.state != AMBLE_WALKABLE);
            if (feet.y < -0.3 || fabs(feet.x - 0.2) < 0.1) continue;
            CHECK(now.ground.object == (feet.x > 0.2 ? far_floor : near_floor));
            on_far_floor += feet.x > 0.2;
        }
    }
    CHECK(at_wall > 0 && on_far_floor > 0 && over_drop > 0);
    close_fixture(&f);
}

/* The two overlap, so they are shoved apart in the tick in which they cross it. */
static void a_shove_does_not_hide_a_trigger_that_was_crossed(amble_mode mode) {
    fixture f = open_on_floor(30, false);
    amble_surface surface = amble_default_surface();
    surface.medium = AMBLE_TRIGGER;
    const amble_object line = add_block(&f, xyz(-0.025, -9, 0), xyz(0.025, 9, 3));
    CHECK_OK(amble_world_set_surface(f.world, line, NULL, &surface));
    walk(spawn(f.world, mode, xyz(-0.4, 0, 0), NULL), 25, 0);
    walk(spawn(f.world, mode, xyz(-0.4, 0.3, 0), NULL), 25, 0);
    run_for(&f, 0.2);
    CHECK_EQUAL(drain_events(f.world, AMBLE_EVENT_TRIGGER_ENTERED, NULL), 2);
    close_fixture(&f);
}

static void a_wall_pushes_a_whole_row(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(speed, 1, 8, 30) SWEEP(count, 2, 24) SWEEP(stagger, 0, 0.05) {
        set_case("%g Hz, %g m/s, %g in a row, staggered by %g", rate, speed, count, stagger);
        fixture f = open_on_floor(rate, false);
        throng all = {0};
        while (all.count < count)
            join(&all, &f, mode, xyz((2 * nose() + 0.05) * all.count, stagger * (all.count % 3), 0), NULL);
        amble_object wall = add_mover(&f, xyz(-1.5, 0, 2.02), xyz(0.04, 60, 4), xyz(0, 0, 0));
        run_for(&f, 0.25);
        CHECK_OK(amble_sim_set_velocity(f.sim, wall, &(amble_vec3){speed, 0, 0}, NULL));
        for (int tick = 1; tick <= ticks_in(&f, speed > 1 ? 1 : 2); tick++) {
            run_tick(&f);
            for (int i = 0; i < all.count; i++)
                CHECK_RANGE(feet_of(all.members[i]).x + 1.5 - speed * tick * f.tick, nose(), INFINITY);
            CHECK_RANGE(least_gap(&all), -0.01, INFINITY);
        }
        close_fixture(&f);
    }
}

static void a_pushed_row_is_not_forced_through_a_fixed_wall(amble_mode mode) {
    SWEEP(speed, 2, 20) SWEEP(meshes, 0, 1) {
        set_case("%g m/s, meshes %g", speed, meshes);
        fixture f = open_on_floor(60, meshes != 0);
        add_block(&f, xyz(3, -30, 0), xyz(3.01, 30, 3));
        throng all = {0};
        while (all.count < 5) join(&all, &f, mode, xyz(0.65 * all.count, 0, 0), NULL);
        add_mover(&f, xyz(-2, 0, 2.02), xyz(0.1, 60, 4), xyz(speed, 0, 0));
        EACH_TICK(&f, 4 / speed) {
            for (int i = 0; i < all.count; i++) CHECK_RANGE(feet_of(all.members[i]).x, -1, 3 - RADIUS);
        }
        close_fixture(&f);
    }
}

static void shoving_is_the_same_on_threads_and_after_a_restore(amble_mode mode) {
    static snapshot ends[3];
    for (int way = 0; way < 3; way++) {
        amble_world_def def = amble_default_world_def();
        if (way == 1) def.parallel_for = run_backward;
        fixture f = open_fixture(60, &def);
        add_floor(&f);
        add_block(&f, xyz(-1, -9, 0), xyz(-0.5, 9, 3));
        throng all = {0};
        while (all.count < 40) join(&all, &f, mode, xyz(0, 0, all.count < 37 ? 0 : all.count - 34), NULL);
        for (int i = 0; i < all.count; i += 3) walk(all.members[i], cos_deg(50 * i), sin_deg(50 * i));
        EACH_TICK(&f, 1.5) {
            save_all(&all, &ends[way]);
            if (way == 2) restore_all(&all, &ends[way]);
        }
        for (int i = 0; i < all.count; i++) {
            set_case("way %d, character %d", way, i);
            CHECK(memcmp(ends[way].bytes[i], ends[0].bytes[i], AMBLE_MAX_BLOB_SIZE) == 0);
        }
        close_fixture(&f);
    }
}

const test_case shoving_tests[] = {
    IN_BOTH_MODES(a_pile_parts_quickly_and_compactly),
    IN_BOTH_MODES_FOR(THE_CAPSULE, the_report_is_of_where_a_shove_ends),
    IN_BOTH_MODES_FOR(THE_CAPSULE, a_shove_does_not_hide_a_trigger_that_was_crossed),
    IN_BOTH_MODES(a_parted_pile_comes_to_rest),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_wall_pushes_a_whole_row),
    IN_BOTH_MODES(a_pushed_row_is_not_forced_through_a_fixed_wall),
    IN_BOTH_MODES(shoving_is_the_same_on_threads_and_after_a_restore),
    END_OF_TESTS,
};
