// The step of amble::KinematicCharacterController. That class's vtable and type information are the host's:
// nothing here may construct or derive from it, as the two may differ in RTTI and exceptions.
#include "amble/kinematic_character_controller.hpp"
#include "bullet_shim/compat/capsule_fit.hpp"
#include "bullet_shim/compat/footprint.hpp"
#include "bullet_shim/compat/ghost_pairs.hpp"
#include "bullet_shim/compat/true_shape.hpp"
#include "bullet_shim/host.hpp"
#include "bullet_shim/versions.hpp"
#include "controller/sized.h"
#include "controller/vec.h"

#include <new>
#include <utility>

namespace amble {

// Moves one controller's ghost in an Amble world of its own, where other ghosts are obstacles like any other.
// So controllers share nothing, and the ghost and Bullet's world are touched only during a step.
class GhostWalker {
  public:
    using Controller = KinematicCharacterController;
    explicit GhostWalker(Controller &controller) : self(controller) {}
    ~GhostWalker() { amble_world_destroy(world); }

    static amble_result run(Controller &controller, size_t layout, btCollisionWorld *bullet, btScalar dt,
                            const detail::ContactHooks &hooks) {
        if (layout != controller.layout_of_fields())
            return {AMBLE_MISMATCH, "layout: the host's header or packing differs from Amble's"};
        void *&walker = controller.ghost_walker.walker;
        if (!walker && (walker = btAlignedAlloc(sizeof(GhostWalker), 16)))
            ::new (walker) GhostWalker(controller);
        return walker ? static_cast<GhostWalker *>(walker)->step(bullet, dt, hooks) : amb_no_memory();
    }

  private:
    static constexpr auto in_range = Controller::is_within_range;
    // In radians. A jump that is nearer to up than this is off it only by rounding.
    static constexpr btScalar least_slant = btScalar(1e-5);

    static btScalar share_left(btScalar damping, btScalar dt) {
        return damping == 0 ? 1 : btScalar(amble_pow(1 - damping, dt));
    }
    // Bullet's constructor from an axis and an angle would call the C library's sine.
    static btQuaternion turn_by(const btVector3 &spin, btScalar dt) {
        const btScalar rate = spin.length(), half = rate * dt / 2;
        const btVector3 part = spin * (btScalar(amble_sin(half)) / rate);
        return {part.x(), part.y(), part.z(), btScalar(amble_cos(half))};
    }
    btPairCachingGhostObject &ghost() const { return *self.m_ghostObject; }
    bool moves_true_shape() const { return self.chosen_options & Controller::option_true_shape; }
    btVector3 &origin() const { return ghost().getWorldTransform().getOrigin(); }

    amble_result step(btCollisionWorld *bullet, btScalar dt, const detail::ContactHooks &hooks) {
        amb_prefetch(this, sizeof *this);
        footprint.prefetch();
        follow_ghost_shape();
        AMB_TRY(fit_shape());
        if (dt == 0) return amb_ok();
        AMB_TRY(check_input(bullet, dt));
        const btScalar damping = share_left(self.m_linearDamping, dt);
        read_input(dt, damping);
        AMB_TRY(ghost().hasContactResponse() ? walk(*bullet, dt) : drift(*bullet, dt));
        self.m_walkDirection *= damping;
        btVector3 &spin = self.m_AngVel *= share_left(self.m_angularDamping, dt);
        if (!spin.fuzzyZero()) self.turn_ghost(turn_by(spin, dt));
        report(dt);
        const bool keeps_contacts = !(self.chosen_options & Controller::option_no_static_contacts);
        pairs.update({*bullet, hooks, ghost(), fit, displacement, ground, metre, keeps_contacts});
        return amb_ok();
    }

    // The one that the next step moves, or null. The last step's may have been deleted.
    btConvexShape *current_shape() const {
        btCollisionShape *shape = self.m_ghostObject ? self.m_ghostObject->getCollisionShape() : nullptr;
        if (shape == self.ghost_shape || (self.m_convexShape && self.m_convexShape != self.ghost_shape))
            return self.m_convexShape;
        return shape && shape->isConvex() ? static_cast<btConvexShape *>(shape) : nullptr;
    }

