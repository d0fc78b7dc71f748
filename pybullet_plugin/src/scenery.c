/* The server's bodies: described when a character first comes near, and posed once a tick. */
#include "session.h"

#define USUAL_MARGIN 0.001
/* Bullet cuts a long list of shapes short, at a length that depends on the system. Its tree is faster anyway.
 */
#define MOST_PIECES 256

static const amb_pose identity = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

scenery *scenery_slot(session *s, int body) {
    size_t wanted = (size_t)body + 1;
    if (body < 0 || body > MAX_BODY_ID || !RESERVE(s->bodies, wanted)) return NULL;
    while (s->bodies.count < wanted) s->bodies.items[s->bodies.count++] = (scenery){0};
    return &s->bodies.items[body];
}

void scenery_forget(scenery *body) {
    for (int i = 0; i < body->part_count; i++) free(body->parts[i].pieces);
    free(body->parts);
    body->parts = NULL;
    body->part_count = 0;
    body->read_in = 0;
}

/* Copies a part that is all boxes and spheres. Bullet gives no geometry for meshes, hulls and heightfields,
 * and leaves out a plane's offset. */
static void copy_pieces(session *s, int id, int link, part *p) {
    rb_shapes shapes = robotics_read_shapes(&s->api, id, link);
    for (int i = 0; i < shapes.count; i++)
        if (shapes.items[i].type != RB_BOX && shapes.items[i].type != RB_SPHERE) return;
    if (shapes.count <= 0 || shapes.count > MOST_PIECES) return;
    p->pieces = calloc((size_t)shapes.count, sizeof(piece));
    for (int i = 0; p->pieces && i < shapes.count; i++) {
        const rb_shape *shape = &shapes.items[i];
        piece *made = &p->pieces[p->piece_count++];
        made->frame = frame_of(shape->frame, shape->frame + 3);
        if (shape->type == RB_SPHERE) {
            made->margin = shape->dimensions[0];
            continue;
        }
        /* A box's margin rounds it without making it larger. */
        amble_vec3 half = scale(from_array(shape->dimensions), 0.5);
        made->margin = fmin(fmin(USUAL_MARGIN, half.x), fmin(half.y, half.z));
        made->half_extents = sub(half, splat(made->margin));
    }
}

static void describe_part(session *s, int id, int link, scenery *body) {
    part *p = &body->parts[link + 1];
    amble_object object = object_of(id, link);
    p->object =
        (amb_object){.id = object, .serial = body->serial, .rank = (uint32_t)(object - 1), .pose = identity};
    p->moved_in = s->epoch;
    p->parent = RB_BASE;
    p->joint = RB_FIXED;
    rb_dynamics dynamics = {0};
    if (!robotics_read_dynamics(&s->api, id, link, &dynamics)) return;
    p->mass = dynamics.mass;
    p->inertia = from_array(dynamics.inertia);

    bool loose = p->mass > 0;
    rb_joint joint;
    if (link != RB_BASE && s->api.GetJointInfo(s->api.client, id, link, &joint)) {
        p->parent = joint.parent;
        p->joint = joint.type;
        p->joint_axis = from_array(joint.axis);
        loose = joint.type != RB_FIXED || (body->parts[joint.parent + 1].object.flags & AMB_OBJECT_LOOSE);
    }
    if (dynamics.dynamic_type & RB_KINEMATIC) loose = false;
    p->object.flags = loose ? AMB_OBJECT_LOOSE : 0;
    /* Asking for a part's shapes is not always safe. Bullet prints a warning for a rigid body or heightfield,
     * and crashes on the capsules of an MJCF file. So ask only about fixed parts that have the margin of a
     * URDF or createCollisionShape, which those lack. */
    if (body->multibody && !loose && (float)dynamics.margin == (float)USUAL_MARGIN)
        copy_pieces(s, id, link, p);
}

int scenery_link_count(session *s, int body) {
    const robotics *api = &s->api;
    rb_status status = robotics_run(api, api->RequestActualStateCommandInit(api->client, body));
    rb_link_state link;
    if (api->GetStatusType(status) == RB_STATE_READ && !api->GetLinkState(api->client, status, 0, &link))
        return 0;
    if (s->joints_stale) robotics_run(api, api->InitSyncBodyInfoCommand(api->client));
    s->joints_stale = false;
    return api->GetNumJoints(api->client, body);
}

static bool describe(session *s, int id, scenery *body) {
    rb_dynamics base = {0};
    /* Closest points are not available for soft bodies. */
    if (!robotics_read_dynamics(&s->api, id, RB_BASE, &base) || base.body_type == RB_SOFT_BODY) return false;
    body->multibody = base.body_type == RB_MULTI_BODY;
    int parts = 1 + (body->multibody ? scenery_link_count(s, id) : 0);
    if (parts > PARTS_PER_BODY) parts = PARTS_PER_BODY;
    body->parts = calloc((size_t)parts, sizeof(part));
    if (!body->parts) return false;
    body->part_count = parts;
    for (int link = RB_BASE; link < parts - 1; link++) {
        describe_part(s, id, link, body);
        if (parts - 1 <= RB_MAX_LINKS) continue;
        /* Bullet gives no poses for so large a body, but its queries still find it. */
        part *p = &body->parts[link + 1];
        free(p->pieces);
        p->pieces = NULL;
        p->piece_count = 0;
        p->object.flags = 0;
    }
    return true;
}

