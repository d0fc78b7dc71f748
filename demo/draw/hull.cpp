#include "demo/draw/hull.h"

#include "amble/bullet.hpp"

#include <LinearMath/btConvexHullComputer.h>

void hull_triangles(const amble_vec3 *points, size_t count, TriangleSink *sink, void *user) {
    btConvexHullComputer hull;
    hull.compute(&points->x, sizeof *points, static_cast<int>(count), 0, 0);
    const auto vertex = [&hull](int index) { return amble::from_bullet(hull.vertices[index]); };
    for (int face = 0; face < hull.faces.size(); face++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[face]];
        const int apex = first->getSourceVertex();
        for (const auto *edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != apex;
             edge = edge->getNextEdgeOfFace()) {
            sink(user, vertex(apex), vertex(edge->getSourceVertex()), vertex(edge->getTargetVertex()));
        }
    }
}
