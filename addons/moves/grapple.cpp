// The solver holds the rope, a layer keeps steering from fighting it, and an action winds it after each tick.
#include "amble/moves/grapple.h"

#include "amble/bullet.hpp"
#include "checks.h"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <BulletDynamics/Dynamics/btActionInterface.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>
#include <LinearMath/btIDebugDraw.h>

#include <algorithm>
#include <new>

using amble::from_bullet;
using amble::to_bullet;

namespace {

// A stretched rope is taken up at this many of the character's heights a second. At once, it would catapult.
constexpr double TAKE_UP_RATE = 0.5;
// A host may move a kinematic body once a frame, by several ticks. No frame is longer than this, in seconds.
constexpr double LONGEST_FRAME = 0.25;

// Saved with the character. All zeros is no rope.
struct Rope {
    amble_vec3 knot; // in the object's axes, or the world's
    amble_vec3 seen; // where that was in the world after the last tick
    double lead;     // how many seconds ahead of the character a kinematic object then was
    double length, reel_speed;
    int32_t object; // its number in the broadphase, which unlike an address can be saved; or 0
    uint16_t attached, was_kinematic;
};

// ---- The layer. The solver's pull arrives as a knock-back, so the whole swing is kept in that part. ----

bool swing_applies(const amble_tick *tick, amble_vec3 /*asked*/) {
    return static_cast<const Rope *>(tick->state)->attached && tick->steered && is_in_air(tick->character);
}

void begin_swing(const amble_tick *tick, amble_velocity_parts *velocity) {
    const amble_vec3 level = amble_flatten(velocity->fall, tick->character->up);
    velocity->knockback = amble_add(velocity->knockback, amble_add(velocity->own, level));
    velocity->fall = amble_sub(velocity->fall, level);
    velocity->own = {};
}

// Held input gets its share of the swing back. Otherwise steering would add that again, on every release.
void end_swing(const amble_tick *tick, amble_velocity_parts *velocity) {
    const amble_vec3 wanted = tick->character->wanted_velocity, way = amble_unit(wanted);
    const double share = std::clamp(amble_dot(velocity->knockback, way), 0.0,
                                    amble_length(wanted) * tick->settings->air_control);
    velocity->own = amble_along(velocity->own, way, share);
    velocity->knockback = amble_along(velocity->knockback, way, -share);
}

amble_vec3 coast(const amble_tick * /*tick*/, amble_vec3 /*wanted*/, amble_vec3 *own) { return *own; }

// ---- The joint ----

// The far end of the rope.
struct Anchor {
    btCollisionObject *object;
    amble_vec3 point, velocity;
    double lead;
};

class Joint : public btTypedConstraint {
  public:
    // Bullet casts a joint of any known type to its own class.
    Joint(amble_grapple &owner, btRigidBody &character, btRigidBody &other)
        : btTypedConstraint(MAX_CONSTRAINT_TYPE, character, other), owner(owner) {}
    ~Joint() override;
    void getInfo1(btConstraintInfo1 *info) override;
    void getInfo2(btConstraintInfo2 *info) override;
    void setParam(int /*which*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*which*/, int /*axis*/) const override { return 0; }

  private:
    amble_grapple &owner;
};

int32_t number_of(const btCollisionObject *object) {
    return object && object->getBroadphaseHandle() ? object->getBroadphaseHandle()->m_uniqueId : 0;
}

// Null unless it is in the world. The id is not followed before that is known.
btCollisionObject *look_up(const btDynamicsWorld &bullet, amble_object id) {
    const btCollisionObjectArray &objects = bullet.getCollisionObjectArray();
    const int index = objects.findLinearSearch(amble::object_of(id));
    return index < objects.size() ? objects[index] : nullptr;
}

amble_vec3 centre_of(const amble_state &state) {
    return amble_along(state.position, state.up, state.height / 2);
}

} // namespace

struct amble_grapple final : btActionInterface {
    amble_grapple(amble_world *world, amble_character_id id, const amble_grapple_def &def,
                  btDynamicsWorld &bullet, btRigidBody &body)
        : world(world), id(id), def(def), bullet(bullet), body(body) {}

    Rope load(bool *swinging = nullptr) const {
        Rope rope = {};
        amble_character_get_movement(world, id, AMBLE_GRAPPLE, swinging, &rope, sizeof rope);
        return rope;
    }

    amble_result store(const Rope &rope) const {
        return amble_character_set_movement_state(world, id, AMBLE_GRAPPLE, &rope, sizeof rope);
    }

    amble_state state() const {
        AMBLE_SIZED(amble_state, state);
        amble_character_get_state(world, id, &state);
        return state;
    }

