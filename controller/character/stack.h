/* The movement modes that the host has added to a character. One without any has no stack. */
#ifndef AMBLE_CHARACTER_STACK_H
#define AMBLE_CHARACTER_STACK_H

#include "controller/vec.h"

typedef struct amb_added_mode {
    amble_movement table;
    size_t state_offset;
    double parameters[AMBLE_MAX_MOVEMENT_PARAMETERS / sizeof(double)];
} amb_added_mode;

/* All that they change. A call that may be repeated or thrown away works on a copy. */
typedef struct amb_mode_states {
    uint64_t active; /* a bit for each mode that applies */
    _Alignas(double) unsigned char bytes[AMBLE_MAX_MOVEMENT_STATE];
} amb_mode_states;

typedef struct amb_stack {
    int count;
    amb_mode_states states;
    amb_added_mode modes[AMBLE_MAX_MOVEMENTS];
} amb_stack;

static inline bool amb_is_active(const amb_mode_states *states, int index) {
    return states->active >> index & 1U;
}

static inline void amb_set_active(amb_mode_states *states, int index, bool active) {
    states->active = (states->active & ~(1ULL << index)) | (uint64_t)active << index;
}

static inline size_t amb_padded_size(size_t size) {
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

/* The bytes of state that are in use. */
size_t amb_used_state(const amb_stack *stack);

/* Saved states name a mode by this. */
uint32_t amb_hash_of_name(const char *name);

/* The place of the mode whose name has this hash, or -1. The stack may be null. */
int amb_find_added(const amb_stack *stack, uint32_t hash);

/* The active mode that is no layer, or null. The stack may be null. */
const amble_movement *amb_mode_in_charge(const amb_stack *stack);

void amb_remove_added(amb_stack *stack, int index);

/* FNV-1a. */
uint32_t amb_hash(const void *bytes, size_t size);

#endif
