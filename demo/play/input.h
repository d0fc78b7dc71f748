/* The keyboard, the mouse and a gamepad, as one set of controls. */
#ifndef DEMO_INPUT_H
#define DEMO_INPUT_H

#include "demo/overlay/overlay.h"

#include <SDL.h>

typedef enum Button {
    BUTTON_JUMP,
    BUTTON_SPRINT,
    BUTTON_CROUCH,
    BUTTON_MODE,
    BUTTON_DASH,
    BUTTON_SHAPE,
    BUTTON_GRAB,
    BUTTON_FLY,
    BUTTON_COMPARE,
    BUTTON_VIEW,
    BUTTON_RESPAWN,
    BUTTON_PREVIOUS,
    BUTTON_NEXT,
    BUTTON_PAUSE,
    BUTTON_STEP,
    BUTTON_SLOW,
    BUTTON_DEBUG,
    BUTTON_PANEL,
    BUTTON_HELP,
    BUTTON_SCREENSHOT,
    BUTTON_ESCAPE,
    BUTTON_COUNT
} Button;

/* Zeroed, it is ready. */
typedef struct Input {
    double forward, left; /* together no longer than 1 */
    double yaw, pitch;    /* radians to the left and up, in this frame */
    bool held[BUTTON_COUNT], pressed[BUTTON_COUNT];
    bool clicked, closed;
    Pointer pointer; /* in the window's units */
    SDL_GameController *pad;
} Input;

extern const KeyHelp KEY_HELP[];
extern const KeyHelp PAD_HELP[];
extern const KeyHelp WATCHING_HELP[];

/* Takes what has happened in the last `seconds`. */
void input_poll(Input *input, double seconds);

#endif
