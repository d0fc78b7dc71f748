// A host with the habits of UPBGE: a subclass on the protected fields, and collision events from the
// dispatcher.
#include "tests/hosts/player.hpp"

namespace game_engine {

class Character : public DropIn {
  public:
    using DropIn::DropIn;

    void updateAction(btCollisionWorld *world, btScalar dt) override {
        if (onGround()) jumps = 0;
        DropIn::updateAction(world, dt);
        drawn = getGhostObject()->getWorldTransform().getOrigin();
    }

    bool canJump() const override { return jumps < 2; }

    void press_jump() {
        if (!canJump()) return;
        m_verticalVelocity = m_jumpSpeed;
        m_wasJumping = true;
        jumps++;
    }

    void set_velocity(const btVector3 &velocity, btScalar seconds) {
        m_velocityTimeInterval = 0;
        setVelocityForTimeInterval(velocity, seconds);
    }

    void replace_shape(btConvexShape *shape) {
        m_convexShape = shape;
        m_ghostObject->setCollisionShape(shape);
    }

    const btVector3 &walk_direction() const { return m_walkDirection; }
    btScalar rise() const { return m_verticalVelocity; }
    bool is_jumping() const { return m_wasJumping; }

    btVector3 drawn{0, 0, 0};

  private:
    int jumps = 0;
};

struct Object {
    bool is_sensor;
};

struct Game : GhostHost {
    Game() {
        filter_pairs(*this, [](const btCollisionObject &a, const btCollisionObject &b) {
            return !static_cast<const Object *>(a.getUserPointer())->is_sensor ||
                   !static_cast<const Object *>(b.getUserPointer())->is_sensor;
        });
    }

    // The filter is set, so an object needs its user pointer before it enters the world.
    btCollisionObject *add_object(btCollisionShape *shape, const btVector3 &centre, bool is_sensor = false) {
        auto *object = make<btCollisionObject>();
        object->setCollisionShape(shape);
        object->setWorldTransform(placed(centre));
        object->setUserPointer(make<Object>(Object{is_sensor}));
        if (is_sensor) object->setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
        bullet->addCollisionObject(object);
        return object;
    }

    Character *add_character() {
        Character *character = make_player<Character>(bt(0, 0, HEIGHT / 2));
        character->getGhostObject()->setUserPointer(make<Object>(Object{false}));
        character->setGravity(bt(0, 0, -10));
        character->setJumpSpeed(5);
        return attach(character);
    }
};

inline void a_subclass_jumps_twice_and_sees_true_fields() {
    Game game;
    game.add_object(game.box(bt(40, 40, 2)), bt(0, 0, -1));
    Character *character = game.add_character();
    game.run(0.1);
    game.walk(character, 1.5);
    for (double peak : {1.25, 2.5}) {
        character->press_jump();
        CHECK(!character->onGround());
        game.run(0.25);
        CHECK_NEAR(character->rise(), 2.5, 0.001);
        game.run(0.25);
        CHECK_NEAR(character->drawn.z(), HEIGHT / 2 + peak, snug);
        CHECK_VEC(amble::from_bullet(character->drawn), where(character), 0);
        CHECK(character->is_jumping() && !character->onGround()); // even at the very top
    }
    character->press_jump();
    game.run(0.75);
    CHECK(character->onGround() && !character->is_jumping() && character->rise() == 0);
    CHECK_NEAR(character->walk_direction().x(), 1.5 * game.tick, 1e-6);

    const double start = where(character).x;
    character->set_velocity(bt(9, 0, 0), 5);
    character->set_velocity(bt(-2, 0, 0), 0.5);
    game.run(1);
    CHECK_NEAR(where(character).x, start - 1, snug);

    character->press_jump();
    game.run(0.25);
    character->reset(game.bullet);
    const double height = where(character).z;
    game.run(0.2);
    CHECK_NEAR(where(character).z, height - 0.2, snug);
}

inline void a_shape_is_deleted_and_replaced() {
    for (bool through_ghost_alone : {false, true}) {
        set_case("through the ghost alone %d", through_ghost_alone);
        Game game;
        game.add_object(game.box(bt(40, 40, 2)), bt(0, 0, -1));
        game.add_object(game.make<btCapsuleShape>(0.5, 9), bt(2, 0, 1.6)); // a pipe to duck under
        Character *character = game.add_character();
        game.walk(character, 2);
        game.run(1);
        CHECK_RANGE(where(character).x, 1, 1.3);
        btPairCachingGhostObject *ghost = character->getGhostObject();
        btConvexShape *low = game.box(bt(0.6, 0.6, 0.8));
        game.free(ghost->getCollisionShape());
        if (through_ghost_alone)
            ghost->setCollisionShape(low);
        else
            character->replace_shape(low);
        game.bullet->getPairCache()->cleanProxyFromPairs(ghost->getBroadphaseHandle(),
                                                         game.bullet->getDispatcher());
        game.run(1);
        CHECK(where(character).x > 3);
        CHECK_NEAR(where(character).z, 0.4, snug);
    }
}

// The usual way to read a ghost's contacts.
inline bool ghost_touches(btPairCachingGhostObject &ghost, const btCollisionObject *other) {
    btBroadphasePairArray &pairs = ghost.getOverlappingPairCache()->getOverlappingPairArray();
    btManifoldArray manifolds;
    for (int i = 0; i < pairs.size(); i++)
        if (pairs[i].m_algorithm) pairs[i].m_algorithm->getAllContactManifolds(manifolds);
    for (int i = 0; i < manifolds.size(); i++)
        if (joins(*manifolds[i], &ghost, other) && nearest_in(*manifolds[i]) < 0) return true;
    return false;
}

inline void collision_events_go_on_working() {
    Game game;
    auto *mesh = game.make<btTriangleMesh>();
    mesh->addTriangle(bt(-20, -20, 0), bt(40, -20, 0), bt(-20, 40, 0));
    const btCollisionObject *floor =
                                game.add_object(game.make<btBvhTriangleMeshShape>(mesh, true), bt(0, 0, 0)),
                            *zone = game.add_object(game.box(bt(1, 1, 1)), bt(2, 0, 1), true),
                            *wall = game.add_object(game.box(bt(1, 9, 9)), bt(4.5, 0, 0));
    Character *character = game.add_character();
    btPairCachingGhostObject *ghost = character->getGhostObject();
    auto check_touches = [&](bool on_floor, bool in_zone, bool at_wall) {
        set_case("at x = %g", where(character).x);
        for (auto expected : {std::make_pair(floor, on_floor), {zone, in_zone}, {wall, at_wall}}) {
            CHECK_EQUAL(manifold_distance(game, ghost, expected.first) < 0, expected.second);
            CHECK_EQUAL(ghost_touches(*ghost, expected.first), expected.second);
        }
    };
    game.walk(character, 2);
    game.run(0.25);
    check_touches(true, false, false);
    game.run(0.75);
    check_touches(true, true, false);
    game.run(1.5);
    check_touches(true, false, true);
    character->press_jump();
    game.run(0.25);
    check_touches(false, false, true);
}

const test_case tests[] = {ONCE(a_subclass_jumps_twice_and_sees_true_fields),
                           ONCE(a_shape_is_deleted_and_replaced), ONCE(collision_events_go_on_working),
                           END_OF_TESTS};

} // namespace game_engine
