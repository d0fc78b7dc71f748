#include "amble/moves/glide.h"

#include "checks.h"

typedef struct glide_state {
    bool open;
} glide_state;

static double weight_of(const amble_tick *tick) { return -amble_dot(tick->gravity, tick->character->up); }

static bool glide_applies(const amble_tick *tick, amble_vec3 asked) {
    const glide_state *glide = tick->state;
    (void)asked;
    return glide->open && tick->steered && is_in_air(tick->character) && weight_of(tick) > 0;
}

/* The glider steers all the horizontal speed that it opens with, whatever that came from. */
static void begin_glide(const amble_tick *tick, amble_velocity_parts *velocity) {
    const amble_vec3 level = amble_flatten(velocity->fall, tick->character->up);
    velocity->own = amble_add(velocity->own, amble_add(velocity->knockback, level));
    velocity->fall = amble_sub(velocity->fall, level);
    velocity->knockback = amble_vec(0, 0, 0);
}

static amble_vec3 steer_glider(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    const amble_glide_def *def = tick->parameters;
    const amble_vec3 way = amble_length(wanted) > 0 ? amble_unit(wanted) : tick->character->facing;
    return amble_approach(own, amble_scale(way, def->speed), def->acceleration, tick->seconds);
}

static amble_vec3 sink(const amble_tick *tick, amble_vec3 *fall) {
    const amble_glide_def *def = tick->parameters;
    const amble_vec3 up = tick->character->up;
    const double cap = amble_min(def->fall_speed, tick->settings->terminal_speed),
                 rate = -amble_dot(*fall, up) > cap ? def->fall_braking : weight_of(tick);
    /* A steep face may have turned some of the fall sideways. */
    amble_vec3 level = amble_flatten(*fall, up), upright = amble_sub(*fall, level);
    const amble_vec3 mean =
        amble_add(amble_approach(&level, amble_vec(0, 0, 0), def->acceleration, tick->seconds),
                  amble_approach(&upright, amble_scale(up, -cap), rate, tick->seconds));
    *fall = amble_add(level, upright);
    return mean;
}

amble_result amble_glide_def_init(amble_glide_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    *def = (amble_glide_def){.size = sizeof *def,
                             .fall_speed = 2 * units_per_metre,
                             .fall_braking = 20 * units_per_metre,
                             .speed = 6 * units_per_metre,
                             .acceleration = 8 * units_per_metre};
    return MOVE_OK;
}

amble_result amble_glide_add(amble_world *world, amble_character_id id, const amble_glide_def *def) {
    static const amble_movement gliding = {.size = sizeof gliding,
                                           .name = AMBLE_GLIDE,
                                           .state_size = sizeof(glide_state),
                                           .layer = true,
                                           .applies = glide_applies,
                                           .enter = begin_glide,
                                           .steer = steer_glider,
                                           .drift = sink,
                                           .priority = -2};
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, fall_speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, fall_braking, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, acceleration, 0, 1e9);
    return amble_character_add_movement(world, id, &gliding, def, sizeof *def);
}

amble_result amble_glide_set(amble_world *world, amble_character_id id, bool open) {
    const glide_state glide = {open};
    return amble_character_set_movement_state(world, id, AMBLE_GLIDE, &glide, sizeof glide);
}
