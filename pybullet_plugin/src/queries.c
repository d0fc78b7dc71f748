/* The commands that ask about a character's surroundings, and change nothing. */
#include "commands.h"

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
    if (!RESERVE(s->points, AMBLE_MAX_SIMULATED_TICKS)) return amb_no_memory();
    AMBLE_SIZED(amble_forecast, end);
    AMB_TRY(
        amble_character_simulate(s->world, id_in(s, row), &plan, s->points.items, s->points.capacity, &end));
    AMB_TRY(REPLY(s, XYZ(end.position), XYZ(end.velocity), end.landed, end.landing_seconds, end.landing_speed,
                  XYZ(end.landing_position), XYZ(end.landing_normal), BODY_AND_LINK(end.landing_object)));
    return reply_with(s, s->points.items, (size_t)end.ticks * sizeof(amble_vec3));
}

/* Many rays in the character's own frame. */
static amble_result scan(session *s, const double *row) {
    AMB_REQUIRE((s->request.count - 1) % RAY_WIDTH == 0, "a ray is 6 numbers");
    const size_t count = (s->request.count - 1) / RAY_WIDTH;
    AMBLE_SIZED(amble_state, state);
    AMB_TRY(amble_character_get_state(s->world, id_in(s, row), &state));
    if (!RESERVE(s->points, 2 * count + 1) || !RESERVE(s->ray_hits, count + 1)) return amb_no_memory();
    const amb_pose frame = {state.position, state.facing, cross(state.up, state.facing), state.up};
    amble_vec3 *from = s->points.items, *spans = from + count;
    for (size_t i = 0; i < count; i++) {
        const double *numbers = row + 1 + i * RAY_WIDTH;
        AMB_REQUIRE(is_sane_vec(from_array(numbers)) && is_sane_vec(from_array(numbers + 3)),
                    "every number" AMB_SANE_RULE);
        from[i] = point_to_world(&frame, from_array(numbers));
        spans[i] = direction_to_world(&frame, from_array(numbers + 3));
    }
    amble_contact *hits = s->ray_hits.items;
    hits->size = sizeof *hits;
    AMB_TRY(amble_character_rays(s->world, id_in(s, row), from, spans, count, hits));
    for (size_t i = 0; i < count; i++)
        AMB_TRY(REPLY(s, hits[i].object ? hits[i].distance / length(spans[i]) : 1, body_of(hits[i].object)));
    return amb_ok();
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
