/* Carries out a move, and finds the spot at which it ends. */
#include "addons/navigation/survey/trial.h"

#include "addons/navigation/survey/pilot.h"

/* Ground that is so broken as to need more spots than this, in one cell of one storey, gets no more. */
enum { most_spots_together = 4 };
enum { trail_length = 64, rim_halvings = 4 };

/* A move that sinks this share of the radius below both its ends has crossed a gap. */
static const double dip_share = 0.1;
/* A gap of under this share of the radius is only a crack. */
static const double crack_share = 0.1;

/* A simulation of a leg, and what is seen on the way. */
typedef struct attempt {
    const trial_context *context;
    amble_leg leg;
    amble_pilot pilot;
    amble_pilot_stage last_stage; /* at which to stop */
    survey_spot place;
    amble_vec3 last_ground, lowest;
    bool in_flight;
    amble_vec3 mid_flight; /* halfway between the last takeoff and its landing */
    double edge;
    bool passed_edge, left_world;
    amble_vec3 *trail; /* null, or a ring of the latest points since the last ground, a radius apart */
    uint32_t trail_count;
} attempt;

static void extend_trail(attempt *run, amble_vec3 point) {
    const amble_survey *survey = run->context->survey;
    if (run->trail_count == 0 || level_distance(survey, run->trail[(run->trail_count - 1) % trail_length],
                                                point) >= survey->settings.radius)
        run->trail[run->trail_count++ % trail_length] = point;
}

static void watch_fall(attempt *run, const amble_state *character) {
    const amble_survey *survey = run->context->survey;
    const bool was_in_flight = run->in_flight;
    run->in_flight = !is_supported(character) && character->locomotion != AMBLE_CLIMBING;
    if (!run->in_flight) {
        if (was_in_flight)
            run->mid_flight = amble_scale(amble_add(run->last_ground, character->position), 0.5);
        run->last_ground = character->position;
        run->trail_count = 0;
    }
    const double height = height_of(survey, character->position),
                 fall = height_of(survey, run->last_ground) - height;
    if (run->trail) extend_trail(run, character->position);
    if (height < height_of(survey, run->lowest)) run->lowest = character->position;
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
    run->place.swimming = is_swimming(character);
    run->place.submerged = character->submerged >= PILOT_SWIMMING_SHARE;
    *controls =
        amb_pilot_steer(&run->pilot, &run->leg, character, &survey->settings, survey->def.tick_seconds);
    return !run->left_world && run->pilot.stage < run->last_stage;
}

static attempt fly(const trial_context *context, const amble_leg *leg, amble_pilot_stage first,
                   amble_pilot_stage last, amble_vec3 *trail, trial_outcome *outcome) {
    attempt run = {.context = context,
                   .leg = *leg,
                   .pilot.stage = first,
                   .last_stage = last,
                   .last_ground = leg->start,
                   .lowest = leg->start,
                   .mid_flight = leg->start};
    run.trail = trail;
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
    return fly(run->context, &leg, AMBLE_PILOT_SETTLING, AMBLE_PILOT_ARRIVED, NULL, outcome);
}

static attempt put_down(const trial_context *context, amble_vec3 point, trial_outcome *outcome) {
    const amble_leg leg = {.start = point,
                           .aim = point,
                           .speed = context->survey->def.speed,
                           .from = AMBLE_NO_SPOT,
                           .to = AMBLE_NO_SPOT};
    return fly(context, &leg, AMBLE_PILOT_STOPPING, AMBLE_PILOT_SETTLING, NULL, outcome);
}

/* A character can halt halfway up an edge, where one that is put down slips off. Every trial puts one down,
 * so such a spot would seem to have no way out. */
static bool holds(const attempt *run, trial_outcome *outcome) {
    const attempt still = put_down(run->context, run->place.position, outcome);
    return came_to_rest(&still) && (still.pilot.air_seconds == 0 ||
                                    is_at(run->context->survey, still.place.position, run->place.position));
}

/* A crack is no brink, so it looks at three points. */
static bool overhangs(const trial_context *context, amble_vec3 feet, trial_outcome *outcome) {
    static const double offsets[][2] = {{0, 0}, {1, 0.3}, {-0.3, 1}};
    const amble_survey *survey = context->survey;
    const amble_settings *settings = &survey->settings;
    const double depth = settings->step_height + amble_max(settings->radius, settings->length / 2),
                 aside = crack_share * settings->radius;
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        const amble_vec3 point = amble_along(amble_along(feet, survey->axes[0], aside * offsets[i][0]),
                                             survey->axes[1], aside * offsets[i][1]);
        amble_contact hit;
        if (amb_survey_cast_ray(context, amble_along(point, survey->up, settings->radius),
                                amble_along(point, survey->up, -depth), &hit, outcome))
            return false;
    }
    return true;
}

