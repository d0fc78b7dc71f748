/* Playing and drawing, with no display. window.sh tests the real window. */
#include "tests/demo/support.h"

#include "amble/movement.h"
#include "demo/draw/labels.h"
#include "demo/play/game.h"
#include "demo/run/trace.h"

#include <stb_image.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct Play {
    Level level;
    Recording recording;
    Player player;
    Camera camera;
} Play;

static void open_play(Play *play, char *path, Arguments arguments) {
    Problem problem = {0};
    arguments.files = &path;
    arguments.file_count = path != NULL;
    arguments.preset = -1;
    if (!level_open(&play->level, &play->recording, &arguments, &problem)) fail_msg("%s", problem.text);
    player_open(&play->player, &play->recording);
    camera_open(&play->camera, &play->recording.stage, play->recording.player);
}

static void close_play(Play *play) {
    recording_close(&play->recording);
    level_close(&play->level);
}

static void play_tick(Play *play, const Input *input) {
    Problem problem = {0};
    player_press(&play->player, input);
    player_steer(&play->player, input, &play->camera);
    CHECK(recording_tick(&play->recording, &problem));
    camera_view(&play->camera, &play->recording.stage, play->recording.player, 0.5, 1.0 / 60);
}

static void any_play_replays_to_the_same_trace(void) {
    Play play;
    open_play(&play, NULL, (Arguments){0});
    const Scene *scene = &play.recording.scene;
    FILE *trace = fopen("played.csv", "wb");
    trace_header(trace);
    /* Neither of these is there in the replay. */
    Rival rival;
    Props props;
    rival_open(&rival, &play.recording.stage, play.recording.player);
    props_open(&props, &play.recording.stage, play.recording.player);
    uint64_t seed = 6;
    Input input = {0};
    for (size_t tick = 0; tick < 90 * scene->stations.count; tick++) {
        if (tick % 90 == 0) {
            const Station *station = &scene->stations.items[tick / 90];
            amble_settings settings = play.player.settings;
            settings.move_speed = random_in(&seed, 4, 7);
            player_tune(&play.player, &settings);
            const double approach = strcmp(station->name, "Rope swing") == 0 ? 6.5 : 0;
            player_place(&play.player, plus(station->position, times(station->facing, approach)),
                         station->facing);
            play.camera.heading = station->facing;
        }
        for (int i = 0; i <= BUTTON_GRAB; i++) {
            input.pressed[i] = random_in(&seed, 0, 1) < 0.05;
            input.held[i] ^= input.pressed[i];
        }
        input.pressed[BUTTON_GRAB] |= tick % 90 == 0;
        input.forward = random_in(&seed, 0.8, 1);
        input.left = random_in(&seed, -0.3, 0.3);
        play_tick(&play, &input);
        rival_follow(&rival, &play.recording.stage);
        if (tick % 90 < 20) props_follow(&props, &play.recording.stage);
        trace_rows(trace, &play.recording.stage);
    }
    rival_close(&rival);
    props_close(&props);
    fclose(trace);
    mkdir("bugs", 0700);
    FILE *file = fopen("bugs/run.json", "wb");
    recording_write(&play.recording, file, "bugs/run.json");
    fclose(file);
    close_play(&play);
    CHECK_HOLDS(read_file("bugs/run.json"), "\"hold\": \"");
    CHECK(strcmp(AMBLE("run", "bugs/run.json", "--trace", "-").out, read_file("played.csv")) == 0);
    CHECK_HOLDS(AMBLE("test", "bugs/run.json").out, "2 of 2");
}

