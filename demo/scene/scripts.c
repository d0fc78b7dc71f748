/* Turns scripts into timelines of actions, so that a tick has nothing to look up. */
#include "demo/scene/readers.h"

#include "amble/navigation/navigator.h"

#include <stdlib.h>

typedef enum ValueType {
    VALUE_TRUE,
    VALUE_BOOL,
    VALUE_NUMBER,
    VALUE_NOT_NEGATIVE,
    VALUE_VECTOR,
    VALUE_DIRECTION,
    VALUE_CHOICE,
    VALUE_NAME,
    VALUE_SETTINGS
} ValueType;

typedef struct EventKey {
    const char *key;
    ValueType value;
    bool may_be_null;
    const char *companion; /* a key that qualifies this one */
    Words choices;
} EventKey;

static const char *const LOCOMOTIONS[] = {"walking", "flying", "no_clip", NULL};
static const char *const ANCHORS[] = {"feet", "head_in_air", NULL};

static const EventKey EVENT_KEYS[ACTION_TYPE_COUNT] = {
    [ACTION_ENABLED] = {.key = "enabled", .value = VALUE_BOOL},
    [ACTION_RESET] = {.key = "reset", .value = VALUE_TRUE},
    [ACTION_SETTINGS] = {.key = "settings", .value = VALUE_SETTINGS},
    [ACTION_MODE] = {.key = "mode", .value = VALUE_CHOICE, .choices = MODE_NAMES},
    [ACTION_LOCOMOTION] = {.key = "locomotion", .value = VALUE_CHOICE, .choices = LOCOMOTIONS},
    [ACTION_GRAVITY] = {.key = "gravity", .value = VALUE_VECTOR, .may_be_null = true},
    [ACTION_UP] = {.key = "up", .value = VALUE_DIRECTION, .may_be_null = true},
    [ACTION_TELEPORT] = {.key = "teleport", .value = VALUE_VECTOR},
    [ACTION_CORRECT] = {.key = "correct", .value = VALUE_VECTOR},
    [ACTION_FACING] = {.key = "facing", .value = VALUE_DIRECTION},
    [ACTION_HEIGHT] = {.key = "height", .value = VALUE_NOT_NEGATIVE, .companion = "anchor"},
    [ACTION_PLANE_NORMAL] = {.key = "plane_normal", .value = VALUE_DIRECTION, .may_be_null = true},
    [ACTION_CROUCH] = {.key = "crouch", .value = VALUE_NOT_NEGATIVE, .companion = "anchor"},
    [ACTION_IGNORE] = {.key = "ignore", .value = VALUE_NAME},
    [ACTION_MEET] = {.key = "meet", .value = VALUE_NAME},
    [ACTION_HOLD] = {.key = "hold", .value = VALUE_NAME, .may_be_null = true},
    [ACTION_BASE] = {.key = "base", .value = VALUE_NAME, .may_be_null = true},
    [ACTION_VELOCITY] = {.key = "velocity", .value = VALUE_VECTOR},
    [ACTION_MOVE] = {.key = "move", .value = VALUE_VECTOR},
    [ACTION_FORWARD] = {.key = "forward", .value = VALUE_NUMBER},
    [ACTION_TURN] = {.key = "turn", .value = VALUE_NUMBER},
    [ACTION_DISPLACE] = {.key = "displace", .value = VALUE_VECTOR, .companion = "seconds"},
    [ACTION_GO_TO] = {.key = "go_to", .value = VALUE_VECTOR, .may_be_null = true, .companion = "via"},
    [ACTION_PARENT_VELOCITY] = {.key = "parent_velocity", .value = VALUE_VECTOR},
    [ACTION_JUMP] = {.key = "jump", .value = VALUE_NOT_NEGATIVE, .companion = "direction"},
    [ACTION_JUMP_HEIGHT] = {.key = "jump_height", .value = VALUE_NOT_NEGATIVE},
    [ACTION_RELEASE] = {.key = "release", .value = VALUE_TRUE},
    [ACTION_LAUNCH] = {.key = "launch", .value = VALUE_VECTOR},
    [ACTION_IMPULSE] = {.key = "impulse", .value = VALUE_VECTOR},
    [ACTION_FORCE] = {.key = "force", .value = VALUE_VECTOR},
    [ACTION_DASH] = {.key = "dash", .value = VALUE_VECTOR},
    [ACTION_GLIDE] = {.key = "glide", .value = VALUE_BOOL},
    [ACTION_GRAPPLE] = {.key = "grapple", .value = VALUE_VECTOR, .may_be_null = true, .companion = "on"},
    [ACTION_REEL] = {.key = "reel", .value = VALUE_NUMBER},
    [ACTION_LET_GO] = {.key = "let_go", .value = VALUE_TRUE},
    [ACTION_REMOVE_MOVE] = {.key = "remove_move", .value = VALUE_CHOICE, .choices = MOVE_NAMES},
    [ACTION_BODY_TELEPORT] = {.key = "teleport", .value = VALUE_VECTOR, .companion = "bring_riders"},
    [ACTION_BODY_VELOCITY] = {.key = "velocity", .value = VALUE_VECTOR},
    [ACTION_BODY_SPIN] = {.key = "spin", .value = VALUE_VECTOR},
    [ACTION_BODY_IMPULSE] = {.key = "impulse", .value = VALUE_VECTOR},
    [ACTION_BODY_REMOVE] = {.key = "remove", .value = VALUE_TRUE},
};

