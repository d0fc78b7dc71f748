#include "demo/play/recording.h"

#include "demo/base/files.h"
#include "demo/base/vector.h"

#include <stdlib.h>

static const double TOLERANCE_METRES = 0.25; /* of the expectations that a recording starts with */

amble_vec3 tidy_vector(amble_vec3 v, double units_per_metre) {
    const double steps = pow(10, 4 - floor(log10(units_per_metre)));
    /* Adding 0 turns -0 into 0. */
    return vec(round(v.x * steps) / steps + 0.0, round(v.y * steps) / steps + 0.0,
               round(v.z * steps) / steps + 0.0);
}

json_t *vector_json(amble_vec3 v) { return json_pack("[fff]", v.x, v.y, v.z); }

json_t *settings_json(const amble_settings *settings, const amble_settings *usual) {
    json_t *object = json_object();
    for (size_t i = 0; amble_setting_at(i); i++) {
        const amble_setting_info *setting = amble_setting_at(i);
        const double value = setting_get(settings, setting);
        if (value == setting_get(usual, setting)) continue;
        if (setting->type == AMBLE_SETTING_BOOL) {
            json_object_set_new(object, setting->name, json_boolean(value != 0));
        } else if (setting->offset == offsetof(amble_settings, shape) && value <= AMBLE_LYING_CAPSULE) {
            json_object_set_new(object, setting->name, json_string(CHARACTER_SHAPE_NAMES[(int)value]));
        } else {
            const bool is_whole = setting->type == AMBLE_SETTING_UINT32;
            json_object_set_new(object, setting->name,
                                is_whole ? json_integer((json_int_t)value) : json_real(value));
        }
    }
    return object;
}

const char *json_text(Arena *arena, const json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    const char *kept = arena_format(arena, "%s", text ? text : "null");
    free(text);
    return kept;
}

static json_t *parse(const char *name, const char *text, Problem *problem) {
    return scene_parse(name, text, strlen(text), problem);
}

static double player_height(const Recording *recording) {
    return vec_dot(stage_character(&recording->stage, recording->player).position, recording->scene.up);
}

bool recording_open(Recording *recording, const char *name, json_t *document, ModelLoader *loader,
                    const StageOptions *options, Problem *problem) {
    *recording = (Recording){0};
    recording->document = parse(name, json_text(&recording->arena, document), problem);
    json_decref(document);
    if (!recording->document || !scene_read(&recording->scene, name, recording->document, loader, problem) ||
        !stage_open(&recording->stage, &recording->scene, options, problem)) {
        return false;
    }
    recording->player = (uint32_t)recording->scene.characters.count - 1;
    recording->lowest = player_height(recording);
    recording->fall = fall_watch(&recording->stage, recording->player);
    return true;
}

bool recording_restart(Recording *recording, const StageOptions *options, Problem *problem) {
    stage_close(&recording->stage);
    recording->events.count = 0;
    if (!stage_open(&recording->stage, &recording->scene, options, problem)) return false;
    recording->lowest = player_height(recording);
    recording->fall = fall_watch(&recording->stage, recording->player);
    return true;
}

void recording_close(Recording *recording) {
    stage_close(&recording->stage);
    scene_free(&recording->scene);
    json_decref(recording->document);
    free(recording->events.items);
    arena_free(&recording->arena);
}

static double seconds_played(const Recording *recording) {
    return round((double)recording->stage.tick / recording->scene.rate * 1e6) / 1e6;
}

bool recording_emit(Recording *recording, json_t *event, Problem *problem) {
    json_t *timed = json_pack("{sf}", "at", seconds_played(recording));
    json_object_update_new(timed, event);
    const char *text = json_text(&recording->arena, timed);
    json_decref(timed);

    json_t *as_read = parse(recording->scene.path, text, problem);
    Timeline timeline = {0};
    bool applied =
        as_read && scene_read_event(&recording->scene, recording->player, as_read, &timeline, problem);
    for (size_t i = 0; applied && i < timeline.actions.count; i++) {
        applied = stage_apply(&recording->stage, &timeline.actions.items[i], problem);
    }
    if (applied) LIST_ADD(recording->events, text);
    free(timeline.actions.items);
    json_decref(as_read);
    return applied;
}

