/* Following a route. A walker aims at a point a little ahead on it, so one that has been shoved
 * off the line drifts back to it, and one that has been shoved back past a corner takes that corner again. */
#include "addons/navigation/going/walker.h"
#include "addons/navigation/survey/pilot.h"

/* A corner is passed within this many radii. */
static const double corner_radii = 0.5;
/* The point aimed at is this many radii ahead, which sets how widely it rounds corners. The host's may
 * have been given no berth. */
static const double lead_radii = 2.5, host_lead_radii = 1.5;
/* Over this many radii off the line, the point is further ahead by this many times the excess. */
static const double drift_radii = 1.25, lead_per_offset = 4;
/* While it keeps close to the line, the point is only this many radii ahead. */
static const double close_lead_radii = 1;
/* A corner whose legs meet at under this cosine is too sharp to round. */
static const double hairpin_cosine = -0.2;
/* On arrival it is too slow to cross the distance of arrival in this time. */
static const double arrival_seconds = 0.1;
/* A swimmer makes up its depth over this many seconds. */
static const double depth_seconds = 0.1;
/* It plans to brake at this share of what it can, which leaves some to correct with. */
static const double braking_share = 0.8;

void amb_measure_route(amb_walker *walker) {
    amb_corner *corners = walker->corners;
    amb_journey *journey = &walker->journey;
    corners[walker->corner_count - 1].beyond = corners[walker->corner_count - 1].to_stop = 0;
    for (size_t i = walker->corner_count - 1; i > 0; i--) {
        const double length = amble_length(amble_sub(corners[i].position, corners[i - 1].position));
        corners[i - 1].beyond = corners[i].beyond + length;
        corners[i - 1].to_stop = corners[i].piloted ? 0 : corners[i].to_stop + length;
    }
    journey->remaining = journey->least_remaining = corners[journey->leg - 1].beyond;
    journey->stalled = 0;
}

/* A leg in the horizontal plane, as the walker sees it. */
typedef struct leg_view {
    amble_vec3 to_end, direction;
    double length;
    double covered; /* below 0 before its start, and above `length` past its end */
} leg_view;

static leg_view view_leg(const amb_walker *walker, size_t leg) {
    const amble_vec3 end = walker->corners[leg].position;
    const amble_vec3 span = amb_level_offset(walker, walker->corners[leg - 1].position, end);
    leg_view view = {.to_end = amb_level_offset(walker, walker->senses.feet, end),
                     .direction = amble_unit(span)};
    view.length = amble_dot(span, view.direction);
    view.covered = view.length - amble_dot(view.to_end, view.direction);
    return view;
}

static amble_vec3 offset_to_leg(const leg_view *view, double covered) {
    return amble_along(view->to_end, view->direction,
                       amble_min(amble_max(covered, 0), view->length) - view->length);
}

amble_vec3 amb_offset_to_route(const amb_walker *walker, amble_vec3 *direction) {
    const leg_view view = view_leg(walker, walker->journey.leg);
    *direction = view.direction;
    return offset_to_leg(&view, view.covered);
}

static double lead_of(const amb_walker *walker, double seconds) {
    const amb_journey *journey = &walker->journey;
    const double radii = journey->rejoining > 0 ? close_lead_radii
                         : journey->surveyed    ? lead_radii
                                                : host_lead_radii;
    return radii * walker->senses.radius + walker->senses.speed * seconds;
}

static bool can_round(const amb_walker *walker, size_t corner, const leg_view *in, const leg_view *out) {
    return walker->corners[corner].to_stop > 0 &&
           amb_is_level_with(walker, walker->corners[corner].position) && in->length > 0 && out->length > 0 &&
           amble_dot(in->direction, out->direction) > hairpin_cosine;
}

/* A corner that is being rounded is passed halfway through the turn. In a crowd, few get that near, so it is
 * also passed by one who is beyond it on both its legs. */
static bool has_passed_corner(const amb_walker *walker, const leg_view *view, double reach, double lead) {
    const amb_journey *journey = &walker->journey;
    const double distance = amble_length(view->to_end);
    if (distance > amble_max(reach, lead) && view->covered < view->length) return false;
    if (walker->corners[journey->leg + 1].piloted ||
        !amb_is_level_with(walker, walker->corners[journey->leg].position))
        return false;
    const leg_view next = view_leg(walker, journey->leg + 1);
    if (distance <= lead && can_round(walker, journey->leg, view, &next))
        return view->covered - view->length + next.covered >= 0;
    return distance <= reach ||
           (journey->rejoining <= 0 && view->covered >= view->length && next.covered >= 0);
}

/* From the feet to where the route leaves a circle around them. */
static amble_vec3 aim_along_route(const amb_walker *walker, leg_view view, double lead) {
    const double drift =
        amble_length(offset_to_leg(&view, view.covered)) - drift_radii * walker->senses.radius;
    if (amble_length(view.to_end) > lead && drift > 0) {
        const double stretch = walker->journey.rejoining > 0 ? 0 : lead_per_offset * drift;
        return offset_to_leg(&view, view.covered + lead + stretch);
    }
    for (size_t leg = walker->journey.leg; amble_length(view.to_end) <= lead; leg++) {
        if (leg + 1 == walker->corner_count) return view.to_end;
        const leg_view next = view_leg(walker, leg + 1);
        if (!can_round(walker, leg, &view, &next)) return view.to_end;
        view = next;
    }
    const amble_vec3 beside = amble_flatten(view.to_end, view.direction);
    return offset_to_leg(&view, view.covered + sqrt(amble_max(lead * lead - amble_dot(beside, beside), 0)));
}

