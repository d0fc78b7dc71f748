/* Makes one finding of each linked set of spots that have no way back. */
#include "demo/check/check.h"
#include "demo/check/groups.h"

#include <stdlib.h>

static const double WATCH_SECONDS = 0.25; /* between looks at the moving bodies */

static void join_links(const Check *check, Groups *groups) {
    AMBLE_SIZED(amble_leg, link);
    for (uint32_t i = 0; i < check->info.links; i++) {
        amble_survey_get_link(check->survey, i, &link);
        /* Whatever such a spot leads to has no way back either. */
        if (!spot_at(check, link.from).returns) groups_join(groups, link.from, link.to);
    }
}

static void add_trap(Check *check, const uint32_t *spots, size_t count) {
    Finding finding = {.kind = FINDING_TRAP};
    for (size_t i = 0; i < count; i++) finding_add_point(&finding, spot_at(check, spots[i]).position);
    for (size_t i = 0; i < count; i++) finding.area += check->spot_areas[spots[i]];
    const size_t middle = middle_point(finding.points.items, count);
    finding.position = spot_at(check, spots[middle]).position;
    finding.way_count = count < MAX_WAYS ? count : MAX_WAYS;
    for (size_t i = 0; i < finding.way_count; i++)
        finding.ways[i] = spots[(middle + i * count / finding.way_count) % count];
    LIST_ADD(check->findings, finding);
}

static Bounds own_bounds(const SceneBody *body) {
    Vertices vertices = {0};
    Bounds bounds = {0};
    add_shape(&vertices, &body->shape, (Pose){.rotation.w = 1}, body->colour, 0);
    for (size_t i = 0; i < vertices.count; i++) bounds_add(&bounds, vertex_position(&vertices.items[i]));
    free(vertices.items);
    return bounds;
}

/* Whether the player could get at the body from the trap. */
static bool is_within_reach(const Check *check, const Finding *trap, const Bounds *own,
                            const amble_body_state *body) {
    const double reach = check->jump_height + check->player.step_height + check->player.radius;
    const amble_quat back = {-body->rotation.x, -body->rotation.y, -body->rotation.z, body->rotation.w};
    if (!bounds_hold(&trap->bounds, body->position,
                     vec_length(bounds_centre(own)) + bounds_radius(own) + 2 * reach))
        return false;
    for (size_t i = 0; i < trap->points.count; i++)
        if (bounds_hold(own, vec_rotate(back, vec_sub(trap->points.items[i], body->position)), reach))
            return true;
    return false;
}

/* A lift or a crate may be the way out of a trap, and the survey knows neither. */
static bool watch_moving_bodies(Check *check, size_t first_trap, Problem *problem) {
    Stage *stage = &check->recording.stage;
    const Scene *scene = stage->scene;
    Bounds *own = ARENA_ARRAY(&check->arena, Bounds, scene->bodies.count);
    for (size_t i = 0; i < scene->bodies.count; i++)
        if (is_moving_solid(&scene->bodies.items[i])) own[i] = own_bounds(&scene->bodies.items[i]);
    const int64_t stride = (int64_t)ceil(WATCH_SECONDS * scene->rate);
    while ((double)stage->tick < check->horizon * scene->rate && stage_tick(stage, problem)) {
        progress_show(&check->progress, "Watching the moving bodies: %.0f of %.0f s",
                      (double)stage->tick / scene->rate, check->horizon);
        for (size_t i = 0; stage->tick % stride == 0 && i < scene->bodies.count; i++) {
            amble_body_state body;
            if (!own[i].any || !stage_body(stage, i, &body)) continue;
            for (Finding *trap = check->findings.items + first_trap;
                 trap < check->findings.items + check->findings.count; trap++)
                if (!trap->doubt && is_within_reach(check, trap, &own[i], &body))
                    trap->doubt = DOUBT_MOVING_BODY;
        }
    }
    return !problem->found;
}

bool find_traps(Check *check, Problem *problem) {
    const size_t first_trap = check->findings.count;
    Arena arena = {0};
    Groups groups = groups_create(&arena, check->info.spots);
    join_links(check, &groups);
    const uint32_t *next = groups_chain(&groups);
    uint32_t *spots = ARENA_ARRAY(&arena, uint32_t, check->info.spots);
    for (uint32_t first = 0; first < check->info.spots; first++) {
        if (spot_at(check, first).returns || group_of(&groups, first) != first) continue;
        size_t count = 0;
        for (uint32_t i = first; i; i = next[i]) spots[count++] = i; /* spot 0 is the spawn point */
        add_trap(check, spots, count);
    }
    arena_free(&arena);
    return check->findings.count == first_trap || watch_moving_bodies(check, first_trap, problem);
}
