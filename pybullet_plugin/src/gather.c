/* Answers the controller's questions about what is near a character. */
#include "session.h"

/* The broadphase knows where bodies were before the substep, so look as far as this would take one; m/s. */
#define FASTEST_BODY 15.0
/* Every probe has this radius, as only a capsule's axis decides its closest points; m. */
#define PROBE_RADIUS (1.0 / 64)
/* Bullet never frees a shape, so probes' lengths are rounded to this many bits: 0.06 mm in 1.2 m. */
#define PROBE_LENGTH_BITS 14
/* A ray that meets more surfaces than this may miss its object. */
#define MAX_RAY_HITS 64

static const amble_sub_shape no_sub_shape = {-1, -1, -1};

static int compare_objects(const void *a, const void *b) {
    amble_object first = *(const amble_object *)a, second = *(const amble_object *)b;
    return (first > second) - (first < second);
}

static bool find_nearby(session *s, amb_aabb region) {
    const robotics *api = &s->api;
    double slack = FASTEST_BODY * s->units_per_metre * s->seconds;
    triple low = to_array(sub(region.low, splat(slack)));
    triple high = to_array(add(region.high, splat(slack)));
    rb_status status = robotics_run(api, api->InitAABBOverlapQuery(api->client, low.at, high.at));
    if (api->GetStatusType(status) != RB_OVERLAPS_READ) return false;
    rb_overlaps found = {0};
    api->GetAABBOverlapResults(api->client, &found);
    if (!RESERVE(s->nearby, (size_t)found.count + 1)) return false;
    s->nearby.count = 0;
    for (int i = 0; i < found.count; i++)
        if (found.items[i].link + 1 < PARTS_PER_BODY)
            s->nearby.items[s->nearby.count++] = object_of(found.items[i].body, found.items[i].link);
    qsort(s->nearby.items, s->nearby.count, sizeof(amble_object), compare_objects);
    return true;
}

static void gather_pieces(const part *p, amb_gather *gather) {
    if (!amb_gather_object(gather, &p->object)) return;
    for (int i = 0; i < p->piece_count; i++) {
        const piece *shape = &p->pieces[i];
        amb_pose frame = pose_to_world(&p->object.pose, &shape->frame);
        int32_t child = p->piece_count > 1 ? i : -1;
        if (!is_zero(shape->half_extents))
            amb_gather_box(gather, &frame, shape->half_extents, shape->margin, child);
        else
            amb_gather_capsule(gather, &(amb_capsule){frame.origin, frame.origin, shape->margin}, child);
    }
}

static void gather_queried(session *s, part *p, amb_aabb region, amb_gather *gather) {
    amb_aabb own = scenery_bounds(s, p);
    if (boxes_meet(&own, &region) && amb_gather_object(gather, &p->object))
        amb_gather_queried(gather, (amb_aabb){highest(own.low, region.low), lowest(own.high, region.high)});
}

bool query_gather(void *self, amb_body *body, amb_aabb region, amb_gather *gather) {
    (void)body; /* Bullet's collision filters cannot be read */
    session *s = self;
    if (!find_nearby(s, region)) return false;
    for (size_t i = 0; i < s->nearby.count; i++) {
        part *p = scenery_part(s, s->nearby.items[i]);
        if (p && p->pieces)
            gather_pieces(p, gather);
        else if (p)
            gather_queried(s, p, region, gather);
    }
    return true;
}

bool query_object(void *self, amble_object id, uint32_t rank, amb_object *object) {
    const part *p = scenery_part(self, id ? id : (amble_object)rank + 1);
    if (p) *object = p->object;
    return p != NULL;
}

static double round_length(double exact) {
    int exponent = 0;
    double mantissa = frexp(exact, &exponent);
    return ldexp(round(ldexp(mantissa, PROBE_LENGTH_BITS)), exponent - PROBE_LENGTH_BITS);
}

