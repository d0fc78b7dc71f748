// A replacement for btKinematicCharacterController: change the type's name, and link Amble.
// Names, units and defaults are Bullet's. docs/migration.md lists what differs.
#ifndef AMBLE_KINEMATIC_CHARACTER_CONTROLLER_HPP
#define AMBLE_KINEMATIC_CHARACTER_CONTROLLER_HPP

#include "amble/bullet.hpp"
#include "amble/kinematic_character_controller_fwd.hpp"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btConvexShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Character/btCharacterControllerInterface.h>
#include <LinearMath/btIDebugDraw.h>

// What the class calls. `controller` is read only if the next three match the library. 0 seconds only checks.
// `hooks` is an amble::detail::ContactHooks.
AMBLE_API amble_result amble_drop_in_update(void *controller, size_t layout, size_t scalar_size, int version,
                                            void *collision_world, double seconds, const void *hooks);
AMBLE_API void amble_drop_in_release(void *walker);

namespace amble {
namespace detail {

// Where the host's Bullet keeps its contact callbacks. A DLL cannot tell, as it may have a Bullet of its own.
struct ContactHooks {
    const ContactAddedCallback *added = &gContactAddedCallback;
    const ContactStartedCallback *started = &gContactStartedCallback;
    const ContactEndedCallback *ended = &gContactEndedCallback;
    const ContactProcessedCallback *processed = &gContactProcessedCallback;
    const ContactDestroyedCallback *destroyed = &gContactDestroyedCallback;
    btNearCallback default_near_callback = btCollisionDispatcher::defaultNearCallback;
};

} // namespace detail

// The ghost and the shape stay the host's. The destructor touches neither them nor the world.
class KinematicCharacterController : public btCharacterControllerInterface {
  public:
    BT_DECLARE_ALIGNED_ALLOCATOR();

    // As in Bullet, up defaults to +x, and the ghost is turned by the rotation from +z to up.
    KinematicCharacterController(btPairCachingGhostObject *ghostObject, btConvexShape *convexShape,
                                 btScalar stepHeight, const btVector3 &up = btVector3(1, 0, 0))
        : m_ghostObject(ghostObject), m_convexShape(convexShape), m_stepHeight(stepHeight),
          ghost_shape(ghostObject ? ghostObject->getCollisionShape() : nullptr) {
        setUp(up);
        last_status = step_in_library(nullptr, 0);
    }

    void updateAction(btCollisionWorld *collisionWorld, btScalar deltaTime) override {
        preStep(collisionWorld);
        playerStep(collisionWorld, deltaTime);
    }

    void preStep(btCollisionWorld *) override { note_pose(); }

    // The ghost has moved when this returns, unless getAmbleStatus() tells why not.
    void playerStep(btCollisionWorld *collisionWorld, btScalar dt) override {
        if (dt == 0) return;
        last_status = step_in_library(collisionWorld, dt);
        const bool is_news = last_status.code != AMBLE_OK && last_status.message != reported_message;
        reported_message = last_status.message;
        if (is_news && collisionWorld && collisionWorld->getDebugDrawer())
            collisionWorld->getDebugDrawer()->reportErrorWarning(last_status.message);
    }

    void debugDraw(btIDebugDraw *debugDrawer) override {
        if (!debugDrawer || !ghost_walker.world) return;
        const auto draw = [](void *drawer, amble_vec3 from, amble_vec3 to, amble_vec3 colour) {
            static_cast<btIDebugDraw *>(drawer)->drawLine(to_bullet(from), to_bullet(to), to_bullet(colour));
        };
        amble_world_debug_draw(ghost_walker.world, draw, debugDrawer);
    }

    // ---- Input. ----

    // A displacement for each internal step, whatever its length.
    void setWalkDirection(const btVector3 &walkDirection) override {
        m_useWalkDirection = true;
        set_walk(walkDirection);
    }

    // The interval adds to what is left of earlier ones.
    void setVelocityForTimeInterval(const btVector3 &velocity, btScalar timeInterval) override {
        m_useWalkDirection = false;
        set_walk(velocity);
        m_velocityTimeInterval += timeInterval;
    }

