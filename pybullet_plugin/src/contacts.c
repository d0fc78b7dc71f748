/* Contacts with the objects that are not copied into the controller. */
#include "session.h"

/* A flat shape's side is taken to meet a face whose normal is within this sine of level. */
#define SIDE_SINE 1e-3
/* To find the top of such a face, the shape leans toward it by this many radians. */
#define LEAN 0.005
/* Normals within this cosine belong to one face. */
#define SAME_FACE_COSINE 0.999

/* A contact whose normal is this near to a face's lies within that face. */
#define FACE_NORMAL_ERROR 1e-6
/* Only for contacts under the foot is that worth finding out. */
#define UNDERFOOT_COSINE 0.5

enum { MAX_SIDES = 8 };

static amb_hit hit_from(const rb_point *point, double thicker) {
    return (amb_hit){from_array(point->on_b), from_array(point->normal), point->distance - thicker,
                     AMB_WHOLE_OBJECT};
}

/* Bullet frees an axis that pierces a triangle by the shortest way, which near an edge is sideways into the
 * next triangle. This gives the face instead, turned toward the axis's middle. */
static bool find_pierced_face(session *s, const amb_object *object, amble_vec3 low, amble_vec3 high,
                              amb_hit *hit) {
    if (same(low, high) || !query_ray(s, object, high, low, hit)) return false;
    /* Unlike a solid's face, a triangle is hit from behind too. */
    const double reach = probe_radius(s);
    amb_hit back;
    if (!query_ray(s, object, along(hit->point, hit->normal, -reach), along(hit->point, hit->normal, reach),
                   &back) ||
        length(sub(back.point, hit->point)) > reach / 4 || dot(back.normal, hit->normal) > 0)
        return false;
    if (dot(hit->normal, sub(mix(low, high, 0.5), hit->point)) < 0) hit->normal = negate(hit->normal);
    return true;
}

/* Copies the points, as the next question overwrites Bullet's list. */
static void keep_points(session *s, rb_points points, double thicker) {
    s->hits.count = 0;
    if (!RESERVE(s->hits, (size_t)points.count)) return;
    for (int i = 0; i < points.count; i++)
        s->hits.items[s->hits.count++] = hit_from(&points.items[i], thicker);
}

static bool is_any_within(const session *s, double distance) {
    for (size_t i = 0; i < s->hits.count; i++)
        if (s->hits.items[i].distance < distance) return true;
    return false;
}

/* The controller casts two rays at any ground that may be an edge, and asks again after each lift. One ray
 * shows that it is a face, and is remembered for as long as the contact stays in that plane. */
static bool is_within_face(session *s, const amb_object *object, const amb_hit *hit) {
    const amb_plane plane = {hit->normal, dot(hit->normal, sub(hit->point, object->pose.origin))};
    const double metre = s->units_per_metre;
    const double key = 1009 * plane.normal.x + 2003 * plane.normal.y + 307 * plane.offset / metre + 0.5;
    known_face *known = &s->faces[(llround(floor(key)) + object->id / PARTS_PER_BODY) % KNOWN_FACES];
    if (known->object == object->id && length(sub(known->plane.normal, plane.normal)) < FACE_NORMAL_ERROR &&
        fabs(known->plane.offset - plane.offset) < AMB_SLOP_METRES * metre)
        return true;
    const amble_vec3 across = scale(hit->normal, probe_radius(s));
    amb_hit face;
    if (!query_ray(s, object, add(hit->point, across), sub(hit->point, across), &face) ||
        length(sub(face.normal, plane.normal)) >= FACE_NORMAL_ERROR)
        return false;
    *known = (known_face){object->id, plane};
    return true;
}

static const amb_hit *nearest_hit(const session *s) {
    const amb_hit *nearest = NULL;
    for (const amb_hit *hit = s->hits.items; hit < s->hits.items + s->hits.count; hit++)
        if (!nearest || hit->distance < nearest->distance) nearest = hit;
    return nearest;
}

