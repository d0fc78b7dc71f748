/* The first half of a character's tick: from its body and input to a plan. */
#include "controller/character/stages.h"

static void follow_gravity(amble_world *world, amb_character *character) {
    vec gravity = amb_gravity_of(world, character);
    if (same(gravity, character->plan.gravity) && !character->motion.placed) return;
    character->plan.gravity = gravity;
    amb_wake(character);
    if (!character->input.fixed_up)
        amb_turn_up(world, character, amb_up_against(gravity, character->motion.up));
}

/* Nothing would say that the other has gone, so this keeps a character awake. */
static bool touches_character(const amb_character *character) {
    for (int i = 0; i < character->touch_count; i++)
        if (character->touches[i].character) return true;
    return false;
}

static bool can_rest(const amb_character *character) {
    const amb_motion *motion = &character->motion;
    const amb_input *input = &character->input;
    return motion->calm_ticks == AMB_CALM_TICKS && character->nearby.valid && !motion->cramped &&
           is_zero(motion->wanted) && is_zero(motion->walk) && is_zero(motion->knock) &&
           motion->eye_lag == 0 && amb_ground_is_still(&motion->support) &&
           !(motion->support.flags & (AMB_OBJECT_LOOSE | AMB_OBJECT_CHARACTER)) && !input->jump.queued &&
           input->turn == 0 && is_zero(input->parent_velocity) &&
           motion->height == character->settings.height && !touches_character(character);
}

bool amb_rests_on(const amble_world *world, const amb_character *character) {
    /* Whatever else `can_rest` looks at wakes the character when it changes. */
    return !character->awake && character->motion.calm_ticks == AMB_CALM_TICKS &&
           !character->input.jump.queued && character->fence_count == 0 &&
           amb_prepares_alone(world, character);
}

void amb_clear_plan(amb_plan *plan, double seconds) {
    plan->seconds = seconds;
    plan->carry = plan->steered = plan->passive = AMB_ZERO;
}

bool amb_prepares_alone(const amble_world *world, const amb_character *character) {
    return character->nearby.valid && !character->moved_by_host && !character->motion.placed &&
           !character->motion.cramped && same(amb_gravity_of(world, character), character->plan.gravity);
}

void amb_prepare(amble_world *world, amb_character *character, double seconds) {
    if (character->moved_by_host) amb_follow_host(world, character);
    follow_gravity(world, character);
    character->fence_count = 0;

    character->awake = !can_rest(character);
    if (!character->awake) return;
    /* Ground is found before the tick begins, so that a jump or a walk can start at once. */
    if (character->motion.placed && character->input.locomotion == AMBLE_WALKING) {
        amb_clear_plan(&character->plan, 0);
        amb_move_here(world, character, &character->nearby);
    }
    character->before = amb_sample_pose(character);
    character->plan.seconds = seconds;
    if (!character->nearby.valid)
        amb_gather_for(world, character, scale(character->motion.velocity, seconds));
    amb_plan_carry(world, character);
    amb_decide_velocity(world, character);
    if (character->jam.urgency > 0) amb_give_way(character);
}
