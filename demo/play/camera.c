#include "demo/play/camera.h"

#include "demo/base/vector.h"

/* Lengths are in metres. */
static const double BALL_RADIUS = 0.11; /* kept clear around the camera: more than its near plane needs */
static const double NEAR_PLANE = 0.05;
static const double FAR_PLANE = 700;
static const double SHADOW_REACH = 34;
static const double FIRST_ARM = 5, SHORTEST_ARM = 1.5, LONGEST_ARM = 30, ZOOM_PER_NOTCH = 0.88;
static const double FIRST_PITCH = -0.28, STEEPEST_PITCH = 1.5;
static const double EASE_SECONDS = 0.15; /* in following up, and in backing away once there is room */
static const double FIELD_OF_VIEW = 62;
static const int32_t BULLET_CHARACTER_GROUP = 32;

void camera_open(Camera *camera, Stage *stage, size_t character) {
    const amble_state state = stage_character(stage, character);
    *camera = (Camera){.up = state.up,
                       .heading = state.facing,
                       .pitch = FIRST_PITCH,
                       .wanted_arm = FIRST_ARM,
                       .arm = FIRST_ARM};
    amble_shape_def ball = amble_default_shape_def(AMBLE_SHAPE_SPHERE);
    ball.radius = BALL_RADIUS * stage->scene->units_per_metre;
    amble_sim_create_shape(stage->sim, &ball, &camera->ball);
}

void camera_look(Camera *camera, const Input *input) {
    camera->heading = vec_turn(camera->heading, camera->up, input->yaw);
    camera->pitch = fmax(-STEEPEST_PITCH, fmin(STEEPEST_PITCH, camera->pitch + input->pitch));
    camera->first_person ^= input->pressed[BUTTON_VIEW];
    if (overlay_has_pointer()) return;
    const double arm = camera->wanted_arm * pow(ZOOM_PER_NOTCH, input->pointer.wheel);
    camera->wanted_arm = fmax(SHORTEST_ARM, fmin(LONGEST_ARM, arm));
}

void camera_ride(Camera *camera, const amble_state *before, const amble_state *after) {
    camera->last_turn = vec_angle_about(vec_level(before->facing, after->up), after->facing, after->up);
    camera->heading = vec_turn(camera->heading, camera->up, camera->last_turn);
}

static amble_vec3 pitched(const Camera *camera, amble_vec3 heading) {
    return vec_along(vec_scale(heading, cos(camera->pitch)), camera->up, sin(camera->pitch));
}

amble_vec3 camera_forward(const Camera *camera) { return pitched(camera, camera->heading); }

static void follow_up(Camera *camera, amble_vec3 up, double ease) {
    const amble_vec3 toward = vec_level(up, camera->up);
    const double angle = atan2(vec_dot(up, toward), vec_dot(up, camera->up)) * ease;
    camera->up = vec_unit_or(vec_along(vec_scale(camera->up, cos(angle)), toward, sin(angle)), up);
    camera->heading = vec_level(camera->heading, camera->up);
}

/* How far back from `eye` the camera can go, up to `most`. */
static double room_behind(const Camera *camera, Stage *stage, amble_vec3 eye, amble_vec3 forward,
                          double most) {
    amble_query_filter filter = amble_default_query_filter();
    filter.mask = ~BULLET_CHARACTER_GROUP;
    AMBLE_SIZED(amble_hit, hit);
    const amble_result result = amble_sim_sweep(stage->sim, camera->ball, (amble_quat){0, 0, 0, 1}, eye,
                                                vec_along(eye, forward, -most), &filter, &hit);
    return result.code == AMBLE_OK ? hit.distance : most;
}

View camera_view(Camera *camera, Stage *stage, size_t character, double blend, double seconds) {
    const double metre = stage->scene->units_per_metre;
    const double ease = 1 - exp(-seconds / EASE_SECONDS);
    AMBLE_SIZED(amble_view, pose);
    amble_character_get_view(stage->world, stage->characters[character].id, blend, &pose);
    follow_up(camera, pose.up, ease);
    const amble_vec3 forward =
        pitched(camera, vec_turn(camera->heading, camera->up, (blend - 1) * camera->last_turn));
    const double wanted = camera->first_person ? 0 : camera->wanted_arm;
    const double room = room_behind(camera, stage, pose.eye, forward, wanted * metre) / metre;
    camera->arm = fmin(room, camera->arm + (room - camera->arm) * ease);
    return (View){.eye = vec_along(pose.eye, forward, -camera->arm * metre),
                  .forward = forward,
                  .up = camera->up,
                  .field_of_view = FIELD_OF_VIEW,
                  .near = NEAR_PLANE * metre,
                  .far = FAR_PLANE * metre,
                  .focus = vec_along(pose.position, camera->heading, SHADOW_REACH / 2 * metre),
                  .reach = SHADOW_REACH * metre};
}
