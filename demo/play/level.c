#include "demo/play/level.h"

#include "demo/base/files.h"
#include "demo/base/vector.h"
#include "demo/draw/geometry.h"
#include "demo/play/markers.h"
#include "demo/play/spawn.h"

#include <stdlib.h>

/* Lengths are in metres. */
static const double FALL_DEPTH = 40;
static const double ACCELERATION = 45, AIR_ACCELERATION = 18, FORGIVING_SECONDS = 0.12;
/* Outside these, a player's settings seem to be in other units than the level. */
static const double LEAST_RADIUS = 0.02, MOST_RADIUS = 5;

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

static void choose_spawn(Level *level, const LevelFile *file, const Arguments *arguments, json_t *settings,
                         Problem *problem) {
    const Scene *scene = &file->scene;
    if (arguments->station && !find_station(scene, arguments->station, &level->station, problem)) return;
    Station spawn = {0};
    if (arguments->spawn) {
        if (!parse_point(arguments->spawn, &spawn.position))
            find_marker(file, arguments->spawn, &spawn.position, problem);
    } else if (scene->stations.count) {
        spawn = scene->stations.items[level->station];
    } else if (!find_spawn_marker(file, &spawn.position)) {
        spawn = search_for_spawn(level, scene, settings, problem);
    }
    if (arguments->spawn && scene->stations.count) { /* the player goes back to a station, if there are any */
        level->station = scene->stations.count;
        json_object_set_new(file->document, "stations",
                            json_pack("[{ss so}]", "name", "Spawn", "position", vector_json(spawn.position)));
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

static void advise_on_radius(Level *level, json_t *settings, double metre) {
    const double radius = scene_settings_of(settings, metre).radius / metre;
    if (radius >= LEAST_RADIUS && radius <= MOST_RADIUS) return;
    level->advice = arena_format(
        &level->arena, "The player's radius is %g m. Settings are in the level's units, %g to a metre.%s%s",
        radius, metre, level->advice ? " " : "", level->advice ? level->advice : "");
}

static void add_player(Level *level, const LevelFile *file, const Arguments *arguments, Problem *problem) {
    const Scene *scene = &file->scene;
    json_t *settings = describe_settings(arguments, scene->units_per_metre, problem);
    if (!problem->found) advise_on_radius(level, settings, scene->units_per_metre);
    if (!problem->found) choose_spawn(level, file, arguments, settings, problem);
    const char *name = "player";
    for (int n = 2; json_object_get(scene->names, name); n++)
        name = arena_format(&level->arena, "player %d", n);
    json_t *player = json_pack("{ss so so ss}", "name", name, "position", vector_json(level->spawn), "facing",
                               vector_json(level->facing), "mode", MODE_NAMES[arguments->stage.mode]);
    json_object_update_new(player, settings);
    json_object_set_new(file->document, "characters", json_pack("[o]", player));
}

bool level_open(Level *level, Recording *recording, const Arguments *arguments, Problem *problem) {
    *level = (Level){0};
    *recording = (Recording){0};
    level->path =
        arguments->file_count ? arguments->files[0] : find_own_file(&level->arena, "scenes/park.json");
    if (!level->path)
        return fail(problem, "the demo world, scenes/park.json, is not installed; name a file to play");
    LevelFile file;
    if (level_file_open(&file, level->path, arguments, problem) && !file.document)
        fail(problem, "%s: must be a file whose full path is UTF-8", level->path);
    if (file.advice) level->advice = arena_format(&level->arena, "%s", file.advice);
    if (!problem->found) add_player(level, &file, arguments, problem);
    scene_free(&file.scene);
    StageOptions options = arguments->stage;
    options.has_mode = false; /* it is the player's, and in the document, so that a replay needs no option */
    if (!problem->found)
        recording_open(recording, level->path, json_incref(file.document), file.loader, &options, problem);
    if (arguments->settings) LIST_ADD(recording->scene.files, arguments->settings);
    level_file_close(&file);
    return !problem->found;
}

void level_close(Level *level) { arena_free(&level->arena); }
