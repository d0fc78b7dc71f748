/* Contacts and rays for one piece, whoever answers for it, with its object's surface applied. */
#include "controller/geometry/convex.h"
#include "controller/query/one_way.h"
#include "controller/query/search.h"

static const double never_walkable = 2;
/* How far up the capsule's axis the shoulders are. */
static const double shoulder_share = 0.85;

struct amb_contact_sink {
    const amb_probe *probe;
    amb_contacts *contacts;
    vec position;
    double range;
    int32_t source;
    bool axis_meets_triangle;
    bool measured;  /* the backend gave a support function, and not its own answer */
    double padding; /* of a queried object */
};

static bool is_queried(const amb_piece *piece) { return piece->solid && piece->solid->kind == AMB_QUERIED; }

static const amb_object *object_of(const amb_probe *probe, const amb_piece *piece) {
    return &probe->nearby->sources.items[piece->source].object;
}

static amble_sub_shape sub_shape_of(const amb_piece *piece) {
    return piece->solid ? (amble_sub_shape){piece->solid->child, -1, -1} : piece->triangle->sub_shape;
}

/* Adds what the object and its surface say. Returns false where a one-way surface lets it pass. A ray has no
 * `position`. */
static inline bool describe(const amb_probe *probe, amb_contact *contact, const vec *position) {
    const amb_source *source = &probe->nearby->sources.items[contact->source];
    contact->flags = amb_flags_met(probe, &source->object);
    contact->slope_cosine =
        (contact->flags & (AMB_OBJECT_CHARACTER | AMB_OBJECT_STANDABLE)) == AMB_OBJECT_CHARACTER
            ? never_walkable
            : probe->slope_cosine;
    if (!source->has_surfaces) return true;
    const amble_surface *surface =
        amb_surface_of(&probe->environment->surfaces, source->object.id, contact->sub_shape);
    if (surface->slope_limit >= 0) contact->slope_cosine = amb_slope_cosine(surface->slope_limit);
    if (!surface->standable) contact->slope_cosine = never_walkable;
    return is_zero(surface->one_way) || amb_one_way_blocks(probe, contact, surface->one_way, position);
}

static inline void take(amb_contact_sink *sink, amb_contact *contact) {
    const amb_probe *probe = sink->probe;
    if (!amb_is_separation(contact) && !describe(probe, contact, &sink->position)) return;
    /* The solver lets a body close any gap before it pushes, so a skin would cost its width in every tick. */
    if (probe->dynamic && amb_is_loose(contact) && dot(contact->normal, probe->up) < contact->slope_cosine)
        contact->gap += probe->tolerance.skin;
    /* The way out of a light thing turns sideways as a sunk foot nears its edge. That is no wall. */
    const double least_cosine = contact->flags & AMB_OBJECT_LIGHT ? -AMB_SIDE_TILT : AMB_TOLERATED_COSINE;
    double depth = 0;
    for (const amb_tolerated_overlap *overlap = probe->tolerated;
         overlap < probe->tolerated + probe->tolerated_count; overlap++)
        if (overlap->source == contact->source && dot(overlap->normal, contact->normal) > least_cosine)
            depth = greater(depth, overlap->depth);
    contact->gap += depth;
    if (contact->gap <= sink->range) amb_contacts_add(sink->contacts, contact, probe->up);
}

static void take_reported(amb_contact_sink *sink, const amb_hit *hit, bool flat) {
    if (!is_sane_vec(hit->point) || !is_sane_vec(hit->normal) || !is_sane(hit->distance) ||
        is_zero(hit->normal))
        return;
    amb_contact contact = {.point = hit->point,
                           .normal = unit_or(hit->normal, sink->probe->up),
                           .gap = hit->distance - sink->probe->tolerance.skin,
                           .sub_shape = hit->sub_shape,
                           .source = sink->source,
                           .flat = flat};
    if (hit->sub_shape.triangle >= 0 && contact.gap < sink->probe->tolerance.skin - sink->probe->radius)
        sink->axis_meets_triangle = true;
    take(sink, &contact);
}

