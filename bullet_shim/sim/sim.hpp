// What a sim is made of. Nothing here throws: there is no plain `new` and no standard container.
#ifndef AMBLE_SIM_HPP
#define AMBLE_SIM_HPP

#include "amble/bullet.hpp"
#include "amble/sim.h"
#include "bullet_shim/sim/checks.hpp"

#include <LinearMath/btHashMap.h>
#include <btBulletDynamicsCommon.h>

#include <new>
#include <utility>

namespace amble_sim_detail {

// The host's allocator. Each block remembers its size, so that objects can be released through a base class.
class Heap {
  public:
    explicit Heap(const amble_allocator &allocator) : allocator(allocator) {}
    void *allocate(size_t size) const;
    void release(void *memory) const;

    template <class T> T *array(size_t count) const { return static_cast<T *>(allocate(count * sizeof(T))); }

    template <class T, class... Arguments> T *make(Arguments &&...arguments) const {
        void *memory = allocate(sizeof(T));
        return memory ? ::new (memory) T(std::forward<Arguments>(arguments)...) : nullptr;
    }

    template <class T> void destroy(T *object) const {
        if (object) object->~T();
        release(object);
    }

    amble_allocator allocator;
};

// A key for btHashMap.
struct Id {
    uint64_t value;
    unsigned getHash() const { return static_cast<unsigned>((value * 0x9E3779B97F4A7C15U) >> 32); }
    bool equals(const Id &other) const { return value == other.value; }
};

struct Shape {
    btCollisionShape *bullet = nullptr;
    btTriangleIndexVertexArray *mesh = nullptr;
    btScalar *numbers = nullptr; // vertices or heights, which Bullet does not copy
    int *indices = nullptr;
    size_t users = 0;
    int depth = 0;
    bool has_volume = true;
};

struct Body : btRigidBody {
    explicit Body(const btRigidBodyConstructionInfo &info) : btRigidBody(info) {}

    // A kinematic body's motion is summed in doubles: in floats it would drift far from the origin.
    btDefaultMotionState target;
    amble_vec3 position{}, velocity{}, spin{};
    amble_quat rotation{};
};

// Tells the sim of every object that comes or goes, as characters' bodies do so without it.
class World : public btDiscreteDynamicsWorld {
  public:
    explicit World(amble_sim *sim);
    void addCollisionObject(btCollisionObject *object, int group, int mask) override;
    void removeCollisionObject(btCollisionObject *object) override;
    void removeRigidBody(btRigidBody *body) override;
    void run_ticks(int count, btScalar tick_seconds);

  private:
    amble_sim *sim;
};

inline Shape *shape_of(const btCollisionShape *bullet) {
    return static_cast<Shape *>(bullet->getUserPointer());
}

inline amble_quat normalized(const amble_quat &q) {
    const double size = norm(q);
    return {q.x / size, q.y / size, q.z / size, q.w / size};
}

inline btVector3 to_direction(const amble_vec3 &v) { return amble::to_bullet(scale(v, 1 / length(v))); }

inline btTransform to_transform(const amble_vec3 &position, const amble_quat &rotation) {
    const amble_quat q = normalized(rotation);
    return btTransform(btQuaternion(btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)),
                       amble::to_bullet(position));
}

inline amble_result check_idle(const amble_sim *sim);
amble_result find_shape(const amble_sim *sim, amble_shape_id id, Shape **shape);
amble_result find_rigid_body(const amble_sim *sim, amble_object id, btRigidBody **body);
void free_shape(amble_sim *sim, Shape *shape);
void free_body(amble_sim *sim, Body *body);
void move_kinematic_bodies(amble_sim *sim, double seconds);
void end_joints_of(amble_sim *sim, const btCollisionObject *body);
bool has_foreign_joints(const amble_sim *sim);
void take_out_joints_of(amble_sim *sim, const btRigidBody *body);

// Marks a sim as being inside a call that may run the host's callbacks.
class Busy {
  public:
    explicit Busy(amble_sim *sim);
    Busy(const Busy &) = delete;
    Busy &operator=(const Busy &) = delete;
    ~Busy();

  private:
    amble_sim *sim;
};

// By default Bullet finds one contact with a plane in a tick. A fast body outruns its earlier ones, and so
// rocks and sinks.
struct Configuration : btDefaultCollisionConfiguration {
    Configuration() { setPlaneConvexMultipointIterations(4, 3); }
};

} // namespace amble_sim_detail

struct amble_sim {
    template <class T> using Table = btHashMap<amble_sim_detail::Id, T *>;

    explicit amble_sim(const amble_sim_detail::Heap &heap) : heap(heap) {}

    amble_sim_detail::Heap heap;
    Table<amble_sim_detail::Shape> shapes;
    Table<amble_sim_detail::Body> bodies; // every object in the world; null for those that others own
    Table<btTypedConstraint> joints;
    btAlignedObjectArray<amble_sim_detail::Body *> kinematic_bodies;

    amble_sim_detail::Configuration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    amble_sim_detail::World world{this};
    btRigidBody anchor{0, nullptr, nullptr}; // for joints to the world: Bullet's own is shared by all worlds

    amble_world *characters = nullptr;
    size_t character_blocks = 0; // that `characters` holds; with none left, it has been destroyed
    double units_per_metre = 1;
    double unspent_seconds = 0;
    uint64_t last_id = 0;
    int resting_at_rebuild = 0;
    bool busy = false;
};

// For calls that change the world or run Bullet's queries.
inline amble_result amble_sim_detail::check_idle(const amble_sim *sim) {
    AMB_REQUIRE_SET(sim);
    return sim->busy ? amb_fail(AMBLE_BUSY, "not allowed during a step or a query") : amb_ok();
}

#endif
