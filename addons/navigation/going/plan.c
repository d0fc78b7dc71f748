/* Routes over the survey. A survey is of the world as it was, so a walker that has met something new tries
 * each route on the world as it is, and closes the places where that fails. */
#include "addons/navigation/going/walker.h"

/* An unfinished survey has covered a point that is within this many spacings of a spot. */
static const double covered_spacings = 0.75;
/* An unfinished survey is asked again when it has grown by this share, as a search that fails is a long one.
 */
static const double worthwhile_growth = 0.125;
/* A swim that changes depth by over this many radii is a dive. */
static const double dive_radii = 0.5;
/* Closed places that are within this many radii of each other are the same. */
static const double same_place_radii = 0.1;
/* The most searches for one route. */
enum { most_searches = 48 };

bool amb_close_place(const amble_navigator *navigator, amb_walker *walker, amble_place place) {
    for (size_t i = 0; i < walker->closed_count; i++) {
        const amble_place *known = &walker->closed[i];
        if (amble_length(amble_sub(known->centre, place.centre)) + place.radius <=
            known->radius + same_place_radii * walker->senses.radius)
            return true;
    }
    if (walker->closed_count == AMB_MAX_CLOSED_PLACES) return true;
    if (!amb_reserve_closed(navigator, walker, walker->closed_count + 1)) return false;
    walker->closed[walker->closed_count++] = place;
    return true;
}

static amble_survey_info info_of(const amb_walker *walker) {
    AMBLE_SIZED(amble_survey_info, info);
    amble_survey_get_info(walker->chart->survey, &info);
    return info;
}

/* Whether the survey has a spot beside the point. The nearest may be on the far side of a wall. */
static bool is_charted(const amb_walker *walker, amble_vec3 point, double leeway) {
    const amble_survey *survey = walker->chart->survey;
    const amble_survey_info info = info_of(walker);
    AMBLE_SIZED(amble_spot, spot);
    uint32_t index = 0;
    if (amble_survey_nearest_spot(survey, point, walker->senses.height + leeway, &index).code != AMBLE_OK ||
        amble_survey_get_spot(survey, index, &spot).code != AMBLE_OK)
        return false;
    const double reach = info.done ? info.spacing + walker->senses.radius : covered_spacings * info.spacing;
    return amble_length(amb_level_offset(walker, spot.position, point)) <= amble_max(reach, leeway);
}

/* The spot nearest to a walker that is up against something new may be inside that, or beyond it. */
static amble_vec3 start_of_search(const amb_walker *walker) {
    const amb_senses *senses = &walker->senses;
    amble_vec3 outward = {0, 0, 0};
    for (size_t i = 0; i < walker->closed_count; i++) {
        const amble_place *place = &walker->closed[i];
        const amble_vec3 away = amble_sub(senses->feet, place->centre);
        if (amble_length(away) < place->radius + senses->radius)
            outward = amble_add(outward, amble_unit(away));
    }
    return amble_along(senses->feet, amble_unit(amble_flatten(outward, senses->up)), senses->radius);
}

/* Leaves the route's legs in the navigator. */
static amble_result search(amble_navigator *navigator, const amb_walker *walker, amble_route *route) {
    const amb_journey *journey = &walker->journey;
    const amble_route_query query = {.size = sizeof query,
                                     .from = start_of_search(walker),
                                     .to = journey->goal,
                                     .range = walker->senses.height + journey->arrival_distance,
                                     .closed_places = walker->closed,
                                     .closed_place_count = walker->closed_count};
    const size_t usual_legs = 64;
    for (size_t wanted = usual_legs;; wanted = route->leg_count) {
        amble_leg *legs =
            amb_with_capacity(navigator, navigator->legs, &navigator->leg_capacity, wanted, sizeof *legs);
        if (!legs) return SURVEY_NO_MEMORY;
        navigator->legs = legs;
        legs->size = sizeof *legs;
        SURVEY_TRY(amble_router_find(walker->chart->router, &query, legs, navigator->leg_capacity, route));
        if (route->leg_count <= navigator->leg_capacity) return SURVEY_OK;
    }
}

static bool is_afloat(const amb_walker *walker, uint32_t index) {
    AMBLE_SIZED(amble_spot, spot);
    return amble_survey_get_spot(walker->chart->survey, index, &spot).code == AMBLE_OK && spot.swimming;
}

static bool needs_pilot(const amble_navigator *navigator, const amb_walker *walker, const amble_leg *leg) {
    /* A step that hangs over an edge is sound only just as it was surveyed. */
    if (leg->kind == AMBLE_LEG_WALK)
        return leg->link != AMBLE_NO_LINK && !(amb_has_footing(navigator, walker, leg->start) &&
                                               amb_has_footing(navigator, walker, leg->end));
    if (leg->kind != AMBLE_LEG_SWIM) return true;
    const amble_vec3 span = amble_sub(leg->end, leg->start);
    const bool is_dive = fabs(amble_dot(span, walker->senses.up)) > dive_radii * walker->senses.radius;
    return is_dive || !is_afloat(walker, leg->from) || !is_afloat(walker, leg->to);
}

