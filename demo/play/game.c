/* The loop: controls, ticks, a frame. */
#include "demo/play/game.h"

#include "demo/base/vector.h"
#include "demo/run/playback.h"
#include "demo/run/trace.h"

#include <stdarg.h>

static const double LONGEST_FRAME =
    0.25; /* after a longer one the world slows rather than race to catch up */
static const double SHORTEST_FRAME = 0.002; /* for a driver that does not wait for the screen */
static const double SLOW_MOTION = 0.2;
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
    game->camera.up = vec_unit_or(vec_scale(gravity, -1), scene->up);
    game->camera.heading = vec_level(level->facing, game->camera.up);
}

/* Returns false to leave. */
static bool take_controls(Game *game) {
    const Input *input = &game->input;
    const size_t station = game->level.station;
    game->is_paused = input->pressed[BUTTON_STEP] || game->is_paused != input->pressed[BUTTON_PAUSE];
    game->is_slow ^= input->pressed[BUTTON_SLOW];
    game->hides_keys ^= input->pressed[BUTTON_HELP];
    game->shows_panel ^= input->pressed[BUTTON_PANEL];
    game->debug = (game->debug + input->pressed[BUTTON_DEBUG]) % DEBUG_LEVEL_COUNT;
    if (input->pressed[BUTTON_RESPAWN]) game_go_to_station(game, station);
    if (input->pressed[BUTTON_NEXT]) game_go_to_station(game, station + 1);
    if (input->pressed[BUTTON_PREVIOUS])
        game_go_to_station(game, station + game->recording.scene.stations.count - 1);
    camera_look(&game->camera, input);
    player_press(&game->player, input);

    if (input->pressed[BUTTON_PANEL]) SDL_SetRelativeMouseMode(!game->shows_panel);
    if (input->clicked && !game->shows_panel) SDL_SetRelativeMouseMode(SDL_TRUE);
    if (input->pressed[BUTTON_ESCAPE]) {
        if (!SDL_GetRelativeMouseMode() && !game->shows_panel) return false;
        SDL_SetRelativeMouseMode(SDL_FALSE);
        game->shows_panel = false;
    }
    return !input->closed;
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
                 event.value);
    }
}

static bool tick(Game *game, Problem *problem) {
    Recording *recording = &game->recording;
    player_steer(&game->player, &game->input, &game->camera);
    const amble_state before = stage_character(&recording->stage, recording->player);
    const double start = monotonic_seconds();
    if (!recording_tick(recording, problem)) return false;
    game->step_seconds += SMOOTHING * (monotonic_seconds() - start - game->step_seconds);
    const amble_state after = stage_character(&recording->stage, recording->player);
    camera_ride(&game->camera, &before, &after);
    props_follow(&game->props, &recording->stage);
    note_events(game);
    if (game->trace) trace_rows(game->trace, &recording->stage);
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
    game->blend += seconds * (game->is_slow ? SLOW_MOTION : 1) * game->recording.scene.rate;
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
        if (!take_controls(game)) return;
        run_ticks(game, seconds, problem);
        if (game->player.refusal.found) game_notify(game, "%s", game->player.refusal.text);
        game->player.refusal.found = false;
        game_show(game, seconds);
        SDL_GL_SwapWindow(game->window);
    }
}
