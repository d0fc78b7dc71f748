#include "controller/geometry/form.h"

#include "controller/geometry/prism.h"

amb_form amb_lent_form(const amb_lent_shape *lent, const amb_pose *pose, double height) {
    const double margin = lent->convex.margin;
    return (amb_form){AMBLE_LENT_SHAPE, *pose,
                      sub((vec){lent->half.x, lent->half.y, height / 2}, splat(margin)), margin, lent};
}

/* The point under the centre stays where it is. */
static void pitch_pose(amb_pose *pose, double sine, double radius) {
    const double cosine = sqrt(1 - square(sine));
    pose->origin = along(pose->origin, pose->z, radius / cosine - radius);
    pose->x = along(scale(pose->x, cosine), pose->z, sine);
    pose->z = cross(pose->x, pose->y);
}

amb_form amb_make_form(const amb_figure *figure, const amb_lent_shape *lent, double radius, double height,
                       vec up) {
    const amble_character_shape shape = figure->shape;
    const vec facing = amb_turns(figure) ? figure->facing : square_to((vec){1, 0, 0}, up);
    amb_pose pose = {scale(up, height / 2 - radius), facing, cross(up, facing), up};
    if (shape == AMBLE_LENT_SHAPE) return amb_lent_form(lent, &pose, height);
    if (figure->pitch != 0) pitch_pose(&pose, figure->pitch, radius);
    const double length =
        figure->length > 0 ? greater(figure->length, amb_least_height(shape, radius)) : 2 * radius;
    const double margin = amb_has_flat_base(shape) ? 0 : radius;
    return (amb_form){shape, pose, sub((vec){length / 2, radius, height / 2}, splat(margin)), margin, NULL};
}

/* Of a whole side that is furthest, this gives the middle. */
static double end_toward(double part, double half) {
    return fabs(part) < AMB_POSE_ROUNDING ? 0 : part > 0 ? half : -half;
}

static vec form_support(const void *shape, vec direction) {
    const amb_form *form = shape;
    if (form->lent) return amb_lent_support(form->lent, 2 * (form->half.z + form->margin), direction);
    const double z = direction.z < 0 ? -form->half.z : form->half.z;
    if (form->shape != AMBLE_CYLINDER)
        return (vec){direction.x < 0 ? -form->half.x : form->half.x,
                     direction.y < 0 ? -form->half.y : form->half.y, z};
    const double across = sqrt(square(direction.x) + square(direction.y)),
                 factor = across > AMB_TINY ? form->half.y / across : 0;
    return (vec){direction.x * factor, direction.y * factor, z};
}

amb_convex amb_form_as_convex(const amb_form *form, vec position) {
    amb_convex convex = {form_support, form, form->pose, 0};
    convex.pose.origin = add(position, form->pose.origin);
    return convex;
}

double amb_form_extent(const amb_form *form, vec direction) {
    const vec local = direction_to_local(&form->pose, direction);
    return dot(direction, form->pose.origin) + dot(local, form_support(form, local)) + form->margin;
}

amb_aabb amb_form_bounds(const amb_form *form, vec position, double range) {
    const amb_pose outward = {AMB_ZERO, absolute(form->pose.x), absolute(form->pose.y),
                              absolute(form->pose.z)};
    const vec centre = add(position, form->pose.origin), reach = direction_to_world(&outward, form->half);
    return box_around(sub(centre, reach), add(centre, reach), form->margin + range);
}

amb_segment amb_form_axis(const amb_form *form, vec position) {
    const vec half = form->shape == AMBLE_LYING_CAPSULE ? scale(form->pose.x, form->half.x)
                                                        : scale(form->pose.z, form->half.z);
    return (amb_segment){sub(add(position, form->pose.origin), half), scale(half, 2)};
}

double amb_form_girth(const amb_form *form) {
    if (form->shape == AMBLE_BOX || form->lent)
        return sqrt(square(form->half.x) + square(form->half.y)) + form->margin;
    return form->half.y + form->margin;
}

/* ---- Against a plane ---- */

/* A support function gives any corner of a whole side that is furthest. Leaning the direction one way and the
 * other finds two that are opposite, or two at the top of an upright side. */
static vec middle_of_furthest(const amb_form *form, vec toward) {
    const bool is_upright = fabs(toward.z) < AMB_POSE_ROUNDING;
    const vec side = is_upright ? (vec){-toward.y, toward.x, 0} : flatten((vec){0.8, 0.6, 0}, toward);
    if (is_upright) toward.z = 4 * AMB_SUPPORT_LEAN;
    return mix(form_support(form, along(toward, side, AMB_SUPPORT_LEAN)),
               form_support(form, along(toward, side, -AMB_SUPPORT_LEAN)), 0.5);
}

/* The core's point that is deepest behind a plane with this normal: the middle of its base, or the top of a
 * side. */
