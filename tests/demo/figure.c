/* The jointed figure, the camera on it, and Bullet's controller beside it. */
#include "tests/demo/support.h"

#include "demo/figure/figure.h"
#include "demo/play/camera.h"
#include "demo/play/rival.h"

typedef struct Run {
    Scene scene;
    Stage stage;
    Figure figure;
} Run;

static void open_run(Run *run, amble_mode mode) {
    Problem problem = {0};
    *run = (Run){0};
    if (!scene_load(&run->scene, "scene.json", &problem) ||
        !stage_open(&run->stage, &run->scene, &(StageOptions){.has_mode = true, .mode = mode}, &problem)) {
        fail_msg("%s", problem.text);
    }
}

/* Closes the run and returns false once it is over. */
static bool run_tick(Run *run) {
    if (run->stage.tick == run->scene.ticks) {
        stage_close(&run->stage);
        scene_free(&run->scene);
        return false;
    }
    CHECK(stage_tick(&run->stage, &(Problem){0}));
    figure_follow(&run->figure, run->stage.world, run->stage.characters[0].id, 1 / run->scene.rate);
    return true;
}

/* By Bullet's own ray, which the figure does not use. */
static double height_over_ground(const Run *run, amble_vec3 point) {
    const double metre = run->scene.units_per_metre;
    amble_query_filter filter = amble_default_query_filter();
    filter.mask = ~BULLET_CHARACTER_GROUP;
    AMBLE_SIZED(amble_hit, hit);
    CHECK_OK(amble_sim_ray(run->stage.sim, plus(point, xyz(0, 0, metre)), plus(point, xyz(0, 0, -9 * metre)),
                           &filter, &hit));
    return (point.z - hit.point.z) / metre;
}

/* Stairs up, a landing and a ramp down, as one mesh with sharp edges. */
static void write_hill(double metre, double rate, double speed) {
    char vertices[2048] = "", triangles[2048] = "";
    enum { STEPS = 8, POINTS = 2 * STEPS + 5 };
    double outline[POINTS][2] = {{-9, 0}, [POINTS - 4] = {3.5, 1.44}, {4.5, 1.44}, {7, 0}, {30, 0}};
    for (int i = 0; i < 2 * STEPS; i++) {
        const int tread = i / 2;
        outline[i + 1][0] = 1 + 0.31 * tread;
        outline[i + 1][1] = 0.18 * (tread + i % 2);
    }
    for (int i = 0; i < POINTS; i++) {
        const size_t used = strlen(vertices), listed = strlen(triangles);
        snprintf(vertices + used, sizeof vertices - used, "%s[%g, -3, %g], [%g, 3, %g]", i ? ", " : "",
                 outline[i][0], outline[i][1], outline[i][0], outline[i][1]);
        if (i == 0) continue;
        snprintf(triangles + listed, sizeof triangles - listed, "%s[%d, %d, %d], [%d, %d, %d]",
                 i > 1 ? ", " : "", 2 * i - 2, 2 * i, 2 * i + 1, 2 * i - 2, 2 * i + 1, 2 * i - 1);
    }
    write_file("scene.json",
               "{'duration': %g, 'rate': %g, 'units_per_metre': %g, 'bodies': [{'mesh': {'vertices': [%s], "
               "'triangles': [%s]}, 'scale': %g}], 'characters': [{'position': [%g, 0, 0], 'script': [{'at': "
               "0.2, 'move': [%g, 0, 0]}]}]}",
               10 / speed, rate, metre, vertices, triangles, metre, -metre, speed * metre);
}