void amb_report_contact(amb_contact_sink *sink, const amb_hit *hit) { take_reported(sink, hit, false); }

void amb_report_face(amb_contact_sink *sink, const amb_hit *hit) { take_reported(sink, hit, true); }

/* Turns a pierced triangle's contact toward the side that the character came from. One that was put there
 * goes to the side of its shoulders: up out of a floor, and down if only its head is through a ceiling. */
static void choose_side(const amb_probe *probe, const amb_segment *axis, int32_t source,
                        amb_nearest *nearest) {
    vec drift = velocity_at(&probe->nearby->sources.items[source].object, nearest->point);
    vec inside = probe->came_from ? along(along(*probe->came_from, drift, probe->seconds), probe->span, 0.5)
                 : probe->pivoted
                     ? probe->start
                     : along(axis->from, axis->span, is_zero(probe->span) ? 0.5 : shoulder_share);
    if (dot(nearest->normal, sub(inside, nearest->point)) >= 0) return;
    nearest->distance = -nearest->distance - fabs(dot(nearest->normal, axis->span));
    nearest->normal = negate(nearest->normal);
}

static amb_hull hull_of(const amb_nearby *nearby, const amb_hull_slice *slice) {
    return (amb_hull){nearby->hull_vertices.items + slice->first_vertex,
                      nearby->hull_faces.items + slice->first_face,
                      nearby->hull_edges.items + slice->first_edge,
                      slice->vertex_count,
                      slice->face_count,
                      slice->edge_count};
}

/* It refers to `form`, which this fills. */
static amb_convex lent_core(const amb_solid *solid, amb_form *form) {
    *form = amb_lent_form(solid->shape.lent.shape, &solid->shape.lent.pose, solid->shape.lent.height);
    return amb_form_as_convex(form, AMB_ZERO);
}

static amb_segment axis_at(const amb_probe *probe, vec position) {
    return probe->has_form ? amb_form_axis(&probe->form, position) : (amb_segment){position, probe->span};
}

/* A flat form has the capsule within it. */
static amb_capsule capsule_at(const amb_probe *probe, vec position) {
    const amb_segment axis =
        amb_is_flat(probe) ? (amb_segment){position, probe->span} : axis_at(probe, position);
    return (amb_capsule){axis.from, add(axis.from, axis.span), probe->radius - probe->tolerance.skin};
}

static bool nearest_on_solid(const amb_probe *probe, const amb_segment *axis, const amb_solid *solid,
                             double reach, amb_nearest *nearest) {
    switch (solid->kind) {
    case AMB_BOX:
        return solid->is_aligned ? amb_nearest_on_aligned_box(axis, &solid->shape.box, reach, nearest)
                                 : amb_nearest_on_box(axis, &solid->shape.box, reach, nearest);
    case AMB_CAPSULE: amb_nearest_on_segment(axis, &solid->shape.core, nearest); return true;
    case AMB_FRUSTUM: return amb_nearest_on_frustum(axis, &solid->shape.frustum, reach, nearest);
    case AMB_PLANE: amb_nearest_on_plane(axis, solid->shape.plane, nearest); return true;
    case AMB_LENT: {
        amb_form other;
        const amb_convex core = lent_core(solid, &other);
        return amb_nearest_on_convex(axis, &core, reach, nearest);
    }
    default: {
        amb_hull hull = hull_of(probe->nearby, &solid->shape.hull);
        return amb_nearest_on_hull(axis, &hull, reach, nearest);
    }
    }
}

static double face_above(const amb_probe *probe, const amb_piece *piece, vec point, vec normal) {
    if (!piece->triangle || dot(normal, probe->up) >= probe->slope_cosine) return 0;
    return amb_triangle_above(piece->triangle->corners, point, normal, probe->up);
}

