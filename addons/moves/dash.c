#include "amble/moves/dash.h"

#include "checks.h"

typedef struct dash_state {
    amble_vec3 direction;
    double seconds_left;  /* below 0, the cooldown runs */
    float coasting_speed; /* along the direction, before the dash */
    uint16_t air_dashes_used;
    bool queued, started;
} dash_state;

static bool dash_applies(const amble_tick *tick, amble_vec3 asked) {
    const amble_dash_def *def = tick->parameters;
    const dash_state *dash = tick->state;
    (void)asked;
    if (tick->active) return dash->seconds_left > MOVE_TIME_ROUNDING;
    return dash->queued && (!dash->started || dash->seconds_left <= MOVE_TIME_ROUNDING - def->cooldown) &&
           (!is_in_air(tick->character) || dash->air_dashes_used < def->air_dashes);
}

static void begin_dash(const amble_tick *tick, amble_velocity_parts *velocity) {
    const amble_dash_def *def = tick->parameters;
    const amble_state *character = tick->character;
    dash_state *dash = tick->state;
    amble_vec3 way = dash->direction;
    if (character->locomotion == AMBLE_WALKING) way = amble_flatten(way, character->up);
    way = amble_unit(way);
    if (amble_length(way) == 0) way = character->facing;
    const amble_vec3 before = amble_add(amble_add(velocity->own, velocity->knockback), velocity->fall);
    const uint16_t used = (uint16_t)amble_min(dash->air_dashes_used + is_in_air(character), UINT16_MAX - 1);
    *dash = (dash_state){way, def->seconds, (float)amble_dot(before, way), used, false, true};
    /* Only a jump of this very tick is left. */
    const double jump = amble_dot(velocity->fall, character->up) -
                        amble_max(amble_dot(character->own_velocity, character->up), 0);
    velocity->fall = amble_scale(character->up, amble_max(jump, 0));
    velocity->knockback = amble_vec(0, 0, 0);
}

/* It ends at the speed that the input wants that way or, with none, at the one that it had. */
static amble_vec3 velocity_after(const amble_tick *tick, amble_vec3 wanted) {
    const dash_state *dash = tick->state;
    return amble_scale(
        dash->direction,
        amble_max(tick->steered ? amble_dot(wanted, dash->direction) : dash->coasting_speed, 0));
}

/* One that a jump cuts short keeps its speed as part of the fall, where steering does not take it away. */
static void end_dash(const amble_tick *tick, amble_velocity_parts *velocity) {
    dash_state *dash = tick->state;
    const amble_vec3 after = velocity_after(tick, tick->character->wanted_velocity);
    const double excess = amble_max(amble_dot(amble_sub(velocity->own, after), dash->direction), 0);
    velocity->own = amble_along(velocity->own, dash->direction, -excess);
    if (dash->seconds_left <= 0 && is_in_air(tick->character))
        velocity->fall = amble_along(velocity->fall, dash->direction, excess);
    dash->seconds_left = amble_min(dash->seconds_left, 0);
}

/* Of this tick. A dash may end within one, and its length must not depend on the tick rate. */
static double seconds_after_dash(const amble_tick *tick) {
    const dash_state *dash = tick->state;
    return amble_max(tick->seconds - amble_max(dash->seconds_left, 0), 0);
}

static amble_vec3 steer_dash(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    const amble_dash_def *def = tick->parameters;
    const dash_state *dash = tick->state;
    const amble_vec3 burst = amble_scale(dash->direction, def->speed);
    const amble_vec3 after = velocity_after(tick, wanted);
    *own = dash->seconds_left > tick->seconds + MOVE_TIME_ROUNDING ? burst : after;
    return amble_along(burst, amble_sub(after, burst), seconds_after_dash(tick) / tick->seconds);
}

/* Gravity still slows a rise, but starts no fall until the dash is over. */
static amble_vec3 hang_in_air(const amble_tick *tick, amble_vec3 *fall) {
    const double falling = is_in_air(tick->character) ? seconds_after_dash(tick) : 0,
                 hanging = tick->seconds - falling;
    const amble_vec3 early = amble_approach(fall, amble_flatten(*fall, tick->character->up),
                                            amble_length(tick->gravity), hanging),
                     late = amble_along(*fall, tick->gravity, falling / 2);
    *fall = amble_along(*fall, tick->gravity, falling);
    return amble_along(early, amble_sub(late, early), falling / tick->seconds);
}

static amble_vec3 jump_from_dash(const amble_tick *tick, amble_vec3 velocity) {
    dash_state *dash = tick->state;
    dash->seconds_left = 0;
    return velocity;
}

static void time_dash(const amble_tick *tick, amble_mover *mover) {
    const amble_dash_def *def = tick->parameters;
    dash_state *dash = tick->state;
    (void)mover;
    if (dash->started) dash->seconds_left = amble_max(dash->seconds_left - tick->seconds, -def->cooldown);
    if (!is_in_air(tick->character)) dash->air_dashes_used = 0;
    if (tick->seconds > 0) dash->queued = false;
}

amble_result amble_dash_def_init(amble_dash_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    *def = (amble_dash_def){
        .size = sizeof *def, .speed = 12 * units_per_metre, .seconds = 0.25, .air_dashes = 1};
    return MOVE_OK;
}

amble_result amble_dash_add(amble_world *world, amble_character_id id, const amble_dash_def *def) {
    static const amble_movement dashing = {.size = sizeof dashing,
                                           .name = AMBLE_DASH,
                                           .state_size = sizeof(dash_state),
                                           .layer = true,
                                           .interruptible = true,
                                           .flat_foot = true,
                                           .applies = dash_applies,
                                           .enter = begin_dash,
                                           .leave = end_dash,
                                           .jump = jump_from_dash,
                                           .steer = steer_dash,
                                           .drift = hang_in_air,
                                           .sense = time_dash};
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, seconds, 0, 60);
    MOVE_REQUIRE_RANGE(def, cooldown, 0, 3600);
    return amble_character_add_movement(world, id, &dashing, def, sizeof *def);
}

amble_result amble_dash_start(amble_world *world, amble_character_id id, amble_vec3 direction) {
    dash_state dash;
    bool dashing;
    MOVE_REQUIRE_VECTOR(direction);
    MOVE_TRY(amble_character_get_movement(world, id, AMBLE_DASH, &dashing, &dash, sizeof dash));
    if (dashing) return MOVE_OK;
    dash.direction = direction;
    dash.queued = true;
    return amble_character_set_movement_state(world, id, AMBLE_DASH, &dash, sizeof dash);
}
