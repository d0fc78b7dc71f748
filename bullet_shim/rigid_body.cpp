// A character's body in a dynamics world: one btRigidBody, dynamic or kinematic by its mass and flags.
#include "bullet_shim/body.hpp"
#include "bullet_shim/support_constraint.hpp"

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

namespace amble {
namespace {

// What a character needs set otherwise than a body usually has it.
struct Properties {
    btScalar mass = 0, friction = 0, rolling_friction = 0, spinning_friction = 0, restitution = 0;
    btScalar linear_damping = 0, angular_damping = 0, ccd_threshold = 0;
    btVector3 inertia{0, 0, 0}, gravity{0, 0, 0}, linear_factor{1, 1, 1}, angular_factor{0, 0, 0};
    int flags = BT_DISABLE_WORLD_GRAVITY;

    static Properties of(const btRigidBody &body) {
        return {body.getInvMass() > 0 ? 1 / body.getInvMass() : 0,
                body.getFriction(),
                body.getRollingFriction(),
                body.getSpinningFriction(),
                body.getRestitution(),
                body.getLinearDamping(),
                body.getAngularDamping(),
                body.getCcdMotionThreshold(),
                body.getLocalInertia(),
                body.getGravity(),
                body.getLinearFactor(),
                body.getAngularFactor(),
                body.getFlags()};
    }

    void apply(btRigidBody &body) const {
        body.setMassProps(mass, inertia);
        body.updateInertiaTensor();
        body.setFriction(friction);
        body.setRollingFriction(rolling_friction);
        body.setSpinningFriction(spinning_friction);
        body.setRestitution(restitution);
        body.setDamping(linear_damping, angular_damping);
        body.setCcdMotionThreshold(ccd_threshold);
        body.setGravity(gravity);
        body.setLinearFactor(linear_factor);
        body.setAngularFactor(angular_factor);
        body.setFlags(flags);
    }
};

// Refuses Bullet's contacts with all but loose bodies and sensors, before any narrowphase work is done.
struct OwnBody : btRigidBody {
    OwnBody() : btRigidBody(0, nullptr, nullptr) {
        m_objectsWithoutCollisionCheck.initializeFromBuffer(static_cast<void *>(first_ignored), 0, 1);
        setIgnoreCollisionCheck(this, true); // or the override is never asked
    }

    bool checkCollideWithOverride(const btCollisionObject *other) const override {
        const bool left_to_mover = !owner->keeps_contacts &&
                                   (other->isStaticOrKinematicObject() || owner->host.body_of(other)) &&
                                   !is_sensor(*other);
        return !left_to_mover && btRigidBody::checkCollideWithOverride(other);
    }

    const Body *owner = nullptr;
    const btCollisionObject *first_ignored[1] = {}; // saves a cache miss whenever the list is read
};

class RigidBody : public Body {
  public:
    struct Cold : Body::Cold {
        using Body::Cold::Cold;
        SupportConstraint::Slot constraint;
        Properties properties;   // as the host had them
        btVector3 world_gravity; // at that time
        btTransform drawn;       // what the motion state said after it was last written
        bool was_static = false;
    };

    RigidBody(Host &host, Cold &cold, btRigidBody &body, bool borrowed)
        : Body(host, cold, body, borrowed), body(body) {
        if (!borrowed) static_cast<OwnBody &>(body).owner = this;
    }

    void take_over(amb_body_def &def) override {
        rigid().properties = Properties::of(body);
        rigid().was_static = body.isStaticObject();
        rigid().world_gravity = dynamics().getGravity();
        if (borrowed && rigid().properties.mass > 0) def.mass = rigid().properties.mass;
        if (borrowed && !body.isStaticOrKinematicObject()) velocity_change = body.getLinearVelocity();
        def.can_be_dynamic = !amb_world_def(host.world)->manual_step;
        Body::take_over(def);
        Properties().apply(body);
        body.clearForces();
        body.setAngularVelocity({0, 0, 0});
        set_mass(0);
    }

