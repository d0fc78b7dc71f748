#include "demo/draw/renderer.h"

#include "demo/base/files.h"
#include "demo/base/vector.h"

#include <stb_image_write.h>

static const amble_vec3 HORIZON_COLOUR = {0.82, 0.89, 0.96};
static const double SHADOW_DEPTH = 4; /* times the reach, each way, so that tall things far off still cast */
static const double FOG_SHARE = 0.4;  /* of the distance to the far plane */
static const float HIDDEN_MARK_OPACITY = 0.3F, HIDDEN_SUBJECT_OPACITY = 0.2F;

static void set_matrix(GLuint program, const char *name, mat4s matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix.raw[0]);
}

static void set_vector(GLuint program, const char *name, amble_vec3 v) {
    glUniform3f(glGetUniformLocation(program, name), (float)v.x, (float)v.y, (float)v.z);
}

static void set_number(GLuint program, const char *name, double number) {
    glUniform1f(glGetUniformLocation(program, name), (float)number);
}

/* Leaves the new array and its buffer bound. */
static GLuint make_vertex_array(GLuint *buffer) {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glGenBuffers(1, buffer);
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, *buffer);
    const size_t offsets[] = {offsetof(Vertex, position), offsetof(Vertex, normal), offsetof(Vertex, colour)};
    for (GLuint i = 0; i < COUNT_OF(offsets); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              (void *)offsets[i]); // NOLINT(*-int-to-ptr)
    }
    return array;
}

static void upload(const Vertices *vertices, GLenum usage) {
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->count * sizeof(Vertex)), vertices->items, usage);
}

static GLuint current_framebuffer(void) {
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    return (GLuint)target;
}

static void make_shadow_map(Renderer *renderer) {
    const GLuint screen = current_framebuffer();
    glGenTextures(1, &renderer->shadow_map);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, renderer->shadow_size, renderer->shadow_size, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &renderer->shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, screen);
}

bool renderer_open(Renderer *renderer, const Scene *scene, const Props *props, int shadow_size,
                   Problem *problem) {
    const amble_vec3 east = vec_level(vec(1, 0, 0), scene->up);
    const amble_vec3 sun = vec_along(vec_turn(east, scene->up, -0.7), scene->up, 1.15);
    *renderer = (Renderer){.shadow_size = shadow_size,
                           .up = scene->up,
                           .sun = vec_unit_or(sun, scene->up),
                           .metre = scene->units_per_metre};
    for (size_t i = 0; i < COUNT_OF(renderer->programs); i++) {
        renderer->programs[i] = shader_program((Shader)i);
        if (!renderer->programs[i]) return fail(problem, "this OpenGL driver cannot compile the shaders");
    }
    GLuint buffer = 0;
    renderer->props_array = make_vertex_array(&buffer);
    upload(&props->vertices, GL_STATIC_DRAW);
    renderer->marks_array = make_vertex_array(&renderer->marks_buffer);
    make_shadow_map(renderer);
    return glGetError() == GL_NO_ERROR || fail(problem, "OpenGL has no room for this scene");
}

/* Scenery is all that is solid but the subject. */
typedef enum Pass { PASS_SHADOW, PASS_SCENERY, PASS_OUTLINE, PASS_SUBJECT, PASS_CLEAR } Pass;

static bool is_drawn_in(const Piece *piece, Pass pass) {
    if (piece->tint.w < 1) return pass == PASS_CLEAR;
    if (pass == PASS_SHADOW || piece->role == PIECE_SHADOW) return pass == PASS_SHADOW;
    return piece->role == PIECE_SUBJECT ? pass == PASS_OUTLINE || pass == PASS_SUBJECT : pass == PASS_SCENERY;
}

static void draw_pieces(const Renderer *renderer, Shader shader, const Props *props, const View *view,
                        Pass pass) {
    const GLuint program = renderer->programs[shader];
    const GLint model = glGetUniformLocation(program, "model");
    const GLint tint = glGetUniformLocation(program, "tint");
    const GLint cut = glGetUniformLocation(program, "cut");
    const GLint grid_shift = glGetUniformLocation(program, "grid_shift");
    const GLint grid_strength = glGetUniformLocation(program, "grid_strength");
    const vec4s cutting = glms_vec4(to_floats(renderer->up), (float)view->cut_height), whole = {{0, 0, 0, 1}};
    glUseProgram(program);
    glEnable(GL_CLIP_DISTANCE0);
    for (size_t i = 0; i < props->pieces.count; i++) {
        const Piece *piece = &props->pieces.items[i];
        if (!is_drawn_in(piece, pass)) continue;
        glUniformMatrix4fv(model, 1, GL_FALSE, piece->model.raw[0]);
        glUniform4f(tint, piece->tint.x, piece->tint.y, piece->tint.z,
                    pass == PASS_OUTLINE ? HIDDEN_SUBJECT_OPACITY : piece->tint.w);
        glUniform4fv(cut, 1, view->has_cut && piece->role == PIECE_LEVEL ? cutting.raw : whole.raw);
        glUniform3fv(grid_shift, 1, piece->grid_shift.raw);
        glUniform1f(grid_strength, piece->role == PIECE_LEVEL ? 1.0F : 0.0F);
        glDrawArrays(GL_TRIANGLES, (GLint)piece->span.first, (GLsizei)piece->span.count);
    }
    glDisable(GL_CLIP_DISTANCE0);
}

