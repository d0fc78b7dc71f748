/* A level and a player, from the options for them. */
#include "tests/demo/levels.h"

void open_level(Opened *opened, char *path, Arguments arguments) {
    *opened = (Opened){0};
    arguments.files = &path;
    arguments.file_count = 1;
    arguments.preset = arguments.preset ? arguments.preset : -1;
    level_open(&opened->level, &opened->recording, &arguments, &opened->problem);
}

void close_level(Opened *opened) {
    recording_close(&opened->recording);
    level_close(&opened->level);
}

const char *refusal_of(char *path, Arguments arguments) {
    static Opened opened;
    open_level(&opened, path, arguments);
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

int main(int argc, char **argv) {
    static const test_case tests[] = {ONCE(the_player_starts_at_the_given_point_and_goes_back_to_it),
                                      ONCE(exported_settings_come_back_the_same),
                                      ONCE(a_mistake_in_settings_names_their_file), END_OF_TESTS};
    const test_case *const tables[] = {tests, NULL};
    return run_in_scratch_folder("levels", tables, argc, argv);
}
