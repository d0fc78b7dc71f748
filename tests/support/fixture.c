#include "tests/support/fixture.h"

enum { MAX_OUTLINE = 16 };

actor spawn_from(amble_world *world, const amble_character_def *def) {
    actor who = {world, 0};
    const amble_settings settings = as_subject(def->settings ? *def->settings : amble_default_settings(1));
    amble_character_def shaped = *def;
    /* What the host brings keeps its own shape. */
    if (subject_shape() != AMBLE_CAPSULE && !def->body && !def->shape) shaped.settings = &settings;
    CHECK_OK(amble_character_create(world, &shaped, &who.id));
    return who;
}

actor spawn(amble_world *world, amble_mode mode, amble_vec3 feet, const amble_settings *settings) {
    amble_character_def def = amble_default_character_def();
    def.mode = mode;
    def.position = feet;
    def.settings = settings;
    return spawn_from(world, &def);
}

amble_state state_of(actor who) {
    AMBLE_SIZED(amble_state, state);
    CHECK_OK(amble_character_get_state(who.world, who.id, &state));
    return state;
}

amble_vec3 feet_of(actor who) { return state_of(who).position; }

bool is_grounded(actor who) { return state_of(who).ground.state == AMBLE_WALKABLE; }

void walk(actor who, double x, double y) { CHECK_OK(amble_character_move(who.world, who.id, xyz(x, y, 0))); }

void queue_jump(actor who, double speed) { CHECK_OK(amble_character_jump(who.world, who.id, speed, NULL)); }

amble_settings settings_of(actor who) {
    AMBLE_SIZED(amble_settings, settings);
    CHECK_OK(amble_character_get_settings(who.world, who.id, &settings));
    return settings;
}

void apply_settings(actor who, const amble_settings *settings) {
    const amble_settings shaped = as_subject(*settings);
    CHECK_OK(amble_character_set_settings(who.world, who.id, &shaped));
}

amble_world_stats stats_of(const amble_world *world) {
    AMBLE_SIZED(amble_world_stats, stats);
    CHECK_OK(amble_world_get_stats(world, &stats));
    return stats;
}

int drain_events(amble_world *world, amble_event_type type, amble_event *last) {
    AMBLE_SIZED(amble_event, event);
    if (last) *last = event;
    int count = 0;
    while (amble_world_next_event(world, &event).code == AMBLE_OK) {
        if (event.type != type) continue;
        count++;
        if (last) *last = event;
    }
    return count;
}

fixture open_fixture(double tick_rate, const amble_world_def *def) {
    fixture f = {.tick = 1 / tick_rate};
    CHECK_OK(amble_sim_create(def, &f.sim));
    f.world = amble_sim_world(f.sim);
    return f;
}

fixture open_on_floor(double tick_rate, bool mesh_blocks) {
    fixture f = open_fixture(tick_rate, NULL);
    f.mesh_blocks = mesh_blocks;
    add_floor(&f);
    return f;
}

void close_fixture(fixture *f) {
    CHECK_OK(amble_sim_destroy(f->sim));
    *f = (fixture){0};
}

int ticks_in(const fixture *f, double seconds) { return (int)lround(seconds / f->tick); }

void run_tick(const fixture *f) { CHECK_OK(amble_sim_step(f->sim, f->tick, 1)); }

void run_for(const fixture *f, double seconds) {
    for (int left = ticks_in(f, seconds); left > 0; left--) run_tick(f);
}

amble_shape_id make_shape(const fixture *f, const amble_shape_def *def) {
    amble_shape_id shape = 0;
    CHECK_OK(amble_sim_create_shape(f->sim, def, &shape));
    return shape;
}

amble_shape_id box_shape(const fixture *f, amble_vec3 extents) {
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_BOX);
    def.extents = extents;
    return make_shape(f, &def);
}

amble_shape_id round_shape(const fixture *f, amble_shape_type type, double radius, double height) {
    amble_shape_def def = amble_default_shape_def(type);
    def.radius = radius;
    def.height = height;
    return make_shape(f, &def);
}

amble_shape_id mesh_shape(const fixture *f, const amble_vec3 *points, size_t point_count,
                          const uint32_t *indices, size_t triangle_count) {
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_MESH);
    def.points = points;
    def.point_count = point_count;
    def.indices = indices;
    def.triangle_count = triangle_count;
    return make_shape(f, &def);
}

amble_body_def body_def(amble_body_type type, amble_shape_id shape, amble_vec3 centre) {
    amble_body_def def = amble_default_body_def();
    def.type = type;
    def.shape = shape;
    def.position = centre;
    return def;
}

amble_object add_body(const fixture *f, const amble_body_def *def) {
    amble_object body = 0;
    CHECK_OK(amble_sim_create_body(f->sim, def, &body));
    return body;
}

