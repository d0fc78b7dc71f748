/* Typed access to JSON, with errors that name the file and the key. A read of an absent value, or a failed
 * one, returns false and leaves its output alone, so a reader can run straight on and look for a problem
 * once. */
#ifndef DEMO_NODE_H
#define DEMO_NODE_H

#include "demo/scene/scene.h"

typedef struct Reader {
    Scene *scene;
    const char *file;
    ModelLoader *load_model;
    bool is_included;
    Problem *problem;
} Reader;

/* A value and the way to it. It lives no longer than its parent. */
typedef struct Node {
    json_t *value; /* null if absent */
    const struct Node *parent;
    const char *key; /* null in a list */
    size_t index;
    const Reader *reader;
} Node;

typedef const char *const *Words; /* ends with null */

Node node_member(const Node *object, const char *key);
Node node_item(const Node *list, size_t index);
bool node_failed(const Node *node);
PRINTF_LIKE(2) bool node_fail(Node node, const char *format, ...);

/* The node itself; a problem if it is absent. */
Node node_needed(Node node);

/* An object whose keys are all in `key_lists`, which ends with null. A "comment" may go anywhere. */
bool node_object(const Node *node, const Words *key_lists);
#define NODE_OBJECT(node, ...) node_object(node, (const Words[]){__VA_ARGS__, NULL})

/* Finds the one key of `keys` that the object must have. */
bool node_one_of(const Node *object, Words keys, int *found);

/* Its length, or 0. */
size_t node_list(const Node *node, size_t least, size_t most);

bool read_number(Node node, double low, double high, double *number);
bool read_any_number(Node node, double *number);
bool read_positive(Node node, double *number);
bool read_integer(Node node, int64_t low, int64_t high, int64_t *integer);
bool read_numbers(Node node, size_t count, double *numbers);
bool read_vector(Node node, amble_vec3 *vector);
bool read_direction(Node node, amble_vec3 *direction);
bool read_rotation(Node node, amble_quat *rotation);
bool read_bool(Node node, bool *truth);
bool read_true(Node node);
bool read_text(Node node, const char **text);
bool read_choice(Node node, Words choices, int *choice);
bool read_colour(Node node, Colour *colour);

/* Seconds, as a count of ticks. */
bool read_time(Node node, int64_t *ticks);

/* A file's path, taken from the scene's folder. */
bool read_path(Node node, const char **path);

#endif
