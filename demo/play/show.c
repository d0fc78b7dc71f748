/* A frame of the game: the world, debug lines, the display and the panel. */
#include "demo/play/game.h"

#include "demo/base/files.h"
#include "demo/base/vector.h"
#include "demo/draw/labels.h"
#include "demo/run/playback.h"

#include <stdlib.h>
#include <unistd.h>

/* In the working folder, and never that of an existing file. */
static const char *fresh_name(Arena *arena, const char *stem, const char *extension) {
    for (int n = 1;; n++) {
        const char *name = arena_format(arena, "%s-%d.%s", stem, n, extension);
        if (access(name, F_OK) != 0) return name;
    }
}

static void report_saved(Game *game, const char *path, const Problem *problem) {
    game_notify(game, "%s%s", problem->found ? "" : "Saved ", problem->found ? problem->text : path);
    fprintf(stderr, "%s\n", game->notice);
}

static void export_settings(Game *game, Arena *arena) {
    const amble_settings usual = amble_default_settings(game->recording.scene.units_per_metre);
    json_t *changes = settings_json(&game->player.settings, &usual);
    const char *text = json_text(arena, changes);
    json_decref(changes);
    SDL_SetClipboardText(text);
    const char *path = fresh_name(arena, "amble-settings", "json");
    Problem problem = {0};
    Output output;
    if (output_open(&output, path, &problem)) fprintf(output.file, "%s\n", text);
    output_close(&output, &problem);
    report_saved(game, path, &problem);
}

static void show_panel(Game *game, Arena *arena) {
    const Scene *scene = &game->recording.scene;
    Player *player = &game->player;
    const char **stations = ARENA_ARRAY(arena, const char *, scene->stations.count + 1);
    for (size_t i = 0; i < scene->stations.count; i++) stations[i] = scene->stations.items[i].name;
    Panel panel = {.units_per_metre = scene->units_per_metre,
                   .presets = PRESET_NAMES,
                   .stations = stations,
                   .settings = player->settings,
                   .jump_height = player->jump_height,
                   .sprint_factor = player->sprint_factor};
    overlay_panel(&panel);
    if (panel.chosen_preset >= 0) {
        amble_settings_init(&panel.settings, (amble_preset)panel.chosen_preset, scene->units_per_metre);
    }
    player->jump_height = panel.jump_height;
    player->sprint_factor = panel.sprint_factor;
    player_tune(player, &panel.settings);
    if (panel.chosen_station >= 0) game_go_to_station(game, (size_t)panel.chosen_station);
    if (panel.wants_export) export_settings(game, arena);
}

static void show_hud(const Game *game) {
    static const KeyHelp reminder[] = {{"H", "show keys"}, {NULL, NULL}};
    const Scene *scene = &game->recording.scene;
    const amble_state state = stage_character(&game->recording.stage, game->recording.player);
    const Station *station = game->shows_panel ? NULL : station_at(scene, state.position);
    const char *running = game->is_slow ? "slow" : "running";
    const KeyHelp *keys = game->input.pad ? PAD_HELP : KEY_HELP;
    if (game->replay_options) keys = WATCHING_HELP;
    char clock[64];
    snprintf(clock, sizeof clock, game->replay_options ? "%s, %.1f of %.1f s" : "%s",
             game->is_paused ? "paused" : running, (double)game->recording.stage.tick / scene->rate,
             (double)scene->ticks / scene->rate);
    const Hud hud = {.mode = MODE_NAMES[state.mode],
                     .ground = GROUND_NAMES[state.ground.state],
                     .locomotion = LOCOMOTION_NAMES[state.locomotion],
                     .clock = clock,
                     .event = game->event,
                     .ground_state = state.ground.state,
                     .speed = vec_distance(state.velocity, state.base_velocity) / scene->units_per_metre,
                     .base_speed = vec_length(state.base_velocity) / scene->units_per_metre,
                     .slope = acos(fmin(1, vec_dot(state.ground.far_normal, state.up))) * 180 / M_PI,
                     .step_seconds = game->step_seconds,
                     .frame_seconds = game->frame_seconds,
                     .title = station ? station->name : NULL,
                     .note = station ? station->note : NULL,
                     .notice = monotonic_seconds() < game->notice_until ? game->notice : NULL,
                     .keys = game->hides_keys ? reminder : keys};
    overlay_hud(&hud);
}

static void add_line(void *lines, amble_vec3 from, amble_vec3 to, amble_vec3 rgb) {
    const Colour colour = {(float)rgb.x, (float)rgb.y, (float)rgb.z, true};
    add_vertex(lines, from, vec(0, 0, 0), colour);
    add_vertex(lines, to, vec(0, 0, 0), colour);
}

static void show_debug_lines(const Game *game, const View *view) {
    Vertices lines = {0};
    if (game->debug == DEBUG_ALL) {
        amble_sim_debug_draw(game->recording.stage.sim, add_line, &lines);
    } else {
        amble_world_debug_draw(game->recording.stage.world, add_line, &lines);
    }
    renderer_mark(&game->renderer, &lines, GL_LINES, view);
    free(lines.items);
}

static Pointer pointer_in_pixels(const Game *game, const View *view) {
    int width = 1;
    SDL_GetWindowSize(game->window, &width, NULL);
    Pointer pointer = game->input.pointer;
    pointer.x *= (float)view->width / (float)width;
    pointer.y *= (float)view->width / (float)width;
    return pointer;
}

void game_show(Game *game, double seconds) {
    Stage *stage = &game->recording.stage;
    const size_t player = game->recording.player;
    /* Debug lines are of the last tick, so the bodies under them must be too. */
    const double blend = game->is_paused || game->debug != DEBUG_NONE ? 1 : game->blend;
    View view = camera_view(&game->camera, stage, player, blend, seconds);
    SDL_GL_GetDrawableSize(game->window, &view.width, &view.height);
    if (view.width <= 0 || view.height <= 0) return;
    props_arrange(&game->props, stage, blend, &view, camera_is_inside(&game->camera));
    rival_arrange(&game->rival, stage, &game->props, blend);
    renderer_draw(&game->renderer, &game->props, &view);
    if (game->debug != DEBUG_NONE) show_debug_lines(game, &view);

    Arena arena = {0};
    const Pointer pointer = pointer_in_pixels(game, &view);
    overlay_begin(view.width, view.height, game->shows_panel ? &pointer : NULL);
    rival_label(&game->rival, stage, &view, blend);
    labels_draw(stage, &view, labels_near(stage_character(stage, player).position));
    show_hud(game);
    if (game->shows_panel) show_panel(game, &arena);
    overlay_end();
    if (game->input.pressed[BUTTON_SCREENSHOT]) {
        const char *path = fresh_name(&arena, "amble-screenshot", "png");
        Problem problem = {0};
        save_picture(path, view.width, view.height, &problem);
        report_saved(game, path, &problem);
    }
    arena_free(&arena);
}
