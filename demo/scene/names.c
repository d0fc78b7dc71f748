/* The names of bodies and characters, and the words for the library's enums. */
#include "demo/scene/readers.h"

#include "demo/base/suggest.h"

#include <strings.h>

const char *const MODE_NAMES[] = {"kinematic", "dynamic", NULL};
const char *const CHARACTER_SHAPE_NAMES[] = {"capsule", "cylinder", "box", "lying_capsule", NULL};
const char *const PRESET_NAMES[] = {"default", "shooter", "platformer", "pedestrian", NULL};
const char *const LOCOMOTION_NAMES[] = {"walking", "flying", "no_clip", "swimming", "climbing", NULL};
const char *const GROUND_NAMES[] = {"air", "steep", "walkable", NULL};
const char *const TRIP_STATUS_NAMES[] = {"none", "going", "arrived", "no_way", NULL};
const char *const EVENT_NAMES[] = {"landed",       "left_ground",   "jumped",        "stepped",
                                   "hit_head",     "contact_began", "contact_ended", "trigger_entered",
                                   "trigger_left", "crushed",       "mode_changed",  NULL};

/* The table holds a body's index, or the complement of a character's. */
bool add_name(Node node, const char *name, Actor actor) {
    json_t *names = node.reader->scene->names;
    if (json_object_get(names, name)) return node_fail(node, "the name \"%.64s\" is already taken", name);
    const json_int_t index = actor.index;
    return json_object_set_new(names, name, json_integer(actor.kind == ACTOR_BODY ? index : ~index)) == 0;
}

bool read_actor(Node node, Actor *actor) {
    json_t *names = node.reader->scene->names;
    Suggestion suggestion = {0};
    if (!read_text(node, &suggestion.given)) return false;
    const json_t *entry = json_object_get(names, suggestion.given);
    if (entry) {
        const json_int_t index = json_integer_value(entry);
        *actor =
            index >= 0 ? (Actor){ACTOR_BODY, (uint32_t)index} : (Actor){ACTOR_CHARACTER, (uint32_t)~index};
        return true;
    }
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at)) {
        suggestion_offer(&suggestion, json_object_iter_key(at));
    }
    if (!suggestion.best) return node_fail(node, "nothing is named \"%.64s\"", suggestion.given);
    return node_fail(node, "nothing is named \"%s\"; did you mean \"%s\"?", suggestion.given,
                     suggestion.best);
}

const char *actor_name(const Scene *scene, Actor actor) {
    if (actor.kind == ACTOR_CHARACTER) return scene->characters.items[actor.index].name;
    const char *name = scene->bodies.items[actor.index].name;
    return name ? name : "a body";
}

bool find_station(const Scene *scene, const char *name, size_t *index, Problem *problem) {
    char known[sizeof problem->text] = "";
    for (*index = 0; *index < scene->stations.count; ++*index) {
        const char *candidate = scene->stations.items[*index].name;
        if (strcasecmp(candidate, name) == 0) return true;
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", candidate);
    }
    return fail(problem, "%s: has no station \"%s\"; it has %s", scene->path, name,
                known[0] ? known : "none");
}
