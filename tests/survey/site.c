#include "tests/survey/site.h"

static const double base = -6, wall_top = 12;

site open_site(double tick_rate, bool meshes) {
    site s = {.f = open_fixture(tick_rate, NULL)};
    s.f.mesh_blocks = meshes;
    return s;
}

void close_site(site *s) {
    amble_router_destroy(s->router);
    amble_survey_destroy(s->survey);
    close_fixture(&s->f);
}

void add_walls(const site *s, double low_x, double low_y, double high_x, double high_y) {
    add_block(&s->f, xyz(low_x - 1, low_y - 1, base), xyz(low_x, high_y + 1, wall_top));
    add_block(&s->f, xyz(high_x, low_y - 1, base), xyz(high_x + 1, high_y + 1, wall_top));
    add_block(&s->f, xyz(low_x, low_y - 1, base), xyz(high_x, low_y, wall_top));
    add_block(&s->f, xyz(low_x, high_y, base), xyz(high_x, high_y + 1, wall_top));
}

void add_ground(const site *s, double low_x, double low_y, double high_x, double high_y, double z) {
    add_block(&s->f, xyz(low_x, low_y, base), xyz(high_x, high_y, z));
}

void place_surveyor(site *s, amble_mode mode, amble_vec3 feet, const amble_settings *settings) {
    s->who = spawn_settled(&s->f, mode, feet, settings);
    s->surveyor = (amble_surveyor){s->who.world, s->who.id};
    s->def = amble_default_survey_def(1);
    s->def.surveyors = &s->surveyor;
    s->def.surveyor_count = 1;
    s->def.tick_seconds = s->f.tick;
    s->def.longest_fall = 15;
}

amble_survey_info run_survey(site *s) {
    AMBLE_SIZED(amble_survey_info, info);
    CHECK_OK(amble_survey_build(&s->def, &s->survey));
    CHECK_OK(amble_router_create(s->survey, &s->router));
    CHECK_OK(amble_survey_get_info(s->survey, &info));
    return info;
}

bool has_spot_near(const site *s, amble_vec3 point) {
    uint32_t index;
    return amble_survey_nearest_spot(s->survey, point, 0.35, &index).code == AMBLE_OK;
}

uint32_t count_trapped(const site *s) {
    AMBLE_SIZED(amble_spot, spot);
    uint32_t count = 0;
    for (uint32_t i = 0; amble_survey_get_spot(s->survey, i, &spot).code == AMBLE_OK; i++)
        count += !spot.returns;
    return count;
}

bool carry_out(const site *s, const amble_leg *leg) {
    const amble_settings settings = settings_of(s->who);
    AMBLE_SIZED(amble_pilot, pilot);
    while (pilot.stage < AMBLE_PILOT_ARRIVED && feet_of(s->who).z > 2 * base) {
        const amble_state state = state_of(s->who);
        amble_controls controls;
        if (!CHECK_OK(amble_pilot_steer(&pilot, leg, &state, &settings, s->f.tick, &controls))) break;
        CHECK_OK(amble_character_move(s->who.world, s->who.id, controls.move));
        if (controls.jump_height > 0)
            CHECK_OK(amble_character_jump_to_height(s->who.world, s->who.id, controls.jump_height));
        run_tick(&s->f);
    }
    return pilot.stage == AMBLE_PILOT_ARRIVED;
}

uint32_t travel_to(const site *s, amble_vec3 goal) {
    amble_leg legs[64] = {{.size = sizeof *legs}};
    const amble_route_query query = {.size = sizeof query, .from = feet_of(s->who), .to = goal};
    AMBLE_SIZED(amble_route, route);
    if (!CHECK_OK(amble_router_find(s->router, &query, legs, COUNT_OF(legs), &route)) ||
        !CHECK(route.leg_count <= COUNT_OF(legs)))
        return 0;
    uint32_t kinds = 0;
    for (size_t i = 0; i < route.leg_count && CHECK(carry_out(s, &legs[i])); i++) kinds |= 1U << legs[i].kind;
    CHECK_VEC(feet_of(s->who), route.end, 0.16);
    CHECK_VEC(route.end, goal, 0.6);
    return kinds;
}