static void a_recording_of_a_fall_fails_until_the_hole_is_mended(void) {
    static const char level[] = "{'duration': 0, 'bodies': [{'box': [%d, 4, 1], 'position': [0, 0, -0.5]}], "
                                "'stations': [{'name': 'Start', 'position': [0, 0, 0]}]}";
    SWEEP(returns, 0, 1) {
        write_file("level.json", level, 4);
        Play play;
        open_play(&play, "level.json", (Arguments){0});
        for (int tick = 0; tick < 180; tick++) play_tick(&play, &(Input){.forward = 1});
        if (returns > 0) player_place(&play.player, xyz(0, 0, 0), xyz(1, 0, 0));
        for (int tick = 0; returns > 0 && tick < 30; tick++) play_tick(&play, &(Input){0});
        FILE *file = fopen("fall.json", "wb");
        recording_write(&play.recording, file, "fall.json");
        fclose(file);
        close_play(&play);
        CHECK_HOLDS(read_file("fall.json"), "the player fell out of the world from [2.");
        const Outcome outcome = AMBLE("test", "fall.json");
        CHECK_EQUAL(outcome.status, 1);
        CHECK_HOLDS(outcome.out, "stays in the world: fell out of the world from [2.");
        write_file("level.json", level, 100);
        CHECK_EQUAL(AMBLE("test", "fall.json").status, 0);
    }
}

/* One triangle in the plane y = 0, which two nodes make 10 times as large and lift by 300. */
static const char GLTF[] = "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': "
                           "[{'translation': [0, 300, 0], "
                           "'children': [1]}, {'scale': [10, 10, 10], 'mesh': 0}], 'meshes': [{'primitives': "
                           "[{'attributes': {'POSITION': 0}}]}], "
                           "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': "
                           "'VEC3'}], 'bufferViews': [{'buffer': 0, "
                           "'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri': 'corners.bin'}]}";

