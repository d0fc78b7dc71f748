// Bullet's other solvers, and steps that a solver sees as well as the mover.
#include "tests/hosts/player.hpp"

#include <BulletDynamics/ConstraintSolver/btNNCGConstraintSolver.h>
#include <BulletDynamics/MLCPSolvers/btDantzigSolver.h>
#include <BulletDynamics/MLCPSolvers/btMLCPSolver.h>
#include <BulletDynamics/MLCPSolvers/btSolveProjectedGaussSeidel.h>

#include <initializer_list>

namespace solvers {

// btLemkeSolver is left out: it launches a crate that a plain rigid body pushes across open floor.
enum class Solver { Dantzig, GaussSeidel, ConjugateGradient };

struct SolverHost : GhostHost {
    explicit SolverHost(Solver kind) {
        if (kind == Solver::Dantzig)
            bullet->setConstraintSolver(make<btMLCPSolver>(make<btDantzigSolver>()));
        else if (kind == Solver::GaussSeidel)
            bullet->setConstraintSolver(make<btMLCPSolver>(make<btSolveProjectedGaussSeidel>()));
        else
            bullet->setConstraintSolver(make<btNNCGConstraintSolver>());
        bullet->getSolverInfo().m_minimumSolverBatchSize = 1;
        add_floor();
    }
};

// `start` puts a walker at the origin, and gives a function that sets its speed. It pushes, and then stands.
template <class Start> void check_crate_against_wall(Start start) {
    for (Solver kind : {Solver::Dantzig, Solver::GaussSeidel, Solver::ConjugateGradient})
        SWEEP(mass, 3, 20, 60) SWEEP(speed, 2, 4) SWEEP(wall, 3.53, 4) {
            set_case("solver %d, %g kg at %g m/s, wall at %g", int(kind), mass, speed, wall);
            SolverHost host(kind);
            host.add(host.box(bt(1, 8, 6)), bt(wall + 0.5, 0, 0));
            btRigidBody *crate = host.add(host.box(bt(1, 2, 1)), bt(2, 0, 0.5), btScalar(mass));
            const auto set_speed = start(host);
            double fastest = 0;
            for (int tick = 0; tick < 210; tick++) {
                set_speed(tick < 150 ? speed : 0);
                host.step();
                fastest = fmax(fastest, crate->getLinearVelocity().length());
            }
            CHECK_RANGE(fastest, 0, 2 * speed);
            CHECK_NEAR(x_of(crate), wall - 0.5, 0.05);
        }
}

inline void a_crate_that_is_pushed_into_a_wall_is_not_launched(amble_mode mode) {
    check_crate_against_wall([mode](GhostHost &host) {
        const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
        return [who](double speed) { walk(who, speed, 0); };
    });
}

inline void nor_does_the_drop_in_launch_it() {
    check_crate_against_wall([](GhostHost &host) {
        DropIn *player = host.add_player();
        return [&host, player](double speed) { host.walk(player, speed); };
    });
}

inline void a_kinematic_character_still_bears_and_stops_heavy_bodies() {
    for (Solver kind : {Solver::Dantzig, Solver::GaussSeidel}) {
        set_case("solver %d", int(kind));
        SolverHost host(kind);
        amble_settings settings = amble_default_settings(1);
        settings.moved_by_bodies = false;
        btRigidBody *body = host.add(host.capsule(), bt(0, 0, HEIGHT / 2), MASS);
        const actor porter = lend(host, body, AMBLE_KINEMATIC),
                    guard = spawn(host.world, AMBLE_KINEMATIC, xyz(0, 9, 0), &settings);
        btRigidBody *load = host.add(host.box(bt(1, 1, 0.2)), bt(0, 0, HEIGHT + 0.2), 2000),
                    *ram = host.add(host.box(bt(1, 1, 1)), bt(-1.5, 9, 0.5), 2000);
        load->setAngularFactor(0);
        ram->setFriction(0);
        ram->setLinearVelocity(bt(1, 0, 0));
        host.run(2);
        CHECK_NEAR(load->getWorldTransform().getOrigin().z(), HEIGHT + 0.1, 0.01);
        CHECK_VEC(feet_of(porter), xyz(0, 0, 0), TOUCH);
        CHECK_VEC(feet_of(guard), xyz(0, 9, 0), 0.03);
        CHECK_OK(amble_character_destroy(host.world, porter.id));
        CHECK_NEAR(1 / body->getInvMass(), MASS, 1e-3);
        CHECK(body->getLinearFactor() == bt(1, 1, 1));
    }
}

// A loose slab, and a body without mass whose static flag the host has overwritten.
inline void a_step_that_the_solver_sees_is_climbed_at_full_pace(amble_mode mode) {
    SWEEP(mass, 0, 500, 3000) SWEEP(rise, 0.1, 0.3) SWEEP(speed, 1.5, 4) {
        set_case("%g kg, %g high, at %g m/s", mass, rise, speed);
        Host host;
        host.add_floor();
        btRigidBody *step = host.add(host.box(bt(10, 10, rise)), bt(6, 0, rise / 2), btScalar(mass));
        step->setCollisionFlags(0);
        const actor who = spawn(host.world, mode, xyz(0, 0, 0), nullptr);
        walk(who, speed, 0);
        host.run(2);
        CHECK_NEAR(feet_of(who).x, 2 * speed, 0.1 * speed);
        CHECK_NEAR(feet_of(who).z, rise, 0.01);
    }
}

const test_case tests[] = {IN_BOTH_MODES(a_crate_that_is_pushed_into_a_wall_is_not_launched),
                           ONCE(nor_does_the_drop_in_launch_it),
                           ONCE(a_kinematic_character_still_bears_and_stops_heavy_bodies),
                           IN_BOTH_MODES(a_step_that_the_solver_sees_is_climbed_at_full_pace), END_OF_TESTS};

} // namespace solvers
