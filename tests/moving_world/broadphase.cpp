// What Bullet's broadphase knows of a walker among scenery, and what a walker finds without asking it.
#include "tests/support/host.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>

#include <vector>

namespace {

// A walker that has been on its own for a while, going along x at 3 m/s.
struct Plain : Host {
    Plain(amble_mode mode, double updates_all, Broadphase broadphase = Broadphase::Tree)
        : Host(WorldClass::Discrete, broadphase) {
        set_case("every object's bounds updated: %g", updates_all);
        bullet->setForceUpdateAllAabbs(updates_all != 0);
        add_floor();
        who = spawn(world, mode, xyz(0, 0, 0), nullptr);
        walk(who, 3, 0);
        run(1);
    }

    bool is_paired_with(btCollisionObject *other) const {
        return bullet->getPairCache()->findPair(body_of(who)->getBroadphaseHandle(),
                                                other->getBroadphaseHandle()) != nullptr;
    }

    // The ray grazes the capsule, so stale bounds would miss it.
    bool ray_finds_walker(double side) const {
        const amble_vec3 spot = plus(feet_of(who), xyz(side * 0.95 * RADIUS, 0, 0));
        btCollisionWorld::ClosestRayResultCallback hit(bt(spot.x, spot.y, 9), bt(spot.x, spot.y, 0.1));
        bullet->rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
        return hit.m_collisionObject == body_of(who);
    }

    actor who;
};

void rays_find_a_lone_walker_on_every_tick(amble_mode mode) {
    SWEEP(updates_all, 0, 1) SWEEP(sweeps, 0, 1) {
        Plain host(mode, updates_all, sweeps != 0 ? Broadphase::AxisSweep : Broadphase::Tree);
        for (int tick = 0; tick < 600; tick++) {
            set_case("all updated %g, axis sweep %g, tick %d", updates_all, sweeps, tick);
            const double speed = tick / 50 % 3 == 2 ? 0 : tick < 300 ? 9 : 0.7;
            walk(host.who, speed * cos_deg(tick), speed * sin_deg(tick));
            if (tick % 70 == 0)
                CHECK_OK(
                    amble_character_set_mode(host.world, host.who.id, amble_mode((mode + tick / 70) % 2)));
            if (tick == 420) host.bullet->setForceUpdateAllAabbs(updates_all == 0);
            host.step();
            if (!CHECK(host.ray_finds_walker(1) && host.ray_finds_walker(-1))) break;
        }
    }
}

void a_lone_walker_makes_no_pairs_with_scenery() {
    Plain host(AMBLE_KINEMATIC, 0);
    for (int i = 0; i < 20; i++) host.add(host.box(bt(1, 1, 0.1)), bt(8 + i, 0, 0.05));
    for (int tick = 0; tick < 480; tick++) {
        host.step();
        CHECK_EQUAL(host.bullet->getPairCache()->getNumOverlappingPairs(), 0);
    }
    CHECK_NEAR(feet_of(host.who).x, 27, 0.5);
}

// Bullet allocates whenever a proxy changes trees.
void a_lone_walker_that_switches_modes_stays_in_the_tree_of_moving_objects() {
    Plain host(AMBLE_KINEMATIC, 0);
    const auto &trees = static_cast<btDbvtBroadphase *>(host.bullet->getBroadphase())->m_sets;
    for (int tick = 0; tick < 120; tick++) {
        CHECK_OK(amble_character_set_mode(host.world, host.who.id, amble_mode(tick % 5 % 2)));
        host.step();
        CHECK_EQUAL(trees[btDbvtBroadphase::DYNAMIC_SET].m_leaves, 1);
    }
}

void a_lone_walker_is_paired_with_a_sleeping_crate_that_it_reaches(amble_mode mode) {
    SWEEP(updates_all, 0, 1) SWEEP(distance, 8, 8.3, 8.6, 8.9) {
        Plain host(mode, updates_all);
        btRigidBody *crate = host.add(host.box(bt(1, 1, 1)), bt(distance, 0, 0.5), 10);
        crate->setActivationState(ISLAND_SLEEPING);
        for (int tick = 0;
             tick < 200 && distance - 0.5 - RADIUS - feet_of(host.who).x > gContactBreakingThreshold; tick++)
            host.step();
        CHECK(host.is_paired_with(crate));
        host.run(0.5);
        CHECK_RANGE(crate->getWorldTransform().getOrigin().x(), distance + 0.3, INFINITY);
    }
}

void scenery_that_comes_loose_rests_on_a_lone_character(amble_mode mode) {
    SWEEP(updates_all, 0, 1) {
        Plain host(mode, updates_all);
        walk(host.who, 0, 0);
        host.run(0.5);
        const amble_vec3 feet = feet_of(host.who);
        btRigidBody *lid = host.add(host.box(bt(1, 1, 0.2)), bt(feet.x, feet.y, HEIGHT + 0.15), 5);
        lid->setMassProps(0, bt(0, 0, 0));
        host.run(1);
        lid->setMassProps(5, bt(0, 0, 0));
        lid->setGravity(host.bullet->getGravity());
        lid->activate(true);
        host.run(1);
        CHECK_NEAR(lid->getWorldTransform().getOrigin().z(), HEIGHT + 0.1, 0.03);
    }
}

void a_lone_character_gets_static_contacts_where_it_stands_once_they_are_asked_for(amble_mode mode) {
    SWEEP(updates_all, 0, 1) {
        Plain host(mode, updates_all);
        walk(host.who, 0, 0);
        host.run(0.5);
        amble_settings settings = amble_default_settings(1);
        settings.keep_static_contacts = true;
        CHECK_OK(amble_character_set_settings(host.world, host.who.id, &settings));
        host.step();
        CHECK_EQUAL(host.bullet->getDispatcher()->getNumManifolds(), 1);
    }
}

void a_hosts_ghost_lists_a_lone_walker_while_it_is_inside(amble_mode mode) {
    SWEEP(updates_all, 0, 1) SWEEP(ignored, 0, 1) {
        Plain host(mode, updates_all);
        host.bullet->getPairCache()->setInternalGhostPairCallback(host.make<btGhostPairCallback>());
        auto *ghost = host.make<btGhostObject>();
        ghost->setCollisionShape(host.box(bt(2, 2, 2)));
        ghost->setWorldTransform(placed(bt(10, 0, 1.5)));
        ghost->setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                 btCollisionObject::CF_NO_CONTACT_RESPONSE);
        host.bullet->addCollisionObject(ghost);
        CHECK_OK(amble_character_ignore(host.world, host.who.id, amble::object_id(ghost), ignored != 0));
        for (int tick = 0; tick < 300; tick++) {
            host.step();
            const double outside = fabs(feet_of(host.who).x - 10) - 1 - RADIUS;
            if (outside < 0) CHECK_EQUAL(ghost->getNumOverlappingObjects(), 1);
            if (outside > 3) CHECK_EQUAL(ghost->getNumOverlappingObjects(), 0);
        }
        host.bullet->removeCollisionObject(ghost);
    }
}

