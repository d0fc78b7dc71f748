/* A level being played, or a scene being watched. */
#ifndef DEMO_GAME_H
#define DEMO_GAME_H

#include "demo/draw/renderer.h"
#include "demo/play/autosave.h"
#include "demo/play/level.h"
#include "demo/play/player.h"
#include "demo/play/rival.h"

typedef enum DebugLevel { DEBUG_NONE, DEBUG_CHARACTERS, DEBUG_ALL, DEBUG_LEVEL_COUNT } DebugLevel;

typedef struct Game {
    Level level;
    Recording recording;
    Autosave autosave;
    Player player;
    Camera camera;
    Rival rival;
    Input input;
    Props props;
    Renderer renderer;
    SDL_Window *window;
    FILE *trace; /* may be null */
    /* Null in play. While watching, `level` is empty, and the recording's player is whoever is followed. */
    const StageOptions *replay_options;

    double blend; /* ticks that are due but not yet run */
    bool is_paused, is_slow, shows_panel, hides_keys;
    DebugLevel debug;
    double step_seconds, frame_seconds; /* smoothed */
    char event[64], notice[512];
    double notice_until;
} Game;

/* Runs until the player leaves, or a script of the level fails. */
void game_run(Game *game, Problem *problem);

/* Puts the camera on a character, and if `compares` Bullet's controller beside it. */
void game_follow(Game *game, size_t character, bool compares);

void game_go_to_station(Game *game, size_t station);
PRINTF_LIKE(2) void game_notify(Game *game, const char *format, ...);

/* Draws a frame of `seconds`, and acts on the panel. */
void game_show(Game *game, double seconds);

#endif
