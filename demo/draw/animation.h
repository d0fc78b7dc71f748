/* An animated WebP file, by libwebp. */
#ifndef DEMO_ANIMATION_H
#define DEMO_ANIMATION_H

#include "demo/base/files.h"

typedef struct Animation {
    struct WebPAnimEncoder *encoder;
    Output output;
    int width, height;
    double frame_rate;
    int frames;
    unsigned char *pixels;
} Animation;

/* Close it even on failure. */
bool animation_open(Animation *animation, const char *path, int width, int height, double frame_rate,
                    bool camera_moves, Problem *problem);

/* Adds the current framebuffer as the next frame. */
bool animation_add(Animation *animation, Problem *problem);

/* Writes the file, unless `problem` has been found. Does nothing to a zeroed Animation. */
bool animation_close(Animation *animation, Problem *problem);

#endif
