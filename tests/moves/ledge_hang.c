#include "tests/moves/walls.h"

/* Of the feet, under a ledge at z = 0. */
static const double hanging = -HEIGHT - 0.1;
static const double shimmy_speed = 1.5, climb_speed = 3, climb_delay = 0.4;

static void catch_ledge(rig *r, amble_mode mode) {
    drop(r, mode, xyz(AT_WALL, 0, -0.5), NULL);
    give_ledge_hang(r->who);
    walk(r->who, 2, 0);
    run_until_active(r, AMBLE_LEDGE_HANG, true);
    walk(r->who, 0, 0);
    run_for(&r->f, 0.4);
    r->start = feet_of(r->who);
}

static void a_fall_at_any_speed_ends_in_a_still_hang(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(thickness, 0.05, 30) SWEEP(speed, 0, 25) AT_EACH_RATE(r) {
        set_case("%g Hz, mesh %g, %g m thick, %g m/s", 1 / r.f.tick, mesh, thickness, speed);
        r.f.mesh_blocks = mesh != 0;
        add_block(&r.f, xyz(0, -9, -thickness), xyz(4, 9, 0));
        drop(&r, mode, xyz(AT_WALL, 0, -0.4), NULL);
        give_ledge_hang(r.who);
        CHECK_OK(amble_character_launch(WHO(r), xyz(0, 0, -speed)));
        walk(r.who, 2, 0);
        run_until_active(&r, AMBLE_LEDGE_HANG, true);
        walk(r.who, 0, 0);
        run_for(&r.f, 1);
        CHECK_VEC(feet_of(r.who), xyz(AT_WALL, 0, hanging), TOUCH);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, 0), EXACT);
    }
}

static void nothing_is_caught_without_input_or_over_near_ground(amble_mode mode) {
    SWEEP(ground, -5, -1.8) AT_EACH_RATE(r) {
        add_wall(&r.f, 0);
        add_block(&r.f, xyz(-9, -9, -9), xyz(0, 9, ground));
        drop(&r, mode, xyz(AT_WALL, 0, -0.5), NULL);
        give_ledge_hang(r.who);
        walk(r.who, ground < hanging ? 0 : 2, 1);
        EACH_TICK(&r.f, 1.1) CHECK(!is_active(r.who, AMBLE_LEDGE_HANG));
        CHECK_NEAR(feet_of(r.who).z, ground, TOUCH);
    }
}

static void a_shimmy_stops_at_the_end_of_the_ledge(amble_mode mode) {
    SWEEP(side, -1, 1) AT_EACH_RATE(r) {
        add_block(&r.f, xyz(0, -2, -9), xyz(4, 2, 0));
        catch_ledge(&r, mode);
        walk(r.who, 0, 4 * side);
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(0, side * shimmy_speed, 0), EXACT);
        run_for(&r.f, 1);
        CHECK_RANGE(side * feet_of(r.who).y, 2 - RADIUS / 2 - EXACT, 2);
        CHECK_NEAR(feet_of(r.who).z, hanging, TOUCH);
    }
}

static void a_shimmy_follows_a_round_tower_that_turns_and_rises(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_body_def def =
            body_def(AMBLE_BODY_KINEMATIC, round_shape(&r.f, AMBLE_SHAPE_CYLINDER, 2, 8), xyz(2, 0, -4));
        def.velocity = xyz(0, 0, 1);
        def.spin = xyz(0, 0, 45);
        const amble_object tower = add_body(&r.f, &def);
        catch_ledge(&r, mode);
        const amble_vec3 axis = xyz(2, 0, 0), first = minus(xyz(r.start.x, r.start.y, 0), axis);
        amble_vec3 out = first;
        EACH_TICK(&r.f, 2) {
            out = minus(xyz(feet_of(r.who).x, feet_of(r.who).y, 0), axis);
            const amble_vec3 along = unit(outer(xyz(0, 0, 1), out));
            walk(r.who, along.x, along.y);
        }
        CHECK_NEAR(norm(out), 2 + RADIUS, 0.01);
        CHECK_NEAR(acos(inner(unit(out), unit(first))), 2 * (to_radians(45) + 1 / (2 + RADIUS)), 0.03);
        CHECK_NEAR(feet_of(r.who).z, body_state(&r.f, tower).position.z + 4 + hanging, TOUCH);
    }
}

