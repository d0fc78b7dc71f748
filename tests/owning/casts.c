/* Sweeps, rays and slides. */
#include "tests/game/rig.h"

static void a_sweep_and_a_ray_meet_what_the_character_would(void) {
    SWEEP(mesh, 0, 1) SWEEP(x, 3, 19.2, 500) {
        set_case("mesh %g, a wall at %g", mesh, x);
        rig r = {.f = open_on_floor(60, mesh != 0)};
        enter(&r, AMBLE_KINEMATIC, xyz(-50, -50, 0), NULL);
        const amble_object curtain = add_block(&r.f, xyz(1, -1, 0), xyz(1.1, 1, 3)),
                           wall = add_block(&r.f, xyz(x, -1, 0), xyz(x + 1, 1, 3));
        const amble_surface water = medium_surface(AMBLE_WATER);
        add_volume(&r.f, xyz(1.5, -1, 0), xyz(2, 1, 3), &water);
        CHECK_OK(amble_character_ignore(WHO(r), curtain, true));
        AMBLE_SIZED(amble_contact, hit);
        CHECK_OK(amble_character_sweep(WHO(r), xyz(0, 0, SKIN), xyz(960, 0, 0), &hit));
        CHECK(hit.object == wall && !hit.walkable && !hit.loose);
        CHECK_NEAR(hit.distance, x - RADIUS - SKIN, 1e-3);
        CHECK_VEC(hit.normal, xyz(-1, 0, 0), EXACT);
        CHECK_OK(amble_character_ray(WHO(r), xyz(0, 0, 1), xyz(960, 0, 0), &hit));
        CHECK_VEC(hit.point, xyz(x, 0, 1), EXACT);
        CHECK_NEAR(hit.distance, x, EXACT);
        CHECK_REFUSED(amble_character_ray(WHO(r), xyz(0, 0, 1), xyz(x - 0.01, 0, 0), &hit), AMBLE_NOT_FOUND,
                      "nothing");
        CHECK_REFUSED(amble_character_sweep(WHO(r), xyz(0, 0, 1), xyz(0, 0, 1e12), &hit), AMBLE_NOT_FOUND,
                      "nothing");
        CHECK_REFUSED(amble_character_sweep(WHO(r), xyz(0, 0, 1), xyz(0, 0, 0), &hit), AMBLE_NOT_FOUND,
                      "nothing");
        close_fixture(&r.f);
    }
}

static void a_sweep_along_the_ground_from_its_very_surface_is_free(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    const actor other = spawn_settled(&r.f, AMBLE_KINEMATIC, xyz(5, 0, 0), NULL);
    AMBLE_SIZED(amble_contact, hit);
    CHECK_OK(amble_character_sweep(WHO(r), xyz(-5, 0, 0), xyz(20, 0, 0), &hit));
    CHECK_EQUAL(hit.character, other.id);
    CHECK_NEAR(hit.distance, 10 - 2 * RADIUS, TOUCH);
    CHECK_OK(amble_character_ray(WHO(r), xyz(0, 0, 1), xyz(0, 0, -9), &hit));
    CHECK(hit.object == r.floor && hit.walkable);
    CHECK_OK(amble_character_sweep(WHO(r), xyz(0, 0, -0.5), xyz(1, 0, 0), &hit));
    CHECK(hit.object == r.floor && hit.distance == 0);
    close_fixture(&r.f);
}

