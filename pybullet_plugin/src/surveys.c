/* The surveys over which characters find routes. One lasts as long as a character has it. */
#include "commands.h"

enum { SURVEY_WIDTH = 8 };

static bool is_used(const session *s, const amble_survey *survey) {
    for (size_t id = 0; id < s->bodies.count; id++)
        if (s->bodies.items[id].character && s->bodies.items[id].character->survey == survey) return true;
    return false;
}

void surveys_free_unused(session *s) {
    size_t kept = 0;
    for (size_t i = 0; i < s->surveys.count; i++) {
        if (is_used(s, s->surveys.items[i]))
            s->surveys.items[kept++] = s->surveys.items[i];
        else
            amble_survey_destroy(s->surveys.items[i]);
    }
    s->surveys.count = kept;
}

/* Bounds, a spacing and a jump's height, then characters that are alike. It spreads from them all. */
static amble_result survey(session *s, const double *row) {
    AMB_TRY(require_characters(s, SURVEY_WIDTH));
    AMB_REQUIRE(is_sane(row[0]), "every number" AMB_SANE_RULE);
    AMB_TRY(trips_open(s));
    const double *handles = row + SURVEY_WIDTH;
    const size_t count = s->request.count - SURVEY_WIDTH;
    AMB_REQUIRE(count > 0, "a survey needs a character");
    if (!RESERVE(s->points, count) || !RESERVE(s->surveys, s->surveys.count + 1)) return amb_no_memory();
    for (size_t i = 0; i < count; i++) {
        AMBLE_SIZED(amble_state, state);
        AMB_TRY(amble_character_get_state(s->world, id_in(s, handles + i), &state));
        s->points.items[i] = state.position;
    }
    amble_survey_def def = amble_default_survey_def(s->units_per_metre);
    const amble_surveyor surveyor = {s->world, id_in(s, handles)};
    def.surveyors = &surveyor;
    def.surveyor_count = 1;
    def.starts = s->points.items;
    def.start_count = count;
    def.bounded = true;
    def.low = from_array(row);
    def.high = from_array(row + 3);
    def.spacing = row[6];
    def.jump_height = row[7];
    amble_survey *made = NULL;
    s->surveying = true;
    amble_result result = amble_survey_build(&def, &made);
    s->surveying = false;
    AMB_REQUIRE(result.code != AMBLE_NOT_FOUND,
                "a character is outside the survey, or has no ground under it but for bodies to avoid");
    AMB_TRY(result);
    s->surveys.items[s->surveys.count++] = made;
    for (size_t i = 0; i < count; i++) {
        result = amble_navigator_set_survey(s->navigator, id_in(s, handles + i), made);
        if (result.code != AMBLE_OK) break;
        body_in(s, handles + i)->survey = made;
        body_in(s, handles + i)->routed = true;
    }
    surveys_free_unused(s);
    return result;
}

static uint32_t spot_nearest(const amble_survey *survey, amble_vec3 point) {
    uint32_t nearest = 0;
    double least = HUGE_VAL;
    AMBLE_SIZED(amble_spot, spot);
    for (uint32_t i = 0; amble_survey_get_spot(survey, i, &spot).code == AMBLE_OK; i++) {
        const double distance = length(sub(spot.position, point));
        if (distance < least) nearest = i;
        least = lesser(least, distance);
    }
    return nearest;
}

/* `queue` has room for every spot. */
static void mark_reached(const amble_survey *survey, uint32_t start, bool *reached, uint32_t *queue) {
    AMBLE_SIZED(amble_spot, spot);
    AMBLE_SIZED(amble_leg, leg);
    size_t count = 0;
    reached[queue[count++] = start] = true;
    for (size_t i = 0; i < count && amble_survey_get_spot(survey, queue[i], &spot).code == AMBLE_OK; i++)
        for (uint32_t link = spot.first_link;
             link != AMBLE_NO_LINK && amble_survey_get_link(survey, link, &leg).code == AMBLE_OK;
             link = leg.next_link)
            if (!reached[leg.to]) reached[queue[count++] = leg.to] = true;
}

/* Those in the open that this character can get to, and from which there is a way back to some start. A
 * survey also holds the rooms of the others who share it. */
static amble_result list_spots(session *s, const double *row) {
    AMBLE_SIZED(amble_state, state);
    AMB_TRY(amble_character_get_state(s->world, id_in(s, row), &state));
    const amble_survey *own = body_in(s, row)->survey;
    AMBLE_SIZED(amble_survey_info, info);
    if (!own || amble_survey_get_info(own, &info).code != AMBLE_OK || !info.spots) return amb_ok();
    bool *reached = calloc(info.spots, sizeof *reached);
    uint32_t *queue = calloc(info.spots, sizeof *queue);
    amble_result result = reached && queue ? amb_ok() : amb_no_memory();
    if (reached && queue) {
        mark_reached(own, spot_nearest(own, state.position), reached, queue);
        AMBLE_SIZED(amble_spot, spot);
        for (uint32_t i = 0; i < info.spots && result.code == AMBLE_OK; i++)
            if (reached[i] && amble_survey_get_spot(own, i, &spot).code == AMBLE_OK && spot.open &&
                spot.returns)
                result = REPLY(s, XYZ(spot.position));
    }
    free(reached);
    free(queue);
    return result;
}

const command survey_commands[] = {
    {"survey", survey, SURVEY_WIDTH, OPEN_END, NULL}, {"spots", list_spots, 1, ONE_ROW, NULL}, {0}};
