/* The top level of a scene, and the files that it includes. */
#include "demo/scene/readers.h"

#include "demo/base/vector.h"

#include <stdlib.h>

static const double STANDARD_GRAVITY = 9.81;
static const double DEFAULT_RATE = 60;
static const double MIN_UNITS = 1e-6;
static const double MAX_UNITS = 1e6;

static const char *const SCENE_KEYS[] = {
    "$schema", "version",    "include", "duration", "rate",   "substeps",        "gravity", "gravity_toward",
    "bodies",  "characters", "joints",  "stations", "camera", "units_per_metre", "without", NULL};

/* A scene, then the one that it includes, and so on. */
typedef struct Chain {
    Reader readers[SCENE_MAX_INCLUDES + 1];
    Node roots[SCENE_MAX_INCLUDES + 1];
    size_t count;
} Chain;

static bool check_top_level(const Node *root) {
    /* First, as a newer version's keys would otherwise be reported as misspelt. */
    int64_t version = SCENE_VERSION;
    read_integer(node_member(root, "version"), 1, INT32_MAX, &version);
    if (version > SCENE_VERSION) {
        return node_fail(node_member(root, "version"), "is %d, but this amble reads up to %d", (int)version,
                         SCENE_VERSION);
    }
    return NODE_OBJECT(root, SCENE_KEYS);
}

/* The outermost file that has the key decides. */
static Node outermost(const Chain *chain, const char *key) {
    size_t i = 0;
    while (i < chain->count && !node_member(&chain->roots[i], key).value) i++;
    return node_member(&chain->roots[i < chain->count ? i : 0], key);
}

static json_t *load_included_world(const Chain *chain, const Node *root, const char *path, Problem *why) {
    double metre = 1;
    read_number(outermost(chain, "units_per_metre"), MIN_UNITS, MAX_UNITS, &metre);
    Omissions omissions = read_omissions(root);
    json_t *document = load_bullet_world(path, &omissions, metre, why);
    if (!document) node_fail(node_member(root, "include"), "%s", why->text);
    check_omissions(root, path, &omissions);
    return document;
}

static void follow_includes(Chain *chain, Reader reader, json_t *document) {
    for (;;) {
        chain->readers[chain->count] = reader;
        Node *root = &chain->roots[chain->count];
        *root = (Node){.value = document, .reader = &chain->readers[chain->count++]};
        const Node include = node_member(root, "include");
        const bool includes = check_top_level(root) && read_path(include, &reader.file);
        const bool is_world = includes && file_kind(reader.file) == FILE_BULLET;
        if (!is_world && has_omissions(root))
            node_fail(node_member(root, "without"),
                      "is for an included .bullet file, or goes beside a model's path");
        if (!includes) return;
        if (chain->count > SCENE_MAX_INCLUDES) {
            node_fail(include, "includes go round in a circle, or over %d deep", SCENE_MAX_INCLUDES);
            return;
        }
        Problem why = {0};
        document =
            is_world ? load_included_world(chain, root, reader.file, &why) : load_document(reader.file, &why);
        if (!document) {
            node_fail(include, "%s", why.text);
            return;
        }
        reader.is_included = true;
    }
}

static void read_world(const Chain *chain, Scene *scene) {
    static const char *const camera_keys[] = {"position", "target", NULL};
    int64_t substeps = 1;
    read_number(outermost(chain, "rate"), 1, SCENE_MAX_RATE, &scene->rate);
    read_integer(outermost(chain, "substeps"), 1, SCENE_MAX_SUBSTEPS, &substeps);
    scene->substeps = (uint32_t)substeps;
    read_time(node_needed(outermost(chain, "duration")), &scene->ticks);
    read_number(outermost(chain, "units_per_metre"), MIN_UNITS, MAX_UNITS, &scene->units_per_metre);
    scene->gravity = vec(0, 0, -STANDARD_GRAVITY * scene->units_per_metre);
    read_vector(outermost(chain, "gravity"), &scene->gravity);
    scene->up = vec_unit_or(vec_scale(scene->gravity, -1), vec(0, 0, 1));
    scene->has_gravity_toward = read_vector(outermost(chain, "gravity_toward"), &scene->gravity_toward);
    const Node camera = outermost(chain, "camera");
    if (!NODE_OBJECT(&camera, camera_keys)) return;
    read_vector(node_needed(node_member(&camera, "position")), &scene->camera_position);
    read_vector(node_needed(node_member(&camera, "target")), &scene->camera_target);
    if (vec_distance(scene->camera_position, scene->camera_target) == 0) {
        node_fail(node_member(&camera, "target"), "must not be the camera's position");
    }
    scene->has_camera = true;
}

