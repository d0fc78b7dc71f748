#include "bullet_shim/rigid_body.hpp"

#include "bullet_shim/brace.hpp"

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

class RigidBody : public Body {
  public:
    RigidBody(Host &host, btRigidBody &body, bool borrowed)
        : Body(host, body, borrowed), body(body), brace(host, body) {}

    void take_over(amb_body_def &plan) override {
        original = Properties::of(body);
        was_static = body.isStaticObject();
        if (borrowed && original.mass > 0) plan.mass = original.mass;
        if (borrowed && !body.isStaticOrKinematicObject()) kick = body.getLinearVelocity();
        plan.can_be_dynamic = !amb_world_def(host.world)->manual_step;
        Body::take_over(plan);
        Properties().apply(body);
        body.clearForces();
        body.setAngularVelocity({0, 0, 0});
        set_mass(0);
    }

    void enable(bool enabled) override {
        if (!enabled) set_braced(false);
        Body::enable(enabled);
    }

    bool is_jointed() const override {
        for (int i = 0; i < dynamics().getNumConstraints(); i++) {
            const btTypedConstraint *joint = dynamics().getConstraint(i);
            if (joint != &brace && (&joint->getRigidBodyA() == &body || &joint->getRigidBodyB() == &body))
                return true;
        }
        return false;
    }

    void read(bool stepped, amb_body_changes &changes) override {
        if (mass > 0) {
            kick += body.getLinearVelocity() - written_velocity;
            written_velocity = body.getLinearVelocity();
            undo_integration(stepped);
        }
        changes.velocity_change = from_bullet(std::exchange(kick, btVector3(0, 0, 0)));
        Body::read(stepped, changes);
    }

    void write(const amb_body_state &state) override {
        if (mass_in(state) != mass) set_mass(mass_in(state));
        place(state);
        if (state.ridden != ridden) change_ground(state.ridden);
        crowded = state.near_loose_body;
        set_motion(state);
        if (body.getMotionState()) body.getMotionState()->setWorldTransform(body.getWorldTransform());
        update_brace(state);
        // Bullet spends next to nothing on a sleeping body, and none of what it skips matters to one alone.
        bool alone =
            !borrowed && !state.dynamic && !crowded && !state.near_sensor && !state.keep_static_contacts;
        set_asleep(alone);
    }

    bool write_alone(const amb_body_state &state) override {
        if (mass_in(state) != mass || needs_brace(state) || (braced && brace.isEnabled()) ||
            body.getMotionState() || !stays_parked(state))
            return false;
        set_pose(state);
        set_motion(state);
        set_asleep(!state.dynamic);
        return true;
    }

  protected:
    void free_self() override { unmake(host.world, this); }
    bool must_rejoin() const override { return was_static || Body::must_rejoin(); }

    void give_back() override {
        set_braced(false);
        original.apply(body);
        body.setInterpolationWorldTransform(body.getWorldTransform());
        Body::give_back();
    }

    void join_world(int group, int mask) override {
        const int activation = body.getActivationState();
        dynamics().addRigidBody(&body, group, mask);
        body.forceActivationState(activation);
    }

  private:
    btDynamicsWorld &dynamics() const { return static_cast<btDynamicsWorld &>(host.bullet); }

    static btScalar mass_in(const amb_body_state &state) { return state.dynamic ? btScalar(state.mass) : 0; }

    // Bullet reads this beside the flags many times a step, so another thread should not write it for
    // nothing.
    void set_asleep(bool asleep) {
        const int wanted = asleep ? ISLAND_SLEEPING : DISABLE_DEACTIVATION;
        if (body.getActivationState() != wanted) body.forceActivationState(wanted);
    }

    void set_motion(const amb_body_state &state) {
        const btVector3 velocity = to_bullet(state.velocity);
        written_velocity = velocity;
        body.setLinearVelocity(velocity);
        body.setInterpolationLinearVelocity(velocity);
        // Bullet takes a kinematic body's velocity from the difference between its two poses.
        btTransform &earlier = body.getInterpolationWorldTransform();
        earlier.setBasis(body.getWorldTransform().getBasis());
        earlier.setOrigin(to_bullet(state.centre) - velocity * btScalar(state.dynamic ? 0 : state.seconds));
    }

