/* What a scene's keys do, by where they leave things. */
#include "tests/demo/support.h"

#include "demo/run/playback.h"

typedef struct Row {
    const char *character; /* its keys */
    const char *bodies;    /* after the floor, starting with a comma */
    amble_vec3 end;        /* of the character after 2 s, under gravity of 10 */
} Row;

#define SCRIPT(events) "'script': [" events "]"
#define WALL ", {'name': 'wall', 'box': [1, 9, 9], 'position': [2.5, 0, 0]"
#define BEAM ", {'box': [1, 9, 1], 'position': [2.5, 0, 1.7]}"
#define DECK ", {'box': [9, 9, 1], 'position': [0, 0, 0.5]"

static const Row ROWS[] = {
    {SCRIPT("{'at': 1.5, 'move': [0, 2, 0]}, {'at': 0.5, 'move': [3, 0, 0]}"), "", {3, 1, 0}},
    {SCRIPT("{'move': [9, 0, 0]}, {'move': [1, 0, 0]}"), "", {2, 0, 0}},
    {SCRIPT("{'move': [2, 0, 0]}, {'at': 0.25, 'move': [0, 0, 0]}") ", 'repeat': 0.5", "", {2, 0, 0}},
    {SCRIPT("{'forward': 0.5}") ", 'facing': [0, -1, 0], 'move_speed': 3", "", {0, -3, 0}},
    {SCRIPT("{'turn': 1}, {'at': 0.5, 'turn': 0}, {'at': 1, 'forward': 1}"), "", {0, 4, 0}},
    {SCRIPT("{'forward': 1, 'facing': [-1, 0, 0], 'settings': {'move_speed': 1}}"), "", {-2, 0, 0}},
    {SCRIPT("{'displace': [1, 2, 0], 'seconds': 0.5}"), "", {1, 2, 0}},
    {SCRIPT("{'at': 1.5, 'jump': 5}"), "", {0, 0, 1.25}},
    {SCRIPT("{'at': 1.5, 'jump': 5, 'direction': [3, 0, 4]}"), "", {1.5, 0, 0.75}},
    {SCRIPT("{'at': 1.5, 'jump_height': 1.25}"), "", {0, 0, 1.25}},
    {SCRIPT("{'at': 1.5, 'jump': 10, 'release': true}"), "", {0, 0, 1.25}},
    {SCRIPT("{'at': 1.5, 'jump': 5}") ", 'preset': 'pedestrian'", "", {0, 0, 0}},
    {SCRIPT("{'at': 1.5, 'launch': [2, 0, 5]}"), "", {1, 0, 1.25}},
    {SCRIPT("{'at': 1.5, 'impulse': [0, 140, 350], 'mode': 'dynamic'}"), "", {0, 1, 1.25}},
    {SCRIPT("{'at': 0.5, 'force': [0, 0, 70]}, {'at': 1.5, 'force': [0, 0, 0]}") ", 'mode': 'dynamic', "
                                                                                 "'gravity': [0, 0, 0], "
                                                                                 "'position': [0, 0, 5]",
     "",
     {0, 0, 6}},
    {SCRIPT("{'locomotion': 'flying', 'move': [0, 0, 1]}"), "", {0, 0, 2}},
    {SCRIPT("{'gravity': [0, 0, 0], 'teleport': [0, 0, 9]}, {'at': 1, 'gravity': null}"), "", {0, 0, 4}},
    {SCRIPT("{'move': [1, 0, 0]}, {'at': 1, 'reset': true, 'correct': [0, 0.2, 0]}"), "", {1, 0.2, 0}},
    {SCRIPT("{'move': [1, 0, 0]}, {'at': 0.5, 'enabled': false}, {'at': 1, 'enabled': true}"),
     "",
     {1.5, 0, 0}},
    {SCRIPT("{'parent_velocity': [0, 1, 0]}"), "", {0, 2, 0}},
    {SCRIPT("{'move': [2, 0, 0]}"), BEAM, {1.7, 0, 0}},
    {SCRIPT("{'move': [2, 0, 0], 'height': 1}"), BEAM, {4, 0, 0}},
    {SCRIPT("{'move': [2, 0, 0], 'ignore': 'wall'}"), WALL "}", {4, 0, 0}},
    {SCRIPT("{'move': [2, 0, 0], 'ignore': 'wall'}, {'at': 0.1, 'meet': 'wall'}"), WALL "}", {1.7, 0, 0}},
    {SCRIPT("{'move': [2, 0, 0]}"), WALL ", 'medium': 'trigger'}", {4, 0, 0}},
    {SCRIPT("{'move': [2, 0, 0]}"), WALL ", 'one_way': [1, 0, 0]}", {4, 0, 0}},
    {SCRIPT("{'move': [2, 0, 0]}") ", 'mask': 2", WALL ", 'group': 64}", {4, 0, 0}},
    {SCRIPT("{'move': [2, 0, 0]}"), WALL ", " SCRIPT("{'at': 1.35, 'remove': true}") "}", {3, 0, 0}},
    {SCRIPT("{'hold': 'hook'}, {'at': 1.5, 'hold': null}") ", 'mode': 'dynamic', 'position': [0, 0, 5]",
     ", {'name': 'hook', 'sphere': 0.1, 'position': [0, 0, 8]}",
     {0, 0, 3.75}},
    {"'position': [0, 0, 1]", DECK ", 'surface_velocity': [0, 1, 0]}", {0, 2, 1}},
    {SCRIPT(
         "{'base': 'wall', 'locomotion': 'flying'}, {'at': 1.5, 'base': null, 'reset': true}") ", "
                                                                                               "'position': "
                                                                                               "[0, 0, 1]",
     WALL ", 'velocity': [0, 2, 0]}",
     {0, 3, 1}},
    {"'position': [2, 0, 1]", DECK ", 'spin': [0, 0, 45]}", {0, 2, 1}},
    {"'position': [0, 0, 1]", DECK ", " SCRIPT("{'at': 1, 'velocity': [1, 0, 2]}") "}", {1, 0, 3}},
    {"'position': [0, 0, 1]",
     DECK ", " SCRIPT("{'at': 1, 'teleport': [20, 0, 0.5], 'bring_riders': true}") "}",
     {20, 0, 1}},
    {"'position': [0, 0, 1]", DECK ", " SCRIPT("{'at': 1, 'teleport': [20, 0, 0.5]}") "}", {0, 0, 0}},
    {"'position': [4, 0, 20]", ", {'sphere': 2, 'position': [0, 0, 20], 'gravity_range': 5}", {2, 0, 20}},
};

