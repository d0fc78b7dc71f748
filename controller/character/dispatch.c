#include "controller/character/dispatch.h"

#include "controller/character/base.h"
#include "controller/character/describe.h"
#include "controller/modes/kinematics.h"

/* A call to one of the host's modes. */
typedef struct mode_call {
    const amble_movement *mode;
    amble_tick tick;
    amble_state character;
} mode_call;

static const amble_tick *begin_call(const amb_mode_context *context, int index, mode_call *call) {
    const amb_added_mode *added = &context->character->stack->modes[index];
    amb_describe(context->character, context->motion, &call->character);
    call->mode = &added->table;
    call->tick = context->tick;
    call->tick.character = &call->character;
    call->tick.parameters = added->parameters;
    call->tick.state = context->states->bytes + added->state_offset;
    call->tick.active = amb_is_active(context->states, index);
    call->tick.steered = context->input->drive == AMB_BY_VELOCITY || context->input->drive == AMB_BY_HEADING;
    call->tick.grip = amb_grip(&context->tick);
    return &call->tick;
}

typedef enum mode_function { JUMP, AIM, STEER, DRIFT, MOVE } mode_function;

static int find_provider(const amb_mode_context *context, mode_function function) {
    const amb_stack *stack = context->character->stack;
    int best = -1;
    for (int i = 0; i < stack->count; i++) {
        const amble_movement *mode = &stack->modes[i].table;
        const bool has[] = {mode->jump, mode->aim, mode->steer, mode->drift, mode->move};
        if (has[function] && amb_is_active(context->states, i) &&
            (best < 0 || mode->priority >= stack->modes[best].table.priority))
            best = i;
    }
    return best;
}

static inline bool find_call(const amb_mode_context *context, mode_function function, mode_call *call) {
    const int index = context->states ? find_provider(context, function) : -1;
    if (index < 0) return false;
    begin_call(context, index, call);
    if (function == STEER || function == DRIFT) {
        const int other = find_provider(context, function == STEER ? DRIFT : STEER);
        call->tick.shared = other >= 0 && other != index;
    }
    return true;
}

/* ---- Which modes apply ---- */

static bool applies(const amb_mode_context *context, int index, vec asked) {
    mode_call call;
    begin_call(context, index, &call);
    return !call.mode->applies || call.mode->applies(&call.tick, asked);
}

const amble_movement *amb_choose_mode(const amb_mode_context *context, vec asked) {
    const amb_stack *stack = context->character->stack;
    if (stack && context->input->locomotion == AMBLE_WALKING)
        for (int i = stack->count - 1; i >= 0; i--)
            if (!stack->modes[i].table.layer && applies(context, i, asked)) return &stack->modes[i].table;
    return amb_choose_built_in(&context->tick, asked);
}

static void hand_over(amb_motion *motion, const amble_tick *tick,
                      void (*function)(const amble_tick *, amble_velocity_parts *)) {
    if (!function) return;
    amble_velocity_parts parts = {motion->own_velocity, motion->knockback, motion->fall_velocity};
    function(tick, &parts);
    if (!is_sane_vec(parts.own) || !is_sane_vec(parts.knockback) || !is_sane_vec(parts.fall)) return;
    motion->own_velocity = parts.own;
    motion->knockback = parts.knockback;
    if (!amb_is_grounded(motion)) motion->fall_velocity = parts.fall;
}

static void set_applying(amb_character *character, int index, bool applying) {
    const amb_mode_context context = amb_context_of(character);
    amb_motion *motion = &character->saved.motion;
    if (amb_is_active(&character->stack->states, index) == applying) return;
    amb_set_active(&character->stack->states, index, applying);
    mode_call call;
    begin_call(&context, index, &call);
    hand_over(motion, &call.tick, applying ? call.mode->enter : call.mode->leave);
    amb_mark_changed(character);
    /* A mode that has been in charge hands its speed along up to the next. */
    if (amb_mode_of(motion)->on_foot && (applying || call.mode->layer)) {
        motion->own_velocity = flatten(motion->own_velocity, motion->up);
        motion->knockback = flatten(motion->knockback, motion->up);
    }
}

static int place_of(const amb_character *character, const amble_movement *added) {
    return (int)((const amb_added_mode *)added - character->stack->modes);
}

void amb_enter_mode(amb_character *character, const amble_movement *mode) {
    const amb_mode_context context = amb_context_of(character);
    amb_motion *motion = &character->saved.motion;
    if (motion->added_mode)
        set_applying(character, place_of(character, motion->added_mode), false);
    else
        hand_over(motion, &context.tick, amb_mode_of(motion)->leave);
    amb_set_mode(motion, mode);
    if (!motion->added_mode) {
        hand_over(motion, &context.tick, mode->enter);
        return;
    }
    amb_update_layers(character, AMB_ZERO);
    set_applying(character, place_of(character, mode), true);
}

void amb_update_layers(amb_character *character, vec asked) {
    const amb_mode_context context = amb_context_of(character);
    for (int i = 0; i < character->stack->count; i++)
        if (character->stack->modes[i].table.layer)
            set_applying(character, i, !character->saved.motion.added_mode && applies(&context, i, asked));
}

void amb_stop_mode(amb_character *character, int index) {
    if (character->saved.motion.added_mode == &character->stack->modes[index].table)
        amb_enter_mode(character, &amb_falling);
    else
        set_applying(character, index, false);
}

void amb_interrupt_modes(amb_character *character) {
    for (int i = 0; character->stack && i < character->stack->count; i++)
        if (character->stack->modes[i].table.interruptible) amb_stop_mode(character, i);
}

