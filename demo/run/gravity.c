/* Gravity that is aimed at a point. */
#include "demo/run/stage.h"

#include "demo/base/vector.h"

bool stage_gravity_at(const Stage *stage, amble_vec3 position, amble_vec3 *gravity) {
    const Scene *scene = stage->scene;
    amble_vec3 centre = scene->gravity_toward;
    double nearest = INFINITY;
    for (size_t i = 0; i < stage->planets.count; i++) {
        const uint32_t index = stage->planets.items[i];
        amble_body_state planet;
        if (!stage_body(stage, index, &planet)) continue;
        const double distance = vec_distance(planet.position, position);
        if (distance > 0 && distance < nearest && distance <= scene->bodies.items[index].gravity_range) {
            nearest = distance;
            centre = planet.position;
        }
    }
    *gravity = scene->gravity;
    if (isinf(nearest) && !scene->has_gravity_toward) return false;
    *gravity = vec_scale(vec_unit_or(vec_sub(centre, position), vec(0, 0, 0)), vec_length(scene->gravity));
    return true;
}

void stage_aim_gravity(Stage *stage) {
    amble_vec3 gravity;
    for (size_t i = 0; i < stage->scene->characters.count; i++) {
        if (stage->characters[i].has_own_gravity) continue;
        const bool aimed = stage_gravity_at(stage, stage_character(stage, i).position, &gravity);
        amble_character_set_gravity(stage->world, stage->characters[i].id, aimed ? &gravity : NULL);
    }
    for (size_t i = 0; i < stage->scene->bodies.count; i++) {
        amble_body_state body;
        if (stage->scene->bodies.items[i].def.type != AMBLE_BODY_DYNAMIC) continue;
        if (!stage_body(stage, i, &body) || body.asleep) continue;
        const bool aimed = stage_gravity_at(stage, body.position, &gravity);
        amble_sim_set_body_gravity(stage->sim, stage->bodies[i], aimed ? &gravity : NULL);
    }
}
