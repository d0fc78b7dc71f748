#include "controller/geometry/shapes.h"

/* At most one part is not zero. */
static bool is_along_axis(vec a) {
    a = absolute(a);
    return greater(lesser(a.x, a.y), lesser(greater(a.x, a.y), a.z)) <= 0;
}

static vec excess(vec point, vec half) { return sub(point, lowest(highest(point, negate(half)), half)); }

/* Half the derivative of the squared distance along the segment. It never falls, and is linear between the
 * places where the segment crosses the plane of a face. */
static inline double rate_of(vec outside, vec span) { return dot(outside, span) - AMB_TIE * dot(span, span); }

static inline double rate_at(const amb_segment *local, vec half, double t) {
    return rate_of(excess(along(local->from, local->span, t), half), local->span);
}

/* For a segment that starts by coming nearer, at `low_rate`. */
static double nearest_share(const amb_segment *local, vec half, double low_rate) {
    /* Along one of the box's axes, as beside an upright wall, the far end of the box decides. */
    if (is_along_axis(local->span))
        return lesser((dot(absolute(local->span), half) - dot(local->from, local->span)) /
                              dot(local->span, local->span) +
                          AMB_TIE,
                      1);
    double low = 0, high = 1, high_rate = rate_at(local, half, 1);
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

static inline bool nearest_on_box(const amb_segment *axis, const amb_oriented_box *box, bool is_aligned,
                                  double reach, amb_nearest *nearest) {
    vec from = sub(axis->from, box->pose.origin), span = axis->span, on_axis = axis->from;
    if (!is_aligned) {
        from = direction_to_local(&box->pose, from);
        span = direction_to_local(&box->pose, span);
    }
    vec outside = excess(from, box->half);
    const double rate = rate_of(outside, span);
    if (rate < 0) {
        const double t = nearest_share(&(amb_segment){from, span}, box->half, rate);
        outside = excess(along(from, span, t), box->half);
        on_axis = along(axis->from, axis->span, t);
    }
    const double squared = dot(outside, outside);
    if (squared > square(reach)) return false;
    if (squared <= square(AMB_INSIDE_SHARE) * dot(span, span)) {
        shortest_way_out(axis, box, nearest);
        return true;
    }
    /* Working back from the segment keeps the rounding in a large box's rotation out of the answer. */
    const vec offset = is_aligned ? outside : direction_to_world(&box->pose, outside);
    nearest->point = sub(on_axis, offset);
    nearest->flat = is_along_axis(outside);
    nearest->pierced = false;
    /* Most contacts are with a face that lies along the world's axes, and then no root is needed. */
    if (is_aligned ? nearest->flat : is_along_axis(offset)) {
        const double distance = nearest->distance = fabs(offset.x + offset.y + offset.z);
        nearest->normal = make_vec(offset.x / distance, offset.y / distance, offset.z / distance);
    } else {
        nearest->distance = length(offset);
        nearest->normal = scale(offset, 1 / nearest->distance);
    }
    return true;
}

bool amb_nearest_on_box(const amb_segment *axis, const amb_oriented_box *box, double reach,
                        amb_nearest *nearest) {
    return nearest_on_box(axis, box, false, reach, nearest);
}

bool amb_nearest_on_aligned_box(const amb_segment *axis, const amb_oriented_box *box, double reach,
                                amb_nearest *nearest) {
    return nearest_on_box(axis, box, true, reach, nearest);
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
