#include "controller/crowd/loads.h"

static bool is_load(const amb_turn *turn) { return turn->on_loose_body && turn->progress == AMB_MOVED; }

/* A hash table that is at most half full. The entry is empty where the body has not been counted. */
static amb_load_entry *entry_for(const amb_crowd *crowd, amble_object body) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    size_t place = (size_t)(body * golden_ratio >> 32) % crowd->loads.count;
    while (crowd->loads.items[place].count && crowd->loads.items[place].body != body)
        place = (place + 1) % crowd->loads.count;
    return &crowd->loads.items[place];
}

void amb_count_loads(amb_crowd *crowd) {
    const amb_turn *turns = crowd->turns.items, *end = turns + crowd->turns.count;
    crowd->loads.count = 0;
    for (const amb_turn *turn = turns; turn < end; turn++) crowd->loads.count += is_load(turn) ? 2 : 0;
    if (crowd->loads.count == 0) return;
    memset(crowd->loads.items, 0, crowd->loads.count * sizeof(amb_load_entry));
    for (const amb_turn *turn = turns; turn < end; turn++) {
        if (!is_load(turn)) continue;
        const amble_object body = turn->character->saved.motion.underfoot.object.id;
        amb_load_entry *entry = entry_for(crowd, body);
        *entry = (amb_load_entry){body, entry->count + 1};
    }
}

int amb_load_count(const amb_crowd *crowd, const amb_turn *turn) {
    return is_load(turn) ? entry_for(crowd, turn->character->saved.motion.underfoot.object.id)->count : 1;
}
