/* The calls that drive a character. A callback may make them too, but for the two that set a velocity which
 * a tick has planned with by then. */
#include "controller/api/checks.h"
#include "controller/character/coasting.h"
#include "controller/character/gather.h"
#include "controller/character/velocity.h"

/* A dynamic body gets its new velocity at once, so that the solver does not lag the input by a tick. */
static amble_result input_changed(amble_world *world, amb_character *character) {
    amb_mark_changed(character);
    if (character->saved.input.mode != AMBLE_DYNAMIC || world->busy) return amb_ok();
    amb_begin_change(character);
    return amb_end_change(character);
}

static amble_result set_drive(amble_world *world, amb_character *character, amb_drive drive, vec velocity,
                              double forward, double turn) {
    amb_input *input = &character->saved.input;
    /* A host that repeats its input on every frame must not keep a standing character awake. */
    if (drive != AMB_BY_DISPLACEMENT && input->drive == drive && same(input->velocity, velocity) &&
        input->forward == forward && input->turn == turn)
        return amb_ok();
    amb_set_drive(character, drive, velocity, forward, turn);
    return input_changed(world, character);
}

amble_result amble_character_move(amble_world *world, amble_character_id id, amble_vec3 velocity) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SANE_VEC(velocity);
    return set_drive(world, character, AMB_BY_VELOCITY, velocity, 0, 0);
}

amble_result amble_character_drive(amble_world *world, amble_character_id id, double forward, double turn) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SANE(forward);
    AMB_REQUIRE_SANE(turn);
    return set_drive(world, character, AMB_BY_HEADING, AMB_ZERO, clamp(forward, -1, 1), clamp(turn, -1, 1));
}

amble_result amble_character_displace(amble_world *world, amble_character_id id, amble_vec3 displacement,
                                      double seconds) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SANE_VEC(displacement);
    AMB_REQUIRE(seconds > 0 && is_sane(seconds) && is_sane_vec(scale(displacement, 1 / seconds)),
                "seconds must be above 0, and long enough for the displacement");
    character->saved.input.seconds_left = seconds;
    return set_drive(world, character, AMB_BY_DISPLACEMENT, scale(displacement, 1 / seconds), 0, 0);
}

amble_result amble_character_set_velocity(amble_world *world, amble_character_id id, amble_vec3 velocity) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SANE_VEC(velocity);
    amb_read_body(character, false);
    amb_update_bounds(character); /* the host may have moved the body */
    const amb_motion *motion = &character->saved.motion;
    /* The velocity that it coasts with is left alone, down to the last bit. */
    if (character->saved.input.drive == AMB_BY_MOMENTUM && same(velocity, motion->velocity)) return amb_ok();
    amb_set_velocity(character, velocity);
    return input_changed(world, character);
}

amble_result amble_character_set_facing(amble_world *world, amble_character_id id, amble_vec3 facing) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_DIRECTION(facing, "facing");
    facing = square_to(facing, character->saved.motion.up);
    if (same(facing, character->saved.motion.facing)) return amb_ok();
    amb_motion *motion = &character->saved.motion;
    motion->facing = facing;
    /* One that has just been put somewhere is put there facing this way. */
    if (motion->placed && amb_turns(&motion->figure)) motion->figure.facing = facing;
    if (same(amb_heading(motion), facing)) character->cache.previous_pose.facing = facing;
    return input_changed(world, character);
}

amble_result amble_character_set_parent_velocity(amble_world *world, amble_character_id id,
                                                 amble_vec3 velocity) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SANE_VEC(velocity);
    if (same(velocity, character->saved.input.parent_velocity)) return amb_ok();
    character->saved.input.parent_velocity = velocity;
    return input_changed(world, character);
}

amble_result amble_character_jump(amble_world *world, amble_character_id id, double speed,
                                  const amble_vec3 *direction) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE(speed >= 0 && is_sane(speed), "speed must be a number from 0 to 1e12");
    if (direction) AMB_REQUIRE_DIRECTION(*direction, "direction");
    character->saved.input.jump = (amb_jump){
        .queued = true, .amount = speed, .direction = direction ? unit_or(*direction, AMB_ZERO) : AMB_ZERO};
    return amb_ok();
}

amble_result amble_character_jump_to_height(amble_world *world, amble_character_id id, double height) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE(height >= 0 && is_sane(height), "height must be a number from 0 to 1e12");
    character->saved.input.jump = (amb_jump){.queued = true, .by_height = true, .amount = height};
    return amb_ok();
}

amble_result amble_character_release_jump(amble_world *world, amble_character_id id) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    amb_motion *motion = &character->saved.motion;
    character->saved.input.jump.released = true;
    if (!motion->jumping) return amb_ok();
    double rise = dot(motion->fall_velocity, motion->up) - motion->jump_start_speed;
    motion->fall_velocity = along(motion->fall_velocity, motion->up,
                                  -greater(rise, 0) * (1 - character->config.settings.jump_release));
    motion->jumping = false;
    return input_changed(world, character);
}

amble_result amble_character_launch(amble_world *world, amble_character_id id, amble_vec3 velocity) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_REQUIRE_SANE_VEC(velocity);
    /* Unlike an impulse from the solver, this is a knock-back in full, even against the walk. */
    amb_motion *motion = &character->saved.motion;
    vec lift = character->saved.input.locomotion == AMBLE_WALKING
                   ? scale(motion->up, dot(velocity, motion->up))
                   : AMB_ZERO;
    /* Coasting takes it in on the next tick, as it does an impulse. */
    if (character->saved.input.drive == AMB_BY_MOMENTUM) lift = velocity;
    vec change = add(motion->external_change, lift), knockback = add(motion->knockback, sub(velocity, lift));
    AMB_REQUIRE(is_sane_vec(change) && is_sane_vec(knockback),
                "velocity, with earlier launches," AMB_SANE_RULE);
    motion->external_change = change;
    motion->knockback = knockback;
    motion->unreported = add(motion->unreported, velocity);
    return input_changed(world, character);
}