static void capsule_contacts(session *s, const amb_object *object, const amb_capsule *capsule, double range,
                             amb_contact_sink *sink) {
    const double thicker = capsule->radius - probe_radius(s);
    if (!answers_recall(s, object->id, capsule, range)) {
        keep_points(s, probe_segment(s, object->id, capsule->low, capsule->high, range + thicker), thicker);
        answers_keep(s, object->id, capsule, range);
    }
    amb_hit face;
    const bool pierced =
        is_any_within(s, -thicker) && find_pierced_face(s, object, capsule->low, capsule->high, &face);
    if (pierced) {
        face.distance = lesser(dot(face.normal, sub(capsule->low, face.point)),
                               dot(face.normal, sub(capsule->high, face.point))) -
                        capsule->radius;
        amb_report_contact(sink, &face);
    }
    const amb_hit *nearest = nearest_hit(s);
    const bool is_face =
        nearest && !pierced && nearest->distance <= range &&
        dot(nearest->normal, unit_or(sub(capsule->high, capsule->low), AMB_ZERO)) > UNDERFOOT_COSINE &&
        is_within_face(s, object, nearest);
    if (is_face) amb_report_face(sink, nearest);
    for (const amb_hit *hit = s->hits.items; hit < s->hits.items + s->hits.count; hit++)
        if (hit->distance <= range && !(pierced && hit->distance < -thicker) && !(is_face && hit == nearest))
            amb_report_contact(sink, hit);
}

static double extent_along(const amb_flat_shape *shape, amble_vec3 direction) {
    const amble_vec3 local = absolute(direction_to_local(&shape->pose, direction)),
                     half = shape->half_extents;
    return shape->is_cylinder ? half.x * hypot(local.x, local.y) + half.z * local.z : dot(local, half);
}

/* A side can be as near all the way up, and the controller wants the top, to tell a step from a wall. Bullet
 * gives any point, until the shape leans. */
static amble_vec3 highest_point(session *s, amble_object object, amb_flat_shape shape, const amb_hit *side) {
    const amble_vec3 up = shape.pose.z;
    const double clearance = 2 * LEAN * shape.half_extents.z;
    shape.pose.origin = along(shape.pose.origin, side->normal, clearance - side->distance);
    shape.pose.z = unit_or(along(up, side->normal, -LEAN), up);
    shape.pose.x = square_to(shape.pose.x, shape.pose.z);
    const rb_points points = probe_flat(s, object, &shape, 2 * clearance);
    amble_vec3 highest_yet = side->point;
    for (const rb_point *point = points.items; point < points.items + points.count; point++)
        if (dot(from_array(point->normal), side->normal) > SAME_FACE_COSINE &&
            dot(up, sub(from_array(point->on_b), highest_yet)) > 0)
            highest_yet = from_array(point->on_b);
    return highest_yet;
}

static void flat_contacts(session *s, const amb_object *object, const amb_flat_shape *shape, double range,
                          amb_contact_sink *sink) {
    keep_points(s, probe_flat(s, object->id, shape, range), 0);
    /* A stride often ends with the base deep in a slope, which is not yet piercing it. */
    const amble_vec3 up = shape->pose.z, centre = shape->pose.origin,
                     half_axis = scale(up, greater(shape->half_extents.z - shape->half_extents.y, 0));
    amb_hit face, sides[MAX_SIDES];
    const bool pierced = is_any_within(s, 0) &&
                         find_pierced_face(s, object, sub(centre, half_axis), add(centre, half_axis), &face);
    if (pierced) {
        face.distance = dot(face.normal, sub(centre, face.point)) - extent_along(shape, face.normal);
        amb_report_contact(sink, &face);
    }
    int side_count = 0;
    for (amb_hit *hit = s->hits.items; hit < s->hits.items + s->hits.count; hit++) {
        if (pierced && hit->distance < 0) continue;
        if (fabs(dot(hit->normal, up)) < SIDE_SINE) {
            const amb_hit *side = sides;
            while (side < sides + side_count && !(dot(side->normal, hit->normal) > 1 - square(SIDE_SINE) &&
                                                  fabs(side->distance - hit->distance) < SIDE_SINE * range))
                side++;
            hit->point = side < sides + side_count ? side->point : highest_point(s, object->id, *shape, hit);
            if (side == sides + side_count && side_count < MAX_SIDES) sides[side_count++] = *hit;
        }
        amb_report_contact(sink, hit);
    }
}

void query_contacts(void *self, const amb_object *object, const amb_capsule *capsule, double range,
                    amb_contact_sink *sink) {
    amb_flat_shape shape;
    if (amb_sink_flat_shape(sink, &shape, &range))
        flat_contacts(self, object, &shape, range, sink);
    else
        capsule_contacts(self, object, capsule, range, sink);
}
