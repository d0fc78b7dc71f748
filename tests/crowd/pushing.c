/* Characters that push each other by mass. */
#include "tests/crowd/throng.h"

static amble_settings weighing(double mass, bool pushes, double shape) {
    amble_settings settings = shaped(shape);
    settings.mass = mass;
    settings.pushes_characters = pushes;
    return settings;
}

static actor join_as(throng *all, const fixture *f, amble_mode mode, amble_vec3 feet, double mass,
                     bool pushes) {
    const amble_settings settings = weighing(mass, pushes, AMBLE_CAPSULE);
    return join(all, f, mode, feet, &settings);
}

/* Everyone goes along x at this speed on every tick, and says so. */
static void check_all_go(const fixture *f, const throng *all, double speed, double tolerance) {
    for (int tick = 0; tick < ticks_in(f, 0.2); tick++) {
        amble_vec3 before[MAX_THRONG];
        for (int i = 0; i < all->count; i++) before[i] = feet_of(all->members[i]);
        run_tick(f);
        for (int i = 0; i < all->count; i++) {
            CHECK_NEAR((feet_of(all->members[i]).x - before[i].x) / f->tick, speed, tolerance);
            CHECK_NEAR(state_of(all->members[i]).velocity.x, speed, tolerance);
        }
    }
}

static void a_pair_goes_on_with_the_pushers_momentum(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(mass, 2, 70, 700) EACH_SHAPE(shape) {
        set_case("%g Hz, %g kg, shape %g", rate, mass, shape);
        fixture f = open_on_floor(rate, false);
        const amble_settings pushing = weighing(mass, true, shape), plain = shaped(shape);
        throng all = {0};
        actor pusher = join(&all, &f, mode, xyz(0, 0, 0), &pushing),
              other = join(&all, &f, mode, xyz(1.5, 0, 0), &plain);
        run_for(&f, 0.2);
        walk(pusher, 3, 0);
        run_for(&f, 0.5);
        check_all_go(&f, &all, 3 * mass / (mass + MASS), 0.002);
        CHECK_EQUAL(state_of(other).contact_count, 2);
        walk(pusher, 0, 0);
        check_all_go(&f, &all, 0, 0);
        close_fixture(&f);
    }
}

static void the_greater_momentum_wins_head_on(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(mass, 20, 140, 300) SWEEP(both, 0, 1) {
        set_case("%g Hz, %g kg, both push %g", rate, mass, both);
        fixture f = open_on_floor(rate, false);
        throng all = {0};
        walk(join_as(&all, &f, mode, xyz(0, 0, 0), mass, true), 2, 0);
        walk(join_as(&all, &f, mode, xyz(1, 0, 0), MASS, both != 0), -4, 0);
        run_for(&f, 0.5);
        check_all_go(&f, &all, (2 * mass - 4 * MASS * both) / (mass + MASS), 0.002);
        close_fixture(&f);
    }
}

static void one_without_the_setting_pushes_nobody(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    throng all = {0};
    walk(join_as(&all, &f, mode, xyz(0, 0, 0), 700, false), 3, 0);
    actor light = join_as(&all, &f, mode, xyz(1, 0, 0), 7, true);
    run_for(&f, 1);
    CHECK_VEC(feet_of(light), xyz(1, 0, 0), TOUCH);
    /* Nor does it help one that it follows. */
    join_as(&all, &f, mode, xyz(1.7, 0, 0), 7, false);
    walk(light, 2, 0);
    run_for(&f, 0.5);
    check_all_go(&f, &all, 1, 0.002);
    close_fixture(&f);
}

static void a_push_passes_down_a_queue_and_stops_at_a_wall(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(count, 1, 4, 16) SWEEP(mass, 300, 1e5) {
        set_case("%g Hz, %g in the queue, %g kg", rate, count, mass);
        fixture f = open_on_floor(rate, count == 4);
        const double speed = 4 * mass / (mass + count * MASS), wall = 0.62 * count + 0.4 + speed;
        add_block(&f, xyz(wall, -9, 0), xyz(wall + 0.01, 9, 3));
        throng all = {0};
        while (all.count <= count)
            join_as(&all, &f, mode, xyz(0.62 * all.count, 0, 0), all.count ? MASS : mass, !all.count);
        run_for(&f, 0.2);
        walk(all.members[0], 4, 0);
        run_for(&f, 0.5);
        check_all_go(&f, &all, speed, 0.01 * speed);
        EACH_TICK(&f, 2) CHECK_RANGE(least_gap(&all), 0, INFINITY);
        for (int i = 0; i < all.count; i++)
            CHECK_VEC(feet_of(all.members[i]), xyz(wall - 0.302 - 0.602 * (count - i), 0, 0), TOUCH);
        check_all_go(&f, &all, 0, 1e-9);
        close_fixture(&f);
    }
}

