#include "demo/cli/commands.h"

#include "demo/base/vector.h"
#include "demo/draw/labels.h"
#include "demo/draw/offscreen.h"
#include "demo/draw/renderer.h"
#include "demo/overlay/overlay.h"
#include "demo/run/playback.h"

#include <stdlib.h>

enum {
    DEFAULT_WIDTH = 1600,
    DEFAULT_HEIGHT = 900,
    SHADOW_SIZE = 4096,
    MOST_SAMPLES = 500000, /* of all paths together; a longer run is sampled more thinly */
    MOST_NAMED_CHARACTERS = 12
};

static const double FIELD_OF_VIEW = 40;
static const double PATH_WIDTH = 0.0011; /* as a share of the distance from the eye */
static const double PATH_LIFT_METRES = 0.05;
static const double LEAST_RADIUS_METRES = 4; /* of what the picture takes in */
static const double BODY_LABEL_METRES = 36;
static const double STATION_RADIUS_METRES = 7;

typedef struct Sample {
    amble_vec3 position;
    amble_ground_state ground;
} Sample;

/* Moment by moment, with one sample for each character. */
typedef struct Paths {
    LIST(Sample) samples;
    int64_t stride;
} Paths;

static void sample(void *user, const Stage *stage) {
    Paths *paths = user;
    if (stage->tick % paths->stride != 0 && stage->tick != stage->scene->ticks) return;
    for (size_t i = 0; i < stage->scene->characters.count; i++) {
        const amble_state state = stage_character(stage, i);
        const double lift = PATH_LIFT_METRES * stage->scene->units_per_metre;
        LIST_ADD(paths->samples, ((Sample){vec_along(state.position, state.up, lift), state.ground.state}));
    }
}

/* Looks from the south-west and above, or along a station's facing. */
static View frame(const Scene *scene, const Paths *paths, const Station *station, int width, int height) {
    const double metre = scene->units_per_metre;
    const Bounds world = scene_bounds(scene);
    Bounds walked = {0};
    for (size_t i = 0; i < paths->samples.count; i++) bounds_add(&walked, paths->samples.items[i].position);
    const Bounds *subject = walked.any ? &walked : &world;
    View view = {.up = scene->up, .field_of_view = FIELD_OF_VIEW, .width = width, .height = height};
    view.focus = bounds_centre(subject);
    double radius = fmax(bounds_radius(subject), LEAST_RADIUS_METRES * metre);
    amble_vec3 heading = vec_cross(scene->up, vec_level(vec(1, 0, 0), scene->up));
    if (station) {
        heading = vec_level(station->facing, scene->up);
        radius = STATION_RADIUS_METRES * metre;
        const double sign_height = vec_dot(vec_sub(station->sign, station->position), scene->up);
        view.focus = vec_along(station->sign, scene->up, -0.8 * sign_height);
    }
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

static void add_ribbon(Vertices *marks, const Sample *from, const Sample *to, const View *view) {
    static const int corners[6][2] = {{0, -1}, {1, -1}, {1, 1}, {0, -1}, {1, 1}, {0, 1}};
    const amble_vec3 none = {0, 0, 0};
    const amble_vec3 sight = vec_sub(to->position, view->eye);
    const double half_width = PATH_WIDTH * vec_length(sight);
    const amble_vec3 along = vec_unit_or(vec_sub(to->position, from->position), none);
    const amble_vec3 across = vec_unit_or(vec_cross(along, sight), none);
    const float *rgb = GROUND_COLOURS[to->ground];
    for (int i = 0; i < 6; i++) {
        /* Overlapping ends close the gaps at bends, and a shift toward the eye clears the ground. */
        const amble_vec3 end =
            corners[i][0] ? vec_along(to->position, along, half_width / 3) : from->position;
        const amble_vec3 corner = vec_along(end, across, corners[i][1] * half_width);
        add_vertex(marks, vec_along(corner, sight, -2 * PATH_WIDTH), none,
                   (Colour){rgb[0], rgb[1], rgb[2], true});
    }
}

static void draw_paths(const Renderer *renderer, const Paths *paths, size_t characters, const View *view) {
    Vertices marks = {0};
    for (size_t i = characters; i < paths->samples.count; i++) {
        add_ribbon(&marks, &paths->samples.items[i - characters], &paths->samples.items[i], view);
    }
    renderer_mark(renderer, &marks, GL_TRIANGLES, view);
    free(marks.items);
}

static void draw_words(const Stage *stage, const View *view) {
    const Scene *scene = stage->scene;
    overlay_begin(view->width, view->height, NULL);
    labels_draw(stage, view, view->far / scene->units_per_metre, BODY_LABEL_METRES);
    for (size_t i = 0; scene->characters.count <= MOST_NAMED_CHARACTERS && i < scene->characters.count; i++) {
        const amble_state state = stage_character(stage, i);
        float x = 0;
        float y = 0;
        if (view_project(view, vec_along(state.position, state.up, 1.3 * state.height), &x, &y)) {
            overlay_label(scene->characters.items[i].name, x, y, false, 1);
        }
    }
    if (scene->characters.count) overlay_legend(GROUND_NAMES);
    overlay_end();
}

static void draw(const Stage *stage, const Paths *paths, const View *view, const char *path,
                 Problem *problem) {
    Props props;
    Renderer renderer;
    props_open(&props, stage);
    props_follow(&props, stage);
    props_arrange(&props, stage, 1, SIZE_MAX);
    if (renderer_open(&renderer, stage->scene, &props, SHADOW_SIZE, problem) &&
        labels_open(stage->scene, view->height, problem)) {
        renderer_draw(&renderer, &props, view);
        draw_paths(&renderer, paths, stage->scene->characters.count, view);
        draw_words(stage, view);
        overlay_close();
        offscreen_resolve(view->width, view->height);
        save_picture(path, view->width, view->height, problem);
    }
    props_close(&props);
}

static void render(Stage *stage, const Arguments *arguments, Problem *problem) {
    const Scene *scene = stage->scene;
    const int width = arguments->width ? arguments->width : DEFAULT_WIDTH;
    const int height = arguments->height ? arguments->height : DEFAULT_HEIGHT;
    size_t station = 0;
    if (arguments->station && !find_station(scene, arguments->station, &station, problem)) return;
    if (!check_output(scene, arguments->out, problem) || !offscreen_open(width, height, problem)) return;
    Paths paths = {.stride = 1 + scene->ticks * (int64_t)scene->characters.count / MOST_SAMPLES};
    sample(&paths, stage);
    if (play_back(stage, sample, &paths, problem)) {
        const View view =
            frame(scene, &paths, arguments->station ? &scene->stations.items[station] : NULL, width, height);
        draw(stage, &paths, &view, arguments->out, problem);
    }
    free(paths.samples.items);
}

int command_render(const Arguments *arguments) { return with_stage(arguments, render); }
