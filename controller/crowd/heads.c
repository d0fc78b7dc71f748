#include "controller/crowd/heads.h"

#include "controller/crowd/pair.h"
#include "controller/crowd/way.h"

/* Where under this share of gravity is left to slide it, a character is held up. */
static const double least_sliding_share = 0.3;
static const double slip_radii_per_second = 4;
/* A way off that has not led down in the first of these ends in a pocket. Each other way gets the second. */
static const double patience_seconds = 1, seconds_for_each_way = 0.6;

/* A flat head is taken to fall away from its middle by this gradient, or nothing would lead off it. */
static const double dome_gradient = 0.1;

static vec domed_normal(const amb_mover *mover, const amb_contact *head) {
    const vec up = mover->probe.up, outward = flatten(sub(mover->centre, head->point), up);
    if (length(flatten(head->normal, up)) > AMB_NO_TILT || length(outward) <= mover->probe.tolerance.slop)
        return head->normal;
    return unit_or(along(head->normal, unit_or(outward, outward), dome_gradient), up);
}

static vec find_way_off(const amb_planes *supports, vec first, vec up) {
    amb_planes walls;
    walls.count = 0;
    for (int i = 0; i < supports->count; i++) {
        const vec level = flatten(supports->faces[i].normal, up);
        if (length(level) > AMB_WALL_TILT) amb_add_plane(&walls, unit_or(level, level), 0);
    }
    return amb_open_way(&walls, first, up);
}

bool amb_is_on_heads(const amb_character *character, const amb_mover *mover, vec *way_off) {
    const amb_probe *probe = &mover->probe;
    if (mover->grounded || probe->separation_count == 0 || !amb_mode_of(&character->saved.motion)->airborne ||
        dot(character->cache.gravity, probe->up) >= 0)
        return false;
    const amb_contacts *around = &mover->around;
    bool is_on_head = false;
    amb_planes supports;
    supports.count = 0;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++) {
        if (contact->gap > probe->tolerance.touch) continue;
        if (amb_is_separation(contact) && !amb_separation_of(probe, contact)->close) continue;
        amb_add_plane(&supports, amb_is_separation(contact) ? domed_normal(mover, contact) : contact->normal,
                      0);
        is_on_head |= amb_is_separation(contact) && amb_along_up(mover, contact->normal) > AMB_WALL_TILT;
    }
    if (!is_on_head) return false;
    const vec slide = amb_slide(&supports, negate(probe->up), 0), downhill = flatten(slide, probe->up);
    if (length(slide) >= least_sliding_share) return false;
    const vec first = length(downhill) > AMB_NO_TILT   ? unit_or(downhill, downhill)
                      : amb_pushes_or_bears(character) ? amb_heading(&character->saved.motion)
                                                       : amb_own_direction(character);
    *way_off = find_way_off(&supports, first, probe->up);
    return true;
}

bool amb_is_in_pocket(const amb_character *character, vec *way_out) {
    const double overdue = character->saved.motion.time_on_heads - patience_seconds,
                 round = floor(overdue / seconds_for_each_way);
    *way_out = overdue > 0 && fmod(round, 2) == 1
                   ? amb_spread_direction(amb_heading(&character->saved.motion), character->saved.motion.up,
                                          (round - 1) / 2)
                   : AMB_ZERO;
    return overdue > 0;
}

double amb_slip_distance(const amb_character *character) {
    return slip_radii_per_second * character->config.settings.radius * character->tick.seconds;
}

double amb_slip_distance_over(const amb_character *character, const amb_character *other) {
    amb_nearest nearest;
    amb_nearest_now(character, other, &nearest);
    if (!amb_is_level_contact(character, other, nearest.normal) ||
        is_zero(amb_way_from_under(character, other)))
        return 0;
    return slip_radii_per_second * amb_girth(other) * character->tick.seconds;
}

vec amb_way_from_under(const amb_character *character, const amb_character *other) {
    const vec up = character->saved.motion.up;
    amb_nearest nearest;
    amb_nearest_now(character, other, &nearest);
    const double gap = nearest.distance - amb_clearance(character, other);
    if (gap > 2 * character->environment->tolerance.touch || dot(nearest.normal, up) <= AMB_WALL_TILT)
        return AMB_ZERO;
    /* A flat top leans no way. */
    const bool is_level = length(flatten(nearest.normal, up)) <= AMB_WALL_TILT;
    return square_to(is_level ? sub(other->saved.motion.centre, character->saved.motion.centre)
                              : negate(nearest.normal),
                     up);
}
