#include "demo/cli/commands.h"

#include "demo/base/files.h"
#include "demo/draw/labels.h"
#include "demo/play/game.h"
#include "demo/play/window.h"
#include "demo/run/trace.h"

#include <signal.h>
#include <stdlib.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, SHADOW_SIZE = 2048 };

static void play(Game *game, const Arguments *arguments, Problem *problem) {
    const Scene *scene = &game->recording.scene;
    game->window = window_open("Amble", arguments->width ? arguments->width : DEFAULT_WIDTH,
                               arguments->height ? arguments->height : DEFAULT_HEIGHT, problem);
    if (!game->window) return;
    int height = 0;
    SDL_GL_GetDrawableSize(game->window, NULL, &height);
    props_open(&game->props, &game->recording.stage, game->recording.player);
    if (renderer_open(&game->renderer, scene, &game->props, SHADOW_SIZE, problem) &&
        labels_open(scene, height, problem)) {
        player_open(&game->player, &game->recording);
        game_follow(game, game->recording.player, arguments->compare);
        if (game->level.advice) game_notify(game, "%s", game->level.advice);
        game_run(game, problem);
        overlay_close();
    }
    rival_close(&game->rival);
    props_close(&game->props);
}

static void leave(int number) {
    (void)number;
    raise(SIGTERM);
}

/* From here on Ctrl-C, a closed terminal and a closed pipe each leave as Esc does, saving the run. */
static void leave_on_signals(void) {
    static const int numbers[] = {SIGHUP, SIGPIPE};
    SDL_Init(SDL_INIT_EVENTS); /* it turns SIGINT and SIGTERM into a request to quit */
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction now; /* under nohup, SIGHUP stays ignored */
        if (sigaction(numbers[i], NULL, &now) == 0 && now.sa_handler == SIG_DFL)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = leave, .sa_flags = SA_RESTART}, NULL);
    }
}

typedef struct Session {
    Game game;
    Output trace;
} Session;

/* Before the window, so that a run is not played only to be lost. */
static bool open_outputs(Session *session, const Arguments *arguments, Problem *problem) {
    const Scene *scene = &session->game.recording.scene;
    const char *trace = arguments->trace, *record = arguments->record;
    if (trace && record && is_same_output(trace, record))
        return fail(problem, "%s: cannot hold both the trace and the recording", record);
    if (trace && !(check_output(scene, trace, problem) && output_open(&session->trace, trace, problem)))
        return false;
    return !record ||
           (check_output(scene, record, problem) && autosave_open(&session->game.autosave, record, problem));
}

static void save(Session *session, Problem *problem) {
    Game *game = &session->game;
    const char *path = game->autosave.path;
    if (autosave_close(&game->autosave, &game->recording, problem) && path &&
        game->recording.fall.has_fallen) {
        char fall[160];
        describe_fall(&game->recording.fall, fall, sizeof fall);
        fprintf(stderr, "amble: %s: the player %s, so this recording fails its test\n", path, fall);
    }
    output_close(&session->trace, problem);
}

static Session *unsaved;

/* Xlib calls exit when it loses its display, as it does when a remote terminal closes. */
static void save_at_exit(void) {
    Problem problem = {0};
    if (unsaved) save(unsaved, &problem);
    conclude(&problem);
}

int command_play(const Arguments *arguments) {
    Problem problem = {0};
    Session session = {0};
    Game *game = &session.game;
    leave_on_signals();
    atexit(save_at_exit);
    if (level_open(&game->level, &game->recording, arguments, &problem) &&
        open_outputs(&session, arguments, &problem)) {
        if (game->level.advice) fprintf(stderr, "amble: %s: %s\n", game->level.path, game->level.advice);
        game->trace = session.trace.file;
        if (game->trace) trace_header(game->trace);
        unsaved = &session;
        play(game, arguments, &problem);
        unsaved = NULL;
    }
    /* What was played is kept even if the level's own script then failed. */
    Problem saving = {.found = problem.found && game->recording.stage.tick == 0};
    save(&session, &saving);
    SDL_Quit();
    recording_close(&game->recording);
    level_close(&game->level);
    return conclude(problem.found ? &problem : &saving);
}

int command_watch(const Arguments *arguments) {
    Problem problem = {0};
    Game game = {.replay_options = &arguments->stage};
    Recording *recording = &game.recording;
    size_t subject = 0;
    if (scene_load(&recording->scene, arguments->files[0], &problem) &&
        find_subject(&recording->scene, arguments->follow, &subject, &problem) &&
        stage_open(&recording->stage, &recording->scene, &arguments->stage, &problem)) {
        recording->player = (uint32_t)subject;
        play(&game, arguments, &problem);
    }
    SDL_Quit();
    recording_close(recording);
    return conclude(&problem);
}
