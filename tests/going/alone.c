/* One walker and the level. */
#include "tests/going/outing.h"

static outing o;

typedef struct track {
    double length;
    double sharpest_turn; /* in degrees in a tick, beyond that of a curve of two radii */
    double facing_away;   /* seconds for which it faced over 30 degrees from where it went */
} track;

static track follow(double limit) {
    track seen = {0};
    amble_state before = state_of(o.walkers[0]);
    for (int left = ticks_in(&o.f, limit); left > 0 && trip_of(&o, 0).status == AMBLE_TRIP_GOING; left--) {
        run_outing_tick(&o);
        const amble_state now = state_of(o.walkers[0]);
        seen.length += apart(now.position, before.position);
        if (fmin(norm(now.velocity), norm(before.velocity)) > o.settings.move_speed / 2) {
            const double cosine = fmin(inner(unit(now.velocity), unit(before.velocity)), 1);
            seen.sharpest_turn =
                fmax(seen.sharpest_turn,
                     (acos(cosine) - apart(now.position, before.position) / (2 * RADIUS)) * 180 / HALF_TURN);
            seen.facing_away += inner(unit(now.velocity), now.facing) < cos_deg(30) ? o.f.tick : 0;
        }
        before = now;
    }
    return seen;
}

static void check_it_has_arrived(void) {
    CHECK_EQUAL(trip_of(&o, 0).status, AMBLE_TRIP_ARRIVED);
    for (int left = ticks_in(&o.f, 1); left > 0; left--) run_outing_tick(&o);
    CHECK_VEC(feet_of(o.walkers[0]), o.goals[0], 0.11);
    CHECK_VEC(state_of(o.walkers[0]).velocity, xyz(0, 0, 0), 1e-3);
}

static void it_goes_round_a_wall_smoothly_and_stops(amble_mode mode) {
    SWEEP(rate, 30, 60, 240) SWEEP(preset, 0, 1, 2, 3) {
        set_case("%g Hz, preset %g", rate, preset);
        open_outing(&o, rate, mode, (amble_preset)preset);
        add_floor(&o.f);
        add_wall(&o, -0.1, -5, 0.1, 2);
        add_walker(&o, xyz(-4, 0, 0), xyz(4.13, -0.21, 0));
        survey_outing(&o, 4.5, 0);
        send_all(&o);
        const track seen = follow(12);
        check_it_has_arrived();
        CHECK_RANGE(seen.length, 9.3, 10.4);
        CHECK_RANGE(seen.sharpest_turn, 0, 12);
        CHECK_RANGE(seen.facing_away, 0, 0.35);
        close_outing(&o);
    }
}

static void it_passes_the_hosts_waypoints_in_order(amble_mode mode) {
    open_outing(&o, 60, mode, AMBLE_PRESET_PEDESTRIAN);
    add_floor(&o.f);
    add_walker(&o, xyz(0, 0, 0), xyz(0, 0, 0));
    const amble_vec3 points[] = {{3, 0, 0}, {3, 3, 0}, {3, 3, 0}, {3, -1, 0}, {-2, -1, 0}};
    amble_trip trip = amble_default_trip(o.goals[0]);
    trip.waypoints = points;
    trip.waypoint_count = COUNT_OF(points);
    CHECK_OK(amble_navigator_go(o.navigator, o.walkers[0].id, &trip));
    size_t passed = 0;
    while (o.seconds < 20 && trip_of(&o, 0).status == AMBLE_TRIP_GOING) {
        run_outing_tick(&o);
        passed += passed < COUNT_OF(points) && apart(feet_of(o.walkers[0]), points[passed]) < RADIUS;
    }
    CHECK_EQUAL(passed, COUNT_OF(points));
    check_it_has_arrived();
    close_outing(&o);
}

