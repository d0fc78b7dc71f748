#include "amble/moves/mantle.h"

#include "ledges.h"

typedef struct mantle_state {
    ledge ledge;
    float pause;    /* seconds until it may try again */
    uint32_t found; /* the ledge is there, and is its base */
} mantle_state;

/* A jump that gets there anyway, as one up stairs does, is not cut short. */
static bool will_clear(const amble_tick *tick, const ledge *it) {
    const amble_state *character = tick->character;
    const double speed = amble_dot(relative_velocity(character), character->up),
                 weight = -amble_dot(tick->gravity, character->up);
    return is_in_air(character) && speed > 0 && speed * speed > 2 * weight * it->rise;
}

static bool mantle_applies(const amble_tick *tick, amble_vec3 asked) {
    const mantle_state *mantle = tick->state;
    if (!mantle->found) return false;
    if (tick->active) return keeps_grip(tick, &mantle->ledge, asked);
    return is_toward(tick->character, asked, mantle->ledge.inward) && !will_clear(tick, &mantle->ledge);
}

/* The climb's speed would throw the character. */
static void end_mantle(const amble_tick *tick, amble_velocity_parts *velocity) {
    mantle_state *mantle = tick->state;
    *mantle = (mantle_state){.pause = has_climbed(tick, &mantle->ledge) ? 0 : (float)LEDGE_PAUSE};
    velocity->own = amble_vec(0, 0, 0);
}

static amble_vec3 jump_from_mantle(const amble_tick *tick, amble_vec3 velocity) {
    mantle_state *mantle = tick->state;
    mantle->found = false;
    return velocity;
}

static amble_vec3 steer_mantle(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    const amble_mantle_def *def = tick->parameters;
    const mantle_state *mantle = tick->state;
    (void)wanted;
    return *own = climb_velocity(tick, &mantle->ledge, def->speed);
}

static void move_mantle(const amble_tick *tick, amble_mover *mover) {
    mantle_state *mantle = tick->state;
    if (!move_by_ledge(tick, mover, &mantle->ledge)) mantle->found = false;
}

static bool can_mantle(const amble_tick *tick, amble_mover *mover, const ledge *it) {
    const bool is_step =
        tick->character->ground.state == AMBLE_WALKABLE && it->rise <= tick->settings->step_height;
    return !is_step && has_room(tick, mover, it);
}

static void look_for_ledge(const amble_tick *tick, amble_mover *mover) {
    const amble_mantle_def *def = tick->parameters;
    const amble_state *character = tick->character;
    mantle_state *mantle = tick->state;
    if (tick->active) {
        mantle->found =
            mantle->found && follow_ledge(tick, mover, &mantle->ledge) && !has_climbed(tick, &mantle->ledge);
        return;
    }
    const bool wades = character->locomotion == AMBLE_WALKING &&
                       character->submerged * character->height > tick->settings->step_height;
    *mantle = (mantle_state){.pause = (float)amble_max(mantle->pause - tick->seconds, 0)};
    if (mantle->pause <= MOVE_TIME_ROUNDING &&
        (is_in_air(character) || wades || character->locomotion == AMBLE_SWIMMING))
        mantle->found = find_ledge(tick, mover, def->height, can_mantle, &mantle->ledge);
}

amble_result amble_mantle_def_init(amble_mantle_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    *def = (amble_mantle_def){
        .size = sizeof *def, .height = 1.2 * units_per_metre, .speed = 3 * units_per_metre};
    return MOVE_OK;
}

amble_result amble_mantle_add(amble_world *world, amble_character_id id, const amble_mantle_def *def) {
    static const amble_movement mantling = {.size = sizeof mantling,
                                            .name = AMBLE_MANTLE,
                                            .state_size = sizeof(mantle_state),
                                            .interruptible = true,
                                            .locomotion = AMBLE_CLIMBING,
                                            .applies = mantle_applies,
                                            .enter = come_to_rest,
                                            .leave = end_mantle,
                                            .jump = jump_from_mantle,
                                            .steer = steer_mantle,
                                            .move = move_mantle,
                                            .sense = look_for_ledge};
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, height, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, speed, 1e-6, 1e9);
    return amble_character_add_movement(world, id, &mantling, def, sizeof *def);
}
