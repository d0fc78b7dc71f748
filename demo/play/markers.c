#include "demo/play/markers.h"

#include "demo/base/suggest.h"
#include "demo/base/vector.h"
#include "demo/draw/geometry.h"

#include <ctype.h>
#include <stdlib.h>

static size_t marker_count(const LevelFile *file) {
    return file->kept ? file->model.nodes.count : file->scene.bodies.count;
}

static const char *marker_name(const LevelFile *file, size_t i) {
    const char *name = file->kept ? file->model.nodes.items[i].name : file->scene.bodies.items[i].name;
    return name ? name : "";
}

static amble_vec3 stand_at(const Bounds *bounds, amble_vec3 up, bool is_solid) {
    const amble_vec3 half = vec_scale(vec_sub(bounds->max, bounds->min), 0.5);
    const double height = fabs(half.x * up.x) + fabs(half.y * up.y) + fabs(half.z * up.z);
    return vec_along(bounds_centre(bounds), up, is_solid ? height : -height);
}

static amble_vec3 node_feet(const LevelFile *file, size_t node) {
    const Model *model = &file->model;
    const amble_quat upright = file->scene.bodies.items[0].def.rotation;
    Bounds bounds = {0};
    bool is_solid = false;
    for (size_t i = 0; i < model->pieces.count; i++) {
        const ModelPiece *piece = &model->pieces.items[i];
        if (piece->node != node) continue;
        is_solid |= file->kept[i] && piece->triangle_count;
        for (size_t p = 0; p < piece->point_count; p++)
            bounds_add(&bounds, vec_rotate(upright, model->points.items[piece->first_point + p]));
    }
    const Affine *at = &model->nodes.items[node].placement;
    if (!bounds.any) bounds_add(&bounds, vec_rotate(upright, vec(at->m[0][3], at->m[1][3], at->m[2][3])));
    return vec_scale(stand_at(&bounds, file->scene.up, is_solid), file->scale);
}

static amble_vec3 body_feet(const Scene *scene, const SceneBody *body) {
    Vertices vertices = {0};
    add_shape(&vertices, &body->shape, (Pose){body->def.position, body->def.rotation}, body->colour, 0);
    Bounds bounds = {0};
    for (size_t i = 0; i < vertices.count; i++) bounds_add(&bounds, vertex_position(&vertices.items[i]));
    free(vertices.items);
    return bounds.any ? stand_at(&bounds, scene->up, !body->def.sensor) : body->def.position;
}

static amble_vec3 marker_feet(const LevelFile *file, size_t i) {
    return file->kept ? node_feet(file, i) : body_feet(&file->scene, &file->scene.bodies.items[i]);
}

bool find_marker(const LevelFile *file, const char *name, amble_vec3 *feet, Problem *problem) {
    Suggestion suggestion = {.given = name};
    for (size_t i = 0; name[0] && i < marker_count(file); i++) {
        if (strcmp(marker_name(file, i), name) == 0) {
            *feet = marker_feet(file, i);
            return true;
        }
        if (marker_name(file, i)[0]) suggestion_offer(&suggestion, marker_name(file, i));
    }
    if (suggestion.best)
        return fail(problem, "--spawn: nothing is named \"%s\"; did you mean \"%s\"?", name, suggestion.best);
    return fail(problem, "--spawn must be like 4,-2,0.5 or a name in the level, not \"%s\"", name);
}

/* Only the letters count, since editors add numbers and every author has a style. */
static bool is_spawn_name(const char *name) {
    static const char *const words[] = {"spawn", "spawnpoint", "playerspawn", "playerstart",
                                        "infoplayerstart"};
    char letters[32] = "";
    for (size_t count = 0; *name && count + 1 < sizeof letters; name++) {
        const unsigned char c = (unsigned char)*name;
        if (isalpha(c) || c > 127) letters[count++] = (char)tolower(c);
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(letters, words[i]) == 0) return true;
    }
    return false;
}

bool find_spawn_marker(const LevelFile *file, amble_vec3 *feet) {
    for (size_t i = 0; i < marker_count(file); i++) {
        if (!is_spawn_name(marker_name(file, i))) continue;
        *feet = marker_feet(file, i);
        return true;
    }
    return false;
}