static void it_learns_to_stop_on_ice(amble_mode mode) {
    SWEEP(start, -9, 5) {
        set_case("ice from %g", start);
        open_outing(&o, 60, mode, AMBLE_PRESET_DEFAULT);
        add_block(&o.f, xyz(-10, -5, -1), xyz(start, 5, 0));
        amble_surface ice = amble_default_surface();
        ice.slipperiness = 0.8;
        CHECK_OK(amble_world_set_surface(o.f.world, add_block(&o.f, xyz(start, -5, -1), xyz(30, 5, 0)), NULL,
                                         &ice));
        add_walker(&o, xyz(0, 0, 0), xyz(10, 0, 0));
        send_all(&o);
        follow(12);
        check_it_has_arrived();
        close_outing(&o);
    }
}

static void add_volume(amble_medium medium, amble_vec3 low, amble_vec3 high) {
    amble_body_def def =
        body_def(AMBLE_BODY_STATIC, box_shape(&o.f, minus(high, low)), times(plus(low, high), 0.5));
    def.sensor = true;
    amble_surface surface = amble_default_surface();
    surface.medium = medium;
    CHECK_OK(amble_world_set_surface(o.f.world, add_body(&o.f, &def), NULL, &surface));
}

/* A gap to jump, a ladder up a tower, a drop from that, and a pool to swim. */
static void add_assault_course(void) {
    add_block(&o.f, xyz(-11, -1, -3), xyz(-8, 1, 0));
    add_block(&o.f, xyz(-6.5, -1, -3), xyz(3, 1, 0));
    add_block(&o.f, xyz(-3, -1, 0), xyz(-1, 1, 3));
    add_volume(AMBLE_LADDER, xyz(-3.2, -0.4, 0), xyz(-3, 0.4, 3));
    add_block(&o.f, xyz(3, -1, -4), xyz(8, 1, -3));
    add_block(&o.f, xyz(3, -2, -4), xyz(8, -1, 9));
    add_block(&o.f, xyz(3, 1, -4), xyz(8, 2, 9));
    add_volume(AMBLE_WATER, xyz(3, -1, -3), xyz(8, 1, -0.1));
    add_block(&o.f, xyz(8, -1, -3), xyz(11, 1, 0));
}

static void it_jumps_climbs_drops_and_swims(amble_mode mode) {
    SWEEP(preset, AMBLE_PRESET_DEFAULT, AMBLE_PRESET_SHOOTER) {
        set_case("preset %g", preset);
        open_outing(&o, 60, mode, (amble_preset)preset);
        o.settings.move_speed = 4;
        add_assault_course();
        add_walker(&o, xyz(-10, 0, 0), xyz(10, 0, 0));
        survey_outing(&o, 12, 1);
        send_all(&o);
        bool did[AMBLE_CLIMBING + 1] = {0};
        while (o.seconds < 40 && trip_of(&o, 0).status == AMBLE_TRIP_GOING) {
            run_outing_tick(&o);
            did[state_of(o.walkers[0]).locomotion] = true;
        }
        CHECK(did[AMBLE_CLIMBING] && did[AMBLE_SWIMMING]);
        CHECK_EQUAL(trip_of(&o, 0).detours, 0);
        check_it_has_arrived();
        close_outing(&o);
    }
}

/* A wall with a near door and a far one. */
static void stage_two_doors(amble_mode mode, double near_width) {
    open_outing(&o, 60, mode, AMBLE_PRESET_PEDESTRIAN);
    add_floor(&o.f);
    add_wall(&o, -0.1, -9, 0.1, -near_width / 2);
    add_wall(&o, -0.1, near_width / 2, 0.1, 4);
    add_wall(&o, -0.1, 5.2, 0.1, 9);
    add_walker(&o, xyz(-3, 0, 0), xyz(3, 0, 0));
    survey_outing(&o, 6, 0);
    send_all(&o);
}

static void it_takes_another_door_when_one_is_shut(amble_mode mode) {
    SWEEP(width, 1.2, 5) {
        set_case("%g m wide", width);
        stage_two_doors(mode, width);
        add_wall(&o, -0.1, -width / 2, 0.1, width / 2);
        follow(16);
        check_it_has_arrived();
        CHECK_EQUAL(trip_of(&o, 0).detours, 1);
        close_outing(&o);
    }
}

