/* The demo world. */
#include "tests/demo/support.h"

#include <stdlib.h>

/* A recording names world.json by path, and replays against whatever that then holds. */
static void the_first_yard_is_as_it_was_released(void) {
    json_t *world = json_load_file(SOURCE_DIR "/demo/scenes/world.json", 0, NULL);
    json_object_del(world, "comment");
    json_object_del(world, "stations");
    char *text = json_dumps(world, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (const char *letter = text; *letter; letter++) hash = (hash ^ (unsigned char)*letter) * 16777619U;
    CHECK_EQUAL(hash, 513546266U);
    free(text);
    json_decref(world);
}

static void the_tour_visits_every_station_and_its_note_holds_throughout(void) {
    Problem problem = {0};
    Scene scene;
    Stage stage = {0};
    if (!scene_load(&scene, SOURCE_DIR "/demo/scenes/tour.json", &problem) ||
        !stage_open(&stage, &scene, &(StageOptions){0}, &problem)) {
        fail_msg("%s", problem.text);
    }
    while (stage.tick < scene.ticks && CHECK(stage_tick(&stage, &problem))) {
        for (size_t i = 0; stage.tick % 20 == 0 && i < scene.characters.count; i++) {
            set_case("%s", scene.characters.items[i].name);
            const Station *first = station_at(&scene, scene.characters.items[i].def.position);
            CHECK(first && station_at(&scene, stage_character(&stage, i).position) == first);
        }
    }
    for (size_t i = 0; i < scene.stations.count; i++) {
        const Station *station = &scene.stations.items[i];
        set_case("%s", station->name);
        CHECK(station_at(&scene, station->position) == station);
        bool is_visited = false;
        for (size_t j = 0; j < scene.expectations.count; j++) {
            const Actor actor = scene.expectations.items[j].actor;
            is_visited |= actor.kind == ACTOR_CHARACTER &&
                          station_at(&scene, scene.characters.items[actor.index].def.position) == station;
        }
        CHECK(is_visited);
    }
    stage_close(&stage);
    scene_free(&scene);
}

const test_case station_tests[] = {ONCE(the_first_yard_is_as_it_was_released),
                                   ONCE(the_tour_visits_every_station_and_its_note_holds_throughout),
                                   END_OF_TESTS};
