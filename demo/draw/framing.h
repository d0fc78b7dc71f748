/* Chooses a fixed view of a run. */
#ifndef DEMO_FRAMING_H
#define DEMO_FRAMING_H

#include "demo/draw/paths.h"

/* Of the station if there is one, else from the scene's camera, else of all the paths. */
View frame_run(const Scene *scene, const Paths *paths, const Station *station, int width, int height);

/* A height that is under the ceiling of the highest floor that anyone stood on, at the station if there is
 * one. False if nobody stood. */
bool find_cut_height(const Scene *scene, const Paths *paths, const Station *station, double *height);

/* The same for a character with its feet here. */
double cut_height_over(const Scene *scene, amble_vec3 feet, double character_height);

#endif
