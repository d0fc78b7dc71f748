#include "controller/crowd/separation.h"

#include "controller/crowd/jam.h"
#include "controller/crowd/pair.h"
#include "controller/crowd/roster.h"

enum { max_plane_advances = 4 };

/* Characters that start a tick within this many touches of each other are at hand. */
static const double close_touches = 10;

static vec free_drift(const amb_character *character) {
    return amb_is_grounded(&character->saved.motion)
               ? AMB_ZERO
               : scale(character->tick.plan.passive, character->tick.seconds);
}

static vec carried_centre(const amb_character *character) {
    return add(character->saved.motion.centre, character->tick.plan.carry);
}

/* Turns the plane to where `approach` would bring them into touch, or past each other. */
static void anticipate(const amb_character *a, const amb_character *b, vec approach, double clearance,
                       amb_nearest *nearest) {
    double share = 0, gap = nearest->distance - clearance;
    for (int i = 0; i < max_plane_advances && gap > 0; i++) {
        double closing = -dot(nearest->normal, approach);
        if (closing * (1 - share) <= gap) return;
        share += gap / closing;
        amb_nearest later;
        amb_nearest_of_pair(a, along(carried_centre(a), approach, share), b, carried_centre(b), &later);
        gap = later.distance - clearance;
        later.distance -= share * dot(later.normal, approach);
        if (later.distance < clearance) return;
        *nearest = later;
    }
}

/* The most that a turn or a change of shape brings it nearer to another in this tick. */
static double swing_of(const amb_character *character) {
    if (amb_is_only_capsule(character)) return 0;
    const amb_motion *motion = &character->saved.motion;
    return amb_girth(character) *
           (amb_waits_to_reshape(character) ? 2 : length(sub(motion->facing, amb_heading(motion))));
}

/* How much of the gap is the first's: each gets what it means to use, as far as that goes. */
static double share_of_gap(double gap, double first, double second) {
    first = greater(first, 0);
    second = greater(second, 0);
    if (gap < 0) return gap / 2;
    return first + second <= gap ? (gap + first - second) / 2 : gap * first / (first + second);
}

static bool make_room_for_plane(amb_character *character) {
    size_t used = (size_t)character->tick.separation_count * sizeof(amb_separation_plane);
    if (used + sizeof(amb_separation_plane) <= character->tick.separations.size) return true;
    amb_block larger = amb_pool_take(&character->environment->pool, 2 * used + sizeof(amb_separation_plane));
    if (!larger.memory) return false;
    if (used) memcpy(larger.memory, character->tick.separations.memory, used);
    amb_pool_return(&character->environment->pool, character->tick.separations);
    character->tick.separations = larger;
    return true;
}

/* Kept in order of id, so that the crowd's own order is of no account. */
static void add_separation(amb_character *character, const amb_character *other,
                           amb_separation_plane separation) {
    if (!make_room_for_plane(character)) {
        character->tick.plan.steered = AMB_ZERO;
        character->environment->starved_moves++;
        return;
    }
    separation.object = other->object;
    separation.character = other->id;
    amb_separation_plane *separations = character->tick.separations.memory;
    int place = character->tick.separation_count++;
    for (; place > 0 && separations[place - 1].character > other->id; place--)
        separations[place] = separations[place - 1];
    separations[place] = separation;
}

/* The plane lets the character come `room` nearer. It takes back the slop that leaning has used, or that
 * would add up, but not from a player in a jam, as between two planes it can mean a step back. An overlap is
 * only kept from deepening: shoving ends it. */
static void give_plane(amb_character *character, const amb_character *other, amb_separation_plane separation,
                       double room, bool overlapping) {
    const bool stands_firm = !character->config.settings.gives_way && other->config.settings.gives_way &&
                             !is_zero(other->saved.motion.wanted_velocity);
    room = greater(room,
                   overlapping || stands_firm ? 0 : -AMB_SPENT_SLOP * character->environment->tolerance.slop);
    if (amb_squeezes_past(character, other, overlapping)) room += length(amb_own_move(character));
    separation.plane.offset = dot(separation.plane.normal, carried_centre(character)) - room;
    if (separation.close) amb_settle_way(character, other, &separation);
    add_separation(character, other, separation);
}

amb_separation amb_separate_pair(amb_character *a, amb_character *b) {
    if (a->id > b->id) {
        amb_character *first = b;
        b = a;
        a = first;
    }
    const amb_tolerances *tolerance = &a->environment->tolerance;
    const double clearance = amb_clearance(a, b);
    amb_nearest now;
    amb_nearest_of_pair(a, carried_centre(a), b, carried_centre(b), &now);
    const vec move_a = amb_own_move(a), move_b = amb_own_move(b);
    const double gap_now = now.distance - clearance,
                 passing = length(sub(a->tick.plan.carry, b->tick.plan.carry));
    const double climb = fabs(dot(now.normal, a->saved.motion.up)) *
                         (a->config.settings.height + b->config.settings.height) / 2;
    if (gap_now > length(move_a) + length(move_b) + passing + climb + swing_of(a) + swing_of(b) +
                      4 * tolerance->touch ||
        !amb_characters_meet(a, b))
        return AMB_OUT_OF_REACH;

    amb_nearest plane = now;
    anticipate(a, b, sub(move_a, move_b), clearance, &plane);
    const vec normal = plane.normal;
    /* Where both fall the same way, the one behind may follow. */
    const double drift_a = -dot(normal, free_drift(a)), drift_b = dot(normal, free_drift(b));
    const double follow_a = greater(lesser(drift_a, -drift_b), 0),
                 follow_b = greater(lesser(drift_b, -drift_a), 0);
    const double gap = plane.distance - clearance;
    const double room_a = share_of_gap(gap, -dot(normal, move_a) - follow_a, dot(normal, move_b) - follow_b);
    const bool close = gap_now <= close_touches * tolerance->touch, overlapping = amb_is_overlap(a, gap_now);
    const vec on_b = along(now.point, now.normal, b->config.settings.radius),
              on_a = along(now.point, now.normal, now.distance - a->config.settings.radius);
    give_plane(a, b, (amb_separation_plane){.plane.normal = normal, .point = on_b, .close = close},
               room_a + follow_a, overlapping);
    give_plane(b, a, (amb_separation_plane){.plane.normal = negate(normal), .point = on_a, .close = close},
               gap - room_a + follow_b, overlapping);
    const bool may_pass_through = passing > gap_now + clearance / 4;
    /* A plane holds a position, and not the corners of a shape that turns or changes. */
    const bool may_swing = swing_of(a) + swing_of(b) > 0;
    return overlapping || may_pass_through || may_swing || follow_a + follow_b > 0 ? AMB_MAY_COLLIDE
                                                                                   : AMB_KEPT_APART;
}