static void it_takes_another_door_when_a_player_stands_in_one(void) {
    stage_two_doors(AMBLE_KINEMATIC, 1);
    add_walker(&o, xyz(0, 0, 0), xyz(0, 0, 0));
    follow(20);
    check_it_has_arrived();
    CHECK_VEC(feet_of(o.walkers[1]), xyz(0, 0, 0), 0.02);
    close_outing(&o);
}

static void it_waits_for_a_way_to_open_and_then_gives_up(void) {
    SWEEP(opens, 0, 1) {
        set_case("opens: %g", opens);
        stage_two_doors(AMBLE_KINEMATIC, 1.2);
        const amble_object near = add_wall(&o, -0.1, -0.6, 0.1, 0.6);
        add_wall(&o, -0.1, 4, 0.1, 5.2);
        follow(5);
        CHECK_EQUAL(trip_of(&o, 0).status, AMBLE_TRIP_GOING);
        if (opens > 0) CHECK_OK(amble_sim_destroy_body(o.f.sim, near));
        follow(6);
        CHECK_EQUAL(trip_of(&o, 0).status, opens > 0 ? AMBLE_TRIP_ARRIVED : AMBLE_TRIP_NO_WAY);
        CHECK_VEC(state_of(o.walkers[0]).wanted_velocity, xyz(0, 0, 0), 0);
        close_outing(&o);
    }
}

static void it_says_at_once_that_a_goal_is_out_of_reach(void) {
    const amble_vec3 goals[] = {{1.2, 0, 0}, {0, 0, 3}, {-2, 0, 5}, {90, 0, 0}};
    open_outing(&o, 60, AMBLE_KINEMATIC, AMBLE_PRESET_DEFAULT);
    add_floor(&o.f);
    add_wall(&o, -0.1, -9, 0.1, 9);
    add_walker(&o, xyz(-3, 0, 0), goals[0]);
    survey_outing(&o, 4, 1);
    run_outing_tick(&o);
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        o.goals[0] = goals[i];
        send_all(&o);
        CHECK_EQUAL(trip_of(&o, 0).status, AMBLE_TRIP_NO_WAY);
    }
    close_outing(&o);
}

static void it_gets_as_near_as_it_can_to_a_goal_against_a_wall(void) {
    stage_two_doors(AMBLE_KINEMATIC, 1.2);
    o.goals[0] = xyz(-0.15, 2, 0);
    send_all(&o);
    CHECK_EQUAL(run_outing(&o, 5), 1);
    CHECK_VEC(feet_of(o.walkers[0]), xyz(-0.4, 2, 0), 0.2);
    close_outing(&o);
}

static void with_no_survey_it_steps_round_a_post_and_stops_at_a_cliff(amble_mode mode) {
    open_outing(&o, 60, mode, AMBLE_PRESET_DEFAULT);
    add_block(&o.f, xyz(-5, -5, -1), xyz(5, 5, 0));
    add_wall(&o, -0.5, -0.5, 0.5, 0.5);
    add_walker(&o, xyz(-3, 0, 0), xyz(3, 0, 0));
    send_all(&o);
    follow(6);
    check_it_has_arrived();
    o.goals[0] = xyz(9, 0, 0);
    send_all(&o);
    follow(10);
    CHECK_EQUAL(trip_of(&o, 0).status, AMBLE_TRIP_NO_WAY);
    CHECK(is_grounded(o.walkers[0]));
    close_outing(&o);
}

static void it_finds_a_new_route_from_where_it_is_thrown(amble_mode mode) {
    stage_two_doors(mode, 1.2);
    follow(1);
    CHECK_OK(amble_character_teleport(o.f.world, o.walkers[0].id, xyz(-1, -5, 2)));
    follow(12);
    check_it_has_arrived();
    close_outing(&o);
}

