#include "bullet_shim/sim/sim.hpp"

using namespace amble_sim_detail;

namespace {

constexpr double HALF_TURN = 180;

btTypedConstraint *make_joint(const Heap &heap, const amble_joint_def &def, btRigidBody &a, btRigidBody &b) {
    const btTransform into_a = a.getCenterOfMassTransform().inverse();
    const btTransform into_b = b.getCenterOfMassTransform().inverse();
    const btVector3 pivot = amble::to_bullet(def.pivot);
    if (def.type == AMBLE_JOINT_POINT) {
        return heap.make<btPoint2PointConstraint>(a, b, into_a * pivot, into_b * pivot);
    }
    const btTransform frame(shortestArcQuat({0, 0, 1}, to_direction(def.axis)), pivot);
    auto *hinge = heap.make<btHingeConstraint>(a, b, into_a * frame, into_b * frame);
    if (hinge && def.high - def.low < 2 * HALF_TURN) {
        hinge->setLimit(btScalar(def.low * AMB_RADIANS_PER_DEGREE),
                        btScalar(def.high * AMB_RADIANS_PER_DEGREE));
    }
    return hinge;
}

void end_joint(amble_sim *sim, Id id, btTypedConstraint *joint) {
    joint->getRigidBodyA().activate();
    joint->getRigidBodyB().activate();
    sim->world.removeConstraint(joint);
    sim->joints.remove(id);
    sim->heap.destroy(joint);
}

} // namespace

// A null body ends every joint.
void amble_sim_detail::end_joints_of(amble_sim *sim, const btCollisionObject *body) {
    for (int i = sim->joints.size() - 1; i >= 0; i--) {
        btTypedConstraint *joint = *sim->joints.getAtIndex(i);
        if (!body || body == &joint->getRigidBodyA() || body == &joint->getRigidBodyB()) {
            end_joint(sim, sim->joints.getKeyAtIndex(i), joint);
        }
    }
}

// Characters' own constraints are of a type that no joint has.
bool amble_sim_detail::has_foreign_joints(const amble_sim *sim) {
    int joints = 0;
    for (int i = 0; i < sim->world.getNumConstraints(); i++)
        joints += sim->world.getConstraint(i)->getConstraintType() != CONTACT_CONSTRAINT_TYPE;
    return joints > sim->joints.size();
}

// For those that others own. The next step would read the freed body through them.
void amble_sim_detail::take_out_joints_of(amble_sim *sim, const btRigidBody *body) {
    for (int i = sim->world.getNumConstraints() - 1; i >= 0; i--) {
        btTypedConstraint *joint = sim->world.getConstraint(i);
        if (body == &joint->getRigidBodyA() || body == &joint->getRigidBodyB())
            sim->world.removeConstraint(joint);
    }
}

amble_result amble_joint_def_init(amble_joint_def *def) {
    AMB_REQUIRE_SIZED(amble_joint_def, def);
    amble_joint_def whole = {};
    whole.axis.z = 1;
    whole.low = -HALF_TURN;
    whole.high = HALF_TURN;
    AMB_WRITE_SIZED(def, &whole);
    return amb_ok();
}

amble_result amble_sim_create_joint(amble_sim *sim, const amble_joint_def *def, amble_joint_id *joint) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE_SIZED(amble_joint_def, def);
    AMB_REQUIRE_SET(joint);
    const amble_joint_def whole = with_defaults(def, amble_default_joint_def());
    AMB_REQUIRE(within(whole.type, AMBLE_JOINT_POINT, AMBLE_JOINT_HINGE), "type is not an amble_joint_type");
    AMB_REQUIRE(is_sane_vec(whole.pivot), "pivot" AMB_SANE_RULE);
    AMB_REQUIRE(is_positive(length(whole.axis)), "axis" AMB_NONZERO_RULE);
    AMB_REQUIRE(within(whole.low, -HALF_TURN, HALF_TURN), "low must be from -180 to 180");
    AMB_REQUIRE(within(whole.high, whole.low, HALF_TURN), "high must be from low to 180");
    AMB_REQUIRE(whole.a != whole.b, "a and b must be two bodies");
    btRigidBody *a = nullptr;
    btRigidBody *b = &sim->anchor;
    AMB_TRY(find_rigid_body(sim, whole.a, &a));
    if (whole.b) AMB_TRY(find_rigid_body(sim, whole.b, &b));
    btTypedConstraint *made = make_joint(sim->heap, whole, *a, *b);
    if (!made) return amb_no_memory();
    sim->world.addConstraint(made, !whole.collide);
    a->activate();
    b->activate();
    *joint = ++sim->last_id;
    sim->joints.insert({*joint}, made);
    return amb_ok();
}

amble_result amble_sim_destroy_joint(amble_sim *sim, amble_joint_id joint) {
    AMB_TRY(check_idle(sim));
    btTypedConstraint **found = sim->joints.find({joint});
    if (!found) return amb_fail(AMBLE_STALE_ID, "joint has ended, or never existed");
    end_joint(sim, {joint}, *found);
    return amb_ok();
}
