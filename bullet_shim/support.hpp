// Containers on the world's allocator, and conversions. Nothing in the shim throws.
#ifndef AMBLE_SHIM_SUPPORT_HPP
#define AMBLE_SHIM_SUPPORT_HPP

#include "amble/bullet.hpp"
#include "bullet_shim/versions.hpp"
#include "controller/invariant.h"
#include "controller/result.h"
#include "controller/vec.h"

#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <new>
#include <utility>

namespace amble {

// For items that can be moved as bytes.
template <class Item> class Array {
  public:
    explicit Array(amble_world *world) : world(world) {}
    Array(const Array &) = delete;
    Array &operator=(const Array &) = delete;
    ~Array() { amb_release(amb_world_memory(world), items, capacity * item_size); }

    bool reserve(size_t wanted) {
        return wanted <= capacity || amb_reserve(amb_world_memory(world), reinterpret_cast<void **>(&items),
                                                 &capacity, wanted, item_size);
    }
    bool insert(size_t place, const Item &item) {
        if (!reserve(count + 1)) return false;
        std::copy_backward(items + place, items + count, items + count + 1);
        items[place] = item;
        count++;
        return true;
    }
    bool push(const Item &item) { return insert(count, item); }
    void erase(Item *item) { truncate(size_t(std::copy(item + 1, end(), item) - items)); }
    void truncate(size_t size) { count = size; }
    bool holds(const Item &item) const { return std::find(begin(), end(), item) != end(); }
    size_t size() const { return count; }
    Item &operator[](size_t index) const { return items[index]; }
    Item *begin() const { return items; }
    Item *end() const { return items + count; }

    // In an array sorted by its items' `key`: the first whose key is not less.
    Item *seek(uint64_t key) const {
        return std::partition_point(begin(), end(), [key](const Item &item) { return item.key < key; });
    }
    Item *find(uint64_t key) const {
        Item *item = seek(key);
        return item != end() && item->key == key ? item : nullptr;
    }
    Item *add_sorted(const Item &item) {
        size_t place = size_t(seek(item.key) - items);
        return insert(place, item) ? items + place : nullptr;
    }

  private:
    static constexpr size_t item_size = sizeof(Item); // NOLINT(bugprone-sizeof-expression)
    amble_world *world;
    Item *items = nullptr;
    size_t count = 0, capacity = 0;
};

template <class Type, class... Arguments> Type *make(amble_world *world, Arguments &&...arguments) {
    void *memory = amb_allocate(amb_world_memory(world), sizeof(Type));
    return memory ? ::new (memory) Type(std::forward<Arguments>(arguments)...) : nullptr;
}

template <class Type> void unmake(amble_world *world, Type *object) {
    object->~Type();
    amb_release(amb_world_memory(world), object, sizeof(Type));
}

// Tells whether a few values have changed, without keeping them.
class Hash {
  public:
    void add(uint64_t bits) { sum = ((sum << 29 | sum >> 35) ^ bits) * 0x9E3779B97F4A7C15U; }
    template <class Plain> void add_bytes(const Plain &value) {
        constexpr size_t size = sizeof value;
        uint64_t words[size / sizeof(uint64_t)];
        static_assert(sizeof words == size, "it must be whole words");
        memcpy(words, static_cast<const void *>(&value), sizeof words);
        for (uint64_t word : words) add(word);
    }
    void add(const void *pointer) { add(uint64_t(reinterpret_cast<uintptr_t>(pointer))); }
    void add(int high, int low) { add(uint64_t(uint32_t(high)) << 32 | uint32_t(low)); }
    void add(const btVector3 &v) {
        add(bits_of(v.x()) * 0xC2B2AE3D27D4EB4FU + bits_of(v.y()) * 0x165667B19E3779F9U + bits_of(v.z()));
    }
    uint64_t value() const { return sum; }

  private:
    static uint64_t bits_of(btScalar number) {
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof number);
        return bits ^ bits >> 31;
    }
    uint64_t sum = 1;
};

inline amb_pose pose_from(const btTransform &transform) {
    const btMatrix3x3 &basis = transform.getBasis();
    return {from_bullet(transform.getOrigin()), from_bullet(basis.getColumn(0)),
            from_bullet(basis.getColumn(1)), from_bullet(basis.getColumn(2))};
}

inline btTransform transform_from(const amb_pose &pose) {
    btMatrix3x3 axes;
    axes[0] = to_bullet(pose.x);
    axes[1] = to_bullet(pose.y);
    axes[2] = to_bullet(pose.z);
    return btTransform(axes.transpose(), to_bullet(pose.origin));
}

inline amb_aabb bounds_of(const btCollisionShape &shape, const btTransform &transform) {
    btVector3 low, high;
    shape.getAabb(transform, low, high);
    return {from_bullet(low), from_bullet(high)};
}

// The fourth part of a btVector3 is not always zero, and its own comparison reads it.
inline bool equal(const btVector3 &a, const btVector3 &b) {
    return a.x() == b.x() && a.y() == b.y() && a.z() == b.z();
}

// Compares the tables of virtual functions, since Bullet is often built without run-time types.
template <class Base> bool is_same_class(const Base &a, const Base &b) {
    return memcmp(static_cast<const void *>(&a), static_cast<const void *>(&b), sizeof(void *)) == 0;
}

inline bool is_ghost(const btCollisionObject &object) {
    return object.getInternalType() == btCollisionObject::CO_GHOST_OBJECT;
}

inline bool is_character(const btCollisionObject &object) {
    return object.getCollisionFlags() & btCollisionObject::CF_CHARACTER_OBJECT;
}

inline bool is_sensor(const btCollisionObject &object) {
    return !object.hasContactResponse() || (is_ghost(object) && !is_character(object));
}

inline bool is_soft(const btCollisionObject &object) {
    return object.getInternalType() == btCollisionObject::CO_SOFT_BODY;
}

inline bool is_loose(const btCollisionObject &object) {
    const int solved = btCollisionObject::CO_RIGID_BODY | btCollisionObject::CO_FEATHERSTONE_LINK;
    return !object.isStaticOrKinematicObject() && (object.getInternalType() & solved);
}

inline uint32_t serial_of(const btCollisionObject &object) {
    return object.getBroadphaseHandle() ? uint32_t(object.getBroadphaseHandle()->getUid()) : 0;
}

template <class Visit>
void visit_broadphase(btCollisionWorld &bullet, const btVector3 &low, const btVector3 &high, Visit visit) {
    struct Callback : btBroadphaseAabbCallback {
        explicit Callback(Visit &take) : take(take) {}
        bool process(const btBroadphaseProxy *proxy) override {
            take(*static_cast<btCollisionObject *>(proxy->m_clientObject));
            return true;
        }
        Visit &take;
    } callback(visit);
    bullet.getBroadphase()->aabbTest(low, high, callback);
}

} // namespace amble

#endif
