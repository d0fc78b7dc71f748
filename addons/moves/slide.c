#include "amble/moves/slide.h"

#include "substeps.h"

typedef struct slide_state {
    bool spent; /* it has slowed to its end. Input that is still held must not start another */
} slide_state;

static bool is_on_ground(const amble_state *character) { return character->ground.state == AMBLE_WALKABLE; }

static bool is_crouched(const amble_tick *tick) { return tick->character->crouch_height > 0; }

static bool slide_applies(const amble_tick *tick, amble_vec3 asked) {
    const amble_slide_def *def = tick->parameters;
    const amble_state *character = tick->character;
    slide_state *slide = tick->state;
    if (!is_crouched(tick) || !is_on_ground(character) ||
        (!tick->active && amble_length(asked) < def->start_speed))
        slide->spent = false;
    if (slide->spent || !is_crouched(tick) || !tick->steered || character->locomotion != AMBLE_WALKING)
        return false;
    return tick->active ||
           (is_on_ground(character) &&
            amble_length(amble_sub(character->velocity, character->base_velocity)) >= def->start_speed);
}

/* A knock-back would fade at its own rate, on top of the friction. */
static void begin_slide(const amble_tick *tick, amble_velocity_parts *velocity) {
    (void)tick;
    velocity->own = amble_add(velocity->own, velocity->knockback);
    velocity->knockback = amble_vec(0, 0, 0);
}

static amble_vec3 with_length(amble_vec3 way, double length) { return amble_scale(amble_unit(way), length); }

/* The own velocity is horizontal, and as long as the velocity along the slope. These turn one into the other.
 */
static amble_vec3 onto_slope(amble_vec3 level, amble_vec3 normal, amble_vec3 up) {
    return with_length(amble_along(amble_scale(level, amble_dot(normal, up)), up, -amble_dot(normal, level)),
                       amble_length(level));
}

static amble_vec3 off_slope(amble_vec3 sloped, amble_vec3 up) {
    return with_length(amble_flatten(sloped, up), amble_length(sloped));
}

static amble_vec3 steer_slide(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    const amble_slide_def *def = tick->parameters;
    slide_state *slide = tick->state;
    const bool on_ground = is_on_ground(tick->character);
    /* At a step's edge this is the tread, where the contact's own normal would be a steep slope. */
    const amble_vec3 up = tick->character->up, normal = on_ground ? tick->character->ground.far_normal : up;
    const amble_vec3 gravity = amble_scale(tick->gravity, on_ground), pull = amble_flatten(gravity, normal);
    const double friction = amble_min(def->friction * amble_max(-amble_dot(gravity, normal), 0), tick->grip);
    const amble_vec3 lean = with_length(onto_slope(wanted, normal, up), amble_min(def->steering, tick->grip));

    const int count = move_substeps(tick->seconds);
    const double step = tick->seconds / count;
    amble_vec3 velocity = onto_slope(*own, normal, up), sum = {0, 0, 0};
    int taken = 0;
    for (; taken < count && (!on_ground || amble_length(velocity) > def->end_speed); taken++) {
        const amble_vec3 before = velocity, turn = amble_flatten(lean, amble_unit(velocity));
        velocity = amble_along(velocity, pull, step);
        velocity = with_length(amble_along(velocity, turn, step),
                               amble_max(amble_length(velocity) - friction * step, 0));
        sum = amble_add(sum, amble_add(before, velocity));
    }
    *own = off_slope(velocity, up);
    const amble_vec3 mean = off_slope(amble_scale(sum, 0.5 / count), up);
    slide->spent = taken < count;
    if (!slide->spent) return mean;
    /* It walks for the rest of the tick. */
    const double left = 1 - (double)taken / count, braking = amble_min(tick->settings->braking, tick->grip);
    return amble_along(mean, amble_approach(own, wanted, braking, left * tick->seconds), left);
}

amble_result amble_slide_def_init(amble_slide_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    *def = (amble_slide_def){.size = sizeof *def,
                             .start_speed = 3 * units_per_metre,
                             .end_speed = 1 * units_per_metre,
                             .friction = 0.3,
                             .steering = 4 * units_per_metre};
    return MOVE_OK;
}

amble_result amble_slide_add(amble_world *world, amble_character_id id, const amble_slide_def *def) {
    static const amble_movement sliding = {.size = sizeof sliding,
                                           .name = AMBLE_SLIDE,
                                           .state_size = sizeof(slide_state),
                                           .layer = true,
                                           .applies = slide_applies,
                                           .enter = begin_slide,
                                           .steer = steer_slide,
                                           .priority = -4};
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, start_speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, end_speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, friction, 0, 100);
    MOVE_REQUIRE_RANGE(def, steering, 0, 1e9);
    MOVE_REQUIRE(def->end_speed < def->start_speed, "end_speed must be less than start_speed");
    return amble_character_add_movement(world, id, &sliding, def, sizeof *def);
}
