#include "demo/draw/offscreen.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

enum { SAMPLES = 4 };

static bool make_context(void) {
    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        return false;
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static GLuint make_framebuffer(int samples, int width, int height) {
    static const GLenum layers[2][2] = {{GL_RGBA8, GL_COLOR_ATTACHMENT0},
                                        {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT}};
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        GLuint layer = 0;
        glGenRenderbuffers(1, &layer);
        glBindRenderbuffer(GL_RENDERBUFFER, layer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, layers[i][0], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, layers[i][1], GL_RENDERBUFFER, layer);
    }
    return framebuffer;
}

bool offscreen_open(Offscreen *offscreen, int width, int height, Problem *problem) {
    if (!make_context()) {
        return fail(problem,
                    "drawing needs Mesa's EGL with OpenGL 3.3 (on Debian: libegl1 and libgl1-mesa-dri)");
    }
    *offscreen = (Offscreen){.width = width, .height = height, .plain = make_framebuffer(0, width, height)};
    offscreen->antialiased = make_framebuffer(SAMPLES, width, height);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           fail(problem, "OpenGL has no room for a picture of %dx%d", width, height);
}

void offscreen_resolve(const Offscreen *offscreen) {
    const int width = offscreen->width, height = offscreen->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, offscreen->antialiased);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, offscreen->plain);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, offscreen->plain);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, offscreen->antialiased);
}