bool recording_tick(Recording *recording, Problem *problem) {
    const bool ran = stage_tick(&recording->stage, problem);
    recording->lowest = fmin(recording->lowest, player_height(recording));
    watch_for_fall(&recording->fall, &recording->stage, recording->player);
    return ran;
}

static void rename_file(json_t *owner, const char *key, const char *from, Arena *arena) {
    const char *path = json_string_value(json_object_get(owner, key));
    json_t *renamed = path ? json_string(path_from(arena, from, path)) : NULL;
    if (renamed) json_object_set_new(owner, key, renamed);
}

static void write_members(FILE *file, json_t *object, const char *indent, Arena *arena) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        fprintf(file, "%s\"%s\": %s,\n", indent, json_object_iter_key(at),
                json_text(arena, json_object_iter_value(at)));
    }
}

static void write_list(FILE *file, const char *key, const char *const *items, size_t count) {
    fprintf(file, "    \"%s\": [", key);
    for (size_t i = 0; i < count; i++) fprintf(file, "%s\n      %s", i ? "," : "", items[i]);
    fputs("\n    ]", file);
}

static void write_expectations(const Recording *recording, FILE *file, Arena *arena) {
    const double metre = recording->scene.units_per_metre;
    const amble_vec3 end = tidy_vector(stage_character(&recording->stage, recording->player).position, metre);
    const double floor_height = tidy_vector(vec(0, 0, recording->lowest - TOLERANCE_METRES * metre), metre).z;
    json_t *list =
        json_pack("[{ss sf s{so sf}} {ss sf}]", "label", "ends where it was recorded", "from",
                  seconds_played(recording), "reaches", "centre", vector_json(end), "radius",
                  TOLERANCE_METRES * metre, "label", RECORDED_FLOOR_LABEL, "never_below", floor_height);
    /* To go no lower than the void would be no test at all. */
    if (recording->fall.has_fallen) {
        char fall[160];
        describe_fall(&recording->fall, fall, sizeof fall);
        json_array_set_new(list, 1,
                           json_pack("{ss sb ss}", "label", "stays in the world", "stays_in_world", true,
                                     "comment",
                                     arena_format(arena, "When this was recorded, the player %s", fall)));
        /* An end in the void could not be reached once the level is mended. */
        if (player_height(recording) < recording->fall.bottom) json_array_remove(list, 0);
    }
    const json_t *chosen = recording->expect ? recording->expect : list;
    const char **items = ARENA_ARRAY(arena, const char *, json_array_size(chosen));
    for (size_t i = 0; i < json_array_size(chosen); i++)
        items[i] = json_text(arena, json_array_get(chosen, i));
    write_list(file, "expect", items, json_array_size(chosen));
    json_decref(list);
}

/* By hand, to have one event on each line. */
void recording_write(const Recording *recording, FILE *file, const char *path) {
    Arena arena = {0};
    json_t *level = json_deep_copy(recording->document);
    json_object_del(level, "characters");
    json_object_set_new(level, "duration", json_real(seconds_played(recording)));
    rename_file(level, "include", path, &arena);
    json_t *body = json_array_get(json_object_get(level, "bodies"), 0);
    rename_file(body, "mesh", path, &arena);
    rename_file(json_object_get(body, "heightfield"), "image", path, &arena);
    fputs("{\n", file);
    write_members(file, level, "  ", &arena);
    fputs("  \"characters\": [{\n", file);
    write_members(file, json_array_get(json_object_get(recording->document, "characters"), 0), "    ",
                  &arena);
    write_expectations(recording, file, &arena);
    fputs(",\n", file);
    write_list(file, "script", recording->events.items, recording->events.count);
    fputs("\n  }]\n}\n", file);
    json_decref(level);
    arena_free(&arena);
}
