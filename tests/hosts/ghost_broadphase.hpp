// The drop-in finds its ghost's new pairs without Bullet's search of the tree.
#include "tests/hosts/player.hpp"

#include <algorithm>
#include <vector>

namespace ghost_broadphase {

struct LoggedPairs : btHashedOverlappingPairCache {
    btBroadphasePair *addOverlappingPair(btBroadphaseProxy *a, btBroadphaseProxy *b) override {
        offered.emplace_back(a->getUid(), b->getUid());
        return btHashedOverlappingPairCache::addOverlappingPair(a, b);
    }
    std::vector<std::pair<int, int>> offered;
};

// Amble leaves any class but Bullet's own to do its own searching.
struct OtherTree : btDbvtBroadphase {
    using btDbvtBroadphase::btDbvtBroadphase;
};

// Walkers circle among posts, triggers, a heap of coins and a platform.
template <class Tree> struct Square : GhostHost {
    Square(bool updates_all, bool keeps_contacts) {
        bullet->setBroadphase(make<Tree>(pairs));
        bullet->getPairCache()->setInternalGhostPairCallback(make<btGhostPairCallback>());
        bullet->setForceUpdateAllAabbs(updates_all);
        add_floor();
        for (int i = 0; i < 6; i++) {
            add(box(bt(0.4, 0.4, 2)), bt(2 * i, 1, 1));
            add_trigger(1, bt(2 * i, -1, 1));
            // The last reaches far past the capsule that is fitted to it.
            players.push_back(
                add_player(bt(2 * i, 0, HEIGHT / 2), i == 5 ? box(bt(6, 0.5, HEIGHT)) : nullptr));
            players.back()->setAmbleKeepStaticContacts(keeps_contacts);
        }
        for (int i = 0; i < 150; i++) add_trigger(0.1, bt(-1, 0.01 * i, 0.5));
    }

    void add_trigger(double size, const btVector3 &centre) {
        btPairCachingGhostObject *trigger = make_ghost(box(bt(size, size, size)), centre);
        trigger->setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
        bullet->addCollisionObject(trigger, btBroadphaseProxy::SensorTrigger,
                                   btBroadphaseProxy::CharacterFilter);
    }

    void play(int tick) {
        if (tick == 0) platform = add_kinematic(box(bt(1, 1, 0.2)), bt(2, -2, 0));
        platform->getWorldTransform().getOrigin() += bt(0.02, 0.01, 0);
        for (int i = 0; i < 6; i++) walk(players[i], 3 * cos(i + tick / 25.0), 3 * sin(i + tick / 25.0));
        if (tick == 60) players[1]->jump();
        if (tick == 90) players[2]->warp(bt(8, -1, HEIGHT / 2));
        if (tick == 120) bullet->removeAction(players[3]);
        if (tick == 140) bullet->addAction(players[3]);
        pairs->offered.clear();
        step();
        std::sort(pairs->offered.begin(), pairs->offered.end());
    }

    LoggedPairs *pairs = make<LoggedPairs>();
    std::vector<DropIn *> players;
    btRigidBody *platform = nullptr;
};

inline void the_pairs_are_those_that_bullet_finds() {
    for (bool updates_all : {false, true})
        for (bool keeps_contacts : {false, true}) {
            Square<btDbvtBroadphase> own(updates_all, keeps_contacts);
            Square<OtherTree> reference(updates_all, keeps_contacts);
            for (int tick = 0; tick < 240; tick++) {
                set_case("updates all %d, keeps contacts %d, tick %d", updates_all, keeps_contacts, tick);
                own.play(tick);
                reference.play(tick);
                if (!CHECK(own.pairs->offered == reference.pairs->offered)) break;
                for (int i = 0; i < 6; i++) CHECK_VEC(where(own.players[i]), where(reference.players[i]), 0);
            }
        }
}

inline void an_object_that_needs_collision_removes_gets_no_pair() {
    struct Collector : DropIn {
        using DropIn::DropIn;
        bool needsCollision(const btCollisionObject *, const btCollisionObject *other) override {
            if (other == prize) world->removeRigidBody(std::exchange(prize, nullptr));
            return true;
        }
        btDynamicsWorld *world = nullptr;
        btRigidBody *prize = nullptr;
    };
    GhostHost host;
    host.add_floor();
    btRigidBody *mat = host.add(host.box(bt(20, 20, 1)), bt(0, 0, -0.5));
    auto *player = host.add_player<Collector>();
    player->world = host.bullet;
    host.walk(player, 6);
    for (int round = 0; round < 5; round++) {
        host.run(0.1);
        player->prize = mat;
        host.step();
        CHECK_EQUAL(player->getGhostObject()->getNumOverlappingObjects(), 1);
        host.bullet->addRigidBody(mat);
    }
}

const test_case tests[] = {ONCE(the_pairs_are_those_that_bullet_finds),
                           ONCE(an_object_that_needs_collision_removes_gets_no_pair), END_OF_TESTS};

} // namespace ghost_broadphase
