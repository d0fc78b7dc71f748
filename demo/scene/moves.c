#include "demo/scene/readers.h"

#define NUMBER(move, field)                                                                                  \
    { #move "_" #field, MOVE_##move, offsetof(MoveDefs, move.field), false }
#define COUNT(move, field)                                                                                   \
    { #move "_" #field, MOVE_##move, offsetof(MoveDefs, move.field), true }

const MoveKey MOVE_KEYS[] = {
    NUMBER(dash, speed),
    NUMBER(dash, seconds),
    NUMBER(dash, cooldown),
    COUNT(dash, air_dashes),
    NUMBER(slide, start_speed),
    NUMBER(slide, end_speed),
    NUMBER(slide, friction),
    NUMBER(slide, steering),
    NUMBER(glide, fall_speed),
    NUMBER(glide, fall_braking),
    NUMBER(glide, speed),
    NUMBER(glide, acceleration),
    NUMBER(quake, friction),
    NUMBER(quake, stop_speed),
    NUMBER(quake, acceleration),
    NUMBER(quake, air_acceleration),
    NUMBER(quake, air_speed),
    NUMBER(wall_slide, speed),
    NUMBER(wall_jump, speed),
    NUMBER(wall_jump, seconds),
    NUMBER(wall_jump, reach),
    NUMBER(wall_run, seconds),
    NUMBER(wall_run, gravity_share),
    NUMBER(wall_run, min_speed),
    NUMBER(wall_run, reach),
    NUMBER(mantle, height),
    NUMBER(mantle, speed),
    NUMBER(ledge_hang, reach),
    NUMBER(ledge_hang, shimmy_speed),
    NUMBER(ledge_hang, climb_speed),
    NUMBER(ledge_hang, climb_delay),
    NUMBER(grapple, min_length),
    NUMBER(grapple, max_length),
    NUMBER(grapple, reel_force),
    NUMBER(grapple, steering),
    {0},
};

enum { KEY_COUNT = sizeof MOVE_KEYS / sizeof *MOVE_KEYS - 1 };

#define MOVE_NAME(name) #name,
const char *const MOVE_NAMES[] = {EACH_MOVE(MOVE_NAME) NULL};

Words move_keys(const char *keys[MAX_SETTINGS + 1]) {
    _Static_assert((int)KEY_COUNT < (int)MAX_SETTINGS, "there is room for the keys, and for \"moves\"");
    keys[0] = "moves";
    for (size_t i = 0; i <= KEY_COUNT; i++) keys[i + 1] = MOVE_KEYS[i].key;
    return keys;
}

/* Ranges are the library's to judge. */
static bool read_move_value(const Node *object, MoveValue *read) {
    const Node node = node_member(object, read->key->key);
    if (!read->key->is_count) return read_any_number(node, &read->value);
    int64_t count = 0;
    const bool found = read_integer(node, 0, UINT32_MAX, &count);
    read->value = (double)count;
    return found;
}

const MoveChanges *read_move_changes(const Node *object, uint32_t named) {
    const Node list = node_member(object, "moves");
    const size_t listed = node_list(&list, 0, MOVE_COUNT);
    for (size_t i = 0; i < listed; i++) {
        int move = 0;
        if (read_choice(node_item(&list, i), MOVE_NAMES, &move)) named |= 1U << move;
    }
    MoveValue values[KEY_COUNT];
    size_t count = 0;
    for (const MoveKey *key = MOVE_KEYS; key->key; key++) {
        values[count].key = key;
        if (!read_move_value(object, &values[count])) continue;
        named |= 1U << key->move;
        count++;
    }
    if (!named) return NULL;
    MoveChanges *changes =
        (void *)ARENA_ARRAY(&object->reader->scene->arena, char, sizeof *changes + count * sizeof *values);
    *changes = (MoveChanges){named, count};
    memcpy(changes->values, values, count * sizeof *values);
    return changes;
}
