/* Surveys a level's scenery, with a world for each thread. */
#include "demo/check/check.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_SPOTS = 100000000 };
enum { MAX_USUAL_THREADS = 8 }; /* each has a copy of the level */

static const double USUAL_SPACING = 1.5; /* radii */
static const double WIDEST_SPACING = 10; /* radii. Past it, a check that finds nothing would mean nothing */
static const double HIGHEST_JUMP = 20;   /* heights of the player */
static const double PLANE_METRES = 5;    /* of an endless plane that are surveyed around everything else */
static const double SHORTEST_HORIZON = 10, LONGEST_HORIZON = 120;

static bool is_solid(const SceneBody *body) {
    return !body->def.sensor && (!body->has_surface || body->surface.medium == AMBLE_SOLID);
}

bool is_moving_solid(const SceneBody *body) { return is_solid(body) && body->def.type != AMBLE_BODY_STATIC; }

Vertices scenery_triangles(const Scene *scene) {
    Vertices vertices = {0};
    for (const SceneBody *body = scene->bodies.items; body < scene->bodies.items + scene->bodies.count;
         body++) {
        if (is_solid(body) && !is_moving_solid(body))
            add_shape(&vertices, &body->shape, (Pose){body->def.position, body->def.rotation}, body->colour,
                      0);
    }
    return vertices;
}

static double horizon_of(const Scene *scene) {
    double seconds = 0;
    for (size_t i = 0; i < scene->bodies.count; i++)
        if (is_moving_solid(&scene->bodies.items[i])) seconds = SHORTEST_HORIZON;
    for (size_t i = 0; seconds > 0 && i < scene->timelines.count; i++) {
        const Timeline *timeline = &scene->timelines.items[i];
        for (size_t k = 0; k < timeline->actions.count; k++) {
            const Action *action = &timeline->actions.items[k];
            if (action->type < ACTION_BODY_TELEPORT) continue;
            seconds = fmax(seconds, timeline->period ? (double)timeline->period / scene->rate
                                                     : (double)action->tick / scene->rate + SHORTEST_HORIZON);
        }
    }
    return fmin(seconds, LONGEST_HORIZON);
}

static Bounds bounds_to_survey(const Check *check) {
    const Scene *scene = &check->recording.scene;
    Bounds bounds = scene_bounds(scene);
    bounds_add(&bounds, check->level.spawn);
    double margin = 0;
    for (size_t i = 0; i < scene->bodies.count; i++)
        if (scene->bodies.items[i].shape.def.type == AMBLE_SHAPE_PLANE) margin = PLANE_METRES * check->metre;
    /* The player can stand a little past an edge. */
    margin += check->player.radius;
    return (Bounds){vec_along(bounds.min, vec(1, 1, 1), -margin), vec_along(bounds.max, vec(1, 1, 1), margin),
                    true};
}

static bool refuse_size(Check *check, const amble_survey_def *def, const char *size, double spots,
                        Problem *problem) {
    const double spacing =
        ceil(100 * def->spacing / check->metre * sqrt(spots / (double)def->most_spots)) / 100;
    const char *wider =
        spacing * check->metre > WIDEST_SPACING * check->player.radius
            ? "checking it in parts"
            : arena_format(&check->arena, "--spacing %.2f, which can miss narrow ways", spacing);
    const char *more =
        spots > MOST_SPOTS
            ? ""
            : arena_format(&check->arena, "--max-spots %.0f, at about 1 kB of memory for each; or ",
                           ceil(spots));
    return fail(problem, "%s: %s, and the limit is %llu. Try %s%s", check->level.path, size,
                (unsigned long long)def->most_spots, more, wider);
}

static bool check_options(const Check *check, const amble_survey_def *def, Problem *problem) {
    const double widest = WIDEST_SPACING * check->player.radius,
                 highest = HIGHEST_JUMP * check->player.height;
    if (def->spacing > widest)
        return fail(problem, "--spacing must be at most %g m for this player", widest / check->metre);
    if (def->jump_height > highest)
        return fail(problem, "--jump must be at most %g m for this player", highest / check->metre);
    return def->most_spots <= MOST_SPOTS || fail(problem, "--max-spots must be at most %d", MOST_SPOTS);
}

static bool check_footprint(Check *check, const amble_survey_def *def, Problem *problem) {
    const amble_vec3 size = vec_sub(def->high, def->low), up = check->recording.scene.up;
    const double area =
        fabs(up.x) * size.y * size.z + fabs(up.y) * size.x * size.z + fabs(up.z) * size.x * size.y;
    const double spots = ceil(area / (def->spacing * def->spacing));
    if (spots <= (double)def->most_spots) return true;
    return refuse_size(check, def,
                       arena_format(&check->arena, "covers %.0f square metres, which is %.0f spots",
                                    area / (check->metre * check->metre), spots),
                       spots, problem);
}

