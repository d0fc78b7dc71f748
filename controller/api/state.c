/* The calls that read a character. */
#include "controller/api/checks.h"
#include "controller/character/jump.h"

static amble_ground ground_of(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    const amb_ground *ground = &motion->ground;
    if (!motion->ground_found)
        return (amble_ground){.state = motion->ground_state, .sub_shape = AMB_WHOLE_OBJECT};
    bool overhangs = ground->on_edge && dot(ground->near_normal, motion->up) < ground->slope_cosine;
    return (amble_ground){
        .state = motion->ground_state,
        .found = true,
        .on_edge = ground->on_edge,
        .sub_shape = ground->sub_shape,
        .object = motion->underfoot.object.id,
        .distance = motion->ground_distance,
        .point = ground->point,
        .normal = ground->normal,
        .near_normal = ground->near_normal,
        .far_normal = ground->far_normal,
        .velocity = motion->underfoot.velocity,
        .overhang = overhangs ? length(flatten(sub(motion->centre, ground->point), motion->up)) : 0};
}

amble_result amble_character_get_state(const amble_world *world, amble_character_id id, amble_state *state) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SIZED(amble_state, state);
    const amb_motion *motion = &character->saved.motion;
    const amble_state whole = {.position = amb_feet(character),
                               .origin = add(amb_feet(character), amb_origin_offset(character)),
                               .up = motion->up,
                               .facing = motion->facing,
                               .rotation = rotation_from_axes(motion->facing, motion->up),
                               .wanted_velocity = motion->wanted_velocity,
                               .velocity = motion->velocity,
                               .ground = ground_of(character),
                               .height = motion->height,
                               .mode = character->saved.input.mode,
                               .locomotion = amb_mode_of(motion)->locomotion,
                               .gravity_on = amb_mode_of(motion)->feels_gravity,
                               .can_jump = amb_can_jump(character),
                               .crushed = motion->crushed,
                               .enabled = character->enabled,
                               .contact_count = (uint32_t)character->cache.touch_count,
                               .submerged = motion->medium.submerged,
                               .body = character->object,
                               .user = character->config.def.user};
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
                                 .distance = touch->gap + world->environment.tolerance.skin};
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
