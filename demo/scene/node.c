#include "demo/scene/node.h"

#include "demo/base/files.h"
#include "demo/base/suggest.h"
#include "demo/base/vector.h"

#include <stdarg.h>
#include <stdlib.h>

static const double SMALLEST_POSITIVE = 1e-9;

enum { TEXT_SIZE = 512 };

Node node_member(const Node *object, const char *key) {
    return (Node){json_object_get(object->value, key), object, key, 0, object->reader};
}

Node node_item(const Node *list, size_t index) {
    return (Node){json_array_get(list->value, index), list, NULL, index, list->reader};
}

bool node_failed(const Node *node) { return node->reader->problem->found; }

static void write_path(const Node *node, char path[TEXT_SIZE]) {
    if (!node->parent) return;
    write_path(node->parent, path);
    const size_t used = strlen(path);
    if (node->key) {
        snprintf(path + used, TEXT_SIZE - used, "%s%.64s", used ? "." : "", node->key);
    } else {
        snprintf(path + used, TEXT_SIZE - used, "[%zu]", node->index);
    }
}

bool node_fail(Node node, const char *format, ...) {
    char path[TEXT_SIZE] = "";
    char reason[2 * TEXT_SIZE];
    write_path(&node, path);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return fail(node.reader->problem, "%s: %s%s%s", node.reader->file, path, node.parent ? ": " : "", reason);
}

static bool wrong_type(Node node, const char *wanted) {
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return node.value && node_fail(node, "must be %s, not %s", wanted, names[json_typeof(node.value)]);
}

Node node_needed(Node node) {
    if (!node.value) node_fail(node, "is missing");
    return node;
}

static int find_word(Words words, const char *word) {
    for (int i = 0; words[i]; i++) {
        if (words[i][0] == word[0] && strcmp(words[i], word) == 0) return i;
    }
    return -1;
}

static const char *joined(Words words, char text[TEXT_SIZE]) {
    text[0] = '\0';
    for (size_t i = 0; words[i]; i++) {
        const size_t used = strlen(text);
        const char *joint = words[i + 1] ? ", " : " or ";
        snprintf(text + used, TEXT_SIZE - used, "%s\"%s\"", i ? joint : "", words[i]);
    }
    return text;
}

static bool unknown_key(const Node *object, const char *key, const Words *key_lists) {
    Suggestion suggestion = {.given = key};
    for (const Words *list = key_lists; *list; list++) {
        for (Words word = *list; *word; word++) suggestion_offer(&suggestion, *word);
    }
    if (!suggestion.best) return node_fail(node_member(object, key), "unknown key");
    return node_fail(node_member(object, key), "unknown key; did you mean \"%s\"?", suggestion.best);
}

bool node_object(const Node *node, const Words *key_lists) {
    if (!json_is_object(node->value)) return wrong_type(*node, "an object");
    for (void *at = json_object_iter(node->value); at; at = json_object_iter_next(node->value, at)) {
        const char *key = json_object_iter_key(at);
        const Words *list = key_lists;
        while (*list && find_word(*list, key) < 0) list++;
        if (!*list && strcmp(key, "comment") != 0) return unknown_key(node, key, key_lists);
    }
    return !node_failed(node);
}

bool node_one_of(const Node *object, Words keys, int *found) {
    int first = -1;
    for (int i = 0; keys[i]; i++) {
        if (!json_object_get(object->value, keys[i])) continue;
        if (first >= 0) return node_fail(*object, "cannot have both \"%s\" and \"%s\"", keys[first], keys[i]);
        first = i;
    }
    char text[TEXT_SIZE];
    if (first < 0) return node_fail(*object, "needs one of %s", joined(keys, text));
    *found = first;
    return true;
}

size_t node_list(const Node *node, size_t least, size_t most) {
    if (!json_is_array(node->value)) return wrong_type(*node, "a list");
    const size_t count = json_array_size(node->value);
    if (count >= least && count <= most) return node_failed(node) ? 0 : count;
    const char *bound = count < least ? "at least " : "at most ";
    return node_fail(*node, "must have %s%zu item%s, not %zu", least == most ? "" : bound,
                     count < least ? least : most, count < least && least == 1 ? "" : "s", count);
}

