#include "demo/draw/paths.h"

#include "demo/overlay/overlay.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 500000 }; /* of all paths together; a longer run is sampled more thinly */

static const double PATH_WIDTH = 0.0011; /* as a share of the distance from the eye */
static const double PATH_LIFT_METRES = 0.05;

Paths paths_between(const Scene *scene, int64_t first_tick, int64_t last_tick) {
    return (Paths){.characters = scene->characters.count,
                   .first_tick = first_tick,
                   .last_tick = last_tick,
                   .stride = 1 + (last_tick - first_tick) * (int64_t)scene->characters.count / MOST_SAMPLES};
}

void paths_follow(Paths *paths, const Stage *stage) {
    const int64_t since = stage->tick - paths->first_tick;
    if (since < 0 || (since % paths->stride != 0 && stage->tick != paths->last_tick)) return;
    for (size_t i = 0; i < paths->characters; i++) {
        const amble_state state = stage_character(stage, i);
        const double lift = PATH_LIFT_METRES * stage->scene->units_per_metre;
        const Sample sample = {vec_along(state.position, state.up, lift), (float)state.height,
                               state.ground.state, stage->characters[i].teleports};
        LIST_ADD(paths->samples, sample);
    }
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

void paths_draw(const Paths *paths, int64_t tick, const Renderer *renderer, const View *view) {
    const size_t moments = 1 + (size_t)((tick - paths->first_tick + paths->stride - 1) / paths->stride);
    Vertices marks = {0};
    for (size_t i = paths->characters; i < paths->samples.count && i < moments * paths->characters; i++) {
        const Sample *from = &paths->samples.items[i - paths->characters], *to = &paths->samples.items[i];
        if (from->teleports == to->teleports) add_ribbon(&marks, from, to, view);
    }
    renderer_mark(renderer, &marks, GL_TRIANGLES, view);
    free(marks.items);
}
