/* The blob's format, and what is refused. */
#include "tests/game/arena.h"
#include "tests/game/rig.h"

static rig in_mid_jump(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    walk(r.who, 1.1, 2.2);
    jump(&r, 3);
    run_for(&r.f, 0.1);
    return r;
}

static void check_refused(const rig *r, const saved *blob, amble_code code, const char *word) {
    const saved before = save(r->who);
    CHECK_REFUSED(amble_character_restore(WHO(*r), blob->bytes, blob->size), code, word);
    const saved after = save(r->who);
    CHECK(same_blob(&before, &after));
}

static void a_truncated_padded_or_damaged_blob_changes_nothing(void) {
    rig r = in_mid_jump();
    const saved good = save(r.who);
    run_for(&r.f, 0.1);
    saved bad = good;
    for (bad.size = 0; bad.size < good.size; bad.size++)
        check_refused(&r, &bad, AMBLE_INVALID_ARGUMENT, "truncated");
    bad.size = good.size + 1;
    check_refused(&r, &bad, AMBLE_INVALID_ARGUMENT, "damaged");
    const size_t header = 8;
    for (size_t bit = 8 * header; bit < 8 * good.size; bit++) {
        bad = good;
        bad.bytes[bit / 8] ^= 1U << bit % 8;
        check_refused(&r, &bad, AMBLE_INVALID_ARGUMENT, "damaged");
    }
    close_fixture(&r.f);
}

static void a_foreign_or_newer_blob_is_named_as_such(void) {
    rig r = in_mid_jump();
    const saved foreign = {32, "{\"position\": [1.0, 2.0, 3.0]}"};
    check_refused(&r, &foreign, AMBLE_INVALID_ARGUMENT, "not a saved");
    saved newer = save(r.who);
    newer.bytes[4]++;
    repair_checksum(newer.bytes, newer.size);
    check_refused(&r, &newer, AMBLE_MISMATCH, "newer");
    close_fixture(&r.f);
}

static void a_blob_that_this_character_cannot_take_is_refused(void) {
    rig r = in_mid_jump();
    const saved kinematic = save(r.who);
    CHECK_OK(amble_character_set_mode(WHO(r), AMBLE_DYNAMIC));
    const saved dynamic = save(r.who);
    close_fixture(&r.f);
    amble_world_def def = amble_default_world_def();
    def.manual_step = true;
    amble_settings giant = amble_default_settings(3.5);
    r.f = open_fixture(60, &def);
    drop(&r, AMBLE_KINEMATIC, xyz(0, 0, 0), &giant);
    check_refused(&r, &dynamic, AMBLE_UNSUPPORTED, "dynamic");
    check_refused(&r, &kinematic, AMBLE_INVALID_ARGUMENT, "radii");
    close_fixture(&r.f);
}

static void a_buffer_that_is_too_small_is_not_written(void) {
    rig r = in_mid_jump();
    const saved whole = save(r.who);
    saved part = {0};
    CHECK_REFUSED(amble_character_save(WHO(r), part.bytes, whole.size - 1, &part.size),
                  AMBLE_INVALID_ARGUMENT, "capacity");
    CHECK(part.size == 0 && part.bytes[0] == 0);
    CHECK_OK(amble_character_save(WHO(r), part.bytes, whole.size, &part.size));
    CHECK(same_blob(&part, &whole));
    close_fixture(&r.f);
}

const test_case blob_tests[] = {ONCE(a_truncated_padded_or_damaged_blob_changes_nothing),
                                ONCE(a_foreign_or_newer_blob_is_named_as_such),
                                ONCE(a_blob_that_this_character_cannot_take_is_refused),
                                ONCE(a_buffer_that_is_too_small_is_not_written), END_OF_TESTS};