    // The flag alone is not enough: the solver takes the inverse mass whatever the flag says.
    void set_mass(btScalar wanted) {
        mass = wanted;
        body.setMassProps(mass, {0, 0, 0});
        const int kept = body.getCollisionFlags() &
                         ~(btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_KINEMATIC_OBJECT);
        body.setCollisionFlags(mass > 0 ? kept : kept | btCollisionObject::CF_KINEMATIC_OBJECT);
        body.setAngularVelocity({0, 0, 0});
        body.setInterpolationAngularVelocity({0, 0, 0});
    }

    // Takes back the step that Bullet moved the body by. What is left over is the host's teleport. An action
    // that runs before Amble's may call in after that step, too.
    void undo_integration(bool stepped) {
        const btScalar rounding = 8 * SIMD_EPSILON;
        btVector3 &origin = body.getWorldTransform().getOrigin();
        if (equal(origin, written_origin)) return;
        const btVector3 travel =
            body.getInterpolationLinearVelocity() * dynamics().getDispatchInfo().m_timeStep;
        // The solver also pushes bodies apart without giving them velocity.
        btScalar tolerance =
            rounding * (origin.length() + travel.length()) + (crowded ? btScalar(radius) : 0);
        if (!((origin - travel - written_origin).length2() > tolerance * tolerance))
            origin = written_origin;
        else if (stepped)
            origin -= travel;
    }

    void change_ground(amble_object ground) {
        if (ridden) set_muted(object_of(ridden), false);
        ridden = ground;
        if (ridden && host.is_in_world(ridden)) set_muted(object_of(ridden), true);
    }

    // A constraint costs the solver time, so the brace joins the world only once something may lean on it.
    bool needs_brace(const amb_body_state &state) const {
        return state.dynamic && (state.near_loose_body || state.keep_static_contacts ||
                                 dynamics().getNumConstraints() > host.brace_count);
    }

    void update_brace(const amb_body_state &state) {
        const bool needed = needs_brace(state);
        if (!needed && !braced) return;
        brace.set(state);
        brace.setEnabled(needed);
        set_braced(body.getBroadphaseHandle() != nullptr);
    }

    void set_braced(bool wanted) {
        if (std::exchange(braced, wanted) == wanted) return;
        host.brace_count += wanted ? 1 : -1;
        if (wanted)
            dynamics().addConstraint(&brace);
        else
            dynamics().removeConstraint(&brace);
    }

    btRigidBody &body;
    btVector3 written_velocity{0, 0, 0}, kick{0, 0, 0};
    btScalar mass = 0;
    bool crowded = false, braced = false, was_static = false;
    Brace brace;
    Properties original;
};

// Refuses Bullet's contacts with all but loose bodies and sensors, before any narrowphase work is done.
class OwnBody : public btRigidBody {
  public:
    OwnBody() : btRigidBody(0, nullptr, nullptr) {
        setIgnoreCollisionCheck(this, true); /* or the override is never asked */
    }

    bool checkCollideWithOverride(const btCollisionObject *other) const override {
        if (!*keeps_contacts && (other->isStaticOrKinematicObject() || host->body_of(other)) &&
            !is_sensor(*other))
            return false;
        return btRigidBody::checkCollideWithOverride(other);
    }

    const Host *host = nullptr;
    const bool *keeps_contacts = nullptr;
};

class OwnRigidBody : private Holder<OwnBody>, public RigidBody {
  public:
    explicit OwnRigidBody(Host &host) : RigidBody(host, held, false) {
        held.host = &host;
        held.keeps_contacts = &keeps_contacts;
    }

  private:
    void free_self() override { unmake(host.world, this); }
    bool mutes_by_itself() const override { return true; }
};

} // namespace

Body *make_rigid_body(Host &host, btRigidBody *own) {
    if (own) return make<RigidBody>(host.world, host, *own, true);
    return make<OwnRigidBody>(host.world, host);
}

} // namespace amble
