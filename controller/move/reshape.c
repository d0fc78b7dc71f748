/* Changing shape, and turning a shape that is not round. */
#include "controller/move/mover.h"

enum { max_lifts = 4, max_turn_strides = 256, turn_halvings = 8 };

static const double steepest_pitch_tangent = 2;

void amb_set_shape(amb_mover *mover, const amb_figure *figure, double height) {
    amb_probe *probe = &mover->probe;
    const double radius = mover->settings->radius;
    mover->figure = *figure;
    mover->height = height;
    mover->around_known = false;
    probe->span = scale(probe->up, height - 2 * radius);
    probe->has_form = figure->shape != AMBLE_CAPSULE;
    probe->rounding = probe->radius;
    if (!probe->has_form) return;
    probe->form = amb_make_form(figure, mover->lent, radius, height, probe->up);
    probe->rounding = probe->form.margin + probe->tolerance.skin;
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

static bool is_clear_of_others(const amb_probe *probe) {
    for (int i = 0; i < probe->separation_count; i++) {
        const amb_separation_plane *other = &probe->separations[i];
        if (other->most_extent > 0 && amb_extent(probe, negate(other->plane.normal)) >
                                          other->most_extent + AMB_NEGLIGIBLE_SLOPS * probe->tolerance.slop)
            return false;
    }
    return true;
}

static bool try_figure(amb_mover *mover, const amb_figure *figure, double height, double spread,
                       double step) {
    const amb_figure old = mover->figure;
    const double old_height = mover->height;
    const vec centre = mover->centre;
    amb_set_shape(mover, figure, height);
    if (is_clear_of_others(&mover->probe) && fits_on_ground(mover, spread, step)) return true;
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

/* Walkable ground at `reach` ahead of the feet, as far up or down as slopes and a step go over `span`. */
static bool find_ground_ahead(amb_mover *mover, double reach, double span, amb_contact *hit) {
    const double step = mover->settings->step_height,
                 range = span * lesser(mover->slope_tangent, steepest_pitch_tangent) + step;
    const vec up = mover->probe.up,
              feet = along(along(mover->centre, mover->figure.facing, reach), up, -mover->probe.radius);
    /* From no higher than its own top, or a roof would be taken for the ground. And to further down by what
     * pitching over a step lifts it, or it would lose that ground, sink, and find it again. */
    const double top = lesser(range, reach * mover->figure.pitch + mover->height);
    return amb_probe_ray(&mover->probe, along(feet, up, top), scale(up, -top - range - step / 2), hit) &&
           amb_in_zone(mover, hit) && !(hit->flags & (AMB_OBJECT_LIGHT | AMB_OBJECT_SMALL));
}

/* Whether the ground under its middle stands further over the line between its ends than a step and the
 * slopes explain. To lie along that line would lift it off a ledge that only one end is past. */
static bool has_end_over_drop(amb_mover *mover, double reach, const amb_contact *front,
                              const amb_contact *back) {
    amb_contact middle;
    if (!find_ground_ahead(mover, 0, reach, &middle)) return false;
    const vec facing = mover->figure.facing;
    const double slope =
        greater(fabs(amb_rise(mover, front->normal, facing)), fabs(amb_rise(mover, back->normal, facing)));
    return amb_along_up(mover, sub(middle.point, mix(front->point, back->point, 0.5))) >
           mover->settings->step_height / 2 + slope * reach + mover->probe.tolerance.skin;
}

/* As a sine. With an end over a drop, it follows the face that it stands on. */
static double pitch_of_ground(amb_mover *mover) {
    const double reach = mover->probe.form.half.x;
    double gradient = amb_rise(mover, mover->ground.face, mover->figure.facing);
    amb_contact front, back;
    if (reach > 0 && find_ground_ahead(mover, reach, reach, &front) &&
        find_ground_ahead(mover, -reach, reach, &back) && !has_end_over_drop(mover, reach, &front, &back))
        gradient = amb_along_up(mover, sub(front.point, back.point)) / (2 * reach);
    gradient = clamp(gradient, -steepest_pitch_tangent, steepest_pitch_tangent);
    return gradient / sqrt(1 + square(gradient));
}

static double level_of_middle(const amb_mover *mover) {
    return amb_along_up(mover, add(mover->centre, mover->probe.form.pose.origin));
}

void amb_pitch_shape(amb_mover *mover, double most, bool is_idle) {
    const bool follows = mover->grounded && mover->settings->pitch_with_ground;
    const double wanted = follows ? pitch_of_ground(mover) : 0;
    const double reach = furthest_reach(mover, &mover->figure), level = amb_along_up(mover, mover->centre);
    most = lesser(most, amb_longest_stride(mover) / reach);
    const double change = clamp(wanted - mover->figure.pitch, -most, most);
    /* Rounding in the ground must not keep it from resting. */
    if (fabs(change) * reach <= mover->probe.tolerance.slop && wanted != 0) return;
    if (change == 0) return;
    const amb_figure old = mover->figure;
    const vec centre = mover->centre;
    const double middle = level_of_middle(mover);
    amb_figure pitched = old;
    pitched.pitch = fabs(change) < most ? wanted : pitched.pitch + change;
    /* An end goes up or down by this much, and the rest must follow the one that holds it. */
    const double swing = 2 * reach * fabs(change);
    if (!try_figure(mover, &pitched, mover->height, 0, swing)) return;
    if (mover->grounded && amb_along_up(mover, mover->centre) == level)
        mover->centre = along(mover->centre, mover->probe.up, amb_room_along_up(mover, -swing));
    /* What it finds under its ends depends on how it lies. So one that is idle only ever settles lower, or it
     * could rock for ever. */
    if (!is_idle || !follows ||
        level_of_middle(mover) < middle - AMB_SWEEP_AIM_SLOPS * mover->probe.tolerance.slop)
        return;
    amb_set_shape(mover, &old, mover->height);
    mover->centre = centre;
}
