#include "demo/models/model.h"

#include "amble/sim.h"
#include "demo/base/vector.h"

#include <stdlib.h>

const Affine IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

static amble_vec3 row(const Affine *affine, int i) {
    return vec(affine->m[i][0], affine->m[i][1], affine->m[i][2]);
}

static amble_vec3 place(const Affine *by, amble_vec3 point) {
    return vec(vec_dot(row(by, 0), point) + by->m[0][3], vec_dot(row(by, 1), point) + by->m[1][3],
               vec_dot(row(by, 2), point) + by->m[2][3]);
}

Affine affine_after(const Affine *second, const Affine *first) {
    Affine both;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 4; j++) {
            both.m[i][j] = vec_dot(row(second, i), vec(first->m[0][j], first->m[1][j], first->m[2][j]));
        }
        both.m[i][3] += second->m[i][3];
    }
    return both;
}

size_t model_add_node(Model *model, const char *name, size_t parent, const Affine *local) {
    const Affine *outer = parent == NO_NODE ? &IDENTITY : &model->nodes.items[parent].placement;
    const ModelNode node = {arena_format(&model->arena, "%s", name), parent, affine_after(outer, local)};
    LIST_ADD(model->nodes, node);
    return model->nodes.count - 1;
}

bool model_add_piece(Model *model, ModelPiece piece, const Affine *placement, const amble_vec3 *points,
                     const uint32_t *indices, Problem *problem) {
    piece.first_point = model->points.count;
    piece.first_triangle = model->indices.count / 3;
    if (piece.first_point + piece.point_count > AMBLE_MAX_SHAPE_ITEMS ||
        piece.first_triangle + piece.triangle_count > AMBLE_MAX_SHAPE_ITEMS) {
        return fail(problem, "it has over %d points or triangles", AMBLE_MAX_SHAPE_ITEMS);
    }
    for (size_t i = 0; i < piece.point_count; i++) {
        const amble_vec3 point = place(placement, points[i]);
        if (!(vec_length(point) <= AMBLE_MAX_MAGNITUDE))
            return fail(problem, "the mesh \"%s\" has a point that is infinite or not a number", piece.mesh);
        LIST_ADD(model->points, point);
    }
    const bool is_mirrored = vec_dot(row(placement, 0), vec_cross(row(placement, 1), row(placement, 2))) < 0;
    for (size_t i = 0; i < 3 * piece.triangle_count; i++) {
        const uint32_t index = indices[is_mirrored ? i - i % 3 + (3 - i % 3) % 3 : i];
        if (index >= piece.point_count)
            return fail(problem, "the mesh \"%s\" uses a point that it does not have", piece.mesh);
        LIST_ADD(model->indices, index);
    }
    piece.mesh = arena_format(&model->arena, "%s", piece.mesh);
    piece.material = arena_format(&model->arena, "%s", piece.material);
    LIST_ADD(model->pieces, piece);
    return true;
}

uint32_t pack_colour(double red, double green, double blue, bool is_linear) {
    const double srgb_gamma = 2.2;
    const double parts[] = {red, green, blue};
    uint32_t packed = 0;
    for (int i = 0; i < 3; i++) {
        const double part = fmin(fmax(parts[i], 0), 1);
        packed = packed << 8 | (uint32_t)lround(255 * (is_linear ? pow(part, 1 / srgb_gamma) : part));
    }
    return packed;
}

void model_free(Model *model) {
    if (!model->is_borrowed) {
        free(model->points.items);
        free(model->indices.items);
        free(model->nodes.items);
        free(model->pieces.items);
        arena_free(&model->arena);
    }
    *model = (Model){0};
}
