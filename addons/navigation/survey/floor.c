/* Floor that has not been reached, and jumps that are aimed. Moves along the lattice's eight headings can
 * miss a small landing place, so whatever they leave cut off gets a jump straight at it, or a walk if there
 * are no jumps. */
#include "addons/navigation/survey/trial.h"

/* In radii: room under the feet on level floor, and how far below a face a scan goes on. */
static const double clearance = 0.1;
/* A flat base on a slope is lifted at most this many radii for each unit of gradient. */
static const double widest_base = 1.5;

enum { most_ranks = 4 };

bool amb_survey_cast_ray(const trial_context *context, amble_vec3 from, amble_vec3 to, amble_contact *hit,
                         trial_outcome *outcome) {
    *hit = (amble_contact){.size = sizeof *hit};
    const amble_result result = amble_character_ray(context->surveyor.world, context->surveyor.character,
                                                    from, amble_sub(to, from), hit);
    if (result.code != AMBLE_OK && result.code != AMBLE_NOT_FOUND) outcome->result = result;
    return result.code == AMBLE_OK;
}

static bool has_room(const trial_context *context, const amble_contact *floor, trial_outcome *outcome) {
    const amble_survey *survey = context->survey;
    const double gradient =
        amble_length(amble_flatten(floor->normal, survey->up)) / height_of(survey, floor->normal);
    const amble_vec3 feet =
        amble_along(floor->point, survey->up, (clearance + widest_base * gradient) * survey->settings.radius);
    bool fits = false;
    const amble_result result = amble_character_fits(context->surveyor.world, context->surveyor.character,
                                                     &feet, survey->settings.height, &fits);
    if (result.code != AMBLE_OK) outcome->result = result;
    return fits;
}

void amb_survey_scan(const trial_context *context, const survey_trial *trial, trial_outcome *outcome) {
    const amble_survey *survey = context->survey;
    const double top = trial->column.top, bottom = context->limits->bottom;
    const amble_vec3 from = amb_survey_centre(survey, trial->column.cell, amble_scale(survey->up, top));
    amble_contact hit;
    if (top <= bottom ||
        !amb_survey_cast_ray(context, from, amble_along(from, survey->up, bottom - top), &hit, outcome))
        return;
    const bool is_floor = hit.walkable && !hit.character && !hit.loose &&
                          !amb_survey_has_spot_at(survey, hit.point, 0) && has_room(context, &hit, outcome);
    outcome->end = is_floor ? TRIAL_MET_FLOOR : TRIAL_MET_FACE;
    outcome->place.position = hit.point;
    outcome->below = height_of(survey, hit.point) - clearance * survey->settings.radius;
}

static bool is_candidate(const trial_context *context, const survey_trial *trial, amble_vec3 point,
                         uint32_t index) {
    const survey_spot *spot = &context->survey->spots.items[index];
    const double rise = height_of(context->survey, amble_sub(spot->position, point)),
                 most = context->limits->jump_rise;
    if (trial->type == TRIAL_JUMP_HOME) return spot->returns_since >= trial->oldest && rise <= most;
    return index >= trial->oldest && -rise <= most;
}

/* The other end of the jump: the nearest spot that could be, or by the trial's rank a later one. */
static uint32_t choose_spot(const trial_context *context, const survey_trial *trial, amble_vec3 point) {
    const amble_survey *survey = context->survey;
    const survey_cell middle = amb_survey_cell_at(survey, point);
    const int range = (int)ceil(context->limits->jump_range / survey->def.spacing);
    uint32_t best[most_ranks + 1];
    double distances[most_ranks + 1];
    int found = 0;
    for (int y = -range; y <= range; y++) {
        for (int x = -range; x <= range; x++) {
            for (uint32_t i = amb_survey_first_in(survey, (survey_cell){middle.x + x, middle.y + y});
                 i != AMBLE_NO_SPOT; i = survey->spots.items[i].next_in_cell) {
                const double distance = distance_between(survey->spots.items[i].position, point);
                if (!is_candidate(context, trial, point, i)) continue;
                int place = found;
                for (; place > 0 && distances[place - 1] > distance; place--) {
                    distances[place] = distances[place - 1];
                    best[place] = best[place - 1];
                }
                distances[place] = distance;
                best[place] = i;
                found += found < most_ranks;
            }
        }
    }
    return trial->rank < found ? best[trial->rank] : AMBLE_NO_SPOT;
}

bool amb_survey_is_near_home(const trial_context *context, uint32_t spot) {
    const survey_trial trial = {.type = TRIAL_JUMP_HOME, .oldest = 1};
    return choose_spot(context, &trial, context->survey->spots.items[spot].position) != AMBLE_NO_SPOT;
}

/* From the top of a jump, or from the ground under a low ceiling. */
static bool is_in_sight(const trial_context *context, amble_vec3 from, amble_vec3 to,
                        trial_outcome *outcome) {
    const amble_survey *survey = context->survey;
    const double waist = survey->settings.height / 2;
    const amble_vec3 target = amble_along(to, survey->up, waist);
    amble_contact hit;
    for (int high = 0; high < 2; high++) {
        const amble_vec3 eye = amble_along(from, survey->up, waist + high * context->limits->jump_rise);
        if (!amb_survey_cast_ray(context, eye, target, &hit, outcome) || hit.character) return true;
    }
    return false;
}

/* The neighbour that is most nearly behind a spot, to start a run-up from. */
static uint32_t step_back(const amble_survey *survey, uint32_t from, amble_vec3 to) {
    const survey_spot *spot = &survey->spots.items[from];
    uint32_t best = from;
    double farthest = 0;
    for (int heading = 0; heading < HEADINGS; heading++) {
        const uint32_t beside = spot->beside[heading];
        if (beside == AMBLE_NO_SPOT) continue;
        const amble_vec3 way = amble_unit(amble_sub(survey->spots.items[beside].position, spot->position));
        const double back = amble_dot(way, amble_sub(spot->position, to));
        if (back <= farthest) continue;
        farthest = back;
        best = beside;
    }
    return best;
}

void amb_survey_try_jump(const trial_context *context, const survey_trial *trial, trial_outcome *outcome) {
    const amble_survey *survey = context->survey;
    const survey_spot *spots = survey->spots.items;
    const bool homeward = trial->type == TRIAL_JUMP_HOME;
    const amble_vec3 point =
        homeward ? spots[trial->subject].position : survey->floor.items[trial->subject].position;
    if (!homeward && amb_survey_has_spot_at(survey, point, 0)) return;
    const uint32_t other = choose_spot(context, trial, point);
    if (other == AMBLE_NO_SPOT) return;
    const uint32_t edge = homeward ? trial->subject : other;
    const amble_vec3 takeoff = spots[edge].position, target = homeward ? spots[other].position : point;
    if (!is_in_sight(context, takeoff, target, outcome)) return;
    const uint32_t from = step_back(survey, edge, target);
    survey_move move = amb_survey_move_by(amble_flatten(amble_sub(target, spots[from].position), survey->up));
    move.takeoff = (float)level_distance(survey, takeoff, spots[from].position);
    move.jumps = context->limits->jumps;
    amb_survey_try_move(context, from, move, outcome);
}
