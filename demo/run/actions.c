/* Each key of an event, as a call of the library. */
#include "demo/run/stage.h"

#include "demo/base/vector.h"

static const amble_result DONE = {AMBLE_OK, "ok"};
static const amble_result REMOVED = {AMBLE_STALE_ID, "the body was removed"};

static amble_result change_settings(Stage *stage, StageCharacter *character, const Action *action) {
    AMBLE_SIZED(amble_settings, settings);
    amble_character_get_settings(stage->world, character->id, &settings);
    for (const SettingChange *change = action->changes; change->setting; change++)
        setting_set(&settings, change->setting, change->value);
    const amble_result result = amble_character_set_settings(stage->world, character->id, &settings);
    return result.code == AMBLE_OK ? stage_change_moves(stage, character, action->move_changes) : result;
}

/* An event of a move brings that move with it. */
static amble_result apply_move(Stage *stage, StageCharacter *character, Move move, const Action *action) {
    const amble_result added = stage_need_move(stage, character, move);
    if (added.code != AMBLE_OK) return added;
    amble_grapple *grapple = character->moves->grapple;
    switch (action->type) {
    case ACTION_DASH: return amble_dash_start(stage->world, character->id, action->vector);
    case ACTION_GLIDE: return amble_glide_set(stage->world, character->id, action->choice);
    case ACTION_LET_GO: return amble_ledge_hang_release(stage->world, character->id);
    case ACTION_REEL: return amble_grapple_reel(grapple, action->number);
    default:
        if (!action->has_vector) return amble_grapple_release(grapple);
        if (action->other.kind != ACTOR_NONE && !stage_object(stage, action->other)) return REMOVED;
        return amble_grapple_attach(grapple, stage_object(stage, action->other), action->vector, 0);
    }
}

/* Joins the character to the other body at that body's origin, after letting go of what it held. */
static amble_result hold(const Stage *stage, StageCharacter *character, Actor other) {
    amble_sim_destroy_joint(stage->sim, character->grip); /* it may have ended already */
    character->grip = 0;
    if (other.kind == ACTOR_NONE) return DONE;
    amble_joint_def def = amble_default_joint_def();
    def.a = character->body;
    def.b = stage_object(stage, other);
    AMBLE_SIZED(amble_body_state, held);
    const amble_result found = amble_sim_get_body(stage->sim, def.b, &held);
    def.pivot = held.position;
    return found.code == AMBLE_OK ? amble_sim_create_joint(stage->sim, &def, &character->grip) : found;
}

static amble_result hold_force(Stage *stage, StageCharacter *character, amble_vec3 force) {
    stage->forced_count -= character->is_forced;
    character->force = force;
    character->is_forced = vec_length(force) > 0;
    stage->forced_count += character->is_forced;
    return DONE;
}

