/* The host's surface properties, by object and sub-shape. */
#include "controller/world/world.h"

const amble_surface amb_plain_surface = {
    .size = sizeof(amble_surface), .standable = true, .slope_limit = -1, .buoyancy = 1.3, .drag = 3};

amble_result amble_surface_init(amble_surface *surface) {
    AMB_REQUIRE_SIZED(amble_surface, surface);
    *surface = amb_plain_surface;
    return amb_ok();
}

static size_t first_entry(const amble_world *world, amble_object object) {
    size_t first = 0;
    for (size_t end = world->surfaces.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (world->surfaces.items[middle].object < object)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static bool is_entry_of(const amble_world *world, size_t index, amble_object object) {
    return index < world->surfaces.count && world->surfaces.items[index].object == object;
}

bool amb_has_surfaces(const amble_world *world, amble_object object) {
    return is_entry_of(world, first_entry(world, object), object);
}

/* How closely a pattern names a sub-shape, or -1 if it does not. */
static int specificity(amble_sub_shape pattern, amble_sub_shape sub_shape) {
    if ((pattern.child >= 0 && pattern.child != sub_shape.child) ||
        (pattern.part >= 0 && pattern.part != sub_shape.part) ||
        (pattern.triangle >= 0 && pattern.triangle != sub_shape.triangle))
        return -1;
    return (pattern.child >= 0) + 2 * (pattern.part >= 0) + 4 * (pattern.triangle >= 0);
}

const amble_surface *amb_surface_of(const amble_world *world, amble_object object,
                                    amble_sub_shape sub_shape) {
    const amble_surface *surface = &amb_plain_surface;
    int best = -1;
    for (size_t i = first_entry(world, object); is_entry_of(world, i, object); i++) {
        int match = specificity(world->surfaces.items[i].sub_shape, sub_shape);
        if (match <= best) continue;
        best = match;
        surface = &world->surfaces.items[i].surface;
    }
    return surface;
}

static amble_result check_surface(const amble_surface *surface, bool whole) {
    AMB_REQUIRE_SIZED(amble_surface, surface);
    AMB_REQUIRE((unsigned)surface->medium <= AMBLE_LADDER, "medium is not an amble_medium");
    AMB_REQUIRE(whole || surface->medium == AMBLE_SOLID,
                "medium applies to a whole object, not to a sub_shape");
    AMB_REQUIRE(is_sane(surface->slope_limit) && surface->slope_limit <= 89,
                "slope_limit must be a number up to 89");
    AMB_REQUIRE(surface->slipperiness >= 0 && surface->slipperiness <= 1,
                "slipperiness must be a number from 0 to 1");
    AMB_REQUIRE(is_sane_vec(surface->velocity), "velocity" AMB_SANE_RULE);
    AMB_REQUIRE(is_sane_vec(surface->one_way), "one_way" AMB_SANE_RULE);
    AMB_REQUIRE(surface->buoyancy >= 0 && surface->buoyancy <= 1e3,
                "buoyancy must be a number from 0 to 1e3");
    AMB_REQUIRE(surface->drag >= 0 && surface->drag <= 1e6, "drag must be a number from 0 to 1e6");
    return amb_ok();
}

static void remove_entry(amble_world *world, size_t index) {
    amb_surface_entry *entry = &world->surfaces.items[index];
    memmove(entry, entry + 1, (--world->surfaces.count - index) * sizeof *entry);
}

static void unsettle_near(amble_world *world, amble_object object) {
    for (size_t slot = 0; slot < world->slots.count; slot++) {
        amb_character *character = world->slots.items[slot].character;
        for (size_t i = 0; character && i < character->nearby.sources.count; i++)
            if (character->nearby.sources.items[i].object.id == object) amb_unsettle(character);
    }
}

amble_result amble_world_set_surface(amble_world *world, amble_object object,
                                     const amble_sub_shape *sub_shape, const amble_surface *surface) {
    AMB_REQUIRE_IDLE(world);
    AMB_REQUIRE(object, "object is 0");
    amble_sub_shape pattern = sub_shape ? *sub_shape : AMB_WHOLE_OBJECT;
    AMB_REQUIRE(pattern.child >= -1 && pattern.part >= -1 && pattern.triangle >= -1,
                "sub_shape has an index below -1");
    if (surface) AMB_TRY(check_surface(surface, specificity(pattern, AMB_WHOLE_OBJECT) == 0));
    size_t index = first_entry(world, object);
    while (is_entry_of(world, index, object) &&
           memcmp(&world->surfaces.items[index].sub_shape, &pattern, sizeof pattern) != 0)
        index++;
    if (is_entry_of(world, index, object)) remove_entry(world, index);
    if (surface) {
        if (!AMB_ROOM(&world->memory, world->surfaces, 1)) return amb_no_memory();
        amb_surface_entry *entry = &world->surfaces.items[index];
        memmove(entry + 1, entry, (world->surfaces.count++ - index) * sizeof *entry);
        *entry = (amb_surface_entry){object, pattern, *surface};
    }
    unsettle_near(world, object);
    return amb_ok();
}

amble_result amble_world_forget_object(amble_world *world, amble_object object) {
    AMB_REQUIRE_IDLE(world);
    AMB_REQUIRE(object, "object is 0");
    for (size_t index = first_entry(world, object); is_entry_of(world, index, object);)
        remove_entry(world, index);
    unsettle_near(world, object);
    amb_stop_ignoring_everywhere(world, object);
    /* A sweep-and-prune broadphase reuses its ids, so a new object here could pass for this one, moved. */
    if (world->backend.object_teleported) world->backend.object_teleported(world->self, object);
    for (size_t slot = 0; slot < world->slots.count; slot++) {
        amb_character *character = world->slots.items[slot].character;
        if (character && character->motion.support.object == object) character->motion.support.object = 0;
    }
    return amb_ok();
}