    void enable(bool enabled) override {
        if (!enabled) set_constraint_added(false);
        Body::enable(enabled);
    }

    void check_constraint() override {
        if (constraint_added && !is_constraint_in_world()) set_constraint_added(false);
    }

    bool is_jointed() const override {
        for (int i = 0; i < dynamics().getNumConstraints(); i++) {
            const btTypedConstraint *joint = dynamics().getConstraint(i);
            if (joint != rigid().constraint.get() &&
                (&joint->getRigidBodyA() == &body || &joint->getRigidBodyB() == &body))
                return true;
        }
        return host.has_multibody_joint(body);
    }

    void read(bool stepped, amb_body_changes &changes) override {
        if (mass > 0) {
            velocity_change += body.getLinearVelocity() - written_velocity;
            written_velocity = body.getLinearVelocity();
            undo_integration(stepped);
        }
        if (hides_from_motion_state) follow_motion_state();
        changes.velocity_change = from_bullet(std::exchange(velocity_change, btVector3(0, 0, 0)));
        Body::read(stepped, changes);
    }

    vec velocity_change_so_far() const override {
        return from_bullet(mass > 0 ? velocity_change + (body.getLinearVelocity() - written_velocity)
                                    : velocity_change);
    }

    void write(const amb_body_state &state) override {
        if (hides_from_motion_state &&
            (state.near_loose_body || state.near_sensor || state.keep_static_contacts))
            collide_with_sleepers();
        if (mass_in(state) != mass) set_mass(mass_in(state));
        set_compliance(state.compliant_mass > 0 && has_exact_solver() ? btScalar(state.compliant_mass) : 0);
        place(state);
        if (state.loose_ground || loose_ground) set_ground(state.loose_ground);
        near_loose_body = state.near_loose_body;
        set_motion(state);
        update_constraint(state);
        host.accel.update_activation(body, accel, state);
        write_motion_state();
    }

    bool write_alone(const amb_body_state &state) override {
        if (mass_in(state) != mass || compliant_mass > 0 || needs_constraint(state) ||
            (constraint_added && constraint_enabled) || body.getMotionState() || !can_write_alone(state))
            return false;
        set_pose(state);
        set_motion(state);
        host.accel.update_activation(body, accel, state);
        return true;
    }

  protected:
    bool filters_itself() const override { return !borrowed; }
    bool must_rejoin() const override { return rigid().was_static || Body::must_rejoin(); }

    void give_back() override {
        set_constraint_added(false);
        Properties &properties = rigid().properties;
        if (properties.mass > 0 && !(properties.flags & BT_DISABLE_WORLD_GRAVITY) &&
            !equal(dynamics().getGravity(), rigid().world_gravity))
            properties.gravity = dynamics().getGravity();
        properties.apply(body);
        body.setInterpolationWorldTransform(body.getWorldTransform());
        Body::give_back();
    }

    void join_world(int group, int mask) override {
        const int activation = body.getActivationState();
        dynamics().addRigidBody(&body, group, mask);
        body.forceActivationState(activation);
    }

  private:
    Cold &rigid() const { return static_cast<Cold &>(cold); }
    btDynamicsWorld &dynamics() const { return static_cast<btDynamicsWorld &>(host.bullet); }
    static btScalar mass_in(const amb_body_state &state) { return state.dynamic ? btScalar(state.mass) : 0; }

    void set_motion(const amb_body_state &state) {
        const btVector3 velocity = to_bullet(state.velocity);
        written_velocity = velocity;
        body.setLinearVelocity(velocity);
        body.setInterpolationLinearVelocity(velocity);
        // Bullet takes a kinematic body's velocity from the difference between its two poses.
        btTransform &earlier = body.getInterpolationWorldTransform();
        earlier.setBasis(body.getWorldTransform().getBasis());
        earlier.setOrigin(written_origin - velocity * btScalar(state.dynamic ? 0 : state.seconds));
    }

