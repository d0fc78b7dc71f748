#include "demo/play/input.h"

#include <math.h>

static const double RADIANS_PER_PIXEL = 0.0025;
static const double RADIANS_PER_SECOND = 2.5;
static const double DEAD_ZONE = 0.2;

#define NO_PAD SDL_CONTROLLER_BUTTON_INVALID

/* Keys go by their place on the keyboard, and are named as on a US one. */
static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton pad;
} BINDINGS[BUTTON_COUNT] = {
    [BUTTON_JUMP] = {SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A},
    [BUTTON_SPRINT] = {SDL_SCANCODE_LSHIFT, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    [BUTTON_CROUCH] = {SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_B},
    [BUTTON_MODE] = {SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_Y},
    [BUTTON_DASH] = {SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_LEFTSTICK},
    [BUTTON_SHAPE] = {SDL_SCANCODE_Z, NO_PAD},
    [BUTTON_COMPARE] = {SDL_SCANCODE_B, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    [BUTTON_GRAB] = {SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_X},
    [BUTTON_FLY] = {SDL_SCANCODE_F, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    [BUTTON_VIEW] = {SDL_SCANCODE_V, SDL_CONTROLLER_BUTTON_DPAD_UP},
    [BUTTON_RESPAWN] = {SDL_SCANCODE_R, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    [BUTTON_PREVIOUS] = {SDL_SCANCODE_1, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    [BUTTON_NEXT] = {SDL_SCANCODE_2, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    [BUTTON_PAUSE] = {SDL_SCANCODE_P, SDL_CONTROLLER_BUTTON_START},
    [BUTTON_STEP] = {SDL_SCANCODE_N, NO_PAD},
    [BUTTON_SLOW] = {SDL_SCANCODE_T, NO_PAD},
    [BUTTON_DEBUG] = {SDL_SCANCODE_G, SDL_CONTROLLER_BUTTON_BACK},
    [BUTTON_PANEL] = {SDL_SCANCODE_TAB, NO_PAD},
    [BUTTON_HELP] = {SDL_SCANCODE_H, NO_PAD},
    [BUTTON_SCREENSHOT] = {SDL_SCANCODE_F12, NO_PAD},
    [BUTTON_ESCAPE] = {SDL_SCANCODE_ESCAPE, NO_PAD},
};

const KeyHelp KEY_HELP[] = {{"W A S D", "move"},
                            {"click, mouse", "look (or the arrows)"},
                            {"Space", "jump"},
                            {"Shift, C", "sprint, crouch"},
                            {"Q", "kinematic or dynamic"},
                            {"B", "Bullet's own controller"},
                            {"E, F, Z", "grab, fly, shape"},
                            {"V, wheel", "view, zoom"},
                            {"1, 2, R", "last, next, this station"},
                            {"P, N, T", "pause, step, slow"},
                            {"G, F12", "debug, screenshot"},
                            {"Tab", "settings and stations"},
                            {"H, Esc", "hide keys, leave"},
                            {NULL, NULL}};

const KeyHelp PAD_HELP[] = {{"sticks", "move, look"},
                            {"A, B", "jump, crouch"},
                            {"Y", "kinematic or dynamic"},
                            {"X", "grab"},
                            {"stick clicks", "dash, Bullet's controller"},
                            {"RB, LB", "sprint, fly"},
                            {"left, right", "last, next station"},
                            {"up, down", "view, this station"},
                            {"Start, Back", "pause, debug"},
                            {NULL, NULL}};

const KeyHelp WATCHING_HELP[] = {{"click, mouse", "look (or the arrows)"}, {"V, wheel", "view, zoom"},
                                 {"1, 2", "last, next character"},         {"R", "start again"},
                                 {"P, N, T", "pause, step, slow"},         {"Shift", "fast forward"},
                                 {"B", "Bullet's own controller"},         {"G, F12", "debug, screenshot"},
                                 {"H, Esc", "hide keys, leave"},           {NULL, NULL}};

static bool take_press(Input *input, const SDL_Event *event) {
    bool taken = false;
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if (event->type == SDL_CONTROLLERBUTTONDOWN) {
            input->pressed[i] |= event->cbutton.button == BINDINGS[i].pad;
        } else if (!event->key.repeat || i == BUTTON_STEP) {
            input->pressed[i] |= event->key.keysym.scancode == BINDINGS[i].key;
        }
        taken |= input->pressed[i];
    }
    return taken;
}

static void choose_pad(Input *input) {
    if (input->pad && SDL_GameControllerGetAttached(input->pad)) return;
    if (input->pad) SDL_GameControllerClose(input->pad);
    input->pad = NULL;
    for (int i = 0; i < SDL_NumJoysticks() && !input->pad; i++) input->pad = SDL_GameControllerOpen(i);
}

/* Returns whether it pressed a button. */
static bool take_event(Input *input, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: input->closed = true; break;
    case SDL_KEYDOWN:
    case SDL_CONTROLLERBUTTONDOWN: return take_press(input, event);
    case SDL_MOUSEBUTTONDOWN: input->clicked |= event->button.button == SDL_BUTTON_LEFT; break;
    case SDL_MOUSEWHEEL: input->pointer.wheel += (float)event->wheel.y; break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED: choose_pad(input); break;
    case SDL_MOUSEMOTION:
        if (!SDL_GetRelativeMouseMode()) break;
        input->yaw -= event->motion.xrel * RADIANS_PER_PIXEL;
        input->pitch -= event->motion.yrel * RADIANS_PER_PIXEL;
        break;
    default: break;
    }
    return false;
}

/* Adds a stick's tilt, which rises from 0 at the edge of its dead zone. */
static void add_stick(SDL_GameController *pad, SDL_GameControllerAxis x_axis, double *left, double *up) {
    if (!pad) return;
    const double x = SDL_GameControllerGetAxis(pad, x_axis) / (double)SDL_JOYSTICK_AXIS_MAX;
    const double y = SDL_GameControllerGetAxis(pad, x_axis + 1) / (double)SDL_JOYSTICK_AXIS_MAX;
    const double tilt = hypot(x, y);
    if (tilt <= DEAD_ZONE) return;
    const double scale = (tilt - DEAD_ZONE) / (1 - DEAD_ZONE) / tilt;
    *left -= x * scale;
    *up -= y * scale;
}

void input_poll(Input *input, double seconds) {
    *input = (Input){.pad = input->pad};
    /* One press a frame keeps them all, and in order, however slow frames are. */
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (take_event(input, &event)) break;
    }

    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    for (int i = 0; i < BUTTON_COUNT; i++) {
        const bool on_pad = input->pad && BINDINGS[i].pad != NO_PAD;
        input->held[i] =
            keys[BINDINGS[i].key] || (on_pad && SDL_GameControllerGetButton(input->pad, BINDINGS[i].pad));
    }
    input->forward = keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S];
    input->left = keys[SDL_SCANCODE_A] - keys[SDL_SCANCODE_D];
    add_stick(input->pad, SDL_CONTROLLER_AXIS_LEFTX, &input->left, &input->forward);
    const double length = fmax(1, hypot(input->forward, input->left));
    input->forward /= length;
    input->left /= length;

    double yaw = keys[SDL_SCANCODE_LEFT] - keys[SDL_SCANCODE_RIGHT];
    double pitch = keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN];
    add_stick(input->pad, SDL_CONTROLLER_AXIS_RIGHTX, &yaw, &pitch);
    input->yaw += yaw * RADIANS_PER_SECOND * seconds;
    input->pitch += pitch * RADIANS_PER_SECOND * seconds;

    int x = 0;
    int y = 0;
    input->pointer.is_down = (SDL_GetMouseState(&x, &y) & SDL_BUTTON_LMASK) || input->clicked;
    input->pointer.x = (float)x;
    input->pointer.y = (float)y;
}
