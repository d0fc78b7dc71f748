/* Movement modes of the host's own. */
#define _POSIX_C_SOURCE 200809L

#include "amble/vector.h"
#include "tests/moves/twins.h"

#include <pthread.h>

/* A hoist takes over while it has time left, and lifts at a set speed. It holds on to a wall that it is near.
 */
typedef struct hoist {
    double seconds_left, wall_distance;
    int32_t entered, left;
} hoist;

static bool hoist_applies(const amble_tick *tick, amble_vec3 asked) {
    (void)asked;
    return ((const hoist *)tick->state)->seconds_left > 1e-6;
}

static void count_entry(const amble_tick *tick, amble_velocity_parts *velocity) {
    (void)velocity;
    ((hoist *)tick->state)->entered++;
}

static void count_exit(const amble_tick *tick, amble_velocity_parts *velocity) {
    (void)velocity;
    ((hoist *)tick->state)->left++;
}

static amble_vec3 lift(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    ((hoist *)tick->state)->seconds_left -= tick->seconds;
    return *own = amble_along(wanted, tick->character->up, *(const double *)tick->parameters);
}

static void slide_in_halves(const amble_tick *tick, amble_mover *mover) {
    (void)tick;
    for (int half = 0; half < 2; half++)
        amble_mover_slide(mover, amble_scale(amble_mover_displacement(mover), 0.5));
}

static void feel_for_wall(const amble_tick *tick, amble_mover *mover) {
    AMBLE_SIZED(amble_contact, wall);
    const bool found =
        amble_mover_ray(mover, amble_add(amble_mover_position(mover), xyz(0, 0, 1)), xyz(6, 0, 0), &wall);
    ((hoist *)tick->state)->wall_distance = found ? wall.distance : 0;
    if (found && tick->active && wall.distance < 1) amble_mover_hold(mover, wall.object);
}

static const amble_movement hoisting = {.size = sizeof hoisting,
                                        .name = "hoist",
                                        .state_size = sizeof(hoist),
                                        .locomotion = AMBLE_CLIMBING,
                                        .applies = hoist_applies,
                                        .enter = count_entry,
                                        .leave = count_exit,
                                        .steer = lift,
                                        .move = slide_in_halves,
                                        .sense = feel_for_wall};

static void give_hoist(actor who) {
    CHECK_OK(amble_character_add_movement(who.world, who.id, &hoisting, &(double){2}, sizeof(double)));
}

static hoist hoist_of(actor who) {
    hoist state = {0};
    CHECK_OK(amble_character_get_movement(who.world, who.id, "hoist", NULL, &state, sizeof state));
    return state;
}

static void start_hoist(actor who, double seconds) {
    hoist state = hoist_of(who);
    state.seconds_left = seconds;
    CHECK_OK(amble_character_set_movement_state(who.world, who.id, "hoist", &state, sizeof state));
}

static void a_mode_takes_over_and_hands_its_speed_back(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_block(&r.f, xyz(5, -1, 0), xyz(6, 1, 9));
        stand(&r, mode, NULL);
        give_hoist(r.who);
        run_for(&r.f, 0.2);
        CHECK_EQUAL(stats_of(r.f.world).resting_characters, 1);
        CHECK_NEAR(hoist_of(r.who).wall_distance, 5, EXACT);
        start_hoist(r.who, 0.5);
        run_for(&r.f, 0.5);
        const amble_state state = state_of(r.who);
        CHECK(strcmp(state.movement, "hoist") == 0 && state.locomotion == AMBLE_CLIMBING &&
              !state.gravity_on);
        CHECK_VEC(travel(&r), xyz(0, 0, 1), EXACT);
        CHECK_NEAR(peak_in(&r, 1.5), 1 + 4 / (2 * GRAVITY), peak_error(&r));
        CHECK(strcmp(state_of(r.who).movement, "walking") == 0);
        CHECK(hoist_of(r.who).entered == 1 && hoist_of(r.who).left == 1);
    }
}

static void a_mode_holds_on_to_a_wall_that_passes(amble_mode mode) {
    AT_EACH_RATE(r) {
        add_mover(&r.f, xyz(1, 0, 9), xyz(1, 50, 17), xyz(0, 3, 1));
        stand(&r, mode, NULL);
        give_hoist(r.who);
        start_hoist(r.who, 2);
        run_for(&r.f, 1);
        CHECK_VEC(state_of(r.who).velocity, xyz(0, 3, 1 + 2), 1e-3);
    }
}