    // The part along up is a speed. The rest is in the unit of whichever call above was made last.
    // Zero stops the character dead, knock-backs and a platform's momentum included.
    virtual void setLinearVelocity(const btVector3 &velocity) {
        const btScalar rise = velocity.dot(m_up);
        set_walk(velocity - m_up * rise);
        if (rise != 0 || velocity.isZero()) m_verticalVelocity = rise;
        if (rise > 0) begin_jump(m_up);
        if (velocity.isZero()) reset_is_pending = true;
    }
    virtual btVector3 getLinearVelocity() const { return m_walkDirection + m_up * m_verticalVelocity; }

    // Radians a second. It turns the ghost.
    virtual void setAngularVelocity(const btVector3 &velocity) { m_AngVel = velocity; }
    virtual const btVector3 &getAngularVelocity() const { return m_AngVel; }

    // `v` is a velocity; zero gives the jump speed, along up. It works in the air too: ask canJump() first.
    // It replaces the last jump. The character follows `v` until gravity has used up its speed, then falls.
    void jump(const btVector3 &v = btVector3(0, 0, 0)) override {
        const bool aimed = v.length2() != 0;
        m_verticalVelocity = m_jumpSpeed = aimed ? v.length() : m_SetjumpSpeed;
        begin_jump(aimed ? v / m_jumpSpeed : m_up);
    }
    void applyImpulse(const btVector3 &v) { jump(v); }

    bool canJump() const override { return onGround(); }
    bool onGround() const override { return found_ground && m_verticalVelocity <= 0; }

    // Places the ghost's origin, and, as in Bullet, clears its rotation and keeps its walk and its jump or
    // fall. Knock-backs and a platform's momentum are left behind.
    void warp(const btVector3 &origin) override {
        if (!m_ghostObject) return;
        if (origin != m_ghostObject->getWorldTransform().getOrigin()) reset_is_pending = true;
        m_ghostObject->setWorldTransform(btTransform(btMatrix3x3::getIdentity(), origin));
    }

    void reset(btCollisionWorld *) override {
        set_walk(btVector3(0, 0, 0));
        m_verticalVelocity = m_verticalOffset = m_velocityTimeInterval = 0;
        m_wasOnGround = m_wasJumping = false;
        reset_is_pending = true;
    }

    // ---- Settings. ----

    void setUp(const btVector3 &up) { setUpVector(up); }
    const btVector3 &getUp() const { return m_up; }

    // The character's own, not the world's. Unless it is zero, it sets up too.
    void setGravity(const btVector3 &gravity) {
        setUpVector(-gravity);
        m_gravity = gravity.length();
    }
    btVector3 getGravity() const { return m_up * -m_gravity; }

    void setStepHeight(btScalar h) { m_stepHeight = h; }
    btScalar getStepHeight() const { return m_stepHeight; }
    void setFallSpeed(btScalar fallSpeed) { m_fallSpeed = fallSpeed; }
    btScalar getFallSpeed() const { return m_fallSpeed; }
    void setJumpSpeed(btScalar jumpSpeed) { m_SetjumpSpeed = m_jumpSpeed = jumpSpeed; }
    btScalar getJumpSpeed() const { return m_jumpSpeed; }

    void setMaxSlope(btScalar slopeRadians) {
        m_maxSlopeRadians = slopeRadians;
        m_maxSlopeCosine = btScalar(amble_cos(slopeRadians));
    }
    btScalar getMaxSlope() const { return m_maxSlopeRadians; }

    // The share lost in a second, 0..1.
    void setLinearDamping(btScalar d) { m_linearDamping = btClamped(d, btScalar(0), btScalar(1)); }
    btScalar getLinearDamping() const { return m_linearDamping; }
    void setAngularDamping(btScalar d) { m_angularDamping = btClamped(d, btScalar(0), btScalar(1)); }
    btScalar getAngularDamping() const { return m_angularDamping; }

