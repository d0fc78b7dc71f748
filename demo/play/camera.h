/* A camera in a character's eye, or behind it and out of the walls. */
#ifndef DEMO_CAMERA_H
#define DEMO_CAMERA_H

#include "demo/draw/view.h"
#include "demo/play/input.h"
#include "demo/run/stage.h"

typedef struct Camera {
    amble_vec3 up, heading;
    double pitch;
    double last_turn;  /* that the ground gave it in the last tick, in radians */
    double wanted_arm; /* its distance behind the eye, in metres */
    double arm;        /* as far as there is room */
    bool first_person;
    amble_shape_id ball;
} Camera;

void camera_open(Camera *camera, Stage *stage, size_t character);
void camera_look(Camera *camera, const Input *input);

/* Turns it as a platform has turned the character. */
void camera_ride(Camera *camera, const amble_state *before, const amble_state *after);

amble_vec3 camera_forward(const Camera *camera);

/* Moves it on by a frame of `seconds`. The caller fills in the size. */
View camera_view(Camera *camera, Stage *stage, size_t character, double blend, double seconds);

#endif