    btCollisionObject *find(int32_t number) const {
        const btCollisionObjectArray &objects = bullet.getCollisionObjectArray();
        if (last_index < objects.size() && number_of(objects[last_index]) == number)
            return objects[last_index];
        for (last_index = 0; last_index < objects.size(); last_index++)
            if (number_of(objects[last_index]) == number) return objects[last_index];
        return nullptr;
    }

    // False if there is no rope, or its object has gone.
    bool locate(const Rope &rope, Anchor &anchor) const {
        anchor = {rope.object ? find(rope.object) : nullptr, rope.knot, {}, 0};
        if (!anchor.object) return rope.attached && !rope.object;
        const btTransform &pose = anchor.object->getWorldTransform();
        const btVector3 lever = pose.getBasis() * to_bullet(rope.knot);
        anchor.point = amble_add(from_bullet(pose.getOrigin()), from_bullet(lever));
        if (const btRigidBody *rigid = btRigidBody::upcast(anchor.object))
            anchor.velocity = from_bullet(rigid->getVelocityInLocalPoint(lever));
        return true;
    }

    // The same at the start of a tick, by when Bullet has put a kinematic body where it ends the frame.
    bool locate_in_tick(const Rope &rope, double seconds, Anchor &anchor) const {
        if (!locate(rope, anchor)) return false;
        const double speed = amble_length(anchor.velocity),
                     moved = amble_length(amble_sub(anchor.point, rope.seen));
        if (speed == 0 || !anchor.object || !anchor.object->isKinematicObject()) return true;
        AMBLE_SIZED(amble_settings, settings);
        amble_character_get_settings(world, id, &settings);
        if (speed > settings.max_platform_speed)
            anchor.velocity = {}; // it has teleported
        else
            anchor.lead =
                moved > 0 ? amble_min(round(moved / speed / seconds) * seconds, LONGEST_FRAME) : rope.lead;
        return true;
    }

    // The length that the winch tries for.
    double wound(const Rope &rope, double seconds) const {
        return std::clamp(rope.length - rope.reel_speed * seconds, amble_min(def.min_length, rope.length),
                          amble_max(def.max_length, rope.length));
    }

    void drop_joint() {
        for (int i = 0; joint && i < bullet.getNumConstraints(); i++)
            if (bullet.getConstraint(i) == joint) bullet.removeConstraint(joint);
        delete joint;
    }

    // Only a loose body is in the joint, so others may be deleted at any time. With no rope there is a joint
    // all the same: restoring a character may bring one back, and nothing of ours runs before the solver.
    bool join(btCollisionObject *object) {
        btRigidBody *other =
            object && !object->isStaticOrKinematicObject() ? btRigidBody::upcast(object) : nullptr;
        if (other) other->activate();
        if (joint && joined == number_of(other)) return true;
        void *memory = btAlignedAlloc(sizeof(Joint), alignof(Joint));
        if (!memory) return false;
        drop_joint();
        joint = new (memory) Joint(*this, body, other ? *other : nowhere);
        joined = number_of(other);
        bullet.addConstraint(joint);
        return true;
    }

    void updateAction(btCollisionWorld * /*host*/, btScalar seconds) override {
        bool swinging = false;
        Rope rope = load(&swinging);
        if (!rope.attached) {
            if (joined) join(nullptr);
            return;
        }
        const amble_state character = state();
        Anchor anchor = {};
        const bool found = locate_in_tick(rope, seconds, anchor);
        rope.seen = anchor.point;
        rope.lead = amble_max(anchor.lead - seconds, 0);
        const double distance = amble_length(
            amble_sub(amble_along(anchor.point, anchor.velocity, -rope.lead), centre_of(character)));
        if (!found || distance > rope.length + character.height || character.mode != AMBLE_DYNAMIC ||
            !join(anchor.object)) {
            amble_grapple_release(this);
            return;
        }
        // A winch that has stalled takes in only what it has gained.
        rope.length = amble_max(wound(rope, seconds), amble_min(distance, rope.length));
        store(rope);
        if (swinging && amble_length(character.wanted_velocity) > 0)
            amble_character_launch(
                world, id, amble_scale(amble_unit(character.wanted_velocity), def.steering * seconds));
    }

    void debugDraw(btIDebugDraw *drawer) override {
        Anchor anchor = {};
        if (drawer && locate(load(), anchor))
            drawer->drawLine(to_bullet(centre_of(state())), to_bullet(anchor.point), {1, 1, 1});
    }

    amble_world *const world;
    const amble_character_id id;
    amble_grapple_def def;
    btDynamicsWorld &bullet;
    btRigidBody &body;
    btRigidBody nowhere{0, nullptr, nullptr}; // Bullet's own fixed body is shared by all worlds
    Joint *joint = nullptr;
    int32_t joined = 0; // the number of the joint's second body
    mutable int last_index = 0;
};

// A host may delete every joint that it finds in its world.
Joint::~Joint() { owner.joint = nullptr; }

