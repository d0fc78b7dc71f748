/* The calls that change what a character is. */
#include "controller/api/checks.h"
#include "controller/character/base.h"
#include "controller/character/dispatch.h"
#include "controller/character/placement.h"
#include "controller/character/report.h"

amble_result amble_character_get_settings(const amble_world *world, amble_character_id id,
                                          amble_settings *settings) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SIZED(amble_settings, settings);
    AMB_WRITE_SIZED(settings, &character->config.settings);
    return amb_ok();
}

static amble_result change_settings(amble_world *world, amb_character *character,
                                    const amble_settings *settings, amble_anchor anchor) {
    AMB_TRY(amb_check_settings(world, &character->config.lent, settings));
    amb_begin_change(character);
    character->saved.input.anchor = anchor;
    amb_apply_settings(character, settings);
    return amb_end_change(character);
}

amble_result amble_character_set_settings(amble_world *world, amble_character_id id,
                                          const amble_settings *settings) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SIZED(amble_settings, settings);
    amble_settings whole = character->config.settings;
    AMB_READ_SIZED(&whole, settings);
    return change_settings(world, character, &whole, character->saved.input.anchor);
}

amble_result amble_character_crouch(amble_world *world, amble_character_id id, double height,
                                    amble_anchor anchor) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE((unsigned)anchor <= AMBLE_ANCHOR_HEAD_IN_AIR, "anchor is not an amble_anchor");
    const amble_settings settings = character->config.settings;
    AMB_REQUIRE(height == 0 || (height >= amb_least_height(settings.shape, settings.radius) &&
                                height <= settings.height),
                "height must be 0, or from the least that the shape can have to the height setting");
    if (height == character->saved.input.crouch_height && anchor == character->saved.input.anchor)
        return amb_ok();
    character->saved.input.crouch_height = height;
    return change_settings(world, character, &settings, anchor);
}

amble_result amble_character_resize(amble_world *world, amble_character_id id, double height,
                                    amble_anchor anchor) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE((unsigned)anchor <= AMBLE_ANCHOR_HEAD_IN_AIR, "anchor is not an amble_anchor");
    if (height == character->config.settings.height && anchor == character->saved.input.anchor)
        return amb_ok();
    amble_settings settings = character->config.settings;
    settings.height = height;
    return change_settings(world, character, &settings, anchor);
}

amble_result amb_lend_shape(amble_world *world, amble_character_id id, const amb_lent_shape *lent,
                            vec shift) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    amble_settings settings = character->config.settings;
    settings.shape = lent ? AMBLE_LENT_SHAPE : AMBLE_CAPSULE;
    settings.radius = lent ? lent->radius : settings.radius;
    settings.height = lent ? 2 * lent->half.z : greater(settings.height, 2 * settings.radius);
    AMB_TRY(amb_check_settings(world, lent, &settings));
    amb_begin_change(character);
    character->config.lent = lent ? *lent : (amb_lent_shape){0};
    amb_apply_settings(character, &settings);
    character->saved.motion.centre = add(character->saved.motion.centre, shift);
    character->saved.motion.figure = amb_wanted_figure(character);
    character->saved.motion.height = amb_wanted_height(character);
    return amb_end_change(character);
}

amble_result amble_character_set_mode(amble_world *world, amble_character_id id, amble_mode mode) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_TRY(amb_check_switch(character, mode));
    if (mode == character->saved.input.mode) return amb_ok();
    amb_read_body(character, false);
    character->saved.input.mode = mode;
    amb_queue_event(
        character, &world->events,
        (amb_event){AMBLE_EVENT_MODE_CHANGED, 0, amb_feet(character), character->saved.motion.up, mode, 0});
    return amb_end_change(character);
}

amble_result amble_character_set_locomotion(amble_world *world, amble_character_id id,
                                            amble_locomotion locomotion) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE((unsigned)locomotion <= AMBLE_NO_CLIP, "locomotion must be walking, flying or no-clip");
    if (locomotion == character->saved.input.locomotion) return amb_ok();
    amb_begin_change(character);
    character->saved.input.locomotion = locomotion;
    return amb_end_change(character);
}

