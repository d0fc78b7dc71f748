/* The calls that describe the host's objects. */
#include "controller/api/checks.h"
#include "controller/character/base.h"

amble_result amble_surface_init(amble_surface *surface) {
    AMB_REQUIRE_SIZED(amble_surface, surface);
    AMB_WRITE_SIZED(surface, &amb_plain_surface);
    return amb_ok();
}

static amble_result check_surface(const amble_surface *surface, bool whole_object) {
    AMB_REQUIRE((unsigned)surface->medium <= AMBLE_LADDER, "medium is not an amble_medium");
    AMB_REQUIRE(whole_object || surface->medium == AMBLE_SOLID,
                "medium applies to a whole object, not to a sub_shape");
    AMB_REQUIRE((unsigned)surface->pushing <= AMBLE_NO_PUSHING, "pushing is not an amble_pushing");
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

static void invalidate_near(amble_world *world, amble_object object) {
    for (size_t slot = 0; slot < world->crowd.slots.count; slot++) {
        amb_character *character = world->crowd.slots.items[slot].character;
        for (size_t i = 0; character && i < character->cache.nearby.sources.count; i++)
            if (character->cache.nearby.sources.items[i].object.id == object)
                amb_invalidate_nearby(character);
    }
}

amble_result amble_world_set_surface(amble_world *world, amble_object object,
                                     const amble_sub_shape *sub_shape, const amble_surface *surface) {
    AMB_REQUIRE_IDLE(world);
    AMB_REQUIRE(object, "object is 0");
    amble_sub_shape pattern = sub_shape ? *sub_shape : AMB_WHOLE_OBJECT;
    AMB_REQUIRE(pattern.child >= -1 && pattern.part >= -1 && pattern.triangle >= -1,
                "sub_shape has an index below -1");
    amble_surface whole = amb_plain_surface;
    if (surface) {
        AMB_REQUIRE_SIZED(amble_surface, surface);
        AMB_READ_SIZED(&whole, surface);
        AMB_TRY(check_surface(&whole, pattern.child < 0 && pattern.part < 0 && pattern.triangle < 0));
    }
    if (!amb_set_surface(&world->environment.surfaces, &world->environment.memory, object, pattern,
                         surface ? &whole : NULL))
        return amb_no_memory();
    invalidate_near(world, object);
    return amb_ok();
}

amble_result amble_world_forget_object(amble_world *world, amble_object object) {
    AMB_REQUIRE_IDLE(world);
    AMB_REQUIRE(object, "object is 0");
    amb_remove_surfaces(&world->environment.surfaces, object);
    invalidate_near(world, object);
    amb_stop_ignoring_everywhere(world, object);
    /* A sweep-and-prune broadphase reuses its ids, so a new object here could pass for this one, moved. */
    if (world->environment.backend.object_teleported)
        world->environment.backend.object_teleported(world->environment.engine, object);
    for (size_t slot = 0; slot < world->crowd.slots.count; slot++) {
        amb_character *character = world->crowd.slots.items[slot].character;
        if (character) amb_forget_object(character, object);
    }
    return amb_ok();
}
