/* Scene files: bad ones, ones as people save them, and the schema. */
#include "tests/demo/support.h"

#include <sys/stat.h>
#include <unistd.h>

#define TOP(keys) "{'duration': 1, " keys "}"
#define BODY(keys) TOP("'bodies': [{" keys "}]")
#define CHARACTER(keys) TOP("'characters': [{" keys "}]")
#define EVENT(keys) CHARACTER("'script': [{" keys "}]")

static const char *const BAD_SCENES[][2] = {
    {"", "bad.json:1:0: not valid JSON"},
    {"{'duration': 1,\n 'rate': 60,}", "bad.json:2:13: not valid JSON"},
    {"{'duration': NaN}", "not valid JSON"},
    {"{'duration': 1e999}", "not valid JSON"},
    {TOP("'duration': 2"), "duplicate object key"},
    {"\xFF\xFE{", "save it as UTF-8"},
    {CHARACTER("'name': 'caf\xE9'"), "save it as UTF-8"},
    {"// note\n{}", "JSON has no comments"},
    {"[]", "bad.json: must be an object, not a list"},
    {"{}", "bad.json: duration: is missing"},
    {"{'duration': '1,5'}", "duration: must be a number, not text"},
    {"{'duration': -1}", "duration: must be from 0"},
    {TOP("'version': 2, 'novelty': 1"), "version: is 2, but this amble reads up to 1"},
    {TOP("'gravty': [0, 0, -1]"), "gravty: unknown key; did you mean \"gravity\"?"},
    {TOP("'gravity': [0, -1]"), "gravity: must have 3 items, not 2"},
    {TOP("'substeps': 1.5"), "substeps: must be a whole number"},
    {TOP("'include': 'bad.json'"), "circle"},
    {TOP("'include': 'absent.json'"), "include: absent.json: cannot read it"},
    {BODY("'mass': 1"), "bodies[0]: needs one of \"box\""},
    {BODY("'sphere': 1, 'box': [1, 1, 1]"), "cannot have both"},
    {BODY("'box': [1, 0, 1]"), "bodies[0].box[1]: must be from"},
    {BODY("'sphere': 1, 'color': '#ffffff'"), "did you mean \"colour\"?"},
    {BODY("'sphere': 1, 'rotation': [0, 0, 0, 0]"), "rotation: must not be zero"},
    {BODY("'capsule': [1, 1]"), "bodies[0]: height must be at least two radii"},
    {BODY("'plane': [0, 0, 1], 'mass': 1"), "bodies[0]: shape of a dynamic body"},
    {BODY("'mesh': {'vertices': [[0, 0, 0]], 'triangles': [[0, 0, 1]]}"), "mesh.triangles[0][2]: must be"},
    {BODY("'mesh': 'absent.obj'"), "bodies[0].mesh: "},
    {BODY("'heightfield': {'columns': 2, 'rows': 2, 'spacing': 1, 'heights': [1]}"),
     "heights: must have 4 items"},
    {BODY("'heightfield': {'columns': 1e6, 'rows': 1e6, 'spacing': 1, 'heights': []}"), "rows: must be"},
    {CHARACTER("'mantle_height': -1"), "characters[0]: mantle_height must be"},
    {CHARACTER("'wall_jump_sped': 1"), "did you mean \"wall_jump_speed\"?"},
    {CHARACTER("'moves': ['fly']"), "moves[0]"},
    {CHARACTER("'plane_normal': [0, 0, 1]"), "normal must be square to up"},
    {EVENT("'anchor': 'feet'"), "anchor: goes with"},
    {CHARACTER("'radius': 0"), "characters[0]: radius must be"},
    {CHARACTER("'height': 0.5"), "characters[0]: height must be"},
    {CHARACTER("'stepHeight': 1"), "did you mean \"step_height\"?"},
    {CHARACTER("'mode': 'rigid'"), "mode: must be \"kinematic\" or \"dynamic\", not \"rigid\""},
    {CHARACTER("'up': [0, 0, 0]"), "up: must not be zero"},
    {CHARACTER("'name': 'a'}, {'name': 'a'"), "characters[1].name: the name \"a\" is already taken"},
    {CHARACTER("'repeat': 1, 'script': [{'at': 1}]"), "at: must come before the script repeats"},
    {CHARACTER("'expect': [{'reaches': {'min': [1, 1, 1], 'max': [0, 2, 2]}}]"), "expect[0].reaches.max"},
    {EVENT("'jmup': 5"), "characters[0].script[0].jmup: unknown key; did you mean \"jump\"?"},
    {EVENT("'displace': [1, 0, 0]"), "seconds: is missing"},
    {EVENT("'anchor': 'feet'"), "anchor: goes with \"height\""},
    {EVENT("'at': 0.5, 'height': 0.1"), "characters[0].script: \"height\" at 0.5 s: height must be"},
    {TOP("'bodies': [{'name': 'crate', 'sphere': 1}], 'joints': [{'a': 'crat', 'pivot': [0, 0, 0]}]"),
     "joints[0].a: nothing is named \"crat\"; did you mean \"crate\"?"},
};

