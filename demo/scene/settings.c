/* A character's settings, by the library's own table, so that each one is a scene key. */
#include "demo/scene/readers.h"

double setting_get(const amble_settings *settings, const amble_setting_info *setting) {
    const void *field = (const char *)settings + setting->offset;
    if (setting->type == AMBLE_SETTING_BOOL) return *(const bool *)field;
    if (setting->type == AMBLE_SETTING_UINT32) return *(const uint32_t *)field;
    return *(const double *)field;
}

void setting_set(amble_settings *settings, const amble_setting_info *setting, double value) {
    void *field = (char *)settings + setting->offset;
    switch (setting->type) {
    case AMBLE_SETTING_BOOL: *(bool *)field = value != 0; break;
    case AMBLE_SETTING_UINT32: *(uint32_t *)field = (uint32_t)value; break;
    case AMBLE_SETTING_DOUBLE: *(double *)field = value; break;
    }
}

Words setting_keys(const char *keys[MAX_SETTINGS + 1]) {
    size_t count = 0;
    for (; count < MAX_SETTINGS && amble_setting_at(count); count++)
        keys[count] = amble_setting_at(count)->name;
    keys[count] = NULL;
    return keys;
}

/* Ranges are the library's to judge. */
static bool read_setting(Node node, const amble_setting_info *setting, double *value) {
    const amble_setting_type type = setting->type;
    if (setting->offset == offsetof(amble_settings, shape)) {
        int shape = 0;
        const bool read = read_choice(node, CHARACTER_SHAPE_NAMES, &shape);
        *value = shape;
        return read;
    }
    if (type == AMBLE_SETTING_DOUBLE) return read_number(node, -AMBLE_UNLIMITED, AMBLE_UNLIMITED, value);
    bool truth = false;
    int64_t integer = 0;
    const bool read =
        type == AMBLE_SETTING_BOOL ? read_bool(node, &truth) : read_integer(node, 0, UINT32_MAX, &integer);
    *value = (double)(integer + truth);
    return read;
}

size_t read_setting_changes(const Node *object, SettingChange changes[MAX_SETTINGS + 1]) {
    size_t count = 0;
    for (size_t i = 0; i < MAX_SETTINGS && amble_setting_at(i); i++) {
        SettingChange change = {amble_setting_at(i), 0};
        if (read_setting(node_member(object, change.setting->name), change.setting, &change.value)) {
            changes[count++] = change;
        }
    }
    changes[count] = (SettingChange){0};
    return count;
}
