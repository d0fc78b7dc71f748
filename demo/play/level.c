#include "demo/play/level.h"

#include "demo/base/files.h"
#include "demo/base/vector.h"
#include "demo/draw/geometry.h"
#include "demo/play/spawn.h"

#include <limits.h>
#include <stdlib.h>
#include <strings.h>

/* Lengths are in metres. */
static const double SMALLEST_LEVEL = 4, LARGEST_LEVEL = 600, LARGEST_IN_CENTIMETRES = 20000;
static const double TOWER_RATIO =
    2.5; /* of height to the narrower side, past which a level seems to lie on it */
static const double FALL_DEPTH = 40;
static const double ACCELERATION = 45, AIR_ACCELERATION = 18, FORGIVING_SECONDS = 0.12;

/* The level is read once to find a spawn point and again with the player, but imported only once. */
static Model imported;

static bool copy_imported(const char *path, Arena *arena, Model *model, Problem *problem) {
    (void)path;
    *model = imported;
    model->points = ARENA_ARRAY(arena, amble_vec3, imported.point_count);
    memcpy(model->points, imported.points, imported.point_count * sizeof *imported.points);
    return !problem->found;
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static const char *advise_on_size(Arena *arena, double size, double scale) {
    if (size * scale < SMALLEST_LEVEL) {
        return arena_format(arena, "The model is only %.3g m across. If it is a level, try --scale %g.",
                            size * scale, pow(10, ceil(log10(5 * SMALLEST_LEVEL / fmax(size, 1e-6)))));
    }
    if (size * scale <= LARGEST_LEVEL) return NULL;
    const char *guess = size > LARGEST_IN_CENTIMETRES ? "millimetres, use --scale 0.001"
                                                      : "centimetres, use --scale 0.01; for inches, 0.0254";
    return arena_format(arena, "The model is %.0f m across. If its units are %s.", size * scale, guess);
}

static const char *advise(Arena *arena, const Arguments *arguments, amble_vec3 up, double scale) {
    Bounds bounds = {0};
    for (size_t i = 0; i < imported.point_count; i++) bounds_add(&bounds, imported.points[i]);
    const amble_vec3 size = vec_sub(bounds.max, bounds.min);
    const char *on_size = advise_on_size(arena, fmax(size.x, fmax(size.y, size.z)), scale);
    const bool is_on_its_side = fabs(vec_dot(size, up)) > TOWER_RATIO * fmin(size.y, size.z);
    if (!is_on_its_side || vec_length(arguments->up) > 0) return on_size;
    return arena_format(arena, "%s%sThe model seems to lie on its side. If so, use --up %c.",
                        on_size ? on_size : "", on_size ? " " : "", size.y < size.z ? 'y' : 'z');
}

static json_t *describe_model(Level *level, const Arguments *arguments, json_t *path) {
    const amble_vec3 usual_up = has_extension(level->path, ".stl") ? vec(0, 0, 1) : vec(0, 1, 0);
    const amble_vec3 up = vec_length(arguments->up) > 0 ? arguments->up : usual_up;
    const double scale = arguments->scale > 0 ? arguments->scale : 1;
    const amble_vec3 axis = up.z < 0 ? vec(1, 0, 0) : vec_cross(up, vec(0, 0, 1));
    level->advice = advise(&level->arena, arguments, up, scale);
    return json_pack("{si si s[{so s[ffff] sf}]}", "version", SCENE_VERSION, "duration", 0, "bodies", "mesh",
                     path, "rotation", axis.x, axis.y, axis.z, 1 + up.z, "scale", scale);
}

/* Reads the level by itself into `scene`, and returns a document that holds or includes it. */
static json_t *read_level(Level *level, const Arguments *arguments, bool is_model, Scene *scene,
                          Problem *problem) {
    if (!is_model && (arguments->scale > 0 || vec_length(arguments->up) > 0)) {
        fail(problem,
             "--up and --scale are for model files; a scene has \"gravity\" and \"units_per_metre\"");
        return NULL;
    }
    if (!(is_model ? load_model(level->path, &level->arena, &imported, problem)
                   : scene_load(scene, level->path, problem))) {
        return NULL;
    }
    char full[PATH_MAX];
    json_t *path = realpath(level->path, full) ? json_string(full) : NULL;
    if (!path) {
        fail(problem, "%s: its full path must be UTF-8", level->path);
        return NULL;
    }
    if (!is_model) return json_pack("{si si so}", "version", SCENE_VERSION, "duration", 0, "include", path);
    json_t *document = describe_model(level, arguments, path);
    scene_read(scene, level->path, document, copy_imported, problem);
    return document;
}

static bool parse_point(const char *text, amble_vec3 *point) {
    double parts[3];
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        parts[i] = strtod(text, &end);
        if (end == text || *end != (i < 2 ? ',' : '\0') || !(fabs(parts[i]) <= AMBLE_MAX_MAGNITUDE))
            return false;
        text = end + 1;
    }
    *point = vec(parts[0], parts[1], parts[2]);
    return true;
}

