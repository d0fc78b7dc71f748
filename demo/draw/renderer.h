/* Draws props with OpenGL 3.3, into the current framebuffer. What it makes ends with the context. */
#ifndef DEMO_RENDERER_H
#define DEMO_RENDERER_H

#include "demo/draw/props.h"
#include "demo/draw/shaders.h"

typedef struct Renderer {
    GLuint programs[SHADER_OVERLAY];
    GLuint props_array, marks_array, marks_buffer;
    GLuint shadow_map, shadow_target;
    int shadow_size;
    amble_vec3 up, sun;
    double metre;
} Renderer;

bool renderer_open(Renderer *renderer, const Scene *scene, const Props *props, int shadow_size,
                   Problem *problem);
void renderer_draw(const Renderer *renderer, const Props *props, const View *view);

/* Unlit GL_LINES or GL_TRIANGLES, which show faintly where they are hidden. */
void renderer_mark(const Renderer *renderer, const Vertices *marks, GLenum primitive, const View *view);

/* Writes the current framebuffer as a PNG file. */
bool save_picture(const char *path, int width, int height, Problem *problem);

#endif
