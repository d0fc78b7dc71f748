#include "demo/scene/readers.h"

#include "demo/base/vector.h"

static const double HULL_MARGIN = 0.001; /* Bullet's own would grow a hull by 0.04 */

/* In the order of amble_shape_type. */
const char *const SHAPE_KEYS[] = {"box",   "sphere", "capsule",     "cylinder", "cone", "hull",
                                  "plane", "mesh",   "heightfield", "compound", NULL};
const char *const SHAPE_OPTION_KEYS[] = {"scale", "margin", NULL};

static void read_box(const Node *node, amble_shape_def *def) {
    if (!node_list(node, 3, 3)) return;
    read_positive(node_item(node, 0), &def->extents.x);
    read_positive(node_item(node, 1), &def->extents.y);
    read_positive(node_item(node, 2), &def->extents.z);
}

static void read_radius_and_height(const Node *node, amble_shape_def *def) {
    if (!node_list(node, 2, 2)) return;
    read_positive(node_item(node, 0), &def->radius);
    read_positive(node_item(node, 1), &def->height);
}

static void read_points(Node list, Model *model) {
    model->point_count = node_list(&list, 1, AMBLE_MAX_SHAPE_ITEMS);
    model->points = ARENA_ARRAY(&list.reader->scene->arena, amble_vec3, model->point_count);
    for (size_t i = 0; i < model->point_count && read_vector(node_item(&list, i), &model->points[i]);) i++;
}

static void read_triangles(Node list, Model *model) {
    model->triangle_count = node_list(&list, 1, AMBLE_MAX_SHAPE_ITEMS);
    model->indices = ARENA_ARRAY(&list.reader->scene->arena, uint32_t, 3 * model->triangle_count);
    for (size_t i = 0; i < model->triangle_count; i++) {
        const Node triangle = node_item(&list, i);
        if (!node_list(&triangle, 3, 3)) return;
        for (size_t corner = 0; corner < 3; corner++) {
            int64_t index = 0;
            read_integer(node_item(&triangle, corner), 0, (int64_t)model->point_count - 1, &index);
            model->indices[3 * i + corner] = (uint32_t)index;
        }
    }
}

static void read_model_file(Node node, Model *model) {
    const char *path = NULL;
    Problem why = {0};
    if (node_failed(&node) || !read_path(node, &path)) return;
    if (!node.reader->load_model(path, &node.reader->scene->arena, model, &why))
        node_fail(node, "%s", why.text);
}

static void read_model(const Node *node, double scale, amble_shape_def *def) {
    static const char *const keys[] = {"vertices", "triangles", NULL};
    Model model = {0};
    if (json_is_string(node->value)) {
        read_model_file(*node, &model);
    } else if (def->type == AMBLE_SHAPE_HULL) {
        read_points(*node, &model);
    } else if (NODE_OBJECT(node, keys)) {
        read_points(node_needed(node_member(node, "vertices")), &model);
        read_triangles(node_needed(node_member(node, "triangles")), &model);
    }
    for (size_t i = 0; i < model.point_count; i++) model.points[i] = vec_scale(model.points[i], scale);
    def->points = model.points;
    def->point_count = model.point_count;
    def->indices = model.indices;
    def->triangle_count = model.triangle_count;
}

static void read_heightfield(const Node *node, amble_shape_def *def) {
    static const char *const keys[] = {"columns", "rows", "spacing", "heights", NULL};
    int64_t columns = 2;
    int64_t rows = 2;
    if (!NODE_OBJECT(node, keys)) return;
    read_integer(node_needed(node_member(node, "columns")), 2, AMBLE_MAX_SHAPE_ITEMS / 2, &columns);
    read_integer(node_needed(node_member(node, "rows")), 2, AMBLE_MAX_SHAPE_ITEMS / columns, &rows);
    read_positive(node_needed(node_member(node, "spacing")), &def->spacing);
    const Node list = node_needed(node_member(node, "heights"));
    const size_t count = node_list(&list, (size_t)(columns * rows), (size_t)(columns * rows));
    double *heights = ARENA_ARRAY(&node->reader->scene->arena, double, count);
    if (count) read_numbers(list, count, heights);
    def->columns = (uint32_t)columns;
    def->rows = (uint32_t)rows;
    def->heights = heights;
}

static void read_compound(const Node *list, int depth, SceneShape *shape) {
    static const char *const keys[] = {"position", "rotation", NULL};
    if (depth == AMBLE_MAX_SHAPE_DEPTH) node_fail(*list, "compounds nest more than %d deep", depth);
    shape->part_count = node_list(list, 1, SCENE_MAX_ITEMS);
    shape->parts = ARENA_ARRAY(&list->reader->scene->arena, ScenePart, shape->part_count);
    for (size_t i = 0; i < shape->part_count; i++) {
        const Node node = node_item(list, i);
        ScenePart *part = &shape->parts[i];
        if (!NODE_OBJECT(&node, keys, SHAPE_KEYS, SHAPE_OPTION_KEYS)) return;
        part->rotation.w = 1;
        read_vector(node_member(&node, "position"), &part->position);
        read_rotation(node_member(&node, "rotation"), &part->rotation);
        read_shape(&node, depth + 1, &part->shape);
    }
}

void read_shape(const Node *owner, int depth, SceneShape *shape) {
    int type = 0;
    if (!node_one_of(owner, SHAPE_KEYS, &type)) return;
    const Node node = node_member(owner, SHAPE_KEYS[type]);
    amble_shape_def *def = &shape->def;
    *def = amble_default_shape_def((amble_shape_type)type);
    if (def->type == AMBLE_SHAPE_HULL) def->margin = HULL_MARGIN;
    read_number(node_member(owner, "margin"), 0, AMBLE_MAX_MAGNITUDE, &def->margin);
    double scale = 1;
    if (read_positive(node_member(owner, "scale"), &scale) && type != AMBLE_SHAPE_HULL &&
        type != AMBLE_SHAPE_MESH) {
        node_fail(node_member(owner, "scale"), "is for a mesh or a hull only");
    }
    switch (def->type) {
    case AMBLE_SHAPE_BOX: read_box(&node, def); break;
    case AMBLE_SHAPE_SPHERE: read_positive(node, &def->radius); break;
    case AMBLE_SHAPE_CAPSULE:
    case AMBLE_SHAPE_CYLINDER:
    case AMBLE_SHAPE_CONE: read_radius_and_height(&node, def); break;
    case AMBLE_SHAPE_HULL:
    case AMBLE_SHAPE_MESH: read_model(&node, scale, def); break;
    case AMBLE_SHAPE_PLANE: read_direction(node, &def->normal); break;
    case AMBLE_SHAPE_HEIGHTFIELD: read_heightfield(&node, def); break;
    case AMBLE_SHAPE_COMPOUND: read_compound(&node, depth, shape); break;
    }
}
