#include "controller/geometry/shapes.h"

static int count_nonzero(vec a) { return (a.x != 0) + (a.y != 0) + (a.z != 0); }
static double sign_of(double value) { return value == 0 ? 0 : copysign(1, value); }

static vec excess(vec point, vec half) { return sub(point, lowest(highest(point, negate(half)), half)); }

/* Half the derivative of the squared distance along the segment. It never falls, and is linear between the
 * places where the segment crosses the plane of a face. */
static inline double rate_at(const amb_segment *local, vec half, double t) {
    return dot(excess(along(local->from, local->span, t), half), local->span) -
           AMB_TIE * dot(local->span, local->span);
}

static double nearest_share(const amb_segment *local, vec half) {
    double low = 0, low_rate = rate_at(local, half, 0);
    if (low_rate >= 0) return 0;
    /* Along one of the box's axes, as beside an upright wall, the far end of the box decides. */
    if (count_nonzero(local->span) == 1)
        return lesser((dot(absolute(local->span), half) - dot(local->from, local->span)) /
                              dot(local->span, local->span) +
                          AMB_TIE,
                      1);
    double high = 1, high_rate = rate_at(local, half, 1);
    if (high_rate <= 0) return 1;
    const double from[3] = {local->from.x, local->from.y, local->from.z};
    const double span[3] = {local->span.x, local->span.y, local->span.z};
    const double halves[3] = {half.x, half.y, half.z};
    for (int face = 0; face < 6; face++) {
        int i = face / 2;
        if (span[i] == 0) continue;
        double t = ((face % 2 ? halves[i] : -halves[i]) - from[i]) / span[i];
        if (t <= low || t >= high) continue;
        double rate = rate_at(local, half, t);
        if (rate < 0) {
            low = t;
            low_rate = rate;
        } else {
            high = t;
            high_rate = rate;
        }
    }
    return low + (high - low) * low_rate / (low_rate - high_rate);
}

static void box_faces(const amb_oriented_box *box, amb_plane faces[6]) {
    const vec axes[3] = {box->pose.x, box->pose.y, box->pose.z};
    const double halves[3] = {box->half.x, box->half.y, box->half.z};
    for (int i = 0; i < 3; i++) {
        double centre = dot(axes[i], box->pose.origin);
        faces[i] = (amb_plane){axes[i], halves[i] + centre};
        faces[i + 3] = (amb_plane){negate(axes[i]), halves[i] - centre};
    }
}

static void shortest_way_out(const amb_segment *axis, const amb_oriented_box *box, amb_nearest *nearest) {
    amb_plane faces[6];
    box_faces(box, faces);
    amb_nearest_on_plane(axis, faces[0], nearest);
    for (int i = 1; i < 6; i++) {
        amb_nearest way;
        amb_nearest_on_plane(axis, faces[i], &way);
        if (way.distance > nearest->distance) *nearest = way;
    }
}

bool amb_nearest_on_box(const amb_segment *axis, const amb_oriented_box *box, double reach,
                        amb_nearest *nearest) {
    amb_segment local = {point_to_local(&box->pose, axis->from), direction_to_local(&box->pose, axis->span)};
    double t = nearest_share(&local, box->half);
    vec outside = excess(along(local.from, local.span, t), box->half);
    double squared = dot(outside, outside);
    if (squared > square(reach)) return false;
    if (squared <= square(AMB_INSIDE_SHARE) * dot(local.span, local.span)) {
        shortest_way_out(axis, box, nearest);
        return true;
    }
    /* Working back from the segment keeps the rounding in a large box's rotation out of the answer. */
    const vec offset = direction_to_world(&box->pose, outside);
    nearest->point = sub(along(axis->from, axis->span, t), offset);
    nearest->flat = count_nonzero(outside) == 1;
    nearest->pierced = false;
    /* Most contacts are with a face that lies along the world's axes, and then no root is needed. */
    if (count_nonzero(offset) == 1) {
        nearest->distance = fabs(offset.x + offset.y + offset.z);
        nearest->normal = make_vec(sign_of(offset.x), sign_of(offset.y), sign_of(offset.z));
    } else {
        nearest->distance = length(offset);
        nearest->normal = scale(offset, 1 / nearest->distance);
    }
    return true;
}

bool amb_ray_to_box(const amb_segment *ray, const amb_oriented_box *box, double margin, amb_ray_hit *hit) {
    const vec offset = sub(ray->from, box->pose.origin), axes[3] = {box->pose.x, box->pose.y, box->pose.z};
    const double halves[3] = {box->half.x, box->half.y, box->half.z};
    double enter = -INFINITY, leave = hit->share;
    vec normal = AMB_ZERO;
    for (int i = 0; i < 3; i++) {
        const double from = dot(axes[i], offset), rate = dot(axes[i], ray->span), reach = halves[i] + margin;
        if (rate == 0 && fabs(from) > reach) return false;
        if (rate == 0) continue;
        const double far_side = copysign(reach, rate), entry = (-far_side - from) / rate;
        leave = lesser(leave, (far_side - from) / rate);
        if (entry <= enter) continue;
        enter = entry;
        normal = scale(axes[i], -copysign(1, rate));
    }
    if (enter < 0 || enter > leave || enter >= hit->share) return false;
    *hit = (amb_ray_hit){enter, normal};
    return true;
}
