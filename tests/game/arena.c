#include "tests/game/arena.h"

#include "tests/game/last_pose.h"
#include "tests/game/rig.h"

#define HALF_WIDTH 7.0

static void add_walls_and_stairs(fixture *f) {
    const double far = HALF_WIDTH;
    f->mesh_blocks = true;
    add_floor(f);
    add_block(f, xyz(far, -far, 0), xyz(far + 1, far, 30));
    add_block(f, xyz(-far, far, 0), xyz(far, far + 1, 30));
    for (int i = 0; i < 4; i++) add_block(f, xyz(2, 4 + 0.3 * i, 0), xyz(far, far, 0.2 * (i + 1)));
    f->mesh_blocks = false;
    add_block(f, xyz(-far - 1, -far, 0), xyz(-far, far, 30));
    add_block(f, xyz(-far, -far - 1, 0), xyz(far, -far, 30));
    const double ramp[3][2] = {{-far, 0}, {-4.5, 0}, {-far, 1.5}};
    add_prism(f, ramp, 3);
}

static void add_clutter(const fixture *f) {
    uint64_t seed = 5;
    const amble_shape_id shapes[] = {
        box_shape(f, xyz(1.5, 1, 0.8)), round_shape(f, AMBLE_SHAPE_SPHERE, 0.7, 0),
        round_shape(f, AMBLE_SHAPE_CYLINDER, 0.6, 1), round_shape(f, AMBLE_SHAPE_CAPSULE, 0.3, 2)};
    for (size_t i = 0; i < 3 * COUNT_OF(shapes); i++) {
        amble_vec3 centre = random_vec(&seed, HALF_WIDTH - 1);
        add_static(f, shapes[i % COUNT_OF(shapes)], xyz(centre.x, centre.y, 0), random_turn(&seed));
    }
}

static void add_surfaces(const fixture *f) {
    amble_surface belt = amble_default_surface(), ice = belt, ladder = medium_surface(AMBLE_LADDER),
                  water = medium_surface(AMBLE_WATER);
    belt.velocity = water.velocity = xyz(-1, 0.5, 0);
    ice.slipperiness = 0.7;
    add_volume(f, xyz(-3, 4, 0), xyz(1, 6, 0.1), &belt);
    add_volume(f, xyz(-4, -7, 0), xyz(0, -4, 0.05), &ice);
    add_volume(f, xyz(3, -7, 0), xyz(7, -3, 2.2), &water);
    add_volume(f, xyz(HALF_WIDTH - 0.2, -2, 0), xyz(HALF_WIDTH, 2, 3), &ladder);
}

/* A shuttle, a lift, a turntable and a fast sweeper. */
static void place_platforms(const arena *a, int frame) {
    double time = frame / a->plan.rate;
    const amble_vec3 centres[PLATFORM_COUNT] = {{2.5 * sin(time), -2.5, 0.1},
                                                {3.5, 1, 0.9 * sin(1.3 * time)},
                                                {-1.5, 1, 0},
                                                {5 * sin(1.7 * time), 3, 0.6}};
    const double turns[PLATFORM_COUNT] = {0, 0, 70 * time, 20 * time};
    for (int i = 0; i < PLATFORM_COUNT; i++)
        CHECK_OK(
            amble_sim_set_pose(a->f.sim, a->platforms[i], centres[i], turn_about(xyz(0, 0, 1), turns[i])));
}

void rewind_arena(const arena *a, int frame) {
    place_platforms(a, frame);
    for (int i = 0; i < PLATFORM_COUNT; i++) forget_last_pose(a->platforms[i]);
}

arena open_arena(arena_plan plan) {
    arena a = {.plan = plan, .f = open_fixture(plan.rate, NULL)};
    add_walls_and_stairs(&a.f);
    add_clutter(&a.f);
    add_surfaces(&a.f);
    const amble_vec3 sizes[PLATFORM_COUNT] = {{3, 2.5, 0.4}, {2.5, 2.5, 0.4}, {4, 4, 0.5}, {0.6, 0.6, 1}};
    for (int i = 0; i < PLATFORM_COUNT; i++)
        a.platforms[i] = add_mover(&a.f, xyz(0, 0, 0), sizes[i], xyz(0, 0, 0));
    rewind_arena(&a, 0);
    uint64_t seed = plan.seed;
    for (int i = 0; plan.crates && i < CRATE_COUNT; i++) {
        amble_vec3 centre = random_vec(&seed, HALF_WIDTH - 1);
        a.crates[i] = add_crate(&a.f, xyz(centre.x, centre.y, 1.5), xyz(0.8, 0.8, 0.8), 20);
    }
    AMBLE_SIZED(amble_settings, settings);
    CHECK_OK(amble_settings_init(&settings, (amble_preset)(plan.seed % (AMBLE_PRESET_PEDESTRIAN + 1)), 1));
    amble_vec3 start = random_vec(&seed, 4);
    a.who = spawn(a.f.world, plan.mode, xyz(start.x, start.y, 1.2), &settings);
    return a;
}

