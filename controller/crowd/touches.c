#include "controller/crowd/touches.h"

#include "controller/crowd/pair.h"
#include "controller/crowd/rest.h"
#include "controller/crowd/roster.h"

static int place_of_touch(const amb_cache *cache, amble_character_id other) {
    int place = 0;
    while (place < cache->touch_count && cache->touches[place].character != other) place++;
    return place;
}

bool amb_drop_touch(amb_character *character, amble_character_id other) {
    amb_cache *cache = &character->cache;
    const int before = cache->touch_count;
    for (int place; (place = place_of_touch(cache, other)) < cache->touch_count; cache->touch_count--)
        memmove(&cache->touches[place], &cache->touches[place + 1],
                (size_t)(--cache->near_count - place) * sizeof(amb_touch));
    return cache->touch_count < before;
}

static double gap_to(const amb_character *character, const amb_character *other, amb_nearest *nearest) {
    amb_nearest_now(character, other, nearest);
    return nearest->distance - amb_clearance(character, other);
}

/* Returns whether the list changed. Characters are added in order of id, whichever is found first. */
static bool correct_touch(amb_character *character, const amb_character *other) {
    amb_nearest nearest;
    const double gap = gap_to(character, other, &nearest);
    if (gap > character->environment->tolerance.touch) return amb_drop_touch(character, other->id);
    amb_cache *cache = &character->cache;
    if (place_of_touch(cache, other->id) < cache->touch_count || cache->near_count == AMB_MAX_TOUCHES)
        return false;
    int place = cache->touch_count++;
    while (place > 0 && cache->touches[place - 1].character > other->id) place--;
    amb_touch *touch = &cache->touches[place];
    memmove(touch + 1, touch, (size_t)(cache->near_count++ - place) * sizeof *touch);
    *touch = (amb_touch){.object = other->object,
                         .character = other->id,
                         .sub_shape = AMB_WHOLE_OBJECT,
                         .flags = AMB_OBJECT_CHARACTER,
                         .point = along(nearest.point, nearest.normal, other->config.settings.radius),
                         .normal = nearest.normal,
                         .gap = gap};
    return true;
}

void amb_correct_touches(amb_crowd *crowd) {
    for (amb_turn *turn = crowd->turns.items; turn < crowd->turns.items + crowd->turns.count; turn++) {
        if (!turn->at_plane) continue;
        turn->at_plane = false;
        amb_character *character = turn->character;
        const amb_separation_plane *planes = character->tick.separations.memory;
        for (int i = 0; i < character->tick.separation_count; i++) {
            const amb_character *other = amb_character_by_id(crowd, planes[i].character);
            if (other && correct_touch(character, other)) amb_reopen_turn(crowd, turn);
        }
    }
}

static bool has_plane_against(const amb_character *character, const amb_character *other) {
    const amb_separation_plane *planes = character->tick.separations.memory;
    for (int i = 0; i < character->tick.separation_count; i++)
        if (planes[i].character == other->id) return true;
    return false;
}

void amb_correct_pair(amb_crowd *crowd, size_t first, size_t second) {
    amb_character *a = crowd->turns.items[first].character, *b = crowd->turns.items[second].character;
    if (has_plane_against(a, b)) {
        crowd->turns.items[first].at_plane = crowd->turns.items[second].at_plane = true;
        return;
    }
    amb_nearest nearest;
    if (gap_to(a, b, &nearest) > a->environment->tolerance.touch || !amb_characters_meet(a, b)) return;
    /* One that is removed is forgotten by those on its own list, so neither lists the other alone. */
    if (a->cache.near_count == AMB_MAX_TOUCHES || b->cache.near_count == AMB_MAX_TOUCHES) return;
    if (correct_touch(a, b)) amb_reopen_turn(crowd, &crowd->turns.items[first]);
    if (correct_touch(b, a)) amb_reopen_turn(crowd, &crowd->turns.items[second]);
}
