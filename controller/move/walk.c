/* Walking is solved in the horizontal plane. The ground decides the height, and each blocker becomes a line
 * not to cross. */
#include "controller/move/mover.h"

enum { stepping_attempts = 5, full_attempts = 8, max_attempts = 11 };

/* Each attempt after the full ones is at one part in this many of the last. */
enum { stride_parts = 4 };

/* A stride that is cut to under this share, and to under the skin, is pinched. */
static const double pinched_share = 0.25;

/* A way that leads out over an edge at a smaller angle than this goes along it. */
static const double along_edge_sine = 0.1;

/* Smaller changes of level are not reported as steps. */
static const double least_stair_metres = 0.02;

/* Short enough that the foot meets the edge of a step just over the limit before it is over the top. */
static double squared_stride_length(const amb_mover *mover) {
    double radius = mover->probe.radius, step = lesser(mover->settings->step_height, radius);
    return clamp(square(0.7) * step * (2 * radius - step), square(0.1 * radius),
                 square(amb_longest_stride(mover)));
}

/* Without clamping, the foot rolls up onto a step, but not over the top of a ramp. */
static bool is_rolling_on(const amb_mover *mover) {
    return mover->settings->clamp_to_ground ||
           amb_along_up(mover, mover->ground.near_normal) < mover->ground.slope_cosine;
}

/* Where the stride would end if the ground went on as it is. */
static void guess_end(const amb_mover *mover, vec stride, amb_trial *trial) {
    const amb_ground *ground = &mover->ground;
    vec up = mover->probe.up;
    trial->support = amb_along_up(mover, ground->normal) >= ground->slope_cosine ? ground->normal : up;
    double rise = amb_rise(mover, trial->support, stride);
    if (ground->on_edge && dot(stride, ground->normal) < 0 && is_rolling_on(mover)) {
        vec offset = scale(ground->normal, mover->probe.rounding), out = flatten(offset, up);
        double overhang = greater(length(out) + dot(stride, unit_or(out, AMB_ZERO)), 0);
        double over_edge =
            sqrt(greater(square(mover->probe.rounding) - square(overhang), 0)) - amb_along_up(mover, offset);
        rise = overhang > 0 ? over_edge
                            : greater(over_edge, lesser(rise, amb_rise(mover, ground->face, stride)));
    }
    trial->end = along(add(mover->centre, stride), up, rise);
}

/* Adds the line that a blocking plane draws on the ground. Returns false if it draws none. */
static bool add_line(const amb_mover *mover, const amb_contact *plane, const amb_trial *trial,
                     amb_planes *lines) {
    vec up = mover->probe.up, way = sub(trial->end, mover->centre), stride = flatten(way, up);
    vec uphill =
        scale(flatten(trial->support, up), -1 / greater(amb_along_up(mover, trial->support), AMB_WALL_TILT));
    vec gradient = along(flatten(plane->normal, up), uphill, amb_along_up(mover, plane->normal));
    double gap_at_end = plane->gap + dot(plane->normal, way), room = gap_at_end - dot(gradient, stride);
    if (room < -2 * mover->probe.tolerance.slop) {
        /* The ground is not one plane, and this line would forbid the start. Draw it through both ends. */
        double start = greater(plane->gap, 0);
        gradient = along(gradient, stride, (room - start) / (dot(stride, stride) + AMB_TINY));
        room = start;
    }
    double size = length(gradient);
    if (size < AMB_NO_TILT) return false;
    amb_add_plane(lines, scale(gradient, 1 / size), -room / size);
    return true;
}

/* A corner's line is its tangent where the stride meets it, and a long stride on that would lag behind short
 * ones. This makes the slide the mean of those at the `first` contact and at the `last`. */
static vec lead_round_corner(const amb_mover *mover, vec wanted, const amb_contact *first,
                             const amb_contact *last) {
    if (first->flat) return wanted;
    const vec from = square_to(first->normal, mover->probe.up), to = square_to(last->normal, mover->probe.up);
    const double in_touch = 1 - amb_share_before(first, wanted);
    if (dot(from, to) < AMB_SAME_SIDE_COSINE) return wanted;
    const vec change = sub(scale(to, greater(-dot(wanted, to), 0)), scale(from, -dot(wanted, from)));
    return along(wanted, flatten(change, from), in_touch / 2);
}