const char *action_key(ActionType type) { return EVENT_KEYS[type].key; }

/* The keys that one kind of actor's events may have. */
typedef struct Grammar {
    int first, end;
    const char *keys[2 * ACTION_TYPE_COUNT + 2];
} Grammar;

static Grammar grammar_for(Actor actor) {
    Grammar grammar = {0, ACTION_BODY_TELEPORT, {"at"}};
    if (actor.kind == ACTOR_BODY) grammar = (Grammar){ACTION_BODY_TELEPORT, ACTION_TYPE_COUNT, {"at"}};
    size_t count = 1;
    for (int type = grammar.first; type < grammar.end; type++) {
        grammar.keys[count++] = EVENT_KEYS[type].key;
        if (EVENT_KEYS[type].companion) grammar.keys[count++] = EVENT_KEYS[type].companion;
    }
    return grammar;
}

static void read_settings_event(const Node *node, Action *action) {
    const char *keys[2][MAX_SETTINGS + 1];
    SettingChange changes[MAX_SETTINGS + 1];
    if (!NODE_OBJECT(node, setting_keys(keys[0]), move_keys(keys[1]))) return;
    const size_t count = read_setting_changes(node, changes) + 1;
    action->changes = memcpy(ARENA_ARRAY(&node->reader->scene->arena, SettingChange, count), changes,
                             count * sizeof *changes);
    action->move_changes = read_move_changes(node, 0);
}

static void read_value(Node node, const EventKey *key, Action *action) {
    bool truth = false;
    int choice = 0;
    if (key->may_be_null && json_is_null(node.value)) return;
    switch (key->value) {
    case VALUE_TRUE: read_true(node); break;
    case VALUE_BOOL: read_bool(node, &truth); break;
    case VALUE_NUMBER: read_any_number(node, &action->number); break;
    case VALUE_NOT_NEGATIVE: read_number(node, 0, AMBLE_MAX_MAGNITUDE, &action->number); break;
    case VALUE_VECTOR: action->has_vector = read_vector(node, &action->vector); break;
    case VALUE_DIRECTION: action->has_vector = read_direction(node, &action->vector); break;
    case VALUE_CHOICE: read_choice(node, key->choices, &choice); break;
    case VALUE_NAME: read_actor(node, &action->other); break;
    case VALUE_SETTINGS: read_settings_event(&node, action); break;
    }
    action->choice = (uint8_t)(choice + truth);
}

static void read_waypoints(const Node *node, Action *action) {
    if (!node->value) return;
    if (!action->has_vector) node_fail(*node, "needs a point to go to");
    action->via_count = node_list(node, 0, AMBLE_MAX_WAYPOINTS);
    amble_vec3 *points = ARENA_ARRAY(&node->reader->scene->arena, amble_vec3, action->via_count + 1);
    for (size_t i = 0; i < action->via_count; i++) read_vector(node_item(node, i), &points[i]);
    action->via = points;
}

