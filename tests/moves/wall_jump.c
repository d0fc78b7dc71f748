#include "amble/moves/dash.h"
#include "tests/moves/walls.h"

static const double speed = 4, seconds = 0.2;

static void fall_by_wall(rig *r, amble_mode mode, double gap, const amble_settings *settings) {
    drop(r, mode, xyz(AT_WALL - gap, 0, 0), settings);
    give_wall_jump(r->who);
    run_for(&r->f, 0.3);
    r->start = feet_of(r->who);
}

static void a_jump_kicks_off_the_wall(amble_mode mode) {
    SWEEP(mesh, 0, 1) AT_EACH_RATE(r) {
        r.f.mesh_blocks = mesh != 0;
        add_wall(&r.f, 30);
        fall_by_wall(&r, mode, 0, NULL);
        CHECK(state_of(r.who).can_jump);
        jump(&r, 5);
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(-speed, 0, 5 - GRAVITY / 2), EXACT);
    }
}

static void input_into_the_wall_waits_and_then_comes_back(amble_mode mode) {
    SWEEP(sliding, 0, 1) AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        fall_by_wall(&r, mode, 0, NULL);
        if (sliding != 0) give_wall_slide(r.who);
        walk(r.who, 2, 1);
        for (int i = 0; i < 2; i++) { /* nothing of the first kick is left in the second */
            run_for(&r.f, 0.6);
            CHECK_NEAR(feet_of(r.who).x, AT_WALL, TOUCH);
            r.start = feet_of(r.who);
            jump(&r, 5);
            run_for(&r.f, 0.1);
            CHECK_VEC(state_of(r.who).velocity, xyz(-speed, 1, 5 - 0.1 * GRAVITY), EXACT);
            run_for(&r.f, 0.2);
            CHECK_NEAR(travel(&r).x, -speed * seconds + 2 * (0.3 - seconds), EXACT);
        }
    }
}

static void a_wall_gives_one_jump_and_spares_the_air_jump(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_settings settings = amble_default_settings(1);
        settings.air_jumps = 1;
        add_wall(&r.f, 30);
        fall_by_wall(&r, mode, 0, &settings);
        for (int i = 0; i < 9; i++) {
            jump(&r, 5);
            run_tick(&r.f);
        }
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_JUMPED, NULL), 2);
        CHECK_NEAR(state_of(r.who).velocity.x, -speed, EXACT);
    }
}

static void there_is_no_kick_without_a_wall_to_touch(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        fall_by_wall(&r, mode, 0.03, NULL);
        CHECK(!state_of(r.who).can_jump);
        CHECK_OK(amble_character_teleport(WHO(r), xyz(AT_WALL, 0, 0)));
        run_tick(&r.f);
        CHECK(state_of(r.who).can_jump);
        CHECK_OK(amble_character_teleport(WHO(r), xyz(-5, 0, 0)));
        jump(&r, 5);
        run_tick(&r.f);
        CHECK_EQUAL(drain_events(r.f.world, AMBLE_EVENT_JUMPED, NULL), 0);

        /* The backdrop of a 2.5D game is no wall. */
        CHECK_OK(amble_character_teleport(WHO(r), xyz(AT_WALL, 0, 0)));
        CHECK_OK(amble_character_set_plane_normal(WHO(r), &(amble_vec3){1, 0, 0}));
        run_tick(&r.f);
        CHECK(!state_of(r.who).can_jump);
    }
}

static void a_jump_from_the_ground_goes_straight_up(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        add_floor(&r.f);
        enter(&r, mode, xyz(AT_WALL, 0, 0), NULL);
        give_wall_jump(r.who);
        jump(&r, 5);
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(0, 0, 2.5 - GRAVITY / 8), EXACT);
    }
}

static void the_jump_is_relative_to_a_moving_wall(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_moving_wall(&r.f, 30, xyz(-1, 0, 3));
        fall_by_wall(&r, mode, 0.1, NULL);
        jump(&r, 5);
        run_for(&r.f, 0.1);
        CHECK_VEC(state_of(r.who).velocity, xyz(-1 - speed, 0, 3 + 5 - 0.1 * GRAVITY), 0.01);
    }
}

static void a_wall_jump_ends_a_dash_whichever_was_added_first(amble_mode mode) {
    SWEEP(dash_first, 0, 1) AT_EACH_RATE(r) {
        AMBLE_SIZED(amble_dash_def, dash);
        CHECK_OK(amble_dash_def_init(&dash, 1));
        add_wall(&r.f, 30);
        drop(&r, mode, xyz(AT_WALL, 0, 0), NULL);
        if (dash_first != 0) CHECK_OK(amble_dash_add(WHO(r), &dash));
        give_wall_jump(r.who);
        CHECK_OK(amble_dash_add(WHO(r), &dash));
        CHECK_OK(amble_dash_start(WHO(r), xyz(0, 1, 0)));
        run_for(&r.f, 0.1);
        jump(&r, 5);
        run_for(&r.f, 0.1);
        CHECK_VEC(state_of(r.who).velocity, xyz(-speed, 12, 5 - 0.1 * GRAVITY), EXACT);
    }
}

static void cue_chimney(actor who, double time, double tick) {
    if (is_due(time, tick, 0)) walk(who, 2, 0.3);
    if (is_due(time, tick, 0.1) || is_due(time, tick, 0.5) || is_due(time, tick, 1.2)) queue_jump(who, 5);
    if (is_due(time, tick, 0.6)) walk(who, -2, 0);
}

static void a_wall_jump_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{0, -9, 0}, {1, 9, 9}}, {{-3, -9, 0}, {-2, 9, 9}}};
    const play chimney = {blocks, COUNT_OF(blocks), {-0.7, 0, 0}, 1.8, give_wall_jump, cue_chimney};
    check_same_on_a_ship(&chimney, mode, 0.01);
    check_replays(&chimney, mode);
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    CHECK_DEF_REFUSED(r.who, wall_jump);
    CHECK_FIELD_REFUSED(r.who, wall_jump, speed);
    CHECK_FIELD_REFUSED(r.who, wall_jump, seconds);
    CHECK_FIELD_REFUSED(r.who, wall_jump, reach);
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(a_jump_kicks_off_the_wall),
                               IN_BOTH_MODES(input_into_the_wall_waits_and_then_comes_back),
                               IN_BOTH_MODES(a_wall_gives_one_jump_and_spares_the_air_jump),
                               IN_BOTH_MODES(there_is_no_kick_without_a_wall_to_touch),
                               IN_BOTH_MODES(a_jump_from_the_ground_goes_straight_up),
                               IN_BOTH_MODES(the_jump_is_relative_to_a_moving_wall),
                               IN_BOTH_MODES(a_wall_jump_ends_a_dash_whichever_was_added_first),
                               IN_BOTH_MODES(a_wall_jump_obeys_the_laws),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("wall_jump", (const test_case *const[]){tests, NULL}, argc, argv);
}
