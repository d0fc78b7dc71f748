/* A character that keeps to a plane. */
#include "tests/game/arena.h"
#include "tests/game/rig.h"

static void keep_to(actor who, amble_vec3 normal) {
    CHECK_OK(amble_character_set_plane_normal(who.world, who.id, &normal));
}

static void nothing_takes_it_off_its_plane(amble_mode mode) {
    for (uint64_t number = 0; number < 30; number++) {
        set_case("room %d", (int)number);
        uint64_t seed = number;
        fixture f = open_on_floor(number % 2 ? 30 : 120, false);
        const double heading = random_in(&seed, 0, 360);
        const amble_vec3 normal = xyz(cos_deg(heading), sin_deg(heading), 0);
        for (int i = 0; i < 40; i++) {
            amble_body_def def =
                body_def((amble_body_type)(i % 8 < 6 ? 0 : i % 8 - 5),
                         box_shape(&f, plus(xyz(1.1, 1.1, 1.1), random_vec(&seed, 1))), random_vec(&seed, 4));
            def.rotation = random_turn(&seed);
            if (def.type != AMBLE_BODY_STATIC) def.velocity = random_vec(&seed, 2);
            def.mass = 50;
            add_body(&f, &def);
        }
        const actor who = spawn(f.world, mode, xyz(0, 0, 3), NULL),
                    other = spawn(f.world, mode, xyz(0.2, 0.1, 3), NULL);
        keep_to(who, times(normal, 3));
        EACH_TICK(&f, 4) {
            const amble_vec3 way = random_vec(&seed, 5), toward = minus(feet_of(who), feet_of(other));
            walk(other, toward.x, toward.y);
            switch ((int)random_in(&seed, 0, 2 / f.tick)) {
            case 0: CHECK_OK(amble_character_launch(who.world, who.id, way)); break;
            case 1: CHECK_OK(amble_character_set_velocity(who.world, who.id, way)); break;
            case 2: CHECK_OK(amble_character_correct(who.world, who.id, times(way, 0.1))); break;
            case 3: CHECK_OK(amble_character_jump(who.world, who.id, 5, &way)); break;
            case 4:
            case 5: CHECK_OK(amble_character_move(who.world, who.id, way)); break;
            default: break;
            }
            if (!CHECK_NEAR(inner(feet_of(who), normal), 0, 1e-9)) break;
        }
        close_fixture(&f);
    }
}

static void a_slanted_wall_stops_it_and_a_slanted_step_is_climbed(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_static(&r.f, box_shape(&r.f, xyz(20, 20, 0.6)), xyz(11, 0, 0), turn_about(xyz(0, 0, 1), 10));
        add_static(&r.f, box_shape(&r.f, xyz(0.2, 20, 6)), xyz(4, 0, 0), turn_about(xyz(0, 0, 1), 45));
        stand(&r, mode, NULL);
        keep_to(r.who, xyz(0, 1, 0));
        walk(r.who, 3, 4);
        run_for(&r.f, 0.1);
        CHECK_VEC(state_of(r.who).velocity, xyz(3, 0, 0), EXACT);
        run_for(&r.f, 2);
        CHECK_VEC(feet_of(r.who), xyz(4 - (0.1 + RADIUS + SKIN) * sqrt(2), 0, 0.3 + SKIN), 1e-3);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, 0), 0.01);
        CHECK_OK(amble_character_set_plane_normal(WHO(r), NULL));
        run_for(&r.f, 0.1);
        CHECK(feet_of(r.who).y > 0.04);
    }
}

static void a_face_that_is_steep_only_across_the_plane_is_walked(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_slope(&r.f, 60);
        drop(&r, mode, xyz(0, 0, 1), NULL);
        keep_to(r.who, xyz(1, 0, 0));
        run_for(&r.f, 1);
        walk(r.who, 0, 2);
        EACH_TICK(&r.f, 1) CHECK(is_grounded(r.who));
        CHECK_VEC(feet_of(r.who), plus(feet_on_slope(60, 0), xyz(0, 2, 0)), 0.01);
    }
}

static void only_a_held_base_takes_the_plane_along(amble_mode mode) {
    SWEEP(held, 0, 1) {
        set_case("held %g", held);
        rig r = {.f = open_fixture(60, NULL)};
        r.floor = add_mover(&r.f, xyz(0, 0, -0.5), xyz(30, 30, 1), xyz(0, 0, 0));
        enter(&r, mode, xyz(0, 0, 0), NULL);
        keep_to(r.who, xyz(0, 1, 0));
        if (held) CHECK_OK(amble_character_set_base(WHO(r), r.floor));
        CHECK_OK(amble_sim_set_velocity(r.f.sim, r.floor, &(amble_vec3){2, 3, 0}, NULL));
        run_for(&r.f, 0.5);
        const saved blob = save(r.who);
        CHECK_OK(amble_character_set_plane_normal(WHO(r), NULL));
        restore(r.who, &blob);
        walk(r.who, 0, 1);
        jump(&r, 3);
        run_for(&r.f, 1.5);
        CHECK_VEC(travel(&r), xyz(4, 6 * held, 0), 1e-3);
        CHECK_VEC(state_of(r.who).velocity, xyz(2, 3 * held, 0), 1e-3);
        CHECK_REFUSED(amble_character_set_plane_normal(WHO(r), &(amble_vec3){0, 1, 1}),
                      AMBLE_INVALID_ARGUMENT, "square to up");
        CHECK_REFUSED(amble_character_set_plane_normal(WHO(r), &(amble_vec3){0, 0, 0}),
                      AMBLE_INVALID_ARGUMENT, "normal");
        close_fixture(&r.f);
    }
}

const test_case plane_tests[] = {IN_BOTH_MODES(nothing_takes_it_off_its_plane),
                                 IN_BOTH_MODES(a_slanted_wall_stops_it_and_a_slanted_step_is_climbed),
                                 IN_BOTH_MODES(a_face_that_is_steep_only_across_the_plane_is_walked),
                                 IN_BOTH_MODES(only_a_held_base_takes_the_plane_along), END_OF_TESTS};