amble_object add_static(const fixture *f, amble_shape_id shape, amble_vec3 centre, amble_quat rotation) {
    amble_body_def def = body_def(AMBLE_BODY_STATIC, shape, centre);
    def.rotation = rotation;
    return add_body(f, &def);
}

amble_body_state body_state(const fixture *f, amble_object body) {
    AMBLE_SIZED(amble_body_state, state);
    CHECK_OK(amble_sim_get_body(f->sim, body, &state));
    return state;
}

/* Corner i of the outline gives points 2i, at `near_y`, and 2i + 1. Triangles face outward. */
static amble_shape_id prism_shape(const fixture *f, const double (*outline)[2], size_t count, double near_y,
                                  double far_y) {
    amble_vec3 points[2 * MAX_OUTLINE];
    uint32_t triangles[4 * MAX_OUTLINE][3];
    size_t made = 0;
    if (!CHECK(count <= MAX_OUTLINE)) return 0;
    for (size_t corner = 0; corner < count; corner++) {
        uint32_t i = (uint32_t)(2 * corner), next = (uint32_t)(2 * ((corner + 1) % count));
        points[i] = xyz(outline[corner][0], near_y, outline[corner][1]);
        points[i + 1] = xyz(outline[corner][0], far_y, outline[corner][1]);
        const uint32_t faces[4][3] = {
            {i, i + 1, next + 1}, {i, next + 1, next}, {0, i, next}, {1, next + 1, i + 1}};
        size_t face_count = i == 0 || next == 0 ? 2 : 4;
        memcpy(triangles[made], faces, face_count * sizeof faces[0]);
        made += face_count;
    }
    if (f->mesh_blocks) return mesh_shape(f, points, 2 * count, triangles[0], made);
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_HULL);
    def.points = points;
    def.point_count = 2 * count;
    def.margin = 0;
    return make_shape(f, &def);
}

amble_object add_prism(const fixture *f, const double (*outline)[2], size_t count) {
    return add_static(f, prism_shape(f, outline, count, -20, 20), xyz(0, 0, 0), no_turn());
}

/* Bullet rounds a box's edges by its margin, so a block has none: expected values need sharp edges. */
static amble_shape_id block_shape(const fixture *f, amble_vec3 extents) {
    amble_vec3 half = times(extents, 0.5);
    const double outline[4][2] = {{-half.x, -half.z}, {half.x, -half.z}, {half.x, half.z}, {-half.x, half.z}};
    if (f->mesh_blocks) return prism_shape(f, outline, 4, -half.y, half.y);
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_BOX);
    def.extents = extents;
    def.margin = 0;
    return make_shape(f, &def);
}

amble_object add_block(const fixture *f, amble_vec3 low, amble_vec3 high) {
    return add_static(f, block_shape(f, minus(high, low)), times(plus(low, high), 0.5), no_turn());
}

amble_object add_floor(const fixture *f) { return add_block(f, xyz(-100, -100, -1), xyz(100, 100, 0)); }

amble_object add_slope(const fixture *f, double degrees) {
    amble_quat tilt = turn_about(xyz(0, -1, 0), degrees);
    return add_static(f, block_shape(f, xyz(80, 80, 1)), turned(tilt, xyz(0, 0, -0.5)), tilt);
}

amble_vec3 feet_on_slope(double degrees, double x) {
    const double reach = extent_along(xyz(sin_deg(degrees), 0, -cos_deg(degrees)));
    return xyz(x, 0, x * tan_deg(degrees) + reach / cos_deg(degrees));
}

amble_object add_mover(const fixture *f, amble_vec3 centre, amble_vec3 extents, amble_vec3 velocity) {
    amble_body_def def = body_def(AMBLE_BODY_KINEMATIC, box_shape(f, extents), centre);
    def.velocity = velocity;
    return add_body(f, &def);
}

amble_object add_crate(const fixture *f, amble_vec3 centre, amble_vec3 extents, double mass) {
    amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, box_shape(f, extents), centre);
    def.mass = mass;
    return add_body(f, &def);
}

amble_object add_seesaw(const fixture *f, double length, double width) {
    amble_joint_def hinge = amble_default_joint_def();
    hinge.type = AMBLE_JOINT_HINGE;
    hinge.pivot = xyz(0, 0, 0.5);
    hinge.axis = xyz(0, 1, 0);
    hinge.a = add_crate(f, hinge.pivot, xyz(length, width, 0.1), 40);
    amble_joint_id joint = 0;
    CHECK_OK(amble_sim_create_joint(f->sim, &hinge, &joint));
    return hinge.a;
}

actor spawn_settled(const fixture *f, amble_mode mode, amble_vec3 feet, const amble_settings *settings) {
    actor who = spawn(f->world, mode, feet, settings);
    run_for(f, 0.25);
    return who;
}
