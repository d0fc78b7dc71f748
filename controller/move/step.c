/* The step probe: rays that trace an obstacle's profile, so that the limit holds at any speed and radius. */
#include "controller/move/mover.h"

/* Under half, so that a ray which overshoots a shallow ledge cannot take the next one for deep. */
static const double inset_share_of_tread = 0.45;
/* Rays allow for no steeper a tread than this tangent. */
static const double steepest_tread = 2;
enum { max_profile_points = 24 };

double amb_edge_inset(const amb_mover *mover) {
    return greater(inset_share_of_tread * mover->settings->min_tread,
                   AMB_LEAST_INSET_METRES * mover->probe.tolerance.metre);
}

static vec at_level(const amb_mover *mover, vec point, double level) {
    return along(point, mover->probe.up, level - amb_along_up(mover, point));
}

/* As far up a steep face as it is known to go. */
static vec top_of_face(const amb_mover *mover, const amb_contact *contact) {
    if (contact->face_above == 0) return contact->point;
    vec uphill = flatten(mover->probe.up, contact->normal);
    return along(contact->point, uphill, contact->face_above / amb_along_up(mover, uphill));
}

static bool is_clear(amb_mover *mover, vec from, vec to) {
    amb_contact hit;
    return !amb_probe_ray(&mover->probe, from, sub(to, from), &hit);
}

static bool has_headroom(amb_mover *mover, vec from, double floor_level) {
    return is_clear(mover, along(from, mover->probe.up, mover->probe.tolerance.skin),
                    at_level(mover, from, floor_level + mover->height));
}

/* A rib has no top to measure; it is low enough if there is a way over it. */
static bool clears_rib(amb_mover *mover, vec position, vec edge, vec inward, double ceiling,
                       amb_ground *ground) {
    vec beyond = along(edge, inward, greater(mover->settings->min_tread, amb_edge_inset(mover)));
    ground->tread = edge;
    ground->face = mover->probe.up;
    return is_clear(mover, at_level(mover, position, ceiling), at_level(mover, beyond, ceiling)) &&
           has_headroom(mover, at_level(mover, edge, ceiling), amb_along_up(mover, edge));
}

/* Finds the next riser, where it stands too near for the tread to be stood on. */
static bool is_shallow(amb_mover *mover, const amb_contact *tread, vec inward, amb_contact *riser) {
    vec run = scale(inward, mover->settings->min_tread - amb_edge_inset(mover));
    if (dot(run, inward) <= 0) return false;
    vec from = along(tread->point, mover->probe.up, mover->probe.tolerance.skin);
    return amb_probe_ray(&mover->probe, from,
                         along(run, mover->probe.up, amb_rise(mover, tread->normal, run)), riser) &&
           !amb_in_zone(mover, riser);
}

bool amb_find_tread(amb_mover *mover, const amb_contact *contact, vec position, double ceiling,
                    amb_ground *ground) {
    vec up = mover->probe.up, inward = negate(square_to(contact->normal, up));
    double inset = amb_edge_inset(mover);
    double leeway = inset * lesser(mover->slope_tangent, steepest_tread) + mover->probe.tolerance.skin;
    vec edge = top_of_face(mover, contact), from = at_level(mover, position, ceiling + leeway);
    for (int i = 0; i < max_profile_points && amb_along_up(mover, edge) <= ceiling; i++) {
        vec above = at_level(mover, along(edge, inward, inset), ceiling + leeway);
        vec below = at_level(mover, above, amb_along_up(mover, edge) - leeway);
        mover->probed = true;
        mover->probe_from = above;
        mover->probe_to = below;
        if (!is_clear(mover, from, above)) return false;
        from = above;
        amb_contact top, riser;
        if (!amb_probe_ray(&mover->probe, above, sub(below, above), &top) ||
            (!amb_in_zone(mover, &top) && dot(top.normal, inward) > 0))
            return clears_rib(mover, position, edge, inward, ceiling, ground);
        if (!amb_in_zone(mover, &top)) {
            edge = top_of_face(mover, &top);
        } else if (is_shallow(mover, &top, inward, &riser)) {
            edge = riser.point;
        } else {
            double level = greater(amb_level_on(mover, &top, edge), amb_along_up(mover, edge));
            ground->tread = at_level(mover, edge, level);
            ground->face = top.normal;
            return level <= ceiling && has_headroom(mover, top.point, amb_along_up(mover, top.point));
        }
    }
    return false;
}

bool amb_find_floor(amb_mover *mover, vec edge, vec outward, double lowest, double *level) {
    double inset = amb_edge_inset(mover), leeway = inset * lesser(mover->slope_tangent, steepest_tread);
    /* The second ray clears a bevelled riser, or a gap that is too narrow to fall into. */
    const double offsets[2] = {inset, greater(mover->probe.radius, mover->settings->step_height)};
    for (int i = 0; i < 2; i++) {
        vec above =
            along(along(edge, outward, offsets[i]), mover->probe.up, leeway + mover->probe.tolerance.skin);
        amb_contact floor;
        if (!amb_probe_ray(&mover->probe, above, sub(at_level(mover, above, lowest - leeway), above),
                           &floor) ||
            !amb_in_zone(mover, &floor))
            continue;
        *level = i == 0 ? amb_level_on(mover, &floor, edge) : amb_along_up(mover, floor.point);
        if (*level >= lowest) return true;
    }
    return false;
}
