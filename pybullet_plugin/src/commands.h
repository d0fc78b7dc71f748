/* A command takes its numbers from the session's `request`, and adds to its `reply`. */
#ifndef AMBLE_PLUGIN_COMMANDS_H
#define AMBLE_PLUGIN_COMMANDS_H

#include "session.h"

typedef enum layout {
    ONE_ROW,
    ROWS,    /* any number, each starting with a character's handle */
    OPEN_END /* one row, followed by numbers that the command checks itself */
} layout;

typedef struct command {
    const char *name;
    amble_result (*run)(session *s, const double *row);
    size_t width;
    layout layout;
    amble_result (*check)(const double *row); /* for ROWS, or null: whatever else could make `run` fail */
} command;

/* Each ends with a null name. docs/pybullet-plugin.md lists them. */
extern const command input_commands[], reading_commands[], query_commands[], rollback_commands[],
    surface_commands[], move_commands[], attachment_commands[], trip_commands[], survey_commands[],
    obstacle_commands[];

amble_result commands_run(session *s, const char *text);

/* By the handle that starts a row. A stale one gives null, or an id of 0, which the controller refuses. */
amb_body *body_in(const session *s, const double *row);
amble_character_id id_in(const session *s, const double *row);
amble_result require_character(const session *s, const double *row);

amble_result touching_reply(session *s, const double *row);

/* Checks that the request's numbers from `first` on are all handles. */
amble_result require_characters(const session *s, size_t first);

enum { ALL_LINKS = -2 };
/* Checks a body's id and a link's index or ALL_LINKS, and gives the range of links. */
amble_result links_named(session *s, double body, double link, int *first, int *last);

/* Stores the settings that the command names. Their values are the request's last, from `first` on. */
amble_result settings_store(session *s, size_t first, amble_settings *settings);
amble_result settings_reply(session *s, const amble_settings *settings);
amble_result settings_names(session *s, const double *row);

static inline amble_result reply_with(session *s, const void *bytes, size_t size) {
    if (!RESERVE(s->reply, s->reply.count + size + 1)) return amb_no_memory();
    memcpy(s->reply.items + s->reply.count, bytes, size);
    s->reply.count += size;
    return amb_ok();
}

#define XYZ(v) (v).x, (v).y, (v).z
#define BODY_AND_LINK(object) body_of(object), link_of(object)
#define REPLY(s, ...) reply_with(s, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

static inline bool is_whole(double value, double low, double high) {
    return value >= low && value <= high && value == floor(value);
}

#endif
