// A program written for btKinematicCharacterController. It is included twice, with `Controller` naming each
// class in turn, so it has no guard.

// Its jump needs the protected fields.
class Hero : public Controller {
  public:
    using Controller::Controller;

    void hop() {
        m_verticalVelocity = m_jumpSpeed / 2;
        m_wasJumping = true;
    }
    bool is_hopping() const { return m_wasJumping; }
};

inline void read_settings(Controller &controller, Log &log) {
    log.note("gravity", controller.getGravity(), 1e-5);
    log.note("up", controller.getUp(), 1e-6);
    log.note("turn", controller.getGhostObject()->getWorldTransform().getBasis() * bt(1, 2, 3), 1e-5);
    log.note("speeds", bt(controller.getFallSpeed(), controller.getJumpSpeed(), 0), 0);
    log.note("limits",
             bt(controller.getMaxSlope(), controller.getStepHeight(), controller.getMaxPenetrationDepth()),
             0);
    log.note("damping", bt(controller.getLinearDamping(), controller.getAngularDamping(), 0), 0);
    log.note("velocity", controller.getLinearVelocity(), 1e-5);
    log.note("spin", controller.getAngularVelocity(), 0);
}

inline void set_up_without_a_world(Log &log) {
    btCapsuleShape shape(0.5, 1);
    btPairCachingGhostObject ghost;
    ghost.setCollisionShape(&shape);
    Controller controller(&ghost, &shape, 0.25);
    read_settings(controller, log);
    controller.setGravity(bt(0, -10, 0));
    controller.setFallSpeed(30);
    controller.setJumpSpeed(6);
    controller.setMaxJumpHeight(2);
    controller.setMaxSlope(1);
    controller.setStepHeight(0.5);
    controller.setMaxPenetrationDepth(0.125);
    controller.setUseGhostSweepTest(false);
    controller.setUpInterpolate(false);
    controller.setLinearDamping(2);
    controller.setAngularDamping(0.5);
    controller.setAngularVelocity(bt(0, 1, 0));
    controller.setLinearVelocity(bt(1, 2, 0));
    read_settings(controller, log);
    controller.setUp(bt(0, 3, 4));
    controller.applyImpulse(bt(0, 0, 7));
    read_settings(controller, log);
    controller.setGravity(bt(0, 0, 0));
    controller.warp(bt(1, 2, 3));
    read_settings(controller, log);
}

inline void play(Log &log) {
    // Bullet's controller sinks 4 cm into surfaces, and stops up to a step's walk short of a wall.
    const double close = 0.06;
    GhostHost host;
    host.add_floor();
    host.add(host.box(bt(2, 4, 0.25)), bt(3, 0, 0.125));
    host.add_wall(7);
    btPairCachingGhostObject *gate = host.make_ghost(host.box(bt(1, 1, 4)), bt(5.5, 0, 1));
    gate->setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    host.bullet->addCollisionObject(gate, btBroadphaseProxy::SensorTrigger,
                                    btBroadphaseProxy::CharacterFilter);
    Hero *hero = host.add_player<Hero>(bt(0, 0, 2));
    auto note = [&](const char *what, double tolerance) {
        log.note(what, hero->getGhostObject()->getWorldTransform().getOrigin(), tolerance);
        log.note(what, bt(hero->onGround(), hero->canJump(), hero->is_hopping()), 0);
        log.note(what, bt(gate->getNumOverlappingObjects(), 0, 0), 0);
    };
    auto run = [&](double seconds, const char *what, double tolerance) {
        host.run(seconds);
        note(what, tolerance);
    };

    run(0.1, "falling", close);
    run(1, "landed", close);
    host.walk(hero, 3);
    run(1, "on the step", close);
    run(0.85, "in the gate", close);
    run(1.5, "at the wall", close);
    host.walk(hero, 2, 2);
    run(1, "along the wall", 0.1);

    hero->warp(bt(-5, 0, 1));
    hero->setWalkDirection(bt(0, 0, 0));
    run(0.5, "warped", close);
    hero->jump();
    note("about to jump", close);
    run(0.35, "at the top", 0.15); // Bullet's steps of gravity lose 8 cm
    run(1, "down again", close);
    hero->hop();
    run(0.15, "hopping", 0.1);
    run(1, "after the hop", close);

    hero->setVelocityForTimeInterval(bt(0, 2, 0), 0.25);
    hero->setVelocityForTimeInterval(bt(0, 2, 0), 0.25);
    run(1, "after two intervals", close);
    hero->setLinearDamping(0.75);
    host.walk(hero, -3);
    hero->setAngularVelocity(bt(0, 0, 1));
    run(1, "damped", close);
    log.note("turned", hero->getGhostObject()->getWorldTransform().getBasis() * bt(1, 0, 0), 1e-4);
    log.note("slowed", hero->getLinearVelocity(), 1e-5);

    hero->setLinearDamping(0);
    hero->setGravity(bt(0, 0, 0));
    hero->setWalkDirection(bt(0, 0.01, 0.02));
    host.run(1);
    log.note("flown", hero->getGhostObject()->getWorldTransform().getOrigin(), close);
    hero->setWalkDirection(bt(0, 0, 0));
    hero->setGravity(bt(0, 0, -10));
    hero->setFallSpeed(1);
    host.run(0.5);
    log.note("at the fall speed", hero->getLinearVelocity(), 1e-5);
    hero->getGhostObject()->setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    run(2, "through the floor", close);
}