static leg_view find_leg(amb_walker *walker, double seconds) {
    amb_journey *journey = &walker->journey;
    const double reach =
        amble_max(corner_radii * walker->senses.radius, amble_length(walker->senses.velocity) * seconds / 2);
    leg_view view = view_leg(walker, journey->leg);
    while (journey->leg > 1 && view.covered < -2 * reach && journey->giving_way &&
           !walker->corners[journey->leg - 1].piloted)
        view = view_leg(walker, --journey->leg);
    while (journey->leg + 1 < walker->corner_count &&
           has_passed_corner(walker, &view, reach, lead_of(walker, seconds)))
        view = view_leg(walker, ++journey->leg);
    return view;
}

/* The speed from which it can slow to `then` within a distance. */
static double speed_to_brake(const amb_senses *senses, double distance, double then) {
    return sqrt(then * then + 2 * braking_share * senses->braking * distance);
}

/* The speed at which it overshoots the next corner by no more than it rounds that. */
static double speed_at_corner(const amb_walker *walker, const leg_view *view) {
    const amb_senses *senses = &walker->senses;
    const leg_view next = view_leg(walker, walker->journey.leg + 1);
    const double change = amble_length(amble_sub(next.direction, view->direction));
    const double room =
        amble_dot(next.direction, view->direction) > hairpin_cosine && walker->journey.surveyed
            ? lead_radii / 2
            : corner_radii;
    const double unhindered =
        sqrt(2 * amble_min(senses->acceleration, senses->braking) * room * senses->radius);
    return unhindered < senses->speed * change ? unhindered / change : senses->speed;
}

amble_vec3 amb_keep_height(const amb_walker *walker, double seconds) {
    const amb_senses *senses = &walker->senses;
    const amble_vec3 way = amble_sub(walker->corners[walker->journey.leg].position, senses->feet);
    const double rise = amble_dot(way, senses->up);
    double speed = amble_min(fabs(rise) / amble_max(depth_seconds, seconds), senses->speed);
    if (senses->flying)
        speed = amble_min(amble_min(speed, speed_to_brake(senses, fabs(rise), 0)),
                          senses->speed * fabs(amble_dot(amble_unit(way), senses->up)));
    return amble_scale(senses->up, copysign(speed, rise));
}

/* In the world, along a horizontal heading. A flyer keeps some of its speed for the climb to its corner. */
static double top_speed_along(const amb_walker *walker, amble_vec3 heading) {
    const amb_senses *senses = &walker->senses;
    if (senses->flying) {
        const amble_vec3 way = amble_sub(walker->corners[walker->journey.leg].position, senses->feet);
        return senses->speed * amble_length(amble_flatten(amble_unit(way), senses->up));
    }
    if (amble_dot(senses->drift, senses->drift) == 0) return senses->speed;
    return speed_against_drift(senses->speed, senses->drift, heading);
}

amble_vec3 amb_follow_route(amb_walker *walker, double seconds) {
    const amb_senses *senses = &walker->senses;
    amb_journey *journey = &walker->journey;
    const leg_view view = find_leg(walker, seconds);
    const amb_corner *corner = &walker->corners[journey->leg];
    const double distance = amble_length(view.to_end);
    journey->remaining = corner->beyond + amble_length(amble_sub(corner->position, senses->feet));
    journey->rejoining = amble_max(journey->rejoining - seconds, 0);

    const amble_vec3 heading = amble_unit(aim_along_route(walker, view, lead_of(walker, seconds)));

    /* This tick's stride is made before it can brake. */
    const double to_stop = distance + corner->to_stop,
                 stride = amble_length(amble_add(senses->velocity, senses->drift)) * seconds;
    double speed = amble_min(top_speed_along(walker, heading),
                             speed_to_brake(senses, amble_max(to_stop - stride, to_stop / 4), 0));
    if (corner->to_stop > 0)
        speed = amble_min(speed, speed_to_brake(senses, distance, speed_at_corner(walker, &view)));
    /* No stride goes past the goal, nor past a corner that it is kept from passing. */
    if (corner->to_stop == 0 || !amb_is_level_with(walker, corner->position))
        speed = amble_min(speed, distance / seconds);
    return amble_sub(amble_scale(heading, speed), senses->drift);
}

bool amb_is_at_goal(const amb_walker *walker) {
    const amb_senses *senses = &walker->senses;
    const amb_journey *journey = &walker->journey;
    const amble_vec3 end = walker->corners[walker->corner_count - 1].position;
    const double near =
        journey->arrival_distance > 0 ? journey->arrival_distance : AMB_ARRIVAL_RADII * senses->radius;
    if (walker->corners[journey->leg].beyond > near) return false;
    if (senses->flying && amble_length(amble_sub(end, senses->feet)) > near) return false;
    /* One that is too fast to stop would only be passing through. */
    return amble_length(amb_level_offset(walker, senses->feet, end)) <= near &&
           amb_is_level_with(walker, end) &&
           amble_length(amble_add(senses->velocity, senses->drift)) <=
               amble_min(speed_to_brake(senses, 2 * near, 0), near / arrival_seconds);
}