typedef enum act {
    MOVE,
    DRIVE = 5,
    STOP = 7,
    JUMP = 9,
    RELEASE = 12,
    DISPLACE,
    LAUNCH,
    CROUCH,
    FLY,
    CORRECT,
    ACT_COUNT
} act;

static amble_result give_input(actor who, uint64_t *seed) {
    const int choice = (int)random_in(seed, 0, ACT_COUNT);
    const amble_vec3 v = random_vec(seed, 1);
    if (choice < DRIVE) return amble_character_move(who.world, who.id, times(v, 6));
    if (choice < STOP) return amble_character_drive(who.world, who.id, v.x + 0.5, v.y);
    if (choice < JUMP) return amble_character_move(who.world, who.id, xyz(0, 0, 0));
    if (choice < RELEASE) return amble_character_jump_to_height(who.world, who.id, 1 + v.z / 2);
    switch (choice) {
    case RELEASE: return amble_character_release_jump(who.world, who.id);
    case DISPLACE: return amble_character_displace(who.world, who.id, v, 0.21);
    case LAUNCH: return amble_character_launch(who.world, who.id, times(v, 5));
    case CROUCH:
        return amble_character_resize(who.world, who.id, v.x < 0 ? 1 : HEIGHT, (amble_anchor)(v.y < 0));
    case FLY:
        return amble_character_set_locomotion(who.world, who.id, v.x > 0.7 ? AMBLE_FLYING : AMBLE_WALKING);
    default: return amble_character_correct(who.world, who.id, times(v, 0.1));
    }
}

void play_frame(const arena *a, int frame, bool alone) {
    const double inputs_a_second = 4;
    uint64_t seed = a->plan.seed << 32 | (uint32_t)frame;
    if (random_in(&seed, 0, a->plan.rate) < inputs_a_second) CHECK_OK(give_input(a->who, &seed));
    place_platforms(a, frame + 1);
    CHECK_OK(alone ? amble_character_step(a->who.world, a->who.id, a->f.tick)
                   : amble_sim_step(a->f.sim, a->f.tick, a->plan.substeps));
}

arena_plan numbered_plan(uint64_t seed, amble_mode mode) {
    const double rates[] = {30, 60, 240};
    return (arena_plan){.seed = seed, .rate = rates[seed % COUNT_OF(rates)], .substeps = 1, .mode = mode};
}

void record(const arena *a, saved *blobs, int frames) {
    blobs[0] = save(a->who);
    for (int frame = 0; frame < frames; frame++) {
        play_frame(a, frame, false);
        blobs[frame + 1] = save(a->who);
    }
}

bool replays(const arena *a, const saved *blobs, int from, int frames, bool alone) {
    rewind_arena(a, from);
    restore(a->who, &blobs[from]);
    for (int frame = from; frame < from + frames; frame++) {
        play_frame(a, frame, alone);
        saved now = save(a->who);
        if (!same_blob(&now, &blobs[frame + 1])) return false;
    }
    return true;
}

saved save(actor who) {
    saved blob = {0};
    CHECK_OK(amble_character_save(who.world, who.id, blob.bytes, sizeof blob.bytes, &blob.size));
    return blob;
}

void restore(actor who, const saved *blob) {
    CHECK_OK(amble_character_restore(who.world, who.id, blob->bytes, blob->size));
}

bool same_blob(const saved *a, const saved *b) {
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

void repair_checksum(unsigned char *bytes, size_t size) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    if (size < sizeof hash) return;
    for (size_t i = 0; i < size - sizeof hash; i++) hash = (hash ^ bytes[i]) * 16777619U;
    for (size_t i = 0; i < sizeof hash; i++) bytes[size - sizeof hash + i] = (unsigned char)(hash >> 8 * i);
}
