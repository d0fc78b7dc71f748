// Characters that move a convex shape of the host's.
#include "tests/hosts/player.hpp"

namespace lent_shapes {

enum Kind { box, cylinder, cone, upturned_cone, hull, lump, spheres, scaled, ball, kinds };

inline btConvexShape *make_shape(Host &host, int kind) {
    const btVector3 centres[] = {bt(-0.3, 0, 0), bt(0.3, 0, 0), bt(0, 0, 0.6)};
    const btScalar radii[] = {0.3F, 0.3F, 0.2F};
    auto *points = host.make<btConvexHullShape>();
    uint64_t seed = 7;
    switch (kind) {
    case box: return host.box(bt(1, 0.6, 1.6));
    case cylinder: return host.make<btCylinderShapeZ>(bt(0.35, 0.35, 0.8));
    case cone: return host.make<btConeShapeZ>(0.45F, 1.5F);
    case spheres: return host.make<btMultiSphereShape>(centres, radii, 3);
    case scaled: return host.make<btUniformScalingShape>(host.box(bt(0.4, 0.3, 0.7)), 2.F);
    case ball: return host.make<btSphereShape>(0.5F);
    case upturned_cone:
        points->addPoint(bt(0, 0, 0));
        for (int i = 0; i < 12; i++) points->addPoint(bt(0.4 * cos_deg(30 * i), 0.4 * sin_deg(30 * i), 1.4));
        return points;
    case hull: // a wedge that is far from its own origin
        for (int i = 0; i < 8; i++)
            points->addPoint(bt(i & 1 ? (i & 4 ? 0.7 : 1.2) : 0.4, i & 2 ? 0.5 : -0.1, i & 4 ? 1.5 : 0));
        return points;
    default:
        for (int i = 0; i < 30; i++)
            points->addPoint(
                bt(random_in(&seed, -1, 1), random_in(&seed, -1, 1), random_in(&seed, -1, 1)).normalized() *
                bt(0.45, 0.45, 0.8));
        return points;
    }
}

#define EACH_KIND(kind) for (int kind = 0; (kind) < kinds && (set_case("kind %d", kind), 1); (kind)++)

inline actor wear(Host &host, btCollisionShape *shape, amble_mode mode, amble_vec3 feet = xyz(0, 0, 0)) {
    amble_character_def def = amble_default_character_def();
    def.shape = shape;
    def.mode = mode;
    def.position = feet;
    const actor who = spawn_from(host.world, &def);
    host.run(0.25);
    return who;
}

// How far the body's shape reaches along a direction, by Bullet's own account.
inline double reach_of(const btCollisionObject *body, const btVector3 &direction) {
    const auto *shape = static_cast<const btConvexShape *>(body->getCollisionShape());
    const btTransform &pose = body->getWorldTransform();
    return direction.dot(pose *
                         shape->localGetSupportVertexWithoutMarginNonVirtual(direction * pose.getBasis())) +
           shape->getMargin();
}

inline void check_rests_on(actor who, double level) {
    CHECK(is_grounded(who));
    CHECK_NEAR(feet_of(who).z, level, TOUCH);
    CHECK_NEAR(-reach_of(body_of(who), bt(0, 0, -1)), level, TOUCH);
}

inline void it_stands_walks_and_stops_by_its_own_outline(amble_mode mode) {
    EACH_KIND(kind) SWEEP(mesh, 0, 1) SWEEP(heading, 0, 35, 180) {
        GhostHost host;
        mesh != 0 ? host.add_mesh_floor() : host.add_floor();
        host.add_wall(3);
        btConvexShape *shape = make_shape(host, kind);
        const actor who = wear(host, shape, mode, xyz(0, 0, 0.3));
        CHECK(body_of(who)->getCollisionShape() == shape);
        CHECK_OK(amble_character_set_facing(who.world, who.id, xyz(cos_deg(heading), sin_deg(heading), 0)));
        walk(who, 3, 1);
        host.run(0.5);
        CHECK_VEC(feet_of(who), xyz(1.5, 0.5, 0), 0.06);
        host.run(1.5);
        check_rests_on(who, 0);
        CHECK_NEAR(reach_of(body_of(who), bt(1, 0, 0)), 3, TOUCH);
        CHECK_NEAR(feet_of(who).y, 2, 0.06);
    }
}

inline void the_step_limit_is_exact(amble_mode mode) {
    EACH_KIND(kind) SWEEP(over, -0.005, 0.005) SWEEP(speed, 1, 5) SWEEP(slant, 0, 0.7) {
        Host host;
        host.add_floor();
        btBoxShape *step = host.box(bt(20, 40, STEP_HEIGHT + over));
        step->setMargin(0);
        host.add(step, bt(12, 0, (STEP_HEIGHT + over) / 2));
        const actor who = wear(host, make_shape(host, kind), mode);
        walk(who, speed, slant * speed);
        host.run(5 / speed);
        check_rests_on(who, over < 0 ? STEP_HEIGHT + over : 0);
        CHECK((feet_of(who).x > 3) == (over < 0));
    }
}

inline void the_slope_limit_is_exact(amble_mode mode) {
    EACH_KIND(kind) SWEEP(degrees, 20, 44.5, 45.5) {
        Host host;
        host.add_floor();
        const btQuaternion tilt(bt(0, -1, 0), btRadians(btScalar(degrees)));
        host.add(host.box(bt(40, 20, 1)), bt(2, 0, 0) + quatRotate(tilt, bt(0, 0, -0.5)), 0, tilt);
        const actor who = wear(host, make_shape(host, kind), mode);
        walk(who, 3, 0);
        host.run(2.5);
        CHECK(is_grounded(who));
        CHECK(degrees < 45 ? feet_of(who).z > 1.5 : feet_of(who).z < TOUCH);
        walk(who, 0, 0);
        host.run(0.2);
        const amble_vec3 before = feet_of(who);
        host.run(1);
        CHECK_VEC(feet_of(who), before, 1e-6);
    }
}

inline void a_lent_body_keeps_its_place_and_its_tilt(amble_mode mode) {
    EACH_KIND(kind) {
        Host host;
        host.add_floor();
        const btQuaternion tilt(bt(1, 2, 3).normalized(), kind == ball ? 0 : 0.6F);
        btRigidBody *body = host.add(make_shape(host, kind), bt(1, 2, 3), 60, tilt);
        const actor who = lend(host, body, mode);
        CHECK_VEC(amble::from_bullet(body->getWorldTransform().getOrigin()), xyz(1, 2, 3), 1e-5);
        host.run(1.5);
        check_rests_on(who, 0);
        CHECK_NEAR(fabs(body->getWorldTransform().getRotation().dot(tilt)), 1, 1e-6);
        body->getWorldTransform().getOrigin() += bt(5, 0, 0);
        host.run(0.5);
        CHECK_NEAR(x_of(body), 6, 1e-4);
        CHECK_OK(amble_character_destroy(who.world, who.id));
    }
}

inline void a_cylinder_stands_on_its_own_axis() {
    Host host;
    host.add_floor();
    const actor who = wear(host, host.make<btCylinderShape>(bt(0.3, 0.9, 0.3)), AMBLE_KINEMATIC);
    CHECK_NEAR(state_of(who).height, 1.8, 1e-6);
    CHECK_NEAR(state_of(who).width, 0.6, 1e-6);
    CHECK_NEAR(reach_of(body_of(who), bt(0, 0, 1)), 1.8, TOUCH);
}

inline void a_shape_that_is_scaled_to_under_its_margin_keeps_its_size() {
    SWEEP(is_box, 0, 1) SWEEP(height, 0.05, 1) {
        set_case("box %g, %g m high", is_box, height);
        Host host;
        host.add_floor();
        host.add(host.box(bt(1, 9, 3)), bt(1.5, 0, 1.5));
        btConvexShape *shape = host.box(bt(1, 1, 1));
        if (is_box == 0) shape = host.make<btCylinderShapeZ>(bt(0.5, 0.5, 0.5));
        shape->setLocalScaling(bt(0.06, 0.06, height));
        const actor who = wear(host, shape, AMBLE_KINEMATIC);
        CHECK_NEAR(state_of(who).height, height, 1e-6);
        CHECK_NEAR(state_of(who).width, 0.06, 1e-6);
        walk(who, 2, 0);
        host.run(1);
        CHECK_VEC(feet_of(who), xyz(0.97, 0, 0), TOUCH);
    }
}

inline void a_crouch_squashes_it_and_waits_for_room(amble_mode mode) {
    SWEEP(kind, box, cone, hull, lump) {
        Host host;
        host.add_floor();
        host.add(host.box(bt(2, 10, 1)), bt(3, 0, 1.5));
        btConvexShape *shape = make_shape(host, int(kind));
        const actor who = wear(host, shape, mode);
        const double height = state_of(who).height;
        CHECK_OK(amble_character_crouch(who.world, who.id, 0.9, AMBLE_ANCHOR_FEET));
        walk(who, 3, 0);
        host.run(1);
        CHECK_OK(amble_character_crouch(who.world, who.id, 0, AMBLE_ANCHOR_FEET));
        host.step();
        check_rests_on(who, 0);
        CHECK_NEAR(reach_of(body_of(who), bt(0, 0, 1)), 0.9, TOUCH);
        host.run(1);
        CHECK_NEAR(state_of(who).height, height, 0);
        CHECK(body_of(who)->getCollisionShape() == shape);
    }
}

inline void it_changes_to_a_built_in_shape_and_back(amble_mode mode) {
    Host host;
    host.add_floor();
    btConvexShape *shape = make_shape(host, hull);
    const actor who = wear(host, shape, mode), plain = spawn(host.world, mode, xyz(9, 0, 0), nullptr);
    const amble_settings lent = settings_of(who);
    amble_settings prone = lent, wider = lent;
    prone.shape = AMBLE_LYING_CAPSULE;
    apply_settings(who, &prone);
    host.run(0.1);
    CHECK_NEAR(reach_of(body_of(who), bt(0, 0, 1)), 2 * lent.radius, TOUCH);
    apply_settings(who, &lent);
    host.run(0.1);
    CHECK(body_of(who)->getCollisionShape() == shape);
    check_rests_on(who, 0);
    wider.radius *= 2;
    CHECK_REFUSED(amble_character_set_settings(who.world, who.id, &wider), AMBLE_INVALID_ARGUMENT, "radius");
    CHECK_REFUSED(amble_character_set_settings(plain.world, plain.id, &lent), AMBLE_INVALID_ARGUMENT,
                  "none was lent");
}

inline void it_pushes_crates_and_meets_other_characters(amble_mode mode) {
    EACH_KIND(kind) {
        Host host;
        host.add_floor();
        const actor who = wear(host, make_shape(host, kind), mode),
                    other = wear(host, host.box(bt(1, 3, 2)), mode, xyz(-3, 0, 0));
        btRigidBody *crate = host.add(host.box(bt(1.6, 3, 1.6)), bt(2, 0, 0.8), 15);
        walk(who, 1.5, 0);
        host.run(2);
        CHECK(x_of(crate) > 3);
        walk(who, -3, 0);
        host.run(3);
        CHECK_NEAR(-reach_of(body_of(who), bt(-1, 0, 0)), reach_of(body_of(other), bt(1, 0, 0)), 2 * TOUCH);

        // A query by the one sees the other's true outline.
        bool fits = true;
        const amble_vec3 nearer = plus(feet_of(other), xyz(0.03, 0, 0)),
                         further = plus(feet_of(other), xyz(-0.03, 0, 0));
        CHECK_OK(amble_character_fits(who.world, other.id, &nearer, 2, &fits));
        CHECK(!fits);
        CHECK_OK(amble_character_fits(who.world, other.id, &further, 2, &fits));
        CHECK(fits);
    }
}

inline void it_replays_and_moves_to_another_world(amble_mode mode) {
    Host host, next;
    for (Host *each : {&host, &next}) each->add_floor();
    host.add(host.box(bt(1, 9, 0.3)), bt(2, 0, 0.15));
    actor who = wear(host, make_shape(host, hull), mode);
    CHECK_OK(amble_character_drive(who.world, who.id, 1, 0.1));
    host.run(0.3);
    unsigned char blob[AMBLE_MAX_BLOB_SIZE];
    size_t size;
    CHECK_OK(amble_character_save(who.world, who.id, blob, sizeof blob, &size));
    host.run(1);
    const amble_state first = state_of(who);
    CHECK_OK(amble_character_restore(who.world, who.id, blob, size));
    host.run(1);
    CHECK_VEC(feet_of(who), first.position, 0);
    const actor plain = spawn(next.world, mode, xyz(-9, 0, 0), nullptr);
    CHECK_REFUSED(amble_character_restore(plain.world, plain.id, blob, size), AMBLE_MISMATCH, "lent shape");

    const double reach = reach_of(body_of(who), bt(1, 0, 0));
    CHECK_OK(amble_character_transfer(host.world, who.id, next.world, &who.id));
    who.world = next.world;
    CHECK_NEAR(reach_of(body_of(who), bt(1, 0, 0)), reach, 1e-5);
    next.run(0.5);
    check_rests_on(who, 0);
    CHECK_OK(amble_character_destroy(who.world, who.id));
}

inline void static_contacts_are_kept_for_every_shape(amble_mode mode) {
    SWEEP(shape, AMBLE_CYLINDER, AMBLE_BOX, AMBLE_LENT_SHAPE) SWEEP(mesh, 0, 1) SWEEP(crouch, 0, 1) {
        set_case("shape %g, mesh %g, crouch %g", shape, mesh, crouch);
        GhostHost host;
        const btRigidBody *floor =
            mesh != 0 ? host.add_mesh_floor() : host.add(host.box(bt(9, 9, 1)), bt(0, 0, -0.5));
        const actor who = wear(host, make_shape(host, box), mode);
        amble_settings settings = settings_of(who);
        settings.shape = uint32_t(shape);
        settings.keep_static_contacts = true;
        apply_settings(who, &settings);
        CHECK_OK(amble_character_crouch(who.world, who.id, crouch, AMBLE_ANCHOR_FEET));
        walk(who, 1, 0);
        host.run(0.5);
        check_rests_on(who, 0);
        CHECK_NEAR(feet_of(who).x, 0.5, 1e-3);
        CHECK_NEAR(manifold_distance(host, floor, body_of(who)), 0, TOUCH);
    }
}

inline void debug_drawing_shows_its_outline() {
    Host host;
    host.add_floor();
    const actor who = wear(host, make_shape(host, hull), AMBLE_KINEMATIC);
    amble_vec3 lowest = xyz(9, 9, 9);
    const auto keep_lowest = [](void *user, amble_vec3 from, amble_vec3, amble_vec3) {
        auto &low = *static_cast<amble_vec3 *>(user);
        low = xyz(fmin(low.x, from.x), fmin(low.y, from.y), fmin(low.z, from.z));
    };
    CHECK_OK(amble_world_debug_draw(host.world, keep_lowest, &lowest));
    CHECK_VEC(lowest, xyz(-state_of(who).length / 2, -state_of(who).width / 2, 0), TOUCH);
}

// Whether a point is more than `depth` inside a box.
inline bool is_within(const btRigidBody *block, const btVector3 &point, double depth) {
    const btVector3 half = static_cast<const btBoxShape *>(block->getCollisionShape())
                               ->getHalfExtentsWithMargin(),
                    room = half - block->getWorldTransform().invXform(point).absolute();
    return room[room.minAxis()] > depth;
}

inline btVector3 random_direction(uint64_t *seed) {
    return bt(random_in(seed, -1, 1), random_in(seed, -1, 1), random_in(seed, -1, 1)).normalized();
}

inline void roam_among_blocks(amble_mode mode, uint64_t seed) {
    set_case("seed %d", int(seed));
    const int kind = int(seed % kinds);
    GhostHost host;
    host.tick = btScalar(1 / (30 * pow(2, int(random_in(&seed, 0, 3)))));
    random_in(&seed, 0, 1) < 0.5 ? host.add_mesh_floor() : host.add_floor();
    btRigidBody *blocks[24];
    for (btRigidBody *&block : blocks) {
        btBoxShape *shape =
            host.box(bt(random_in(&seed, 0.3, 2), random_in(&seed, 0.3, 2), random_in(&seed, 0.1, 1.5)));
        shape->setMargin(0);
        const btQuaternion turn(random_in(&seed, 0, 1) < 0.5 ? bt(0, 0, 1) : random_direction(&seed),
                                btScalar(random_in(&seed, 0, 3)));
        block = host.add(shape, bt(random_in(&seed, -5, 5), random_in(&seed, -5, 5), 0), 0, turn);
    }
    const btQuaternion tilt(random_direction(&seed), random_in(&seed, 0, 1) < 0.5 ? 0 : 1);
    btRigidBody *body = host.add(make_shape(host, kind), bt(0, 0, 4), 70, tilt);
    const actor who = lend(host, body, mode);
    for (int leg = 0; leg < 8; leg++) {
        const double heading = random_in(&seed, 0, 360), speed = random_in(&seed, 0.5, 5);
        const amble_vec3 way = norm(feet_of(who)) > 4 ? times(feet_of(who), -1 / norm(feet_of(who)))
                                                      : xyz(cos_deg(heading), sin_deg(heading), 0);
        walk(who, speed * way.x, speed * way.y);
        CHECK_OK(amble_character_set_facing(who.world, who.id, way));
        for (int tick = 0; tick < int(1 / host.tick); tick++) {
            const amble_state before = state_of(who);
            host.step();
            const amble_state now = state_of(who);
            const amble_vec3 moved = minus(now.position, before.position);
            const btVector3 toward = random_direction(&seed);
            const btVector3 point =
                body->getWorldTransform() * static_cast<btConvexShape *>(body->getCollisionShape())
                                                ->localGetSupportVertexNonVirtual(toward);
            for (const btRigidBody *block : blocks)
                if (!CHECK(!is_within(block, point, TOUCH))) return;
            if (!CHECK(now.position.z > -TOUCH) || !CHECK(!now.crushed)) return;
            // What falls short on level ground touches something, as the tick begins or as it ends.
            const bool is_level = is_grounded(who) && before.ground.state == AMBLE_WALKABLE &&
                                  now.position.z < TOUCH && before.position.z < TOUCH;
            if (is_level && tick > 0 && norm(moved) < 0.9 * speed * hypot(way.x, way.y) * host.tick &&
                !CHECK(before.contact_count > 1 || now.contact_count > 1))
                return;
        }
    }
    walk(who, 0, 0);
    host.run(2);
    const amble_vec3 rested = feet_of(who);
    host.run(0.5);
    CHECK(is_grounded(who));
    CHECK_VEC(feet_of(who), rested, 1e-6);
    CHECK_OK(amble_character_destroy(who.world, who.id));
}

inline void the_laws_hold_among_random_blocks(amble_mode mode) {
    for (uint64_t seed = 1; seed <= 18; seed++) roam_among_blocks(mode, uint64_t(1000) * mode + seed);
}

// ---- Through the drop-in. ----

inline void the_drop_in_can_move_the_true_shape() {
    EACH_KIND(kind) SWEEP(spin, 0, 1) {
        GhostHost host;
        host.add_floor();
        host.add_wall(3);
        DropIn *player = host.add_player(bt(0, 0, 2), make_shape(host, kind));
        player->setAmbleMoveTrueShape(true);
        player->setAngularVelocity(bt(0, 0, spin));
        host.run(1);
        CHECK_NEAR(where(player).x, 0, 1e-3);
        CHECK_NEAR(where(player).y, 0, 1e-3);
        host.walk(player, 3);
        host.run(2);
        player->setAngularVelocity(bt(0, 0, 0));
        host.run(0.1);
        CHECK_OK(player->getAmbleStatus());
        CHECK(player->onGround());
        CHECK_NEAR(reach_of(player->getGhostObject(), bt(0, 0, -1)), 0, snug);
        CHECK_NEAR(reach_of(player->getGhostObject(), bt(1, 0, 0)), 3, snug);
    }
}

inline void a_true_box_stays_on_a_ledge_that_its_capsule_falls_from() {
    SWEEP(is_true, 0, 1) {
        GhostHost host;
        host.add(host.box(bt(4, 4, 1)), bt(-2, 0, -0.5));
        DropIn *player = host.add_player(bt(0.4, 0, 0.81), make_shape(host, box));
        player->setAmbleMoveTrueShape(is_true != 0);
        host.run(1);
        CHECK(player->onGround() == (is_true != 0));
        player->setAmbleMoveTrueShape(false);
        host.run(1);
        CHECK_OK(player->getAmbleStatus());
        CHECK(!player->onGround());
    }
}

inline void true_shapes_meet_each_other_as_they_are() {
    SWEEP(is_capsule, 0, 1) {
        GhostHost host;
        host.add_floor();
        DropIn *walker =
                   host.add_player(bt(0, 0, 1), is_capsule != 0 ? host.capsule() : make_shape(host, box)),
               *stander = host.add_player(bt(2, 0, 1), make_shape(host, box));
        for (DropIn *each : {walker, stander}) each->setAmbleMoveTrueShape(true);
        host.walk(walker, 3);
        host.run(2);
        CHECK_NEAR(where(stander).x, 2, snug);
        CHECK_NEAR(reach_of(walker->getGhostObject(), bt(1, 0, 0)), 1.5, snug);
    }
}

inline void a_true_shape_does_not_shove_a_character_of_the_other_kind() {
    EACH_KIND(kind) SWEEP(is_capsule, 0, 1) {
        GhostHost host;
        host.add_floor();
        const actor stander = wear(host, make_shape(host, kind), AMBLE_KINEMATIC);
        CHECK_OK(amble_character_set_facing(stander.world, stander.id, xyz(1, 0.3, 0)));
        DropIn *walker =
            host.add_player(bt(-2, -0.1, 1), is_capsule != 0 ? host.capsule() : make_shape(host, box));
        walker->setAmbleMoveTrueShape(true);
        host.walk(walker, 2);
        host.run(1.5);
        CHECK(where(walker).x < 0.9);
        CHECK_VEC(feet_of(stander), xyz(0, 0, 0), TOUCH);
    }
}

inline void a_true_shape_does_not_shove_a_built_in_one() {
    SWEEP(shape, AMBLE_CYLINDER, AMBLE_BOX, AMBLE_LYING_CAPSULE) SWEEP(keeps_contacts, 0, 1) {
        set_case("shape %g, contacts %g", shape, keeps_contacts);
        GhostHost host;
        host.add_floor();
        amble_settings settings = amble_default_settings(1);
        settings.shape = uint32_t(shape);
        settings.keep_static_contacts = keeps_contacts != 0;
        const actor stander = spawn(host.world, AMBLE_KINEMATIC, xyz(0, 0, 0), &settings);
        CHECK_OK(amble_character_set_facing(stander.world, stander.id, xyz(1, 0.3, 0)));
        DropIn *walker = host.add_player(bt(-2, 0, 1), host.box(bt(0.6, 2, 1.6)));
        walker->setAmbleMoveTrueShape(true);
        host.walk(walker, 2);
        host.run(1.5);
        CHECK_NEAR(reach_of(walker->getGhostObject(), bt(1, 0, 0)), -reach_of(body_of(stander), bt(-1, 0, 0)),
                   0.02);
        CHECK_VEC(feet_of(stander), xyz(0, 0, 0), TOUCH);
    }
}

inline void a_true_shape_that_turns_about_any_origin_rides_a_platform() {
    EACH_KIND(kind) {
        GhostHost host;
        btRigidBody *platform = host.add_kinematic(host.box(bt(8, 8, 1)), bt(0, 0, -0.5));
        DropIn *player = host.add_player(bt(0, 0, 1), make_shape(host, kind));
        player->setAmbleMoveTrueShape(true);
        host.run(1);
        player->setAngularVelocity(bt(0, 0, 2));
        for (int tick = 0; tick < 60; tick++) {
            platform->getWorldTransform().getOrigin() += bt(2, 0, -1) * host.tick;
            host.step();
            if (!CHECK(player->onGround())) break;
        }
        CHECK_NEAR(where(player).x, 2, 0.001);
        CHECK_NEAR(where(player).y, 0, 0.001);
    }
}

struct CountedCylinder : btCylinderShapeZ {
    using btCylinderShapeZ::btCylinderShapeZ;
    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &direction) const override {
        questions++;
        return btCylinderShapeZ::localGetSupportingVertexWithoutMargin(direction);
    }
    mutable int questions = 0;
};

