/* Moving with no ground: sliding in three dimensions, and landing. */
#include "controller/move/mover.h"

enum { max_air_attempts = 8, max_cuts = 3, clearing_parts = 4 };

static bool is_rising(const amb_mover *mover, const amb_contact *contact, vec velocity) {
    vec relative = sub(velocity, amb_contact_velocity(&mover->probe, contact));
    return amb_along_up(mover, relative) > AMB_RISING_SPEED * mover->probe.tolerance.metre;
}

static bool can_land_on(amb_mover *mover, const amb_contact *contact, vec velocity, amb_ground *ground) {
    return amb_along_up(mover, contact->normal) >= AMB_WALL_TILT && !is_rising(mover, contact, velocity) &&
           amb_is_ground(mover, contact, mover->centre, AMB_ZERO, ground);
}

bool amb_land(amb_mover *mover, vec velocity) {
    amb_look_around(mover);
    const amb_contacts *around = &mover->around;
    const amb_contact *best = NULL;
    bool rising = false;
    amb_ground ground;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++) {
        if (contact->gap > mover->probe.tolerance.skin) continue;
        rising = rising || is_rising(mover, contact, velocity);
        if (best && amb_in_zone(mover, best) && (!amb_in_zone(mover, contact) || contact->gap >= best->gap))
            continue;
        /* A seam in steep ground has a gentler normal than the faces beside it. */
        if ((!contact->flat && amb_is_hidden(around, contact, mover->probe.tolerance.slop)) ||
            !can_land_on(mover, contact, velocity, &ground))
            continue;
        best = contact;
        mover->ground = ground;
    }
    mover->grounded = best || (!rising && amb_is_wedged(mover, &mover->ground));
    if (mover->grounded) amb_find_faces(mover, &mover->ground);
    return mover->grounded;
}

bool amb_is_stopping_ceiling(const amb_mover *mover, const amb_contact *contact) {
    const double limit = mover->settings->ceiling_limit;
    return limit > 0 && -amb_along_up(mover, contact->normal) >= amb_slope_cosine(limit);
}

/* Cuts the rise of a move to what such ceilings have room for. */
static vec stop_at_ceilings(const amb_mover *mover, const amb_contacts *blockers, vec move) {
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        if (!amb_is_stopping_ceiling(mover, blocker)) continue;
        const double excess =
            (blocker->gap + dot(blocker->normal, move)) / amb_along_up(mover, blocker->normal);
        move = along(move, mover->probe.up, -clamp(excess, 0, greater(amb_along_up(mover, move), 0)));
    }
    return move;
}

/* The input gets the room that the passive part leaves it, and takes steep faces for upright walls. Then the
 * two slide as one: a fall that slid by itself would be thrown down a slope that the input is leaving anyway.
 */
static vec slide_both(const amb_mover *mover, const amb_contacts *blockers, vec passive, vec input) {
    double allowance = mover->probe.tolerance.skin;
    passive = stop_at_ceilings(mover, blockers, passive);
    amb_planes planes, walls;
    planes.count = walls.count = 0;
    for (int i = 0; i < blockers->count; i++)
        amb_add_plane(&planes, blockers->items[i].normal, -blockers->items[i].gap);
    vec drift = amb_slide_mover(mover, &planes, passive, allowance);
    if (is_zero(input)) return drift;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        if (amb_in_zone(mover, blocker)) continue;
        vec level = flatten(blocker->normal, mover->probe.up);
        double size = length(level), offset = lesser(-blocker->gap - dot(blocker->normal, drift), 0);
        amb_add_plane(&walls, blocker->normal, offset);
        /* Without slack, this and a wall opposite that is askew by rounding would shut the way between them.
         */
        if (amb_along_up(mover, blocker->normal) > AMB_NO_TILT && size > AMB_WALL_TILT)
            amb_add_plane(&walls, scale(level, 1 / size), offset / size - AMB_NO_TILT * length(input));
    }
    return amb_slide_mover(mover, &planes, add(passive, amb_slide_mover(mover, &walls, input, allowance)),
                           allowance);
}

/* Whether the foot may have come down on an edge of what a stride ends in. It can pass one within a stride.
 */
static bool may_meet_edge(const amb_mover *mover, const amb_contact *plane) {
    const double tilt = amb_along_up(mover, plane->normal);
    if (tilt >= AMB_WALL_TILT) return !plane->flat;
    return tilt > -AMB_WALL_TILT && !amb_is_separation(plane) &&
           amb_along_up(mover, sub(mover->centre, plane->point)) > plane->face_above;
}

