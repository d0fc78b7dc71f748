#include "demo/play/camera.h"

#include "demo/base/vector.h"

/* Lengths are in metres. */
static const double BALL_RADIUS = 0.11; /* kept clear around the camera: more than its near plane needs */
static const double NEAR_PLANE = 0.05;
static const double FAR_PLANE = 700;
static const double SHADOW_REACH = 26;
static const double FIRST_ARM = 4.5, SHORTEST_ARM = 1.5, LONGEST_ARM = 30, ZOOM_PER_NOTCH = 0.88;
static const double FIRST_PITCH = -0.28, STEEPEST_PITCH = 1.5;
static const double EASE_SECONDS = 0.15; /* in following up, and in backing away once there is room */
static const double FIELD_OF_VIEW = 62;
static const double PIVOT_DEPTH_SHARE = 0.25; /* of the height, below the eye, so that the feet show too */
static const double ROOMY_ARM = 1.9;          /* with less room than this, it swings round to find more */
static const double CRAMPED_ARM = 1;          /* and with less than this it does so at once */
static const double SWING_STEP = 0.2, WIDEST_SWING = 1.7, YAW_COST = 2.5; /* radians */
static const double SHORTEST_ARM_OUTSIDE = 0.45;
static const double CHASE_SECONDS = 0.7;

void camera_open(Camera *camera, Stage *stage, size_t character) {
    const amble_state state = stage_character(stage, character);
    *camera = (Camera){.up = state.up,
                       .heading = state.facing,
                       .pitch = FIRST_PITCH,
                       .wanted_arm = FIRST_ARM,
                       .arm = FIRST_ARM,
                       .pivot_depth = PIVOT_DEPTH_SHARE * state.height,
                       .teleports = stage->characters[character].teleports};
    amble_shape_def ball = amble_default_shape_def(AMBLE_SHAPE_SPHERE);
    ball.radius = BALL_RADIUS * stage->scene->units_per_metre;
    amble_sim_create_shape(stage->sim, &ball, &camera->ball);
}

void camera_aim(Camera *camera, amble_vec3 up, amble_vec3 facing) {
    camera->up = up;
    camera->heading = vec_level(facing, up);
    camera->pitch = FIRST_PITCH;
    camera->swing = (Swing){0};
}

