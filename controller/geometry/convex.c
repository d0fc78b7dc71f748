/* Every answer is a plane that a support function has vouched for. So a noisy one can end the search early,
 * but cannot put a shape in front of its contact's plane by more than that noise. */
#include "controller/geometry/convex.h"

#include "controller/geometry/simplex.h"

enum { max_corners_tried = 64, max_turns_of_way_out = 8, max_ray_advances = 48 };

/* The mover, shifted, less the shape. */
typedef struct difference {
    const amb_convex *mover, *shape;
    vec shift;
} difference;

/* How far apart the two are along a normal of the shape. */
typedef struct parting {
    vec normal, on_mover;
    double gap;
} parting;

static vec support_in_world(const amb_convex *convex, vec direction) {
    return point_to_world(&convex->pose,
                          convex->support(convex->shape, direction_to_local(&convex->pose, direction)));
}

static amb_simplex_corner corner_against(const difference *pair, vec normal) {
    vec on_mover = support_in_world(pair->mover, negate(normal));
    return (amb_simplex_corner){add(sub(on_mover, support_in_world(pair->shape, normal)), pair->shift),
                                on_mover};
}

/* The widest parting, or the first that is beyond `reach`. If they overlap, its gap is not positive. */
static parting widest_parting(const difference *pair, vec normal, double reach) {
    parting best = {normal, AMB_ZERO, -INFINITY};
    amb_simplex simplex = {0};
    double most = INFINITY;
    for (int i = 0; i < max_corners_tried; i++) {
        amb_simplex_corner corner = corner_against(pair, normal);
        double gap = dot(normal, corner.offset);
        if (gap > best.gap) best = (parting){normal, corner.on_first, gap};
        if (gap > reach || best.gap >= most * (1 - AMB_CONVERGED) || !amb_simplex_add(&simplex, corner))
            break;
        most = length(simplex.nearest.offset);
        if (!(most > AMB_CONVERGED * length(corner.offset))) break;
        normal = scale(simplex.nearest.offset, 1 / most);
    }
    if (simplex.count > 0) best.on_mover = simplex.nearest.on_first;
    return best;
}

static parting parting_along(const difference *pair, vec normal) {
    amb_simplex_corner corner = corner_against(pair, normal);
    return (parting){normal, corner.on_first, dot(normal, corner.offset)};
}

/* From just outside along one way out, the nearest direction is a way out that is no longer. */
static parting shorten_way_out(const difference *pair, parting way, double clearance) {
    for (int i = 0; i < max_turns_of_way_out; i++) {
        const difference freed = {pair->mover, pair->shape, scale(way.normal, clearance - way.gap)};
        parting next = widest_parting(&freed, way.normal, INFINITY);
        next.gap -= dot(next.normal, freed.shift);
        way.on_mover = next.on_mover;
        if (!(next.gap > way.gap + AMB_CONVERGED * clearance)) break;
        way = next;
    }
    return way;
}

static parting shortest_parting(const difference *pair, parting best) {
    const amb_pose *pose = &pair->shape->pose;
    const vec axes[3] = {pose->x, pose->y, pose->z};
    for (int i = 0; i < 6; i++) {
        parting way = parting_along(pair, i < 3 ? axes[i] : negate(axes[i - 3]));
        way = shorten_way_out(pair, way, AMB_WAY_OUT_CLEARANCE * fabs(way.gap));
        if (way.gap > best.gap) best = way;
    }
    return best;
}

static vec first_normal(const difference *pair) {
    return unit_or(sub(pair->mover->pose.origin, pair->shape->pose.origin), pair->shape->pose.z);
}

static bool take_parting(parting found, double reach, amb_nearest *nearest) {
    *nearest = (amb_nearest){.point = along(found.on_mover, found.normal, -found.gap),
                             .normal = found.normal,
                             .distance = found.gap};
    return found.gap <= reach && is_sane(found.gap);
}

bool amb_nearest_between(const amb_convex *mover, const amb_convex *shape, double reach,
                         amb_nearest *nearest) {
    const difference pair = {mover, shape, AMB_ZERO};
    parting found = widest_parting(&pair, first_normal(&pair), reach);
    if (found.gap <= 0) found = shortest_parting(&pair, parting_along(&pair, found.normal));
    return take_parting(found, reach, nearest);
}

