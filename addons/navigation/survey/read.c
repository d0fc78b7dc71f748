/* Reads a survey out. */
#include "addons/navigation/survey/graph.h"

amble_result amble_survey_get_info(const amble_survey *survey, amble_survey_info *info) {
    SURVEY_REQUIRE_SET(survey);
    SURVEY_REQUIRE_SIZED(info);
    *info = (amble_survey_info){.size = sizeof *info,
                                .spots = (uint32_t)survey->spots.count,
                                .links = (uint32_t)survey->links.count,
                                .leaks = (uint32_t)survey->leaks.count,
                                .unreached = survey->work ? 0 : (uint32_t)survey->floor.count,
                                .trials = survey->trials,
                                .trials_waiting = survey->trials_waiting,
                                .ticks = survey->ticks,
                                .bytes = survey->memory.bytes,
                                .spacing = survey->def.spacing,
                                .up = survey->up,
                                .axes = {survey->axes[0], survey->axes[1]},
                                .done = !survey->work};
    return SURVEY_OK;
}

amble_result amble_survey_get_spot(const amble_survey *survey, uint32_t index, amble_spot *spot) {
    SURVEY_REQUIRE_SET(survey);
    SURVEY_REQUIRE_SIZED(spot);
    SURVEY_REQUIRE(index < survey->spots.count, "index must be under the number of spots");
    const survey_spot *kept = &survey->spots.items[index];
    *spot = (amble_spot){sizeof *spot,   kept->position, kept->first_link,
                         kept->swimming, kept->open,     kept->returns_since > 0};
    return SURVEY_OK;
}

amble_result amble_survey_nearest_spot(const amble_survey *survey, amble_vec3 point, double range,
                                       uint32_t *index) {
    SURVEY_REQUIRE_SET(survey);
    SURVEY_REQUIRE_SET(index);
    SURVEY_REQUIRE_POINT(point, "point");
    SURVEY_REQUIRE(range >= 0, "range must be a number from 0 up");
    const uint32_t nearest = amb_survey_nearest(survey, point, range);
    if (nearest == AMBLE_NO_SPOT) return survey_result(AMBLE_NOT_FOUND, "no spot is within range");
    *index = nearest;
    return SURVEY_OK;
}

amble_result amble_survey_get_link(const amble_survey *survey, uint32_t index, amble_leg *link) {
    SURVEY_REQUIRE_SET(survey);
    SURVEY_REQUIRE_SIZED(link);
    SURVEY_REQUIRE(index < survey->links.count, "index must be under the number of links");
    *link = amb_survey_leg_of(survey, &survey->links.items[index]);
    link->link = index;
    link->next_link = survey->links.items[index].next;
    return SURVEY_OK;
}

amble_result amble_survey_get_leak(const amble_survey *survey, uint32_t index, amble_leak *leak,
                                   amble_leg *leg) {
    SURVEY_REQUIRE_SET(survey);
    SURVEY_REQUIRE_SIZED(leak);
    SURVEY_REQUIRE_SIZED(leg);
    SURVEY_REQUIRE(index < survey->leaks.count, "index must be under the number of leaks");
    const survey_leak *kept = &survey->leaks.items[index];
    *leak = (amble_leak){sizeof *leak, kept->last_ground, kept->brink};
    *leg = amb_survey_leg_of(survey, &kept->link);
    return SURVEY_OK;
}

amble_result amble_survey_get_unreached(const amble_survey *survey, uint32_t index, amble_vec3 *position) {
    SURVEY_REQUIRE_SET(survey);
    SURVEY_REQUIRE_SET(position);
    SURVEY_REQUIRE(!survey->work && index < survey->floor.count,
                   "index must be under the number of unreached points");
    *position = survey->floor.items[index].position;
    return SURVEY_OK;
}
