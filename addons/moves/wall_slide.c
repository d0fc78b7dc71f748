#include "amble/moves/wall_slide.h"

#include "walls.h"

typedef struct wall_slide_state {
    amble_vec3 inward; /* zero with no wall */
    double wall_rise;  /* its speed along up, in the world */
} wall_slide_state;

/* The least speed along up, relative to the base. */
static double least_rise(const amble_tick *tick) {
    const amble_wall_slide_def *def = tick->parameters;
    const wall_slide_state *slide = tick->state;
    return amble_max(slide->wall_rise - def->speed -
                         amble_dot(tick->character->base_velocity, tick->character->up),
                     -tick->settings->terminal_speed);
}

/* A slower fall is left to other layers, such as a glide. */
static bool wall_slide_applies(const amble_tick *tick, amble_vec3 asked) {
    const amble_state *character = tick->character;
    const wall_slide_state *slide = tick->state;
    const amble_vec3 coming = amble_along(relative_velocity(character), tick->gravity, tick->seconds);
    return is_in_air(character) && is_toward(character, asked, slide->inward) &&
           amble_dot(coming, character->up) < least_rise(tick);
}

static amble_vec3 brake_fall(const amble_tick *tick, amble_vec3 *fall) {
    const amble_vec3 up = tick->character->up, start = *fall,
                     end = amble_along(start, tick->gravity, tick->seconds),
                     mean = amble_scale(amble_add(start, end), 0.5);
    const double first = least_rise(tick) - amble_dot(start, up),
                 last = least_rise(tick) - amble_dot(end, up);
    *fall = amble_along(end, up, amble_max(last, 0));
    if (last <= 0) return mean;
    /* The limit may be reached within the tick, and the path must not depend on the tick rate. */
    return amble_along(mean, up, first >= 0 ? (first + last) / 2 : last * last / (2 * (last - first)));
}

static void feel_for_wall(const amble_tick *tick, amble_mover *mover) {
    wall_slide_state *slide = tick->state;
    amble_contact wall;
    *slide = (wall_slide_state){0};
    if (find_wall(tick, mover, WALL_TOUCH * tick->units_per_metre, &wall))
        *slide =
            (wall_slide_state){amble_scale(wall.normal, -1), amble_dot(wall.velocity, tick->character->up)};
}

amble_result amble_wall_slide_def_init(amble_wall_slide_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    *def = (amble_wall_slide_def){.size = sizeof *def, .speed = 2 * units_per_metre};
    return MOVE_OK;
}

amble_result amble_wall_slide_add(amble_world *world, amble_character_id id,
                                  const amble_wall_slide_def *def) {
    static const amble_movement sliding = {.size = sizeof sliding,
                                           .name = AMBLE_WALL_SLIDE,
                                           .state_size = sizeof(wall_slide_state),
                                           .layer = true,
                                           .applies = wall_slide_applies,
                                           .drift = brake_fall,
                                           .sense = feel_for_wall,
                                           .priority = -1};
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, speed, 0, 1e9);
    return amble_character_add_movement(world, id, &sliding, def, sizeof *def);
}