/* Where ground steepens smoothly, a stride can end on the steep part without ever overlapping it. The
 * walker would slide back and try again for ever, so it is kept from going further up instead. */
static bool add_contour_line(amb_mover *mover, vec stride, amb_planes *lines) {
    const amb_contacts *around = &mover->around;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++) {
        if (contact->gap > mover->probe.tolerance.touch || contact->slope_cosine > 1 ||
            amb_in_zone(mover, contact) || amb_along_up(mover, contact->normal) < AMB_WALL_TILT)
            continue;
        vec downhill = square_to(contact->normal, mover->probe.up);
        if (dot(stride, downhill) >= -AMB_UPHILL_COSINE * length(stride)) continue;
        amb_note_blocker(mover, contact, lines->count == 0);
        amb_add_plane(lines, downhill, 0);
        return true;
    }
    return false;
}

/* Whether what a blocked stride meets first is the ground underfoot, whose own plane draws no line on itself.
 */
static bool ground_steepens(const amb_mover *mover, const amb_contact *first, const amb_contact *blocker) {
    return amb_in_zone(mover, first) && !amb_in_zone(mover, blocker) &&
           dot(first->normal, mover->ground.normal) > AMB_SMOOTH_COSINE;
}

/* In the horizontal plane, the way that leads off the edge under a ground, or zero. The middle of the foot is
 * `reach` from that edge, and `beyond` it in that plane. */
static vec way_off(const amb_mover *mover, const amb_ground *ground, double reach, double *beyond) {
    vec up = mover->probe.up, lean = flatten(ground->normal, ground->face), across = unit_or(lean, AMB_ZERO);
    *beyond = ground->on_edge ? reach * length(lean) : 0;
    if (*beyond <= mover->probe.tolerance.slop) return AMB_ZERO;
    double uphill = amb_along_up(mover, across) / greater(amb_along_up(mover, ground->face), AMB_WALL_TILT);
    vec gradient = flatten(along(across, ground->face, -uphill), up);
    *beyond /= length(gradient);
    return unit_or(gradient, AMB_ZERO);
}

/* For a walker that stays on ledges: adds the line that keeps its foot from going out over a drop. */
static bool add_ledge_line(amb_mover *mover, amb_snap_result outcome, const amb_ground *ground, vec outward,
                           double beyond, vec stride, amb_planes *lines) {
    double least = AMB_NEGLIGIBLE_SLOPS * mover->probe.tolerance.slop, floor;
    double advance = dot(stride, outward), run = length(stride);
    if (outcome == AMB_UNSUPPORTED) {
        if (run <= least) return false;
        /* Where no known edge explains the loss of ground, half the stride may still have some. */
        if (advance > least)
            amb_add_plane(lines, negate(outward), 0);
        else
            amb_add_plane(lines, scale(stride, -1 / run), -run / 2);
        return true;
    }
    double lowest =
        amb_along_up(mover, ground->tread) - mover->settings->step_height - mover->probe.tolerance.skin;
    if (advance <= least || amb_find_floor(mover, ground->point, outward, lowest, &floor)) return false;
    amb_add_plane(lines, negate(outward), -greater(advance - beyond, 0));
    return true;
}

static bool is_crowded(const amb_mover *mover) {
    for (int i = 0; i < mover->blockers.count; i++)
        if (amb_is_separation(&mover->blockers.items[i])) return true;
    return false;
}

/* Holds back a walker that stays on ledges, or one that only another character turns out over an edge. Its
 * own way may lead off one. */
static bool keep_on_ledge(amb_mover *mover, amb_snap_result outcome, const amb_trial *trial, vec wanted,
                          vec stride, amb_planes *lines) {
    if (!mover->stays_on_ledges && !(lines->count && is_crowded(mover))) return false;
    const bool stands = outcome == AMB_STANDING;
    const amb_ground *ground = stands ? &trial->ground : &mover->ground;
    amb_ground edge;
    double reach = mover->probe.rounding, beyond;
    if (mover->probe.has_form &&
        amb_find_edge_under_axis(mover, ground, stands ? trial->end : mover->centre, &edge, &reach))
        ground = &edge;
    const vec outward = way_off(mover, ground, reach, &beyond);
    if (!mover->stays_on_ledges &&
        (is_zero(outward) || dot(wanted, outward) > along_edge_sine * length(wanted)))
        return false;
    return add_ledge_line(mover, outcome, ground, outward, beyond, stride, lines);
}

