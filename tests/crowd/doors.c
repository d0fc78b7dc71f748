/* Any door wider than a capsule drains. The wall is at x = 0, and the walkers come from below that. */
#include "tests/crowd/throng.h"

typedef enum approach { AIMING, FIXED_HEADINGS, FUNNEL, ONE_HEADING } approach;

typedef struct doorway {
    fixture f;
    throng all;
    approach approach;
    double width, aim_x;
    double speeds[MAX_THRONG];
    amble_vec3 headings[MAX_THRONG];
    int player; /* who does not give way, or -1 */
} doorway;

static void add_plain_wall(const fixture *f, double width) {
    add_block(f, xyz(-0.1, width / 2, 0), xyz(0.1, 90, 3));
    add_block(f, xyz(-0.1, -90, 0), xyz(0.1, -width / 2, 3));
}

static void add_funnel(const fixture *f, double width, double degrees) {
    SWEEP(side, -1, 1) {
        const amble_quat turn = turn_about(xyz(0, 0, 1), -side * degrees);
        add_static(f, box_shape(f, xyz(20, 0.2, 3)),
                   plus(xyz(0, side * width / 2, 1.5), turned(turn, xyz(-10, side * 0.1, 0))), turn);
    }
}

static void open_doorway(doorway *door, amble_mode mode, approach how, int most, bool with_player,
                         uint64_t seed) {
    for (int i = 0; i < 3; i++) random_in(&seed, 0, 1);
    *door = (doorway){.approach = how, .player = -1};
    door->f = open_on_floor(random_rate(&seed), false);
    door->width = random_in(&seed, 0.65, 1.6);
    door->aim_x = random_in(&seed, 0, 0.5);
    if (how == FUNNEL)
        add_funnel(&door->f, door->width, random_in(&seed, 30, 70));
    else
        add_plain_wall(&door->f, door->width);
    const int count = (int)random_in(&seed, 3, most + 1);
    const bool mixed = random_in(&seed, 0, 1) < 0.5, sluggish = random_in(&seed, 0, 1) < 0.3;
    if (with_player) door->player = (int)random_in(&seed, 0, count);
    for (int i = 0; i < count; i++) {
        amble_settings settings = amble_default_settings(1);
        if (mixed) settings.radius = random_in(&seed, 0.15, fmin(0.37, door->width / 2 - 0.02));
        if (sluggish) settings.acceleration = settings.braking = random_in(&seed, 3, 20);
        settings.gives_way = i != door->player;
        const int row = i / 5, column = i % 5;
        const amble_vec3 feet = xyz((how == FUNNEL ? -4 : -1.5) - (is_lying() ? 1.2 : 0.8) * row,
                                    0.8 * (column - 2) + random_in(&seed, -0.02, 0.02), 0);
        join(&door->all, &door->f, mode, feet, &settings);
        door->speeds[i] = mixed ? random_in(&seed, 1, 5) : 2;
        door->headings[i] = how >= FUNNEL ? xyz(1, 0, 0) : unit(times(feet, -1));
    }
}

/* A fixed heading can take a walker past the door and away along the wall, which is no jam. */
static bool is_waiting(const doorway *door, int walker, amble_vec3 feet) {
    const double beside =
        fabs(feet.y) - door->width / 2 + (subject_shape() == AMBLE_BOX ? door->all.radii[walker] : 0);
    const bool missed = door->approach == FIXED_HEADINGS && feet.x > -0.5 * nose() / RADIUS && beside > 0 &&
                        (beside > (subject_shape() == AMBLE_BOX ? 2 : 1) * RADIUS ||
                         feet.y * door->headings[walker].y > -0.05 * fabs(feet.y));
    return feet.x < 0 && !missed;
}

/* Returns how many are still waiting. */
static int tick_doorway(doorway *door) {
    int waiting = 0;
    for (int i = 0; i < door->all.count; i++) {
        const amble_vec3 feet = feet_of(door->all.members[i]);
        if (door->approach == AIMING)
            door->headings[i] = feet.x >= -0.05 ? xyz(1, 0, 0) : unit(xyz(door->aim_x - feet.x, -feet.y, 0));
        const amble_vec3 velocity =
            times(door->headings[i], feet.x < 40 && fabs(feet.y) < 40 ? door->speeds[i] : 0);
        walk(door->all.members[i], velocity.x, velocity.y);
        waiting += is_waiting(door, i, feet);
    }
    const actor player = door->all.members[door->player < 0 ? 0 : door->player];
    const amble_vec3 before = feet_of(player);
    run_tick(&door->f);
    /* With limited acceleration, its own momentum may take it against its input. */
    if (door->player >= 0 && settings_of(player).acceleration >= AMBLE_UNLIMITED)
        CHECK_RANGE(inner(minus(feet_of(player), before), door->headings[door->player]), -1e-3, INFINITY);
    return waiting;
}

