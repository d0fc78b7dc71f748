/* The commands that clients send, each a thin call into the public API. docs/pybullet.md lists them. */
#include "commands.h"

enum { PUSH_WIDTH = 8 };

#define XYZ(v) (v).x, (v).y, (v).z
#define BODY_AND_LINK(object) body_of(object), link_of(object)

/* Clients know a character by a handle that fits in a double: its body's id, plus this for each character
 * made before it and itself. */
static const uint64_t handle_stride = MAX_BODY_ID + 1;

static amb_body *body_in(const session *s, const double *row) {
    if (!is_whole(row[0], 0, 0x1p53)) return NULL;
    size_t id = (size_t)((uint64_t)row[0] % handle_stride);
    amb_body *body = id < s->bodies.count ? s->bodies.items[id].character : NULL;
    return body && body->handle == row[0] ? body : NULL;
}

/* A stale handle gives 0, which the controller refuses. */
static amble_character_id id_in(const session *s, const double *row) {
    const amb_body *body = body_in(s, row);
    return body ? body->character : 0;
}

static amble_result require_character(const session *s, const double *row) {
    return body_in(s, row) ? amb_ok()
                           : amb_fail(AMBLE_STALE_ID, "the handle names no character in this world");
}

/* ---- Settings. ---- */

static amble_result settings_from_preset(session *s, size_t preset_at, amble_settings *settings) {
    double preset = s->request.items[preset_at];
    AMB_REQUIRE(is_whole(preset, 0, INT16_MAX), "there is no such preset");
    AMB_TRY(amble_settings_init(settings, (amble_preset)preset, s->units_per_metre));
    return settings_store(s, preset_at + 1, settings);
}

static amble_result defaults(session *s, const double *row) {
    (void)row;
    AMBLE_SIZED(amble_settings, settings);
    AMB_TRY(settings_from_preset(s, 0, &settings));
    return settings_reply(s, &settings);
}

static amble_result get_settings(session *s, const double *row) {
    AMBLE_SIZED(amble_settings, settings);
    AMB_TRY(amble_character_get_settings(s->world, id_in(s, row), &settings));
    return settings_reply(s, &settings);
}

static amble_result configure(session *s, const double *row) {
    AMBLE_SIZED(amble_settings, settings);
    AMB_TRY(amble_character_get_settings(s->world, id_in(s, row), &settings));
    AMB_TRY(settings_store(s, 1, &settings));
    return amble_character_set_settings(s->world, id_in(s, row), &settings);
}

/* ---- The session, and making characters. ---- */

static amble_result get_session(session *s, const double *row) {
    (void)row;
    return REPLY(s, s->token, s->resets);
}

static amble_result units(session *s, const double *row) {
    if (row[0] == s->units_per_metre) return amb_ok();
    if (s->made) return amb_fail(AMBLE_BUSY, "the units cannot change once a character has been made");
    return session_start_world(s, row[0]);
}

static amble_result create(session *s, const double *row) {
    AMB_REQUIRE(is_whole(row[0], 0, MAX_BODY_ID), "a body's id must be from 0 to 1,000,000");
    AMB_REQUIRE(is_whole(row[7], AMBLE_KINEMATIC, AMBLE_DYNAMIC), "the mode must be kinematic or dynamic");
    AMBLE_SIZED(amble_settings, settings);
    AMB_TRY(settings_from_preset(s, 8, &settings));
    amble_character_def def = amble_default_character_def();
    def.settings = &settings;
    def.position = from_array(row + 1);
    def.facing = from_array(row + 4);
    def.mode = (amble_mode)row[7];
    if (!RESERVE(s->reply, 2 * sizeof(double))) return amb_no_memory();
    amble_character_id id = 0;
    s->adopting = (int)row[0];
    AMB_TRY(amble_character_create(s->world, &def, &id));
    amb_body *body = s->bodies.items[s->adopting].character;
    body->character = id;
    body->handle = (double)(++s->made * handle_stride + (uint64_t)body->id);
    return REPLY(s, body->handle);
}

/* ---- Input. ---- */

