/* A command takes its numbers from the session's `request`, and adds to its `reply`. */
#ifndef AMBLE_PLUGIN_COMMANDS_H
#define AMBLE_PLUGIN_COMMANDS_H

#include "session.h"

amble_result commands_run(session *s, const char *text);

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

#define REPLY(s, ...) reply_with(s, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

static inline bool is_whole(double value, double low, double high) {
    return value >= low && value <= high && value == floor(value);
}

#endif