static void check_that_doors_drain(amble_mode mode, approach how, bool with_player) {
    for (uint64_t seed = 1; seed <= trials_of(12); seed++) {
        set_case("approach %d, seed %d", (int)how, (int)seed);
        doorway door;
        open_doorway(&door, mode, how, 20, with_player, seed + 100 * (uint64_t)mode);
        int waiting = door.all.count;
        for (int left = ticks_in(&door.f, 15 + 2 * door.all.count); left > 0 && waiting > 0; left--) {
            waiting = tick_doorway(&door);
            if (!with_player && left % 16 == 0) CHECK_RANGE(least_gap(&door.all), -1e-3, INFINITY);
        }
        CHECK_EQUAL(waiting, 0);
        close_fixture(&door.f);
    }
}

static void walkers_who_aim_at_a_door_get_through(amble_mode mode) {
    check_that_doors_drain(mode, AIMING, false);
}

static void walkers_on_fixed_headings_do_not_jam(amble_mode mode) {
    check_that_doors_drain(mode, FIXED_HEADINGS, false);
}

/* Those who walk square into the wall stay there, and so may those behind them. */
static void walkers_with_one_heading_leave_nobody_in_the_door(amble_mode mode) {
    for (uint64_t seed = 1; seed <= trials_of(6); seed++) {
        set_case("seed %d", (int)seed);
        doorway door;
        open_doorway(&door, mode, ONE_HEADING, 20, false, seed + 100 * (uint64_t)mode);
        for (int left = ticks_in(&door.f, 15); left > 0; left--) tick_doorway(&door);
        for (int i = 0; i < door.all.count; i++) {
            const amble_vec3 feet = feet_of(door.all.members[i]);
            CHECK(feet.x > 0 || feet.x < -0.1 - door.all.radii[i] + TOUCH);
        }
        close_fixture(&door.f);
    }
}

static void a_funnel_drains(amble_mode mode) { check_that_doors_drain(mode, FUNNEL, false); }

static void a_door_drains_around_a_player_who_is_never_sent_back(amble_mode mode) {
    check_that_doors_drain(mode, AIMING, true);
    check_that_doors_drain(mode, FUNNEL, true);
}

/* Two stand against the jambs, and the third leaves them no room to step back. */
static void three_that_lock_a_door_get_through(amble_mode mode) {
    const amble_vec3 spots[] = {{-0.843, 0, 0}, {-0.323, 0.302, 0}, {-0.321, -0.3, 0}};
    SWEEP(player, -1, 0, 1, 2) SWEEP(rate, 30, 240) {
        set_case("player %g, %g Hz", player, rate);
        doorway door = {.f = open_on_floor(rate, false), .width = 1, .aim_x = 0.2, .player = (int)player};
        add_plain_wall(&door.f, door.width);
        for (int i = 0; i < 3; i++) {
            amble_settings settings = amble_default_settings(1);
            settings.gives_way = i != door.player;
            join(&door.all, &door.f, mode, spots[i], &settings);
            door.speeds[i] = 2;
        }
        run_tick(&door.f);
        for (int left = ticks_in(&door.f, 4); left > 0; left--) tick_doorway(&door);
        CHECK_EQUAL(tick_doorway(&door), 0);
        CHECK_RANGE(least_gap(&door.all), -1e-3, INFINITY);
        close_fixture(&door.f);
    }
}

static void a_crowd_at_a_dead_end_settles(amble_mode mode) {
    doorway door;
    open_doorway(&door, mode, FUNNEL, 12, false, 5);
    add_block(&door.f, xyz(-0.1, -9, 0), xyz(0.1, 9, 3));
    for (int left = ticks_in(&door.f, 30); left > 0; left--) tick_doorway(&door);
    EACH_TICK(&door.f, 1) {
        for (int i = 0; i < door.all.count; i++)
            CHECK_NEAR(norm(state_of(door.all.members[i]).velocity), 0, 0.05);
    }
    close_fixture(&door.f);
}

const test_case door_tests[] = {
    IN_BOTH_MODES(walkers_who_aim_at_a_door_get_through),
    IN_BOTH_MODES(walkers_on_fixed_headings_do_not_jam),
    IN_BOTH_MODES(walkers_with_one_heading_leave_nobody_in_the_door),
    IN_BOTH_MODES(a_funnel_drains),
    IN_BOTH_MODES(a_door_drains_around_a_player_who_is_never_sent_back),
    IN_BOTH_MODES(three_that_lock_a_door_get_through),
    IN_BOTH_MODES(a_crowd_at_a_dead_end_settles),
    END_OF_TESTS,
};