static amble_result move(session *s, const double *row) {
    return amble_character_move(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result drive(session *s, const double *row) {
    return amble_character_drive(s->world, id_in(s, row), row[1], row[2]);
}
static amble_result face(session *s, const double *row) {
    return amble_character_set_facing(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result jump(session *s, const double *row) {
    return amble_character_jump(s->world, id_in(s, row), row[1], NULL);
}
static amble_result jump_to_height(session *s, const double *row) {
    return amble_character_jump_to_height(s->world, id_in(s, row), row[1]);
}
static amble_result release_jump(session *s, const double *row) {
    return amble_character_release_jump(s->world, id_in(s, row));
}
static amble_result launch(session *s, const double *row) {
    return amble_character_launch(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result resize(session *s, const double *row) {
    return amble_character_resize(s->world, id_in(s, row), row[1], AMBLE_ANCHOR_FEET);
}
static amble_result crouch(session *s, const double *row) {
    return amble_character_crouch(s->world, id_in(s, row), row[1], AMBLE_ANCHOR_FEET);
}
static amble_result teleport(session *s, const double *row) {
    return amble_character_teleport(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result reset(session *s, const double *row) {
    return amble_character_reset(s->world, id_in(s, row));
}

static amble_result set_mode(session *s, const double *row) {
    AMB_REQUIRE(is_whole(row[1], AMBLE_KINEMATIC, AMBLE_DYNAMIC), "the mode must be kinematic or dynamic");
    return amble_character_set_mode(s->world, id_in(s, row), (amble_mode)row[1]);
}

static amble_result set_locomotion(session *s, const double *row) {
    AMB_REQUIRE(is_whole(row[1], AMBLE_WALKING, AMBLE_NO_CLIP),
                "locomotion must be walking, flying or no-clip");
    return amble_character_set_locomotion(s->world, id_in(s, row), (amble_locomotion)row[1]);
}

static amble_result ignore(session *s, const double *row) {
    const double all_links = -2;
    AMB_TRY(require_character(s, row));
    amb_body *body = body_in(s, row);
    rb_dynamics dynamics;
    if (!is_whole(row[1], 0, MAX_BODY_ID) ||
        !robotics_read_dynamics(&s->api, (int)row[1], RB_BASE, &dynamics))
        return amb_fail(AMBLE_NOT_FOUND, "there is no body with that id");
    int other = (int)row[1], links = dynamics.body_type == RB_MULTI_BODY ? scenery_link_count(s, other) : 0;
    if (links > PARTS_PER_BODY - 1) links = PARTS_PER_BODY - 1;
    AMB_REQUIRE(other != body->id, "a character cannot ignore itself");
    if (!is_whole(row[2], all_links, links - 1))
        return amb_fail(AMBLE_NOT_FOUND, "the body has no such link");
    for (int link = RB_BASE; link < links; link++)
        if (row[2] == all_links || row[2] == link)
            AMB_TRY(filters_ignore(s, body, object_of(other, link), row[3] != 0));
    return amb_ok();
}

/* ---- Reading. ---- */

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

static amble_result fits(session *s, const double *row) {
    amble_vec3 position = from_array(row + 1);
    bool room = false;
    AMB_TRY(amble_character_fits(s->world, id_in(s, row), &position, row[4], &room));
    return REPLY(s, room);
}

/* ---- Rollback. ---- */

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
    return amble_character_restore(s->world, id_in(s, row), row + 2, (size_t)row[1]);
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

typedef enum layout {
    ONE_ROW,
    ROWS,    /* any number, each starting with a character's handle */
    OPEN_END /* one row, followed by numbers that the command checks itself */
} layout;

static const struct command {
    const char *name;
    amble_result (*run)(session *s, const double *row);
    size_t width;
    layout layout;
} commands[] = {{"state", get_state, 1, ROWS},
                {"move", move, 4, ROWS},
                {"drive", drive, 3, ROWS},
                {"jump", jump, 2, ROWS},
                {"teleport", teleport, 4, ROWS},
                {"contacts", get_contacts, 1, ROWS},
                {"events", take_events, 1, ONE_ROW},
                {"face", face, 4, ONE_ROW},
                {"jump_to_height", jump_to_height, 2, ONE_ROW},
                {"release_jump", release_jump, 1, ONE_ROW},
                {"launch", launch, 4, ONE_ROW},
                {"resize", resize, 2, ONE_ROW},
                {"crouch", crouch, 2, ONE_ROW},
                {"reset", reset, 1, ONE_ROW},
                {"mode", set_mode, 2, ONE_ROW},
                {"locomotion", set_locomotion, 2, ONE_ROW},
                {"ignore", ignore, 4, ONE_ROW},
                {"fits", fits, 5, ONE_ROW},
                {"session", get_session, 0, ONE_ROW},
                {"units", units, 1, ONE_ROW},
                {"create", create, 9, OPEN_END},
                {"setting_names", settings_names, 0, ONE_ROW},
                {"defaults", defaults, 1, OPEN_END},
                {"settings", get_settings, 1, ONE_ROW},
                {"configure", configure, 1, OPEN_END},
                {"characters", list_characters, 0, ONE_ROW},
                {"save", save, 1, ONE_ROW},
                {"restore", restore, 2, OPEN_END},
                {"pushes", get_pushes, 0, ONE_ROW},
                {"set_pushes", set_pushes, 0, OPEN_END}};

/* Finds whatever could fail in a later row before the first one changes anything. */
static amble_result check_rows(session *s, const struct command *command) {
    AMB_REQUIRE(s->request.count % command->width == 0,
                "the numbers do not make whole rows for this command");
    for (const double *row = s->request.items; row < s->request.items + s->request.count;
         row += command->width) {
        AMB_TRY(require_character(s, row));
        AMB_REQUIRE(command->run != jump || row[1] >= 0, "a jump's speed must not be negative");
    }
    return amb_ok();
}

static amble_result run(session *s, const struct command *command) {
    size_t count = s->request.count;
    AMB_REQUIRE(command->layout != ONE_ROW || count == command->width,
                "wrong count of numbers for this command");
    AMB_REQUIRE(command->layout != OPEN_END || count >= command->width, "too few numbers for this command");
    /* Each command checks the first number of a row itself. */
    for (size_t i = 0; i < (command->layout == ROWS ? count : command->width); i++)
        AMB_REQUIRE(i % command->width == 0 || is_sane(s->request.items[i]), "every number" AMB_SANE_RULE);
    if (command->layout != ROWS) return command->run(s, s->request.items);
    if (count != command->width) AMB_TRY(check_rows(s, command));
    for (size_t at = 0; at < count; at += command->width) AMB_TRY(command->run(s, s->request.items + at));
    return amb_ok();
}

amble_result commands_run(session *s, const char *text) {
    size_t size = strcspn(text, " ");
    s->names = text + size;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strncmp(commands[i].name, text, size) == 0 && commands[i].name[size] == 0)
            return run(s, &commands[i]);
    return amb_fail(AMBLE_NOT_FOUND, "there is no command of that name");
}
