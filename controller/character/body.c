#include "controller/character/body.h"

#include "controller/character/gather.h"
#include "controller/character/placement.h"
#include "controller/character/velocity.h"

/* A body this many times heavier than what it touches is as good as immovable, and an exact solver still
 * copes. */
static const double compliant_mass_ratio = 100;

void amb_take_impulse(amb_character *character, vec velocity_change) {
    amb_motion *motion = &character->saved.motion;
    if (is_zero(velocity_change)) return;
    amb_mark_changed(character);
    if (!is_sane_vec(add(motion->external_change, velocity_change))) return;
    motion->external_change = add(motion->external_change, velocity_change);
    motion->unreported = add(motion->unreported, velocity_change);
}

static amb_body_changes take_changes(amb_character *character, bool stepped) {
    const amb_environment *environment = character->environment;
    amb_body_changes changes = {0};
    if (environment->backend.read_body)
        environment->backend.read_body(environment->engine, character->body, stepped, &changes);
    if (changes.filter_changed) amb_invalidate_nearby(character);
    amb_take_impulse(character, changes.velocity_change);
    return changes;
}

void amb_read_body(amb_character *character, bool stepped) {
    const amb_body_changes changes = take_changes(character, stepped);
    if (!changes.moved_by_host) return;
    amb_mark_changed(character);
    if (is_sane_vec(changes.centre)) amb_place(character, along(changes.centre, amb_span(character), -0.5));
}

void amb_read_body_velocity(amb_character *character) { take_changes(character, false); }

/* The solver would share momentum both ways between a dynamic body and a loose one. */
static void apply_pushing_rules(const amb_character *character, const amb_touch *touch, amb_planes *limits,
                                amb_body_state *state) {
    const amble_surface *surface = amb_surface_touched(character, touch);
    if (!amb_is_pushable(surface)) amb_add_plane(limits, touch->normal, 0);
    if (!amb_knocks_back(surface) && state->support_count < AMB_MAX_SUPPORT_CONSTRAINTS)
        state->supports[state->support_count++] = (amb_support_constraint){
            negate(touch->normal), -greater(dot(touch->normal, state->velocity),
                                            dot(touch->normal, amb_frame_velocity_of(character)))};
}

/* Lists what the solver must know, and keeps the velocity out of what the mover has already stopped at. */
static void list_supports(const amb_character *character, amb_body_state *state) {
    const amb_motion *motion = &character->saved.motion;
    const vec frame = amb_frame_velocity_of(character);
    amb_planes limits; /* relative to the base */
    limits.count = 0;
    if (amb_is_grounded(motion))
        state->supports[state->support_count++] = (amb_support_constraint){
            motion->ground.face, dot(motion->ground.face, add(frame, motion->underfoot.belt))};
    for (const amb_touch *touch = character->cache.touches;
         touch < character->cache.touches + character->cache.near_count; touch++) {
        /* A kinematic body would push a loose one with no limit, so it does not advance on one. It may not
         * even follow, as what it pushes can stop dead. */
        const bool loose = (touch->flags & AMB_OBJECT_LOOSE) && touch->object != state->loose_ground;
        if (loose && state->dynamic) apply_pushing_rules(character, touch, &limits, state);
        if (loose == state->dynamic ||
            (touch->object == motion->underfoot.object.id && same(touch->point, motion->ground.point)))
            continue;
        const double speed =
            touch->character || loose ? 0 : lesser(dot(touch->normal, sub(touch->velocity, frame)), 0);
        amb_add_plane(&limits, touch->normal, speed);
        if (state->dynamic && state->support_count < AMB_MAX_SUPPORT_CONSTRAINTS)
            state->supports[state->support_count++] =
                (amb_support_constraint){touch->normal, speed + dot(touch->normal, frame)};
    }
    if (limits.count == 0) return;
    if (amb_is_grounded(motion))
        amb_add_plane(&limits, motion->ground.face,
                      lesser(dot(motion->ground.face, motion->underfoot.belt), 0));
    state->velocity = add(amb_slide(&limits, sub(state->velocity, frame), 0), frame);
}

