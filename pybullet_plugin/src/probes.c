/* Bullet's closest points between an object and a shape that belongs to no body. */
#include "session.h"

/* Bullet never frees a shape, so probes' sizes are rounded to this many bits: 0.06 mm in 1.2 m. */
#define PROBE_SIZE_BITS 14

static double round_size(double exact) {
    int exponent = 0;
    double mantissa = frexp(exact, &exponent);
    return ldexp(round(ldexp(mantissa, PROBE_SIZE_BITS)), exponent - PROBE_SIZE_BITS);
}

static int compare_probes(const probe *a, const probe *b) {
    for (size_t i = 0; i < sizeof a->key / sizeof *a->key; i++)
        if (a->key[i] != b->key[i]) return a->key[i] < b->key[i] ? -1 : 1;
    return 0;
}

static int make_shape(const robotics *api, int type, amble_vec3 half) {
    rb_command command = api->CreateCollisionShapeCommandInit(api->client);
    const triple half_extents = to_array(half);
    if (type == RB_BOX) api->CreateCollisionShapeAddBox(command, half_extents.at);
    if (type == RB_CYLINDER) api->CreateCollisionShapeAddCylinder(command, half.x, 2 * half.z);
    if (type == RB_CAPSULE) api->CreateCollisionShapeAddCapsule(command, half.x, 2 * half.z);
    rb_status status = robotics_run(api, command);
    return api->GetStatusType(status) == RB_SHAPE_CREATED ? api->GetStatusCollisionShapeUniqueId(status) : -1;
}

/* A shape's id, or -1 for want of memory. */
static int find_probe(session *s, int type, amble_vec3 half) {
    probe wanted = {{type, half.x, half.y, half.z}, -1};
    size_t low = 0, high = s->probes.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const int order = compare_probes(&s->probes.items[middle], &wanted);
        if (order == 0) return s->probes.items[middle].shape;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (!RESERVE(s->probes, s->probes.count + 1)) return -1;
    wanted.shape = make_shape(&s->api, type, half);
    if (wanted.shape < 0) return -1;
    probe *slot = &s->probes.items[low];
    memmove(slot + 1, slot, (s->probes.count++ - low) * sizeof(probe));
    *slot = wanted;
    return wanted.shape;
}

static rb_points closest_points(session *s, amble_object object, int shape, amble_vec3 centre,
                                amble_quat turn, double range) {
    const robotics *api = &s->api;
    rb_points points = {0};
    if (shape < 0) return points;
    const triple position = to_array(centre);
    const double rotation[4] = {turn.x, turn.y, turn.z, turn.w};
    rb_command command = api->InitClosestDistanceQuery(api->client);
    api->SetClosestDistanceFilterCollisionShapeA(command, shape);
    api->SetClosestDistanceFilterCollisionShapePositionA(command, position.at);
    api->SetClosestDistanceFilterCollisionShapeOrientationA(command, rotation);
    api->SetClosestDistanceFilterBodyB(command, body_of(object));
    api->SetClosestDistanceFilterLinkB(command, link_of(object));
    api->SetClosestDistanceThreshold(command, fmax(range, 0));
    robotics_run(api, command);
    api->GetContactPointInformation(api->client, &points);
    return points;
}

rb_points probe_segment(session *s, amble_object object, amble_vec3 from, amble_vec3 to, double range) {
    const double exact = length(sub(to, from)), rounded = round_size(exact), radius = probe_radius(s);
    amble_vec3 axis = exact > 0 ? scale(sub(to, from), 1 / exact) : (amble_vec3){0, 0, 1};
    /* The rounding goes to the head, where it matters least. */
    const amble_vec3 centre = along(from, axis, rounded / 2);
    /* The shortest turn from z onto the axis or, as the probe is symmetric, its opposite. */
    if (axis.z < 0) axis = negate(axis);
    const double k = 1 / sqrt(2 + 2 * axis.z);
    return closest_points(s, object, find_probe(s, RB_CAPSULE, (amble_vec3){radius, radius, rounded / 2}),
                          centre, (amble_quat){-axis.y * k, axis.x * k, 0, (1 + axis.z) * k}, range);
}

rb_points probe_flat(session *s, amble_object object, const amb_flat_shape *shape, double range) {
    amble_vec3 half = shape->half_extents;
    half.z = round_size(half.z);
    return closest_points(s, object, find_probe(s, shape->is_cylinder ? RB_CYLINDER : RB_BOX, half),
                          along(shape->pose.origin, shape->pose.z, half.z - shape->half_extents.z),
                          rotation_from_axes(shape->pose.x, shape->pose.z), range);
}