static amble_result apply_to_character(Stage *stage, const Action *action) {
    StageCharacter *character = &stage->characters[action->target];
    amble_world *world = stage->world;
    const amble_character_id id = character->id;
    const amble_vec3 *vector = action->has_vector ? &action->vector : NULL;
    const bool drives = action->type == ACTION_FORWARD || action->type == ACTION_TURN;
    const bool moves = action->type == ACTION_MOVE || action->type == ACTION_DISPLACE ||
                       action->type == ACTION_VELOCITY || action->type == ACTION_RESET ||
                       action->type == ACTION_GO_TO;
    if (moves) character->forward = character->turn = 0;
    if (moves || drives) stage_stop_going(stage, action->target);
    if (action->type == ACTION_TELEPORT || action->type == ACTION_LOCOMOTION)
        stage_note_jolt(stage, (Actor){ACTOR_CHARACTER, action->target});
    if (action->type == ACTION_JUMP || action->type == ACTION_JUMP_HEIGHT)
        character->last_jump =
            (StageJump){stage->tick + 1, action->number, action->type == ACTION_JUMP_HEIGHT};
    character->teleports += action->type == ACTION_TELEPORT;
    switch (action->type) {
    case ACTION_ENABLED:
        character->is_disabled = !action->choice;
        if (character->is_disabled) stage_drop_grapple(character);
        return amble_character_set_enabled(world, id, action->choice);
    case ACTION_RESET: return amble_character_reset(world, id);
    case ACTION_SETTINGS: return change_settings(stage, character, action);
    case ACTION_MODE: return amble_character_set_mode(world, id, (amble_mode)action->choice);
    case ACTION_LOCOMOTION:
        character->flies = action->choice != AMBLE_WALKING;
        return amble_character_set_locomotion(world, id, (amble_locomotion)action->choice);
    case ACTION_GRAVITY:
        character->has_own_gravity = action->has_vector;
        character->gravity = action->vector;
        return amble_character_set_gravity(world, id, vector);
    case ACTION_UP: return amble_character_set_up(world, id, vector);
    case ACTION_TELEPORT: return amble_character_teleport(world, id, action->vector);
    case ACTION_CORRECT: return amble_character_correct(world, id, action->vector);
    case ACTION_FACING: return amble_character_set_facing(world, id, action->vector);
    case ACTION_HEIGHT:
        return amble_character_resize(world, id, action->number, (amble_anchor)action->choice);
    case ACTION_CROUCH:
        return amble_character_crouch(world, id, action->number, (amble_anchor)action->choice);
    case ACTION_PLANE_NORMAL: return amble_character_set_plane_normal(world, id, vector);
    case ACTION_IGNORE:
    case ACTION_MEET:
        if (!stage_object(stage, action->other)) return REMOVED;
        return amble_character_ignore(world, id, stage_object(stage, action->other),
                                      action->type == ACTION_IGNORE);
    case ACTION_HOLD: return hold(stage, character, action->other);
    case ACTION_BASE:
        if (action->other.kind == ACTOR_NONE) return amble_character_set_base(world, id, 0);
        if (!stage_object(stage, action->other)) return REMOVED;
        return amble_character_set_base(world, id, stage_object(stage, action->other));
    case ACTION_VELOCITY: return amble_character_set_velocity(world, id, action->vector);
    case ACTION_MOVE: return amble_character_move(world, id, action->vector);
    case ACTION_FORWARD:
    case ACTION_TURN:
        *(action->type == ACTION_TURN ? &character->turn : &character->forward) = action->number;
        return amble_character_drive(world, id, character->forward, character->turn);
    case ACTION_DISPLACE: return amble_character_displace(world, id, action->vector, action->number);
    case ACTION_GO_TO: return stage_go_to(stage, action);
    case ACTION_PARENT_VELOCITY: return amble_character_set_parent_velocity(world, id, action->vector);
    case ACTION_JUMP: return amble_character_jump(world, id, action->number, vector);
    case ACTION_JUMP_HEIGHT: return amble_character_jump_to_height(world, id, action->number);
    case ACTION_RELEASE: return amble_character_release_jump(world, id);
    case ACTION_LAUNCH: return amble_character_launch(world, id, action->vector);
    case ACTION_IMPULSE: return amble_sim_apply_impulse(stage->sim, character->body, action->vector, NULL);
    case ACTION_DASH: return apply_move(stage, character, MOVE_dash, action);
    case ACTION_GLIDE: return apply_move(stage, character, MOVE_glide, action);
    case ACTION_GRAPPLE:
    case ACTION_REEL: return apply_move(stage, character, MOVE_grapple, action);
    case ACTION_LET_GO: return apply_move(stage, character, MOVE_ledge_hang, action);
    case ACTION_REMOVE_MOVE: return stage_remove_move(stage, character, (Move)action->choice);
    default: return hold_force(stage, character, action->vector);
    }
}

static amble_result apply_to_body(Stage *stage, const Action *action) {
    const amble_object body = stage->bodies[action->target];
    amble_body_state state;
    if (!stage_body(stage, action->target, &state)) return REMOVED;
    if (action->type == ACTION_BODY_TELEPORT || action->type == ACTION_BODY_REMOVE)
        stage_note_jolt(stage, (Actor){ACTOR_BODY, action->target});
    switch (action->type) {
    case ACTION_BODY_TELEPORT:
        amble_world_object_teleported(stage->world, body, action->choice);
        return amble_sim_set_pose(stage->sim, body, action->vector, state.rotation);
    case ACTION_BODY_VELOCITY: return amble_sim_set_velocity(stage->sim, body, &action->vector, NULL);
    case ACTION_BODY_SPIN: return amble_sim_set_velocity(stage->sim, body, NULL, &action->vector);
    case ACTION_BODY_IMPULSE: return amble_sim_apply_impulse(stage->sim, body, action->vector, NULL);
    default: stage->bodies[action->target] = 0; return amble_sim_destroy_body(stage->sim, body);
    }
}

bool stage_apply(Stage *stage, const Action *action, Problem *problem) {
    const bool on_body = action->type >= ACTION_BODY_TELEPORT;
    const amble_result result = on_body ? apply_to_body(stage, action) : apply_to_character(stage, action);
    if (result.code == AMBLE_OK) return true;
    const Scene *scene = stage->scene;
    const Source source =
        on_body ? scene->bodies.items[action->target].source : scene->characters.items[action->target].source;
    return fail(problem, "%s: %s[%zu].script: \"%s\" at %g s: %s", source.file,
                on_body ? "bodies" : "characters", source.index, action_key(action->type),
                (double)stage->tick / scene->rate, result.message);
}
