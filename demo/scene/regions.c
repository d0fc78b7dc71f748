/* Boxes and balls, for expectations and stations. */
#include "demo/scene/readers.h"

#include "demo/base/vector.h"

void read_region(const Node *node, Region *region) {
    static const char *const keys[] = {"min", "max", "centre", "radius", NULL};
    if (!NODE_OBJECT(node, keys)) return;
    if (node_member(node, "centre").value || node_member(node, "radius").value) {
        if (node_member(node, "min").value || node_member(node, "max").value) {
            node_fail(*node, "needs either \"min\" and \"max\", or \"centre\" and \"radius\"");
        }
        read_vector(node_needed(node_member(node, "centre")), &region->min);
        read_positive(node_needed(node_member(node, "radius")), &region->radius);
        region->max = region->min;
        return;
    }
    read_vector(node_needed(node_member(node, "min")), &region->min);
    read_vector(node_needed(node_member(node, "max")), &region->max);
    if (region->min.x > region->max.x || region->min.y > region->max.y || region->min.z > region->max.z) {
        node_fail(node_member(node, "max"), "must be at least \"min\" on each axis");
    }
}

static double beyond(double value, double min, double max) { return fmax(0, fmax(min - value, value - max)); }

double region_distance(const Region *region, amble_vec3 point) {
    const amble_vec3 outside = {beyond(point.x, region->min.x, region->max.x),
                                beyond(point.y, region->min.y, region->max.y),
                                beyond(point.z, region->min.z, region->max.z)};
    return fmax(0, vec_length(outside) - region->radius);
}
