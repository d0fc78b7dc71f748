/* Drops, jumps, ladders and swims. Each is made from rest by the survey's own pilot, just as it was surveyed.
 */
#include "addons/navigation/going/walker.h"

/* It is ready within this many radii of the leg's start, and under this share of its speed. One that can get
 * no nearer may start from further off. */
static const double ready_radii = 0.05, ready_share = 0.02, held_ready_radii = 0.75;
/* A rehearsal may take this many times as long as the leg did in the survey, and this much more. */
static const double rehearsal_factor = 3, rehearsal_spare_seconds = 5;
/* It goes on rehearsing for this long, as it may still be settling. */
static const double rehearsing_seconds = 0.4;
/* A walk is straight within the first of these many radii, and so is any longer than the second. */
static const double bend_least_radii = 0.25, bent_leg_radii = 6;
/* Another walker within its height and this many radii is blamed for a leg that fails. */
static const double jostling_radii = 1;
/* Two leaps are clear of each other with this much more room than touching. */
static const double leap_room = 1.3;
/* A leg that fails closes a place of this many radii at its middle. */
static const double failed_leg_radii = 0.5;

bool amb_is_at_takeoff(const amb_walker *walker) {
    const size_t leg = walker->journey.leg;
    if (leg + 1 >= walker->corner_count || !walker->corners[leg + 1].piloted) return false;
    const amble_vec3 start = walker->corners[leg].position;
    const double radii = walker->journey.held_up > 2 * AMB_DECISION_SECONDS ? held_ready_radii : ready_radii;
    return amb_is_supported(walker) && amb_is_level_with(walker, start) &&
           amble_length(amb_level_offset(walker, walker->senses.feet, start)) <=
               radii * walker->senses.radius;
}

void amb_announce_leap(const amb_walker *walker, amb_disc *disc) {
    const bool is_piloted = amb_is_piloted(walker);
    if (!is_piloted && !amb_is_at_takeoff(walker)) return;
    const amb_corner *end = &walker->corners[walker->journey.leg + !is_piloted];
    if (end->leg.kind != AMBLE_LEG_JUMP && end->leg.kind != AMBLE_LEG_DROP) return;
    const double shortfall = amble_dot(amble_sub(end->position, walker->senses.feet), walker->senses.up);
    const bool has_missed =
        is_piloted && shortfall > walker->senses.height + end->leg.jumps * end->leg.jump_height;
    disc->leaping = is_piloted && !has_missed;
    disc->poised = !is_piloted;
    disc->landing = end->position;
}

/* In the horizontal plane, from a point to what is left of a leap. */
static double distance_to_leap(const amb_walker *walker, amble_vec3 point, const amb_disc *leaper) {
    const amble_vec3 way = amb_level_offset(walker, leaper->centre, leaper->landing),
                     offset = amb_level_offset(walker, leaper->centre, point), ahead = amble_unit(way);
    const double gone = amble_min(amble_max(amble_dot(offset, ahead), 0), amble_length(way));
    return amble_length(amble_along(offset, ahead, -gone));
}

static bool leaps_meet(const amb_walker *walker, const amb_disc *other) {
    const amb_disc *self = walker->disc;
    const amble_vec3 way = amb_level_offset(walker, self->centre, self->landing);
    const int steps = (int)ceil(amble_length(way) / self->radius);
    for (int step = 0; step <= steps; step++)
        if (distance_to_leap(walker, amble_along(self->centre, way, step / amble_max(steps, 1)), other) <
            leap_room * (self->radius + other->radius))
            return true;
    return false;
}

/* Nobody can dodge in the air. So of two whose leaps meet, the one under way or first in order goes first. */
static bool must_let_another_leap(const amble_navigator *navigator, const amb_walker *walker) {
    const amb_disc *self = walker->disc;
    if (!self->poised || !walker->journey.avoids) return false;
    for (const amb_disc *other = navigator->tree.discs; other < navigator->tree.discs + navigator->tree.count;
         other++)
        if ((other->leaping || (other->poised && other->order < self->order)) &&
            (amb_is_level_with(walker, other->landing) || amb_is_level_with(walker, other->centre)) &&
            leaps_meet(walker, other))
            return true;
    return false;
}

/* It finds a new route, without that leg, from wherever it is. */
static amble_result abandon_leg(const amble_navigator *navigator, amb_walker *walker, const amble_leg *leg) {
    amb_journey *journey = &walker->journey;
    journey->lost = true;
    journey->detours++;
    if (++journey->tries > AMB_MAX_TRIES) return survey_result(AMBLE_NOT_FOUND, "there is no other way");
    const amble_place middle = {amble_scale(amble_add(leg->start, leg->end), 0.5),
                                failed_leg_radii * walker->senses.radius};
    return amb_close_place(navigator, walker, middle) ? SURVEY_OK : SURVEY_NO_MEMORY;
}

typedef struct rehearsal {
    const amble_leg *leg;
    double seconds;
    bool from_start; /* rather than from where the walker is */
    amble_settings settings;
    amble_pilot pilot;
    amble_vec3 bend;
    double deviation; /* of that, from the leg's straight line */
} rehearsal;

static bool steer_rehearsal(void *user, const amble_state *character, amble_controls *controls) {
    rehearsal *trial = user;
    const amble_vec3 line =
        amble_unit(amble_flatten(amble_sub(trial->leg->end, trial->leg->start), character->up));
    const amble_vec3 way = amble_flatten(amble_sub(character->position, trial->leg->start), character->up);
    const double deviation = amble_length(amble_flatten(way, line));
    if (deviation > trial->deviation) {
        trial->deviation = deviation;
        trial->bend = character->position;
    }
    return amble_pilot_steer(&trial->pilot, trial->leg, character, &trial->settings, trial->seconds, controls)
                   .code == AMBLE_OK &&
           trial->pilot.stage < AMBLE_PILOT_ARRIVED;
}

