#include "amble/moves/wall_jump.h"

#include "walls.h"

typedef struct jump_state {
    amble_vec3 normal;              /* of the wall that it touches, or zero */
    double wall_rise, wall_advance; /* its speeds along up and along that, in the world */
    amble_vec3 kick;                /* the last jump's velocity from its wall, until input takes that over */
    double seconds_left;            /* in which input cannot */
} jump_state;

static bool touches_wall(const void *state) {
    const jump_state *jump = state;
    return amble_length(jump->normal) > 0;
}

static bool wall_jump_applies(const amble_tick *tick, amble_vec3 asked) {
    const jump_state *jump = tick->state;
    if (!is_in_air(tick->character)) return false;
    if (amble_length(jump->kick) == 0) return touches_wall(jump);
    return jump->seconds_left > MOVE_TIME_ROUNDING ||
           !is_toward(tick->character, asked, amble_unit(amble_scale(jump->kick, -1)));
}

static amble_vec3 kick_off(const amble_tick *tick, amble_vec3 velocity) {
    const amble_wall_jump_def *def = tick->parameters;
    const amble_state *character = tick->character;
    jump_state *jump = tick->state;
    if (!touches_wall(jump)) return velocity;
    /* The jump is relative to the wall, which may be passing or closing in. */
    const double rise = jump->wall_rise - amble_dot(character->base_velocity, character->up),
                 retreat = amble_max(amble_dot(character->velocity, jump->normal),
                                     amble_dot(character->base_velocity, jump->normal)),
                 speed = def->speed + amble_max(jump->wall_advance - retreat, 0);
    *jump = (jump_state){.kick = amble_scale(jump->normal, speed), .seconds_left = def->seconds};
    return amble_add(amble_along(velocity, character->up, rise), jump->kick);
}

static amble_vec3 aim_clear_of_wall(const amble_tick *tick, amble_vec3 asked) {
    const jump_state *jump = tick->state;
    const amble_vec3 away = amble_unit(jump->kick);
    amble_vec3 level = amble_flatten(asked, tick->character->up);
    if (tick->steered) level = amble_scale(amble_unit(level), amble_length(asked));
    return jump->seconds_left > MOVE_TIME_ROUNDING && amble_dot(level, away) < 0 ? amble_flatten(level, away)
                                                                                 : level;
}

/* Nothing slows the fall velocity. Left there, the kick would work against input until the landing. */
static void hand_kick_to_input(const amble_tick *tick, amble_velocity_parts *velocity) {
    jump_state *jump = tick->state;
    const amble_vec3 away = amble_unit(jump->kick);
    const double left = amble_min(amble_max(amble_dot(velocity->fall, away), 0), amble_length(jump->kick));
    velocity->fall = amble_along(velocity->fall, away, -left);
    velocity->own = amble_along(velocity->own, away, left);
    jump->kick = amble_vec(0, 0, 0);
    jump->seconds_left = 0;
}

static void feel_for_wall(const amble_tick *tick, amble_mover *mover) {
    const amble_wall_jump_def *def = tick->parameters;
    jump_state *jump = tick->state;
    amble_contact wall;
    find_wall(tick, mover, def->reach, &wall);
    jump->seconds_left = amble_max(jump->seconds_left - tick->seconds, 0);

    /* At a high rate, the wall that it has kicked is still within reach for some ticks. */
    if (is_toward(tick->character, jump->kick, wall.normal) && jump->seconds_left > MOVE_TIME_ROUNDING)
        wall = (amble_contact){0};
    jump->normal = wall.normal;
    jump->wall_rise = amble_dot(wall.velocity, tick->character->up);
    jump->wall_advance = amble_dot(wall.velocity, wall.normal);
}

amble_result amble_wall_jump_def_init(amble_wall_jump_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    *def = (amble_wall_jump_def){.size = sizeof *def,
                                 .speed = 4 * units_per_metre,
                                 .seconds = 0.2,
                                 .reach = WALL_TOUCH * units_per_metre};
    return MOVE_OK;
}

amble_result amble_wall_jump_add(amble_world *world, amble_character_id id, const amble_wall_jump_def *def) {
    static const amble_movement jumping = {.size = sizeof jumping,
                                           .name = AMBLE_WALL_JUMP,
                                           .state_size = sizeof(jump_state),
                                           .layer = true,
                                           .can_jump = true,
                                           .applies = wall_jump_applies,
                                           .leave = hand_kick_to_input,
                                           .jump = kick_off,
                                           .aim = aim_clear_of_wall,
                                           .sense = feel_for_wall,
                                           .has_footing = touches_wall};
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, seconds, 0, 60);
    MOVE_REQUIRE_RANGE(def, reach, 0, 1e6);
    return amble_character_add_movement(world, id, &jumping, def, sizeof *def);
}
