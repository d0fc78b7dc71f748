#include "amble/moves/grapple.h"

#include "tests/moves/twins.h"

static const double length = 5, reel_force = 3000, steering = 2;

static amble_grapple_def grapple_def(void) {
    AMBLE_SIZED(amble_grapple_def, def);
    CHECK_OK(amble_grapple_def_init(&def, 1));
    return def;
}

static amble_grapple *give_grapple(const rig *r) {
    const amble_grapple_def def = grapple_def();
    amble_grapple *grapple = NULL;
    CHECK_OK(amble_grapple_add(WHO(*r), &def, amble_sim_bullet_world(r->f.sim), &grapple));
    return grapple;
}

static amble_rope rope_of(const amble_grapple *grapple) {
    AMBLE_SIZED(amble_rope, rope);
    CHECK_OK(amble_grapple_get_rope(grapple, &rope));
    return rope;
}

static amble_vec3 centre_of(const rig *r) { return plus(feet_of(r->who), xyz(0, 0, HEIGHT / 2)); }

/* At rest on a rope from the origin, at an angle from straight down. */
static amble_grapple *hang(rig *r, amble_mode mode, double degrees) {
    drop(r, mode, xyz(-length * sin_deg(degrees), 0, -length * cos_deg(degrees) - HEIGHT / 2), NULL);
    amble_grapple *grapple = give_grapple(r);
    CHECK_OK(amble_grapple_attach(grapple, 0, xyz(0, 0, 0), 0));
    return grapple;
}

/* Exact at any amplitude, by the arithmetic-geometric mean. */
static double period_of(double degrees) {
    double a = 1, b = cos_deg(degrees / 2);
    for (int i = 0; i < 6; i++) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 2 * HALF_TURN * sqrt(length / GRAVITY) / a;
}

