// Worlds that Bullet saved, against the worlds themselves.
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <btBulletDynamicsCommon.h>
#include <jansson.h>

#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "amble/sim.h"
extern "C" {
#include "tests/demo/levels.h"
}

namespace {

amble_vec3 to_amble(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }
btTransform at(btScalar x, btScalar y, btScalar z) {
    return btTransform(btQuaternion::getIdentity(), {x, y, z});
}

struct Game {
    std::vector<std::shared_ptr<void>> owned;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btMultiBodyConstraintSolver solver;
    btMultiBodyDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    btDefaultSerializer serializer;

    template <class Made, class... Values> Made *make(Values &&...values) {
        auto *made = new Made(std::forward<Values>(values)...);
        owned.emplace_back(made);
        return made;
    }

    btRigidBody *add(btCollisionShape *shape, const btTransform &pose, btScalar mass = 0,
                     const char *name = nullptr) {
        btVector3 inertia(0, 0, 0);
        if (mass > 0) shape->calculateLocalInertia(mass, inertia);
        auto *body = make<btRigidBody>(mass, nullptr, shape, inertia);
        body->setWorldTransform(pose);
        world.addRigidBody(body);
        if (name) serializer.registerNameForPointer(body, name);
        return body;
    }

    void add_floor() { add(make<btBoxShape>(btVector3(20, 1, 20)), at(0, -1, 0), 0, "floor"); }

    btTriangleMesh *pyramid(bool has_long_indices) {
        auto *mesh = make<btTriangleMesh>(has_long_indices);
        const btVector3 corners[] = {{1, -1, 1}, {1, -1, -1}, {-1, -1, -1}, {-1, -1, 1}};
        for (int i = 0; i < 4; i++) mesh->addTriangle(corners[i], corners[(i + 1) % 4], {0.2F, 1, 0});
        return mesh;
    }

