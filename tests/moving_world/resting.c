/* A character at rest is skipped, so each thing that should move it has to wake it. */
#include "tests/support/fixture.h"

typedef struct sleeper {
    fixture f;
    actor who;
    amble_object ground; /* 2 m square, with its top 1 m above the floor */
} sleeper;

#define ON_CHARACTER(call, ...) CHECK_OK(amble_character_##call(s->f.world, s->who.id, __VA_ARGS__))

static void by_nothing(const sleeper *s) { walk(s->who, 0, 0); }
static void by_walking(const sleeper *s) { walk(s->who, 1, 0); }
static void by_driving(const sleeper *s) { ON_CHARACTER(drive, 0.25, 0); }
static void by_displacing(const sleeper *s) { ON_CHARACTER(displace, xyz(0.5, 0, 0), 0.1); }
static void by_jumping(const sleeper *s) { queue_jump(s->who, GRAVITY / 2); }
static void by_launch(const sleeper *s) { ON_CHARACTER(launch, xyz(2, 0, 0)); }
static void by_teleport(const sleeper *s) { ON_CHARACTER(teleport, xyz(5, 0, 0.5)); }
static void by_parent(const sleeper *s) { ON_CHARACTER(set_parent_velocity, xyz(1, 0, 0)); }
static void by_ignoring(const sleeper *s) { ON_CHARACTER(ignore, s->ground, true); }
static void by_removal(const sleeper *s) { CHECK_OK(amble_sim_destroy_body(s->f.sim, s->ground)); }
static void by_new_wall(const sleeper *s) { add_block(&s->f, xyz(-5, -5, 0), xyz(-0.1, 5, 5)); }
static void by_mover(const sleeper *s) { add_mover(&s->f, xyz(-5.3, 0, 3), xyz(1, 4, 3.9), xyz(10, 0, 0)); }
static void by_newcomer(const sleeper *s) { spawn(s->f.world, AMBLE_KINEMATIC, xyz(-0.2, 0, 1), NULL); }
static void by_gravity(const sleeper *s) { CHECK_OK(amble_sim_set_gravity(s->f.sim, xyz(8, 0, 0))); }

static void by_own_gravity(const sleeper *s) { ON_CHARACTER(set_gravity, &(amble_vec3){8, 0, 0}); }

static void by_platform(const sleeper *s) {
    CHECK_OK(amble_sim_set_velocity(s->f.sim, s->ground, &(amble_vec3){1, 0, 1}, NULL));
}

static void by_impulse(const sleeper *s) {
    ON_CHARACTER(set_mode, AMBLE_DYNAMIC);
    run_for(&s->f, 0.5);
    CHECK_OK(amble_sim_apply_impulse(s->f.sim, state_of(s->who).body, xyz(2 * MASS, 0, 0), NULL));
}

static void by_belt(const sleeper *s) {
    amble_surface surface = amble_default_surface();
    surface.velocity = xyz(1, 0, 0);
    CHECK_OK(amble_world_set_surface(s->f.world, s->ground, NULL, &surface));
}

static bool all_but_the_ground(void *user, amble_character_id character, amble_object object) {
    (void)character;
    return object != ((const sleeper *)user)->ground;
}

static void by_filter(const sleeper *s) {
    CHECK_OK(amble_world_set_filter(s->f.world, all_but_the_ground, (void *)s));
}

static void by_thrown_crate(const sleeper *s) {
    amble_object crate = add_crate(&s->f, xyz(-5.3, 0, 2.1), xyz(1, 2, 2), 1e6);
    CHECK_OK(amble_sim_set_body_gravity(s->f.sim, crate, &(amble_vec3){0, 0, 0}));
    CHECK_OK(amble_sim_set_velocity(s->f.sim, crate, &(amble_vec3){10, 0, 0}, NULL));
}

// clang-format off
#define CAUSE(disturb, x, z) {#disturb, disturb, {x, 0, z}}
// clang-format on