bool read_number(Node node, double low, double high, double *number) {
    if (!json_is_number(node.value)) return wrong_type(node, "a number");
    const double value = json_number_value(node.value);
    if (value < low || value > high)
        return node_fail(node, "must be from %g to %g, not %g", low, high, value);
    *number = value;
    return true;
}

bool read_any_number(Node node, double *number) {
    return read_number(node, -AMBLE_MAX_MAGNITUDE, AMBLE_MAX_MAGNITUDE, number);
}

bool read_positive(Node node, double *number) {
    return read_number(node, SMALLEST_POSITIVE, AMBLE_MAX_MAGNITUDE, number);
}

bool read_integer(Node node, int64_t low, int64_t high, int64_t *integer) {
    if (!json_is_number(node.value)) return wrong_type(node, "a whole number");
    const double value = json_number_value(node.value);
    if (value != floor(value) || value < (double)low || value > (double)high) {
        return node_fail(node, "must be a whole number from %lld to %lld, not %.15g", (long long)low,
                         (long long)high, value);
    }
    *integer = (int64_t)value;
    return true;
}

bool read_numbers(Node node, size_t count, double *numbers) {
    if (node_list(&node, count, count) != count) return false;
    for (size_t i = 0; i < count; i++) {
        if (!read_any_number(node_item(&node, i), &numbers[i])) return false;
    }
    return true;
}

bool read_vector(Node node, amble_vec3 *vector) {
    double v[3] = {0};
    if (!read_numbers(node, 3, v)) return false;
    *vector = vec(v[0], v[1], v[2]);
    return true;
}

bool read_direction(Node node, amble_vec3 *direction) {
    if (!read_vector(node, direction)) return false;
    return vec_length(*direction) >= SMALLEST_POSITIVE || node_fail(node, "must not be zero");
}

bool read_rotation(Node node, amble_quat *rotation) {
    double q[4] = {0};
    if (!read_numbers(node, 4, q)) return false;
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    if (length < SMALLEST_POSITIVE) return node_fail(node, "must not be zero; no rotation is [0, 0, 0, 1]");
    *rotation = (amble_quat){q[0] / length, q[1] / length, q[2] / length, q[3] / length};
    return true;
}

bool read_bool(Node node, bool *truth) {
    if (!json_is_boolean(node.value)) return wrong_type(node, "true or false");
    *truth = json_is_true(node.value);
    return true;
}

bool read_true(Node node) { return json_is_true(node.value) || wrong_type(node, "true"); }

bool read_text(Node node, const char **text) {
    if (!json_is_string(node.value)) return wrong_type(node, "text");
    if (json_string_length(node.value) == 0) return node_fail(node, "must not be empty");
    *text = arena_format(&node.reader->scene->arena, "%s", json_string_value(node.value));
    return true;
}

bool read_choice(Node node, Words choices, int *choice) {
    if (!json_is_string(node.value)) return wrong_type(node, "text");
    const char *given = json_string_value(node.value);
    const int found = find_word(choices, given);
    char text[TEXT_SIZE];
    if (found < 0) return node_fail(node, "must be %s, not \"%.64s\"", joined(choices, text), given);
    *choice = found;
    return true;
}

bool read_colour(Node node, Colour *colour) {
    if (!json_is_string(node.value)) return wrong_type(node, "text");
    const char *text = json_string_value(node.value);
    if (strlen(text) != 7 || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        return node_fail(node, "must be like \"#3a7bd5\"");
    }
    const unsigned long bits = strtoul(text + 1, NULL, 16);
    *colour =
        (Colour){(float)(bits >> 16) / 255, (float)(bits >> 8 & 255) / 255, (float)(bits & 255) / 255, true};
    return true;
}

bool read_time(Node node, int64_t *ticks) {
    double seconds = 0;
    if (!read_number(node, 0, SCENE_MAX_SECONDS, &seconds)) return false;
    *ticks = llrint(seconds * node.reader->scene->rate);
    return true;
}

bool read_path(Node node, const char **path) {
    const char *given = NULL;
    if (!read_text(node, &given)) return false;
    if (!node.reader->load_model) return node_fail(node, "other files cannot be read here");
    Scene *scene = node.reader->scene;
    char *full = arena_format(&scene->arena, "%s", given);
    for (char *c = full; (c = strchr(c, '\\'));) *c = '/'; /* as written on Windows */
    *path = path_beside(&scene->arena, node.reader->file, full);
    LIST_ADD(scene->files, *path);
    return true;
}
