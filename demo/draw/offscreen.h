/* An OpenGL context with no display, through EGL. With no GPU, Mesa draws on the processor. */
#ifndef DEMO_OFFSCREEN_H
#define DEMO_OFFSCREEN_H

#include "demo/base/problem.h"

typedef struct Offscreen {
    int width, height;
    unsigned antialiased, plain; /* framebuffers */
} Offscreen;

/* Leaves an antialiased framebuffer of this size current. */
bool offscreen_open(Offscreen *offscreen, int width, int height, Problem *problem);

/* Makes what was drawn readable. */
void offscreen_resolve(const Offscreen *offscreen);

#endif