static void the_pushed_slide_along_a_wall(amble_mode mode) {
    SWEEP(rate, 30, 240) {
        set_case("%g Hz", rate);
        fixture f = open_on_floor(rate, false);
        add_block(&f, xyz(-9, 0.302, 0), xyz(9, 1, 3));
        throng all = {0};
        actor pusher = join_as(&all, &f, mode, xyz(-0.3, -0.8, 0), 700, true),
              other = join_as(&all, &f, mode, xyz(0, 0, 0), MASS, false);
        walk(pusher, 0, 2);
        EACH_TICK(&f, 1) {
            CHECK_RANGE(least_gap(&all), 0, INFINITY);
            CHECK_RANGE(feet_of(other).y, -TOUCH, TOUCH);
        }
        CHECK_NEAR(feet_of(pusher).y, 0, TOUCH);
        CHECK_RANGE(feet_of(other).x, 0.15, 0.4);
        close_fixture(&f);
    }
}

static void one_who_is_squeezed_at_a_wall_is_not_shot_out(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(aside, 0.02, 0.06, 0.15) {
        set_case("%g Hz, %g m aside", rate, aside);
        fixture f = open_on_floor(rate, false);
        add_block(&f, xyz(1.5 + RADIUS + 0.005, -9, 0), xyz(3, 9, 3));
        throng all = {0};
        actor pusher = join_as(&all, &f, mode, xyz(0, 0, 0), 1e5, true),
              other = join_as(&all, &f, mode, xyz(1.5, aside, 0), MASS, false);
        run_for(&f, 0.2);
        walk(pusher, 3, 0);
        for (int tick = 0; tick < ticks_in(&f, 1.5); tick++) {
            const double before = feet_of(other).y;
            run_tick(&f);
            CHECK_RANGE((feet_of(other).y - before) / f.tick, -0.1, 3.1);
            CHECK_RANGE(least_gap(&all), -0.005, INFINITY);
        }
        CHECK_RANGE(feet_of(pusher).x, 1.45, 1.51);
        close_fixture(&f);
    }
}

static void a_push_goes_up_ramps_and_steps(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(stairs, 0, 1) SWEEP(acceleration, 5, AMBLE_UNLIMITED) {
        set_case("%g Hz, stairs %g, acceleration %g", rate, stairs, acceleration);
        fixture f = open_on_floor(rate, false);
        if (stairs == 0) add_prism(&f, (const double[][2]){{2, 0}, {30, 0}, {30, 1}, {4, 1}}, 4);
        for (int i = 0; stairs != 0 && i < 5; i++)
            add_block(&f, xyz(2 + 0.4 * i, -9, 0), xyz(30, 9, 0.2 * (i + 1)));
        amble_settings settings = weighing(140, true, AMBLE_CAPSULE);
        settings.acceleration = acceleration;
        throng all = {0};
        walk(join(&all, &f, mode, xyz(0, 0, 0), &settings), 4, 0);
        while (all.count < 3) join(&all, &f, mode, xyz(0.65 * all.count, 0, 0), NULL);
        EACH_TICK(&f, 3) CHECK_RANGE(least_gap(&all), -1e-3, INFINITY);
        CHECK_RANGE(feet_of(all.members[0]).x, 4.6, 6.1);
        for (int i = 0; i < all.count; i++) CHECK_NEAR(feet_of(all.members[i]).z, 1, TOUCH);
        close_fixture(&f);
    }
}

static void only_one_that_stays_on_ledges_is_safe_at_a_drop(amble_mode mode) {
    SWEEP(rate, 30, 240) SWEEP(stays, 0, 1) {
        set_case("%g Hz, stays %g", rate, stays);
        fixture f = open_fixture(rate, NULL);
        add_block(&f, xyz(-9, -9, -1), xyz(2, 9, 0));
        amble_settings settings = weighing(300, true, AMBLE_CAPSULE), victim = shaped(AMBLE_CAPSULE);
        settings.stay_on_ledges = true;
        victim.stay_on_ledges = stays != 0;
        actor pusher = spawn(f.world, mode, xyz(0, 0, 0), &settings),
              other = spawn(f.world, mode, xyz(1, 0, 0), &victim);
        walk(pusher, 2, 0);
        run_for(&f, 2.5);
        CHECK(is_grounded(pusher));
        CHECK_EQUAL(is_grounded(other), stays != 0);
        CHECK_NEAR(feet_of(pusher).x, stays != 0 ? 1.4 : 2, 0.02);
        close_fixture(&f);
    }
}