bool amb_has_flat_foot(const amb_character *character) {
    const amb_stack *stack = character->stack;
    for (int i = 0; stack && i < stack->count; i++)
        if (amb_is_active(&stack->states, i) && stack->modes[i].table.flat_foot) return true;
    return character->config.settings.flat_foot;
}

bool amb_has_jumping_layer(const amb_character *character) {
    const amb_stack *stack = character->stack;
    for (int i = 0; stack && i < stack->count; i++) {
        const amb_added_mode *added = &stack->modes[i];
        if (amb_is_active(&stack->states, i) && added->table.can_jump &&
            (!added->table.has_footing ||
             added->table.has_footing(stack->states.bytes + added->state_offset)))
            return true;
    }
    return false;
}

bool amb_is_steered_by_host(const amb_mode_context *context) {
    return context->states && find_provider(context, STEER) >= 0;
}

/* ---- The velocity ---- */

static vec sane_or(vec given, vec otherwise) { return is_sane_vec(given) ? given : otherwise; }

static vec as_own(const amb_motion *motion, vec velocity) {
    return amb_mode_of(motion)->on_foot ? flatten(velocity, motion->up) : velocity;
}

vec amb_jump_velocity(const amb_mode_context *context, vec velocity) {
    const bool provided = context->states && find_provider(context, JUMP) >= 0;
    for (int i = 0; provided && i < context->character->stack->count; i++) {
        const amble_movement *added = &context->character->stack->modes[i].table;
        mode_call call;
        if (added->jump && amb_is_active(context->states, i))
            velocity = sane_or(added->jump(begin_call(context, i, &call), velocity), velocity);
    }
    const amble_movement *mode = amb_mode_of(context->motion);
    return !provided && mode->jump ? mode->jump(&context->tick, velocity) : velocity;
}

vec amb_aim(const amb_mode_context *context, vec asked) {
    mode_call call;
    if (find_call(context, AIM, &call))
        return as_own(context->motion, sane_or(call.mode->aim(&call.tick, asked), asked));
    const amble_movement *mode = amb_mode_of(context->motion);
    if (mode->on_foot) return amb_aim_horizontally(&context->tick, asked);
    return mode->aim ? mode->aim(&context->tick, asked) : asked;
}

vec amb_steer(const amb_mode_context *context, vec wanted, vec *own_velocity) {
    mode_call call;
    if (find_call(context, STEER, &call)) {
        const vec before = *own_velocity, mean = call.mode->steer(&call.tick, wanted, own_velocity);
        *own_velocity = as_own(context->motion, sane_or(*own_velocity, before));
        return as_own(context->motion, sane_or(mean, *own_velocity));
    }
    if (context->input->drive == AMB_BY_DISPLACEMENT) return *own_velocity = wanted;
    if (context->input->drive == AMB_BY_MOMENTUM) return *own_velocity;
    const amble_movement *mode = amb_mode_of(context->motion);
    return (mode->steer ? mode->steer : amb_steer_by_settings)(&context->tick, wanted, own_velocity);
}

vec amb_drift(const amb_mode_context *context, vec *fall_velocity) {
    mode_call call;
    if (!amb_is_grounded(context->motion) && find_call(context, DRIFT, &call)) {
        const vec before = *fall_velocity, mean = call.mode->drift(&call.tick, fall_velocity);
        *fall_velocity = sane_or(*fall_velocity, before);
        return sane_or(mean, *fall_velocity);
    }
    const amble_movement *mode = amb_mode_of(context->motion);
    if (mode->drift) return mode->drift(&context->tick, fall_velocity);
    if (mode->feels_gravity) return amb_free_fall(&context->tick, fall_velocity);
    return *fall_velocity = AMB_ZERO;
}

/* ---- The move ---- */

void amb_move_by_mode(const amb_mode_context *context, const amb_plan *plan, amb_outcome *outcome) {
    amble_mover handle = {&outcome->mover, plan, &outcome->travel, &context->tick, NULL};
    const amble_movement *mode = amb_mode_of(context->motion);
    mode_call call;
    if (find_call(context, MOVE, &call))
        call.mode->move(&call.tick, &handle);
    else if (mode->move)
        mode->move(&context->tick, &handle);
    else
        amb_move_in_air(&outcome->mover, amb_displacement(&handle), AMB_ZERO, NULL);
}

void amb_sense_for_modes(const amb_character *character, amb_outcome *outcome) {
    amb_mover *mover = &outcome->mover;
    amb_motion moved = character->saved.motion;
    moved.centre = mover->centre;
    moved.height = mover->height;
    moved.figure = mover->figure;
    moved.medium = outcome->medium;
    moved.ground_state = outcome->ground_state;
    moved.ground_found = outcome->ground_found;
    moved.ground_distance = outcome->ground_distance;
    if (outcome->ground_found) {
        moved.ground = mover->ground;
        amb_take_underfoot(mover, &moved.underfoot);
    }
    amb_mode_context context = amb_context_of(character);
    context.motion = &moved;
    context.states = &outcome->states;
    amble_mover handle = {.mover = mover};
    for (int i = 0; i < character->stack->count; i++) {
        mode_call call;
        if (character->stack->modes[i].table.sense)
            character->stack->modes[i].table.sense(begin_call(&context, i, &call), &handle);
    }
    if (!handle.held || mover->grounded) return;
    outcome->holds = true;
    outcome->in_static_medium = !(handle.held->flags & AMB_OBJECT_MOVABLE);
    outcome->base = outcome->in_static_medium ? NULL : handle.held;
}
