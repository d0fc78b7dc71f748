// What keeps costs from growing with the crowd must lose nobody, and must leave those far away alone.
#include "tests/support/host.hpp"

#include <algorithm>
#include <vector>

namespace {

constexpr double spacing = 4;

std::vector<actor> spawn_square(Host &host, amble_mode mode, int side) {
    std::vector<actor> crowd;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            crowd.push_back(spawn(host.world, mode, xyz(column * spacing, row * spacing, 0), nullptr));
    return crowd;
}

bool fits_at(actor who, amble_vec3 feet) {
    bool fits = false;
    CHECK_OK(amble_character_fits(who.world, who.id, &feet, 2 * RADIUS, &fits));
    return fits;
}

enum Change { Teleport, Correct, Grow, StepAlone, Restore, Replace, MoveBody, Dash, Changes };

void change(Host &host, actor &who, Change kind, amble_vec3 place) {
    amble_world *world = host.world;
    char blob[AMBLE_MAX_BLOB_SIZE];
    size_t size = 0;
    switch (kind) {
    case Teleport: CHECK_OK(amble_character_teleport(world, who.id, place)); break;
    case Correct: CHECK_OK(amble_character_correct(world, who.id, xyz(3, 1, 0))); break;
    case Grow:
        CHECK_OK(amble_character_resize(world, who.id, 6, AMBLE_ANCHOR_FEET));
        host.step();
        break;
    case StepAlone:
        walk(who, -3, 1);
        CHECK_OK(amble_character_step(world, who.id, 1));
        break;
    case Restore:
        CHECK_OK(amble_character_save(world, who.id, blob, sizeof blob, &size));
        CHECK_OK(amble_character_teleport(world, who.id, place));
        host.step();
        CHECK_OK(amble_character_restore(world, who.id, blob, size));
        break;
    case Replace:
        CHECK_OK(amble_character_destroy(world, who.id));
        who = spawn(world, AMBLE_KINEMATIC, place, nullptr);
        break;
    case MoveBody:
        body_of(who)->translate(bt(5, 5, 0));
        host.step();
        break;
    default:
        CHECK_OK(amble_character_set_locomotion(world, who.id, AMBLE_NO_CLIP));
        walk(who, 600, 0);
        host.step();
        CHECK_OK(amble_character_set_locomotion(world, who.id, AMBLE_WALKING));
    }
    walk(who, 0, 0);
}

void a_query_meets_a_character_however_it_got_there(amble_mode mode) {
    Host host;
    host.add_floor();
    std::vector<actor> crowd = spawn_square(host, mode, 10);
    const actor asker = spawn(host.world, mode, xyz(-90, -90, 0), nullptr);
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        set_case("round %d", round);
        const double x = random_in(&seed, -50, 50);
        change(host, crowd[size_t(random_in(&seed, 0, 99.9))], Change(round % Changes),
               xyz(x, random_in(&seed, -50, 50), 0));
        for (const actor &who : crowd) {
            const amble_state state = state_of(who);
            CHECK(!fits_at(asker,
                           xyz(state.position.x, state.position.y, state.position.z + state.height - 0.5)));
        }
    }
}

void changes_wake_only_those_near_them(amble_mode mode) {
    Host host;
    std::vector<btRigidBody *> tiles;
    const std::vector<actor> crowd = spawn_square(host, mode, 12);
    tiles.reserve(crowd.size());
    for (const actor &who : crowd)
        tiles.push_back(host.add(host.box(bt(1, 1, 1)), amble::to_bullet(feet_of(who)) - bt(0, 0, 0.5)));
    host.run(0.5);
    const size_t lowered = 50;
    for (size_t i = 0; i < lowered; i++) tiles[i]->translate(bt(0, 0, -10));
    CHECK_OK(amble_character_correct(host.world, crowd.back().id, xyz(0.01, 0, 0)));
    spawn(host.world, mode, xyz(-20, 0, 0), nullptr);
    host.step();
    CHECK_EQUAL(stats_of(host.world).resting_characters, crowd.size() - lowered - 1);
}

void one_that_came_to_rest_alone_is_met_where_it_is(amble_mode mode) {
    Host host;
    host.add_floor();
    const actor rester = spawn(host.world, mode, xyz(0, 0, 0), nullptr),
                walker = spawn(host.world, mode, xyz(13, 0, 0), nullptr);
    host.run(0.5);
    CHECK_OK(amble_character_teleport(host.world, rester.id, xyz(10, 0, 0)));
    for (int i = 0; i < 30; i++) CHECK_OK(amble_character_step(host.world, rester.id, host.tick));
    walk(walker, -3, 0);
    host.run(2);
    CHECK_NEAR(feet_of(walker).x - feet_of(rester).x, 2 * RADIUS, 2 * TOUCH);
}

