#include "demo/cli/commands.h"

#include "demo/base/files.h"
#include "demo/base/vector.h"
#include "demo/run/playback.h"
#include "demo/run/trace.h"

typedef struct Journey {
    amble_vec3 position;
    double distance, highest;
    int64_t grounded_ticks;
} Journey;

typedef struct Report {
    Output trace;
    Journey *journeys; /* null without --summary */
} Report;

static Journey *begin_journeys(Stage *stage) {
    Journey *journeys = ARENA_ARRAY(&stage->arena, Journey, stage->scene->characters.count);
    for (size_t i = 0; i < stage->scene->characters.count; i++) {
        journeys[i].position = stage_character(stage, i).position;
        journeys[i].highest = vec_dot(journeys[i].position, stage->scene->up);
    }
    return journeys;
}

static void observe(void *user, const Stage *stage) {
    const Report *report = user;
    if (report->trace.file) trace_rows(report->trace.file, stage);
    for (size_t i = 0; report->journeys && i < stage->scene->characters.count; i++) {
        const amble_state state = stage_character(stage, i);
        Journey *journey = &report->journeys[i];
        journey->distance += vec_distance(state.position, journey->position);
        journey->position = state.position;
        journey->highest = fmax(journey->highest, vec_dot(state.position, stage->scene->up));
        journey->grounded_ticks += state.ground.state == AMBLE_WALKABLE;
    }
}

static void print_journeys(const Scene *scene, const Journey *journeys) {
    printf("%9s %9s %9s  %-28s %s\n", "travelled", "highest", "grounded", "     ended at", "name");
    for (size_t i = 0; i < scene->characters.count; i++) {
        const Journey *journey = &journeys[i];
        printf("%9.2f %9.2f %8.0f%%  %8.2f %8.2f %8.2f   %s\n", journey->distance, journey->highest,
               100 * (double)journey->grounded_ticks / fmax((double)scene->ticks, 1), journey->position.x,
               journey->position.y, journey->position.z, scene->characters.items[i].name);
    }
}

static void run(Stage *stage, const Arguments *arguments, Problem *problem) {
    Report report = {.journeys = arguments->summary ? begin_journeys(stage) : NULL};
    if (arguments->trace) {
        if (!check_output(stage->scene, arguments->trace, problem)) return;
        if (!output_open(&report.trace, arguments->trace, problem)) return;
        trace_header(report.trace.file);
    }
    play_back(stage, observe, &report, problem);
    if (output_close(&report.trace, problem) && report.journeys)
        print_journeys(stage->scene, report.journeys);
}

int command_run(const Arguments *arguments) { return with_stage(arguments, run); }
