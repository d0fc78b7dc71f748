/* A picture in memory. Coordinates are pixels from its top left, and what falls outside is dropped. */
#ifndef DEMO_CANVAS_H
#define DEMO_CANVAS_H

#include "demo/base/memory.h"

#include <stdint.h>
#include <stdio.h>

typedef uint32_t Ink; /* 0xRRGGBB */

typedef struct Canvas {
    int width, height;
    uint8_t *pixels;
} Canvas;

enum { LETTER_HEIGHT = 16 };

Canvas canvas_create(Arena *arena, int width, int height, Ink paper);

/* Covers at least one pixel. */
void canvas_box(Canvas *canvas, double left, double top, double right, double bottom, Ink ink);
void canvas_disc(Canvas *canvas, double x, double y, double radius, Ink ink);

/* Of ASCII, and one line. */
void canvas_text(Canvas *canvas, double left, double top, const char *text, Ink ink);
double text_width(const char *text);

Ink ink_between(Ink a, Ink b, double share);

bool canvas_write_png(const Canvas *canvas, FILE *file);

#endif
