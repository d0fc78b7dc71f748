#include "amble/moves/dash.h"

#include "checks.h"

typedef struct dash_state {
    amble_vec3 direction;
    double seconds_left; /* below 0, the cooldown runs */
    uint32_t air_dashes_used;
    uint16_t queued, started;
} dash_state;

static bool is_airborne(const amble_state *character) {
    return character->locomotion == AMBLE_WALKING && character->ground.state != AMBLE_WALKABLE;
}

static bool dash_applies(const amble_tick *tick, amble_vec3 asked) {
    const amble_dash_def *def = tick->parameters;
    const dash_state *dash = tick->state;
    (void)asked;
    if (tick->active) return dash->seconds_left > MOVE_TIME_ROUNDING;
    return dash->queued && (!dash->started || dash->seconds_left <= MOVE_TIME_ROUNDING - def->cooldown) &&
           (!is_airborne(tick->character) || dash->air_dashes_used < def->air_dashes);
}

static void begin_dash(const amble_tick *tick, amble_velocity_parts *velocity) {
    const amble_dash_def *def = tick->parameters;
    const amble_state *character = tick->character;
    dash_state *dash = tick->state;
    amble_vec3 way = dash->direction;
    if (character->locomotion == AMBLE_WALKING) way = amble_flatten(way, character->up);
    way = amble_unit(way);
    *dash = (dash_state){amble_length(way) > 0 ? way : character->facing, def->seconds,
                         dash->air_dashes_used + is_airborne(character), false, true};
    velocity->knockback = velocity->fall = amble_vec(0, 0, 0);
}

/* Of this tick. A dash may end within one, and its length must not depend on the tick rate. */
static double seconds_after_dash(const amble_tick *tick) {
    const dash_state *dash = tick->state;
    return fmax(tick->seconds - fmax(dash->seconds_left, 0), 0);
}

static amble_vec3 steer_dash(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    const amble_dash_def *def = tick->parameters;
    const dash_state *dash = tick->state;
    const amble_vec3 burst = amble_scale(dash->direction, def->speed);
    *own = dash->seconds_left > tick->seconds + MOVE_TIME_ROUNDING ? burst : wanted;
    return amble_along(burst, amble_sub(wanted, burst), seconds_after_dash(tick) / tick->seconds);
}

static amble_vec3 hang_in_air(const amble_tick *tick, amble_vec3 *fall) {
    const double falling = is_airborne(tick->character) ? seconds_after_dash(tick) : 0;
    const amble_vec3 mean = amble_along(*fall, tick->gravity, falling * falling / (2 * tick->seconds));
    *fall = amble_along(*fall, tick->gravity, falling);
    return mean;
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
    if (dash->started) dash->seconds_left = fmax(dash->seconds_left - tick->seconds, -def->cooldown);
    if (!is_airborne(tick->character)) dash->air_dashes_used = 0;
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
                                           .applies = dash_applies,
                                           .enter = begin_dash,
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
