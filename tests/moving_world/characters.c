/* Characters among each other. The second of a pair is tried in each mode too. */
#include "tests/support/fixture.h"

static double gap_between(actor a, actor b) { return gap_at(minus(feet_of(a), feet_of(b)), 2); }

static void two_that_meet_head_on_stop_halfway(amble_mode mode) {
    SWEEP(other, AMBLE_KINEMATIC, AMBLE_DYNAMIC) SWEEP(speed, 1, 10, 200) {
        set_case("other's mode %g, %g m/s", other, speed);
        fixture f = open_on_floor(60, false);
        actor left = spawn(f.world, mode, xyz(-1, 0, 0), NULL),
              right = spawn(f.world, (amble_mode)other, xyz(1, 0, 0), NULL);
        walk(left, speed, 0);
        walk(right, -speed, 0);
        run_for(&f, 2);
        CHECK_VEC(feet_of(left), xyz(-nose(), 0, 0), TOUCH);
        CHECK_VEC(feet_of(right), xyz(nose(), 0, 0), TOUCH);
        close_fixture(&f);
    }
}

static void two_that_meet_off_centre_slide_past(amble_mode mode) {
    SWEEP(other, AMBLE_KINEMATIC, AMBLE_DYNAMIC) SWEEP(offset, 0.05, 0.5) SWEEP(oncoming, 0, 3) {
        set_case("other's mode %g, offset %g, oncoming at %g", other, offset, oncoming);
        fixture f = open_on_floor(60, false);
        actor left = spawn(f.world, mode, xyz(-1, offset, 0), NULL),
              right = spawn(f.world, (amble_mode)other, xyz(1, 0, 0), NULL);
        walk(left, 3, 0);
        walk(right, -oncoming, 0);
        EACH_TICK(&f, 2) {
            CHECK_RANGE(gap_between(left, right), -1e-3, INFINITY);
            CHECK_NEAR(feet_of(left).z + feet_of(right).z, 0, 2 * TOUCH);
        }
        CHECK(feet_of(left).x > feet_of(right).x + 1);
        CHECK_NEAR(feet_of(left).y - feet_of(right).y, 2 * RADIUS, 0.05);
        close_fixture(&f);
    }
}

static void one_may_follow_another_at_full_pace(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor back = spawn(f.world, mode, xyz(0, 0, 0), NULL),
          front = spawn(f.world, mode, xyz(2 * nose() + 0.01, 0, 0), NULL);
    walk(back, 4, 0);
    walk(front, 4, 0);
    run_for(&f, 2);
    CHECK_NEAR(feet_of(front).x, 2 * nose() + 8.01, TOUCH);
    CHECK_NEAR(feet_of(back).x, 8, 4 * f.tick);
    close_fixture(&f);
}

static void nobody_climbs_a_short_character_or_stands_on_a_head(amble_mode mode) {
    SWEEP(other, AMBLE_KINEMATIC, AMBLE_DYNAMIC) {
        set_case("other's mode %g", other);
        fixture f = open_on_floor(60, false);
        amble_settings small = amble_default_settings(1);
        small.radius = 0.1;
        small.height = 0.25;
        spawn(f.world, (amble_mode)other, xyz(1, 0, 0), &small);
        actor walker = spawn(f.world, mode, xyz(0, 0, 0), NULL);
        actor below = spawn(f.world, (amble_mode)other, xyz(0, 9, 0), NULL),
              above = spawn(f.world, mode, xyz(0.05, 9, 3), NULL);
        walk(walker, 3, 0);
        EACH_TICK(&f, 3) {
            CHECK_NEAR(feet_of(walker).z, 0, TOUCH);
            CHECK_RANGE(gap_between(above, below), -1e-3, INFINITY);
        }
        CHECK(feet_of(walker).x < 1);
        CHECK_NEAR(feet_of(above).z, 0, TOUCH);
        close_fixture(&f);
    }
}

static void a_queue_shoves_nobody_through_a_wall(amble_mode mode) {
    fixture f = open_on_floor(60, true);
    add_block(&f, xyz(0, -9, 0), xyz(0.01, 9, 3));
    actor queue[8];
    for (int i = 0; i < 8; i++) {
        queue[i] = spawn(f.world, i % 3 ? mode : AMBLE_KINEMATIC, xyz(-0.5 - i, 0, 0), NULL);
        walk(queue[i], 3.0 * i, 0);
    }
    EACH_TICK(&f, 2) {
        CHECK_RANGE(feet_of(queue[0]).x, -0.5 - TOUCH, -nose());
        for (int i = 1; i < 8; i++)
            CHECK_NEAR(feet_of(queue[i - 1]).x - feet_of(queue[i]).x, 0.5 + nose(), 0.5 - nose() + 1e-3);
    }
    close_fixture(&f);
}