static bool is_close_to(const amb_character *character, amble_object object) {
    for (int i = 0; i < character->cache.near_count; i++)
        if (character->cache.touches[i].object == object) return true;
    return false;
}

static double compliant_mass(const amb_character *character, amble_object loose_ground) {
    const amb_nearby *nearby = &character->cache.nearby;
    double lightest = HUGE_VAL;
    for (size_t i = 0; i < nearby->sources.count; i++) {
        const amb_object *object = &nearby->sources.items[i].object;
        if ((object->flags & AMB_OBJECT_LOOSE) && object->id != loose_ground &&
            is_close_to(character, object->id))
            lightest = lesser(lightest, object->mass);
    }
    return is_sane(lightest) ? greater(character->config.settings.mass, compliant_mass_ratio * lightest) : 0;
}

static void describe_body(const amb_character *character, amb_body_state *state) {
    const amb_motion *motion = &character->saved.motion;
    const amble_settings *settings = &character->config.settings;
    const bool dynamic = character->saved.input.mode == AMBLE_DYNAMIC,
               near_loose_body = character->cache.nearby.flags & AMB_OBJECT_LOOSE;
    state->centre = along(motion->centre, amb_span(character), 0.5);
    if (motion->figure.pitch != 0) state->centre = add(motion->centre, amb_form_of(character).pose.origin);
    state->up = motion->up;
    state->facing = motion->figure.is_square ? square_to((vec){1, 0, 0}, motion->up) : amb_heading(motion);
    state->shape = motion->figure.shape;
    state->length = motion->figure.length;
    state->pitch = motion->figure.pitch;
    state->lent = &character->config.lent;
    state->seconds = character->environment->seconds;
    state->radius = settings->radius;
    state->height = motion->height;
    state->mass = settings->mass;
    state->dynamic = dynamic;
    state->no_clip = character->saved.input.locomotion == AMBLE_NO_CLIP;
    state->keep_static_contacts = settings->keep_static_contacts;
    state->near_loose_body = near_loose_body;
    state->near_sensor = character->cache.nearby.flags & AMB_OBJECT_SENSOR;
    state->gathered = character->cache.nearby.region;
    state->loose_ground = amb_loose_ground(motion);
    state->compliant_mass = near_loose_body && !dynamic ? compliant_mass(character, state->loose_ground) : 0;
    state->support_count = 0;
    state->velocity = dynamic ? amb_coming_velocity(character) : motion->velocity;
    if (dynamic || near_loose_body) list_supports(character, state);
    if (dynamic) state->velocity = add(state->velocity, motion->external_change);
}

void amb_write_body(const amb_character *character) {
    const amb_environment *environment = character->environment;
    amb_body_state state;
    describe_body(character, &state);
    amb_update_bounds(character);
    environment->backend.write_body(environment->engine, character->body, &state);
}

bool amb_try_write_body(const amb_character *character) {
    const amb_environment *environment = character->environment;
    if (!environment->backend.write_body_alone || !amb_is_within_copy(character)) return false;
    amb_body_state state;
    describe_body(character, &state);
    return environment->backend.write_body_alone(environment->engine, character->body, &state);
}

amble_vec3 amb_body_box(const amb_body_state *state, amb_pose *axes) {
    AMB_ASSERT(state->shape != AMBLE_LENT_SHAPE);
    const amb_figure figure = {state->shape, false, state->length, state->pitch, state->facing};
    const amb_form form = amb_make_form(&figure, NULL, state->radius, state->height, state->up);
    *axes = form.pose;
    axes->origin = state->centre;
    return scale(add(form.half, splat(form.margin)), 2);
}

amble_vec3 amb_apply_supports(const amb_body_state *state, amble_vec3 velocity_change) {
    amb_planes limits;
    limits.count = 0;
    for (int i = 0; i < state->support_count; i++) {
        const amb_support_constraint *support = &state->supports[i];
        amb_add_plane(&limits, support->normal,
                      lesser(support->speed - dot(support->normal, state->velocity), 0));
    }
    return amb_slide(&limits, velocity_change, 0);
}
