// A character's presence in Bullet's world, as a plain collision object. RigidBody adds dynamics.
#ifndef AMBLE_SHIM_BODY_HPP
#define AMBLE_SHIM_BODY_HPP

#include "bullet_shim/host.hpp"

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
    Body(Host &host, btCollisionObject &object, bool borrowed)
        : host(host), object(object), borrowed(borrowed), muted(host.world) {}
    Body(const Body &) = delete;
    Body &operator=(const Body &) = delete;
    virtual ~Body() = default;

    virtual void take_over(amb_body_def &plan);
    // Gives a borrowed object back as it was, and frees this.
    void destroy();
    // Takes over a borrowed object from its character in another world, and out of that world.
    void succeed(Body &old, amb_body_def &plan);
    virtual void enable(bool enabled);
    virtual bool is_jointed() const { return false; }
    bool is_held() const { return !borrowed && is_jointed(); }
    virtual void read(bool stepped, amb_body_changes &changes);
    virtual void write(const amb_body_state &state);
    // Writes only if that changes nothing but the object and its proxy, so any thread may.
    virtual bool write_alone(const amb_body_state &state);

    vec upward() const { return up; }

    // By the host's filters.
    bool meets(const btCollisionObject &other) const;
    bool meets_character(Body &other);

    // The mover deals with all but loose bodies, so Bullet is to make no contacts with the rest: they are
    // muted. A gather sorts out each object that it finds, between a begin and an end.
    void begin_muting();
    bool sort_out(const btCollisionObject &other, bool blocks);
    void end_muting();

    // How much of its start a tick's `read` and `write_alone` use, roughly.
    static constexpr size_t bytes_read = 104, bytes_written = 192;

    Host &host;
    btCollisionObject &object;
    uint32_t watched_rank = 0;

    bool secluded = false; // its last gather found only scenery

  protected:
    virtual void free_self() { unmake(host.world, this); }
    virtual void give_back();
    virtual void join_world(int group, int mask) { host.bullet.addCollisionObject(&object, group, mask); }
    // Whether the object can only work as a character if it enters the world again.
    virtual bool must_rejoin() const;
    // Whether the object itself refuses contacts with what is not loose.
    virtual bool mutes_by_itself() const { return false; }
    void leave_world();
    bool set_muted(const btCollisionObject *other, bool mute);
    void drop_contacts(const btCollisionObject &other);
    bool stays_parked(const amb_body_state &state);
    void set_pose(const amb_body_state &state);
    void place(const amb_body_state &state);

    const bool borrowed;
    bool keeps_contacts = false;
    amble_object ridden = 0;
    btVector3 written_origin{0, 0, 0};
    double radius = 0;

  private:
    struct Mute {
        const btCollisionObject *object; // never followed
        uint64_t kept_until;             // a tick: a gather finds no characters, so their mutes run out
        bool current;
    };

    Mute *find_mute(const btCollisionObject *other) const;
    bool ignores(const btCollisionObject &other) const;
    uint64_t filter_digest() const;
    void wear_shape(const amb_body_state &state);
    void turn(const amb_body_state &state);
    void count_as_pair_reader(bool reads);
    bool may_park(const amb_body_state &state) const;
    void update_bounds(const amb_body_state &state);
    void mute_surroundings();

    Array<Mute> muted;

    uint64_t known_filter = 0;
    double height = 0;
    vec up = AMB_ZERO, facing = AMB_ZERO;
    int axis = 2, group = 0, mask = 0;
    bool keeps_shape = false, no_clip = false, succeeded = false, parked = false, reads_pairs = false;
    bool taken_out = false; // of the world, by Amble rather than by the host
    btCapsuleShape *host_capsule = nullptr;
    Capsule own_capsule;

    struct {
        btCollisionShape *shape;
        void *user;
        int flags, activation, group, mask;
        bool in_world, rejoined;
    } original = {};
};

// A body together with the object that it wraps, in one allocation.
template <class Object> struct Holder { Object held; };

template <class Base, class Object> class Owning : private Holder<Object>, public Base {
  public:
    explicit Owning(Host &host) : Base(host, this->held, false) {}

  private:
    void free_self() override { unmake(this->host.world, this); }
};

amble_result check_body(const Host &host, const amble_character_def &def);

} // namespace amble

#endif
