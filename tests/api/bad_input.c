/* Each refusal names its cause and changes nothing. */
#include "tests/support/fixture.h"

#define INVALID(call, word) CHECK_REFUSED(call, AMBLE_INVALID_ARGUMENT, word)

static void send_bad_numbers(actor who, amble_object object, double bad) {
    amble_world *world = who.world;
    amble_character_id id = who.id;
    amble_vec3 vector = {1, bad, 1}, found;
    bool fits;
    AMBLE_SIZED(amble_view, view);
    INVALID(amble_character_move(world, id, vector), "velocity");
    INVALID(amble_character_drive(world, id, bad, 1), "forward");
    INVALID(amble_character_drive(world, id, 1, bad), "turn");
    INVALID(amble_character_displace(world, id, vector, 1), "displacement");
    INVALID(amble_character_displace(world, id, xyz(1, 0, 0), bad), "seconds");
    INVALID(amble_character_set_facing(world, id, vector), "facing");
    INVALID(amble_character_set_parent_velocity(world, id, vector), "velocity");
    INVALID(amble_character_jump(world, id, bad, NULL), "speed");
    INVALID(amble_character_jump(world, id, 5, &vector), "direction");
    INVALID(amble_character_jump_to_height(world, id, bad), "height");
    INVALID(amble_character_launch(world, id, vector), "velocity");
    INVALID(amble_character_resize(world, id, bad, AMBLE_ANCHOR_FEET), "height");
    INVALID(amble_character_teleport(world, id, vector), "position");
    INVALID(amble_character_teleport_origin(world, id, vector), "origin");
    INVALID(amble_character_correct(world, id, vector), "offset");
    INVALID(amble_character_set_gravity(world, id, &vector), "gravity");
    INVALID(amble_character_set_up(world, id, &vector), "up");
    INVALID(amble_character_get_view(world, id, bad, &view), "blend");
    INVALID(amble_character_fits(world, id, &vector, 1, &fits), "position");
    INVALID(amble_character_fits(world, id, NULL, bad, &fits), "height");
    INVALID(amble_character_find_free_spot(world, id, vector, 1, &found), "position");
    INVALID(amble_character_find_free_spot(world, id, xyz(0, 0, 0), bad, &found), "range");
    INVALID(amble_character_predict_move(world, id, vector, &found), "displacement");
    INVALID(amble_character_step(world, id, bad), "seconds");
    INVALID(amble_world_step(world, bad), "seconds");
    INVALID(amble_world_set_gravity(world, &vector), "gravity");
    INVALID(amble_world_shift_origin(world, vector), "offset");

    amble_surface surface = amble_default_surface();
    surface.velocity = vector;
    INVALID(amble_world_set_surface(world, object, NULL, &surface), "velocity");
    surface.velocity = xyz(9, 0, 0);
    surface.slipperiness = bad;
    INVALID(amble_world_set_surface(world, object, NULL, &surface), "slipperiness");
}

static void send_bad_values(actor who) {
    amble_world *world = who.world;
    amble_character_id id = who.id;
    const amble_vec3 zero = {0, 0, 0};
    INVALID(amble_character_set_up(world, id, &zero), "up");
    INVALID(amble_character_set_facing(world, id, zero), "facing");
    INVALID(amble_character_jump(world, id, 5, &zero), "direction");
    INVALID(amble_character_jump(world, id, -1, NULL), "speed");
    INVALID(amble_character_displace(world, id, xyz(1, 0, 0), 0), "seconds");
    INVALID(amble_character_resize(world, id, 2 * RADIUS - 0.001, AMBLE_ANCHOR_FEET), "height");
    INVALID(amble_character_resize(world, id, 1, (amble_anchor)2), "anchor");
    INVALID(amble_character_set_mode(world, id, (amble_mode)2), "mode");
    INVALID(amble_character_set_locomotion(world, id, AMBLE_SWIMMING), "locomotion");
    INVALID(amble_character_ignore(world, id, 0, true), "object");
    INVALID(amble_character_set_settings(world, id, NULL), "settings");
    INVALID(amble_character_get_state(world, id, NULL), "state");
    INVALID(amble_world_step(world, 0), "seconds");
    AMBLE_SIZED(amble_contact, contact);
    INVALID(amble_character_get_contact(world, id, state_of(who).contact_count, &contact), "index");
}

static void bad_input_leaves_the_character_as_its_undisturbed_twin(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    amble_object floor = add_floor(&f);
    actor who = spawn_settled(&f, mode, xyz(0, 0, 0), NULL),
          twin = spawn_settled(&f, mode, xyz(0, 8, 0), NULL);
    walk(who, 2, 0);
    walk(twin, 2, 0);
    SWEEP(bad, NAN, INFINITY, -INFINITY, 2 * AMBLE_MAX_MAGNITUDE) {
        set_case("%g", bad);
        queue_jump(who, 3);
        queue_jump(twin, 3);
        send_bad_numbers(who, floor, bad);
        send_bad_values(who);
        run_for(&f, 0.4);
        amble_state state = state_of(who), expected = state_of(twin);
        CHECK_VEC(state.position, minus(expected.position, xyz(0, 8, 0)), 1e-9);
        CHECK_VEC(state.velocity, expected.velocity, 1e-9);
        CHECK_VEC(state.facing, expected.facing, 0);
        CHECK(state.height == HEIGHT && state.mode == mode);
    }
    close_fixture(&f);
}

