/* A walker's turn: follow the route, give way, avoid, keep off edges, and hand the result to the character.
 */
#include "addons/navigation/going/walker.h"
#include "addons/navigation/survey/pilot.h"

/* Under this share of the speed that it wants, a walker is held up. */
static const double held_up_share = 0.35;
/* But not while it swerves at over this share, in whatever direction, until it has gained nothing for this
 * long. */
static const double round_share = 0.35, orbit_seconds = 1;
/* It takes a place beside those who have filled its goal after being held up for the first time, or going
 * round them for the second. */
static const double settling_seconds = 0.1, circling_seconds = 0.5;
/* Under this share of its speed, a walker faces where it wants to go, rather than every shuffle. */
static const double shuffling_share = 0.3;
/* Within this many radii of the line of its route, the ground is taken to be sound. */
static const double on_route_radii = 0.25;
/* For how long one that was stopped by an edge keeps to that line. */
static const double edge_rejoin_seconds = 1;
/* Within this cosine of a heading, it faces that way already. */
static const double facing_cosine = 1 - 1e-12;
/* On ground that is steeper than this, its horizontal speed says little of its grip. */
static const double level_cosine = 0.98;
/* Among others, it takes this long over what is left, down to this many radii a second. */
static const double easing_seconds = 0.35, easing_radii = 1.25;
/* Less time than this is none: the rest is the rounding of a single-precision tick's length. */
static const double time_rounding = 1e-6;

static double enclosing_radius(const amble_state *state, double radius) {
    const double half_length = state->length / 2;
    if (state->shape == AMBLE_BOX) return sqrt(radius * radius + half_length * half_length);
    return amble_max(radius, half_length);
}

static amb_disc_kind kind_of(const amb_walker *walker, const amble_state *state) {
    const amb_journey *journey = &walker->journey;
    if (!journey->avoids || amb_is_piloted(walker)) return AMB_DISC_FIRM;
    if (journey->travelling || journey->swerving) return AMB_DISC_WALKER;
    /* The host may drive one whose trip is over, without stopping it first. */
    return amble_dot(state->wanted_velocity, state->wanted_velocity) > 0 ? AMB_DISC_FIRM : AMB_DISC_PARKED;
}

amble_result amb_sense_walker(const amble_navigator *navigator, amb_walker *walker, amb_disc *disc) {
    amble_state state;
    amble_settings settings;
    state.size = sizeof state;
    settings.size = sizeof settings;
    SURVEY_TRY(amble_character_get_state(navigator->world, walker->id, &state));
    SURVEY_TRY(amble_character_get_settings(navigator->world, walker->id, &settings));
    const amb_journey *journey = &walker->journey;
    amb_senses *senses = &walker->senses;
    *senses = (amb_senses){
        .feet = state.position,
        .up = state.up,
        .facing = state.facing,
        .velocity = amble_flatten(amble_sub(state.velocity, state.base_velocity), state.up),
        .wanted_velocity = state.wanted_velocity,
        .base_velocity = state.base_velocity,
        .radius = enclosing_radius(&state, settings.radius),
        .height = state.height,
        .step_height = settings.step_height,
        .speed = amble_min(journey->speed > 0 ? journey->speed : settings.move_speed, settings.top_speed),
        .turn_speed = settings.turn_speed,
        .acceleration = settings.acceleration,
        .braking = settings.braking,
        .contact_count = state.contact_count,
        .metre = navigator->def.units_per_metre,
        .grounded = state.ground.state == AMBLE_WALKABLE,
        .is_on_level =
            state.ground.state == AMBLE_WALKABLE && amble_dot(state.ground.normal, state.up) > level_cosine,
        .swimming = state.locomotion == AMBLE_SWIMMING,
        .flying = state.locomotion == AMBLE_FLYING || state.locomotion == AMBLE_NO_CLIP};
    const amble_vec3 drift = amble_flatten(state.base_velocity, state.up);
    const double ridden = PILOT_RIDDEN_SHARE * senses->speed;
    if (amble_dot(drift, drift) < ridden * ridden) senses->drift = drift;
    *disc = (amb_disc){.centre = amble_along(state.position, state.up, state.height / 2),
                       .velocity = state.velocity,
                       .radius = senses->radius,
                       .half_height = state.height / 2,
                       .reach = senses->radius,
                       .order = walker->id,
                       .kind = kind_of(walker, &state),
                       .travelling = journey->travelling,
                       .arrived = journey->status == AMBLE_TRIP_ARRIVED && !journey->travelling,
                       .goal = journey->goal,
                       .claim = journey->claim};
    if (disc->kind == AMB_DISC_FIRM) disc->reach += amble_length(senses->velocity) * navigator->def.horizon;
    if (journey->travelling && !journey->lost) amb_announce_leap(walker, disc);
    if (disc->claim.hops == 0) disc->claim.rank = amb_rank_of(walker);
    walker->disc = state.enabled ? disc : NULL;
    return SURVEY_OK;
}

