// Rays, sweeps, contact tests and debug drawing.
#include "bullet_shim/sim/sim.hpp"

using namespace amble_sim_detail;

namespace {

constexpr amble_result MISSED = {AMBLE_NOT_FOUND, "nothing was hit"};

template <class Callback> struct Filtered : Callback {
    template <class... Arguments>
    explicit Filtered(const amble_query_filter *given, const Arguments &...arguments)
        : Callback(arguments...), filter(with_defaults(given, amble_default_query_filter())) {
        this->m_collisionFilterGroup = filter.group;
        this->m_collisionFilterMask = filter.mask;
    }

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        const auto *object = static_cast<const btCollisionObject *>(proxy->m_clientObject);
        return Callback::needsCollision(proxy) && amble::object_id(object) != filter.ignore &&
               (filter.sensors || object->hasContactResponse());
    }

    amble_query_filter filter;
};

amble_hit make_hit(const btCollisionObject *object, const btVector3 &point, const btVector3 &normal,
                   btScalar distance) {
    return {sizeof(amble_hit), amble::object_id(object), amble::from_bullet(point),
            amble::from_bullet(normal), distance};
}

struct ContactReporter : btCollisionWorld::ContactResultCallback {
    ContactReporter(const btCollisionObject *probe, amble_on_hit *on_hit, void *user)
        : probe(probe), on_hit(on_hit), user(user) {}

    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *a, int /*part*/,
                             int /*index*/, const btCollisionObjectWrapper *b, int /*part*/,
                             int /*index*/) override {
        if (point.getDistance() > 0) return 0; // Bullet reports near misses erratically
        // Against a compound's child the probe comes second.
        const amble_hit hit = a->getCollisionObject() == probe
                                  ? make_hit(b->getCollisionObject(), point.m_positionWorldOnB,
                                             point.m_normalWorldOnB, point.getDistance())
                                  : make_hit(a->getCollisionObject(), point.m_positionWorldOnA,
                                             -point.m_normalWorldOnB, point.getDistance());
        on_hit(user, &hit);
        return 0;
    }

    const btCollisionObject *probe;
    amble_on_hit *on_hit;
    void *user;
};

struct LineDrawer : btIDebugDraw {
    LineDrawer(amble_draw_line *draw, void *user) : draw(draw), user(user) {}

    void drawLine(const btVector3 &from, const btVector3 &to, const btVector3 &colour) override {
        draw(user, amble::from_bullet(from), amble::from_bullet(to), amble::from_bullet(colour));
    }
    void drawContactPoint(const btVector3 &point, const btVector3 &normal, btScalar /*distance*/, int /*age*/,
                          const btVector3 &colour) override {
        drawLine(point, point + normal * normal_length, colour);
    }
    void reportErrorWarning(const char * /*warning*/) override {}
    void draw3dText(const btVector3 & /*where*/, const char * /*text*/) override {}
    void setDebugMode(int /*mode*/) override {}
    int getDebugMode() const override {
        return DBG_DrawWireframe | DBG_DrawConstraints | DBG_DrawContactPoints;
    }

    amble_draw_line *draw;
    void *user;
    btScalar normal_length = btScalar(0.1);
};

amble_result check_cast(amble_sim *sim, const amble_vec3 &from, const amble_vec3 &to,
                        const amble_query_filter *filter, const amble_hit *hit) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE_SANE_VEC(from);
    AMB_REQUIRE_SANE_VEC(to);
    if (filter) AMB_REQUIRE_SIZED(amble_query_filter, filter);
    AMB_REQUIRE_SIZED(amble_hit, hit);
    // Bullet would divide by the length.
    return amble::to_bullet(from).distance2(amble::to_bullet(to)) > 0 ? amb_ok() : MISSED;
}

} // namespace

amble_result amble_query_filter_init(amble_query_filter *filter) {
    AMB_REQUIRE_SIZED(amble_query_filter, filter);
    amble_query_filter whole = {};
    whole.group = btBroadphaseProxy::DefaultFilter;
    whole.mask = btBroadphaseProxy::AllFilter;
    AMB_WRITE_SIZED(filter, &whole);
    return amb_ok();
}

