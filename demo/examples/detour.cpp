// For a game that has a navmesh: Detour finds the paths, and Amble walks them. Up is +y, as Recast has it.
#include "check.h"

#include <amble/navigation/navigator.h>
#include <amble/sim.h>
#include <amble/vector.h>

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <vector>

namespace {

struct Level {
    std::vector<float> vertices;
    std::vector<int> indices;

    void add_box(float x0, float y0, float z0, float x1, float y1, float z1) {
        const int first = int(vertices.size() / 3);
        for (int i = 0; i < 8; i++)
            vertices.insert(vertices.end(), {i & 1 ? x1 : x0, i & 2 ? y1 : y0, i & 4 ? z1 : z0});
        const int faces[6][4] = {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2},
                                 {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}};
        for (const auto &face : faces)
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices.push_back(first + face[corner]);
    }
};

void require(bool held, const char *what) { check(amble_result{held ? AMBLE_OK : AMBLE_NOT_FOUND, what}); }

// The navmesh takes its limits from the character, so that the two agree as nearly as a navmesh can.
void build_navmesh(const Level &level, const amble_settings &walker, dtNavMesh &navmesh) {
    const float cell = float(walker.radius) / 3, layer = 0.05F;
    const int height = int(std::ceil(walker.height / layer)), climb = int(walker.step_height / layer);
    const int vertex_count = int(level.vertices.size() / 3), triangle_count = int(level.indices.size() / 3);
    float low[3], high[3];
    int columns = 0, rows = 0;
    rcCalcBounds(level.vertices.data(), vertex_count, low, high);
    rcCalcGridSize(low, high, cell, &columns, &rows);

    rcContext context;
    std::vector<unsigned char> areas(triangle_count, RC_NULL_AREA);
    rcMarkWalkableTriangles(&context, float(walker.slope_limit), level.vertices.data(), vertex_count,
                            level.indices.data(), triangle_count, areas.data());
    rcHeightfield *solid = rcAllocHeightfield();
    rcCompactHeightfield *open = rcAllocCompactHeightfield();
    rcContourSet *contours = rcAllocContourSet();
    rcPolyMesh *polygons = rcAllocPolyMesh();
    require(solid && open && contours && polygons &&
                rcCreateHeightfield(&context, *solid, columns, rows, low, high, cell, layer) &&
                rcRasterizeTriangles(&context, level.vertices.data(), vertex_count, level.indices.data(),
                                     areas.data(), triangle_count, *solid, climb) &&
                rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
                rcErodeWalkableArea(&context, int(std::ceil(walker.radius / cell)), *open) &&
                rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 8, 400) &&
                rcBuildContours(&context, *open, 1, 0, *contours) &&
                rcBuildPolyMesh(&context, *contours, 6, *polygons),
            "Recast could not build the navmesh");
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams tile = {};
    tile.verts = polygons->verts;
    tile.vertCount = polygons->nverts;
    tile.polys = polygons->polys;
    tile.polyAreas = polygons->areas;
    tile.polyFlags = polygons->flags;
    tile.polyCount = polygons->npolys;
    tile.nvp = polygons->nvp;
    tile.walkableClimb = float(walker.step_height);
    tile.cs = cell;
    tile.ch = layer;
    rcVcopy(tile.bmin, polygons->bmin);
    rcVcopy(tile.bmax, polygons->bmax);
    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&tile, &data, &size) &&
                dtStatusSucceed(navmesh.init(data, size, DT_TILE_FREE_DATA)),
            "Detour could not load the navmesh");
    rcFreePolyMesh(polygons);
    rcFreeContourSet(contours);
    rcFreeCompactHeightfield(open);
    rcFreeHeightField(solid);
}

