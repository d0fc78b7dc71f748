#include "demo/play/window.h"

#include <epoxy/gl.h>

enum { SAMPLES = 4 };

static SDL_Window *try_window(const char *title, int width, int height, int samples) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    SDL_Window *window =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window || SDL_GL_CreateContext(window)) return window;
    SDL_DestroyWindow(window);
    return NULL;
}

/* With no display, SDL falls back on drivers that show nothing. */
static bool has_display(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0;
}

SDL_Window *window_open(const char *title, int width, int height, Problem *problem) {
    if (!has_display()) {
        fail(problem, "there is no display to play on; amble render draws a scene without one");
        return NULL;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* the keyboard will do without it */
    SDL_Window *window = try_window(title, width, height, SAMPLES);
    if (!window) window = try_window(title, width, height, 0);
    if (!window) {
        fail(problem, "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
        return NULL;
    }
    /* Where the processor draws, antialiasing would cost most of the frame rate. */
    if (strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) glDisable(GL_MULTISAMPLE);
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput();
    return window;
}