// One row winds, with a bounded force, and one holds.
void Joint::getInfo1(btConstraintInfo1 *info) {
    info->m_numConstraintRows = owner.load().attached ? 2 : 0;
    info->nub = 0;
}

void Joint::getInfo2(btConstraintInfo2 *info) {
    const double seconds = 1 / double(info->fps);
    const Rope rope = owner.load();
    const amble_state character = owner.state();
    Anchor anchor = {};
    const bool found = owner.locate_in_tick(rope, seconds, anchor);
    const amble_vec3 line = amble_sub(amble_along(anchor.point, anchor.velocity, -anchor.lead),
                                      centre_of(character)),
                     way = amble_length(line) > 0 ? amble_unit(line) : character.up;
    const double distance = amble_length(line);
    const bool holds = found && distance <= rope.length + character.height;
    // To pull on the body that it stands on, the character would lift itself.
    const bool pulls_body = anchor.object == &m_rbB && !(character.ground.state == AMBLE_WALKABLE &&
                                                         character.ground.object == amble::object_id(&m_rbB));

    // The closing speed that ends the tick at a length. It allows for the tick's travel across the rope, or a
    // swing would drift outward, and be pulled back with a change of energy.
    const amble_vec3 across = amble_scale(
        amble_flatten(amble_sub(from_bullet(m_rbA.getLinearVelocity()), anchor.velocity), way), seconds);
    const auto closing_speed = [&](double length) {
        return (distance - sqrt(amble_max(length * length - amble_dot(across, across), 0))) / seconds +
               (pulls_body ? 0 : amble_dot(anchor.velocity, way));
    };
    const double held = amble_max(rope.length, distance - TAKE_UP_RATE * character.height * seconds),
                 change = owner.wound(rope, seconds) - rope.length;
    const double speeds[] = {closing_speed(held + change), closing_speed(held + amble_max(change, 0))},
                 impulses[] = {owner.def.reel_force * seconds, SIMD_INFINITY};

    const btVector3 pull = to_bullet(way), lever = to_bullet(anchor.point) - m_rbB.getCenterOfMassPosition();
    for (int i = 0; i < 2; i++) {
        const int row = i * info->rowskip;
        for (int axis = 0; axis < 3; axis++) {
            info->m_J1linearAxis[row + axis] = pull[axis];
            if (!pulls_body) continue;
            info->m_J2linearAxis[row + axis] = -pull[axis];
            info->m_J2angularAxis[row + axis] = -lever.cross(pull)[axis];
        }
        info->m_constraintError[row] = btScalar(speeds[i]);
        info->m_lowerLimit[row] = 0;
        info->m_upperLimit[row] = holds ? btScalar(impulses[i]) : 0;
    }
}

// ---- The calls ----

amble_result amble_grapple_def_init(amble_grapple_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    def->min_length = 1 * units_per_metre;
    def->max_length = 50 * units_per_metre;
    def->reel_force = 3000 * units_per_metre;
    def->steering = 2 * units_per_metre;
    return MOVE_OK;
}

static amble_result check_def(const amble_grapple_def *def) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, min_length, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, max_length, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, reel_force, 0, 1e15);
    MOVE_REQUIRE_RANGE(def, steering, 0, 1e9);
    MOVE_REQUIRE(def->min_length <= def->max_length, "min_length must be no more than max_length");
    return MOVE_OK;
}

amble_result amble_grapple_change(amble_grapple *grapple, const amble_grapple_def *def) {
    MOVE_REQUIRE(grapple, "grapple is null");
    MOVE_TRY(check_def(def));
    grapple->def = *def;
    return MOVE_OK;
}

amble_result amble_grapple_add(amble_world *world, amble_character_id id, const amble_grapple_def *def,
                               void *bullet_world, amble_grapple **grapple) {
    MOVE_TRY(check_def(def));
    MOVE_REQUIRE(bullet_world, "bullet_world is null");
    MOVE_REQUIRE(grapple, "grapple is null");
    AMBLE_SIZED(amble_state, character);
    MOVE_TRY(amble_character_get_state(world, id, &character));
    btDynamicsWorld &bullet = *static_cast<btDynamicsWorld *>(bullet_world);
    btCollisionObject *body = look_up(bullet, character.body);
    MOVE_REQUIRE(body, "bullet_world does not hold the character, or that is disabled");
    if (!btRigidBody::upcast(body))
        return move_result(AMBLE_UNSUPPORTED, "the character's body must be a btRigidBody");
    if (amble_character_get_movement(world, id, AMBLE_GRAPPLE, nullptr, nullptr, 0).code == AMBLE_OK)
        return move_result(AMBLE_BUSY, "the character has a grapple already");

    AMBLE_SIZED(amble_movement, swinging);
    swinging.name = AMBLE_GRAPPLE;
    swinging.state_size = sizeof(Rope);
    swinging.layer = true;
    swinging.applies = swing_applies;
    swinging.enter = begin_swing;
    swinging.leave = end_swing;
    swinging.steer = coast;
    swinging.priority = -3;
    MOVE_TRY(amble_character_add_movement(world, id, &swinging, nullptr, 0));
    void *memory = btAlignedAlloc(sizeof(amble_grapple), alignof(amble_grapple));
    auto *made =
        memory ? new (memory) amble_grapple(world, id, *def, bullet, *btRigidBody::upcast(body)) : nullptr;
    if (!made || !made->join(nullptr)) {
        amble_character_remove_movement(world, id, AMBLE_GRAPPLE);
        amble_grapple_remove(made);
        return move_result(AMBLE_OUT_OF_MEMORY, "out of memory");
    }
    bullet.addAction(made);
    *grapple = made;
    return MOVE_OK;
}

