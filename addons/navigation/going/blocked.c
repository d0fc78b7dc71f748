/* A walker that is getting nowhere. It tries, in order: waiting its turn, letting the other go first, going
 * back to its route, and another route or, with no survey, stepping round what is in the way. When nothing is
 * left, it gives up. */
#include "addons/navigation/going/walker.h"

/* It has stalled when it has not gained this many radii in this time, beyond what it needs to walk that. */
static const double gain_radii = 0.5, stall_seconds = 0.6;
/* Those who must clear its lane, and bodies that are passing, get this much longer. */
static const double clearing_seconds = 2;
/* It has put a trouble behind it once it is this many radii further on. */
static const double past_trouble_radii = 6;
/* One that is over this many radii off its route and against a wall keeps close to the line for this long. */
static const double astray_radii = 0.5, rejoin_seconds = 0.5;
/* The widths of the steps aside that it tries, in radii. */
static const double sidestep_radii[] = {1.5, 3, 5, 8};
/* One with a survey that is astray takes a new route when it has been held up for this long. */
static const double reroute_seconds = 0.35;
/* What stops a walker on its route, unseen, closes this many radii around the point at its front. */
static const double unseen_radii = 0.75;
/* But not while it slides along the wall at over this share of its speed. */
static const double skirting_share = 0.25;
/* A crowd is blamed for no more than this many of those in one place. */
enum { most_strayings = 8 };
/* Against a wall, it has arrived within this many radii of its goal. */
static const double walled_goal_radii = 1.5;

/* Puts corners between the walker and the one that it is heading for, and starts a leg where it stands. */
static bool insert_corners(const amble_navigator *navigator, amb_walker *walker, const amble_vec3 *points,
                           size_t count) {
    const size_t leg = walker->journey.leg;
    if (!amb_reserve_corners(navigator, walker, walker->corner_count + count + 1)) return false;
    amb_corner *at = walker->corners + leg;
    memmove(at + count + 1, at, (walker->corner_count - leg) * sizeof *at);
    at[0] = (amb_corner){.position = walker->senses.feet};
    for (size_t i = 0; i < count; i++) at[i + 1] = (amb_corner){.position = points[i]};
    walker->corner_count += count + 1;
    walker->journey.leg++;
    amb_measure_route(walker);
    return true;
}

/* Looks for a way aside, then ahead, and then back to the line that it was on. */
static bool find_sidestep(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 points[2]) {
    const amb_senses *senses = &walker->senses;
    const amble_vec3 to_corner =
        amb_level_offset(walker, senses->feet, walker->corners[walker->journey.leg].position);
    const amble_vec3 ahead = amble_unit(to_corner), left = amble_cross(senses->up, ahead);
    for (size_t i = 0; i < 2 * sizeof sidestep_radii / sizeof *sidestep_radii; i++) {
        const double width = sidestep_radii[i / 2] * senses->radius;
        const amble_vec3 aside = amble_scale(left, i % 2 ? width : -width);
        /* A little back too, to come away from a wall that is not square to its way. */
        const amble_vec3 out = amble_along(aside, ahead, -width / 2);
        if (!amb_can_walk(navigator, walker, senses->feet, out, &points[0])) continue;
        for (size_t j = 0; j < sizeof sidestep_radii / sizeof *sidestep_radii; j++) {
            const double depth = amble_min(2 * sidestep_radii[j] * senses->radius, amble_length(to_corner));
            amble_vec3 rejoined;
            if (!amb_can_walk(navigator, walker, points[0], amble_scale(ahead, depth + width / 2),
                              &points[1]))
                break;
            if (amb_can_walk(navigator, walker, points[1], amble_scale(aside, -1), &rejoined)) return true;
        }
    }
    return false;
}

static bool has_survey(const amb_walker *walker) { return walker->journey.surveyed && walker->chart; }

