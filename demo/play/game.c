/* The loop: controls, ticks, a frame. */
#include "demo/play/game.h"

#include "demo/base/vector.h"
#include "demo/run/playback.h"
#include "demo/run/trace.h"

#include <stdarg.h>

static const double LONGEST_FRAME =
    0.25; /* after a longer one the world slows rather than race to catch up */
static const double SHORTEST_FRAME = 0.002; /* for a driver that does not wait for the screen */
static const double SLOW_MOTION = 0.2, FAST_FORWARD = 5;
static const double WATCHING_ANGLE = 0.4, WATCHING_ARM_METRES = 4.5;
static const double SMOOTHING = 0.1;
static const double NOTICE_SECONDS = 3, NOTICE_SECONDS_PER_LETTER = 0.06;

void game_notify(Game *game, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(game->notice, sizeof game->notice, format, values);
    va_end(values);
    game->notice_until =
        monotonic_seconds() + NOTICE_SECONDS + NOTICE_SECONDS_PER_LETTER * (double)strlen(game->notice);
}

void game_go_to_station(Game *game, size_t station) {
    Level *level = &game->level;
    const Scene *scene = &game->recording.scene;
    if (scene->stations.count) {
        level->station = station % scene->stations.count;
        level->spawn = scene->stations.items[level->station].position;
        level->facing = scene->stations.items[level->station].facing;
    }
    player_place(&game->player, level->spawn, level->facing);
    amble_vec3 gravity;
    stage_gravity_at(&game->recording.stage, level->spawn, &gravity);
    camera_aim(&game->camera, vec_unit_or(vec_scale(gravity, -1), scene->up), level->facing);
}

static void set_rival(Game *game, bool is_present) {
    rival_close(&game->rival);
    if (is_present) rival_open(&game->rival, &game->recording.stage, game->recording.player);
}

void game_follow(Game *game, size_t character, bool compares) {
    game->recording.player = (uint32_t)character;
    game->props.subject = character;
    game->event[0] = '\0';
    camera_open(&game->camera, &game->recording.stage, character);
    if (game->replay_options) camera_start_chase(&game->camera, WATCHING_ANGLE, WATCHING_ARM_METRES);
    set_rival(game, compares);
}

static void start_again(Game *game, Problem *problem) {
    Recording *recording = &game->recording;
    const bool compares = game->rival.walker != NULL;
    rival_close(&game->rival); /* it shares the stage's shapes */
    stage_close(&recording->stage);
    if (!stage_open(&recording->stage, &recording->scene, game->replay_options, problem)) return;
    props_close(&game->props);
    props_open(&game->props, &recording->stage, recording->player);
    game_follow(game, recording->player, compares);
    game->is_paused = false;
    game->notice_until = 0;
}

static void take_watching_controls(Game *game, Problem *problem) {
    const bool *pressed = game->input.pressed;
    const size_t count = game->recording.scene.characters.count;
    if (pressed[BUTTON_NEXT] || pressed[BUTTON_PREVIOUS]) {
        const size_t character = (game->recording.player + (pressed[BUTTON_NEXT] ? 1 : count - 1)) % count;
        game_follow(game, character, game->rival.walker != NULL);
        game_notify(game, "%s", game->recording.scene.characters.items[character].name);
    }
    if (pressed[BUTTON_RESPAWN]) start_again(game, problem);
}

static void take_playing_controls(Game *game) {
    const Input *input = &game->input;
    const size_t station = game->level.station;
    game->shows_panel ^= input->pressed[BUTTON_PANEL];
    if (input->pressed[BUTTON_PANEL]) SDL_SetRelativeMouseMode(!game->shows_panel);
    if (input->pressed[BUTTON_RESPAWN]) game_go_to_station(game, station);
    if (input->pressed[BUTTON_NEXT]) game_go_to_station(game, station + 1);
    if (input->pressed[BUTTON_PREVIOUS])
        game_go_to_station(game, station + game->recording.scene.stations.count - 1);
    player_press(&game->player, input);
}