/* One that had arrived, and was only going back after giving way, has still arrived. */
void amb_end_trip(amb_journey *journey, amble_trip_status status, bool keeps_place) {
    if (journey->status == AMBLE_TRIP_GOING) journey->status = status;
    journey->keeps_place = keeps_place;
    journey->travelling = journey->swerving = journey->giving_way = journey->lost = false;
    journey->held_up = journey->insisting = journey->stalled = journey->waited = 0;
    journey->claim.hops = journey->awaited_trials = journey->setbacks = journey->tries = journey->strayings =
        0;
}

static bool is_slowed(const amb_walker *walker, amble_vec3 wish) {
    return amble_dot(walker->senses.velocity, wish) < held_up_share * amble_dot(wish, wish);
}

static void note_hold_up(amb_walker *walker, amble_vec3 wish, double seconds) {
    amb_journey *journey = &walker->journey;
    if (amb_is_at_takeoff(walker)) return;
    const bool goes_round = journey->swerving && !journey->giving_way && journey->stalled < orbit_seconds &&
                            amble_length(walker->senses.velocity) > round_share * amble_length(wish);
    journey->held_up = is_slowed(walker, wish) && !goes_round ? journey->held_up + seconds : 0;
}

/* Only the line of the route is known to be sound. Near an edge, a walker goes along that or back to it. */
static amble_vec3 keep_off_edges(const amble_navigator *navigator, amb_walker *walker, amble_vec3 velocity) {
    amble_vec3 direction;
    const amble_vec3 to_route = amb_offset_to_route(walker, &direction);
    const bool on_route = amble_length(to_route) <= on_route_radii * walker->senses.radius;
    const double descent = amble_dot(amble_sub(walker->senses.feet, walker->journey.goal), walker->senses.up);
    const bool is_sound = on_route && (!walker->journey.blind || descent > walker->senses.step_height);
    if (is_sound && !walker->journey.swerving) return velocity;
    if (!amb_leads_off_edge(navigator, walker, velocity)) return velocity;
    walker->journey.swerving = true;
    walker->journey.rejoining = edge_rejoin_seconds;
    const amble_vec3 along_route = amble_scale(direction, amble_dot(velocity, direction));
    const bool is_charted = is_sound && walker->journey.travelling && !walker->journey.giving_way;
    if (is_charted || !amb_leads_off_edge(navigator, walker, along_route)) return along_route;
    const amble_vec3 back = amble_scale(amble_unit(to_route), amble_length(velocity) / 2);
    return on_route || amb_leads_off_edge(navigator, walker, back) ? amble_vec(0, 0, 0) : back;
}

/* One that can stop dead would otherwise seem about to run into those who stand just beyond its goal. */
static amble_vec3 ease_into_goal(const amb_walker *walker, amble_vec3 wish) {
    const double most =
        amble_max(walker->journey.remaining / easing_seconds, easing_radii * walker->senses.radius);
    const amble_vec3 drift = walker->senses.drift, pace = amble_add(wish, drift);
    return amble_dot(pace, pace) > most * most ? amble_sub(amble_scale(amble_unit(pace), most), drift) : wish;
}

static amble_result decide(amble_navigator *navigator, amb_walker *walker, amble_vec3 wish, double seconds) {
    const amb_senses *senses = &walker->senses;
    amb_journey *journey = &walker->journey;
    amb_neighbours near = {.count = 0};
    if (journey->avoids) {
        const double range =
            2 * senses->radius + 2 * AMB_RECIPROCAL_HORIZON * senses->speed * navigator->def.horizon;
        amb_find_neighbours(&navigator->tree, walker->disc, senses->up, senses->step_height, range, &near);
    }
    const amble_vec3 unhindered = wish;
    if (near.count > 0 && journey->travelling && !journey->lost) wish = ease_into_goal(walker, wish);
    note_hold_up(walker, wish, seconds);
    if ((journey->held_up >= settling_seconds || journey->stalled >= circling_seconds) &&
        amb_is_goal_full(walker, &near)) {
        amb_end_trip(journey, AMBLE_TRIP_ARRIVED, false);
        return SURVEY_OK;
    }

    const amb_walls walls = near.count > 0 ? amb_find_walls(navigator, walker) : (amb_walls){.count = 0};
    amble_vec3 velocity = amb_settle_right_of_way(walker, &near, &walls, wish);
    if (journey->travelling || journey->giving_way)
        velocity = amb_avoid(navigator, walker, &near, &walls, velocity);
    journey->swerving = journey->giving_way || amble_length(amble_sub(velocity, unhindered)) > 0;
    if (senses->grounded) velocity = keep_off_edges(navigator, walker, velocity);
    journey->swerve = velocity;
    journey->travelling |= journey->giving_way && journey->keeps_place;
    if (!journey->travelling || journey->lost) return SURVEY_OK;
    return amb_watch_progress(navigator, walker, &near, wish, seconds);
}

