/* Sends characters to goals with addons/navigation, and steers them as the world steps. */
#include "commands.h"

/* Steering more often than this only costs time; s. */
#define STEERING_SECONDS (1.0 / 60)

/* The numbers before the navigator's own bytes, in a saved trip. */
enum { TRIP_HEAD = 4 };

amble_result trips_open(session *s) {
    if (s->navigator) return amb_ok();
    const amble_navigator_def def = amble_default_navigator_def(s->units_per_metre);
    AMB_TRY(amble_navigator_create(s->world, &def, &s->navigator));
    for (size_t id = 0; id < s->bodies.count; id++)
        if (s->bodies.items[id].character)
            AMB_TRY(amble_navigator_add(s->navigator, s->bodies.items[id].character->character));
    return amb_ok();
}

static amble_trip_state trip_of(const session *s, const amb_body *body) {
    AMBLE_SIZED(amble_trip_state, state);
    if (s->navigator) amble_navigator_get_trip(s->navigator, body->character, &state);
    return state;
}

void trips_stop(session *s, const amb_body *body) {
    if (body && s->navigator) amble_navigator_stop(s->navigator, body->character);
}

void trips_forget(session *s, const amb_body *body) {
    if (s->navigator) amble_navigator_remove(s->navigator, body->character);
}

/* The route of one that was teleported starts in the wrong place. */
static void set_out_again(session *s, amb_body *body) {
    const amble_trip_state state = trip_of(s, body);
    amble_trip trip = body->trip;
    trip.goal = state.goal;
    if (state.status != AMBLE_TRIP_NONE) amble_navigator_go(s->navigator, body->character, &trip);
}

void trips_steer(session *s) {
    if (!s->navigator) return;
    if (s->new_step) obstacles_track(s);
    s->unsteered -= s->seconds;
    if (s->unsteered > s->seconds / 2) return;
    s->unsteered = s->seconds * greater(round(STEERING_SECONDS / s->seconds), 1);
    for (size_t id = 0; id < s->bodies.count; id++) {
        amb_body *body = s->bodies.items[id].character;
        if (!body || !body->teleported) continue;
        body->teleported = false;
        set_out_again(s, body);
    }
    obstacles_update(s);
    amble_navigator_update(s->navigator, s->unsteered);
}

static amble_result check_trip(const double *row) {
    AMB_REQUIRE(row[4] >= 0, "speed must not be negative");
    AMB_REQUIRE(row[5] >= 0, "within must not be negative");
    return amb_ok();
}

static amble_result go(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    AMB_TRY(check_trip(row));
    AMB_TRY(trips_open(s));
    amb_body *body = body_in(s, row);
    amble_trip trip = amble_default_trip(from_array(row + 1));
    trip.speed = row[4];
    trip.arrival_distance = row[5];
    AMB_TRY(amble_navigator_set_survey(s->navigator, body->character, row[6] != 0 ? body->survey : NULL));
    AMB_TRY(amble_navigator_go(s->navigator, body->character, &trip));
    body->trip = trip;
    body->routed = row[6] != 0;
    body->teleported = false;
    return amb_ok();
}

static amble_result stop(session *s, const double *row) {
    trips_stop(s, body_in(s, row));
    return require_character(s, row);
}

static amble_result get_trip(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    const amb_body *body = body_in(s, row);
    const amble_trip_state state = trip_of(s, body);
    const bool sets_out = body->teleported && state.status != AMBLE_TRIP_NONE;
    return REPLY(s, sets_out ? AMBLE_TRIP_GOING : state.status, XYZ(state.goal), state.remaining);
}

/* The time until the next steering goes with each trip, so that a replay is steered on the same ticks. So
 * does what it would take to set out again. */
static amble_result save_trip(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    if (!s->navigator) return amb_ok();
    size_t size = 0;
    const amb_body *body = body_in(s, row);
    AMB_TRY(REPLY(s, s->unsteered, body->trip.speed, body->trip.arrival_distance, body->routed));
    AMB_TRY(amble_navigator_save(s->navigator, id_in(s, row), NULL, 0, &size));
    if (!RESERVE(s->reply, s->reply.count + size + 1)) return amb_no_memory();
    AMB_TRY(amble_navigator_save(s->navigator, id_in(s, row), s->reply.items + s->reply.count, size, &size));
    s->reply.count += size;
    return amb_ok();
}

static amble_result restore_trip(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    amb_body *body = body_in(s, row);
    if (row[1] == 0) {
        trips_stop(s, body);
        s->unsteered = 0;
        return amb_ok();
    }
    AMB_REQUIRE(
        is_whole(row[1], TRIP_HEAD * sizeof(double), (double)((s->request.count - 2) * sizeof(double))) &&
            is_sane(row[2]) && is_sane_vec(from_array(row + 3)),
        "the saved trip is cut short");
    AMB_TRY(trips_open(s));
    if (body->routed != (row[5] != 0))
        AMB_TRY(amble_navigator_set_survey(s->navigator, body->character, row[5] != 0 ? body->survey : NULL));
    body->routed = row[5] != 0;
    AMB_TRY(amble_navigator_restore(s->navigator, body->character, row + 2 + TRIP_HEAD,
                                    (size_t)row[1] - TRIP_HEAD * sizeof(double)));
    s->unsteered = row[2];
    body->trip = amble_default_trip(AMB_ZERO);
    body->trip.speed = row[3];
    body->trip.arrival_distance = row[4];
    return amb_ok();
}

const command trip_commands[] = {{"go", go, 7, ROWS, check_trip},
                                 {"stop", stop, 1, ROWS, NULL},
                                 {"trip", get_trip, 1, ROWS, NULL},
                                 {"save_trip", save_trip, 1, ONE_ROW, NULL},
                                 {"restore_trip", restore_trip, 2, OPEN_END, NULL},
                                 {0}};
