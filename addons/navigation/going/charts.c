/* Each walker's survey. Those who share one share a router too. */
#include "addons/navigation/going/walker.h"

void amb_release_chart(amble_navigator *navigator, amb_walker *walker) {
    amb_chart *chart = walker->chart;
    walker->chart = NULL;
    if (!chart || --chart->users > 0) return;
    amb_chart **link = &navigator->charts;
    while (*link != chart) link = &(*link)->next;
    *link = chart->next;
    amble_router_destroy(chart->router);
    amb_return_block(&navigator->def.allocator, chart, sizeof *chart);
}

static amble_result share_chart(amble_navigator *navigator, const amble_survey *survey, amb_chart **shared) {
    amb_chart *chart = navigator->charts;
    while (chart && chart->survey != survey) chart = chart->next;
    if (!chart) {
        amble_router *router = NULL;
        SURVEY_TRY(amble_router_create(survey, &router));
        chart = amb_take_block(&navigator->def.allocator, sizeof *chart);
        if (!chart) {
            amble_router_destroy(router);
            return SURVEY_NO_MEMORY;
        }
        *chart = (amb_chart){.survey = survey, .router = router, .next = navigator->charts};
        navigator->charts = chart;
    }
    chart->users++;
    *shared = chart;
    return SURVEY_OK;
}

amble_result amble_navigator_set_survey(amble_navigator *navigator, amble_character_id id,
                                        const amble_survey *survey) {
    amb_walker *walker = NULL;
    SURVEY_TRY(amb_enrol_walker(navigator, id, 0, &walker));
    if (walker->chart && walker->chart->survey == survey) return SURVEY_OK;
    amb_chart *chart = NULL;
    if (survey) SURVEY_TRY(share_chart(navigator, survey, &chart));
    amb_release_chart(navigator, walker);
    walker->chart = chart;
    walker->closed_count = 0;
    amb_journey *journey = &walker->journey;
    journey->awaited_trials = 0;
    journey->lost |= chart && journey->surveyed && journey->status == AMBLE_TRIP_GOING;
    return SURVEY_OK;
}
