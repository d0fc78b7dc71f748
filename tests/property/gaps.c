/* How far a walker of any shape is from a thing. */
#include "tests/property/play.h"

enum { rim_corners = 12 };

static double capsule_gap(const thing *it, amble_vec3 from, amble_vec3 to, double radius, double reach) {
    return distance_to(it, from, to, reach + radius) - radius;
}

double gap_around(const thing *it, const player *one, amble_vec3 feet, double reach) {
    const double radius = one->settings->radius;
    return capsule_gap(it, plus(feet, xyz(0, 0, radius)),
                       plus(feet, xyz(0, 0, one->settings->height - radius)), girth_of(one->settings), reach);
}

/* A flat shape, less `inset` all round, so that a distance to it also tells a shallow overlap. */
typedef struct prism {
    amble_vec3 centre, ahead, left, half;
    bool is_round;
} prism;

static amble_vec3 rim_point(const prism *shape, int corner, int corners, double end) {
    const double degrees = 360.0 * corner / corners + 45, spread = shape->is_round ? 1 : sqrt(2);
    return plus(plus(shape->centre, xyz(0, 0, end * shape->half.z)),
                plus(times(shape->ahead, spread * shape->half.x * cos_deg(degrees)),
                     times(shape->left, spread * shape->half.y * sin_deg(degrees))));
}

static double to_prism(const prism *shape, amble_vec3 point) {
    const amble_vec3 way = minus(point, shape->centre);
    const double x = fabs(inner(way, shape->ahead)), y = fabs(inner(way, shape->left)),
                 above = fmax(fabs(way.z) - shape->half.z, 0);
    return shape->is_round ? hypot(fmax(hypot(x, y) - shape->half.y, 0), above)
                           : norm(xyz(fmax(x - shape->half.x, 0), fmax(y - shape->half.y, 0), above));
}

/* The way from a point to the prism by way of the thing is never shorter than the gap. */
static double gap_through(const thing *it, const prism *shape, amble_vec3 point, double reach) {
    return to_prism(shape, point) + fmax(distance_to(it, point, point, reach), 0);
}

/* It tries the prism's edges, the thing's corners and the points that the walker reports, so it can read too
 * far. */
static double prism_gap(const thing *it, const player *one, const prism *shape, double reach) {
    const int corners = shape->is_round ? rim_corners : 4;
    double gap =
        stands(&one->now) ? fmin(reach, gap_through(it, shape, one->now.ground.point, reach)) : reach;
    for (uint32_t i = 0; i < one->now.contact_count; i++)
        gap = fmin(gap, gap_through(it, shape, one->contacts[i].point, reach));
    for (int i = 0; i < BOX_CORNERS; i++)
        gap = fmin(
            gap, gap_through(it, shape,
                             plus(it->centre, turned(it->rotation, it->kind == TRIANGLE ? it->corners[i % 3]
                                                                                        : box_corner(it, i))),
                             reach));
    for (int i = 0; i < corners; i++) {
        gap = distance_to(it, rim_point(shape, i, corners, -1), rim_point(shape, i, corners, 1), gap);
        for (int end = -1; end <= 1; end += 2)
            gap = distance_to(it, rim_point(shape, i, corners, end), rim_point(shape, i + 1, corners, end),
                              gap);
    }
    return gap;
}

double gap_to(const thing *it, const player *one, const amble_state *pose, amble_vec3 feet, double reach) {
    const amble_settings *settings = one->settings;
    const double radius = settings->radius, around = gap_around(it, one, feet, reach), inset = TOUCH / 2;
    if (settings->shape == AMBLE_CAPSULE || around >= reach) return around;
    const amble_vec3 centre = plus(feet, xyz(0, 0, settings->height / 2)),
                     ahead = settings->shape == AMBLE_BOX && settings->square_to_world ? xyz(1, 0, 0)
                                                                                       : pose->facing,
                     half_axis = times(ahead, pose->length / 2 - radius);
    if (!has_flat_base(settings))
        return capsule_gap(it, minus(centre, half_axis), plus(centre, half_axis), radius, reach);
    const prism shape = {centre, ahead, outer(xyz(0, 0, 1), ahead),
                         xyz(pose->length / 2 - inset, radius - inset, settings->height / 2 - inset),
                         settings->shape == AMBLE_CYLINDER};
    /* A corner has moved in by more than a face has. */
    const double gap = prism_gap(it, one, &shape, reach + sqrt(3) * inset);
    return gap > 2 * inset ? fmax(gap - sqrt(3) * inset, inset) : gap - inset;
}
