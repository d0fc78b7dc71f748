// A host with the habits of OpenMW: 70 units a metre, a bare btCollisionWorld, box and cylinder actors that
// it steps itself on its own threads, and no-clip. This program is linked without BulletDynamics.
#include "amble/bullet.hpp"
#include "tests/support/checks.h"
#include "tests/support/vectors.h"

#include <btBulletCollisionCommon.h>

#include <thread>

namespace {

constexpr double metre = 70, tick = 1.0 / 60, radius = 0.3, height = 1.8;

amble_vec3 in_units(double x, double y, double z) { return times(xyz(x, y, z), metre); }
btVector3 bt_units(double x, double y, double z) { return amble::to_bullet(in_units(x, y, z)); }

void on_two_threads(void *calls, size_t count, void (*work)(void *, size_t, size_t), void *job) {
    ++*static_cast<int *>(calls);
    std::thread other(work, job, 0, count / 2);
    work(job, count / 2, count);
    other.join();
}

// A floor, a 0.3 m step from x = 2 m, and a wall at x = 5 m. Lengths in and out are metres.
struct Cell {
    explicit Cell(bool threaded = false) {
        add(floor, bt_units(0, 0, -1));
        add(step, bt_units(4, 0, 0));
        add(wall, bt_units(5.1, 0, 0));
        amble_world_def def = amble_default_world_def();
        def.units_per_metre = metre;
        def.parallel_for = threaded ? on_two_threads : nullptr;
        def.parallel_user = &parallel_calls;
        CHECK_OK(amble::adopt_bare(&bullet, &world, &def));
        const amble_vec3 gravity = in_units(0, 0, -10);
        CHECK_OK(amble_world_set_gravity(world, &gravity));
    }
    ~Cell() { amble_world_destroy(world); }

    btCollisionObject *add(btCollisionShape &shape, const btVector3 &centre) {
        btCollisionObject *object = &objects[used++];
        object->setCollisionShape(&shape);
        object->getWorldTransform().setOrigin(centre);
        bullet.addCollisionObject(object);
        return object;
    }

    // Null gives it a capsule of Amble's.
    amble_character_id add_actor(btCollisionShape *shape, double x, double y) {
        amble_character_def def = amble_default_character_def();
        def.position = in_units(x, y, 0);
        def.body = shape ? add(*shape, bt_units(x, y, height / 2)) : nullptr;
        def.keep_body_shape = shape;
        amble_character_id id = 0;
        CHECK_OK(amble_character_create(world, &def, &id));
        return id;
    }

    void walk(amble_character_id id, double x, double z = 0) const {
        CHECK_OK(amble_character_move(world, id, in_units(x, 0, z)));
    }

    void run(double seconds) const {
        for (long left = lround(seconds / tick); left > 0; left--) CHECK_OK(amble_world_step(world, tick));
    }

    amble_state state(amble_character_id id) const {
        AMBLE_SIZED(amble_state, now);
        CHECK_OK(amble_character_get_state(world, id, &now));
        return now;
    }

    amble_vec3 feet(amble_character_id id) const { return times(state(id).position, 1 / metre); }