/* Notes a step between two grounds. At a mere crease, the two faces disagree about its sign. */
static void note_stair(amb_mover *mover, const amb_trial *trial) {
    const amb_ground *from = &mover->ground, *to = &trial->ground;
    vec way = sub(to->tread, from->tread), moved = sub(trial->end, mover->centre);
    double climb = amb_along_up(mover, way);
    const double least = least_stair_metres * mover->probe.tolerance.metre,
                 by_old = climb - amb_rise(mover, from->face, way);
    if (fabs(by_old) <= least && !from->on_edge && !to->on_edge) return;
    const double by_new = climb - amb_rise(mover, to->face, way);
    double stair = by_old * by_new <= 0 ? 0 : fabs(by_old) < fabs(by_new) ? by_old : by_new;
    bool is_stair = fabs(stair) > least;
    if (is_stair) mover->stair += stair;
    if (is_stair || from->on_edge || to->on_edge)
        mover->risen += amb_along_up(mover, moved) - amb_rise(mover, to->face, moved);
}

static bool is_overhead(const amb_mover *mover, const amb_contacts *blockers) {
    for (int i = 0; i < blockers->count; i++)
        if (amb_along_up(mover, blockers->items[i].normal) < -AMB_SIDE_TILT) return true;
    return false;
}

/* Takes a stride of `wanted`'s length along the ground, or of only a `share` of it, and returns it in the
 * horizontal plane. */
static vec take_stride(amb_mover *mover, vec wanted, double *share) {
    double asked = length(wanted), rise = amb_rise(mover, mover->ground.face, wanted);
    if (rise != 0) wanted = scale(wanted, asked / (sqrt(square(asked) + square(rise)) + AMB_TINY));
    amb_planes lines;
    lines.count = 0;
    bool shortened = false, on_contour = false;
    mover->around_known = false;
    *share = 1;
    for (int attempt = 0; attempt < max_attempts; attempt++) {
        /* Lines fit curved blockers badly from afar. A shorter stride gets nearer, rather than nowhere. */
        if (attempt >= full_attempts) {
            wanted = scale(wanted, 1.0 / stride_parts);
            *share /= stride_parts;
        }
        vec stride =
            lines.count ? amb_slide_mover(mover, &lines, wanted, mover->probe.tolerance.skin) : wanted;
        amb_trial trial;
        /* What blocks only at the top of a step, as a beam does, draws no useful line. The step itself does.
         */
        trial.refuses_steps = attempt >= stepping_attempts && is_overhead(mover, &mover->blockers);
        guess_end(mover, stride, &trial);
        const vec guess = trial.end;
        amb_snap_result outcome = amb_snap_to_ground(mover, stride, &trial);
        if (trial.noisy) outcome = amb_snap_again(mover, stride, guess, outcome, &trial);
        amb_contact plane;
        if (outcome == AMB_BLOCKED) plane = amb_stopping_plane(mover, trial.end, &trial.blocker);
        if (outcome == AMB_BLOCKED && ground_steepens(mover, &plane, &trial.blocker) &&
            add_contour_line(mover, stride, &lines))
            continue;
        if (outcome == AMB_BLOCKED || amb_grazes(mover, trial.end, true, &plane)) {
            if (outcome == AMB_BLOCKED && lines.count == 0)
                wanted = lead_round_corner(mover, wanted, &plane, &trial.blocker);
            amb_note_blocker(mover, &plane, lines.count == 0);
            if (!add_line(mover, &plane, &trial, &lines)) break;
            continue;
        }
        if (outcome == AMB_UNSUPPORTED && add_contour_line(mover, stride, &lines)) {
            on_contour = true;
            continue;
        }
        /* Turned aside on its way up a step, the walker would slip off it and climb again for ever. */
        if (outcome == AMB_UNSUPPORTED && on_contour && dot(wanted, mover->ground.normal) < 0 &&
            amb_along_up(mover, mover->ground.normal) < mover->ground.slope_cosine)
            break;
        /* In a pinch, what blockers leave of a stride would only slip off an edge and land on it again. */
        if (outcome == AMB_UNSUPPORTED && lines.count &&
            length(stride) < lesser(mover->probe.tolerance.skin, pinched_share * asked))
            break;
        if (keep_on_ledge(mover, outcome, &trial, wanted, stride, &lines)) {
            amb_add_plane(&mover->ledges, lines.faces[lines.count - 1].normal, 0);
            continue;
        }
        mover->grounded = outcome == AMB_STANDING;
        if (mover->grounded) {
            vec way = sub(trial.end, mover->centre);
            double climb = fabs(amb_along_up(mover, way)), run = dot(stride, stride);
            if (!shortened && run + square(climb) > square(AMB_STRIDE_OVERRUN * asked) &&
                climb <= fabs(amb_rise(mover, trial.ground.face, stride))) {
                wanted = scale(wanted, asked / sqrt(run + square(climb)));
                shortened = true;
                continue;
            }
            note_stair(mover, &trial);
            mover->ground = trial.ground;
        }
        mover->centre = trial.end;
        mover->around_known = true;
        return stride;
    }
    return AMB_ZERO;
}

