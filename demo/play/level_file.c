#include "demo/play/level_file.h"

#include "demo/base/vector.h"
#include "demo/draw/geometry.h"
#include "demo/models/load.h"
#include "demo/models/omissions.h"
#include "demo/play/recording.h"

#include <limits.h>
#include <stdlib.h>

/* Lengths are in metres. */
static const double SMALLEST_LEVEL = 4, LARGEST_LEVEL = 600, LARGEST_IN_CENTIMETRES = 20000;
/* Of height to the narrower side, past which a level seems to lie on it. */
static const double TOWER_RATIO = 2.5;
/* Of a heightmap's width. */
static const double USUAL_RELIEF = 0.1;

/* A level is read once to find a spawn point and again with the player, but a model is imported only once. */
static const Model *imported;

static bool lend_imported(const char *path, Model *model, Problem *problem) {
    (void)path, (void)problem;
    *model = *imported;
    model->is_borrowed = true;
    return true;
}

static const char *advise_on_size(Arena *arena, double size, double scale, bool is_declared) {
    if (is_declared) {
        if (size * scale >= SMALLEST_LEVEL && size * scale <= LARGEST_IN_CENTIMETRES) return NULL;
        return arena_format(arena, "The model is %.3g m across, by the unit that it declares.", size * scale);
    }
    if (size * scale < SMALLEST_LEVEL) {
        return arena_format(arena, "The model is only %.3g m across. If it is a level, try --scale %g.",
                            size * scale, pow(10, ceil(log10(5 * SMALLEST_LEVEL / fmax(size, 1e-6)))));
    }
    if (size * scale <= LARGEST_LEVEL) return NULL;
    const char *guess = size > LARGEST_IN_CENTIMETRES ? "millimetres, use --scale 0.001"
                                                      : "centimetres, use --scale 0.01; for inches, 0.0254";
    return arena_format(arena, "The model is %.0f m across. If its units are %s.", size * scale, guess);
}

static const char *advise(LevelFile *file, const Arguments *arguments, double scale) {
    const Model *model = &file->model;
    Bounds bounds = {0};
    for (size_t i = 0; i < model->pieces.count; i++) {
        const ModelPiece *piece = &model->pieces.items[i];
        for (size_t p = 0; file->kept[i] && p < piece->point_count; p++)
            bounds_add(&bounds, model->points.items[piece->first_point + p]);
    }
    if (!bounds.any) return NULL;
    const amble_vec3 size = vec_sub(bounds.max, bounds.min);
    const char *on_size = advise_on_size(&file->arena, fmax(size.x, fmax(size.y, size.z)), scale,
                                         model->unit > 0 && arguments->scale == 0);
    const bool is_on_its_side = fabs(vec_dot(size, model->up)) > TOWER_RATIO * fmin(size.y, size.z);
    if (!is_on_its_side || model->declares_up || vec_length(arguments->up) > 0) return on_size;
    return arena_format(&file->arena, "%s%sThe model seems to lie on its side. If so, use --up %c.",
                        on_size ? on_size : "", on_size ? " " : "", size.y < size.z ? 'y' : 'z');
}

/* Null if there are none. */
static json_t *omitted_names(const Arguments *arguments) {
    json_t *names = arguments->without_count ? json_array() : NULL;
    for (size_t i = 0; i < arguments->without_count; i++)
        json_array_append_new(names, json_string(arguments->without[i]));
    return names;
}

static void conclude_omissions(Omissions *omissions, const char *path, Problem *problem) {
    Problem why = {0};
    if (!omissions_close(omissions, &why)) fail(problem, "%s: %s", path, why.text);
}

static void open_model(LevelFile *file, const char *path, const char *full, const Arguments *arguments,
                       Problem *problem) {
    Model *model = &file->model;
    if (!load_model(path, model, problem)) return;
    Omissions omissions = omissions_open(arguments->without, arguments->without_count);
    file->kept = pieces_kept(model, &omissions, &file->arena);
    conclude_omissions(&omissions, path, problem);
    const amble_vec3 up = vec_length(arguments->up) > 0 ? arguments->up : model->up;
    const amble_vec3 axis = up.z < 0 ? vec(1, 0, 0) : vec_cross(up, vec(0, 0, 1));
    const double unit = model->unit > 0 ? model->unit : 1;
    const double scale = arguments->scale > 0 ? arguments->scale : unit;
    file->scale = scale;
    file->advice = advise(file, arguments, scale);
    json_object_set_new(file->document, "bodies",
                        json_pack("[{ss s[ffff] sf so*}]", "mesh", full, "rotation", axis.x, axis.y, axis.z,
                                  1 + up.z, "scale", scale, "without", omitted_names(arguments)));
    imported = model;
    file->loader = lend_imported;
    if (!problem->found) scene_read(&file->scene, path, file->document, file->loader, problem);
}

