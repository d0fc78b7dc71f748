#include "demo/scene/readers.h"

#include "demo/base/vector.h"

static const double HULL_MARGIN = 0.001; /* Bullet's own would grow a hull by 0.04 */

enum { MOST_OMISSIONS = 10000 };

/* In the order of amble_shape_type. */
const char *const SHAPE_KEYS[] = {"box",   "sphere", "capsule",     "cylinder", "cone", "hull",
                                  "plane", "mesh",   "heightfield", "compound", NULL};
const char *const SHAPE_OPTION_KEYS[] = {"scale", "margin", "without", NULL};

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

static void read_points(Node list, double scale, amble_shape_def *def) {
    def->point_count = node_list(&list, 1, AMBLE_MAX_SHAPE_ITEMS);
    amble_vec3 *points = ARENA_ARRAY(&list.reader->scene->arena, amble_vec3, def->point_count);
    for (size_t i = 0; i < def->point_count && read_vector(node_item(&list, i), &points[i]); i++)
        points[i] = vec_scale(points[i], scale);
    def->points = points;
}

static void read_triangles(Node list, amble_shape_def *def) {
    def->triangle_count = node_list(&list, 1, AMBLE_MAX_SHAPE_ITEMS);
    uint32_t *indices = ARENA_ARRAY(&list.reader->scene->arena, uint32_t, 3 * def->triangle_count);
    def->indices = indices;
    for (size_t i = 0; i < def->triangle_count; i++) {
        const Node triangle = node_item(&list, i);
        if (!node_list(&triangle, 3, 3)) return;
        for (size_t corner = 0; corner < 3; corner++) {
            int64_t index = 0;
            read_integer(node_item(&triangle, corner), 0, (int64_t)def->point_count - 1, &index);
            indices[3 * i + corner] = (uint32_t)index;
        }
    }
}

bool has_omissions(const Node *owner) {
    const Node list = node_member(owner, "without");
    return node_list(&list, 0, MOST_OMISSIONS) > 0;
}

Omissions read_omissions(const Node *owner) {
    const Node list = node_member(owner, "without");
    const size_t count = node_list(&list, 0, MOST_OMISSIONS);
    const char **names = ARENA_ARRAY(&owner->reader->scene->arena, const char *, count);
    size_t read = 0;
    while (read < count && read_text(node_item(&list, read), &names[read])) read++;
    return omissions_open(names, read);
}

void check_omissions(const Node *owner, const char *path, Omissions *omissions) {
    Problem why = {0};
    if (!omissions_close(omissions, &why)) node_fail(node_member(owner, "without"), "%s %s", path, why.text);
}

static void copy_pieces(const Model *model, const bool *kept, double scale, Arena *arena, SceneShape *shape) {
    amble_shape_def *def = &shape->def;
    amble_vec3 *points = ARENA_ARRAY(arena, amble_vec3, model->points.count);
    uint32_t *indices = ARENA_ARRAY(arena, uint32_t, model->indices.count);
    uint32_t *colours = ARENA_ARRAY(arena, uint32_t, model->indices.count / 3);
    for (size_t i = 0; i < model->pieces.count; i++) {
        const ModelPiece *piece = &model->pieces.items[i];
        if (!kept[i]) continue;
        const uint32_t *corner = model->indices.items + 3 * piece->first_triangle;
        for (size_t t = 0; t < piece->triangle_count; t++) {
            for (size_t c = 0; c < 3; c++)
                indices[3 * def->triangle_count + c] = (uint32_t)def->point_count + *corner++;
            colours[def->triangle_count++] = piece->colour;
        }
        for (size_t p = 0; p < piece->point_count; p++)
            points[def->point_count++] = vec_scale(model->points.items[piece->first_point + p], scale);
    }
    def->points = points;
    def->indices = indices;
    shape->colours = colours;
}

static void read_model_file(const Node *node, double scale, SceneShape *shape) {
    const char *path = NULL;
    if (node_failed(node) || !read_path(*node, &path)) return;
    Arena *arena = &node->reader->scene->arena;
    Model model = {0};
    Problem why = {0};
    if (node->reader->load_model(path, &model, &why)) {
        Omissions omissions = read_omissions(node->parent);
        copy_pieces(&model, pieces_kept(&model, &omissions, arena), scale, arena, shape);
        check_omissions(node->parent, path, &omissions);
        if (shape->def.triangle_count == 0)
            node_fail(node_member(node->parent, "without"), "leaves no triangles");
    } else {
        node_fail(*node, "%s", why.text);
    }
    model_free(&model);
}

static void read_model(const Node *node, double scale, SceneShape *shape) {
    static const char *const keys[] = {"vertices", "triangles", NULL};
    if (json_is_string(node->value)) {
        read_model_file(node, scale, shape);
    } else if (shape->def.type == AMBLE_SHAPE_HULL) {
        read_points(*node, scale, &shape->def);
    } else if (NODE_OBJECT(node, keys)) {
        read_points(node_needed(node_member(node, "vertices")), scale, &shape->def);
        read_triangles(node_needed(node_member(node, "triangles")), &shape->def);
    }
}

static void read_heightmap(const Node *node, amble_shape_def *def) {
    static const char *const keys[] = {"image", "spacing", "relief", NULL};
    const char *path = NULL;
    double relief = 1;
    if (!NODE_OBJECT(node, keys)) return;
    read_positive(node_needed(node_member(node, "spacing")), &def->spacing);
    read_positive(node_needed(node_member(node, "relief")), &relief);
    if (node_failed(node) || !read_path(node_member(node, "image"), &path)) return;
    Heightmap map = {0};
    Problem why = {0};
    if (!load_heightmap(path, &node->reader->scene->arena, &map, &why))
        node_fail(node_member(node, "image"), "%s", why.text);
    for (size_t i = 0; i < (size_t)map.columns * map.rows; i++) map.heights[i] *= relief;
    def->columns = map.columns;
    def->rows = map.rows;
    def->heights = map.heights;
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
    if (has_omissions(owner) && !json_is_string(node.value))
        node_fail(node_member(owner, "without"), "is for a model file only");
    switch (def->type) {
    case AMBLE_SHAPE_BOX: read_box(&node, def); break;
    case AMBLE_SHAPE_SPHERE: read_positive(node, &def->radius); break;
    case AMBLE_SHAPE_CAPSULE:
    case AMBLE_SHAPE_CYLINDER:
    case AMBLE_SHAPE_CONE: read_radius_and_height(&node, def); break;
    case AMBLE_SHAPE_HULL:
    case AMBLE_SHAPE_MESH: read_model(&node, scale, shape); break;
    case AMBLE_SHAPE_PLANE: read_direction(node, &def->normal); break;
    case AMBLE_SHAPE_HEIGHTFIELD:
        (node_member(&node, "image").value ? read_heightmap : read_heightfield)(&node, def);
        break;
    case AMBLE_SHAPE_COMPOUND: read_compound(&node, depth, shape); break;
    }
}
