/* The words that a scene puts in its world. */
#ifndef DEMO_LABELS_H
#define DEMO_LABELS_H

#include "demo/draw/view.h"
#include "demo/run/stage.h"

/* Opens the overlay, with the letters that the scene needs. */
bool labels_open(const Scene *scene, int screen_height, Problem *problem);

/* Stations' names and then bodies' labels, each out to its distance from the eye. */
void labels_draw(const Stage *stage, const View *view, double station_metres, double body_metres);

#endif
