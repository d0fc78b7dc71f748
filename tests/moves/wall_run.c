#include "amble/moves/quake.h"
#include "tests/moves/walls.h"

static const double seconds = 0.93, share = 0.1;

static void give_run(actor who) {
    amble_wall_run_def def = wall_run_def();
    def.seconds = seconds;
    CHECK_OK(amble_wall_run_add(who.world, who.id, &def));
}

static void start_run(rig *r, amble_mode mode, double x, double y) {
    drop(r, mode, xyz(AT_WALL - 0.05, 0, 0), NULL);
    give_run(r->who);
    walk(r->who, x, y);
}

static void run_up_to_wall(rig *r) {
    run_until_active(r, AMBLE_WALL_RUN, true);
    r->start = feet_of(r->who);
}

static double drop_in(double time) {
    return GRAVITY / 2 * (share * time * time + (1 - share) * pow(fmax(time - seconds, 0), 2));
}

static void a_fall_that_is_faster_than_the_run_is_not_caught(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        start_run(&r, mode, 0, 0);
        run_for(&r.f, 0.6);
        walk(r.who, 0, 5);
        run_for(&r.f, 0.4);
        CHECK_NEAR(travel(&r).z, -GRAVITY / 2, EXACT);
    }
}

static void a_run_sinks_slowly_for_its_time(amble_mode mode) {
    SWEEP(mesh, 0, 1) AT_EACH_RATE(r) {
        r.f.mesh_blocks = mesh != 0;
        add_wall(&r.f, 30);
        start_run(&r, mode, 0, 5);
        run_up_to_wall(&r);
        run_for(&r.f, 1.5);
        CHECK_VEC(travel(&r), xyz(0.05, 7.5, -drop_in(1.5)), EXACT);
    }
}

static void slow_input_or_input_into_the_wall_is_no_run(amble_mode mode) {
    SWEEP(into, 0, 5) AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        start_run(&r, mode, into, 1.9);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).z, -GRAVITY / 2, EXACT);
    }
}

static void a_run_begins_at_the_top_of_a_jump_and_again_after_landing(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        add_floor(&r.f);
        enter(&r, mode, xyz(AT_WALL, 0, 0), NULL);
        give_run(r.who);
        walk(r.who, 0, 4);
        for (int i = 0; i < 2; i++) {
            jump(&r, 5);
            CHECK_NEAR(run_until_active(&r, AMBLE_WALL_RUN, true), 5 / GRAVITY, r.f.tick);
            CHECK_NEAR(travel(&r).z, 25 / (2 * GRAVITY), 4 * peak_error(&r));
            CHECK_NEAR(run_until_active(&r, AMBLE_WALL_RUN, false), seconds, r.f.tick);
            run_until_grounded(&r, true);
        }
    }
}

static void a_run_that_is_broken_off_is_over(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        start_run(&r, mode, 0, 5);
        run_up_to_wall(&r);
        walk(r.who, 0, 0);
        run_for(&r.f, 0.1);
        walk(r.who, 0, 5);
        run_for(&r.f, 0.4);
        CHECK_NEAR(travel(&r).z, -GRAVITY / 8, EXACT);
    }
}

static void a_wall_jump_leads_to_a_run_on_the_wall_opposite(amble_mode mode) {
    SWEEP(slide_last, 0, 1) AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        add_block(&r.f, xyz(-3, -30, -30), xyz(-2, 30, 30));
        drop(&r, mode, xyz(AT_WALL, 0, 0), NULL);
        if (slide_last == 0) give_wall_slide(r.who);
        give_run(r.who);
        give_wall_jump(r.who);
        give_wall_slide(r.who);
        walk(r.who, 1, 5);
        run_up_to_wall(&r);
        run_for(&r.f, 0.5);
        jump(&r, 5);
        run_for(&r.f, 0.1);
        CHECK_VEC(state_of(r.who).velocity, xyz(-4, 5, 5 - 0.1 * GRAVITY), EXACT);
        walk(r.who, -1, 5);
        run_up_to_wall(&r);
        run_for(&r.f, 0.9);
        CHECK_VEC(travel(&r), xyz(0, 4.5, -drop_in(0.9)), TOUCH);
        run_for(&r.f, 0.5);
        CHECK_NEAR(state_of(r.who).velocity.z, -wall_slide_def().speed, EXACT);
    }
}

static void a_run_is_relative_to_a_moving_wall(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_moving_wall(&r.f, 30, xyz(0, -3, 2));
        start_run(&r, mode, 0, 5);
        run_up_to_wall(&r);
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(0.05, (5 - 3) * 0.5, 2 * 0.5 - drop_in(0.5)), 0.01);
    }
}

static void a_run_keeps_its_pace_under_quake_air_control(amble_mode mode) {
    AT_EACH_RATE(r) {
        AMBLE_SIZED(amble_quake_def, quake);
        CHECK_OK(amble_quake_def_init(&quake, 1));
        add_wall(&r.f, 30);
        add_floor(&r.f);
        enter(&r, mode, xyz(AT_WALL, 0, 0), NULL);
        give_run(r.who);
        CHECK_OK(amble_quake_add(WHO(r), &quake));
        walk(r.who, 0, 5);
        run_for(&r.f, 1);
        jump(&r, 5);
        run_up_to_wall(&r);
        run_for(&r.f, 0.8);
        CHECK_VEC(travel(&r), xyz(0, 4, -drop_in(0.8)), EXACT);
    }
}

static void cue_run(actor who, double time, double tick) {
    if (is_due(time, tick, 0)) walk(who, 1, 4);
    if (is_due(time, tick, 0.1)) queue_jump(who, 5);
}

static void a_wall_run_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{0, -9, 0}, {1, 9, 5}}};
    const play run = {blocks, COUNT_OF(blocks), {-0.6, -4, 0}, 2.1, give_run, cue_run};
    check_same_on_a_ship(&run, mode, 0.01);
    check_replays(&run, mode);
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_DEF_REFUSED(r.who, wall_run);
    CHECK_FIELD_REFUSED(r.who, wall_run, seconds);
    CHECK_FIELD_REFUSED(r.who, wall_run, gravity_share);
    CHECK_FIELD_REFUSED(r.who, wall_run, min_speed);
    CHECK_FIELD_REFUSED(r.who, wall_run, reach);
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(a_run_sinks_slowly_for_its_time),
                               IN_BOTH_MODES(a_fall_that_is_faster_than_the_run_is_not_caught),
                               IN_BOTH_MODES(slow_input_or_input_into_the_wall_is_no_run),
                               IN_BOTH_MODES(a_run_begins_at_the_top_of_a_jump_and_again_after_landing),
                               IN_BOTH_MODES(a_run_that_is_broken_off_is_over),
                               IN_BOTH_MODES(a_wall_jump_leads_to_a_run_on_the_wall_opposite),
                               IN_BOTH_MODES(a_run_is_relative_to_a_moving_wall),
                               IN_BOTH_MODES(a_run_keeps_its_pace_under_quake_air_control),
                               IN_BOTH_MODES(a_wall_run_obeys_the_laws),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("wall_run", (const test_case *const[]){tests, NULL}, argc, argv);
}