/* Takes again, by halves, a stride from `start` that lost the ground. Otherwise the walker would drop from
 * wherever its last stride had ended on the way round an edge. Returns the share that is left. */
static double walk_to_brink(amb_mover *mover, vec start, vec wanted, vec *pace) {
    double left = 1, part = 1, share;
    while (left > 0) {
        const bool is_near = part * length(wanted) <= mover->probe.tolerance.touch;
        if (!is_near) part /= 2;
        if (!mover->grounded) {
            if (is_near) return left - part;
            mover->centre = start;
            mover->grounded = true;
        }
        start = mover->centre;
        *pace = scale(take_stride(mover, scale(wanted, part), &share), 1 / part);
        if (mover->grounded) left -= part;
    }
    return 0;
}

/* A stride that had to be shortened is made up in parts, or a curved way would slow the walker. One that was
 * blocked on its way up a step is taken again in parts, as a wall may be a step from higher up. A flat base
 * is up at once. Returns the share that is left if the ground is lost. */
static double take_whole_stride(amb_mover *mover, vec wanted, vec *stride) {
    const vec start = mover->centre;
    const amb_ground ground = mover->ground;
    const double risen = mover->risen, stair = mover->stair;
    double share;
    *stride = take_stride(mover, wanted, &share);
    double left = 1 - share;
    if (!mover->grounded && left == 0 && mover->settings->clamp_to_ground)
        return walk_to_brink(mover, start, wanted, stride);
    if (left == 0 && mover->risen > risen + mover->probe.tolerance.touch && mover->blockers.count &&
        !is_crowded(mover) && !amb_is_flat(&mover->probe)) {
        mover->centre = start;
        mover->ground = ground;
        mover->risen = risen;
        mover->stair = stair;
        *stride = AMB_ZERO;
        left = 1;
    }
    for (int i = 0; i < stride_parts && left > 0 && mover->around_known && mover->grounded; i++) {
        const double part = lesser(left, 1.0 / stride_parts);
        *stride = add(*stride, take_stride(mover, scale(wanted, part), &share));
        left -= part * share;
    }
    if (!mover->around_known && !is_zero(wanted))
        take_stride(mover, AMB_ZERO, &share); /* the ground may be gone */
    return mover->grounded ? 0 : left;
}

double amb_walk(amb_mover *mover, vec move) {
    AMB_ASSERT(mover->grounded);
    move = amb_on_plane(mover, move);
    const double longest_squared = squared_stride_length(mover);
    const bool is_short = dot(move, move) <= longest_squared;
    const double strides = is_short ? 1 : ceil(sqrt(dot(move, move) / longest_squared));
    const vec wanted = is_short ? move : scale(move, 1 / strides);
    int count = (int)lesser(strides, AMB_MAX_STRIDES);
    for (int taken = 1; taken <= count && !mover->probe.out_of_region; taken++) {
        vec stride;
        const double left = take_whole_stride(mover, wanted, &stride);
        mover->pace = scale(stride, strides);
        if (!mover->grounded) return 1 - (taken - left) / strides;
        if (dot(stride, stride) <= square(AMB_STUCK_SHARE) * dot(wanted, wanted)) break;
    }
    return 0;
}