static vec deepest_point(const amb_form *form, vec position, vec normal) {
    const vec toward = direction_to_local(&form->pose, negate(normal));
    if (form->lent) return add(position, point_to_world(&form->pose, middle_of_furthest(form, toward)));
    vec local = form_support(form, toward);
    if (form->shape == AMBLE_BOX || square(toward.x) + square(toward.y) < square(AMB_POSE_ROUNDING)) {
        local.x = end_toward(toward.x, form->half.x);
        local.y = end_toward(toward.y, form->half.y);
    }
    if (fabs(toward.z) < AMB_POSE_ROUNDING) local.z = form->half.z;
    return add(position, point_to_world(&form->pose, local));
}

void amb_form_to_plane(const amb_form *form, vec position, amb_plane plane, amb_nearest *nearest) {
    const double distance = dot(plane.normal, position) - plane.offset -
                            amb_form_extent(form, negate(plane.normal)) + form->margin;
    const vec point = deepest_point(form, position, plane.normal);
    *nearest = (amb_nearest){along(point, plane.normal, plane.offset - dot(plane.normal, point)),
                             plane.normal, distance, true, false};
}

/* ---- Against any convex shape ---- */

/* A side can be as near all the way up. Leaning it toward the shape, from clear of that, finds the top. */
static void find_highest(const amb_form *form, vec position, const amb_convex *convex, amb_nearest *nearest) {
    const double lean = AMB_TIE_LEAN * lesser(form->half.y + form->margin, form->half.z);
    if (fabs(dot(nearest->normal, form->pose.z)) >= AMB_TIE || !(lean > 0)) return;
    amb_convex leaning =
        amb_form_as_convex(form, along(position, nearest->normal, 2 * lean - nearest->distance));
    leaning.pose.z = along(leaning.pose.z, nearest->normal, -lean / form->half.z);
    amb_nearest highest;
    if (amb_nearest_from(&leaning, convex, &nearest->normal, 1, INFINITY, &highest))
        nearest->point = highest.point;
}

/* `face` is the normal of the shape's face that the form is furthest in front of, or null. */
static bool form_to_solid(const amb_form *form, vec position, const amb_convex *convex, const vec *face,
                          double reach, amb_nearest *nearest) {
    const amb_convex mover = amb_form_as_convex(form, position);
    const amb_pose *axes = &form->pose;
    const vec guesses[] = {face ? *face : axes->z, axes->z, negate(axes->z), axes->x,
                           negate(axes->x),        axes->y, negate(axes->y)};
    if (!amb_nearest_from(&mover, convex, guesses, sizeof guesses / sizeof guesses[0], reach, nearest))
        return false;
    nearest->flat = face && dot(*face, nearest->normal) > 1 - square(AMB_TIE);
    if (nearest->flat) nearest->normal = *face;
    find_highest(form, position, convex, nearest);
    return true;
}

bool amb_form_to_convex(const amb_form *form, vec position, const amb_convex *convex, double reach,
                        amb_nearest *nearest) {
    return form_to_solid(form, position, convex, NULL, reach, nearest);
}

void amb_form_to_form(const amb_form *form, vec position, const amb_form *other, vec other_position,
                      amb_nearest *nearest) {
    if (form->shape == AMBLE_CYLINDER && other->shape == AMBLE_CYLINDER &&
        same(form->pose.z, other->pose.z)) {
        amb_cylinder_to_cylinder(form, position, other, other_position, nearest);
        return;
    }
    if (amb_is_prism(form) && other->shape == AMBLE_BOX) {
        const amb_oriented_box box = {amb_form_as_convex(other, other_position).pose, other->half};
        amb_form_to_box(form, position, &box, INFINITY, nearest);
        nearest->flat = false;
        return;
    }
    const amb_convex mover = amb_form_as_convex(form, position),
                     convex = amb_form_as_convex(other, other_position);
    const vec apart = square_to(sub(position, other_position), form->pose.z);
    const amb_pose *mine = &form->pose, *its = &other->pose;
    const vec guesses[] = {apart,           mine->z, negate(mine->z), mine->x, negate(mine->x), mine->y,
                           negate(mine->y), its->x,  negate(its->x),  its->y,  negate(its->y)};
    amb_nearest_from(&mover, &convex, guesses, sizeof guesses / sizeof guesses[0], INFINITY, nearest);
}

/* ---- Against shapes with faces. Most often the form is clear of a face and over it, which needs no search.
 * ---- */

static const amb_pose world_frame = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static vec hull_support(const void *shape, vec direction) {
    const amb_hull *hull = shape;
    const vec *best = hull->vertices;
    for (const vec *vertex = best + 1; vertex < hull->vertices + hull->vertex_count; vertex++)
        if (dot(direction, *vertex) > dot(direction, *best)) best = vertex;
    return *best;
}

