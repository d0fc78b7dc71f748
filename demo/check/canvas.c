#include "demo/check/canvas.h"

#include <math.h>
#include <stb_easy_font.h>
#include <stb_image_write.h>

enum { CHANNELS = 3, FONT_SCALE = 2, MAX_TEXT = 128, STROKES_PER_LETTER = 16 };

Canvas canvas_create(Arena *arena, int width, int height, Ink paper) {
    Canvas canvas = {width, height, arena_array(arena, (size_t)width * (size_t)height, CHANNELS)};
    canvas_box(&canvas, 0, 0, width, height, paper);
    return canvas;
}

static double channel_of(Ink ink, int channel) { return ink >> 8 * (CHANNELS - 1 - channel) & 0xFFU; }

Ink ink_between(Ink a, Ink b, double share) {
    Ink mixed = 0;
    for (int i = 0; i < CHANNELS; i++)
        mixed = mixed << 8U | (Ink)(channel_of(a, i) * (1 - share) + channel_of(b, i) * share);
    return mixed;
}

static void blend(Canvas *canvas, int x, int y, Ink ink, double opacity) {
    uint8_t *pixel = canvas->pixels + ((size_t)y * (size_t)canvas->width + (size_t)x) * CHANNELS;
    for (int i = 0; i < CHANNELS; i++)
        pixel[i] = (uint8_t)(pixel[i] * (1 - opacity) + channel_of(ink, i) * opacity);
}

static int clip(double value, int most) { return (int)fmax(0, fmin(round(value), most)); }

void canvas_box(Canvas *canvas, double left, double top, double right, double bottom, Ink ink) {
    const int first_x = clip(left, canvas->width), end_x = clip(fmax(right, left + 1), canvas->width);
    const int end_y = clip(fmax(bottom, top + 1), canvas->height);
    for (int y = clip(top, canvas->height); y < end_y; y++)
        for (int x = first_x; x < end_x; x++) blend(canvas, x, y, ink, 1);
}

void canvas_disc(Canvas *canvas, double x, double y, double radius, Ink ink) {
    for (int row = clip(y - radius - 1, canvas->height); row < clip(y + radius + 1, canvas->height); row++) {
        for (int column = clip(x - radius - 1, canvas->width); column < clip(x + radius + 1, canvas->width);
             column++) {
            const double inside = radius + 0.5 - hypot(column + 0.5 - x, row + 0.5 - y);
            blend(canvas, column, row, ink, fmax(0, fmin(inside, 1)));
        }
    }
}

void canvas_text(Canvas *canvas, double left, double top, const char *text, Ink ink) {
    /* stb gives each stroke as a rectangle. */
    struct {
        float x, y, z;
        uint8_t colour[4];
    } corners[MAX_TEXT * STROKES_PER_LETTER][4];
    char copy[MAX_TEXT];
    snprintf(copy, sizeof copy, "%s", text);
    const int count = stb_easy_font_print(0, 0, copy, NULL, corners, sizeof corners);
    for (int i = 0; i < count; i++) {
        canvas_box(canvas, left + FONT_SCALE * corners[i][0].x, top + FONT_SCALE * corners[i][0].y,
                   left + FONT_SCALE * corners[i][2].x, top + FONT_SCALE * corners[i][2].y, ink);
    }
}

double text_width(const char *text) {
    char copy[MAX_TEXT];
    snprintf(copy, sizeof copy, "%s", text);
    return FONT_SCALE * stb_easy_font_width(copy);
}

static void write_bytes(void *file, void *bytes, int size) { fwrite(bytes, 1, (size_t)size, file); }

bool canvas_write_png(const Canvas *canvas, FILE *file) {
    return stbi_write_png_to_func(write_bytes, file, canvas->width, canvas->height, CHANNELS, canvas->pixels,
                                  canvas->width * CHANNELS);
}