    btPairCachingGhostObject *getGhostObject() { return m_ghostObject; }

    // These are stored, and have no effect. The first has none in Bullet either; the rest tune its sweeps.
    void setMaxJumpHeight(btScalar maxJumpHeight) { m_maxJumpHeight = maxJumpHeight; }
    void setMaxPenetrationDepth(btScalar d) { m_maxPenetrationDepth = d; }
    btScalar getMaxPenetrationDepth() const { return m_maxPenetrationDepth; }
    void setUseGhostSweepTest(bool useGhostObjectSweepTest) {
        m_useGhostObjectSweepTest = useGhostObjectSweepTest;
    }
    void setUpInterpolate(bool value) override { m_interpolateUp = value; }

    // ---- Not in Bullet. ----

    // The result of the constructor, or of the last step. A step that fails leaves the ghost where it was.
    amble_result getAmbleStatus() const { return last_status; }

    // Scales Amble's tolerances and default settings. 0, the default, guesses it from the shape's height.
    void setAmbleUnitsPerMetre(double units) {
        units_per_metre = units;
        ghost_walker.leave();
    }

    // The shape and Bullet's setters replace radius, height, step_height, slope_limit and terminal_speed.
    void setAmbleSettings(const amble_settings &settings) {
        own_settings = settings;
        chosen_options |= option_own_settings;
    }

    // True by default. False saves Bullet's narrowphase while only solid static objects are near: the ghost
    // then sleeps, and has no manifolds with them. It moves as before, and keeps its overlapping pairs.
    void setAmbleKeepStaticContacts(bool keep) {
        chosen_options = static_cast<unsigned char>(keep ? chosen_options & ~option_no_static_contacts
                                                         : chosen_options | option_no_static_contacts);
    }

    // False by default, and then a capsule that fits in the shape is moved. True moves the shape itself, at
    // the ghost's rotation, as Bullet's class does.
    void setAmbleMoveTrueShape(bool moves) {
        if (moves != ((chosen_options & option_true_shape) != 0)) ghost_walker.leave();
        chosen_options = static_cast<unsigned char>(moves ? chosen_options | option_true_shape
                                                          : chosen_options & ~option_true_shape);
    }

    // For amble_character_get_state and the other calls that only read. Null and 0 before the first step.
    // Both change when the ghost enters a world again.
    const amble_world *getAmbleWorld() const { return ghost_walker.world; }
    amble_character_id getAmbleCharacter() const { return ghost_walker.id; }

  protected:
    // Asked on every step about the ghost and each object near it that the world's own filter lets through.
    virtual bool needsCollision(const btCollisionObject *body0, const btCollisionObject *body1) {
        const btBroadphaseProxy &a = *body0->getBroadphaseHandle(), &b = *body1->getBroadphaseHandle();
        return (a.m_collisionFilterGroup & b.m_collisionFilterMask) &&
               (b.m_collisionFilterGroup & a.m_collisionFilterMask);
    }

    void setUpVector(const btVector3 &up) {
        if (up.length2() == 0) return;
        const btVector3 unit = up.normalized();
        if (unit == m_up) return;
        if (m_ghostObject && is_within_range(unit) && is_within_range(m_up))
            turn_ghost(shortestArcQuat(unit, m_up).inverse());
        if (m_jumpAxis == m_up) m_jumpAxis = unit; // a slanted jump keeps its axis
        m_up = unit;
    }

    // A subclass may read and write these. Each step starts from them.
    btPairCachingGhostObject *m_ghostObject;
    btConvexShape *m_convexShape;
    btScalar m_stepHeight;
    btVector3 m_up{0, 0, 1};
    btScalar m_gravity = btScalar(3 * 9.8);
    btScalar m_fallSpeed = 55;
    btScalar m_jumpSpeed = 10; // of the last jump; it caps an upward m_verticalVelocity
    btScalar m_SetjumpSpeed = 10;
    btScalar m_maxSlopeRadians = btRadians(45);
    btScalar m_linearDamping = 0, m_angularDamping = 0;
    btVector3 m_walkDirection{0, 0, 0};
    bool m_useWalkDirection = true;
    btScalar m_velocityTimeInterval = 0;
    btScalar m_verticalVelocity = 0; // 0 on the ground; along m_jumpAxis while a jump rises
    btVector3 m_jumpAxis{0, 0, 1};
    btVector3 m_AngVel{0, 0, 0};

