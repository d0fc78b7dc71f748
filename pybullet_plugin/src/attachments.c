/* The host's bodies that follow a character, and that nothing meets. */
#include "commands.h"

enum { LOOK_WIDTH = 5, EVERY_SHAPE = -1 };

static void paint(const session *s, int id, int link, const double rgba[4]) {
    rb_command order = s->api.InitUpdateVisualShape2(s->api.client, id, link, EVERY_SHAPE);
    s->api.UpdateVisualShapeRGBAColor(order, rgba);
    robotics_run(&s->api, order);
}

static void show_own_look(const session *s, amb_body *body) {
    for (size_t i = 0; i < body->hidden.count; i++)
        paint(s, body->id, body->hidden.items[i].link, body->hidden.items[i].rgba);
    body->hidden.count = 0;
}

static void update_filters(session *s, int id) {
    int first = RB_BASE, last = RB_BASE;
    if (links_named(s, id, ALL_LINKS, &first, &last).code != AMBLE_OK) return;
    for (int link = first; link <= last; link++)
        scenery_set_solid(s, object_of(id, link), scenery_is_solid(s, object_of(id, link)));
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

void attachments_forget(session *s, int id, bool show) {
    scenery *slot = &s->bodies.items[id];
    amb_body *wearer = slot->wearer;
    for (size_t i = 0; wearer && i < wearer->attachments.count; i++)
        if (wearer->attachments.items[i].id == id)
            wearer->attachments.items[i] = wearer->attachments.items[--wearer->attachments.count];
    slot->wearer = NULL;
    if (show && wearer && !wearer->attachments.count) show_own_look(s, wearer);
}

void attachments_release(session *s, amb_body *body, bool restore) {
    while (body->attachments.count) {
        const int id = body->attachments.items[0].id;
        attachments_forget(s, id, false);
        if (restore) update_filters(s, id);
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
    attachments_forget(s, id, slot->wearer != body);
    slot->wearer = body;
    body->attachments.items[body->attachments.count++] = (attachment){id, offset};
    update_filters(s, id);
    attachments_follow(s, body);
    return amb_ok();
}

static amble_result detach(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    if (!is_whole(row[1], 0, (double)s->bodies.count - 1) ||
        s->bodies.items[(int)row[1]].wearer != body_in(s, row))
        return amb_fail(AMBLE_NOT_FOUND, "that body is not attached to this character");
    attachments_forget(s, (int)row[1], true);
    update_filters(s, (int)row[1]);
    return amb_ok();
}

/* The client gives each link's colour. The plugin puts them back, as only it hears of a body's removal. */
static amble_result hide(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    amb_body *body = body_in(s, row);
    const double *end = row + s->request.count;
    AMB_REQUIRE((s->request.count - 1) % LOOK_WIDTH == 0, "a look is a link and a colour of 4 numbers");
    AMB_REQUIRE(body->attachments.count > 0, "only a character with an attached body can be hidden");
    const int links = scenery_link_count(s, body->id);
    for (const double *look = row + 1; look < end; look += LOOK_WIDTH)
        AMB_REQUIRE(is_whole(look[0], RB_BASE, links - 1), "the character's body has no such link");
    if (body->hidden.count) return amb_ok();
    if (!RESERVE(body->hidden, s->request.count / LOOK_WIDTH + 1)) return amb_no_memory();
    for (const double *look = row + 1; look < end; look += LOOK_WIDTH) {
        body->hidden.items[body->hidden.count++] =
            (hidden_look){(int)look[0], {look[1], look[2], look[3], look[4]}};
        paint(s, body->id, (int)look[0], (const double[4]){0});
    }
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
                                       {"hide", hide, 1, OPEN_END, NULL},
                                       {"attachments", list_attachments, 0, ONE_ROW, NULL},
                                       {0}};
