/* A tick starts by asking what the last one ended by asking, and on a fine heightfield that is half of its
 * cost. So answers are kept for one tick, and no longer, since Bullet does not announce new heights. */
#include "session.h"

enum { SLOTS_FOR_EACH_BODY = 4, LEAST_SLOTS = 16, MOST_SLOTS = 4096 };

static answer *slot_for(const session *s, amble_object object, const amb_capsule *capsule) {
    uint64_t bits[3];
    memcpy(bits, &capsule->low, sizeof bits);
    const uint64_t golden = 0x9e3779b97f4a7c15,
                   hash = (((bits[0] * golden + bits[1]) * golden + bits[2]) * golden + object) * golden;
    return &s->answers.items[(hash >> 32) % s->answers.count];
}

bool answers_recall(session *s, amble_object object, const amb_capsule *capsule, double range) {
    if (!s->ticking || !s->answers.count) return false;
    const answer *a = slot_for(s, object, capsule);
    if (a->object != object || a->range < range || a->time + s->seconds < s->time ||
        !same(a->capsule.low, capsule->low) || !same(a->capsule.high, capsule->high) ||
        a->capsule.radius != capsule->radius)
        return false;
    const part *p = scenery_part(s, object);
    if (!p || p->moved_in > a->epoch || !RESERVE(s->hits, a->count + 1)) return false;
    s->hits.count = 0;
    for (const amb_hit *hit = a->hits; hit < a->hits + a->count; hit++)
        if (hit->distance <= range) s->hits.items[s->hits.count++] = *hit;
    return true;
}

void answers_keep(session *s, amble_object object, const amb_capsule *capsule, double range) {
    const size_t wanted =
        (size_t)clamp((double)(SLOTS_FOR_EACH_BODY * s->bodies.count), LEAST_SLOTS, MOST_SLOTS);
    if (!s->ticking || s->hits.count > MOST_REMEMBERED_HITS || !RESERVE(s->answers, wanted)) return;
    while (s->answers.count < wanted) s->answers.items[s->answers.count++].object = 0;
    answer *a = slot_for(s, object, capsule);
    a->object = object;
    a->capsule = *capsule;
    a->range = range;
    a->time = s->time;
    a->epoch = s->epoch;
    a->count = s->hits.count;
    if (a->count) memcpy(a->hits, s->hits.items, a->count * sizeof(amb_hit));
}
