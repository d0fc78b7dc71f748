// One program, built on Bullet's controller and on Amble's, must see the same things.
#include "tests/hosts/player.hpp"

#include <BulletDynamics/Character/btKinematicCharacterController.h>

namespace both_ways {

struct Log {
    struct Entry {
        const char *what;
        amble_vec3 value;
        double tolerance;
    };

    void note(const char *what, const btVector3 &value, double tolerance) {
        entries.push_back({what, amble::from_bullet(value), tolerance});
    }

    btAlignedObjectArray<Entry> entries;
};

namespace on_bullet {
using Controller = btKinematicCharacterController;
#include "tests/hosts/program.hpp"
} // namespace on_bullet

namespace on_amble {
using Controller = amble::KinematicCharacterController;
#include "tests/hosts/program.hpp" // NOLINT(readability-duplicate-include)
} // namespace on_amble

inline void compare(void (*with_bullet)(Log &), void (*with_amble)(Log &)) {
    Log theirs, ours;
    with_bullet(theirs);
    with_amble(ours);
    if (!CHECK(ours.entries.size() > 0 && ours.entries.size() == theirs.entries.size())) return;
    for (int i = 0; i < ours.entries.size(); i++) {
        set_case("entry %d, %s", i, ours.entries[i].what);
        CHECK_VEC(ours.entries[i].value, theirs.entries[i].value, ours.entries[i].tolerance);
    }
}

inline void defaults_and_setters_are_bullets() {
    compare(on_bullet::set_up_without_a_world, on_amble::set_up_without_a_world);
}

inline void a_program_plays_the_same_on_both() { compare(on_bullet::play, on_amble::play); }

const test_case tests[] = {ONCE(defaults_and_setters_are_bullets), ONCE(a_program_plays_the_same_on_both),
                           END_OF_TESTS};

} // namespace both_ways