/* Closes what stands just ahead and makes no room, which a walker shies from without ever touching it. */
static bool close_hindrances(const amble_navigator *navigator, amb_walker *walker, const amb_neighbours *near,
                             amble_vec3 heading) {
    for (int i = 0; i < near->count; i++) {
        const amb_disc *other = near->discs[i];
        const amble_vec3 offset = amb_level_offset(walker, walker->senses.feet, other->centre);
        const double touching = walker->senses.radius + other->radius;
        if (other->kind == AMB_DISC_FIRM && !other->travelling && !amb_is_passing(walker, other) &&
            amble_dot(offset, heading) > 0 && amble_length(offset) < touching + 2 * walker->senses.radius &&
            !amb_passes_through(navigator, walker, other) &&
            !amb_close_place(navigator, walker,
                             (amble_place){amble_add(walker->senses.feet, offset), touching}))
            return false;
    }
    return true;
}

static bool has_walker_near(const amb_neighbours *near) {
    for (int i = 0; i < near->count; i++)
        if (near->discs[i]->kind == AMB_DISC_WALKER) return true;
    return false;
}

static amble_result reroute(amble_navigator *navigator, amb_walker *walker, const amb_neighbours *near,
                            amble_vec3 heading) {
    const amb_senses *senses = &walker->senses;
    const size_t known = walker->closed_count;
    if (!close_hindrances(navigator, walker, near, heading)) return SURVEY_NO_MEMORY;
    const amble_place ahead = {amble_along(senses->feet, heading, senses->radius),
                               unseen_radii * senses->radius};
    if (walker->journey.tries > 0 && walker->closed_count == known && !has_walker_near(near) &&
        !amb_close_place(navigator, walker, ahead))
        return SURVEY_NO_MEMORY;
    amble_result planned = amb_plan_route(navigator, walker, true);
    if (planned.code == AMBLE_NOT_FOUND) planned = amb_go_straight_if_clear(navigator, walker, planned);
    if (planned.code != AMBLE_NOT_FOUND) return planned;
    if (amb_await_survey(walker)) return SURVEY_OK;
    /* Any of the closed ways may have opened by the next try. */
    walker->closed_count = 0;
    return planned;
}

static amble_result find_another_way(amble_navigator *navigator, amb_walker *walker,
                                     const amb_neighbours *near, amble_vec3 wish) {
    const amble_result no_way = survey_result(AMBLE_NOT_FOUND, "there is no other way");
    if (walker->journey.tries >= AMB_MAX_TRIES) return no_way;
    if (has_survey(walker)) return reroute(navigator, walker, near, amble_unit(wish));
    amble_vec3 points[2];
    if (!find_sidestep(navigator, walker, points)) return no_way;
    return insert_corners(navigator, walker, points, 2) ? SURVEY_OK : SURVEY_NO_MEMORY;
}

static void note_gain(amb_walker *walker) {
    amb_journey *journey = &walker->journey;
    journey->least_remaining = journey->remaining;
    journey->stalled = 0;
    if (journey->remaining > journey->blocked_at - past_trouble_radii * walker->senses.radius) return;
    journey->blocked_at = journey->remaining;
    journey->setbacks = journey->tries = journey->strayings = 0;
    journey->waited = 0;
}

/* A crowd may have pushed it behind a wall. If even the line of its leg is, it goes back to the leg before.
 */
static bool return_to_route(const amble_navigator *navigator, amb_walker *walker, amble_vec3 wish) {
    amb_journey *journey = &walker->journey;
    amble_vec3 direction;
    const amble_vec3 to_route = amb_offset_to_route(walker, &direction);
    if (!amb_is_walled(navigator, walker, amble_unit(wish))) return false;
    if (amble_length(to_route) <= astray_radii * walker->senses.radius) {
        /* It may only have turned too soon for its next corner. */
        if (journey->held_up > 0) journey->rejoining = rejoin_seconds;
        return false;
    }
    /* Going back to the line costs less than a new route, but cannot help twice. */
    if (has_survey(walker) && journey->strayings + journey->tries > 0) return true;
    if (!has_survey(walker) && journey->rejoining > 0 && journey->held_up > rejoin_seconds &&
        journey->leg > 1 && !walker->corners[journey->leg - 1].piloted &&
        amb_is_walled(navigator, walker, amble_unit(to_route))) {
        journey->leg--;
        journey->held_up = 0;
    }
    journey->rejoining = rejoin_seconds;
    return true;
}

