#include "tests/portability/scenes.h"

#include "amble/moves/dash.h"
#include "amble/moves/glide.h"
#include "amble/moves/ledge_hang.h"
#include "amble/moves/mantle.h"
#include "amble/moves/quake.h"
#include "amble/moves/slide.h"
#include "amble/moves/wall_jump.h"
#include "amble/moves/wall_run.h"
#include "amble/moves/wall_slide.h"
#include "tests/game/last_pose.h"
#include "tests/game/rig.h"
#include "tests/portability/bullet_shape.h"

#define YARD 7.0 /* from the middle to each wall */

enum { SHAPE_COUNT = AMBLE_LENT_SHAPE + 1, CHARACTER_GROUP = 32, HILL_SIDE = 6 };

static amble_quat heading(double radians) {
    return (amble_quat){0, 0, amble_sin(radians / 2), amble_cos(radians / 2)};
}

static amble_quat any_turn(uint64_t *seed) {
    const amble_vec3 axis = random_vec(seed, 1);
    return (amble_quat){axis.x, axis.y, axis.z, 0.5};
}

static void add_walls_and_ledges(fixture *f) {
    f->mesh_blocks = true;
    add_floor(f);
    add_block(f, xyz(YARD, -YARD, 0), xyz(YARD + 1, YARD, 30));
    add_block(f, xyz(-YARD, YARD, 0), xyz(YARD, YARD + 1, 30));
    for (int i = 0; i < 4; i++) add_block(f, xyz(3, 4 + 0.3 * i, 0), xyz(YARD, YARD, 0.2 * (i + 1)));
    add_block(f, xyz(-3, 5.5, 0), xyz(2, YARD, 2.4));
    f->mesh_blocks = false;
    add_block(f, xyz(-YARD - 1, -YARD, 0), xyz(-YARD, YARD, 30));
    add_block(f, xyz(-YARD, -YARD - 1, 0), xyz(YARD, -YARD, 30));
    add_block(f, xyz(-4, -YARD, 0), xyz(2, -6, 2.2));
    const double ramp[3][2] = {{-YARD, 0}, {-5, 0}, {-YARD, 1.2}};
    add_prism(f, ramp, 3);
}

/* One of each kind of shape that the walls do not have. */
static void add_clutter(const fixture *f) {
    uint64_t seed = 3;
    amble_shape_id shapes[6];
    shapes[0] = box_shape(f, xyz(1.5, 1, 0.8));
    shapes[1] = round_shape(f, AMBLE_SHAPE_SPHERE, 0.7, 0);
    shapes[2] = round_shape(f, AMBLE_SHAPE_CYLINDER, 0.6, 1);
    shapes[3] = round_shape(f, AMBLE_SHAPE_CAPSULE, 0.3, 2);
    shapes[4] = round_shape(f, AMBLE_SHAPE_CONE, 0.7, 1.2);
    const amble_shape_child children[] = {{shapes[0], {0, 0, 0}, heading(1)},
                                          {shapes[3], {0.5, 0, 0}, heading(0)}};
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_COMPOUND);
    def.children = children;
    def.child_count = COUNT_OF(children);
    shapes[5] = make_shape(f, &def);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const amble_vec3 centre = random_vec(&seed, YARD - 2);
        add_static(f, shapes[i], xyz(centre.x, centre.y, 0), any_turn(&seed));
    }

    double heights[HILL_SIDE * HILL_SIDE];
    for (size_t i = 0; i < COUNT_OF(heights); i++) heights[i] = random_in(&seed, -0.1, 0.35);
    def = amble_default_shape_def(AMBLE_SHAPE_HEIGHTFIELD);
    def.heights = heights;
    def.columns = def.rows = HILL_SIDE;
    def.spacing = 0.6;
    add_static(f, make_shape(f, &def), xyz(-3, -3.5, 0), heading(0));
}