    void follow_ghost_shape() {
        self.m_convexShape = current_shape();
        self.ghost_shape = self.m_ghostObject ? self.m_ghostObject->getCollisionShape() : nullptr;
    }

    // Amble's world keeps what it is lent, and may be drawn between two steps. So it is lent this.
    static vec support_of_current_shape(const void *walker, vec direction) {
        const btConvexShape *shape = static_cast<const GhostWalker *>(walker)->current_shape();
        if (!shape || !shape->isConvex()) return AMB_ZERO;
        const amb_convex convex = convex_from(*shape, {});
        return convex.support(convex.shape, direction);
    }

    amble_result fit_shape() {
        AMB_REQUIRE(self.m_ghostObject, "amble: the ghost object is null");
        AMB_REQUIRE(self.m_convexShape,
                    "amble: the shape is null, or was replaced by one that is not convex");
        if (!self.m_convexShape->isConvex()) return {AMBLE_UNSUPPORTED, "amble: the shape is not convex"};
        AMB_REQUIRE(in_range(self.m_up) && !self.m_up.fuzzyZero(), "amble: up and gravity must be finite");
        AMB_REQUIRE(self.m_stepHeight >= 0, "amble: the step height must be 0 or more");
        fit = detail::fit_capsule(*self.m_convexShape, ghost().getWorldTransform().getBasis(), self.m_up);
        const double thinnest_metres = 0.01;
        if (fit.radius > 0 && fit.radius >= thinnest_metres * units()) return amb_ok();
        return {AMBLE_UNSUPPORTED, "amble: the shape is under 2 cm thick, so no capsule fits it"};
    }

    // The host turns the ghost as it likes, so the shape is lent anew, and the character never turns.
    amble_result lend_shape() {
        const btMatrix3x3 &basis = ghost().getWorldTransform().getBasis();
        if (!moves_true_shape() || detail::is_upright_capsule(*self.m_convexShape, basis, self.m_up)) {
            if (lent.convex.support) AMB_TRY(amb_lend_shape(world, id, nullptr, from_bullet(-aside)));
            lent = {};
            aside.setZero();
            return amb_ok();
        }
        const vec new_up = unit_or(from_bullet(self.m_up), AMB_ZERO), ahead = square_to(facing, new_up);
        const amb_lent_shape now = detail::thinned(measure(*self.m_convexShape, basis, ahead, new_up),
                                                   detail::thinning_metres * metre);
        const vec origin = now.convex.pose.origin;
        fit.middle = -origin.z;
        const btVector3 new_aside =
            to_bullet(along(scale(ahead, -origin.x), cross(new_up, ahead), -origin.y));
        if (detail::is_same(now, lent) && new_aside == aside) return amb_ok();
        if (now.convex.shape != lent.convex.shape) AMB_TRY(check_lendable(*self.m_convexShape));
        amb_lent_shape indirect = now;
        indirect.convex.support = support_of_current_shape;
        indirect.convex.shape = this;
        // The ghost turns about its origin, which carries the middle of its shape round.
        AMB_TRY(amb_lend_shape(world, id, &indirect, sub(from_bullet(new_aside), from_bullet(aside))));
        lent = now;
        aside = new_aside;
        return amb_ok();
    }

    // A height that is no creature's in metres is taken to be a person's in some other unit.
    double units() const {
        const double person = 1.8, leeway = 4, ratio = fit.height / person;
        if (self.units_per_metre != 0) return self.units_per_metre;
        return ratio >= 1 / leeway && ratio <= leeway ? 1 : ratio;
    }

