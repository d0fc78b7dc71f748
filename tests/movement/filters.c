/* What a character meets. */
#include "tests/support/fixture.h"

typedef enum obstacle_kind { WALL, MOVER, CRATE, OTHER_CHARACTER, OBSTACLE_KINDS } obstacle_kind;

enum { walker_group = 64, obstacle_group = 128 };

typedef struct trial {
    fixture f;
    actor who;
    amble_object obstacle;
} trial;

static trial open_trial(amble_mode mode, obstacle_kind kind, int32_t walker_mask, int32_t obstacle_mask,
                        bool sensor) {
    trial t = {.f = open_on_floor(60, false)};
    amble_character_def def = amble_default_character_def();
    def.mode = mode;
    def.group = walker_group;
    def.mask = walker_mask;
    t.who = spawn_from(t.f.world, &def);
    if (kind == OTHER_CHARACTER) {
        def.position = xyz(2, 0, 0);
        def.group = obstacle_group;
        def.mask = obstacle_mask;
        t.obstacle = state_of(spawn_from(t.f.world, &def)).body;
    } else {
        const amble_body_type types[] = {AMBLE_BODY_STATIC, AMBLE_BODY_KINEMATIC, AMBLE_BODY_DYNAMIC};
        amble_body_def body = body_def(types[kind], box_shape(&t.f, xyz(2 * nose(), 2, 2)), xyz(2, 0, 1));
        body.mass = 2000;
        body.group = obstacle_group;
        body.mask = obstacle_mask;
        body.sensor = sensor;
        t.obstacle = add_body(&t.f, &body);
    }
    run_for(&t.f, 0.25);
    return t;
}

/* It must either stop at the obstacle or not feel it at all. */
static void check_walk(const trial *t, bool passes) {
    CHECK_OK(amble_character_teleport(t->f.world, t->who.id, xyz(0, 0, 0)));
    walk(t->who, 4, 0);
    run_for(&t->f, 1);
    CHECK_VEC(feet_of(t->who), xyz(passes ? 4 : 2 - 2 * nose(), 0, 0), passes ? TOUCH : 0.03);
    CHECK_NEAR(body_state(&t->f, t->obstacle).position.x, 2, passes ? 1e-3 : 0.03);
}

static void groups_and_masks_decide_both_ways(amble_mode mode) {
    for (obstacle_kind kind = WALL; kind < OBSTACLE_KINDS; kind++) {
        SWEEP(refuser, 0, 1, 2) {
            set_case("obstacle %d, refuser %g", kind, refuser);
            trial t = open_trial(mode, kind, refuser == 1 ? ~obstacle_group : -1,
                                 refuser == 2 ? ~walker_group : -1, false);
            check_walk(&t, refuser != 0);
            close_fixture(&t.f);
        }
    }
}

static void an_ignored_object_is_passed_until_it_is_heeded_again(amble_mode mode) {
    for (obstacle_kind kind = WALL; kind < OBSTACLE_KINDS; kind++) {
        trial t = open_trial(mode, kind, -1, -1, false);
        SWEEP(ignore, 1, 0) {
            set_case("obstacle %d, ignore %g", kind, ignore);
            CHECK_OK(amble_character_ignore(t.f.world, t.who.id, t.obstacle, ignore != 0));
            check_walk(&t, ignore != 0);
        }
        close_fixture(&t.f);
    }
}

static bool all_but_one(void *user, amble_character_id character, amble_object object) {
    (void)character;
    return object != *(const amble_object *)user;
}

static void the_filter_callback_is_asked_afresh(amble_mode mode) {
    for (obstacle_kind kind = WALL; kind < OBSTACLE_KINDS; kind++) {
        set_case("obstacle %d", kind);
        trial t = open_trial(mode, kind, -1, -1, false);
        amble_object passable = t.obstacle;
        CHECK_OK(amble_world_set_filter(t.f.world, all_but_one, &passable));
        check_walk(&t, true);
        passable = 0;
        check_walk(&t, false);
        passable = t.obstacle;
        run_for(&t.f, 1);
        CHECK(feet_of(t.who).x > 3);
        close_fixture(&t.f);
    }
}

static void an_object_without_contact_response_never_blocks(amble_mode mode) {
    for (obstacle_kind kind = WALL; kind <= MOVER; kind++) {
        set_case("obstacle %d", kind);
        trial t = open_trial(mode, kind, -1, -1, true);
        check_walk(&t, true);
        amble_event event;
        CHECK_EQUAL(drain_events(t.f.world, AMBLE_EVENT_TRIGGER_ENTERED, &event), 1);
        CHECK_EQUAL(event.object, t.obstacle);
        close_fixture(&t.f);
    }
}

const test_case filter_tests[] = {
    IN_BOTH_MODES(groups_and_masks_decide_both_ways),
    IN_BOTH_MODES(an_ignored_object_is_passed_until_it_is_heeded_again),
    IN_BOTH_MODES(the_filter_callback_is_asked_afresh),
    IN_BOTH_MODES(an_object_without_contact_response_never_blocks),
    END_OF_TESTS,
};
