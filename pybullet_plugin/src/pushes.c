/* How loose bodies answer a push, and getting pushes to the solver, which takes only forces. */
#include "session.h"

/* A body is ahead of a pushed one if their contact faces the push within this cosine. */
#define AHEAD_COSINE 0.7

/* Parts taken as one rigid body, about some point. */
typedef struct heft {
    double mass;
    amble_vec3 moment;
    amble_vec3 inertia[3]; /* the tensor's rows */
} heft;

static bool hangs_from(const scenery *body, int link, int root) {
    while (link != root && link != RB_BASE) link = body->parts[link + 1].parent;
    return link == root;
}

static heft weigh(const scenery *body, int root, amble_vec3 about) {
    static const amble_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    heft sum = {0};
    for (int i = 0; i < body->part_count; i++) {
        if (!hangs_from(body, i - 1, root)) continue;
        const part *p = &body->parts[i];
        const amb_pose *frame = &p->object.pose;
        amble_vec3 offset = sub(frame->origin, about);
        sum.mass += p->mass;
        sum.moment = add(sum.moment, scale(offset, p->mass));
        for (int row = 0; row < 3; row++) {
            amble_vec3 spun = {p->inertia.x * dot(frame->x, axes[row]),
                               p->inertia.y * dot(frame->y, axes[row]),
                               p->inertia.z * dot(frame->z, axes[row])};
            amble_vec3 orbit = scale(cross(offset, cross(axes[row], offset)), p->mass);
            sum.inertia[row] = add(sum.inertia[row], add(direction_to_world(frame, spun), orbit));
        }
    }
    return sum;
}

/* Bullet takes no mass or inertia to mean that nothing gives. */
static double yield(double effort, double resistance) { return resistance > 0 ? effort / resistance : 0; }

static amble_vec3 moment_of(wrench way, amble_vec3 about) {
    return add(cross(sub(way.point, about), way.along), way.couple);
}

static double turning(const heft *h, amble_vec3 about, wrench pushed, wrench measured) {
    const amble_vec3 *rows = h->inertia, torque = moment_of(pushed, about);
    amble_vec3 adjugate = {dot(cross(rows[1], rows[2]), torque), dot(cross(rows[2], rows[0]), torque),
                           dot(cross(rows[0], rows[1]), torque)};
    return yield(dot(moment_of(measured, about), adjugate), dot(rows[0], cross(rows[1], rows[2])));
}

static double joint_response(const scenery *body, int link, wrench pushed, wrench measured) {
    const part *p = &body->parts[link + 1];
    if (p->joint == RB_FIXED) return 0;
    const amble_vec3 pivot = p->joint_position;
    heft h = weigh(body, link, pivot);
    amble_vec3 axis = direction_to_world(&p->object.pose, p->joint_axis);
    amble_vec3 momentum = {dot(h.inertia[0], axis), dot(h.inertia[1], axis), dot(h.inertia[2], axis)};
    switch (p->joint) {
    case RB_PRISMATIC: return yield(dot(axis, pushed.along) * dot(axis, measured.along), h.mass);
    case RB_REVOLUTE:
        return yield(dot(axis, moment_of(pushed, pivot)) * dot(axis, moment_of(measured, pivot)),
                     dot(axis, momentum));
    case RB_SPHERICAL: return turning(&h, pivot, pushed, measured);
    default: return yield(dot(pushed.along, measured.along), h.mass);
    }
}

/* The speed of `link` that a push on `pushed_link` gives. It is exact for one free body or one joint. A free
 * robot counts as rigid, since its motors hold it; a fixed one gives at each joint as if the others were
 * locked. */
static double response(const scenery *body, int pushed_link, wrench pushed, int link, wrench measured) {
    const part *base = &body->parts[0];
    if (base->object.flags & AMB_OBJECT_LOOSE) {
        heft rough = weigh(body, RB_BASE, base->object.pose.origin);
        amble_vec3 centre = add(base->object.pose.origin, scale(rough.moment, 1 / rough.mass));
        heft h = weigh(body, RB_BASE, centre);
        return dot(pushed.along, measured.along) / h.mass + turning(&h, centre, pushed, measured);
    }
    double sum = 0;
    for (; link != RB_BASE; link = body->parts[link + 1].parent)
        if (hangs_from(body, pushed_link, link)) sum += joint_response(body, link, pushed, measured);
    return sum;
}

