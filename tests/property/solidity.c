/* Nothing passes through anything. */
#include "tests/property/laws.h"

static bool went_through(const play *game, const player *one) {
    const amble_vec3 half = xyz(0, 0, one->settings->height / 2), from = one->last.position,
                     to = one->now.position;
    const double moved = apart(from, to), radius = one->settings->radius;
    /* A shorter move ends in an overlap. A longer one may slide round a corner that its straight line cuts.
     */
    return moved > radius / 2 && moved < 2 * radius &&
           clearance(&game->scene, is_wall, plus(from, half), plus(to, half), DEEPEST) < DEEPEST / 10;
}

fault check_solidity(const play *game, const player *one, const nearby *near) {
    const amble_vec3 feet = one->now.position;
    const double wall = 6 * game->scene.scale;
    if (!(fabs(feet.x) < wall && fabs(feet.y) < wall && feet.z > -DEEPEST)) return LEFT_THE_ROOM;
    if (went_through(game, one)) return WENT_THROUGH;
    if (near->wall_gap < -DEEPEST) return SANK;
    /* A mover stops for nothing, so it does enter a walker that has something at its back. */
    if (near->mover_gap < -DEEPEST && near->solids_touched == 1 && !one->now.crushed &&
        one->now.contact_count < 2)
        return SANK_INTO_A_MOVER;
    return NO_FAULT;
}
