#include "controller/query/surfaces.h"

const amble_surface amb_plain_surface = {
    .size = sizeof(amble_surface), .standable = true, .slope_limit = -1, .buoyancy = 1.3, .drag = 3};

static size_t first_entry(const amb_surfaces *surfaces, amble_object object) {
    size_t first = 0;
    for (size_t end = surfaces->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (surfaces->items[middle].object < object)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static bool is_entry_of(const amb_surfaces *surfaces, size_t index, amble_object object) {
    return index < surfaces->count && surfaces->items[index].object == object;
}

bool amb_has_surfaces(const amb_surfaces *surfaces, amble_object object) {
    return is_entry_of(surfaces, first_entry(surfaces, object), object);
}

/* How closely a pattern names a sub-shape, or -1 if it does not. */
static int specificity(amble_sub_shape pattern, amble_sub_shape sub_shape) {
    if ((pattern.child >= 0 && pattern.child != sub_shape.child) ||
        (pattern.part >= 0 && pattern.part != sub_shape.part) ||
        (pattern.triangle >= 0 && pattern.triangle != sub_shape.triangle))
        return -1;
    return (pattern.child >= 0) + 2 * (pattern.part >= 0) + 4 * (pattern.triangle >= 0);
}

const amble_surface *amb_surface_of(const amb_surfaces *surfaces, amble_object object,
                                    amble_sub_shape sub_shape) {
    const amble_surface *surface = &amb_plain_surface;
    int best = -1;
    for (size_t i = first_entry(surfaces, object); is_entry_of(surfaces, i, object); i++) {
        int match = specificity(surfaces->items[i].sub_shape, sub_shape);
        if (match <= best) continue;
        best = match;
        surface = &surfaces->items[i].surface;
    }
    return surface;
}

static void remove_entry(amb_surfaces *surfaces, size_t index) {
    amb_surface_entry *entry = &surfaces->items[index];
    memmove(entry, entry + 1, (--surfaces->count - index) * sizeof *entry);
}

bool amb_set_surface(amb_surfaces *surfaces, amb_memory *memory, amble_object object, amble_sub_shape pattern,
                     const amble_surface *surface) {
    size_t index = first_entry(surfaces, object);
    while (is_entry_of(surfaces, index, object) &&
           memcmp(&surfaces->items[index].sub_shape, &pattern, sizeof pattern) != 0)
        index++;
    if (is_entry_of(surfaces, index, object)) remove_entry(surfaces, index);
    if (!surface) return true;
    if (!AMB_ROOM(memory, *surfaces, 1)) return false;
    amb_surface_entry *entry = &surfaces->items[index];
    memmove(entry + 1, entry, (surfaces->count++ - index) * sizeof *entry);
    *entry = (amb_surface_entry){object, pattern, *surface};
    return true;
}

void amb_remove_surfaces(amb_surfaces *surfaces, amble_object object) {
    for (size_t index = first_entry(surfaces, object); is_entry_of(surfaces, index, object);)
        remove_entry(surfaces, index);
}
