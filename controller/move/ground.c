/* Which contacts are ground. */
#include "controller/move/mover.h"

static double step_limit(const amb_mover *mover) {
    return mover->settings->step_height + AMB_STEP_TOLERANCE_METRES * mover->probe.tolerance.metre;
}

/* The level of the ground underfoot, if it went on as far as `point`. */
static double ground_level(const amb_mover *mover, vec point) {
    const amb_ground *ground = &mover->ground;
    return amb_along_up(mover, ground->tread) + amb_rise(mover, ground->face, sub(point, ground->tread));
}

bool amb_is_tall(const amb_mover *mover, const amb_contact *contact) {
    if (contact->slope_cosine > 1) return true;
    return !amb_in_zone(mover, contact) && amb_along_up(mover, contact->point) + contact->face_above >
                                               ground_level(mover, contact->point) + step_limit(mover);
}

void amb_ground_from(const amb_contact *contact, amb_ground *ground) {
    *ground = (amb_ground){.point = contact->point,
                           .normal = contact->normal,
                           .tread = contact->point,
                           .face = contact->normal,
                           .near_normal = contact->normal,
                           .far_normal = contact->normal,
                           .slope_cosine = contact->slope_cosine,
                           .sub_shape = contact->sub_shape,
                           .source = contact->source,
                           .on_edge = !contact->flat};
}

/* Where a walker's step is measured from. A ramp may end before the step, so uphill this is checked. */
static double step_base(amb_mover *mover, const amb_contact *contact, vec outward) {
    const vec edge = contact->point;
    double level = amb_along_up(mover, mover->ground.tread), onward = ground_level(mover, edge), floor;
    /* A tread that the foot is only part of the way up counts for an edge that it really lies in front of. */
    const double feet = amb_along_up(mover, mover->centre) - mover->probe.radius;
    if (amb_along_up(mover, mover->ground.normal) < mover->ground.slope_cosine &&
        amb_along_up(mover, edge) + contact->face_above > feet + step_limit(mover))
        return lesser(amb_find_floor(mover, edge, outward, feet, &floor) ? floor : feet, onward);
    if (onward <= level + mover->probe.tolerance.slop) return onward;
    return amb_find_floor(mover, edge, outward, level, &floor) ? lesser(floor, onward) : level;
}

/* Whether the contact is the one underfoot, moved on along a curve or an edge. It then stays behind its old
 * plane, and moves no further than the capsule has. */
static bool continues_ground(const amb_mover *mover, const amb_contact *contact, vec position) {
    const amb_ground *ground = &mover->ground;
    const double skin = mover->probe.tolerance.skin;
    vec way = sub(contact->point, ground->point);
    return amb_along_up(mover, ground->normal) >= ground->slope_cosine &&
           dot(ground->normal, way) <= mover->probe.tolerance.slop &&
           dot(contact->normal, way) >= -mover->probe.tolerance.slop &&
           length(way) <= length(sub(position, mover->centre)) + skin;
}

/* Whether the foot meets the contact only because the ground that it follows falls away. That is no climb. */
static bool comes_down_on(const amb_mover *mover, const amb_contact *contact, vec position) {
    const vec way = sub(position, mover->centre);
    return amb_along_up(mover, way) < -mover->probe.tolerance.slop &&
           contact->gap <= mover->probe.tolerance.slop &&
           dot(contact->normal, flatten(way, mover->probe.up)) >= 0;
}

/* A large capsule with a low limit can have an edge in its ground zone that is too high to step on. */
static bool is_low_enough(amb_mover *mover, const amb_contact *contact, vec position) {
    double level = amb_along_up(mover, contact->point), floor;
    double steepness = 1 - amb_along_up(mover, contact->normal);
    double base = lesser(ground_level(mover, contact->point), amb_along_up(mover, mover->ground.tread));
    if (level + steepness * AMB_EDGE_ROUNDING_METRES * mover->probe.tolerance.metre <=
            base + step_limit(mover) ||
        continues_ground(mover, contact, position) || comes_down_on(mover, contact, position))
        return true;
    vec outward = square_to(contact->normal, mover->probe.up);
    if (amb_find_floor(mover, contact->point, outward, base - step_limit(mover), &floor))
        base = greater(base, floor);
    amb_ground top;
    return level <= base + mover->probe.tolerance.skin ||
           amb_find_tread(mover, contact, position, base + step_limit(mover), &top);
}

