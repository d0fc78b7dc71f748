/* The calls that read a character. */
#include "controller/api/checks.h"
#include "controller/character/describe.h"
#include "controller/move/cast.h"

amble_result amble_character_get_state(const amble_world *world, amble_character_id id, amble_state *state) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SIZED(amble_state, state);
    amble_state whole;
    amb_describe(character, &character->saved.motion, &whole);
    AMB_WRITE_SIZED(state, &whole);
    return amb_ok();
}

amble_result amble_character_get_contact(const amble_world *world, amble_character_id id, uint32_t index,
                                         amble_contact *contact) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SIZED(amble_contact, contact);
    AMB_REQUIRE(index < (uint32_t)character->cache.touch_count,
                "index must be under the state's contact_count");
    const amb_touch *touch = &character->cache.touches[index];
    const amble_contact whole = {.object = touch->object,
                                 .character = touch->character,
                                 .sub_shape = touch->sub_shape,
                                 .point = touch->point,
                                 .normal = touch->normal,
                                 .distance = touch->gap + world->environment.tolerance.skin,
                                 .velocity = touch->velocity,
                                 .tag = amb_surface_touched(character, touch)->tag,
                                 .walkable = touch->walkable,
                                 .loose = touch->flags & AMB_OBJECT_LOOSE,
                                 .carries = amb_carries(touch->flags),
                                 .firm = amb_is_firm(touch->flags)};
    AMB_WRITE_SIZED(contact, &whole);
    return amb_ok();
}

amble_result amble_character_get_view(const amble_world *world, amble_character_id id, double blend,
                                      amble_view *view) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SIZED(amble_view, view);
    AMB_REQUIRE_SANE(blend);
    blend = clamp(blend, 0, 1);
    amb_pose_sample before = character->cache.previous_pose, now = amb_sample_pose(character);
    vec feet = mix(before.feet, now.feet, blend), up = unit_or(mix(before.up, now.up, blend), now.up);
    vec facing = square_to(unit_or(mix(before.facing, now.facing, blend), now.facing), up);
    double eye_height = before.eye_height + (now.eye_height - before.eye_height) * blend;
    const amble_view whole = {.position = feet,
                              .up = up,
                              .facing = facing,
                              .rotation = rotation_from_axes(facing, up),
                              .eye = along(feet, up, eye_height)};
    AMB_WRITE_SIZED(view, &whole);
    return amb_ok();
}
