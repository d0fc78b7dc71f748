/* What a character meets. The backend applies groups, masks and the host's own filters. */
#include "controller/api/checks.h"

amble_result amble_character_ignore(amble_world *world, amble_character_id id, amble_object object,
                                    bool ignore) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE(object, "object is 0");
    amb_stop_ignoring(character, object);
    if (!ignore) return amb_ok();
    if (!AMB_ROOM(&world->environment.memory, character->config.ignored, 1)) return amb_no_memory();
    const amb_backend *backend = &world->environment.backend;
    if (backend->ignore_object &&
        !backend->ignore_object(world->environment.engine, character->body, object, true))
        return amb_no_memory();
    character->config.ignored.items[character->config.ignored.count++] = object;
    world->has_ignore_lists = true;
    amb_invalidate_nearby(character);
    return amb_ok();
}

amble_result amble_character_set_groups(amble_world *world, amble_character_id id, int32_t group,
                                        int32_t mask) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    const amb_backend *backend = &world->environment.backend;
    if (!backend->set_body_groups) return amb_fail(AMBLE_UNSUPPORTED, "this engine has no groups and masks");
    character->config.def.group = group;
    character->config.def.mask = mask;
    backend->set_body_groups(world->environment.engine, character->body, group, mask);
    amb_invalidate_nearby(character);
    return amb_ok();
}

amble_result amble_world_set_filter(amble_world *world, amble_filter *filter, void *user) {
    AMB_REQUIRE_IDLE(world);
    world->environment.filter = filter;
    world->environment.filter_user = user;
    amb_world_changed(world, NULL);
    return amb_ok();
}
