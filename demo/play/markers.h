/* Places that a level's author has named: a model's nodes, or a scene's bodies. */
#ifndef DEMO_MARKERS_H
#define DEMO_MARKERS_H

#include "demo/play/level_file.h"

/* Where the feet go at the marker of this name. That is on top of one that is solid, at the bottom of one
 * that is not, and at the origin of one with no shape. */
bool find_marker(const LevelFile *file, const char *name, amble_vec3 *feet, Problem *problem);

/* The same for the first that is named as a spawn point. False if there is none. */
bool find_spawn_marker(const LevelFile *file, amble_vec3 *feet);

#endif
