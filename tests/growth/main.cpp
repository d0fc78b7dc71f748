// Every call that takes a struct with a `size`, given one that is shorter than the library's.
#include "amble/kinematic_character_controller.hpp"
#include "bullet_shim/sim/checks.hpp"
#include "tests/growth/fenced.hpp"

#include <btBulletDynamicsCommon.h>

#include <new>

static_assert(SIZED_STRUCTS == 19, "a new struct with a `size` needs its cases here");

namespace {

constexpr double near = 0.01;
constexpr amble_quat unturned = {0, 0, 0, 1};
const vec z_axis = make_vec(0, 0, 1);

// A floor with its top at z = 0.
struct Yard {
    Yard() {
        CHECK_OK(amble_sim_create(nullptr, &sim));
        world = amble_sim_world(sim);
        amble_shape_def box = amble_default_shape_def(AMBLE_SHAPE_BOX);
        box.extents = {20, 20, 2};
        amble_body_def def = amble_default_body_def();
        def.position.z = -1;
        CHECK_OK(amble_sim_create_shape(sim, &box, &def.shape));
        CHECK_OK(amble_sim_create_body(sim, &def, &floor));
        amble_shape_def sphere = amble_default_shape_def(AMBLE_SHAPE_SPHERE);
        sphere.radius = 0.5;
        CHECK_OK(amble_sim_create_shape(sim, &sphere, &ball));
    }
    Yard(const Yard &) = delete;
    ~Yard() { CHECK_OK(amble_sim_destroy(sim)); }

    amble_character_id land_character() {
        amble_character_def def = amble_default_character_def();
        def.position = {1, 2, 0.5};
        def.user = this;
        amble_character_id id = 0;
        CHECK_OK(amble_character_create(world, &def, &id));
        run();
        return id;
    }

    void run() const { CHECK_OK(amble_sim_step(sim, 1, 60)); }