static mat4s sun_camera(const Renderer *renderer, const View *view) {
    const mat4s turn =
        glms_look(glms_vec3_zero(), to_floats(vec_scale(renderer->sun, -1)), to_floats(renderer->up));
    const vec3s centre = glms_mat4_mulv3(turn, to_floats(view->focus), 1);
    const float reach = (float)view->reach;
    const float depth = (float)(SHADOW_DEPTH * view->reach);
    /* Moving by whole texels keeps the edges of shadows from crawling. */
    const float texel = 2 * reach / (float)renderer->shadow_size;
    const float x = roundf(centre.x / texel) * texel;
    const float y = roundf(centre.y / texel) * texel;
    return glms_mat4_mul(
        glms_ortho(x - reach, x + reach, y - reach, y + reach, -centre.z - depth, -centre.z + depth), turn);
}

static void draw_shadows(const Renderer *renderer, const Props *props, const View *view, mat4s camera) {
    const GLuint program = renderer->programs[SHADER_SHADOW];
    const GLuint screen = current_framebuffer();
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_target);
    glViewport(0, 0, renderer->shadow_size, renderer->shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(program);
    set_matrix(program, "camera", camera);
    draw_pieces(renderer, SHADER_SHADOW, props, view, PASS_SHADOW);
    glBindFramebuffer(GL_FRAMEBUFFER, screen);
}

static void draw_sky(const Renderer *renderer, const View *view) {
    const GLuint program = renderer->programs[SHADER_SKY];
    View from_origin = *view;
    from_origin.eye = vec(0, 0, 0);
    glUseProgram(program);
    set_matrix(program, "screen_to_ray", glms_mat4_inv(view_matrix(&from_origin)));
    set_vector(program, "up", renderer->up);
    set_vector(program, "horizon", HORIZON_COLOUR);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* Its hidden parts go first, or it would show through itself. */
static void draw_subject(const Renderer *renderer, const Props *props, const View *view) {
    glUseProgram(renderer->programs[SHADER_FLAT]);
    set_matrix(renderer->programs[SHADER_FLAT], "camera", view_matrix(view));
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GREATER);
    draw_pieces(renderer, SHADER_FLAT, props, view, PASS_OUTLINE);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    draw_pieces(renderer, SHADER_LIT, props, view, PASS_SUBJECT);
}

void renderer_draw(const Renderer *renderer, const Props *props, const View *view) {
    const GLuint program = renderer->programs[SHADER_LIT];
    const mat4s sun = sun_camera(renderer, view);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glBindVertexArray(renderer->props_array);
    draw_shadows(renderer, props, view, sun);

    glViewport(0, 0, view->width, view->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glUseProgram(program);
    set_matrix(program, "camera", view_matrix(view));
    set_matrix(program, "sun_camera", sun);
    set_vector(program, "eye", view->eye);
    set_vector(program, "up", renderer->up);
    set_vector(program, "sun", renderer->sun);
    set_vector(program, "horizon", HORIZON_COLOUR);
    set_number(program, "metre", renderer->metre);
    set_number(program, "shadow_texel", 2 * view->reach / renderer->shadow_size);
    set_number(program, "fog_distance", FOG_SHARE * view->far);
    draw_pieces(renderer, SHADER_LIT, props, view, PASS_SCENERY);
    draw_sky(renderer, view);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_subject(renderer, props, view);
    glDepthMask(GL_FALSE);
    glEnable(GL_POLYGON_OFFSET_FILL); /* a volume that just fills its container goes behind the walls */
    glPolygonOffset(1, 4);
    draw_pieces(renderer, SHADER_LIT, props, view, PASS_CLEAR);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void renderer_mark(const Renderer *renderer, const Vertices *marks, GLenum primitive, const View *view) {
    const GLuint program = renderer->programs[SHADER_FLAT];
    glBindVertexArray(renderer->marks_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->marks_buffer);
    upload(marks, GL_STREAM_DRAW);
    glUseProgram(program);
    set_matrix(program, "model", glms_mat4_identity());
    glUniform4f(glGetUniformLocation(program, "cut"), 0, 0, 0, 1);
    set_matrix(program, "camera", view_matrix(view));
    for (int in_front = 0; in_front < 2; in_front++) {
        glDepthFunc(in_front ? GL_LEQUAL : GL_GREATER);
        glUniform4f(glGetUniformLocation(program, "tint"), 1, 1, 1, in_front ? 1 : HIDDEN_MARK_OPACITY);
        glDrawArrays(primitive, 0, (GLsizei)marks->count);
    }
}

static void write_bytes(void *file, void *bytes, int size) { fwrite(bytes, 1, (size_t)size, file); }

bool save_picture(const char *path, int width, int height, Problem *problem) {
    enum { CHANNELS = 3 };
    Output output;
    if (!output_open(&output, path, problem)) return false;
    void *pixels = arena_array(&output.arena, (size_t)width * (size_t)height, CHANNELS);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    if (glGetError() != GL_NO_ERROR || !stbi_write_png_to_func(write_bytes, output.file, width, height,
                                                               CHANNELS, pixels, width * CHANNELS)) {
        fail(problem, "%s: the picture could not be made", path);
    }
    return output_close(&output, problem);
}