/* Returns the share of the stride that was used: it is cut short on ground, so as not to slide down it. If it
 * meets a ceiling, `ceiling` is the share before that. */
static double take_air_stride(amb_mover *mover, vec passive, vec input, const vec *landing_velocity,
                              double *ceiling) {
    amb_contacts planes;
    planes.count = 0;
    double used = 1;
    vec stride = add(passive, input);
    mover->around_known = false;
    for (int attempt = 0; attempt < max_air_attempts; attempt++) {
        vec end = add(mover->centre, stride);
        amb_probe_contacts(&mover->probe, end, amb_stride_range(mover, stride), &mover->around);
        const amb_contact *deepest = amb_deepest(&mover->around, mover->probe.tolerance.slop);
        amb_contact *plane = &planes.items[planes.count];
        if (deepest) {
            *plane = amb_stopping_plane(mover, end, deepest);
            /* From the end of the stride, an edge has another slope and distance than where the foot meets
             * it. */
            amb_contact first_touch;
            if (landing_velocity && may_meet_edge(mover, plane) &&
                amb_probe_sweep(&mover->probe, mover->centre, stride, deepest, &first_touch) < 1)
                *plane = first_touch;
        } else if (!amb_grazes(mover, end, false, plane)) {
            mover->centre = end;
            mover->around_known = true;
            break;
        }
        amb_note_blocker(mover, plane, planes.count++ == 0);
        amb_ground ground;
        if (landing_velocity && can_land_on(mover, plane, *landing_velocity, &ground))
            used *= amb_share_before(plane, stride);
        if (amb_along_up(mover, plane->normal) < -AMB_WALL_TILT)
            *ceiling = lesser(*ceiling, used * amb_share_before(plane, stride));
        stride = slide_both(mover, &planes, scale(passive, used), scale(input, used));
    }
    return used;
}

/* Whether only the input was blocked, by an edge that the passive part leads away from. */
static bool is_clearing_edge(const amb_mover *mover, vec passive, vec input) {
    const amb_contacts *blockers = &mover->blockers;
    bool at_edge = false;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        if (dot(blocker->normal, passive) < 0) return false;
        at_edge |= !blocker->flat && !amb_is_separation(blocker) && dot(blocker->normal, input) < 0;
    }
    return at_edge;
}

/* A jump that presses on a ledge gains room as it rises, which one plane does not show. So such a stride is
 * taken again in parts. */
static double take_whole_air_stride(amb_mover *mover, vec passive, vec input, const vec *landing_velocity,
                                    double *ceiling) {
    const vec start = mover->centre;
    const double used = take_air_stride(mover, passive, input, landing_velocity, ceiling);
    if (used < 1 || *ceiling < 1 || !is_clearing_edge(mover, passive, input)) return used;
    mover->centre = start;
    double later = 1;
    for (int i = 0; i < clearing_parts; i++)
        take_air_stride(mover, scale(passive, 1.0 / clearing_parts), scale(input, 1.0 / clearing_parts), NULL,
                        &later);
    return 1;
}

double amb_move_in_air(amb_mover *mover, vec passive, vec input, const vec *velocity) {
    passive = amb_on_plane(mover, passive);
    input = amb_on_plane(mover, input);
    double distance = greater(length(passive) + length(input), AMB_TINY), left = 1;
    int cuts = 0;
    mover->since_ceiling = 0;
    for (int taken = 0; taken < AMB_MAX_STRIDES && left > 0 && !mover->probe.out_of_region; taken++) {
        double share = left / greater(ceil(left * distance / amb_longest_stride(mover)), 1);
        vec start = mover->centre;
        double ceiling = 1;
        double used = take_whole_air_stride(mover, scale(passive, share), scale(input, share),
                                            cuts < max_cuts ? velocity : NULL, &ceiling);
        if (ceiling < 1) mover->since_ceiling = greater(mover->since_ceiling, left - share * ceiling);
        left -= share * used;
        cuts += used < 1;
        if (velocity && amb_land(mover, *velocity)) return left;
        if (used == 1 &&
            length(sub(mover->centre, start)) <= AMB_STUCK_SHARE * share * length(add(passive, input)))
            break;
    }
    return 0;
}
