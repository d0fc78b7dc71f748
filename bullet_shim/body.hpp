// A character's presence in Bullet's world, as a plain collision object. RigidBody adds dynamics.
#ifndef AMBLE_SHIM_BODY_HPP
#define AMBLE_SHIM_BODY_HPP

#include "bullet_shim/flat_shape.hpp"
#include "bullet_shim/host.hpp"
#include "bullet_shim/lent_shape.hpp"
#include "bullet_shim/neighbourhood.hpp"
#include "bullet_shim/reaching_shape.hpp"

class btRigidBody;

namespace amble {

class Capsule : public btCapsuleShape {
  public:
    Capsule() : btCapsuleShape(1, 1) {}

    void resize(int axis, double radius, double height) {
        m_upAxis = axis;
        m_collisionMargin = btScalar(radius);
        m_implicitShapeDimensions.setValue(m_collisionMargin, m_collisionMargin, m_collisionMargin);
        m_implicitShapeDimensions[axis] = btScalar(height / 2 - radius);
    }

    // Bullet looks only within these bounds for a mesh's triangles and a compound's children.
    void getAabb(const btTransform &pose, btVector3 &low, btVector3 &high) const override {
        btCapsuleShape::getAabb(pose, low, high);
        low -= btVector3(reach, reach, reach);
        high += btVector3(reach, reach, reach);
    }

    btScalar reach = 0;
};

class Body {
  public:
    // What a tick rarely touches.
    struct Cold {
        explicit Cold(amble_world *world) : neighbourhood(world) {}
        virtual ~Cold() = default;
        virtual void free_storage(Host &owner) = 0; // the body's too

        Neighbourhood neighbourhood;
        Capsule own_capsule;
        FlatShape own_flat_shape;
        SquashedShape own_squashed_shape;
        ReachingShape own_reaching_shape;
        btCollisionShape *host_shape = nullptr;
        double host_radius = 0, host_height = 0; // where that is a capsule or a sphere
        int group = 0, mask = 0;
        bool transferred = false, regrouped = false;
        bool taken_out = false; // of the world, by Amble rather than by the host
        struct {
            btCollisionShape *shape;
            void *user;
            int flags, activation, group, mask;
            bool in_world, rejoined;
        } original = {};
    };

    Body(Host &host, Cold &cold, btCollisionObject &object, bool borrowed)
        : host(host), object(object), neighbourhood(cold.neighbourhood), cold(cold),
          borrowed(borrowed), accel{!borrowed}, suppressed(host.world) {}
    virtual ~Body() = default;

    virtual void take_over(amb_body_def &def);
    // Gives a borrowed object back as it was, and frees this.
    void destroy();
    // Takes over a borrowed object from its character in another world, and out of that world.
    void transfer_from(Body &old, amb_body_def &def);
    virtual void enable(bool enabled);
    // Notices that the host has taken Amble's own constraint out of the world.
    virtual void check_constraint() {}
    virtual bool is_jointed() const { return false; }
    bool is_held() const { return !borrowed && is_jointed(); }
    virtual void read(bool stepped, amb_body_changes &changes);
    virtual vec velocity_change_so_far() const { return AMB_ZERO; }
    virtual void write(const amb_body_state &state);
    // Writes only if that changes nothing but the object and its proxy, so any thread may.
    virtual bool write_alone(const amb_body_state &state);

    vec upward() const { return up; }

    // By the host's filters.
    bool meets(const btCollisionObject &other) const;
    bool meets_character(Body &other);
    // Suppresses contacts with an object wherever it is, as it may arrive between two gathers.
    bool ignore(amble_object id, bool wanted);
    void set_groups(int group, int mask);

    // The mover deals with all but loose bodies, so Bullet's contacts with the rest are suppressed. A gather
    // passes each object that it finds to `filter_contacts`, between a begin and an end.
    void begin_gather();
    bool filter_contacts(const btCollisionObject &other, bool blocks);
    void end_gather(bool only_scenery);

