/* The part of Bullet's robotics C API that the plugin uses. It is declared here and looked up at run time, so
 * that one binary needs no Bullet package and serves float and double hosts alike. tests/declarations.cpp
 * checks it against Bullet's headers. */
#ifndef AMBLE_PLUGIN_ROBOTICS_H
#define AMBLE_PLUGIN_ROBOTICS_H

#include <stdbool.h>

enum {
    RB_MAGIC_NUMBER = 202010061,
    RB_BASE = -1, /* as a link's index */
    RB_MAX_LINKS = 127,
    RB_MAX_ARGUMENTS = 128,
    RB_TEXT_SIZE = 1024,
    RB_WORLD_FRAME = 2,
    RB_SHAPE_CREATED = 80,
    RB_SHAPES_READ = 96,
    RB_STATE_READ = 21,
    RB_DYNAMICS_READ = 77,
    RB_OVERLAPS_READ = 41
};
enum { RB_MULTI_BODY = 2, RB_SOFT_BODY = 3 };
enum { RB_DEFAULT_GROUP = 1, RB_STATIC_GROUP = 2 };
enum { RB_DYNAMIC = 0, RB_KINEMATIC = 2 };
enum { RB_ASLEEP = 2, RB_WAKE_UP = 4 };
enum { RB_SPHERE = 2, RB_BOX = 3, RB_CYLINDER = 4, RB_CAPSULE = 7 };
enum { RB_REVOLUTE = 0, RB_PRISMATIC = 1, RB_SPHERICAL = 2, RB_PLANAR = 3, RB_FIXED = 4 };
enum { RB_RESET = 0, RB_BODY_ADDED = 1, RB_BODY_REMOVED = 2, RB_DYNAMICS_CHANGED = 5, RB_MOVED = 7 };

typedef struct rb_client_tag *rb_client;
typedef struct rb_command_tag *rb_command;
typedef struct rb_status_tag *rb_status;

typedef struct rb_data {
    int type, length;
    const char *bytes;
} rb_data;

typedef struct rb_notification {
    int type;
    union {
        struct {
            int body, link;
            double position[3]; /* RB_MOVED only */
        } about;
        char largest[272];
    } detail;
} rb_notification;

typedef struct rb_context {
    rb_client client;
    void *user;
    rb_data *reply;
    struct {
        const void *events;
        int count;
    } devices[3];
    const rb_notification *notifications;
    int notification_count;
} rb_context;

typedef struct rb_arguments {
    char text[RB_TEXT_SIZE];
    int int_count;
    int ints[RB_MAX_ARGUMENTS];
} rb_arguments;

/* Bullet fills the structs below whole, so each keeps room for the fields that we do not read. */
typedef struct rb_parameters {
    double step, clock, gravity[3];
    int substeps;
    double unread[64];
} rb_parameters;

typedef struct rb_dynamics {
    double mass, inertia[3];
    double inertial_frame_and_friction[13];
    int activation, body_type;
    double angular_damping, linear_damping, thresholds[2];
    int friction_anchor;
    double margin;
    int dynamic_type;
} rb_dynamics;

typedef struct rb_joint {
    char names[2][RB_TEXT_SIZE];
    int type;
    int indices_and_flags[4];
    double limits_and_frames[20];
    double axis[3];
    int parent;
    int sizes[2];
} rb_joint;

typedef struct rb_link_state {
    double position[3], rotation[4];
    double inertial_frame[7];
    double joint_position[3], joint_rotation[4];
    double velocity[3], spin[3];
    double bounds[6];
} rb_link_state;

typedef struct rb_shape {
    int body, link, type;
    double dimensions[3];
    double frame[7];
    char file[RB_TEXT_SIZE];
} rb_shape;

typedef struct rb_shapes {
    int count;
    const rb_shape *items;
} rb_shapes;

typedef struct rb_overlap {
    int body, link;
} rb_overlap;

typedef struct rb_overlaps {
    int count;
    const rb_overlap *items;
} rb_overlaps;

