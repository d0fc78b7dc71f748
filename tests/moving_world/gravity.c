/* Any up, and an up that changes. */
#include "tests/support/fixture.h"

static void a_turned_world_is_walked_like_an_upright_one(amble_mode mode) {
    uint64_t seed = 61;
    for (int round = 0; round < 12; round++) {
        set_case("round %d", round);
        amble_quat turn = round < 3 ? turn_about(xyz(1, 0, 0), 90 * (round + 1)) : random_turn(&seed);
        fixture f = open_fixture(60, NULL);
        CHECK_OK(amble_sim_set_gravity(f.sim, turned(turn, xyz(0, 0, -GRAVITY))));
        add_static(&f, box_shape(&f, xyz(20, 20, 1)), turned(turn, xyz(0, 0, -0.5)), turn);
        add_static(&f, box_shape(&f, xyz(4, 20, 0.7)), turned(turn, xyz(3, 0, 0)), turn);
        add_static(&f, box_shape(&f, xyz(1, 20, 1.6)), turned(turn, xyz(4, 0, 0)), turn);
        actor who = spawn_settled(&f, mode, turned(turn, xyz(0, 0, 0.1)), NULL);
        CHECK_OK(amble_character_set_facing(f.world, who.id, turned(turn, xyz(1, 0, 0))));
        CHECK_OK(amble_character_move(f.world, who.id, turned(turn, xyz(3, 1, 0))));
        EACH_TICK(&f, 2) CHECK(is_grounded(who));
        CHECK_VEC(feet_of(who), turned(turn, xyz(3.5 - nose(), 2, 0.35)), 2 * TOUCH);
        CHECK_VEC(state_of(who).up, turned(turn, xyz(0, 0, 1)), 1e-6);
        close_fixture(&f);
    }
}

static void a_fixed_up_ignores_gravity_until_it_is_released(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_character_set_up(f.world, who.id, &(amble_vec3){0, 0, 5}));
    CHECK_OK(amble_sim_set_gravity(f.sim, xyz(3, 0, -9)));
    run_for(&f, 1);
    CHECK_VEC(state_of(who).up, xyz(0, 0, 1), 0);
    CHECK_VEC(feet_of(who), xyz(0, 0, 0), TOUCH);
    CHECK_OK(amble_character_set_up(f.world, who.id, NULL));
    run_tick(&f);
    CHECK_VEC(state_of(who).up, unit(xyz(-3, 0, 9)), 1e-6);
    close_fixture(&f);
}

static void flipped_gravity_lands_the_character_on_the_ceiling(amble_mode mode) {
    fixture f = open_on_floor(60, true);
    amble_object ceiling = add_block(&f, xyz(-9, -9, 4), xyz(9, 9, 5));
    actor who = spawn_settled(&f, mode, xyz(1, 0, 0), NULL);
    CHECK_OK(amble_sim_set_gravity(f.sim, xyz(0, 0, GRAVITY)));
    run_for(&f, 1.5);
    CHECK_VEC(feet_of(who), xyz(1, 0, 4), TOUCH);
    CHECK(is_grounded(who) && state_of(who).ground.object == ceiling);
    close_fixture(&f);
}

static void a_flipped_character_stays_on_its_side_of_a_sheet(amble_mode mode) {
    SWEEP(front, -1, 1) {
        set_case("front %g", front);
        fixture f = open_fixture(60, NULL);
        const amble_vec3 corners[] = {{-9 * front, -9, 0}, {9 * front, -9, 0}, {0, 9, 0}};
        add_static(&f, mesh_shape(&f, corners, 3, (const uint32_t[]){0, 1, 2}, 1), xyz(0, 0, 0), no_turn());
        actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
        CHECK_OK(amble_sim_set_gravity(f.sim, xyz(0, 0, GRAVITY)));
        run_for(&f, 0.1);
        CHECK_RANGE(feet_of(who).z, tallness(), tallness() + 0.1);
        close_fixture(&f);
    }
}

static void pull_along(const fixture *f, actor who, amble_vec3 direction) {
    amble_vec3 gravity = times(unit(direction), GRAVITY);
    CHECK_OK(amble_character_set_gravity(f->world, who.id, &gravity));
}