amble_result amble_grapple_remove(amble_grapple *grapple) {
    if (!grapple) return MOVE_OK;
    const amble_result released = amble_grapple_release(grapple);
    if (released.code == AMBLE_BUSY) return released;
    amble_character_remove_movement(grapple->world, grapple->id, AMBLE_GRAPPLE);
    grapple->bullet.removeAction(grapple);
    grapple->drop_joint();
    grapple->~amble_grapple();
    btAlignedFree(grapple);
    return MOVE_OK;
}

amble_result amble_grapple_attach(amble_grapple *grapple, amble_object object, amble_vec3 point,
                                  double length) {
    MOVE_REQUIRE(grapple, "grapple is null");
    MOVE_REQUIRE_VECTOR(point);
    MOVE_REQUIRE(length >= 0 && length <= grapple->def.max_length,
                 "length must be a number from 0 to max_length");
    const amble_state character = grapple->state();
    const double distance = amble_length(amble_sub(point, centre_of(character)));
    btCollisionObject *other = object ? look_up(grapple->bullet, object) : nullptr;
    MOVE_REQUIRE(other != &grapple->body, "object is the character's own body");
    if (object && !other) return move_result(AMBLE_NOT_FOUND, "object is not in the world");
    if (distance > grapple->def.max_length) return move_result(AMBLE_NOT_FOUND, "point is beyond max_length");
    if (other && !other->isStaticOrKinematicObject() && !btRigidBody::upcast(other))
        return move_result(AMBLE_UNSUPPORTED, "object must be static, kinematic or a btRigidBody");

    Rope rope = {};
    MOVE_TRY(amble_character_get_movement(grapple->world, grapple->id, AMBLE_GRAPPLE, nullptr, &rope,
                                          sizeof rope));
    MOVE_TRY(amble_character_set_mode(grapple->world, grapple->id, AMBLE_DYNAMIC));
    if (!grapple->join(other)) {
        amble_character_set_mode(grapple->world, grapple->id, character.mode);
        return move_result(AMBLE_OUT_OF_MEMORY, "out of memory");
    }
    rope.knot = other ? from_bullet(other->getWorldTransform().invXform(to_bullet(point))) : point;
    rope.length = amble_max(length, distance);
    rope.object = number_of(other);
    rope.attached = true;
    if (character.mode == AMBLE_KINEMATIC) rope.was_kinematic = true;
    Anchor anchor = {};
    grapple->locate(rope, anchor);
    rope.seen = anchor.point;
    rope.lead = 0;
    return grapple->store(rope);
}

amble_result amble_grapple_reel(amble_grapple *grapple, double speed) {
    MOVE_REQUIRE(grapple, "grapple is null");
    MOVE_REQUIRE(fabs(speed) <= 1e9, "speed must be a number from -1e9 to 1e9");
    Rope rope = grapple->load();
    if (rope.attached) rope.reel_speed = speed;
    return grapple->store(rope);
}

amble_result amble_grapple_release(amble_grapple *grapple) {
    MOVE_REQUIRE(grapple, "grapple is null");
    const bool was_kinematic = grapple->load().was_kinematic;
    MOVE_TRY(grapple->store({}));
    if (grapple->joined && !grapple->join(nullptr)) grapple->drop_joint();
    return was_kinematic ? amble_character_set_mode(grapple->world, grapple->id, AMBLE_KINEMATIC) : MOVE_OK;
}

amble_result amble_grapple_get_rope(const amble_grapple *grapple, amble_rope *rope) {
    MOVE_REQUIRE(grapple, "grapple is null");
    MOVE_REQUIRE_DEF(rope);
    const Rope saved = grapple->load();
    Anchor anchor = {};
    *rope = {sizeof *rope, false, 0, {}, {}, 0};
    if (grapple->locate(saved, anchor))
        *rope = {sizeof *rope, true,        amble::object_id(anchor.object), centre_of(grapple->state()),
                 anchor.point, saved.length};
    return MOVE_OK;
}
