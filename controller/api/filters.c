/* Amble's own filters. The backend applies the host's. */
#include "controller/world/world.h"

static size_t place_in_list(const amb_character *character, amble_object object) {
    size_t place = 0;
    while (place < character->ignored.count && character->ignored.items[place] != object) place++;
    return place;
}

bool amb_may_meet(const amble_world *world, const amb_character *character, amble_object object) {
    return place_in_list(character, object) == character->ignored.count &&
           (!world->filter || world->filter(world->filter_user, character->id, object));
}

bool amb_characters_meet(const amble_world *world, const amb_character *a, const amb_character *b) {
    return a->input.locomotion != AMBLE_NO_CLIP && b->input.locomotion != AMBLE_NO_CLIP &&
           (!world->backend.bodies_meet || world->backend.bodies_meet(world->self, a->body, b->body)) &&
           amb_may_meet(world, a, b->object) && amb_may_meet(world, b, a->object);
}

static void stop_ignoring(amb_character *character, amble_object object) {
    size_t place = place_in_list(character, object);
    if (place == character->ignored.count) return;
    character->ignored.items[place] = character->ignored.items[--character->ignored.count];
    amb_unsettle(character);
}

void amb_stop_ignoring_everywhere(amble_world *world, amble_object object) {
    for (size_t slot = 0; world->has_ignore_lists && slot < world->slots.count; slot++)
        if (world->slots.items[slot].character) stop_ignoring(world->slots.items[slot].character, object);
}

amble_result amble_character_ignore(amble_world *world, amble_character_id id, amble_object object,
                                    bool ignore) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE(object, "object is 0");
    stop_ignoring(character, object);
    if (!ignore) return amb_ok();
    if (!AMB_ROOM(&world->memory, character->ignored, 1)) return amb_no_memory();
    character->ignored.items[character->ignored.count++] = object;
    world->has_ignore_lists = true;
    amb_unsettle(character);
    return amb_ok();
}

amble_result amble_world_set_filter(amble_world *world, amble_filter *filter, void *user) {
    AMB_REQUIRE_IDLE(world);
    world->filter = filter;
    world->filter_user = user;
    amb_world_changed(world, NULL);
    return amb_ok();
}
