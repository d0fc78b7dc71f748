// An hour of a crowd, in a world where things come and go, with nobody draining the events.
#include "tests/hardening/ledger.hpp"
#include "tests/hardening/yard.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>

namespace endurance {

constexpr long ticks_per_second = 60, minutes = 60, early_minutes = 20;

// Buffers keep the size of the busiest moment yet, which rises ever more slowly. A leak of a single byte for
// each tick would be several times this.
constexpr double allowed_rise = 0.1;

class Bustle {
  public:
    explicit Bustle(const amble_world_def &def) : yard(&def) {
        for (size_t i = 0; i < crowd.size(); i++) crowd[i] = newcomer(i);
    }

    ~Bustle() { remove_litter(); }

    void run_second(long second) {
        const size_t someone = size_t(second) % crowd.size();
        const amble_mode mode = second / long(crowd.size()) % 2 ? AMBLE_DYNAMIC : AMBLE_KINEMATIC;
        CHECK_OK(amble_character_set_mode(yard.world, crowd[someone].id, mode));
        if (second % 2 == 0) replace_litter();
        if (second % 5 == 0 && someone % 2) { // the others stay for the whole hour
            CHECK_OK(amble_character_destroy(yard.world, crowd[someone].id));
            crowd[someone] = newcomer(someone);
        }
        for (long tick = 0; tick < ticks_per_second; tick++) {
            for (const actor &who : crowd) yard.wander(who);
            yard.advance();
        }
    }

    bool all_are_in_the_yard() const {
        return std::all_of(crowd.begin(), crowd.end(), [](actor who) { return Yard::holds(feet_of(who)); });
    }

  private:
    actor newcomer(size_t index) const {
        return spawn(yard.world, AMBLE_KINEMATIC, Yard::spawn_point(4 * index), nullptr);
    }

    void remove_litter() {
        if (!litter) return;
        CHECK_OK(amble_world_forget_object(yard.world, amble::object_id(litter.get())));
        yard.bullet->removeRigidBody(litter.get());
    }

    // A new hull each time, with a surface, and ignored by somebody.
    void replace_litter() {
        remove_litter();
        litter_shape = std::make_unique<btConvexHullShape>(Yard::wedge[0], 6, int(sizeof Yard::wedge[0]));
        litter_shape->setLocalScaling(bt(0.5, 0.5, random_in(&yard.seed, 0.1, 0.3)));
        litter = std::make_unique<btRigidBody>(0, nullptr, litter_shape.get());
        const amble_vec3 spot = random_vec(&yard.seed, 5);
        litter->getWorldTransform().setOrigin(bt(spot.x, spot.y, 0));
        yard.bullet->addRigidBody(litter.get());
        const amble_surface surface = amble_default_surface();
        CHECK_OK(amble_world_set_surface(yard.world, amble::object_id(litter.get()), nullptr, &surface));
        CHECK_OK(amble_character_ignore(yard.world, crowd[0].id, amble::object_id(litter.get()), true));
    }

    Yard yard;
    std::array<actor, 12> crowd{};
    std::unique_ptr<btConvexHullShape> litter_shape;
    std::unique_ptr<btRigidBody> litter;
};

inline void an_hour_adds_no_memory() {
    Ledger ledger;
    Bustle bustle(ledger.world_def());
    struct {
        size_t amble, bullet;
    } early = {}, late = {};
    for (long second = 0; second < minutes * 60; second++) {
        set_case("second %ld", second);
        bustle.run_second(second);
        if (!CHECK(bustle.all_are_in_the_yard())) return;
        auto &peak = second < early_minutes * 60 ? early : late;
        peak = {std::max(peak.amble, ledger.bytes), std::max(peak.bullet, bullet_ledger().bytes)};
    }
    std::printf("Peak bytes, early and late: Amble %zu and %zu, Bullet %zu and %zu\n", early.amble,
                late.amble, early.bullet, late.bullet);
    CHECK_RANGE(double(late.amble) / double(early.amble), 0, 1 + allowed_rise);
    CHECK_RANGE(double(late.bullet) / double(early.bullet), 0, 1 + allowed_rise);
}

const test_case tests[] = {ONCE(an_hour_adds_no_memory), END_OF_TESTS};

} // namespace endurance