/* Returns false to leave. */
static bool take_controls(Game *game, Problem *problem) {
    const Input *input = &game->input;
    game->is_paused = input->pressed[BUTTON_STEP] || game->is_paused != input->pressed[BUTTON_PAUSE];
    game->is_slow ^= input->pressed[BUTTON_SLOW];
    game->hides_keys ^= input->pressed[BUTTON_HELP];
    game->debug = (game->debug + input->pressed[BUTTON_DEBUG]) % DEBUG_LEVEL_COUNT;
    if (input->pressed[BUTTON_COMPARE]) set_rival(game, !game->rival.walker);
    camera_look(&game->camera, input);
    if (game->replay_options) {
        take_watching_controls(game, problem);
    } else {
        take_playing_controls(game);
    }

    if (input->clicked && !game->shows_panel) SDL_SetRelativeMouseMode(SDL_TRUE);
    if (input->pressed[BUTTON_ESCAPE]) {
        if (!SDL_GetRelativeMouseMode() && !game->shows_panel) return false;
        SDL_SetRelativeMouseMode(SDL_FALSE);
        game->shows_panel = false;
    }
    return !input->closed && !problem->found;
}

static void note_events(Game *game) {
    const Stage *stage = &game->recording.stage;
    AMBLE_SIZED(amble_event, event);
    while (amble_world_next_event(stage->world, &event).code == AMBLE_OK) {
        const bool is_contact =
            event.type == AMBLE_EVENT_CONTACT_BEGAN || event.type == AMBLE_EVENT_CONTACT_ENDED;
        if (event.character != stage->characters[game->recording.player].id || is_contact) continue;
        const bool has_value = event.value != 0 && event.type != AMBLE_EVENT_MODE_CHANGED;
        snprintf(game->event, sizeof game->event, has_value ? "%s %.2f" : "%s", EVENT_NAMES[event.type],
                 event.value / stage->scene->units_per_metre);
    }
}

static bool tick(Game *game, Problem *problem) {
    Recording *recording = &game->recording;
    if (game->replay_options && recording->stage.tick >= recording->scene.ticks) {
        game->is_paused = true;
        game_notify(game, "That is the end. R starts again.");
        return false;
    }
    if (!game->replay_options) player_steer(&game->player, &game->input, &game->camera);
    const amble_state before = stage_character(&recording->stage, recording->player);
    const double start = monotonic_seconds();
    if (!recording_tick(recording, problem)) return false;
    game->step_seconds += SMOOTHING * (monotonic_seconds() - start - game->step_seconds);
    const amble_state after = stage_character(&recording->stage, recording->player);
    rival_follow(&game->rival, &recording->stage);
    props_follow(&game->props, &recording->stage);
    note_events(game);
    if (game->trace) trace_rows(game->trace, &recording->stage);
    if (game->replay_options) {
        camera_chase(&game->camera, &recording->stage, recording->player);
        return true;
    }
    camera_ride(&game->camera, &before, &after);
    if (vec_dot(after.position, recording->scene.up) < game->level.bottom)
        game_go_to_station(game, game->level.station);
    return true;
}

static void run_ticks(Game *game, double seconds, Problem *problem) {
    if (game->is_paused) {
        if (game->input.pressed[BUTTON_STEP]) tick(game, problem);
        return;
    }
    const double give_up = monotonic_seconds() + LONGEST_FRAME;
    const double pace = game->replay_options && game->input.held[BUTTON_SPRINT] ? FAST_FORWARD : 1;
    game->blend += seconds * (game->is_slow ? SLOW_MOTION : pace) * game->recording.scene.rate;
    while (game->blend >= 1 && monotonic_seconds() < give_up && tick(game, problem)) game->blend -= 1;
    game->blend = fmod(game->blend, 1);
}

void game_run(Game *game, Problem *problem) {
    game->frame_seconds = 1 / game->recording.scene.rate;
    for (double last = monotonic_seconds(); !problem->found;) {
        while (monotonic_seconds() - last < SHORTEST_FRAME) SDL_Delay(1);
        const double elapsed = monotonic_seconds() - last;
        const double seconds = fmin(elapsed, LONGEST_FRAME);
        last += elapsed;
        game->frame_seconds += SMOOTHING * (elapsed - game->frame_seconds);
        input_poll(&game->input, seconds);
        if (!take_controls(game, problem)) return;
        run_ticks(game, seconds, problem);
        if (game->player.refusal.found) game_notify(game, "%s", game->player.refusal.text);
        game->player.refusal.found = false;
        Problem saving = {0};
        if (!autosave_update(&game->autosave, &game->recording, &saving))
            game_notify(game, "%s", saving.text);
        game_show(game, seconds);
        SDL_GL_SwapWindow(game->window);
    }
}