static void read_joint(const Node *node) {
    static const char *const keys[] = {"a", "b", "pivot", "axis", "limits", "collide", NULL};
    if (!NODE_OBJECT(node, keys)) return;
    SceneJoint joint = {.source = {node->reader->file, node->index}, .def = amble_default_joint_def()};
    read_actor(node_needed(node_member(node, "a")), &joint.a);
    read_actor(node_member(node, "b"), &joint.b);
    read_vector(node_needed(node_member(node, "pivot")), &joint.def.pivot);
    if (read_direction(node_member(node, "axis"), &joint.def.axis)) joint.def.type = AMBLE_JOINT_HINGE;
    double limits[2];
    if (read_numbers(node_member(node, "limits"), 2, limits)) {
        node_needed(node_member(node, "axis"));
        joint.def.low = limits[0];
        joint.def.high = limits[1];
    }
    read_bool(node_member(node, "collide"), &joint.def.collide);
    LIST_ADD(node->reader->scene->joints, joint);
}

/* Reads one list from every file, the innermost first. With a `kind`, reads its items' scripts instead. */
static void read_lists(const Chain *chain, const char *key, void (*read_item)(const Node *), int kind) {
    Actor actor = {kind, 0};
    for (size_t file = chain->count; file-- > 0;) {
        const Node list = node_member(&chain->roots[file], key);
        const size_t count = node_list(&list, 0, SCENE_MAX_ITEMS - actor.index);
        for (size_t i = 0; i < count && !node_failed(&list); i++, actor.index++) {
            const Node item = node_item(&list, i);
            if (read_item) {
                read_item(&item);
            } else {
                read_script(&item, actor);
                read_expectations(&item, actor);
            }
        }
    }
}

bool scene_read(Scene *scene, const char *path, json_t *document, ModelLoader *loader, Problem *problem) {
    *scene = (Scene){.names = json_object(), .rate = DEFAULT_RATE, .units_per_metre = 1};
    scene->path = arena_format(&scene->arena, "%s", path);
    LIST_ADD(scene->timelines, (Timeline){0});
    Chain chain = {0};
    follow_includes(&chain, (Reader){scene, scene->path, loader, false, problem}, document);
    read_world(&chain, scene);
    read_lists(&chain, "bodies", read_body, ACTOR_NONE);
    read_lists(&chain, "characters", read_character, ACTOR_NONE);
    read_lists(&chain, "joints", read_joint, ACTOR_NONE);
    read_lists(&chain, "stations", read_station, ACTOR_NONE);
    read_lists(&chain, "bodies", NULL, ACTOR_BODY);
    read_lists(&chain, "characters", NULL, ACTOR_CHARACTER);
    for (size_t i = 0; i < scene->timelines.count; i++) sort_timeline(&scene->timelines.items[i]);
    for (size_t i = 1; i < chain.count; i++) json_decref(chain.roots[i].value);
    return !problem->found;
}

bool scene_load(Scene *scene, const char *path, Problem *problem) {
    *scene = (Scene){0};
    json_t *document = load_document(path, problem);
    if (!document) return false;
    scene_read(scene, path, document, load_model, problem);
    json_decref(document);
    LIST_ADD(scene->files, scene->path);
    return !problem->found;
}

void scene_free(Scene *scene) {
    for (size_t i = 0; i < scene->timelines.count; i++) free(scene->timelines.items[i].actions.items);
    free(scene->timelines.items);
    free(scene->files.items);
    free(scene->bodies.items);
    free(scene->characters.items);
    free(scene->joints.items);
    free(scene->stations.items);
    free(scene->expectations.items);
    json_decref(scene->names);
    arena_free(&scene->arena);
    *scene = (Scene){0};
}