static void two_made_in_one_place_part_without_speed(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor a = spawn(f.world, mode, xyz(0, 0, 0), NULL), b = spawn(f.world, mode, xyz(0, 0, 0), NULL);
    run_for(&f, 1);
    CHECK_NEAR(gap_between(a, b), 0, 2 * TOUCH);
    CHECK_VEC(state_of(a).velocity, xyz(0, 0, 0), 1e-6);
    CHECK_NEAR(feet_of(a).z + feet_of(b).z, 0, 2 * TOUCH);
    close_fixture(&f);
}

static void a_packed_platform_carries_everyone(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    amble_object platform = add_mover(&f, xyz(0, 0, -0.25), xyz(8, 8, 0.5), xyz(0, 0, 0));
    actor riders[5];
    for (int i = 0; i < 5; i++) riders[i] = spawn(f.world, mode, xyz((2 * nose() + 0.005) * i, 0, 0), NULL);
    run_for(&f, 0.25);
    CHECK_OK(amble_sim_set_velocity(f.sim, platform, &(amble_vec3){6, 0, 1}, NULL));
    run_for(&f, 1);
    for (int i = 0; i < 5; i++)
        CHECK_VEC(feet_of(riders[i]), xyz(6 + (2 * nose() + 0.005) * i, 0, 1), 2 * TOUCH);
    close_fixture(&f);
}

static void the_order_of_creation_does_not_matter(amble_mode mode) {
    enum { count = 5 };
    amble_vec3 ends[2][count];
    for (int reversed = 0; reversed < 2; reversed++) {
        fixture f = open_on_floor(60, false);
        actor ring[count];
        for (int made = 0; made < count; made++) {
            int i = reversed ? count - 1 - made : made;
            ring[i] =
                spawn(f.world, mode, times(xyz(cos_deg(70 * i), sin_deg(70 * i), 0), 2 + 0.1 * i), NULL);
            walk(ring[i], -3 * cos_deg(70 * i + 5), -3 * sin_deg(70 * i + 5));
        }
        run_for(&f, 1);
        for (int i = 0; i < count; i++) ends[reversed][i] = feet_of(ring[i]);
        close_fixture(&f);
    }
    for (int i = 0; i < count; i++) CHECK_VEC(ends[1][i], ends[0][i], 1e-3);
}

static void a_dense_crowd_drains_through_a_doorway(amble_mode mode) {
    enum { rows = 6, count = rows * rows };
    SWEEP(width, 0.9, 1.3, 2) SWEEP(mixed, 0, 1) {
        set_case("%g wide, mixed %g", width, mixed);
        fixture f = open_on_floor(60, false);
        add_block(&f, xyz(0, width / 2, 0), xyz(0.2, 20, 3));
        add_block(&f, xyz(0, -20, 0), xyz(0.2, -width / 2, 3));
        actor crowd[count];
        uint64_t seed = 51;
        for (int i = 0; i < count; i++) {
            int row = i / rows, column = i % rows;
            amble_vec3 feet =
                xyz(-1 - (2 * nose() + 0.1) * row, 0.7 * column - 1.75 + random_in(&seed, -0.04, 0.04), 0);
            crowd[i] = spawn(f.world, mixed != 0 && i % 2 ? (amble_mode)!mode : mode, feet, NULL);
        }
        int through = 0;
        for (int tick = 0; tick < 40 * 60 && through < count; tick++) {
            through = 0;
            for (int i = 0; i < count; i++) {
                amble_vec3 feet = feet_of(crowd[i]),
                           way = feet.x > 0 ? xyz(1, 0, 0) : unit(xyz(0.5 - feet.x, -feet.y, 0));
                walk(crowd[i], 2 * way.x, 2 * way.y);
                through += feet.x > 0.5;
                CHECK_NEAR(feet.z, 0, TOUCH);
                for (int k = 0; k < i && tick % 20 == 0; k++)
                    CHECK_RANGE(gap_between(crowd[i], crowd[k]), -TOUCH, INFINITY);
            }
            run_tick(&f);
        }
        CHECK_EQUAL(through, count);
        close_fixture(&f);
    }
}

const test_case character_tests[] = {
    IN_BOTH_MODES(two_that_meet_head_on_stop_halfway),
    IN_BOTH_MODES_FOR(~(1U << AMBLE_BOX), two_that_meet_off_centre_slide_past),
    IN_BOTH_MODES(one_may_follow_another_at_full_pace),
    IN_BOTH_MODES(nobody_climbs_a_short_character_or_stands_on_a_head),
    IN_BOTH_MODES(a_queue_shoves_nobody_through_a_wall),
    IN_BOTH_MODES(two_made_in_one_place_part_without_speed),
    IN_BOTH_MODES(a_packed_platform_carries_everyone),
    IN_BOTH_MODES(the_order_of_creation_does_not_matter),
    IN_BOTH_MODES(a_dense_crowd_drains_through_a_doorway),
    END_OF_TESTS,
};
