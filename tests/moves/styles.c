/* The moves that change how a character walks and falls, all on one character. */
#include "amble/moves/dash.h"
#include "amble/moves/glide.h"
#include "amble/moves/grapple.h"
#include "amble/moves/quake.h"
#include "amble/moves/slide.h"
#include "tests/moves/twins.h"

enum { DASH, GLIDE, GRAPPLE, QUAKE, SLIDE, MOVES };
enum { RATE = 60, TICKS = 9 * RATE, MOST_RUNNERS = 40 };

/* A way to play the one course. None of it should change the path. */
typedef struct variant {
    int first, stride; /* the order in which the moves are added */
    double metre;
    bool y_up;
    int runners;
    amble_parallel_for *parallel_for;
} variant;

typedef struct runner {
    actor who;
    amble_grapple *grapple;
    amble_vec3 start;
} runner;

static amble_vec3 in_world(const variant *v, double x, double y, double z) {
    return times(v->y_up ? xyz(x, z, -y) : xyz(x, y, z), v->metre);
}

static amble_vec3 in_metres(const variant *v, amble_vec3 at) {
    return times(v->y_up ? xyz(at.x, -at.z, at.y) : at, 1 / v->metre);
}

#define ADD(move, ...)                                                                                       \
    do {                                                                                                     \
        AMBLE_SIZED(amble_##move##_def, def);                                                                \
        CHECK_OK(amble_##move##_def_init(&def, v->metre));                                                   \
        CHECK_OK(amble_##move##_add(__VA_ARGS__));                                                           \
    } while (0)

static runner enter_runner(const fixture *f, const variant *v, amble_mode mode, amble_vec3 start) {
    AMBLE_SIZED(amble_settings, settings);
    CHECK_OK(amble_quake_settings(&settings, v->metre));
    amble_character_def character = amble_default_character_def();
    character.settings = &settings;
    character.mode = mode;
    character.position = start;
    character.up = in_world(v, 0, 0, 1);
    runner r = {spawn_from(f->world, &character), NULL, start};
    for (int i = 0; i < MOVES; i++) {
        const int move = (v->first + i * v->stride) % MOVES;
        if (move == DASH) ADD(dash, f->world, r.who.id, &def);
        if (move == GLIDE) ADD(glide, f->world, r.who.id, &def);
        if (move == GRAPPLE)
            ADD(grapple, f->world, r.who.id, &def, amble_sim_bullet_world(f->sim), &r.grapple);
        if (move == QUAKE) ADD(quake, f->world, r.who.id, &def);
        if (move == SLIDE) ADD(slide, f->world, r.who.id, &def);
    }
    return r;
}

static void cue(const runner *r, const variant *v, int tick) {
    amble_world *world = r->who.world;
    const amble_character_id id = r->who.id;
    const amble_vec3 hook = plus(feet_of(r->who), in_world(v, 4, 0, 5));
    if (tick == 0) CHECK_OK(amble_character_move(world, id, in_world(v, 8, 0, 0)));
    if (tick == 30) CHECK_OK(amble_dash_start(world, id, in_world(v, 1, 0, 0)));
    if (tick == 60 || tick == 110)
        CHECK_OK(amble_character_crouch(world, id, tick == 60 ? v->metre : 0, AMBLE_ANCHOR_FEET));
    if (tick == 100) CHECK_OK(amble_character_jump(world, id, 12 * v->metre, NULL));
    if (tick == 120) CHECK_OK(amble_character_move(world, id, in_world(v, 0, 8, 0)));
    if (tick == 170 || tick == 230) CHECK_OK(amble_glide_set(world, id, tick == 170));
    if (tick == 180) CHECK_OK(amble_character_move(world, id, in_world(v, 8, 0, 0)));
    if (tick == 235) CHECK_OK(amble_grapple_attach(r->grapple, 0, hook, 0));
    if (tick == 300) CHECK_OK(amble_grapple_release(r->grapple));
    if (tick == 310) CHECK_OK(amble_dash_start(world, id, in_world(v, 1, 0, 0)));
    if (tick == 450) CHECK_OK(amble_character_move(world, id, xyz(0, 0, 0)));
}

/* The states of the last runner, in metres from its start with z up. */
static void play_course(const variant *v, amble_mode mode, amble_state *states) {
    amble_world_def def = amble_default_world_def();
    def.units_per_metre = v->metre;
    def.parallel_for = v->parallel_for;
    fixture f = open_fixture(RATE, &def);
    CHECK_OK(amble_sim_set_gravity(f.sim, in_world(v, 0, 0, -GRAVITY)));
    const amble_vec3 size = in_world(v, 400, 400, 2);
    add_static(&f, box_shape(&f, xyz(size.x, size.y, fabs(size.z))), in_world(v, 0, 0, -1), no_turn());
    runner runners[MOST_RUNNERS];
    for (int i = 0; i < v->runners; i++) runners[i] = enter_runner(&f, v, mode, in_world(v, 0, 2 * i, 0));
    const runner *last = &runners[v->runners - 1];
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < v->runners; i++) cue(&runners[i], v, tick);
        run_tick(&f);
        states[tick] = state_of(last->who);
        states[tick].position = in_metres(v, minus(states[tick].position, last->start));
        states[tick].velocity = in_metres(v, states[tick].velocity);
    }
    CHECK_EQUAL(stats_of(f.world).resting_characters, v->runners);
    for (int i = 0; i < v->runners; i++) CHECK_OK(amble_grapple_remove(runners[i].grapple));
    close_fixture(&f);
}

static const variant plain = {.stride = 1, .metre = 1, .runners = 1};

static void check_same_path(const variant *v, amble_mode mode, double tolerance) {
    static amble_state expected[TICKS], states[TICKS];
    play_course(&plain, mode, expected);
    play_course(v, mode, states);
    for (int tick = 0; tick < TICKS; tick++)
        if (!CHECK_VEC(states[tick].position, expected[tick].position, tolerance)) break;
}

static void each_move_hands_its_speed_to_the_next(amble_mode mode) {
    static amble_state s[TICKS];
    play_course(&plain, mode, s);
    const double slid = 8 - 0.3 * GRAVITY * 40 / RATE;
    CHECK_VEC(s[29].velocity, xyz(8, 0, 0), EXACT);
    CHECK_VEC(s[40].velocity, xyz(12, 0, 0), EXACT);
    CHECK_NEAR(s[105].velocity.x, slid, EXACT);
    CHECK_NEAR(s[169].velocity.y, 0.75, EXACT);
    CHECK_NEAR(s[229].velocity.z, -2, EXACT);
    CHECK_NEAR(s[320].velocity.x, 12, EXACT);
    const int changes[] = {110, 170, 230, 235, 300};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        set_case("tick %d", changes[i]);
        CHECK_NEAR(s[changes[i]].velocity.x, s[changes[i] - 1].velocity.x, 0.25);
    }
}