static void a_model_is_placed_by_its_nodes_and_the_options(void) {
    if (!HAS_MODELS) skip();
    static const float corners[] = {-100, 0, -100, 0, 0, 100, 100, 0, -100};
    FILE *file = fopen("corners.bin", "wb");
    fwrite(corners, sizeof corners, 1, file);
    fclose(file);
    write_file("level.gltf", "%s", GLTF);
    write_file("flat.obj", "v -9 -9 2\nv 9 -9 2\nv 0 9 2\nf 1 2 3\n");
    const struct {
        char *path;
        Arguments arguments;
        double floor;
        const char *advice;
    } cases[] = {{"level.gltf", {.scale = 0}, 300, "--scale 0.01"},
                 {"level.gltf", {.scale = 0.01}, 3, NULL},
                 {"level.gltf", {.scale = 0.01, .up = {0, -1, 0}}, -3, NULL},
                 {"flat.obj", {.up = {0, 0, 1}}, 2, NULL},
                 {"flat.obj", {.scale = 0}, NAN, "--up z"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_case("case %zu", i);
        Play play;
        open_play(&play, cases[i].path, cases[i].arguments);
        for (int tick = 0; tick < 30; tick++) play_tick(&play, &(Input){0});
        const amble_state state = stage_character(&play.recording.stage, play.recording.player);
        if (!isnan(cases[i].floor)) CHECK_NEAR(state.position.z, cases[i].floor, 0.01);
        CHECK_HOLDS(play.level.advice ? play.level.advice : "no advice",
                    cases[i].advice ? cases[i].advice : "no advice");
        close_play(&play);
    }
}

static void a_model_is_drawn_in_its_colours(void) {
    if (!HAS_MODELS) skip();
    write_file("red.mtl", "newmtl red\nKd 1 0 0\n");
    write_file("red.obj", "mtllib red.mtl\nusemtl red\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nv -9 0 -9\nf 1 2 3 4\n");
    CHECK_EQUAL(AMBLE("render", "red.obj", "--size", "64x64", "--out", "red.png").status, 0);
    int width = 0, height = 0;
    stbi_uc *pixels = stbi_load("red.png", &width, &height, NULL, 3);
    assert_non_null(pixels);
    const stbi_uc *middle = pixels + (size_t)3 * (32 * 64 + 32);
    CHECK(middle[0] > 150 && middle[1] < 80 && middle[2] < 80);
    stbi_image_free(pixels);
}

static void the_spawn_point_is_on_the_floor_and_not_in_a_block(void) {
    write_file("scene.json", "{'duration': 0, 'bodies': [{'box': [40, 40, 1], 'position': [0, 0, -0.5]}, "
                             "{'box': [16, 16, 6], 'position': [0, 0, 2.9]}]}");
    Play play;
    open_play(&play, "scene.json", (Arguments){0});
    CHECK_RANGE(fmax(fabs(play.level.spawn.x), fabs(play.level.spawn.y)), 9, 16);
    CHECK_RANGE(play.level.spawn.z, 0, 0.1);
    close_play(&play);
}

static void the_camera_keeps_out_of_walls(void) {
    write_file("scene.json",
               "{'duration': 0, 'stations': [{'name': 'a', 'position': [0, 0, 0]}], 'bodies': [" FLOOR
               ", {'box': [0.1, 99, 99], 'position': [-2, 0, 0]}]}");
    Play play;
    open_play(&play, "scene.json", (Arguments){0});
    double farthest = 0;
    for (int frame = 0; frame < 400; frame++) {
        play.camera.heading = xyz(cos(frame * 0.1), sin(frame * 0.1), 0);
        play.camera.pitch = sin(frame * 0.037);
        const View view = camera_view(&play.camera, &play.recording.stage, play.recording.player, 1, 0.1);
        CHECK(view.eye.x > -1.95 + view.near && view.eye.z > view.near);
        farthest = fmax(farthest, view.eye.x);
    }
    CHECK(farthest > 4);
    close_play(&play);
}

static void the_player_is_a_figure_from_the_first_frame_and_hides_a_label(void) {
    write_file("scene.json",
               "{'duration': 0, 'stations': [{'name': 'a', 'position': [0, 0, 0]}], 'bodies': [" FLOOR "]}");
    Play play;
    open_play(&play, "scene.json", (Arguments){0});
    const Stage *stage = &play.recording.stage;
    Props props;
    props_open(&props, stage, 0);
    CHECK(props.figures[0].is_posed);
    CHECK(is_behind_character(stage, xyz(-4, 0, 2), xyz(1, 0, 0.9)));
    CHECK(!is_behind_character(stage, xyz(-4, 0, 2), xyz(0, 0.9, 0.9)));
    CHECK(!is_behind_character(stage, xyz(0, 0, 1.6), xyz(2, 0, 0.9))); /* in first person */
    props_close(&props);
    close_play(&play);
}

static void going_to_a_station_aims_the_camera_afresh(void) {
    Game game = {0};
    CHECK(level_open(&game.level, &game.recording, &(Arguments){.preset = -1}, &(Problem){0}));
    player_open(&game.player, &game.recording);
    game_follow(&game, game.recording.player, false);
    const amble_vec3 first = camera_forward(&game.camera);
    game.camera.heading = xyz(-1, 0, 0);
    game.camera.pitch = 1;
    game_go_to_station(&game, 0);
    CHECK_VEC(camera_forward(&game.camera), first, 1e-6);
    recording_close(&game.recording);
    level_close(&game.level);
}

static void a_trace_and_a_recording_cannot_share_a_file(void) {
    write_file("old.json", "{}");
    static const char *const names[][2] = {
        {"new.json", "./new.json"}, {"old.json", "./old.json"}, {"-", "-"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        CHECK_HOLDS(AMBLE("play", "--trace", names[i][0], "--record", names[i][1]).err, "cannot hold both");
    /* A run that never starts leaves an earlier recording alone. */
    CHECK_HOLDS(AMBLE("play", "--trace", "new.csv", "--record", "old.json").err, "no display");
    CHECK(strcmp(read_file("old.json"), "{}") == 0);
}

static bool has_move(const Play *play, const char *name) {
    const Stage *stage = &play->recording.stage;
    return amble_character_get_movement(stage->world, stage->characters[play->recording.player].id, name,
                                        NULL, NULL, 0)
               .code == AMBLE_OK;
}

static void a_station_lends_its_moves_and_leaves_the_players_own(void) {
    write_file("scene.json",
               "{'duration': 0, 'bodies': [" FLOOR "], 'stations': [{'name': 'a', 'position': [0, 0, 0], "
               "'region': {'min': [-1, -1, -1], 'max': [1, 1, 1]}, 'moves': ['dash', 'mantle']}]}");
    write_file("own.json", "{'moves': ['mantle']}");
    Play play;
    open_play(&play, "scene.json", (Arguments){.settings = "own.json"});
    play_tick(&play, &(Input){0});
    CHECK(has_move(&play, "dash") && has_move(&play, "mantle"));
    for (int tick = 0; tick < 30; tick++) play_tick(&play, &(Input){.forward = 1});
    CHECK(!has_move(&play, "dash") && has_move(&play, "mantle"));
    close_play(&play);
}

static void a_gamepad_moves_looks_and_jumps(void) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    CHECK_EQUAL(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                 SDL_CONTROLLER_BUTTON_MAX, 0);
    Input input = {.pad = SDL_GameControllerOpen(device)};
    SDL_Joystick *stick = SDL_GameControllerGetJoystick(input.pad);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, 3000); /* in the dead zone */
    input_poll(&input, 0.1);
    CHECK(input.forward == 0 && input.left == 0);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, 0);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTY, -SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, 1);
    input_poll(&input, 0.1);
    CHECK_NEAR(input.forward, 1, 1e-3);
    CHECK(input.yaw < -0.1 && input.pressed[BUTTON_JUMP] && input.held[BUTTON_JUMP]);
    input_poll(&input, 0.1);
    CHECK(!input.pressed[BUTTON_JUMP] && input.held[BUTTON_JUMP]);
    SDL_JoystickDetachVirtual(device);
    input_poll(&input, 0.1);
    CHECK(input.forward == 0);
    SDL_Quit();
}

