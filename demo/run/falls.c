#include "demo/run/falls.h"

#include "demo/base/vector.h"
#include "demo/run/extent.h"

#include <stdio.h>

static const double MARGIN_METRES = 5;
/* A plane or a lift is looked for this far below. */
static const double SOUNDING_METRES = 1000;

static bool is_roped(const StageCharacter *character) {
    AMBLE_SIZED(amble_rope, rope);
    return character->moves && character->moves->grapple &&
           amble_grapple_get_rope(character->moves->grapple, &rope).code == AMBLE_OK && rope.attached;
}

FallWatch fall_watch(const Stage *stage, size_t character) {
    const Scene *scene = stage->scene;
    const amble_vec3 up = scene->up, start = scene->characters.items[character].def.position;
    double lowest = vec_dot(start, up);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        const Extent extent =
            extent_placed(shape_extent(&body->shape), body->def.position, body->def.rotation);
        const amble_vec3 corner = {up.x > 0 ? extent.low.x : extent.high.x,
                                   up.y > 0 ? extent.low.y : extent.high.y,
                                   up.z > 0 ? extent.low.z : extent.high.z};
        lowest = fmin(lowest, vec_dot(corner, up));
    }
    return (FallWatch){.bottom = lowest - MARGIN_METRES * scene->units_per_metre, .last_ground = start};
}

bool watch_for_fall(FallWatch *watch, const Stage *stage, size_t character) {
    const Scene *scene = stage->scene;
    if (watch->has_fallen) return true;
    const amble_state state = stage_character(stage, character);
    if (state.ground.state != AMBLE_AIR || state.locomotion != AMBLE_WALKING) {
        watch->last_ground = state.position;
        watch->last_ground_seconds = (double)stage->tick / scene->rate;
        return false;
    }
    amble_vec3 gravity;
    /* A planet, a gravity of its own or a rope may yet bring it back. */
    const StageCharacter *staged = &stage->characters[character];
    if (vec_dot(state.position, scene->up) >= watch->bottom || !state.enabled ||
        vec_dot(state.velocity, scene->up) >= 0 || staged->grip || is_roped(staged) ||
        vec_dot(state.up, scene->up) <= 0 || stage_gravity_at(stage, state.position, &gravity))
        return false;
    AMBLE_SIZED(amble_contact, hit);
    const amble_vec3 down = vec_scale(scene->up, -SOUNDING_METRES * scene->units_per_metre);
    watch->has_fallen =
        amble_character_ray(stage->world, staged->id, state.position, down, &hit).code == AMBLE_NOT_FOUND;
    return watch->has_fallen;
}

void describe_fall(const FallWatch *watch, char *text, size_t size) {
    snprintf(text, size, "fell out of the world from [%.6g, %.6g, %.6g], which it left at %.3f s",
             watch->last_ground.x, watch->last_ground.y, watch->last_ground.z, watch->last_ground_seconds);
}