static void cue_hoist(actor who, double time, double tick) {
    if (is_due(time, tick, 0)) walk(who, 3, 1);
    if (is_due(time, tick, 0.2)) start_hoist(who, 0.8);
}

static void a_mode_obeys_the_laws(amble_mode mode) {
    const block blocks[] = {{{-9, -9, -1}, {9, 9, 0}}, {{2, -9, 0}, {3, 9, 5}}, {{-9, -9, 3}, {2, 9, 4}}};
    const play hoists = {blocks, COUNT_OF(blocks), {0, 0, 0}, 2, give_hoist, cue_hoist};
    check_same_on_a_ship(&hoists, mode, 0.01);
    check_replays(&hoists, mode);
}

static amble_vec3 scale_input(const amble_tick *tick, amble_vec3 asked) {
    return times(asked, *(const double *)tick->parameters);
}

static amble_result add_scaling(actor who, const char *name, double factor, size_t state_size) {
    const amble_movement layer = {
        .size = sizeof layer, .name = name, .state_size = state_size, .layer = true, .aim = scale_input};
    return amble_character_add_movement(who.world, who.id, &layer, &factor, sizeof factor);
}

static double pace_of(const rig *r) {
    run_tick(&r->f);
    return state_of(r->who).velocity.x;
}

static void the_last_layer_added_answers(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, mode, NULL);
    walk(r.who, 1, 0);
    CHECK_OK(add_scaling(r.who, "double", 2, 3));
    give_hoist(r.who);
    CHECK_OK(add_scaling(r.who, "triple", 3, 0));
    CHECK_NEAR(pace_of(&r), 3, EXACT);
    CHECK_OK(add_scaling(r.who, "double", 2.5, 3));
    CHECK_NEAR(pace_of(&r), 3, EXACT);
    CHECK_OK(amble_character_remove_movement(WHO(r), "triple"));
    CHECK_NEAR(pace_of(&r), 2.5, EXACT);
    CHECK(is_grounded(r.who));
    start_hoist(r.who, 1);
    CHECK_NEAR(pace_of(&r), 1, EXACT);
    CHECK_OK(amble_character_remove_movement(WHO(r), "double"));
    CHECK_NEAR(hoist_of(r.who).seconds_left, 1 - r.f.tick, EXACT);
    const uint64_t bytes = stats_of(r.f.world).bytes;
    CHECK_OK(amble_character_remove_movement(WHO(r), "hoist"));
    CHECK(strcmp(state_of(r.who).movement, "falling") == 0);
    CHECK(stats_of(r.f.world).bytes < bytes - AMBLE_MAX_MOVEMENT_STATE);
    close_fixture(&r.f);
}

static amble_vec3 break_velocity(const amble_tick *tick, amble_vec3 *velocity) {
    (void)tick;
    return *velocity = xyz(NAN, INFINITY, 0);
}

static amble_vec3 break_steering(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    (void)wanted;
    return break_velocity(tick, own);
}

static void break_parts(const amble_tick *tick, amble_velocity_parts *velocity) {
    break_velocity(tick, &velocity->knockback);
}

static void misuse_mover(const amble_tick *tick, amble_mover *mover) {
    amble_contact unsized = {0};
    amble_mover_slide(mover, xyz(1, 0, 0));
    amble_mover_hold(mover, 12345);
    CHECK(!amble_mover_ray(mover, xyz(0, 0, 1), xyz(0, 0, -2), &unsized));
    CHECK(!amble_mover_sweep(mover, xyz(NAN, 0, 1), xyz(0, 0, -2), NULL) &&
          !amble_mover_fits(NULL, tick->character->position));
    AMBLE_SIZED(amble_contact, one);
    CHECK(!amble_mover_contacts(mover, 2, &unsized, 1) && !amble_mover_contacts(mover, NAN, &one, 1) &&
          !amble_mover_contacts(mover, 2, NULL, 1) && !amble_mover_contacts(mover, 2, &one, 0) &&
          !amble_mover_contacts(NULL, 2, &one, 1));
}