/* Takes the middle of the cell if the character can stand there, and otherwise where it is. */
static void find_new_place(const attempt *run, survey_cell cell, trial_outcome *outcome) {
    const amble_survey *survey = run->context->survey;
    const amble_vec3 centre = amb_survey_centre(survey, cell, run->place.position);
    attempt nearer = *run;
    if (!is_at(survey, run->place.position, centre)) {
        amble_leg leg = run->leg;
        leg.start = run->place.position;
        leg.aim = leg.end = centre;
        leg.jumps = 0;
        leg.runs_on = false;
        nearer = fly(run->context, &leg, AMBLE_PILOT_GOING, AMBLE_PILOT_SETTLING, NULL, outcome);
        if (nearer.pilot.air_seconds > 0) nearer = *run;
    }
    const bool centred =
        came_to_rest(&nearer) &&
        level_distance(survey, nearer.place.position, centre) <= PILOT_ARRIVAL * survey->settings.radius &&
        holds(&nearer, outcome);
    if (!centred && !holds(run, outcome)) return;
    outcome->end = TRIAL_AT_NEW_PLACE;
    outcome->place = centred ? nearer.place : run->place;
    outcome->place.centred = centred;
    outcome->place.overhangs =
        !outcome->place.swimming && overhangs(run->context, outcome->place.position, outcome);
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

static void note_dip(const attempt *run, trial_outcome *outcome) {
    const amble_survey *survey = run->context->survey;
    const double depth =
        amble_min(height_of(survey, run->leg.start), height_of(survey, run->place.position)) -
        height_of(survey, run->lowest);
    /* A flight is lowest at the far edge, where one who stopped would stand. */
    outcome->dip = run->pilot.air_seconds > 0 ? run->mid_flight : run->lowest;
    outcome->dipped = depth > (run->pilot.air_seconds > 0 ? 0 : dip_share * survey->settings.radius);
}

static bool has_surface_under(const attempt *run, amble_vec3 feet, trial_outcome *outcome) {
    const amble_survey *survey = run->context->survey;
    const amble_vec3 from = amble_along(feet, survey->up, survey->settings.radius);
    const amble_vec3 to =
        amble_along(from, survey->up, height_of(survey, amble_sub(run->place.position, from)));
    amble_contact hit;
    if (!amb_survey_cast_ray(run->context, from, to, &hit, outcome)) return false;
    outcome->brink = hit.point;
    return true;
}

/* Looks back along the fall for the last point that had anything under it. Then it closes in on the rim,
 * which may be the top of a thin fence. */
static void note_leak(const attempt *run, trial_outcome *outcome) {
    outcome->end = TRIAL_LEFT_WORLD;
    outcome->last_ground = outcome->brink = run->last_ground;
    amble_vec3 past = run->place.position;
    for (uint32_t back = 1; back <= run->trail_count && back <= trail_length; back++) {
        amble_vec3 over = run->trail[(run->trail_count - back) % trail_length];
        if (!has_surface_under(run, over, outcome)) {
            past = over;
            continue;
        }
        for (int i = 0; i < rim_halvings; i++) {
            const amble_vec3 middle = amble_scale(amble_add(over, past), 0.5);
            *(has_surface_under(run, middle, outcome) ? &over : &past) = middle;
        }
        return;
    }
}

survey_move amb_survey_move_by(amble_vec3 aim) {
    return (survey_move){.aim = {(float)aim.x, (float)aim.y, (float)aim.z}};
}

void amb_survey_try_move(const trial_context *context, uint32_t from, survey_move move,
                         trial_outcome *outcome) {
    const amble_survey *survey = context->survey;
    outcome->link = (survey_link){.from = from, .to = AMBLE_NO_SPOT, .move = move};
    const amble_leg leg = amb_survey_leg_of(survey, &outcome->link);
    amble_vec3 trail[trail_length];
    const attempt run = fly(context, &leg, AMBLE_PILOT_GOING, AMBLE_PILOT_SETTLING, trail, outcome);
    outcome->link.kind = (uint8_t)kind_of(&run.pilot);
    outcome->link.seconds = (float)run.pilot.seconds;
    outcome->edge = run.edge;
    outcome->left_ground = run.pilot.air_seconds > PILOT_BUMP_SECONDS;
    outcome->straight = run.pilot.air_seconds == 0 && level_distance(survey, run.place.position, leg.aim) <=
                                                          2 * PILOT_ARRIVAL * survey->settings.radius;
    note_dip(&run, outcome);
    if (run.left_world) note_leak(&run, outcome);
    if (came_to_rest(&run)) find_end(&run, outcome);
}

void amb_survey_try_start(const trial_context *context, amble_vec3 start, trial_outcome *outcome) {
    const attempt run = put_down(context, start, outcome);
    if (came_to_rest(&run)) find_end(&run, outcome);
}