    amble_result check_input(const btCollisionWorld *bullet, btScalar dt) const {
        AMB_REQUIRE(bullet, "amble: the world is null");
        const btCollisionObjectArray &objects = bullet->getCollisionObjectArray();
        const int index = ghost().getWorldArrayIndex();
        if (!ghost().getBroadphaseHandle() || index < 0 || index >= objects.size() ||
            objects[index] != &ghost())
            return {AMBLE_NOT_FOUND, "amble: the ghost is not in the world; call addCollisionObject"};
        AMB_REQUIRE(dt > 0 && dt <= 10, "amble: the time step must be from 0 to 10 seconds");
        AMB_REQUIRE(in_range(origin()), "amble: the ghost's position must be finite");
        AMB_REQUIRE(in_range(self.m_walkDirection), "amble: the walk direction must be finite");
        AMB_REQUIRE(in_range(self.m_AngVel), "amble: the angular velocity must be finite");
        AMB_REQUIRE(in_range(self.m_up * self.m_verticalVelocity),
                    "amble: the vertical velocity must be finite");
        AMB_REQUIRE(in_range(self.getGravity()), "amble: up and gravity must be finite");
        return amb_ok();
    }

    void read_input(btScalar dt, btScalar damping) {
        displacement = self.m_walkDirection * damping;
        if (!self.m_useWalkDirection) displacement *= btClamped(self.m_velocityTimeInterval, btScalar(0), dt);
        const btScalar pull = self.m_gravity * dt;
        const bool is_new = self.jump_is_new || self.m_verticalVelocity != self.known_vertical_velocity;
        launch = self.m_verticalVelocity * damping;
        // Bullet caps the speed after gravity. A rise that a platform gave is not the host's, and is spared.
        if (launch > 0 && (is_new || self.m_jumpSpeed != known_jump_speed))
            launch = btMin(launch, self.m_jumpSpeed + pull);
        launches = is_new || slanting || launch != self.m_verticalVelocity;
        if (is_new && !grounded) platform_rise = 0;
        const bool is_slanted = self.m_jumpAxis.distance2(self.m_up) > least_slant * least_slant;
        slant_speed = is_slanted && (is_new || slanting) ? btMax(launch - pull, btScalar(0)) : 0;
        if (slant_speed > 0) follow_slant(dt);
    }

    // Bullet's jump is one speed along one axis, which gravity uses up. Given to Amble as a velocity, its
    // level part would outlast the rise and add to the next jump's. So it is steered anew on each step.
    void follow_slant(btScalar dt) {
        const btScalar steepness = self.m_jumpAxis.dot(self.m_up), half_pull = self.m_gravity * dt / 2;
        displacement += (self.m_jumpAxis - self.m_up * steepness) * (slant_speed * dt);
        // Amble applies the whole of gravity along up, which takes half_pull off the step's mean speed.
        launch = steepness * (slant_speed + half_pull) + half_pull;
        launches = true;
    }

    amble_result read_settings(amble_settings &whole) {
        const double steepest = 89, thinning = detail::thinning_metres * metre;
        AMB_REQUIRE(self.m_maxSlopeRadians >= 0, "amble: the slope must be 0 or more");
        whole = defaults;
        if (self.chosen_options & Controller::option_own_settings) {
            const amble_settings *settings = &self.own_settings;
            AMB_REQUIRE_SIZED(amble_settings, settings);
            AMB_READ_SIZED(&whole, settings);
        }
        whole.radius = fit.radius - thinning;
        whole.height = fit.height - 2 * thinning;
        whole.shape = AMBLE_CAPSULE;
        if (lent.convex.support) {
            whole.shape = AMBLE_LENT_SHAPE;
            whole.radius = lent.radius;
            whole.height = 2 * lent.half.z;
            whole.turn_with_platform = false;
        }
        whole.slope_limit = btMin(steepest, double(btDegrees(self.m_maxSlopeRadians)));
        if (const btScalar radians = btRadians(btScalar(whole.slope_limit)); radians != slope.radians)
            slope = {radians, amble_sin(radians), btScalar(amble_cos(radians))};
        whole.step_height = detail::highest_kerb(fit, self.m_stepHeight, slope.sine,
                                                 host->getDispatchInfo().m_allowedCcdPenetration, metre);
        // In this order, btMin passes a NaN on to be refused.
        whole.terminal_speed = btMin(AMBLE_UNLIMITED, double(btFabs(self.m_fallSpeed)));
        whole.keep_static_contacts = true;
        return amb_ok();
    }

