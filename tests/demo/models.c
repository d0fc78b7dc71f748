/* Model files: their axes and units, names and colours. */
#include "tests/demo/levels.h"

#include "demo/base/vector.h"
#include "demo/draw/geometry.h"

#include <stdlib.h>

/* A triangle 2000 units across and 300 up, with a node above its middle. The first blank is for <asset>. */
#define COLLADA                                                                                              \
    "<?xml version='1.0'?><COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>"    \
    "<asset>%s</asset><library_geometries><geometry id='g'><mesh><source id='p'>"                            \
    "<float_array id='a' count='9'>%s</float_array><technique_common><accessor source='#a' count='3' "       \
    "stride='3'><param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/>"  \
    "</accessor></technique_common></source><vertices id='v'><input semantic='POSITION' source='#p'/>"       \
    "</vertices><triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"          \
    "</triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='s'>"        \
    "<node id='ID1'><instance_geometry url='#g'/></node><node id='ID2' name='Spawn.001'><translate>%s"       \
    "</translate></node></visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/>"     \
    "</scene></COLLADA>"

#define FBX                                                                                                  \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: "                 \
    "{\nProperties70: "                                                                                      \
    "{\nP: 'UpAxis', 'int', 'Integer', '',%d\nP: 'UpAxisSign', 'int', 'Integer', '',1\n"                     \
    "P: 'UnitScaleFactor', 'double', 'Number', '',%g\n}\n}\nObjects: {\nGeometry: 1, 'Geometry::g', 'Mesh' " \
    "{\nVertices: *9 {\na: %s\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, 'Model::Floor', "     \
    "'Mesh' {\nVersion: 232\n}\n}\nConnections: {\nC: 'OO',2,0\nC: 'OO',1,2\n}\n"

#define Z_UP "-1000 -1000 300 1000 -1000 300 0 1000 300"

static Bounds bounds_in_a_scene(const char *path) {
    write_file("scene.json", "{'duration': 0, 'bodies': [{'mesh': '%s'}]}", path);
    Scene scene;
    CHECK(scene_load(&scene, "scene.json", &(Problem){0}));
    const Bounds bounds = scene_bounds(&scene);
    scene_free(&scene);
    return bounds;
}