// The host may have deleted it.
inline void a_true_shape_that_was_replaced_is_not_used_again() {
    SWEEP(is_convex, 0, 1) {
        GhostHost host;
        host.add_floor();
        auto *old = host.make<CountedCylinder>(bt(0.3, 0.3, 0.9));
        DropIn *player = host.add_player(bt(0, 0, 1), old);
        player->setAmbleMoveTrueShape(true);
        host.run(0.5);
        btCollisionShape *replacement = host.box(bt(0.6, 0.6, 1));
        player->getGhostObject()->setCollisionShape(is_convex != 0 ? replacement : host.make<btEmptyShape>());
        host.bullet->getPairCache()->cleanProxyFromPairs(player->getGhostObject()->getBroadphaseHandle(),
                                                         host.bullet->getDispatcher());
        old->questions = 0;
        for (int frame = 0; frame < 2; frame++) {
            const auto ignore_line = [](void *, amble_vec3, amble_vec3, amble_vec3) {};
            CHECK_OK(amble_world_debug_draw(player->getAmbleWorld(), ignore_line, nullptr));
            host.step();
        }
        CHECK_EQUAL(old->questions, 0);
    }
}

const test_case tests[] = {IN_BOTH_MODES(it_stands_walks_and_stops_by_its_own_outline),
                           IN_BOTH_MODES(the_step_limit_is_exact),
                           IN_BOTH_MODES(the_slope_limit_is_exact),
                           IN_BOTH_MODES(a_lent_body_keeps_its_place_and_its_tilt),
                           ONCE(a_cylinder_stands_on_its_own_axis),
                           ONCE(a_shape_that_is_scaled_to_under_its_margin_keeps_its_size),
                           IN_BOTH_MODES(a_crouch_squashes_it_and_waits_for_room),
                           IN_BOTH_MODES(it_changes_to_a_built_in_shape_and_back),
                           IN_BOTH_MODES(it_pushes_crates_and_meets_other_characters),
                           IN_BOTH_MODES(it_replays_and_moves_to_another_world),
                           IN_BOTH_MODES(static_contacts_are_kept_for_every_shape),
                           ONCE(debug_drawing_shows_its_outline),
                           IN_BOTH_MODES(the_laws_hold_among_random_blocks),
                           ONCE(the_drop_in_can_move_the_true_shape),
                           ONCE(a_true_box_stays_on_a_ledge_that_its_capsule_falls_from),
                           ONCE(true_shapes_meet_each_other_as_they_are),
                           ONCE(a_true_shape_does_not_shove_a_character_of_the_other_kind),
                           ONCE(a_true_shape_does_not_shove_a_built_in_one),
                           ONCE(a_true_shape_that_turns_about_any_origin_rides_a_platform),
                           ONCE(a_true_shape_that_was_replaced_is_not_used_again),
                           END_OF_TESTS};

} // namespace lent_shapes