static void open_heightmap(LevelFile *file, const char *path, const char *full, const Arguments *arguments,
                           Problem *problem) {
    Arena pixels = {0};
    Heightmap map = {0};
    load_heightmap(path, &pixels, &map, problem);
    arena_free(&pixels);
    if (problem->found) return;
    const double spacing = arguments->scale > 0 ? arguments->scale : 1;
    const double width = spacing * (fmax(map.columns, map.rows) - 1);
    const double relief = arguments->relief > 0 ? arguments->relief : USUAL_RELIEF * width;
    if (arguments->scale == 0 || arguments->relief == 0) {
        file->advice = arena_format(&file->arena,
                                    "A pixel is %g m wide and white is %g m above black; --scale and "
                                    "--relief change those.",
                                    spacing, relief);
    }
    json_object_set_new(
        file->document, "bodies",
        json_pack("[{s{ss sf sf}}]", "heightfield", "image", full, "spacing", spacing, "relief", relief));
    scene_read(&file->scene, path, file->document, file->loader, problem);
}

/* A saved world keeps its own coordinates, so up is a matter of gravity and the scale one of units. */
static void open_bullet_world(LevelFile *file, const char *path, const char *full, const Arguments *arguments,
                              Problem *problem) {
    const double metre = arguments->scale > 0 ? 1 / arguments->scale : 1;
    Omissions omissions = omissions_open(arguments->without, arguments->without_count);
    json_t *world = load_bullet_world(path, &omissions, metre, problem);
    conclude_omissions(&omissions, path, problem);
    if (arguments->scale > 0) json_object_set_new(file->document, "units_per_metre", json_real(metre));
    if (vec_length(arguments->up) > 0) {
        amble_vec3 saved = {0};
        json_unpack(world, "{s[FFF]}", "gravity", &saved.x, &saved.y, &saved.z);
        json_object_set_new(file->document, "gravity",
                            vector_json(vec_scale(arguments->up, -vec_length(saved))));
    }
    json_object_update(world, file->document);
    if (!problem->found) scene_read(&file->scene, path, world, file->loader, problem);
    const char *comment = json_string_value(json_object_get(world, "comment"));
    if (comment) file->advice = arena_format(&file->arena, "%s", comment);
    json_decref(world);
    json_object_update_new(file->document,
                           json_pack("{ss so*}", "include", full, "without", omitted_names(arguments)));
}

static bool check_options(FileKind kind, const Arguments *arguments, Problem *problem) {
    const bool has_up = vec_length(arguments->up) > 0;
    if (kind == FILE_SCENE && (arguments->scale > 0 || has_up))
        fail(problem, "--up and --scale are not for scenes, which have \"gravity\" and \"units_per_metre\"");
    if ((kind == FILE_SCENE || kind == FILE_HEIGHTMAP) && arguments->without_count)
        fail(problem, "--without is for models and .bullet files");
    if (kind == FILE_HEIGHTMAP && has_up) fail(problem, "--up is not for heightmaps");
    if (kind != FILE_HEIGHTMAP && arguments->relief > 0) fail(problem, "--relief is for heightmaps");
    return !problem->found;
}

bool level_file_open(LevelFile *file, const char *path, const Arguments *arguments, Problem *problem) {
    *file = (LevelFile){.loader = load_model};
    const FileKind kind = file_kind(path);
    char full[PATH_MAX];
    json_t *name = realpath(path, full) ? json_string(full) : NULL;
    if (name) file->document = json_pack("{si si}", "version", SCENE_VERSION, "duration", 0);
    if (kind == FILE_SCENE) {
        if (scene_load(&file->scene, path, problem)) check_options(kind, arguments, problem);
        json_object_set(file->document, "include", name);
    } else if (!name) {
        fail(problem, "%s: its full path must be UTF-8", path);
    } else if (check_options(kind, arguments, problem)) {
        if (kind == FILE_MODEL) open_model(file, path, full, arguments, problem);
        if (kind == FILE_HEIGHTMAP) open_heightmap(file, path, full, arguments, problem);
        if (kind == FILE_BULLET) open_bullet_world(file, path, full, arguments, problem);
        LIST_ADD(file->scene.files, path);
    }
    json_decref(name);
    return !problem->found;
}

void level_file_close(LevelFile *file) {
    scene_free(&file->scene);
    json_decref(file->document);
    model_free(&file->model);
    arena_free(&file->arena);
}