    btBoxShape floor{bt_units(99, 99, 1)}, step{bt_units(2, 99, 0.3)}, wall{bt_units(0.1, 99, 4)};
    btBoxShape box{bt_units(radius, radius, height / 2)};
    btCylinderShapeZ cylinder{bt_units(radius, radius, height / 2)};
    btCollisionObject objects[80];
    int used = 0, parallel_calls = 0;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld bullet{&dispatcher, &broadphase, &configuration};
    amble_world *world = nullptr;
};

void actors_walk_step_and_stop() {
    Cell cell;
    btCollisionShape *const shapes[] = {nullptr, &cell.box, &cell.cylinder};
    for (int i = 0; i < 3; i++) {
        set_case("shape %d", i);
        const amble_character_id id = cell.add_actor(shapes[i], 0, 2 * i);
        cell.walk(id, 3);
        cell.run(2);
        CHECK_VEC(cell.feet(id), xyz(5 - radius, 2 * i, 0.3), 0.005);
        CHECK_EQUAL(cell.state(id).ground.state, AMBLE_WALKABLE);

        // The host's own queries find the actor where it is now, in its own shape.
        btCollisionWorld::ClosestRayResultCallback ray(bt_units(4.7, 2 * i, 9), bt_units(4.7, 2 * i, 0));
        cell.bullet.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
        if (!CHECK_EQUAL(amble::object_id(ray.m_collisionObject), cell.state(id).body)) continue;
        CHECK_NEAR(9 * (1 - ray.m_closestHitFraction), 0.3 + height, 0.005);
        CHECK(!shapes[i] || (ray.hasHit() && ray.m_collisionObject->getCollisionShape() == shapes[i]));
    }
}

void defaults_scale_with_the_unit() {
    Cell cell;
    const amble_character_id id = cell.add_actor(nullptr, -9, 0);
    cell.run(0.1);
    CHECK_NEAR(cell.state(id).height, height * metre, 1e-9);
    CHECK_OK(amble_character_drive(cell.world, id, 1, 0));
    CHECK_OK(amble_character_jump_to_height(cell.world, id, 1.25 * metre));
    cell.run(0.5);
    CHECK_VEC(cell.feet(id), xyz(-7, 0, 1.25), 0.005);
}

void actors_are_stepped_one_at_a_time() {
    Cell cell;
    const amble_character_id walker = cell.add_actor(&cell.box, -3, 0),
                             idler = cell.add_actor(&cell.cylinder, 0, 0);
    cell.walk(walker, 3);
    cell.walk(idler, 3);
    std::thread([&] {
        for (int i = 0; i < 90; i++) amble_character_step(cell.world, walker, tick);
    }).join();
    CHECK_VEC(cell.feet(walker), xyz(-2 * radius, 0, 0), 0.01);
    CHECK_VEC(cell.feet(idler), xyz(0, 0, 0), 0.005);
}

void threads_give_the_same_bits() {
    Cell alone, threaded(true);
    amble_character_id ids[64] = {};
    for (Cell *cell : {&alone, &threaded}) {
        for (int i = 0; i < 64; i++) {
            ids[i] = cell->add_actor(i & 1 ? &cell->box : nullptr, 1 - (i & 7), 0.7 * (i >> 3) + 0.01 * i);
            cell->walk(ids[i], 1 + 0.5 * (i & 7));
        }
        cell->run(1);
    }
    CHECK(threaded.parallel_calls > 0);
    CHECK(alone.feet(ids[0]).x > 1.9);
    for (amble_character_id id : ids) CHECK_VEC(threaded.feet(id), alone.feet(id), 0);
}

void no_clip_goes_through_the_wall() {
    Cell cell;
    const amble_character_id id = cell.add_actor(&cell.box, 0, 0);
    CHECK_OK(amble_character_set_locomotion(cell.world, id, AMBLE_NO_CLIP));
    cell.walk(id, 8, 1);
    cell.run(1);
    CHECK_VEC(cell.feet(id), xyz(8, 0, 1), 0.005);
    CHECK_OK(amble_character_set_locomotion(cell.world, id, AMBLE_WALKING));
    cell.walk(id, -3);
    cell.run(2);
    CHECK_VEC(cell.feet(id), xyz(5.2 + radius, 0, 0.3), 0.005);
}

void an_animated_object_carries_an_actor() {
    Cell cell;
    btCollisionObject *lift = cell.add(cell.box, bt_units(-3, 0, 0));
    lift->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    const amble_character_id id = cell.add_actor(nullptr, 0, 0);
    CHECK_OK(amble_character_teleport(cell.world, id, in_units(-3, 0, height / 2)));
    cell.run(0.1);
    for (int i = 0; i < 60; i++) {
        lift->getWorldTransform().getOrigin() += bt_units(0, tick, tick);
        cell.bullet.updateSingleAabb(lift);
        cell.run(tick);
    }
    CHECK_VEC(cell.feet(id), xyz(-3, 1, height / 2 + 1), 0.005);
}

void dynamic_mode_is_refused() {
    Cell cell;
    amble_character_def def = amble_default_character_def();
    def.mode = AMBLE_DYNAMIC;
    amble_character_id id = 0;
    CHECK_REFUSED(amble_character_create(cell.world, &def, &id), AMBLE_UNSUPPORTED, "dynamic");
    CHECK_EQUAL(cell.bullet.getNumCollisionObjects(), 3);
    id = cell.add_actor(nullptr, 0, 0);
    CHECK_REFUSED(amble_character_set_mode(cell.world, id, AMBLE_DYNAMIC), AMBLE_UNSUPPORTED, "dynamic");
}

const test_case tests[] = {ONCE(actors_walk_step_and_stop),        ONCE(defaults_scale_with_the_unit),
                           ONCE(actors_are_stepped_one_at_a_time), ONCE(threads_give_the_same_bits),
                           ONCE(no_clip_goes_through_the_wall),    ONCE(an_animated_object_carries_an_actor),
                           ONCE(dynamic_mode_is_refused),          END_OF_TESTS};

} // namespace

int main(int argc, char **argv) {
    const test_case *const tables[] = {tests, nullptr};
    return run_suite("own_stepping", tables, argc, argv);
}
