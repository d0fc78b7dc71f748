#include "demo/draw/framing.h"

static const double FIELD_OF_VIEW = 40;
static const double LEAST_RADIUS_METRES = 4, LEAST_STATION_METRES = 7; /* of what the picture takes in */
static const double STATION_SHARE = 0.8; /* of the ball round a station, which is much flatter than that */
static const double FALLEN_METRES = 2;   /* below the level */
static const double CUT_HEIGHT_SHARE = 0.9;

/* The least height of any body, or of any ground that was stood on, which a plane may put lower. */
static double lowest_ground(const Scene *scene, const Bounds *level, const Paths *paths) {
    const amble_vec3 half = vec_scale(vec_sub(level->max, level->min), 0.5);
    double lowest = vec_dot(bounds_centre(level), scene->up) - fabs(half.x * scene->up.x) -
                    fabs(half.y * scene->up.y) - fabs(half.z * scene->up.z);
    for (size_t i = 0; i < paths->samples.count; i++) {
        const Sample *sample = &paths->samples.items[i];
        if (sample->ground != AMBLE_AIR) lowest = fmin(lowest, vec_dot(sample->position, scene->up));
    }
    return lowest;
}

/* The paths. A fall out of the level would shrink it to a speck, so then it is the level instead. */
static Bounds choose_subject(const Scene *scene, const Paths *paths) {
    const Bounds level = scene_bounds(scene);
    const double bottom = lowest_ground(scene, &level, paths) - FALLEN_METRES * scene->units_per_metre;
    Bounds subject = {0};
    bool fell = false;
    for (size_t i = 0; i < paths->samples.count; i++) {
        const amble_vec3 position = paths->samples.items[i].position;
        if (level.any && vec_dot(position, scene->up) < bottom) {
            fell = true;
        } else {
            bounds_add(&subject, position);
        }
    }
    if (fell || !subject.any) {
        bounds_add(&subject, level.min);
        bounds_add(&subject, level.max);
    }
    return subject;
}

/* Its start, its sign, and the bodies that lie wholly in its region. */
static Bounds station_bounds(const Scene *scene, const Station *station) {
    Bounds bounds = {0};
    bounds_add(&bounds, station->position);
    bounds_add(&bounds, station->sign);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const Scene alone = {.bodies = {&scene->bodies.items[i], 1, 1}};
        const Bounds body = scene_bounds(&alone);
        if (region_distance(&station->region, body.min) + region_distance(&station->region, body.max) > 0)
            continue;
        bounds_add(&bounds, body.min);
        bounds_add(&bounds, body.max);
    }
    return bounds;
}

/* Looks from the south-west and above, or along a station's facing. */
View frame_run(const Scene *scene, const Paths *paths, const Station *station, int width, int height) {
    const double metre = scene->units_per_metre;
    const Bounds subject = station ? station_bounds(scene, station) : choose_subject(scene, paths);
    View view = {.up = scene->up, .field_of_view = FIELD_OF_VIEW, .width = width, .height = height};
    view.focus = bounds_centre(&subject);
    const double radius = station
                              ? fmax(STATION_SHARE * bounds_radius(&subject), LEAST_STATION_METRES * metre)
                              : fmax(bounds_radius(&subject), LEAST_RADIUS_METRES * metre);
    const amble_vec3 heading = station ? vec_level(station->facing, scene->up)
                                       : vec_cross(scene->up, vec_level(vec(1, 0, 0), scene->up));
    view.forward = vec_unit_or(vec_along(vec_turn(heading, scene->up, -0.45), scene->up, -0.65), heading);
    const double half_angle = atan(tan(FIELD_OF_VIEW * M_PI / 360) * fmin(1, (double)width / height));
    view.eye = vec_along(view.focus, view.forward, -radius / sin(half_angle));
    if (scene->has_camera && !station) {
        view.eye = scene->camera_position;
        view.focus = scene->camera_target;
        view.forward = vec_unit_or(vec_sub(view.focus, view.eye), heading);
        view.up = vec_level(scene->up, view.forward);
    }
    const double distance = vec_distance(view.eye, view.focus);
    view.near = distance / 50;
    view.far = 15 * distance;
    view.reach = 1.4 * distance;
    return view;
}

double cut_height_over(const Scene *scene, amble_vec3 feet, double character_height) {
    return vec_dot(feet, scene->up) + CUT_HEIGHT_SHARE * character_height;
}

bool find_cut_height(const Scene *scene, const Paths *paths, const Station *station, double *height) {
    *height = -INFINITY;
    for (size_t i = 0; i < paths->samples.count; i++) {
        const Sample *sample = &paths->samples.items[i];
        const bool is_in_view = !station || region_distance(&station->region, sample->position) <= 0;
        if (sample->ground == AMBLE_WALKABLE && is_in_view)
            *height = fmax(*height, cut_height_over(scene, sample->position, sample->height));
    }
    return isfinite(*height);
}
