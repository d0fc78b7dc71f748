/* Starts and ends a survey. */
#include "addons/navigation/survey/spread.h"

enum { most_jumps = 4 };
/* In cells: how far an aimed move looks, whatever the jump. */
enum { narrowest_search = 3, widest_search = 64 };

static const double usual_spacing = 1.5; /* radii */
/* An aimed jump may reach this many times as far as a level one, by landing lower. */
static const double downhill_reach = 1.25;

amble_result amble_survey_def_init(amble_survey_def *def, double units_per_metre) {
    SURVEY_REQUIRE_SIZED(def);
    SURVEY_REQUIRE(units_per_metre >= 1e-4 && units_per_metre <= 1e6,
                   "units_per_metre must be a number from 1e-4 to 1e6");
    *def = (amble_survey_def){.size = sizeof *def,
                              .tick_seconds = 1.0 / 60,
                              .longest_fall = 50 * units_per_metre,
                              .most_spots = 1000000};
    return SURVEY_OK;
}

static amble_result check_def(const amble_survey_def *def) {
    SURVEY_REQUIRE_SIZED(def);
    SURVEY_REQUIRE(def->surveyors && def->surveyor_count > 0, "there must be a surveyor");
    SURVEY_REQUIRE(def->surveyor_count <= batch_size, "there can be at most 256 surveyors");
    for (size_t i = 0; i < def->surveyor_count; i++)
        for (size_t j = 0; j < i; j++)
            SURVEY_REQUIRE(def->surveyors[i].world != def->surveyors[j].world,
                           "each surveyor needs a world of its own");
    SURVEY_REQUIRE(!def->allocator.allocate == !def->allocator.release,
                   "the allocator needs both functions, or neither");
    SURVEY_REQUIRE(def->starts || def->start_count == 0, "starts is null");
    for (size_t i = 0; i < def->start_count; i++) SURVEY_REQUIRE_POINT(def->starts[i], "each start");
    SURVEY_REQUIRE_LENGTH(def->spacing, "spacing");
    SURVEY_REQUIRE_LENGTH(def->speed, "speed");
    SURVEY_REQUIRE_LENGTH(def->jump_height, "jump_height");
    SURVEY_REQUIRE(def->tick_seconds >= 1e-4 && def->tick_seconds <= 1,
                   "tick_seconds must be a number from 1e-4 to 1");
    SURVEY_REQUIRE(def->longest_fall > 0, "longest_fall must be above 0");
    SURVEY_REQUIRE(def->most_spots > 0 && def->most_spots <= 100000000,
                   "most_spots must be from 1 to 100,000,000");
    if (!def->bounded) return SURVEY_OK;
    SURVEY_REQUIRE_POINT(def->low, "low");
    SURVEY_REQUIRE_POINT(def->high, "high");
    SURVEY_REQUIRE(def->low.x <= def->high.x && def->low.y <= def->high.y && def->low.z <= def->high.z,
                   "low must not be above high");
    return SURVEY_OK;
}

/* The lattice is square to the world, as most levels are, or to the plane that the character keeps to. */
static void lay_lattice(amble_survey *survey, const amble_state *character) {
    const amble_vec3 up = survey->up = character->up;
    const amble_vec3 along = amble_length(character->plane_normal) > 0
                                 ? amble_cross(character->plane_normal, up)
                             : fabs(up.x) < 0.9 ? amble_vec(1, 0, 0)
                                                : amble_vec(0, 1, 0);
    survey->axes[0] = amble_unit(amble_flatten(along, up));
    survey->axes[1] = amble_cross(up, survey->axes[0]);
}

static void widen_cells(survey_cell *least, survey_cell *most, survey_cell cell) {
    if (cell.x < least->x) least->x = cell.x;
    if (cell.y < least->y) least->y = cell.y;
    if (cell.x > most->x) most->x = cell.x;
    if (cell.y > most->y) most->y = cell.y;
}

static void bound(const amble_survey *survey, survey_limits *limits) {
    const amble_survey_def *def = &survey->def;
    *limits =
        (survey_limits){.least = {INT32_MIN, INT32_MIN}, .most = {INT32_MAX, INT32_MAX}, .bottom = -INFINITY};
    if (!def->bounded) return;
    *limits =
        (survey_limits){.least = limits->most, .most = limits->least, .bottom = INFINITY, .top = -INFINITY};
    for (unsigned i = 0; i < 8; i++) {
        const amble_vec3 corner = {i & 1U ? def->high.x : def->low.x, i & 2U ? def->high.y : def->low.y,
                                   i & 4U ? def->high.z : def->low.z};
        widen_cells(&limits->least, &limits->most, amb_survey_cell_at(survey, corner));
        limits->bottom = amble_min(limits->bottom, height_of(survey, corner) - survey->settings.height);
        limits->top = amble_max(limits->top, height_of(survey, corner) + survey->settings.radius);
    }
}