// With over 100 objects for each character, changes are sought only near it.
void a_player_in_a_large_level_rests_until_something_near_changes(amble_mode mode) {
    SWEEP(change, 0, 1, 2, 3, 4) {
        set_case("change %g", change);
        Host host;
        btRigidBody *tile = host.add(host.box(bt(2, 2, 1)), bt(0, 0, -0.5)), *far = nullptr;
        for (int i = 0; i < 300; i++) far = host.add(host.box(bt(1, 1, 1)), bt(20 + 2 * i, 0, 0));
        const actor player = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
        host.run(0.5);
        far->translate(bt(0, 1, 0));
        host.step();
        CHECK_EQUAL(stats_of(host.world).resting_characters, 1);

        if (change == 0) host.bullet->removeRigidBody(tile);
        if (change == 1) tile->getCollisionShape()->setLocalScaling(bt(1, 1, 0.2));
        if (change == 2) tile->translate(bt(5, 0, 0));
        if (change == 3) far->setWorldTransform(placed(bt(0.7, 0, 1)));
        if (change == 4) host.add(host.box(bt(1, 1, 1)), bt(0.7, 0, 1));
        host.step();
        CHECK_EQUAL(stats_of(host.world).resting_characters, 0);
        host.run(0.5);
        CHECK(change < 3 ? feet_of(player).z < -0.3 : feet_of(player).x < -0.09);
    }
}

struct Filter {
    amble_object passable = 0, deleted = 0;
    int calls = 0;

    static bool ask(void *user, amble_character_id, amble_object object) {
        Filter &filter = *static_cast<Filter *>(user);
        CHECK(object != filter.deleted);
        filter.calls++;
        return object != filter.passable;
    }
};

void a_character_rests_under_a_filter_that_is_still_asked(amble_mode mode) {
    Host host;
    btRigidBody *floor = host.add_floor(), *post = host.add(host.box(bt(0.2, 0.2, 2)), bt(0.6, 0, 1));
    const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    Filter filter = {amble::object_id(post)};
    CHECK_OK(amble_world_set_filter(host.world, Filter::ask, &filter));
    host.run(0.5);
    filter.calls = 0;
    host.step();
    CHECK_EQUAL(filter.calls, 2);
    CHECK_EQUAL(stats_of(host.world).resting_characters, 1);

    filter.deleted = amble::object_id(post);
    host.bullet->removeRigidBody(post);
    host.free(post);
    host.run(0.5);
    filter.passable = amble::object_id(floor);
    host.step();
    CHECK(!is_grounded(who));
}

void a_row_of_new_characters_leaves_the_broadphase_shallow(amble_mode mode) {
    Host host;
    std::vector<actor> row(1000);
    for (size_t i = 0; i < row.size(); i++)
        row[i] = spawn(host.world, mode, xyz(1.5 * double(i), 0, 0), nullptr);
    const btDbvt &tree = static_cast<btDbvtBroadphase *>(host.bullet->getBroadphase())->m_sets[0];
    CHECK_RANGE(btDbvt::maxdepth(tree.m_root), 10, 40);
    for (const actor &who : row) {
        const btVector3 from = bt(feet_of(who).x, -1, 1), to = bt(feet_of(who).x, 1, 1);
        btCollisionWorld::ClosestRayResultCallback ray(from, to);
        host.bullet->rayTest(from, to, ray);
        CHECK(ray.m_collisionObject == body_of(who));
    }
}

void the_manifolds_of_many_pushers_are_not_left_in_two_runs(amble_mode mode) {
    Host host;
    host.add_floor();
    const std::vector<actor> crowd = spawn_square(host, mode, 20);
    std::vector<btRigidBody *> crates;
    for (const actor &who : crowd) {
        crates.push_back(
            host.add(host.box(bt(0.8, 0.8, 0.8)), amble::to_bullet(feet_of(who)) + bt(1, 0, 0.4), 20));
        walk(who, 1, 0);
    }
    host.run(1);
    btDispatcher &dispatcher = *host.bullet->getDispatcher();
    const auto island_at = [&](int i) {
        const btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i);
        return std::max(manifold.getBody0()->getIslandTag(), manifold.getBody1()->getIslandTag());
    };
    int runs = 1;
    for (int i = 1; i < dispatcher.getNumManifolds(); i++) {
        CHECK_EQUAL(dispatcher.getManifoldByIndexInternal(i)->m_index1a, i);
        runs += island_at(i) < island_at(i - 1);
    }
    CHECK(runs > 20);
    for (size_t i = 0; i < crowd.size(); i++)
        CHECK_NEAR(crates[i]->getCenterOfMassPosition().x() - feet_of(crowd[i]).x, RADIUS + 0.4, 0.03);
}

} // namespace

extern "C" const test_case large_crowd_tests[] = {
    IN_BOTH_MODES(a_query_meets_a_character_however_it_got_there),
    IN_BOTH_MODES(changes_wake_only_those_near_them),
    IN_BOTH_MODES(one_that_came_to_rest_alone_is_met_where_it_is),
    IN_BOTH_MODES(a_player_in_a_large_level_rests_until_something_near_changes),
    IN_BOTH_MODES(a_character_rests_under_a_filter_that_is_still_asked),
    IN_BOTH_MODES(a_row_of_new_characters_leaves_the_broadphase_shallow),
    IN_BOTH_MODES(the_manifolds_of_many_pushers_are_not_left_in_two_runs),
    END_OF_TESTS,
};
