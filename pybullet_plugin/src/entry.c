/* The functions that Bullet's plugin manager calls, and the two ways in which a command travels.
 *
 * A command is a name in the text argument, and doubles. The first int is the session's token, or 0.
 * - Any client packs the doubles into the other ints, as Bullet cuts floats short. "more" queues doubles for
 *   the next command. The reply comes as return data.
 * - A client in the server's process may put "@" before the name, and send a `direct_call` in the ints. This
 *   is for Python, where return data costs an object for each byte.
 * The result is the reply's size in bytes; or, with a message for a reply, -1 less an amble_code. */
#include "commands.h"

#include <time.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

enum { MAX_REQUEST_DOUBLES = 1 << 23 };

typedef struct direct_call {
    uint64_t process, request, request_doubles, reply, reply_capacity;
} direct_call;

EXPORT int initPlugin(rb_context *context) {
    session *s = calloc(1, sizeof *s);
    context->user = s;
    if (!s) return 0;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    s->token = (int)((now.tv_nsec ^ now.tv_sec) & 0x3fffffff) + 1;
    s->process = (uint64_t)getpid();
    s->clock = -1;
    s->joints_stale = true;
    /* A plugin that refuses to load cannot say why, so each command will. */
    s->broken = robotics_open(&s->api, context->client);
    amble_result started = session_start_world(s, 1);
    if (started.code != AMBLE_OK) s->broken = started.message;
    return RB_MAGIC_NUMBER;
}

EXPORT void exitPlugin(rb_context *context) {
    session_free(context->user);
    context->user = NULL;
}

EXPORT int preTickPluginCallback(rb_context *context) {
    session *s = context->user;
    if (s->made) session_before_substep(s);
    return 0;
}

EXPORT int postTickPluginCallback(rb_context *context) {
    session *s = context->user;
    if (s->made) session_after_substep(s);
    return 0;
}

EXPORT int processNotifications(rb_context *context) {
    for (int i = 0; i < context->notification_count; i++)
        session_notify(context->user, &context->notifications[i]);
    return 0;
}

static amble_result queue_doubles(session *s, const void *doubles, size_t count) {
    AMB_REQUIRE(count <= MAX_REQUEST_DOUBLES - s->request.count, "a command holds at most 8,388,608 numbers");
    if (!RESERVE(s->request, s->request.count + count + 1)) return amb_no_memory();
    if (count) memcpy(s->request.items + s->request.count, doubles, count * sizeof(double));
    s->request.count += count;
    return amb_ok();
}

static void *address(uint64_t number) {
    return (void *)(uintptr_t)number; // NOLINT(performance-no-int-to-ptr): it came as ints
}

static amble_result take_direct_call(session *s, const rb_arguments *arguments, direct_call *call) {
    direct_call given;
    AMB_REQUIRE(arguments->int_count == 1 + sizeof given / sizeof(int), "a direct call needs 11 ints");
    memcpy(&given, &arguments->ints[1], sizeof given);
    /* A fork has a copy of the client's memory too, so the first process's id goes on serving there. */
    AMB_REQUIRE(given.process == s->process || given.process == (uint64_t)getpid(),
                "a direct call must come from the server's process");
    *call = given;
    return amb_ok();
}

static amble_result serve(session *s, const rb_arguments *arguments, direct_call *call) {
    const char *name = arguments->text;
    int ints = arguments->int_count;
    if (name[0] == '@') AMB_TRY(take_direct_call(s, arguments, call));
    if (s->broken) return amb_fail(AMBLE_UNSUPPORTED, s->broken);
    if (ints > 0 && arguments->ints[0] != 0 && arguments->ints[0] != s->token)
        return amb_fail(AMBLE_MISMATCH, "the client was disconnected, and its id now stands for another");
    if (name[0] == '@') {
        AMB_TRY(queue_doubles(s, address(call->request), call->request_doubles));
        return commands_run(s, name + 1);
    }
    AMB_REQUIRE(ints == 0 || ints % 2 == 1, "the ints must be a token, then two for each double");
    AMB_TRY(queue_doubles(s, &arguments->ints[1], (size_t)ints / 2));
    return strcmp(name, "more") == 0 ? amb_ok() : commands_run(s, name);
}

EXPORT int executePluginCommand(rb_context *context, const rb_arguments *arguments) {
    session *s = context->user;
    direct_call call = {0};
    s->reply.count = 0;
    s->host_epoch = ++s->epoch;
    amble_result result = serve(s, arguments, &call);
    bool done = result.code == AMBLE_OK;
    if (!done || strcmp(arguments->text, "more") != 0) s->request.count = 0;

    const char *reply = done ? s->reply.items : result.message;
    size_t size = done ? s->reply.count : strlen(reply) + 1;
    if (size && call.reply && size <= call.reply_capacity) {
        memcpy(address(call.reply), reply, size);
    } else if (size) {
        s->reply_data = (rb_data){.length = (int)size, .bytes = reply};
        context->reply = &s->reply_data;
    }
    return done ? (int)size : -1 - (int)result.code;
}