    btTransform motion_state_pose() const {
        btTransform pose = body.getWorldTransform();
        body.getMotionState()->getWorldTransform(pose);
        return pose;
    }

    // Bullet puts a kinematic body that is awake wherever its motion state says. That would undo a host's
    // teleport before Amble could see it, and many say only where the body began. So such a body sleeps.
    void write_motion_state() {
        btMotionState *motion_state = body.getMotionState();
        hides_from_motion_state = motion_state && mass == 0;
        if (motion_state) motion_state->setWorldTransform(body.getWorldTransform());
        if (!hides_from_motion_state) return;
        rigid().drawn = motion_state_pose();
        body.forceActivationState(ISLAND_SLEEPING);
    }

    // Does what Bullet does for a kinematic body that is awake: the narrowphase against other sleepers,
    // static objects among them, and waking the loose bodies that it has manifolds with.
    void collide_with_sleepers() {
        btBroadphaseProxy *own = body.getBroadphaseHandle();
        if (!own) return;
        auto &dispatcher = *static_cast<btCollisionDispatcher *>(host.bullet.getDispatcher());
        body.forceActivationState(DISABLE_DEACTIVATION);
        visit_broadphase(host.bullet, own->m_aabbMin, own->m_aabbMax, [&](btCollisionObject &other) {
            btBroadphasePair *pair =
                &other == &body ? nullptr
                                : host.bullet.getPairCache()->findPair(own, other.getBroadphaseHandle());
            if (!pair) return;
            if (!other.isActive())
                dispatcher.getNearCallback()(*pair, dispatcher, host.bullet.getDispatchInfo());
            if (pair->m_algorithm && body.hasContactResponse()) other.activate();
        });
    }

    // A host may also move or turn a kinematic body through its motion state.
    void follow_motion_state() {
        if (!body.getMotionState()) return;
        const btTransform pose = motion_state_pose(), drawn = std::exchange(rigid().drawn, pose);
        btTransform &own = body.getWorldTransform();
        if (!equal(pose.getOrigin(), drawn.getOrigin()))
            own.setOrigin(pose.getOrigin());
        else if (body.isActive() && equal(own.getOrigin(), drawn.getOrigin()))
            own.setOrigin(written_origin); // the host woke it, and so Bullet put it there
        for (int row = 0; row < 3; row++)
            if (!equal(pose.getBasis()[row], drawn.getBasis()[row])) own.setBasis(pose.getBasis());
    }

    // The flag alone is not enough: the solver takes the inverse mass whatever the flag says.
    void set_mass(btScalar wanted) {
        mass = wanted;
        set_compliance(0);
        body.setMassProps(mass, {0, 0, 0});
        const int kept = body.getCollisionFlags() &
                         ~(btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_KINEMATIC_OBJECT);
        body.setCollisionFlags(mass > 0 ? kept : kept | btCollisionObject::CF_KINEMATIC_OBJECT);
        body.setAngularVelocity({0, 0, 0});
        body.setInterpolationAngularVelocity({0, 0, 0});
    }

    bool has_exact_solver() const {
        const btConstraintSolver *solver = dynamics().getConstraintSolver();
        return solver && solver->getSolverType() == BT_MLCP_SOLVER;
    }

    // A crate that is sunk in a wall cannot come out past an immovable body. An iterative solver gives up,
    // but an exact one finds huge impulses that launch it. A mass softens the contact in that solver's
    // matrix, while the linear factor, which the matrix leaves out, keeps the body still.
    void set_compliance(btScalar wanted) {
        if (std::exchange(compliant_mass, wanted) == wanted) return;
        const int flags = body.getCollisionFlags();
        body.setLinearFactor(wanted > 0 ? btVector3(0, 0, 0) : btVector3(1, 1, 1));
        body.setMassProps(wanted, {0, 0, 0});
        body.setCollisionFlags(flags);
    }

