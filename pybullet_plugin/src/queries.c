/* The commands that ask about a character's surroundings, and change nothing. */
#include "commands.h"
#include "controller/api/ask.h"

enum { RAY_WIDTH = 6 };

static amble_result fits(session *s, const double *row) {
    amble_vec3 position = from_array(row + 1);
    bool room = false;
    AMB_TRY(amble_character_fits(s->world, id_in(s, row), &position, row[4], &room));
    return REPLY(s, room);
}

/* Finding nothing is an empty reply. */
static amble_result unless_not_found(amble_result result) {
    return result.code == AMBLE_NOT_FOUND ? amb_ok() : result;
}

static amble_result reply_hit(session *s, const amble_contact *hit) {
    return REPLY(s, BODY_AND_LINK(hit->object), XYZ(hit->point), XYZ(hit->normal), hit->distance,
                 XYZ(hit->velocity), (double)hit->tag, hit->walkable);
}

static amble_result free_spot(session *s, const double *row) {
    amble_vec3 spot;
    const amble_result result =
        amble_character_find_free_spot(s->world, id_in(s, row), from_array(row + 1), row[4], &spot);
    return result.code == AMBLE_OK ? REPLY(s, XYZ(spot)) : unless_not_found(result);
}

static amble_result predict(session *s, const double *row) {
    amble_vec3 end;
    AMB_TRY(amble_character_predict_move(s->world, id_in(s, row), from_array(row + 1), &end));
    return REPLY(s, XYZ(end));
}

static amble_result sweep(session *s, const double *row) {
    AMBLE_SIZED(amble_contact, hit);
    const amble_result result =
        amble_character_sweep(s->world, id_in(s, row), from_array(row + 1), from_array(row + 4), &hit);
    return result.code == AMBLE_OK ? reply_hit(s, &hit) : unless_not_found(result);
}

static amble_result ray(session *s, const double *row) {
    AMBLE_SIZED(amble_contact, hit);
    const amble_result result =
        amble_character_ray(s->world, id_in(s, row), from_array(row + 1), from_array(row + 4), &hit);
    return result.code == AMBLE_OK ? reply_hit(s, &hit) : unless_not_found(result);
}

static amble_result slide(session *s, const double *row) {
    amble_contact hits[AMBLE_MAX_SLIDE_HITS] = {{.size = sizeof(amble_contact)}};
    amble_vec3 end;
    size_t count = 0;
    AMB_TRY(amble_character_slide(s->world, id_in(s, row), from_array(row + 1), from_array(row + 4),
                                  row[7] != 0, &end, hits, AMBLE_MAX_SLIDE_HITS, &count));
    AMB_TRY(REPLY(s, XYZ(end)));
    for (size_t i = 0; i < count; i++) AMB_TRY(reply_hit(s, &hits[i]));
    return amb_ok();
}

static amble_result simulate(session *s, const double *row) {
    const amble_vec3 position = from_array(row + 6), velocity = from_array(row + 10),
                     move = from_array(row + 14);
    const amble_simulation plan = {.size = sizeof plan,
                                   .seconds = row[1],
                                   .tick_seconds = row[2],
                                   .jump_speed = row[3],
                                   .stop_on_landing = row[4] != 0,
                                   .position = row[5] != 0 ? &position : NULL,
                                   .velocity = row[9] != 0 ? &velocity : NULL,
                                   .move = row[13] != 0 ? &move : NULL};
    if (!RESERVE(s->path, AMBLE_MAX_SIMULATED_TICKS)) return amb_no_memory();
    AMBLE_SIZED(amble_forecast, end);
    AMB_TRY(amble_character_simulate(s->world, id_in(s, row), &plan, s->path.items, s->path.capacity, &end));
    AMB_TRY(REPLY(s, XYZ(end.position), XYZ(end.velocity), end.landed, end.landing_seconds, end.landing_speed,
                  XYZ(end.landing_position), XYZ(end.landing_normal), BODY_AND_LINK(end.landing_object)));
    return reply_with(s, s->path.items, (size_t)end.ticks * sizeof(amble_vec3));
}

typedef struct scan_question {
    session *s;
    amb_pose frame;
    const double *rays;
    size_t count;
    amb_aabb bounds;
} scan_question;

static void answer_scan(amb_mover *mover, const amb_character *character, void *asked) {
    (void)character;
    const scan_question *q = asked;
    /* Asking for the whole region at once has it copied once. */
    if (!box_holds(&mover->probe.nearby->region, &q->bounds)) {
        mover->probe.needed = q->bounds;
        mover->probe.out_of_region = true;
        return;
    }
    for (const double *r = q->rays; r < q->rays + q->count * RAY_WIDTH; r += RAY_WIDTH) {
        const amble_vec3 span = direction_to_world(&q->frame, from_array(r + 3));
        amb_contact hit;
        const bool found = amb_probe_ray(&mover->probe, point_to_world(&q->frame, from_array(r)), span, &hit);
        REPLY(q->s, found ? hit.gap / length(span) : 1,
              found ? body_of(amb_object_of(&mover->probe, &hit)->id) : -1);
    }
}

/* Many rays in the character's own frame, as one question to the mover. */
static amble_result scan(session *s, const double *row) {
    AMB_REQUIRE((s->request.count - 1) % RAY_WIDTH == 0, "a ray is 6 numbers");
    AMBLE_SIZED(amble_state, state);
    AMB_TRY(amble_character_get_state(s->world, id_in(s, row), &state));
    scan_question q = {s,
                       {state.position, state.facing, cross(state.up, state.facing), state.up},
                       row + 1,
                       (s->request.count - 1) / RAY_WIDTH,
                       {state.position, state.position}};
    for (const double *r = q.rays; r < q.rays + q.count * RAY_WIDTH; r += RAY_WIDTH) {
        AMB_REQUIRE(is_sane_vec(from_array(r)) && is_sane_vec(from_array(r + 3)),
                    "every number" AMB_SANE_RULE);
        const amble_vec3 from = point_to_world(&q.frame, from_array(r));
        q.bounds = box_union(q.bounds,
                             box_around(from, add(from, direction_to_world(&q.frame, from_array(r + 3))), 0));
    }
    if (!RESERVE(s->reply, s->reply.count + 2 * q.count * sizeof(double) + 1)) return amb_no_memory();
    amb_character *character = NULL;
    AMB_TRY(amb_find_idle(s->world, id_in(s, row), &character));
    return amb_end_questions(s->world, amb_ask(s->world, character, answer_scan, &q));
}

const command query_commands[] = {{"scan", scan, 1, OPEN_END, NULL},
                                  {"fits", fits, 5, ONE_ROW, NULL},
                                  {"free_spot", free_spot, 5, ONE_ROW, NULL},
                                  {"predict", predict, 4, ONE_ROW, NULL},
                                  {"sweep", sweep, 7, ONE_ROW, NULL},
                                  {"ray", ray, 7, ONE_ROW, NULL},
                                  {"slide", slide, 8, ONE_ROW, NULL},
                                  {"simulate", simulate, 17, ONE_ROW, NULL},
                                  {0}};
