// Bullet's headers are slow to compile, so these suites share one translation unit.
#include "tests/hosts/avatar.hpp"
#include "tests/hosts/both_ways.hpp"
#include "tests/hosts/drop_in.hpp"
#include "tests/hosts/drop_in_safety.hpp"
#include "tests/hosts/filters.hpp"
#include "tests/hosts/game_engine.hpp"
#include "tests/hosts/ghost_broadphase.hpp"
#include "tests/hosts/ghost_manifolds.hpp"
#include "tests/hosts/habits.hpp"
#include "tests/hosts/lent_shapes.hpp"
#include "tests/hosts/managed.hpp"
#include "tests/hosts/motion_states.hpp"
#include "tests/hosts/multibody_joints.hpp"
#include "tests/hosts/networked.hpp"
#include "tests/hosts/random_calls.hpp"
#include "tests/hosts/same_play.hpp"
#include "tests/hosts/scene_graph.hpp"
#include "tests/hosts/shape_types.hpp"
#include "tests/hosts/solvers.hpp"

int main(int argc, char **argv) {
    const test_case *const tables[] = {
        avatar::tests,           both_ways::tests,   drop_in::tests,          drop_in_safety::tests,
        filters::tests,          game_engine::tests, ghost_broadphase::tests, ghost_manifolds::tests,
        habits::tests,           lent_shapes::tests, managed::tests,          motion_states::tests,
        multibody_joints::tests, networked::tests,   random_calls::tests,     same_play::tests,
        scene_graph::tests,      shape_types::tests, solvers::tests,          nullptr};
    return run_suite("hosts", tables, argc, argv);
}
