#include "demo/play/player.h"

#include "demo/base/vector.h"
#include "demo/play/level.h"

static const double REACH_METRES = 1.6;
static const double SPRINT_FACTOR = 1.9;
static const double CROUCH_HEIGHT_SHARE = 0.6, CROUCH_SPEED_SHARE = 0.5;
static const double TURN_RADIANS_PER_SECOND = 14;
static const double SMALLEST_TURN = 1e-3; /* radians; less is not worth an event */

static amble_state state_of(const Player *player) {
    return stage_character(&player->recording->stage, player->recording->player);
}

static double metre_of(const Player *player) { return player->recording->scene.units_per_metre; }

static bool emit(Player *player, const char *key, json_t *value) {
    Problem problem = {0};
    if (recording_emit(player->recording, json_pack("{so}", key, value), &problem)) return true;
    player->refusal = problem;
    return false;
}

void player_open(Player *player, Recording *recording) {
    *player = (Player){.recording = recording,
                       .settings = recording->scene.characters.items[recording->player].settings,
                       .jump_height = PLAYER_JUMP_METRES * recording->scene.units_per_metre,
                       .sprint_factor = SPRINT_FACTOR};
}

static bool is_holding(const Player *player) {
    return player->recording->stage.characters[player->recording->player].grip != 0;
}

static void let_go(Player *player) {
    if (is_holding(player)) emit(player, "hold", json_null());
}

/* Takes the nearest named loose body. A joint needs dynamic mode to move the character. */
static void grab(Player *player, const amble_state *state) {
    const Stage *stage = &player->recording->stage;
    const amble_vec3 chest = vec_along(state->position, state->up, 0.75 * state->height);
    const char *name = NULL;
    double nearest = REACH_METRES * metre_of(player);
    for (size_t i = 0; i < stage->scene->bodies.count; i++) {
        const SceneBody *body = &stage->scene->bodies.items[i];
        amble_body_state now;
        if (!body->name || body->def.type != AMBLE_BODY_DYNAMIC || !stage_body(stage, i, &now)) continue;
        if (vec_distance(now.position, chest) >= nearest) continue;
        nearest = vec_distance(now.position, chest);
        name = body->name;
    }
    if (!name) {
        fail(&player->refusal, "Nothing to grab is within reach.");
        return;
    }
    if (state->mode != AMBLE_DYNAMIC) emit(player, "mode", json_string(MODE_NAMES[AMBLE_DYNAMIC]));
    emit(player, "hold", json_string(name));
}

static bool moves_freely(const amble_state *state) {
    return state->locomotion != AMBLE_WALKING && state->locomotion != AMBLE_CLIMBING;
}

static uint32_t moves_of(const Player *player) {
    const StageMoves *moves = player->recording->stage.characters[player->recording->player].moves;
    return moves ? moves->added : 0;
}

static void borrow_moves(Player *player, const Station *station) {
    const uint32_t offered = station ? station->moves : 0;
    for (Move move = 0; move < MOVE_COUNT; move++) {
        const uint32_t bit = 1U << move;
        const bool gains = offered & ~moves_of(player) & bit, loses = player->lent_moves & ~offered & bit;
        if ((gains && emit(player, "settings", json_pack("{s[s]}", "moves", MOVE_NAMES[move]))) ||
            (loses && emit(player, "remove_move", json_string(MOVE_NAMES[move])))) {
            player->lent_moves ^= bit;
        }
    }
}

static void dash(Player *player) {
    if (moves_of(player) >> MOVE_dash & 1U) {
        emit(player, "dash", vector_json(player->move));
    } else {
        fail(&player->refusal, "You have no dash here.");
    }
}

static void take_next_shape(Player *player) {
    amble_settings settings = player->settings;
    settings.shape = CHARACTER_SHAPE_NAMES[settings.shape + 1] ? settings.shape + 1 : AMBLE_CAPSULE;
    player_tune(player, &settings);
}

