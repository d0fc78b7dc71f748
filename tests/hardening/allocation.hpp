// Every allocation fails in turn: once, and then for good.
#include "tests/hardening/ledger.hpp"
#include "tests/hardening/yard.hpp"

#include <climits>
#include <vector>

namespace allocation {

// What a failed call must leave as it was.
inline std::vector<double> census(const Yard &yard, const std::vector<actor> &cast) {
    std::vector<double> figures = {double(stats_of(yard.world).characters),
                                   double(yard.bullet->getNumCollisionObjects()),
                                   double(yard.bullet->getNumConstraints())};
    for (const actor &who : cast) {
        const amble_state state = state_of(who);
        figures.insert(figures.end(), {state.position.x, state.position.y, state.position.z, state.velocity.x,
                                       state.height, double(state.mode), double(state.enabled)});
    }
    return figures;
}

class Trial {
  public:
    Trial(Yard &yard, Ledger &ledger) : yard(yard), ledger(ledger) {}

    void make_cast(amble_mode mode) {
        amble_character_def def = amble_default_character_def();
        def.mode = mode;
        const amble_vec3 spots[] = {{-4.5, -3, 0.1}, {1.8, -3, 0.1}, {1, 3, 0.1},      {0, 0, 0.35},
                                    {0.7, 0, 0.35},  {-3, 3, 0.1},   {-0.7, -1.8, 0.1}};
        for (const amble_vec3 &spot : spots) {
            def.position = spot;
            create(def);
        }
        btRigidBody *own = yard.add(yard.make<btCapsuleShapeZ>(0.3F, 1.2F), bt(-5, 0, 1), 60);
        const btScalar friction = own->getFriction();
        def.body = own;
        if (create(def)) return;
        CHECK(own->getFriction() == friction && own->isInWorld());
        yard.bullet->removeRigidBody(own);
    }

    void use_the_world() {
        amble_surface water = amble_default_surface();
        water.medium = AMBLE_WATER;
        attempt([&] {
            return amble_world_set_surface(yard.world, amble::object_id(yard.pond), nullptr, &water);
        });
        run(12);
        for (size_t i = 0; i < cast.size(); i += 3) use_character(yard.world, cast[i].id);
        run(12);
    }

    void transfer_one(amble_world *to) {
        if (cast.empty() || !to) return;
        amble_character_id moved = 0;
        const actor who = cast.front();
        cast.erase(cast.begin());
        const bool done = attempt([&] { return amble_character_transfer(who.world, who.id, to, &moved); });
        CHECK_EQUAL(stats_of(to).characters, done);
        if (!done) cast.push_back(who);
    }

    // With memory to be had again, everybody walks as if nothing had happened.
    void recover() {
        ledger.last_refusal = -1;
        const uint64_t starved = stats_of(yard.world).starved_moves;
        for (size_t i = 0; i < cast.size(); i++) {
            CHECK_OK(amble_character_teleport(yard.world, cast[i].id, xyz(-6, 1.5 * double(i) - 6, 0.1)));
            CHECK_OK(amble_character_reset(yard.world, cast[i].id));
            walk(cast[i], 3, 0);
        }
        run(10);
        for (const actor &who : cast) CHECK_NEAR(feet_of(who).x, -5.5, 0.05);
        CHECK_EQUAL(stats_of(yard.world).starved_moves, starved);
    }

  private:
    template <class Call> bool attempt(Call call) {
        const std::vector<double> before = census(yard, cast);
        const long refusals = ledger.refusals;
        const amble_result result = call();
        if (result.code == AMBLE_OK) return true;
        CHECK_REFUSED(result, AMBLE_OUT_OF_MEMORY, "memory");
        CHECK(ledger.refusals > refusals);
        CHECK(census(yard, cast) == before);
        return false;
    }

    bool create(const amble_character_def &def) {
        amble_character_id id = 0;
        if (!attempt([&] { return amble_character_create(yard.world, &def, &id); })) return false;
        cast.push_back({yard.world, id});
        walk(cast.back(), 3, 0);
        return true;
    }

    void use_character(amble_world *world, amble_character_id id) {
        unsigned char blob[AMBLE_MAX_BLOB_SIZE];
        size_t size = 0;
        amble_vec3 spot = {};
        bool fits = true;
        CHECK_OK(amble_character_save(world, id, blob, sizeof blob, &size));
        attempt([&] { return amble_character_ignore(world, id, amble::object_id(yard.crates[0]), true); });
        if (attempt([&] { return amble_character_fits(world, id, &inside_stairs, HEIGHT, &fits); }))
            CHECK(!fits);
        if (attempt([&] { return amble_character_find_free_spot(world, id, inside_stairs, 3, &spot); }))
            CHECK(apart(spot, inside_stairs) > 0.2);
        if (attempt([&] { return amble_character_predict_move(world, id, xyz(0, 20, 0), &spot); }))
            CHECK(Yard::holds(spot));
        attempt([&] { return amble_character_correct(world, id, xyz(0.1, 0, 0)); });
        attempt([&] { return amble_character_resize(world, id, 1, AMBLE_ANCHOR_FEET); });
        attempt([&] { return amble_character_step(world, id, 1.0 / 60); });
        attempt([&] { return amble_character_restore(world, id, blob, size); });
        attempt([&] { return amble_character_set_enabled(world, id, false); });
        attempt([&] { return amble_character_set_enabled(world, id, true); });
    }

    // A character that cannot learn what is near must stand still, and not fall through the ground.
    void run(int ticks) {
        while (ticks-- > 0) yard.advance();
        for (const actor &who : cast) CHECK(Yard::holds(feet_of(who)));
    }

    static constexpr amble_vec3 inside_stairs = {3, 2, 0.05};
    Yard &yard;
    Ledger &ledger;
    std::vector<actor> cast;
};

inline amble_world *adopt_if_possible(Host &host, Ledger &ledger) {
    CHECK_OK(amble_world_destroy(std::exchange(host.world, nullptr)));
    const amble_world_def def = ledger.world_def();
    const amble_result result = amble::adopt(host.bullet, &host.world, &def);
    if (!host.world) CHECK_REFUSED(result, AMBLE_OUT_OF_MEMORY, "memory");
    host.step(); // a half-made world would have left its action behind
    return host.world;
}

inline void run_trial(amble_mode mode, Ledger &ledger) {
    Yard yard(nullptr);
    Host elsewhere;
    if (!adopt_if_possible(yard, ledger)) return;
    Trial trial(yard, ledger);
    trial.make_cast(mode);
    trial.use_the_world();
    trial.transfer_one(adopt_if_possible(elsewhere, ledger));
    trial.recover();
    CHECK_EQUAL(stats_of(yard.world).bytes + (elsewhere.world ? stats_of(elsewhere.world).bytes : 0),
                ledger.bytes);
}

inline void any_allocation_may_fail(amble_mode mode) {
    for (const bool for_good : {false, true}) {
        long request = 0;
        for (bool refused = true; refused; request++) {
            set_case("request %ld is refused%s", request, for_good ? ", and all after it" : "");
            Ledger ledger = {request, for_good ? LONG_MAX : request};
            run_trial(mode, ledger);
            CHECK_EQUAL(ledger.bytes, 0);
            refused = ledger.refusals > 0;
        }
        CHECK(request > 30);
    }
}

const test_case tests[] = {IN_BOTH_MODES(any_allocation_may_fail), END_OF_TESTS};

} // namespace allocation