static void a_bad_definition_makes_nothing(amble_mode mode) {
    fixture f = open_fixture(60, NULL);
    amble_character_id id = 0;
#define REFUSED_AFTER(change, word)                                                                          \
    do {                                                                                                     \
        amble_settings settings = amble_default_settings(1);                                                 \
        amble_character_def def = amble_default_character_def();                                             \
        def.mode = mode;                                                                                     \
        def.settings = &settings;                                                                            \
        (change);                                                                                            \
        INVALID(amble_character_create(f.world, &def, &id), word);                                           \
    } while (0)
    REFUSED_AFTER(settings.radius = 0, "radius");
    REFUSED_AFTER(settings.radius = 1e-4, "radius");
    REFUSED_AFTER(settings.height = 0.599, "height");
    REFUSED_AFTER(settings.mass = 0, "mass");
    REFUSED_AFTER(settings.size = 0, "size");
    REFUSED_AFTER(def.size = 0, "size");
    REFUSED_AFTER(def.position.z = NAN, "position");
    REFUSED_AFTER(def.up = xyz(0, 0, 0), "up");
    REFUSED_AFTER(def.facing.x = INFINITY, "facing");
    REFUSED_AFTER(def.mode = (amble_mode)7, "mode");
    REFUSED_AFTER(def.keep_body_shape = true, "keep_body_shape");
    INVALID(amble_character_create(f.world, NULL, &id), "def");
    CHECK_EQUAL(id, 0);
    CHECK_EQUAL(stats_of(f.world).characters, 0);
    AMBLE_SIZED(amble_hit, hit);
    CHECK_REFUSED(amble_sim_ray(f.sim, xyz(0, 0, 5), xyz(0, 0, -5), NULL, &hit), AMBLE_NOT_FOUND, "");
    close_fixture(&f);
}

static void a_bad_world_definition_is_refused(void) {
    amble_sim *sim = NULL;
    amble_world_def def = amble_default_world_def();
    SWEEP(units, 0, -1, NAN, INFINITY) {
        def.units_per_metre = units;
        INVALID(amble_sim_create(&def, &sim), "units_per_metre");
    }
    def.units_per_metre = 1;
    def.event_capacity = UINT64_MAX;
    INVALID(amble_sim_create(&def, &sim), "event_capacity");
    def = amble_default_world_def();
    def.size += 8;
    CHECK_REFUSED(amble_sim_create(&def, &sim), AMBLE_MISMATCH, "newer");
    CHECK(!sim);
}

static void check_every_call_refuses(amble_world *world, amble_character_id id, amble_code code,
                                     const char *word) {
    const amble_vec3 v = {1, 0, 0};
    amble_vec3 found;
    amble_settings settings = amble_default_settings(1);
    AMBLE_SIZED(amble_state, state);
    AMBLE_SIZED(amble_contact, contact);
    AMBLE_SIZED(amble_view, view);
    unsigned char blob[AMBLE_MAX_BLOB_SIZE] = {0};
    size_t size;
    bool fits;
#define REFUSES(call, ...) CHECK_REFUSED(amble_character_##call(world, __VA_ARGS__), code, word)
    REFUSES(destroy, id);
    REFUSES(set_enabled, id, false);
    REFUSES(get_settings, id, &settings);
    REFUSES(set_settings, id, &settings);
    REFUSES(set_mode, id, AMBLE_DYNAMIC);
    REFUSES(set_locomotion, id, AMBLE_FLYING);
    REFUSES(set_gravity, id, &v);
    REFUSES(set_up, id, &v);
    REFUSES(ignore, id, 1, true);
    REFUSES(set_base, id, 0);
    REFUSES(move, id, v);
    REFUSES(drive, id, 1, 1);
    REFUSES(displace, id, v, 1);
    REFUSES(set_facing, id, v);
    REFUSES(set_parent_velocity, id, v);
    REFUSES(jump, id, 1, NULL);
    REFUSES(jump_to_height, id, 1);
    REFUSES(release_jump, id);
    REFUSES(launch, id, v);
    REFUSES(resize, id, 1, AMBLE_ANCHOR_FEET);
    REFUSES(teleport, id, v);
    REFUSES(teleport_origin, id, v);
    REFUSES(correct, id, v);
    REFUSES(reset, id);
    REFUSES(get_state, id, &state);
    REFUSES(get_contact, id, 0, &contact);
    REFUSES(get_view, id, 0, &view);
    REFUSES(fits, id, NULL, 1, &fits);
    REFUSES(find_free_spot, id, v, 1, &found);
    REFUSES(predict_move, id, v, &found);
    REFUSES(save, id, blob, sizeof blob, &size);
    REFUSES(restore, id, blob, sizeof blob);
    REFUSES(step, id, 0.01);
}

