// A program that was tuned for Bullet's controller plays the same on jumps, slopes and kerbs.
#include "tests/hosts/player.hpp"

#include <BulletDynamics/Character/btKinematicCharacterController.h>

namespace same_play {

using Stock = btKinematicCharacterController;

// Where each class ends after `play(host, player)`, which starts on a floor.
template <class Controller, class Play> amble_vec3 end_of(Play play) {
    GhostHost host;
    host.add_floor();
    Controller *player = host.add_player<Controller>();
    host.run(0.2);
    play(host, *player);
    return where(player);
}

template <class Play> void check_level_distance(Play play, double tolerance) {
    CHECK_NEAR(end_of<DropIn>(play).x, end_of<Stock>(play).x, tolerance);
}

// ---- Jumps. ----

inline void slanted_hops_do_not_add_up() {
    check_level_distance(
        [](GhostHost &host, auto &player) {
            for (int hop = 0; hop < 8; hop++) {
                player.jump(bt(3, 0, 8));
                do host.step();
                while (!player.canJump());
            }
        },
        snug);
}

inline void impulses_do_not_add_up() {
    SWEEP(rise, 0, 0.1, 2) {
        set_case("rising at %g m/s", rise);
        check_level_distance(
            [=](GhostHost &host, auto &player) {
                for (int tick = 0; tick < 60; tick++) {
                    player.applyImpulse(bt(3, 0, rise));
                    host.step();
                }
                host.run(1);
            },
            snug);
    }
}

inline void a_slanted_jump_ends_as_bullets_does() {
    SWEEP(seconds, 0.1, 0.45) {
        for (int way = 0; way < 4; way++) {
            set_case("way %d, after %g s", way, seconds);
            check_level_distance(
                [=](GhostHost &host, auto &player) {
                    player.jump(bt(6, 0, 8));
                    host.run(seconds);
                    if (way == 0) player.warp(bt(0, 0, 3));
                    if (way == 1) player.setLinearVelocity(bt(0, 0, 0));
                    if (way == 2) player.setLinearVelocity(bt(0, 0, -1));
                    if (way == 3) player.jump();
                    host.run(2);
                },
                snug);
        }
    }
}

inline void a_slanted_jump_goes_on_without_gravity_or_contact() {
    for (bool intangible : {false, true}) {
        set_case("intangible %d", intangible);
        const auto play = [=](GhostHost &host, auto &player) {
            if (intangible)
                player.getGhostObject()->setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
            player.setGravity(bt(0, 0, 0));
            player.jump(bt(3, 0, 4));
            host.run(1);
        };
        CHECK_VEC(end_of<DropIn>(play), end_of<Stock>(play), 0.05);
    }
}

inline void a_ceiling_ends_a_slanted_jump() {
    check_level_distance(
        [](GhostHost &host, auto &player) {
            host.add(host.box(bt(20, 20, 1)), bt(0, 0, HEIGHT + 1));
            player.jump(bt(6, 0, 8));
            host.run(2);
        },
        0.1); // a step's travel
}

inline void a_level_impulse_crosses_a_gap() {
    GhostHost host;
    host.add(host.box(bt(1, 1, 1)), bt(0, 0, -0.5));
    DropIn *player = host.add_player(bt(0, 0, HEIGHT / 2 + 0.1));
    player->applyImpulse(bt(15, 0, 0));
    host.run(0.5);
    CHECK_NEAR(where(player).z, HEIGHT / 2 + 0.1, snug);
    CHECK(where(player).x > 3);
}

// Carries the player at `velocity` for `seconds`.
inline void ride(GhostHost &host, btRigidBody *platform, const btVector3 &velocity, double seconds) {
    for (int tick = 0; tick < seconds / host.tick; tick++) {
        platform->getWorldTransform().getOrigin() += velocity * host.tick;
        host.step();
    }
}

inline void a_slanted_jump_keeps_a_lifts_speed() {
    SWEEP(speed, -3, 3) {
        set_case("lift at %g m/s", speed);
        GhostHost host;
        btRigidBody *lift = host.add_kinematic(host.box(bt(9, 9, 1)), bt(0, 0, -0.5));
        DropIn *player = host.add_player();
        host.run(0.2);
        ride(host, lift, bt(0, 0, speed), 0.5);
        player->jump(bt(6, 0, 8));
        ride(host, lift, bt(0, 0, speed), 0.33);
        const double feet = where(player).z - HEIGHT / 2,
                     deck = lift->getWorldTransform().getOrigin().z() + 0.5;
        CHECK_NEAR(feet - deck, 0.8 * 10 * 10 / (2 * 29.4), 0.01);
    }
}

inline void stopping_leaves_a_platforms_momentum_behind() {
    for (int way = 0; way < 3; way++) {
        set_case("way %d", way);
        GhostHost host;
        btRigidBody *platform = host.add_kinematic(host.box(bt(2, 2, 1)), bt(0, 0, -0.5));
        DropIn *player = host.add_player();
        host.run(0.2);
        ride(host, platform, bt(4, 0, 0), 0.5);
        if (way > 0) player->jump();
        ride(host, platform, bt(4, 0, 0), 0.1);
        if (way < 2)
            player->warp(bt(0, 10, 3));
        else
            player->setLinearVelocity(bt(0, 0, 0));
        const double x = where(player).x;
        ride(host, platform, bt(4, 0, 0), 0.15);
        CHECK_NEAR(where(player).x, x, snug);
    }
}

// ---- Slopes and kerbs. ----

inline void level_pace_holds_on_slopes() {
    SWEEP(degrees, -40, -15, 15, 40) {
        SWEEP(heading, 0, 50, 90) {
            set_case("%g degrees, heading %g", degrees, heading);
            GhostHost host;
            host.add(host.box(bt(40, 40, 0.2)), bt(0, 0, 0), 0, {bt(0, -1, 0), btRadians(btScalar(degrees))});
            DropIn *player = host.add_player(bt(0, 0, 1.3));
            host.run(0.5);
            host.walk(player, 3 * cos_deg(heading), 3 * sin_deg(heading));
            host.run(2);
            CHECK_VEC(xyz(where(player).x, where(player).y, 0),
                      xyz(6 * cos_deg(heading), 6 * sin_deg(heading), 0), snug);
        }
    }
}

inline void level_pace_holds_over_a_hill_and_a_step() {
    GhostHost host;
    host.add_floor();
    for (int side : {-1, 1}) {
        const btQuaternion tilt(bt(0, side, 0), btRadians(35));
        host.add(host.box(bt(4, 4, 0.2)), bt(4, 0, 1.5) + quatRotate(tilt, bt(2 * side, 0, -0.1)), 0, tilt);
    }
    host.add(host.box(bt(1, 4, 0.6)), bt(8, 0, 0));
    DropIn *player = host.add_player();
    host.walk(player, 2);
    host.run(5);
    // A step that starts on one face and ends on another is measured on the first.
    CHECK_VEC(where(player), xyz(10, 0, HEIGHT / 2), 0.02);
}

template <class Controller> bool crosses(double kerb, double step_height, double radius, bool round) {
    GhostHost host;
    host.add(host.box(bt(20, 20, 2)), bt(0, 0, -1));
    host.add(host.box(bt(10, 10, 2)), bt(6, 0, kerb - 1));
    btConvexShape *shape = host.make<btCapsuleShapeZ>(radius, HEIGHT - 2 * radius);
    if (!round) shape = host.make<btCylinderShapeZ>(bt(radius, radius, HEIGHT / 2));
    Controller *player = host.add_player<Controller>(bt(0, 0, HEIGHT / 2), shape);
    player->setStepHeight(btScalar(step_height));
    host.run(0.1);
    host.walk(player, 4);
    host.run(0.75);
    return where(player).x > 2;
}

inline void it_crosses_the_kerbs_that_bullets_does() {
    const double grain = 0.01, leeway = 0.09;
    for (bool round : {true, false}) {
        SWEEP(radius, 0.15, 0.3, 0.5) {
            SWEEP(step_height, 0, 0.1, 0.35) {
                double kerb = 0;
                while (kerb < 1 && crosses<Stock>(kerb + grain, step_height, radius, round)) kerb += grain;
                set_case("round %d, radius %g, step %g, Bullet's kerb %g", round, radius, step_height, kerb);
                const double near = round ? leeway : 2 * grain;
                for (int i = 1; i * grain <= kerb - near; i++)
                    CHECK(crosses<DropIn>(i * grain, step_height, radius, round));
                CHECK(!crosses<DropIn>(kerb + 3 * grain, step_height, radius, round));
            }
        }
    }
}

const test_case tests[] = {ONCE(slanted_hops_do_not_add_up),
                           ONCE(impulses_do_not_add_up),
                           ONCE(a_slanted_jump_ends_as_bullets_does),
                           ONCE(a_slanted_jump_goes_on_without_gravity_or_contact),
                           ONCE(a_ceiling_ends_a_slanted_jump),
                           ONCE(a_level_impulse_crosses_a_gap),
                           ONCE(a_slanted_jump_keeps_a_lifts_speed),
                           ONCE(stopping_leaves_a_platforms_momentum_behind),
                           ONCE(level_pace_holds_on_slopes),
                           ONCE(level_pace_holds_over_a_hill_and_a_step),
                           ONCE(it_crosses_the_kerbs_that_bullets_does),
                           END_OF_TESTS};

} // namespace same_play