/* The id of a capsule shape of this length, or -1 for want of memory. */
static int find_probe(session *s, double wanted) {
    size_t low = 0, high = s->probes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (s->probes.items[middle].length == wanted) return s->probes.items[middle].shape;
        if (s->probes.items[middle].length < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    if (!RESERVE(s->probes, s->probes.count + 1)) return -1;
    const robotics *api = &s->api;
    rb_command command = api->CreateCollisionShapeCommandInit(api->client);
    api->CreateCollisionShapeAddCapsule(command, PROBE_RADIUS * s->units_per_metre, wanted);
    rb_status status = robotics_run(api, command);
    if (api->GetStatusType(status) != RB_SHAPE_CREATED) return -1;
    probe *slot = &s->probes.items[low];
    memmove(slot + 1, slot, (s->probes.count++ - low) * sizeof(probe));
    *slot = (probe){wanted, api->GetStatusCollisionShapeUniqueId(status)};
    return slot->shape;
}

/* Bullet frees an axis that pierces a triangle by the shortest way, which near an edge is sideways into the
 * next triangle. This gives the face instead, turned toward the capsule's middle. */
static bool find_pierced_face(session *s, const amb_object *object, const amb_capsule *capsule,
                              amb_hit *hit) {
    amble_vec3 span = sub(capsule->high, capsule->low);
    if (is_zero(span) || !query_ray(s, object, capsule->high, capsule->low, hit)) return false;
    /* Unlike a solid's face, a triangle is hit from behind too. */
    double reach = PROBE_RADIUS * s->units_per_metre;
    amb_hit back;
    if (!query_ray(s, object, along(hit->point, hit->normal, -reach), along(hit->point, hit->normal, reach),
                   &back) ||
        length(sub(back.point, hit->point)) > reach / 100 || dot(back.normal, hit->normal) > 0)
        return false;
    if (dot(hit->normal, sub(mix(capsule->low, capsule->high, 0.5), hit->point)) < 0)
        hit->normal = negate(hit->normal);
    hit->distance = lesser(dot(hit->normal, sub(capsule->low, hit->point)),
                           dot(hit->normal, sub(capsule->high, hit->point))) -
                    capsule->radius;
    return true;
}

void query_contacts(void *self, const amb_object *object, const amb_capsule *capsule, double range,
                    amb_contact_sink *sink) {
    session *s = self;
    const robotics *api = &s->api;
    amble_vec3 span = sub(capsule->high, capsule->low);
    double exact = length(span), rounded = round_length(exact);
    int shape = find_probe(s, rounded);
    if (shape < 0) return;
    amble_vec3 axis = exact > 0 ? scale(span, 1 / exact) : (amble_vec3){0, 0, 1};
    /* The rounding goes to the head, where it matters least. */
    triple centre = to_array(add(capsule->low, scale(axis, rounded / 2)));
    /* The shortest turn from z onto the axis or, as the probe is symmetric, its opposite. */
    if (axis.z < 0) axis = scale(axis, -1);
    double k = 1 / sqrt(2 + 2 * axis.z);
    const double rotation[4] = {-axis.y * k, axis.x * k, 0, (1 + axis.z) * k};
    double thicker = capsule->radius - PROBE_RADIUS * s->units_per_metre;

    rb_command command = api->InitClosestDistanceQuery(api->client);
    api->SetClosestDistanceFilterCollisionShapeA(command, shape);
    api->SetClosestDistanceFilterCollisionShapePositionA(command, centre.at);
    api->SetClosestDistanceFilterCollisionShapeOrientationA(command, rotation);
    api->SetClosestDistanceFilterBodyB(command, body_of(object->id));
    api->SetClosestDistanceFilterLinkB(command, link_of(object->id));
    api->SetClosestDistanceThreshold(command, fmax(range + thicker, 0));
    robotics_run(api, command);

    rb_points points = {0};
    api->GetContactPointInformation(api->client, &points);
    bool reaches_axis = false;
    for (int i = 0; i < points.count; i++) reaches_axis |= points.items[i].distance < 0;
    /* Rays leave the client's list of points alone. */
    amb_hit face;
    bool pierced = reaches_axis && find_pierced_face(s, object, capsule, &face);
    if (pierced) amb_report_contact(sink, &face);
    for (int i = 0; i < points.count; i++) {
        const rb_point *point = &points.items[i];
        if (pierced && point->distance < 0) continue;
        amb_hit hit = {from_array(point->on_b), from_array(point->normal), point->distance - thicker,
                       no_sub_shape};
        if (hit.distance <= range) amb_report_contact(sink, &hit);
    }
}

/* The nearest hit, or with `number` from 0, one of all the hits, in no order. */
static bool cast_ray(const robotics *api, amble_vec3 from, amble_vec3 to, int number, rb_ray_hit *hit) {
    rb_command command = api->CreateRaycastCommandInit(api->client, from.x, from.y, from.z, to.x, to.y, to.z);
    api->RaycastBatchSetReportHitNumber(command, number);
    robotics_run(api, command);
    rb_ray_hits hits = {0};
    api->GetRaycastInformation(api->client, &hits);
    if (hits.count < 1) return false;
    *hit = hits.items[0];
    return hit->fraction < 1;
}

static bool strikes(const rb_ray_hit *hit, amble_object object) {
    return hit->body == body_of(object) && hit->link == link_of(object);
}

bool query_ray(void *self, const amb_object *object, amble_vec3 from, amble_vec3 to, amb_hit *hit) {
    const robotics *api = &((session *)self)->api;
    rb_ray_hit best, next;
    if (!cast_ray(api, from, to, -1, &best)) return false;
    if (!strikes(&best, object->id)) {
        /* A ray cannot be aimed at one body, and another is in the way. */
        best.fraction = 1;
        for (int i = 0; i < MAX_RAY_HITS && cast_ray(api, from, to, i, &next); i++)
            if (strikes(&next, object->id) && next.fraction < best.fraction) best = next;
        if (best.fraction == 1) return false;
    }
    amble_vec3 normal = from_array(best.normal);
    double size = length(normal);
    if (!(size > 0)) return false;
    *hit = (amb_hit){from_array(best.position), scale(normal, 1 / size),
                     best.fraction * length(sub(to, from)), no_sub_shape};
    return true;
}