bool amb_nearest_from(const amb_convex *mover, const amb_convex *shape, const vec *normals, size_t count,
                      double reach, amb_nearest *nearest) {
    const difference pair = {mover, shape, AMB_ZERO};
    parting best = parting_along(&pair, normals[0]);
    for (size_t i = 1; i < count && best.gap <= reach; i++) {
        const parting way = parting_along(&pair, normals[i]);
        if (way.gap > best.gap) best = way;
    }
    if (best.gap > reach) return false;
    parting found = widest_parting(&pair, best.normal, reach);
    if (found.gap > 0) return take_parting(found, reach, nearest);
    if (found.gap > best.gap) best = found;
    /* The way out is found again from just outside, which also gives the point where the two part. */
    const double clearance =
        AMB_WAY_OUT_CLEARANCE * fabs(best.gap) + AMB_TIE * length(sub(best.on_mover, mover->pose.origin));
    return take_parting(shorten_way_out(&pair, best, clearance), reach, nearest);
}

static vec segment_support(const void *shape, vec direction) {
    const amb_segment *segment = shape;
    return dot(direction, segment->span) >= 0 ? segment->span : AMB_ZERO;
}

amb_convex amb_segment_as_convex(const amb_segment *segment) {
    return (amb_convex){segment_support, segment, {segment->from, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 0};
}

bool amb_nearest_on_convex(const amb_segment *axis, const amb_convex *shape, double reach,
                           amb_nearest *nearest) {
    amb_convex mover = amb_segment_as_convex(axis);
    if (!amb_nearest_between(&mover, shape, reach, nearest)) return false;
    double span = length(axis->span);
    if (nearest->distance <= 0 || fabs(dot(nearest->normal, axis->span)) >= AMB_TIE * span) return true;
    /* Beside a face there may be a tie, which leaning toward it breaks for the far end. */
    double lean = AMB_TIE_LEAN * lesser(span, nearest->distance);
    const amb_segment leaning = {axis->from, along(axis->span, nearest->normal, -lean)};
    amb_nearest furthest;
    mover = amb_segment_as_convex(&leaning);
    if (amb_nearest_between(&mover, shape, INFINITY, &furthest)) nearest->point = furthest.point;
    return true;
}

/* The ray cannot meet the shape before it meets a plane that the shape is behind. */
bool amb_ray_by_planes(const amb_segment *ray, amb_plane_facing *facing, const void *shape, double margin,
                       double size, amb_ray_hit *hit) {
    amb_ray_hit reached = {0, AMB_ZERO};
    for (int i = 0; i < max_ray_advances; i++) {
        vec point = along(ray->from, ray->span, reached.share);
        amb_plane plane = facing(shape, point);
        double gap = dot(plane.normal, point) - plane.offset - margin,
               approach = -dot(plane.normal, ray->span);
        if (gap <= (i == 0 ? 0 : AMB_RAY_ARRIVED * size)) break;
        if (!(gap < approach * (hit->share - reached.share))) return false;
        reached = (amb_ray_hit){reached.share + gap / approach, plane.normal};
    }
    if (is_zero(reached.normal)) return false;
    *hit = reached;
    return true;
}

static amb_plane convex_facing(const void *shape, vec point) {
    const amb_segment spot = {point, AMB_ZERO};
    const amb_convex mover = amb_segment_as_convex(&spot);
    const difference pair = {&mover, shape, AMB_ZERO};
    parting found = widest_parting(&pair, first_normal(&pair), INFINITY);
    return (amb_plane){found.normal, dot(found.normal, point) - found.gap};
}

bool amb_cast_at_convex(const amb_convex *convex, vec from, vec to, double *share, vec *normal) {
    const amb_segment ray = {from, sub(to, from)};
    const double size = length(sub(from, convex->pose.origin)) + convex->margin;
    amb_ray_hit hit = {.share = *share};
    if (!amb_ray_by_planes(&ray, convex_facing, convex, convex->margin, size, &hit)) return false;
    *share = hit.share;
    *normal = hit.normal;
    return true;
}