amble_result amble_character_set_gravity(amble_world *world, amble_character_id id,
                                         const amble_vec3 *gravity) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE(!gravity || is_sane_vec(*gravity), "gravity" AMB_SANE_RULE);
    character->saved.input.own_gravity = gravity != NULL;
    if (gravity) character->saved.input.gravity = *gravity;
    return amb_ok();
}

amble_result amble_character_set_up(amble_world *world, amble_character_id id, const amble_vec3 *up) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    if (up) AMB_REQUIRE_DIRECTION(*up, "up");
    amb_read_body(character, false);
    character->saved.input.fixed_up = up != NULL;
    amb_turn_up(character, up ? unit_or(*up, character->saved.motion.up)
                              : amb_up_against(amb_gravity_of(character), character->saved.motion.up));
    return amb_end_change(character);
}

amble_result amble_character_set_plane_normal(amble_world *world, amble_character_id id,
                                              const amble_vec3 *normal) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    const vec up = character->saved.motion.up;
    if (normal) {
        AMB_REQUIRE_DIRECTION(*normal, "normal");
        AMB_REQUIRE(fabs(dot(unit_or(*normal, up), up)) <= AMB_WALL_TILT,
                    "plane_normal must be square to up");
    }
    amb_begin_change(character);
    character->saved.input.plane_normal = normal ? square_to(*normal, up) : AMB_ZERO;
    return amb_end_change(character);
}

amble_result amble_character_set_base(amble_world *world, amble_character_id id, amble_object object) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    const amb_environment *environment = &world->environment;
    amb_motion *motion = &character->saved.motion;
    if (object == motion->held.object.id) return amb_ok();
    amb_object found = {0};
    if (object && !(environment->backend.find_object &&
                    environment->backend.find_object(environment->engine, object, 0, &found)))
        return amb_fail(AMBLE_NOT_FOUND, "object is not in the world");
    AMB_REQUIRE(!(found.flags & AMB_OBJECT_CHARACTER), "object is a character's body");
    AMB_REQUIRE(is_sane_pose(&found.pose) && is_sane_vec(found.velocity) && is_sane_vec(found.spin),
                "object has a pose or a velocity that is not finite");
    amb_begin_change(character);
    const vec frame_velocity = amb_frame_velocity_of(character);
    motion->held =
        object && object == motion->base.object.id ? motion->base : amb_base_on(&found, motion->centre);
    amb_rebase(character, frame_velocity);
    return amb_end_change(character);
}

static amble_result teleport(amb_character *character, vec feet) {
    amb_place(character, along(feet, character->saved.motion.up, character->config.settings.radius));
    return amb_end_change(character);
}

amble_result amble_character_teleport(amble_world *world, amble_character_id id, amble_vec3 position) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SANE_VEC(position);
    amb_begin_change(character);
    return teleport(character, position);
}

amble_result amble_character_teleport_origin(amble_world *world, amble_character_id id, amble_vec3 origin) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SANE_VEC(origin);
    amb_begin_change(character);
    return teleport(character, sub(origin, amb_origin_offset(character)));
}

amble_result amble_character_reset(amble_world *world, amble_character_id id) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    amb_begin_change(character);
    amb_interrupt_modes(character);
    amb_input *input = &character->saved.input;
    amb_motion *motion = &character->saved.motion;
    input->drive = AMB_BY_VELOCITY;
    input->velocity = input->parent_velocity = AMB_ZERO;
    input->forward = input->turn = input->seconds_left = 0;
    input->jump = (amb_jump){0};
    motion->own_velocity = motion->resisted_velocity = motion->knockback = motion->fall_velocity =
        motion->external_change = AMB_ZERO;
    motion->wanted_velocity = motion->velocity = motion->unreported = AMB_ZERO;
    motion->jumping = false;
    if (!motion->base.object.id) motion->base.velocity = AMB_ZERO;
    return amb_end_change(character);
}
