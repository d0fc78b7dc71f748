#include "demo/scene/readers.h"

static const char *const CHARACTER_KEYS[] = {"name",   "position", "mode",    "script", "preset",
                                             "facing", "up",       "gravity", "group",  "mask",
                                             "colour", "repeat",   "expect",  NULL};

static void read_settings(const Node *node, amble_settings *settings) {
    int preset = AMBLE_PRESET_DEFAULT;
    read_choice(node_member(node, "preset"), PRESET_NAMES, &preset);
    settings->size = sizeof *settings;
    amble_result result =
        amble_settings_init(settings, (amble_preset)preset, node->reader->scene->units_per_metre);
    SettingChange changes[MAX_SETTINGS + 1];
    const size_t count = read_setting_changes(node, changes);
    for (size_t i = 0; i < count; i++) setting_set(settings, changes[i].setting, changes[i].value);
    if (result.code == AMBLE_OK) result = amble_settings_check(settings);
    if (result.code != AMBLE_OK) node_fail(*node, "%s", result.message);
}

void read_character(const Node *node) {
    Scene *scene = node->reader->scene;
    const char *keys[MAX_SETTINGS + 1];
    if (!NODE_OBJECT(node, CHARACTER_KEYS, setting_keys(keys))) return;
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
    read_settings(node, &character.settings);
    LIST_ADD(scene->characters, character);
}
