/* Shapes, as the queries see them. */
#include "tests/sim/suite.h"

static const amble_vec3 WEDGE[] = {{-2, -2, 0}, {2, -2, 2}, {0, 2, 1}, {0, 0, -3}};
static const uint32_t TOP_OF_WEDGE[] = {0, 1, 2};
static const double HEIGHTS[] = {5, 6, 7, 7, 8, 9}; /* 7 + x / 2 + y */

static amble_shape_def example(amble_shape_type type, const amble_shape_child *child) {
    return (amble_shape_def){sizeof(amble_shape_def),
                             type,
                             .extents = {1, 2, 3},
                             .radius = 1,
                             .height = 4,
                             .normal = {-1, 0, 2},
                             .points = WEDGE,
                             .point_count = 4,
                             .indices = TOP_OF_WEDGE,
                             .triangle_count = 1,
                             .heights = HEIGHTS,
                             .columns = 3,
                             .rows = 2,
                             .spacing = 2,
                             .children = child,
                             .child_count = 1,
                             .margin = 0};
}

static void each_shape_is_where_its_def_says(void) {
    const double dome = sqrt(1 - 0.3 * 0.3);
    const double top_at_x_of_0_3[] = {1.5, dome, 1 + dome, 2, 0.8, 1.15, 0.15, 1.15, 7.15, 10 + dome};
    for (int type = AMBLE_SHAPE_BOX; type <= AMBLE_SHAPE_COMPOUND; type++) {
        set_case("type %d", type);
        amble_sim *sim = new_sim();
        const amble_shape_child child = {new_ball_shape(sim, 1), xyz(0, 0, 10), no_turn()};
        const amble_shape_def def = example((amble_shape_type)type, &child);
        amble_shape_id shape = 0;
        CHECK_OK(amble_sim_create_shape(sim, &def, &shape));
        const amble_object body = new_body(sim, AMBLE_BODY_STATIC, shape, xyz(100, 0, 1));
        AMBLE_SIZED(amble_hit, hit);
        CHECK_OK(amble_sim_ray(sim, xyz(100.3, 0, 21), xyz(100.3, 0, -9), NULL, &hit));
        CHECK_EQUAL(hit.object, body);
        CHECK_VEC(hit.point, xyz(100.3, 0, 1 + top_at_x_of_0_3[type]), 0.015);
        CHECK_NEAR(hit.distance, 20 - top_at_x_of_0_3[type], 0.015);
        CHECK(hit.normal.z > 0.2);
        amble_sim_destroy(sim);
    }
}

static void a_bad_shape_is_refused_by_name(void) {
    static const amble_vec3 not_finite[] = {{0, 0, 0}, {0, NAN, 0}, {1, 1, 1}, {2, 0, 0}};
    amble_sim *sim = new_sim();
    amble_shape_child child = {new_ball_shape(sim, 1), xyz(0, 0, 0), no_turn()};
    amble_shape_def def;
    amble_shape_id shape = 0;
#define REFUSES(kind, change, word)                                                                          \
    (def = example(AMBLE_SHAPE_##kind, &child), def.change,                                                  \
     CHECK_REFUSED(amble_sim_create_shape(sim, &def, &shape), AMBLE_INVALID_ARGUMENT, word))
    REFUSES(BOX, extents.y = 0, "extents.y");
    REFUSES(BOX, margin = 0.6, "margin");
    REFUSES(SPHERE, radius = NAN, "radius");
    REFUSES(CAPSULE, height = 1.9, "two radii");
    REFUSES(CONE, height = -1, "height");
    REFUSES(HULL, points = not_finite, "points");
    REFUSES(HULL, point_count = SIZE_MAX, "point_count");
    REFUSES(PLANE, normal = xyz(0, 0, 0), "normal");
    REFUSES(MESH, point_count = 2, "indices");
    REFUSES(HEIGHTFIELD, rows = 1, "rows");
    REFUSES(HEIGHTFIELD, columns = UINT32_MAX, "columns");
    REFUSES(COMPOUND, children = NULL, "children");
    CHECK_EQUAL(shape, 0);

    def = example(AMBLE_SHAPE_COMPOUND, &child);
    for (int depth = 0; depth < AMBLE_MAX_SHAPE_DEPTH; depth++)
        CHECK_OK(amble_sim_create_shape(sim, &def, &child.shape));
    CHECK_REFUSED(amble_sim_create_shape(sim, &def, &shape), AMBLE_INVALID_ARGUMENT, "nest");

    def = example(AMBLE_SHAPE_MESH, NULL);
    amble_body_def body = amble_default_body_def();
    body.type = AMBLE_BODY_DYNAMIC;
    CHECK_OK(amble_sim_create_shape(sim, &def, &body.shape));
    amble_object id = 0;
    CHECK_REFUSED(amble_sim_create_body(sim, &body, &id), AMBLE_UNSUPPORTED, "mesh");
    amble_sim_destroy(sim);
}

static void casts_obey_their_filter(void) {
    amble_sim *sim = new_sim();
    amble_body_def def = amble_default_body_def();
    def.shape = new_ball_shape(sim, 0.5);
    def.position.x = 2;
    def.sensor = true;
    amble_object sensor = 0;
    CHECK_OK(amble_sim_create_body(sim, &def, &sensor));
    const amble_object loose = new_ball(sim, AMBLE_BODY_DYNAMIC, xyz(4, 0, 0));
    const amble_object fixed = new_ball(sim, AMBLE_BODY_STATIC, xyz(6, 0, 0));
    const struct {
        amble_query_filter filter;
        amble_object first;
        double distance;
    } cases[] = {{amble_default_query_filter(), loose, 3.5},
                 {{sizeof(amble_query_filter), 1, -1, 0, true}, sensor, 1.5},
                 {{sizeof(amble_query_filter), 1, -1, loose, false}, fixed, 5.5},
                 {{sizeof(amble_query_filter), 1, 2, 0, false}, fixed, 5.5}};
    AMBLE_SIZED(amble_hit, hit);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_case("filter %zu", i);
        CHECK_OK(amble_sim_ray(sim, xyz(0, 0, 0), xyz(9, 0, 0), &cases[i].filter, &hit));
        CHECK_EQUAL(hit.object, cases[i].first);
        CHECK_NEAR(hit.distance, cases[i].distance, 0.01);
        CHECK_OK(
            amble_sim_sweep(sim, def.shape, no_turn(), xyz(0, 0, 0), xyz(9, 0, 0), &cases[i].filter, &hit));
        CHECK_EQUAL(hit.object, cases[i].first);
        CHECK_NEAR(hit.distance, cases[i].distance - 0.5, 0.01);
        CHECK_VEC(hit.normal, xyz(-1, 0, 0), 0.01);
    }
    CHECK_REFUSED(amble_sim_ray(sim, xyz(0, 2, 0), xyz(9, 2, 0), NULL, &hit), AMBLE_NOT_FOUND, "nothing");
    CHECK_REFUSED(amble_sim_ray(sim, xyz(0, 2, 0), xyz(0, 2, 0), NULL, &hit), AMBLE_NOT_FOUND, "nothing");
    CHECK_REFUSED(amble_sim_ray(sim, xyz(0, 0, 0), xyz(NAN, 0, 0), NULL, &hit), AMBLE_INVALID_ARGUMENT, "to");
    amble_sim_destroy(sim);
}

