/* Every part that holds the new corner is tried. That is slower than choosing one by signs, but a wrong sign
 * in a sliver cannot then lead away from the answer. */
#include "controller/geometry/simplex.h"

static void keep_nearer(amb_simplex *best, const amb_simplex *part) {
    if (dot(part->nearest.offset, part->nearest.offset) < dot(best->nearest.offset, best->nearest.offset))
        *best = *part;
}

static void try_simplex_edge(amb_simplex *best, amb_simplex_corner a, amb_simplex_corner b) {
    vec edge = sub(b.offset, a.offset);
    double share = -dot(a.offset, edge) / dot(edge, edge);
    if (!(share > 0 && share < 1)) return;
    keep_nearer(
        best, &(amb_simplex){2, {a, b}, {along(a.offset, edge, share), mix(a.on_first, b.on_first, share)}});
}

static void try_simplex_face(amb_simplex *best, amb_simplex_corner a, amb_simplex_corner b,
                             amb_simplex_corner c) {
    vec first = sub(b.offset, a.offset), second = sub(c.offset, a.offset), area = cross(first, second);
    double squared = dot(area, area);
    if (!(squared > square(AMB_SLIVER * (dot(first, first) + dot(second, second))))) return;
    double u = dot(area, cross(second, a.offset)) / squared, v = dot(area, cross(a.offset, first)) / squared;
    if (u <= 0 || v <= 0 || u + v >= 1) return;
    vec on_first = along(mix(a.on_first, b.on_first, u), sub(c.on_first, a.on_first), v);
    /* A blend of far corners would lose the direction of a short offset. */
    keep_nearer(best, &(amb_simplex){3, {a, b, c}, {scale(area, dot(area, a.offset) / squared), on_first}});
}

/* Whether the line from `apex` through the origin goes on through the triangle. */
static bool encloses_origin(const amb_simplex_corner base[3], vec apex) {
    vec area = cross(sub(base[1].offset, base[0].offset), sub(base[2].offset, base[0].offset));
    double side = dot(area, base[0].offset);
    if (side * dot(area, apex) >= 0) return false;
    for (int i = 0; i < 3; i++)
        if (side * dot(apex, cross(base[i].offset, base[(i + 1) % 3].offset)) > 0) return false;
    return true;
}

bool amb_simplex_add(amb_simplex *simplex, amb_simplex_corner corner) {
    const amb_simplex_corner *old = simplex->corners;
    if (simplex->count == 3 && encloses_origin(old, corner.offset)) {
        simplex->nearest.offset = AMB_ZERO;
        return true;
    }
    amb_simplex best = {1, {corner}, corner};
    for (int i = 0; i < simplex->count; i++) {
        try_simplex_edge(&best, corner, old[i]);
        for (int j = 0; j < i; j++) try_simplex_face(&best, corner, old[i], old[j]);
    }
    if (simplex->count > 0 && !(dot(best.nearest.offset, best.nearest.offset) <
                                dot(simplex->nearest.offset, simplex->nearest.offset)))
        return false;
    *simplex = best;
    return true;
}