    // A ghost without contact response passes through everything, the floor included.
    amble_result drift(btCollisionWorld &bullet, btScalar dt) {
        self.ghost_walker.leave();
        grounded = hit_ceiling = false;
        vertical_speed = btMax(launch - self.m_gravity * dt, -btFabs(self.m_fallSpeed));
        origin() += displacement + self.m_up * (vertical_speed * dt);
        bullet.updateSingleAabb(&ghost());
        return amb_ok();
    }

    // Amble keeps its body at the capsule's centre, so the ghost is there meanwhile.
    amble_result walk(btCollisionWorld &bullet, btScalar dt) {
        // A ghost that was taken out of the world and put back has a new proxy.
        const bool joined = self.ghost_walker.world && host == &bullet && body == &ghost() &&
                            proxy == ghost().getBroadphaseHandle() && proxy_id == proxy->getUid();
        if (!joined) AMB_TRY(join(bullet));
        const btVector3 start = origin();
        origin() = centre;
        const amble_result result = move(start, dt);
        centre = origin();
        origin() = start;
        if (result.code == AMBLE_OK) {
            read_state();
            footprint.note(world);
        }
        if (origin() != centre) bullet.updateSingleAabb(&ghost());
        return result;
    }

    amble_result join(btCollisionWorld &bullet) {
        self.ghost_walker.leave();
        amble_world_destroy(std::exchange(world, nullptr));
        host = &bullet;
        body = &ghost();
        proxy = ghost().getBroadphaseHandle();
        proxy_id = proxy->getUid();
        amble_world_def world_def = amble_default_world_def();
        world_def.units_per_metre = metre = units();
        world_def.event_capacity = 0;
        world_def.allocator = {[](void *, size_t size) { return btAlignedAlloc(size, 16); },
                               [](void *, void *memory, size_t) { btAlignedFree(memory); }, nullptr};
        defaults = amble_default_settings(metre);
        lent = {};
        aside.setZero();
        AMB_TRY(read_settings(applied));
        amble_character_def def = amble_default_character_def();
        def.settings = &applied;
        def.up = from_bullet(up = self.m_up);
        facing = def.facing;
        def.up_follows_gravity = false;
        def.body = &ghost();
        def.keep_body_shape = true;
        def.group = proxy->m_collisionFilterGroup;
        def.mask = proxy->m_collisionFilterMask;
        AMB_TRY(adopt_as_guest(&bullet, &world, &world_def));
        static_cast<Host *>(amb_world_engine(world))->meets_true_shapes = moves_true_shape();
        const auto filter = [](void *controller, amble_character_id, amble_object object) {
            auto &asked = *static_cast<Controller *>(controller);
            return asked.needsCollision(asked.m_ghostObject, object_of(object));
        };
        AMB_TRY(amble_world_set_filter(world, filter, &self));
        AMB_TRY(amble_character_create(world, &def, &id));
        self.ghost_walker.world = world;
        self.ghost_walker.id = id;
        last_origin = centre = origin();
        placed = false;
        slope_normal.setZero();
        self.reset_is_pending = true;
        return amb_ok();
    }

    amble_result move(const btVector3 &start, btScalar dt) {
        amble_settings settings;
        AMB_TRY(lend_shape());
        AMB_TRY(read_settings(settings));
        // Bytes cover any field that is added. Padding can only cause a needless call.
        if (memcmp(&settings, &applied, sizeof applied) != 0) // NOLINT(*-memory-comparison)
            AMB_TRY(amble_character_set_settings(world, id, &settings));
        applied = settings;
        AMB_TRY(place(start));
        AMB_TRY(steer(dt));
        return amble_world_step(world, dt);
    }

