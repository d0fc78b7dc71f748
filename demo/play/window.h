/* The window and its OpenGL context. */
#ifndef DEMO_WINDOW_H
#define DEMO_WINDOW_H

#include "demo/base/problem.h"

#include <SDL.h>

/* Null on failure. Call SDL_Quit either way. */
SDL_Window *window_open(const char *title, int width, int height, Problem *problem);

#endif