    // These report.
    btScalar m_maxSlopeCosine = btScalar(amble_cos(btRadians(45)));
    btVector3 m_normalizedDirection{0, 0, 0};
    btScalar m_verticalOffset = 0;
    bool m_wasOnGround = false; // before the last step
    bool m_wasJumping = false;  // until it lands
    btVector3 m_jumpPosition{0, 0, 0};
    btVector3 m_currentPosition{0, 0, 0}, m_targetPosition{0, 0, 0};
    btQuaternion m_currentOrientation{0, 0, 0, 1}, m_targetOrientation{0, 0, 0, 1};

    btScalar m_maxJumpHeight = 0, m_maxPenetrationDepth = btScalar(0.2);
    bool m_useGhostObjectSweepTest = true, m_interpolateUp = true;

  private:
    // These names are long so as not to hide any that a host's subclass uses.
    static bool is_within_range(const btVector3 &v) { return v.length() <= btScalar(AMBLE_MAX_MAGNITUDE); }

    size_t layout_of_fields() const { return uintptr_t(&own_settings) - uintptr_t(this); }
    amble_result step_in_library(btCollisionWorld *world, btScalar dt) {
        const detail::ContactHooks hooks;
        return amble_drop_in_update(this, layout_of_fields(), sizeof(btScalar), BT_BULLET_VERSION, world, dt,
                                    &hooks);
    }

    void set_walk(const btVector3 &walk) {
        m_walkDirection = walk;
        m_normalizedDirection = walk.fuzzyZero() ? btVector3(0, 0, 0) : walk.normalized();
    }

    void begin_jump(const btVector3 &axis) {
        m_jumpAxis = axis;
        m_wasJumping = jump_is_new = true;
        if (m_ghostObject) m_jumpPosition = m_ghostObject->getWorldTransform().getOrigin();
    }

    void turn_ghost(const btQuaternion &turn) {
        btTransform pose = m_ghostObject->getWorldTransform();
        pose.setRotation(turn * pose.getRotation());
        m_ghostObject->setWorldTransform(pose);
    }

    void note_pose() {
        if (!m_ghostObject) return;
        m_targetPosition = m_currentPosition = m_ghostObject->getWorldTransform().getOrigin();
        m_targetOrientation = m_currentOrientation = m_ghostObject->getWorldTransform().getRotation();
    }

    // Owns the library's working state. A copy has none, and joins a world by itself at its first step.
    struct GhostWalkerHandle {
        GhostWalkerHandle() = default;
        GhostWalkerHandle(const GhostWalkerHandle &) {}
        GhostWalkerHandle &operator=(const GhostWalkerHandle &other) {
            if (this != &other) leave();
            return *this;
        }
        ~GhostWalkerHandle() { amble_drop_in_release(walker); }
        void leave() { world = nullptr, id = 0; }

        void *walker = nullptr;
        const amble_world *world = nullptr;
        amble_character_id id = 0;
    };

    // The library uses the fields and virtual methods in place, so their order is ABI. New state belongs in
    // the walker, which only the library sees.
    friend class GhostWalker;
    GhostWalkerHandle ghost_walker;
    const btCollisionShape *ghost_shape; // compared, and never followed
    amble_result last_status = {AMBLE_OK, ""};
    const char *reported_message = nullptr;
    double units_per_metre = 0;
    btScalar known_vertical_velocity = 0; // as the last step left it
    enum : unsigned char { option_own_settings = 1, option_no_static_contacts = 2, option_true_shape = 4 };
    unsigned char chosen_options = 0;
    bool found_ground = false, jump_is_new = false, reset_is_pending = false;
    amble_settings own_settings = {}; // last, as it may grow
};

} // namespace amble

#endif
