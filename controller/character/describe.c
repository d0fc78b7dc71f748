#include "controller/character/describe.h"

#include "controller/character/jump.h"

static amble_ground ground_of(const amb_motion *motion) {
    const amb_ground *ground = &motion->ground;
    if (!motion->ground_found)
        return (amble_ground){.state = motion->ground_state, .sub_shape = AMB_WHOLE_OBJECT};
    bool overhangs = ground->on_edge && motion->figure.shape == AMBLE_CAPSULE &&
                     dot(ground->near_normal, motion->up) < ground->slope_cosine;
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

void amb_describe(const amb_character *character, const amb_motion *motion, amble_state *state) {
    const vec feet = along(motion->centre, motion->up, -character->config.settings.radius);
    const vec base = add(amb_frame_velocity(&character->saved.input, motion),
                         amb_is_grounded(motion) ? motion->underfoot.belt : AMB_ZERO);
    /* Coasting only borrows the knock-back. */
    const vec knockback = character->saved.input.drive == AMB_BY_MOMENTUM ? AMB_ZERO : motion->knockback;
    const double radius = character->config.settings.radius, pitch = motion->figure.pitch;
    const vec half = motion->figure.shape == AMBLE_LENT_SHAPE
                         ? character->config.lent.half
                         : (vec){motion->figure.length > 0 ? motion->figure.length / 2 : radius, radius, 0};
    *state = (amble_state){
        .size = sizeof *state,
        .position = feet,
        .origin = add(feet, amb_origin_offset(character)),
        .up = motion->up,
        .facing = amb_heading(motion),
        .rotation = rotation_from_axes(amb_heading(motion), motion->up),
        .wanted_velocity = motion->wanted_velocity,
        .velocity = motion->velocity,
        .ground = ground_of(motion),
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
        .user = character->config.def.user,
        .own_velocity = sub(sub(motion->velocity, base), knockback),
        .knockback = knockback,
        .base_velocity = base,
        .ground_tag = amb_ground_tag(character, motion),
        .crouch_height = character->saved.input.crouch_height,
        .length = 2 * half.x,
        .width = 2 * half.y,
        .pitch = pitch == 0 ? 0 : amble_atan2(pitch, sqrt(1 - square(pitch))) / AMB_RADIANS_PER_DEGREE,
        .shape = motion->figure.shape,
        .movement = amb_mode_of(motion)->name,
        .plane_normal = character->saved.input.plane_normal};
}