/* The shortest way out of a kerb that is lower than a stride is long is up, as if it were a ramp. */
static bool is_high_kerb(amb_mover *mover, const amb_contact *contact, vec position) {
    amb_contact first;
    return contact->gap < -mover->probe.tolerance.slop &&
           amb_along_up(mover, contact->point) > ground_level(mover, contact->point) + step_limit(mover) &&
           amb_first_touch(mover, position, contact, &first) && !amb_in_zone(mover, &first);
}

/* Whether a foot that went on round an edge would come to rest no lower than `lowest`: on a floor, or in a
 * gap that is too narrow for it. */
static bool is_caught_below(amb_mover *mover, const amb_contact *edge, vec outward, double lowest,
                            double *level) {
    return amb_find_floor(mover, edge->point, outward, lowest, level) ||
           amb_would_wedge(mover, edge, outward, lowest, level);
}

/* A crate that stands on a step does not make it a wall: the capsule climbs until it meets the crate. */
static bool has_tread(amb_mover *mover, const amb_contact *contact, vec position, double base,
                      amb_ground *ground) {
    const uint32_t skipped = mover->probe.skipped_flags;
    mover->probe.skipped_flags |= amb_is_loose(contact) ? 0 : AMB_OBJECT_LOOSE;
    const bool found = amb_find_tread(mover, contact, position, base + step_limit(mover), ground);
    mover->probe.skipped_flags = skipped;
    return found;
}

static bool is_step(amb_mover *mover, const amb_contact *contact, vec position, vec heading,
                    amb_ground *ground) {
    const vec outward = square_to(contact->normal, mover->probe.up);
    const bool descends = dot(heading, outward) > AMB_UPHILL_COSINE * length(heading);
    double limit = step_limit(mover), base;
    /* On the way down, only what is below tells a step from a ledge. */
    if (mover->grounded && has_tread(mover, contact, position, step_base(mover, contact, outward), ground))
        return !descends ||
               is_caught_below(mover, contact, outward, amb_along_up(mover, ground->tread) - limit, &base);
    /* A landing measures from below too. What it takes for a step must be one to walk down from. */
    return (descends || !mover->grounded) && contact->face_above <= limit &&
           is_caught_below(mover, contact, outward, amb_along_up(mover, contact->point) - limit, &base) &&
           has_tread(mover, contact, position, base, ground);
}

bool amb_is_in_crevice(const amb_mover *mover) {
    const amb_ground *ground = &mover->ground;
    return mover->grounded && !ground->on_edge &&
           amb_along_up(mover, ground->near_normal) < ground->slope_cosine;
}

/* Whether this is the edge that was taken for a step, from where the capsule still is or has been pushed. */
static bool is_step_underfoot(const amb_mover *mover, const amb_contact *contact) {
    const amb_ground *ground = &mover->ground;
    return mover->grounded && ground->on_edge && amb_along_up(mover, ground->face) >= ground->slope_cosine &&
           contact->slope_cosine == ground->slope_cosine &&
           length(sub(contact->point, ground->point)) <= mover->probe.tolerance.skin &&
           dot(contact->normal, ground->normal) >= AMB_SMOOTH_COSINE;
}

/* Whether the shape meets the contact with its lowest part, and not with a rim or a side that slopes. */
static bool is_at_base(const amb_mover *mover, const amb_contact *contact, vec position) {
    if (!mover->probe.form.lent) return true;
    const vec met = along(contact->point, contact->normal, contact->gap);
    return amb_along_up(mover, sub(met, position)) + mover->probe.radius <= mover->probe.tolerance.skin;
}

bool amb_is_ground(amb_mover *mover, const amb_contact *contact, vec position, vec heading,
                   amb_ground *ground) {
    if (contact->slope_cosine > 1) return false;
    amb_ground_from(contact, ground);
    if (amb_in_zone(mover, contact) && amb_is_flat(&mover->probe)) {
        if (mover->grounded && is_high_kerb(mover, contact, position)) return false;
        /* A flat base stands as well on an edge as on a face. */
        if (is_at_base(mover, contact, position)) ground->on_edge = false;
        if (!ground->on_edge) return true;
    }
    if (amb_in_zone(mover, contact))
        return contact->flat || !mover->grounded || is_low_enough(mover, contact, position);
    /* From a step the same edge may be no step, and a still capsule would change its footing on every tick.
     */
    if (is_zero(heading) && amb_is_in_crevice(mover)) return false;
    ground->on_edge = true;
    if (is_step(mover, contact, position, heading, ground)) return true;
    /* A landing and a stride measure a step from different floors. One that stays put keeps the first answer.
     */
    if (!is_zero(heading) || !is_step_underfoot(mover, contact)) return false;
    ground->tread = mover->ground.tread;
    ground->face = mover->ground.face;
    return true;
}

