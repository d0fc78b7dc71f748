// Bullet's controller and Amble's get the same seeded calls on plain ground, and must take the same path.
// Each allowance, and each call that is avoided, is a row of "Deliberate differences" in docs/migration.md.
#include "tests/hosts/player.hpp"

#include <BulletDynamics/Character/btKinematicCharacterController.h>

namespace random_calls {

// Single precision adds this much to a step, tens of metres from the origin.
constexpr double rounding = 1e-4;
// Bullet's capsule sinks 4 cm into the floor, and its sweeps are a few millimetres out.
constexpr double sink = 0.05;

// What one class is doing, in a world of its own.
template <class Controller> struct Side {
    explicit Side(double rate) : player(host.add_player<Controller>()) {
        host.tick = btScalar(1 / rate);
        host.add(host.make<btStaticPlaneShape>(bt(0, 0, 1), 0), bt(0, 0, 0));
        host.run(0.5);
    }

    void step() {
        const amble_vec3 before = where(player);
        host.step();
        moved = minus(where(player), before);
        flew = !landed;
        landed = player->onGround();
        flew = flew && !landed;
        if (landed) landed_early = where(player).z > HEIGHT / 2 + snug;
    }

    // `seed` is a copy, so both sides draw the same numbers.
    void call(uint64_t seed) {
        const double kind = random_in(&seed, 0, 15), share = random_in(&seed, 0, 1);
        const amble_vec3 any = random_vec(&seed, 6);
        const btVector3 level = bt(any.x, any.y, 0), rise = bt(0, 0, 2 + 12 * share);
        switch (int(kind)) {
        case 0: return walk(level * host.tick);
        case 1: return walk(bt(0, 0, 0));
        case 2:
            // Bullet's freezes when the time is up, so this outlasts the run.
            timed = true;
            return player->setVelocityForTimeInterval(level, 100);
        case 3: return jump(bt(0, 0, 0));
        case 4: return jump(level + rise);
        case 5:
            // Thrown along the floor that it has sunk into, Bullet's now and then loses a step of its walk.
            return jump(level + bt(0, 0, landed ? 1 : 0));
        case 6: return set_velocity(level, any.z < 0 ? -rise : rise);
        case 7: return set_velocity(share < 0.5 ? level : bt(0, 0, 0), bt(0, 0, 0));
        case 8: return player->warp(level + bt(0, 0, HEIGHT + 3 * share));
        case 9: return player->setGravity(bt(0, 0, -10 - 30 * share));
        case 10: return player->setFallSpeed(btScalar(3 + 20 * share));
        case 11: return player->setJumpSpeed(btScalar(3 + 9 * share));
        case 12: return player->setLinearDamping(btScalar(any.z < 0 ? 0 : 0.5 * share));
        case 13:
            player->setAngularDamping(btScalar(share));
            return player->setAngularVelocity(bt(0, 0, any.z));
        default: player->reset(host.bullet); return walk(bt(0, 0, 0));
        }
    }

    void walk(const btVector3 &displacement) {
        timed = false;
        player->setWalkDirection(displacement);
    }

    void jump(const btVector3 &velocity) {
        slanted = !velocity.isZero();
        if (slanted)
            player->applyImpulse(velocity);
        else
            player->jump();
    }

    void set_velocity(const btVector3 &level, const btVector3 &rise) {
        // Bullet's would rise along the last jump's axis, or freeze at a timed velocity of zero.
        if (slanted && rise.z() > 0) jump(bt(0, 0, 0));
        if (level.isZero()) walk(level);
        player->setLinearVelocity(level * (timed ? 1 : host.tick) + rise);
    }

    GhostHost host;
    Controller *player;
    amble_vec3 moved = {};
    bool landed = true, flew = false; // flew: in the air at both ends of the step
    bool landed_early = false;        // Bullet's can end a fall just above the floor, and then falls again
    bool timed = false, slanted = false;
};

template <class Controller> amble_vec3 heading(Controller *player) {
    return amble::from_bullet(player->getGhostObject()->getWorldTransform().getBasis().getColumn(0));
}

inline bool in_phase(const Side<btKinematicCharacterController> &theirs, const Side<DropIn> &ours) {
    return ours.landed == theirs.landed && !theirs.landed_early;
}

inline bool agree(const Side<btKinematicCharacterController> &theirs, const Side<DropIn> &ours) {
    const double tick = ours.host.tick, gravity = -ours.player->getGravity().z();
    const amble_vec3 here = where(ours.player), there = where(theirs.player);
    bool same =
        CHECK_VEC(xyz(ours.moved.x, ours.moved.y, 0), xyz(theirs.moved.x, theirs.moved.y, 0), rounding);
    same &= CHECK_VEC(xyz(here.x, here.y, 0), xyz(there.x, there.y, 0), 100 * rounding);
    same &= CHECK_VEC(heading(ours.player), heading(theirs.player), 10 * rounding);
    if (ours.landed) same &= CHECK_NEAR(here.z, HEIGHT / 2, snug);
    if (!in_phase(theirs, ours)) return same;
    if (ours.landed) same &= CHECK_NEAR(here.z, there.z, sink);
    if (ours.flew && theirs.flew) {
        // Amble moves at the step's mean speed, and Bullet at its last.
        same &= CHECK_RANGE(ours.moved.z - theirs.moved.z, -rounding, gravity * tick * tick / 2 + rounding);
    }
    same &= CHECK_VEC(amble::from_bullet(ours.player->getLinearVelocity()),
                      amble::from_bullet(theirs.player->getLinearVelocity()), 10 * rounding);
    return same;
}

inline void compare(uint64_t first_seed, double rate) {
    const double seconds = 10, calls_a_second = 5, longest_landing_gap = 0.5;
    Side<btKinematicCharacterController> theirs(rate);
    Side<DropIn> ours(rate);
    uint64_t seed = first_seed;
    double landing_gap = 0;
    for (int tick = 0; tick < seconds * rate; tick++) {
        set_case("seed %d, %g Hz, tick %d", int(first_seed), rate, tick);
        // The two land a few steps apart. A call in between would find them in different states.
        if (in_phase(theirs, ours) && random_in(&seed, 0, rate) < calls_a_second) {
            theirs.call(seed);
            ours.call(seed);
            random_vec(&seed, 1);
        }
        theirs.step();
        ours.step();
        landing_gap = in_phase(theirs, ours) ? 0 : landing_gap + 1 / rate;
        if (!agree(theirs, ours) || !CHECK(landing_gap < longest_landing_gap)) return;
    }
}

inline void random_calls_give_the_same_path() {
    SWEEP(rate, 30, 60, 240) {
        for (uint64_t seed = 1; seed <= 40; seed++) compare(seed, rate);
    }
}

const test_case tests[] = {ONCE(random_calls_give_the_same_path), END_OF_TESTS};

} // namespace random_calls