static void take_nearest(amb_contact_sink *sink, const amb_nearest *nearest, double margin, double above,
                         amble_sub_shape sub_shape) {
    amb_contact contact = {.point = along(nearest->point, nearest->normal, margin),
                           .normal = nearest->normal,
                           .gap = nearest->distance - margin - sink->probe->rounding,
                           .face_above = above,
                           .sub_shape = sub_shape,
                           .source = sink->source,
                           .flat = nearest->flat,
                           .pierced = nearest->pierced};
    take(sink, &contact);
}

static bool flat_form_to_solid(const amb_probe *probe, vec position, const amb_solid *solid, double reach,
                               amb_nearest *nearest) {
    const amb_form *form = &probe->form;
    switch (solid->kind) {
    case AMB_BOX: return amb_form_to_box(form, position, &solid->shape.box, reach, nearest);
    case AMB_PLANE: amb_form_to_plane(form, position, solid->shape.plane, nearest); return true;
    case AMB_CAPSULE:
    case AMB_FRUSTUM:
    case AMB_LENT: {
        amb_form other;
        const amb_convex core = solid->kind == AMB_LENT ? lent_core(solid, &other)
                                : solid->kind == AMB_CAPSULE
                                    ? amb_segment_as_convex(&solid->shape.core)
                                    : amb_frustum_as_convex(&solid->shape.frustum, position);
        return amb_form_to_convex(form, position, &core, reach, nearest);
    }
    default: {
        const amb_hull hull = hull_of(probe->nearby, &solid->shape.hull);
        return amb_form_to_hull(form, position, &hull, reach, nearest);
    }
    }
}

/* A flat form is deep in a triangle whenever a stride ends in one. It is pierced only where the capsule
 * within it is. */
static bool flat_form_to_triangle(const amb_probe *probe, vec position, const amb_piece *piece, double reach,
                                  amb_nearest *nearest) {
    if (!amb_form_to_triangle(&probe->form, position, piece->triangle->corners, reach, nearest)) return false;
    const amb_segment axis = {position, probe->span};
    amb_nearest inner;
    if (nearest->distance >= 0 ||
        !amb_nearest_on_triangle(&axis, piece->triangle->corners, probe->tolerance.slop, &inner) ||
        !inner.pierced)
        return true;
    choose_side(probe, &axis, piece->source, &inner);
    *nearest = inner;
    nearest->distance = dot(inner.normal, sub(position, inner.point)) -
                        amb_form_extent(&probe->form, negate(inner.normal)) + probe->form.margin;
    return true;
}

/* From the core of the character's shape. A pierced triangle gives the side to leave it by. */
static inline bool nearest_on_piece(const amb_probe *probe, vec position, const amb_piece *piece,
                                    double reach, amb_nearest *nearest) {
    if (amb_is_flat(probe))
        return (piece->solid ? flat_form_to_solid(probe, position, piece->solid, reach, nearest)
                             : flat_form_to_triangle(probe, position, piece, reach, nearest)) &&
               nearest->distance <= reach;
    const amb_segment axis = axis_at(probe, position);
    if (!(piece->solid ? nearest_on_solid(probe, &axis, piece->solid, reach, nearest)
                       : amb_nearest_on_triangle(&axis, piece->triangle->corners, reach, nearest)) ||
        nearest->distance > reach)
        return false;
    if (nearest->pierced) choose_side(probe, &axis, piece->source, nearest);
    return true;
}

static bool is_one_way(const amb_probe *probe, const amb_piece *piece) {
    return probe->nearby->sources.items[piece->source].has_surfaces &&
           !is_zero(
               amb_surface_of(&probe->environment->surfaces, object_of(probe, piece)->id, sub_shape_of(piece))
                   ->one_way);
}

/* A capsule that began the tick inside a one-way piece is passing through it, whichever way the contact has
 * turned since. No stride could get it clear, so it would hang there. Returns false for that. A shallow
 * overlap only keeps it from going deeper, or else is ground, which lifts it out. */