static bool look_down(amb_mover *mover, vec spot, double inset, amb_contact *hit) {
    vec up = mover->probe.up;
    return amb_probe_ray(&mover->probe, along(spot, up, 2 * inset), scale(up, -4 * inset), hit);
}

void amb_find_faces(amb_mover *mover, amb_ground *ground) {
    if (!ground->on_edge) return;
    vec up = mover->probe.up, point = ground->point, outward = square_to(ground->normal, up);
    double inset = amb_edge_inset(mover), level = amb_along_up(mover, point),
           skin = mover->probe.tolerance.skin;
    amb_contact inner, outer;
    bool has_far = look_down(mover, along(point, outward, -inset), inset, &inner);
    /* A face that does not lead up to the point is the floor under a low riser, which is found from the side.
     */
    bool has_near = look_down(mover, along(point, outward, inset), inset, &outer);
    double riser = has_near ? level - amb_level_on(mover, &outer, point) : 2 * inset;
    if (riser > skin)
        has_near = amb_probe_ray(&mover->probe, along(along(point, outward, inset), up, -riser / 2),
                                 scale(outward, -2 * inset), &outer);
    if (has_far) ground->far_normal = inner.normal;
    if (has_near) ground->near_normal = outer.normal;
    if (dot(ground->normal, up) < ground->slope_cosine) return; /* the step probe has found the tread */
    ground->on_edge = !has_near || !has_far || dot(outer.normal, inner.normal) < AMB_SMOOTH_COSINE;
    if (has_near && amb_in_zone(mover, &outer)) return; /* a crest is walked as it comes */
    bool has_tread = has_far && amb_in_zone(mover, &inner);
    ground->face = has_tread ? inner.normal : up;
    if (has_tread)
        ground->tread = along(point, up, clamp(amb_level_on(mover, &inner, point) - level, 0, inset));
}

bool amb_find_edge_under_axis(amb_mover *mover, const amb_ground *support, vec position, amb_ground *edge,
                              double *reach) {
    amb_probe *probe = &mover->probe;
    const double level =
        amb_along_up(mover, support->tread) + amb_rise(mover, support->face, sub(position, support->tread));
    const vec centre = along(along(position, probe->up, level - amb_along_up(mover, position)), support->face,
                             probe->radius);
    amb_contacts near;
    amb_probe_ball(probe, centre,
                   length(sub(support->point, centre)) - probe->radius + probe->tolerance.touch, &near);
    const amb_contact *nearest = NULL;
    for (const amb_contact *contact = near.items; contact < near.items + near.count; contact++)
        if (contact->slope_cosine <= 1 && (!nearest || contact->gap < nearest->gap) &&
            (contact->flat ? amb_in_zone(mover, contact)
                           : amb_along_up(mover, contact->normal) > AMB_SIDE_TILT))
            nearest = contact;
    if (!nearest) return false;
    amb_ground_from(nearest, edge);
    amb_find_faces(mover, edge);
    if (!amb_in_zone(mover, nearest)) edge->face = support->face;
    *reach = nearest->gap + probe->radius;
    return true;
}

vec amb_belt_velocity(const amb_mover *mover) {
    AMB_ASSERT(mover->ground.source != AMB_NO_SOURCE);
    if (mover->ground.source < 0) return AMB_ZERO;
    const amb_object *object = &mover->probe.nearby->sources.items[mover->ground.source].object;
    const amble_surface *surface =
        amb_surface_of(&mover->probe.environment->surfaces, object->id, mover->ground.sub_shape);
    return direction_to_world(&object->pose, surface->velocity);
}

double amb_lift_flat_foot(amb_mover *mover) {
    const amb_ground *ground = &mover->ground;
    if (!mover->flat_foot || mover->probe.has_form || (mover->grounded && !ground->on_edge)) return 0;
    double clearance = dot(ground->face, sub(mover->centre, ground->tread));
    double sunk =
        (mover->probe.radius - clearance) / greater(amb_along_up(mover, ground->face), AMB_WALL_TILT);
    /* A top that falls away from its edge does not go on rising past it. */
    sunk = lesser(sunk, mover->probe.radius + amb_along_up(mover, sub(ground->tread, mover->centre)));
    return sunk > mover->probe.tolerance.slop ? amb_shift_along_up(mover, sunk) : 0;
}