/* Of those above the legend. */
static int pixels_coloured(const char *path, amble_ground_state ground) {
    int width = 0;
    int height = 0;
    unsigned char *pixels = stbi_load(path, &width, &height, NULL, 3);
    CHECK(width == 800 && height == 600);
    int count = 0;
    for (size_t i = 0; pixels && i < (size_t)width * (size_t)(height - 50); i++) {
        const float *wanted = GROUND_COLOURS[ground];
        const amble_vec3 found = times(xyz(pixels[3 * i], pixels[3 * i + 1], pixels[3 * i + 2]), 1.0 / 255);
        count += apart(found, xyz(wanted[0], wanted[1], wanted[2])) < 0.15;
    }
    stbi_image_free(pixels);
    return count;
}

static void a_picture_colours_paths_by_ground_state(void) {
    write_file("scene.json",
               "{'duration': 3, 'bodies': [" FLOOR "], 'characters': [{'script': [{'move': [3, 0, 0]}, "
               "{'at': 1, 'jump': 5}]}]}");
    CHECK_EQUAL(AMBLE("render", "scene.json", "--out", "run.png", "--size", "800x600").status, 0);
    CHECK(pixels_coloured("run.png", AMBLE_WALKABLE) > 100);
    CHECK(pixels_coloured("run.png", AMBLE_AIR) > 100);
    CHECK_EQUAL(pixels_coloured("run.png", AMBLE_STEEP), 0);
    CHECK_HOLDS(AMBLE("render", "scene.json", "--out", "run.png", "--station", "moon").err,
                "no station \"moon\"");
}

int main(int argc, char **argv) {
    static const test_case tests[] = {ONCE(any_play_replays_to_the_same_trace),
                                      ONCE(a_recording_of_a_fall_fails_until_the_hole_is_mended),
                                      ONCE(a_model_is_placed_by_its_nodes_and_the_options),
                                      ONCE(a_model_is_drawn_in_its_colours),
                                      ONCE(the_spawn_point_is_on_the_floor_and_not_in_a_block),
                                      ONCE(the_camera_keeps_out_of_walls),
                                      ONCE(the_player_is_a_figure_from_the_first_frame_and_hides_a_label),
                                      ONCE(going_to_a_station_aims_the_camera_afresh),
                                      ONCE(a_trace_and_a_recording_cannot_share_a_file),
                                      ONCE(a_station_lends_its_moves_and_leaves_the_players_own),
                                      ONCE(a_gamepad_moves_looks_and_jumps),
                                      ONCE(a_picture_colours_paths_by_ground_state),
                                      END_OF_TESTS};
    const test_case *const tables[] = {tests, figure_tests, picture_tests, NULL};
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    return run_in_scratch_folder("viewer", tables, argc, argv);
}