static bool began_outside(const amb_probe *probe, const amb_piece *piece, double touching,
                          amb_nearest *nearest) {
    const vec began = amb_start_seen_from(probe, object_of(probe, piece), nearest->point);
    amb_nearest start;
    if (!nearest_on_piece(probe, began, piece, touching - probe->tolerance.slop, &start)) return true;
    const double depth = touching - start.distance;
    if (dot(nearest->normal, probe->up) < probe->slope_cosine)
        nearest->distance += depth - AMB_SPENT_SLOP * probe->tolerance.slop;
    return depth <= probe->tolerance.touch;
}

static void take_local(amb_contact_sink *sink, const amb_piece *piece) {
    const amb_probe *probe = sink->probe;
    double margin = piece->solid ? piece->solid->margin : piece->triangle->margin;
    amb_nearest nearest;
    if (!nearest_on_piece(probe, sink->position, piece, probe->rounding + sink->range + margin, &nearest))
        return;
    if (is_one_way(probe, piece) && !began_outside(probe, piece, probe->rounding + margin, &nearest)) return;
    take_nearest(sink, &nearest, margin,
                 nearest.flat ? face_above(probe, piece, nearest.point, nearest.normal) : 0,
                 sub_shape_of(piece));
}

void amb_report_convex(amb_contact_sink *sink, const amb_convex *convex, int32_t child) {
    const amb_probe *probe = sink->probe;
    const amb_segment axis = axis_at(probe, sink->position);
    const double margin = convex->margin + sink->padding, reach = probe->rounding + sink->range + margin;
    amb_nearest nearest;
    sink->measured = true;
    if (amb_is_flat(probe) ? amb_form_to_convex(&probe->form, sink->position, convex, reach, &nearest)
                           : amb_nearest_on_convex(&axis, convex, reach, &nearest))
        take_nearest(sink, &nearest, margin, 0, (amble_sub_shape){child, -1, -1});
}

void amb_report_triangle(amb_contact_sink *sink, const vec corners[3], double margin, amble_sub_shape id) {
    const amb_triangle triangle = {.corners = {corners[0], corners[1], corners[2]},
                                   .sub_shape = id,
                                   .source = sink->source,
                                   .margin = margin};
    sink->measured = true;
    take_local(sink, &(amb_piece){NULL, &triangle, sink->source});
}

bool amb_sink_flat_shape(const amb_contact_sink *sink, amb_flat_shape *shape, double *range) {
    const amb_probe *probe = sink->probe;
    if (!amb_is_flat(probe)) return false;
    *shape = (amb_flat_shape){probe->form.pose, probe->form.half, probe->form.shape == AMBLE_CYLINDER};
    shape->pose.origin = add(shape->pose.origin, sink->position);
    *range = sink->range + probe->tolerance.skin;
    return true;
}

static void take_separation(amb_contact_sink *sink) {
    const amb_separation_plane *separation = &sink->probe->separations[-1 - sink->source];
    amb_contact contact = {.point = separation->point,
                           .normal = separation->plane.normal,
                           .gap = dot(separation->plane.normal, sink->position) - separation->plane.offset,
                           .slope_cosine = never_walkable,
                           .sub_shape = AMB_WHOLE_OBJECT,
                           .source = sink->source,
                           .flags = AMB_OBJECT_CHARACTER};
    take(sink, &contact);
}

/* An engine's contact with a triangle that the axis passes through may point any way, so a ray finds it. */
static void take_pierced(amb_contact_sink *sink, const amb_piece *piece) {
    const amb_probe *probe = sink->probe;
    amb_hit hit;
    if (is_zero(probe->span) ||
        !probe->environment->backend.ray(probe->environment->engine, object_of(probe, piece),
                                         add(sink->position, probe->span), sink->position, &hit) ||
        !is_sane_vec(hit.normal))
        return;
    vec normal = unit_or(hit.normal, probe->up);
    amb_nearest nearest = {hit.point, normal, dot(normal, sub(sink->position, hit.point)), true, true};
    choose_side(probe, &(amb_segment){sink->position, probe->span}, piece->source, &nearest);
    take_nearest(sink, &nearest, 0, 0, hit.sub_shape);
}

