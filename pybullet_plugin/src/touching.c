/* The contacts between a character and one body, each with its force. A force has two sources: the solver,
 * where the body runs into the character, and the controller, where the character pushes or stands on it. */
#include "commands.h"

/* A walker that heads into a surface by less than this sine is going along it. */
#define GRAZING_SINE 0.01

enum { MAX_TOUCHES = 32 };

typedef struct touches {
    int count;
    struct touch {
        amble_object object;
        amble_vec3 point, normal;
        double distance, force;
        double if_fixed; /* the force, where nothing else gives one */
    } items[MAX_TOUCHES];
} touches;

static void add_solver_forces(session *s, const amb_body *body, int other, touches *all) {
    const rb_points points = robotics_read_contacts(&s->api, body->id, -1, RB_BASE);
    for (const rb_point *point = points.items; point < points.items + points.count; point++) {
        if (point->body_b != other || point->force == 0) continue;
        const struct touch met = {object_of(other, point->link_b),
                                  from_array(point->on_b),
                                  from_array(point->normal),
                                  point->distance,
                                  0,
                                  0};
        struct touch *best = NULL;
        for (struct touch *t = all->items; t < all->items + all->count; t++)
            if (t->object == met.object &&
                (!best || dot(t->normal, met.normal) > dot(best->normal, met.normal)))
                best = t;
        /* A blow may have parted the two within the substep. */
        if (!best && all->count < MAX_TOUCHES) *(best = &all->items[all->count++]) = met;
        /* Bullet reports a substep's impulse over the whole step's length. */
        if (best) best->force += point->force * s->step_seconds / s->seconds;
    }
}

/* The controller pushes at a contact's point, or straight above or below it. */
static void add_pushes(session *s, const amb_body *body, struct touch *t) {
    const part *p = scenery_part(s, t->object);
    for (const push *given = s->pushes.items; p && given < s->pushes.items + s->pushes.count; given++) {
        const amble_vec3 offset = sub(add(p->object.pose.origin, given->lever), t->point);
        if (given->object == t->object &&
            length(flatten(offset, body->state.up)) < AMB_SKIN_METRES * s->units_per_metre)
            t->force += length(given->impulse) / s->seconds;
    }
}

static bool is_pressed(const amble_state *state, const amble_contact *c) {
    return !c->walkable &&
           dot(c->normal, state->wanted_velocity) < -GRAZING_SINE * length(state->wanted_velocity);
}

/* Nothing moves a body without mass, so the controller does not push it. This is what it would exert on a
 * very heavy one: its weight, or its whole push, shared among the contacts that bear it. */
static double force_on_fixed(const session *s, const amb_body *body, const amble_contact *on) {
    AMBLE_SIZED(amble_state, state);
    AMBLE_SIZED(amble_settings, settings);
    amble_character_get_state(s->world, body->character, &state);
    amble_character_get_settings(s->world, body->character, &settings);
    if (!on->walkable && !is_pressed(&state, on)) return 0;
    int sharing = 0;
    AMBLE_SIZED(amble_contact, c);
    for (uint32_t i = 0; amble_character_get_contact(s->world, body->character, i, &c).code == AMBLE_OK; i++)
        sharing += on->walkable ? c.walkable : is_pressed(&state, &c);
    return (on->walkable ? settings.mass * length(s->gravity) : settings.push_force) / sharing;
}

amble_result touching_reply(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    const amb_body *body = body_in(s, row);
    int first = RB_BASE, last = RB_BASE;
    AMB_TRY(links_named(s, row[1], RB_BASE, &first, &last));
    touches all = {0};
    AMBLE_SIZED(amble_contact, c);
    for (uint32_t i = 0; amble_character_get_contact(s->world, body->character, i, &c).code == AMBLE_OK; i++)
        if (body_of(c.object) == row[1] && all.count < MAX_TOUCHES)
            all.items[all.count++] = (struct touch){
                c.object, c.point, c.normal, c.distance, 0, c.loose ? 0 : force_on_fixed(s, body, &c)};
    if (body->state.near_loose_body) add_solver_forces(s, body, (int)row[1], &all);
    for (struct touch *t = all.items; t < all.items + all.count; t++) {
        add_pushes(s, body, t);
        if (t->force == 0) t->force = t->if_fixed;
        AMB_TRY(
            REPLY(s, row[0], BODY_AND_LINK(t->object), XYZ(t->point), XYZ(t->normal), t->distance, t->force));
    }
    return amb_ok();
}
