/* The calls that give a character movement modes of the host's own. */
#include "controller/api/checks.h"
#include "controller/character/dispatch.h"

static amble_result check_movement(const amble_movement *movement, const void *parameters, size_t size) {
    AMB_REQUIRE(movement->name && *movement->name, "movement->name is null or empty");
    AMB_REQUIRE(movement->state_size <= AMBLE_MAX_MOVEMENT_STATE,
                "movement->state_size is over AMBLE_MAX_MOVEMENT_STATE");
    AMB_REQUIRE((unsigned)movement->locomotion <= AMBLE_CLIMBING && movement->locomotion != AMBLE_NO_CLIP,
                "movement->locomotion must be walking, flying, swimming or climbing");
    AMB_REQUIRE(!movement->layer || !(movement->move || movement->on_foot || movement->feels_gravity ||
                                      movement->airborne || movement->locomotion != AMBLE_WALKING),
                "a layer takes move, on_foot, feels_gravity, airborne and locomotion from the mode under it");
    AMB_REQUIRE(size <= AMBLE_MAX_MOVEMENT_PARAMETERS, "size is over AMBLE_MAX_MOVEMENT_PARAMETERS");
    AMB_REQUIRE(parameters || size == 0, "parameters is null");
    return amb_ok();
}

/* Only a new stack has no room to lack, so a refusal leaves none behind. */
static amble_result make_place(amb_character *character, size_t state_size, int *index) {
    if (!character->stack) {
        character->stack = amb_allocate(&character->environment->memory, sizeof *character->stack);
        if (!character->stack) return amb_no_memory();
        memset(character->stack, 0, sizeof *character->stack);
    }
    amb_stack *stack = character->stack;
    const size_t used = amb_used_state(stack);
    AMB_REQUIRE(stack->count < AMBLE_MAX_MOVEMENTS, "the character has AMBLE_MAX_MOVEMENTS modes already");
    AMB_REQUIRE(used + state_size <= AMBLE_MAX_MOVEMENT_STATE,
                "movement->state_size, with the character's other modes, is over AMBLE_MAX_MOVEMENT_STATE");
    *index = stack->count++;
    stack->modes[*index].state_offset = used;
    return amb_ok();
}

amble_result amble_character_add_movement(amble_world *world, amble_character_id id,
                                          const amble_movement *movement, const void *parameters,
                                          size_t size) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SIZED(amble_movement, movement);
    amble_movement whole = {.size = sizeof whole};
    AMB_READ_SIZED(&whole, movement);
    AMB_TRY(check_movement(&whole, parameters, size));
    int index = amb_find_added(character->stack, amb_hash_of_name(whole.name));
    if (index >= 0) {
        const amble_movement *old = &character->stack->modes[index].table;
        AMB_REQUIRE(strcmp(old->name, whole.name) == 0,
                    "movement->name would be saved as another mode's is; change it");
        AMB_REQUIRE(
            old->state_size == whole.state_size && old->layer == whole.layer && old->on_foot == whole.on_foot,
            "movement->state_size, layer or on_foot differs from the mode of that name; remove that first");
    } else {
        AMB_TRY(make_place(character, whole.state_size, &index));
    }
    amb_added_mode *added = &character->stack->modes[index];
    added->table = whole;
    memset(added->parameters, 0, sizeof added->parameters);
    if (size) memcpy(added->parameters, parameters, size);
    amb_begin_change(character);
    return amb_end_change(character);
}

static amble_result find_mode(const amb_character *character, const char *name, int *index) {
    AMB_REQUIRE_SET(name);
    *index = amb_find_added(character->stack, amb_hash_of_name(name));
    return *index >= 0 && strcmp(character->stack->modes[*index].table.name, name) == 0
               ? amb_ok()
               : amb_fail(AMBLE_NOT_FOUND, "name is of no movement mode that this character has been given");
}

amble_result amble_character_remove_movement(amble_world *world, amble_character_id id, const char *name) {
    amb_character *character;
    int index;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_TRY(find_mode(character, name, &index));
    amb_begin_change(character);
    amb_stop_mode(character, index);
    amb_remove_added(character->stack, index);
    character->saved.motion.added_mode = amb_mode_in_charge(character->stack);
    if (character->stack->count == 0) {
        amb_release(&world->environment.memory, character->stack, sizeof *character->stack);
        character->stack = NULL;
    }
    return amb_end_change(character);
}

amble_result amble_character_get_movement(const amble_world *world, amble_character_id id, const char *name,
                                          bool *active, void *state, size_t size) {
    amb_character *character;
    int index;
    AMB_TRY(amb_find(world, id, &character));
    AMB_TRY(find_mode(character, name, &index));
    const amb_stack *stack = character->stack;
    AMB_REQUIRE(!state || size == stack->modes[index].table.state_size, "size is not the mode's state_size");
    if (active) *active = amb_is_active(&stack->states, index);
    if (state) memcpy(state, stack->states.bytes + stack->modes[index].state_offset, size);
    return amb_ok();
}

amble_result amble_character_set_movement_state(amble_world *world, amble_character_id id, const char *name,
                                                const void *state, size_t size) {
    amb_character *character;
    int index;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_TRY(find_mode(character, name, &index));
    AMB_REQUIRE_SET(state);
    amb_stack *stack = character->stack;
    AMB_REQUIRE(size == stack->modes[index].table.state_size, "size is not the mode's state_size");
    unsigned char *kept = stack->states.bytes + stack->modes[index].state_offset;
    if (memcmp(kept, state, size) == 0) return amb_ok();
    memcpy(kept, state, size);
    amb_begin_change(character);
    return amb_end_change(character);
}