static void collada_stands_as_it_declares(void) {
    static const char *const cases[][3] = {{"<unit meter='0.01'/><up_axis>Z_UP</up_axis>", Z_UP, "0 0 300"},
                                           {"<unit meter='0.01'/><up_axis>Y_UP</up_axis>",
                                            "-1000 300 1000 1000 300 1000 0 300 -1000", "0 300 0"},
                                           {"<unit meter='0.01'/><up_axis>X_UP</up_axis>",
                                            "300 -1000 -1000 300 1000 -1000 300 0 1000", "300 0 0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_case("%s", cases[i][0]);
        write_file("level.dae", COLLADA, cases[i][0], cases[i][1], cases[i][2]);
        Opened opened;
        open_level(&opened, "level.dae", (Arguments){0});
        CHECK_NEAR(floor_at(&opened, 1, 1), 3, 1e-4);
        CHECK_VEC(player_feet(&opened), xyz(0, 0, 3), 1e-3);
        CHECK(!opened.level.advice);
        check_recording_replays(&opened);
        close_level(&opened);
    }
}

static void fbx_stands_as_it_declares_unless_told_otherwise(void) {
    write_file("level.fbx", FBX, 2, 2.54, "-1000,-1000,300,1000,-1000,300,0,1000,300");
    const struct {
        Arguments arguments;
        double floor;
    } cases[] = {{{.scale = 0}, 7.62}, {{.scale = 0.01}, 3}, {{.up = {0, 0, -1}}, -7.62}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Opened opened;
        open_level(&opened, "level.fbx", cases[i].arguments);
        CHECK_NEAR(floor_at(&opened, 1, 1), cases[i].floor, 1e-4);
        CHECK(!opened.level.advice);
        close_level(&opened);
    }
}

/* The triangle has no railing, so the player can fall off it. */
static void check_opens_a_level_as_play_does(void) {
    write_file("level.dae", COLLADA, "<unit meter='0.002'/><up_axis>Z_UP</up_axis>", Z_UP, "100 0 300");
    write_file("tuned.json", "{'radius': 0.25}");
    const Outcome outcome = AMBLE("check", "level.dae", "--settings", "tuned.json", "--json", "-");
    CHECK_EQUAL(outcome.status, 1);
    json_t *report = json_loads(outcome.out, 0, NULL);
    amble_vec3 spawn = {0};
    json_unpack(report, "{s[FFF]}", "spawn", &spawn.x, &spawn.y, &spawn.z);
    json_decref(report);
    CHECK_VEC(spawn, xyz(0.2, 0, 0.6), 0.02);
    CHECK_HOLDS(read_file("level-replays/leak-1.json"), "\"radius\": 0.25");
}

static void a_declared_unit_brings_no_guess_at_another(void) {
    Opened opened;
    write_file("level.dae", COLLADA, "<unit meter='1'/><up_axis>Z_UP</up_axis>", Z_UP, "0 0 300");
    open_level(&opened, "level.dae", (Arguments){0});
    CHECK(!opened.level.advice);
    close_level(&opened);
    write_file("level.dae", COLLADA, "<unit meter='0.001'/><up_axis>Z_UP</up_axis>", Z_UP, "0 0 300");
    open_level(&opened, "level.dae", (Arguments){0});
    CHECK_HOLDS(opened.level.advice, "2 m across, by the unit that it declares");
    close_level(&opened);
}

/* As stored scenes have always had them. */
static void a_mesh_in_a_scene_keeps_its_own_axes(void) {
    write_file("level.dae", COLLADA, "<unit meter='0.01'/><up_axis>Z_UP</up_axis>", Z_UP, "0 0 0");
    CHECK_VEC(bounds_in_a_scene("level.dae").max, xyz(10, 10, 3), 1e-5);
    write_file("level.fbx", FBX, 1, 2.54, "-1000,300,1000,1000,300,1000,0,300,-1000");
    CHECK_VEC(bounds_in_a_scene("level.fbx").max, xyz(1000, 300, 1000), 1e-5);
}

/* Four storeys, at heights of 0 to 3. */
static void write_storeys(void) {
    write_file("level.mtl",
               "newmtl grass\nKd 0 1 0\nnewmtl glass\nKd 0 0 1\nnewmtl brick\nKd 0 0 0\nmap_Kd b.png\n");
    static const char *const storeys[][2] = {
        {"Ground", "grass"}, {"Roof[1]", "brick"}, {"Roof.002", "brick"}, {"Sky", "glass"}};
    FILE *file = fopen("level.obj", "wb");
    fputs("mtllib level.mtl\n", file);
    for (int i = 0; i < 4; i++) {
        fprintf(file, "o %s\nusemtl %s\nv -9 %d 9\nv 9 %d 9\nv 0 %d -9\nf -3 -2 -1\n", storeys[i][0],
                storeys[i][1], i, i, i);
    }
    fclose(file);
}

static void meshes_are_left_out_by_name_or_material(void) {
    write_storeys();
    const struct {
        Arguments arguments;
        double top;
    } cases[] = {{{.without = {"Sky"}, .without_count = 1}, 2},
                 {{.without = {"glass", "Roof.*"}, .without_count = 2}, 1},
                 {{.without = {"Sky", "Roof[1]", "*2"}, .without_count = 3}, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Opened opened;
        open_level(&opened, "level.obj", cases[i].arguments);
        CHECK_NEAR(floor_at(&opened, 0, 0), cases[i].top, 1e-4);
        check_recording_replays(&opened);
        CHECK_HOLDS(read_file("runs/run.json"), "\"without\": [");
        close_level(&opened);
    }
    CHECK_HOLDS(refusal_of("level.obj", (Arguments){.without = {"sky"}, .without_count = 1}),
                "level.obj: has no \"sky\" to leave out; did you mean \"Sky\"?");
    CHECK_HOLDS(refusal_of("level.obj", (Arguments){.without = {"*"}, .without_count = 1}),
                "leaves no triangles");
    write_file("scene.json", "{'duration': 0, 'bodies': [{'mesh': 'level.obj', 'without': ['Tree']}]}");
    CHECK_HOLDS(AMBLE("run", "scene.json").err, "bodies[0].without: level.obj has no \"Tree\"");
}

static void a_node_with_a_mesh_is_stood_on_unless_it_is_left_out(void) {
    write_file(
        "level.obj",
        "o Floor\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\no Pad\nv 1 0 -1\nv 3 0 -1\nv 2 2 -3\nf 4 5 6\n");
    Opened opened;
    open_level(&opened, "level.obj", (Arguments){.spawn = "Pad", .scale = 2});
    CHECK_VEC(opened.level.spawn, xyz(4, 4, 4), 1e-3);
    close_level(&opened);
    open_level(&opened, "level.obj", (Arguments){.spawn = "Pad", .without = {"Pad"}, .without_count = 1});
    CHECK_VEC(opened.level.spawn, xyz(2, 2, 0), 1e-3);
    close_level(&opened);
}

static void the_way_that_an_obj_file_is_saved_changes_nothing(void) {
    static const char *const texts[] = {"\xEF\xBB\xBFv -9 2 9\nv 9 2 9\nv 0 2 -9\nv 0 0 0\nf 1 2 3\n",
                                        "v -9 2 9\r\n  v 9 2 9\r\n\tv 0 2 -9\r\nv 0 0 0\r\n f 1 2 3",
                                        "v -9 2 9\nv 9 2 9\nv 0 2 -9\nf 1 2\\\n 3\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        set_case("case %zu", i);
        write_file("level.obj", "%s", texts[i]);
        Opened opened;
        open_level(&opened, "level.obj", (Arguments){0});
        CHECK_NEAR(floor_at(&opened, 0, 1), 2, 1e-4);
        close_level(&opened);
    }
    write_bytes("level.obj", "\xFF\xFEv\0 \0", 6);
    CHECK_HOLDS(refusal_of("level.obj", (Arguments){0}), "level.obj: is UTF-16");
}

static amble_vec3 drawn_colour(const SceneBody *body, size_t triangle) {
    Vertices vertices = {0};
    add_shape(&vertices, &body->shape, (Pose){.rotation.w = 1}, (Colour){0.5F, 0.5F, 0.5F, true}, 0);
    const float *rgb = vertices.items[3 * triangle].colour;
    const amble_vec3 colour = vec(rgb[0], rgb[1], rgb[2]);
    free(vertices.items);
    return colour;
}

static void materials_give_colours_unless_the_body_has_one(void) {
    write_storeys();
    write_file(
        "scene.json",
        "{'duration': 0, 'bodies': [{'mesh': 'level.obj'}, {'mesh': 'level.obj', 'colour': '#808080'}]}");
    Scene scene;
    CHECK(scene_load(&scene, "scene.json", &(Problem){0}));
    CHECK_VEC(drawn_colour(&scene.bodies.items[0], 0), xyz(0, 1, 0), 0);
    CHECK_VEC(drawn_colour(&scene.bodies.items[0], 1), xyz(0.5, 0.5, 0.5), 0); /* textured */
    CHECK_VEC(drawn_colour(&scene.bodies.items[0], 3), xyz(0, 0, 1), 0);
    CHECK_VEC(drawn_colour(&scene.bodies.items[1], 0), xyz(0.5, 0.5, 0.5), 0);
    scene_free(&scene);
}

const test_case model_tests[] = {ONCE(collada_stands_as_it_declares),
                                 ONCE(fbx_stands_as_it_declares_unless_told_otherwise),
                                 ONCE(check_opens_a_level_as_play_does),
                                 ONCE(a_declared_unit_brings_no_guess_at_another),
                                 ONCE(a_mesh_in_a_scene_keeps_its_own_axes),
                                 ONCE(meshes_are_left_out_by_name_or_material),
                                 ONCE(a_node_with_a_mesh_is_stood_on_unless_it_is_left_out),
                                 ONCE(the_way_that_an_obj_file_is_saved_changes_nothing),
                                 ONCE(materials_give_colours_unless_the_body_has_one),
                                 END_OF_TESTS};
