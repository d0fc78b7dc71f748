/* The solver decides a dynamic body's velocity; the controller decides every body's position. */
#include "controller/character/stages.h"

/* Turned further than this cosine's angle at once, the capsule has to find its ground anew. */
static const double gentle_turn = 0.9;

void amb_place(amble_world *world, amb_character *character, vec centre) {
    amb_motion *motion = &character->motion;
    if (amb_is_grounded(motion)) motion->fall = AMB_ZERO;
    motion->centre = centre;
    motion->ground_state = AMBLE_AIR;
    motion->ground_found = motion->stepped_off = false;
    motion->placed = motion->cramped = true;
    motion->hover = motion->eye_lag = 0;
    motion->support = (amb_support){0};
    character->touch_count = character->near_count = 0;
    character->before = amb_sample_pose(character);
    world->crowd.current = false;
    amb_wake(character);
    amb_unsettle(character);
}

static vec relevel(vec velocity, vec up) {
    return is_zero(velocity) ? velocity : scale(square_to(velocity, up), length(velocity));
}

void amb_turn_up(amble_world *world, amb_character *character, vec up) {
    amb_motion *motion = &character->motion;
    if (same(up, motion->up)) return;
    bool gentle = dot(up, motion->up) >= gentle_turn;
    motion->up = up;
    motion->facing = square_to(motion->facing, up);
    motion->cramped = true;
    amb_wake(character);
    if (gentle && motion->locomotion == AMBLE_WALKING) {
        motion->walk = relevel(motion->walk, up);
        motion->knock = relevel(motion->knock, up);
    } else if (!gentle) {
        motion->kick = add(motion->kick, motion->knock);
        motion->walk = motion->resisted = motion->knock = AMB_ZERO;
        amb_place(world, character, motion->centre);
    }
}

void amb_take_news(const amble_world *world, amb_character *character, bool stepped) {
    amb_body_changes changes = {0};
    world->backend.read_body(world->self, character->body, stepped, &changes);
    if (changes.filter_changed) amb_unsettle(character);
    if (!is_zero(changes.velocity_change)) {
        vec kick = add(character->motion.kick, changes.velocity_change);
        if (is_sane_vec(kick)) character->motion.kick = kick;
        amb_wake(character);
    }
    if (!changes.moved_by_host) return;
    character->moved_by_host = true;
    character->hosts_centre = changes.centre;
}

void amb_follow_host(amble_world *world, amb_character *character) {
    character->moved_by_host = false;
    amb_wake(character);
    if (is_sane_vec(character->hosts_centre))
        amb_place(world, character, along(character->hosts_centre, amb_span(character), -0.5));
}

void amb_take_kick(amble_world *world, amb_character *character) {
    amb_take_news(world, character, false);
    character->moved_by_host = false;
}

void amb_read_body(amble_world *world, amb_character *character) {
    amb_take_news(world, character, false);
    if (character->moved_by_host) amb_follow_host(world, character);
}

/* Lists what the solver must know, and keeps the velocity out of what the mover has already stopped at. */
static void brace(const amb_character *character, amb_body_state *state) {
    const amb_motion *motion = &character->motion;
    amb_planes limits;
    limits.count = 0;
    if (amb_is_grounded(motion)) {
        vec face = motion->footing.face;
        state->supports[state->support_count++] =
            (amb_support_constraint){face, dot(face, motion->support.velocity)};
    }
    for (int i = 0; i < character->near_count; i++) {
        const amb_touch *touch = &character->touches[i];
        bool loose = (touch->flags & AMB_OBJECT_LOOSE) && touch->object != state->ridden;
        double speed = dot(touch->normal, touch->velocity);
        if (loose != state->dynamic) {
            /* A kinematic body would push a loose one with no limit, so it never closes on one. */
            if (touch->object == motion->support.object && same(touch->point, motion->footing.point))
                continue;
            amb_add_plane(&limits, touch->normal, lesser(speed, 0));
            if (state->dynamic && state->support_count < AMB_MAX_SUPPORT_CONSTRAINTS)
                state->supports[state->support_count++] =
                    (amb_support_constraint){touch->normal, lesser(speed, 0)};
        }
    }
    if (limits.count && state->support_count)
        amb_add_plane(&limits, state->supports[0].normal, lesser(state->supports[0].speed, 0));
    state->velocity = amb_slide(&limits, state->velocity, 0);
}

static void describe_body(const amble_world *world, const amb_character *character, amb_body_state *state) {
    const amb_motion *motion = &character->motion;
    const amble_settings *settings = &character->settings;
    state->centre = along(motion->centre, amb_span(character), 0.5);
    state->up = motion->up;
    state->facing = motion->facing;
    state->seconds = world->seconds;
    state->radius = settings->radius;
    state->height = motion->height;
    state->mass = settings->mass;
    state->dynamic = character->input.mode == AMBLE_DYNAMIC;
    state->no_clip = character->input.locomotion == AMBLE_NO_CLIP;
    state->keep_static_contacts = settings->keep_static_contacts;
    state->near_loose_body = character->nearby.flags & AMB_OBJECT_LOOSE;
    state->near_sensor = character->nearby.flags & AMB_OBJECT_SENSOR;
    state->gathered = character->nearby.region;
    state->ridden =
        amb_is_grounded(motion) && (motion->support.flags & AMB_OBJECT_LOOSE) ? motion->support.object : 0;
    state->support_count = 0;
    state->velocity = state->dynamic ? amb_coming_velocity(world, character) : motion->velocity;
    if (state->dynamic || state->near_loose_body) brace(character, state);
    if (state->dynamic) state->velocity = add(state->velocity, motion->kick);
}

void amb_write_body(amble_world *world, const amb_character *character) {
    amb_body_state state;
    describe_body(world, character, &state);
    world->backend.write_body(world->self, character->body, &state);
}

bool amb_write_body_alone(const amble_world *world, const amb_character *character) {
    if (!world->backend.write_body_alone) return false;
    amb_body_state state;
    describe_body(world, character, &state);
    return world->backend.write_body_alone(world->self, character->body, &state);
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
