#include "robotics.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

static const struct {
    const char *name, *complaint;
    size_t offset;
} functions[] = {
#define RB_ENTRY(result, name, parameters)                                                                   \
    {"b3" #name, "this build of Bullet does not export b3" #name, offsetof(robotics, name)},
    RB_FUNCTIONS(RB_ENTRY)
#undef RB_ENTRY
};

const char *robotics_open(robotics *api, rb_client client) {
    /* A process may hold several Bullets, and Python keeps pybullet's symbols private. The client is a C++
     * object, so its first word points at a virtual table inside the right one. */
    Dl_info host;
    if (!dladdr(*(void **)client, &host)) return "cannot find the library that loaded the plugin";
    void *library = dlopen(host.dli_fname, RTLD_NOW | RTLD_NOLOAD);
    if (!library) library = dlopen(NULL, RTLD_NOW); /* Bullet is linked into the program */

    const char *complaint = NULL;
    for (size_t i = 0; i < sizeof functions / sizeof *functions && !complaint; i++) {
        void *address = dlsym(library, functions[i].name);
        memcpy((char *)api + functions[i].offset, (const void *)&address, sizeof address);
        if (!address) complaint = functions[i].complaint;
    }
    dlclose(library);
    api->client = client;
    return complaint;
}

bool robotics_read_base(const robotics *api, rb_status state, const double **pose, const double **motion) {
    return api->GetStatusType(state) == RB_STATE_READ &&
           api->GetStatusActualState(state, NULL, NULL, NULL, NULL, pose, motion, NULL);
}

bool robotics_read_dynamics(const robotics *api, int body, int link, rb_dynamics *dynamics) {
    rb_status status = robotics_run(api, api->GetDynamicsInfoCommandInit(api->client, body, link));
    return api->GetStatusType(status) == RB_DYNAMICS_READ && api->GetDynamicsInfo(status, dynamics);
}

rb_shapes robotics_read_shapes(const robotics *api, int body, int link) {
    rb_shapes shapes = {0};
    rb_status status = robotics_run(api, api->InitRequestCollisionShapeInformation(api->client, body, link));
    if (api->GetStatusType(status) == RB_SHAPES_READ) api->GetCollisionShapeInformation(api->client, &shapes);
    return shapes;
}

rb_points robotics_read_contacts(const robotics *api, int body, int other, int link) {
    rb_command command = api->InitRequestContactPointInformation(api->client);
    api->SetContactFilterBodyA(command, body);
    if (other >= 0) {
        api->SetContactFilterBodyB(command, other);
        api->SetContactFilterLinkB(command, link);
    }
    robotics_run(api, command);
    rb_points points = {0};
    api->GetContactPointInformation(api->client, &points);
    return points;
}

void robotics_set_groups(const robotics *api, int body, int link, int group, int mask) {
    rb_command command = api->CollisionFilterCommandInit(api->client);
    api->SetCollisionFilterGroupMask(command, body, link, group, mask);
    robotics_run(api, command);
}
