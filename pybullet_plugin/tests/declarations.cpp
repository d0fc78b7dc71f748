// Compiles only if src/robotics.h agrees with Bullet's own headers.
#include "robotics.h"

#include <SharedMemory/PhysicsClientC_API.h>
#include <SharedMemory/plugins/b3PluginContext.h>

#include <cstddef>
#include <type_traits>

#define SAME_VALUE(ours, theirs) static_assert(static_cast<int>(ours) == static_cast<int>(theirs), #ours)
#define SAME_SIZE(ours, theirs) static_assert(sizeof(ours) == sizeof(theirs), #ours)
#define SAME_FIELD(ours, our_field, theirs, their_field)                                                     \
    static_assert(offsetof(ours, our_field) == offsetof(theirs, their_field), #ours "." #our_field)

SAME_VALUE(RB_MAGIC_NUMBER, SHARED_MEMORY_MAGIC_NUMBER);
SAME_VALUE(RB_MAX_ARGUMENTS, B3_MAX_PLUGIN_ARG_SIZE);
SAME_VALUE(RB_WORLD_FRAME, EF_WORLD_FRAME);
SAME_VALUE(RB_SHAPE_CREATED, CMD_CREATE_COLLISION_SHAPE_COMPLETED);
SAME_VALUE(RB_SHAPES_READ, CMD_COLLISION_SHAPE_INFO_COMPLETED);
SAME_VALUE(RB_STATE_READ, CMD_ACTUAL_STATE_UPDATE_COMPLETED);
SAME_VALUE(RB_DYNAMICS_READ, CMD_GET_DYNAMICS_INFO_COMPLETED);
SAME_VALUE(RB_OVERLAPS_READ, CMD_REQUEST_AABB_OVERLAP_COMPLETED);
SAME_VALUE(RB_MULTI_BODY, BT_MULTI_BODY);
SAME_VALUE(RB_SOFT_BODY, BT_SOFT_BODY);
SAME_VALUE(RB_DYNAMIC, eDynamic);
SAME_VALUE(RB_KINEMATIC, eKinematic);
SAME_VALUE(RB_WAKE_UP, eActivationStateWakeUp);
SAME_VALUE(RB_SPHERE, GEOM_SPHERE);
SAME_VALUE(RB_BOX, GEOM_BOX);
SAME_VALUE(RB_CYLINDER, GEOM_CYLINDER);
SAME_VALUE(RB_CAPSULE, GEOM_CAPSULE);
SAME_VALUE(RB_REVOLUTE, eRevoluteType);
SAME_VALUE(RB_PRISMATIC, ePrismaticType);
SAME_VALUE(RB_SPHERICAL, eSphericalType);
SAME_VALUE(RB_PLANAR, ePlanarType);
SAME_VALUE(RB_FIXED, eFixedType);
SAME_VALUE(RB_RESET, SIMULATION_RESET);
SAME_VALUE(RB_BODY_ADDED, BODY_ADDED);
SAME_VALUE(RB_BODY_REMOVED, BODY_REMOVED);
SAME_VALUE(RB_DYNAMICS_CHANGED, LINK_DYNAMICS_CHANGED);
SAME_VALUE(RB_MOVED, TRANSFORM_CHANGED);

SAME_SIZE(rb_data, b3UserDataValue);
SAME_FIELD(rb_data, length, b3UserDataValue, m_length);
SAME_FIELD(rb_data, bytes, b3UserDataValue, m_data1);

SAME_SIZE(rb_notification, b3Notification);
SAME_FIELD(rb_notification, detail.about.body, b3Notification, m_bodyArgs.m_bodyUniqueId);
SAME_FIELD(rb_notification, detail.about.body, b3Notification, m_linkArgs.m_bodyUniqueId);
SAME_FIELD(rb_notification, detail.about.position, b3Notification, m_transformChangeArgs.m_worldPosition);

SAME_FIELD(rb_context, user, b3PluginContext, m_userPointer);
SAME_FIELD(rb_context, reply, b3PluginContext, m_returnData);
SAME_FIELD(rb_context, notifications, b3PluginContext, m_notifications);
SAME_FIELD(rb_context, notification_count, b3PluginContext, m_numNotifications);

SAME_FIELD(rb_arguments, int_count, b3PluginArguments, m_numInts);
SAME_FIELD(rb_arguments, ints, b3PluginArguments, m_ints);

static_assert(sizeof(rb_parameters) >= sizeof(b3PhysicsSimulationParameters), "rb_parameters");
SAME_FIELD(rb_parameters, step, b3PhysicsSimulationParameters, m_deltaTime);
SAME_FIELD(rb_parameters, clock, b3PhysicsSimulationParameters, m_simulationTimestamp);
SAME_FIELD(rb_parameters, gravity, b3PhysicsSimulationParameters, m_gravityAcceleration);
SAME_FIELD(rb_parameters, substeps, b3PhysicsSimulationParameters, m_numSimulationSubSteps);

SAME_SIZE(rb_dynamics, b3DynamicsInfo);
SAME_FIELD(rb_dynamics, mass, b3DynamicsInfo, m_mass);
SAME_FIELD(rb_dynamics, inertia, b3DynamicsInfo, m_localInertialDiagonal);
SAME_FIELD(rb_dynamics, activation, b3DynamicsInfo, m_activationState);
SAME_FIELD(rb_dynamics, body_type, b3DynamicsInfo, m_bodyType);
SAME_FIELD(rb_dynamics, linear_damping, b3DynamicsInfo, m_linearDamping);
SAME_FIELD(rb_dynamics, margin, b3DynamicsInfo, m_collisionMargin);
SAME_FIELD(rb_dynamics, dynamic_type, b3DynamicsInfo, m_dynamicType);

SAME_SIZE(rb_joint, b3JointInfo);
SAME_FIELD(rb_joint, type, b3JointInfo, m_jointType);
SAME_FIELD(rb_joint, axis, b3JointInfo, m_jointAxis);
SAME_FIELD(rb_joint, parent, b3JointInfo, m_parentIndex);

SAME_SIZE(rb_link_state, b3LinkState);
SAME_FIELD(rb_link_state, rotation, b3LinkState, m_worldOrientation);
SAME_FIELD(rb_link_state, joint_position, b3LinkState, m_worldLinkFramePosition);
SAME_FIELD(rb_link_state, velocity, b3LinkState, m_worldLinearVelocity);
SAME_FIELD(rb_link_state, spin, b3LinkState, m_worldAngularVelocity);

SAME_SIZE(rb_shape, b3CollisionShapeData);
SAME_FIELD(rb_shape, type, b3CollisionShapeData, m_collisionGeometryType);
SAME_FIELD(rb_shape, dimensions, b3CollisionShapeData, m_dimensions);
SAME_FIELD(rb_shape, frame, b3CollisionShapeData, m_localCollisionFrame);

SAME_SIZE(rb_shapes, b3CollisionShapeInformation);
SAME_FIELD(rb_shapes, items, b3CollisionShapeInformation, m_collisionShapeData);

SAME_SIZE(rb_overlap, b3OverlappingObject);
SAME_FIELD(rb_overlap, link, b3OverlappingObject, m_linkIndex);

SAME_SIZE(rb_overlaps, b3AABBOverlapData);
SAME_FIELD(rb_overlaps, items, b3AABBOverlapData, m_overlappingObjects);

SAME_SIZE(rb_point, b3ContactPointData);
SAME_FIELD(rb_point, body_b, b3ContactPointData, m_bodyUniqueIdB);
SAME_FIELD(rb_point, link_b, b3ContactPointData, m_linkIndexB);
SAME_FIELD(rb_point, on_b, b3ContactPointData, m_positionOnBInWS);
SAME_FIELD(rb_point, normal, b3ContactPointData, m_contactNormalOnBInWS);
SAME_FIELD(rb_point, distance, b3ContactPointData, m_contactDistance);
SAME_FIELD(rb_point, force, b3ContactPointData, m_normalForce);

SAME_SIZE(rb_points, b3ContactInformation);
SAME_FIELD(rb_points, items, b3ContactInformation, m_contactPointData);

SAME_SIZE(rb_ray_hit, b3RayHitInfo);
SAME_FIELD(rb_ray_hit, body, b3RayHitInfo, m_hitObjectUniqueId);
SAME_FIELD(rb_ray_hit, link, b3RayHitInfo, m_hitObjectLinkIndex);
SAME_FIELD(rb_ray_hit, position, b3RayHitInfo, m_hitPositionWorld);
SAME_FIELD(rb_ray_hit, normal, b3RayHitInfo, m_hitNormalWorld);

SAME_SIZE(rb_ray_hits, b3RaycastInformation);
SAME_FIELD(rb_ray_hits, items, b3RaycastInformation, m_rayHits);

// Here our names stand for Bullet's types, so that whole signatures can be compared.
namespace signatures {
using rb_client = b3PhysicsClientHandle;
using rb_command = b3SharedMemoryCommandHandle;
using rb_status = b3SharedMemoryStatusHandle;
using rb_parameters = b3PhysicsSimulationParameters;
using rb_dynamics = b3DynamicsInfo;
using rb_joint = b3JointInfo;
using rb_link_state = b3LinkState;
using rb_shapes = b3CollisionShapeInformation;
using rb_overlaps = b3AABBOverlapData;
using rb_points = b3ContactInformation;
using rb_ray_hits = b3RaycastInformation;
#define SAME_SIGNATURE(result, name, parameters)                                                             \
    static_assert(std::is_same<decltype(b3##name), result parameters>::value, #name);
RB_FUNCTIONS(SAME_SIGNATURE)
} // namespace signatures
