// Jolt's CharacterVirtual, with stairs and floor snapping. Each has an inner body, so that they meet each
// other.
#include "tests/benchmark/crowd.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <vector>

namespace {

using namespace JPH;

enum : ObjectLayer { scenery, walkers, layer_count };

constexpr float convex_radius = 0.005F;
constexpr float leaving_speed = 0.1F; // rising faster than this, a character is no longer standing
constexpr uint scratch_bytes = 64 << 20, most_pairs = 1024;

struct Layers : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return layer_count; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(layer); }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(BroadPhaseLayer /*layer*/) const override { return "layer"; }
#endif
};

struct Library {
    Library() {
        if (Factory::sInstance) return;
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
};

Vec3 to_jolt(Point point) { return {point.x, point.y, point.z}; }

// A heightfield goes in as a mesh too, so that every engine has exactly the same surface.
TriangleList triangles_of(const Level &level) {
    TriangleList triangles;
    for (size_t i = 0; i < level.corner_count; i += 3)
        triangles.push_back(
            {to_jolt(level.corners[i]), to_jolt(level.corners[i + 1]), to_jolt(level.corners[i + 2])});
    const int middle = level.side / 2;
    const auto sample = [&](int x, int y) {
        return Vec3(float(x - middle) * level.spacing, float(y - middle) * level.spacing,
                    level.heights[y * level.side + x]);
    };
    for (int y = 0; y + 1 < level.side; y++) {
        for (int x = 0; x + 1 < level.side; x++) {
            triangles.push_back({sample(x, y), sample(x + 1, y), sample(x, y + 1)});
            triangles.push_back({sample(x + 1, y + 1), sample(x, y + 1), sample(x + 1, y)});
        }
    }
    return triangles;
}

// With its padding, it is the size of a walker. A box or a cylinder keeps Jolt's default rounding.
Ref<Shape> walker_shape(amble_character_shape shape, float padding) {
    const float radius = WALKER_RADIUS - padding, half_height = WALKER_HEIGHT / 2 - padding;
    if (shape == AMBLE_BOX) return new BoxShape(Vec3(radius, half_height, radius));
    if (shape == AMBLE_CYLINDER) return new CylinderShape(half_height, radius);
    return new CapsuleShape(WALKER_HEIGHT / 2 - WALKER_RADIUS, radius);
}

class JoltCrowd : Library {
  public:
    JoltCrowd(const Level &level, const CrowdOptions &options) {
        system.Init(uint(level.block_count + level.spawn_count + 1), 0, most_pairs, most_pairs, layers,
                    any_layer, any_pair);
        for (size_t i = 0; i < level.block_count; i++) add_block(level.blocks[i], level.blocks_are_hulls);
        const TriangleList triangles = triangles_of(level);
        if (!triangles.empty()) add_static(MeshShapeSettings(triangles), Vec3::sZero());

        CharacterVirtualSettings settings;
        settings.mShape = settings.mInnerBodyShape = walker_shape(options.shape, settings.mCharacterPadding);
        settings.mInnerBodyLayer = walkers;
        settings.mUp = up;
        settings.mMass = WALKER_MASS;
        settings.mMaxSlopeAngle = DegreesToRadians(WALKER_SLOPE_DEGREES);
        settings.mSupportingVolume = Plane(Vec3::sAxisY(), WALKER_HEIGHT / 2 - WALKER_RADIUS);
        const Quat upright = Quat::sFromTo(Vec3::sAxisY(), up);
        for (size_t i = 0; i < level.spawn_count; i++) {
            const RVec3 centre(to_jolt(level.spawns[i]) + up * WALKER_HEIGHT / 2);
            crowd.push_back(
                {new CharacterVirtual(&settings, centre, upright, &system), Vec3::sZero(), false});
        }
        stepping.mWalkStairsStepUp = up * WALKER_STEP_HEIGHT;
        stepping.mStickToFloorStepDown = -up * WALKER_STEP_HEIGHT;
        system.OptimizeBroadPhase();
    }

    void steer(size_t walker, float x, float y, bool jump) {
        crowd[walker].wanted = Vec3(x, y, 0);
        crowd[walker].jump = jump;
    }

    void tick() {
        for (Walker &walker : crowd) {
            CharacterVirtual &character = *walker.character;
            float rise = character.GetLinearVelocity().GetZ();
            if (character.GetGroundState() == CharacterBase::EGroundState::OnGround && rise < leaving_speed)
                rise = walker.jump ? WALKER_JUMP_SPEED : 0;
            walker.jump = false;
            character.SetLinearVelocity(walker.wanted + up * (rise - GRAVITY * TICK_SECONDS));
            character.ExtendedUpdate(TICK_SECONDS, -up * GRAVITY, stepping, {}, {}, {}, {}, scratch);
        }
        system.Update(TICK_SECONDS, 1, &scratch, &jobs);
    }

    Point feet(size_t walker) const {
        const RVec3 centre = crowd[walker].character->GetPosition();
        return {float(centre.GetX()), float(centre.GetY()), float(centre.GetZ()) - WALKER_HEIGHT / 2};
    }

  private:
    struct Walker {
        Ref<CharacterVirtual> character;
        Vec3 wanted;
        bool jump;
    };

    void add_static(const ShapeSettings &shape, Vec3 position) {
        system.GetBodyInterface().CreateAndAddBody(
            {shape.Create().Get(), RVec3(position), Quat::sIdentity(), EMotionType::Static, scenery},
            EActivation::DontActivate);
    }

    void add_block(const Block &block, bool as_hull) {
        const AABox box(to_jolt(block.low), to_jolt(block.high));
        if (!as_hull) return add_static(BoxShapeSettings(box.GetExtent(), convex_radius), box.GetCenter());
        Array<Vec3> corners;
        for (int corner = 0; corner < 8; corner++)
            corners.push_back(box.GetExtent() *
                              Vec3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
        add_static(ConvexHullShapeSettings(corners, convex_radius), box.GetCenter());
    }

    const Vec3 up = Vec3::sAxisZ();
    Layers layers;
    ObjectVsBroadPhaseLayerFilter any_layer;
    ObjectLayerPairFilter any_pair;
    TempAllocatorImpl scratch{scratch_bytes};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    CharacterVirtual::ExtendedUpdateSettings stepping;
    std::vector<Walker> crowd;
};

} // namespace

const Controller jolt_controller = controller_of<JoltCrowd>();
