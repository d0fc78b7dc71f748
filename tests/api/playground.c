#include "tests/api/playground.h"

static void add_terrain(const fixture *f, uint64_t *seed) {
    enum { side = 40 };
    double heights[side * side];
    for (int i = 0; i < side * side; i++) heights[i] = random_in(seed, -0.2, 0.2);
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_HEIGHTFIELD);
    def.heights = heights;
    def.columns = def.rows = side;
    add_static(f, make_shape(f, &def), xyz(0, 0, 0), no_turn());
}

playground open_playground(amble_mode mode, const amble_world_def *def) {
    playground p = {.f = open_fixture(60, def)};
    uint64_t seed = 71;
    add_terrain(&p.f, &seed);
    add_prism(&p.f, (const double[][2]){{2, 0}, {5, 0}, {3, 0.6}}, 3);
    add_block(&p.f, xyz(-4, -4, 0), xyz(-2, 2, 0.4));
    add_static(&p.f, round_shape(&p.f, AMBLE_SHAPE_CYLINDER, 0.4, 3), xyz(0, 3, 1), no_turn());
    add_static(&p.f, round_shape(&p.f, AMBLE_SHAPE_SPHERE, 0.6, 1.2), xyz(0, -3, 0), no_turn());
    add_crate(&p.f, xyz(0, 0, 1), xyz(0.8, 0.8, 0.8), 20);
    amble_body_def turntable =
        body_def(AMBLE_BODY_KINEMATIC, box_shape(&p.f, xyz(3, 3, 0.3)), xyz(-4, 5, 0.2));
    turntable.spin = xyz(0, 0, 60);
    add_body(&p.f, &turntable);
    for (int i = 0; i < CROWD_SIZE; i++) {
        int row = i / 8, column = i % 8;
        p.crowd[i] = spawn(p.f.world, i % 4 ? mode : (amble_mode)!mode,
                           xyz(1.5 * row - 5.25, 1.5 * column - 5.25, 1), NULL);
    }
    return p;
}

void play(playground *p) {
    for (int i = 0; i < CROWD_SIZE; i++) {
        double heading = 97 * i + 3 * p->tick;
        walk(p->crowd[i], 3 * cos_deg(heading), 3 * sin_deg(heading));
        if ((p->tick + 7 * i) % 120 == 0) queue_jump(p->crowd[i], 4);
    }
    run_tick(&p->f);
    p->tick++;
}