static void open_and_run(Scene *scene, Stage *stage) {
    Problem problem = {0};
    *stage = (Stage){0};
    if (scene_load(scene, "scene.json", &problem) && stage_open(stage, scene, &(StageOptions){0}, &problem)) {
        play_back(stage, NULL, NULL, &problem);
    }
    if (problem.found) fail_msg("%s", problem.text);
}

static void each_key_has_its_effect(void) {
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        set_case("%s%s", ROWS[i].character, ROWS[i].bodies);
        write_file("scene.json",
                   "{'duration': 2, 'rate': 120, 'gravity': [0, 0, -10], 'bodies': [" FLOOR
                   "%s], 'characters': [{%s}]}",
                   ROWS[i].bodies, ROWS[i].character);
        Scene scene;
        Stage stage;
        open_and_run(&scene, &stage);
        CHECK_VEC(stage_character(&stage, 0).position, ROWS[i].end, 0.04);
        stage_close(&stage);
        scene_free(&scene);
    }
}

static void gravity_toward_a_point_aims_characters_and_bodies(void) {
    write_file("scene.json", "{'duration': 2, 'gravity_toward': [0, 0, 0], 'bodies': [{'sphere': 4}, {'box': "
                             "[1, 1, 1], 'mass': 1, "
                             "'position': [0, -6, 0]}], 'characters': [{'position': [0, 0, 4], " SCRIPT(
                                 "{'move': [2, 0, 0]}") "}]}");
    Scene scene;
    Stage stage;
    open_and_run(&scene, &stage);
    const amble_state walker = stage_character(&stage, 0);
    CHECK_NEAR(norm(walker.position), 4, 0.01);
    CHECK_NEAR(atan2(walker.position.x, walker.position.z), 1, 0.08); /* 4 m round a radius of 4 */
    amble_body_state crate;
    CHECK(stage_body(&stage, 1, &crate));
    CHECK_VEC(crate.position, xyz(0, -4.5, 0), 0.1);
    stage_close(&stage);
    scene_free(&scene);
}

const test_case event_tests[] = {ONCE(each_key_has_its_effect),
                                 ONCE(gravity_toward_a_point_aims_characters_and_bodies), END_OF_TESTS};
