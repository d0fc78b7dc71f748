// A walled yard with one of each kind of thing that a character can meet.
#ifndef TESTS_HARDENING_YARD_HPP
#define TESTS_HARDENING_YARD_HPP

#include "tests/support/host.hpp"

#include <array>

class Yard : public Host {
  public:
    static constexpr double half_width = 7;

    explicit Yard(const amble_world_def *def) : Host(WorldClass::Discrete, Broadphase::Tree, def) {
        add_ground();
        for (const double side : {-half_width - 1, half_width + 1}) {
            add(box(bt(2, 20, 40)), bt(side, 0, 0));
            add(box(bt(20, 2, 40)), bt(0, side, 0));
        }
        add(make_wedge(), bt(-3, -3, 0));
        add(make<btCylinderShapeZ>(bt(0.6, 0.6, 1)), bt(3, -3, 1));
        auto *stairs = make<btCompoundShape>();
        for (int step = 0; step < 3; step++)
            stairs->addChildShape(placed(bt(0, 0, 0.2 * step + 0.1)),
                                  box(bt(3 - 0.7 * step, 3 - 0.7 * step, 0.2)));
        add(stairs, bt(3, 3, 0));
        platform = add_kinematic(box(bt(2, 2, 0.3)), bt(0, 0, 0.15));
        pond = add(box(bt(2, 2, 1.5)), bt(-3, 3, 0.75));
        pond->setCollisionFlags(pond->getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
        for (size_t i = 0; i < crates.size(); i++) crates[i] = add(box(bt(0.6, 0.6, 0.6)), crate_home(i), 20);
    }

    static btVector3 crate_home(size_t index) { return bt(4 * double(index) - 4, -1.8, 1.5); }

    // Above the scenery, on a grid of 7 by 7.
    static amble_vec3 spawn_point(size_t index) {
        const size_t column = index % 7, row = index / 7;
        return xyz(1.8 * double(column) - 5.4, 1.8 * double(row) - 5.4, 2.1);
    }

    static bool holds(amble_vec3 feet) {
        return fabs(feet.x) < half_width && fabs(feet.y) < half_width && feet.z > -0.1 && feet.z < 20;
    }

    btConvexHullShape *make_wedge() { return make<btConvexHullShape>(wedge[0], 6, int(sizeof wedge[0])); }

    void advance() {
        ticks++;
        platform->getWorldTransform().setOrigin(bt(sin(double(ticks) / 60), 0, 0.15));
        step();
    }

    // Now and then, a new heading and perhaps a jump.
    void wander(actor who) {
        if (random_in(&seed, 0, 60) > 1) return;
        const amble_vec3 velocity = random_vec(&seed, 5);
        walk(who, velocity.x, velocity.y);
        if (velocity.z > 2.5) queue_jump(who, 5);
    }

    static constexpr btScalar wedge[6][3] = {{-1, -1, 0}, {-1, 1, 0}, {1, -1, 0},
                                             {1, 1, 0},   {1, -1, 1}, {1, 1, 1}};
    btRigidBody *platform, *pond;
    std::array<btRigidBody *, 3> crates{};
    long ticks = 0;
    uint64_t seed = 1;

  private:
    void add_ground() {
        auto *triangles = make<btTriangleMesh>();
        const auto corner = [](int x, int y) { return bt(x, y, 0.03 * sin(3 * x + 5 * y)); };
        const int reach = int(half_width) + 1;
        for (int y = -reach; y < reach; y++) {
            for (int x = -reach; x < reach; x++) {
                triangles->addTriangle(corner(x, y), corner(x + 1, y), corner(x + 1, y + 1));
                triangles->addTriangle(corner(x, y), corner(x + 1, y + 1), corner(x, y + 1));
            }
        }
        add(make<btBvhTriangleMeshShape>(triangles, true), bt(0, 0, 0));
    }
};

#endif
