#include "controller/geometry/prism.h"

enum { max_steps_along_edge = 32, max_turns_out_of_face = 8 };

typedef struct face_query {
    const amb_form *form;
    const amb_hull *hull;
    int face;
    double rounding;                    /* the length under which two distances are the same */
    vec corners[AMB_MAX_HULL_FEATURES]; /* the hull's, in the prism's frame */
} face_query;

typedef struct face_parting {
    vec normal; /* in the prism's frame */
    vec point;  /* on the hull, in the world */
    double gap;
} face_parting;

typedef enum edge_verdict { edge_is_nearest, edge_enters, edges_say_nothing } edge_verdict;

/* ---- In the prism's frame ---- */

static inline double prism_extent(const amb_form *form, vec direction) {
    if (form->shape == AMBLE_BOX) return dot(absolute(direction), form->half);
    return sqrt(square(direction.x) + square(direction.y)) * form->half.y + fabs(direction.z) * form->half.z;
}

/* To a point from the nearest of the prism. `growth` is the rate at which its dot product with `span` grows
 * as the point moves along that. */
static inline vec offset_from_prism(const amb_form *form, vec point, vec span, double *growth) {
    const vec half = form->half;
    vec offset = {0, 0, point.z - clamp(point.z, -half.z, half.z)};
    *growth = offset.z != 0 ? square(span.z) : 0;
    if (form->shape == AMBLE_BOX) {
        offset.x = point.x - clamp(point.x, -half.x, half.x);
        offset.y = point.y - clamp(point.y, -half.y, half.y);
        *growth += (offset.x != 0 ? square(span.x) : 0) + (offset.y != 0 ? square(span.y) : 0);
        return offset;
    }
    const double squared = square(point.x) + square(point.y);
    if (squared <= square(half.y)) return offset;
    const double inner = half.y / sqrt(squared), sideways = point.x * span.y - point.y * span.x;
    *growth += square(span.x) + square(span.y) - inner * square(sideways) / squared;
    return (vec){point.x * (1 - inner), point.y * (1 - inner), offset.z};
}

/* The share of an edge at which it is nearest. The squared distance is convex along it, so Newton's method
 * finds where its slope is zero, with bisection wherever a step would leave the bracket. */
static double nearest_along_edge(const face_query *query, vec from, vec span, vec *offset) {
    double growth, low = 0, high = 1;
    *offset = offset_from_prism(query->form, from, span, &growth);
    const double first_slope = dot(*offset, span);
    if (first_slope >= 0) return 0;
    *offset = offset_from_prism(query->form, add(from, span), span, &growth);
    const double last_slope = dot(*offset, span), span_squared = dot(span, span);
    if (last_slope <= 0) return 1;
    double share = first_slope / (first_slope - last_slope);
    for (int i = 0; i < max_steps_along_edge; i++) {
        *offset = offset_from_prism(query->form, along(from, span, share), span, &growth);
        const double slope = dot(*offset, span);
        if (fabs(slope) <= AMB_CONVERGED * span_squared) {
            /* A normal that is not quite square to a long edge would lose much of the gap at its ends. */
            *offset = along(*offset, span, -slope / span_squared);
            break;
        }
        *(slope < 0 ? &low : &high) = share;
        share -= slope / (growth + AMB_TINY);
        if (!(share > low && share < high)) share = (low + high) / 2;
    }
    return share;
}

static void view_from(face_query *query, const amb_pose *frame) {
    for (int i = 0; i < query->hull->vertex_count; i++)
        query->corners[i] = point_to_local(frame, query->hull->vertices[i]);
}

static double gap_along(const face_query *query, vec normal) {
    double furthest = -INFINITY;
    for (int i = 0; i < query->hull->vertex_count; i++)
        furthest = greater(furthest, dot(normal, query->corners[i]));
    return -furthest - prism_extent(query->form, normal);
}

/* The widest gap along one of the prism's own axes. */
static face_parting part_along_axes(const face_query *query) {
    vec low = splat(INFINITY), high = splat(-INFINITY);
    for (int i = 0; i < query->hull->vertex_count; i++) {
        low = lowest(low, query->corners[i]);
        high = highest(high, query->corners[i]);
    }
    const vec ahead = sub(negate(high), query->form->half), behind = sub(low, query->form->half);
    const double gaps[] = {ahead.z, behind.z, ahead.x, behind.x, ahead.y, behind.y};
    static const vec normals[] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    int best = 0;
    for (int i = 1; i < 6; i++)
        if (gaps[i] > gaps[best]) best = i;
    return (face_parting){normals[best], AMB_ZERO, gaps[best]};
}

/* An edge is the nearest of the hull if the gap along its normal is all of its distance. One that puts the
 * hull beyond `reach` will do as well. */