static int widest_face(const amb_form *form, vec position, const amb_plane *faces, int count) {
    int best = 0;
    double widest = -INFINITY;
    for (int i = 0; i < count; i++) {
        const double gap =
            dot(faces[i].normal, position) - faces[i].offset - amb_form_extent(form, negate(faces[i].normal));
        if (gap <= widest) continue;
        widest = gap;
        best = i;
    }
    return best;
}

static bool is_behind_all(const amb_plane *faces, int count, vec normal, vec point) {
    for (const amb_plane *face = faces; face < faces + count; face++)
        if (!same(face->normal, normal) && dot(face->normal, point) > face->offset) return false;
    return true;
}

/* `nearest` is against the plane of one face, and `is_over` says whether its point is within that face. */
static bool refine_from_face(const amb_form *form, vec position, const amb_hull *hull, int face, bool is_over,
                             double reach, amb_nearest *nearest) {
    if (is_over && nearest->distance >= 0) return true;
    if (amb_is_prism(form) && amb_prism_to_face(form, position, hull, face, is_over, reach, nearest))
        return nearest->distance <= reach;
    const vec normal = nearest->normal;
    return form_to_solid(form, position, &(amb_convex){hull_support, hull, world_frame, 0}, &normal, reach,
                         nearest);
}

bool amb_form_to_hull(const amb_form *form, vec position, const amb_hull *hull, double reach,
                      amb_nearest *nearest) {
    /* A flat hull has no faces round its rim, so being over one of its faces says nothing. */
    if (hull->face_count < 4)
        return form_to_solid(form, position, &(amb_convex){hull_support, hull, world_frame, 0}, NULL, reach,
                             nearest);
    const int face = widest_face(form, position, hull->faces, hull->face_count);
    amb_form_to_plane(form, position, hull->faces[face], nearest);
    if (nearest->distance > reach) return false;
    const bool is_over = is_behind_all(hull->faces, hull->face_count, nearest->normal, nearest->point);
    return refine_from_face(form, position, hull, face, is_over, reach, nearest);
}

bool amb_form_to_box(const amb_form *form, vec position, const amb_oriented_box *box, double reach,
                     amb_nearest *nearest) {
    /* A vertex's bits say which of x, y and z are positive. The faces are +x, +y, +z, -x, -y and -z. */
    static const amb_edge edges[] = {{{4, 5}, {4, 2}}, {{6, 7}, {1, 2}}, {{4, 6}, {3, 2}}, {{5, 7}, {0, 2}},
                                     {{0, 4}, {3, 4}}, {{1, 5}, {0, 4}}, {{2, 6}, {3, 1}}, {{3, 7}, {0, 1}},
                                     {{0, 1}, {4, 5}}, {{2, 3}, {1, 5}}, {{0, 2}, {3, 5}}, {{1, 3}, {0, 5}}};
    const vec axes[3] = {box->pose.x, box->pose.y, box->pose.z}, half = box->half;
    const double halves[3] = {half.x, half.y, half.z};
    amb_plane faces[6];
    for (int i = 0; i < 3; i++) {
        /* A single-precision engine's axes are not quite unit. */
        const vec either = unit_or(cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), axes[i]),
                  normal = dot(either, axes[i]) < 0 ? negate(either) : either;
        const double middle = dot(normal, box->pose.origin), out = dot(normal, axes[i]) * halves[i];
        faces[i] = (amb_plane){normal, out + middle};
        faces[i + 3] = (amb_plane){negate(normal), out - middle};
    }
    vec vertices[8];
    for (int i = 0; i < 8; i++)
        vertices[i] = point_to_world(
            &box->pose, (vec){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z});
    return amb_form_to_hull(form, position, &(amb_hull){vertices, faces, edges, 8, 6, 12}, reach, nearest);
}

bool amb_form_to_triangle(const amb_form *form, vec position, const vec corners[3], double reach,
                          amb_nearest *nearest) {
    static const amb_edge edges[] = {{{0, 1}, {0, 0}}, {{1, 2}, {0, 0}}, {{2, 0}, {0, 0}}};
    const amb_hull outline = {.vertices = corners, .edges = edges, .vertex_count = 3, .edge_count = 3};
    const vec front = unit_or(cross(sub(corners[1], corners[0]), sub(corners[2], corners[0])), AMB_ZERO);
    if (is_zero(front)) return amb_form_to_hull(form, position, &outline, reach, nearest);
    const vec normal =
        dot(front, sub(add(position, form->pose.origin), corners[0])) < 0 ? negate(front) : front;
    amb_form_to_plane(form, position, (amb_plane){normal, dot(normal, corners[0])}, nearest);
    if (nearest->distance > reach) return false;
    bool is_over = true;
    for (int i = 0; i < 3; i++)
        is_over = is_over && dot(front, cross(sub(corners[(i + 1) % 3], corners[i]),
                                              sub(nearest->point, corners[i]))) >= 0;
    return refine_from_face(form, position, &outline, 0, is_over, reach, nearest);
}