static void the_order_of_adding_changes_nothing(amble_mode mode) {
    for (int first = 0; first < MOVES; first++)
        for (int stride = 1; stride < MOVES; stride += 3) {
            set_case("from %d by %d", first, stride);
            check_same_path(&(variant){.first = first, .stride = stride, .metre = 1, .runners = 1}, mode, 0);
        }
}

static void other_units_and_another_up_change_nothing(amble_mode mode) {
    SWEEP(metre, 0.1, 100) {
        set_case("%g units to the metre", metre);
        check_same_path(&(variant){.stride = 1, .metre = metre, .y_up = true, .runners = 1}, mode, 0.005);
    }
}

static void run_backward(void *user, size_t count, void (*work)(void *job, size_t begin, size_t end),
                         void *job) {
    (void)user;
    for (size_t end = count; end > 0; end--) work(job, end - 1, end);
}

static void a_crowd_changes_nothing(amble_mode mode) {
    check_same_path(
        &(variant){.stride = 1, .metre = 1, .runners = MOST_RUNNERS, .parallel_for = run_backward}, mode,
        0.005);
}

static amble_vec3 float_on(const amble_tick *tick, amble_vec3 *fall) {
    (void)tick;
    return *fall;
}

static void quake_keeps_its_speed_under_a_layer_that_has_only_the_fall(amble_mode mode) {
    const amble_movement floating = {
        .size = sizeof floating, .name = "floating", .layer = true, .drift = float_on};
    AT_EACH_RATE(r) {
        add_floor(&r.f);
        const runner one = enter_runner(&r.f, &plain, mode, xyz(0, 0, 0));
        r.who = one.who;
        CHECK_OK(amble_character_add_movement(WHO(r), &floating, NULL, 0));
        walk(r.who, 8, 0);
        run_for(&r.f, 0.5);
        r.start = feet_of(r.who);
        jump(&r, 4);
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(8, 0, 4), EXACT);
        CHECK_OK(amble_grapple_remove(one.grapple));
    }
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(each_move_hands_its_speed_to_the_next),
                               IN_BOTH_MODES(the_order_of_adding_changes_nothing),
                               IN_BOTH_MODES(other_units_and_another_up_change_nothing),
                               IN_BOTH_MODES(a_crowd_changes_nothing),
                               IN_BOTH_MODES(quake_keeps_its_speed_under_a_layer_that_has_only_the_fall),
                               END_OF_TESTS};
    return run_suite("styles", (const test_case *const[]){tests, NULL}, argc, argv);
}
