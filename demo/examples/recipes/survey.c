/* Surveys the yard, and has the player follow a route onto the ledge. */
#include "yard.h"

#include <amble/navigation/survey.h>

static amble_survey *survey_yard(void) {
    const amble_surveyor surveyor = {world, player};
    amble_survey_def def = amble_default_survey_def(1);
    def.surveyors = &surveyor;
    def.surveyor_count = 1;
    def.jump_height = 1.6;
    def.bounded = true;
    def.low = (amble_vec3){-1, -2, -1};
    def.high = (amble_vec3){7, 2, 3};
    amble_survey *survey;
    check(amble_survey_build(&def, &survey));
    return survey;
}

static bool carry_out(const amble_leg *leg) {
    AMBLE_SIZED(amble_settings, settings);
    check(amble_character_get_settings(world, player, &settings));
    AMBLE_SIZED(amble_pilot, pilot);
    while (pilot.stage < AMBLE_PILOT_ARRIVED) {
        const amble_state state = state_of_player();
        amble_controls controls;
        check(amble_pilot_steer(&pilot, leg, &state, &settings, 1.0 / 60, &controls));
        check(amble_character_move(world, player, controls.move));
        if (controls.jump_height > 0)
            check(amble_character_jump_to_height(world, player, controls.jump_height));
        run(1);
    }
    return pilot.stage == AMBLE_PILOT_ARRIVED;
}

int main(void) {
    open_yard();
    amble_survey *survey = survey_yard();
    amble_router *router;
    check(amble_router_create(survey, &router));
    AMBLE_SIZED(amble_route_query, query);
    query.from = state_of_player().position;
    query.to = (amble_vec3){6, 1, 1.5};
    amble_leg legs[16] = {{.size = sizeof(amble_leg)}};
    AMBLE_SIZED(amble_route, route);
    check(amble_router_find(router, &query, legs, 16, &route));
    size_t done = 0;
    while (done < route.leg_count && done < 16 && carry_out(&legs[done])) done++;
    amble_router_destroy(router);
    amble_survey_destroy(survey);
    if (done < route.leg_count) return EXIT_FAILURE;
    return close_yard("The player ends at z", state_of_player().position.z, 1.49, 1.51);
}
