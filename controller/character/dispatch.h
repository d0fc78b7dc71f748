/* Calls a character's movement modes: for each function, the host's topmost active mode that has it, or else
 * the built-in mode, or else the default. */
#ifndef AMBLE_CHARACTER_DISPATCH_H
#define AMBLE_CHARACTER_DISPATCH_H

#include "controller/character/outcome.h"

/* The mode for the coming tick, under any layers. */
const amble_movement *amb_choose_mode(const amb_mode_context *context, vec asked);

/* For a character that is off the ground, and not in that mode. */
void amb_enter_mode(amb_character *character, const amble_movement *mode);

/* Asks each layer whether it applies. For a character that has a stack. */
void amb_update_layers(amb_character *character, vec asked);

/* Ends one of the host's modes, if it is active. */
void amb_stop_mode(amb_character *character, int index);

/* Ends those that a teleport, a reset or a set velocity ends. */
void amb_interrupt_modes(amb_character *character);

/* By its settings, or by a layer. */
bool amb_has_flat_foot(const amb_character *character);

bool amb_has_jumping_layer(const amb_character *character);
bool amb_is_steered_by_host(const amb_mode_context *context);

vec amb_jump_velocity(const amb_mode_context *context, vec velocity);
vec amb_aim(const amb_mode_context *context, vec asked);
vec amb_steer(const amb_mode_context *context, vec wanted, vec *own_velocity);
vec amb_drift(const amb_mode_context *context, vec *fall_velocity);
void amb_move_by_mode(const amb_mode_context *context, const amb_plan *plan, amb_outcome *outcome);

/* For a character that has a stack. The modes change the outcome's copy of their states. */
void amb_sense_for_modes(const amb_character *character, amb_outcome *outcome);

#endif
