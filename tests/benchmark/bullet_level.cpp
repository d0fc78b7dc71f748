#include "tests/benchmark/bullet_level.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include <algorithm>
#include <cstdlib>

namespace {

constexpr btScalar hull_margin = 0.001F; // Bullet's own would make every hull 4 cm larger than its box

uint64_t allocation_count = 0;

void *counted_allocate(size_t size) {
    allocation_count++;
    return std::malloc(size);
}

} // namespace

uint64_t bullet_allocations(void) {
    btAlignedAllocSetCustom(counted_allocate, std::free);
    return allocation_count;
}

BulletLevel::BulletLevel(const Level &level) {
    world.setGravity({0, 0, -GRAVITY});
    world.setForceUpdateAllAabbs(false);
    for (size_t i = 0; i < level.block_count; i++) add_block(level.blocks[i], level.blocks_are_hulls);
    if (level.heights) add_heightfield(level);
    for (size_t i = 0; i < level.corner_count; i += 3)
        triangles.addTriangle(to_bullet(level.corners[i]), to_bullet(level.corners[i + 1]),
                              to_bullet(level.corners[i + 2]));
    if (level.corners) add_static(new btBvhTriangleMeshShape(&triangles, true), {0, 0, 0});
}

void BulletLevel::add_static(btCollisionShape *shape, const btVector3 &position) {
    shapes.emplace_back(shape);
    btRigidBody *body = keep(new btRigidBody(0, nullptr, shape));
    body->getWorldTransform().setOrigin(position);
    world.addRigidBody(body);
}

void BulletLevel::add_block(const Block &block, bool as_hull) {
    const btVector3 half = (to_bullet(block.high) - to_bullet(block.low)) / 2;
    const btVector3 centre = to_bullet(block.low) + half;
    if (!as_hull) return add_static(new btBoxShape(half), centre);
    auto *hull = new btConvexHullShape;
    hull->setMargin(hull_margin);
    for (int corner = 0; corner < 8; corner++)
        hull->addPoint(half * btVector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
    add_static(hull, centre);
}

void BulletLevel::add_heightfield(const Level &level) {
    heights.assign(level.heights, level.heights + size_t(level.side) * level.side);
    const auto [low, high] = std::minmax_element(heights.begin(), heights.end());
    auto *field = new btHeightfieldTerrainShape(level.side, level.side, heights.data(), 1, *low, *high, 2,
                                                PHY_FLOAT, false);
    field->setLocalScaling({level.spacing, level.spacing, 1});
    add_static(field, {0, 0, (*low + *high) / 2});
}

void BulletLevel::drop_pairs() {
    struct DropAll : btOverlapCallback {
        bool processOverlap(btBroadphasePair & /*pair*/) override { return true; }
    } drop_all;
    broadphase.getOverlappingPairCache()->processAllOverlappingPairs(&drop_all, &dispatcher);
}