/* The character's gravity shows in a tick of falling, far above everything. */
static amble_result measure_jump(const amble_survey *survey, survey_limits *limits) {
    const amble_settings *settings = &survey->settings;
    limits->jump_range = narrowest_search * survey->def.spacing;
    limits->jump_rise = settings->step_height + survey->def.spacing;
    if (survey->def.jump_height == 0 || !settings->jumping_enabled) return SURVEY_OK;
    const amble_surveyor *surveyor = survey->work->surveyors.items;
    const amble_vec3 sky = amble_along(survey->origin, survey->up, 1e4 * settings->height), rest = {0, 0, 0};
    const double seconds = survey->def.tick_seconds;
    const amble_simulation fall = {.size = sizeof fall,
                                   .seconds = seconds,
                                   .tick_seconds = seconds,
                                   .position = &sky,
                                   .velocity = &rest,
                                   .move = &rest,
                                   .scenery_only = true};
    AMBLE_SIZED(amble_forecast, forecast);
    SURVEY_TRY(amble_character_simulate(surveyor->world, surveyor->character, &fall, NULL, 0, &forecast));
    const double gravity = -height_of(survey, forecast.velocity) / seconds;
    if (gravity <= 0) return SURVEY_OK;
    limits->jumps = (uint8_t)(settings->air_jumps < most_jumps ? settings->air_jumps + 1 : most_jumps);
    const double rise = limits->jumps * survey->def.jump_height,
                 air_seconds =
                     limits->jumps * sqrt(2 * survey->def.jump_height / gravity) + sqrt(2 * rise / gravity);
    limits->jump_rise = rise + settings->step_height;
    const double range = amble_max(downhill_reach * survey->def.speed * air_seconds, limits->jump_range);
    limits->jump_range = amble_min(range, widest_search * survey->def.spacing);
    return SURVEY_OK;
}

static amble_result settle_start(amble_survey *survey, amble_vec3 start) {
    const trial_context context = {survey, &survey->work->limits, survey->work->surveyors.items[0]};
    trial_outcome outcome = {.result = SURVEY_OK};
    amb_survey_try_start(&context, start, &outcome);
    SURVEY_TRY(outcome.result);
    if (outcome.end == TRIAL_NOTHING)
        return survey_result(AMBLE_NOT_FOUND, "a start has no ground under it, or is out of bounds");
    if (outcome.end == TRIAL_AT_NEW_PLACE) SURVEY_TRY(amb_survey_spread_from(survey, outcome.place));
    survey->start_count = survey->spots.count;
    return SURVEY_OK;
}

static amble_result set_out(amble_survey *survey, const amble_survey_def *def) {
    survey_work *work = survey->work = amb_survey_allocate(&survey->memory, sizeof *work);
    if (!work) return SURVEY_NO_MEMORY;
    AMBLE_SIZED(amble_state, character);
    survey->settings.size = sizeof survey->settings;
    for (size_t i = 0; i < def->surveyor_count; i++) {
        const amble_surveyor surveyor = def->surveyors[i];
        SURVEY_TRY(amble_character_get_state(surveyor.world, surveyor.character, &character));
        SURVEY_TRY(amble_character_get_settings(surveyor.world, surveyor.character, &survey->settings));
        SURVEY_REQUIRE(character.locomotion != AMBLE_FLYING && character.locomotion != AMBLE_NO_CLIP,
                       "a surveyor must not be flying");
        SURVEY_TRY(fed(SURVEY_ADD(&survey->memory, work->surveyors, surveyor)));
    }
    survey->settings.height = character.height;
    survey->def = *def;
    survey->def.surveyors = NULL;
    survey->def.starts = NULL;
    if (def->spacing == 0) survey->def.spacing = usual_spacing * survey->settings.radius;
    survey->def.speed =
        amble_min(def->speed > 0 ? def->speed : survey->settings.move_speed, survey->settings.top_speed);
    SURVEY_REQUIRE(survey->def.speed > 0, "the character has no speed to survey at");
    SURVEY_REQUIRE(survey->def.spacing >= survey->settings.radius / 2,
                   "spacing must be at least half the character's radius");
    survey->origin = def->start_count ? def->starts[0] : character.position;
    lay_lattice(survey, &character);
    bound(survey, &work->limits);
    SURVEY_TRY(measure_jump(survey, &work->limits));
    if (def->bounded) SURVEY_TRY(amb_survey_plan_scan(survey));
    SURVEY_TRY(settle_start(survey, survey->origin));
    for (size_t i = 1; i < def->start_count; i++) SURVEY_TRY(settle_start(survey, def->starts[i]));
    return SURVEY_OK;
}

amble_result amble_survey_create(const amble_survey_def *def, amble_survey **survey) {
    SURVEY_TRY(check_def(def));
    SURVEY_REQUIRE_SET(survey);
    survey_memory memory = {def->allocator, 0};
    amble_survey *made = amb_survey_allocate(&memory, sizeof *made);
    if (!made) return SURVEY_NO_MEMORY;
    made->memory = memory;
    const amble_result result = set_out(made, def);
    if (result.code == AMBLE_OK)
        *survey = made;
    else
        amble_survey_destroy(made);
    return result;
}

amble_result amble_survey_build(const amble_survey_def *def, amble_survey **survey) {
    SURVEY_REQUIRE_SET(survey);
    amble_survey *made = NULL;
    amble_result result = amble_survey_create(def, &made);
    for (bool done = false; result.code == AMBLE_OK && !done;) result = amble_survey_advance(made, &done);
    if (result.code == AMBLE_OK)
        *survey = made;
    else
        amble_survey_destroy(made);
    return result;
}

void amble_survey_destroy(amble_survey *survey) {
    if (!survey) return;
    amb_survey_end_work(survey);
    survey_memory memory = survey->memory;
    SURVEY_FREE(&memory, survey->spots);
    SURVEY_FREE(&memory, survey->links);
    SURVEY_FREE(&memory, survey->leaks);
    SURVEY_FREE(&memory, survey->floor);
    SURVEY_FREE(&memory, survey->cells);
    amb_survey_release(&memory, survey, sizeof *survey);
}