static void keep_contact(const amble_tick *tick, amble_mover *mover) {
    amble_contact *kept = tick->state;
    *kept = (amble_contact){.size = sizeof *kept};
    amble_mover_contacts(mover, 2, kept, 1);
}

static void a_mode_finds_the_surfaces_within_range(amble_mode mode) {
    const amble_movement feeler = {.size = sizeof feeler,
                                   .name = "feeler",
                                   .state_size = sizeof(amble_contact),
                                   .layer = true,
                                   .sense = keep_contact};
    SWEEP(height, 1.9, 2.1) {
        rig r = {.f = open_on_floor(60, false)};
        amble_contact kept;
        drop(&r, mode, xyz(0, 0, height), NULL);
        CHECK_OK(amble_character_add_movement(WHO(r), &feeler, NULL, 0));
        run_tick(&r.f);
        CHECK_OK(amble_character_get_movement(WHO(r), "feeler", NULL, &kept, sizeof kept));
        CHECK_EQUAL(kept.walkable && kept.firm && kept.carries, height < 2);
        CHECK_NEAR(kept.distance, height < 2 ? feet_of(r.who).z : 0, EXACT);
        close_fixture(&r.f);
    }
}

static void a_faulty_mode_does_no_harm(amble_mode mode) {
    const amble_movement faulty = {.size = sizeof faulty,
                                   .name = "faulty",
                                   .layer = true,
                                   .enter = break_parts,
                                   .aim = scale_input,
                                   .steer = break_steering,
                                   .drift = break_velocity,
                                   .sense = misuse_mover};
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, mode, NULL);
    CHECK_OK(amble_character_add_movement(WHO(r), &faulty, &(double){NAN}, sizeof(double)));
    jump(&r, 1);
    run_for(&r.f, 1);
    CHECK_VEC(travel(&r), xyz(0, 0, 1), EXACT);
    close_fixture(&r.f);
}

static void bad_modes_are_refused_by_name(void) {
    static const char *const names[AMBLE_MAX_MOVEMENTS] = {"a", "b", "c", "d", "e", "f",
                                                           "g", "h", "i", "j", "k", "l"};
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    amble_movement bad[] = {hoisting, hoisting, hoisting, hoisting, hoisting};
    bad[0].size = 0;
    bad[1].name = NULL;
    bad[2].state_size = SIZE_MAX;
    bad[3].locomotion = AMBLE_NO_CLIP;
    bad[4].layer = true;
    const char *const causes[] = {"size", "name", "state_size", "locomotion", "layer"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        CHECK_REFUSED(amble_character_add_movement(WHO(r), &bad[i], NULL, 0), AMBLE_INVALID_ARGUMENT,
                      causes[i]);
    CHECK_REFUSED(amble_character_add_movement(WHO(r), &hoisting, NULL, 8), AMBLE_INVALID_ARGUMENT,
                  "parameters");
    CHECK_REFUSED(amble_character_add_movement(WHO(r), &hoisting, bad, sizeof bad), AMBLE_INVALID_ARGUMENT,
                  "PARAMETERS");
    CHECK_REFUSED(amble_character_remove_movement(WHO(r), "hoist"), AMBLE_NOT_FOUND, "name");
    CHECK_OK(add_scaling(r.who, names[0], 1, AMBLE_MAX_MOVEMENT_STATE));
    CHECK_REFUSED(add_scaling(r.who, names[0], 1, 8), AMBLE_INVALID_ARGUMENT, "differs");
    CHECK_REFUSED(add_scaling(r.who, names[1], 1, 1), AMBLE_INVALID_ARGUMENT, "STATE");
    CHECK_REFUSED(amble_character_set_movement_state(WHO(r), names[0], bad, 8), AMBLE_INVALID_ARGUMENT,
                  "size");
    for (size_t i = 1; i < COUNT_OF(names); i++) CHECK_OK(add_scaling(r.who, names[i], 1, 0));
    CHECK_REFUSED(add_scaling(r.who, "m", 1, 0), AMBLE_INVALID_ARGUMENT, "AMBLE_MAX_MOVEMENTS");
    const saved fullest = save(r.who);
    restore(r.who, &fullest);
    close_fixture(&r.f);
}

static void a_blob_finds_its_modes_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    const saved plain = save(r.who);
    give_hoist(r.who);
    start_hoist(r.who, 1);
    run_for(&r.f, 0.5);
    const saved hoisted = save(r.who);
    const actor other = spawn_settled(&r.f, AMBLE_KINEMATIC, xyz(9, 9, 0), NULL);
    CHECK_REFUSED(amble_character_restore(other.world, other.id, hoisted.bytes, hoisted.size), AMBLE_MISMATCH,
                  "movement mode");
    CHECK_OK(add_scaling(other, "double", 2, 24));
    give_hoist(other);
    restore(other, &hoisted);
    CHECK(strcmp(state_of(other).movement, "hoist") == 0);
    CHECK_NEAR(hoist_of(other).seconds_left, 0.5, EXACT);
    restore(other, &plain);
    CHECK(is_grounded(other) && hoist_of(other).seconds_left == 0);
    close_fixture(&r.f);
}

