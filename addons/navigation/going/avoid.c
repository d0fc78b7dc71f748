/* The velocity with which a walker misses its neighbours. It knows only the walls that it touches. */
#include "addons/navigation/going/orca.h"
#include "addons/navigation/going/walker.h"

/* Near its goal it looks less far ahead, down to this, or it would shy from one who stands beyond it. */
static const double shortest_horizon = 0.25;
/* When all its speed would be lost, it aims this far to the side, as the tangent of the angle. */
static const double widest_veer = 4.5;
/* The share of a change of veer that it makes in one decision. It is slow to straighten while it is hindered,
 * or a roundabout would stop as soon as it began to turn. */
static const double veer_rise = 0.5, veer_fall = 0.12, veer_clear = 0.65;
/* Under this veer, it goes straight. */
static const double least_veer = 0.05;
/* It veers less within this many radii of its goal. */
static const double straightening_radii = 6;
/* It veers left only if it is being turned that way by this share of its speed, and is not veering right by
 * more than the second. */
static const double leftward_share = 0.15, committed_veer = 0.3;
/* It leans on a wall by this share of its speed, so that it stays in touch and knows of it. */
static const double wall_slack = 0.05;
/* Another goes its own way within this cosine, and does not matter to that over this many radii behind. */
static const double company_cosine = 0.87, behind_radii = 1;
/* Two on the very same spot part as if they were this share of a radius apart. */
static const double least_offset_radii = 1e-6;

typedef struct level_axes {
    amble_vec3 x, y;
} level_axes;

static amb_vec2 in_axes(const level_axes *axes, amble_vec3 v) {
    return (amb_vec2){amble_dot(v, axes->x), amble_dot(v, axes->y)};
}

/* One with a claim walks on at those who must clear its lane, or they would never have room to. */
static bool is_overruled(const amble_navigator *navigator, const amb_walker *walker, const amb_disc *other) {
    const amb_claim *claim = &walker->journey.claim;
    if (claim->hops == 0) return false;
    if (other->kind == AMB_DISC_FIRM) return amb_passes_through(navigator, walker, other);
    return other->kind == AMB_DISC_PUSHABLE || amb_goes_before(walker->disc, claim->rank, other);
}

static amb_half_plane plane_against(const amble_navigator *navigator, const amb_walker *walker,
                                    const level_axes *axes, const amb_disc *other) {
    const amb_senses *senses = &walker->senses;
    const amb_journey *journey = &walker->journey;
    const bool is_passing = amble_length(amble_sub(other->velocity, senses->base_velocity)) > 0;
    amb_encounter encounter = {
        .offset = in_axes(axes, amble_sub(other->centre, walker->disc->centre)),
        .own_velocity = in_axes(axes, senses->velocity),
        .other_velocity = in_axes(axes, amble_sub(other->velocity, senses->base_velocity)),
        .distance = senses->radius + other->radius + navigator->def.personal_space,
        .horizon = navigator->def.horizon * (other->kind == AMB_DISC_WALKER ? AMB_RECIPROCAL_HORIZON : 1),
        .share = other->kind == AMB_DISC_WALKER ? 0.5 : 1};
    if (!is_passing && journey->remaining < senses->speed * encounter.horizon)
        encounter.horizon = amble_max(journey->remaining / senses->speed, shortest_horizon);
    if (journey->claim.hops > 0 && (other->kind == AMB_DISC_WALKER || !is_passing)) {
        encounter.horizon = shortest_horizon;
        encounter.distance -= navigator->def.personal_space;
    }
    const double least_offset = least_offset_radii * senses->radius;
    if (fabs(encounter.offset.x) + fabs(encounter.offset.y) < least_offset)
        encounter.offset = (amb_vec2){0, walker->disc->order < other->order ? least_offset : -least_offset};
    return amb_orca_plane(&encounter);
}

/* Left to itself, it would answer a head-on meeting by slowing to a halt. All veer right instead, which turns
 * a knot of walkers into a roundabout. `allowed` is what is left of a wish along x. */
static void update_veer(amb_walker *walker, double wished, amb_vec2 allowed) {
    amb_journey *journey = &walker->journey;
    const double loss = wished > 0 ? amble_min(1 - allowed.x / wished, 1) : 0;
    if (loss <= 0) {
        journey->veer = fabs(journey->veer) < least_veer ? 0 : (1 - veer_clear) * journey->veer;
        return;
    }
    const double side = allowed.y > leftward_share * wished && journey->veer > -committed_veer ? 1 : -1;
    const double veer =
        widest_veer * loss * amble_min(journey->remaining / (straightening_radii * walker->senses.radius), 1);
    journey->veer += (side * veer - journey->veer) * (veer > side * journey->veer ? veer_rise : veer_fall);
}

/* Whether all who are near go much its own way. Those whose paths cross sort that out by pace: if they
 * veered, they would carry each other off. A throng that closes in from all sides is no such company. */
static bool is_in_company(const amb_walker *walker, const amb_neighbours *near) {
    const amble_vec3 course = amble_unit(walker->senses.velocity);
    for (int i = 0; i < near->count; i++) {
        const amble_vec3 theirs = amble_sub(near->discs[i]->velocity, walker->senses.base_velocity);
        const bool is_behind = amble_dot(amble_sub(near->discs[i]->centre, walker->disc->centre), course) <
                               -walker->senses.radius * behind_radii;
        if (!is_behind && amble_dot(theirs, course) <= company_cosine * amble_length(theirs)) return false;
    }
    return true;
}

amble_vec3 amb_avoid(const amble_navigator *navigator, amb_walker *walker, const amb_neighbours *near,
                     const amb_walls *walls, amble_vec3 wish) {
    const amb_senses *senses = &walker->senses;
    const double wished = amble_length(wish);
    const amble_vec3 ahead = wished > 0 ? amble_scale(wish, 1 / wished) : senses->facing;
    const level_axes axes = {ahead, amble_cross(senses->up, ahead)};

    /* What will not make room comes first, as it matters most. */
    amb_half_plane planes[AMB_MAX_WALLS + AMB_MAX_NEIGHBOURS];
    int count = walls->count;
    for (int firm = 1; firm >= 0; firm--)
        for (int i = 0; i < near->count; i++) {
            const amb_disc *other = near->discs[i];
            if ((other->kind == AMB_DISC_FIRM) == firm && !is_overruled(navigator, walker, other))
                planes[count++] = plane_against(navigator, walker, &axes, other);
        }
    amb_vec2 velocity = amb_nearest_velocity(planes + walls->count, count - walls->count,
                                             (amb_vec2){wished, 0}, senses->speed);
    update_veer(walker, wished, is_in_company(walker, near) ? (amb_vec2){wished, 0} : velocity);
    const double veer = walker->journey.veer,
                 forward = amble_min(wished / sqrt(1 + veer * veer),
                                     amb_dodging_speed(walker) / amble_max(fabs(veer), least_veer));
    if (veer == 0 && velocity.x == wished && velocity.y == 0) return wish;
    for (int i = 0; i < walls->count; i++)
        planes[i] = (amb_half_plane){in_axes(&axes, walls->normals[i]), -wall_slack * senses->speed};
    if (veer != 0 || walls->count > 0)
        velocity = amb_nearest_velocity(planes, count, (amb_vec2){forward, veer * forward}, senses->speed);
    return amble_along(amble_scale(axes.x, velocity.x), axes.y, velocity.y);
}
