/* A character's own body: what the controller writes to it, and what the solver and the host did to it. */
#include "session.h"

#include <float.h>

/* A multibody's rotation cannot be locked, so it gets this much inertia for each kilogram; m^2. */
#define STIFF_INERTIA 1e9
/* The host may keep floats. A difference within this share of a value is rounding. */
#define ROUNDING (4 * FLT_EPSILON)

static bool differs(amble_vec3 a, amble_vec3 b, double size) {
    return length(sub(a, b)) > ROUNDING * (length(a) + size);
}

amble_result body_create(void *self, amb_body_def *plan, amb_body **made) {
    session *s = self;
    const robotics *api = &s->api;
    amb_body body = {.id = s->adopting};
    AMB_TRY(body_shape_read(s, body.id, &body.shape));
    scenery *slot = scenery_slot(s, body.id);
    if (slot && slot->character) return amb_fail(AMBLE_BUSY, "that body is already a character's");
    *made = slot ? malloc(sizeof body) : NULL;
    if (!*made) return amb_no_memory();
    **made = body;
    scenery_forget(slot);
    slot->character = *made;
    plan->id = object_of(body.id, RB_BASE);
    plan->can_be_dynamic = true;

    rb_command command = api->InitChangeDynamicsInfo(api->client);
    api->ChangeDynamicsInfoSetLateralFriction(command, body.id, RB_BASE, 0);
    api->ChangeDynamicsInfoSetLinearDamping(command, body.id, 0);
    api->ChangeDynamicsInfoSetMaxJointVelocity(command, body.id, AMBLE_MAX_MAGNITUDE);
    robotics_run(api, command);
    return amb_ok();
}

void body_enable(void *self, amb_body *body, bool enabled) {
    body->enabled = enabled;
    if (!body->gone) filters_update(self, body);
}

/* The client made Bullet's body, and removing that is how it destroys a character. */
void body_destroy(void *self, amb_body *body) {
    session *s = self;
    s->bodies.items[body->id].character = NULL;
    free(body->rules.items);
    free(body);
}

/* Adds to the changes. Between steps only the host moves a body. */
static void look(session *s, amb_body *body, bool between_steps) {
    const robotics *api = &s->api;
    const double *pose = NULL, *motion = NULL;
    rb_status status = robotics_run(api, api->RequestActualStateCommandInit(api->client, body->id));
    if (!body->written || !robotics_read_base(api, status, &pose, &motion)) return;
    amble_vec3 centre = from_array(pose), velocity = from_array(motion);
    double size = body->state.height;
    bool moved = between_steps && differs(centre, body->centre, size) && differs(centre, body->left_at, size);
    if (moved) {
        body->changes.moved_by_host = true;
        body->changes.centre = body->centre = centre;
    }
    /* Setting a body's position also zeroes its velocity, which is not meant as a kick. */
    bool kicked = body->state.dynamic && !(moved && is_zero(velocity));
    if (kicked && differs(velocity, body->velocity, length(s->gravity) * s->seconds))
        body->changes.velocity_change = add(body->changes.velocity_change, sub(velocity, body->velocity));
    if (!moved || kicked) body->velocity = velocity;
}

/* Bullet's contacts with fixed things stand in for supports, so that a crate cannot press the body through
 * them. But they must add nothing of their own: the edge of a step being climbed would throw the character
 * up. So take back all that they did, and keep what is left out of the real supports. */
static void replace_contacts_with_supports(session *s, amb_body *body) {
    const robotics *api = &s->api;
    rb_command command = api->InitRequestContactPointInformation(api->client);
    api->SetContactFilterBodyA(command, body->id);
    robotics_run(api, command);
    rb_points points = {0};
    api->GetContactPointInformation(api->client, &points);
    amble_vec3 fixed = AMB_ZERO;
    for (int i = 0; i < points.count; i++) {
        const rb_point *point = &points.items[i];
        const part *other =
            point->force != 0 ? scenery_part(s, object_of(point->body_b, point->link_b)) : NULL;
        /* Bullet reports a substep's impulse over the whole step's length. */
        if (other && !(other->object.flags & AMB_OBJECT_LOOSE))
            fixed =
                along(fixed, from_array(point->normal), point->force * s->step_seconds / body->state.mass);
    }
    if (is_zero(fixed)) return;
    bool more = differs(body->changes.velocity_change, fixed,
                        length(body->velocity) + length(s->gravity) * s->seconds);
    body->changes.velocity_change =
        more ? amb_apply_supports(&body->state, sub(body->changes.velocity_change, fixed)) : AMB_ZERO;
}