void camera_look(Camera *camera, const Input *input) {
    camera->heading = vec_turn(camera->heading, camera->up, input->yaw);
    camera->chase_angle += input->yaw;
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

void camera_start_chase(Camera *camera, double angle, double arm_metres) {
    camera->chase_angle = angle;
    camera->heading = vec_turn(camera->heading, camera->up, angle);
    camera->arm = camera->wanted_arm = arm_metres;
}

void camera_chase(Camera *camera, const Stage *stage, size_t character) {
    const amble_state state = stage_character(stage, character);
    const bool cuts = camera->teleports != stage->characters[character].teleports;
    camera->teleports = stage->characters[character].teleports;
    if (cuts) {
        camera->up = state.up;
        camera->heading = vec_level(camera->heading, state.up);
        camera->arm = camera->wanted_arm;
        camera->swing = (Swing){0};
    }
    const amble_vec3 wanted = vec_turn(vec_level(state.facing, camera->up), camera->up, camera->chase_angle);
    const double angle = vec_angle_about(camera->heading, wanted, camera->up);
    camera->last_turn = cuts ? 0 : angle * (1 - exp(-1 / (CHASE_SECONDS * stage->scene->rate)));
    camera->heading = vec_turn(camera->heading, camera->up, cuts ? angle : camera->last_turn);
}

static amble_vec3 pitched(const Camera *camera, amble_vec3 heading, Swing swing) {
    const double pitch = fmax(-STEEPEST_PITCH, fmin(STEEPEST_PITCH, camera->pitch + swing.pitch));
    return vec_along(vec_scale(vec_turn(heading, camera->up, swing.yaw), cos(pitch)), camera->up, sin(pitch));
}

amble_vec3 camera_forward(const Camera *camera) { return pitched(camera, camera->heading, (Swing){0}); }

static void follow_up(Camera *camera, amble_vec3 up, double ease) {
    const amble_vec3 toward = vec_level(up, camera->up);
    const double angle = atan2(vec_dot(up, toward), vec_dot(up, camera->up)) * ease;
    camera->up = vec_unit_or(vec_along(vec_scale(camera->up, cos(angle)), toward, sin(angle)), up);
    camera->heading = vec_level(camera->heading, camera->up);
}

/* The arm that the camera is on. */
typedef struct Boom {
    const Camera *camera;
    const Stage *stage;
    amble_vec3 pivot, heading;
} Boom;

/* How many metres back from the pivot the camera can go, up to `most`. */
static double room_behind(const Boom *boom, Swing swing, double most) {
    const double metre = boom->stage->scene->units_per_metre;
    const amble_vec3 end = vec_along(boom->pivot, pitched(boom->camera, boom->heading, swing), -most * metre);
    amble_query_filter filter = amble_default_query_filter();
    filter.mask = ~BULLET_CHARACTER_GROUP;
    AMBLE_SIZED(amble_hit, hit);
    const amble_result result = amble_sim_sweep(boom->stage->sim, boom->camera->ball,
                                                (amble_quat){0, 0, 0, 1}, boom->pivot, end, &filter, &hit);
    return result.code == AMBLE_OK ? hit.distance / metre : most;
}

/* 0, -1, 1, -2 and so on. With small swings tried first, most others need no sweep. */
static int outward(int index) { return index % 2 ? -(index + 1) / 2 : index / 2; }

/* The least swing that gives `needed` room, or else the one that gives most: up a wall, or down to the level
 * of a tunnel. Swinging sideways costs more, as the controls do not turn with it. Distance from the present
 * swing counts too, or the camera would flit between two that are as good. */
static Swing find_swing(const Boom *boom, double needed) {
    const int steps = (int)(WIDEST_SWING / SWING_STEP);
    const Swing present = boom->camera->swing;
    Swing best = {0};
    double best_room = room_behind(boom, best, needed), best_cost = 0;
    for (int i = 0; i <= 2 * steps; i++) {
        for (int j = 0; j <= 2 * steps; j++) {
            const Swing swing = {outward(i) * SWING_STEP, outward(j) * SWING_STEP};
            const double cost = hypot(YAW_COST * swing.yaw, swing.pitch) +
                                hypot(swing.yaw - present.yaw, swing.pitch - present.pitch) / 2;
            if (best_room >= needed && cost >= best_cost) continue;
            const double room = room_behind(boom, swing, needed);
            if (room < needed && room <= best_room) continue;
            best = swing;
            best_room = room;
            best_cost = cost;
        }
    }
    return best;
}

static Swing next_swing(const Boom *boom, double ease) {
    const Swing from = boom->camera->swing, to = find_swing(boom, fmin(ROOMY_ARM, boom->camera->wanted_arm));
    const Swing eased = {from.yaw + (to.yaw - from.yaw) * ease, from.pitch + (to.pitch - from.pitch) * ease};
    return room_behind(boom, eased, CRAMPED_ARM) < CRAMPED_ARM ? to : eased;
}

View camera_view(Camera *camera, Stage *stage, size_t character, double blend, double seconds) {
    const double metre = stage->scene->units_per_metre;
    const double ease = 1 - exp(-seconds / EASE_SECONDS);
    AMBLE_SIZED(amble_view, pose);
    amble_character_get_view(stage->world, stage->characters[character].id, blend, &pose);
    follow_up(camera, pose.up, ease);
    const double depth = PIVOT_DEPTH_SHARE * stage_character(stage, character).height;
    camera->pivot_depth =
        camera->first_person ? 0 : camera->pivot_depth + (depth - camera->pivot_depth) * ease;
    const Boom boom = {camera, stage, vec_along(pose.eye, pose.up, -camera->pivot_depth),
                       vec_turn(camera->heading, camera->up, (blend - 1) * camera->last_turn)};
    camera->swing = camera->first_person ? (Swing){0} : next_swing(&boom, ease);
    const double room = room_behind(&boom, camera->swing, camera->first_person ? 0 : camera->wanted_arm);
    camera->arm = fmin(room, fmax(CRAMPED_ARM, camera->arm + (room - camera->arm) * ease));
    const amble_vec3 forward = pitched(camera, boom.heading, camera->swing);
    return (View){.eye = vec_along(boom.pivot, forward, -camera->arm * metre),
                  .forward = forward,
                  .up = camera->up,
                  .field_of_view = FIELD_OF_VIEW,
                  .near = NEAR_PLANE * metre,
                  .far = FAR_PLANE * metre,
                  .focus = vec_along(pose.position, camera->heading, SHADOW_REACH / 2 * metre),
                  .reach = SHADOW_REACH * metre};
}

bool camera_is_inside(const Camera *camera) { return camera->arm < SHORTEST_ARM_OUTSIDE; }
