/* Which bodies the solver lets a character's body meet. Each change makes Bullet rebuild the body's pairs. */
#include "session.h"

static bool is_ghost(const amb_body *body) { return !body->enabled || body->state.no_clip; }

static filter wanted_filter(const amb_body *body) {
    if (is_ghost(body)) return FILTER_NOTHING;
    /* The robotics API cannot give the solver the controller's supports. So while something could press a
     * dynamic body against a floor or wall, Bullet's own contacts with them stand in. */
    bool braced = body->state.near_loose_body || body->state.keep_static_contacts;
    return body->state.dynamic && braced ? FILTER_EVERYTHING : FILTER_MOVERS;
}

void filters_set(session *s, amb_body *body, filter wanted) {
    static const int groups[][2] = {[FILTER_NOTHING] = {0, 0},
                                    [FILTER_MOVERS] = {RB_STATIC_GROUP, ~RB_STATIC_GROUP},
                                    [FILTER_EVERYTHING] = {RB_DEFAULT_GROUP, ~0},
                                    [FILTER_TRIAL] = {~0, ~0}};
    if (body->filter == wanted) return;
    body->filter = wanted;
    robotics_set_groups(&s->api, body->id, RB_BASE, groups[wanted][0], groups[wanted][1]);
}

static void set_rule(session *s, const amb_body *body, rule *r, bool meets) {
    if (r->meets == meets) return;
    /* Once a rule names a body in maximal coordinates, restoreState no longer finds that body. A fixed one
     * can do without, as what it does to a character in the solver is taken back. */
    const part *other = meets ? NULL : scenery_part(s, r->object);
    if (other && !(other->object.flags & AMB_OBJECT_LOOSE) && !s->bodies.items[body_of(r->object)].multibody)
        return;
    r->meets = meets;
    rb_command command = s->api.CollisionFilterCommandInit(s->api.client);
    s->api.SetCollisionFilterPair(command, body->id, body_of(r->object), RB_BASE, link_of(r->object), meets);
    robotics_run(&s->api, command);
}

/* Null for want of memory. Rules stay in the list, because Bullet cannot delete one. */
static rule *rule_for(amb_body *body, amble_object object) {
    for (size_t i = 0; i < body->rules.count; i++)
        if (body->rules.items[i].object == object) return &body->rules.items[i];
    if (!RESERVE(body->rules, body->rules.count + 1)) return NULL;
    body->rules.items[body->rules.count] = (rule){.object = object, .meets = true};
    return &body->rules.items[body->rules.count++];
}

bool filters_keep_apart(const amb_body *body, amble_object object) {
    for (size_t i = 0; i < body->rules.count; i++)
        if (body->rules.items[i].object == object && !body->rules.items[i].meets) return true;
    return is_ghost(body);
}

void filters_update(session *s, amb_body *body) {
    filters_set(s, body, wanted_filter(body));
    if (body->state.loose_ground) rule_for(body, body->state.loose_ground);
    for (size_t i = 0; i < body->rules.count; i++) {
        rule *r = &body->rules.items[i];
        /* A rule outranks both bodies' masks. */
        set_rule(s, body, r,
                 !is_ghost(body) && !r->ignored && r->object != body->state.loose_ground &&
                     scenery_is_solid(s, r->object));
    }
}

amble_result filters_ignore(session *s, amb_body *body, amble_object object, bool ignore) {
    rule *r = rule_for(body, object);
    if (!r) return amb_no_memory();
    AMB_TRY(amble_character_ignore(s->world, body->character, object, ignore));
    r->ignored = ignore;
    filters_update(s, body);
    return amb_ok();
}

void filters_forget(session *s, amb_body *body, int other) {
    if (body_of(body->state.loose_ground) == other) body->state.loose_ground = 0;
    for (size_t i = 0; i < body->rules.count; i++) {
        rule *r = &body->rules.items[i];
        if (other >= 0 && body_of(r->object) != other) continue;
        if (r->ignored) amble_character_ignore(s->world, body->character, r->object, false);
        r->ignored = false;
        set_rule(s, body, r, true);
    }
}
