// Hosts that call in at odd moments, reuse addresses, or pass barely representable numbers.
#include "tests/support/host.hpp"

#include <new>

namespace {

void a_neighbour_that_goes_is_no_longer_touched(amble_mode mode) {
    for (bool destroyed : {true, false}) {
        Host host;
        host.add_floor();
        actor stays = spawn(host.world, mode, xyz(0, 0, 0), nullptr),
              goes = spawn(host.world, mode, xyz(0.603, 0, 0), nullptr);
        host.run(1);
        CHECK_EQUAL(state_of(stays).contact_count, 2);
        if (destroyed) {
            CHECK_OK(amble_character_destroy(host.world, goes.id));
            CHECK_EQUAL(state_of(stays).contact_count, 1);
        } else {
            CHECK_OK(amble_character_teleport(host.world, goes.id, xyz(9, 0, 0)));
        }
        host.step();
        CHECK_EQUAL(state_of(stays).contact_count, 1);
        CHECK(drain_events(host.world, AMBLE_EVENT_CONTACT_ENDED, nullptr) >= 1);
    }
}

void a_lone_step_names_the_character_that_it_meets() {
    Host host;
    actor alone = spawn(host.world, AMBLE_KINEMATIC, xyz(0, 0, 0), nullptr);
    actor other = spawn(host.world, AMBLE_KINEMATIC, xyz(0.61, 0, 0), nullptr);
    walk(alone, 3, 0);
    CHECK_OK(amble_character_step(host.world, alone.id, 0.01));
    AMBLE_SIZED(amble_contact, contact);
    CHECK_OK(amble_character_get_contact(host.world, alone.id, 0, &contact));
    CHECK_EQUAL(contact.character, other.id);
}

struct Steering : btActionInterface {
    void updateAction(btCollisionWorld *, btScalar) override { walk(who, 0, (ticks++ % 2 ? 1 : -1) * 0.5); }
    void debugDraw(btIDebugDraw *) override {}

