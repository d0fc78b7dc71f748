/* The moves, for characters that are not upright capsules. */
#include "amble/moves/dash.h"
#include "amble/moves/glide.h"
#include "amble/moves/grapple.h"
#include "amble/moves/quake.h"
#include "amble/moves/slide.h"
#include "tests/moves/walls.h"
#include "tests/shapes/shaped.h"

WITH_DEFAULTS(dash)
WITH_DEFAULTS(glide)
WITH_DEFAULTS(quake)

/* The last is a box that is square to the world. */
enum { SQUARE_BOX = AMBLE_LYING_CAPSULE + 1 };

#define EACH_FIGURE(figure, degrees)                                                                         \
    SWEEP(figure, AMBLE_CYLINDER, AMBLE_BOX, AMBLE_LYING_CAPSULE, SQUARE_BOX) SWEEP(degrees, 0, 90, 215)

static double at_wall(double figure, double degrees) {
    return -SKIN - (figure == SQUARE_BOX ? reach_of(AMBLE_BOX, 0) : reach_of(figure, degrees));
}

/* Turns the character clear of the wall, and then puts it against that with its feet at `level`. */
static void put_at_wall(rig *r, amble_mode mode, double figure, double degrees, double level) {
    set_case("%g Hz, figure %g, %g degrees, mesh %d", 1 / r->f.tick, figure, degrees, r->f.mesh_blocks);
    amble_settings settings = shaped(figure == SQUARE_BOX ? AMBLE_BOX : figure);
    settings.square_to_world = figure == SQUARE_BOX;
    drop(r, mode, xyz(-5, 0, 5), &settings);
    face(r->who, degrees);
    run_tick(&r->f);
    r->start = xyz(at_wall(figure, degrees), 0, level);
    CHECK_OK(amble_character_teleport(r->who.world, r->who.id, r->start));
    CHECK_OK(amble_character_reset(r->who.world, r->who.id));
}

static void check_climbs(const rig *r, const char *move) {
    walk(r->who, 2, 0);
    run_until_active(r, move, true);
    run_until_active(r, move, false);
    walk(r->who, 0, 0);
    run_for(&r->f, 0.5);
    CHECK(is_grounded(r->who));
    CHECK(feet_of(r->who).x > 0);
}

static void a_mantle_ends_on_the_top(amble_mode mode) {
    SWEEP(mesh, 0, 1) EACH_FIGURE(figure, degrees) AT_EACH_RATE(r) {
        r.f.mesh_blocks = mesh != 0;
        add_wall(&r.f, 1);
        put_at_wall(&r, mode, figure, degrees, 0);
        give_mantle(r.who);
        check_climbs(&r, AMBLE_MANTLE);
        CHECK_NEAR(feet_of(r.who).z, 1, TOUCH);
    }
}

static void a_mantle_clears_a_sloping_top(amble_mode mode) {
    SWEEP(inward, -0.3, 0, 0.3) SWEEP(sideways, 0, 0.3) EACH_FIGURE(figure, degrees) AT_EACH_RATE(r) {
        amble_vec3 corners[8];
        for (int i = 0; i < 8; i++) {
            const double x = i & 1 ? 3 : 0, y = i & 2 ? 3 : -3;
            corners[i] = xyz(x, y, i & 4 ? 1 + inward * x + sideways * y : -9);
        }
        amble_shape_def hull = amble_default_shape_def(AMBLE_SHAPE_HULL);
        hull.points = corners;
        hull.point_count = COUNT_OF(corners);
        hull.margin = 0;
        add_static(&r.f, make_shape(&r.f, &hull), xyz(0, 0, 0), no_turn());
        put_at_wall(&r, mode, figure, degrees, 0);
        set_case("%g Hz, figure %g, %g degrees, slopes %g and %g", 1 / r.f.tick, figure, degrees, inward,
                 sideways);
        give_mantle(r.who);
        check_climbs(&r, AMBLE_MANTLE);
    }
}

static void a_hang_is_still_and_shimmies_and_climbs(amble_mode mode) {
    SWEEP(mesh, 0, 1) SWEEP(thickness, 0.05, 30) EACH_FIGURE(figure, degrees) AT_EACH_RATE(r) {
        r.f.mesh_blocks = mesh != 0;
        add_block(&r.f, xyz(0, -9, -thickness), xyz(4, 9, 0));
        put_at_wall(&r, mode, figure, degrees, -RADIUS);
        give_ledge_hang(r.who);
        walk(r.who, 2, 0);
        run_until_active(&r, AMBLE_LEDGE_HANG, true);
        walk(r.who, 0, 0);
        run_for(&r.f, 1);
        const double hanging = -state_of(r.who).height - ledge_hang_def().reach;
        CHECK_VEC(feet_of(r.who), xyz(at_wall(figure, degrees), 0, hanging), TOUCH);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, 0), EXACT);
        r.start = feet_of(r.who);
        walk(r.who, 0, 1);
        run_for(&r.f, 1);
        CHECK_VEC(travel(&r), xyz(0, 1, 0), EXACT);
        check_climbs(&r, AMBLE_LEDGE_HANG);
        CHECK_NEAR(feet_of(r.who).z, 0, TOUCH);
    }
}

