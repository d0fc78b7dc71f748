/* Makes one finding of each patch of floor that the player cannot get to. */
#include "demo/check/check.h"
#include "demo/check/groups.h"

#include <stdlib.h>

/* In cells. It takes in a diagonal neighbour, and a square one on a slope or a stair. */
static const double NEIGHBOUR_CELLS = 1.8;
/* A smaller patch is the top of a post, or a nook beside floor that was reached. */
static const double SMALLEST_SQUARE_METRES = 1;
static const double SIGHT_METRES = 50;

static bool cast_ray(const Check *check, amble_vec3 from, amble_vec3 span, amble_contact *hit) {
    const Stage *stage = &check->recording.stage;
    hit->size = sizeof *hit;
    return amble_character_ray(stage->world, stage->characters[check->recording.player].id, from, span, hit)
               .code == AMBLE_OK;
}

/* Whether it is anywhere as wide as the player, which the top of a wall is not. */
static bool is_broad(const Check *check, const Finding *patch) {
    const double radius = check->player.radius, reach = radius + check->player.step_height;
    for (size_t i = 0; i < patch->points.count; i++) {
        const amble_vec3 above = vec_along(patch->points.items[i], check->info.up, reach);
        amble_contact hit;
        int sides = 0;
        while (sides < 4 &&
               cast_ray(check, vec_along(above, check->info.axes[sides / 2], sides % 2 ? radius : -radius),
                        vec_scale(check->info.up, -2 * reach), &hit))
            sides++;
        if (sides == 4) return true;
    }
    return false;
}

/* ---- What is behind the scenes ----
 * Both sides of a triangle are floor to the controller. So are the top of a ceiling and the inside of a
 * pillar, which nobody meant to be. The winding tells them apart, where the level keeps to one. */

enum { SAMPLES = 24 };
static const double AGREEMENT = 0.9; /* the share of the samples that decides */

/* 1 if a ray from the player's waist meets a mesh's triangle that is anticlockwise to it, -1 if clockwise,
 * and otherwise 0. */
static int winding_toward(const Check *check, amble_vec3 feet, amble_vec3 direction) {
    const Stage *stage = &check->recording.stage;
    const amble_vec3 waist = vec_along(feet, check->info.up, check->player.height / 2);
    amble_contact hit;
    if (!cast_ray(check, waist, vec_scale(direction, SIGHT_METRES * check->metre), &hit) ||
        hit.sub_shape.triangle < 0)
        return 0;
    for (size_t i = 0; i < stage->scene->bodies.count; i++) {
        const SceneBody *body = &stage->scene->bodies.items[i];
        const amble_shape_def *mesh = &body->shape.def;
        if (stage->bodies[i] != hit.object || mesh->type != AMBLE_SHAPE_MESH ||
            (size_t)hit.sub_shape.triangle >= mesh->triangle_count)
            continue;
        const uint32_t *corners = mesh->indices + 3 * (size_t)hit.sub_shape.triangle;
        const amble_vec3 first = mesh->points[corners[0]];
        const amble_vec3 normal =
            vec_cross(vec_sub(mesh->points[corners[1]], first), vec_sub(mesh->points[corners[2]], first));
        return vec_dot(vec_rotate(body->def.rotation, normal), direction) < 0 ? 1 : -1;
    }
    return 0;
}

/* That of the floor that was reached, or 0 if it has no one winding. */
static int front_winding(const Check *check) {
    int sum = 0;
    for (uint64_t i = 0; i < SAMPLES; i++)
        sum += winding_toward(check, spot_at(check, (uint32_t)(i * check->info.spots / SAMPLES)).position,
                              vec_scale(check->info.up, -1));
    return abs(sum) < (2 * AGREEMENT - 1) * SAMPLES ? 0 : sum / abs(sum);
}

static bool is_behind_scenes(const Check *check, const Finding *patch, int front) {
    const amble_vec3 *axes = check->info.axes, up = check->info.up;
    const amble_vec3 around[] = {up, axes[0], axes[1], vec_scale(axes[0], -1), vec_scale(axes[1], -1)};
    int behind = 0;
    for (size_t i = 0; front && i < SAMPLES; i++) {
        const amble_vec3 point = patch->points.items[i * patch->points.count / SAMPLES];
        size_t backs = 0;
        for (size_t j = 0; j < COUNT_OF(around); j++)
            backs += winding_toward(check, point, around[j]) == -front;
        /* A pillar may be open at one end, or have something stuck through it. */
        behind += backs + 1 >= COUNT_OF(around) || winding_toward(check, point, vec_scale(up, -1)) == -front;
    }
    return behind >= AGREEMENT * SAMPLES;
}

/* ---- Patches ---- */

void find_unreachable(Check *check) {
    const int front = front_winding(check);
    const uint32_t count = check->info.unreached;
    Arena arena = {0};
    amble_vec3 *points = ARENA_ARRAY(&arena, amble_vec3, count);
    for (uint32_t i = 0; i < count; i++) amble_survey_get_unreached(check->survey, i, &points[i]);
    Groups groups = groups_create(&arena, count);
    groups_join_near(&groups, points, NEIGHBOUR_CELLS * check->info.spacing);
    const uint32_t *next = groups_chain(&groups);
    for (uint32_t first = 0; first < count; first++) {
        if (group_of(&groups, first) != first) continue;
        Finding finding = {.kind = FINDING_UNREACHABLE};
        for (uint32_t i = first; i || finding.points.count == 0; i = next[i])
            finding_add_point(&finding, points[i]);
        finding.area = area_of(check, finding.points.count);
        finding.position = finding.points.items[middle_point(finding.points.items, finding.points.count)];
        if (finding.area >= SMALLEST_SQUARE_METRES && is_broad(check, &finding) &&
            !is_behind_scenes(check, &finding, front))
            LIST_ADD(check->findings, finding);
        else
            free(finding.points.items);
    }
    arena_free(&arena);
}
