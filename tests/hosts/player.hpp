// What the drop-in's tests share: a ghost and its controller, set up as Bullet's manual does.
#ifndef TESTS_HOSTS_PLAYER_HPP
#define TESTS_HOSTS_PLAYER_HPP

#include "amble/kinematic_character_controller.hpp"
#include "tests/support/host.hpp"

using DropIn = amble::KinematicCharacterController;

// Covers the millimetre by which a ghost dips into what it touches.
constexpr double snug = 0.002;

struct GhostHost : Host {
    explicit GhostHost(WorldClass kind = WorldClass::Discrete, Broadphase broadphase = Broadphase::Tree)
        : Host(kind, broadphase) {
        bullet->getPairCache()->setInternalGhostPairCallback(make<btGhostPairCallback>());
    }

    btConvexShape *capsule() { return make<btCapsuleShapeZ>(RADIUS, HEIGHT - 2 * RADIUS); }

    btPairCachingGhostObject *make_ghost(btCollisionShape *shape, const btVector3 &centre) {
        auto *ghost = make<btPairCachingGhostObject>();
        ghost->setCollisionShape(shape);
        ghost->setWorldTransform(placed(centre));
        ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        return ghost;
    }

    template <class Controller> Controller *attach(Controller *controller) {
        bullet->addCollisionObject(controller->getGhostObject(), btBroadphaseProxy::CharacterFilter,
                                   btBroadphaseProxy::AllFilter);
        bullet->addAction(controller);
        return controller;
    }

    template <class Controller> void detach(Controller *controller) {
        bullet->removeAction(controller);
        bullet->removeCollisionObject(controller->getGhostObject());
    }

    template <class Controller = DropIn>
    Controller *make_player(const btVector3 &centre, btConvexShape *shape = nullptr) {
        if (!shape) shape = capsule();
        return make<Controller>(make_ghost(shape, centre), shape, btScalar(STEP_HEIGHT), bt(0, 0, 1));
    }

    template <class Controller = DropIn>
    Controller *add_player(const btVector3 &centre = bt(0, 0, HEIGHT / 2), btConvexShape *shape = nullptr) {
        return attach(make_player<Controller>(centre, shape));
    }

    // Its near face is at `x`.
    btRigidBody *add_wall(double x) { return add(box(bt(0.2, 20, 4)), bt(x + 0.1, 0, 2)); }

    // Two triangles at z = 0.
    btRigidBody *add_mesh_floor() {
        auto *mesh = make<btTriangleMesh>();
        mesh->addTriangle(bt(-20, -21, 0), bt(20, -21, 0), bt(20, 19, 0));
        mesh->addTriangle(bt(-20, -21, 0), bt(20, 19, 0), bt(-20, 19, 0));
        return add(make<btBvhTriangleMeshShape>(mesh, true), bt(0, 0, 0));
    }

    void walk(btCharacterControllerInterface *controller, double x, double y = 0) const {
        controller->setWalkDirection(bt(x, y, 0) * tick);
    }
};

struct CountedMesh : btBvhTriangleMeshShape {
    using btBvhTriangleMeshShape::btBvhTriangleMeshShape;
    void processAllTriangles(btTriangleCallback *callback, const btVector3 &low,
                             const btVector3 &high) const override {
        searches++;
        btBvhTriangleMeshShape::processAllTriangles(callback, low, high);
    }
    mutable int searches = 0;
};

inline actor lend(Host &host, btRigidBody *body, amble_mode mode) {
    amble_character_def def = amble_default_character_def();
    def.body = body;
    def.mode = mode;
    return spawn_from(host.world, &def);
}

inline double x_of(const btCollisionObject *object) { return object->getWorldTransform().getOrigin().x(); }

template <class Controller> amble_vec3 where(Controller *controller) {
    return amble::from_bullet(controller->getGhostObject()->getWorldTransform().getOrigin());
}

inline bool joins(const btPersistentManifold &manifold, const btCollisionObject *a,
                  const btCollisionObject *b) {
    return (manifold.getBody0() == a && manifold.getBody1() == b) ||
           (manifold.getBody0() == b && manifold.getBody1() == a);
}

inline double nearest_in(const btPersistentManifold &manifold) {
    double nearest = INFINITY;
    for (int i = 0; i < manifold.getNumContacts(); i++)
        nearest = fmin(nearest, manifold.getContactPoint(i).getDistance());
    return nearest;
}

// The least distance of the dispatcher's contact points between two objects, or infinity.
inline double manifold_distance(const Host &host, const btCollisionObject *a, const btCollisionObject *b) {
    btDispatcher *dispatcher = host.bullet->getDispatcher();
    double nearest = INFINITY;
    for (int i = 0; i < dispatcher->getNumManifolds(); i++)
        if (joins(*dispatcher->getManifoldByIndexInternal(i), a, b))
            nearest = fmin(nearest, nearest_in(*dispatcher->getManifoldByIndexInternal(i)));
    return nearest;
}

// An overlap filter callback made of a function of two objects.
template <class Rule> struct PairFilter : btOverlapFilterCallback {
    explicit PairFilter(Rule rule) : rule(rule) {}

    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        return rule(*static_cast<const btCollisionObject *>(a->m_clientObject),
                    *static_cast<const btCollisionObject *>(b->m_clientObject));
    }

    Rule rule;
};

template <class Rule> void filter_pairs(Host &host, Rule rule) {
    host.bullet->getPairCache()->setOverlapFilterCallback(host.make<PairFilter<Rule>>(rule));
}

#endif