    actor who = {};
    int ticks = 0;
};

void an_earlier_action_may_steer(amble_mode mode) {
    Host host;
    auto *steering = host.make<Steering>();
    CHECK_OK(amble_world_destroy(host.world));
    host.bullet->addAction(steering);
    CHECK_OK(amble::adopt(host.bullet, &host.world));
    btRigidBody *deck = host.add_kinematic(host.box({4, 4, 1}), {0, 0, btScalar(-0.5)});
    steering->who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    host.run(0.2);
    for (int tick = 1; tick <= 120; tick++) {
        deck->setWorldTransform(placed(bt(2.0 * tick * host.tick, 0, -0.5)));
        host.step();
    }
    CHECK_NEAR(feet_of(steering->who).x, 4, 0.01);
}

void a_speed_that_underflows_is_no_speed(amble_mode mode) {
    fixture f = open_fixture(60, nullptr);
    add_slope(&f, 20);
    AMBLE_SIZED(amble_settings, settings);
    CHECK_OK(amble_settings_init(&settings, AMBLE_PRESET_SHOOTER, 1));
    actor who = spawn_settled(&f, mode, feet_on_slope(20, 0), &settings);
    const double start = feet_of(who).z;
    walk(who, 1e-170, 0);
    run_for(&f, 0.1);
    queue_jump(who, 5);
    walk(who, 1e-180, 0);
    run_for(&f, 0.5);
    CHECK_NEAR(feet_of(who).z - start, 5 * 0.5 - GRAVITY * 0.5 * 0.5 / 2, 0.01);
    CHECK_EQUAL(stats_of(f.world).starved_moves, 0);
    close_fixture(&f);
}

void a_forgotten_object_is_not_the_next_at_its_address(amble_mode mode) {
    Host host(WorldClass::Discrete, Broadphase::AxisSweep);
    btRigidBody *tile = host.add(host.box({10, 10, 1}), {0, 0, btScalar(-0.5)});
    actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
    host.run(0.5);
    host.bullet->removeRigidBody(tile);
    CHECK_OK(amble_world_forget_object(host.world, amble::object_id(tile)));
    tile->setWorldTransform(placed(bt(3, 0, -0.5)));
    host.bullet->addRigidBody(tile);
    host.run(0.5);
    CHECK_VEC(feet_of(who), xyz(0, 0, 0), TOUCH);
}

void a_new_shape_at_the_old_address_is_noticed(amble_mode mode) {
    Host host;
    btBoxShape *shape = host.box({4, 4, 4});
    btRigidBody *plinth = host.add(shape, {0, 0, 0});
    actor who = spawn(host.world, mode, xyz(0, 0, 2), nullptr);
    host.run(0.5);
    shape->~btBoxShape();
    plinth->setCollisionShape(::new (shape) btBoxShape({2, 2, 1}));
    host.run(1);
    CHECK_NEAR(feet_of(who).z, 1, TOUCH);
}

void events_come_in_order_whatever_is_near(amble_mode mode) {
    Host host;
    host.add_floor();
    host.add(host.box({1, 1, 1}), {btScalar(0.9), 0, btScalar(0.5)}, 10);
    const actor row[] = {spawn(host.world, mode, xyz(0, 0, 0), nullptr),
                         spawn(host.world, mode, xyz(0, 9, 0), nullptr)};
    host.run(0.5);
    for (actor who : row) queue_jump(who, 5);
    host.step();
    amble_event last;
    CHECK_EQUAL(drain_events(host.world, AMBLE_EVENT_JUMPED, &last), 2);
    CHECK_EQUAL(last.character, row[1].id);
}

void the_host_may_take_its_body_out() {
    Host host;
    host.add_floor();
    amble_settings settings = amble_default_settings(1);
    settings.keep_static_contacts = true;
    amble_character_def def = amble_default_character_def();
    btRigidBody *body = host.add(host.make<btCapsuleShapeZ>(btScalar(0.3), btScalar(1.2)), {0, 0, 1}, 70);
    def.settings = &settings;
    def.mode = AMBLE_DYNAMIC;
    def.body = body;
    actor who = spawn_from(host.world, &def);
    host.run(0.5);
    host.bullet->removeRigidBody(body);
    host.run(0.1);
    CHECK_NEAR(feet_of(who).z, 0, TOUCH);
    CHECK_OK(amble_character_destroy(host.world, who.id));
}

void a_refused_body_keeps_its_spin() {
    amble_world_def manual = amble_default_world_def();
    manual.manual_step = true;
    Host host(WorldClass::Discrete, Broadphase::Tree, &manual);
    btRigidBody *body = host.add(host.make<btCapsuleShapeZ>(btScalar(0.3), btScalar(1.2)), {0, 0, 1}, 70);
    body->setAngularVelocity({0, 0, 2});
    amble_character_def def = amble_default_character_def();
    def.mode = AMBLE_DYNAMIC;
    def.body = body;
    amble_character_id id;
    CHECK_REFUSED(amble_character_create(host.world, &def, &id), AMBLE_UNSUPPORTED, "mode");
    CHECK_NEAR(body->getAngularVelocity().z(), 2, 0);
}

} // namespace

extern "C" const test_case odd_host_tests[] = {
    IN_BOTH_MODES(a_neighbour_that_goes_is_no_longer_touched),
    ONCE(a_lone_step_names_the_character_that_it_meets),
    IN_BOTH_MODES(an_earlier_action_may_steer),
    IN_BOTH_MODES(a_speed_that_underflows_is_no_speed),
    IN_BOTH_MODES(a_forgotten_object_is_not_the_next_at_its_address),
    IN_BOTH_MODES(a_new_shape_at_the_old_address_is_noticed),
    IN_BOTH_MODES(events_come_in_order_whatever_is_near),
    ONCE(the_host_may_take_its_body_out),
    ONCE(a_refused_body_keeps_its_spin),
    END_OF_TESTS,
};