static void a_stale_id_is_refused_even_once_its_place_is_taken(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor old = spawn_settled(&f, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_character_destroy(f.world, old.id));
    actor next = spawn(f.world, mode, xyz(0, 0, 0), NULL);
    CHECK(next.id != 0 && next.id != old.id);
    const amble_character_id stale[] = {old.id, 0, next.id + 1, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(stale); i++)
        check_every_call_refuses(f.world, stale[i], AMBLE_STALE_ID, "id");
    run_for(&f, 0.25);
    CHECK_VEC(feet_of(next), xyz(0, 0, 0), TOUCH);
    close_fixture(&f);
}

static void a_null_world_is_refused(void) {
    check_every_call_refuses(NULL, 1, AMBLE_INVALID_ARGUMENT, "world");
    amble_character_def def = amble_default_character_def();
    amble_character_id id;
    AMBLE_SIZED(amble_event, event);
    AMBLE_SIZED(amble_world_stats, stats);
    INVALID(amble_character_create(NULL, &def, &id), "world");
    INVALID(amble_world_step(NULL, 0.01), "world");
    INVALID(amble_world_set_gravity(NULL, NULL), "world");
    INVALID(amble_world_invalidate(NULL, 0), "world");
    INVALID(amble_world_object_teleported(NULL, 1, true), "world");
    INVALID(amble_world_shift_origin(NULL, xyz(0, 0, 0)), "world");
    INVALID(amble_world_set_filter(NULL, NULL, NULL), "world");
    INVALID(amble_world_set_surface(NULL, 1, NULL, NULL), "world");
    INVALID(amble_world_forget_object(NULL, 1), "world");
    INVALID(amble_world_next_event(NULL, &event), "world");
    INVALID(amble_world_get_stats(NULL, &stats), "world");
    INVALID(amble_world_debug_draw(NULL, NULL, NULL), "world");
    CHECK_OK(amble_world_destroy(NULL));
}

static void an_output_of_the_wrong_size_is_not_written(void) {
    fixture f = open_fixture(60, NULL);
    actor who = spawn(f.world, AMBLE_KINEMATIC, xyz(1, 2, 3), NULL);
    amble_state state = {0};
    INVALID(amble_character_get_state(f.world, who.id, &state), "size");
    state.size = sizeof state + 8;
    CHECK_REFUSED(amble_character_get_state(f.world, who.id, &state), AMBLE_MISMATCH, "newer");
    CHECK_VEC(state.position, xyz(0, 0, 0), 0);
    close_fixture(&f);
}

static bool try_everything(void *user, amble_character_id id, amble_object object) {
    const fixture *f = user;
    CHECK_REFUSED(amble_world_destroy(f->world), AMBLE_BUSY, "step");
    CHECK_REFUSED(amble_world_step(f->world, 0.01), AMBLE_BUSY, "step");
    CHECK_REFUSED(amble_world_forget_object(f->world, object), AMBLE_BUSY, "step");
    CHECK_REFUSED(amble_character_teleport(f->world, id, xyz(9, 9, 9)), AMBLE_BUSY, "step");
    CHECK_REFUSED(amble_character_set_mode(f->world, id, AMBLE_DYNAMIC), AMBLE_BUSY, "step");
    CHECK_REFUSED(amble_sim_destroy_body(f->sim, object), AMBLE_BUSY, "");
    actor who = {f->world, id};
    walk(who, feet_of(who).x < 1 ? 2 : 0, 0);
    return true;
}

static void a_callback_may_read_and_give_input_but_not_rearrange(amble_mode mode) {
    fixture f = open_on_floor(60, false);
    actor who = spawn(f.world, mode, xyz(0, 0, 0), NULL);
    CHECK_OK(amble_world_set_filter(f.world, try_everything, &f));
    run_for(&f, 1);
    CHECK_VEC(feet_of(who), xyz(1, 0, 0), 4 * f.tick + TOUCH);
    close_fixture(&f);
}

const test_case bad_input_tests[] = {
    IN_BOTH_MODES(bad_input_leaves_the_character_as_its_undisturbed_twin),
    IN_BOTH_MODES(a_bad_definition_makes_nothing),
    ONCE(a_bad_world_definition_is_refused),
    IN_BOTH_MODES(a_stale_id_is_refused_even_once_its_place_is_taken),
    ONCE(a_null_world_is_refused),
    ONCE(an_output_of_the_wrong_size_is_not_written),
    IN_BOTH_MODES(a_callback_may_read_and_give_input_but_not_rearrange),
    END_OF_TESTS,
};