// This is all that joins the two libraries. It returns false if there is no path.
bool send(amble_navigator *navigator, amble_character_id walker, const dtNavMeshQuery &query, amble_vec3 feet,
          amble_vec3 goal) {
    constexpr int most = 256;
    const float from[] = {float(feet.x), float(feet.y), float(feet.z)},
                to[] = {float(goal.x), float(goal.y), float(goal.z)};
    const float reach[] = {0.5F, 1, 0.5F};
    const dtQueryFilter filter;
    dtPolyRef first = 0, last = 0, corridor[most];
    float corners[most][3];
    int length = 0, count = 0;
    query.findNearestPoly(from, reach, &filter, &first, nullptr);
    query.findNearestPoly(to, reach, &filter, &last, nullptr);
    query.findPath(first, last, from, to, &filter, corridor, &length, most);
    if (length == 0 || corridor[length - 1] != last) return false;
    query.findStraightPath(from, to, corridor, length, corners[0], nullptr, nullptr, &count, most);

    std::vector<amble_vec3> waypoints;
    for (int i = 1; i < count; i++) waypoints.push_back({corners[i][0], corners[i][1], corners[i][2]});
    amble_trip trip = amble_default_trip(goal);
    trip.waypoints = waypoints.data();
    trip.waypoint_count = waypoints.size();
    check(amble_navigator_go(navigator, walker, &trip));
    return true;
}

void add_level(amble_sim *sim, const Level &level) {
    std::vector<amble_vec3> points;
    for (size_t i = 0; i < level.vertices.size(); i += 3)
        points.push_back({level.vertices[i], level.vertices[i + 1], level.vertices[i + 2]});
    const std::vector<uint32_t> indices(level.indices.begin(), level.indices.end());
    amble_shape_def mesh = amble_default_shape_def(AMBLE_SHAPE_MESH);
    mesh.points = points.data();
    mesh.point_count = points.size();
    mesh.indices = indices.data();
    mesh.triangle_count = indices.size() / 3;
    amble_body_def body = amble_default_body_def();
    amble_object object = 0;
    check(amble_sim_create_shape(sim, &mesh, &body.shape));
    check(amble_sim_create_body(sim, &body, &object));
}

} // namespace

int main() {
    // Two walls to wind between, and steps up to a terrace.
    Level level;
    level.add_box(-10, -1, -5, 10, 0, 5);
    level.add_box(-4, 0, -5, -3.6F, 3, 3);
    level.add_box(0, 0, -3, 0.4F, 3, 5);
    for (int step = 1; step <= 4; step++)
        level.add_box(3 + 0.5F * float(step), 0, 2, 6, 0.2F * float(step), 5);
    level.add_box(6, 0, -5, 10, 0.8F, 5);

    AMBLE_SIZED(amble_settings, settings);
    check(amble_settings_init(&settings, AMBLE_PRESET_PEDESTRIAN, 1));
    dtNavMesh navmesh;
    dtNavMeshQuery query;
    build_navmesh(level, settings, navmesh);
    require(dtStatusSucceed(query.init(&navmesh, 2048)), "Detour is out of memory");

    amble_sim *sim = nullptr;
    amble_navigator *navigator = nullptr;
    check(amble_sim_create(nullptr, &sim));
    check(amble_sim_set_gravity(sim, {0, -9.81, 0}));
    add_level(sim, level);
    amble_world *world = amble_sim_world(sim);
    check(amble_navigator_create(world, nullptr, &navigator));

    // Three start at each end and swap places, so they meet on the way.
    std::vector<amble_character_id> walkers(6);
    std::vector<amble_vec3> goals;
    for (size_t i = 0; i < walkers.size(); i++) {
        const amble_vec3 ends[] = {{-8, 0, double(i) - 3}, {8, 0.8, double(i) - 3}};
        amble_character_def def = amble_default_character_def();
        def.settings = &settings;
        def.up = {0, 1, 0};
        def.position = ends[i % 2];
        goals.push_back(ends[1 - i % 2]);
        check(amble_character_create(world, &def, &walkers[i]));
        require(!send(navigator, walkers[i], query, def.position, {20, 0, 0}),
                "a goal off the navmesh had a path");
        require(send(navigator, walkers[i], query, def.position, goals[i]), "Detour found no path");
    }

    for (int tick = 0; tick < 45 * 60; tick++) {
        check(amble_navigator_update(navigator, 1.0 / 60));
        check(amble_sim_step(sim, 1.0 / 60, 1));
    }

    for (size_t i = 0; i < walkers.size(); i++) {
        AMBLE_SIZED(amble_trip_state, trip);
        AMBLE_SIZED(amble_state, state);
        check(amble_navigator_get_trip(navigator, walkers[i], &trip));
        check(amble_character_get_state(world, walkers[i], &state));
        require(trip.status == AMBLE_TRIP_ARRIVED && amble_length(amble_sub(state.position, goals[i])) < 0.15,
                "a walker did not arrive");
    }
    check(amble_navigator_destroy(navigator));
    check(amble_sim_destroy(sim));
}