// Bullet keeps an object's largest bounds, and looks for no pairs while it stays within those.
void a_ghost_that_swells_again_lists_a_lone_character_at_once(amble_mode mode) {
    Plain host(mode, 1);
    host.bullet->getPairCache()->setInternalGhostPairCallback(host.make<btGhostPairCallback>());
    auto *blast = host.make<btGhostObject>();
    btBoxShape *large = host.box(bt(10, 10, 1)), *small = host.box(bt(0.1, 0.1, 0.1));
    blast->setCollisionShape(large);
    blast->setWorldTransform(placed(bt(12, 0, 1)));
    blast->setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    host.bullet->addCollisionObject(blast, btBroadphaseProxy::SensorTrigger,
                                    btBroadphaseProxy::CharacterFilter);
    host.step();
    blast->setCollisionShape(small);
    host.run(1.8);
    blast->setCollisionShape(large);
    host.bullet->updateSingleAabb(blast);
    CHECK_EQUAL(blast->getNumOverlappingObjects(), 1);
    host.bullet->removeCollisionObject(blast);
}

void in_a_bare_world_kept_contacts_include_a_lone_walker_that_comes_up() {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btCollisionWorld bullet(&dispatcher, &broadphase, &configuration);
    amble_world *world = nullptr;
    CHECK_OK(amble::adopt_bare(&bullet, &world));
    amble_settings keeping = amble_default_settings(1);
    keeping.keep_static_contacts = true;
    spawn(world, AMBLE_KINEMATIC, xyz(5, 0, 0), &keeping);
    walk(spawn(world, AMBLE_KINEMATIC, xyz(0, 0, 0), nullptr), 2, 0);
    for (int tick = 0; tick < 180; tick++) {
        CHECK_OK(amble_world_step(world, 1.0 / 60));
        bullet.performDiscreteCollisionDetection();
    }
    CHECK_EQUAL(dispatcher.getNumManifolds(), 1);
    CHECK_OK(amble_world_destroy(world));
}

