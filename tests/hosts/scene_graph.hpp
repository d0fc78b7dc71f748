// A host with the habits of Panda3D: a scene graph's node wraps the controller, and collide masks live in the
// nodes.
#include "tests/hosts/player.hpp"

namespace scene_graph {

struct Node {
    unsigned into_mask;
};

inline bool masks_share_a_bit(const btCollisionObject &a, const btCollisionObject &b) {
    const auto *first = static_cast<const Node *>(a.getUserPointer()),
               *second = static_cast<const Node *>(b.getUserPointer());
    return first && second && (first->into_mask & second->into_mask);
}

struct Scene : GhostHost {
    Scene() {
        filter_pairs(*this, masks_share_a_bit);
        add_floor()->setUserPointer(make<Node>(Node{~0U}));
    }
};

// It is made before there is a scene.
struct CharacterNode : Node {
    CharacterNode() : Node{1}, controller(wear_shape(), &shape, btScalar(STEP_HEIGHT), bt(0, 0, 1)) {
        controller.setGravity(bt(0, 0, -GRAVITY));
    }

    btPairCachingGhostObject *wear_shape() {
        ghost.setUserPointer(static_cast<Node *>(this));
        ghost.setCollisionShape(&shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        return &ghost;
    }

    // On each frame the node turns the ghost, and walks it forward in its own frame.
    void run(Scene &scene, double seconds, double speed, double turn) {
        for (long left = lround(seconds / scene.tick); left > 0; left--) {
            btTransform pose = ghost.getWorldTransform();
            pose.setRotation(btQuaternion(bt(0, 0, 1), btScalar(turn) * scene.tick) * pose.getRotation());
            ghost.setWorldTransform(pose);
            controller.setWalkDirection(pose.getBasis() * bt(speed, 0, 0) * scene.tick);
            scene.step();
        }
    }

    btCylinderShapeZ shape{bt(0.4, 0.4, 0.9)};
    btPairCachingGhostObject ghost;
    DropIn controller;
};

inline void a_node_is_attached_later_turned_and_scaled() {
    CharacterNode node;
    node.ghost.setWorldTransform(placed(bt(0, 0, 1)));
    Scene scene;
    scene.add_wall(1)->setUserPointer(scene.make<Node>(Node{2}));
    scene.add_wall(2); // with no node
    scene.add_wall(4)->setUserPointer(scene.make<Node>(Node{3}));
    scene.attach(&node.controller);
    node.run(scene, 2, 3, 0);
    CHECK_VEC(where(&node.controller), xyz(3.6, 0, 0.9), snug);

    node.run(scene, 0.5, 0, HALF_TURN);
    node.run(scene, 1, 2, 0);
    CHECK_VEC(where(&node.controller), xyz(3.6, 2, 0.9), snug);
    CHECK_VEC(amble::from_bullet(node.ghost.getWorldTransform().getBasis().getColumn(0)), xyz(0, 1, 0), 1e-4);

    node.shape.setLocalScaling(bt(1.5, 1.5, 1.5));
    node.run(scene, 0.5, 0, 0);
    CHECK_VEC(where(&node.controller), xyz(3.4, 2, 1.35), snug);
    node.shape.setLocalScaling(bt(1, 1, 0.5));
    node.run(scene, 1.0 / 60, 0, 0);
    CHECK_VEC(where(&node.controller), xyz(3.4, 2, 0.45), snug);
    CHECK(node.controller.onGround());
}

inline void a_node_moves_to_another_scene_in_mid_jump() {
    CharacterNode node;
    node.ghost.setWorldTransform(placed(bt(0, 0, 0.9)));
    {
        Scene first;
        first.attach(&node.controller);
        node.run(first, 0.2, 1, 0);
        node.controller.jump(bt(0, 0, 5));
        node.run(first, 0.25, 1, 0);
        first.detach(&node.controller);
    }
    Scene second;
    second.attach(&node.controller);
    node.run(second, 0.25, 1, 0);
    CHECK_VEC(where(&node.controller), xyz(0.7, 0, 0.9 + 2.5 - GRAVITY / 8), snug);
}

const test_case tests[] = {ONCE(a_node_is_attached_later_turned_and_scaled),
                           ONCE(a_node_moves_to_another_scene_in_mid_jump), END_OF_TESTS};

} // namespace scene_graph