typedef struct rb_point {
    int flags, body_a, body_b, link_a, link_b;
    double on_a[3], on_b[3], normal[3]; /* from b toward a */
    double distance, force;
    double friction[8];
} rb_point;

typedef struct rb_points {
    int count;
    const rb_point *items;
} rb_points;

typedef struct rb_ray_hit {
    double fraction;
    int body, link;
    double position[3], normal[3];
} rb_ray_hit;

typedef struct rb_ray_hits {
    int count;
    const rb_ray_hit *items;
} rb_ray_hits;

/* X(result, name without "b3", parameters) */
#define RB_FUNCTIONS(X)                                                                                      \
    X(rb_status, SubmitClientCommandAndWaitStatus, (rb_client, rb_command))                                  \
    X(int, GetStatusType, (rb_status))                                                                       \
    X(rb_command, InitRequestPhysicsParamCommand, (rb_client))                                               \
    X(int, GetStatusPhysicsSimulationParameters, (rb_status, rb_parameters *))                               \
    X(rb_command, RequestActualStateCommandInit, (rb_client, int))                                           \
    X(int, RequestActualStateCommandComputeLinkVelocity, (rb_command, int))                                  \
    X(int, RequestActualStateCommandComputeForwardKinematics, (rb_command, int))                             \
    X(int, GetStatusActualState,                                                                             \
      (rb_status, int *, int *, int *, const double **, const double **, const double **, const double **))  \
    X(int, GetLinkState, (rb_client, rb_status, int, rb_link_state *))                                       \
    X(rb_command, GetDynamicsInfoCommandInit, (rb_client, int, int))                                         \
    X(int, GetDynamicsInfo, (rb_status, rb_dynamics *))                                                      \
    X(rb_command, InitSyncBodyInfoCommand, (rb_client))                                                      \
    X(int, GetNumJoints, (rb_client, int))                                                                   \
    X(int, GetJointInfo, (rb_client, int, int, rb_joint *))                                                  \
    X(rb_command, InitRequestCollisionShapeInformation, (rb_client, int, int))                               \
    X(void, GetCollisionShapeInformation, (rb_client, rb_shapes *))                                          \
    X(rb_command, RequestCollisionInfoCommandInit, (rb_client, int))                                         \
    X(int, GetStatusAABB, (rb_status, int, double *, double *))                                              \
    X(rb_command, InitAABBOverlapQuery, (rb_client, const double *, const double *))                         \
    X(void, GetAABBOverlapResults, (rb_client, rb_overlaps *))                                               \
    X(rb_command, CreateCollisionShapeCommandInit, (rb_client))                                              \
    X(int, CreateCollisionShapeAddCapsule, (rb_command, double, double))                                     \
    X(int, GetStatusCollisionShapeUniqueId, (rb_status))                                                     \
    X(rb_command, InitClosestDistanceQuery, (rb_client))                                                     \
    X(void, SetClosestDistanceFilterCollisionShapeA, (rb_command, int))                                      \
    X(void, SetClosestDistanceFilterCollisionShapePositionA, (rb_command, const double *))                   \
    X(void, SetClosestDistanceFilterCollisionShapeOrientationA, (rb_command, const double *))                \
    X(void, SetClosestDistanceFilterBodyB, (rb_command, int))                                                \
    X(void, SetClosestDistanceFilterLinkB, (rb_command, int))                                                \
    X(void, SetClosestDistanceThreshold, (rb_command, double))                                               \
    X(rb_command, InitRequestContactPointInformation, (rb_client))                                           \
    X(void, SetContactFilterBodyA, (rb_command, int))                                                        \
    X(void, GetContactPointInformation, (rb_client, rb_points *))                                            \
    X(rb_command, CreateRaycastCommandInit, (rb_client, double, double, double, double, double, double))     \
    X(void, RaycastBatchSetReportHitNumber, (rb_command, int))                                               \
    X(void, GetRaycastInformation, (rb_client, rb_ray_hits *))                                               \
    X(rb_command, ApplyExternalForceCommandInit, (rb_client))                                                \
    X(void, ApplyExternalForce, (rb_command, int, int, const double *, const double *, int))                 \
    X(rb_command, CreatePoseCommandInit, (rb_client, int))                                                   \
    X(int, CreatePoseCommandSetBasePosition, (rb_command, double, double, double))                           \
    X(int, CreatePoseCommandSetBaseOrientation, (rb_command, double, double, double, double))                \
    X(int, CreatePoseCommandSetBaseLinearVelocity, (rb_command, const double *))                             \
    X(int, CreatePoseCommandSetBaseScaling, (rb_command, double *))                                          \
    X(rb_command, InitChangeDynamicsInfo, (rb_client))                                                       \
    X(int, ChangeDynamicsInfoSetMass, (rb_command, int, int, double))                                        \
    X(int, ChangeDynamicsInfoSetLocalInertiaDiagonal, (rb_command, int, int, const double *))                \
    X(int, ChangeDynamicsInfoSetDynamicType, (rb_command, int, int, int))                                    \
    X(int, ChangeDynamicsInfoSetLateralFriction, (rb_command, int, int, double))                             \
    X(int, ChangeDynamicsInfoSetLinearDamping, (rb_command, int, double))                                    \
    X(int, ChangeDynamicsInfoSetMaxJointVelocity, (rb_command, int, double))                                 \
    X(int, ChangeDynamicsInfoSetActivationState, (rb_command, int, int))                                     \
    X(int, CreateCollisionShapeAddBox, (rb_command, const double *))                                         \
    X(int, CreateCollisionShapeAddCylinder, (rb_command, double, double))                                    \
    X(int, CreatePoseCommandSetBaseAngularVelocity, (rb_command, const double *))                            \
    X(rb_command, InitPerformCollisionDetectionCommand, (rb_client))                                         \
    X(void, SetClosestDistanceFilterBodyA, (rb_command, int))                                                \
    X(void, SetContactFilterBodyB, (rb_command, int))                                                        \
    X(void, SetContactFilterLinkB, (rb_command, int))                                                        \
    X(int, CreatePoseCommandSetQ, (rb_command, int, const double *, const int *))                            \
    X(rb_command, InitUpdateVisualShape2, (rb_client, int, int, int))                                        \
    X(void, UpdateVisualShapeRGBAColor, (rb_command, const double *))                                        \
    X(rb_command, CollisionFilterCommandInit, (rb_client))                                                   \
    X(void, SetCollisionFilterPair, (rb_command, int, int, int, int, int))                                   \
    X(void, SetCollisionFilterGroupMask, (rb_command, int, int, int, int))

typedef struct robotics {
    rb_client client;
// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration
#define RB_MEMBER(result, name, parameters) result(*name) parameters;
    RB_FUNCTIONS(RB_MEMBER)
#undef RB_MEMBER
} robotics;

/* Finds the functions in the library that made `client`. Returns null, or why it could not. */
const char *robotics_open(robotics *api, rb_client client);

/* Runs a command. What its status points to lasts until the next one. */
static inline rb_status robotics_run(const robotics *api, rb_command command) {
    return api->SubmitClientCommandAndWaitStatus(api->client, command);
}

/* Position and quaternion, then velocity and spin, of a body's base. False if there is no such body. */
bool robotics_read_base(const robotics *api, rb_status state, const double **pose, const double **motion);

bool robotics_read_dynamics(const robotics *api, int body, int link, rb_dynamics *dynamics);

/* The solver's, from the last search for collisions. `other` may be -1 for any body, and then `link` is
 * ignored. */
rb_points robotics_read_contacts(const robotics *api, int body, int other, int link);

void robotics_set_groups(const robotics *api, int body, int link, int group, int mask);

/* Of a multibody only. */
rb_shapes robotics_read_shapes(const robotics *api, int body, int link);

#endif
