/* Rays at the objects that are not copied into the controller. */
#include "session.h"

/* A ray that meets more surfaces than this may miss its object. */
#define MAX_RAY_HITS 64
/* Seconds for which an object that one of Bullet's rays has hit is taken to be open to them. */
#define TRUSTED_SECONDS 0.25
/* In metres. A march looks this far at a time, stops this near, and is inside a solid if this deep. */
#define MARCH_RANGE 0.5
#define MARCH_TOUCH 1e-5
#define MARCH_INSIDE 0.002

enum { MAX_MARCH_STEPS = 4096 };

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

static bool ask_bullet(const robotics *api, const amb_object *object, amble_vec3 from, amble_vec3 to,
                       amb_hit *hit) {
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
                     best.fraction * length(sub(to, from)), AMB_WHOLE_OBJECT};
    return true;
}

/* Bullet's rays pass through an object whose mask lacks the value 1. */
static bool is_open_to_rays(session *s, part *p, const rb_point *point) {
    const amble_vec3 at = from_array(point->on_b), across = scale(from_array(point->normal), probe_radius(s));
    amb_hit hit;
    if (!ask_bullet(&s->api, &p->object, add(at, across), sub(at, across), &hit)) return false;
    p->rays_see_it = s->time + TRUSTED_SECONDS;
    return true;
}

/* A ray made of closest points, for an object that may be hidden. Each piece lies behind its point's plane,
 * so the way to the first of those is free. */
static bool march(session *s, part *p, amble_vec3 from, amble_vec3 to, amb_hit *hit) {
    const double whole = length(sub(to, from)), metre = s->units_per_metre;
    const amble_vec3 direction = unit_or(sub(to, from), AMB_ZERO);
    double gone = 0;
    for (int i = 0; i < MAX_MARCH_STEPS && gone < whole; i++) {
        const amble_vec3 at = along(from, direction, gone);
        double step = lesser(whole - gone, MARCH_RANGE * metre);
        const rb_points points = probe_segment(s, p->object.id, at, at, step);
        const rb_point *first = NULL;
        for (const rb_point *point = points.items; point < points.items + points.count; point++) {
            const double gap = point->distance + probe_radius(s),
                         approach = -dot(from_array(point->normal), direction);
            if (approach <= 0 || gap < -MARCH_INSIDE * metre || gap >= approach * step) continue;
            step = gap / approach;
            first = point;
        }
        /* Rays leave the client's list of points alone. */
        if (points.count > 0 && is_open_to_rays(s, p, first ? first : points.items)) return false;
        if (first && first->distance + probe_radius(s) < 2 * MARCH_TOUCH * metre) {
            gone = greater(gone + step, 0);
            *hit = (amb_hit){along(from, direction, gone), from_array(first->normal), gone, AMB_WHOLE_OBJECT};
            return true;
        }
        gone += first ? step - MARCH_TOUCH * metre : step;
    }
    return false;
}

bool query_ray(void *self, const amb_object *object, amble_vec3 from, amble_vec3 to, amb_hit *hit) {
    session *s = self;
    part *p = scenery_part(s, object->id);
    if (!p) return false;
    if (!ask_bullet(&s->api, object, from, to, hit))
        return s->time >= p->rays_see_it && march(s, p, from, to, hit);
    p->rays_see_it = s->time + TRUSTED_SECONDS;
    return true;
}
