/* The Bullet shape of each kind of thing. */
#include "tests/property/clutter.h"

amble_vec3 box_corner(const thing *box, int index) {
    return xyz(box->size.x * (index & 1 ? 0.5 : -0.5), box->size.y * (index & 2 ? 0.5 : -0.5),
               box->size.z * (index & 4 ? 0.5 : -0.5));
}

uint32_t mesh_index(const thing *mesh, int triangle, int corner) {
    static const uint32_t outward[BOX_TRIANGLES][3] = {{0, 2, 1}, {1, 2, 3}, {4, 5, 6}, {5, 7, 6},
                                                       {0, 1, 4}, {1, 5, 4}, {2, 6, 3}, {3, 6, 7},
                                                       {0, 4, 2}, {2, 4, 6}, {1, 3, 5}, {3, 7, 5}};
    return outward[triangle][mesh->inside_out ? 2 - corner : corner];
}

amble_shape_id shape_of(const fixture *f, const thing *it) {
    amble_vec3 corners[BOX_CORNERS];
    uint32_t indices[3 * BOX_TRIANGLES];
    for (int i = 0; i < BOX_CORNERS; i++) corners[i] = box_corner(it, i);
    for (int i = 0; i < 3 * BOX_TRIANGLES; i++) indices[i] = mesh_index(it, i / 3, i % 3);
    amble_shape_def def = amble_default_shape_def(it->kind == CONE ? AMBLE_SHAPE_CONE : AMBLE_SHAPE_HULL);
    def.margin = HULL_MARGIN;
    switch (it->kind) {
    case BOX: return box_shape(f, it->size);
    case BALL: return round_shape(f, AMBLE_SHAPE_SPHERE, it->size.x / 2, 0);
    case DRUM: return round_shape(f, AMBLE_SHAPE_CYLINDER, it->size.x / 2, it->size.z);
    case MESH: return mesh_shape(f, corners, BOX_CORNERS, indices, BOX_TRIANGLES);
    case TRIANGLE: return mesh_shape(f, it->corners, 3, (const uint32_t[]){0, 1, 2}, 1);
    case CONE:
        def.radius = it->size.x / 2;
        def.height = it->size.z;
        break;
    case HULL:
        def.points = corners;
        def.point_count = BOX_CORNERS;
        break;
    }
    return make_shape(f, &def);
}