static amble_survey_def describe_survey(const Check *check) {
    const CheckOptions *options = &check->arguments->check;
    const Scene *scene = &check->recording.scene;
    const Bounds bounds = bounds_to_survey(check);
    amble_survey_def def = amble_default_survey_def(check->metre);
    def.starts = &check->level.spawn;
    def.start_count = 1;
    def.spacing =
        options->spacing > 0 ? options->spacing * check->metre : USUAL_SPACING * check->player.radius;
    def.jump_height = check->jump_height;
    def.tick_seconds = 1 / (scene->rate * scene->substeps);
    def.longest_fall = AMBLE_UNLIMITED;
    def.bounded = true;
    def.low = bounds.min;
    def.high = bounds.max;
    if (options->max_spots > 0) def.most_spots = (uint64_t)options->max_spots;
    return def;
}

static bool open_scenery(const Check *check, Stage *stage, Problem *problem) {
    const Scene *scene = &check->recording.scene;
    if (!stage_open(stage, scene, &(StageOptions){.bullet_queries = check->arguments->stage.bullet_queries},
                    problem))
        return false;
    for (uint32_t i = 0; i < scene->bodies.count; i++)
        if (is_moving_solid(&scene->bodies.items[i]))
            stage_apply(stage, &(Action){.type = ACTION_BODY_REMOVE, .target = i}, problem);
    for (uint32_t i = 0; i < check->recording.player; i++)
        amble_character_set_enabled(stage->world, stage->characters[i].id, false);
    return !problem->found;
}

static bool spread(Check *check, const amble_survey_def *def, Problem *problem) {
    const amble_vec3 spawn = check->level.spawn;
    check->info.size = sizeof check->info;
    amble_result result = amble_survey_create(def, &check->survey);
    if (result.code == AMBLE_NOT_FOUND) {
        return fail(problem,
                    "%s: the spawn point, %g,%g,%g, has no fixed ground under it; give another with --spawn",
                    check->level.path, spawn.x, spawn.y, spawn.z);
    }
    for (bool done = false; result.code == AMBLE_OK && !done;) {
        result = amble_survey_advance(check->survey, &done);
        amble_survey_get_info(check->survey, &check->info);
        progress_show(&check->progress, "Surveying: %u spots found, %llu moves tried, %llu waiting",
                      (unsigned)check->info.spots, (unsigned long long)check->info.trials,
                      (unsigned long long)check->info.trials_waiting);
    }
    if (result.code == AMBLE_UNSUPPORTED)
        return refuse_size(check, def, "has too many spots", 4 * (double)def->most_spots, problem);
    return result.code == AMBLE_OK || fail(problem, "%s: %s", check->level.path, result.message);
}

static unsigned count_threads(const Arguments *arguments) {
    if (arguments->stage.threads) return arguments->stage.threads;
    return (unsigned)fmax(1, fmin((double)sysconf(_SC_NPROCESSORS_ONLN), MAX_USUAL_THREADS));
}

bool explore(Check *check, Problem *problem) {
    const Scene *scene = &check->recording.scene;
    if (scene->has_gravity_toward || vec_length(scene->gravity) == 0)
        return fail(problem, "%s: a check needs gravity, and the same up everywhere", check->level.path);
    check->horizon = horizon_of(scene);
    amble_survey_def def = describe_survey(check);
    if (!check_options(check, &def, problem) || !check_footprint(check, &def, problem)) return false;

    const unsigned threads = count_threads(check->arguments);
    Stage *stages = ARENA_ARRAY(&check->arena, Stage, threads);
    amble_surveyor *surveyors = ARENA_ARRAY(&check->arena, amble_surveyor, threads);
    for (unsigned i = 0; i < threads && open_scenery(check, &stages[i], problem); i++)
        surveyors[i] = (amble_surveyor){stages[i].world, stages[i].characters[check->recording.player].id};
    Pool *pool = threads > 1 ? pool_create(threads) : NULL;
    if (threads > 1 && !pool) fail(problem, "cannot start %u threads", threads);
    def.surveyors = surveyors;
    def.surveyor_count = threads;
    def.parallel_for = pool ? pool_parallel_for : NULL;
    def.parallel_user = pool;
    if (!problem->found) spread(check, &def, problem);
    if (!problem->found) measure_floor(check);
    pool_destroy(pool);
    for (unsigned i = 0; i < threads; i++) stage_close(&stages[i]);
    return !problem->found;
}