    Host &host;
    btCollisionObject &object;
    Neighbourhood &neighbourhood;
    uint32_t tracked_rank = 0;
    bool keeps_contacts = false;

  protected:
    virtual void give_back();
    virtual void join_world(int group, int mask) { host.bullet.addCollisionObject(&object, group, mask); }
    // Whether the object can only work as a character if it enters the world again.
    virtual bool must_rejoin() const;
    // Whether the object itself refuses contacts with what is not loose.
    virtual bool filters_itself() const { return false; }
    bool suppress(const btCollisionObject *other, bool wanted);
    bool can_write_alone(const amb_body_state &state);
    void set_pose(const amb_body_state &state);
    void place(const amb_body_state &state);

    Cold &cold;
    const bool borrowed;
    Accel::PerBody accel;
    amble_object loose_ground = 0;
    btVector3 written_origin{0, 0, 0};
    vec centre_offset = AMB_ZERO; // from the body's origin to the middle of its shape
    double radius = 0;

  private:
    struct Suppressed {
        const btCollisionObject *object; // may have been deleted
        uint64_t kept_until;             // a tick: a gather finds no characters, so their entries expire
        bool current;
        bool ignored; // by amble_character_ignore
    };

    Suppressed *find_suppressed(const btCollisionObject *other) const;
    void suppress_nothing();
    void suppress_surroundings();
    void drop_contacts(const btCollisionObject &other);
    bool ignores(const btCollisionObject &other) const;
    uint64_t filter_hash() const;
    void leave_world();
    bool has_shape_of(const amb_body_state &state) const;
    void borrow_shape(amb_body_def &def);
    btConvexShape *flat_shape_for(const amb_body_state &state);
    btCollisionShape *shape_for(const amb_body_state &state);
    void update_shape(const amb_body_state &state);
    void turn(const amb_body_state &state);

    Array<Suppressed> suppressed;
    uint64_t known_filter = 0;
    double height = 0, length = 0, pitch = 0;
    amble_character_shape shape = AMBLE_CAPSULE;
    vec up = AMB_ZERO, facing = AMB_ZERO;
    int axis = 2;
    bool keeps_shape = false, no_clip = false;
};

// A body with its object, and apart from them its cold part. For the host's object, `Object` is a reference.
template <Host::BodyKind kind, class Wrapper, class Object, class... Borrowed>
Body *allocate_body(Host &host, amb_body_def &def, Borrowed &...borrowed) {
    struct Hot {
        Hot(Host &host, typename Wrapper::Cold &cold, Borrowed &...own)
            : object(own...), body(host, cold, object, std::is_reference_v<Object>) {}
        Object object;
        Wrapper body;
    };
    struct Storage final : Wrapper::Cold {
        Storage(amble_world *world, void *hot) : Wrapper::Cold(world), hot(hot) {}
        void free_storage(Host &owner) override {
            static_cast<Hot *>(hot)->~Hot();
            amb_bin_return(&owner.body_bins[kind].hot, hot, sizeof(Hot));
            this->~Storage();
            amb_bin_return(&owner.body_bins[kind].cold, this, sizeof(Storage));
        }
        void *hot;
    };
    Host::BodyBins &bins = host.body_bins[kind];
    bins.hot.slabs.memory = bins.cold.slabs.memory = amb_world_memory(host.world);
    void *hot = amb_bin_take(&bins.hot, sizeof(Hot));
    void *cold = hot ? amb_bin_take(&bins.cold, sizeof(Storage)) : nullptr;
    if (!cold) {
        amb_bin_return(&bins.hot, hot, sizeof(Hot));
        return nullptr;
    }
    def.memory = hot;
    def.memory_size = sizeof(Hot);
    return &(::new (hot) Hot(host, *::new (cold) Storage(host.world, hot), borrowed...))->body;
}

// Wraps the host's own body, or, if that is null, makes one. Needs BulletDynamics.
Body *make_rigid_body(Host &host, btRigidBody *own, amb_body_def &def);

amble_result check_body(const Host &host, const amble_character_def &def);

} // namespace amble

#endif
