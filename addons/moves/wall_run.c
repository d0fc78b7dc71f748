#include "amble/moves/wall_run.h"

#include "walls.h"

/* A wall whose normal is within this cosine of the last one's gives no new run. */
static const double same_wall_cosine = 0.75;
/* Slower than this, in metres a second, is not rising. */
static const double rising_speed = 1e-3;

static const double leaning_seconds = 0.1;

typedef struct run_state {
    amble_vec3 normal; /* of the last wall since landing, or zero */
    double seconds_left;
    uint64_t holding; /* that wall is its base */
} run_state;

static bool runs_along(const amble_tick *tick, amble_vec3 velocity, amble_vec3 normal) {
    const amble_wall_run_def *def = tick->parameters;
    const double speed = fabs(amble_dot(velocity, amble_cross(tick->character->up, normal)));
    return speed > 0 && speed >= def->min_speed;
}

static bool is_rising(const amble_tick *tick, amble_vec3 velocity) {
    return amble_dot(velocity, tick->character->up) > rising_speed * tick->units_per_metre;
}

static bool run_applies(const amble_tick *tick, amble_vec3 asked) {
    const run_state *run = tick->state;
    const amble_vec3 velocity = relative_velocity(tick->character);
    const bool plummets = -amble_dot(velocity, tick->character->up) >
                          amble_length(amble_flatten(velocity, tick->character->up));
    return run->holding && is_in_air(tick->character) && !is_rising(tick, velocity) &&
           (tick->active || !plummets) && runs_along(tick, asked, run->normal) &&
           runs_along(tick, velocity, run->normal) && !is_toward(tick->character, asked, run->normal);
}

/* As in a landing, the fall stops, and input takes over what that had sideways. */
static void begin_run(const amble_tick *tick, amble_velocity_parts *velocity) {
    const amble_vec3 up = tick->character->up;
    velocity->own = amble_add(velocity->own, amble_flatten(velocity->fall, up));
    velocity->fall = amble_scale(up, amble_max(amble_dot(velocity->fall, up), 0));
}

/* Or tapping the input would stop the fall again and again. */
static void end_run(const amble_tick *tick, amble_velocity_parts *velocity) {
    run_state *run = tick->state;
    (void)velocity;
    run->seconds_left = 0;
    run->holding = false;
}

/* Its feet are on the wall, so it steers as on the ground, however little it can in the air. It leans in
 * until they are, which also brings it near enough for a wall jump. */
static amble_vec3 steer_run(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    const amble_wall_run_def *def = tick->parameters;
    const run_state *run = tick->state;
    return amble_along(amble_approach(own, wanted, tick->settings->acceleration, tick->seconds), run->normal,
                       -def->reach / leaning_seconds);
}

static amble_vec3 sink_slowly(const amble_tick *tick, amble_vec3 *fall) {
    const amble_wall_run_def *def = tick->parameters;
    const run_state *run = tick->state;
    /* Time may run out within the tick, and a jump or a launch in it gets all of gravity. */
    const double seconds = tick->seconds,
                 after = is_rising(tick, *fall) ? seconds : amble_max(seconds - run->seconds_left, 0);
    const double share = def->gravity_share, rest = 1 - share;
    const amble_vec3 mean =
        amble_along(*fall, tick->gravity, (share * seconds + rest * after * after / seconds) / 2);
    *fall = amble_along(*fall, tick->gravity, share * seconds + rest * after);
    return mean;
}

static void follow_wall(const amble_tick *tick, amble_mover *mover) {
    const amble_wall_run_def *def = tick->parameters;
    run_state *run = tick->state;
    amble_contact wall;
    if (tick->active) run->seconds_left = amble_max(run->seconds_left - tick->seconds, 0);
    if (!is_in_air(tick->character)) *run = (run_state){0};
    run->holding = false;
    if (!find_wall(tick, mover, def->reach, &wall) ||
        !runs_along(tick, tick->character->wanted_velocity, wall.normal))
        return;
    if (!tick->active && amble_dot(wall.normal, run->normal) < same_wall_cosine)
        run->seconds_left = def->seconds;
    run->normal = wall.normal;
    run->holding = run->seconds_left > MOVE_TIME_ROUNDING;
    if (run->holding) amble_mover_hold(mover, wall.object);
}

amble_result amble_wall_run_def_init(amble_wall_run_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    *def = (amble_wall_run_def){.size = sizeof *def,
                                .seconds = 1,
                                .gravity_share = 0.1,
                                .min_speed = 2 * units_per_metre,
                                .reach = 0.1 * units_per_metre};
    return MOVE_OK;
}

amble_result amble_wall_run_add(amble_world *world, amble_character_id id, const amble_wall_run_def *def) {
    static const amble_movement running = {.size = sizeof running,
                                           .name = AMBLE_WALL_RUN,
                                           .state_size = sizeof(run_state),
                                           .layer = true,
                                           .applies = run_applies,
                                           .enter = begin_run,
                                           .leave = end_run,
                                           .steer = steer_run,
                                           .drift = sink_slowly,
                                           .sense = follow_wall};
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, seconds, 0, 3600);
    MOVE_REQUIRE_RANGE(def, gravity_share, 0, 1);
    MOVE_REQUIRE_RANGE(def, min_speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, reach, 0, 1e6);
    return amble_character_add_movement(world, id, &running, def, sizeof *def);
}
