#include "tests/property/clutter.h"

static bool chance(uint64_t *seed, double share) { return random_in(seed, 0, 1) < share; }

static double spread_between(uint64_t *seed, double low, double high) {
    return exp(random_in(seed, log(low), log(high)));
}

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

static amble_vec3 spot_in_room(uint64_t *seed, double highest) {
    amble_vec3 spot = random_vec(seed, 5.5);
    spot.z = random_in(seed, 0, highest);
    return spot;
}

static void add_stairs(room *drawn, uint64_t *seed) {
    amble_vec3 foot = spot_in_room(seed, 0);
    amble_quat turn = turn_about(xyz(0, 0, 1), random_in(seed, 0, 360));
    double rise = random_in(seed, 0.05, 0.45), tread = random_in(seed, 0.04, 0.5);
    for (int i = 0; i < 5; i++)
        add_box(drawn, plus(foot, turned(turn, xyz(i * tread / 2, 0, (i + 0.5) * rise))),
                xyz(2.5 - i * tread, 2, rise), turn);
}

static void add_junk(room *drawn, uint64_t *seed) {
    amble_vec3 centre = spot_in_room(seed, chance(seed, 0.7) ? 0.5 : 3), size;
    size.x = spread_between(seed, 0.1, 4);
    size.y = spread_between(seed, 0.1, 4);
    size.z = spread_between(seed, 0.02, 2);
    amble_quat turn =
        chance(seed, 0.6) ? random_turn(seed) : turn_about(xyz(0, 0, 1), random_in(seed, 0, 360));
    thing *junk = add_box(drawn, centre, size, turn);
    junk->kind = (thing_kind)random_in(seed, 0, TRIANGLE + 1);
    if (junk->kind == BALL || junk->kind == DRUM) junk->size.x = junk->size.y = junk->size.x / 2;
    for (int i = 0; i < 3; i++) junk->corners[i] = plus(junk->centre, random_vec(seed, 2 * drawn->scale));
}

static void add_moving_things(room *drawn, uint64_t *seed) {
    for (int i = 0; i < 3; i++) {
        amble_vec3 spot = spot_in_room(seed, 2);
        add_box(drawn, spot, xyz(2, 1, 2), random_turn(seed))->velocity =
            random_vec(seed, 1.5 * drawn->scale);
        spot = plus(spot_in_room(seed, 2), xyz(0, 0, 5));
        add_box(drawn, spot, xyz(1, 1, 1), random_turn(seed))->mass = spread_between(seed, 5, 500);
    }
}

static void add_cue(walker *who, double seconds, double rate, double heading, double speed, double jump,
                    amble_mode mode) {
    who->cues[who->cue_count++] =
        (cue){(int)(seconds * rate), xyz(speed * cos_deg(heading), speed * sin_deg(heading), 0), jump, mode};
}

static void write_script(const room *drawn, uint64_t *seed, walker *who) {
    double pace = sqrt(drawn->scale), seconds = 0;
    while (seconds < ROAM_SECONDS) {
        double heading = random_in(seed, 0, 360);
        double speed = chance(seed, 0.1) ? 0 : chance(seed, 0.05) ? 100 : spread_between(seed, 0.3, 10);
        double jump = chance(seed, 0.25) ? random_in(seed, 2, 7) : 0;
        add_cue(who, seconds, drawn->rate, heading, speed * pace, jump * pace,
                chance(seed, 0.5) ? AMBLE_DYNAMIC : AMBLE_KINEMATIC);
        seconds += random_in(seed, 0.1, 1.2);
    }
    for (int i = 0; i < 8; i++)
        add_cue(who, ROAM_SECONDS + i * ESCAPE_SECONDS / 8, drawn->rate, 135 * i, 4 * pace, 3 * pace,
                AMBLE_KINEMATIC);
}

static bool is_free_spot(const room *drawn, const walker *who) {
    double radius = who->settings.radius;
    for (const walker *other = drawn->walkers; other < who; other++)
        if (apart(other->feet, who->feet) < 3 * drawn->scale) return false;
    return clearance(drawn, plus(who->feet, xyz(0, 0, radius)),
                     plus(who->feet, xyz(0, 0, who->settings.height - radius)), 2 * radius) > radius;
}

static void draw_walker(room *drawn, uint64_t *seed, walker *who) {
    amble_settings *settings = &who->settings;
    *settings = amble_default_settings(1);
    settings->height = HEIGHT * drawn->scale;
    settings->radius = settings->height * (chance(seed, 0.1) ? 0.5 : random_in(seed, 0.1, 0.3));
    settings->step_height = settings->height * (chance(seed, 0.1) ? 0 : random_in(seed, 0.05, 0.3));
    settings->slope_limit = random_in(seed, 20, 70);
    settings->min_tread *= drawn->scale;
    settings->flat_foot = chance(seed, 0.2);
    do who->feet = times(spot_in_room(seed, 5), drawn->scale * 0.9);
    while (!is_free_spot(drawn, who));
    write_script(drawn, seed, who);
}

void draw_room(uint64_t seed, room *drawn) {
    const double rates[] = {30, 60, 60, 144};
    *drawn = (room){.rate = rates[(int)random_in(&seed, 0, 4)]};
    drawn->scale = spread_between(&seed, 0.1, 5) / HEIGHT;
    drawn->lively = chance(&seed, 0.3);
    add_shell(drawn);
    for (int i = 0; i < 3; i++) add_stairs(drawn, &seed);
    for (int i = (int)random_in(&seed, 10, 60); i > 0; i--) add_junk(drawn, &seed);
    if (drawn->lively) add_moving_things(drawn, &seed);
    for (int i = 0; i < WALKERS; i++) draw_walker(drawn, &seed, &drawn->walkers[i]);
}

amble_vec3 box_corner(const thing *box, int index) {
    return xyz(box->size.x * (index & 1 ? 0.5 : -0.5), box->size.y * (index & 2 ? 0.5 : -0.5),
               box->size.z * (index & 4 ? 0.5 : -0.5));
}

static amble_shape_id shape_of(const fixture *f, const thing *it) {
    amble_vec3 corners[8];
    amble_shape_def hull = amble_default_shape_def(AMBLE_SHAPE_HULL);
    switch (it->kind) {
    case BOX: return box_shape(f, it->size);
    case BALL: return round_shape(f, AMBLE_SHAPE_SPHERE, it->size.x / 2, 0);
    case DRUM: return round_shape(f, AMBLE_SHAPE_CYLINDER, it->size.x / 2, it->size.z);
    case TRIANGLE: return mesh_shape(f, it->corners, 3, (const uint32_t[]){0, 1, 2}, 1);
    default:
        for (int i = 0; i < 8; i++) corners[i] = box_corner(it, i);
        hull.points = corners;
        hull.point_count = 8;
        hull.margin = HULL_MARGIN;
        return make_shape(f, &hull);
    }
}

void add_things(const fixture *f, const room *drawn) {
    for (const thing *it = drawn->things; it < drawn->things + drawn->thing_count; it++) {
        amble_body_type type = it->mass > 0   ? AMBLE_BODY_DYNAMIC
                               : is_fixed(it) ? AMBLE_BODY_STATIC
                                              : AMBLE_BODY_KINEMATIC;
        amble_body_def def =
            body_def(type, shape_of(f, it), it->kind == TRIANGLE ? xyz(0, 0, 0) : it->centre);
        if (it->kind != TRIANGLE) def.rotation = it->rotation;
        if (it->mass > 0) def.mass = it->mass;
        def.velocity = it->velocity;
        add_body(f, &def);
    }
}
