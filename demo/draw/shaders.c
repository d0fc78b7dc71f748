#include "demo/draw/shaders.h"

#include <stdio.h>

#define GLSL(...) "#version 330 core\n" #__VA_ARGS__

// clang-format off
static const char WORLD_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec3 colour;
    uniform mat4 model, camera;
    uniform vec4 tint, cut;
    out vec3 local_position, local_normal, world_position, world_normal;
    out vec4 paint;
    void main() {
        local_position = position;
        local_normal = normal;
        world_position = (model * vec4(position, 1)).xyz;
        mat3 axes = mat3(model);
        vec3 squares = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
        world_normal = axes * (normal / squares);
        gl_ClipDistance[0] = cut.w - dot(cut.xyz, world_position);
        paint = vec4(colour, 1) * tint;
        gl_Position = camera * vec4(world_position, 1);
    }
);

/* The grid is a metre's checker with lines every quarter, in the body's own axes so that it moves with it.
 * A lamp at the eye gives shape to rooms that the sun does not reach. */
static const char LIT_FRAGMENT[] = GLSL(
    in vec3 local_position, local_normal, world_position, world_normal;
    in vec4 paint;
    uniform mat4 sun_camera;
    uniform sampler2DShadow shadow_map;
    uniform vec3 eye, up, sun, horizon, grid_shift;
    uniform float metre, grid_strength, shadow_texel, fog_distance;
    out vec4 pixel;

    float grid_lines(vec2 at, float width) {
        vec2 blur = max(fwidth(at), vec2(1e-5));
        vec2 drawn = max(vec2(width), blur);
        vec2 line = clamp((drawn / 2 - abs(fract(at + 0.5) - 0.5)) / blur + 0.5, 0, 1) * width / drawn;
        return max(line.x, line.y) * (1 - smoothstep(0.15, 0.4, max(blur.x, blur.y)));
    }

    float grid() {
        vec3 p = (local_position - grid_shift) / metre;
        vec3 n = abs(local_normal);
        vec2 at = n.z * 1.2 >= max(n.x, n.y) ? p.xy : n.x > n.y * 1.01 ? p.yz : p.xz;
        vec2 side = clamp((abs(fract(at / 2 + 0.25) - 0.5) * 2 - 0.5) * 2 / max(fwidth(at), vec2(1e-5)), -1, 1);
        float checker = side.x * side.y * (1 - smoothstep(0.3, 0.8, length(fwidth(at))));
        return 0.05 * checker - 0.34 * grid_lines(at, 0.025) - 0.14 * grid_lines(at * 4, 0.045);
    }

    float sunlit(vec3 n) {
        vec3 at = (sun_camera * vec4(world_position + n * 2.5 * shadow_texel, 1)).xyz / 2 + 0.5;
        vec2 texel = 0.6 / vec2(textureSize(shadow_map, 0));
        float lit = 0;
        for (int i = 0; i < 4; i++) {
            lit += texture(shadow_map, vec3(at.xy + texel * vec2(i % 2 * 2 - 1, i / 2 * 2 - 1), at.z)) / 4;
        }
        vec3 out_from_centre = abs(at - 0.5);
        return mix(lit, 1, smoothstep(0.44, 0.5, max(out_from_centre.x, max(out_from_centre.y, out_from_centre.z))));
    }

    void main() {
        vec3 n = normalize(gl_FrontFacing ? world_normal : -world_normal);
        vec3 to_eye = normalize(eye - world_position);
        float lit = sunlit(n);
        vec3 ambient = mix(vec3(0.22, 0.2, 0.19), vec3(0.33, 0.38, 0.48), dot(n, up) / 2 + 0.5);
        float lamp = abs(dot(n, to_eye)) / (1 + pow(distance(eye, world_position) / (10 * metre), 2));
        vec3 light = ambient * (1 + 0.3 * dot(n, sun)) + vec3(0.4, 0.35, 0.28) * lamp * (1 - 0.5 * lit);
        light += vec3(0.82, 0.74, 0.6) * max(dot(n, sun), 0) * lit;
        vec3 linear = pow(paint.rgb, vec3(2.2)) * (1 + grid_strength * grid()) * light;
        linear += 0.08 * lit * pow(max(dot(n, normalize(sun + to_eye)), 0), 40);
        float fog = 1 - exp(-pow(distance(eye, world_position) / fog_distance, 2));
        pixel = vec4(mix(pow(linear, vec3(1 / 2.2)), horizon, fog), paint.a);
    }
);

static const char SHADOW_FRAGMENT[] = GLSL(void main() {});

static const char FLAT_FRAGMENT[] = GLSL(
    in vec4 paint;
    out vec4 pixel;
    void main() { pixel = paint; }
);

static const char SKY_VERTEX[] = GLSL(
    uniform mat4 screen_to_ray;
    out vec3 ray;
    void main() {
        gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 1, 1);
        ray = (screen_to_ray * vec4(gl_Position.xy, 0, 1)).xyz;
    }
);

static const char SKY_FRAGMENT[] = GLSL(
    in vec3 ray;
    uniform vec3 up, horizon;
    out vec4 pixel;
    void main() {
        pixel = vec4(mix(horizon, vec3(0.33, 0.55, 0.87), smoothstep(0, 0.55, dot(normalize(ray), up))), 1);
    }
);

static const char OVERLAY_VERTEX[] = GLSL(
    layout(location = 0) in vec2 position;
    layout(location = 1) in vec2 coordinate;
    layout(location = 2) in vec4 colour;
    uniform vec2 screen;
    out vec2 in_atlas;
    out vec4 paint;
    void main() {
        in_atlas = coordinate;
        paint = colour;
        gl_Position = vec4((position / screen * 2 - 1) * vec2(1, -1), 0, 1);
    }
);

static const char OVERLAY_FRAGMENT[] = GLSL(
    in vec2 in_atlas;
    in vec4 paint;
    uniform sampler2D atlas;
    out vec4 pixel;
    void main() { pixel = paint * texture(atlas, in_atlas); }
);
// clang-format on

static void attach(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char complaint[1024] = "";
        glGetShaderInfoLog(shader, sizeof complaint, NULL, complaint);
        fprintf(stderr, "amble: %s\n", complaint);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint shader_program(Shader shader) {
    static const char *const sources[SHADER_COUNT][2] = {
        [SHADER_LIT] = {WORLD_VERTEX, LIT_FRAGMENT},
        [SHADER_SHADOW] = {WORLD_VERTEX, SHADOW_FRAGMENT},
        [SHADER_FLAT] = {WORLD_VERTEX, FLAT_FRAGMENT},
        [SHADER_SKY] = {SKY_VERTEX, SKY_FRAGMENT},
        [SHADER_OVERLAY] = {OVERLAY_VERTEX, OVERLAY_FRAGMENT}};
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, sources[shader][0]);
    attach(program, GL_FRAGMENT_SHADER, sources[shader][1]);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked ? program : 0;
}