amble_result amble_sim_ray(amble_sim *sim, amble_vec3 from, amble_vec3 to, const amble_query_filter *filter,
                           amble_hit *hit) {
    AMB_TRY(check_cast(sim, from, to, filter, hit));
    const btVector3 start = amble::to_bullet(from);
    const btVector3 end = amble::to_bullet(to);
    Filtered<btCollisionWorld::ClosestRayResultCallback> closest(filter, start, end);
    sim->world.rayTest(start, end, closest);
    if (!closest.hasHit()) return MISSED;
    const amble_hit whole =
        make_hit(closest.m_collisionObject, closest.m_hitPointWorld, closest.m_hitNormalWorld,
                 closest.m_closestHitFraction * start.distance(end));
    AMB_WRITE_SIZED(hit, &whole);
    return amb_ok();
}

amble_result amble_sim_sweep(amble_sim *sim, amble_shape_id shape, amble_quat rotation, amble_vec3 from,
                             amble_vec3 to, const amble_query_filter *filter, amble_hit *hit) {
    AMB_REQUIRE_SET(sim);
    AMB_REQUIRE(is_positive(norm(rotation)), "rotation" AMB_NONZERO_RULE);
    Shape *found = nullptr;
    AMB_TRY(find_shape(sim, shape, &found));
    if (!found->bullet->isConvex()) return amb_fail(AMBLE_UNSUPPORTED, "shape must be convex");
    AMB_TRY(check_cast(sim, from, to, filter, hit));
    const btTransform start = to_transform(from, rotation);
    const btTransform end = to_transform(to, rotation);
    Filtered<btCollisionWorld::ClosestConvexResultCallback> closest(filter, start.getOrigin(),
                                                                    end.getOrigin());
    sim->world.convexSweepTest(static_cast<btConvexShape *>(found->bullet), start, end, closest);
    if (!closest.hasHit()) return MISSED;
    const amble_hit whole =
        make_hit(closest.m_hitCollisionObject, closest.m_hitPointWorld, closest.m_hitNormalWorld,
                 closest.m_closestHitFraction * start.getOrigin().distance(end.getOrigin()));
    AMB_WRITE_SIZED(hit, &whole);
    return amb_ok();
}

amble_result amble_sim_contact_test(amble_sim *sim, amble_shape_id shape, amble_vec3 position,
                                    amble_quat rotation, const amble_query_filter *filter,
                                    amble_on_hit *on_hit, void *user) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE_SANE_VEC(position);
    AMB_REQUIRE(is_positive(norm(rotation)), "rotation" AMB_NONZERO_RULE);
    if (filter) AMB_REQUIRE_SIZED(amble_query_filter, filter);
    AMB_REQUIRE_SET(on_hit);
    Shape *found = nullptr;
    AMB_TRY(find_shape(sim, shape, &found));
    if (!found->has_volume)
        return amb_fail(AMBLE_UNSUPPORTED, "shape cannot be or hold a plane, a mesh or a heightfield");
    btCollisionObject probe;
    probe.setCollisionShape(found->bullet);
    probe.setWorldTransform(to_transform(position, rotation));
    Filtered<ContactReporter> reporter(filter, &probe, on_hit, user);
    const Busy busy(sim);
    sim->world.contactTest(&probe, reporter);
    return amb_ok();
}

amble_result amble_sim_debug_draw(amble_sim *sim, amble_draw_line *draw, void *user) {
    AMB_TRY(check_idle(sim));
    AMB_REQUIRE_SET(draw);
    LineDrawer drawer(draw, user);
    drawer.normal_length *= btScalar(sim->units_per_metre);
    const Busy busy(sim);
    sim->world.setDebugDrawer(&drawer);
    sim->world.debugDrawWorld();
    sim->world.setDebugDrawer(nullptr);
    return amb_ok();
}