void a_filter_may_destroy_another_worlds_character() {
    Host host;
    host.add_floor();
    amble_world *other = nullptr;
    CHECK_OK(amble::adopt(host.bullet, &other));
    spawn(host.world, AMBLE_KINEMATIC, xyz(-20, 0, 0), nullptr);
    const actor walker = spawn(host.world, AMBLE_KINEMATIC, xyz(0, 0, 0), nullptr);
    actor victim = spawn(other, AMBLE_KINEMATIC, xyz(0.9, 0, 0), nullptr);
    host.add(host.box(bt(1, 4, 4)), bt(2.5, 0, 2)); // takes the victim's rank
    host.run(0.1);
    const auto destroy = [](void *user, amble_character_id, amble_object) {
        amble_character_destroy(static_cast<actor *>(user)->world, static_cast<actor *>(user)->id);
        return true;
    };
    CHECK_OK(amble_world_set_filter(host.world, destroy, &victim));
    walk(walker, 120, 0);
    host.step();
    CHECK_EQUAL(stats_of(other).characters, 0);
    CHECK_NEAR(feet_of(walker).x, 2 - RADIUS, TOUCH);
    CHECK_OK(amble_world_destroy(other));
}

// Blocks come, go, jump about and change size around a crowd. With enough `clutter`, Amble asks Bullet's
// broadphase for what is near; with none, its own index.
std::vector<double> trace_among_changing_blocks(int clutter) {
    Host host;
    host.add_floor();
    uint64_t seed = 5;
    const auto anywhere = [&] { return bt(random_in(&seed, -12, 12), random_in(&seed, -12, 12), 0.1); };
    btBoxShape *const shapes[] = {host.box(bt(1, 1, 0.4)), host.box(bt(0.3, 5, 0.3))};
    for (int i = 0; i < clutter; i++) host.add(shapes[0], bt(2 * (i % 40), 50 + 2 * double(i / 40 % 40), 9));
    std::vector<actor> crowd(6);
    std::vector<btRigidBody *> blocks;
    for (size_t i = 0; i < crowd.size(); i++)
        crowd[i] = spawn(host.world, AMBLE_KINEMATIC, xyz(3 * double(i) - 8, 0, 1), nullptr);

    std::vector<double> trace;
    for (int tick = 0; tick < 600; tick++) {
        if (tick % 3 == 0) blocks.push_back(host.add(shapes[tick % 2], anywhere()));
        if (tick % 20 == 19) {
            host.bullet->removeRigidBody(blocks[1]);
            host.free(blocks[1]);
            blocks.erase(blocks.begin() + 1);
        }
        btRigidBody *moved = blocks[size_t(tick) * 7 % blocks.size()];
        moved->setWorldTransform(placed(anywhere()));
        CHECK_OK(amble_world_object_teleported(host.world, amble::object_id(moved), false));
        if (tick == 300) shapes[1]->setLocalScaling(bt(2, 1.5, 1));
        for (size_t i = 0; i < crowd.size(); i++)
            walk(crowd[i], 5 * cos_deg(tick + 60.0 * double(i)), 5 * sin_deg(tick + 60.0 * double(i)));
        host.step();
        for (const actor &who : crowd)
            trace.insert(trace.end(), {feet_of(who).x, feet_of(who).y, feet_of(who).z});
    }
    return trace;
}

void walkers_meet_the_same_blocks_whoever_finds_them() {
    const std::vector<double> indexed = trace_among_changing_blocks(0),
                              asked = trace_among_changing_blocks(700);
    int raised = 0;
    for (size_t i = 0; i < indexed.size(); i++) {
        set_case("tick %zu", i / 18);
        if (!CHECK_NEAR(indexed[i], asked[i], 1e-6)) break;
        raised += i % 3 == 2 && indexed[i] > 0.2;
    }
    CHECK_RANGE(raised, 600, 3000);
}

} // namespace

extern "C" const test_case broadphase_tests[] = {
    IN_BOTH_MODES(rays_find_a_lone_walker_on_every_tick),
    ONCE(a_lone_walker_makes_no_pairs_with_scenery),
    ONCE(a_lone_walker_that_switches_modes_stays_in_the_tree_of_moving_objects),
    IN_BOTH_MODES(a_lone_walker_is_paired_with_a_sleeping_crate_that_it_reaches),
    IN_BOTH_MODES(scenery_that_comes_loose_rests_on_a_lone_character),
    IN_BOTH_MODES(a_lone_character_gets_static_contacts_where_it_stands_once_they_are_asked_for),
    IN_BOTH_MODES(a_hosts_ghost_lists_a_lone_walker_while_it_is_inside),
    IN_BOTH_MODES(a_ghost_that_swells_again_lists_a_lone_character_at_once),
    ONCE(in_a_bare_world_kept_contacts_include_a_lone_walker_that_comes_up),
    ONCE(a_filter_may_destroy_another_worlds_character),
    ONCE(walkers_meet_the_same_blocks_whoever_finds_them),
    END_OF_TESTS,
};
