#include "controller/crowd/search.h"

#include "controller/crowd/bearer.h"
#include "controller/crowd/roster.h"

typedef struct crowd_search {
    amb_crowd *crowd;
    const amb_aabb *bounds;
} crowd_search;

static void invalidate_if_within(void *context, size_t slot) {
    const crowd_search *search = context;
    amb_character *character = search->crowd->slots.items[slot].character;
    if (character && (!search->bounds || boxes_meet(search->bounds, &character->cache.nearby.region)))
        amb_invalidate_nearby(character);
}

static bool has_nan(const amb_aabb *box) {
    return isnan(box->low.x + box->low.y + box->low.z) || isnan(box->high.x + box->high.y + box->high.z);
}

void amb_invalidate_within(amb_crowd *crowd, const amb_aabb *bounds) {
    crowd_search search = {crowd, bounds && !has_nan(bounds) ? bounds : NULL};
    if (search.bounds)
        amb_bvh_search(&crowd->environment->character_bounds, bounds, invalidate_if_within, &search);
    else
        for (size_t slot = 0; slot < crowd->slots.count; slot++) invalidate_if_within(&search, slot);
}

typedef struct body_search {
    const amb_crowd *crowd;
    amb_body_visit *visit;
    void *context;
} body_search;

static void visit_body(void *context, size_t slot) {
    const body_search *search = context;
    search->visit(search->context, search->crowd->slots.items[slot].character->object);
}

void amb_visit_bodies(amb_crowd *crowd, const amb_aabb *bounds, amb_body_visit *visit, void *context) {
    amb_bvh_search(&crowd->environment->character_bounds, bounds, visit_body,
                   &(body_search){crowd, visit, context});
}

/* In order of slot, so that no answer depends on the shape of the tree. */
static void list_if_within(void *context, size_t slot) {
    const crowd_search *search = context;
    amb_crowd *crowd = search->crowd;
    const amb_character *character = amb_active_at(crowd, slot);
    if (!character) return;
    const amb_aabb bounds = amb_bounds_of(character);
    if (!boxes_meet(&bounds, search->bounds)) return;
    uint32_t *found = crowd->found.items;
    size_t place = crowd->found.count++;
    for (; place > 0 && found[place - 1] > slot; place--) found[place] = found[place - 1];
    found[place] = (uint32_t)slot;
}

static void gather_character(amb_gather *gather, const amb_character *character) {
    const amb_form form = amb_form_of(character);
    const amb_object object =
        character->config.settings.standable
            ? amb_describe_bearer(character)
            : (amb_object){.id = character->object, .rank = UINT32_MAX, .flags = AMB_OBJECT_CHARACTER};
    amb_gather_character(gather, character->id, &object, &form, character->saved.motion.centre);
}

static void gather_bearers(const amb_crowd *crowd, const amb_character *character, amb_gather *gather) {
    const amb_separation_plane *planes = character->tick.separations.memory;
    for (int i = 0; i < character->tick.separation_count; i++) {
        const amb_character *bearer =
            planes[i].bears ? amb_character_by_id(crowd, planes[i].character) : NULL;
        if (bearer) gather_character(gather, bearer);
    }
}

/* Filters are asked only after the search, as one that creates a character changes the tree. */
void amb_gather_from_crowd(void *characters, amble_character_id asker, amb_aabb region, amb_gather *gather) {
    amb_crowd *crowd = characters;
    const amb_character *character = crowd->slots.items[(uint32_t)asker].character;
    if (!amb_gather_is_query(gather)) {
        gather_bearers(crowd, character, gather);
        return;
    }
    amb_bvh_search(&crowd->environment->character_bounds, &region, list_if_within,
                   &(crowd_search){crowd, &region});
    for (size_t i = 0; i < crowd->found.count; i++) {
        const amb_character *other = amb_active_at(crowd, crowd->found.items[i]);
        /* Its own rider goes where it goes. */
        if (other && other != character && !amb_rides(other, character) &&
            amb_characters_meet(character, other))
            gather_character(gather, other);
    }
    crowd->found.count = 0;
}
