/* All the wall and ledge moves at once, with random input among random blocks. */
#include "tests/moves/walls.h"

enum { MOVE_COUNT = 5, RUNNER_COUNT = 3, BLOCK_COUNT = 22, SEED_COUNT = 12 };

static const char *const names[MOVE_COUNT] = {AMBLE_WALL_SLIDE, AMBLE_WALL_JUMP, AMBLE_WALL_RUN, AMBLE_MANTLE,
                                              AMBLE_LEDGE_HANG};
static const double run_speed = 4, jump_speed = 4.5, kick_speed = 4, yard = 5;

/* The course is planned in metres with z up, and built at another scale and turn. */
typedef struct course {
    fixture f;
    int number;
    uint64_t seed;
    double metre;
    amble_quat turn;
    int ticks_in_move[MOVE_COUNT];
} course;

typedef struct runner {
    actor who;
    amble_vec3 feet;
    double peak, jumps; /* since it last stood or held on */
    double seconds_in_move[MOVE_COUNT];
} runner;

static amble_vec3 built(const course *c, amble_vec3 planned) {
    return times(turned(c->turn, planned), c->metre);
}
static double height_of(const course *c, amble_vec3 v) {
    return inner(v, turned(c->turn, xyz(0, 0, 1))) / c->metre;
}
static bool happens(course *c, double each_second) {
    return random_in(&c->seed, 0, 1) < each_second * c->f.tick;
}

static void build_box(const course *c, amble_vec3 centre, amble_vec3 extents, amble_quat turn) {
    amble_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        const amble_vec3 corner = xyz(i & 1 ? extents.x : -extents.x, i & 2 ? extents.y : -extents.y,
                                      i & 4 ? extents.z : -extents.z);
        corners[i] = built(c, turned(turn, times(corner, 0.5)));
    }
    static const uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    amble_shape_def hull = amble_default_shape_def(AMBLE_SHAPE_HULL);
    hull.points = corners;
    hull.point_count = COUNT_OF(corners);
    hull.margin = 0.02 * c->metre;
    add_static(&c->f,
               c->f.mesh_blocks ? mesh_shape(&c->f, corners, COUNT_OF(corners), faces, COUNT_OF(faces) / 3)
                                : make_shape(&c->f, &hull),
               built(c, centre), no_turn());
}

static void build_course(course *c) {
    CHECK_OK(amble_sim_set_gravity(c->f.sim, built(c, xyz(0, 0, -GRAVITY))));
    build_box(c, xyz(0, 0, -1), xyz(200, 200, 2), no_turn());
    for (int i = 0; i < BLOCK_COUNT; i++) {
        amble_vec3 centre = random_vec(&c->seed, yard),
                   extents = plus(random_vec(&c->seed, 1.5), xyz(1.55, 1.55, 1.55));
        centre.z = random_in(&c->seed, 0.5, 2);
        if (i % 4 == 1) extents = xyz(extents.x / 3, 6, 5);
        const amble_vec3 axis = i % 3 ? xyz(0, 0, 1) : plus(random_vec(&c->seed, 0.2), xyz(0, 0, 1));
        build_box(c, centre, extents, turn_about(axis, random_in(&c->seed, 0, 180)));
    }
}

