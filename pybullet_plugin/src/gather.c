/* Tells the controller what is near a character. */
#include "session.h"

static int compare_objects(const void *a, const void *b) {
    amble_object first = *(const amble_object *)a, second = *(const amble_object *)b;
    return (first > second) - (first < second);
}

static bool find_nearby(session *s, amb_aabb region) {
    const robotics *api = &s->api;
    /* The broadphase knows where bodies were before the substep, so look as far as one could have gone. */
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

static void gather_part(session *s, amb_body *body, part *p, amb_aabb region, amb_gather *gather) {
    const amb_aabb own = p->pieces ? region : scenery_bounds(s, p);
    if (!boxes_meet(&own, &region) || !amb_gather_object(gather, &p->object) ||
        (amb_gather_is_solid(gather) && trials_let_pass(s, body, p)))
        return;
    if (p->pieces)
        gather_pieces(p, gather);
    else
        amb_gather_queried(gather, (amb_aabb){highest(own.low, region.low), lowest(own.high, region.high)});
}

bool query_gather(void *self, amb_body *body, amb_aabb region, amb_gather *gather) {
    session *s = self;
    if (!find_nearby(s, region)) return false;
    for (size_t i = 0; i < s->nearby.count; i++) {
        part *p = scenery_part(s, s->nearby.items[i]);
        const scenery *whole = p ? &s->bodies.items[body_of(p->object.id)] : NULL;
        if (whole && !whole->wearer && !(s->surveying && whole->avoided))
            gather_part(s, body, p, region, gather);
    }
    return true;
}

bool query_object(void *self, amble_object id, uint32_t rank, amb_object *object) {
    session *s = self;
    const part *p = scenery_part(s, id ? id : (amble_object)rank + 1);
    /* As a base, an attached body would carry the character that carries it, ever faster. */
    if (!p || s->bodies.items[body_of(p->object.id)].wearer) return false;
    *object = p->object;
    return true;
}
