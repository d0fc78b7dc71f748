/* A level and a player, from the options for them. */
#include "tests/demo/levels.h"

#include <sys/stat.h>

static void try_level(Opened *opened, const char *path, Arguments arguments) {
    *opened = (Opened){0};
    arguments.files = (char **)&path;
    arguments.file_count = 1;
    arguments.preset = arguments.preset ? arguments.preset : -1;
    level_open(&opened->level, &opened->recording, &arguments, &opened->problem);
}

void open_level(Opened *opened, const char *path, Arguments arguments) {
    try_level(opened, path, arguments);
    if (opened->problem.found) fail_msg("%s", opened->problem.text);
}

double floor_at(const Opened *opened, double x, double y) {
    AMBLE_SIZED(amble_hit, hit);
    amble_query_filter filter = amble_default_query_filter();
    filter.ignore = opened->recording.stage.characters[opened->recording.player].body;
    const amble_result met =
        amble_sim_ray(opened->recording.stage.sim, xyz(x, y, 100), xyz(x, y, -100), &filter, &hit);
    return met.code == AMBLE_OK ? hit.point.z : NAN;
}

amble_vec3 player_feet(const Opened *opened) {
    return stage_character(&opened->recording.stage, opened->recording.player).position;
}

void check_recording_replays(Opened *opened) {
    for (int tick = 0; tick < 60; tick++) CHECK(recording_tick(&opened->recording, &opened->problem));
    mkdir("runs", 0700);
    FILE *file = fopen("runs/run.json", "wb");
    recording_write(&opened->recording, file, "runs/run.json");
    fclose(file);
    CHECK_HOLDS(read_file("runs/run.json"), "\"../");
    CHECK_HOLDS(AMBLE("test", "runs/run.json").out, "2 of 2");
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    CHECK_EQUAL(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

void close_level(Opened *opened) {
    recording_close(&opened->recording);
    level_close(&opened->level);
}

const char *refusal_of(const char *path, Arguments arguments) {
    static Opened opened;
    try_level(&opened, path, arguments);
    close_level(&opened);
    return opened.problem.found ? opened.problem.text : "(it was opened)";
}

static void the_player_starts_at_the_given_point_and_goes_back_to_it(void) {
    write_file("scene.json",
               "{'duration': 0, 'bodies': [" FLOOR "], 'stations': [{'name': 'a', 'position': [0, 0, 0]}]}");
    Opened opened;
    open_level(&opened, "scene.json", (Arguments){.spawn = "4, -2,0.5"});
    const Recording *recording = &opened.recording;
    CHECK_VEC(stage_character(&recording->stage, recording->player).position, xyz(4, -2, 0.5), 1e-6);
    CHECK_VEC(recording->scene.stations.items[opened.level.station].position, xyz(4, -2, 0.5), 1e-6);
    close_level(&opened);
    static const char *const wrong[] = {"4,2", "4,2,0,1", "4,2,", "1,nan,0", "1e99,0,0"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        CHECK_HOLDS(refusal_of("scene.json", (Arguments){.spawn = wrong[i]}), "--spawn");
}

static void exported_settings_come_back_the_same(void) {
    write_file("scene.json", "{'duration': 0, 'bodies': [" FLOOR "]}");
    const amble_settings usual = amble_default_settings(1);
    amble_settings tuned = usual;
    tuned.step_height = 0.125;
    tuned.shape = AMBLE_CYLINDER;
    Arena arena = {0};
    json_t *exported = settings_json(&tuned, &usual);
    write_file("tuned.json", "%s", json_text(&arena, exported));
    json_decref(exported);
    arena_free(&arena);
    Opened opened;
    open_level(&opened, "scene.json", (Arguments){.settings = "tuned.json"});
    const amble_settings *loaded = &opened.recording.scene.characters.items[0].settings;
    for (size_t i = 0; amble_setting_at(i); i++)
        CHECK(setting_get(loaded, amble_setting_at(i)) == setting_get(&tuned, amble_setting_at(i)));
    close_level(&opened);
}

static void settings_in_other_units_than_the_level_bring_advice(void) {
    write_file("scene.json", "{'duration': 0, 'units_per_metre': 100, 'bodies': [" FLOOR "]}");
    SWEEP(radius, 0.4, 40) {
        write_file("tuned.json", "{'radius': %g}", radius);
        Opened opened;
        open_level(&opened, "scene.json", (Arguments){.settings = "tuned.json", .spawn = "0,0,0"});
        const char *advice = opened.level.advice ? opened.level.advice : "no advice";
        CHECK_HOLDS(advice, radius < 1 ? "radius is 0.004 m. Settings are in the level's units, 100 to"
                                       : "no advice");
        close_level(&opened);
    }
}

static void a_mistake_in_settings_names_their_file(void) {
    static const char *const cases[][2] = {
        {"{'step_hieght': 1}", "tuned.json: step_hieght: unknown key; did you"},
        {"{'radius': -1}", "tuned.json: radius"},
        {"{'position': [0, 0, 0]}", "tuned.json: position: unknown key"},
        {"[1]", "tuned.json: must be an object"}};
    write_file("scene.json", "{'duration': 0, 'bodies': [" FLOOR "]}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("tuned.json", "%s", cases[i][0]);
        CHECK_HOLDS(refusal_of("scene.json", (Arguments){.settings = "tuned.json"}), cases[i][1]);
    }
}

static void a_body_can_be_the_spawn_point(void) {
    write_file("scene.json",
               "{'duration': 0, 'bodies': [" FLOOR
               ", {'name': 'tower', 'box': [2, 2, 6], 'position': [9, 0, 3]}, "
               "{'name': 'Player Start', 'sphere': 1, 'sensor': true, 'position': [0, 7, 1]}]}");
    Opened opened;
    open_level(&opened, "scene.json", (Arguments){0});
    CHECK_VEC(player_feet(&opened), xyz(0, 7, 0), 1e-3);
    close_level(&opened);
    open_level(&opened, "scene.json", (Arguments){.spawn = "tower"});
    CHECK_VEC(player_feet(&opened), xyz(9, 0, 6), 1e-3);
    close_level(&opened);
    CHECK_HOLDS(refusal_of("scene.json", (Arguments){.spawn = "Tower"}), "did you mean \"tower\"?");
}

static void a_file_that_is_no_level_is_refused_for_what_it_is(void) {
    static const char pointer[] =
        "version https://git-lfs.github.com/spec/v1\noid sha256:5e5e\nsize 482113\n";
    static const char *const cases[][3] = {
        {"level.fbx", pointer, "level.fbx: is a Git LFS pointer"},
        {"level.png", pointer, "Git LFS"},
        {"level.bullet", pointer, "Git LFS"},
        {"level.json", pointer, "Git LFS"},
        {"level.obj", "", "level.obj: is empty"},
        {"e1m1.map", "{\n'classname' 'worldspawn'\n}\n", "e1m1.map: is a map for Quake"},
        {"E1M1.BSP", "IBSP.", "is a map for Quake"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file(cases[i][0], "%s", cases[i][1]);
        CHECK_HOLDS(refusal_of(cases[i][0], (Arguments){0}), cases[i][2]);
    }
    CHECK_HOLDS(refusal_of("absent.glb", (Arguments){0}), "absent.glb: cannot read it: No such file");
    write_file("level.obj", "v 0 0 0\n");
    write_file("level.gltf", "{'asset': {'version': '2.0'}}");
    CHECK_HOLDS(AMBLE("run", "level.obj").err, "level.obj: is not a scene");
    CHECK_HOLDS(AMBLE("test", "level.gltf").err, "level.gltf: is not a scene");
    write_file("scene.txt", " {'duration': 0}");
    CHECK_EQUAL(AMBLE("run", "scene.txt").status, 0);
}

static void an_option_for_another_kind_of_file_is_refused(void) {
    write_file("scene.json", "{'duration': 0}");
    write_file("level.png", "-");
    CHECK_HOLDS(refusal_of("scene.json", (Arguments){.scale = 2}), "--scale are not for scenes");
    CHECK_HOLDS(refusal_of("scene.json", (Arguments){.without = {"a"}, .without_count = 1}),
                "--without is for");
    CHECK_HOLDS(refusal_of("scene.json", (Arguments){.relief = 2}), "--relief is for");
    CHECK_HOLDS(refusal_of("level.png", (Arguments){.up = {0, 1, 0}}), "--up is not for");
    write_file("scene.json", "{'duration': 0, 'without': ['a']}");
    CHECK_HOLDS(refusal_of("scene.json", (Arguments){0}), "without: is for an included .bullet file");
    write_file("scene.json", "{'duration': 0, 'bodies': [{'sphere': 1, 'without': ['a']}]}");
    CHECK_HOLDS(refusal_of("scene.json", (Arguments){0}), "without: is for a model file");
}

int main(int argc, char **argv) {
    static const test_case tests[] = {ONCE(the_player_starts_at_the_given_point_and_goes_back_to_it),
                                      ONCE(exported_settings_come_back_the_same),
                                      ONCE(settings_in_other_units_than_the_level_bring_advice),
                                      ONCE(a_body_can_be_the_spawn_point),
                                      ONCE(a_file_that_is_no_level_is_refused_for_what_it_is),
                                      ONCE(an_option_for_another_kind_of_file_is_refused),
                                      ONCE(a_mistake_in_settings_names_their_file),
                                      END_OF_TESTS};
    const test_case *const tables[] = {
        tests,
#if HAS_MODELS
        model_tests,
#endif
#if HAS_MODELS && HAS_GLTF
        gltf_tests,
#endif
#if HAS_HEIGHTMAPS
        heightmap_tests,
#endif
#if HAS_BULLET_FILES
        bullet_tests,
#endif
        NULL
    };
    return run_in_scratch_folder("levels", tables, argc, argv);
}
