#include "tests/geometry/reference.h"

static const double coplanar = 1e-9;

static double height_over(amb_plane face, vec point) { return inner(face.normal, point) - face.offset; }

static void add_if_facet(polytope *solid, vec a, vec b, vec c) {
    vec normal = unit(outer(minus(b, a), minus(c, a)));
    amb_plane face = {normal, inner(normal, a)};
    for (int i = 0; i < solid->corner_count; i++)
        if (height_over(face, solid->corners[i]) > coplanar) return;
    const vec triangle[3] = {a, b, c};
    memcpy(solid->triangles[solid->triangle_count++], triangle, sizeof triangle);
    for (int i = 0; i < solid->face_count; i++)
        if (apart(solid->faces[i].normal, normal) < coplanar) return;
    solid->faces[solid->face_count++] = face;
}

static void add_if_edge(polytope *solid, int a, int b) {
    amb_edge edge = {{(uint8_t)a, (uint8_t)b}, {0, 0}};
    int shared = 0;
    for (int i = 0; i < solid->face_count && shared < 2; i++)
        if (height_over(solid->faces[i], solid->corners[a]) > -coplanar &&
            height_over(solid->faces[i], solid->corners[b]) > -coplanar)
            edge.face[shared++] = (uint8_t)i;
    if (shared == 2) solid->edges[solid->edge_count++] = edge;
}

static void find_features(polytope *solid) {
    const vec *corners = solid->corners;
    for (int a = 0; a < solid->corner_count; a++)
        for (int b = a + 1; b < solid->corner_count; b++)
            for (int c = a + 1; c < solid->corner_count; c++)
                if (c != b) add_if_facet(solid, corners[a], corners[b], corners[c]);
    for (int a = 0; a < solid->corner_count; a++)
        for (int b = a + 1; b < solid->corner_count; b++) add_if_edge(solid, a, b);
}

polytope polytope_of_box(const amb_oriented_box *box) {
    polytope solid = {.corner_count = 8};
    for (int i = 0; i < 8; i++) {
        vec x = times(box->pose.x, i & 1 ? box->half.x : -box->half.x);
        vec y = times(box->pose.y, i & 2 ? box->half.y : -box->half.y);
        vec z = times(box->pose.z, i & 4 ? box->half.z : -box->half.z);
        solid.corners[i] = plus(plus(box->pose.origin, x), plus(y, z));
    }
    find_features(&solid);
    return solid;
}

polytope random_polytope(uint64_t *seed) {
    polytope solid = {.corner_count = (int)random_in(seed, 4, MAX_CORNERS + 1)};
    double squash = random_in(seed, 0.1, 1);
    for (int i = 0; i < solid.corner_count; i++) {
        solid.corners[i] = unit(random_vec(seed, 1));
        solid.corners[i].z *= squash;
    }
    find_features(&solid);
    return solid;
}

amb_hull hull_of(const polytope *solid) {
    return (amb_hull){solid->corners,      solid->faces,      solid->edges,
                      solid->corner_count, solid->face_count, solid->edge_count};
}

vec random_point(uint64_t *seed, int round, double reach) {
    vec point = random_vec(seed, reach);
    return round % 2 ? point : times(xyz(rint(2 * point.x), rint(2 * point.y), rint(2 * point.z)), 0.5);
}

amb_segment random_segment(uint64_t *seed, int round) {
    vec from = random_point(seed, round, 2);
    return (amb_segment){from, random_point(seed, round, round % 4 ? 2 : 0.5)};
}

/* One in eight is a line or a point. */
void random_triangle(uint64_t *seed, int round, vec corners[3]) {
    for (int i = 0; i < 3; i++) corners[i] = random_point(seed, round, 2);
    if (round % 16 == 4) corners[2] = times(plus(corners[0], corners[1]), 0.5);
    if (round % 16 == 5) corners[2] = corners[1] = corners[0];
}

amb_oriented_box random_box(uint64_t *seed, int round) {
    amble_quat turn = round % 2 ? random_turn(seed) : no_turn();
    vec centre = random_point(seed, round, 0.5);
    return (amb_oriented_box){
        {centre, turned(turn, xyz(1, 0, 0)), turned(turn, xyz(0, 1, 0)), turned(turn, xyz(0, 0, 1))},
        plus(random_point(seed, round, 0.5), xyz(1, 1, 0.5 + (round % 2 ? 0.01 : 0.5)))};
}

vec point_at(const amb_segment *segment, double share) {
    return plus(segment->from, times(segment->span, share));
}

double distance_to_segment(const void *shape, vec point) {
    const amb_segment *segment = shape;
    double squared = inner(segment->span, segment->span);
    double share = squared > 0 ? inner(minus(point, segment->from), segment->span) / squared : 0;
    return apart(point, point_at(segment, share < 0 ? 0 : share > 1 ? 1 : share));
}

double distance_to_triangle(const void *shape, vec point) {
    const vec *corners = shape;
    vec area = outer(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
    double least = INFINITY;
    bool over_face = norm(area) > 0;
    for (int i = 0; i < 3; i++) {
        amb_segment edge = {corners[i], minus(corners[(i + 1) % 3], corners[i])};
        least = fmin(least, distance_to_segment(&edge, point));
        over_face = over_face && inner(area, outer(edge.span, minus(point, edge.from))) >= 0;
    }
    return over_face ? fabs(inner(unit(area), minus(point, corners[0]))) : least;
}

double distance_to_polytope(const void *shape, vec point) {
    const polytope *solid = shape;
    double highest_face = -INFINITY, least = INFINITY;
    for (int i = 0; i < solid->face_count; i++)
        highest_face = fmax(highest_face, height_over(solid->faces[i], point));
    if (highest_face <= 0) return highest_face;
    for (int i = 0; i < solid->triangle_count; i++)
        least = fmin(least, distance_to_triangle(solid->triangles[i], point));
    return least;
}

/* The distance to a convex shape has one valley along a line, which a golden-section search finds. */
double nearest_share(const amb_segment *segment, distance_function *distance, const void *shape) {
    const double golden = 0.6180339887498949;
    double outer_end = 0, far_end = 1, best = golden,
           best_distance = distance(shape, point_at(segment, best));
    for (int i = 0; i < 48; i++) {
        double trial = best + (outer_end - best) * (1 - golden),
               trial_distance = distance(shape, point_at(segment, trial));
        if (trial_distance < best_distance) {
            far_end = best;
            best = trial;
            best_distance = trial_distance;
        } else {
            outer_end = far_end;
            far_end = trial;
        }
    }
    return best;
}

double least_distance(const amb_segment *segment, distance_function *distance, const void *shape) {
    return distance(shape, point_at(segment, nearest_share(segment, distance, shape)));
}