    // As the manual has it.
    const char *save() {
        world.serialize(&serializer);
        std::ofstream("level.bullet", std::ios::binary)
            .write(reinterpret_cast<const char *>(serializer.getBufferPointer()),
                   serializer.getCurrentBufferSize());
        return "level.bullet";
    }
};

const SceneBody *body_named(const Opened &opened, const char *name) {
    const json_t *index = json_object_get(opened.recording.scene.names, name);
    return index ? &opened.recording.scene.bodies.items[json_integer_value(index)] : nullptr;
}

std::vector<btCollisionShape *> every_shape(Game &game) {
    const btVector3 points[] = {{-1, -1, -1}, {1, -1, -1}, {0, -1, 1.5}, {0, 1, 0}};
    const btScalar radii[] = {0.5, 0.8F};
    auto *compound = game.make<btCompoundShape>();
    compound->addChildShape(btTransform(btQuaternion(1, 2, 3), {0.2F, 0, 0}),
                            game.make<btCylinderShape>(btVector3(1, 0.5, 1)));
    compound->addChildShape(at(0, 0.5, 0), game.make<btBoxShape>(btVector3(0.5, 1, 0.5)));
    auto *gimpact = game.make<btGImpactMeshShape>(game.pyramid(true));
    gimpact->setMargin(0);
    gimpact->updateBound();
    return {game.make<btBoxShape>(btVector3(1, 0.5, 0.75)),
            game.make<btSphereShape>(btScalar(0.7)),
            game.make<btCapsuleShape>(btScalar(0.5), btScalar(1)),
            game.make<btCapsuleShapeX>(btScalar(0.5), btScalar(1)),
            game.make<btCylinderShape>(btVector3(0.5, 1, 0.5)),
            game.make<btCylinderShapeX>(btVector3(1, 0.5, 0.5)),
            game.make<btCylinderShapeZ>(btVector3(0.5, 0.5, 1)),
            game.make<btConeShape>(btScalar(1), btScalar(2)),
            game.make<btConeShapeX>(btScalar(1), btScalar(2)),
            game.make<btConvexHullShape>(&points[0].x(), 4),
            game.make<btMultiSphereShape>(points + 2, radii, 2),
            game.make<btBvhTriangleMeshShape>(game.pyramid(true), true),
            game.make<btScaledBvhTriangleMeshShape>(
                game.make<btBvhTriangleMeshShape>(game.pyramid(false), true), btVector3(1, 1, 1)),
            gimpact,
            compound};
}

void every_shape_is_where_it_was() {
    for (const btScalar scale : {1.0F, 3.0F}) {
        Game game;
        uint64_t seed = 3;
        const auto any = [&seed](double reach) { return btScalar(random_in(&seed, -reach, reach)); };
        std::vector<btVector3> centres;
        for (btCollisionShape *shape : every_shape(game)) {
            shape->setLocalScaling({scale, scale, scale});
            if (shape->getShapeType() == GIMPACT_SHAPE_PROXYTYPE)
                static_cast<btGImpactMeshShape *>(shape)->updateBound();
            centres.emplace_back(40 * btScalar(centres.size()), 0, 0);
            game.add(shape, btTransform(btQuaternion(any(3), any(3), any(3)), centres.back()));
        }
        game.add(game.make<btStaticPlaneShape>(btVector3(0, 1, 0), btScalar(-5)), at(0, -10, 0));
        centres.emplace_back(-40, -15, 0);
        Arguments arguments = {};
        arguments.spawn = "0,99,0";
        Opened opened;
        open_level(&opened, game.save(), arguments);
        CHECK_VEC(opened.recording.scene.up, xyz(0, 1, 0), 0);
        for (size_t i = 0; i < centres.size(); i++) {
            set_case("shape %zu at scale %g", i, scale);
            int hits = 0;
            for (int ray = 0; ray < 20; ray++) {
                const btVector3 way = 10 * btVector3(any(1), any(1), any(1)).normalized();
                btCollisionWorld::ClosestRayResultCallback original(centres[i] + way, centres[i] - way);
                game.world.rayTest(centres[i] + way, centres[i] - way, original);
                if (!original.hasHit()) continue;
                amble_hit hit = {};
                hit.size = sizeof hit;
                CHECK_OK(amble_sim_ray(opened.recording.stage.sim, to_amble(centres[i] + way),
                                       to_amble(centres[i] - way), nullptr, &hit));
                // Across the surface, as a glancing ray would magnify the difference.
                const btVector3 met(btScalar(hit.point.x), btScalar(hit.point.y), btScalar(hit.point.z));
                CHECK_NEAR((met - original.m_hitPointWorld).dot(original.m_hitNormalWorld.normalized()), 0,
                           0.04);
                hits++;
            }
            CHECK(hits >= 10);
        }
        close_level(&opened);
    }
}

void bodies_keep_their_parts_in_the_game() {
    Game game;
    game.add_floor();
    auto *cube = game.make<btBoxShape>(btVector3(0.5, 0.5, 0.5));
    game.add(cube, at(5, 0.5, 0), 12, "crate")->setLinearVelocity({1, 0, 0});
    game.add(cube, at(7, 0.5, 0), 0, "crate");
    game.add(cube, at(9, 0.5, 0), 1, "lift")->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    game.add(cube, at(2, 0.5, 3), 0, "spawn")->setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    game.add(cube, at(0, 0.5, 0), 1, "hero")->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    game.world.addConstraint(
        game.make<btSliderConstraint>(*game.add(cube, at(0, 5, 9), 1, "slider"), at(0, 0, 0), true));
    auto *plain = game.make<btCollisionObject>();
    plain->setCollisionShape(cube);
    plain->setWorldTransform(at(0, 0.5, -9));
    game.world.addCollisionObject(plain, 4, 8);
    auto *robot = game.make<btMultiBody>(0, btScalar(1), btVector3(1, 1, 1), false, false);
    auto *link = game.make<btMultiBodyLinkCollider>(robot, -1);
    link->setCollisionShape(game.make<btSphereShape>(btScalar(1)));
    link->setCollisionFlags(0);
    link->setWorldTransform(at(-9, 1, 0));
    robot->setBaseCollider(link);
    robot->finalizeMultiDof();
    game.world.addMultiBody(robot);
    game.world.addCollisionObject(link);

    Opened opened;
    open_level(&opened, game.save(), {});
    CHECK_NEAR(body_named(opened, "crate")->def.mass, 12, 1e-4);
    CHECK_VEC(body_named(opened, "crate")->def.velocity, xyz(1, 0, 0), 0);
    for (const char *name : {"crate 2", "lift", "slider", "box 1", "sphere 1"})
        CHECK(body_named(opened, name)->def.type == AMBLE_BODY_STATIC &&
              !body_named(opened, name)->def.sensor);
    CHECK_VEC(body_named(opened, "sphere 1")->def.position, xyz(-9, 1, 0), 0);
    CHECK(!body_named(opened, "hero"));
    CHECK_HOLDS(opened.level.advice, ": 2.");
    check_recording_replays(&opened);
    CHECK_VEC(player_feet(&opened), xyz(2, 0, 3), 0.02);
    close_level(&opened);
}

// A flap that starts part of the way down falls to its limit, and a weight swings.
void joints_move_as_they_did() {
    for (int way = 0; way < 6; way++) {
        set_case("way %d", way);
        Game game;
        btRigidBody *post = game.add(game.make<btSphereShape>(btScalar(0.1)), at(0, 5, 3));
        btRigidBody *flap = game.add(game.make<btBoxShape>(btVector3(1, 0.1F, 1)), at(1, 5, 0), 5);
        btRigidBody *weight = game.add(game.make<btSphereShape>(btScalar(0.5)), at(9, 5, 0), 5);
        auto *hinge = way & 1
                          ? game.make<btHingeConstraint>(*post, *flap, at(0, 0, -3), at(-1, 0, 0), way > 1)
                          : game.make<btHingeConstraint>(*flap, *post, at(-1, 0, 0), at(0, 0, -3), way > 1);
        if (way >= 4) hinge = game.make<btHingeConstraint>(*flap, at(-1, 0, 0), way == 5); // on the world
        hinge->setLimit(-0.5, 1);
        game.world.addConstraint(hinge);
        game.world.addConstraint(game.make<btPoint2PointConstraint>(*weight, btVector3(2, 0, 0)));
        for (int tick = 0; tick < 15; tick++) game.world.stepSimulation(btScalar(1) / 60, 0);
        Arguments arguments = {};
        arguments.spawn = "50,0,0";
        Opened opened;
        open_level(&opened, game.save(), arguments);
        for (int tick = 0; tick < 60; tick++) {
            game.world.stepSimulation(btScalar(1) / 60, 0);
            CHECK(recording_tick(&opened.recording, &opened.problem));
        }
        amble_body_state state = {};
        state.size = sizeof state;
        CHECK(stage_body(&opened.recording.stage, 1, &state));
        CHECK_VEC(state.position, to_amble(flap->getWorldTransform().getOrigin()), 0.03);
        CHECK(stage_body(&opened.recording.stage, 2, &state));
        CHECK_VEC(state.position, to_amble(weight->getWorldTransform().getOrigin()), 0.03);
        close_level(&opened);
    }
}

void gravity_gives_up_and_the_options_give_the_rest() {
    Game game;
    game.world.setGravity({0, 0, 0});
    game.add(game.make<btBoxShape>(btVector3(900, 900, 0)), at(0, 0, 0));
    Arguments arguments = {};
    arguments.scale = 0.01;
    Opened opened;
    open_level(&opened, game.save(), arguments);
    CHECK_VEC(opened.recording.scene.gravity, xyz(0, -981, 0), 1e-3);
    CHECK_HOLDS(opened.level.advice, "has no gravity");
    close_level(&opened);
    arguments.up = {0, 0, 1};
    open_level(&opened, "level.bullet", arguments);
    CHECK_VEC(opened.recording.scene.gravity, xyz(0, 0, -981), 1e-3);
    check_recording_replays(&opened);
    CHECK_NEAR(player_feet(&opened).z, 0, 2);
    CHECK_NEAR(opened.recording.scene.characters.items[0].settings.height, 180, 1e-6);
    close_level(&opened);
}

void a_shape_that_was_not_saved_is_named() {
    Game game;
    game.add_floor();
    static const short heights[4] = {};
    auto *compound = game.make<btCompoundShape>();
    compound->addChildShape(at(0, 0, 0), game.make<btConvexTriangleMeshShape>(game.pyramid(true)));
    game.add(game.make<btHeightfieldTerrainShape>(2, 2, heights, btScalar(1), btScalar(0), btScalar(1), 1,
                                                  PHY_SHORT, false),
             at(0, 0, 0));
    game.add(compound, at(0, 0, 0), 0, "rock");
    Arguments arguments = {};
    arguments.without[0] = "heightfield*";
    arguments.without[1] = "rock";
    CHECK_HOLDS(refusal_of(game.save(), arguments),
                "has a heightfield, which Bullet does not save; leave it out with --without 'heightfield 1'");
    arguments.without_count = 1;
    CHECK_HOLDS(refusal_of("level.bullet", arguments), "the body \"rock\" has a convex mesh");
    arguments.without_count = 2;
    Opened opened;
    open_level(&opened, "level.bullet", arguments);
    CHECK_EQUAL(opened.recording.scene.bodies.count, 1);
    check_recording_replays(&opened);
    close_level(&opened);
}

void a_damaged_file_is_refused() {
    Game game;
    game.add_floor();
    game.save();
    std::string bytes(reinterpret_cast<const char *>(game.serializer.getBufferPointer()),
                      size_t(game.serializer.getCurrentBufferSize()));
    for (const size_t size : {size_t{12}, size_t{100}, bytes.size() / 2, bytes.size() - 1}) {
        write_bytes("level.bullet", bytes.data(), size);
        CHECK_HOLDS(refusal_of("level.bullet", {}), "level.bullet: is cut short");
    }
    write_bytes("level.bullet", "<bullet_physics/>", 17);
    CHECK_HOLDS(refusal_of("level.bullet", {}), "was not written by Bullet's serializer");

    // The first chunk's type is far out of range, which Bullet's parser does not check.
    bytes.replace(12 + 8 + sizeof(void *), 4, "\x7f\x7f\x7f\x7f");
    write_bytes("level.bullet", bytes.data(), bytes.size());
    write_file("scene.json", "{'include': 'level.bullet'}");
    const char *const command[] = {PROGRAM, "run", "scene.json", nullptr};
    const Outcome outcome = run_program(command);
    CHECK_EQUAL(outcome.status, 2);
    CHECK_HOLDS(outcome.err, "level.bullet: the library that reads it crashed");
}

} // namespace

const test_case bullet_tests[] = {ONCE(every_shape_is_where_it_was),
                                  ONCE(bodies_keep_their_parts_in_the_game),
                                  ONCE(joints_move_as_they_did),
                                  ONCE(gravity_gives_up_and_the_options_give_the_rest),
                                  ONCE(a_shape_that_was_not_saved_is_named),
                                  ONCE(a_damaged_file_is_refused),
                                  END_OF_TESTS};
