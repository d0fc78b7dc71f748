/* Follows the server: its substeps, and the bodies that come and go. */
#include "session.h"

bool reserve_items(void *items_pointer, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted <= *capacity) return true;
    size_t room = wanted > 2 * *capacity ? wanted : 2 * *capacity;
    void *items = NULL;
    memcpy((void *)&items, items_pointer, sizeof items);
    items = realloc(items, room * item_size);
    if (!items) return false;
    memcpy(items_pointer, (const void *)&items, sizeof items);
    *capacity = room;
    return true;
}

static rb_parameters read_parameters(session *s) {
    rb_parameters parameters = {0};
    rb_status status = robotics_run(&s->api, s->api.InitRequestPhysicsParamCommand(s->api.client));
    s->api.GetStatusPhysicsSimulationParameters(status, &parameters);
    s->gravity = from_array(parameters.gravity);
    return parameters;
}

static amble_vec3 begin(void *self, amble_world *world, double seconds) {
    (void)seconds;
    session *s = self;
    if (!s->ticking) read_parameters(s);
    /* Bullet announces neither a teleport nor new heights, so every character has to look again. */
    amb_world_changed(world, NULL);
    return s->gravity;
}

static const amb_backend backend = {.begin = begin,
                                    .gather = query_gather,
                                    .find_object = query_object,
                                    .contacts = query_contacts,
                                    .ray = query_ray,
                                    .inverse_effective_mass = pushes_inverse_effective_mass,
                                    .speed_at = pushes_speed_at,
                                    .push = pushes_add,
                                    .objects_ahead = pushes_objects_ahead,
                                    .create_body = body_create,
                                    .enable_body = body_enable,
                                    .destroy_body = body_destroy,
                                    .read_body = body_read,
                                    .write_body = body_write};

amble_result session_start_world(session *s, double units_per_metre) {
    amble_world_def def = amble_default_world_def();
    def.units_per_metre = units_per_metre;
    amble_world *world = NULL;
    amble_result result = amb_world_create(&def, &world);
    if (result.code != AMBLE_OK) return result;
    amb_world_attach(world, &backend, s);
    amble_world_destroy(s->world);
    s->world = world;
    s->units_per_metre = units_per_metre;
    return result;
}

void session_before_substep(session *s) {
    rb_parameters parameters = read_parameters(s);
    bool new_step = parameters.clock != s->clock;
    s->clock = parameters.clock;
    s->step_seconds = parameters.step;
    s->seconds = parameters.substeps > 0 ? parameters.step / parameters.substeps : parameters.step;
    s->new_step = new_step;
    s->epoch++;
    if (new_step) s->host_epoch = s->epoch;
    pushes_apply(s, new_step);
    trips_steer(s);
    for (size_t id = 0; id < s->bodies.count; id++)
        if (s->bodies.items[id].character) body_before_substep(s, s->bodies.items[id].character, new_step);
}

/* Characters move here, where Bullet runs its actions, so that when a step ends they agree with the lifts
 * and crates that moved in it. */
void session_after_substep(session *s) {
    s->time += s->seconds;
    s->epoch++;
    for (size_t id = 0; id < s->bodies.count; id++)
        if (s->bodies.items[id].character) body_after_substep(s, s->bodies.items[id].character);
    s->ticking = true;
    amb_world_tick(s->world, s->seconds, true);
    s->ticking = false;
}

static void drop_body(session *s, int id) {
    scenery *body = &s->bodies.items[id];
    if (body->character) {
        body->character->gone = true;
        trips_forget(s, body->character);
        amble_character_destroy(s->world, body->character->character);
        surveys_free_unused(s);
    }
    scenery_forget(body);
    body->serial++;
    body->avoided = false;
    body->track = (track){0};
    pushes_forget(s, id);
    surfaces_forget(s, id);
    attachments_forget(s, id, false);
}

static void follow_removal(session *s, int id) {
    for (size_t other = 0; other < s->bodies.count; other++) {
        amb_body *character = s->bodies.items[other].character;
        if (character) filters_forget(s, character, character->id == id ? -1 : id);
    }
    if ((size_t)id >= s->bodies.count) return;
    if (s->bodies.items[id].character) attachments_release(s, s->bodies.items[id].character, true);
    attachments_forget(s, id, true);
    drop_body(s, id);
}

/* Sends Bullet no command, as its world may be gone. */
static void drop_everything(session *s) {
    for (size_t id = 0; id < s->bodies.count; id++) drop_body(s, (int)id);
}

/* Null for a body that the plugin has not met. */
static scenery *subject_of(session *s, const rb_notification *notification) {
    int id = notification->detail.about.body;
    return id >= 0 && (size_t)id < s->bodies.count ? &s->bodies.items[id] : NULL;
}

void session_notify(session *s, const rb_notification *notification) {
    scenery *body = NULL;
    switch (notification->type) {
    case RB_RESET:
        drop_everything(s);
        s->resets++;
        s->probes.count = 0;
        s->clock = -1;
        s->unsteered = 0;
        s->joints_stale = true;
        break;
    case RB_BODY_ADDED: s->joints_stale = true; break;
    case RB_BODY_REMOVED: follow_removal(s, notification->detail.about.body); break;
    case RB_DYNAMICS_CHANGED:
        body = subject_of(s, notification);
        if (body) scenery_forget(body);
        if (body && body->character) body->character->dynamics_changed = true;
        if (body && !body->character) scenery_keep_unsolid(s, notification->detail.about.body);
        break;
    case RB_MOVED:
        body = subject_of(s, notification);
        if (body && body->character)
            body->character->left_at = from_array(notification->detail.about.position);
        break;
    default: break;
    }
}

void session_free(session *s) {
    drop_everything(s);
    amble_navigator_destroy(s->navigator);
    amble_world_destroy(s->world);
    free((void *)s->surveys.items);
    free(s->obstacles.items);
    free(s->bodies.items);
    free(s->nearby.items);
    free(s->probes.items);
    free(s->hits.items);
    free(s->answers.items);
    free(s->points.items);
    free(s->ray_hits.items);
    free(s->surfaces.items);
    free(s->pushes.items);
    free(s->pressing.items);
    free(s->request.items);
    free(s->reply.items);
    free(s);
}
