#include "controller/character/stack.h"

size_t amb_used_state(const amb_stack *stack) {
    if (stack->count == 0) return 0;
    const amb_added_mode *last = &stack->modes[stack->count - 1];
    return last->state_offset + amb_padded_size(last->table.state_size);
}

uint32_t amb_hash(const void *bytes, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const unsigned char *)bytes)[i]) * 16777619U;
    return hash;
}

uint32_t amb_hash_of_name(const char *name) { return amb_hash(name, strlen(name)); }

int amb_find_added(const amb_stack *stack, uint32_t hash) {
    for (int i = 0; stack && i < stack->count; i++)
        if (amb_hash_of_name(stack->modes[i].table.name) == hash) return i;
    return -1;
}

const amble_movement *amb_mode_in_charge(const amb_stack *stack) {
    for (int i = 0; stack && i < stack->count; i++)
        if (amb_is_active(&stack->states, i) && !stack->modes[i].table.layer) return &stack->modes[i].table;
    return NULL;
}

void amb_remove_added(amb_stack *stack, int index) {
    const size_t start = stack->modes[index].state_offset,
                 size = amb_padded_size(stack->modes[index].table.state_size), used = amb_used_state(stack);
    memmove(stack->states.bytes + start, stack->states.bytes + start + size, used - start - size);
    memset(stack->states.bytes + used - size, 0, size);
    const uint64_t earlier = (1ULL << index) - 1;
    stack->states.active = (stack->states.active & earlier) | (stack->states.active >> 1 & ~earlier);
    stack->count--;
    for (int i = index; i < stack->count; i++) {
        stack->modes[i] = stack->modes[i + 1];
        stack->modes[i].state_offset -= size;
    }
}
