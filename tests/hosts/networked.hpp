// A host with the habits of rbfx: y is up, the ghost is written directly, and remote players have no gravity.
#include "tests/hosts/player.hpp"

namespace networked {

struct Client : GhostHost {
    Client() { add(box(bt(40, 2, 40)), bt(0, -1, 0)); }

    DropIn *add_pawn(const btVector3 &centre) {
        auto *shape = make<btCapsuleShape>(RADIUS, HEIGHT - 2 * RADIUS);
        auto *pawn = make<DropIn>(make_ghost(shape, centre), shape, btScalar(STEP_HEIGHT), bt(0, 1, 0));
        pawn->getGhostObject()->setWorldTransform(placed(centre));
        pawn->setGravity(bt(0, -10, 0));
        return attach(pawn);
    }

    static void adjust(DropIn *pawn, const btVector3 &offset) {
        pawn->warp(amble::to_bullet(where(pawn)) + offset);
    }
};

inline void a_correction_keeps_velocity_and_ground() {
    Client client;
    DropIn *pawn = client.add_pawn(bt(0, HEIGHT / 2, 0));
    client.walk(pawn, 3);
    for (int tick = 0; tick < 30; tick++) {
        Client::adjust(pawn, bt(0, tick % 2 ? 0.003 : -0.003, 0.01));
        client.step();
        CHECK(pawn->onGround());
    }
    CHECK_VEC(where(pawn), xyz(1.5, HEIGHT / 2, 0.3), snug);

    pawn->jump(bt(0, 5, 0));
    for (int tick = 0; tick < 30; tick++) {
        Client::adjust(pawn, bt(0, 0, -0.01));
        client.step();
    }
    CHECK_VEC(where(pawn), xyz(3, HEIGHT / 2 + 1.25, 0), snug);
}

inline void writing_the_ghost_teleports_through_walls() {
    Client client;
    client.add(client.box(bt(1, 9, 9)), bt(2, 0, 0));
    DropIn *pawn = client.add_pawn(bt(0, HEIGHT / 2, 0));
    client.run(0.2);
    pawn->getGhostObject()->setWorldTransform(placed(bt(5, 3, 0)));
    client.run(0.2);
    CHECK_VEC(where(pawn), xyz(5, 2.8, 0), snug);
    CHECK(!pawn->onGround());
}

inline void a_remote_player_stays_where_the_server_puts_it() {
    Client client;
    DropIn *local = client.add_pawn(bt(0, HEIGHT / 2, 0)), *remote = client.add_pawn(bt(2, 3, 0));
    remote->setGravity(bt(0, 0, 0));
    client.run(0.5);
    CHECK_VEC(where(remote), xyz(2, 3, 0), 1e-5);
    CHECK(!remote->onGround());
    client.walk(local, 3);
    for (int tick = 0; tick < 60; tick++) {
        remote->getGhostObject()->setWorldTransform(placed(bt(2, HEIGHT / 2, 0)));
        client.step();
        CHECK_VEC(where(remote), xyz(2, HEIGHT / 2, 0), snug);
    }
    CHECK(remote->onGround());
    CHECK_NEAR(where(local).x, 2 - 2 * RADIUS, 2 * snug);

    remote->setLinearVelocity(bt(0, 2, 0));
    client.run(0.5);
    CHECK_NEAR(where(remote).y, HEIGHT / 2 + 1, snug);
    remote->setLinearVelocity(bt(0, -2, 0));
    client.run(1);
    CHECK(remote->onGround() && remote->getLinearVelocity().isZero());
}

const test_case tests[] = {ONCE(a_correction_keeps_velocity_and_ground),
                           ONCE(writing_the_ghost_teleports_through_walls),
                           ONCE(a_remote_player_stays_where_the_server_puts_it), END_OF_TESTS};

} // namespace networked
