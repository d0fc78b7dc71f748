/* A character's own body: what the controller writes to it, and what the solver and the host did to it. */
#include "session.h"

#include <float.h>

/* A multibody's rotation cannot be locked, so it gets this much inertia for each kilogram; m^2. */
#define STIFF_INERTIA 1e9
/* An overlap that Bullet just notices; m. */
#define BARELY 1e-5
/* The host may keep floats. A difference within this share of a value is rounding. */
#define ROUNDING (4 * FLT_EPSILON)

enum { MOST_LEANT_ON = 16 };

static bool differs(amble_vec3 a, amble_vec3 b, double size) {
    return length(sub(a, b)) > ROUNDING * (length(a) + size);
}

amble_result body_create(void *self, amb_body_def *plan, amb_body **made) {
    session *s = self;
    const robotics *api = &s->api;
    amb_body body = {.id = s->adopting};
    rb_dynamics dynamics;
    if (!robotics_read_dynamics(api, body.id, RB_BASE, &dynamics))
        return amb_fail(AMBLE_NOT_FOUND, "there is no body with that id");
    if (dynamics.body_type == RB_MULTI_BODY) AMB_TRY(figure_read(s, body.id, &body.figure));
    AMB_TRY(body_shape_read(s, body.id, &dynamics, &body.shape));
    scenery *slot = scenery_slot(s, body.id);
    if (slot && (slot->character || slot->wearer))
        return amb_fail(AMBLE_BUSY, "that body is already a character's");
    *made = slot ? malloc(sizeof body) : NULL;
    if (!*made) return amb_no_memory();
    **made = body;
    scenery_forget(slot);
    slot->character = *made;
    plan->id = object_of(body.id, RB_BASE);
    plan->can_be_dynamic = true;

    rb_command command = api->InitChangeDynamicsInfo(api->client);
    api->ChangeDynamicsInfoSetLateralFriction(command, body.id, RB_BASE, 0);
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
    attachments_release(s, body, false);
    free(body->attachments.items);
    free(body->hidden.items);
    free(body->rules.items);
    free(body->verdicts.items);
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
        body->changes.moved_by_host = body->teleported = true;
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
    if (is_zero(body->changes.velocity_change)) return;
    const rb_points points = robotics_read_contacts(&s->api, body->id, -1, RB_BASE);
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

/* This is done for all before any moves, as a trial disturbs the solver's contact points. */
void body_after_substep(session *s, amb_body *body) {
    if (!body->enabled || (!body->state.dynamic && !s->new_step)) return;
    /* A dynamic body was looked at for teleports before the solver moved it. */
    look(s, body, !body->state.dynamic);
    if (body->state.dynamic) replace_contacts_with_supports(s, body);
}

void body_read(void *self, amb_body *body, bool stepped, amb_body_changes *changes) {
    (void)stepped;
    session *s = self;
    if (!body->gone && !s->ticking) look(s, body, true);
    *changes = body->changes;
    body->changes = (amb_body_changes){0};
}

static amble_vec3 stiff_inertia(const session *s, double mass) {
    return splat(mass * STIFF_INERTIA * square(s->units_per_metre));
}

static void set_mass(session *s, amb_body *body, const amb_body_state *state) {
    const robotics *api = &s->api;
    double mass = state->dynamic ? state->mass : 0;
    triple inertia = to_array(stiff_inertia(s, mass));
    rb_command command = api->InitChangeDynamicsInfo(api->client);
    api->ChangeDynamicsInfoSetMass(command, body->id, RB_BASE, mass);
    api->ChangeDynamicsInfoSetLocalInertiaDiagonal(command, body->id, RB_BASE, inertia.at);
    api->ChangeDynamicsInfoSetLinearDamping(command, body->id, 0);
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
    figure_pose(api, &body->figure, command);
    api->CreatePoseCommandSetBasePosition(command, centre.x, centre.y, centre.z);
    api->CreatePoseCommandSetBaseOrientation(command, rotation.x, rotation.y, rotation.z, rotation.w);
    const triple components = to_array(velocity), spin = to_array(body->spin);
    api->CreatePoseCommandSetBaseAngularVelocity(command, spin.at);
    api->CreatePoseCommandSetBaseLinearVelocity(command, components.at);
    return command;
}

void body_place(session *s, const amb_body *body, amble_vec3 centre, amble_vec3 velocity) {
    robotics_run(&s->api, place(s, body, centre, velocity));
}

static amble_vec3 spin_between(const amb_body_state *old, const amb_body_state *now, double seconds) {
    const double turn = atan2(dot(cross(old->facing, now->facing), now->up), dot(old->facing, now->facing));
    return scale(now->up, turn / seconds);
}

void body_write(void *self, amb_body *body, const amb_body_state *state) {
    session *s = self;
    if (body->gone) return;
    const amb_body_state *old = &body->state;
    bool resized = !body->written || state->radius != old->radius || state->height != old->height ||
                   state->length != old->length || state->shape != old->shape;
    if (!body->written || state->dynamic != old->dynamic || (state->dynamic && state->mass != old->mass))
        set_mass(s, body, state);
    if (s->ticking) body->spin = spin_between(old, state, s->seconds);
    body->written = true;
    body->state = *state;
    body->centre = body->left_at = state->centre;
    body->velocity = state->velocity;
    figure_update(s, body);

    rb_command command = place(s, body, state->centre, state->velocity);
    if (resized) {
        triple scaling = to_array(body_shape_scaling(&body->shape, state));
        s->api.CreatePoseCommandSetBaseScaling(command, scaling.at);
    }
    robotics_run(&s->api, command);
    filters_update(s, body);
    attachments_follow(s, body);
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

/* Whether a body is running at the character, and will not reach its skin in this substep. If it were met so
 * early, the solver would stop it dead before the controller had shared their momentum. */
static bool is_about_to_strike(const session *s, const amb_body *body, const amble_contact *contact) {
    AMBLE_SIZED(amble_state, state);
    amble_character_get_state(s->world, body->character, &state);
    const double speed = dot(contact->normal, sub(contact->velocity, state.base_velocity)),
                 closing = lesser(speed, dot(contact->normal, sub(contact->velocity, state.velocity)));
    return closing > AMB_LEAST_STRIKE_SPEED * s->units_per_metre &&
           contact->distance - AMB_SKIN_METRES * s->units_per_metre > speed * s->seconds;
}

/* The same for a kinematic body and the loose ones that it touches, which getContactPoints would miss. It
 * goes no deeper into any than it must, as the solver would push that one out with no limit. */
static amble_vec3 leaning_on_loose_bodies(const session *s, const amb_body *body) {
    amb_plane limits[MOST_LEANT_ON];
    int count = 0;
    amble_vec3 shift = AMB_ZERO;
    AMBLE_SIZED(amble_contact, contact);
    for (uint32_t i = 0; count < MOST_LEANT_ON &&
                         amble_character_get_contact(s->world, body->character, i, &contact).code == AMBLE_OK;
         i++) {
        if (!contact.loose || contact.object == body->state.loose_ground) continue;
        const double room = is_about_to_strike(s, body, &contact)
                                ? 0
                                : greater(contact.distance + BARELY * s->units_per_metre, 0);
        limits[count++] = (amb_plane){contact.normal, room};
        shift = along(shift, contact.normal, -greater(room + dot(shift, contact.normal), 0));
    }
    for (const amb_plane *limit = limits; limit < limits + count; limit++) {
        const double depth = -dot(shift, limit->normal);
        if (depth > limit->offset + BARELY * s->units_per_metre) shift = scale(shift, limit->offset / depth);
    }
    return add(body->centre, shift);
}

/* changeDynamics makes a kinematic body a free one, and resets its inertia and filter. A mass is taken as the
 * character's setting, and the rest is put back. */
static void follow_dynamics(session *s, amb_body *body) {
    body->dynamics_changed = false;
    rb_dynamics now;
    if (!robotics_read_dynamics(&s->api, body->id, RB_BASE, &now)) return;
    const double mass = body->state.dynamic ? body->state.mass : 0;
    const bool has_new_mass = (float)now.mass != (float)mass;
    if (!has_new_mass && now.linear_damping == 0 &&
        !differs(from_array(now.inertia), stiff_inertia(s, mass), 0))
        return;
    AMBLE_SIZED(amble_settings, settings);
    amble_character_get_settings(s->world, body->character, &settings);
    settings.mass = now.mass;
    if (has_new_mass) amble_character_set_settings(s->world, body->character, &settings);
    set_mass(s, body, &body->state);
    filters_update(s, body);
}

void body_before_substep(session *s, amb_body *body, bool new_step) {
    if (body->dynamics_changed) follow_dynamics(s, body);
    if (body->state.dynamic) {
        if (body->enabled) look(s, body, new_step);
        /* The controller has its own gravity and Bullet's cannot be turned off, so start short by as much. */
        body_place(s, body, leaning(s, body), along(body->velocity, s->gravity, -s->seconds));
    } else if (body->state.near_loose_body && body->enabled) {
        const amble_vec3 leant = leaning_on_loose_bodies(s, body);
        if (same(leant, body->centre)) return;
        look(s, body, true);
        if (body->changes.moved_by_host) return;
        body->left_at = leant;
        /* Backing off as fast as it overlaps leaves the solver nothing to undo. */
        const amble_vec3 away = unit_or(sub(body->centre, leant), AMB_ZERO);
        body_place(s, body, leant,
                   along(body->state.velocity, away, BARELY * s->units_per_metre / s->seconds));
    }
}