void player_press(Player *player, const Input *input) {
    const amble_state state = state_of(player);
    if (input->pressed[BUTTON_MODE]) emit(player, "mode", json_string(MODE_NAMES[!state.mode]));
    if (input->pressed[BUTTON_DASH]) dash(player);
    if (input->pressed[BUTTON_SHAPE]) take_next_shape(player);
    if (input->pressed[BUTTON_FLY]) {
        emit(player, "locomotion",
             json_string(LOCOMOTION_NAMES[state.locomotion == AMBLE_FLYING ? AMBLE_WALKING : AMBLE_FLYING]));
    }
    if (input->pressed[BUTTON_GRAB]) {
        if (is_holding(player)) {
            let_go(player);
        } else {
            grab(player, &state);
        }
    }
    if (input->pressed[BUTTON_JUMP] && state.locomotion != AMBLE_FLYING) {
        let_go(player);
        player->is_jumping = emit(player, "jump_height", json_real(player->jump_height));
    }
    if (player->is_jumping && !input->held[BUTTON_JUMP])
        player->is_jumping = !emit(player, "release", json_true());

    const bool crouch = input->held[BUTTON_CROUCH] && !moves_freely(&state);
    if (crouch == player->is_crouching) return;
    const double low = fmax(CROUCH_HEIGHT_SHARE * player->settings.height,
                            fmax(2 * player->settings.radius, player->settings.step_height));
    emit(player, "crouch", json_real(crouch ? fmin(low, player->settings.height) : 0));
    player->is_crouching = crouch;
}

static void face(Player *player, const amble_state *state, amble_vec3 direction, double most) {
    const double angle = vec_angle_about(state->facing, vec_level(direction, state->up), state->up);
    if (fabs(angle) < SMALLEST_TURN) return;
    const amble_vec3 facing = vec_turn(state->facing, state->up, fmax(-most, fmin(most, angle)));
    emit(player, "facing", vector_json(tidy_vector(facing, 1)));
}

void player_steer(Player *player, const Input *input, const Camera *camera) {
    const amble_state state = state_of(player);
    borrow_moves(player, station_at(&player->recording->scene, state.position));
    const amble_vec3 left = vec_scale(vec_cross(camera->up, camera->heading), input->left);
    const amble_vec3 level = vec_along(left, camera->heading, input->forward);
    amble_vec3 wish = level;
    if (moves_freely(&state)) {
        if (camera->first_person) wish = vec_along(left, camera_forward(camera), input->forward);
        wish = vec_along(wish, camera->up, input->held[BUTTON_JUMP] - input->held[BUTTON_CROUCH]);
        wish = vec_scale(wish, 1 / fmax(1, vec_length(wish)));
    }
    const double pace = input->held[BUTTON_SPRINT] ? player->sprint_factor : 1;
    const bool is_low = state.shape != AMBLE_LYING_CAPSULE &&
                        state.height < player->settings.height - 1e-6 * metre_of(player);
    const double speed = player->settings.move_speed * (is_low ? CROUCH_SPEED_SHARE : pace);
    const amble_vec3 move = tidy_vector(vec_scale(wish, speed), metre_of(player));
    if (vec_distance(move, player->move) > 0 && emit(player, "move", vector_json(move))) player->move = move;

    if (camera->first_person) {
        face(player, &state, camera->heading, M_PI);
    } else if (vec_length(level) > 0) {
        face(player, &state, level, TURN_RADIANS_PER_SECOND / player->recording->scene.rate);
    }
}

void player_place(Player *player, amble_vec3 position, amble_vec3 facing) {
    let_go(player);
    emit(player, "reset", json_true());
    emit(player, "teleport", vector_json(position));
    emit(player, "facing", vector_json(facing));
    player->move = vec(0, 0, 0);
}

void player_tune(Player *player, const amble_settings *settings) {
    json_t *changes = settings_json(settings, &player->settings);
    const amble_result checked = amble_settings_check(settings);
    if (checked.code != AMBLE_OK) {
        fail(&player->refusal, "%s", checked.message);
    } else if (json_object_size(changes) > 0 && emit(player, "settings", json_incref(changes))) {
        player->settings = *settings;
    }
    json_decref(changes);
}