static void a_swing_keeps_its_period_and_its_height(amble_mode mode) {
    SWEEP(degrees, 10, 80) AT_EACH_RATE(r) {
        amble_grapple *grapple = hang(&r, mode, degrees);
        const double period = period_of(degrees);
        double time = 0, x = centre_of(&r).x, crossing = 0, late_peak = -length;
        EACH_TICK(&r.f, 5.2 * period) {
            const amble_vec3 centre = centre_of(&r);
            time += r.f.tick;
            if (x < 0 && centre.x >= 0) crossing = time - r.f.tick * centre.x / (centre.x - x);
            if (time > 4.7 * period) late_peak = fmax(late_peak, travel(&r).z);
            x = centre.x;
            /* The solver is not told of the fall in the first tick after a spawn. */
            const double stretch = time == r.f.tick ? GRAVITY * time * time / 2 : 0;
            if (!CHECK_NEAR(norm(centre), length, stretch + EXACT) ||
                !CHECK_RANGE(travel(&r).z, -length, 0.002))
                break;
        }
        CHECK_NEAR(crossing / 4.25, period, 0.001 * period);
        CHECK_NEAR(late_peak, 0, 0.005);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

static void a_slack_rope_does_nothing_and_then_catches_without_a_bounce(amble_mode mode) {
    AT_EACH_RATE(r) {
        drop(&r, mode, xyz(0, 0, 1 - HEIGHT / 2), NULL);
        amble_grapple *grapple = give_grapple(&r);
        CHECK_OK(amble_grapple_attach(grapple, 0, xyz(0, 0, 0), length));
        run_for(&r.f, 1);
        CHECK_NEAR(travel(&r).z, -GRAVITY / 2, EXACT);
        run_for(&r.f, 0.2);
        EACH_TICK(&r.f, 1) CHECK_VEC(centre_of(&r), xyz(0, 0, -length), EXACT);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

static void a_release_keeps_the_swings_velocity(amble_mode mode) {
    SWEEP(input, 0, 4) AT_EACH_RATE(r) {
        amble_grapple *grapple = hang(&r, mode, 60);
        run_for(&r.f, period_of(60) / 4);
        walk(r.who, input, 0);
        run_tick(&r.f);
        CHECK_OK(amble_grapple_release(grapple));
        CHECK_EQUAL(state_of(r.who).mode, mode);
        run_for(&r.f, 1);
        CHECK_NEAR(state_of(r.who).velocity.x, sqrt(GRAVITY * length), 0.01 + steering * r.f.tick);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

static void input_leans_a_swing_as_a_steady_force_would(amble_mode mode) {
    AT_EACH_RATE(r) {
        amble_grapple *grapple = hang(&r, mode, 0);
        walk(r.who, 4, 0);
        double reach = 0;
        EACH_TICK(&r.f, 3) reach = fmax(reach, centre_of(&r).x);
        CHECK_NEAR(reach, length * sin(2 * atan(steering / GRAVITY)), 0.005);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

static void the_winch_lifts_from_the_ground_and_lowers(amble_mode mode) {
    AT_EACH_RATE(r) {
        stand(&r, mode, NULL);
        amble_grapple *grapple = give_grapple(&r);
        CHECK_OK(amble_grapple_attach(grapple, 0, plus(centre_of(&r), xyz(0, 0, length)), 0));
        CHECK_OK(amble_grapple_reel(grapple, 2));
        run_for(&r.f, 1);
        /* Its force bounds how fast it gets up to speed. */
        CHECK_NEAR(travel(&r).z, 2 - 4 / (2 * (reel_force / MASS - GRAVITY)), 2 * r.f.tick);
        run_for(&r.f, 2);
        CHECK_NEAR(rope_of(grapple).length, 1, EXACT);
        CHECK_NEAR(travel(&r).z, length - 1, EXACT);
        CHECK_OK(amble_grapple_reel(grapple, -1));
        run_for(&r.f, 2);
        CHECK_NEAR(travel(&r).z, length - 3, EXACT);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

static void the_winch_stalls_at_a_ceiling(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_block(&r.f, xyz(-5, -5, -3), xyz(5, 5, -2));
        amble_grapple *grapple = hang(&r, mode, 0);
        CHECK_OK(amble_grapple_reel(grapple, 5));
        run_for(&r.f, 2);
        CHECK_NEAR(centre_of(&r).z, -3 - HEIGHT / 2, TOUCH);
        CHECK_NEAR(rope_of(grapple).length, 3 + HEIGHT / 2, TOUCH);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

static void a_rope_shares_momentum_with_a_loose_body(amble_mode mode) {
    SWEEP(mass, 10, 210) SWEEP(reel, 0, 1) AT_EACH_RATE(r) {
        CHECK_OK(amble_sim_set_gravity(r.f.sim, xyz(0, 0, 0)));
        drop(&r, mode, xyz(0, 0, -HEIGHT / 2), NULL);
        const amble_object crate = add_crate(&r.f, xyz(length, 0, 0), xyz(1, 1, 1), mass);
        amble_grapple *grapple = give_grapple(&r);
        CHECK_OK(amble_grapple_attach(grapple, crate, xyz(length - 0.5, 0, 0), 0));
        CHECK_OK(amble_grapple_reel(grapple, reel));
        CHECK_OK(amble_sim_set_velocity(r.f.sim, crate, &(amble_vec3){4, 0, 0}, NULL));
        run_for(&r.f, 1);
        const double shared = 4 * mass / (mass + MASS);
        CHECK_VEC(state_of(r.who).velocity, xyz(shared + reel * mass / (mass + MASS), 0, 0), 0.002);
        CHECK_VEC(body_state(&r.f, crate).velocity, xyz(shared - reel * MASS / (mass + MASS), 0, 0), 0.002);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

/* The floor's friction holds 2.5 N for each kilogram, and walking pulls with PUSH_FORCE. */
static void a_walker_tows_a_light_crate_and_not_a_heavy_one(amble_mode mode) {
    SWEEP(mass, 20, 1000) AT_EACH_RATE(r) {
        const amble_object crate = add_crate(&r.f, xyz(-length, 0, HEIGHT / 2), xyz(4, 4, HEIGHT), mass);
        stand(&r, mode, NULL);
        run_for(&r.f, 2.5); /* the crate sleeps */
        amble_grapple *grapple = give_grapple(&r);
        CHECK_OK(amble_grapple_attach(grapple, crate, xyz(2 - length, 0, HEIGHT / 2), 0));
        walk(r.who, 1, 0);
        run_for(&r.f, 2);
        /* In each tick the friction's impulse slows the walker, before walking makes it up. */
        const double towed = mass < MASS ? 2 * (1 - 0.25 * GRAVITY * mass * r.f.tick / MASS) : 0;
        CHECK_NEAR(body_state(&r.f, crate).position.x + length, towed, 0.02);
        CHECK_NEAR(travel(&r).x, towed, 0.02);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

static void a_vehicle_drags_a_resting_character(amble_mode mode) {
    AT_EACH_RATE(r) {
        const amble_object truck = add_mover(&r.f, xyz(length, 0, HEIGHT / 2), xyz(1, 1, 1), xyz(0, 0, 0));
        stand(&r, mode, NULL);
        amble_grapple *grapple = give_grapple(&r);
        CHECK_OK(amble_grapple_attach(grapple, truck, xyz(length, 0, HEIGHT / 2), 0));
        run_for(&r.f, 0.5);
        CHECK_OK(amble_sim_set_velocity(r.f.sim, truck, &(amble_vec3){6, 0, 0}, NULL));
        run_for(&r.f, 2);
        CHECK_VEC(travel(&r), xyz(12, 0, 0), 0.01);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

static void reeling_in_what_it_stands_on_lifts_nothing(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_floor(&r.f);
        const amble_object raft = add_crate(&r.f, xyz(0, 0, 0.25), xyz(6, 6, 0.5), 50);
        enter(&r, mode, xyz(0, 0, 0.5), NULL);
        amble_grapple *grapple = give_grapple(&r);
        CHECK_OK(amble_grapple_attach(grapple, raft, xyz(0, 0, 0), 0));
        CHECK_OK(amble_grapple_reel(grapple, 3));
        EACH_TICK(&r.f, 1) CHECK_VEC(travel(&r), xyz(0, 0, 0), 0.01);
        CHECK_OK(amble_grapple_remove(grapple));
    }
}

static void the_rope_lets_go_of_what_has_gone(amble_mode mode) {
    enum { STATIC_GONE, LOOSE_GONE, TELEPORT, ANCHOR_TELEPORT, KINEMATIC, CAUSES };
    for (int cause = 0; cause < CAUSES; cause++) {
        set_case("cause %d", cause);
        rig r = {.f = open_fixture(60, NULL)};
        const amble_vec3 point = xyz(length, 0, 0.5), size = xyz(1, 1, 1);
        const amble_object object = cause == STATIC_GONE  ? add_block(&r.f, point, plus(point, size))
                                    : cause == LOOSE_GONE ? add_crate(&r.f, point, size, 10)
                                                          : add_mover(&r.f, point, size, xyz(0, 0, 0));
        stand(&r, mode, NULL);
        amble_grapple *grapple = give_grapple(&r);
        CHECK_OK(amble_grapple_attach(grapple, object, point, 0));
        run_for(&r.f, 0.1);
        CHECK_EQUAL(rope_of(grapple).object, object);
        if (cause <= LOOSE_GONE) CHECK_OK(amble_sim_destroy_body(r.f.sim, object));
        if (cause == TELEPORT) CHECK_OK(amble_character_teleport(WHO(r), xyz(-9, 0, 0)));
        if (cause == ANCHOR_TELEPORT) CHECK_OK(amble_sim_set_pose(r.f.sim, object, xyz(40, 0, 0), no_turn()));
        if (cause == KINEMATIC) CHECK_OK(amble_character_set_mode(WHO(r), AMBLE_KINEMATIC));
        run_for(&r.f, 0.1);
        CHECK(!rope_of(grapple).attached);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 0, 0), EXACT);
        CHECK_EQUAL(state_of(r.who).mode, cause == KINEMATIC ? AMBLE_KINEMATIC : mode);
        CHECK_REFUSED(amble_character_destroy(WHO(r)), AMBLE_BUSY, "joint");
        CHECK_REFUSED(amble_sim_destroy(r.f.sim), AMBLE_BUSY, "joint");
        CHECK_OK(amble_grapple_remove(grapple));
        CHECK_OK(amble_character_destroy(WHO(r)));
        close_fixture(&r.f);
    }
}

/* ---- The laws. The checks in twins.h have no way to give a grapple its world, or to remove it. ---- */

typedef struct swinger {
    rig r;
    amble_grapple *grapple;
} swinger;

static void prepare_nothing(actor who) { (void)who; }

static swinger stage_swing(amble_mode mode, double rate, const amble_vec3 *drift) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{6, -9, 0}, {7, 9, 9}}};
    const play swing = {blocks, COUNT_OF(blocks), {0, 0, 0}, 0, prepare_nothing, NULL};
    swinger s = {stage_play(&swing, mode, rate, drift), NULL};
    s.grapple = give_grapple(&s.r);
    return s;
}

static void strike(swinger *s) {
    CHECK_OK(amble_grapple_remove(s->grapple));
    close_fixture(&s->r.f);
}

enum { FRAME_RATE = 30, FRAMES = 90 };

/* A frame is several ticks, in the first of which Bullet moves a kinematic ship the whole way. */
static void play_swing(const swinger *s, int frame) {
    const amble_vec3 origin = body_state(&s->r.f, s->r.floor).position;
    if (frame == 0) walk(s->r.who, 2, 1);
    if (frame == 3) CHECK_OK(amble_grapple_attach(s->grapple, s->r.floor, plus(origin, xyz(4, 0, 7)), 0));
    if (frame == 5) queue_jump(s->r.who, 3);
    if (frame == 6 || frame == 25) CHECK_OK(amble_grapple_reel(s->grapple, frame == 6 ? 4 : 0));
    if (frame == 40) CHECK_OK(amble_grapple_release(s->grapple));
    if (frame == 45) CHECK_OK(amble_grapple_attach(s->grapple, s->r.floor, plus(origin, xyz(3, 3, 6)), 0));
    CHECK_OK(amble_sim_step(s->r.f.sim, 1.0 / FRAME_RATE, (uint32_t)ticks_in(&s->r.f, 1.0 / FRAME_RATE)));
}

static void a_swing_is_the_same_on_a_ship(amble_mode mode) {
    SWEEP(rate, 30, 60, 240) {
        set_case("%g Hz", rate);
        swinger land = stage_swing(mode, rate, NULL),
                ship = stage_swing(mode, rate, &(amble_vec3){9, -6, 1.5});
        for (int frame = 0; frame < FRAMES; frame++) {
            play_swing(&land, frame);
            play_swing(&ship, frame);
            if (!CHECK_VEC(place_aboard(&ship.r), place_aboard(&land.r), 0.01)) break;
        }
        CHECK(!is_grounded(land.r.who));
        strike(&land);
        strike(&ship);
    }
}

static void a_swing_replays_in_another_world(amble_mode mode) {
    static saved blobs[FRAMES + 1];
    swinger first = stage_swing(mode, 60, NULL);
    for (int frame = 0; frame <= FRAMES; frame++) {
        blobs[frame] = save(first.r.who);
        play_swing(&first, frame);
    }
    strike(&first);
    for (int start = 0; start < FRAMES; start += 2) {
        set_case("from frame %d", start);
        swinger again = stage_swing(mode, 60, NULL);
        restore(again.r.who, &blobs[start]);
        for (int frame = start; frame < FRAMES; frame++) play_swing(&again, frame);
        const saved last = save(again.r.who);
        CHECK(same_blob(&last, &blobs[FRAMES]));
        strike(&again);
    }
}

static void bad_values_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    fixture other = open_fixture(60, NULL);
    stand(&r, AMBLE_KINEMATIC, NULL);
    void *bullet = amble_sim_bullet_world(r.f.sim);
    const amble_grapple_def def = grapple_def();
    amble_grapple *grapple = NULL;
    CHECK_REFUSED(amble_grapple_add(WHO(r), &def, NULL, &grapple), AMBLE_INVALID_ARGUMENT, "bullet_world");
    CHECK_REFUSED(amble_grapple_add(WHO(r), &def, amble_sim_bullet_world(other.sim), &grapple),
                  AMBLE_INVALID_ARGUMENT, "bullet_world");
    CHECK_REFUSED(amble_grapple_add(WHO(r), &def, bullet, NULL), AMBLE_INVALID_ARGUMENT, "grapple");
    grapple = give_grapple(&r);
    CHECK_REFUSED(amble_grapple_add(WHO(r), &def, bullet, &grapple), AMBLE_BUSY, "grapple");
    SWEEP(bad, -1e10, NAN, INFINITY) {
        amble_grapple_def defs[] = {def, def, def, def};
        defs[0].min_length = defs[1].max_length = defs[2].reel_force = defs[3].steering = bad;
        const char *names[] = {"min_length", "max_length", "reel_force", "steering"};
        for (size_t i = 0; i < COUNT_OF(defs); i++)
            CHECK_REFUSED(amble_grapple_add(WHO(r), &defs[i], bullet, &grapple), AMBLE_INVALID_ARGUMENT,
                          names[i]);
        CHECK_REFUSED(amble_grapple_attach(grapple, 0, xyz(0, 0, 5), bad), AMBLE_INVALID_ARGUMENT, "length");
        CHECK_REFUSED(amble_grapple_reel(grapple, bad), AMBLE_INVALID_ARGUMENT, "speed");
    }
    CHECK_REFUSED(amble_grapple_attach(grapple, 0, xyz(NAN, 0, 0), 0), AMBLE_INVALID_ARGUMENT, "point");
    CHECK_REFUSED(amble_grapple_attach(grapple, 0, xyz(51, 0, 0), 0), AMBLE_NOT_FOUND, "max_length");
    CHECK_REFUSED(amble_grapple_attach(grapple, add_floor(&other), xyz(0, 0, 0), 0), AMBLE_NOT_FOUND,
                  "object");
    CHECK_REFUSED(amble_grapple_attach(grapple, state_of(r.who).body, xyz(0, 0, 0), 0),
                  AMBLE_INVALID_ARGUMENT, "object");
    CHECK_REFUSED(amble_grapple_get_rope(grapple, NULL), AMBLE_INVALID_ARGUMENT, "rope");
    CHECK_REFUSED(amble_grapple_release(NULL), AMBLE_INVALID_ARGUMENT, "grapple");
    CHECK_EQUAL(state_of(r.who).mode, AMBLE_KINEMATIC);
    CHECK_OK(amble_grapple_remove(grapple));
    close_fixture(&other);
    close_fixture(&r.f);
}

int main(int argc, char **argv) {
    const test_case tests[] = {IN_BOTH_MODES(a_swing_keeps_its_period_and_its_height),
                               IN_BOTH_MODES(a_slack_rope_does_nothing_and_then_catches_without_a_bounce),
                               IN_BOTH_MODES(a_release_keeps_the_swings_velocity),
                               IN_BOTH_MODES(input_leans_a_swing_as_a_steady_force_would),
                               IN_BOTH_MODES(the_winch_lifts_from_the_ground_and_lowers),
                               IN_BOTH_MODES(the_winch_stalls_at_a_ceiling),
                               IN_BOTH_MODES(a_rope_shares_momentum_with_a_loose_body),
                               IN_BOTH_MODES(a_walker_tows_a_light_crate_and_not_a_heavy_one),
                               IN_BOTH_MODES(a_vehicle_drags_a_resting_character),
                               IN_BOTH_MODES(reeling_in_what_it_stands_on_lifts_nothing),
                               IN_BOTH_MODES(the_rope_lets_go_of_what_has_gone),
                               IN_BOTH_MODES(a_swing_is_the_same_on_a_ship),
                               IN_BOTH_MODES(a_swing_replays_in_another_world),
                               ONCE(bad_values_are_refused_by_name),
                               END_OF_TESTS};
    return run_suite("grapple", (const test_case *const[]){tests, NULL}, argc, argv);
}