static void feet_are_planted_on_stairs_and_slopes(amble_mode mode) {
    static const double cases[][3] = {{1, 60, 1.4}, {1, 60, 4}, {1, 30, 2.5}, {100, 240, 2.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double metre = cases[i][0];
        write_hill(metre, cases[i][1], cases[i][2]);
        Run run;
        open_run(&run, mode);
        int footfalls = 0;
        for (Gait last = {0}; run_tick(&run); last = run.figure.gait) {
            set_case("case %zu, tick %d", i, (int)run.stage.tick);
            for (int side = 0; side < SIDES; side++) {
                const Foot *foot = &run.figure.gait.feet[side];
                CHECK_RANGE(height_over_ground(&run, foot->sole), -0.005, foot->is_planted ? 0.005 : 1.2);
                if (!foot->is_planted) continue;
                footfalls += !last.feet[side].is_planted;
                if (last.feet[side].is_planted) CHECK_VEC(foot->sole, last.feet[side].sole, 1e-3 * metre);
                /* The leg reaches, so the shoe that is drawn is there too. */
                CHECK_RANGE(apart(run.figure.now.joints[JOINT_TOE + side], foot->sole) / metre, 0.1, 0.12);
            }
        }
        CHECK_RANGE(footfalls, 8, 24);
    }
}

static void a_rider_stands_still_on_what_moves(amble_mode mode) {
    static const char *const motions[] = {"'velocity': [2, 1, 1]", "'spin': [0, 0, 15]",
                                          "'surface_velocity': [2, 0, 0]"};
    for (size_t i = 0; i < COUNT_OF(motions); i++) {
        set_case("%s", motions[i]);
        write_file("scene.json",
                   "{'duration': 2, 'bodies': [{'box': [20, 20, 1], 'position': [0, 0, -0.5], %s}], "
                   "'characters': [{'position': [3, 0, 0]}]}",
                   motions[i]);
        Run run;
        for (open_run(&run, mode); run_tick(&run);) {
            if (run.stage.tick < 30) continue;
            const Foot *feet = run.figure.gait.feet;
            CHECK(feet[LEFT].is_planted && feet[RIGHT].is_planted);
            CHECK_RANGE(apart(feet[LEFT].sole, stage_character(&run.stage, 0).position), 0.05, 0.2);
        }
    }
}

static void a_crouching_figure_fits_under_the_roof(amble_mode mode) {
    write_file("scene.json", "{'duration': 2, 'bodies': [" FLOOR
                             "], 'characters': [{'script': [{'crouch': 1.08, 'move': [2, 0, 0]}]}]}");
    Run run;
    for (open_run(&run, mode); run_tick(&run);) {
        CHECK_NEAR(run.figure.size, 1, 1e-9);
        for (int joint = 0; joint < JOINT_COUNT; joint++)
            CHECK_RANGE(run.figure.now.joints[joint].z, 0, 0.97);
    }
}

#define WALL "{'box': [1, 99, 99], 'position': [-0.81, 0, 0]}"
#define CORNER WALL ", {'box': [99, 1, 99], 'position': [0, -0.81, 0]}"
#define TUNNEL                                                                                               \
    WALL ", {'box': [1, 99, 99], 'position': [1.3, 0, 0]}, {'box': [99, 99, 1], 'position': [0, 0, 1.7]}"

static void the_camera_keeps_the_figure_in_sight(void) {
    static const char *const places[] = {(WALL), (CORNER), (TUNNEL)};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        write_file("scene.json",
                   "{'duration': 2, 'bodies': [" FLOOR
                   ", %s], 'characters': [{'script': [{'crouch': 1.08}]}]}",
                   places[i]);
        Run run;
        Camera camera;
        open_run(&run, AMBLE_KINEMATIC);
        for (camera_open(&camera, &run.stage, 0); run_tick(&run);) {
            set_case("place %zu, tick %d", i, (int)run.stage.tick);
            camera.heading = vec_turn(camera.heading, camera.up, 0.06);
            View view = camera_view(&camera, &run.stage, 0, 1, 1.0 / 30);
            view.width = view.height = 100;
            if (run.stage.tick < 15) continue; /* the eye is still coming down */
            const amble_vec3 head = run.figure.now.joints[JOINT_HEAD];
            CHECK(camera.arm > 0.99 && view.eye.x > -0.31 + view.near);
            CHECK(view_project(&view, head, &(float){0}, &(float){0}));
            amble_query_filter filter = amble_default_query_filter();
            filter.mask = ~BULLET_CHARACTER_GROUP;
            AMBLE_SIZED(amble_hit, hit);
            const amble_vec3 pelvis = xyz(0, 0, run.figure.now.joints[JOINT_PELVIS].z);
            CHECK_EQUAL(amble_sim_ray(run.stage.sim, view.eye, pelvis, &filter, &hit).code, AMBLE_NOT_FOUND);
        }
    }
}

static void bullets_controller_gets_the_same_input(void) {
    write_file("scene.json", "{'duration': 5, 'bodies': [" FLOOR
                             ", {'box': [20, 20, 0.2], 'position': [0, 30, 0.1], 'velocity': [1, 0, 0]}], "
                             "'characters': [{'script': [{'move': [2, 0, 0]}, {'at': 1, 'jump_height': 1}, "
                             "{'at': 3, 'move': [0, 0, 0], 'teleport': [0, 30, 0.2]}]}]}");
    Run run;
    Rival rival;
    open_run(&run, AMBLE_KINEMATIC);
    rival_open(&rival, &run.stage, 0);
    double highest = 0;
    while (run.stage.tick < run.scene.ticks && run_tick(&run)) {
        rival_follow(&rival, &run.stage);
        highest = fmax(highest, rival.now.z);
        if (run.stage.tick == 180) CHECK_VEC(rival.now, xyz(6, 0.9, 0), 0.05);
    }
    CHECK_NEAR(highest, 1, 0.1);
    /* It follows the teleport, and then the platform slides from under it. */
    CHECK_VEC(rival.now, xyz(0, 30.9, 0.2), 0.1);
    CHECK_NEAR(stage_character(&run.stage, 0).position.x, 2, 0.05);
    rival_close(&rival);
    run_tick(&run);
}

const test_case figure_tests[] = {
    IN_BOTH_MODES(feet_are_planted_on_stairs_and_slopes),  IN_BOTH_MODES(a_rider_stands_still_on_what_moves),
    IN_BOTH_MODES(a_crouching_figure_fits_under_the_roof), ONCE(the_camera_keeps_the_figure_in_sight),
    ONCE(bullets_controller_gets_the_same_input),          END_OF_TESTS};