static void it_keeps_out_of_the_way_of_a_moving_body(amble_mode mode) {
    SWEEP(angle, 90, 135, 180) {
        set_case("at %g degrees", angle);
        open_outing(&o, 60, mode, AMBLE_PRESET_PEDESTRIAN);
        add_floor(&o.f);
        add_walker(&o, xyz(-4, 0, 0), xyz(4, 0, 0));
        const amble_vec3 velocity = xyz(2 * cos_deg(angle), 2 * sin_deg(angle), 0);
        const amble_object cart =
            add_mover(&o.f, plus(times(velocity, -3), xyz(0, 0, 0.6)), xyz(1, 1, 1), velocity);
        send_all(&o);
        while (o.seconds < 10 && trip_of(&o, 0).status == AMBLE_TRIP_GOING) {
            const amble_obstacle obstacle = {
                sizeof obstacle, body_state(&o.f, cart).position, velocity, sqrt(0.5), 1, false};
            CHECK_OK(amble_navigator_set_obstacles(o.navigator, &obstacle, 1));
            run_outing_tick(&o);
            CHECK_RANGE(apart(plus(feet_of(o.walkers[0]), xyz(0, 0, 0.6)), body_state(&o.f, cart).position),
                        RADIUS + 0.7, 99);
        }
        check_it_has_arrived();
        close_outing(&o);
    }
}

static void it_waits_for_an_unfinished_survey_unless_the_way_is_clear(void) {
    open_outing(&o, 60, AMBLE_KINEMATIC, AMBLE_PRESET_DEFAULT);
    add_floor(&o.f);
    add_wall(&o, -0.1, -2, 0.1, 2);
    add_walker(&o, xyz(-3, 0, 0), xyz(-3, 30, 0));
    const amble_surveyor surveyor = {o.f.world, o.walkers[0].id};
    amble_survey_def def = amble_default_survey_def(1);
    def.surveyors = &surveyor;
    def.surveyor_count = 1;
    CHECK_OK(amble_survey_create(&def, &o.survey));
    CHECK_OK(amble_navigator_set_survey(o.navigator, o.walkers[0].id, o.survey));
    send_all(&o);
    CHECK(!trip_of(&o, 0).awaits_survey);
    o.goals[0] = xyz(3, 0, 0);
    send_all(&o);
    bool done = false;
    while (o.seconds < 5 && trip_of(&o, 0).awaits_survey) {
        CHECK_VEC(feet_of(o.walkers[0]), xyz(-3, 0, 0), TOUCH);
        CHECK_OK(amble_survey_advance(o.survey, &done));
        run_outing_tick(&o);
    }
    CHECK(o.seconds > 0 && !done);
    follow(4);
    check_it_has_arrived();
    close_outing(&o);
}

const test_case alone_tests[] = {IN_BOTH_MODES(it_goes_round_a_wall_smoothly_and_stops),
                                 IN_BOTH_MODES(it_passes_the_hosts_waypoints_in_order),
                                 IN_BOTH_MODES(it_learns_to_stop_on_ice),
                                 IN_BOTH_MODES(it_jumps_climbs_drops_and_swims),
                                 IN_BOTH_MODES(it_takes_another_door_when_one_is_shut),
                                 ONCE(it_takes_another_door_when_a_player_stands_in_one),
                                 ONCE(it_waits_for_a_way_to_open_and_then_gives_up),
                                 ONCE(it_says_at_once_that_a_goal_is_out_of_reach),
                                 ONCE(it_gets_as_near_as_it_can_to_a_goal_against_a_wall),
                                 IN_BOTH_MODES(with_no_survey_it_steps_round_a_post_and_stops_at_a_cliff),
                                 IN_BOTH_MODES(it_finds_a_new_route_from_where_it_is_thrown),
                                 IN_BOTH_MODES(it_keeps_out_of_the_way_of_a_moving_body),
                                 ONCE(it_waits_for_an_unfinished_survey_unless_the_way_is_clear),
                                 END_OF_TESTS};
