// Reads a world that Bullet's serializer saved, as a scene.
#include "demo/models/bullet_shapes.hpp"

#include "amble/base.h"
extern "C" {
#include "demo/models/modules.h"
#include "demo/models/omissions.h"
}

#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <BulletFileLoader/btBulletFile.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <set>
#include <string>
#include <vector>

namespace {

constexpr double STANDARD_GRAVITY = 9.81;
constexpr double STRONGEST_GRAVITY = 100; // in m/s^2; more is a sign of other units

struct Single {
    using World = btDynamicsWorldFloatData;
    using Object = btCollisionObjectFloatData;
    using Body = btRigidBodyFloatData;
    using Link = btMultiBodyLinkColliderFloatData;
    using Joint = btTypedConstraintFloatData;
    using Point = btPoint2PointConstraintFloatData;
    using Hinge = btHingeConstraintFloatData;
};

struct Double {
    using World = btDynamicsWorldDoubleData;
    using Object = btCollisionObjectDoubleData;
    using Body = btRigidBodyDoubleData;
    using Link = btMultiBodyLinkColliderDoubleData;
    using Joint = btTypedConstraintDoubleData;
    using Point = btPoint2PointConstraintDoubleData2;
    using Hinge = btHingeConstraintDoubleData2;
};

template <class Data> btVector3 read_vector(const Data &data) {
    return {btScalar(data.m_floats[0]), btScalar(data.m_floats[1]), btScalar(data.m_floats[2])};
}

template <class Data> btTransform read_pose(const Data &data) {
    btMatrix3x3 basis;
    for (int i = 0; i < 3; i++) basis[i] = read_vector(data.m_basis.m_el[i]);
    return btTransform(basis, read_vector(data.m_origin));
}

template <class Data>
std::vector<const Data *> list_of(const btAlignedObjectArray<bParse::bStructHandle *> &handles) {
    std::vector<const Data *> list;
    for (int i = 0; i < handles.size(); i++) {
        if (handles[i]) list.push_back(reinterpret_cast<const Data *>(handles[i]));
    }
    return list;
}

template <class Precision> class Converter {
    using Object = typename Precision::Object;
    using Body = typename Precision::Body;
    using Joint = typename Precision::Joint;

  public:
    Converter(const bParse::btBulletFile &file, Omissions *omissions) : file(file), omissions(omissions) {}

    Json convert(double units_per_metre) {
        const std::vector<const Joint *> all_joints = list_of<Joint>(file.m_constraints);
        for (const Joint *joint : all_joints) {
            if (joint->m_isEnabled && !is_kept(*joint)) pinned.insert({joint->m_rbA, joint->m_rbB});
        }
        for (const Body *body : list_of<Body>(file.m_rigidBodies)) add_body(*body);
        for (const Object *object : list_of<Object>(file.m_collisionObjects)) add_object(*object);
        for (const auto *link : list_of<typename Precision::Link>(file.m_multiBodyLinkColliders)) {
            const bool is_loose =
                !(link->m_colObjData.m_collisionFlags & btCollisionObject::CF_STATIC_OBJECT);
            if (add_object(link->m_colObjData) && is_loose) held_still++;
        }
        if (!json_array_size(bodies.get())) throw std::runtime_error("has no bodies with a shape");
        for (const Joint *joint : all_joints) {
            if (joint->m_isEnabled && is_kept(*joint)) add_joint(*joint);
        }
        Json scene(json_pack("{si sO sO}", "duration", 0, "bodies", bodies.get(), "joints", joints.get()));
        set_vector(scene, "gravity", read_gravity(units_per_metre));
        if (held_still) {
            note("Bodies that are held still, being multibodies, loose meshes or on other joints than hinges "
                 "and points: " +
                 std::to_string(held_still) + ".");
        }
        if (file.m_softBodies.size()) note("Soft bodies are left out.");
        if (!notes.empty()) json_object_set_new(scene.get(), "comment", json_string(notes.c_str()));
        return scene;
    }

  private:
    struct Added {
        Json keys;
        bool can_move;
    };

    void note(const std::string &text) { notes += (notes.empty() ? "" : " ") + text; }

    btVector3 read_gravity(double units_per_metre) {
        const auto worlds = list_of<typename Precision::World>(file.m_dynamicsWorldInfo);
        const btVector3 gravity = worlds.empty() ? btVector3(0, 0, 0) : read_vector(worlds[0]->m_gravity);
        if (gravity.length() > STRONGEST_GRAVITY * units_per_metre)
            note("Gravity is " + std::to_string(lround(gravity.length())) +
                 ". If the units are centimetres, use --scale 0.01.");
        if (!gravity.fuzzyZero()) return gravity;
        note("The world has no gravity, so up is y unless --up says otherwise.");
        return {0, btScalar(-STANDARD_GRAVITY * units_per_metre), 0};
    }

    // A body with no name is called after its shape, so that it can be left out.
    std::string name_of(const Object &object, const btCollisionShapeData *shape) {
        const char *given = object.m_name ? object.m_name : shape ? shape->m_name : nullptr;
        const bool is_named = given && given[0] && Json(json_string(given));
        const std::string stem =
            is_named ? given : shape_kind(shape ? shape->m_shapeType : INVALID_SHAPE_PROXYTYPE);
        std::string name = stem;
        int &count = counts[stem];
        if (++count > 1 || !is_named) name = stem + " " + std::to_string(count);
        while (!names.insert(name).second) name = stem + " " + std::to_string(++count);
        return name;
    }

    // Null if it is left out.
    const Added *add_object(const Object &object) {
        auto *data = static_cast<btCollisionShapeData *>(object.m_collisionShape);
        if (object.m_collisionFlags & btCollisionObject::CF_CHARACTER_OBJECT) return nullptr;
        const std::string name = name_of(object, data);
        if (omits(omissions, name.c_str())) return nullptr;
        try {
            const ImportedShape &shape = importer.import(data);
            if (!json_object_size(shape.keys.get())) return nullptr;
            Json keys(json_copy(shape.keys.get()));
            json_object_set_new(keys.get(), "name", json_string(name.c_str()));
            set_pose(keys, read_pose(object.m_worldTransform) * shape.offset);
            set_material(keys, object);
            json_array_append(bodies.get(), keys.get());
            return &added.emplace(&object, Added{std::move(keys), shape.can_move}).first->second;
        } catch (const UnsavedShape &kind) {
            throw std::runtime_error("the body \"" + name + "\" has a " + kind.what() +
                                     ", which Bullet does not save; leave it out with --without '" + name +
                                     "'");
        } catch (const std::runtime_error &error) {
            throw std::runtime_error("the body \"" + name + "\" " + error.what());
        }
    }

    static void set_material(const Json &keys, const Object &object) {
        set_number(keys, "friction", std::max<double>(object.m_friction, 0));
        set_number(keys, "restitution", std::clamp<double>(object.m_restitution, 0, 1));
        // Filters are dropped, since the player has none of the game's groups. Older files have none, and no
        // ids.
        const bool meets_nothing =
            object.m_uniqueId > 0 && !(object.m_collisionFilterGroup && object.m_collisionFilterMask);
        if (meets_nothing || object.m_collisionFlags & btCollisionObject::CF_NO_CONTACT_RESPONSE)
            json_object_set_new(keys.get(), "sensor", json_true());
    }

    void add_body(const Body &body) {
        saved.insert(&body);
        const int unmoved = btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_KINEMATIC_OBJECT;
        const Added *made = add_object(body.m_collisionObjectData);
        if (!made || !(body.m_inverseMass > 0) || body.m_collisionObjectData.m_collisionFlags & unmoved)
            return;
        if (!made->can_move || pinned.count(&body)) {
            held_still++;
            return;
        }
        set_number(made->keys, "mass", 1.0 / body.m_inverseMass);
        set_vector(made->keys, "velocity", read_vector(body.m_linearVelocity));
        set_vector(made->keys, "spin", read_vector(body.m_angularVelocity) * SIMD_DEGS_PER_RAD);
        set_number(made->keys, "damping", std::clamp<double>(body.m_linearDamping, 0, 1));
        set_number(made->keys, "spin_damping", std::clamp<double>(body.m_angularDamping, 0, 1));
    }

    static bool is_kept(const Joint &joint) {
        return joint.m_objectType == POINT2POINT_CONSTRAINT_TYPE ||
               joint.m_objectType == HINGE_CONSTRAINT_TYPE;
    }

    // Null for the world, and for a body that was left out.
    json_t *keys_of(const Body *body) const {
        const auto found = saved.count(body) ? added.find(&body->m_collisionObjectData) : added.end();
        return found == added.end() ? nullptr : found->second.keys.get();
    }

    btTransform pose_of(const Body *body) const {
        return saved.count(body) ? read_pose(body->m_collisionObjectData.m_worldTransform)
                                 : btTransform::getIdentity();
    }

    // A scene's limits are on how far `a` turns from where it is. `sign` is -1 if the two have changed
    // places.
    void set_hinge(const Json &keys, const Joint &joint, btScalar sign) const {
        const auto &hinge = reinterpret_cast<const typename Precision::Hinge &>(joint);
        const btTransform a = pose_of(joint.m_rbA) * read_pose(hinge.m_rbAFrame);
        const btTransform b = pose_of(joint.m_rbB) * read_pose(hinge.m_rbBFrame);
        const btScalar way = hinge.m_useReferenceFrameA ? -1 : 1;
        set_vector(keys, "pivot", a.getOrigin());
        set_vector(keys, "axis", a.getBasis().getColumn(2) * way * sign);
        const double range = checked(hinge.m_upperLimit) - checked(hinge.m_lowerLimit);
        if (range < 0) return; // it turns freely
        const btVector3 swing = b.getBasis().getColumn(1) * a.getBasis();
        const double middle =
            remainder(hinge.m_lowerLimit + range / 2 - way * atan2(swing.x(), swing.y()), 2 * M_PI);
        const auto degrees = [](double radians) {
            return std::clamp(checked(radians) * 180 / M_PI, -180.0, 180.0);
        };
        json_object_set_new(keys.get(), "limits",
                            json_pack("[ff]", degrees(middle - range / 2), degrees(middle + range / 2)));
    }

    void add_joint(const Joint &joint) {
        json_t *a = keys_of(joint.m_rbA), *b = keys_of(joint.m_rbB);
        if (!json_object_get(a, "mass") && !json_object_get(b, "mass")) return;
        const Json keys(json_pack("{sO sO* sb}", "a", json_object_get(a ? a : b, "name"), "b",
                                  json_object_get(a ? b : nullptr, "name"), "collide",
                                  !joint.m_disableCollisionsBetweenLinkedBodies));
        if (joint.m_objectType == HINGE_CONSTRAINT_TYPE) {
            set_hinge(keys, joint, a ? 1 : -1);
        } else {
            const auto &point = reinterpret_cast<const typename Precision::Point &>(joint);
            set_vector(keys, "pivot", pose_of(joint.m_rbA) * read_vector(point.m_pivotInA));
        }
        json_array_append(joints.get(), keys.get());
    }

    const bParse::btBulletFile &file;
    Omissions *omissions;
    ShapeImporter importer;
    Json bodies{json_array()}, joints{json_array()};
    std::map<const Object *, Added> added;
    std::set<const Body *> saved;  // a joint to the world points at none of these, yet is not null
    std::set<const Body *> pinned; // by joints that a scene lacks, without which they would fall
    std::map<std::string, int> counts;
    std::set<std::string> names;
    size_t held_still = 0;
    std::string notes;
};

// A file is a header and then chunks, of which the last describes the others. Bullet's parser trusts their
// lengths.
void check_chunks(const std::vector<char> &bytes) {
    constexpr size_t HEADER_SIZE = 12, LENGTH_AT = 4;
    if (bytes.size() < HEADER_SIZE || memcmp(bytes.data(), "BULLET", 6) != 0)
        throw std::runtime_error("was not written by Bullet's serializer");
    const size_t chunk_header_size = bytes[7] == '-' ? 24 : 20;
    const bool is_big_endian = bytes[8] == 'V';
    for (size_t at = HEADER_SIZE; at + chunk_header_size <= bytes.size();) {
        if (memcmp(&bytes[at], "SDNANAME", 8) == 0) return; // as the oldest files end
        size_t length = 0;
        for (size_t i = 0; i < 4; i++)
            length = length << 8 | uint8_t(bytes[at + LENGTH_AT + (is_big_endian ? i : 3 - i)]);
        const bool is_last = memcmp(&bytes[at], "DNA1", 4) == 0;
        at += chunk_header_size + length;
        if (is_last && at <= bytes.size()) return;
    }
    throw std::runtime_error("is cut short or damaged; it must be written whole, and in binary mode");
}

std::vector<char> read_bytes(const char *path) {
    std::ifstream stream(path, std::ios::binary | std::ios::ate);
    const std::streamoff size = stream.tellg();
    if (size > INT_MAX) throw std::runtime_error("is larger than 2 GB");
    std::vector<char> bytes(size_t(std::max<std::streamoff>(size, 0)));
    if (!stream.seekg(0).read(bytes.data(), size)) throw std::runtime_error("cannot read it");
    return bytes;
}

json_t *read_world(const char *path, Omissions *omissions, double units_per_metre, Problem *problem) {
    try {
        std::vector<char> bytes = read_bytes(path);
        check_chunks(bytes);
        const int size = int(bytes.size());
        bytes.push_back('\0'); // the parser searches it as text
        bParse::btBulletFile file(bytes.data(), size);
        file.parse(0);
        if (!file.ok()) throw std::runtime_error("is damaged");
        return file.getFlags() & bParse::FD_DOUBLE_PRECISION
                   ? Converter<Double>(file, omissions).convert(units_per_metre).release()
                   : Converter<Single>(file, omissions).convert(units_per_metre).release();
    } catch (const std::exception &error) {
        fail(problem, "%s", error.what());
        return nullptr;
    }
}

} // namespace

WorldLoader *const amble_bullet_reader = read_world;
