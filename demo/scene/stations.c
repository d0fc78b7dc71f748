#include "demo/scene/readers.h"

#include "demo/base/vector.h"

static const double SIGN_METRES_UP = 2.5, REGION_METRES = 8;

void read_station(const Node *node) {
    static const char *const keys[] = {"name", "note", "position", "facing", "sign", "region", "moves", NULL};
    if (!NODE_OBJECT(node, keys)) return;
    Station station = {.note = "", .facing = {1, 0, 0}};
    read_text(node_needed(node_member(node, "name")), &station.name);
    read_text(node_member(node, "note"), &station.note);
    read_vector(node_needed(node_member(node, "position")), &station.position);
    read_direction(node_member(node, "facing"), &station.facing);
    Scene *scene = node->reader->scene;
    station.sign = vec_along(station.position, scene->up, SIGN_METRES_UP * scene->units_per_metre);
    read_vector(node_member(node, "sign"), &station.sign);
    station.region = (Region){station.position, station.position, REGION_METRES * scene->units_per_metre};
    const Node region = node_member(node, "region");
    if (region.value) {
        station.region.radius = 0;
        read_region(&region, &station.region);
    }
    const MoveChanges *moves = read_move_changes(node, 0);
    station.moves = moves ? moves->named : 0;
    LIST_ADD(scene->stations, station);
}

const Station *station_at(const Scene *scene, amble_vec3 point) {
    const Station *nearest = NULL;
    for (size_t i = 0; i < scene->stations.count; i++) {
        const Station *station = &scene->stations.items[i];
        if (region_distance(&station->region, point) > 0) continue;
        if (!nearest || vec_distance(station->position, point) < vec_distance(nearest->position, point))
            nearest = station;
    }
    return nearest;
}
