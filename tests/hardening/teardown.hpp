// Things that depend on each other, destroyed in every order. AddressSanitizer shows any use of what has
// gone.
#include "tests/hardening/ledger.hpp"

#include <algorithm>

namespace teardown {

enum Part { world, rider, guest, guests_body, raft, rope, part_count };

// A rider is roped to the loose raft that it stands on. A guest, in the host's own body, leans on the rider.
class Scene {
  public:
    Scene(amble_mode mode, const amble_world_def &world_def)
        : host(WorldClass::Discrete, Broadphase::Tree, &world_def) {
        host.add_floor();
        raft_shape = host.make<btConvexHullShape>();
        for (int i = 0; i < 8; i++)
            raft_shape->addPoint(bt(i & 1 ? 2 : -2, i & 2 ? 2 : -2, i & 4 ? 0.2 : -0.2));
        raft_body = host.add(raft_shape, bt(0, 0, 0.24), 200);
        const amble_surface surface = amble_default_surface();
        CHECK_OK(amble_world_set_surface(host.world, amble::object_id(raft_body), nullptr, &surface));

        characters[0] = spawn(host.world, mode, xyz(0, 0, 0.49), nullptr);
        amble_character_def def = amble_default_character_def();
        def.mode = mode;
        def.body = borrowed = host.add(host.make<btCapsuleShapeZ>(0.3F, 1.2F), bt(0.62, 0, 1.39), 60);
        characters[1] = spawn_from(host.world, &def);
        walk(characters[1], -0.5, 0);
        joint = host.make<btPoint2PointConstraint>(*body_of(characters[0]), *raft_body, bt(0, 0, 0),
                                                   bt(0, 0, 1.15));
        host.bullet->addConstraint(joint);
        host.run(0.05);
    }

    void destroy(Part part) {
        switch (part) {
        case world: return destroy_world();
        case rider: return destroy_character(0);
        case guest: return destroy_character(1);
        case guests_body: return remove_borrowed_body();
        case raft: return delete_raft();
        default: return cut_rope();
        }
    }

    void step() {
        host.step();
        for (const actor &who : characters)
            if (host.world && who.id) CHECK_RANGE(feet_of(who).z, -0.01, 1);
    }

  private:
    // Only the rope may stand in the way, as Bullet would follow it to the rider's body.
    static bool check_destroyed(amble_result result, bool roped) {
        if (roped)
            CHECK_REFUSED(result, AMBLE_BUSY, "joint");
        else
            CHECK_OK(result);
        return result.code == AMBLE_OK;
    }

    void destroy_world() {
        if (check_destroyed(amble_world_destroy(host.world), joint)) host.world = nullptr;
        delete_unused_body();
    }

    void destroy_character(int index) {
        actor &who = characters[index];
        if (!host.world || !check_destroyed(amble_character_destroy(host.world, who.id), index == 0 && joint))
            return;
        CHECK_REFUSED(amble_character_destroy(host.world, std::exchange(who.id, 0)), AMBLE_STALE_ID, "id");
        delete_unused_body();
    }

    void remove_borrowed_body() {
        host.bullet->removeRigidBody(borrowed);
        removed = true;
        delete_unused_body();
    }

    void delete_unused_body() {
        if (!removed || !borrowed || (host.world && characters[1].id)) return;
        CHECK(!borrowed->isInWorld());
        host.free(std::exchange(borrowed, nullptr));
    }

    void delete_raft() {
        cut_rope(); // Bullet's own rule
        host.bullet->removeRigidBody(raft_body);
        host.free(raft_body);
        host.free(raft_shape);
    }

    void cut_rope() {
        if (!joint) return;
        host.bullet->removeConstraint(joint);
        host.free(std::exchange(joint, nullptr));
    }

    Host host;
    actor characters[2] = {};
    btConvexHullShape *raft_shape;
    btRigidBody *raft_body, *borrowed;
    btTypedConstraint *joint;
    bool removed = false;
};

inline void things_may_go_in_any_order(amble_mode mode) {
    for (const bool steps_between : {false, true}) {
        Part order[part_count] = {world, rider, guest, guests_body, raft, rope};
        do {
            set_case("order %d%d%d%d%d%d, %s steps between", order[0], order[1], order[2], order[3], order[4],
                     order[5], steps_between ? "with" : "without");
            Ledger ledger;
            {
                Scene scene(mode, ledger.world_def());
                for (const Part part : order) {
                    scene.destroy(part);
                    if (steps_between) scene.step();
                }
                scene.step();
            }
            CHECK_EQUAL(ledger.bytes, 0);
        } while (std::next_permutation(order, order + part_count));
    }
}

const test_case tests[] = {IN_BOTH_MODES(things_may_go_in_any_order), END_OF_TESTS};

} // namespace teardown
