/* Draws a room. Each feature is in it or not by its own chance, so that all combinations come up. */
#include "tests/property/clutter.h"

static thing *add_box(room *drawn, amble_vec3 centre, amble_vec3 size, amble_quat rotation) {
    thing *box = &drawn->things[drawn->thing_count++];
    *box = (thing){.kind = BOX,
                   .centre = times(centre, drawn->scale),
                   .size = times(size, drawn->scale),
                   .rotation = rotation};
    return box;
}

/* The walls are thin, so that a walker would go through one rather than be pushed back out of it. */
static void add_shell(room *drawn) {
    for (int side = -1; side <= 1; side += 2) {
        add_box(drawn, xyz(6 * side, 0, 5), xyz(0.02, 13, 11), no_turn());
        add_box(drawn, xyz(0, 6 * side, 5), xyz(13, 0.02, 11), no_turn());
        add_box(drawn, xyz(0, 0, 5 + 5.01 * side), xyz(13, 13, 0.02), no_turn());
    }
}

amble_vec3 spot_in_room(uint64_t *seed, double highest) {
    amble_vec3 spot = random_vec(seed, 5.5);
    spot.z = random_in(seed, 0, highest);
    return spot;
}

static amble_quat any_heading(uint64_t *seed) { return turn_about(xyz(0, 0, 1), random_in(seed, 0, 360)); }

static void add_stairs(room *drawn, uint64_t *seed) {
    amble_vec3 foot = spot_in_room(seed, 0);
    amble_quat turn = any_heading(seed);
    double rise = random_in(seed, 0.05, 0.45), tread = random_in(seed, 0.04, 0.5);
    for (int i = 0; i < 5; i++)
        add_box(drawn, plus(foot, turned(turn, xyz(i * tread / 2, 0, (i + 0.5) * rise))),
                xyz(2.5 - i * tread, 2, rise), turn);
}

static void draw_kind(thing *it, uint64_t *seed, thing_kind last) {
    it->kind = (thing_kind)random_in(seed, 0, last + 1);
    if (it->kind == BALL || it->kind == DRUM || it->kind == CONE) it->size.x = it->size.y = it->size.x / 2;
    if (it->kind == BALL) it->size.z = it->size.x;
    it->inside_out = chance(seed, 0.5);
}

static thing *add_junk(room *drawn, uint64_t *seed) {
    amble_vec3 centre = spot_in_room(seed, chance(seed, 0.7) ? 0.5 : 3), size;
    size.x = spread_between(seed, 0.1, 4);
    size.y = spread_between(seed, 0.1, 4);
    size.z = spread_between(seed, 0.02, 2);
    thing *junk = add_box(drawn, centre, size, chance(seed, 0.6) ? random_turn(seed) : any_heading(seed));
    draw_kind(junk, seed, TRIANGLE);
    if (junk->kind != TRIANGLE) return junk;
    for (int i = 0; i < 3; i++) junk->corners[i] = random_vec(seed, 2 * drawn->scale);
    junk->size = times(xyz(4, 4, 4), drawn->scale);
    return junk;
}

static void add_mover_to(room *drawn, uint64_t *seed) {
    const amble_vec3 spot = spot_in_room(seed, 2);
    thing *mover = add_box(drawn, spot, xyz(2, 1, 2), chance(seed, 0.5) ? random_turn(seed) : no_turn());
    draw_kind(mover, seed, MESH);
    mover->velocity = random_vec(seed, 1.5 * drawn->scale);
    if (chance(seed, 0.5)) mover->velocity.z = 0;
    if (chance(seed, 0.3)) mover->spin = xyz(0, 0, random_in(seed, -60, 60));
}

/* Bullet would throw one that began inside something else, so it is dropped from a free spot. */
static void add_loose(room *drawn, uint64_t *seed, amble_vec3 near, double width, double mass) {
    const double reach = width * drawn->scale;
    amble_vec3 spot = plus(times(near, 0.6), random_vec(seed, 1.5)), at;
    spot.z = 0;
    do {
        spot.z += width / 2;
        at = times(spot, drawn->scale);
    } while (spot.z < 8 && clearance(drawn, is_solid, at, at, reach) < reach);
    thing *loose = add_box(drawn, spot, xyz(width, width, width * random_in(seed, 0.3, 1)), no_turn());
    loose->rotation = random_turn(seed);
    draw_kind(loose, seed, CONE);
    loose->mass = mass;
}

static void add_pool(room *drawn, uint64_t *seed) {
    const amble_vec3 spot = spot_in_room(seed, 0);
    const double width = random_in(seed, 3, 14), depth = random_in(seed, 0.5, 4);
    add_box(drawn, spot, xyz(width, width, 2 * depth), any_heading(seed))->medium = AMBLE_WATER;
}

static void add_ladder(room *drawn, uint64_t *seed) {
    const double height = random_in(seed, 1, 4);
    const amble_vec3 centre = plus(spot_in_room(seed, 0), xyz(0, 0, height / 2));
    const amble_quat turn = any_heading(seed);
    add_box(drawn, centre, xyz(1.5, 2, height), turn);
    add_box(drawn, plus(centre, turned(turn, xyz(0.85, 0, 0))), xyz(0.2, 1.5, height), turn)->medium =
        AMBLE_LADDER;
}

static int some(uint64_t *seed, double share, int most) {
    return chance(seed, share) ? (int)random_in(seed, 1, most + 1) : 0;
}

void draw_room(uint64_t seed, room *drawn) {
    const double rates[] = {20, 30, 60, 60, 60, 120, 144, HIGHEST_RATE};
    const bool shaped = seed >= FIRST_SHAPED_SEED;
    *drawn = (room){.shaped = shaped, .rate = rates[(int)random_in(&seed, 0, 8)]};
    drawn->scale = chance(&seed, 0.3) ? 1 : spread_between(&seed, 0.1, 5) / HEIGHT;
    add_shell(drawn);
    for (int i = 0; i < 3; i++) add_stairs(drawn, &seed);
    for (int i = (int)random_in(&seed, 10, 60); i > 0; i--) add_junk(drawn, &seed);
    for (int i = some(&seed, 0.25, 6); i > 0; i--) add_junk(drawn, &seed)->one_way = true;
    for (int i = some(&seed, 0.25, 1); i > 0; i--) add_pool(drawn, &seed);
    for (int i = some(&seed, 0.25, 3); i > 0; i--) add_ladder(drawn, &seed);
    for (int i = some(&seed, 0.25, 4); i > 0; i--) add_mover_to(drawn, &seed);
    const amble_vec3 heap = spot_in_room(&seed, 0);
    for (int i = some(&seed, 0.2, 4); i > 0; i--) {
        const double width = random_in(&seed, 0.5, 1.5);
        add_loose(drawn, &seed, heap, width, spread_between(&seed, 5, 500));
    }
    for (int i = some(&seed, 0.2, 8); i > 0; i--) {
        const double width = random_in(&seed, 0.1, 0.4);
        add_loose(drawn, &seed, heap, width, spread_between(&seed, 0.05, 5));
    }
    draw_walkers(drawn, &seed);
}