    amble_result place(const btVector3 &start) {
        // A host that passes the pose through its scene graph writes it back rounded: that is no teleport.
        const btScalar rounding = 4 * FLT_EPSILON * (start.length() + btScalar(metre));
        // Past this cosine, turning about the feet could swing the capsule through the floor.
        const btScalar gentle_turn = btScalar(0.9);
        const bool stays =
            placed && start.distance(last_origin) <= rounding && up.dot(self.m_up) >= gentle_turn;
        if (up != self.m_up) {
            const amble_vec3 new_up = from_bullet(self.m_up);
            AMB_TRY(amble_character_set_up(world, id, &new_up));
            up = self.m_up;
        }
        if (stays) return amb_ok();
        if (start.distance(last_origin) > fit.radius) slope_normal.setZero();
        const double drop = applied.height / 2 - fit.middle;
        const amble_result result = amble_character_teleport(
            world, id, along(add(from_bullet(start), from_bullet(aside)), from_bullet(up), -drop));
        placed = result.code == AMBLE_OK;
        return result;
    }

    // Without gravity, Bullet's controller goes wherever it is walked, up and down included.
    amble_result steer(btScalar dt) {
        const bool flies = self.m_gravity == 0, restarts = self.reset_is_pending || flies != flying;
        if (restarts) AMB_TRY(amble_character_reset(world, id));
        self.reset_is_pending = false;
        flying = flies;
        const amble_vec3 gravity = from_bullet(up * -self.m_gravity);
        const bool leaves_ground = launches && launch > self.m_gravity * dt;
        btVector3 stride = displacement;
        if (flies)
            stride += up * (launch * dt);
        else if (!leaves_ground)
            stride *= slope_stretch();
        AMB_TRY(amble_character_set_locomotion(world, id, flies ? AMBLE_FLYING : AMBLE_WALKING));
        AMB_TRY(amble_character_set_gravity(world, id, &gravity));
        AMB_TRY(amble_character_displace(world, id, from_bullet(stride), dt));
        if (flies || !(launches || restarts)) return amb_ok();
        if (restarts && !grounded) platform_rise = 0;
        const btScalar kept = slant_speed > 0 && !grounded ? platform_rise : 0;
        const btScalar change = launch + kept - (restarts ? 0 : vertical_speed);
        // Scaled in doubles: rounding that pointed off up would become a knock-back.
        return amble_character_launch(world, id, scale(unit_or(from_bullet(up), AMB_ZERO), change));
    }

    // Amble measures a walk along the slope, and Bullet in the horizontal plane. This is their ratio.
    btScalar slope_stretch() const {
        const btVector3 level = displacement - up * displacement.dot(up);
        const btScalar flatness = slope_normal.dot(up), run = level.length();
        if (flatness <= 0 || run == 0) return 1;
        const btScalar gradient = slope_normal.dot(level) / (flatness * run);
        return btSqrt(1 + gradient * gradient);
    }

    // The face that Amble walks along. On a step's edge that is the tread, whatever the contact's normal.
    btVector3 walked_face(const amble_ground &under) const {
        const auto is_walkable = [&](amble_vec3 normal) { return to_bullet(normal).dot(up) >= slope.cosine; };
        if (is_walkable(under.normal) && is_walkable(under.near_normal)) return to_bullet(under.normal);
        return is_walkable(under.far_normal) ? to_bullet(under.far_normal) : up;
    }

    bool touches_ceiling(const amble_state &now) const {
        for (uint32_t i = 0; i < now.contact_count; i++) {
            AMBLE_SIZED(amble_contact, contact);
            amble_character_get_contact(world, id, i, &contact);
            if (to_bullet(contact.normal).dot(up) <= -slope.cosine) return true;
        }
        return false;
    }

    void read_state() {
        AMBLE_SIZED(amble_state, now);
        amble_character_get_state(world, id, &now);
        const bool touches_floor = now.ground.found && now.ground.distance <= AMB_TOUCH_METRES * metre &&
                                   to_bullet(now.ground.normal).dot(up) >= slope.cosine;
        grounded = flying ? touches_floor : now.ground.state == AMBLE_WALKABLE;
        ground = grounded ? now.ground.object : 0;
        slope_normal = grounded && !flying ? walked_face(now.ground) : btVector3(0, 0, 0);
        if (grounded)
            platform_rise = to_bullet(now.ground.velocity).dot(up) * btScalar(applied.inherit_momentum);
        hit_ceiling = slant_speed > 0 && self.m_jumpAxis.dot(up) > least_slant && touches_ceiling(now);
        vertical_speed = grounded && !flying ? 0 : to_bullet(now.velocity).dot(up);
        const double missing_height = applied.height - now.height; // while there is no room to grow
        origin() = last_origin = centre - aside + up * btScalar(missing_height / 2 - fit.middle);
        facing = now.facing;
    }