#define ADD_SCALED(move)                                                                                     \
    do {                                                                                                     \
        amble_##move##_def def = move##_def();                                                               \
        CHECK_OK(amble_##move##_def_init(&def, c->metre));                                                   \
        CHECK_OK(amble_##move##_add(who.world, who.id, &def));                                               \
    } while (0)

static void add_move(const course *c, actor who, int move) {
    if (move == 0) ADD_SCALED(wall_slide);
    if (move == 1) ADD_SCALED(wall_jump);
    if (move == 2) ADD_SCALED(wall_run);
    if (move == 3) ADD_SCALED(mantle);
    if (move == 4) ADD_SCALED(ledge_hang);
}

static runner enter_course(course *c, amble_mode mode, int place) {
    amble_settings settings = amble_default_settings(c->metre);
    settings.radius *= random_in(&c->seed, 0.5, 1.5);
    settings.height *= random_in(&c->seed, 0.7, 1.2);
    if (place == 1) settings.acceleration = settings.braking = 25 * c->metre;
    settings.flat_foot = place == 2;
    const amble_vec3 feet = built(c, xyz(2 * place - 2, 0, 7));
    const actor who = spawn(c->f.world, mode, feet, &settings);
    const int first = (int)random_in(&c->seed, 0, MOVE_COUNT),
              stride = (int)random_in(&c->seed, 1, MOVE_COUNT);
    for (int i = 0; i < MOVE_COUNT; i++) add_move(c, who, (first + i * stride) % MOVE_COUNT);
    return (runner){.who = who, .feet = feet, .peak = 7};
}

static void give_input(course *c, runner *it) {
    if (happens(c, 1.2)) {
        const amble_vec3 way = minus(built(c, random_vec(&c->seed, yard)), it->feet);
        const amble_vec3 level = minus(way, built(c, xyz(0, 0, height_of(c, way))));
        CHECK_OK(amble_character_move(WHO(*it), times(unit(level), run_speed * c->metre)));
    }
    if (happens(c, 0.2)) walk(it->who, 0, 0);
    if (happens(c, 0.2))
        CHECK_OK(
            amble_character_crouch(WHO(*it), c->metre * floor(random_in(&c->seed, 0, 2)), AMBLE_ANCHOR_FEET));
    if (happens(c, is_grounded(it->who) ? 4 : 0.7)) {
        it->jumps += state_of(it->who).can_jump;
        queue_jump(it->who, jump_speed * c->metre);
    }
}

static bool check_runner(course *c, runner *it) {
    const amble_state state = state_of(it->who);
    bool fits = false;
    CHECK_OK(amble_character_fits(WHO(*it), NULL, state.height, &fits));
    bool held = CHECK(fits) && CHECK(height_of(c, state.position) > -TOUCH);

    /* Input, what has been gained in falling, and the jumps; a fall may end within the tick. */
    const double level = height_of(c, state.position), fallen = fmax(it->peak - level, 0),
                 most = run_speed + sqrt(2 * GRAVITY * fallen) + it->jumps * hypot(jump_speed, kick_speed) +
                        GRAVITY * c->f.tick;
    held = held && CHECK_RANGE(norm(state.velocity) / c->metre, 0, most);
    if (state.locomotion == AMBLE_CLIMBING)
        held = held && CHECK_RANGE(norm(state.velocity) / c->metre, 0, run_speed);
    it->peak = fmax(it->peak, level);
    if (state.locomotion == AMBLE_CLIMBING ||
        (is_grounded(it->who) && norm(state.velocity) <= run_speed * c->metre)) {
        const double rise = height_of(c, state.velocity); /* on a slope, which a walker keeps as it leaves */
        it->peak = level + rise * rise / (2 * GRAVITY);
        it->jumps = 0;
    }
    it->feet = state.position;

    const double longest[MOVE_COUNT] = {INFINITY, INFINITY, wall_run_def().seconds + c->f.tick, 1.5,
                                        INFINITY};
    for (int move = 0; move < MOVE_COUNT; move++) {
        const bool active = is_active(it->who, names[move]);
        c->ticks_in_move[move] += active;
        it->seconds_in_move[move] = active ? it->seconds_in_move[move] + c->f.tick : 0;
        held = held && CHECK_RANGE(it->seconds_in_move[move], 0, longest[move]);
    }
    return held;
}

/* With no input, and once it has let go, it comes to rest in no move. */
static void check_all_settle(const course *c, const runner *runners) {
    for (int i = 0; i < RUNNER_COUNT; i++) {
        walk(runners[i].who, 0, 0);
        CHECK_OK(amble_ledge_hang_release(WHO(runners[i])));
    }
    run_for(&c->f, 4);
    for (int i = 0; i < RUNNER_COUNT; i++) {
        set_case("runner %d at rest, on course %d", i, c->number);
        CHECK(is_grounded(runners[i].who));
        for (int move = 0; move < MOVE_COUNT; move++) CHECK(!is_active(runners[i].who, names[move]));
    }
}

static void random_parkour_obeys_the_laws(amble_mode mode) {
    const double rates[] = {30, 60, 144}, metres[] = {1, 1, 100, 1, 0.1};
    int ticks_in_move[MOVE_COUNT] = {0};
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        amble_world_def def = amble_default_world_def();
        def.units_per_metre = metres[seed % 5];
        course c = {open_fixture(rates[seed % 3], &def),          seed, (uint64_t)seed, def.units_per_metre,
                    turn_about(xyz(1, 0, 0), seed & 1 ? -90 : 0), {0}};
        c.f.mesh_blocks = seed & 2;
        build_course(&c);
        runner runners[RUNNER_COUNT];
        for (int i = 0; i < RUNNER_COUNT; i++) runners[i] = enter_course(&c, mode, i);
        bool held = true;
        for (int tick = 0; held && tick < ticks_in(&c.f, 20); tick++) {
            for (int i = 0; i < RUNNER_COUNT; i++) give_input(&c, &runners[i]);
            run_tick(&c.f);
            for (int i = 0; held && i < RUNNER_COUNT; i++) {
                set_case("seed %d, tick %d, runner %d", seed, tick, i);
                held = check_runner(&c, &runners[i]);
            }
        }
        check_all_settle(&c, runners);
        for (int move = 0; move < MOVE_COUNT; move++) ticks_in_move[move] += c.ticks_in_move[move];
        close_fixture(&c.f);
    }
    for (int move = 0; move < MOVE_COUNT; move++) {
        set_case("%s", names[move]);
        CHECK_RANGE(ticks_in_move[move], 100, INFINITY);
    }
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(random_parkour_obeys_the_laws), END_OF_TESTS};
    return run_suite("parkour", (const test_case *const[]){tests, NULL}, argc, argv);
}
