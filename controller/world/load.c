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

bool amb_load_acts_at_centre(amb_load_history *history, amb_memory *memory, const amb_load *load,
                             uint64_t tick) {
    double margin =
        length(flatten(sub(load->point, load->centre), load->direction)) * AMB_SUPPORT_POLYGON_SLACK;
    bool supported =
             in_support_polygon(load, load->centre, margin) && in_support_polygon(load, load->point, 0),
         was_supported = false;
    size_t kept = 0;
    for (size_t i = 0; i < history->count; i++) {
        const amb_supported_load old = history->items[i];
        if (tick - old.tick > load_history_ticks || (old.body == load->body && supported)) continue;
        was_supported |= old.body == load->body && length(sub(load->point, old.point)) < load->contact_range;
        history->items[kept++] = old;
    }
    history->count = kept;
    if (supported && AMB_ROOM(memory, *history, 1))
        history->items[history->count++] = (amb_supported_load){load->body, tick, load->point};
    return supported || was_supported;
}

void amb_load_history_free(amb_load_history *history, amb_memory *memory) { AMB_FREE(memory, *history); }
