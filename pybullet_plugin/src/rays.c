/* Rays at the objects that are not copied into the controller. */
#include "session.h"

/* A ray that meets more surfaces than this may miss its object. */
#define MAX_RAY_HITS 64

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
                     best.fraction * length(sub(to, from)), AMB_WHOLE_OBJECT};
    return true;
}
