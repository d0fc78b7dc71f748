#include "tests/survey/site.h"

/* Two rooms, with doors 1 m wide at y = 0 and y = 4 in the wall at x = 0. */
static void open_two_rooms(site *s, amble_mode mode) {
    *s = open_site(60, true);
    add_walls(s, -4, -2, 4, 6);
    add_ground(s, -4, -2, 4, 6, 0);
    add_block(&s->f, xyz(0, -2, 0), xyz(0.2, -0.5, 4));
    add_block(&s->f, xyz(0, 0.5, 0), xyz(0.2, 3.5, 4));
    add_block(&s->f, xyz(0, 4.5, 0), xyz(0.2, 6, 4));
    place_surveyor(s, mode, xyz(-3, 0, 0), NULL);
    run_survey(s);
}

static void a_route_goes_through_a_door(amble_mode mode) {
    site s;
    open_two_rooms(&s, mode);
    uint64_t seed = 1;
    for (int trip = 0; trip < 12; trip++) {
        const amble_vec3 goal = xyz((trip % 2 ? -1 : 1) * random_in(&seed, 1, 3), 0, 0);
        CHECK_EQUAL(travel_to(&s, plus(goal, xyz(0, random_in(&seed, -1, 5), 0))), KIND(WALK));
    }
    close_site(&s);
}

static void a_route_is_straight_and_keeps_out_of_closed_places(void) {
    site s;
    open_two_rooms(&s, AMBLE_KINEMATIC);
    const amble_place doors[] = {{{0, 0, 0}, 1}, {{0, 4, 0}, 1}};
    amble_route_query query = {
        .size = sizeof query, .from = {-3, -1, 0}, .to = {-1.5, 5, 0}, .closed_places = doors};
    AMBLE_SIZED(amble_route, route);
    CHECK_OK(amble_router_find(s.router, &query, NULL, 0, &route));
    CHECK_EQUAL(route.leg_count, 1);
    CHECK_NEAR(route.length, apart(query.from, query.to), 0.01);
    query.from = xyz(-3, 0, 0);
    query.to = xyz(3, 0, 0);
    CHECK_OK(amble_router_find(s.router, &query, NULL, 0, &route));
    CHECK_NEAR(route.length, 6, 0.01);
    query.closed_place_count = 1;
    CHECK_OK(amble_router_find(s.router, &query, NULL, 0, &route));
    CHECK_RANGE(route.length, 2 * hypot(3, 3.8), 10.5);
    query.closed_place_count = 2;
    CHECK_REFUSED(amble_router_find(s.router, &query, NULL, 0, &route), AMBLE_NOT_FOUND, "no route");
    query.to = xyz(30, 0, 0);
    CHECK_REFUSED(amble_router_find(s.router, &query, NULL, 0, &route), AMBLE_NOT_FOUND, "goal is not near");
    close_site(&s);
}

const test_case route_tests[] = {IN_BOTH_MODES(a_route_goes_through_a_door),
                                 ONCE(a_route_is_straight_and_keeps_out_of_closed_places), END_OF_TESTS};