static edge_verdict part_from_edges(const face_query *query, double reach, face_parting *found) {
    const amb_hull *hull = query->hull;
    for (const amb_edge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++) {
        if (edge->face[0] != query->face && edge->face[1] != query->face) continue;
        const vec from = query->corners[edge->vertex[0]], to = query->corners[edge->vertex[1]];
        vec offset;
        const double share = nearest_along_edge(query, from, sub(to, from), &offset),
                     distance = length(offset);
        if (distance <= query->rounding) return edge_enters;
        const vec normal = scale(offset, -1 / distance);
        const double gap = gap_along(query, normal);
        if (!(gap > reach || gap >= distance - query->rounding)) continue;
        *found = (face_parting){
            normal, mix(hull->vertices[edge->vertex[0]], hull->vertices[edge->vertex[1]], share), gap};
        return edge_is_nearest;
    }
    return edges_say_nothing;
}

/* ---- Asking again from another place ---- */

static amb_pose frame_moved(const amb_pose *frame, vec local_shift) {
    return (amb_pose){point_to_world(frame, local_shift), frame->x, frame->y, frame->z};
}

/* From just outside along one way out, the nearest direction is a way out that is no longer. */
static bool turn_way_out(face_query *query, const amb_pose *frame, face_parting *way) {
    const double clearance = AMB_WAY_OUT_CLEARANCE * fabs(way->gap) + AMB_TIE * length(query->form->half);
    for (int i = 0; i < max_turns_out_of_face; i++) {
        const vec shift = scale(way->normal, clearance - way->gap);
        const amb_pose freed = frame_moved(frame, shift);
        face_parting next;
        view_from(query, &freed);
        if (part_from_edges(query, INFINITY, &next) != edge_is_nearest) return false;
        next.gap -= dot(next.normal, shift);
        way->point = next.point;
        if (!(next.gap > way->gap + query->rounding)) break;
        *way = next;
    }
    return true;
}

/* A side can be as near all the way up. Leaning it toward the hull, from clear of that, finds the top. */
static bool raise_to_highest(face_query *query, const amb_pose *frame, face_parting *found) {
    const vec half = query->form->half;
    const double lean = AMB_TIE_LEAN * lesser(half.y, half.z);
    amb_pose leaning = frame_moved(frame, scale(found->normal, 2 * lean - found->gap));
    leaning.x = along(leaning.x, frame->z, found->normal.x * lean / half.z);
    leaning.y = along(leaning.y, frame->z, found->normal.y * lean / half.z);
    face_parting top;
    view_from(query, &leaning);
    if (part_from_edges(query, INFINITY, &top) != edge_is_nearest) return false;
    found->point = top.point;
    return true;
}

static bool is_in_prism(const face_query *query, vec local) {
    double growth;
    return length(offset_from_prism(query->form, local, AMB_ZERO, &growth)) <= query->rounding;
}

bool amb_prism_to_face(const amb_form *form, vec position, const amb_hull *hull, int face, bool is_over,
                       double reach, amb_nearest *nearest) {
    face_query query; /* an initialiser would clear all the corners */
    query.form = form;
    query.hull = hull;
    query.face = face;
    query.rounding = AMB_PRISM_ROUNDING * largest_part(form->half);
    amb_pose frame = form->pose;
    frame.origin = add(position, frame.origin);
    view_from(&query, &frame);

    face_parting found = part_along_axes(&query);
    if (found.gap <= nearest->distance) {
        if (is_over && is_in_prism(&query, point_to_local(&frame, nearest->point))) return true;
        found = (face_parting){direction_to_local(&frame, nearest->normal), AMB_ZERO, nearest->distance};
    }
    if (found.gap <= reach) {
        const edge_verdict verdict = part_from_edges(&query, reach, &found);
        if (verdict == edges_say_nothing) return false;
        if (verdict == edge_enters && !turn_way_out(&query, &frame, &found)) return false;
    }
    if (found.gap <= reach && fabs(found.normal.z) < AMB_TIE && !raise_to_highest(&query, &frame, &found))
        return false;
    const vec normal = direction_to_world(&frame, found.normal);
    const bool flat = dot(normal, nearest->normal) > 1 - square(AMB_TIE);
    *nearest = (amb_nearest){found.point, flat ? nearest->normal : normal, found.gap, flat, false};
    return true;
}

void amb_cylinder_to_cylinder(const amb_form *form, vec position, const amb_form *other, vec other_position,
                              amb_nearest *nearest) {
    const vec up = form->pose.z, centre = add(other_position, other->pose.origin);
    const vec apart = sub(add(position, form->pose.origin), centre), outward = square_to(apart, up);
    const double rise = dot(apart, up), across = dot(apart, outward), side = rise < 0 ? -1 : 1;
    const double beside = across - form->half.y - other->half.y,
                 beyond = fabs(rise) - form->half.z - other->half.z;
    *nearest = (amb_nearest){.normal = beside > beyond ? outward : scale(up, side),
                             .distance = greater(beside, beyond)};
    if (beside > 0 && beyond > 0) {
        nearest->distance = sqrt(square(beside) + square(beyond));
        nearest->normal =
            along(scale(outward, beside / nearest->distance), up, side * beyond / nearest->distance);
    }
    const bool by_side = beside > beyond && beyond <= 0;
    nearest->point = along(along(centre, outward, by_side ? other->half.y : lesser(across, other->half.y)),
                           up, by_side ? lesser(rise + form->half.z, other->half.z) : side * other->half.z);
}
