/* The calls that start, run, read and end trips. */
#include "addons/navigation/going/walker.h"

/* Walkers make their decisions in this many shifts, so that no tick bears them all. */
enum { decision_shifts = 3 };
/* Room for a few steps aside, so that taking one seldom allocates. */
enum { spare_corners = 4 };

amble_result amble_trip_init(amble_trip *trip, amble_vec3 goal) {
    SURVEY_REQUIRE_SIZED(trip);
    *trip = (amble_trip){.size = sizeof *trip, .goal = goal, .patience = 5, .avoids = true, .faces = true};
    return SURVEY_OK;
}

static amble_result check_trip(const amble_trip *trip) {
    SURVEY_REQUIRE_SIZED(trip);
    SURVEY_REQUIRE_POINT(trip->goal, "goal");
    GOING_REQUIRE_RANGE(trip->speed, "speed", 0, 1e12);
    GOING_REQUIRE_RANGE(trip->arrival_distance, "arrival_distance", 0, 1e12);
    GOING_REQUIRE_RANGE(trip->patience, "patience", 0, 1e30);
    SURVEY_REQUIRE(trip->waypoint_count <= AMBLE_MAX_WAYPOINTS, "waypoint_count must be at most 100,000");
    SURVEY_REQUIRE(trip->waypoints || trip->waypoint_count == 0, "waypoints is null");
    for (size_t i = 0; i < trip->waypoint_count; i++) {
        const amble_vec3 waypoint = trip->waypoints[i];
        SURVEY_REQUIRE_POINT(waypoint, "waypoint");
    }
    return SURVEY_OK;
}

amble_result amble_navigator_go(amble_navigator *navigator, amble_character_id id, const amble_trip *trip) {
    SURVEY_REQUIRE(navigator, "navigator is null");
    SURVEY_TRY(check_trip(trip));
    amb_walker *walker = NULL;
    SURVEY_TRY(amb_enrol_walker(navigator, id, trip->waypoint_count + 2 + spare_corners, &walker));
    amb_disc disc;
    SURVEY_TRY(amb_sense_walker(navigator, walker, &disc));
    walker->disc = NULL;
    const bool surveyed = walker->chart && trip->waypoint_count == 0;
    walker->journey = (amb_journey){.goal = trip->goal,
                                    .speed = trip->speed,
                                    .arrival_distance = trip->arrival_distance,
                                    .patience = trip->patience,
                                    .avoids = trip->avoids,
                                    .faces = trip->faces,
                                    .surveyed = surveyed,
                                    .blind = !surveyed && trip->waypoint_count == 0,
                                    .lost = surveyed,
                                    .status = AMBLE_TRIP_GOING,
                                    .travelling = true,
                                    .leg = 1,
                                    .until_decision = AMB_DECISION_SECONDS * (double)(id % decision_shifts) /
                                                      decision_shifts};
    walker->corner_count = walker->closed_count = 0;
    walker->corners[walker->corner_count++] = (amb_corner){.position = walker->senses.feet};
    for (size_t i = 0; i < trip->waypoint_count; i++)
        walker->corners[walker->corner_count++] = (amb_corner){.position = trip->waypoints[i]};
    walker->corners[walker->corner_count++] = (amb_corner){.position = trip->goal};
    amb_measure_route(walker);
    walker->journey.blocked_at = walker->journey.remaining;
    /* If memory runs out here, it is still lost, and the next update tries again. */
    if (surveyed && amb_seek_route(navigator, walker, 0).code == AMBLE_NOT_FOUND) {
        amb_end_trip(&walker->journey, AMBLE_TRIP_NO_WAY, false);
        return amble_character_move(navigator->world, id, amble_vec(0, 0, 0));
    }
    return SURVEY_OK;
}

amble_result amble_navigator_stop(amble_navigator *navigator, amble_character_id id) {
    amb_walker *walker = NULL;
    SURVEY_TRY(amb_find_walker(navigator, id, &walker));
    if (walker->journey.travelling || walker->journey.swerving)
        SURVEY_TRY(amble_character_move(navigator->world, id, amble_vec(0, 0, 0)));
    walker->journey = (amb_journey){.status = AMBLE_TRIP_NONE};
    walker->corner_count = walker->closed_count = 0;
    return SURVEY_OK;
}

amble_result amble_navigator_get_trip(const amble_navigator *navigator, amble_character_id id,
                                      amble_trip_state *state) {
    amb_walker *walker = NULL;
    SURVEY_TRY(amb_find_walker(navigator, id, &walker));
    SURVEY_REQUIRE_SIZED(state);
    const amb_journey *journey = &walker->journey;
    *state = (amble_trip_state){.size = sizeof *state,
                                .status = (amble_trip_status)journey->status,
                                .giving_way = journey->giving_way,
                                .awaits_survey = journey->awaited_trials > 0,
                                .goal = journey->goal,
                                .next = journey->travelling ? walker->corners[journey->leg].position
                                                            : journey->goal,
                                .remaining = journey->remaining,
                                .detours = journey->detours};
    return SURVEY_OK;
}

static bool is_anyone_afoot(const amble_navigator *navigator) {
    for (size_t i = 0; i < navigator->walker_count; i++)
        if (navigator->walkers[i].journey.travelling || navigator->walkers[i].journey.swerving) return true;
    return false;
}

/* Reads every character, forgets those that are gone, and indexes the rest with the obstacles. */
static void sense_walkers(amble_navigator *navigator) {
    amb_disc_tree *tree = &navigator->tree;
    size_t kept = 0;
    tree->count = 0;
    navigator->has_claims = false;
    for (size_t i = 0; i < navigator->walker_count; i++) {
        amb_walker *walker = &navigator->walkers[i];
        if (amb_sense_walker(navigator, walker, &tree->discs[tree->count]).code != AMBLE_OK) {
            amb_release_walker(navigator, walker);
            continue;
        }
        tree->count += walker->disc != NULL;
        navigator->has_claims |= walker->journey.claim.hops > 0;
        if (kept != i) navigator->walkers[kept] = *walker;
        kept++;
    }
    navigator->walker_count = kept;
    for (size_t i = 0; i < navigator->obstacle_count; i++)
        tree->discs[tree->count++] = navigator->obstacles[i];
    amb_build_disc_tree(tree);
}

static amble_result take_turns(amble_navigator *navigator, double seconds) {
    sense_walkers(navigator);
    /* One walker's failure does not leave the others with stale input. */
    amble_result first_failure = SURVEY_OK;
    for (size_t i = 0; i < navigator->walker_count; i++) {
        const amble_result result = amb_take_turn(navigator, &navigator->walkers[i], seconds);
        if (first_failure.code == AMBLE_OK) first_failure = result;
    }
    return first_failure;
}

amble_result amble_navigator_update(amble_navigator *navigator, double seconds) {
    SURVEY_REQUIRE(navigator, "navigator is null");
    SURVEY_REQUIRE(seconds >= 1e-6 && seconds <= 1e6, "seconds must be a number from 1e-6 to 1e6");
    const amble_result result = is_anyone_afoot(navigator) ? take_turns(navigator, seconds) : SURVEY_OK;
    for (size_t i = 0; i < navigator->walker_count; i++) navigator->walkers[i].is_restored = false;
    return result;
}
