#ifndef DEMO_SHADERS_H
#define DEMO_SHADERS_H

#include <epoxy/gl.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In each, attribute 0 is the position, 1 the normal or texture coordinate, and 2 the colour. */
typedef enum Shader {
    SHADER_LIT,
    SHADER_SHADOW,
    SHADER_FLAT,
    SHADER_SKY,
    SHADER_OVERLAY,
    SHADER_COUNT
} Shader;

/* Returns 0 after printing the driver's complaint. */
GLuint shader_program(Shader shader);

#ifdef __cplusplus
}
#endif

#endif
