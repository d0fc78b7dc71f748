/* Finds out whether the host's collision filters let a character meet an object. The robotics API cannot read
 * them, but a pair that is filtered out has no contact points however deep its overlap. So the character's
 * body is put into the object for one search for collisions. That search covers the whole world, so it is
 * made only on first coming near, when an overlap begins, and now and then while the answer makes a
 * difference. */
#include "session.h"

/* In the character's radii: how near is near, and how deep the trial goes. */
#define NEAR_RADII 0.5
#define TRIAL_RADII 0.1
/* What faces up within this cosine is likely to be ground. */
#define GROUND_COSINE 0.7
/* Seconds for which a verdict is trusted, and for which one that is not in use is kept. */
#define TRUSTED_SECONDS 0.5
#define KEPT_SECONDS 10

/* Half a tick keeps rounding from deciding it. */
static bool is_older(const session *s, double time, double seconds) {
    return s->time - time > seconds + s->seconds / 2;
}

/* Null for want of memory. */
static verdict *verdict_on(session *s, amb_body *body, const part *p) {
    verdict *spare = NULL;
    for (verdict *v = body->verdicts.items; v < body->verdicts.items + body->verdicts.count; v++) {
        if (v->object == p->object.id && v->serial == p->object.serial) return v;
        if (is_older(s, v->used_at, KEPT_SECONDS)) spare = v;
    }
    if (!s->ticking || (!spare && !RESERVE(body->verdicts, body->verdicts.count + 1))) return NULL;
    if (!spare) spare = &body->verdicts.items[body->verdicts.count++];
    *spare = (verdict){.object = p->object.id, .serial = p->object.serial, .clear_at = splat(HUGE_VAL)};
    return spare;
}

static bool is_blocked_by(const session *s, const amb_body *body, amble_object object) {
    AMBLE_SIZED(amble_contact, contact);
    for (uint32_t i = 0; amble_character_get_contact(s->world, body->character, i, &contact).code == AMBLE_OK;
         i++)
        if (contact.object == object && !contact.walkable) return true;
    return false;
}

static bool find_nearest(session *s, const amb_body *body, part *p, double range, rb_point *nearest) {
    const robotics *api = &s->api;
    const amb_body_state *state = &body->state;
    const amble_vec3 ends = add(scale(absolute(state->up), state->height / 2 - state->radius),
                                splat(state->radius + state->length / 2 + range));
    const amb_aabb around = {sub(body->centre, ends), add(body->centre, ends)}, bounds = scenery_bounds(s, p);
    if (!boxes_meet(&around, &bounds)) return false;
    if (body->state.dynamic) body_place(s, body, body->centre, body->velocity); /* the solver has moved it */
    rb_command command = api->InitClosestDistanceQuery(api->client);
    api->SetClosestDistanceFilterBodyA(command, body->id);
    api->SetClosestDistanceFilterBodyB(command, body_of(p->object.id));
    api->SetClosestDistanceFilterLinkB(command, link_of(p->object.id));
    api->SetClosestDistanceThreshold(command, range);
    robotics_run(api, command);
    rb_points points = {0};
    api->GetContactPointInformation(api->client, &points);
    for (int i = 0; i < points.count; i++)
        if (i == 0 || points.items[i].distance < nearest->distance) *nearest = points.items[i];
    return points.count > 0;
}

static bool has_contact_points(const session *s, const amb_body *body, amble_object object) {
    return robotics_read_contacts(&s->api, body->id, body_of(object), link_of(object)).count > 0;
}

static bool passes_trial(session *s, amb_body *body, amble_object object, const rb_point *nearest) {
    /* Any change of filter drops the points that there were. */
    if (has_contact_points(s, body, object)) return false;
    const filter usual = body->filter;
    const amble_vec3 inside = along(body->centre, from_array(nearest->normal),
                                    -nearest->distance - TRIAL_RADII * body->state.radius);
    body_place(s, body, inside, body->velocity);
    filters_set(s, body, FILTER_TRIAL);
    robotics_run(&s->api, s->api.InitPerformCollisionDetectionCommand(s->api.client));
    const bool passes = !has_contact_points(s, body, object);
    body_place(s, body, body->centre, body->velocity);
    filters_set(s, body, usual);
    return passes;
}

static void review(session *s, amb_body *body, part *p, verdict *v) {
    const double near = NEAR_RADII * body->state.radius, skin = AMB_SKIN_METRES * s->units_per_metre,
                 stride = 2 * s->seconds * length(sub(body->velocity, p->object.velocity));
    const bool due = v->known ? is_older(s, v->reached_at, TRUSTED_SECONDS) &&
                                    (v->passes || is_blocked_by(s, body, v->object))
                              : length(sub(body->centre, v->clear_at)) + stride > near / 2;
    if (!due && p->moved_in != s->epoch) return;
    rb_point nearest = {0};
    const bool is_near = find_nearest(s, body, p, due || !v->known ? near + stride : 0, &nearest),
               overlaps = is_near && nearest.distance < -2 * skin;
    if (is_near && (due || !v->known || (overlaps && !v->overlapped))) {
        /* A whole crowd meets its floor in one tick, and one trial does for them all. */
        const bool is_common_ground = p->solid_in == s->epoch && !overlaps &&
                                      dot(from_array(nearest.normal), body->state.up) > GROUND_COSINE;
        v->passes = !is_common_ground && passes_trial(s, body, v->object, &nearest);
        if (!v->passes) p->solid_in = s->epoch;
        v->known = true;
        v->reached_at = s->time;
    } else if (due && v->known) {
        v->known = v->passes = false;
    }
    v->overlapped = overlaps;
    v->clear_at = body->centre;
}

bool trials_let_pass(session *s, amb_body *body, part *p) {
    if (!body || !body->written || filters_keep_apart(body, p->object.id)) return false;
    verdict *v = verdict_on(s, body, p);
    /* A query must change nothing, so it goes by what is known. */
    if (v && s->ticking && v->used_at != s->time) {
        v->used_at = s->time;
        review(s, body, p, v);
    }
    return v && v->passes;
}
