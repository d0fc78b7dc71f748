/* The host's bodies that follow a character, and that nothing meets. */
#include "commands.h"

static void set_solid(session *s, int id, bool solid) {
    int first = RB_BASE, last = RB_BASE;
    if (links_named(s, id, ALL_LINKS, &first, &last).code != AMBLE_OK) return;
    for (int link = first; link <= last; link++) scenery_set_solid(s, object_of(id, link), solid);
}

void attachments_follow(session *s, const amb_body *body) {
    const robotics *api = &s->api;
    const amb_body_state *state = &body->state;
    const amb_pose feet = {along(state->centre, state->up, -state->height / 2), state->facing,
                           cross(state->up, state->facing), state->up};
    const triple velocity = to_array(state->velocity), spin = to_array(body->spin);
    for (size_t i = 0; i < body->attachments.count; i++) {
        const attachment *a = &body->attachments.items[i];
        const amb_pose pose = pose_to_world(&feet, &a->offset);
        const amble_quat turn = rotation_from_axes(pose.x, pose.z);
        rb_command order = api->CreatePoseCommandInit(api->client, a->id);
        api->CreatePoseCommandSetBasePosition(order, XYZ(pose.origin));
        api->CreatePoseCommandSetBaseOrientation(order, XYZ(turn), turn.w);
        api->CreatePoseCommandSetBaseLinearVelocity(order, velocity.at);
        api->CreatePoseCommandSetBaseAngularVelocity(order, spin.at);
        robotics_run(api, order);
    }
}

void attachments_forget(session *s, int id) {
    scenery *slot = &s->bodies.items[id];
    amb_body *wearer = slot->wearer;
    for (size_t i = 0; wearer && i < wearer->attachments.count; i++)
        if (wearer->attachments.items[i].id == id)
            wearer->attachments.items[i] = wearer->attachments.items[--wearer->attachments.count];
    slot->wearer = NULL;
}

void attachments_release(session *s, amb_body *body, bool restore) {
    while (body->attachments.count) {
        const int id = body->attachments.items[0].id;
        attachments_forget(s, id);
        if (restore) set_solid(s, id, true);
    }
}

static amble_result attach(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    amb_body *body = body_in(s, row);
    int first = RB_BASE, last = RB_BASE;
    AMB_TRY(links_named(s, row[1], RB_BASE, &first, &last));
    const int id = (int)row[1];
    const amb_pose offset = frame_of(row + 2, row + 5);
    AMB_REQUIRE(is_sane_pose(&offset), "the orientation must not be zero");
    scenery *slot = scenery_slot(s, id);
    if (!slot || !RESERVE(body->attachments, body->attachments.count + 1)) return amb_no_memory();
    AMB_REQUIRE(!slot->character, "a character cannot be attached");
    attachments_forget(s, id);
    slot->wearer = body;
    body->attachments.items[body->attachments.count++] = (attachment){id, offset};
    set_solid(s, id, false);
    attachments_follow(s, body);
    return amb_ok();
}

static amble_result detach(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    if (!is_whole(row[1], 0, (double)s->bodies.count - 1) ||
        s->bodies.items[(int)row[1]].wearer != body_in(s, row))
        return amb_fail(AMBLE_NOT_FOUND, "that body is not attached to this character");
    attachments_forget(s, (int)row[1]);
    set_solid(s, (int)row[1], true);
    return amb_ok();
}

static amble_result list_attachments(session *s, const double *row) {
    (void)row;
    for (size_t id = 0; id < s->bodies.count; id++)
        if (s->bodies.items[id].wearer) AMB_TRY(REPLY(s, (double)id, s->bodies.items[id].wearer->id));
    return amb_ok();
}

const command attachment_commands[] = {{"attach", attach, 9, ONE_ROW, NULL},
                                       {"detach", detach, 2, ONE_ROW, NULL},
                                       {"attachments", list_attachments, 0, ONE_ROW, NULL},
                                       {0}};
