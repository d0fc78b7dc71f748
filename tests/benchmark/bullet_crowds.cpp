// Crowds of Bullet's own objects: btKinematicCharacterController or the drop-in, and upright rigid capsules.
#include "amble/kinematic_character_controller.hpp"
#include "tests/benchmark/bullet_level.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

namespace {

const btVector3 up(0, 0, 1);

// With Bullet's defaults, 4 and 20 cm, its characters sink into the ground and into walls.
constexpr btScalar sweep_penetration = 0.0001F, resting_penetration = 0.005F;

class CapsuleCrowd {
  public:
    explicit CapsuleCrowd(const Level &level) : bullet(level) {}

    Point feet(size_t walker) const {
        const btVector3 &centre = bodies[walker]->getWorldTransform().getOrigin();
        return {float(centre.x()), float(centre.y()), float(centre.z()) - WALKER_HEIGHT / 2};
    }

  protected:
    void place(btCollisionObject *body, Point feet) {
        body->setCollisionShape(&capsule);
        body->setWorldTransform(
            btTransform(btMatrix3x3::getIdentity(), to_bullet(feet) + up * WALKER_HEIGHT / 2));
        bodies.push_back(bullet.keep(body));
    }

    btCapsuleShapeZ capsule{WALKER_RADIUS, WALKER_HEIGHT - 2 * WALKER_RADIUS};
    btGhostPairCallback ghost_pairs;
    BulletLevel bullet;
    std::vector<btCollisionObject *> bodies;
};

// The drop-in, for a host that reads no manifolds with static objects.
struct LeanDropIn : amble::KinematicCharacterController {
    LeanDropIn(btPairCachingGhostObject *ghost, btConvexShape *shape, btScalar step_height,
               const btVector3 &upward)
        : KinematicCharacterController(ghost, shape, step_height, upward) {
        setAmbleKeepStaticContacts(false);
    }
};

template <class Kinematic> class KinematicCrowd : public CapsuleCrowd {
  public:
    KinematicCrowd(const Level &level, const CrowdOptions & /*options*/) : CapsuleCrowd(level) {
        btDiscreteDynamicsWorld &world = bullet.world;
        world.getPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        world.getDispatchInfo().m_allowedCcdPenetration = sweep_penetration;
        for (size_t i = 0; i < level.spawn_count; i++) {
            auto *ghost = new btPairCachingGhostObject;
            ghost->getWorldTransform().setIdentity();
            ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
            auto &controller =
                *controllers.emplace_back(new Kinematic(ghost, &capsule, WALKER_STEP_HEIGHT, up));
            controller.setGravity(world.getGravity());
            controller.setMaxSlope(btRadians(WALKER_SLOPE_DEGREES));
            controller.setMaxPenetrationDepth(resting_penetration);
            place(ghost,
                  level.spawns[i]); // last, as the controller turns the ghost to suit a capsule along y
            world.addCollisionObject(ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::AllFilter);
            world.addAction(&controller);
        }
    }

    void steer(size_t walker, float x, float y, bool jump) {
        Kinematic &controller = *controllers[walker];
        controller.setWalkDirection(btVector3(x, y, 0) * TICK_SECONDS);
        if (jump && controller.canJump()) controller.jump(up * WALKER_JUMP_SPEED);
    }

    void tick() { bullet.step(); }

  private:
    std::vector<std::unique_ptr<Kinematic>> controllers;
};

// No steps, slopes or ground sensing: the least that a dynamic character can cost.
class RigidCrowd : public CapsuleCrowd {
  public:
    RigidCrowd(const Level &level, const CrowdOptions & /*options*/)
        : CapsuleCrowd(level), wanted(level.spawn_count, Point{}) {
        for (size_t i = 0; i < level.spawn_count; i++) {
            auto *body = new btRigidBody(WALKER_MASS, nullptr, &capsule);
            body->setAngularFactor(0);
            body->setActivationState(DISABLE_DEACTIVATION);
            place(body, level.spawns[i]);
            bullet.world.addRigidBody(body);
        }
    }

    void steer(size_t walker, float x, float y, bool jump) {
        wanted[walker] = {x, y, 0};
        btRigidBody &body = *btRigidBody::upcast(bodies[walker]);
        if (jump && btFabs(body.getLinearVelocity().z()) < 1) body.setLinearVelocity(up * WALKER_JUMP_SPEED);
    }

    void tick() {
        for (size_t i = 0; i < bodies.size(); i++) {
            btRigidBody &body = *btRigidBody::upcast(bodies[i]);
            body.setLinearVelocity({wanted[i].x, wanted[i].y, body.getLinearVelocity().z()});
        }
        bullet.step();
    }

  private:
    std::vector<Point> wanted;
};

} // namespace

const Controller bullet_controller = controller_of<KinematicCrowd<btKinematicCharacterController>>();
const Controller drop_in = controller_of<KinematicCrowd<amble::KinematicCharacterController>>();
const Controller lean_drop_in = controller_of<KinematicCrowd<LeanDropIn>>();
const Controller rigid_capsules = controller_of<RigidCrowd>();
