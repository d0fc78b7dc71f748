/* Tags, and the rule for pushing. */
#include "tests/game/rig.h"

static void set_tag(const fixture *f, amble_object object, const amble_sub_shape *part, uint64_t tag) {
    amble_surface surface = amble_default_surface();
    surface.tag = tag;
    CHECK_OK(amble_world_set_surface(f->world, object, part, &surface));
}

static void a_tag_is_reported_with_the_ground_contacts_hits_and_events(amble_mode mode) {
    const uint64_t grass = 7, gravel = UINT64_MAX;
    rig r = {.f = open_fixture(60, NULL)};
    const amble_vec3 corners[] = {{-9, -9, 0}, {9, -9, 0}, {9, 9, 0}, {-9, 9, 0}};
    r.floor = add_static(&r.f, mesh_shape(&r.f, corners, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 2),
                         xyz(0, 0, 0), no_turn());
    set_tag(&r.f, r.floor, NULL, grass);
    set_tag(&r.f, r.floor, &(amble_sub_shape){-1, -1, 1}, gravel);
    enter(&r, mode, xyz(1, 0, 0), NULL);
    AMBLE_SIZED(amble_contact, contact);
    CHECK_OK(amble_character_get_contact(WHO(r), 0, &contact));
    CHECK(state_of(r.who).ground_tag == grass && contact.tag == grass && contact.walkable);
    CHECK_OK(amble_character_ray(WHO(r), xyz(-1, 0, 1), xyz(0, 0, -2), &contact));
    CHECK_EQUAL(contact.tag, gravel);
    walk(r.who, -3, 0);
    jump(&r, 5);
    run_for(&r.f, 0.5);
    AMBLE_SIZED(amble_event, event);
    CHECK(drain_events(r.f.world, AMBLE_EVENT_JUMPED, &event) == 1 && event.tag == grass &&
          state_of(r.who).ground_tag == 0);
    run_for(&r.f, 1);
    CHECK(drain_events(r.f.world, AMBLE_EVENT_LANDED, &event) == 1 && event.tag == gravel &&
          state_of(r.who).ground_tag == gravel);
    close_fixture(&r.f);
}

/* It slides without friction, so that any push shows. */
static amble_object add_ruled_crate(const fixture *f, amble_pushing pushing, double speed) {
    amble_body_def def = body_def(AMBLE_BODY_DYNAMIC, box_shape(f, xyz(1, 1, 1)), xyz(2, 0, 0.5));
    def.mass = 60;
    def.friction = 0;
    def.velocity = xyz(speed, 0, 0);
    const amble_object crate = add_body(f, &def);
    amble_surface surface = amble_default_surface();
    surface.pushing = pushing;
    CHECK_OK(amble_world_set_surface(f->world, crate, NULL, &surface));
    surface.pushing = (amble_pushing)4; // NOLINT(*EnumCastOutOfRange)
    CHECK_REFUSED(amble_world_set_surface(f->world, crate, NULL, &surface), AMBLE_INVALID_ARGUMENT,
                  "pushing");
    return crate;
}

static void a_rule_says_whether_an_object_is_pushed(amble_mode mode) {
    for (amble_pushing rule = AMBLE_PUSHING_BOTH_WAYS; rule <= AMBLE_NO_PUSHING; rule++)
        SWEEP(speed, 1, 4, 9) AT_EACH_RATE(r) {
            set_case("rule %d, %g m/s, %g Hz", rule, speed, 1 / r.f.tick);
            stand(&r, mode, NULL);
            const amble_object crate = add_ruled_crate(&r.f, rule, 0);
            walk(r.who, speed, 0);
            run_for(&r.f, 2.5);
            const double moved = body_state(&r.f, crate).position.x - 2;
            if (rule == AMBLE_PUSHING_BOTH_WAYS || rule == AMBLE_PUSHED_ONLY)
                CHECK_RANGE(moved, 1, 30);
            else
                CHECK_NEAR(moved, 0, 0.02);
        }
}

static void a_rule_says_whether_an_object_knocks_back(amble_mode mode) {
    for (amble_pushing rule = AMBLE_PUSHING_BOTH_WAYS; rule <= AMBLE_NO_PUSHING; rule++) AT_EACH_RATE(r) {
            set_case("rule %d, %g Hz", rule, 1 / r.f.tick);
            stand(&r, mode, NULL);
            add_ruled_crate(&r.f, rule, -6);
            run_for(&r.f, 2);
            if (rule == AMBLE_PUSHING_BOTH_WAYS || rule == AMBLE_PUSHES_ONLY)
                CHECK_RANGE(travel(&r).x, -2 * 6, -0.3);
            else
                CHECK_NEAR(travel(&r).x, 0, 0.02);
        }
}

const test_case surface_tests[] = {IN_BOTH_MODES(a_tag_is_reported_with_the_ground_contacts_hits_and_events),
                                   IN_BOTH_MODES(a_rule_says_whether_an_object_is_pushed),
                                   IN_BOTH_MODES(a_rule_says_whether_an_object_knocks_back), END_OF_TESTS};
