/* Swings the limbs of a character whose body has some. They are only for show. */
#include "session.h"

/* As shares of the height: the way that two steps cover, and the speed of a full swing, in a second. */
#define STRIDE_HEIGHTS 0.85
#define BRISK_HEIGHTS 0.75
/* Radians to either side. */
#define FULL_SWING 0.45

/* The share of a stride between one body and the next, so that a crowd does not march. */
#define OUT_OF_STEP 0.382

enum { MAX_LIMBS = 16, BASE_COORDINATES = 7 };

amble_result figure_read(session *s, int body, figure *made) {
    *made = (figure){.phase = fmod(body * OUT_OF_STEP, 1)};
    const int links = scenery_link_count(s, body);
    for (int link = 0; link < links; link++) {
        rb_dynamics dynamics;
        rb_joint joint;
        if (!robotics_read_dynamics(&s->api, body, link, &dynamics) || dynamics.mass != 0 ||
            !s->api.GetJointInfo(s->api.client, body, link, &joint) ||
            (joint.type != RB_FIXED && joint.type != RB_REVOLUTE) || links > MAX_LIMBS)
            return amb_fail(
                AMBLE_UNSUPPORTED,
                "a character's body may have no links but for 16 without mass, on fixed or revolute joints");
        made->limbs += joint.type == RB_REVOLUTE;
    }
    return amb_ok();
}

void figure_update(session *s, amb_body *body) {
    AMBLE_SIZED(amble_state, state);
    if (!body->figure.limbs || amble_character_get_state(s->world, body->character, &state).code != AMBLE_OK)
        return;
    const double pace = state.ground.state == AMBLE_WALKABLE ? length(state.own_velocity) / state.height : 0;
    body->figure.reach = FULL_SWING * lesser(pace / BRISK_HEIGHTS, 1);
    if (s->ticking) body->figure.phase = fmod(body->figure.phase + pace * s->seconds / STRIDE_HEIGHTS, 1);
}

void figure_pose(const robotics *api, const figure *f, rb_command command) {
    if (!f->limbs) return;
    double coordinates[BASE_COORDINATES + MAX_LIMBS] = {0};
    int given[BASE_COORDINATES + MAX_LIMBS] = {0};
    const double angle = f->reach * amble_sin(360 * AMB_RADIANS_PER_DEGREE * f->phase);
    for (int i = BASE_COORDINATES; i < BASE_COORDINATES + f->limbs; i++) {
        coordinates[i] = angle;
        given[i] = 1;
    }
    api->CreatePoseCommandSetQ(command, BASE_COORDINATES + f->limbs, coordinates, given);
}
