#include "tests/support/host.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionDispatcherMt.h>
#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorldMt.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>

Host::Host(WorldClass kind, Broadphase broadphase, const amble_world_def *def) {
    // Bullet's default pools take longer to clear than most tests take to run.
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = pools.m_defaultMaxCollisionAlgorithmPoolSize = 64;
    btCollisionConfiguration *configuration = make<btSoftBodyRigidBodyCollisionConfiguration>(pools);
    auto *dispatcher = make<btCollisionDispatcher>(configuration);
    btGImpactCollisionAlgorithm::registerAlgorithm(dispatcher);

    btBroadphaseInterface *pairs = nullptr;
    if (broadphase == Broadphase::Tree)
        pairs = make<btDbvtBroadphase>();
    else
        pairs = make<btAxisSweep3>(bt(-1000, -1000, -1000), bt(1000, 1000, 1000), 1024);

    if (kind == WorldClass::MultiBody) {
        bullet = new btMultiBodyDynamicsWorld(dispatcher, pairs, make<btMultiBodyConstraintSolver>(),
                                              configuration);
    } else if (kind == WorldClass::Threaded) {
        btSetTaskScheduler(btGetSequentialTaskScheduler());
        auto *solvers = make<btConstraintSolverPoolMt>(1);
        bullet = new btDiscreteDynamicsWorldMt(dispatcher, pairs, solvers, nullptr, configuration);
    } else {
        auto *solver = make<btSequentialImpulseConstraintSolver>();
        bullet = kind == WorldClass::SoftRigid
                     ? new btSoftRigidDynamicsWorld(dispatcher, pairs, solver, configuration)
                     : new btDiscreteDynamicsWorld(dispatcher, pairs, solver, configuration);
    }
    bullet->setGravity(bt(0, 0, -GRAVITY));
    CHECK_OK(amble::adopt(bullet, &world, def));
}

Host::~Host() {
    for (int i = bullet->getNumConstraints(); i-- > 0;) bullet->removeConstraint(bullet->getConstraint(i));
    CHECK_OK(amble_world_destroy(world));
    delete bullet;
    for (int i = owned.size(); i-- > 0;) owned[i].destroy(owned[i].object);
}

void Host::free(void *made) {
    for (int i = 0; i < owned.size(); i++) {
        if (owned[i].object != made) continue;
        owned[i].destroy(made);
        owned[i].object = nullptr;
    }
}

btRigidBody *Host::add(btCollisionShape *shape, const btVector3 &centre, btScalar mass,
                       const btQuaternion &rotation) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
    if (mass > 0) shape->calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform = placed(centre, rotation);
    auto *body = make<btRigidBody>(info);
    bullet->addRigidBody(body);
    return body;
}

btRigidBody *Host::add_kinematic(btCollisionShape *shape, const btVector3 &centre) {
    btRigidBody *body = add(shape, centre);
    body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    body->forceActivationState(DISABLE_DEACTIVATION);
    return body;
}

btBoxShape *Host::box(const btVector3 &extents) { return make<btBoxShape>(extents / 2); }

btRigidBody *Host::add_floor() { return add(box(bt(200, 200, 1)), bt(0, 0, -0.5)); }

void Host::step() { bullet->stepSimulation(tick, 0); }

void Host::run(double seconds) {
    for (long left = lround(seconds / tick); left > 0; left--) step();
}

btRigidBody *body_of(actor who) { return btRigidBody::upcast(amble::object_of(state_of(who).body)); }
