/* Carries out a move, and finds the spot at which it ends. */
#include "addons/navigation/survey/trial.h"

#include "addons/navigation/survey/pilot.h"

/* Ground that is so broken as to need more spots than this, in one cell of one storey, gets no more. */
enum { most_spots_together = 4 };

/* Deeper than this share of its height, a character may be able to swim. */
static const double swimming_share = 0.5;

/* A simulation of a leg, and what is seen on the way. */
typedef struct attempt {
    const trial_context *context;
    amble_leg leg;
    amble_pilot pilot;
    amble_pilot_stage last_stage; /* at which to stop */
    survey_spot place;
    amble_vec3 last_ground, exit;
    double edge;
    bool passed_edge, has_exit, left_world;
} attempt;

static void watch_fall(attempt *run, const amble_state *character) {
    const amble_survey *survey = run->context->survey;
    if (is_supported(character) || character->locomotion == AMBLE_CLIMBING) {
        run->last_ground = character->position;
        run->has_exit = false;
    }
    const double height = height_of(survey, character->position),
                 fall = height_of(survey, run->last_ground) - height;
    if (!run->has_exit) run->exit = character->position;
    run->has_exit |= fall > survey->settings.radius;
    run->left_world = fall > survey->def.longest_fall || height < run->context->limits->bottom;
}

static void watch_edge(attempt *run, const amble_state *character) {
    const amble_survey *survey = run->context->survey;
    /* With jumps in the air to spare, `can_jump` does not tell when the time for one from the ground is up.
     */
    const double late = run->pilot.air_seconds + survey->def.tick_seconds;
    run->passed_edge |= !is_supported(character) && late >= survey->settings.coyote_time;
    if (!run->passed_edge) run->edge = level_distance(survey, character->position, run->leg.start);
}

static bool steer(void *user, const amble_state *character, amble_controls *controls) {
    attempt *run = user;
    const amble_survey *survey = run->context->survey;
    watch_fall(run, character);
    watch_edge(run, character);
    run->place.position = character->position;
    run->place.swimming = character->locomotion == AMBLE_SWIMMING;
    run->place.submerged = character->submerged > swimming_share;
    *controls =
        amb_pilot_steer(&run->pilot, &run->leg, character, &survey->settings, survey->def.tick_seconds);
    return !run->left_world && run->pilot.stage < run->last_stage;
}

static attempt fly(const trial_context *context, const amble_leg *leg, amble_pilot_stage first,
                   amble_pilot_stage last, trial_outcome *outcome) {
    attempt run = {
        .context = context, .leg = *leg, .pilot.stage = first, .last_stage = last, .last_ground = leg->start};
    const amble_vec3 rest = {0, 0, 0};
    AMBLE_SIZED(amble_simulation, simulation);
    AMBLE_SIZED(amble_forecast, forecast);
    simulation.tick_seconds = context->survey->def.tick_seconds;
    simulation.seconds = simulation.tick_seconds * AMBLE_MAX_SIMULATED_TICKS;
    simulation.position = &leg->start;
    simulation.velocity = simulation.move = &rest;
    simulation.steer = steer;
    simulation.steer_user = &run;
    simulation.scenery_only = true;
    const amble_result result = amble_character_simulate(context->surveyor.world, context->surveyor.character,
                                                         &simulation, NULL, 0, &forecast);
    if (result.code != AMBLE_OK) outcome->result = result;
    outcome->ticks += forecast.ticks;
    return run;
}

static bool came_to_rest(const attempt *run) {
    return !run->left_world && run->pilot.stage == AMBLE_PILOT_SETTLING;
}

static bool is_at(const amble_survey *survey, amble_vec3 a, amble_vec3 b) {
    return level_distance(survey, a, b) <= PILOT_ARRIVAL * survey->settings.radius &&
           fabs(height_of(survey, amble_sub(a, b))) <= PILOT_HEIGHT_ARRIVAL * survey->settings.radius;
}

static attempt walk_on(const attempt *run, amble_vec3 end, trial_outcome *outcome) {
    amble_leg leg = run->leg;
    leg.start = run->place.position;
    leg.end = end;
    return fly(run->context, &leg, AMBLE_PILOT_SETTLING, AMBLE_PILOT_ARRIVED, outcome);
}

