/* The commands that read what a character is doing. */
#include "commands.h"

static amble_result get_state(session *s, const double *row) {
    AMBLE_SIZED(amble_state, state);
    AMB_TRY(amble_character_get_state(s->world, id_in(s, row), &state));
    const amble_ground *ground = &state.ground;
    return REPLY(s, XYZ(state.position), XYZ(state.velocity), XYZ(state.facing), XYZ(state.up), state.height,
                 state.mode, state.locomotion, state.can_jump, state.crushed, state.contact_count,
                 ground->state, BODY_AND_LINK(ground->object), ground->found ? ground->distance : INFINITY,
                 XYZ(ground->point), XYZ(ground->normal), XYZ(ground->velocity));
}

static amble_result get_contacts(session *s, const double *row) {
    AMBLE_SIZED(amble_state, state);
    AMB_TRY(amble_character_get_state(s->world, id_in(s, row), &state));
    for (uint32_t i = 0; i < state.contact_count; i++) {
        AMBLE_SIZED(amble_contact, contact);
        AMB_TRY(amble_character_get_contact(s->world, id_in(s, row), i, &contact));
        AMB_TRY(REPLY(s, row[0], BODY_AND_LINK(contact.object), XYZ(contact.point), XYZ(contact.normal),
                      contact.distance));
    }
    return amb_ok();
}

static amble_result take_events(session *s, const double *row) {
    AMB_REQUIRE(is_whole(row[0], 0, INT32_MAX), "the count of events must be a whole number");
    AMBLE_SIZED(amble_event, event);
    AMBLE_SIZED(amble_state, state);
    for (int left = (int)row[0]; left > 0 && amble_world_next_event(s->world, &event).code == AMBLE_OK;) {
        if (amble_character_get_state(s->world, event.character, &state).code != AMBLE_OK) continue;
        AMB_TRY(REPLY(s, s->bodies.items[body_of(state.body)].character->handle, event.type,
                      (double)event.tick, BODY_AND_LINK(event.object), XYZ(event.point), XYZ(event.normal),
                      event.value));
        left--;
    }
    return amb_ok();
}

static amble_result get_details(session *s, const double *row) {
    AMBLE_SIZED(amble_state, state);
    AMB_TRY(amble_character_get_state(s->world, id_in(s, row), &state));
    return REPLY(s, XYZ(state.wanted_velocity), XYZ(state.own_velocity), XYZ(state.knockback),
                 XYZ(state.base_velocity), state.submerged, (double)state.ground_tag, state.shape,
                 state.length, state.enabled);
}

static amble_result get_eye(session *s, const double *row) {
    AMBLE_SIZED(amble_view, view);
    AMB_TRY(amble_character_get_view(s->world, id_in(s, row), 1, &view));
    return REPLY(s, XYZ(view.eye), XYZ(view.rotation), view.rotation.w);
}

static amble_result get_movement(session *s, const double *row) {
    AMBLE_SIZED(amble_state, state);
    AMB_TRY(amble_character_get_state(s->world, id_in(s, row), &state));
    return reply_with(s, state.movement, strlen(state.movement));
}

const command reading_commands[] = {
    {"state", get_state, 1, ROWS, NULL},          {"contacts", get_contacts, 1, ROWS, NULL},
    {"touching", touching_reply, 2, ROWS, NULL},  {"events", take_events, 1, ONE_ROW, NULL},
    {"details", get_details, 1, ROWS, NULL},      {"eye", get_eye, 1, ROWS, NULL},
    {"movement", get_movement, 1, ONE_ROW, NULL}, {0}};