static const struct {
    const char *name;
    void (*disturb)(const sleeper *s);
    amble_vec3 feet; /* half a second later */
} causes[] = {
    CAUSE(by_nothing, 0, 1),
    CAUSE(by_walking, 0.5, 1),
    CAUSE(by_driving, 0.5, 1),
    CAUSE(by_displacing, 0.5, 1),
    CAUSE(by_jumping, 0, 1 + GRAVITY / 8),
    CAUSE(by_launch, 0.2, 1),
    CAUSE(by_teleport, 5, 0),
    CAUSE(by_parent, 0.5, 1),
    CAUSE(by_ignoring, 0, 0),
    CAUSE(by_removal, 0, 0),
    CAUSE(by_new_wall, 0.2, 1),
    CAUSE(by_mover, 0.5, 1),
    CAUSE(by_newcomer, 0.2, 1),
    CAUSE(by_gravity, 1.3, 1.3),
    CAUSE(by_own_gravity, 1.3, 1.3),
    CAUSE(by_platform, 0.5, 1.5),
    CAUSE(by_impulse, 0.2, 1),
    CAUSE(by_belt, 0.5, 1),
    CAUSE(by_filter, 0, 0),
    CAUSE(by_thrown_crate, 0.5, 1),
};

static void a_resting_character_wakes_for_every_cause(amble_mode mode) {
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        set_case("%s", causes[i].name);
        sleeper s = {.f = open_on_floor(120, false)};
        s.ground = add_mover(&s.f, xyz(0, 0, 0.75), xyz(2, 2, 0.5), xyz(0, 0, 0));
        s.who = spawn_settled(&s.f, mode, xyz(0, 0, 1), NULL);
        CHECK_EQUAL(stats_of(s.f.world).resting_characters, 1);
        causes[i].disturb(&s);
        run_for(&s.f, 0.5);
        CHECK_VEC(feet_of(s.who), causes[i].feet, 10 * s.f.tick + TOUCH); /* a tick of the fastest */
        if (causes[i].disturb == by_nothing) CHECK_EQUAL(stats_of(s.f.world).resting_characters, 1);
        close_fixture(&s.f);
    }
}

static void a_crouched_character_stands_when_the_roof_goes(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_character_resize(f.world, who.id, 1, AMBLE_ANCHOR_FEET));
    amble_object roof = add_block(&f, xyz(-5, -5, 1.7), xyz(5, 5, 2));
    CHECK_OK(amble_character_resize(f.world, who.id, HEIGHT, AMBLE_ANCHOR_FEET));
    run_for(&f, 2);
    CHECK_NEAR(state_of(who).height, 1, 0);
    CHECK_OK(amble_sim_destroy_body(f.sim, roof));
    run_tick(&f);
    CHECK_NEAR(state_of(who).height, HEIGHT, 0);
    close_fixture(&f);
}

static void a_resting_character_slides_when_its_slope_limit_falls(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    add_slope(&f, 30);
    actor who = spawn_settled(&f, mode, feet_on_slope(30, 0), NULL);
    CHECK_EQUAL(stats_of(f.world).resting_characters, 1);
    amble_settings settings = settings_of(who);
    settings.slope_limit = 20;
    apply_settings(who, &settings);
    run_for(&f, 1);
    CHECK_NEAR(norm(state_of(who).velocity), GRAVITY * sin_deg(30), 0.15);
    close_fixture(&f);
}

static void distant_motion_leaves_a_character_at_rest(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL), passer = spawn(f.world, mode, xyz(0, 5, 0), NULL);
    add_mover(&f, xyz(0, -5, 1), xyz(1, 1, 1), xyz(1, 0, 0));
    walk(passer, 1, 0);
    run_for(&f, 0.25);
    EACH_TICK(&f, 1) CHECK_EQUAL(stats_of(f.world).resting_characters, 1);
    CHECK_VEC(feet_of(who), xyz(0, 0, 0), TOUCH);
    close_fixture(&f);
}

const test_case resting_tests[] = {
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_resting_character_wakes_for_every_cause),
    IN_BOTH_MODES_FOR(UPRIGHT_SHAPES, a_crouched_character_stands_when_the_roof_goes),
    IN_BOTH_MODES(a_resting_character_slides_when_its_slope_limit_falls),
    IN_BOTH_MODES(distant_motion_leaves_a_character_at_rest),
    END_OF_TESTS,
};