    amble_sim *sim = nullptr;
    amble_world *world = nullptr;
    amble_object floor = 0;
    amble_shape_id ball = 0;
};

struct BulletWorld {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld bullet{&dispatcher, &broadphase, &solver, &configuration};
};

// Or the other tests would prove nothing.
void the_library_has_grown() {
    struct {
        amble_query_filter filter;
        uint64_t added_later;
    } longer = {{}, 1};
    longer.filter.size = sizeof longer;
    CHECK_OK(amble_query_filter_init(&longer.filter));
    CHECK_EQUAL(longer.added_later, 0);
}

// ---- amble/settings.h, character.h and world.h ----

void settings_in_and_out() {
    FENCED(amble_settings, settings);
    PASS(settings, amble_settings_init(settings, AMBLE_PRESET_PLATFORMER, 100));
    CHECK_NEAR(settings->radius, 30, near);
    CHECK(settings->flat_foot && !settings->keep_static_contacts);
    PASS(settings, amble_settings_init(settings, AMBLE_PRESET_DEFAULT, 1));
    PASS(settings, amble_settings_check(settings));
    settings->mass = -1;
    CHECK_REFUSED(amble_settings_check(settings), AMBLE_INVALID_ARGUMENT, "mass");

    Yard yard;
    const amble_character_id id = yard.land_character();
    settings->mass = 55;
    settings->keep_static_contacts = true;
    PASS(settings, amble_character_set_settings(yard.world, id, settings));
    FENCED(amble_settings, read);
    PASS(read, amble_character_get_settings(yard.world, id, read));
    CHECK(read->radius == 0.3 && read->mass == 55 && read->keep_static_contacts);
}

void a_character_def_and_its_settings() {
    Yard yard;
    FENCED(amble_character_def, def);
    PASS(def, amble_character_def_init(def));
    CHECK(!def->settings && def->up_follows_gravity && !def->body);
    def->position = {3, 0, 0};
    amble_character_id id = 0;
    PASS(def, amble_character_create(yard.world, def, &id));
    AMBLE_SIZED(amble_state, state);
    CHECK_OK(amble_character_get_state(yard.world, id, &state));
    CHECK_VEC(state.position, def->position, near);

    FENCED(amble_settings, settings);
    CHECK_OK(amble_settings_init(settings, AMBLE_PRESET_DEFAULT, 1));
    settings->height = 1.25;
    def->settings = settings;
    PASS(settings, amble_character_create(yard.world, def, &id));
    FENCED(amble_settings, read);
    PASS(read, amble_character_get_settings(yard.world, id, read));
    CHECK_NEAR(read->height, 1.25, 0);
}

void state_contact_and_view() {
    Yard yard;
    const amble_character_id id = yard.land_character();
    FENCED(amble_state, state);
    PASS(state, amble_character_get_state(yard.world, id, state));
    CHECK_VEC(state->position, make_vec(1, 2, 0), near);
    CHECK(state->ground.object == yard.floor && state->user == &yard);
    FENCED(amble_contact, contact);
    PASS(contact, amble_character_get_contact(yard.world, id, 0, contact));
    CHECK_EQUAL(contact->object, yard.floor);
    CHECK_NEAR(contact->distance, 0, near);
    FENCED(amble_view, view);
    PASS(view, amble_character_get_view(yard.world, id, 1, view));
    CHECK_VEC(view->position, state->position, near);
    CHECK_VEC(view->eye, make_vec(1, 2, 1.68), near);
}

void hits_and_forecasts() {
    Yard yard;
    const amble_character_id id = yard.land_character();
    FENCED(amble_contact, hit);
    PASS(hit, amble_character_ray(yard.world, id, z_axis, {0, 0, -2}, hit));
    PASS(hit, amble_character_sweep(yard.world, id, z_axis, {0, 0, -2}, hit));
    amble_vec3 end;
    PASS(hit, amble_character_slide(yard.world, id, z_axis, {0, 0, -2}, false, &end, hit, 1, nullptr));
    CHECK(hit->object == yard.floor && hit->walkable);
    FENCED(amble_simulation, simulation);
    FENCED(amble_forecast, forecast);
    *static_cast<amble_simulation *>(simulation) = {
        sizeof(amble_simulation), 2, 0, nullptr, nullptr, nullptr, 3, nullptr, nullptr, true, false};
    PASS(simulation, amble_character_simulate(yard.world, id, simulation, nullptr, 0, forecast));
    PASS(forecast, amble_character_simulate(yard.world, id, simulation, nullptr, 0, forecast));
    CHECK_EQUAL(forecast->landing_object, yard.floor);
}

void a_movement_mode() {
    Yard yard;
    const amble_character_id id = yard.land_character();
    FENCED(amble_movement, movement);
    *static_cast<amble_movement *>(movement) = {};
    movement->name = "feeler";
    movement->layer = true;
    movement->state_size = sizeof(double);
    movement->sense = [](const amble_tick *tick, amble_mover *mover) {
        CHECK(tick->size > sizeof *tick && tick->character->size > sizeof *tick->character);
        FENCED(amble_contact, hit);
        if (amble_mover_ray(mover, z_axis, {0, 0, -2}, hit))
            *static_cast<double *>(tick->state) = hit->distance;
    };
    PASS(movement, amble_character_add_movement(yard.world, id, movement, nullptr, 0));
    yard.run();
    double distance = 0;
    CHECK_OK(amble_character_get_movement(yard.world, id, "feeler", nullptr, &distance, sizeof distance));
    CHECK_NEAR(distance, 1, near);
}

void events_and_stats() {
    Yard yard;
    const amble_character_id id = yard.land_character();
    FENCED(amble_world_stats, stats);
    PASS(stats, amble_world_get_stats(yard.world, stats));
    CHECK(stats->ticks == 60 && stats->characters == 1 && stats->vector_kernels <= 1);
    double impact = 0;
    for (uint64_t i = 0; i < stats->events_queued && i < 10; i++) {
        FENCED(amble_event, event);
        PASS(event, amble_world_next_event(yard.world, event));
        CHECK_EQUAL(event->character, id);
        if (event->type == AMBLE_EVENT_LANDED) impact = event->value;
    }
    CHECK_NEAR(impact, sqrt(9.81), 0.2);
}

void a_surface() {
    Yard yard;
    const amble_character_id id = yard.land_character();
    FENCED(amble_surface, surface);
    PASS(surface, amble_surface_init(surface));
    CHECK(surface->medium == AMBLE_SOLID && surface->standable && surface->drag == 3);
    surface->velocity.x = 2;
    PASS(surface, amble_world_set_surface(yard.world, yard.floor, nullptr, surface));
    yard.run();
    AMBLE_SIZED(amble_state, state);
    CHECK_OK(amble_character_get_state(yard.world, id, &state));
    CHECK_VEC(state.ground.velocity, make_vec(2, 0, 0), near);
}

void a_world_def_for_each_adoption() {
    FENCED(amble_world_def, def);
    PASS(def, amble_world_def_init(def));
    CHECK(def->units_per_metre == 1 && def->event_capacity == 1024);
    def->portable_kernels = true;
    BulletWorld host;
    amble_world *worlds[3] = {};
    PASS(def, amble::adopt(&host.bullet, &worlds[0], def));
    PASS(def, amble::adopt_bare(&host.bullet, &worlds[1], def));
    PASS(def, amble::adopt_as_guest(&host.bullet, &worlds[2], def));
    for (amble_world *world : worlds) {
        AMBLE_SIZED(amble_world_stats, stats);
        CHECK_OK(amble_world_get_stats(world, &stats));
        CHECK_EQUAL(stats.vector_kernels, 0);
        CHECK_OK(amble_world_destroy(world));
    }
}

// The class ends with a copy of the settings.
void the_drop_in_and_its_settings() {
    using DropIn = amble::KinematicCharacterController;
    btCapsuleShapeZ capsule(0.5, 1);
    btPairCachingGhostObject ghost;
    ghost.setCollisionShape(&capsule);
    BulletWorld host;
    host.bullet.addCollisionObject(&ghost);
    const Fence fence;
    auto *player = ::new (fence.last(sizeof(DropIn))) DropIn(&ghost, &capsule, 0.25, btVector3(0, 0, 1));
    FENCED(amble_settings, settings);
    CHECK_OK(amble_settings_init(settings, AMBLE_PRESET_DEFAULT, 1));
    settings->push_force = 200;
    const auto step = [&] {
        player->setAmbleSettings(*settings);
        player->updateAction(&host.bullet, btScalar(1) / 60);
        return player->getAmbleStatus();
    };
    PASS(settings, step());
    AMBLE_SIZED(amble_settings, read);
    CHECK_OK(amble_character_get_settings(player->getAmbleWorld(), player->getAmbleCharacter(), &read));
    CHECK(read.push_force == 200);
    CHECK_NEAR(read.step_height, 0.25 + 0.04 + 0.15, 1e-6); // with the sink and the roll over a kerb
    player->~DropIn();
}

// ---- amble/sim.h ----

void a_world_def_for_a_sim() {
    FENCED(amble_world_def, def);
    CHECK_OK(amble_world_def_init(def));
    int blocks = 0;
    def->allocator = {[](void *count, size_t size) { return ++*static_cast<int *>(count), malloc(size); },
                      [](void *, void *memory, size_t) { free(memory); }, &blocks};
    amble_sim *sim = nullptr;
    PASS(def, amble_sim_create(def, &sim));
    CHECK(blocks > 0);
    CHECK_OK(amble_sim_destroy(sim));
}

void shapes_bodies_and_joints() {
    Yard yard;
    FENCED(amble_shape_def, shape);
    PASS(shape, amble_shape_def_init(shape, AMBLE_SHAPE_SPHERE));
    CHECK(shape->type == AMBLE_SHAPE_SPHERE && shape->margin == -1);
    shape->radius = 0.25;
    FENCED(amble_body_def, def);
    PASS(def, amble_body_def_init(def));
    CHECK(def->type == AMBLE_BODY_STATIC && def->mass == 1 && !def->user);
    PASS(shape, amble_sim_create_shape(yard.sim, shape, &def->shape));
    def->type = AMBLE_BODY_DYNAMIC;
    def->position = {0, 0, 1};
    def->user = &yard;
    amble_object body = 0;
    PASS(def, amble_sim_create_body(yard.sim, def, &body));

    FENCED(amble_joint_def, joint);
    PASS(joint, amble_joint_def_init(joint));
    CHECK(joint->type == AMBLE_JOINT_POINT && joint->high == 180 && !joint->collide);
    joint->a = body;
    joint->pivot = {0, 0, 2};
    amble_joint_id rope = 0;
    PASS(joint, amble_sim_create_joint(yard.sim, joint, &rope));
    yard.run();
    FENCED(amble_body_state, state);
    PASS(state, amble_sim_get_body(yard.sim, body, state));
    CHECK(state->type == AMBLE_BODY_DYNAMIC && state->user == &yard);
    CHECK_VEC(state->position, z_axis, near);
    CHECK_OK(amble_sim_destroy_joint(yard.sim, rope));
    yard.run();
    PASS(state, amble_sim_get_body(yard.sim, body, state));
    CHECK_NEAR(state->position.z, 0.25, near);
}

void filters_and_hits() {
    Yard yard;
    FENCED(amble_query_filter, filter);
    PASS(filter, amble_query_filter_init(filter));
    CHECK(filter->group == 1 && filter->mask == -1 && !filter->sensors);
    const vec from = {0, 0, 2}, to = {0, 0, -2};
    FENCED(amble_hit, hit);
    const auto ray = [&] { return amble_sim_ray(yard.sim, from, to, filter, hit); };
    const auto sweep = [&] { return amble_sim_sweep(yard.sim, yard.ball, unturned, from, to, filter, hit); };
    PASS(hit, ray());
    PASS(filter, ray());
    CHECK_EQUAL(hit->object, yard.floor);
    CHECK_NEAR(hit->distance, 2, near);
    PASS(hit, sweep());
    PASS(filter, sweep());
    CHECK_NEAR(hit->distance, 1.5, near);

    double distance = 0;
    const auto note = [](void *user, const amble_hit *found) {
        CHECK(found->size >= sizeof *found);
        *static_cast<double *>(user) = found->distance;
    };
    PASS(filter, amble_sim_contact_test(yard.sim, yard.ball, {0, 0, 0.4}, unturned, filter, note, &distance));
    CHECK_NEAR(distance, -0.1, near);
    filter->ignore = yard.floor;
    CHECK_REFUSED(ray(), AMBLE_NOT_FOUND, "nothing");
}

} // namespace

int main(int argc, char **argv) {
    const test_case tests[] = {ONCE(the_library_has_grown),
                               ONCE(settings_in_and_out),
                               ONCE(a_character_def_and_its_settings),
                               ONCE(state_contact_and_view),
                               ONCE(hits_and_forecasts),
                               ONCE(a_movement_mode),
                               ONCE(events_and_stats),
                               ONCE(a_surface),
                               ONCE(a_world_def_for_each_adoption),
                               ONCE(the_drop_in_and_its_settings),
                               ONCE(a_world_def_for_a_sim),
                               ONCE(shapes_bodies_and_joints),
                               ONCE(filters_and_hits),
                               END_OF_TESTS};
    const test_case *const tables[] = {tests, nullptr};
    return run_suite("growth", tables, argc, argv);
}