static void read_companion(Node node, Action *action) {
    bool bring_riders = false;
    int anchor = AMBLE_ANCHOR_FEET;
    switch (action->type) {
    case ACTION_HEIGHT:
    case ACTION_CROUCH: read_choice(node, ANCHORS, &anchor); break;
    case ACTION_GO_TO: read_waypoints(&node, action); break;
    case ACTION_GRAPPLE: read_actor(node, &action->other); break;
    case ACTION_DISPLACE: read_positive(node_needed(node), &action->number); break;
    case ACTION_JUMP: action->has_vector = read_direction(node, &action->vector); break;
    default: read_bool(node, &bring_riders); break;
    }
    action->choice = (uint8_t)(anchor + bring_riders);
}

static bool has_key_for(const Node *event, const Grammar *grammar, const char *companion) {
    for (const EventKey *key = EVENT_KEYS + grammar->first; key < EVENT_KEYS + grammar->end; key++)
        if (key->companion && strcmp(key->companion, companion) == 0 && node_member(event, key->key).value)
            return true;
    return false;
}

static void read_event(const Node *event, Actor actor, const Grammar *grammar, Timeline *timeline) {
    int64_t tick = 0;
    if (!NODE_OBJECT(event, grammar->keys)) return;
    size_t unread = json_object_size(event->value) - read_time(node_member(event, "at"), &tick);
    if (timeline->period && tick >= timeline->period) {
        node_fail(node_member(event, "at"), "must come before the script repeats");
    }
    for (int type = grammar->first; type < grammar->end && unread > 0; type++) {
        const EventKey *key = &EVENT_KEYS[type];
        const Node node = node_member(event, key->key);
        if (!node.value) {
            const char *companion = key->companion;
            if (companion && node_member(event, companion).value && !has_key_for(event, grammar, companion))
                node_fail(node_member(event, companion), "goes with \"%s\"", key->key);
            continue;
        }
        Action action = {.tick = tick,
                         .order = (uint32_t)timeline->actions.count,
                         .target = actor.index,
                         .type = (ActionType)type};
        read_value(node, key, &action);
        if (key->companion) read_companion(node_member(event, key->companion), &action);
        LIST_ADD(timeline->actions, action);
        unread--;
    }
}

bool scene_read_event(Scene *scene, uint32_t character, json_t *event, Timeline *timeline, Problem *problem) {
    const Reader reader = {.scene = scene, .file = scene->path, .problem = problem};
    const Node node = {.value = event, .reader = &reader};
    const Actor actor = {ACTOR_CHARACTER, character};
    const Grammar grammar = grammar_for(actor);
    read_event(&node, actor, &grammar, timeline);
    return !problem->found;
}

void read_script(const Node *owner, Actor actor) {
    Scene *scene = owner->reader->scene;
    const Node script = node_member(owner, "script");
    Timeline own = {0};
    if (read_time(node_member(owner, "repeat"), &own.period)) {
        if (own.period == 0) node_fail(node_member(owner, "repeat"), "must be at least one tick");
        node_needed(script);
        LIST_ADD(scene->timelines, own);
    }
    if (!script.value) return;
    Timeline *timeline = &scene->timelines.items[own.period ? scene->timelines.count - 1 : 0];
    const Grammar grammar = grammar_for(actor);
    const size_t count = node_list(&script, 0, SIZE_MAX);
    for (size_t i = 0; i < count && !node_failed(owner); i++) {
        const Node event = node_item(&script, i);
        read_event(&event, actor, &grammar, timeline);
    }
}

static int compare_actions(const void *first, const void *second) {
    const Action *a = first;
    const Action *b = second;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

void sort_timeline(Timeline *timeline) {
    if (timeline->actions.count == 0) return;
    qsort(timeline->actions.items, timeline->actions.count, sizeof(Action), compare_actions);
}
