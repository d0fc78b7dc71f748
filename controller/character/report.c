/* Queues a tick's events. */
#include "controller/character/stages.h"

static bool holds(const amb_object_set *set, amble_object object) {
    for (int i = 0; i < set->count; i++)
        if (set->items[i] == object) return true;
    return false;
}

static void report_missing(amble_world *world, const amb_character *character, const amb_object_set *set,
                           const amb_object_set *from, amble_event_type type) {
    for (int i = 0; i < set->count; i++)
        if (!holds(from, set->items[i]))
            amb_queue_event(world, character,
                            &(amb_note){type, set->items[i], amb_feet(character), AMB_ZERO, 0});
}

static void copy_set(amb_object_set *to, const amb_object_set *from) {
    for (to->count = 0; to->count < from->count; to->count++) to->items[to->count] = from->items[to->count];
}

static void report_contacts(amble_world *world, amb_character *character) {
    const amb_motion *motion = &character->motion;
    amb_object_set touched;
    touched.count = 0;
    for (int i = 0; i < character->touch_count; i++) {
        const amb_touch *touch = &character->touches[i];
        if (holds(&touched, touch->object)) continue;
        touched.items[touched.count++] = touch->object;
        if (!holds(&character->touched, touch->object))
            amb_queue_event(
                world, character,
                &(amb_note){AMBLE_EVENT_CONTACT_BEGAN, touch->object, touch->point, touch->normal, 0});
    }
    /* A flat foot stands on an edge that the capsule itself is clear of. */
    if (motion->hover > 0 && holds(&character->touched, motion->support.object) &&
        !holds(&touched, motion->support.object) && touched.count < AMB_MAX_TOUCHES)
        touched.items[touched.count++] = motion->support.object;
    report_missing(world, character, &character->touched, &touched, AMBLE_EVENT_CONTACT_ENDED);
    copy_set(&character->touched, &touched);
}

bool amb_has_events(const amb_character *character) {
    if (character->note_count || character->inside.count || character->sensors.count) return true;
    /* Nothing has changed if the same objects are touched, first in the same order. */
    const amb_object_set *known = &character->touched;
    int matched = 0;
    for (int i = 0; i < character->touch_count; i++) {
        int place = 0;
        while (place < known->count && known->items[place] != character->touches[i].object) place++;
        if (place == known->count || place > matched) return true;
        matched += place == matched;
    }
    return matched < known->count;
}

void amb_report(amble_world *world, amb_character *character) {
    for (int i = 0; i < character->note_count; i++) amb_queue_event(world, character, &character->notes[i]);
    character->note_count = 0;
    report_contacts(world, character);
    report_missing(world, character, &character->inside, &character->sensors, AMBLE_EVENT_TRIGGER_LEFT);
    report_missing(world, character, &character->sensors, &character->inside, AMBLE_EVENT_TRIGGER_ENTERED);
    copy_set(&character->inside, &character->sensors);
}
