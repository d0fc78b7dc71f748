// Makes a character of a rigid body that you own. It stays a real body, which Bullet's impulses move.
#include "check.h"
#include "game.hpp"

#include <amble/bullet.hpp>

int main() {
    Game game;
    btCapsuleShape capsule(btScalar(0.4), 1);
    btRigidBody body(80, nullptr, &capsule);
    body.getWorldTransform().setOrigin(btVector3(0, btScalar(0.9), 0));
    game.physics.addRigidBody(&body);

    amble_world *world;
    check(amble::adopt(&game.physics, &world));
    amble_character_def def = amble_default_character_def();
    def.body = &body; // gives the size, the mass and the position
    def.up = {0, 1, 0};
    def.mode = AMBLE_DYNAMIC;
    amble_character_id player;
    check(amble_character_create(world, &def, &player));

    check(amble_character_move(world, player, {4, 0, 0}));
    game.run(60);
    body.applyCentralImpulse(btVector3(0, 0, 400)); // 5 m/s sideways, which fades
    game.run(60);
    const btVector3 centre = body.getWorldTransform().getOrigin();
    printf("The body is at (%.2f, %.2f, %.2f)\n", centre.x(), centre.y(), centre.z());

    check(amble_world_destroy(world)); // hands the body back
    game.physics.removeRigidBody(&body);
    return centre.x() > 7 && centre.y() > 1.19 && centre.z() > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