void body_read(void *self, amb_body *body, bool stepped, amb_body_changes *changes) {
    session *s = self;
    /* A dynamic body was looked at for teleports before the solver moved it. */
    if (!body->gone) look(s, body, !s->ticking || !body->state.dynamic);
    if (stepped && body->filter == FILTER_EVERYTHING) replace_contacts_with_supports(s, body);
    *changes = body->changes;
    body->changes = (amb_body_changes){0};
}

static void set_mass(session *s, amb_body *body, const amb_body_state *state) {
    const robotics *api = &s->api;
    double mass = state->dynamic ? state->mass : 0;
    triple inertia = to_array(splat(mass * STIFF_INERTIA * square(s->units_per_metre)));
    rb_command command = api->InitChangeDynamicsInfo(api->client);
    api->ChangeDynamicsInfoSetMass(command, body->id, RB_BASE, mass);
    api->ChangeDynamicsInfoSetLocalInertiaDiagonal(command, body->id, RB_BASE, inertia.at);
    /* A multibody that only has no mass would still integrate the velocity that we give it. */
    api->ChangeDynamicsInfoSetDynamicType(command, body->id, RB_BASE,
                                          state->dynamic ? RB_DYNAMIC : RB_KINEMATIC);
    robotics_run(api, command);
    body->filter = FILTER_UNSET; /* Bullet has just reset it */
}

static rb_command place(session *s, const amb_body *body, amble_vec3 centre, amble_vec3 velocity) {
    const robotics *api = &s->api;
    amble_quat rotation = body_shape_rotation(&body->shape, &body->state);
    rb_command command = api->CreatePoseCommandInit(api->client, body->id);
    api->CreatePoseCommandSetBasePosition(command, centre.x, centre.y, centre.z);
    api->CreatePoseCommandSetBaseOrientation(command, rotation.x, rotation.y, rotation.z, rotation.w);
    triple components = to_array(velocity);
    api->CreatePoseCommandSetBaseLinearVelocity(command, components.at);
    return command;
}

void body_write(void *self, amb_body *body, const amb_body_state *state) {
    session *s = self;
    if (body->gone) return;
    const amb_body_state *old = &body->state;
    bool resized = !body->written || state->radius != old->radius || state->height != old->height ||
                   state->length != old->length || state->shape != old->shape;
    if (!body->written || state->dynamic != old->dynamic || (state->dynamic && state->mass != old->mass))
        set_mass(s, body, state);
    body->written = true;
    body->state = *state;
    body->centre = body->left_at = state->centre;
    body->velocity = state->velocity;

    rb_command command = place(s, body, state->centre, state->velocity);
    if (resized) {
        triple scaling = to_array(body_shape_scaling(&body->shape, state));
        s->api.CreatePoseCommandSetBaseScaling(command, scaling.at);
    }
    robotics_run(&s->api, command);
    filters_update(s, body);
}

/* Closes the skin between the body and its supports, or Bullet would find no contact with a mesh. */
static amble_vec3 leaning(const session *s, const amb_body *body) {
    if (body->filter != FILTER_EVERYTHING) return body->centre;
    /* Nor does it pair bodies further apart than this, whatever the units, so lean on what is ahead too. */
    const double pairing_range = 0.02, just_touching = 1.05, skin = AMB_SKIN_METRES * s->units_per_metre;
    amble_vec3 shift = scale(unit_or(body->velocity, AMB_ZERO), greater(skin - pairing_range, 0));
    for (int i = 0; i < body->state.support_count; i++) {
        amble_vec3 normal = body->state.supports[i].normal;
        shift = along(shift, normal, -greater(just_touching * skin + dot(shift, normal), 0));
    }
    return add(body->centre, shift);
}

void body_before_substep(session *s, amb_body *body, bool new_step) {
    if (!body->state.dynamic) return;
    look(s, body, new_step);
    /* The controller has its own gravity and Bullet's cannot be turned off, so start short by as much. */
    robotics_run(&s->api, place(s, body, leaning(s, body), along(body->velocity, s->gravity, -s->seconds)));
}
