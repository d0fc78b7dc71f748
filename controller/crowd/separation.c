#include "controller/crowd/separation.h"

#include "controller/crowd/jam.h"
#include "controller/crowd/roster.h"

enum { max_plane_advances = 4 };

/* Characters that start a tick within this many touches of each other are at hand. */
static const double close_touches = 10;

static vec passive_move(const amb_character *character) {
    const amb_plan *plan = &character->tick.plan;
    return amb_is_grounded(&character->saved.motion)
               ? plan->carry
               : along(plan->carry, plan->passive, character->tick.seconds);
}

/* Turns the plane to where `approach` would bring them into touch, or past each other. */
static void anticipate(amb_segment axis, const amb_segment *other, vec approach, double clearance,
                       amb_nearest *nearest) {
    vec start = axis.from;
    double share = 0, gap = nearest->distance - clearance;
    for (int i = 0; i < max_plane_advances && gap > 0; i++) {
        double closing = -dot(nearest->normal, approach);
        if (closing * (1 - share) <= gap) return;
        share += gap / closing;
        axis.from = along(start, approach, share);
        amb_nearest later;
        amb_nearest_on_segment(&axis, other, &later);
        gap = later.distance - clearance;
        later.distance -= share * dot(later.normal, approach);
        if (later.distance < clearance) return;
        *nearest = later;
    }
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

bool amb_separate_pair(amb_character *a, amb_character *b) {
    if (a->id > b->id) {
        amb_character *first = b;
        b = a;
        a = first;
    }
    const amb_tolerances *tolerance = &a->environment->tolerance;
    amb_segment axis_a = {a->saved.motion.centre, amb_span(a)},
                axis_b = {b->saved.motion.centre, amb_span(b)};
    double clearance = a->config.settings.radius + b->config.settings.radius + tolerance->skin;
    amb_nearest now;
    amb_nearest_on_segment(&axis_a, &axis_b, &now);
    vec move_a = amb_planned_move(a), move_b = amb_planned_move(b);
    double climb = fabs(dot(now.normal, a->saved.motion.up)) *
                   (a->config.settings.height + b->config.settings.height) / 2;
    if (now.distance - clearance > length(move_a) + length(move_b) + climb + 4 * tolerance->touch)
        return false;
    if (!amb_characters_meet(a, b)) return false;

    amb_nearest plane = now;
    anticipate(axis_a, &axis_b, sub(move_a, move_b), clearance, &plane);
    vec normal = plane.normal;
    /* Where both are carried or fall the same way, the one behind may follow. */
    double drift_a = -dot(normal, passive_move(a)), drift_b = dot(normal, passive_move(b));
    double follow_a = greater(lesser(drift_a, -drift_b), 0), follow_b = greater(lesser(drift_b, -drift_a), 0);
    double gap = plane.distance - clearance;
    double room_a = share_of_gap(gap, -dot(normal, move_a) - follow_a, dot(normal, move_b) - follow_b);
    double room_b = gap - room_a;
    bool close = now.distance - clearance <= close_touches * tolerance->touch;
    int urgency_a = close ? amb_claim(b, a, normal) : 0,
        urgency_b = close ? amb_claim(a, b, negate(normal)) : 0;
    add_separation(a, b,
                   (amb_separation_plane){.plane = {normal, dot(normal, axis_a.from) - room_a - follow_a},
                                          .point = along(now.point, now.normal, b->config.settings.radius),
                                          .close = close,
                                          .urgency = urgency_a});
    add_separation(b, a,
                   (amb_separation_plane){
                       .plane = {negate(normal), -dot(normal, axis_b.from) - room_b - follow_b},
                       .point = along(now.point, now.normal, now.distance - a->config.settings.radius),
                       .close = close,
                       .urgency = urgency_b});

    if (gap < -2 * tolerance->slop) a->cache.may_overlap = b->cache.may_overlap = true;
    return true;
}
