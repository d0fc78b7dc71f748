#include "demo/run/playback.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.5;
static const double REDRAW_SECONDS = 0.1;

double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void tell_of_lost_walkers(const Stage *stage) {
    for (size_t i = 0; i < stage->ended_trips.count; i++) {
        const uint32_t index = stage->ended_trips.items[i];
        const amble_trip_state trip = stage_trip(stage, index);
        if (trip.status != AMBLE_TRIP_NO_WAY) continue;
        fprintf(stderr, "%s: %s found no way to [%.6g, %.6g, %.6g], at %.3f s\n", stage->scene->path,
                stage->scene->characters.items[index].name, trip.goal.x, trip.goal.y, trip.goal.z,
                (double)stage->tick / stage->scene->rate);
    }
}

bool play_back(Stage *stage, Observer *observe, void *user, Problem *problem) {
    return play_until(stage, stage->scene->ticks, observe, user, problem);
}

bool play_until(Stage *stage, int64_t last_tick, Observer *observe, void *user, Problem *problem) {
    const Scene *scene = stage->scene;
    const bool on_terminal = isatty(STDERR_FILENO);
    double next_redraw = monotonic_seconds() + QUIET_SECONDS;
    bool drawn = false;
    while (stage->tick < last_tick && !problem->found && stage_tick(stage, problem)) {
        tell_of_lost_walkers(stage);
        if (observe) observe(user, stage);
        if (!on_terminal || monotonic_seconds() < next_redraw) continue;
        fprintf(stderr, "\r%3.0f%%  %.0f of %.0f s", 100 * (double)stage->tick / (double)last_tick,
                (double)stage->tick / scene->rate, (double)last_tick / scene->rate);
        next_redraw = monotonic_seconds() + REDRAW_SECONDS;
        drawn = true;
    }
    if (drawn) fputs("\r\033[K", stderr);
    return !problem->found;
}