/* Other walkers will move on, so they are no reason to take another way. */
static bool is_in_traffic(const amb_walker *walker, const amb_neighbours *near) {
    return walker->journey.swerving && walker->journey.setbacks < AMB_MAX_SETBACKS && near->count > 0 &&
           near->discs[0]->kind == AMB_DISC_WALKER;
}

amble_result amb_watch_progress(amble_navigator *navigator, amb_walker *walker, const amb_neighbours *near,
                                amble_vec3 wish, double seconds) {
    const amb_senses *senses = &walker->senses;
    amb_journey *journey = &walker->journey;
    const double gain = gain_radii * senses->radius;
    if (journey->giving_way || journey->remaining <= journey->least_remaining - gain) {
        note_gain(walker);
        return SURVEY_OK;
    }
    const bool astray = return_to_route(navigator, walker, wish);
    const bool slides = amble_length(senses->velocity) > skirting_share * senses->speed;
    if (astray && !slides && has_survey(walker) && journey->held_up >= reroute_seconds &&
        journey->tries < AMB_MAX_TRIES) {
        journey->held_up = 0;
        if (!close_hindrances(navigator, walker, near, amble_unit(wish))) return SURVEY_NO_MEMORY;
        /* With no crowd to have pushed it astray, the same may happen again. */
        journey->tries += !has_walker_near(near) || ++journey->strayings > most_strayings;
        const amble_result planned =
            amb_plan_route(navigator, walker, walker->closed_count > 0 || journey->tries > 1);
        if (planned.code != AMBLE_NOT_FOUND) return planned;
    }
    if (journey->held_up > 0 && journey->remaining <= walled_goal_radii * senses->radius &&
        amb_is_walled(navigator, walker, amble_unit(wish))) {
        amb_end_trip(journey, AMBLE_TRIP_ARRIVED, true);
        return SURVEY_OK;
    }
    const amb_hindrance hindrance = amb_find_hindrance(walker, near, wish);
    if (hindrance == AMB_ONE_TO_WAIT_FOR || senses->speed == 0) {
        note_gain(walker);
        return SURVEY_OK;
    }
    journey->stalled += seconds;
    /* It is slow for a reason while it gathers speed or turns back. */
    const double grip = amble_min(senses->acceleration, senses->braking);
    double allowed = stall_seconds + gain / senses->speed + (grip > 0 ? senses->speed / grip : 0);
    if (hindrance != AMB_NOBODY || astray) allowed += clearing_seconds;
    if (journey->stalled < allowed) return SURVEY_OK;

    const double stalled = journey->stalled;
    journey->least_remaining = journey->remaining;
    journey->stalled = 0;
    if (hindrance == AMB_ONE_WHO_SHOULD_YIELD && journey->setbacks < AMB_MAX_SETBACKS) {
        journey->setbacks++;
        return SURVEY_OK;
    }
    if (is_in_traffic(walker, near) && !amb_is_walled(navigator, walker, amble_unit(wish))) return SURVEY_OK;
    const amble_result found = find_another_way(navigator, walker, near, wish);
    if (found.code == AMBLE_OK) {
        journey->tries++;
        journey->detours++;
    }
    if (found.code != AMBLE_NOT_FOUND) return found;
    journey->waited += stalled;
    return journey->waited >= journey->patience ? found : SURVEY_OK;
}
