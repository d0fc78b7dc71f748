/* The laws, in a walled yard where many push, jump and stand on each other at random. */
#include "tests/crowd/throng.h"

#include <string.h>

enum { fighters = 36, orders = 8, trials = 4 };
static const double half_yard = 2.6, top_speed = 4, jump_speed = 5, order_seconds = 0.3;

typedef struct melee {
    fixture f;
    throng all;
    int riders; /* seen, over all ticks */
} melee;

static amble_settings random_fighter(uint64_t *seed, bool all_shapes) {
    amble_settings settings = shaped(all_shapes ? floor(random_in(seed, 0, 4)) : AMBLE_CAPSULE);
    settings.radius = random_in(seed, 0.2, 0.35);
    settings.height = random_in(seed, 0.8, 1.8);
    settings.length = settings.shape == AMBLE_LYING_CAPSULE ? 0.8 : 0;
    settings.mass = floor(random_in(seed, 10, 300));
    const double kind = random_in(seed, 0, 1);
    settings.pushes_characters = kind < 0.7;
    settings.standable = kind > 0.3;
    return settings;
}

/* The last third are dropped on the others. */
static void open_melee(melee *m, amble_mode mode, uint64_t seed, bool all_shapes, bool threads,
                       bool reversed) {
    amble_world_def def = amble_default_world_def();
    if (threads) def.parallel_for = run_backward;
    *m = (melee){.f = open_fixture(random_rate(&seed), &def), .all.count = fighters};
    m->f.mesh_blocks = true;
    add_floor(&m->f);
    SWEEP(side, -half_yard - 0.01, half_yard) {
        add_block(&m->f, xyz(side, -9, 0), xyz(side + 0.01, 9, 30));
        add_block(&m->f, xyz(-9, side, 0), xyz(9, side + 0.01, 30));
    }
    for (int k = 0; k < fighters; k++) {
        const int i = reversed ? fighters - 1 - k : k, row = i % 25 / 5;
        uint64_t own = seed + 1000 * (uint64_t)i;
        const amble_settings settings = random_fighter(&own, all_shapes);
        const amble_vec3 spot = xyz(i % 5 - 2, row - 2, i < 25 ? 0.06 : 2);
        m->all.members[i] = spawn(m->f.world, mode, plus(spot, random_vec(&own, 0.05)), &settings);
        m->all.radii[i] = settings.radius;
    }
}

static void give_orders(const melee *m, uint64_t seed) {
    for (int i = 0; i < fighters; i++) {
        const actor who = m->all.members[i];
        const double angle = random_in(&seed, 0, 360),
                     speed = fmax(random_in(&seed, -top_speed, top_speed), 0);
        walk(who, speed * cos_deg(angle), speed * sin_deg(angle));
        if (random_in(&seed, 0, 1) < 0.15) queue_jump(who, jump_speed);
        CHECK_OK(amble_character_crouch(who.world, who.id, random_in(&seed, 0, 1) < 0.2 ? 0.75 : 0,
                                        AMBLE_ANCHOR_FEET));
    }
}

static void count_riders(melee *m) {
    for (int i = 0; i < fighters; i++)
        m->riders += is_grounded(m->all.members[i]) && feet_of(m->all.members[i]).z > 0.3;
}

/* Between upright capsules. */
static double deepest_overlap(const throng *all) {
    amble_state states[MAX_THRONG];
    double deepest = 0;
    for (int i = 0; i < all->count; i++) {
        states[i] = state_of(all->members[i]);
        for (int k = 0; k < i; k++) {
            const double radii = all->radii[i] + all->radii[k];
            amble_vec3 way = minus(states[i].position, states[k].position);
            way.z = fmax(fmax(way.z - states[k].height, -way.z - states[i].height) + radii, 0);
            deepest = fmax(deepest, radii - norm(way));
        }
    }
    return deepest;
}

/* A rider's walk adds to its bearer's, and a slide off a head turns some of a fall aside. */
static void check_fighters(const melee *m) {
    for (int i = 0; i < fighters; i++) {
        const amble_state state = state_of(m->all.members[i]);
        CHECK_RANGE(fmax(fabs(state.position.x), fabs(state.position.y)), 0, half_yard - m->all.radii[i]);
        CHECK_RANGE(state.position.z, 0, 9);
        CHECK_RANGE(hypot(state.velocity.x, state.velocity.y), 0, 3 * top_speed);
    }
}