static void check_refused(const char *message) {
    write_file("kept.csv", "as it was");
    const Outcome outcome = AMBLE("run", "bad.json", "--trace", "kept.csv");
    CHECK_EQUAL(outcome.status, 2);
    CHECK_HOLDS(outcome.err, "bad.json");
    CHECK_HOLDS(outcome.err, message);
    CHECK(strcmp(read_file("kept.csv"), "as it was") == 0);
}

static void a_bad_scene_is_named_and_spares_the_trace(void) {
    for (size_t i = 0; i < COUNT_OF(BAD_SCENES); i++) {
        set_case("%s", BAD_SCENES[i][0]);
        write_file("bad.json", "%s", BAD_SCENES[i][0]);
        check_refused(BAD_SCENES[i][1]);
    }
}

static void size_and_nesting_have_limits(void) {
    Arena arena = {0};
    const char *shape = "'sphere': 1";
    for (int depth = 0; depth <= AMBLE_MAX_SHAPE_DEPTH; depth++)
        shape = arena_format(&arena, "'compound': [{%s}]", shape);
    write_file("bad.json", BODY("%s"), shape);
    check_refused("nest more than 16 deep");
    write_file("bad.json", "%s", (char *)memset(ARENA_ARRAY(&arena, char, 50001), '[', 50000));
    check_refused("depth");
    CHECK(truncate("bad.json", SCENE_MAX_BYTES + 1L) == 0);
    check_refused("larger than 256 MB");
    arena_free(&arena);
}

static void the_way_that_a_file_is_saved_changes_nothing(void) {
    write_file("plain.json",
               "{'duration': 0.5, 'bodies': [" FLOOR "], 'characters': [{'name': 'Zoë 歩', 'script': "
               "[{'at': 0.1, 'teleport': [1, 0, 0], 'move': [1.55, 0, 0], 'jump': 2}]}]}");
    mkdir("niveau é", 0700);
    write_file("niveau é/sol.json", "{'duration': 9, 'bodies': [" FLOOR "]}");
    write_file("saved ü.json",
               "\xEF\xBB\xBF{\r\n\t'characters': [{'script': [{'jump': 2.0, 'move': [155e-2, 0, -0], "
               "'comment': 'x', "
               "'teleport': [1, 0, 0], 'at': 0.10}],\r\n'name': 'Zo\\u00eb \\u6b69'}],\r\n"
               "'version': 1.0, 'include': 'niveau é\\\\sol.json', 'duration': 5E-1}\r\n\r\n");
    const Outcome plain = AMBLE("run", "plain.json", "--trace", "-");
    CHECK_HOLDS(plain.out, "\n30,Zoë 歩,1.6");
    CHECK(strcmp(AMBLE("run", "saved ü.json", "--trace", "-").out, plain.out) == 0);
}

static void check_keys_are_used(json_t *schema, const char *example) {
    Arena arena = {0};
    json_t *keys = json_object_get(schema, "properties");
    for (void *at = json_object_iter(keys); at; at = json_object_iter_next(keys, at)) {
        CHECK_HOLDS(example, arena_format(&arena, "\"%s\":", json_object_iter_key(at)));
    }
    arena_free(&arena);
}

/* ctest validates the same example against the schema. */
static void the_schema_and_the_reader_agree(void) {
    const char *example = read_file(SOURCE_DIR "/tests/demo/every_key.json");
    json_t *schema = json_load_file(SOURCE_DIR "/demo/scene.schema.json", 0, NULL);
    json_t *parts = json_object_get(schema, "definitions");
    check_keys_are_used(schema, example);
    static const char *const used[] = {"body", "body_event", "event", "expectation", "joint", "station"};
    for (size_t i = 0; i < COUNT_OF(used); i++) check_keys_are_used(json_object_get(parts, used[i]), example);
    CHECK_EQUAL(AMBLE("run", SOURCE_DIR "/tests/demo/every_key.json").status, 0);

    const json_t *settings = json_object_get(json_object_get(parts, "settings"), "properties");
    const json_t *character = json_object_get(json_object_get(parts, "character"), "properties");
    size_t count = 0;
    for (; amble_setting_at(count); count++) {
        const char *name = amble_setting_at(count)->name;
        set_case("%s", name);
        CHECK(json_object_get(settings, name) && json_object_get(character, name));
    }
    for (const MoveKey *key = MOVE_KEYS; key->key; key++, count++) {
        set_case("%s", key->key);
        CHECK(json_object_get(settings, key->key) && json_object_get(character, key->key));
    }
    CHECK_EQUAL(json_object_size(settings), count + 2); /* and "moves" and "comment" */
    for (int type = 0; type < ACTION_TYPE_COUNT; type++) {
        const json_t *event = json_object_get(parts, type < ACTION_BODY_TELEPORT ? "event" : "body_event");
        set_case("%s", action_key((ActionType)type));
        CHECK(json_object_get(json_object_get(event, "properties"), action_key((ActionType)type)));
    }
    json_decref(schema);
}

const test_case format_tests[] = {
    ONCE(a_bad_scene_is_named_and_spares_the_trace), ONCE(size_and_nesting_have_limits),
    ONCE(the_way_that_a_file_is_saved_changes_nothing), ONCE(the_schema_and_the_reader_agree), END_OF_TESTS};