static amble_result close_blockages(const amble_navigator *navigator, amb_walker *walker, size_t leg_count) {
    for (const amble_leg *leg = navigator->legs; leg < navigator->legs + leg_count; leg++) {
        amble_place place;
        if (leg->kind == AMBLE_LEG_WALK &&
            amb_find_blockage(navigator, walker, leg->start, leg->end, &place) &&
            !amb_close_place(navigator, walker, place))
            return SURVEY_NO_MEMORY;
    }
    return SURVEY_OK;
}

static void add_corner(amb_walker *walker, amble_vec3 position, const amble_leg *leg) {
    amb_corner *corner = &walker->corners[walker->corner_count++];
    *corner = (amb_corner){.position = position, .piloted = leg != NULL};
    if (leg) corner->leg = *leg;
}

/* A walk comes before and after each piloted leg, if only one of no length. */
static bool adopt_route(const amble_navigator *navigator, amb_walker *walker, const amble_route *route) {
    amb_journey *journey = &walker->journey;
    if (!amb_reserve_corners(navigator, walker, 2 * route->leg_count + 2)) return false;
    walker->corner_count = 0;
    add_corner(walker, walker->senses.feet, NULL);
    bool walks = false;
    for (size_t i = 0; i < route->leg_count; i++) {
        const amble_leg *leg = &navigator->legs[i];
        const bool piloted = needs_pilot(navigator, walker, leg);
        if (piloted && !walks) add_corner(walker, leg->start, NULL);
        amble_vec3 bend;
        if (amb_find_bend(navigator, walker, leg, &bend)) add_corner(walker, bend, NULL);
        add_corner(walker, leg->end, piloted ? leg : NULL);
        walks = !piloted;
    }
    /* A route to a goal by a wall or an edge ends at the nearest spot. */
    const amble_vec3 rest = amb_level_offset(walker, route->end, journey->goal),
                     end = amble_add(route->end, rest);
    if (amble_length(rest) > AMB_ARRIVAL_RADII * walker->senses.radius / 2 &&
        amb_has_footing(navigator, walker, end))
        add_corner(walker, end, NULL);
    else if (!walks)
        add_corner(walker, route->end, NULL);
    amb_smooth_route(navigator, walker);
    journey->leg = 1;
    amb_measure_route(walker);
    return true;
}

amble_result amb_plan_route(amble_navigator *navigator, amb_walker *walker, bool tries_it) {
    if (!is_charted(walker, walker->senses.feet, 0))
        return survey_result(AMBLE_NOT_FOUND, "the character is not near a surveyed spot");
    if (!is_charted(walker, walker->journey.goal, walker->journey.arrival_distance))
        return survey_result(AMBLE_NOT_FOUND, "the goal is not near a surveyed spot");
    AMBLE_SIZED(amble_route, route);
    for (int searches = 1;; searches++) {
        SURVEY_TRY(search(navigator, walker, &route));
        const size_t closed = walker->closed_count;
        if (tries_it && searches < most_searches)
            SURVEY_TRY(close_blockages(navigator, walker, route.leg_count));
        if (walker->closed_count == closed) break;
    }
    return adopt_route(navigator, walker, &route) ? SURVEY_OK : SURVEY_NO_MEMORY;
}

amble_result amb_go_straight_if_clear(const amble_navigator *navigator, amb_walker *walker,
                                      amble_result otherwise) {
    amble_route straight = {0};
    if (info_of(walker).done || walker->closed_count > 0 ||
        !amb_has_clear_way(navigator, walker, &straight.end))
        return otherwise;
    return adopt_route(navigator, walker, &straight) ? SURVEY_OK : SURVEY_NO_MEMORY;
}

bool amb_await_survey(amb_walker *walker) {
    const amble_survey_info info = info_of(walker);
    if (info.done) return false;
    walker->journey.lost = true;
    walker->journey.awaited_trials = info.trials + 1 + (uint64_t)(worthwhile_growth * (double)info.trials);
    return true;
}

amble_result amb_seek_route(amble_navigator *navigator, amb_walker *walker, double seconds) {
    amb_journey *journey = &walker->journey;
    if (!walker->chart) return survey_result(AMBLE_NOT_FOUND, "the character has no survey");
    const amble_survey_info info = info_of(walker);
    if (!info.done && info.trials < journey->awaited_trials) return SURVEY_OK;
    const bool is_first_try = journey->awaited_trials == 0 && journey->detours == 0;
    journey->awaited_trials = 0;
    amble_result planned = amb_plan_route(navigator, walker, walker->closed_count > 0);
    if (planned.code == AMBLE_NOT_FOUND && is_first_try)
        planned = amb_go_straight_if_clear(navigator, walker, planned);
    if (planned.code == AMBLE_OK) {
        journey->lost = false;
        if (journey->detours == 0) journey->blocked_at = journey->remaining;
    }
    if (planned.code != AMBLE_NOT_FOUND) return planned;
    if (amb_await_survey(walker)) return SURVEY_OK;
    /* It goes back to a way that was closed, and waits there. */
    if (walker->closed_count > 0) {
        walker->closed_count = 0;
        return SURVEY_OK;
    }
    /* One that is falling may yet land somewhere known. */
    journey->waited += seconds;
    return !amb_is_supported(walker) && journey->waited <= journey->patience ? SURVEY_OK : planned;
}
