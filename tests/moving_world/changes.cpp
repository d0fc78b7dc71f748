// A world that changes under the characters. Freed objects are really freed, for AddressSanitizer to watch.
#include "tests/support/host.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include <new>

using amble::object_id;

namespace {

// A character at rest on a table 1 m high, in a world where `clutter` distant objects stand idle.
struct Table : Host {
    Table(amble_mode mode, double clutter, btScalar mass = 0) {
        add_floor();
        btBoxShape *small = box(bt(1, 1, 1));
        for (int i = 0; i < int(clutter); i++) add(small, bt(2 * i, 50, 9));
        shape = box(bt(4, 4, 1));
        table = add(shape, bt(0, 0, 0.5), mass);
        who = spawn(world, mode, xyz(0, 0, 1), nullptr);
        run(0.5);
        CHECK_EQUAL(state_of(who).ground.object, object_id(table));
    }

    void check_settles_at(double level) {
        run(1);
        CHECK_VEC(feet_of(who), xyz(0, 0, level), TOUCH);
        CHECK(is_grounded(who));
    }

    btBoxShape *shape;
    btRigidBody *table;
    actor who;
};

// Amble watches few objects for changes, and gathers afresh among many.
#define IN_SMALL_AND_LARGE_WORLDS SWEEP(clutter, 0, 150)

void deleted_ground_is_gone_at_once(amble_mode mode) {
    IN_SMALL_AND_LARGE_WORLDS SWEEP(mass, 0, 200) {
        set_case("clutter %g, %g kg", clutter, mass);
        Table host(mode, clutter, btScalar(mass));
        amble_object id = object_id(host.table);
        host.bullet->removeRigidBody(host.table);
        host.free(host.table);
        host.free(host.shape);
        // Each of these reads or writes the character before a tick has seen the change.
        bool fits = false;
        const amble_vec3 floor = {0, 0, 0.01};
        CHECK_OK(amble_character_fits(host.world, host.who.id, &floor, HEIGHT, &fits));
        CHECK(fits);
        CHECK_OK(amble_character_set_mode(host.world, host.who.id, amble_mode(!mode)));
        CHECK_OK(amble_character_set_mode(host.world, host.who.id, mode));
        CHECK_OK(amble_world_forget_object(host.world, id));
        host.step();
        CHECK(!is_grounded(host.who));
        host.check_settles_at(0);
    }
}

void a_character_may_go_right_after_its_ground(amble_mode mode) {
    SWEEP(mass, 0, 200) {
        Table host(mode, 0, btScalar(mass));
        host.bullet->removeRigidBody(host.table);
        host.free(host.table);
        CHECK_OK(amble_character_destroy(host.world, host.who.id));
        host.step();
        CHECK_EQUAL(host.bullet->getNumCollisionObjects(), 1);
        CHECK_EQUAL(host.bullet->getNumConstraints(), 0);
    }
}

void new_ground_at_the_old_address_is_not_a_platform_that_moved(amble_mode mode) {
    IN_SMALL_AND_LARGE_WORLDS {
        set_case("clutter %g", clutter);
        Table host(mode, clutter);
        host.bullet->removeRigidBody(host.table);
        host.table->~btRigidBody();
        new (host.table) btRigidBody(0, nullptr, host.shape);
        host.table->setWorldTransform(placed(bt(1, 0, 0.25)));
        host.bullet->addRigidBody(host.table);
        host.check_settles_at(0.75);
    }
}

void ground_that_is_moved_scaled_or_reshaped_is_noticed(amble_mode mode) {
    IN_SMALL_AND_LARGE_WORLDS {
        Table host(mode, clutter);
        set_case("clutter %g, scaled", clutter);
        host.shape->setLocalScaling(bt(1, 1, 1.4));
        host.bullet->updateSingleAabb(host.table);
        host.check_settles_at(1.2);

        set_case("clutter %g, given another shape", clutter);
        auto *compound = host.make<btCompoundShape>();
        compound->addChildShape(placed(bt(0, 0, 0)), host.box(bt(4, 4, 0.2)));
        host.table->setCollisionShape(compound);
        host.free(host.shape);
        host.check_settles_at(0.6);

        set_case("clutter %g, given a child", clutter);
        compound->addChildShape(placed(bt(0, 0, 0.2)), host.box(bt(4, 4, 0.2)));
        host.bullet->updateSingleAabb(host.table);
        host.check_settles_at(0.8);

        set_case("clutter %g, with a child moved", clutter);
        compound->updateChildTransform(1, placed(bt(0, 0, 0.1)));
        CHECK_OK(amble_world_invalidate(host.world, object_id(host.table)));
        host.check_settles_at(0.7);

        set_case("clutter %g, moved far off", clutter);
        host.table->setWorldTransform(placed(bt(80, 0, 0)));
        host.bullet->updateSingleAabb(host.table);
        host.check_settles_at(0);
    }
}

void ground_that_stops_colliding_is_noticed(amble_mode mode) {
    IN_SMALL_AND_LARGE_WORLDS SWEEP(way, 0, 1, 2) {
        set_case("clutter %g, way %g", clutter, way);
        Table host(mode, clutter);
        if (way == 0)
            host.table->setCollisionFlags(host.table->getCollisionFlags() |
                                          btCollisionObject::CF_NO_CONTACT_RESPONSE);
        if (way == 1)
            host.table->getBroadphaseHandle()->m_collisionFilterMask = btBroadphaseProxy::DefaultFilter;
        if (way == 2) body_of(host.who)->setIgnoreCollisionCheck(host.table, true);
        host.check_settles_at(0);
    }
}

void edited_terrain_is_noticed_after_an_invalidate(amble_mode mode) {
    btScalar heights[25] = {};
    Host host;
    btRigidBody *terrain =
        host.add(host.make<btHeightfieldTerrainShape>(5, 5, heights, btScalar(1), btScalar(-5), btScalar(5),
                                                      2, PHY_FLOAT, false),
                 bt(0, 0, 0));
    actor who = spawn(host.world, mode, xyz(0.3, 0.2, 0), nullptr);
    SWEEP(level, 0, -2, -1.8, -1.2) {
        set_case("level %g", level);
        for (btScalar &height : heights) height = btScalar(level);
        CHECK_OK(amble_world_invalidate(host.world, level == -2 ? 0 : object_id(terrain)));
        host.run(1);
        CHECK_VEC(feet_of(who), xyz(0.3, 0.2, level), TOUCH);
    }
}

void a_body_that_blows_up_takes_no_character_with_it(amble_mode mode) {
    Table host(mode, 0, 200);
    host.table->setLinearVelocity(bt(NAN, 0, 0));
    host.check_settles_at(0);
}

void the_ground_may_be_deleted_from_a_tick_callback(amble_mode mode) {
    SWEEP(before_tick, 0, 1) {
        set_case("before the tick %g", before_tick);
        Table host(mode, 0, 200);
        host.bullet->setInternalTickCallback(
            [](btDynamicsWorld *bullet, btScalar) {
                auto &self = *static_cast<Table *>(bullet->getWorldUserInfo());
                if (self.table) bullet->removeRigidBody(self.table);
                self.free(std::exchange(self.table, nullptr));
            },
            &host, before_tick != 0);
        host.check_settles_at(0);
    }
}

// Keeps a row of characters, and replaces one of them on every few calls.
struct Churn {
    static constexpr int count = 6;