    // Takes back the step that Bullet moved the body by. What is left over is the host's teleport. An action
    // that runs before Amble's may call in after that step, too.
    void undo_integration(bool stepped) {
        const btScalar rounding = AMB_INTEGRATION_EPSILONS * SIMD_EPSILON;
        btVector3 &origin = body.getWorldTransform().getOrigin();
        if (equal(origin, written_origin)) return;
        const btVector3 travel =
            body.getInterpolationLinearVelocity() * dynamics().getDispatchInfo().m_timeStep;
        // The solver also pushes bodies apart without giving them velocity.
        btScalar tolerance =
            rounding * (origin.length() + travel.length()) + (near_loose_body ? btScalar(radius) : 0);
        if (!((origin - travel - written_origin).length2() > tolerance * tolerance))
            origin = written_origin;
        else if (stepped)
            origin -= travel;
    }

    // Any pair joins two dynamic bodies' islands, and this one never sleeps. So its pair with the ground
    // goes, or the ground could not come to rest.
    void set_ground(amble_object ground) {
        btOverlappingPairCache &pairs = *host.bullet.getPairCache();
        btBroadphaseProxy *own = body.getBroadphaseHandle();
        if (ground != loose_ground && loose_ground) {
            suppress(object_of(loose_ground), false);
            btBroadphaseProxy *left = proxy_of(loose_ground);
            if (own && left &&
                TestAabbAgainstAabb2(own->m_aabbMin, own->m_aabbMax, left->m_aabbMin, left->m_aabbMax))
                pairs.addOverlappingPair(own, left);
        }
        btBroadphaseProxy *below = ground ? proxy_of(ground) : nullptr;
        if (below && ground != loose_ground) suppress(object_of(ground), true);
        if (below && own && mass > 0 && !pairs.hasDeferredRemoval())
            pairs.removeOverlappingPair(own, below, host.bullet.getDispatcher());
        loose_ground = ground;
    }

    btBroadphaseProxy *proxy_of(amble_object id) {
        return host.locate(id, ground_rank) ? object_of(id)->getBroadphaseHandle() : nullptr;
    }

    // A constraint costs the solver time, so it joins the world only once something may lean on the body.
    bool needs_constraint(const amb_body_state &state) const {
        return state.dynamic &&
               (state.near_loose_body || state.keep_static_contacts || host.joint_count() > 0);
    }

    void update_constraint(const amb_body_state &state) {
        constraint_enabled = needs_constraint(state);
        if (!constraint_enabled && !constraint_added) return;
        check_constraint();
        SupportConstraint &constraint = rigid().constraint.make(host, body);
        constraint.set(state);
        constraint.setEnabled(constraint_enabled);
        set_constraint_added(body.getBroadphaseHandle() != nullptr);
    }

    // A host that clears the world's joints takes this one too. Bullet then drops the body's reference to it.
    bool is_constraint_in_world() const {
        for (int i = 0; i < body.getNumConstraintRefs(); i++)
            if (body.getConstraintRef(i) == rigid().constraint.get()) return true;
        return false;
    }

    void set_constraint_added(bool wanted) {
        SupportConstraint *constraint = rigid().constraint.get();
        if (constraint && !wanted) constraint->leave_world();
        if (std::exchange(constraint_added, wanted) == wanted) return;
        host.own_constraints += wanted ? 1 : -1;
        if (!wanted) return;
        dynamics().addConstraint(constraint);
        body.addConstraintRef(constraint);
    }

    btRigidBody &body;
    btVector3 written_velocity{0, 0, 0}, velocity_change{0, 0, 0};
    btScalar mass = 0, compliant_mass = 0;
    uint32_t ground_rank = 0;
    bool near_loose_body = false, constraint_added = false, constraint_enabled = false;
    bool hides_from_motion_state = false;
};

} // namespace

Body *make_rigid_body(Host &host, btRigidBody *own, amb_body_def &def) {
    return own ? allocate_body<Host::borrowed_rigid_body, RigidBody, btRigidBody &>(host, def, *own)
               : allocate_body<Host::own_rigid_body, RigidBody, OwnBody>(host, def);
}

} // namespace amble