static void a_wall_slows_a_fall_and_gives_a_jump(amble_mode mode) {
    EACH_FIGURE(figure, degrees) AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        put_at_wall(&r, mode, figure, degrees, 0);
        give_wall_slide(r.who);
        give_wall_jump(r.who);
        walk(r.who, 3, 0);
        run_for(&r.f, 0.5);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, -2), EXACT);
        jump(&r, 5);
        run_for(&r.f, 0.1);
        CHECK_VEC(state_of(r.who).velocity, xyz(-4, 0, 5 - 0.1 * GRAVITY), EXACT);
    }
}

static void a_wall_run_keeps_to_the_wall(amble_mode mode) {
    EACH_FIGURE(figure, degrees) AT_EACH_RATE(r) {
        add_wall(&r.f, 30);
        put_at_wall(&r, mode, figure, degrees, 0);
        give_wall_run(r.who);
        walk(r.who, 0, 5);
        run_until_active(&r, AMBLE_WALL_RUN, true);
        r.start = feet_of(r.who);
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(0, 2.5, -0.1 * GRAVITY / 2 * 0.5 * 0.5), TOUCH);
    }
}

static void a_slide_goes_as_far_as_friction_lets_it(amble_mode mode) {
    AMBLE_SIZED(amble_slide_def, def);
    CHECK_OK(amble_slide_def_init(&def, 1));
    const double speed = 6,
                 distance = (speed * speed - def.end_speed * def.end_speed) / (2 * def.friction * GRAVITY);
    EACH_FIGURE(figure, degrees) AT_EACH_RATE(r) {
        add_floor(&r.f);
        put_at_wall(&r, mode, figure, degrees, 0);
        CHECK_OK(amble_slide_add(WHO(r), &def));
        walk(r.who, speed, 0);
        run_for(&r.f, 0.3);
        CHECK_OK(amble_character_crouch(WHO(r), 1, AMBLE_ANCHOR_FEET));
        walk(r.who, 0, 0);
        r.start = feet_of(r.who);
        run_for(&r.f, 2.2);
        CHECK_VEC(travel(&r), xyz(distance, 0, 0), TOUCH);
    }
}

static void a_dash_a_glide_and_a_quake_run_end_at_a_wall(amble_mode mode) {
    EACH_FIGURE(figure, degrees) AT_EACH_RATE(r) {
        add_floor(&r.f);
        add_wall(&r.f, 30);
        put_at_wall(&r, mode, figure, degrees, 0);
        give_dash(r.who);
        give_glide(r.who);
        const amble_vec3 back = plus(r.start, xyz(-1, 0, 0));
        CHECK_OK(amble_character_teleport(WHO(r), back));
        CHECK_OK(amble_dash_start(WHO(r), xyz(1, 0, 0)));
        run_for(&r.f, 0.4);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), TOUCH);

        CHECK_OK(amble_character_teleport(WHO(r), plus(back, xyz(0, 0, 3))));
        CHECK_OK(amble_glide_set(WHO(r), true));
        walk(r.who, 4, 0);
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).x, 0, TOUCH);
        CHECK_NEAR(state_of(r.who).velocity.z, -glide_def().fall_speed, EXACT);
        run_until_grounded(&r, true);

        give_quake(r.who);
        CHECK_OK(amble_character_teleport(WHO(r), back));
        run_for(&r.f, 0.5);
        CHECK_VEC(travel(&r), xyz(0, 0, 0), TOUCH);
    }
}

static void a_rope_holds_the_middle_of_the_shape(amble_mode mode) {
    AMBLE_SIZED(amble_grapple_def, def);
    CHECK_OK(amble_grapple_def_init(&def, 1));
    const double length = 3;
    EACH_FIGURE(figure, degrees) AT_EACH_RATE(r) {
        put_at_wall(&r, mode, figure, degrees, -length);
        const amble_vec3 anchor = xyz(r.start.x, 0, 0);
        amble_grapple *grapple = NULL;
        CHECK_OK(amble_grapple_add(WHO(r), &def, amble_sim_bullet_world(r.f.sim), &grapple));
        CHECK_OK(amble_grapple_attach(grapple, 0, anchor, length));
        run_for(&r.f, 1);
        const double middle = figure == AMBLE_LYING_CAPSULE ? RADIUS : HEIGHT / 2;
        CHECK_VEC(travel(&r), xyz(0, 0, -middle), EXACT);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(a_mantle_ends_on_the_top),
                               IN_BOTH_MODES(a_mantle_clears_a_sloping_top),
                               IN_BOTH_MODES(a_hang_is_still_and_shimmies_and_climbs),
                               IN_BOTH_MODES(a_wall_slows_a_fall_and_gives_a_jump),
                               IN_BOTH_MODES(a_wall_run_keeps_to_the_wall),
                               IN_BOTH_MODES(a_slide_goes_as_far_as_friction_lets_it),
                               IN_BOTH_MODES(a_dash_a_glide_and_a_quake_run_end_at_a_wall),
                               IN_BOTH_MODES(a_rope_holds_the_middle_of_the_shape),
                               END_OF_TESTS};
    return run_suite("shapes", (const test_case *const[]){tests, NULL}, argc, argv);
}
