#include "controller/crowd/separation.h"

#include "controller/crowd/bearer.h"
#include "controller/crowd/jam.h"
#include "controller/crowd/pair.h"
#include "controller/crowd/roster.h"

enum { max_plane_advances = 4 };

/* Characters that start a tick within this many touches of each other are at hand. */
static const double close_touches = 10;

/* What a neighbour may count on it to go. */
static vec sure_move(const amb_character *character) {
    if (character->tick.in_push) return character->tick.sure_move;
    return amb_is_grounded(&character->saved.motion)
               ? AMB_ZERO
               : scale(character->tick.plan.passive, character->tick.seconds);
}

/* Turns the plane to where `approach` would bring them into touch, or past each other. */
static inline void anticipate(const amb_character *a, const amb_character *b, vec approach, double clearance,
                              amb_nearest *nearest) {
    double share = 0, gap = nearest->distance - clearance;
    for (int i = 0; i < max_plane_advances && gap > 0; i++) {
        double closing = -dot(nearest->normal, approach);
        if (closing * (1 - share) <= gap) return;
        share += gap / closing;
        amb_nearest later;
        amb_nearest_of_pair(a, along(amb_carried_centre(a), approach, share), b, amb_carried_centre(b),
                            &later);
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
    if (amb_waits_to_reshape(character)) return 2 * amb_girth(character);
    const bool pitches = character->config.settings.pitch_with_ground || motion->figure.pitch != 0;
    return amb_girth(character) * length(sub(motion->facing, amb_heading(motion))) +
           (pitches ? character->config.settings.radius / 2 : 0);
}

/* A plane holds a position, so a shape that turns or changes is told how far it may reach. */
static double most_extent(const amb_character *character, vec toward, double swing, double other_swing,
                          double gap) {
    if (swing == 0) return 0;
    const amb_form form = amb_form_of(character);
    return amb_form_extent(&form, toward) + character->environment->tolerance.skin +
           greater(gap, 0) * swing / (swing + other_swing);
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

static bool is_listed_after(const amb_character *character, amble_character_id listed,
                            const amb_character *other) {
    const amb_character *known =
        amb_pushes_or_bears(character) ? amb_character_by_id(character->environment->crowd, listed) : NULL;
    return known && !same(known->saved.motion.centre, other->saved.motion.centre)
               ? amb_lies_before(other->saved.motion.centre, known->saved.motion.centre)
               : listed > other->id;
}

/* Kept in order of id, or of place as in amb_is_swapped, so that the crowd's own order is of no account. */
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
    for (; place > 0 && is_listed_after(character, separations[place - 1].character, other); place--)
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
    separation.plane.offset = dot(separation.plane.normal, amb_carried_centre(character)) - room;
    if (separation.close) amb_settle_way(character, other, &separation);
    add_separation(character, other, separation);
}

/* A plane that binds nothing still says that the two may touch. */
static void give_open_plane(amb_character *character, const amb_character *other, bool bears) {
    add_separation(character, other,
                   (amb_separation_plane){.plane = {character->saved.motion.up, -INFINITY}, .bears = bears});
}

void amb_stack_pair(amb_character *rider, amb_character *bearer) {
    give_open_plane(rider, bearer, true);
    give_open_plane(bearer, rider, false);
}

void amb_limit_rise(amb_character *bearer, const amb_character *rider, double room) {
    const vec down = negate(rider->saved.motion.up);
    add_separation(bearer, rider,
                   (amb_separation_plane){.plane = {down, dot(down, amb_carried_centre(bearer)) - room},
                                          .point = amb_feet(rider),
                                          .close = true});
}

/* Returns whether the upper is to meet the lower as a solid, after that has moved. The lower may then have
 * the whole gap. It takes one in the air along as a platform would, but does not stand up into it. */
static bool separate_levels(amb_character *upper, amb_character *lower, double gap, vec from_lower,
                            vec point) {
    if (amb_rides(lower, upper)) return false;
    if (amb_rides(upper, lower)) {
        /* Its own bearer has been paired with it already. */
        if (upper->saved.motion.base.object.id != lower->object) amb_stack_pair(upper, lower);
        return true;
    }
    const double reach = length(amb_own_move(upper)) + length(amb_own_move(lower)) +
                         length(sub(upper->tick.plan.carry, lower->tick.plan.carry)) +
                         upper->config.settings.step_height;
    if (gap > reach + upper->environment->tolerance.touch || !amb_may_stand_on(upper, lower)) return false;
    give_open_plane(upper, lower, true);
    if (!amb_is_grounded(&upper->saved.motion) && lower->saved.motion.height >= amb_wanted_height(lower)) {
        give_open_plane(lower, upper, false);
        return true;
    }
    const double follow = upper->tick.in_push ? greater(dot(from_lower, upper->tick.sure_move), 0) : 0;
    const bool close = gap <= close_touches * upper->environment->tolerance.touch;
    give_plane(lower, upper,
               (amb_separation_plane){.plane.normal = negate(from_lower), .point = point, .close = close},
               gap + follow, amb_is_overlap(upper, gap));
    return true;
}

/* Whether one of the two is, or may become, the other's ground. They then have all the planes they need. */
static bool separate_stack(amb_character *a, amb_character *b, const amb_nearest *now) {
    const double gap = now->distance - amb_clearance(a, b);
    return separate_levels(a, b, gap, now->normal,
                           along(now->point, now->normal, now->distance - a->config.settings.radius)) ||
           separate_levels(b, a, gap, negate(now->normal),
                           along(now->point, now->normal, b->config.settings.radius));
}

bool amb_find_division(const amb_character *a, const amb_character *b, double reach, amb_nearest *plane) {
    const double clearance = amb_clearance(a, b);
    amb_nearest_of_pair(a, amb_carried_centre(a), b, amb_carried_centre(b), plane);
    if (plane->distance - clearance > reach) return false;
    anticipate(a, b, sub(amb_own_move(a), amb_own_move(b)), clearance, plane);
    return true;
}

/* A flat base or head is equally near over an area. This is between their axes, as it is for round ones. */
static vec middle_of_contact(const amb_character *a, const amb_character *b, const amb_nearest *nearest) {
    if (!amb_is_level_contact(a, b, nearest->normal)) return nearest->point;
    const double radius_a = a->config.settings.radius, radius_b = b->config.settings.radius;
    const vec middle = mix(amb_carried_centre(a), amb_carried_centre(b), radius_a / (radius_a + radius_b));
    return add(nearest->point, flatten(sub(middle, nearest->point), nearest->normal));
}

amb_separation amb_separate_pair(amb_character *a, amb_character *b) {
    if (amb_is_swapped(a, b, a->id > b->id)) {
        amb_character *first = b;
        b = a;
        a = first;
    }
    const amb_tolerances *tolerance = &a->environment->tolerance;
    const double clearance = amb_clearance(a, b);
    amb_nearest now;
    amb_nearest_of_pair(a, amb_carried_centre(a), b, amb_carried_centre(b), &now);
    const vec move_a = amb_own_move(a), move_b = amb_own_move(b);
    const double gap_now = now.distance - clearance,
                 passing = length(sub(a->tick.plan.carry, b->tick.plan.carry));
    const double swing_a = swing_of(a), swing_b = swing_of(b);
    const double climb = fabs(dot(now.normal, a->saved.motion.up)) *
                         (a->config.settings.height + b->config.settings.height) / 2;
    if (gap_now >
            length(move_a) + length(move_b) + passing + climb + swing_a + swing_b + 4 * tolerance->touch ||
        !amb_characters_meet(a, b))
        return AMB_OUT_OF_REACH;
    if (a->environment->has_bearers && separate_stack(a, b, &now)) return AMB_MAY_COLLIDE;

    amb_nearest plane = now;
    anticipate(a, b, sub(move_a, move_b), clearance, &plane);
    const vec normal = plane.normal;
    /* Where both fall or are pushed the same way, the one behind may follow. */
    const double drift_a = -dot(normal, sure_move(a)), drift_b = dot(normal, sure_move(b));
    const double follow_a = greater(lesser(drift_a, -drift_b), 0),
                 follow_b = greater(lesser(drift_b, -drift_a), 0);
    const double gap = plane.distance - clearance;
    const double room_a = share_of_gap(gap, -dot(normal, move_a) - follow_a, dot(normal, move_b) - follow_b);
    const bool close = gap_now <= close_touches * tolerance->touch, overlapping = amb_is_overlap(a, gap_now);
    const vec point = middle_of_contact(a, b, &now),
              on_b = along(point, now.normal, b->config.settings.radius),
              on_a = along(point, now.normal, now.distance - a->config.settings.radius);
    give_plane(a, b,
               (amb_separation_plane){.plane.normal = normal,
                                      .point = on_b,
                                      .most_extent = most_extent(a, negate(normal), swing_a, swing_b, gap),
                                      .close = close},
               room_a + follow_a, overlapping);
    give_plane(b, a,
               (amb_separation_plane){.plane.normal = negate(normal),
                                      .point = on_a,
                                      .most_extent = most_extent(b, normal, swing_b, swing_a, gap),
                                      .close = close},
               gap - room_a + follow_b, overlapping);
    const bool may_pass_through = passing > gap_now + clearance / 4;
    /* A turn and a stride may both use the same gap. */
    const bool may_swing = swing_a + swing_b > 0;
    return overlapping || may_pass_through || may_swing || follow_a + follow_b > 0 ? AMB_MAY_COLLIDE
                                                                                   : AMB_KEPT_APART;
}
