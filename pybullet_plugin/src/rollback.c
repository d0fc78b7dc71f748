/* The commands that save and restore what saveState does not. */
#include "commands.h"

enum { PUSH_WIDTH = 8, VERDICT_WIDTH = 9, EXTRAS_HEAD = 3 };

static amble_result list_characters(session *s, const double *row) {
    (void)row;
    for (size_t id = 0; id < s->bodies.count; id++)
        if (s->bodies.items[id].character) AMB_TRY(REPLY(s, s->bodies.items[id].character->handle));
    return amb_ok();
}

static amble_result save(session *s, const double *row) {
    char blob[AMBLE_MAX_BLOB_SIZE];
    size_t size = 0;
    AMB_TRY(amble_character_save(s->world, id_in(s, row), blob, sizeof blob, &size));
    return reply_with(s, blob, size);
}

static amble_result restore(session *s, const double *row) {
    AMB_REQUIRE(is_whole(row[1], 0, (double)((s->request.count - 2) * sizeof(double))),
                "the saved state is cut short");
    AMB_TRY(amble_character_restore(s->world, id_in(s, row), row + 2, (size_t)row[1]));
    body_in(s, row)->teleported = false; /* restoreState has moved the body */
    return amb_ok();
}

static amble_result get_pushes(session *s, const double *row) {
    (void)row;
    for (size_t i = 0; i < s->pushes.count; i++) {
        const push *p = &s->pushes.items[i];
        AMB_TRY(REPLY(s, (double)p->object, XYZ(p->lever), XYZ(p->impulse), p->wake));
    }
    return amb_ok();
}

static amble_result set_pushes(session *s, const double *row) {
    size_t count = s->request.count / PUSH_WIDTH;
    AMB_REQUIRE(s->request.count % PUSH_WIDTH == 0, "a push is 8 numbers");
    for (const double *p = row; p < row + s->request.count; p += PUSH_WIDTH)
        AMB_REQUIRE(is_whole(p[0], 1, UINT32_MAX) && is_sane_vec(from_array(p + 1)) &&
                        is_sane_vec(from_array(p + 4)),
                    "these are not saved pushes");
    if (!RESERVE(s->pushes, count)) return amb_no_memory();
    s->pushes.count = count;
    for (size_t i = 0; i < count; i++, row += PUSH_WIDTH)
        s->pushes.items[i] =
            (push){(amble_object)row[0], from_array(row + 1), from_array(row + 4), row[7] != 0};
    return amb_ok();
}

/* What the plugin itself keeps for a character: its stride, whether it needs a new route, then its verdicts.
 * A trial disturbs the solver slightly, so a replay must make the same ones. */
static amble_result get_extras(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    const amb_body *body = body_in(s, row);
    AMB_TRY(REPLY(s, body->figure.phase, body->teleported));
    for (const verdict *v = body->verdicts.items; v < body->verdicts.items + body->verdicts.count; v++)
        if (v->serial == s->bodies.items[body_of(v->object)].serial)
            AMB_TRY(REPLY(s, (double)v->object, v->known, v->passes, v->overlapped, XYZ(v->clear_at),
                          s->time - v->reached_at, s->time - v->used_at));
    return amb_ok();
}

static amble_result set_extras(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    amb_body *body = body_in(s, row);
    const double *end = row + s->request.count;
    AMB_REQUIRE((s->request.count - EXTRAS_HEAD) % VERDICT_WIDTH == 0, "these are not saved extras");
    for (const double *v = row + EXTRAS_HEAD; v < end; v += VERDICT_WIDTH) {
        AMB_REQUIRE(is_whole(v[0], 1, UINT32_MAX), "these are not saved extras");
        if (!scenery_slot(s, body_of((amble_object)v[0]))) return amb_no_memory();
    }
    if (!RESERVE(body->verdicts, s->request.count / VERDICT_WIDTH)) return amb_no_memory();
    body->verdicts.count = 0;
    for (const double *v = row + EXTRAS_HEAD; v < end; v += VERDICT_WIDTH) {
        const amble_object object = (amble_object)v[0];
        body->verdicts.items[body->verdicts.count++] =
            (verdict){object,         s->bodies.items[body_of(object)].serial,
                      v[1] != 0,      v[2] != 0,
                      v[3] != 0,      from_array(v + 4),
                      s->time - v[7], s->time - v[8]};
    }
    body->figure.phase = row[1];
    body->teleported = row[2] != 0;
    if (body->figure.limbs) body_place(s, body, body->centre, body->velocity);
    return amb_ok();
}

const command rollback_commands[] = {{"characters", list_characters, 0, ONE_ROW, NULL},
                                     {"save", save, 1, ONE_ROW, NULL},
                                     {"restore", restore, 2, OPEN_END, NULL},
                                     {"pushes", get_pushes, 0, ONE_ROW, NULL},
                                     {"set_pushes", set_pushes, 0, OPEN_END, NULL},
                                     {"extras", get_extras, 1, ONE_ROW, NULL},
                                     {"set_extras", set_extras, EXTRAS_HEAD, OPEN_END, NULL},
                                     {0}};