static amble_vec3 middle_of(actor who) { return plus(feet_of(who), times(state_of(who).up, HEIGHT / 2)); }

static void a_small_planet_is_walked_around(amble_mode mode) {
    SWEEP(planet, 2, 10) SWEEP(speed, 2, 12) {
        set_case("radius %g, %g m/s", planet, speed);
        fixture f = open_fixture(60, NULL);
        add_static(&f, round_shape(&f, AMBLE_SHAPE_SPHERE, planet, 2 * planet), xyz(0, 0, 0), no_turn());
        actor who = spawn_settled(&f, mode, xyz(0, 0, planet), NULL);
        amble_settings settings = settings_of(who);
        settings.move_speed = speed;
        apply_settings(who, &settings);
        CHECK_OK(amble_character_drive(f.world, who.id, 1, 0));
        /* The speed is that of the lower sphere's centre. */
        EACH_TICK(&f, 2 * HALF_TURN * (planet + RADIUS) / speed) {
            amble_state state = state_of(who);
            CHECK_EQUAL(state.ground.state, AMBLE_WALKABLE);
            amble_vec3 centre = plus(state.position, times(state.up, RADIUS));
            /* Up is a tick behind, so a long foot rests on a point behind its middle. */
            const double lag = fmin(speed * f.tick, toe());
            CHECK_RANGE(norm(centre) - planet - RADIUS, -TOUCH, TOUCH + lag * lag / planet);
            pull_along(&f, who, times(centre, -1));
        }
        CHECK_VEC(feet_of(who), xyz(0, 0, planet), speed * f.tick + 0.02 * planet);
        close_fixture(&f);
    }
}

static amble_object add_drum(const fixture *f, double radius, double spin) {
    enum { staves = 48 };
    amble_shape_child children[staves];
    amble_shape_id stave = box_shape(f, xyz(1.2, 6, 0.4));
    for (int i = 0; i < staves; i++) {
        amble_quat turn = turn_about(xyz(0, 1, 0), 360.0 * i / staves);
        children[i] = (amble_shape_child){stave, turned(turn, xyz(0, 0, -radius - 0.2)), turn};
    }
    amble_shape_def shape = amble_default_shape_def(AMBLE_SHAPE_COMPOUND);
    shape.children = children;
    shape.child_count = staves;
    amble_body_def def = body_def(AMBLE_BODY_KINEMATIC, make_shape(f, &shape), xyz(0, 0, 0));
    def.spin = xyz(0, spin, 0);
    return add_body(f, &def);
}

static void a_spinning_drum_is_ridden_and_walked_inside(amble_mode mode) {
    const double radius = 6;
    SWEEP(spin, 20, -60) SWEEP(forward, 0, 1) {
        set_case("%g degrees a second, forward %g", spin, forward);
        fixture f = open_fixture(60, NULL);
        add_drum(&f, radius, spin);
        actor who = spawn(f.world, mode, xyz(0, 0, -radius), NULL);
        CHECK_OK(amble_character_drive(f.world, who.id, forward, 0));
        EACH_TICK(&f, 6) {
            CHECK(is_grounded(who));
            CHECK_NEAR(norm(feet_of(who)), radius, 0.02);
            pull_along(&f, who, middle_of(who));
        }
        double walked = forward * 4 * 6 / (radius - RADIUS) / to_radians(1);
        CHECK_VEC(feet_of(who), turned(turn_about(xyz(0, 1, 0), 6 * spin - walked), xyz(0, 0, -radius)),
                  0.15);
        close_fixture(&f);
    }
}

const test_case gravity_tests[] = {
    IN_BOTH_MODES(a_turned_world_is_walked_like_an_upright_one),
    IN_BOTH_MODES(a_fixed_up_ignores_gravity_until_it_is_released),
    IN_BOTH_MODES(flipped_gravity_lands_the_character_on_the_ceiling),
    IN_BOTH_MODES(a_small_planet_is_walked_around),
    IN_BOTH_MODES(a_spinning_drum_is_ridden_and_walked_inside),
    IN_BOTH_MODES(a_flipped_character_stays_on_its_side_of_a_sheet),
    END_OF_TESTS,
};
