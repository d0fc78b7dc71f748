#include "controller/character/report.h"

void amb_queue_event(const amb_character *character, amb_event_queue *events, amb_event event) {
    if (character->config.settings.event_mask >> event.type & 1U)
        amb_push_event(events, &(amb_queued_event){character->id, character->environment->ticks, event});
}

static void report_missing(const amb_character *character, amb_event_queue *events, const amb_object_set *set,
                           const amb_object_set *from, amble_event_type type) {
    for (int i = 0; i < set->count; i++)
        if (!amb_set_holds(from, set->items[i]))
            amb_queue_event(character, events,
                            (amb_event){type, set->items[i], amb_feet(character), AMB_ZERO, 0, 0});
}

static void report_contacts(amb_character *character, amb_event_queue *events) {
    const amb_motion *motion = &character->saved.motion;
    amb_object_set touched;
    touched.count = 0;
    for (int i = 0; i < character->cache.touch_count; i++) {
        const amb_touch *touch = &character->cache.touches[i];
        if (amb_set_holds(&touched, touch->object)) continue;
        touched.items[touched.count++] = touch->object;
        if (!amb_set_holds(&character->cache.reported_touches, touch->object))
            amb_queue_event(
                character, events,
                (amb_event){AMBLE_EVENT_CONTACT_BEGAN, touch->object, touch->point, touch->normal, 0, 0});
    }
    /* A flat foot stands on an edge that the capsule itself is clear of. */
    if (motion->foot_lift > 0 &&
        amb_set_holds(&character->cache.reported_touches, motion->underfoot.object.id))
        amb_add_to_set(&touched, motion->underfoot.object.id);
    report_missing(character, events, &character->cache.reported_touches, &touched,
                   AMBLE_EVENT_CONTACT_ENDED);
    amb_copy_set(&character->cache.reported_touches, &touched);
}

bool amb_has_events(const amb_character *character) {
    if (character->tick.event_count || character->cache.reported_triggers.count ||
        character->tick.triggers.count)
        return true;
    /* Nothing has changed if the same objects are touched, first in the same order. */
    const amb_object_set *known = &character->cache.reported_touches;
    int matched = 0;
    for (int i = 0; i < character->cache.touch_count; i++) {
        int place = 0;
        while (place < known->count && known->items[place] != character->cache.touches[i].object) place++;
        if (place == known->count || place > matched) return true;
        matched += place == matched;
    }
    return matched < known->count;
}

void amb_report_departure(amb_character *character, amb_event_queue *events) {
    const amb_object_set none = {0};
    amb_cache *cache = &character->cache;
    report_missing(character, events, &cache->reported_touches, &none, AMBLE_EVENT_CONTACT_ENDED);
    report_missing(character, events, &cache->reported_triggers, &none, AMBLE_EVENT_TRIGGER_LEFT);
    cache->reported_touches.count = cache->reported_triggers.count = 0;
}

void amb_report(amb_character *character, amb_event_queue *events) {
    for (int i = 0; i < character->tick.event_count; i++)
        amb_queue_event(character, events, character->tick.events[i]);
    character->tick.event_count = 0;
    report_contacts(character, events);
    report_missing(character, events, &character->cache.reported_triggers, &character->tick.triggers,
                   AMBLE_EVENT_TRIGGER_LEFT);
    report_missing(character, events, &character->tick.triggers, &character->cache.reported_triggers,
                   AMBLE_EVENT_TRIGGER_ENTERED);
    amb_copy_set(&character->cache.reported_triggers, &character->tick.triggers);
}
