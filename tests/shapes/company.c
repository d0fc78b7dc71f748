/* Shapes with everything else: other characters, bodies, platforms, volumes, queries and rollback. */
#include "tests/moves/twins.h"
#include "tests/shapes/shaped.h"

static void any_two_shapes_meet_at_their_surfaces(amble_mode mode) {
    EACH_SHAPE(shape) SWEEP(other, AMBLE_CAPSULE, AMBLE_CYLINDER, AMBLE_BOX, AMBLE_LYING_CAPSULE) {
        set_case("shapes %g and %g", shape, other);
        const amble_settings settings = shaped(shape), others = shaped(other);
        rig r = shaped_rig(mode, &settings, 60, false, xyz(0, 0, 0));
        const actor still = spawn_settled(&r.f, mode, xyz(3, 0, 0), &others);
        const double apart_in_touch = reach_of(shape, 0) + reach_of(other, 0);
        AMBLE_SIZED(amble_contact, hit);
        CHECK_OK(amble_character_sweep(WHO(r), feet_of(r.who), xyz(9, 0, 0), &hit));
        CHECK_NEAR(hit.distance, 3 - apart_in_touch, TOUCH);
        walk(r.who, 3, 0);
        run_for(&r.f, 1);
        CHECK_VEC(feet_of(r.who), xyz(3 - apart_in_touch, 0, 0), TOUCH);
        CHECK_VEC(feet_of(still), xyz(3, 0, 0), TOUCH);
        CHECK_EQUAL(state_of(r.who).contact_count, 2);
        close_fixture(&r.f);
    }
}

static void a_pile_of_mixed_shapes_parts(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor pile[8];
    for (size_t i = 0; i < COUNT_OF(pile); i++) {
        const amble_settings settings = shaped((double)(i % 4));
        pile[i] = spawn(f.world, mode, xyz(0, 0, 0), &settings);
    }
    run_for(&f, 3);
    for (const actor *who = pile; who < pile + COUNT_OF(pile); who++) {
        bool fits = false;
        CHECK_OK(amble_character_fits(who->world, who->id, NULL, state_of(*who).height, &fits));
        CHECK(fits && is_grounded(*who) && norm(feet_of(*who)) < 4);
    }
    close_fixture(&f);
}

static void it_pushes_a_crate_and_bears_one(amble_mode mode) {
    EACH_SHAPE(shape) {
        set_case("shape %g", shape);
        const amble_settings settings = shaped(shape);
        rig r = shaped_rig(mode, &settings, 60, false, xyz(0, 0, 0));
        const double height = state_of(r.who).height;
        const amble_object crate = add_crate(&r.f, xyz(2, 0, 0.5), xyz(1, 1, 1), 20),
                           hat = add_crate(&r.f, xyz(0.2, 0, height + 0.06), xyz(0.1, 0.3, 0.1), 1);
        run_for(&r.f, 1);
        CHECK_NEAR(body_state(&r.f, hat).position.z, height + 0.05, 0.01);
        CHECK_OK(amble_sim_destroy_body(r.f.sim, hat));
        walk(r.who, 1, 0);
        run_for(&r.f, 3);
        CHECK_RANGE(feet_of(r.who).x, 2.7, 3.01);
        CHECK_NEAR(body_state(&r.f, crate).position.x - feet_of(r.who).x, 0.5 + reach_of(shape, 0), 0.03);
        close_fixture(&r.f);
    }
}

static void it_floats_and_climbs(amble_mode mode) {
    EACH_SHAPE(shape) {
        set_case("shape %g", shape);
        const amble_settings settings = shaped(shape);
        const amble_surface water = medium_surface(AMBLE_WATER), ladder = medium_surface(AMBLE_LADDER);
        rig r = {.f = open_on_floor(60, false)};
        add_volume(&r.f, xyz(-9, -9, 0), xyz(2, 9, 4), &water);
        add_block(&r.f, xyz(2, -9, 0), xyz(30, 9, 6));
        add_volume(&r.f, xyz(1.8, -0.5, 0), xyz(2, 0.5, 6.5), &ladder);
        drop(&r, mode, xyz(0, 0, 1), &settings);
        run_for(&r.f, 12);
        CHECK_NEAR(state_of(r.who).submerged, 1 / water.buoyancy, 0.01);
        walk(r.who, 2, 0);
        run_for(&r.f, 4);
        CHECK(is_grounded(r.who));
        CHECK_NEAR(feet_of(r.who).z, 6, TOUCH);
        close_fixture(&r.f);
    }
}

static void become_box(actor who) {
    const amble_settings settings = shaped(AMBLE_BOX);
    apply_settings(who, &settings);
}

static void cue_errand(actor who, double time, double tick) {
    if (is_due(time, tick, 0)) CHECK_OK(amble_character_drive(who.world, who.id, 1, 0.2));
    if (is_due(time, tick, 0.3)) queue_jump(who, 4);
    SWEEP(shape, AMBLE_CYLINDER, AMBLE_LYING_CAPSULE) {
        const amble_settings settings = shaped(shape);
        if (is_due(time, tick, 0.5 + 0.4 * shape)) apply_settings(who, &settings);
    }
}

static void shapes_obey_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{1, -9, 0}, {9, 9, 0.3}}, {{4.5, -9, 0}, {5, 9, 5}}};
    const play errand = {blocks, COUNT_OF(blocks), {0, 0, 0}, 2.2, become_box, cue_errand};
    check_same_on_a_ship(&errand, mode, 0.02);
    check_replays(&errand, mode);
}

static void widen_bounds(void *bounds, amble_vec3 from, amble_vec3 to, amble_vec3 colour) {
    amble_vec3 *high = bounds;
    (void)colour;
    *high = xyz(fmin(high->x, fmin(from.x, to.x)), fmax(high->y, fmax(from.y, to.y)),
                fmax(high->z, fmax(from.z, to.z)));
}

static void it_is_drawn_as_it_is(void) {
    EACH_SHAPE(shape) {
        set_case("shape %g", shape);
        const amble_settings settings = shaped(shape);
        rig r = {.f = open_fixture(60, NULL)};
        drop(&r, AMBLE_KINEMATIC, xyz(0, 0, 0), &settings);
        amble_vec3 bounds = {0, 0, 0};
        CHECK_OK(amble_world_debug_draw(r.f.world, widen_bounds, &bounds));
        CHECK_VEC(bounds, xyz(-reach_of(shape, 0), RADIUS, state_of(r.who).height), 1e-9);
        close_fixture(&r.f);
    }
}

const test_case company_tests[] = {IN_BOTH_MODES(any_two_shapes_meet_at_their_surfaces),
                                   IN_BOTH_MODES(a_pile_of_mixed_shapes_parts),
                                   IN_BOTH_MODES(it_pushes_a_crate_and_bears_one),
                                   IN_BOTH_MODES(it_floats_and_climbs),
                                   IN_BOTH_MODES(shapes_obey_the_laws),
                                   ONCE(it_is_drawn_as_it_is),
                                   END_OF_TESTS};