static amble_result face_toward(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 way,
                                double seconds) {
    const amb_senses *senses = &walker->senses;
    const double radians_in_degree = 0.017453292519943295, about_turn = 180;
    const amble_vec3 heading = amble_unit(amble_flatten(way, senses->up));
    if (amble_dot(heading, heading) == 0 || amble_dot(heading, senses->facing) > facing_cosine)
        return SURVEY_OK;
    const double degrees = senses->turn_speed * seconds, cosine = amble_cos(degrees * radians_in_degree);
    if (degrees >= about_turn || amble_dot(heading, senses->facing) >= cosine)
        return amble_character_set_facing(navigator->world, walker->id, heading);
    const double sine = sqrt(1 - cosine * cosine);
    const amble_vec3 left = amble_cross(senses->up, senses->facing);
    const amble_vec3 turned =
        amble_along(amble_scale(senses->facing, cosine), left, amble_dot(heading, left) < 0 ? -sine : sine);
    return amble_character_set_facing(navigator->world, walker->id, turned);
}

static amble_result steer(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 velocity,
                          amble_vec3 wish, double seconds) {
    const amb_journey *journey = &walker->journey;
    if (!amb_is_piloted(walker)) velocity = amb_overcome_friction(walker, velocity);
    if ((walker->senses.swimming || walker->senses.flying) && journey->travelling && !journey->lost &&
        !amb_is_piloted(walker))
        velocity = amble_add(amble_flatten(velocity, walker->senses.up), amb_keep_height(walker, seconds));
    SURVEY_TRY(amble_character_move(navigator->world, walker->id, velocity));
    if (!journey->faces || journey->status != AMBLE_TRIP_GOING) return SURVEY_OK;
    const bool shuffles =
        journey->giving_way || amble_length(velocity) < shuffling_share * walker->senses.speed;
    return face_toward(navigator, walker, shuffles ? wish : velocity, seconds);
}

static amble_result walk(amble_navigator *navigator, amb_walker *walker, double seconds, amble_vec3 *wish) {
    amb_journey *journey = &walker->journey;
    if (journey->travelling && !journey->lost) {
        const amble_vec3 wanted = amb_follow_route(walker, seconds);
        if (!journey->giving_way && amb_is_at_goal(walker))
            amb_end_trip(journey, AMBLE_TRIP_ARRIVED, true);
        else if (amb_is_at_takeoff(walker))
            SURVEY_TRY(amb_take_off_if_ready(navigator, walker, seconds));
        else
            *wish = wanted;
    }
    journey->until_decision -= seconds;
    if (journey->until_decision >= -time_rounding || amb_is_piloted(walker)) return SURVEY_OK;
    journey->until_decision = amble_max(journey->until_decision + AMB_DECISION_SECONDS, -seconds);
    return decide(navigator, walker, *wish, amble_max(seconds, AMB_DECISION_SECONDS));
}

amble_result amb_take_turn(amble_navigator *navigator, amb_walker *walker, double seconds) {
    amb_journey *journey = &walker->journey;
    if (!walker->disc) return SURVEY_OK;
    const bool was_afoot = journey->travelling || journey->swerving;
    if (!was_afoot && !(walker->disc->kind == AMB_DISC_PARKED && navigator->has_claims)) return SURVEY_OK;

    amb_feel_grip(walker, seconds);
    amble_vec3 wish = {0, 0, 0};
    amble_result result = SURVEY_OK;
    if (journey->lost && !amb_is_piloted(walker)) result = amb_seek_route(navigator, walker, seconds);
    if (result.code == AMBLE_OK && !amb_is_piloted(walker)) result = walk(navigator, walker, seconds, &wish);
    if (result.code == AMBLE_OK && amb_is_piloted(walker))
        result = amb_pilot_leg(navigator, walker, seconds, &wish);
    if (result.code == AMBLE_NOT_FOUND) {
        amb_end_trip(journey, AMBLE_TRIP_NO_WAY, false);
        result = SURVEY_OK;
    }
    if (!journey->travelling) wish = amble_vec(0, 0, 0);
    if (was_afoot || journey->swerving)
        SURVEY_TRY(steer(navigator, walker, journey->swerving ? journey->swerve : wish, wish, seconds));
    return result;
}