double pushes_inverse_effective_mass(void *self, amble_object object, amble_vec3 point,
                                     amble_vec3 direction) {
    session *s = self;
    if (!scenery_part(s, object)) return 0;
    const wrench way = {point, direction, AMB_ZERO};
    return response(&s->bodies.items[body_of(object)], link_of(object), way, link_of(object), way);
}

/* The solver has yet to get this tick's pushes. */
double pushes_speed_at(void *self, amble_object object, amble_vec3 point, amble_vec3 direction) {
    session *s = self;
    const part *p = scenery_part(s, object);
    if (!p) return 0;
    const scenery *body = &s->bodies.items[body_of(object)];
    double speed = dot(direction, velocity_at(&p->object, point));
    for (int i = 0; i < body->part_count; i++)
        if (body->parts[i].pushed_in == s->epoch)
            speed += response(body, i - 1, body->parts[i].pushed, link_of(object),
                              (wrench){point, direction, AMB_ZERO});
    return speed;
}

int pushes_objects_ahead(void *self, amble_object object, amble_vec3 direction, amb_object *found, int most) {
    session *s = self;
    const rb_points points = robotics_read_contacts(&s->api, body_of(object), -1, RB_BASE);
    int count = 0;
    for (const rb_point *point = points.items; point < points.items + points.count && count < most; point++) {
        if (point->body_b == point->body_a || point->distance > AMB_TOUCH_METRES * s->units_per_metre ||
            dot(from_array(point->normal), direction) > -AHEAD_COSINE)
            continue;
        const part *other = scenery_part(s, object_of(point->body_b, point->link_b));
        bool skipped = !other || !(other->object.flags & AMB_OBJECT_LOOSE);
        for (int i = 0; i < count; i++) skipped |= body_of(found[i].id) == point->body_b;
        if (!skipped) found[count++] = other->object;
    }
    return count;
}

void pushes_add(void *self, amble_object object, amble_vec3 point, amble_vec3 impulse, bool wake) {
    session *s = self;
    part *p = scenery_part(s, object);
    if (!p || !RESERVE(s->pushes, s->pushes.count + 1)) return;
    const amble_vec3 origin = p->object.pose.origin, lever = sub(point, origin);
    s->pushes.items[s->pushes.count++] = (push){object, lever, impulse, wake};
    if (p->pushed_in != s->epoch) p->pushed = (wrench){origin, AMB_ZERO, AMB_ZERO};
    p->pushed_in = s->epoch;
    p->pushed.along = add(p->pushed.along, impulse);
    p->pushed.couple = add(p->pushed.couple, cross(lever, impulse));
}

static void wake_up(session *s, int id) {
    const robotics *api = &s->api;
    rb_dynamics dynamics;
    if (!s->bodies.items[id].multibody || !robotics_read_dynamics(api, id, RB_BASE, &dynamics) ||
        dynamics.activation != RB_ASLEEP)
        return;
    rb_command command = api->InitChangeDynamicsInfo(api->client);
    api->ChangeDynamicsInfoSetActivationState(command, id, RB_WAKE_UP);
    robotics_run(api, command);
}

static void exert(session *s, const push *given, double per_second) {
    const robotics *api = &s->api;
    const part *p = scenery_part(s, given->object);
    if (!p) return;
    if (given->wake) wake_up(s, body_of(given->object));
    triple force = to_array(scale(given->impulse, per_second));
    triple point = to_array(add(p->object.pose.origin, given->lever));
    rb_command command = api->ApplyExternalForceCommandInit(api->client);
    api->ApplyExternalForce(command, body_of(given->object), link_of(given->object), force.at, point.at,
                            RB_WORLD_FRAME);
    robotics_run(api, command);
}

void pushes_apply(session *s, bool new_step) {
    /* A force lasts to the end of the whole step, so take back those of the last substep. */
    for (size_t i = 0; !new_step && i < s->pressing.count; i++)
        exert(s, &s->pressing.items[i], -1 / s->seconds);
    s->pressing.count = 0;
    if (!RESERVE(s->pressing, s->pushes.count)) return;
    for (size_t i = 0; i < s->pushes.count; i++) {
        exert(s, &s->pushes.items[i], 1 / s->seconds);
        s->pressing.items[s->pressing.count++] = s->pushes.items[i];
    }
    s->pushes.count = 0;
}

void pushes_forget(session *s, int body) {
    size_t kept = 0;
    for (size_t i = 0; i < s->pushes.count; i++)
        if (body_of(s->pushes.items[i].object) != body) s->pushes.items[kept++] = s->pushes.items[i];
    s->pushes.count = kept;
}
