/* Keeps a recording's file up to date during play. A program that runs out of memory is usually killed, or
 * crashes in a driver, and gets no chance to save. */
#ifndef DEMO_AUTOSAVE_H
#define DEMO_AUTOSAVE_H

#include "demo/base/files.h"
#include "demo/play/recording.h"

/* Zeroed, it saves nothing. */
typedef struct Autosave {
    const char *path;
    Output stream; /* open for a pipe or a device, which can be written only once */
    int64_t saved_tick;
    double due; /* by the monotonic clock */
} Autosave;

/* Finds out whether `path` can be written, and leaves a file that is there as it was. */
bool autosave_open(Autosave *autosave, const char *path, Problem *problem);

/* Call it on each frame. After a failure the file is as last saved, and a later call tries again. */
bool autosave_update(Autosave *autosave, const Recording *recording, Problem *problem);

/* Saves for the last time, unless `problem` has been found. */
bool autosave_close(Autosave *autosave, const Recording *recording, Problem *problem);

#endif
