/* What the host says of its bodies: how they are to walk on, and which are triggers, water or ladders. */
#include "commands.h"

static surface_entry *entry_for(session *s, amble_object object) {
    for (size_t i = 0; i < s->surfaces.count; i++)
        if (s->surfaces.items[i].object == object) return &s->surfaces.items[i];
    s->surfaces.items[s->surfaces.count] = (surface_entry){object, false};
    return &s->surfaces.items[s->surfaces.count++];
}

static amble_result set_surface(session *s, const double *row) {
    int first = RB_BASE, last = RB_BASE;
    AMB_TRY(links_named(s, row[0], row[1], &first, &last));
    const scenery *slot = scenery_slot(s, (int)row[0]);
    if (!slot || !RESERVE(s->surfaces, s->surfaces.count + (size_t)(last - first + 1)))
        return amb_no_memory();
    AMB_REQUIRE(!slot->character, "a character's body has no surface");
    AMB_REQUIRE(is_whole(row[2], AMBLE_SOLID, AMBLE_LADDER), "there is no such medium");
    AMB_REQUIRE(is_whole(row[14], 0, AMBLE_MAX_MAGNITUDE), "tag must be a whole number, at least 0");
    AMB_REQUIRE(is_whole(row[15], AMBLE_PUSHING_BOTH_WAYS, AMBLE_NO_PUSHING),
                "there is no such way of pushing");
    const amble_surface surface = {.size = sizeof surface,
                                   .medium = (amble_medium)row[2],
                                   .standable = row[3] != 0,
                                   .slope_limit = row[4],
                                   .slipperiness = row[5],
                                   .velocity = from_array(row + 6),
                                   .one_way = from_array(row + 9),
                                   .buoyancy = row[12],
                                   .drag = row[13],
                                   .tag = (uint64_t)row[14],
                                   .pushing = (amble_pushing)row[15]};
    for (int link = first; link <= last; link++) {
        const amble_object object = object_of((int)row[0], link);
        AMB_TRY(amble_world_set_surface(s->world, object, NULL, &surface));
        surface_entry *entry = entry_for(s, object);
        const bool is_volume = surface.medium != AMBLE_SOLID;
        if (is_volume == entry->is_volume) continue;
        entry->is_volume = is_volume;
        scenery_set_solid(s, object, scenery_is_solid(s, object));
    }
    return amb_ok();
}

void surfaces_forget(session *s, int body) {
    size_t kept = 0;
    for (size_t i = 0; i < s->surfaces.count; i++) {
        const surface_entry entry = s->surfaces.items[i];
        if (body_of(entry.object) == body)
            amble_world_set_surface(s->world, entry.object, NULL, NULL);
        else
            s->surfaces.items[kept++] = entry;
    }
    s->surfaces.count = kept;
}

const command surface_commands[] = {{"surface", set_surface, 16, ONE_ROW, NULL}, {0}};
