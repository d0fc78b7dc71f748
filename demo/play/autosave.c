#include "demo/play/autosave.h"

#include "demo/run/playback.h"

#include <math.h>

static const double SHORTEST_WAIT = 1;  /* seconds between saves */
static const double TIME_SHARE = 0.005; /* that saving may take, so that a long run does not stutter */

bool autosave_open(Autosave *autosave, const char *path, Problem *problem) {
    *autosave = (Autosave){0};
    if (!output_open(&autosave->stream, path, problem)) return false;
    autosave->path = path;
    if (autosave->stream.draft) output_close(&autosave->stream, &(Problem){.found = true});
    return true;
}

static bool save(Autosave *autosave, const Recording *recording, Problem *problem) {
    Output *output = &autosave->stream;
    if (!problem->found && (output->file || output_open(output, autosave->path, problem)))
        recording_write(recording, output->file, autosave->path);
    return output_close(output, problem);
}

bool autosave_update(Autosave *autosave, const Recording *recording, Problem *problem) {
    const double start = monotonic_seconds();
    const bool is_due = start >= autosave->due && recording->stage.tick != autosave->saved_tick;
    if (!autosave->path || autosave->stream.file || !is_due) return true;
    const bool saved = save(autosave, recording, problem);
    if (saved) autosave->saved_tick = recording->stage.tick;
    autosave->due = start + fmax(SHORTEST_WAIT, (monotonic_seconds() - start) / TIME_SHARE);
    return saved;
}

bool autosave_close(Autosave *autosave, const Recording *recording, Problem *problem) {
    const bool saved = !autosave->path || save(autosave, recording, problem);
    autosave->path = NULL;
    return saved;
}