static void add_surfaces(const fixture *f) {
    amble_surface belt = amble_default_surface(), ice = belt, ladder = medium_surface(AMBLE_LADDER),
                  water = medium_surface(AMBLE_WATER);
    belt.velocity = water.velocity = xyz(-1, 0.5, 0);
    ice.slipperiness = 0.7;
    add_volume(f, xyz(-4, 3.5, 0), xyz(-1, 5, 0.1), &belt);
    add_volume(f, xyz(-1, 3.5, 0), xyz(2, 5, 0.05), &ice);
    add_volume(f, xyz(3, -YARD, 0), xyz(YARD, -3, 2.4), &water);
    add_volume(f, xyz(YARD - 0.2, -2, 0), xyz(YARD, 3, 4), &ladder);
}

/* Crates, damped balls, and a door on a hinge. */
static void add_loose_bodies(scene *s) {
    uint64_t seed = 9;
    const amble_shape_id ball = round_shape(&s->f, AMBLE_SHAPE_SPHERE, 0.4, 0);
    const amble_shape_id crate = box_shape(&s->f, xyz(0.8, 0.8, 0.8));
    for (int i = 1; i < LOOSE_COUNT; i++) {
        const amble_vec3 centre = random_vec(&seed, YARD - 2);
        amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, i % 3 ? crate : ball, xyz(centre.x, centre.y, 2));
        def.rotation = any_turn(&seed);
        def.mass = 5 * i;
        def.damping = def.spin_damping = i % 3 ? 0 : 0.03 * i;
        s->loose[i] = add_body(&s->f, &def);
    }
    amble_joint_def hinge = amble_default_joint_def();
    hinge.type = AMBLE_JOINT_HINGE;
    hinge.a = s->loose[0] = add_crate(&s->f, xyz(1, 0, 1.5), xyz(2, 0.1, 2), 30);
    hinge.pivot = xyz(0, 0, 1.5);
    hinge.low = -60;
    hinge.high = 60;
    amble_joint_id joint;
    CHECK_OK(amble_sim_create_joint(s->f.sim, &hinge, &joint));
}

/* A shuttle, a lift and a turntable. */
static void place_movers(const scene *s, int frame) {
    const double time = frame / s->plan->rate;
    const amble_vec3 centres[MOVER_COUNT] = {
        {2 * amble_sin(time), -2.5, 0.1}, {3.5, 1, 0.9 * amble_sin(1.3 * time)}, {-1.5, 1, 0}};
    const double turns[MOVER_COUNT] = {0, 0, 1.2 * time};
    for (int i = 0; i < MOVER_COUNT; i++)
        CHECK_OK(amble_sim_set_pose(s->f.sim, s->movers[i], centres[i], heading(turns[i])));
}

