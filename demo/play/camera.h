/* A camera in a character's eye, or behind it and out of the walls. */
#ifndef DEMO_CAMERA_H
#define DEMO_CAMERA_H

#include "demo/draw/view.h"
#include "demo/play/input.h"
#include "demo/run/stage.h"

/* How far it has turned from where it was aimed, to find room. In radians. */
typedef struct Swing {
    double yaw, pitch;
} Swing;

typedef struct Camera {
    amble_vec3 up, heading;
    double pitch;
    double last_turn;   /* that the ground gave it in the last tick, in radians */
    double wanted_arm;  /* its distance behind the eye, in metres */
    double arm;         /* as far as there is room */
    double pivot_depth; /* of the arm's end, below the eye */
    Swing swing;
    double chase_angle; /* to the left of the character's heading */
    uint32_t teleports; /* that it has followed */
    bool first_person;
    amble_shape_id ball;
} Camera;

void camera_open(Camera *camera, Stage *stage, size_t character);

/* Aims it as it starts, for a character that has been put somewhere new. */
void camera_aim(Camera *camera, amble_vec3 up, amble_vec3 facing);
void camera_look(Camera *camera, const Input *input);

/* Turns it as a platform has turned the character. */
void camera_ride(Camera *camera, const amble_state *before, const amble_state *after);

/* For a character that nobody steers. Call camera_chase after each tick, to turn after it. */
void camera_start_chase(Camera *camera, double angle, double arm_metres);
void camera_chase(Camera *camera, const Stage *stage, size_t character);

amble_vec3 camera_forward(const Camera *camera);

/* Moves it on by a frame of `seconds`. The caller fills in the size. */
View camera_view(Camera *camera, Stage *stage, size_t character, double blend, double seconds);

/* Whether it is within the character, which would then block the view. */
bool camera_is_inside(const Camera *camera);

#endif
