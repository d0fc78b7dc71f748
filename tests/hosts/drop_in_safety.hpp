// The drop-in's lifetimes and errors.
#include "tests/hosts/player.hpp"

#include <algorithm>

namespace drop_in_safety {

// ---- Lifetimes. A sanitizer sees what these check for. ----

inline void parts_are_deleted_in_any_order() {
    char order[] = "cgw";
    do {
        set_case("%s", order);
        auto *host = new GhostHost;
        host->add_floor();
        DropIn *bystander = host->add_player(bt(1, 0, HEIGHT / 2));
        auto *shape = new btCapsuleShapeZ(RADIUS, HEIGHT - 2 * RADIUS);
        auto *ghost = new btPairCachingGhostObject;
        ghost->setCollisionShape(shape);
        ghost->setWorldTransform(placed(bt(0, 0, HEIGHT / 2)));
        DropIn *player = host->attach(new DropIn(ghost, shape, btScalar(STEP_HEIGHT), bt(0, 0, 1)));
        host->walk(bystander, -4);
        host->run(0.2);
        for (const char *part = order; *part; part++) {
            if (host && *part != 'w') host->bullet->removeAction(player);
            if (host && *part == 'g') host->bullet->removeCollisionObject(ghost);
            if (*part == 'c') delete std::exchange(player, nullptr);
            if (*part == 'g') delete std::exchange(ghost, nullptr);
            if (*part == 'g') delete std::exchange(shape, nullptr);
            if (*part == 'w') delete std::exchange(host, nullptr);
            if (!host) continue;
            host->run(0.2);
            CHECK_EQUAL(where(bystander).x < 0, !ghost);
        }
    } while (std::next_permutation(order, order + 3));
}

struct Picky : DropIn {
    using DropIn::DropIn;
    bool needsCollision(const btCollisionObject *a, const btCollisionObject *b) override {
        return b->isStaticObject() && DropIn::needsCollision(a, b);
    }
};

inline void a_second_controller_inherits_nothing_from_the_first() {
    GhostHost host;
    host.add_floor();
    btRigidBody *crate = host.add(host.box(bt(1, 1, 1)), bt(1, 0, 0.5), 1000);
    crate->setLinearFactor(bt(0, 0, 0));
    crate->setAngularFactor(0);
    Picky *first = host.add_player<Picky>();
    btPairCachingGhostObject *ghost = first->getGhostObject();
    host.walk(first, 2);
    host.run(1);
    CHECK_NEAR(where(first).x, 2, snug);
    host.walk(first, -2);
    host.run(1);
    host.bullet->removeAction(first);
    host.free(first);
    CHECK(ghost->checkCollideWith(crate));
    auto *shape = static_cast<btConvexShape *>(ghost->getCollisionShape());
    auto *second = host.make<DropIn>(ghost, shape, btScalar(STEP_HEIGHT), bt(0, 0, 1));
    host.bullet->addAction(second);
    host.walk(second, 2);
    host.run(1);
    CHECK_NEAR(where(second).x, 0.5 - RADIUS, 2 * snug);
}

inline void a_copy_carries_on() {
    GhostHost host;
    DropIn *original = host.add_player(bt(0, 0, 0));
    original->setGravity(bt(0, 0, -10));
    host.run(0.5);
    auto *copy = host.make<DropIn>(*original);
    host.bullet->removeAction(original);
    host.free(original);
    host.bullet->addAction(copy);
    host.run(0.5);
    CHECK_NEAR(where(copy).z, -5, 0.001);
}

inline void it_works_in_every_world() {
    for (WorldClass kind : {WorldClass::MultiBody, WorldClass::SoftRigid, WorldClass::Threaded}) {
        set_case("class %d", int(kind));
        GhostHost host(kind, Broadphase::AxisSweep);
        host.add_floor();
        host.add_wall(1);
        DropIn *player = host.add_player();
        host.walk(player, 2);
        host.run(1);
        CHECK_VEC(where(player), xyz(1 - RADIUS, 0, HEIGHT / 2), snug);
    }
    set_case("bare");
    GhostHost parts;
    btDbvtBroadphase broadphase;
    btCollisionWorld bare(parts.bullet->getDispatcher(), &broadphase, nullptr);
    auto *floor = parts.make<btCollisionObject>();
    floor->setCollisionShape(parts.box(bt(9, 9, 2)));
    bare.addCollisionObject(floor);
    DropIn *player = parts.make_player(bt(0, 0, 3));
    bare.addCollisionObject(player->getGhostObject());
    for (int tick = 0; tick < 60; tick++) player->updateAction(&bare, parts.tick);
    CHECK_VEC(where(player), xyz(0, 0, 1 + HEIGHT / 2), snug);
}

// ---- Errors. ----

struct Console : btIDebugDraw {
    void drawLine(const btVector3 &, const btVector3 &, const btVector3 &) override { lines++; }
    void drawContactPoint(const btVector3 &, const btVector3 &, btScalar, int, const btVector3 &) override {}
    void reportErrorWarning(const char *) override { warnings++; }
    void draw3dText(const btVector3 &, const char *) override {}
    void setDebugMode(int) override {}
    int getDebugMode() const override { return 0; }
    int lines = 0, warnings = 0;
};

inline void the_constructor_names_what_cannot_work() {
    GhostHost host;
    btConvexShape *shape = host.capsule(), *sheet = host.box(bt(1, 0.001, 2));
    btPairCachingGhostObject *ghost = host.make_ghost(shape, bt(0, 0, 0));
    CHECK_OK(DropIn(ghost, shape, 0).getAmbleStatus());
    CHECK_REFUSED(DropIn(nullptr, shape, 1).getAmbleStatus(), AMBLE_INVALID_ARGUMENT, "ghost");
    CHECK_REFUSED(DropIn(ghost, nullptr, 1).getAmbleStatus(), AMBLE_INVALID_ARGUMENT, "shape");
    CHECK_REFUSED(DropIn(ghost, shape, -1).getAmbleStatus(), AMBLE_INVALID_ARGUMENT, "step height");
    CHECK_REFUSED(DropIn(ghost, shape, 1, bt(NAN, 0, 0)).getAmbleStatus(), AMBLE_INVALID_ARGUMENT, "up");
    CHECK_REFUSED(DropIn(ghost, sheet, 1, bt(0, 0, 1)).getAmbleStatus(), AMBLE_UNSUPPORTED, "thick");
}

inline void a_bad_step_is_reported_once_and_moves_nothing() {
    const struct {
        const char *word;
        void (*spoil)(DropIn &, bool bad);
    } cases[] = {
        {"walk", [](DropIn &c, bool bad) { c.setWalkDirection(bt(bad ? NAN : 0, 0, 0)); }},
        {"angular", [](DropIn &c, bool bad) { c.setAngularVelocity(bt(bad ? INFINITY : 0, 0, 0)); }},
        {"vertical", [](DropIn &c, bool bad) { c.jump(bt(0, 0, bad ? NAN : 1)); }},
        {"gravity", [](DropIn &c, bool bad) { c.setGravity(bt(0, 0, bad ? NAN : -10)); }},
        {"slope", [](DropIn &c, bool bad) { c.setMaxSlope(bad ? NAN : SIMD_HALF_PI); }},
        {"terminal_speed", [](DropIn &c, bool bad) { c.setFallSpeed(bad ? NAN : INFINITY); }},
        {"units", [](DropIn &c, bool bad) { c.setAmbleUnitsPerMetre(bad ? -1 : 1); }},
    };
    for (const auto &each : cases) {
        set_case("%s", each.word);
        GhostHost host;
        auto *console = host.make<Console>();
        host.bullet->setDebugDrawer(console);
        host.add_floor();
        DropIn *player = host.add_player(bt(0, 0, 2));
        host.step();
        const amble_vec3 before = where(player);
        each.spoil(*player, true);
        host.run(0.1);
        CHECK_REFUSED(player->getAmbleStatus(), AMBLE_INVALID_ARGUMENT, each.word);
        CHECK_EQUAL(console->warnings, 1);
        CHECK_VEC(where(player), before, 0);
        each.spoil(*player, false);
        host.run(1);
        CHECK_OK(player->getAmbleStatus());
        CHECK_VEC(where(player), xyz(0, 0, HEIGHT / 2), snug);
        player->debugDraw(console);
        CHECK(console->lines > 0);
    }
}

inline void a_replacement_that_is_not_convex_is_refused() {
    GhostHost host;
    DropIn *player = host.add_player();
    auto *compound = host.make<btCompoundShape>();
    compound->addChildShape(placed(bt(0, 0, 0)), host.capsule());
    player->getGhostObject()->setCollisionShape(compound);
    host.step();
    CHECK_REFUSED(player->getAmbleStatus(), AMBLE_INVALID_ARGUMENT, "convex");
    player->getGhostObject()->setCollisionShape(host.capsule());
    host.step();
    CHECK_OK(player->getAmbleStatus());
}

inline void a_ghost_outside_the_world_stays_outside() {
    GhostHost host;
    DropIn *player = host.make_player(bt(0, 0, 2));
    host.bullet->addAction(player);
    host.step();
    CHECK_REFUSED(player->getAmbleStatus(), AMBLE_NOT_FOUND, "addCollisionObject");
    CHECK_EQUAL(host.bullet->getNumCollisionObjects(), 0);
}

inline void another_build_is_refused_untouched() {
    char controller = 0; // a sanitizer sees any read of a field
    const amble::detail::ContactHooks hooks;
    const auto step = [&](void *of, size_t scalar_size, int version) {
        return amble_drop_in_update(of, 0, scalar_size, version, nullptr, 1, &hooks);
    };
    CHECK_REFUSED(step(&controller, 12 - sizeof(btScalar), BT_BULLET_VERSION), AMBLE_MISMATCH, "precision");
    CHECK_REFUSED(step(&controller, sizeof(btScalar), BT_BULLET_VERSION + 1), AMBLE_MISMATCH, "version");
    GhostHost host;
    CHECK_REFUSED(step(host.make_player(bt(0, 0, 0)), sizeof(btScalar), BT_BULLET_VERSION), AMBLE_MISMATCH,
                  "layout");
}

// The library refuses a program that was built with other fields.
inline void the_fields_are_as_released() {
#if defined(__linux__) && defined(__LP64__)
    CHECK_EQUAL(sizeof(DropIn) - sizeof(amble_settings), sizeof(btScalar) == sizeof(float) ? 328 : 560);
#endif
}

inline void a_guest_needs_a_ghost() {
    GhostHost host;
    amble_world *guest = nullptr;
    CHECK_OK(amble::adopt_as_guest(host.bullet, &guest));
    amble_character_def def = amble_default_character_def();
    amble_character_id id = 0;
    CHECK_REFUSED(amble_character_create(guest, &def, &id), AMBLE_UNSUPPORTED, "ghost");
    def.body = host.add_floor();
    def.keep_body_shape = true;
    CHECK_REFUSED(amble_character_create(guest, &def, &id), AMBLE_UNSUPPORTED, "ghost");
    CHECK_OK(amble_world_destroy(guest));
}

const test_case tests[] = {ONCE(parts_are_deleted_in_any_order),
                           ONCE(a_second_controller_inherits_nothing_from_the_first),
                           ONCE(a_copy_carries_on),
                           ONCE(it_works_in_every_world),
                           ONCE(the_constructor_names_what_cannot_work),
                           ONCE(a_bad_step_is_reported_once_and_moves_nothing),
                           ONCE(a_replacement_that_is_not_convex_is_refused),
                           ONCE(a_ghost_outside_the_world_stays_outside),
                           ONCE(another_build_is_refused_untouched),
                           ONCE(the_fields_are_as_released),
                           ONCE(a_guest_needs_a_ghost),
                           END_OF_TESTS};

} // namespace drop_in_safety
