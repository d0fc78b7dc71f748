// The backend for a Bullet world. This much needs only BulletCollision; dynamics.cpp adds the rest.
#ifndef AMBLE_SHIM_HOST_HPP
#define AMBLE_SHIM_HOST_HPP

#include "bullet_shim/accel/accel.hpp"
#include "bullet_shim/accel/guest_search.hpp"
#include "bullet_shim/body_table.hpp"
#include "bullet_shim/change_tracker.hpp"
#include "bullet_shim/hulls.hpp"
#include "controller/pool.h"
#include "controller/world/platforms.h"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>

namespace amble {

class Body;

class Host {
  public:
    Host(amble_world *world, btCollisionWorld &bullet);
    virtual ~Host();

    // Becomes the world's backend.
    void attach();

    virtual void destroy() { unmake(world, this); }
    // Whether Bullet's world and the host's bodies may be gone by the time that this is destroyed.
    virtual bool is_guest() const { return false; }
    virtual bool has_dynamics() const { return false; }
    virtual bool is_action() const { return false; }
    virtual btVector3 gravity() const { return {0, 0, 0}; }
    // How far the time that the host has asked to simulate is ahead of the end of this frame's ticks.
    virtual double clock_lead() const { return 0; }
    virtual double mass_of(const btCollisionObject &) const { return HUGE_VAL; }
    virtual Body *make_body(btCollisionObject *own, amb_body_def &def);
    virtual double inverse_effective_mass(btCollisionObject &, const btVector3 & /*point*/,
                                          const btVector3 & /*direction*/) {
        return 0;
    }
    virtual double speed_at(const btCollisionObject &object, vec point, vec direction);
    virtual int objects_ahead(const btCollisionObject &, vec /*direction*/, amb_object * /*found*/,
                              int /*most*/) {
        return 0;
    }
    // Of the host's own, so without Amble's.
    virtual int joint_count() const { return 0; }
    virtual bool has_multibody_joint(btCollisionObject &) const { return false; }
    virtual void push(btCollisionObject &, const btVector3 & /*point*/, const btVector3 & /*impulse*/) {}

    bool is_lone_guest() const { return bodies.size() == 1 && is_guest(); }
    Body *body_of(const btCollisionObject *object) const;
    // Whether the object is in the world. Corrects `rank`, where it is sought first.
    bool locate(amble_object id, uint32_t &rank) const;
    amb_object describe(btCollisionObject &object);
    // Fills `candidates`, in order of rank. The tracker leaves characters out, and knows only a tick's world.
    bool find_candidates(const amb_aabb &region, bool use_tracker);
    // The same within a tick, with all that an object may have contacts with, characters included.
    bool find_neighbours(const btBroadphaseProxy &proxy, bool with_characters);
    bool gather(Body &body, const amb_aabb &region, amb_gather *sink);

    amble_world *const world;
    btCollisionWorld &bullet;
    const bool bullet_queries;
    BodyTable bodies;
    Array<btCollisionObject *> candidates;
    ChangeTracker tracker;
    bool meets_true_shapes = false; // a guest meets other characters as they are, and not as capsules
    bool tracker_is_current = false;
    uint64_t ticks = 0;
    double last_clock_lead = 0, clock_drift = 0;
    Accel accel;
    GuestSearch search;
    amb_platforms platforms;
    int scanned_for_platforms = 0, scanned_for_hulls = 0; // how many of the world's objects
    int own_constraints = 0; // of the world's constraints, those that are not the host's
    // Most ticks touch nothing from here on, so a drop-in's footprint ends here.
    Hulls hulls;
    enum BodyKind { own_object, borrowed_object, own_rigid_body, borrowed_rigid_body, body_kinds };
    struct BodyBins {
        amb_bin hot, cold;
    } body_bins[body_kinds] = {};
};

// Fills `manifolds` with those between two objects in the world.
void find_manifolds(btCollisionWorld &bullet, btBroadphaseProxy *a, btBroadphaseProxy *b,
                    btManifoldArray &manifolds);

// Checks what the host's inline code says of its Bullet headers, and makes the controller's world.
amble_result begin_adoption(const void *host, size_t scalar_size, int bullet_version,
                            const amble_world_def *def, amble_world **world);

template <class Backend, class Bullet>
amble_result adopt_as(void *host, size_t scalar_size, int bullet_version, const amble_world_def *def,
                      amble_world **world) {
    AMB_REQUIRE_SET(world);
    amble_world *made = nullptr;
    AMB_TRY(begin_adoption(host, scalar_size, bullet_version, def, &made));
    auto *backend = make<Backend>(made, made, *static_cast<Bullet *>(host));
    if (!backend) {
        amble_world_destroy(made);
        return amb_no_memory();
    }
    backend->attach();
    *world = made;
    return amb_ok();
}

// queries.cpp
void query_contacts(void *self, const amb_object *object, const amb_capsule *capsule, double range,
                    amb_contact_sink *sink);
bool query_ray(void *self, const amb_object *object, amble_vec3 from, amble_vec3 to, amb_hit *hit);
double query_sweep(void *self, const amb_object *object, const amb_capsule *capsule, amble_vec3 move);

} // namespace amble

#endif