static Station search_for_spawn(Level *level, const Scene *scene, json_t *settings, Problem *problem) {
    const amble_settings person = scene_settings_of(settings, scene->units_per_metre);
    Station spawn = {0};
    Stage stage = {0};
    if (stage_open(&stage, scene, &(StageOptions){0}, problem) && !find_spawn(&stage, &person, &spawn)) {
        level->advice =
            arena_format(&level->arena, "No floor has room for a person, so you start above it all. %s",
                         level->advice ? level->advice : "F flies.");
    }
    stage_close(&stage);
    return spawn;
}

static void choose_spawn(Level *level, const Scene *scene, const Arguments *arguments, json_t *document,
                         json_t *settings, Problem *problem) {
    if (arguments->station && !find_station(scene, arguments->station, &level->station, problem)) return;
    Station spawn = {0};
    if (arguments->spawn) {
        if (!parse_point(arguments->spawn, &spawn.position))
            fail(problem, "--spawn must be like 4,-2,0.5, not \"%s\"", arguments->spawn);
        /* As a station of its own, it is where the player goes back to. */
        level->station = scene->stations.count;
        json_object_set_new(document, "stations",
                            json_pack("[{ss so}]", "name", "Spawn", "position", vector_json(spawn.position)));
    } else {
        spawn = scene->stations.count ? scene->stations.items[level->station]
                                      : search_for_spawn(level, scene, settings, problem);
    }
    level->spawn = tidy_vector(spawn.position, scene->units_per_metre);
    level->facing = tidy_vector(vec_unit_or(spawn.facing, vec(1, 0, 0)), 1);
    Bounds bounds = scene_bounds(scene);
    bounds_add(&bounds, spawn.position);
    const amble_vec3 half = vec_scale(vec_sub(bounds.max, bounds.min), 0.5);
    const double depth = fabs(half.x * scene->up.x) + fabs(half.y * scene->up.y) + fabs(half.z * scene->up.z);
    level->bottom = vec_dot(bounds_centre(&bounds), scene->up) - depth - FALL_DEPTH * scene->units_per_metre;
}

static json_t *describe_settings(const Arguments *arguments, double metre, Problem *problem) {
    if (arguments->preset < 0 && !arguments->settings) {
        return json_pack("{sf sf sf sf sf sf}", "acceleration", ACCELERATION * metre, "braking",
                         ACCELERATION * metre, "air_acceleration", AIR_ACCELERATION * metre, "air_braking",
                         AIR_ACCELERATION * metre, "coyote_time", FORGIVING_SECONDS, "jump_buffer",
                         FORGIVING_SECONDS);
    }
    json_t *settings =
        json_pack("{ss*}", "preset", arguments->preset < 0 ? NULL : PRESET_NAMES[arguments->preset]);
    if (arguments->settings) scene_add_settings(settings, arguments->settings, metre, problem);
    return settings;
}

static void add_player(Level *level, const Scene *scene, const Arguments *arguments, json_t *document,
                       Problem *problem) {
    json_t *settings = describe_settings(arguments, scene->units_per_metre, problem);
    if (!problem->found) choose_spawn(level, scene, arguments, document, settings, problem);
    const char *name = "player";
    for (int n = 2; json_object_get(scene->names, name); n++)
        name = arena_format(&level->arena, "player %d", n);
    json_t *player = json_pack("{ss so so ss}", "name", name, "position", vector_json(level->spawn), "facing",
                               vector_json(level->facing), "mode", MODE_NAMES[arguments->stage.mode]);
    json_object_update_new(player, settings);
    json_object_set_new(document, "characters", json_pack("[o]", player));
}

bool level_open(Level *level, Recording *recording, const Arguments *arguments, Problem *problem) {
    *level = (Level){0};
    *recording = (Recording){0};
    level->path =
        arguments->file_count ? arguments->files[0] : find_own_file(&level->arena, "scenes/park.json");
    if (!level->path)
        return fail(problem, "the demo world, scenes/park.json, is not installed; name a file to play");
    const bool is_model = !has_extension(level->path, ".json");
    Scene scene = {0};
    json_t *document = read_level(level, arguments, is_model, &scene, problem);
    if (!problem->found) add_player(level, &scene, arguments, document, problem);
    scene_free(&scene);
    if (problem->found) {
        json_decref(document);
        return false;
    }
    StageOptions options = arguments->stage;
    options.has_mode = false; /* it is the player's, and in the document, so that a replay needs no option */
    recording_open(recording, level->path, document, is_model ? copy_imported : load_model, &options,
                   problem);
    if (arguments->settings) LIST_ADD(recording->scene.files, arguments->settings);
    return !problem->found;
}

void level_close(Level *level) { arena_free(&level->arena); }
