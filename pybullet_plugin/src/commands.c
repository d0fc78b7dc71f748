/* Finds and checks a command, and has those that make characters and set them up. */
#include "commands.h"

/* Clients know a character by a handle that fits in a double: its body's id, plus this for each character
 * made before it and itself. */
static const uint64_t handle_stride = MAX_BODY_ID + 1;

amb_body *body_in(const session *s, const double *row) {
    if (!is_whole(row[0], 0, 0x1p53)) return NULL;
    size_t id = (size_t)((uint64_t)row[0] % handle_stride);
    amb_body *body = id < s->bodies.count ? s->bodies.items[id].character : NULL;
    return body && body->handle == row[0] ? body : NULL;
}

amble_character_id id_in(const session *s, const double *row) {
    const amb_body *body = body_in(s, row);
    return body ? body->character : 0;
}

amble_result require_character(const session *s, const double *row) {
    return body_in(s, row) ? amb_ok()
                           : amb_fail(AMBLE_STALE_ID, "the handle names no character in this world");
}

amble_result require_characters(const session *s, size_t first) {
    for (size_t i = first; i < s->request.count; i++) AMB_TRY(require_character(s, s->request.items + i));
    return amb_ok();
}

amble_result links_named(session *s, double body, double link, int *first, int *last) {
    rb_dynamics dynamics;
    if (!is_whole(body, 0, MAX_BODY_ID) || !robotics_read_dynamics(&s->api, (int)body, RB_BASE, &dynamics))
        return amb_fail(AMBLE_NOT_FOUND, "there is no body with that id");
    int links = dynamics.body_type == RB_MULTI_BODY ? scenery_link_count(s, (int)body) : 0;
    if (links > PARTS_PER_BODY - 1) links = PARTS_PER_BODY - 1;
    if (!is_whole(link, ALL_LINKS, links - 1)) return amb_fail(AMBLE_NOT_FOUND, "the body has no such link");
    *first = link == ALL_LINKS ? RB_BASE : (int)link;
    *last = link == ALL_LINKS ? links - 1 : (int)link;
    return amb_ok();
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
    if (s->surfaces.count) return amb_fail(AMBLE_BUSY, "the units cannot change once a surface has been set");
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
    if (s->navigator) amble_navigator_add(s->navigator, id);
    body->handle = (double)(++s->made * handle_stride + (uint64_t)body->id);
    return REPLY(s, body->handle);
}

static const command own_commands[] = {
    {"session", get_session, 0, ONE_ROW, NULL},  {"units", units, 1, ONE_ROW, NULL},
    {"create", create, 9, OPEN_END, NULL},       {"setting_names", settings_names, 0, ONE_ROW, NULL},
    {"defaults", defaults, 1, OPEN_END, NULL},   {"settings", get_settings, 1, ONE_ROW, NULL},
    {"configure", configure, 1, OPEN_END, NULL}, {0}};

/* Finds whatever could fail in a later row before the first one changes anything. */
static amble_result check_rows(session *s, const command *c) {
    AMB_REQUIRE(s->request.count % c->width == 0, "the numbers do not make whole rows for this command");
    for (const double *row = s->request.items; row < s->request.items + s->request.count; row += c->width) {
        AMB_TRY(require_character(s, row));
        if (c->check) AMB_TRY(c->check(row));
    }
    return amb_ok();
}

static amble_result run(session *s, const command *c) {
    size_t count = s->request.count;
    AMB_REQUIRE(c->layout != ONE_ROW || count == c->width, "wrong count of numbers for this command");
    AMB_REQUIRE(c->layout != OPEN_END || count >= c->width, "too few numbers for this command");
    /* Each command checks the first number of a row itself. */
    for (size_t i = 0; i < (c->layout == ROWS ? count : c->width); i++)
        AMB_REQUIRE(i % c->width == 0 || is_sane(s->request.items[i]), "every number" AMB_SANE_RULE);
    if (c->layout != ROWS) return c->run(s, s->request.items);
    if (count != c->width) AMB_TRY(check_rows(s, c));
    for (size_t at = 0; at < count; at += c->width) AMB_TRY(c->run(s, s->request.items + at));
    return amb_ok();
}

amble_result commands_run(session *s, const char *text) {
    size_t size = strcspn(text, " ");
    s->names = text + size;
    static const command *const lists[] = {input_commands,  reading_commands,    query_commands,
                                           own_commands,    rollback_commands,   surface_commands,
                                           move_commands,   attachment_commands, trip_commands,
                                           survey_commands, obstacle_commands};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        for (const command *c = lists[i]; c->name; c++)
            if (c->name[0] == text[0] && strncmp(c->name, text, size) == 0 && c->name[size] == 0)
                return run(s, c);
    return amb_fail(AMBLE_NOT_FOUND, "there is no command of that name");
}
