/* Builds a scene's world. */
#include "demo/run/stage.h"

#include "demo/base/vector.h"

#include <stdlib.h>

static bool check(amble_result result, const char *list, Source source, Problem *problem) {
    return result.code == AMBLE_OK ||
           fail(problem, "%s: %s[%zu]: %s", source.file, list, source.index, result.message);
}

static amble_result build_shape(Stage *stage, const SceneShape *shape, amble_shape_id *id) {
    amble_shape_def def = shape->def;
    if (shape->part_count) {
        amble_shape_child *children = ARENA_ARRAY(&stage->arena, amble_shape_child, shape->part_count);
        for (size_t i = 0; i < shape->part_count; i++) {
            const ScenePart *part = &shape->parts[i];
            children[i] = (amble_shape_child){0, part->position, part->rotation};
            const amble_result result = build_shape(stage, &part->shape, &children[i].shape);
            if (result.code != AMBLE_OK) return result;
        }
        def.children = children;
        def.child_count = shape->part_count;
    }
    return amble_sim_create_shape(stage->sim, &def, id);
}

static amble_result build_body(Stage *stage, size_t index) {
    const SceneBody *body = &stage->scene->bodies.items[index];
    amble_body_def def = body->def;
    if (body->gravity_range > 0) LIST_ADD(stage->planets, (uint32_t)index);
    amble_result result = build_shape(stage, &body->shape, &def.shape);
    if (result.code == AMBLE_OK) result = amble_sim_create_body(stage->sim, &def, &stage->bodies[index]);
    if (result.code != AMBLE_OK || !body->has_surface) return result;
    return amble_world_set_surface(stage->world, stage->bodies[index], NULL, &body->surface);
}

static amble_result build_character(Stage *stage, size_t index, const StageOptions *options) {
    const SceneCharacter *character = &stage->scene->characters.items[index];
    StageCharacter *staged = &stage->characters[index];
    amble_character_def def = character->def;
    def.settings = &character->settings;
    if (options->has_mode) def.mode = options->mode;
    /* A new character would stand up in the world's gravity, and then topple into its own. */
    amble_vec3 gravity = character->gravity;
    const bool has_other_gravity = character->has_gravity || stage_gravity_at(stage, def.position, &gravity);
    if (def.up_follows_gravity) def.up = vec_unit_or(vec_scale(gravity, -1), stage->scene->up);
    if (has_other_gravity) def.up_follows_gravity = false;

    amble_result result = amble_character_create(stage->world, &def, &staged->id);
    if (result.code == AMBLE_OK && character->has_plane)
        result = amble_character_set_plane_normal(stage->world, staged->id, &character->plane_normal);
    if (result.code == AMBLE_OK) result = stage_change_moves(stage, staged, character->moves);
    if (result.code != AMBLE_OK) return result;
    staged->body = stage_character(stage, index).body;
    staged->gravity = character->gravity;
    staged->has_own_gravity = character->has_gravity;
    if (!has_other_gravity) return result;
    amble_character_set_gravity(stage->world, staged->id, &gravity);
    return character->def.up_follows_gravity ? amble_character_set_up(stage->world, staged->id, NULL)
                                             : result;
}

static amble_result build_joint(Stage *stage, const SceneJoint *joint) {
    amble_joint_def def = joint->def;
    def.a = stage_object(stage, joint->a);
    def.b = stage_object(stage, joint->b);
    amble_joint_id id = 0;
    return amble_sim_create_joint(stage->sim, &def, &id);
}

static bool build_sim(Stage *stage, const StageOptions *options, Problem *problem) {
    amble_world_def def = amble_default_world_def();
    def.units_per_metre = stage->scene->units_per_metre;
    def.bullet_queries = options->bullet_queries;
    if (options->threads > 1) {
        stage->pool = pool_create(options->threads);
        if (!stage->pool) return fail(problem, "cannot start %u threads", options->threads);
        def.parallel_for = pool_parallel_for;
        def.parallel_user = stage->pool;
    }
    amble_result result = amble_sim_create(&def, &stage->sim);
    if (result.code == AMBLE_OK) result = amble_sim_set_gravity(stage->sim, stage->scene->gravity);
    stage->world = amble_sim_world(stage->sim);
    return result.code == AMBLE_OK || fail(problem, "%s: %s", stage->scene->path, result.message);
}

bool stage_open(Stage *stage, const Scene *scene, const StageOptions *options, Problem *problem) {
    *stage = (Stage){.scene = scene, .bullet_queries = options->bullet_queries};
    stage->bodies = ARENA_ARRAY(&stage->arena, amble_object, scene->bodies.count);
    stage->characters = ARENA_ARRAY(&stage->arena, StageCharacter, scene->characters.count);
    stage->cursors = ARENA_ARRAY(&stage->arena, size_t, scene->timelines.count);
    bool built = build_sim(stage, options, problem);
    for (size_t i = 0; built && i < scene->bodies.count; i++) {
        built = check(build_body(stage, i), "bodies", scene->bodies.items[i].source, problem);
    }
    for (size_t i = 0; built && i < scene->characters.count; i++) {
        built = check(build_character(stage, i, options), "characters", scene->characters.items[i].source,
                      problem);
    }
    for (size_t i = 0; built && i < scene->joints.count; i++) {
        built = check(build_joint(stage, &scene->joints.items[i]), "joints", scene->joints.items[i].source,
                      problem);
    }
    return built;
}

void stage_close(Stage *stage) {
    for (size_t i = 0; stage->characters && i < stage->scene->characters.count; i++)
        stage_drop_grapple(&stage->characters[i]);
    stage_close_going(stage);
    amble_sim_destroy(stage->sim);
    pool_destroy(stage->pool);
    free(stage->planets.items);
    free(stage->ended_trips.items);
    arena_free(&stage->arena);
    *stage = (Stage){0};
}
