#include "controller/crowd/roster.h"

#include "controller/crowd/touches.h"

amb_character *amb_character_by_id(const amb_crowd *crowd, amble_character_id id) {
    size_t slot = (uint32_t)id;
    amb_character *character = slot < crowd->slots.count ? crowd->slots.items[slot].character : NULL;
    return character && character->id == id && !character->destroy_pending ? character : NULL;
}

bool amb_reserve_slot(amb_crowd *crowd) {
    amb_memory *memory = &crowd->environment->memory;
    for (; crowd->first_free_slot < crowd->slots.count; crowd->first_free_slot++) {
        const amb_slot *slot = &crowd->slots.items[crowd->first_free_slot];
        if (!slot->character && slot->generation < UINT32_MAX) return true;
    }
    size_t slots = crowd->slots.count + 1;
    if (!AMB_ROOM(memory, crowd->slots, 1) || !AMB_ROOM(memory, crowd->turns, slots - crowd->turns.count) ||
        !AMB_ROOM(memory, crowd->shoves, slots) ||
        !AMB_ROOM(memory, crowd->found, slots - crowd->found.count) ||
        !AMB_ROOM(memory, crowd->loads, 2 * slots - crowd->loads.count) ||
        !amb_bvh_resize(&crowd->environment->character_bounds, memory, slots) ||
        !AMB_ROOM(memory, crowd->index.intervals, slots - crowd->index.intervals.count))
        return false;
    crowd->slots.items[crowd->slots.count++] = (amb_slot){0};
    return true;
}

void amb_enrol(amb_crowd *crowd, amb_character *character) {
    amb_slot *slot = &crowd->slots.items[crowd->first_free_slot];
    AMB_ASSERT(!slot->character);
    slot->character = character;
    slot->lone_round = 0;
    character->id = (uint64_t)++slot->generation << AMB_GENERATION_SHIFT | crowd->first_free_slot;
    crowd->count++;
    amb_roster_changed(crowd);
}

static void forget_touch(const amb_crowd *crowd, amble_character_id toucher, amble_character_id gone) {
    amb_character *character = amb_character_by_id(crowd, toucher);
    if (character && amb_drop_touch(character, gone)) amb_mark_changed(character);
}

void amb_withdraw(amb_crowd *crowd, const amb_character *character) {
    const size_t slot = amb_slot_of(character);
    const amb_aabb nowhere = AMB_EMPTY_BOX;
    amb_bvh_move(&crowd->environment->character_bounds, slot, &nowhere);
    crowd->slots.items[slot].character = NULL;
    if (slot < crowd->first_free_slot) crowd->first_free_slot = slot;
    crowd->count--;
    amb_roster_changed(crowd);
    /* So that no other character's contacts name a body that has been freed. */
    const amb_separation_plane *planes = character->tick.separations.memory;
    for (int i = 0; i < character->tick.separation_count; i++)
        forget_touch(crowd, planes[i].character, character->id);
    for (int i = 0; i < character->cache.touch_count; i++)
        forget_touch(crowd, character->cache.touches[i].character, character->id);
}

void amb_list_turns(amb_crowd *crowd) {
    crowd->turns.count = crowd->resting_count = 0;
    for (size_t slot = 0; slot < crowd->slots.count; slot++) {
        amb_character *character = amb_active_at(crowd, slot);
        crowd->slots.items[slot].turn = character ? (uint32_t)crowd->turns.count : AMB_NO_TURN;
        if (!character) continue;
        crowd->turns.items[crowd->turns.count++] =
            (amb_turn){.character = character, .progress = AMB_REPORTED};
    }
    crowd->turns_current = true;
    crowd->index.current = false;
}

void amb_end_rest(amb_crowd *crowd, const amb_character *character) {
    if (crowd->turns_current)
        crowd->turns.items[crowd->slots.items[amb_slot_of(character)].turn].progress = AMB_REPORTED;
}

bool amb_characters_meet(const amb_character *a, const amb_character *b) {
    const amb_environment *environment = a->environment;
    const amb_backend *backend = &environment->backend;
    return a->saved.input.locomotion != AMBLE_NO_CLIP && b->saved.input.locomotion != AMBLE_NO_CLIP &&
           (!backend->bodies_meet || backend->bodies_meet(environment->engine, a->body, b->body)) &&
           amb_may_meet(environment, a->id, &a->config.ignored, b->object) &&
           amb_may_meet(environment, b->id, &b->config.ignored, a->object);
}
