#include "demo/draw/animation.h"

#include <epoxy/gl.h>
#include <math.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { CHANNELS = 3 };
static const float QUALITY = 48;

static int milliseconds(const Animation *animation) {
    return (int)lround(1000 * animation->frames / animation->frame_rate);
}

static bool encoder_failed(const Animation *animation, Problem *problem) {
    return fail(problem, "%s: the animation could not be made: %s", animation->output.path,
                animation->encoder ? WebPAnimEncoderGetError(animation->encoder) : "there is no encoder");
}

bool animation_open(Animation *animation, const char *path, int width, int height, double frame_rate,
                    bool camera_moves, Problem *problem) {
    *animation = (Animation){.width = width, .height = height, .frame_rate = frame_rate};
    if (!output_open(&animation->output, path, problem)) return false;
    animation->pixels = arena_array(&animation->output.arena, (size_t)width * (size_t)height, CHANNELS);
    WebPAnimEncoderOptions options;
    if (!WebPAnimEncoderOptionsInit(&options)) return encoder_failed(animation, problem);
    /* The encoder keeps the blocks that have changed little, which smears a moving view. */
    if (camera_moves) options.kmax = 1;
    animation->encoder = WebPAnimEncoderNew(width, height, &options);
    return animation->encoder || encoder_failed(animation, problem);
}

bool animation_add(Animation *animation, Problem *problem) {
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, animation->width, animation->height, GL_RGB, GL_UNSIGNED_BYTE, animation->pixels);
    /* OpenGL's rows go upward. */
    const int stride = animation->width * CHANNELS;
    const unsigned char *top_row = animation->pixels + (size_t)stride * (size_t)(animation->height - 1);
    WebPConfig config;
    WebPPicture picture = {0};
    bool added = WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, QUALITY) && WebPPictureInit(&picture);
    picture.width = animation->width;
    picture.height = animation->height;
    picture.use_argb = 1;
    added = added && glGetError() == GL_NO_ERROR && WebPPictureImportRGB(&picture, top_row, -stride) &&
            WebPAnimEncoderAdd(animation->encoder, &picture, milliseconds(animation), &config);
    WebPPictureFree(&picture);
    animation->frames++;
    return added || encoder_failed(animation, problem);
}

bool animation_close(Animation *animation, Problem *problem) {
    WebPData data = {0};
    if (animation->encoder && !problem->found) {
        if (WebPAnimEncoderAdd(animation->encoder, NULL, milliseconds(animation), NULL) &&
            WebPAnimEncoderAssemble(animation->encoder, &data)) {
            fwrite(data.bytes, 1, data.size, animation->output.file);
        } else {
            encoder_failed(animation, problem);
        }
    }
    WebPDataClear(&data);
    WebPAnimEncoderDelete(animation->encoder);
    return output_close(&animation->output, problem);
}
