/* Two characters share out the gap between them before either moves, so their order cannot matter. */
#include "controller/character/stages.h"

enum { max_fence_advances = 4 };

/* Characters that start a tick within this many touches of each other are at hand. */
static const double close_touches = 10;

static vec passive_move(const amb_character *character) {
    const amb_plan *plan = &character->plan;
    if (!character->awake) return AMB_ZERO;
    return amb_is_grounded(&character->motion) ? plan->carry
                                               : along(plan->carry, plan->passive, plan->seconds);
}

/* Turns the plane to where `approach` would bring them into touch, or past each other. */
static void anticipate(amb_segment axis, const amb_segment *other, vec approach, double clearance,
                       amb_nearest *nearest) {
    vec start = axis.from;
    double share = 0, gap = nearest->distance - clearance;
    for (int i = 0; i < max_fence_advances && gap > 0; i++) {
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

static bool make_room_for_fence(amble_world *world, amb_character *character) {
    size_t used = (size_t)character->fence_count * sizeof(amb_fence);
    if (used + sizeof(amb_fence) <= character->fences.size) return true;
    amb_block larger = amb_pool_take(world, 2 * used + sizeof(amb_fence));
    if (!larger.memory) return false;
    if (used) memcpy(larger.memory, character->fences.memory, used);
    amb_pool_return(world, character->fences);
    character->fences = larger;
    return true;
}

/* Kept in order of id, so that the crowd's own order is of no account. */
static void add_fence(amble_world *world, amb_character *character, const amb_character *other,
                      amb_fence fence) {
    if (!make_room_for_fence(world, character)) {
        character->plan.steered = AMB_ZERO;
        world->stats.starved_moves++;
        return;
    }
    fence.object = other->object;
    fence.character = other->id;
    amb_fence *fences = character->fences.memory;
    int place = character->fence_count++;
    for (; place > 0 && fences[place - 1].character > other->id; place--) fences[place] = fences[place - 1];
    fences[place] = fence;
}

bool amb_fence_pair(amble_world *world, amb_character *a, amb_character *b) {
    if (a->id > b->id) {
        amb_character *first = b;
        b = a;
        a = first;
    }
    amb_segment axis_a = {a->motion.centre, amb_span(a)}, axis_b = {b->motion.centre, amb_span(b)};
    double clearance = a->settings.radius + b->settings.radius + world->tolerance.skin;
    amb_nearest now;
    amb_nearest_on_segment(&axis_a, &axis_b, &now);
    vec move_a = amb_planned_move(a), move_b = amb_planned_move(b);
    double climb = fabs(dot(now.normal, a->motion.up)) * (a->settings.height + b->settings.height) / 2;
    if (now.distance - clearance > length(move_a) + length(move_b) + climb + 4 * world->tolerance.touch)
        return false;
    if (!amb_characters_meet(world, a, b)) return false;

    amb_nearest plane = now;
    anticipate(axis_a, &axis_b, sub(move_a, move_b), clearance, &plane);
    vec normal = plane.normal;
    /* Where both are carried or fall the same way, the one behind may follow. */
    double drift_a = -dot(normal, passive_move(a)), drift_b = dot(normal, passive_move(b));
    double follow_a = greater(lesser(drift_a, -drift_b), 0), follow_b = greater(lesser(drift_b, -drift_a), 0);
    double gap = plane.distance - clearance;
    double room_a = share_of_gap(gap, -dot(normal, move_a) - follow_a, dot(normal, move_b) - follow_b);
    double room_b = gap - room_a;
    bool close = now.distance - clearance <= close_touches * world->tolerance.touch;
    int urgency_a = close ? amb_claim(b, a, normal) : 0,
        urgency_b = close ? amb_claim(a, b, negate(normal)) : 0;
    add_fence(world, a, b,
              (amb_fence){.plane = {normal, dot(normal, axis_a.from) - room_a - follow_a},
                          .point = along(now.point, now.normal, b->settings.radius),
                          .close = close,
                          .urgency = urgency_a});
    add_fence(world, b, a,
              (amb_fence){.plane = {negate(normal), -dot(normal, axis_b.from) - room_b - follow_b},
                          .point = along(now.point, now.normal, now.distance - a->settings.radius),
                          .close = close,
                          .urgency = urgency_b});

    if (gap < -2 * world->tolerance.slop) a->motion.cramped = b->motion.cramped = true;
    return true;
}