static void it_climbs_up_after_the_delay_if_there_is_room(amble_mode mode) {
    SWEEP(roof, 1, 2) SWEEP(with_mantle, 0, 1) AT_EACH_RATE(r) {
        add_wall(&r.f, 0);
        add_block(&r.f, xyz(0, -9, roof), xyz(4, 9, 9));
        catch_ledge(&r, mode);
        if (with_mantle != 0) give_mantle(r.who);
        walk(r.who, 2, 0);
        run_for(&r.f, climb_delay + 0.2);
        CHECK_NEAR(travel(&r).z, roof > HEIGHT ? 0.2 * climb_speed : 0, EXACT);
        walk(r.who, 0, 0);
        EACH_TICK(&r.f, 1) CHECK(feet_of(r.who).z < TOUCH);
        CHECK_EQUAL(is_grounded(r.who), roof > HEIGHT);
    }
}

static void it_lets_go_or_jumps_from_rest(amble_mode mode) {
    for (int way = 0; way < 3; way++) AT_EACH_RATE(r) {
            add_wall(&r.f, 0);
            catch_ledge(&r, mode);
            walk(r.who, way == 0 ? -2 : 2, 0);
            if (way == 1) CHECK_OK(amble_ledge_hang_release(WHO(r)));
            if (way == 2) jump(&r, 5);
            run_for(&r.f, 0.5);
            CHECK_VEC(travel(&r), xyz(way == 0 ? -1 : 0, 0, (way == 2 ? 2.5 : 0) - GRAVITY / 8), TOUCH);
        }
}

static void it_falls_when_the_ledge_goes(amble_mode mode) {
    AT_EACH_RATE(r) {
        const amble_object wall = add_wall(&r.f, 0);
        catch_ledge(&r, mode);
        CHECK_OK(amble_sim_destroy_body(r.f.sim, wall));
        run_for(&r.f, 0.5);
        CHECK_NEAR(state_of(r.who).velocity.z, -0.5 * GRAVITY, GRAVITY * r.f.tick + EXACT);
    }
}

static void cue_hang(actor who, double time, double tick) {
    if (is_due(time, tick, 0) || is_due(time, tick, 1.2)) walk(who, 2, 0);
    if (is_due(time, tick, 0.1)) queue_jump(who, 4);
    if (is_due(time, tick, 0.8)) walk(who, 0, 1);
}

static void a_hang_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{0, -9, 0}, {9, 9, 2.5}}};
    const play hang = {blocks, COUNT_OF(blocks), {-0.6, 0, 0}, 2.6, give_ledge_hang, cue_hang};
    check_same_on_a_ship(&hang, mode, 0.01);
    check_replays(&hang, mode);
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_DEF_REFUSED(r.who, ledge_hang);
    CHECK_FIELD_REFUSED(r.who, ledge_hang, reach);
    CHECK_FIELD_REFUSED(r.who, ledge_hang, shimmy_speed);
    CHECK_FIELD_REFUSED(r.who, ledge_hang, climb_speed);
    CHECK_FIELD_REFUSED(r.who, ledge_hang, climb_delay);
    CHECK_REFUSED(amble_ledge_hang_release(WHO(r)), AMBLE_NOT_FOUND, "movement mode");
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(a_fall_at_any_speed_ends_in_a_still_hang),
                               IN_BOTH_MODES(nothing_is_caught_without_input_or_over_near_ground),
                               IN_BOTH_MODES(a_shimmy_stops_at_the_end_of_the_ledge),
                               IN_BOTH_MODES(a_shimmy_follows_a_round_tower_that_turns_and_rises),
                               IN_BOTH_MODES(it_climbs_up_after_the_delay_if_there_is_room),
                               IN_BOTH_MODES(it_lets_go_or_jumps_from_rest),
                               IN_BOTH_MODES(it_falls_when_the_ledge_goes),
                               IN_BOTH_MODES(a_hang_obeys_the_laws),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("ledge_hang", (const test_case *const[]){tests, NULL}, argc, argv);
}
