/* Changing shape, and turning a shape that is not round. */
#include "controller/move/mover.h"

enum { max_lifts = 4, max_turn_strides = 256, turn_halvings = 8 };

void amb_set_shape(amb_mover *mover, const amb_figure *figure, double height) {
    amb_probe *probe = &mover->probe;
    const double radius = mover->settings->radius;
    mover->figure = *figure;
    mover->height = height;
    mover->around_known = false;
    probe->span = scale(probe->up, height - 2 * radius);
    probe->has_form = figure->shape != AMBLE_CAPSULE;
    probe->rounding = amb_has_flat_base(figure->shape) ? probe->tolerance.skin : probe->radius;
    if (probe->has_form) probe->form = amb_make_form(figure, radius, height, probe->up);
}

/* Litter is in nobody's way, and Bullet rests other loose bodies inside the skin. */
static const amb_contact *deepest_obstacle(const amb_mover *mover) {
    const amb_tolerances *tolerance = &mover->probe.tolerance;
    const amb_contact *deepest = NULL;
    for (const amb_contact *contact = mover->around.items;
         contact < mover->around.items + mover->around.count; contact++)
        if (!(contact->flags & AMB_OBJECT_LIGHT) &&
            contact->gap < (amb_is_loose(contact) ? -2 * tolerance->skin : -tolerance->slop) &&
            (!deepest || contact->gap < deepest->gap))
            deepest = contact;
    return deepest;
}

/* A shape that has spread by `spread` digs into a slope by that much of its rise. It may rise by `step` more.
 */
static bool fits_on_ground(amb_mover *mover, double spread, double step) {
    double lifted = 0;
    for (int pass = 0; pass < max_lifts; pass++) {
        amb_probe_contacts(&mover->probe, mover->centre, 0, &mover->around);
        const amb_contact *obstacle = deepest_obstacle(mover);
        if (!obstacle) return true;
        if (!amb_in_zone(mover, obstacle)) return false;
        const double rise = amb_along_up(mover, obstacle->normal), lift = -obstacle->gap / rise;
        lifted += lift;
        if (lifted > step + spread * length(flatten(obstacle->normal, mover->probe.up)) / rise +
                         mover->probe.tolerance.touch)
            return false;
        mover->centre = along(mover->centre, mover->probe.up, lift);
    }
    return false;
}

static bool try_figure(amb_mover *mover, const amb_figure *figure, double height, double spread,
                       double step) {
    const amb_figure old = mover->figure;
    const double old_height = mover->height;
    const vec centre = mover->centre;
    amb_set_shape(mover, figure, height);
    if (fits_on_ground(mover, spread, step)) return true;
    amb_set_shape(mover, &old, old_height);
    mover->centre = centre;
    return false;
}

/* From its upright axis. */
static double furthest_reach(const amb_mover *mover, const amb_figure *figure) {
    return sqrt(square(greater(figure->length / 2, mover->settings->radius)) +
                square(mover->settings->radius));
}

bool amb_try_shape(amb_mover *mover, const amb_figure *figure, double height) {
    return try_figure(mover, figure, height, furthest_reach(mover, figure), mover->settings->step_height);
}

static bool try_facing(amb_mover *mover, vec facing) {
    amb_figure turned = mover->figure;
    turned.facing = facing;
    return try_figure(mover, &turned, mover->height,
                      furthest_reach(mover, &turned) * length(sub(facing, mover->figure.facing)), 0);
}

void amb_turn_shape(amb_mover *mover, vec facing) {
    /* No corner goes further than a stride at a time, so none passes through anything. */
    const double most = amb_longest_stride(mover) / furthest_reach(mover, &mover->figure);
    for (int stride = 0; stride < max_turn_strides && !same(mover->figure.facing, facing); stride++) {
        const vec now = mover->figure.facing, left = cross(mover->probe.up, now);
        vec next = length(sub(facing, now)) <= most
                       ? facing
                       : unit_or(along(now, left, dot(left, facing) < 0 ? -most : most), now);
        if (try_facing(mover, next)) continue;
        for (int halving = 0; halving < turn_halvings; halving++) {
            const vec between = unit_or(add(mover->figure.facing, next), next);
            if (!try_facing(mover, between)) next = between;
        }
        return;
    }
}