static void keep_hit(void *last, const amble_hit *hit) { *(amble_hit *)last = *hit; }

static void a_contact_points_out_of_the_object(void) {
    for (int in_compound = 0; in_compound < 2; in_compound++) {
        amble_sim *sim = new_sim();
        const amble_shape_child child = {new_ball_shape(sim, 1), xyz(0, 0, 0), no_turn()};
        const amble_shape_def def = example(in_compound ? AMBLE_SHAPE_COMPOUND : AMBLE_SHAPE_SPHERE, &child);
        amble_shape_id shape = 0;
        CHECK_OK(amble_sim_create_shape(sim, &def, &shape));
        const amble_object body = new_body(sim, AMBLE_BODY_STATIC, shape, xyz(0, 0, 0));
        amble_hit hit = {0};
        CHECK_OK(amble_sim_contact_test(sim, child.shape, xyz(0, 2.01, 0), no_turn(), NULL, keep_hit, &hit));
        CHECK_EQUAL(hit.object, 0);
        CHECK_OK(amble_sim_contact_test(sim, child.shape, xyz(0, 1.9, 0), no_turn(), NULL, keep_hit, &hit));
        CHECK_EQUAL(hit.object, body);
        CHECK_VEC(hit.point, xyz(0, 1, 0), 1e-3);
        CHECK_VEC(hit.normal, xyz(0, 1, 0), 1e-3);
        CHECK_NEAR(hit.distance, -0.1, 1e-3);
        amble_sim_destroy(sim);
    }
}

static void count_line(void *user, amble_vec3 from, amble_vec3 to, amble_vec3 colour) {
    int *near_ball_and_character = user;
    near_ball_and_character[0] += apart(from, xyz(9, 0, 0)) < 0.51 && apart(to, xyz(9, 0, 0)) < 0.51;
    near_ball_and_character[1] += apart(from, xyz(0, 0, 0.9)) < 1;
    CHECK_RANGE(colour.x, 0, 1);
}

static void debug_drawing_shows_bodies_and_characters(void) {
    amble_sim *sim = new_sim();
    amble_character_id id = 0;
    new_character(sim, &id);
    new_ball(sim, AMBLE_BODY_STATIC, xyz(9, 0, 0));
    int lines[2] = {0};
    CHECK_OK(amble_sim_debug_draw(sim, count_line, lines));
    CHECK(lines[0] > 20 && lines[1] > 20);
    amble_sim_destroy(sim);
}

const test_case shape_tests[] = {ONCE(each_shape_is_where_its_def_says),
                                 ONCE(a_bad_shape_is_refused_by_name),
                                 ONCE(casts_obey_their_filter),
                                 ONCE(a_contact_points_out_of_the_object),
                                 ONCE(debug_drawing_shows_bodies_and_characters),
                                 END_OF_TESTS};
