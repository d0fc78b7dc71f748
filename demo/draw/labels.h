/* The words that a scene puts in its world. */
#ifndef DEMO_LABELS_H
#define DEMO_LABELS_H

#include "demo/draw/view.h"
#include "demo/run/stage.h"

/* Opens the overlay, with the letters that the scene needs. */
bool labels_open(const Scene *scene, int screen_height, Problem *problem);

/* Which words are shown: those within a distance of `centre`. */
typedef struct LabelRange {
    amble_vec3 centre;
    double station_metres, body_metres;
    bool walls_hide;
} LabelRange;

/* For a camera that is on a character: only what is close by and in plain sight. */
LabelRange labels_near(amble_vec3 position);

/* Stations' names, and then bodies' labels. */
void labels_draw(const Stage *stage, const View *view, LabelRange range);

/* A label there would seem to name that character. */
bool is_behind_character(const Stage *stage, amble_vec3 eye, amble_vec3 point);

void label_point(const View *view, const char *text, amble_vec3 point);

/* Its name, over its head. */
void label_character(const Stage *stage, size_t index, const View *view, double blend);

#endif