    Churn(Host &host, amble_mode mode) : world(host.world), mode(mode) {
        for (int i = 0; i < count; i++) make(i);
    }

    void make(int place) {
        row[place] = spawn(world, mode, xyz(0.65 * place, 0, 0), nullptr);
        walk(row[place], place % 2 ? -1 : 1, 0);
    }

    void turn() {
        if (++calls % 7) return;
        int place = ++replaced * 5 % count;
        CHECK_OK(amble_character_destroy(world, row[place].id));
        CHECK_REFUSED(amble_character_move(world, row[place].id, xyz(0, 0, 0)), AMBLE_STALE_ID, "id");
        make(place);
    }

    amble_world *world;
    amble_mode mode;
    actor row[count] = {};
    int calls = 0, replaced = 0;
};

void characters_come_and_go_from_inside_callbacks(amble_mode mode) {
    SWEEP(way, 0, 1, 2) {
        set_case("way %g", way);
        Host host;
        host.add_floor();
        host.add(host.box(bt(4, 1, 1)), bt(1.5, 0.83, 0.5), 50);
        Churn churn(host, mode);
        auto filter = [](void *user, amble_character_id, amble_object) {
            static_cast<Churn *>(user)->turn();
            return true;
        };
        auto on_tick = [](btDynamicsWorld *bullet, btScalar) {
            static_cast<Churn *>(bullet->getWorldUserInfo())->turn();
        };
        if (way == 0)
            CHECK_OK(amble_world_set_filter(host.world, filter, &churn));
        else
            host.bullet->setInternalTickCallback(on_tick, &churn, way == 1);
        host.run(2);
        CHECK(churn.replaced > 15);
        CHECK_EQUAL(stats_of(host.world).characters, Churn::count);
        CHECK_EQUAL(host.bullet->getNumCollisionObjects(), Churn::count + 2);
        for (actor who : churn.row) CHECK_NEAR(feet_of(who).z, 0, TOUCH);
    }
}

// The world's arrays all grow while the tick is walking through them.
void a_filter_may_make_a_crowd(amble_mode mode) {
    Host host;
    host.add_floor();
    spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    actor second = spawn(host.world, mode, xyz(0.61, 0, 0), nullptr);
    walk(second, -1, 0);
    auto filter = [](void *user, amble_character_id, amble_object) {
        auto *world = static_cast<amble_world *>(user);
        for (int i = 0; i < 20 && stats_of(world).characters < 100; i++)
            spawn(world, AMBLE_DYNAMIC, xyz(0, double(stats_of(world).characters), 0.2), nullptr);
        return true;
    };
    CHECK_OK(amble_world_set_filter(host.world, filter, host.world));
    host.run(0.5);
    CHECK_EQUAL(stats_of(host.world).characters, 100);
    CHECK_EQUAL(drain_events(host.world, AMBLE_EVENT_LANDED, nullptr), 98);
    CHECK_VEC(feet_of(second), xyz(2 * RADIUS, 0, 0), TOUCH);
}

} // namespace

extern "C" const test_case change_tests[] = {
    IN_BOTH_MODES(deleted_ground_is_gone_at_once),
    IN_BOTH_MODES(a_character_may_go_right_after_its_ground),
    IN_BOTH_MODES(new_ground_at_the_old_address_is_not_a_platform_that_moved),
    IN_BOTH_MODES(ground_that_is_moved_scaled_or_reshaped_is_noticed),
    IN_BOTH_MODES(ground_that_stops_colliding_is_noticed),
    IN_BOTH_MODES(edited_terrain_is_noticed_after_an_invalidate),
    IN_BOTH_MODES(a_body_that_blows_up_takes_no_character_with_it),
    IN_BOTH_MODES(the_ground_may_be_deleted_from_a_tick_callback),
    IN_BOTH_MODES(characters_come_and_go_from_inside_callbacks),
    IN_BOTH_MODES(a_filter_may_make_a_crowd),
    END_OF_TESTS,
};
