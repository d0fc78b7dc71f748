#include "controller/world/load.h"

enum { load_history_ticks = 30 };

typedef struct amb_supported_load {
    amble_object body;
    uint64_t tick;
    vec point;
} amb_supported_load;

void amb_load_add_contact(amb_load *load, vec point, vec normal) {
    if (load->support_count < AMB_MAX_LOAD_SUPPORTS && dot(normal, load->direction) > AMB_OPPOSING_COSINE)
        load->supports[load->support_count++] = point;
}

/* Whether a point is within `margin` of the support polygon, seen along the load. */
static bool in_support_polygon(const amb_load *load, vec point, double margin) {
    const vec *supports = load->supports;
    for (int i = 0; i < load->support_count; i++) {
        for (int k = 0; k < load->support_count; k++) {
            vec outward = unit_or(cross(sub(supports[k], supports[i]), load->direction), AMB_ZERO);
            double furthest = -HUGE_VAL;
            for (int n = 0; n < load->support_count; n++)
                furthest = greater(furthest, dot(outward, sub(supports[n], point)));
            if (furthest < -margin) return false;
        }
    }
    return load->support_count >= 3;
}

static void drop_old_loads(amb_load_history *history, uint64_t tick) {
    size_t kept = 0;
    for (size_t i = 0; i < history->loads.count; i++)
        if (tick - history->loads.items[i].tick <= load_history_ticks)
            history->loads.items[kept++] = history->loads.items[i];
    history->loads.count = kept;
    history->tick = tick;
}

/* Where the body's entry is, or would go. */
static size_t place_in_history(const amb_load_history *history, amble_object body) {
    size_t place = 0;
    for (size_t end = history->loads.count; place < end;) {
        const size_t middle = place + (end - place) / 2;
        if (history->loads.items[middle].body < body)
            place = middle + 1;
        else
            end = middle;
    }
    return place;
}

bool amb_load_acts_at_centre(amb_load_history *history, amb_memory *memory, const amb_load *load,
                             uint64_t tick) {
    double margin = amb_load_lever(load) * AMB_SUPPORT_POLYGON_SLACK;
    if (history->tick != tick) drop_old_loads(history, tick);
    const size_t place = place_in_history(history, load->body);
    const bool known = place < history->loads.count && history->loads.items[place].body == load->body;
    if (!in_support_polygon(load, load->centre, margin) || !in_support_polygon(load, load->point, 0))
        return known && length(sub(load->point, history->loads.items[place].point)) < load->contact_range;
    if (!known && !AMB_ROOM(memory, history->loads, 1)) return true;
    amb_supported_load *entry = &history->loads.items[place];
    if (!known) memmove(entry + 1, entry, (history->loads.count++ - place) * sizeof *entry);
    *entry = (amb_supported_load){load->body, tick, load->point};
    return true;
}

void amb_load_history_free(amb_load_history *history, amb_memory *memory) {
    AMB_FREE(memory, history->loads);
}