static void a_mode_goes_with_its_character_to_another_world(amble_mode mode) {
    rig r = {.f = open_fixture(60, NULL)};
    fixture there = open_fixture(60, NULL);
    stand(&r, mode, NULL);
    give_hoist(r.who);
    start_hoist(r.who, 1);
    run_for(&r.f, 0.5);
    actor moved = {there.world, 0};
    CHECK_OK(amble_character_transfer(WHO(r), there.world, &moved.id));
    close_fixture(&r.f);
    run_for(&there, 0.5);
    CHECK_NEAR(feet_of(moved).z, 2 + SKIN, EXACT);
    close_fixture(&there);
}

typedef struct half {
    void (*work)(void *job, size_t begin, size_t end);
    void *job;
    size_t end;
} half;

static void *run_half(void *first) {
    const half *mine = first;
    mine->work(mine->job, 0, mine->end);
    return NULL;
}

static void on_two_threads(void *user, size_t count, void (*work)(void *, size_t, size_t), void *job) {
    half first = {work, job, count / 2};
    pthread_t thread;
    ++*(int *)user;
    const bool started = CHECK_EQUAL(pthread_create(&thread, NULL, run_half, &first), 0);
    work(job, first.end, count);
    if (started) pthread_join(thread, NULL);
}

static void modes_give_the_same_bits_on_threads(amble_mode mode) {
    enum { count = 64 };
    static saved ends[2][count];
    int shared_passes = 0;
    for (int threaded = 0; threaded < 2; threaded++) {
        amble_world_def def = amble_default_world_def();
        def.parallel_for = threaded ? on_two_threads : NULL;
        def.parallel_user = &shared_passes;
        fixture f = open_fixture(60, &def);
        add_floor(&f);
        add_block(&f, xyz(8, -9, 0), xyz(9, 9, 9));
        actor all[count];
        uint64_t seed = 1;
        for (int i = 0; i < count; i++)
            give_hoist(all[i] = spawn(f.world, mode, xyz(i % 8, floor(i / 8.0), 0), NULL));
        EACH_TICK(&f, 2) {
            const actor who = all[(int)random_in(&seed, 0, count)];
            walk(who, random_in(&seed, -1, 4), 0);
            start_hoist(who, random_in(&seed, 0, 1));
        }
        for (int i = 0; i < count; i++) ends[threaded][i] = save(all[i]);
        close_fixture(&f);
    }
    CHECK(shared_passes > 100);
    for (int i = 0; i < count; i++) CHECK(same_blob(&ends[0][i], &ends[1][i]));
}

const test_case mode_tests[] = {
    IN_BOTH_MODES(a_mode_takes_over_and_hands_its_speed_back),
    IN_BOTH_MODES(a_mode_holds_on_to_a_wall_that_passes),
    IN_BOTH_MODES(a_mode_obeys_the_laws),
    IN_BOTH_MODES(the_last_layer_added_answers),
    IN_BOTH_MODES(a_mode_finds_the_surfaces_within_range),
    IN_BOTH_MODES(a_faulty_mode_does_no_harm),
    ONCE(bad_modes_are_refused_by_name),
    ONCE(a_blob_finds_its_modes_by_name),
    IN_BOTH_MODES(a_mode_goes_with_its_character_to_another_world),
    IN_BOTH_MODES(modes_give_the_same_bits_on_threads),
    END_OF_TESTS,
};
