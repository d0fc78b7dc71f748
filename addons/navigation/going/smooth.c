/* Takes the lattice out of a route, by trying short cuts on the world itself. */
#include "addons/navigation/going/walker.h"

/* A leg is short under the first of these many radii. A cut past one is tried as far as the second. */
static const double short_leg_radii = 2.5, cut_radii = 6;
/* Each corner is moved outward by up to this many radii, which a walker takes back in rounding it. */
static const double berth_radii = 1.4;
/* Corners within this many radii of each other make one bend. */
static const double bend_radii = 4;
/* Within this many radii of a surveyed walk, the floor is taken to be sound. Further off, it is
 * sounded at intervals of the second. */
static const double sound_radii = 0.3, sounding_radii = 3;

/* How far a point is to the side of a line. */
static double distance_aside(const amb_walker *walker, amble_vec3 point, amble_vec3 from, amble_vec3 to) {
    return amble_length(
        amble_flatten(amb_level_offset(walker, from, point), amble_unit(amb_level_offset(walker, from, to))));
}

/* A walk may run along a brink, so one whose ends have been moved aside by this much may be over the void. */
static bool keeps_floor(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 a,
                        double a_aside, amble_vec3 b, double b_aside) {
    const double sound = sound_radii * walker->senses.radius, most = amble_max(a_aside, b_aside),
                 least = amble_min(a_aside, b_aside);
    if (most <= sound) return true;
    const double share = least >= sound ? 1 : (most - sound) / (most - least);
    const amble_vec3 from = a_aside > b_aside ? a : b, to = a_aside > b_aside ? b : a;
    return amb_has_floor_between(navigator, walker, from, amble_along(from, amble_sub(to, from), share),
                                 sounding_radii * walker->senses.radius);
}

/* The rest of a longer cut is close beside the leg that it replaces, which began at `corner`. */
static bool can_cut(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 from,
                    amble_vec3 corner, amble_vec3 to) {
    const amble_vec3 way = amb_level_offset(walker, from, to);
    const double length = amble_length(way), tried = amble_min(length, cut_radii * walker->senses.radius);
    amble_vec3 end;
    if (!amb_can_walk(navigator, walker, from, amble_scale(amble_unit(way), tried), &end)) return false;
    if (tried < length)
        return keeps_floor(navigator, walker, end, distance_aside(walker, end, corner, to), to, 0);
    return fabs(amble_dot(amble_sub(to, end), walker->senses.up)) <= walker->senses.radius;
}

static void cut_short_legs(const amble_navigator *navigator, amb_walker *walker) {
    amb_corner *corners = walker->corners;
    const double longest = short_leg_radii * walker->senses.radius;
    size_t kept = 1;
    for (size_t i = 1; i + 1 < walker->corner_count; i++) {
        const amble_vec3 before = corners[kept - 1].position, at = corners[i].position,
                         after = corners[i + 1].position;
        const bool is_short_in = amble_length(amble_sub(at, before)) < longest,
                   is_short_out = amble_length(amble_sub(after, at)) < longest;
        if (corners[i].piloted || corners[i + 1].piloted || !(is_short_in || is_short_out) ||
            !can_cut(navigator, walker, is_short_in ? before : after, at, is_short_in ? after : before))
            corners[kept++] = corners[i];
    }
    corners[kept] = corners[walker->corner_count - 1];
    walker->corner_count = kept + 1;
}

/* The horizontal direction to the first corner that way, by a `step` of 1 or -1, that is not close by. */
static amble_vec3 way_from_corner(const amb_walker *walker, size_t from, int step) {
    const amb_corner *corners = walker->corners;
    const amb_corner *last = step < 0 ? corners : corners + walker->corner_count - 1;
    for (const amb_corner *to = corners + from + step;; to += step) {
        const amble_vec3 way = amb_level_offset(walker, corners[from].position, to->position);
        if (to == last || to->piloted || amble_length(way) > bend_radii * walker->senses.radius)
            return amble_unit(way);
    }
}

static void give_berth(const amble_navigator *navigator, amb_walker *walker, size_t index) {
    amb_corner *corner = &walker->corners[index];
    if (index + 1 == walker->corner_count || corner->piloted || corner[1].piloted) return;
    const amble_vec3 bend = amble_add(way_from_corner(walker, index, -1), way_from_corner(walker, index, 1));
    const double berth = berth_radii * walker->senses.radius * amble_min(amble_length(bend), 1);
    amb_shift_freely(navigator, walker, amble_scale(amble_unit(bend), -berth), &corner->position);
}

/* The shortest route grazes every wall and edge that it goes round. */
static void give_corners_a_berth(const amble_navigator *navigator, amb_walker *walker) {
    amble_vec3 old_start = walker->corners[0].position;
    for (size_t i = 1; i < walker->corner_count; i++) {
        amble_vec3 *start = &walker->corners[i - 1].position, *end = &walker->corners[i].position;
        const amble_vec3 old_end = *end;
        give_berth(navigator, walker, i);
        if (!keeps_floor(navigator, walker, *start, distance_aside(walker, *start, old_start, old_end), *end,
                         distance_aside(walker, *end, old_start, old_end))) {
            *start = old_start;
            *end = old_end;
        }
        old_start = old_end;
    }
}

void amb_smooth_route(const amble_navigator *navigator, amb_walker *walker) {
    cut_short_legs(navigator, walker);
    /* One that is in trouble keeps to what was surveyed. */
    if (walker->journey.strayings + walker->journey.tries < 2) give_corners_a_berth(navigator, walker);
}