static void many_rays_meet_what_each_would_alone(void) {
    enum { count = 24 };
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    add_block(&r.f, xyz(7, -9, 0), xyz(8, 9, 3));
    const actor other = spawn_settled(&r.f, AMBLE_KINEMATIC, xyz(0, 4, 0), NULL);
    amble_vec3 from[count], spans[count];
    for (int i = 0; i < count; i++) {
        from[i] = xyz(0, 0, 1);
        spans[i] = xyz(10 * cos_deg(360.0 * i / count), 10 * sin_deg(360.0 * i / count), 0);
    }
    amble_contact hits[count] = {{.size = sizeof *hits}};
    CHECK_OK(amble_character_rays(WHO(r), from, spans, count, hits));
    CHECK_NEAR(hits[0].distance, 7, EXACT);
    CHECK_EQUAL(hits[count / 4].character, other.id);
    CHECK_VEC(hits[count / 2].point, xyz(-10, 0, 1), EXACT);
    for (int i = 0; i < count; i++) {
        set_case("ray %d", i);
        AMBLE_SIZED(amble_contact, hit);
        const bool found = amble_character_ray(WHO(r), from[i], spans[i], &hit).code == AMBLE_OK;
        CHECK(hits[i].size == sizeof hit && hits[i].object == (found ? hit.object : 0));
        CHECK_NEAR(hits[i].distance, found ? hit.distance : 10, EXACT);
    }
    spans[count - 1].z = NAN;
    CHECK_REFUSED(amble_character_rays(WHO(r), from, spans, count, hits), AMBLE_INVALID_ARGUMENT, "spans");
    CHECK_REFUSED(amble_character_rays(WHO(r), from, spans, 1, NULL), AMBLE_INVALID_ARGUMENT, "hits");
    CHECK_OK(amble_character_rays(WHO(r), NULL, NULL, 0, NULL));
    close_fixture(&r.f);
}

static void a_slide_returns_its_hits_in_order(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    const amble_object step = add_block(&r.f, xyz(11, -9, 0), xyz(20, 9, 0.35)),
                       side = add_block(&r.f, xyz(0, 1.3, 0), xyz(20, 2, 3)),
                       far = add_block(&r.f, xyz(14.3, -9, 0), xyz(15, 9, 3));
    amble_contact hits[4] = {{.size = sizeof *hits}};
    amble_vec3 end;
    size_t count;
    CHECK_OK(amble_character_slide(WHO(r), xyz(10, 0, 0), xyz(6, 3, 0), true, &end, hits, 4, &count));
    CHECK_VEC(end, xyz(14, 1, 0.35), TOUCH);
    CHECK(count == 2 && hits[0].object == side && hits[1].object == far && hits[1].size == sizeof *hits);
    CHECK_VEC(hits[1].normal, xyz(-1, 0, 0), EXACT);
    CHECK_OK(amble_character_slide(WHO(r), xyz(10, 0, 0), xyz(6, 3, 0), false, &end, hits, 1, &count));
    CHECK_VEC(end, xyz(11 - RADIUS, 1, 0), TOUCH);
    CHECK(count == 1 && hits[0].object == step);
    CHECK_OK(amble_character_slide(WHO(r), xyz(5, 0, 1), xyz(2, 0, -2), true, &end, NULL, 0, NULL));
    CHECK_VEC(end, xyz(7, 0, 0), TOUCH);
    CHECK_VEC(travel(&r), xyz(0, 0, 0), 0);
    close_fixture(&r.f);
}

static void bad_casts_are_refused_by_name(void) {
    rig r = {.f = open_fixture(60, NULL)};
    stand(&r, AMBLE_KINEMATIC, NULL);
    AMBLE_SIZED(amble_contact, hit);
    const amble_vec3 bad = xyz(NAN, 0, 0), good = xyz(0, 0, 1);
    amble_vec3 end;
    CHECK_REFUSED(amble_character_sweep(WHO(r), bad, good, &hit), AMBLE_INVALID_ARGUMENT, "position");
    CHECK_REFUSED(amble_character_sweep(WHO(r), good, good, NULL), AMBLE_INVALID_ARGUMENT, "hit");
    CHECK_REFUSED(amble_character_ray(WHO(r), good, bad, &hit), AMBLE_INVALID_ARGUMENT, "span");
    CHECK_REFUSED(amble_character_slide(WHO(r), good, bad, true, &end, NULL, 0, NULL), AMBLE_INVALID_ARGUMENT,
                  "displacement");
    CHECK_REFUSED(amble_character_slide(WHO(r), good, good, true, &end, NULL, 1, NULL),
                  AMBLE_INVALID_ARGUMENT, "hits");
    close_fixture(&r.f);
}

const test_case cast_tests[] = {ONCE(a_sweep_and_a_ray_meet_what_the_character_would),
                                ONCE(a_sweep_along_the_ground_from_its_very_surface_is_free),
                                ONCE(many_rays_meet_what_each_would_alone),
                                ONCE(a_slide_returns_its_hits_in_order),
                                ONCE(bad_casts_are_refused_by_name),
                                END_OF_TESTS};
