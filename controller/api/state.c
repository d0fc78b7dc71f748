/* The calls that read a character. */
#include "controller/character/stages.h"

static amble_ground ground_of(const amb_character *character) {
    const amb_motion *motion = &character->motion;
    const amb_footing *footing = &motion->footing;
    if (!motion->ground_found)
        return (amble_ground){.state = motion->ground_state, .sub_shape = AMB_WHOLE_OBJECT};
    bool overhangs = footing->on_edge && dot(footing->near_normal, motion->up) < footing->min_up;
    return (amble_ground){
        .state = motion->ground_state,
        .found = true,
        .on_edge = footing->on_edge,
        .sub_shape = footing->sub_shape,
        .object = motion->support.object,
        .distance = motion->ground_distance,
        .point = footing->point,
        .normal = footing->normal,
        .near_normal = footing->near_normal,
        .far_normal = footing->far_normal,
        .velocity = motion->support.velocity,
        .overhang = overhangs ? length(flatten(sub(motion->centre, footing->point), motion->up)) : 0};
}

amble_result amble_character_get_state(const amble_world *world, amble_character_id id, amble_state *state) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SIZED(amble_state, state);
    const amb_motion *motion = &character->motion;
    bool falls = motion->locomotion == AMBLE_WALKING || motion->locomotion == AMBLE_SWIMMING;
    *state = (amble_state){.size = sizeof *state,
                           .position = amb_feet(character),
                           .origin = add(amb_feet(character), amb_origin_offset(character)),
                           .up = motion->up,
                           .facing = motion->facing,
                           .rotation = rotation_from_axes(motion->facing, motion->up),
                           .wanted_velocity = motion->wanted,
                           .velocity = motion->velocity,
                           .ground = ground_of(character),
                           .height = motion->height,
                           .mode = character->input.mode,
                           .locomotion = motion->locomotion,
                           .gravity_on = falls && !amb_is_grounded(motion),
                           .can_jump = amb_can_jump(character),
                           .crushed = motion->crushed,
                           .enabled = character->enabled,
                           .contact_count = (uint32_t)character->touch_count,
                           .submerged = motion->medium.submerged,
                           .body = character->object,
                           .user = character->def.user};
    return amb_ok();
}

amble_result amble_character_get_contact(const amble_world *world, amble_character_id id, uint32_t index,
                                         amble_contact *contact) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SIZED(amble_contact, contact);
    AMB_REQUIRE(index < (uint32_t)character->touch_count, "index must be under the state's contact_count");
    const amb_touch *touch = &character->touches[index];
    *contact = (amble_contact){sizeof *contact,
                               touch->object,
                               touch->character,
                               touch->sub_shape,
                               touch->point,
                               touch->normal,
                               touch->gap + world->tolerance.skin};
    return amb_ok();
}

amble_result amble_character_get_view(const amble_world *world, amble_character_id id, double blend,
                                      amble_view *view) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SIZED(amble_view, view);
    AMB_REQUIRE_SANE(blend);
    blend = clamp(blend, 0, 1);
    amb_pose_sample before = character->before, now = amb_sample_pose(character);
    vec feet = mix(before.feet, now.feet, blend), up = unit_or(mix(before.up, now.up, blend), now.up);
    vec facing = square_to(unit_or(mix(before.facing, now.facing, blend), now.facing), up);
    double eye_height = before.eye_height + (now.eye_height - before.eye_height) * blend;
    *view = (amble_view){
        sizeof *view, feet, up, facing, rotation_from_axes(facing, up), along(feet, up, eye_height)};
    return amb_ok();
}
