/* The contacts between a character and one body, each with its force. A force has two sources: the solver,
 * where the body runs into the character, and the controller, where the character pushes or stands on it. */
#include "commands.h"

enum { MAX_TOUCHES = 32 };

typedef struct touches {
    int count;
    struct touch {
        amble_object object;
        amble_vec3 point, normal;
        double distance, force;
    } items[MAX_TOUCHES];
} touches;

static void add_solver_forces(session *s, const amb_body *body, int other, touches *all) {
    const rb_points points = robotics_read_contacts(&s->api, body->id, -1, RB_BASE);
    for (const rb_point *point = points.items; point < points.items + points.count; point++) {
        if (point->body_b != other || point->force == 0) continue;
        const struct touch met = {object_of(other, point->link_b), from_array(point->on_b),
                                  from_array(point->normal), point->distance, 0};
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

amble_result touching_reply(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    const amb_body *body = body_in(s, row);
    int first = RB_BASE, last = RB_BASE;
    AMB_TRY(links_named(s, row[1], RB_BASE, &first, &last));
    touches all = {0};
    AMBLE_SIZED(amble_contact, c);
    for (uint32_t i = 0; amble_character_get_contact(s->world, body->character, i, &c).code == AMBLE_OK; i++)
        if (body_of(c.object) == row[1] && all.count < MAX_TOUCHES)
            all.items[all.count++] = (struct touch){c.object, c.point, c.normal, c.distance, 0};
    if (body->state.near_loose_body) add_solver_forces(s, body, (int)row[1], &all);
    for (struct touch *t = all.items; t < all.items + all.count; t++) {
        add_pushes(s, body, t);
        AMB_TRY(
            REPLY(s, row[0], BODY_AND_LINK(t->object), XYZ(t->point), XYZ(t->normal), t->distance, t->force));
    }
    return amb_ok();
}
