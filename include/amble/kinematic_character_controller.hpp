// A replacement for btKinematicCharacterController: change the type's name, and link Amble.
// Names, units and defaults are Bullet's. docs/migration.md lists what differs.
#ifndef AMBLE_KINEMATIC_CHARACTER_CONTROLLER_HPP
#define AMBLE_KINEMATIC_CHARACTER_CONTROLLER_HPP

#include "amble/ghost_walker.hpp"

#include <BulletDynamics/Character/btCharacterControllerInterface.h>
#include <LinearMath/btIDebugDraw.h>

namespace amble {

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
        last_status = check_parts();
    }

    void updateAction(btCollisionWorld *collisionWorld, btScalar deltaTime) override {
        preStep(collisionWorld);
        playerStep(collisionWorld, deltaTime);
    }

    void preStep(btCollisionWorld *) override { note_pose(); }

    // The ghost has moved when this returns, unless getAmbleStatus() tells why not.
    void playerStep(btCollisionWorld *collisionWorld, btScalar dt) override {
        if (dt == 0) return;
        const amble_result result = try_step(collisionWorld, dt);
        const bool is_news = result.code != AMBLE_OK && result.message != reported_message;
        last_status = result;
        reported_message = result.message;
        if (is_news && collisionWorld && collisionWorld->getDebugDrawer())
            collisionWorld->getDebugDrawer()->reportErrorWarning(result.message);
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
    virtual void setLinearVelocity(const btVector3 &velocity) {
        const btScalar rise = velocity.dot(m_up);
        set_walk(velocity - m_up * rise);
        if (rise != 0 || velocity.isZero()) m_verticalVelocity = rise;
        if (rise > 0) begin_jump(m_up);
    }
    virtual btVector3 getLinearVelocity() const { return m_walkDirection + m_up * m_verticalVelocity; }

    // Radians a second. It turns the ghost.
    virtual void setAngularVelocity(const btVector3 &velocity) { m_AngVel = velocity; }
    virtual const btVector3 &getAngularVelocity() const { return m_AngVel; }

    // `v` is a velocity; zero gives the jump speed, along up. It works in the air too: ask canJump() first.
    void jump(const btVector3 &v = btVector3(0, 0, 0)) override {
        const bool aimed = v.length2() != 0;
        m_verticalVelocity = m_jumpSpeed = aimed ? v.length() : m_SetjumpSpeed;
        begin_jump(aimed ? v / m_jumpSpeed : m_up);
    }
    void applyImpulse(const btVector3 &v) { jump(v); }

    bool canJump() const override { return onGround(); }
    bool onGround() const override { return found_ground && m_verticalVelocity <= 0; }

    // Places the ghost's origin, and, as in Bullet, clears its rotation.
    void warp(const btVector3 &origin) override {
        if (m_ghostObject) m_ghostObject->setWorldTransform(btTransform(btMatrix3x3::getIdentity(), origin));
    }

    void reset(btCollisionWorld *) override {
        set_walk(btVector3(0, 0, 0));
        m_verticalVelocity = m_verticalOffset = m_velocityTimeInterval = 0;
        m_wasOnGround = m_wasJumping = false;
        ghost_walker.stop();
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
        m_maxSlopeCosine = btCos(slopeRadians);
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
        has_own_settings = true;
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
        m_jumpAxis = m_up = unit;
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
    btScalar m_verticalVelocity = 0; // 0 on the ground
    btVector3 m_jumpAxis{0, 0, 1};
    btVector3 m_AngVel{0, 0, 0};

    // These report.
    btScalar m_maxSlopeCosine = btCos(btRadians(45));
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
    static amble_result bad_argument(const char *message) { return {AMBLE_INVALID_ARGUMENT, message}; }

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

    detail::CapsuleFit fitted_capsule() const {
        return detail::fit_capsule(*m_convexShape, m_ghostObject->getWorldTransform().getBasis(), m_up);
    }

    // A height that is no creature's in metres is taken to be a person's in some other unit.
    double units_for(const detail::CapsuleFit &capsule) const {
        const double person = 1.8, leeway = 4;
        if (units_per_metre != 0) return units_per_metre;
        const double ratio = capsule.height / person;
        return ratio >= 1 / leeway && ratio <= leeway ? 1 : ratio;
    }

    amble_result check_parts() const {
        if (!m_ghostObject) return bad_argument("amble: the ghost object is null");
        if (!m_convexShape)
            return bad_argument("amble: the shape is null, or was replaced by one that is not convex");
        if (!m_convexShape->isConvex()) return {AMBLE_UNSUPPORTED, "amble: the shape is not convex"};
        if (!is_within_range(m_up) || m_up.fuzzyZero())
            return bad_argument("amble: up and gravity must be finite");
        if (!(m_stepHeight >= 0)) return bad_argument("amble: the step height must be 0 or more");
        const double thinnest_metres = 0.01;
        const detail::CapsuleFit capsule = fitted_capsule();
        if (!(capsule.radius > 0 && capsule.radius >= thinnest_metres * units_for(capsule)))
            return {AMBLE_UNSUPPORTED, "amble: the shape is under 2 cm thick, so no capsule fits it"};
        return detail::no_error();
    }

    amble_result check_step(const btCollisionWorld *world, btScalar dt) const {
        if (!world) return bad_argument("amble: the world is null");
        const btCollisionObjectArray &objects = world->getCollisionObjectArray();
        const int index = m_ghostObject->getWorldArrayIndex();
        if (!m_ghostObject->getBroadphaseHandle() || index < 0 || index >= objects.size() ||
            objects[index] != m_ghostObject)
            return {AMBLE_NOT_FOUND, "amble: the ghost is not in the world; call addCollisionObject"};
        if (!(dt > 0 && dt <= 10)) return bad_argument("amble: the time step must be from 0 to 10 seconds");
        if (!is_within_range(m_ghostObject->getWorldTransform().getOrigin()))
            return bad_argument("amble: the ghost's position must be finite");
        if (!is_within_range(m_walkDirection))
            return bad_argument("amble: the walk direction must be finite");
        if (!is_within_range(m_AngVel)) return bad_argument("amble: the angular velocity must be finite");
        if (!is_within_range(m_up * m_verticalVelocity))
            return bad_argument("amble: the vertical velocity must be finite");
        if (!is_within_range(getGravity())) return bad_argument("amble: up and gravity must be finite");
        return detail::no_error();
    }

    // The old shape may have been deleted.
    void follow_ghost_shape() {
        btCollisionShape *shape = m_ghostObject ? m_ghostObject->getCollisionShape() : nullptr;
        if (shape == ghost_shape) return;
        if (m_convexShape == ghost_shape || !m_convexShape)
            m_convexShape = shape && shape->isConvex() ? static_cast<btConvexShape *>(shape) : nullptr;
        ghost_shape = shape;
    }

    amble_settings settings_in(double units) const {
        const double steepest = 89;
        amble_settings settings = has_own_settings ? own_settings : amble_default_settings(units);
        settings.step_height = m_stepHeight;
        // In this order, btMin passes a NaN on to be refused.
        settings.slope_limit = btMin(steepest, double(btDegrees(m_maxSlopeRadians)));
        settings.terminal_speed = btMin(AMBLE_UNLIMITED, double(btFabs(m_fallSpeed)));
        return settings;
    }

    detail::Stride plan_stride(btScalar dt, btScalar kept) const {
        detail::Stride stride = {};
        stride.fit = fitted_capsule();
        stride.up = m_up;
        stride.walk = m_walkDirection * kept;
        if (!m_useWalkDirection) stride.walk *= btClamped(m_velocityTimeInterval, btScalar(0), dt);
        const btScalar speed = m_verticalVelocity * kept;
        const bool is_new = jump_is_new || m_verticalVelocity != known_vertical_velocity;
        stride.launch = is_new && speed > 0 ? m_jumpAxis * btMin(speed, m_jumpSpeed) : m_up * speed;
        stride.launches = is_new || speed != m_verticalVelocity;
        stride.gravity = m_gravity;
        stride.seconds = dt;
        return stride;
    }

    amble_result walk_ghost(btCollisionWorld &world, detail::Stride &stride) {
        const bool joined = ghost_walker.has_joined(world, *m_ghostObject);
        const double units = joined ? ghost_walker.metre : units_for(stride.fit);
        stride.settings = settings_in(units);
        if (!joined) {
            const auto filter = [](void *user, amble_character_id, amble_object object) {
                auto *self = static_cast<KinematicCharacterController *>(user);
                return self->needsCollision(self->m_ghostObject, object_of(object));
            };
            const amble_result result = ghost_walker.join(world, *m_ghostObject, stride, units, filter, this);
            if (result.code != AMBLE_OK) return result;
        }
        return ghost_walker.step(world, *m_ghostObject, stride);
    }

    // A ghost without contact response passes through everything, the floor included.
    void drift_ghost(btCollisionWorld &world, const detail::Stride &stride) {
        const btScalar dt = btScalar(stride.seconds);
        ghost_walker.leave();
        ghost_walker.grounded = false;
        ghost_walker.rise = btMax(stride.launch.dot(m_up) - m_gravity * dt, -btFabs(m_fallSpeed));
        m_ghostObject->getWorldTransform().getOrigin() += stride.walk + m_up * (ghost_walker.rise * dt);
        world.updateSingleAabb(m_ghostObject);
    }

    void note_stride(const detail::Stride &stride, btScalar dt) {
        m_wasOnGround = onGround();
        found_ground = ghost_walker.grounded;
        m_verticalVelocity = ghost_walker.rise;
        // Amble's flyer has no vertical velocity apart from its walk. It lasts until something stops it.
        if (m_gravity == 0) {
            const btScalar asked = stride.launch.dot(m_up);
            const btScalar achieved = ghost_walker.rise - stride.walk.dot(m_up) / dt;
            m_verticalVelocity = achieved * asked > asked * asked / 2 ? asked : 0;
        }
        known_vertical_velocity = m_verticalVelocity;
        m_verticalOffset = m_verticalVelocity * dt;
        jump_is_new = false;
        if (onGround()) {
            m_wasJumping = false;
            m_jumpAxis = m_up;
        }
        if (!m_useWalkDirection) m_velocityTimeInterval = btMax(m_velocityTimeInterval - dt, btScalar(0));
    }

    amble_result try_step(btCollisionWorld *world, btScalar dt) {
        follow_ghost_shape();
        amble_result result = check_parts();
        if (result.code == AMBLE_OK) result = check_step(world, dt);
        if (result.code != AMBLE_OK) return result;
        const btScalar kept = btPow(1 - m_linearDamping, dt);
        detail::Stride stride = plan_stride(dt, kept);
        if (m_ghostObject->hasContactResponse())
            result = walk_ghost(*world, stride);
        else
            drift_ghost(*world, stride);
        if (result.code != AMBLE_OK) return result;
        m_walkDirection *= kept;
        m_AngVel *= btPow(1 - m_angularDamping, dt);
        if (!m_AngVel.fuzzyZero()) turn_ghost(btQuaternion(m_AngVel, m_AngVel.length() * dt));
        note_stride(stride, dt);
        note_pose();
        ghost_walker.update_pairs(*world, *m_ghostObject, stride.walk);
        return result;
    }

    detail::GhostWalker ghost_walker;
    const btCollisionShape *ghost_shape; // compared, and never followed
    amble_result last_status = detail::no_error();
    const char *reported_message = nullptr;
    double units_per_metre = 0;
    amble_settings own_settings = {};
    btScalar known_vertical_velocity = 0; // as the last step left it
    bool has_own_settings = false, found_ground = false, jump_is_new = false;
};

} // namespace amble

#endif
