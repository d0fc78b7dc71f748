/* Calls Amble's plugin from a program on Bullet's robotics C API. docs/pybullet.md lists the commands. */
#ifndef AMBLE_PLUGIN_H
#define AMBLE_PLUGIN_H

#include <SharedMemory/PhysicsClientC_API.h>
#include <SharedMemory/SharedMemoryPublic.h>

#include <stddef.h>
#include <string.h>

typedef struct amble_plugin {
    b3PhysicsClientHandle client;
    int id;          /* negative if the server could not load it */
    char error[256]; /* why the last call failed */
} amble_plugin;

/* Where things are in the reply to "state". */
enum {
    AMBLE_PLUGIN_POSITION = 0,
    AMBLE_PLUGIN_VELOCITY = 3,
    AMBLE_PLUGIN_FACING = 6,
    AMBLE_PLUGIN_GROUND_STATE = 18,
    AMBLE_PLUGIN_STATE_WIDTH = 31
};

/* Never unload the plugin: Bullet then crashes on loading any other. Disconnecting frees it. */
static inline amble_plugin amble_plugin_load(b3PhysicsClientHandle client, const char *absolute_path) {
    amble_plugin plugin = {client, -1, ""};
    b3SharedMemoryCommandHandle command = b3CreateCustomCommand(client);
    b3CustomCommandLoadPlugin(command, absolute_path);
    plugin.id = b3GetStatusPluginUniqueId(b3SubmitClientCommandAndWaitStatus(client, command));
    return plugin;
}

static inline int amble_plugin_send(amble_plugin *plugin, const char *name, const double *numbers,
                                    size_t count) {
    b3SharedMemoryCommandHandle command = b3CreateCustomCommand(plugin->client);
    b3CustomCommandExecutePluginCommand(command, plugin->id, name);
    b3CustomCommandExecuteAddIntArgument(command, 0);
    for (size_t i = 0; i < count; i++) {
        int halves[2];
        memcpy(halves, &numbers[i], sizeof halves);
        b3CustomCommandExecuteAddIntArgument(command, halves[0]);
        b3CustomCommandExecuteAddIntArgument(command, halves[1]);
    }
    return b3GetStatusPluginCommandResult(b3SubmitClientCommandAndWaitStatus(plugin->client, command));
}

/* Runs a command, and copies up to `capacity` bytes of its reply. Returns the reply's whole size, or on
 * failure a negative number, with the cause in `error`. */
static inline int amble_plugin_call(amble_plugin *plugin, const char *name, const double *numbers,
                                    size_t count, void *reply, size_t capacity) {
    const size_t most = (B3_MAX_PLUGIN_ARG_SIZE - 1) / 2;
    int result = 0;
    for (; count > most && result >= 0; numbers += most, count -= most)
        result = amble_plugin_send(plugin, "more", numbers, most);
    if (result >= 0) result = amble_plugin_send(plugin, name, numbers, count);

    const char unanswered[] = "the plugin is not loaded";
    struct b3UserDataValue data = {0, sizeof unanswered, unanswered};
    if (result == 0) return 0;
    if (result != -1) b3GetStatusPluginCommandReturnData(plugin->client, &data);
    if (result < 0) {
        reply = plugin->error;
        capacity = sizeof plugin->error - 1;
    }
    if (reply)
        memcpy(reply, data.m_data1, (size_t)data.m_length < capacity ? (size_t)data.m_length : capacity);
    return result;
}

#endif
