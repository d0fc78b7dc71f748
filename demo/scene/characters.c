#include "demo/scene/readers.h"

static const char *const CHARACTER_KEYS[] = {"name",   "position", "mode",    "script",       "preset",
                                             "facing", "up",       "gravity", "group",        "mask",
                                             "colour", "repeat",   "expect",  "plane_normal", NULL};

/* The library's presets, and then one that goes with a move. */
static const char *const PRESETS[] = {"default", "shooter", "platformer", "pedestrian", "quake", NULL};
enum { PRESET_QUAKE = AMBLE_PRESET_PEDESTRIAN + 1 };

static void read_settings(const Node *node, SceneCharacter *character) {
    amble_settings *settings = &character->settings;
    const double metre = node->reader->scene->units_per_metre;
    int preset = AMBLE_PRESET_DEFAULT;
    read_choice(node_member(node, "preset"), PRESETS, &preset);
    settings->size = sizeof *settings;
    amble_result result = preset == PRESET_QUAKE ? amble_quake_settings(settings, metre)
                                                 : amble_settings_init(settings, (amble_preset)preset, metre);
    character->moves = read_move_changes(node, preset == PRESET_QUAKE ? 1U << MOVE_quake : 0);
    SettingChange changes[MAX_SETTINGS + 1];
    const size_t count = read_setting_changes(node, changes);
    for (size_t i = 0; i < count; i++) setting_set(settings, changes[i].setting, changes[i].value);
    if (result.code == AMBLE_OK) result = amble_settings_check(settings);
    if (result.code != AMBLE_OK) node_fail(*node, "%s", result.message);
}

void read_character(const Node *node) {
    Scene *scene = node->reader->scene;
    const char *keys[2][MAX_SETTINGS + 1];
    if (!NODE_OBJECT(node, CHARACTER_KEYS, setting_keys(keys[0]), move_keys(keys[1]))) return;
    SceneCharacter character = {.source = {node->reader->file, node->index},
                                .def = amble_default_character_def()};
    const Actor actor = {ACTOR_CHARACTER, (uint32_t)scene->characters.count};
    if (!read_text(node_member(node, "name"), &character.name)) {
        character.name = arena_format(&scene->arena, "character %u", actor.index + 1);
    }
    add_name(node_member(node, "name"), character.name, actor);

    amble_character_def *def = &character.def;
    int mode = AMBLE_KINEMATIC;
    read_choice(node_member(node, "mode"), MODE_NAMES, &mode);
    def->mode = (amble_mode)mode;
    read_vector(node_member(node, "position"), &def->position);
    character.has_facing = read_direction(node_member(node, "facing"), &def->facing);
    def->up_follows_gravity = !read_direction(node_member(node, "up"), &def->up);
    character.has_gravity = read_vector(node_member(node, "gravity"), &character.gravity);
    read_filter(node, &def->group, &def->mask);
    read_colour(node_member(node, "colour"), &character.colour);
    character.has_plane = read_direction(node_member(node, "plane_normal"), &character.plane_normal);
    read_settings(node, &character);
    LIST_ADD(scene->characters, character);
}

static amble_settings read_lone_settings(json_t *object, const char *path, double units_per_metre,
                                         Problem *problem) {
    static const char *const own_keys[] = {"preset", NULL};
    const char *keys[2][MAX_SETTINGS + 1];
    Scene scene = {.units_per_metre = units_per_metre};
    const Reader reader = {.scene = &scene, .file = path, .problem = problem};
    const Node root = {.value = object, .reader = &reader};
    SceneCharacter character = {0};
    if (NODE_OBJECT(&root, own_keys, setting_keys(keys[0]), move_keys(keys[1])))
        read_settings(&root, &character);
    scene_free(&scene);
    return character.settings;
}

bool scene_add_settings(json_t *character, const char *path, double units_per_metre, Problem *problem) {
    json_t *document = load_document(path, problem);
    if (!document) return false;
    json_object_update_missing(document, character);
    read_lone_settings(document, path, units_per_metre, problem);
    json_object_update_new(character, document);
    return !problem->found;
}

amble_settings scene_settings_of(json_t *character, double units_per_metre) {
    return read_lone_settings(character, "", units_per_metre, &(Problem){0});
}