static amble_result rehearse(const amble_navigator *navigator, const amb_walker *walker, rehearsal *trial) {
    const amble_vec3 rest = {0, 0, 0};
    trial->settings.size = sizeof trial->settings;
    trial->pilot.size = sizeof trial->pilot;
    const amble_simulation simulation = {
        .size = sizeof simulation,
        .seconds = amble_min(rehearsal_factor * trial->leg->seconds + rehearsal_spare_seconds,
                             trial->seconds * (AMBLE_MAX_SIMULATED_TICKS - 1)),
        .tick_seconds = trial->seconds,
        .position = trial->from_start ? &trial->leg->start : NULL,
        .velocity = trial->from_start ? &rest : NULL,
        .steer = steer_rehearsal,
        .steer_user = trial,
        .scenery_only = true};
    AMBLE_SIZED(amble_forecast, forecast);
    SURVEY_TRY(amble_character_get_settings(navigator->world, walker->id, &trial->settings));
    return amble_character_simulate(navigator->world, walker->id, &simulation, NULL, 0, &forecast);
}

bool amb_find_bend(const amble_navigator *navigator, const amb_walker *walker, const amble_leg *leg,
                   amble_vec3 *bend) {
    const double least = bend_least_radii * walker->senses.radius;
    const amble_vec3 way = amb_level_offset(walker, leg->start, leg->end);
    /* Most slight bends are got round by sliding, so they are looked for only after trouble. */
    const bool is_suspect = walker->journey.strayings + walker->journey.tries > 0 ||
                            amble_length(amb_level_offset(walker, leg->aim, leg->end)) > least;
    if (leg->kind != AMBLE_LEG_WALK || !is_suspect ||
        amble_length(way) > bent_leg_radii * walker->senses.radius ||
        amb_can_walk(navigator, walker, leg->start, way, bend))
        return false;
    rehearsal trial = {.leg = leg,
                       .seconds = amble_min(walker->senses.radius / leg->speed / 3, AMB_DECISION_SECONDS),
                       .from_start = true};
    /* A bend that is missed costs only a detour, so an error here does not lose the route. */
    if (rehearse(navigator, walker, &trial).code != AMBLE_OK || trial.pilot.stage != AMBLE_PILOT_ARRIVED)
        return false;
    *bend = trial.bend;
    return trial.deviation > least;
}

/* It never starts just as the survey did, and the world may have changed. So it looks before it leaps. */
amble_result amb_take_off_if_ready(const amble_navigator *navigator, amb_walker *walker, double seconds) {
    amb_journey *journey = &walker->journey;
    if (journey->giving_way || amble_length(walker->senses.velocity) > ready_share * walker->senses.speed)
        return SURVEY_OK;
    if (must_let_another_leap(navigator, walker)) {
        journey->stalled = 0;
        return SURVEY_OK;
    }
    const amble_leg *leg = &walker->corners[journey->leg + 1].leg;
    rehearsal trial = {.leg = leg, .seconds = seconds};
    SURVEY_TRY(rehearse(navigator, walker, &trial));
    if (trial.pilot.stage != AMBLE_PILOT_ARRIVED)
        return journey->stalled < rehearsing_seconds ? SURVEY_OK : abandon_leg(navigator, walker, leg);
    journey->leg++;
    journey->pilot = (amble_pilot){.size = sizeof journey->pilot};
    journey->swerving = false;
    journey->held_up = journey->insisting = 0;
    journey->claim.hops = 0;
    return SURVEY_OK;
}

static bool is_jostled(const amble_navigator *navigator, const amb_walker *walker) {
    const amb_senses *senses = &walker->senses;
    amb_neighbours near;
    amb_find_neighbours(&navigator->tree, walker->disc, senses->up, -senses->radius,
                        senses->height + jostling_radii * senses->radius, &near);
    for (int i = 0; i < near.count; i++)
        if (near.discs[i]->travelling) return true;
    return false;
}

amble_result amb_pilot_leg(const amble_navigator *navigator, amb_walker *walker, double seconds,
                           amble_vec3 *move) {
    amb_journey *journey = &walker->journey;
    const amb_corner *corner = &walker->corners[journey->leg];
    AMBLE_SIZED(amble_state, state);
    AMBLE_SIZED(amble_settings, settings);
    SURVEY_TRY(amble_character_get_state(navigator->world, walker->id, &state));
    SURVEY_TRY(amble_character_get_settings(navigator->world, walker->id, &settings));
    amble_controls controls;
    SURVEY_TRY(amble_pilot_steer(&journey->pilot, &corner->leg, &state, &settings, seconds, &controls));
    *move = controls.move;
    journey->remaining = corner->beyond + amble_length(amble_sub(corner->position, state.position));
    if (controls.jump_height > 0)
        SURVEY_TRY(amble_character_jump_to_height(navigator->world, walker->id, controls.jump_height));
    journey->leg += journey->pilot.stage >= AMBLE_PILOT_ARRIVED;
    if (journey->pilot.stage != AMBLE_PILOT_FAILED) return SURVEY_OK;
    journey->lost = true;
    return is_jostled(navigator, walker) ? SURVEY_OK : abandon_leg(navigator, walker, &corner->leg);
}
