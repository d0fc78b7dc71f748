/* Gets a level ready to be played. */
#ifndef DEMO_LEVEL_H
#define DEMO_LEVEL_H

#include "demo/cli/arguments.h"
#include "demo/play/recording.h"

typedef struct Level {
    Arena arena;
    const char *path;
    const char *advice; /* on what had to be guessed or left out; or null */
    size_t station;     /* to start at, if the scene has any */
    amble_vec3 spawn, facing;
    double bottom; /* below this height the player has fallen off */
} Level;

/* Opens `recording` on the level with a player in it, by the options for levels: axes, units, spawn point and
 * settings. The player is the last of `recording->scene.characters`. Close both even on failure. */
bool level_open(Level *level, Recording *recording, const Arguments *arguments, Problem *problem);
void level_close(Level *level);

#endif