static void place(const session *s, part *p, amb_pose pose, const double velocity[3], const double spin[3]) {
    if (!same_pose(&pose, &p->object.pose)) {
        p->bounded = false;
        p->moved_in = s->epoch;
    }
    p->object.pose = pose;
    p->object.velocity = from_array(velocity);
    p->object.spin = from_array(spin);
    /* A multibody without mass still follows a velocity that the host gives it. */
    uint32_t loose = p->object.flags & AMB_OBJECT_LOOSE;
    bool movable = loose || !is_zero(p->object.velocity) || !is_zero(p->object.spin);
    p->object.flags = loose | (movable ? AMB_OBJECT_MOVABLE : 0);
}

static void read_poses(session *s, int id, scenery *body) {
    const robotics *api = &s->api;
    rb_command command = api->RequestActualStateCommandInit(api->client, id);
    /* Without this, links are reported where they were before the substep. */
    api->RequestActualStateCommandComputeForwardKinematics(command, body->part_count > 1);
    api->RequestActualStateCommandComputeLinkVelocity(command, body->part_count > 1);
    rb_status status = robotics_run(api, command);
    const double *pose = NULL, *motion = NULL;
    if (!robotics_read_base(api, status, &pose, &motion)) return;
    place(s, &body->parts[0], frame_of(pose, pose + 3), motion, motion + 3);
    for (int i = 1; i < body->part_count; i++) {
        rb_link_state link;
        if (!api->GetLinkState(api->client, status, i - 1, &link)) continue;
        place(s, &body->parts[i], frame_of(link.position, link.rotation), link.velocity, link.spin);
        body->parts[i].joint_position = from_array(link.joint_position);
    }
    body->still = true;
    for (int i = 0; i < body->part_count; i++)
        body->still &= !(body->parts[i].object.flags & AMB_OBJECT_MOVABLE);
}

/* Bullet gives only bounds in the world, so a part that is first met at a slant seems somewhat wider. */
static void weigh_parts(session *s, scenery *body) {
    double mass = body->parts[0].object.flags & AMB_OBJECT_LOOSE ? 0 : HUGE_VAL;
    for (int i = 0; i < body->part_count; i++) mass += body->parts[i].mass;
    for (part *p = body->parts; p < body->parts + body->part_count; p++) {
        if (!(p->object.flags & AMB_OBJECT_LOOSE)) continue;
        const amb_aabb bounds = scenery_bounds(s, p);
        p->object.mass = mass;
        p->object.width = broadest_width(sub(bounds.high, bounds.low));
    }
}

part *scenery_part(session *s, amble_object object) {
    int id = body_of(object), index = link_of(object) + 1;
    scenery *body = scenery_slot(s, id);
    if (!body || body->character || (!body->parts && !describe(s, id, body)) || index >= body->part_count)
        return NULL;
    if (body->read_in != s->epoch && !(body->still && body->read_in >= s->host_epoch))
        read_poses(s, id, body);
    if (body->read_in == 0) weigh_parts(s, body);
    body->read_in = s->epoch;
    return &body->parts[index];
}

amb_aabb scenery_bounds(session *s, part *p) {
    if (p->bounded) return p->bounds;
    const robotics *api = &s->api;
    int id = body_of(p->object.id);
    const scenery *body = &s->bodies.items[id];
    rb_status status = body->part_count - 1 <= RB_MAX_LINKS
                           ? robotics_run(api, api->RequestCollisionInfoCommandInit(api->client, id))
                           : NULL;
    for (int i = 0; i < body->part_count; i++) {
        double low[3] = {-INFINITY, -INFINITY, -INFINITY}, high[3] = {INFINITY, INFINITY, INFINITY};
        if (status) api->GetStatusAABB(status, i - 1, low, high);
        body->parts[i].bounds = (amb_aabb){from_array(low), from_array(high)};
        body->parts[i].bounded = true;
    }
    return p->bounds;
}

void scenery_set_solid(session *s, amble_object object, bool solid) {
    const part *p = scenery_part(s, object);
    const bool loose = p && (p->object.flags & AMB_OBJECT_LOOSE);
    const int group = loose ? RB_DEFAULT_GROUP : RB_STATIC_GROUP, mask = loose ? ~0 : ~RB_STATIC_GROUP;
    robotics_set_groups(&s->api, body_of(object), link_of(object), solid ? group : 0, solid ? mask : 0);
}

bool scenery_is_solid(const session *s, amble_object object) {
    const size_t id = (size_t)body_of(object);
    if (id < s->bodies.count && s->bodies.items[id].wearer) return false;
    for (size_t i = 0; i < s->surfaces.count; i++)
        if (s->surfaces.items[i].object == object) return !s->surfaces.items[i].is_volume;
    return true;
}

void scenery_keep_unsolid(session *s, int body) {
    const bool is_worn = s->bodies.items[body].wearer && scenery_part(s, object_of(body, RB_BASE));
    for (int link = RB_BASE; is_worn && link + 1 < s->bodies.items[body].part_count; link++)
        scenery_set_solid(s, object_of(body, link), false);
    for (size_t i = 0; i < s->surfaces.count; i++)
        if (s->surfaces.items[i].is_volume && body_of(s->surfaces.items[i].object) == body)
            scenery_set_solid(s, s->surfaces.items[i].object, false);
}