#define ADD_MOVE(move)                                                                                       \
    do {                                                                                                     \
        AMBLE_SIZED(amble_##move##_def, def);                                                                \
        CHECK_OK(amble_##move##_def_init(&def, 1));                                                          \
        CHECK_OK(amble_##move##_add(who.world, who.id, &def));                                               \
    } while (0)

static void add_moves(actor who, size_t number) {
    if (number % 3 == 0) ADD_MOVE(quake);
    ADD_MOVE(dash);
    ADD_MOVE(glide);
    ADD_MOVE(slide);
    ADD_MOVE(wall_slide);
    ADD_MOVE(wall_run);
    ADD_MOVE(wall_jump);
    if (number % 3 == 1) ADD_MOVE(mantle);
    ADD_MOVE(ledge_hang);
}

/* A hull that narrows toward its top. A body out of everyone's way holds it. */
static void *shape_to_lend(const fixture *f) {
    const amble_vec3 points[] = {{0.4, 0.3, -0.8}, {0.4, -0.3, -0.8}, {-0.4, 0.3, -0.8}, {-0.4, -0.3, -0.8},
                                 {0.2, 0, 0.8},    {-0.2, 0.15, 0.8}, {-0.2, -0.15, 0.8}};
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_HULL);
    def.points = points;
    def.point_count = COUNT_OF(points);
    return bullet_shape_of(add_static(f, make_shape(f, &def), xyz(0, 0, -50), heading(0)));
}

/* Each run of ten has every shape in both modes. Bullet's queries take only capsules. */
static void add_player(scene *s, size_t number) {
    const size_t row_length = 7, row = number / row_length, column = number % row_length;
    AMBLE_SIZED(amble_settings, settings);
    CHECK_OK(amble_settings_init(&settings, (amble_preset)(number % (s->plan->crowd ? 4 : 3)), 1));
    if (!s->plan->bullet_queries) settings.shape = (uint32_t)(number / 2 % SHAPE_COUNT);
    settings.length = 0.9;
    settings.pitch_with_ground = true;
    settings.pushes_characters = number % 3 == 0;
    settings.standable = settings.shape == AMBLE_LYING_CAPSULE;
    amble_character_def def = amble_default_character_def();
    def.settings = &settings;
    if (settings.shape == AMBLE_LENT_SHAPE) def.shape = shape_to_lend(&s->f);
    def.mode = (amble_mode)(number % 2);
    def.position = xyz(1.4 * (double)column - 4.2, 1.4 * (double)row - 4.2, 1.5);
    /* By chance alone, few would meet a ledge at the right height. */
    const bool at_ledge = s->plan->moves && row == 0;
    if (at_ledge) def.position = xyz(0.5 * (double)column - 2, -5.4, 1.4);
    def.group = CHARACTER_GROUP;
    def.mask = s->plan->crowd || s->plan->loose ? -1 : ~CHARACTER_GROUP;
    const actor who = s->players[number] = spawn_from(s->f.world, &def);
    if (s->plan->moves) add_moves(who, number);
    if (at_ledge) walk(who, 0, -2);
    if (!s->plan->loose) return;
    AMBLE_SIZED(amble_grapple_def, grapple);
    CHECK_OK(amble_grapple_def_init(&grapple, 1));
    CHECK_OK(amble_grapple_add(who.world, who.id, &grapple, amble_sim_bullet_world(s->f.sim),
                               &s->grapples[number]));
}

scene open_scene(const scene_plan *plan, int frame) {
    amble_world_def def = amble_default_world_def();
    def.bullet_queries = plan->bullet_queries;
    scene s = {.plan = plan, .f = open_fixture(plan->rate, &def)};
    add_walls_and_ledges(&s.f);
    add_clutter(&s.f);
    add_surfaces(&s.f);
    const amble_vec3 sizes[MOVER_COUNT] = {{3, 2.5, 0.4}, {2.5, 2.5, 0.4}, {4, 4, 0.5}};
    for (int i = 0; i < MOVER_COUNT; i++) s.movers[i] = add_mover(&s.f, xyz(0, 0, 0), sizes[i], xyz(0, 0, 0));
    place_movers(&s, frame);
    for (int i = 0; i < MOVER_COUNT; i++) forget_last_pose(s.movers[i]);
    if (plan->loose) add_loose_bodies(&s);
    for (size_t number = 0; number < plan->players; number++) add_player(&s, number);
    if (plan->drop_ins) s.drop_ins = add_drop_ins(s.f.sim, CHARACTER_GROUP);
    if (plan->navigated) CHECK_OK(amble_navigator_create(s.f.world, NULL, &s.navigator));
    for (size_t i = 0; plan->navigated && i < plan->players; i++) {
        const amble_trip trip = amble_default_trip(feet_of(s.players[plan->players - 1 - i]));
        CHECK_OK(amble_navigator_add(s.navigator, s.players[i].id));
        CHECK_OK(amble_navigator_go(s.navigator, s.players[i].id, &trip));
    }
    return s;
}

void close_scene(scene *s) {
    for (size_t i = 0; i < s->plan->players; i++) CHECK_OK(amble_grapple_remove(s->grapples[i]));
    CHECK_OK(amble_navigator_destroy(s->navigator));
    remove_drop_ins(s->drop_ins);
    close_fixture(&s->f);
}

static bool happens(const scene *s, uint64_t *seed, double each_second) {
    return random_in(seed, 0, s->plan->rate) < each_second;
}

static void steer(const scene *s, actor who, uint64_t *seed) {
    const amble_vec3 v = random_vec(seed, 1), way = minus(times(v, YARD + 3), feet_of(who));
    if (happens(s, seed, 0.8))
        CHECK_OK(amble_character_move(who.world, who.id, times(unit(xyz(way.x, way.y, v.z)), 5)));
    if (happens(s, seed, 0.2)) CHECK_OK(amble_character_drive(who.world, who.id, 1, v.y));
    if (happens(s, seed, 0.1)) CHECK_OK(amble_character_set_facing(who.world, who.id, xyz(v.x, v.y, 0)));
    if (happens(s, seed, 0.1)) walk(who, 0, 0);
}

static void leap_about(const scene *s, actor who, uint64_t *seed) {
    const amble_vec3 v = random_vec(seed, 1);
    const amble_locomotion locomotion = state_of(who).locomotion;
    const bool aloft = locomotion == AMBLE_FLYING || locomotion == AMBLE_NO_CLIP;
    if (happens(s, seed, 1.2)) CHECK_OK(amble_character_jump_to_height(who.world, who.id, 1 + v.z / 2));
    if (happens(s, seed, 0.2)) CHECK_OK(amble_character_release_jump(who.world, who.id));
    if (happens(s, seed, 0.1)) CHECK_OK(amble_character_displace(who.world, who.id, v, 0.21));
    if (happens(s, seed, 0.1)) CHECK_OK(amble_character_launch(who.world, who.id, times(v, 5)));
    if (happens(s, seed, 0.1)) CHECK_OK(amble_character_set_velocity(who.world, who.id, times(v, 5)));
    if (happens(s, seed, 0.1)) CHECK_OK(amble_character_correct(who.world, who.id, times(v, 0.1)));
    if (happens(s, seed, 0.4))
        CHECK_OK(amble_character_crouch(who.world, who.id, v.x < -0.3 ? 1 : 0, (amble_anchor)(v.y < 0)));
    if (happens(s, seed, aloft ? 6 : 0.1))
        CHECK_OK(amble_character_set_locomotion(who.world, who.id,
                                                aloft     ? AMBLE_WALKING
                                                : v.x < 0 ? AMBLE_FLYING
                                                          : AMBLE_NO_CLIP));
}

static void use_moves(const scene *s, actor who, uint64_t *seed) {
    const amble_vec3 v = random_vec(seed, 1);
    if (happens(s, seed, 0.2)) CHECK_OK(amble_dash_start(who.world, who.id, v));
    if (happens(s, seed, 0.5)) CHECK_OK(amble_glide_set(who.world, who.id, v.z > 0.5));
}

static void use_grapple(const scene *s, amble_grapple *grapple, uint64_t *seed) {
    const amble_vec3 v = random_vec(seed, 3);
    const amble_object crate = s->loose[1];
    if (happens(s, seed, 0.2)) CHECK_OK(amble_grapple_attach(grapple, 0, xyz(v.x, v.y, 6), 0));
    if (happens(s, seed, 0.1))
        CHECK_OK(amble_grapple_attach(grapple, crate, body_state(&s->f, crate).position, 0));
    AMBLE_SIZED(amble_rope, rope);
    CHECK_OK(amble_grapple_get_rope(grapple, &rope));
    if (happens(s, seed, 1) && rope.attached) CHECK_OK(amble_grapple_reel(grapple, 2));
    if (happens(s, seed, 0.4)) CHECK_OK(amble_grapple_release(grapple));
}

void play_scene(const scene *s, int frame) {
    if (s->navigator) CHECK_OK(amble_navigator_update(s->navigator, s->f.tick));
    for (size_t i = 0; !s->navigator && i < s->plan->players; i++) {
        uint64_t seed = (uint64_t)i << 32 | (uint32_t)frame;
        steer(s, s->players[i], &seed);
        if (!s->plan->crowd) leap_about(s, s->players[i], &seed);
        if (s->plan->moves) use_moves(s, s->players[i], &seed);
        if (s->plan->loose) use_grapple(s, s->grapples[i], &seed);
    }
    uint64_t seed = (uint64_t)frame;
    for (int i = 0; s->drop_ins && i < DROP_IN_COUNT; i++)
        if (happens(s, &seed, 3)) steer_drop_in(s->drop_ins, i, random_vec(&seed, 1));
    place_movers(s, frame + 1);
    CHECK_OK(amble_sim_step(s->f.sim, s->f.tick, s->plan->substeps));
}

saved save_trip(const scene *s, size_t player) {
    saved blob = {0};
    CHECK_OK(
        amble_navigator_save(s->navigator, s->players[player].id, blob.bytes, sizeof blob.bytes, &blob.size));
    return blob;
}
