#include "amble/moves/quake.h"

#include "substeps.h"

/* In the air the whole velocity is kept in the fall, as only that part slides up a steep face. */
typedef struct quake_state {
    amble_vec3 handed;   /* own velocity on its way from `steer` to `drift` */
    amble_vec3 last_way; /* of the last tick's input */
} quake_state;

static const amble_vec3 zero = {0, 0, 0};

static bool quake_applies(const amble_tick *tick, amble_vec3 asked) {
    (void)asked;
    return tick->steered && tick->character->locomotion == AMBLE_WALKING && tick->grip >= AMBLE_UNLIMITED;
}

static void end_quake(const amble_tick *tick, amble_velocity_parts *velocity) {
    const amble_vec3 level = amble_flatten(velocity->fall, tick->character->up);
    velocity->own = amble_add(velocity->own, level);
    velocity->fall = amble_sub(velocity->fall, level);
    *(quake_state *)tick->state = (quake_state){zero, zero};
}

static double clamp_gain(double lacking, double most) { return amble_max(amble_min(lacking, most), 0); }

static amble_vec3 run(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    const amble_quake_def *def = tick->parameters;
    const int count = move_substeps(tick->seconds);
    const double step = tick->seconds / count, limit = amble_length(wanted),
                 fade = -amble_expm1(-def->friction * step);
    const amble_vec3 way = amble_unit(wanted);
    amble_vec3 sum = zero;
    for (int i = 0; i < count; i++) {
        const amble_vec3 before = *own;
        const double speed = amble_length(before), loss = fade * amble_max(speed, def->stop_speed);
        *own = loss < speed ? amble_scale(before, 1 - loss / speed) : zero;
        *own = amble_along(*own, way,
                           clamp_gain(limit - amble_dot(*own, way), def->acceleration * limit * step));
        sum = amble_add(sum, amble_add(before, *own));
    }
    return amble_scale(sum, 0.5 / count);
}

static amble_vec3 steer_quake(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    quake_state *quake = tick->state;
    if (tick->character->ground.state == AMBLE_WALKABLE) {
        quake->last_way = amble_unit(wanted);
        return run(tick, wanted, own);
    }
    if (tick->shared) return *own; /* another layer has the fall, as in a wall run */
    quake->handed = *own;
    return *own = zero;
}

/* Gravity, and the push of a steep face that it touches. The mover's own, once a tick, is too coarse to surf.
 */
static amble_vec3 fall_for(const amble_tick *tick, amble_vec3 velocity, double seconds) {
    const amble_state *character = tick->character;
    velocity = amble_along(velocity, tick->gravity, seconds);
    const double excess = -amble_dot(velocity, character->up) - tick->settings->terminal_speed;
    if (excess > 0) velocity = amble_along(velocity, character->up, excess);
    if (character->ground.state != AMBLE_STEEP) return velocity;
    const amble_vec3 face = amble_sub(character->ground.velocity, character->base_velocity);
    return amble_along(velocity, character->ground.normal,
                       amble_max(amble_dot(amble_sub(face, velocity), character->ground.normal), 0));
}

/* A push into a steep face holds the surfer up and turns it, but adds no speed. Or it would climb any cliff.
 */
static amble_vec3 strafe(const amble_tick *tick, amble_vec3 velocity, amble_vec3 way, double limit,
                         double most) {
    const amble_state *character = tick->character;
    const double speed = amble_dot(amble_add(velocity, character->knockback), way);
    if (character->ground.state != AMBLE_STEEP || amble_dot(way, character->ground.normal) >= 0)
        return amble_along(velocity, way, clamp_gain(limit - speed, most));
    const amble_vec3 along_face = amble_flatten(way, character->ground.normal);
    const double on_face =
        speed + amble_dot(amble_sub(character->base_velocity, character->ground.velocity), way);
    return amble_along(velocity, along_face, clamp_gain(-on_face / amble_dot(along_face, way), most));
}

static amble_vec3 fly(const amble_tick *tick, amble_vec3 *fall) {
    const amble_quake_def *def = tick->parameters;
    quake_state *quake = tick->state;
    const amble_vec3 wanted = tick->shared ? zero : tick->character->wanted_velocity,
                     way = amble_unit(wanted);
    const int count = move_substeps(tick->seconds);
    const double step = tick->seconds / count, speed = amble_length(wanted);
    /* The input turns smoothly through the tick. In jerks, a low tick rate would gain less from a turn. */
    const amble_vec3 turn = amble_dot(way, quake->last_way) > 0 ? amble_sub(way, quake->last_way) : zero;
    amble_vec3 sum = zero;
    *fall = amble_add(*fall, quake->handed);
    for (int i = 1; i <= count; i++) {
        const amble_vec3 before = *fall;
        *fall = strafe(tick, fall_for(tick, before, step),
                       amble_unit(amble_along(way, turn, (double)i / count - 1)),
                       amble_min(speed, def->air_speed), def->air_acceleration * speed * step);
        sum = amble_add(sum, amble_add(before, *fall));
    }
    *quake = (quake_state){zero, way};
    return amble_scale(sum, 0.5 / count);
}

amble_result amble_quake_def_init(amble_quake_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    *def = (amble_quake_def){.size = sizeof *def,
                             .friction = 4,
                             .stop_speed = 2.5 * units_per_metre,
                             .acceleration = 10,
                             .air_acceleration = 10,
                             .air_speed = 0.75 * units_per_metre};
    return MOVE_OK;
}

amble_result amble_quake_add(amble_world *world, amble_character_id id, const amble_quake_def *def) {
    static const amble_movement style = {.size = sizeof style,
                                         .name = AMBLE_QUAKE,
                                         .state_size = sizeof(quake_state),
                                         .layer = true,
                                         .applies = quake_applies,
                                         .leave = end_quake,
                                         .steer = steer_quake,
                                         .drift = fly,
                                         .priority = -5};
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, friction, 0, 1000);
    MOVE_REQUIRE_RANGE(def, stop_speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, acceleration, 0, 1e6);
    MOVE_REQUIRE_RANGE(def, air_acceleration, 0, 1e6);
    MOVE_REQUIRE_RANGE(def, air_speed, 0, 1e9);
    return amble_character_add_movement(world, id, &style, def, sizeof *def);
}

amble_result amble_quake_settings(amble_settings *settings, double units_per_metre) {
    MOVE_TRY(amble_settings_init(settings, AMBLE_PRESET_SHOOTER, units_per_metre));
    settings->move_speed = 8 * units_per_metre;
    settings->knockback_fade = 30 * units_per_metre; /* about what friction does at a run */
    settings->jump_buffer = 0.15;
    settings->jump_release = 1;
    return MOVE_OK;
}
