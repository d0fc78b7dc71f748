/* Walks a character up five steps, through Bullet's robotics C API. Usage: stairs /path/to/libamble_plugin.so
 */
#include <amble_plugin.h>

#include <stdio.h>
#include <stdlib.h>

static const double origin[3] = {0, 0, 0}, unturned[4] = {0, 0, 0, 1};

static int add_body(b3PhysicsClientHandle client, b3SharedMemoryCommandHandle shape_command,
                    const double position[3]) {
    int shape = b3GetStatusCollisionShapeUniqueId(b3SubmitClientCommandAndWaitStatus(client, shape_command));
    b3SharedMemoryCommandHandle command = b3CreateMultiBodyCommandInit(client);
    b3CreateMultiBodyBase(command, 0, shape, -1, position, unturned, origin, unturned);
    return b3GetStatusBodyIndex(b3SubmitClientCommandAndWaitStatus(client, command));
}

static void add_box(b3PhysicsClientHandle client, const double half_extents[3], const double position[3]) {
    b3SharedMemoryCommandHandle command = b3CreateCollisionShapeCommandInit(client);
    b3CreateCollisionShapeAddBox(command, half_extents);
    add_body(client, command, position);
}

static void call(amble_plugin *amble, const char *name, const double *numbers, size_t count, double *reply,
                 size_t reply_count) {
    if (amble_plugin_call(amble, name, numbers, count, reply, reply_count * sizeof(double)) >= 0) return;
    fprintf(stderr, "%s: %s\n", name, amble->error);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s /path/to/libamble_plugin.so\n", argv[0]);
        return EXIT_FAILURE;
    }
    b3PhysicsClientHandle client = b3ConnectPhysicsDirect();
    amble_plugin amble = amble_plugin_load(client, argv[1]);

    b3SharedMemoryCommandHandle command = b3InitPhysicsParamCommand(client);
    b3PhysicsParamSetGravity(command, 0, 0, -9.81);
    b3SubmitClientCommandAndWaitStatus(client, command);
    add_box(client, (double[]){20, 20, 0.5}, (double[]){0, 0, -0.5});
    for (int i = 0; i < 5; i++)
        add_box(client, (double[]){5, 2, 0.09}, (double[]){6 + 0.3 * i, 0, 0.09 + 0.18 * i});

    /* A character needs a body with a capsule shape of its own, which the plugin sizes and places. */
    command = b3CreateCollisionShapeCommandInit(client);
    b3CreateCollisionShapeAddCapsule(command, 0.3, 1.2);
    int body = add_body(client, command, origin);
    /* The body, the feet, the facing, kinematic mode, the default preset, and a value for each name. */
    double hero = 0;
    call(&amble, "create step_height", (double[]){body, 0, 0, 0, 1, 0, 0, 0, 0, 0.25}, 10, &hero, 1);
    call(&amble, "move", (double[]){hero, 2, 0, 0}, 4, NULL, 0);

    for (int i = 0; i < 480; i++)
        b3SubmitClientCommandAndWaitStatus(client, b3InitStepSimulationCommand(client));

    double state[AMBLE_PLUGIN_STATE_WIDTH] = {0};
    call(&amble, "state", &hero, 1, state, AMBLE_PLUGIN_STATE_WIDTH);
    const double *feet = &state[AMBLE_PLUGIN_POSITION];
    static const char *const grounds[] = {"air", "steep", "walkable"};
    printf("%.3f %.3f %.3f %s\n", feet[0], feet[1], feet[2], grounds[(int)state[AMBLE_PLUGIN_GROUND_STATE]]);
    b3DisconnectSharedMemory(client);
    return EXIT_SUCCESS;
}
