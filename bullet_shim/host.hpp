// The backend for a Bullet world. This much needs only BulletCollision; dynamics.cpp adds the rest.
#ifndef AMBLE_SHIM_HOST_HPP
#define AMBLE_SHIM_HOST_HPP

#include "bullet_shim/hulls.hpp"
#include "bullet_shim/parking.hpp"
#include "bullet_shim/platforms.hpp"
#include "bullet_shim/watch.hpp"

namespace amble {

class Body;

class Host {
  public:
    Host(amble_world *world, btCollisionWorld &bullet);
    Host(const Host &) = delete;
    Host &operator=(const Host &) = delete;
    virtual ~Host() = default;

    // Becomes the world's backend.
    void attach();

    virtual void destroy() { unmake(world, this); }
    // Whether Bullet's world and the host's bodies may be gone by the time that this is destroyed.
    virtual bool is_guest() const { return false; }
    virtual bool has_dynamics() const { return false; }
    virtual bool is_action() const { return false; }
    virtual btVector3 gravity() const { return {0, 0, 0}; }
    virtual Body *make_body(btCollisionObject *own);
    virtual double inverse_effective_mass(btCollisionObject &, const btVector3 & /*point*/,
                                          const btVector3 & /*direction*/) {
        return 0;
    }
    virtual void push(btCollisionObject &, const btVector3 & /*point*/, const btVector3 & /*impulse*/) {}

    Body *body_of(const btCollisionObject *object) const;
    bool is_in_world(amble_object id) const {
        return bullet.getCollisionObjectArray().findLinearSearch(object_of(id)) <
               bullet.getNumCollisionObjects();
    }
    amb_object describe(btCollisionObject &object);
    // Starts following kinematic objects that have entered the world, so that what a character sees of one
    // does not depend on when it first came near.
    void meet_new_platforms();
    // A crowd will come to most hulls sooner or later, so they are built as they arrive, not in some later
    // tick.
    void meet_new_hulls();
    // Fills `candidates`, in order of rank. The watch leaves characters out, and knows only a tick's world.
    bool find_candidates(const amb_aabb &region, bool by_watch);
    bool gather(Body &body, const amb_aabb &region, amb_gather *sink);

    struct BodyEntry {
        uint64_t key;
        Body *body;
    };

    amble_world *const world;
    btCollisionWorld &bullet;
    const bool bullet_queries;
    Array<BodyEntry> bodies;
    Array<btCollisionObject *> candidates;
    Watch watch;
    bool watch_is_current = false;
    uint64_t ticks = 0;
    Parking parking;
    int pair_readers = 0; // characters whose pairs with the others the host may read, so that none is parked
    Platforms platforms;
    int objects_met = 0, hulls_met = 0;
    Hulls hulls;
    int brace_count = 0; // of the world's constraints, those that are not the host's
};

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