/* Takes the middle of the cell if the character can stand there, and otherwise where it is. */
static void find_new_place(const attempt *run, survey_cell cell, trial_outcome *outcome) {
    const amble_survey *survey = run->context->survey;
    const amble_vec3 centre = amb_survey_centre(survey, cell, run->place.position);
    outcome->end = TRIAL_AT_NEW_PLACE;
    outcome->place = run->place;
    outcome->place.centred = is_at(survey, run->place.position, centre);
    if (outcome->place.centred) return;
    amble_leg leg = run->leg;
    leg.start = run->place.position;
    leg.aim = leg.end = centre;
    leg.jumps = 0;
    leg.runs_on = false;
    const attempt nearer = fly(run->context, &leg, AMBLE_PILOT_GOING, AMBLE_PILOT_SETTLING, outcome);
    if (!came_to_rest(&nearer) || nearer.pilot.air_seconds > 0 ||
        level_distance(survey, nearer.place.position, centre) > PILOT_ARRIVAL * survey->settings.radius)
        return;
    outcome->place = nearer.place;
    outcome->place.centred = true;
}

static void find_end(const attempt *run, trial_outcome *outcome) {
    const amble_survey *survey = run->context->survey;
    const survey_limits *limits = run->context->limits;
    const amble_vec3 position = run->place.position;
    const survey_cell cell = amb_survey_cell_at(survey, position);
    if (cell.x < limits->least.x || cell.y < limits->least.y || cell.x > limits->most.x ||
        cell.y > limits->most.y)
        return;
    int together = 0;
    for (uint32_t i = amb_survey_first_in(survey, cell); i != AMBLE_NO_SPOT;
         i = survey->spots.items[i].next_in_cell) {
        const amble_vec3 spot = survey->spots.items[i].position;
        if (!same_storey(survey, spot, position)) continue;
        together++;
        const bool never_left = i == run->leg.from && run->pilot.air_seconds == 0;
        if (never_left || is_at(survey, position, spot) ||
            walk_on(run, spot, outcome).pilot.stage == AMBLE_PILOT_ARRIVED) {
            outcome->end = TRIAL_AT_SPOT;
            outcome->link.to = i;
            return;
        }
    }
    if (together < most_spots_together) find_new_place(run, cell, outcome);
}

static amble_leg_kind kind_of(const amble_pilot *pilot) {
    if (pilot->jumps > 0) return AMBLE_LEG_JUMP;
    if (pilot->climbed) return AMBLE_LEG_LADDER;
    if (pilot->air_seconds > PILOT_BUMP_SECONDS) return AMBLE_LEG_DROP;
    return pilot->swam ? AMBLE_LEG_SWIM : AMBLE_LEG_WALK;
}

survey_move amb_survey_move_by(amble_vec3 aim) {
    return (survey_move){.aim = {(float)aim.x, (float)aim.y, (float)aim.z}};
}

void amb_survey_try_move(const trial_context *context, uint32_t from, survey_move move,
                         trial_outcome *outcome) {
    const amble_survey *survey = context->survey;
    outcome->link = (survey_link){.from = from, .to = AMBLE_NO_SPOT, .move = move};
    const amble_leg leg = amb_survey_leg_of(survey, &outcome->link);
    const attempt run = fly(context, &leg, AMBLE_PILOT_GOING, AMBLE_PILOT_SETTLING, outcome);
    outcome->link.kind = (uint8_t)kind_of(&run.pilot);
    outcome->link.seconds = (float)run.pilot.seconds;
    outcome->edge = run.edge;
    outcome->left_ground = run.pilot.air_seconds > PILOT_BUMP_SECONDS;
    outcome->straight = run.pilot.air_seconds == 0 && level_distance(survey, run.place.position, leg.aim) <=
                                                          2 * PILOT_ARRIVAL * survey->settings.radius;
    outcome->last_ground = run.last_ground;
    outcome->exit = run.exit;
    if (run.left_world) outcome->end = TRIAL_LEFT_WORLD;
    if (came_to_rest(&run)) find_end(&run, outcome);
}

void amb_survey_try_start(const trial_context *context, amble_vec3 start, trial_outcome *outcome) {
    const amble_leg leg = {.start = start,
                           .aim = start,
                           .speed = context->survey->def.speed,
                           .from = AMBLE_NO_SPOT,
                           .to = AMBLE_NO_SPOT};
    const attempt run = fly(context, &leg, AMBLE_PILOT_STOPPING, AMBLE_PILOT_SETTLING, outcome);
    if (came_to_rest(&run)) find_end(&run, outcome);
}