static void a_push_on_a_moving_deck_is_as_at_rest(amble_mode mode) {
    SWEEP(rate, 30, 240) {
        amble_vec3 still[3] = {{0}};
        SWEEP(speed, 0, 15) {
            set_case("%g Hz, %g m/s", rate, speed);
            fixture f = open_fixture(rate, NULL);
            const amble_vec3 velocity = times(xyz(0.8, -0.6, 0.2), speed);
            const amble_object parts[] = {add_mover(&f, xyz(0, 0, -0.5), xyz(20, 20, 1), xyz(0, 0, 0)),
                                          add_mover(&f, xyz(3, 0, 1), xyz(0.2, 20, 2), xyz(0, 0, 0))};
            throng all = {0};
            while (all.count < 3)
                join_as(&all, &f, mode, xyz(0.7 * all.count, 0.01 * all.count, 0), all.count ? MASS : 200,
                        true);
            run_for(&f, 0.2);
            for (size_t i = 0; i < COUNT_OF(parts); i++)
                CHECK_OK(amble_sim_set_velocity(f.sim, parts[i], &velocity, NULL));
            run_for(&f, 0.2);
            walk(all.members[0], 2, 0);
            run_for(&f, 1.5);
            for (int i = 0; i < all.count; i++) {
                const amble_vec3 end = minus(feet_of(all.members[i]), times(velocity, 1.7));
                if (speed == 0) still[i] = end;
                CHECK_VEC(end, still[i], 0.01);
            }
            CHECK_RANGE(still[2].x, 2, 2.6);
            close_fixture(&f);
        }
    }
}

static void flyers_push_in_three_dimensions(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    throng all = {0};
    while (all.count < 2)
        CHECK_OK(amble_character_set_locomotion(
            f.world, join_as(&all, &f, mode, xyz(0, 0, 2 * all.count), MASS, true).id, AMBLE_FLYING));
    CHECK_OK(amble_character_move(f.world, all.members[0].id, xyz(0, 0, 2)));
    run_for(&f, 1.1);
    CHECK_VEC(feet_of(all.members[1]), xyz(0, 0, 3), 0.01);
    for (int i = 0; i < all.count; i++) CHECK_VEC(state_of(all.members[i]).velocity, xyz(0, 0, 1), 1e-6);
    close_fixture(&f);
}

static void a_pusher_that_is_leant_on_still_pushes_a_crate(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    const amble_object crate = add_crate(&f, xyz(1.5, 0, 0.4), xyz(0.8, 0.8, 0.8), 20);
    throng all = {0};
    while (all.count < 2) walk(join_as(&all, &f, mode, xyz(0.61 * all.count, 0, 0), MASS, true), 1, 0);
    EACH_TICK(&f, 3) CHECK_RANGE(least_gap(&all), -1e-3, INFINITY);
    CHECK_RANGE(body_state(&f, crate).position.x, 3.5, 4.5);
    close_fixture(&f);
}

const test_case pushing_tests[] = {
    IN_BOTH_MODES(a_pair_goes_on_with_the_pushers_momentum),
    IN_BOTH_MODES(the_greater_momentum_wins_head_on),
    IN_BOTH_MODES(one_without_the_setting_pushes_nobody),
    IN_BOTH_MODES(a_push_passes_down_a_queue_and_stops_at_a_wall),
    IN_BOTH_MODES(the_pushed_slide_along_a_wall),
    IN_BOTH_MODES(one_who_is_squeezed_at_a_wall_is_not_shot_out),
    IN_BOTH_MODES(a_push_goes_up_ramps_and_steps),
    IN_BOTH_MODES(only_one_that_stays_on_ledges_is_safe_at_a_drop),
    IN_BOTH_MODES(a_push_on_a_moving_deck_is_as_at_rest),
    IN_BOTH_MODES(flyers_push_in_three_dimensions),
    IN_BOTH_MODES(a_pusher_that_is_leant_on_still_pushes_a_crate),
    END_OF_TESTS,
};