bool amb_piece_contacts(const amb_probe *probe, const amb_piece *piece, vec position, double range,
                        amb_contacts *contacts) {
    amb_contact_sink sink = {probe, contacts, position, range, piece->source, false, false, 0};
    if (is_queried(piece)) {
        sink.padding = piece->solid->margin;
        range += sink.padding;
        amb_capsule capsule = capsule_at(probe, position);
        if (amb_is_flat(probe)) range += amb_form_girth(&probe->form);
        probe->environment->backend.contacts(probe->environment->engine, object_of(probe, piece), &capsule,
                                             range + probe->tolerance.skin, &sink);
        if (sink.axis_meets_triangle) take_pierced(&sink, piece);
        return !sink.measured;
    }
    if (piece->solid || piece->triangle)
        take_local(&sink, piece);
    else
        take_separation(&sink);
    return false;
}

static bool ray_to_queried(const amb_probe *probe, const amb_segment *ray, int32_t source, amb_ray_hit *hit,
                           amble_sub_shape *sub_shape) {
    amb_hit found;
    if (!probe->environment->backend.ray(probe->environment->engine,
                                         &probe->nearby->sources.items[source].object, ray->from,
                                         add(ray->from, ray->span), &found))
        return false;
    double share = found.distance / length(ray->span);
    if (!(share < hit->share) || !is_sane_vec(found.normal)) return false;
    *hit = (amb_ray_hit){share, unit_or(found.normal, probe->up)};
    *sub_shape = found.sub_shape;
    return true;
}

static bool ray_to_solid(const amb_probe *probe, const amb_segment *ray, const amb_solid *solid,
                         amb_ray_hit *hit, amble_sub_shape *sub_shape) {
    switch (solid->kind) {
    case AMB_BOX: return amb_ray_to_box(ray, &solid->shape.box, solid->margin, hit);
    case AMB_HULL: {
        amb_hull hull = hull_of(probe->nearby, &solid->shape.hull);
        return amb_ray_to_faces(ray, hull.faces, hull.face_count, solid->margin, hit);
    }
    case AMB_CAPSULE: return amb_ray_to_capsule(ray, &solid->shape.core, solid->margin, hit);
    case AMB_FRUSTUM: return amb_ray_to_frustum(ray, &solid->shape.frustum, solid->margin, hit);
    case AMB_PLANE: return amb_ray_to_faces(ray, &solid->shape.plane, 1, 0, hit);
    case AMB_LENT: {
        amb_form other;
        amb_convex convex = lent_core(solid, &other);
        convex.margin = solid->margin;
        return amb_cast_at_convex(&convex, ray->from, add(ray->from, ray->span), &hit->share, &hit->normal);
    }
    default: return ray_to_queried(probe, ray, solid->source, hit, sub_shape);
    }
}

void amb_piece_ray(const amb_probe *probe, const amb_piece *piece, const amb_segment *ray, amb_contact *hit) {
    if (!piece->solid && !piece->triangle) return;
    amb_ray_hit found = {.share = hit->gap};
    amble_sub_shape sub_shape = sub_shape_of(piece);
    if (piece->solid ? !ray_to_solid(probe, ray, piece->solid, &found, &sub_shape)
                     : !amb_ray_to_triangle(ray, piece->triangle->corners, piece->triangle->margin, &found))
        return;
    vec point = along(ray->from, ray->span, found.share);
    amb_contact contact = {.point = point,
                           .face_above = face_above(probe, piece, point, found.normal),
                           .normal = found.normal,
                           .gap = found.share,
                           .sub_shape = sub_shape,
                           .source = piece->source,
                           .flat = true};
    if (describe(probe, &contact, NULL)) *hit = contact;
}

double amb_piece_head_start(const amb_probe *probe, const amb_piece *piece, vec position, vec move) {
    if (!is_queried(piece) || amb_is_flat(probe) || !probe->environment->backend.sweep) return 0;
    amb_capsule capsule = capsule_at(probe, position);
    return probe->environment->backend.sweep(probe->environment->engine, object_of(probe, piece), &capsule,
                                             move);
}
