/* Measures what is around a walker, for the checks to judge it by. */
#include "tests/property/laws.h"

/* Bullet's solver acts on bodies from about this far apart, in metres. */
static const double solver_range = 0.05;
/* A body with less than this share of a walker's mass never carries it. */
static const double litter_share = 0.1;

static double degrees_between(amble_quat a, amble_quat b) {
    const double chord = hypot(apart(xyz(a.x, a.y, a.z), xyz(b.x, b.y, b.z)), a.w - b.w),
                 other = hypot(norm(xyz(a.x + b.x, a.y + b.y, a.z + b.z)), a.w + b.w);
    return 4 * asin(fmin(chord, other) / 2) / to_radians(1);
}

/* Of its fastest point. Bullet also moves a body out of overlaps, with no velocity. */
static double speed_of(const thing *before, const thing *now, double rate) {
    const double speed = fmax(fmax(norm(before->velocity), norm(now->velocity)),
                              apart(before->centre, now->centre) * rate),
                 spin = fmax(fmax(norm(before->spin), norm(now->spin)),
                             degrees_between(before->rotation, now->rotation) * rate);
    return speed + to_radians(spin) * norm(now->size) / 2;
}

static void note_moving_thing(const play *game, const player *one, int index, nearby *near) {
    const thing *it = &game->scene.things[index];
    const double speed = speed_of(&game->before[index], it, game->scene.rate);
    const double path = fmax(apart(one->last.position, one->now.position), norm(one->move) * game->f.tick);
    const double reach = (it->mass > 0 ? solver_range : TOUCH) + speed * game->f.tick + path;
    /* A flat foot is held above what it stands on. */
    const bool underfoot = (stands(&one->now) && one->now.ground.object == game->bodies[index]) ||
                           (stands(&one->last) && one->last.ground.object == game->bodies[index]);
    if (!underfoot && gap_around(it, one, one->last.position, 2 * reach) > reach) return;
    near->fastest = fmax(near->fastest, speed);
    near->loose = near->loose || it->mass > 0;
    if (it->mass > 0 && it->mass < litter_share * one->settings->mass)
        near->litter_kick += speed * it->mass / (it->mass + one->settings->mass);
    else
        near->fastest_firm = fmax(near->fastest_firm, speed);
}

static void note_walker(const play *game, const player *one, const player *other, nearby *near) {
    const amble_vec3 way = minus(other->last.position, one->last.position);
    const double speed = fmax(fmax(norm(other->move), norm(other->last.velocity)),
                              apart(other->last.position, other->now.position) * game->scene.rate),
                 radii = girth_of(one->settings) + girth_of(other->settings),
                 closing = (speed + fmax(norm(one->move), norm(one->last.velocity))) * game->f.tick;
    if (sqrt(way.x * way.x + way.y * way.y) > 2 * radii + closing ||
        fabs(way.z) > one->settings->height + radii + closing)
        return;
    near->company = true;
    near->fastest = fmax(near->fastest, speed);
    near->fastest_firm = fmax(near->fastest_firm, speed);
}

nearby look_near(const play *game, const player *one) {
    const amble_settings *settings = one->settings;
    const double reach = 2 * TOUCH + (settings->flat_foot ? settings->radius + settings->step_height : 0);
    nearby near = {.wall_gap = reach, .mover_gap = reach, .solid_gap = reach};
    for (int i = 0; i < game->scene.thing_count; i++) {
        const thing *it = &game->scene.things[i];
        if (!is_solid(it)) continue;
        const double gap = gap_to(it, one, &one->now, one->now.position, reach);
        if (!is_fixed(it)) note_moving_thing(game, one, i, &near);
        if (gap >= reach) continue;
        near.solids_touched += gap <= TOUCH;
        near.solid_gap = fmin(near.solid_gap, gap);
        if (is_wall(it)) near.wall_gap = fmin(near.wall_gap, gap);
        if (is_fixed(it) || it->mass > 0) continue;
        if (gap_to(&game->before[i], one, &one->last, one->last.position, reach) > -DEEPEST)
            near.mover_gap = fmin(near.mover_gap, gap);
    }
    for (const player *other = game->players; other < game->players + game->scene.walker_count; other++)
        if (other != one) note_walker(game, one, other, &near);
    return near;
}