    void report(btScalar dt) {
        self.m_wasOnGround = self.onGround();
        self.found_ground = grounded;
        self.m_verticalVelocity = vertical_speed;
        // Amble's flyer has no vertical velocity apart from its walk. It lasts until something stops it.
        if (self.m_gravity == 0) {
            const btScalar achieved = vertical_speed - displacement.dot(self.m_up) / dt;
            self.m_verticalVelocity = achieved * launch > launch * launch / 2 ? launch : 0;
        }
        slanting = slant_speed > 0 && !hit_ceiling;
        if (slanting) self.m_verticalVelocity = slant_speed;
        known_jump_speed = self.m_jumpSpeed;
        self.known_vertical_velocity = self.m_verticalVelocity;
        self.m_verticalOffset = self.m_verticalVelocity * dt;
        self.jump_is_new = false;
        if (self.onGround()) {
            self.m_wasJumping = false;
            self.m_jumpAxis = self.m_up;
        }
        if (!self.m_useWalkDirection)
            self.m_velocityTimeInterval = btMax(self.m_velocityTimeInterval - dt, btScalar(0));
        self.note_pose();
    }

    Controller &self;
    Footprint footprint;
    amble_world *world = nullptr;
    amble_character_id id = 0;
    double metre = 1;

    // What this step asks for.
    detail::CapsuleFit fit = {};
    btVector3 displacement{0, 0, 0};
    btScalar launch = 0; // a speed along up, which replaces the character's
    bool launches = false;
    btScalar slant_speed = 0; // of a slanted jump at the step's end, along its axis; 0 when there is none

    // Compared, and followed only when the host has just shown them again.
    const btCollisionWorld *host = nullptr;
    const btCollisionObject *body = nullptr;
    const btBroadphaseProxy *proxy = nullptr;
    int proxy_id = 0;
    amble_object ground = 0;

    btVector3 centre{0, 0, 0};      // where Amble left the ghost
    btVector3 last_origin{0, 0, 0}; // where the host last saw it
    btVector3 up{0, 0, 1};
    amble_settings defaults = {}, applied = {};
    struct {
        btScalar radians;
        double sine;
        btScalar cosine;
    } slope = {0, 0, 1}; // the slope limit, kept because a sine takes time
    GhostPairs pairs;
    vec facing = AMB_ZERO;
    btVector3 aside{0, 0, 0}; // from the ghost's origin to the middle of a lent shape, square to up
    amb_lent_shape lent = {};
    btScalar vertical_speed = 0;     // 0 on the ground
    btVector3 slope_normal{0, 0, 0}; // 0 when it is not walking on known ground
    btScalar platform_rise = 0;      // the speed along up of the ground that it last left
    btScalar known_jump_speed = 0;
    bool placed = false, flying = false, grounded = false, slanting = false, hit_ceiling = false;
};

} // namespace amble

amble_result amble_drop_in_update(void *controller, size_t layout, size_t scalar_size, int version,
                                  void *collision_world, double seconds, const void *hooks) {
    AMB_REQUIRE_SET(controller);
    AMB_REQUIRE_SET(hooks);
    AMB_TRY(amble::check_host_bullet(scalar_size, version));
    return amble::GhostWalker::run(*static_cast<amble::KinematicCharacterController *>(controller), layout,
                                   static_cast<btCollisionWorld *>(collision_world), btScalar(seconds),
                                   *static_cast<const amble::detail::ContactHooks *>(hooks));
}

void amble_drop_in_release(void *walker) {
    if (walker) static_cast<amble::GhostWalker *>(walker)->~GhostWalker();
    btAlignedFree(walker);
}
