#include "demo/scene/readers.h"

static const char *const BODY_KEYS[] = {
    "name",          "position", "rotation",     "mass",   "velocity",  "spin",   "friction",
    "restitution",   "damping",  "spin_damping", "sensor", "can_sleep", "group",  "mask",
    "gravity_range", "colour",   "label",        "script", "repeat",    "expect", NULL};
static const char *const SURFACE_KEYS[] = {
    "medium", "standable", "slope_limit", "slipperiness", "surface_velocity", "one_way", "buoyancy", "drag",
    "tag",    "pushing",   NULL};

void read_filter(const Node *owner, int32_t *group, int32_t *mask) {
    int64_t bits = 0;
    if (read_integer(node_member(owner, "group"), INT32_MIN, UINT32_MAX, &bits)) *group = (int32_t)bits;
    if (read_integer(node_member(owner, "mask"), INT32_MIN, UINT32_MAX, &bits)) *mask = (int32_t)bits;
}

static void read_motion(const Node *node, amble_body_def *def) {
    read_vector(node_member(node, "position"), &def->position);
    read_rotation(node_member(node, "rotation"), &def->rotation);
    const bool has_velocity = read_vector(node_member(node, "velocity"), &def->velocity);
    const bool has_spin = read_vector(node_member(node, "spin"), &def->spin);
    def->mass = 0;
    read_number(node_member(node, "mass"), 0, AMBLE_MAX_MAGNITUDE, &def->mass);
    if (def->mass > 0) {
        def->type = AMBLE_BODY_DYNAMIC;
    } else if (has_velocity || has_spin || node_member(node, "script").value) {
        def->type = AMBLE_BODY_KINEMATIC;
    }
}

static void read_material(const Node *node, amble_body_def *def) {
    read_number(node_member(node, "friction"), 0, AMBLE_MAX_MAGNITUDE, &def->friction);
    read_number(node_member(node, "restitution"), 0, 1, &def->restitution);
    read_number(node_member(node, "damping"), 0, 1, &def->damping);
    read_number(node_member(node, "spin_damping"), 0, 1, &def->spin_damping);
    read_bool(node_member(node, "can_sleep"), &def->can_sleep);
    read_filter(node, &def->group, &def->mask);
}

static void read_surface(const Node *node, SceneBody *body) {
    static const char *const media[] = {"solid", "trigger", "water", "ladder", NULL};
    static const char *const rules[] = {"both_ways", "pushes_only", "pushed_only", "none", NULL};
    amble_surface *surface = &body->surface;
    for (Words key = SURFACE_KEYS; *key; key++) body->has_surface |= node_member(node, *key).value != NULL;
    int medium = AMBLE_SOLID;
    read_choice(node_member(node, "medium"), media, &medium);
    surface->medium = (amble_medium)medium;
    body->def.sensor = medium != AMBLE_SOLID;
    read_bool(node_member(node, "sensor"), &body->def.sensor);
    read_bool(node_member(node, "standable"), &surface->standable);
    read_number(node_member(node, "slope_limit"), 0, 89, &surface->slope_limit);
    read_number(node_member(node, "slipperiness"), 0, 1, &surface->slipperiness);
    read_vector(node_member(node, "surface_velocity"), &surface->velocity);
    read_vector(node_member(node, "one_way"), &surface->one_way);
    read_number(node_member(node, "buoyancy"), 0, AMBLE_MAX_MAGNITUDE, &surface->buoyancy);
    read_number(node_member(node, "drag"), 0, AMBLE_MAX_MAGNITUDE, &surface->drag);
    int64_t tag = 0;
    read_integer(node_member(node, "tag"), 0, UINT32_MAX, &tag);
    surface->tag = (uint64_t)tag;
    int pushing = AMBLE_PUSHING_BOTH_WAYS;
    read_choice(node_member(node, "pushing"), rules, &pushing);
    surface->pushing = (amble_pushing)pushing;
}

static void drop_colours(SceneShape *shape) {
    shape->colours = NULL;
    for (size_t i = 0; i < shape->part_count; i++) drop_colours(&shape->parts[i].shape);
}

void read_body(const Node *node) {
    Scene *scene = node->reader->scene;
    if (!NODE_OBJECT(node, BODY_KEYS, SHAPE_KEYS, SHAPE_OPTION_KEYS, SURFACE_KEYS)) return;
    SceneBody body = {.source = {node->reader->file, node->index},
                      .def = amble_default_body_def(),
                      .surface = amble_default_surface()};
    if (read_text(node_member(node, "name"), &body.name)) {
        add_name(node_member(node, "name"), body.name, (Actor){ACTOR_BODY, (uint32_t)scene->bodies.count});
    }
    read_shape(node, 0, &body.shape);
    read_motion(node, &body.def);
    read_material(node, &body.def);
    read_surface(node, &body);
    read_positive(node_member(node, "gravity_range"), &body.gravity_range);
    if (read_colour(node_member(node, "colour"), &body.colour)) drop_colours(&body.shape);
    read_text(node_member(node, "label"), &body.label);
    LIST_ADD(scene->bodies, body);
}