static void check_that_all_come_to_rest(const melee *m) {
    for (int i = 0; i < fighters; i++) walk(m->all.members[i], 0, 0);
    run_for(&m->f, 6);
    amble_state before[fighters];
    for (int i = 0; i < fighters; i++) before[i] = state_of(m->all.members[i]);
    run_for(&m->f, 0.2);
    for (int i = 0; i < fighters; i++) {
        CHECK(before[i].ground.state == AMBLE_WALKABLE);
        CHECK_VEC(feet_of(m->all.members[i]), before[i].position, 1e-3);
    }
}

static void nobody_in_a_melee_is_flung_or_pushed_through_anything(amble_mode mode) {
    for (uint64_t trial = 0; trial < trials; trial++) {
        set_case("trial %d", (int)trial);
        const bool all_shapes = trial % 2;
        melee m;
        open_melee(&m, mode, trial + 100 * (uint64_t)mode, all_shapes, false, false);
        for (uint64_t order = 0; order < orders; order++) {
            EACH_TICK(&m.f, order_seconds) {
                count_riders(&m);
                check_fighters(&m);
                /* A rider that goes along with a shoved bearer is parted from others in the next tick. */
                if (!all_shapes) CHECK_RANGE(deepest_overlap(&m.all), 0, 0.1);
            }
            give_orders(&m, trial * orders + order);
        }
        CHECK(m.riders > 0);
        check_that_all_come_to_rest(&m);
        if (!all_shapes) CHECK_RANGE(deepest_overlap(&m.all), 0, 0);
        close_fixture(&m.f);
    }
}

static void nobody_stays_on_heads_that_are_not_standable(void) {
    for (uint64_t trial = 1; trial < 10; trial += 2) {
        set_case("trial %d", (int)trial);
        melee m;
        open_melee(&m, AMBLE_KINEMATIC, trial, true, false, false);
        for (int i = 0; i < fighters; i++) {
            amble_settings settings = settings_of(m.all.members[i]);
            settings.pushes_characters = settings.standable = false;
            apply_settings(m.all.members[i], &settings);
        }
        for (uint64_t order = 0; order < orders; order++) {
            run_for(&m.f, order_seconds);
            give_orders(&m, trial * orders + order);
        }
        check_that_all_come_to_rest(&m);
        close_fixture(&m.f);
    }
}

static void a_melee_is_the_same_on_threads_and_after_a_rollback(amble_mode mode) {
    enum { plain, threads, rolled_back, ways };
    static snapshot ends[ways], earlier;
    for (uint64_t trial = 0; trial < trials / 2; trial++)
        for (int way = 0; way < ways; way++) {
            melee m;
            open_melee(&m, mode, trial + 100 * (uint64_t)mode, trial % 2, way == threads, false);
            for (uint64_t order = 0; order < orders; order++) {
                if (way == rolled_back) {
                    save_all(&m.all, &earlier);
                    give_orders(&m, 999 + order);
                    run_for(&m.f, 0.1);
                    restore_all(&m.all, &earlier);
                }
                EACH_TICK(&m.f, order_seconds) count_riders(&m);
                give_orders(&m, trial * orders + order);
            }
            save_all(&m.all, &ends[way]);
            set_case("trial %d, way %d", (int)trial, way);
            CHECK(m.riders > 0 && memcmp(&ends[way], &ends[plain], sizeof *ends) == 0);
            close_fixture(&m.f);
        }
}

static void a_melee_is_the_same_in_any_order_of_ids(amble_mode mode) {
    for (uint64_t trial = 0; trial < trials / 2; trial++) {
        set_case("trial %d", (int)trial);
        melee ways[2];
        for (int reversed = 0; reversed < 2; reversed++) {
            open_melee(&ways[reversed], mode, trial + 100 * (uint64_t)mode, trial % 2, false, reversed);
            for (uint64_t order = 0; order < orders; order++) {
                run_for(&ways[reversed].f, order_seconds);
                give_orders(&ways[reversed], trial * orders + order);
            }
        }
        for (int i = 0; i < fighters; i++)
            CHECK_VEC(feet_of(ways[1].all.members[i]), feet_of(ways[0].all.members[i]), 0);
        for (int reversed = 0; reversed < 2; reversed++) close_fixture(&ways[reversed].f);
    }
}

const test_case melee_tests[] = {
    IN_BOTH_MODES(nobody_in_a_melee_is_flung_or_pushed_through_anything),
    IN_BOTH_MODES(a_melee_is_the_same_on_threads_and_after_a_rollback),
    IN_BOTH_MODES(a_melee_is_the_same_in_any_order_of_ids),
    ONCE(nobody_stays_on_heads_that_are_not_standable),
    END_OF_TESTS,
};
