/* The surveys behind `go_to`. Characters that are alike share one, and it grows only as far as they need. */
#include "demo/run/going.h"

#include "demo/base/vector.h"

#include <stdlib.h>

static const amble_result CHARTED = {AMBLE_OK, "ok"};

/* A loose body is at rest under these speeds. */
static const double RESTING_METRES_A_SECOND = 0.05, RESTING_DEGREES_A_SECOND = 5;
/* A body is where it was within this distance, and within this cosine of half its turn. */
static const double UNMOVED_METRES = 0.05, UNTURNED_COSINE = 0.9997;
/* A survey reaches this many of the character's radii, and its height, past all that matters. */
static const double MARGIN_RADII = 8;
/* A survey saves time with ticks of up to this many radii and this many seconds. That can differ at the very
 * limit of a step or a jump, so a walker that it has misled gets one at the scene's own rate. */
static const double STRIDE_RADII = 0.5, LONGEST_TICK = 0.05;
enum { MOST_SPARE_CHARTS = 4 };

bool is_moving(const Stage *stage, const amble_body_state *state) {
    if (state->type != AMBLE_BODY_DYNAMIC) return vec_length(state->velocity) + vec_length(state->spin) > 0;
    return vec_length(state->velocity) > RESTING_METRES_A_SECOND * stage->scene->units_per_metre ||
           vec_length(state->spin) > RESTING_DEGREES_A_SECOND;
}

bool is_as_charted(const Stage *stage, const Chart *chart, size_t body, const amble_body_state *state) {
    const Fixture *fixture = &chart->fixtures[body];
    const amble_quat a = fixture->rotation, b = state->rotation;
    return fixture->is_present &&
           vec_distance(fixture->position, state->position) <=
               UNMOVED_METRES * stage->scene->units_per_metre &&
           fabs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) >= UNTURNED_COSINE;
}

static bool is_scenery(const Stage *stage, const Mover *mover, bool with_loose_bodies,
                       amble_body_state *state) {
    return stage_body(stage, mover->body, state) && !mover->repeats && !is_moving(stage, state) &&
           (with_loose_bodies || state->type != AMBLE_BODY_DYNAMIC);
}

static bool is_fresh(const Stage *stage, const Chart *chart, bool with_loose_bodies) {
    for (size_t i = 0; i < stage->going->movers.count; i++) {
        const Mover *mover = &stage->going->movers.items[i];
        amble_body_state state;
        if (is_scenery(stage, mover, with_loose_bodies, &state)
                ? !is_as_charted(stage, chart, mover->body, &state)
                : chart->fixtures[mover->body].is_present)
            return false;
    }
    return true;
}

/* The character as it is now. */
static SceneCharacter surveyor_for(const Stage *stage, size_t index) {
    const amble_state state = stage_character(stage, index);
    const StageCharacter *staged = &stage->characters[index];
    SceneCharacter surveyor = stage->scene->characters.items[index];
    amble_character_get_settings(stage->world, staged->id, &surveyor.settings);
    if (state.crouch_height > 0) surveyor.settings.height = state.crouch_height;
    surveyor.def.mode = AMBLE_KINEMATIC;
    surveyor.def.position = state.position;
    surveyor.def.up = state.up;
    surveyor.def.up_follows_gravity = false;
    surveyor.has_gravity = true;
    surveyor.gravity = staged->has_own_gravity ? staged->gravity : stage->scene->gravity;
    surveyor.plane_normal = state.plane_normal;
    surveyor.has_plane = vec_length(state.plane_normal) > 0;
    return surveyor;
}

static bool are_alike(const SceneCharacter *a, const SceneCharacter *b) {
    for (size_t i = 0; amble_setting_at(i); i++) {
        const amble_setting_info *setting = amble_setting_at(i);
        /* Without jumps, speed makes no difference to where it can go. */
        const bool is_pace =
            setting->offset == offsetof(amble_settings, move_speed) && !a->settings.jumping_enabled;
        if (!is_pace && setting_get(&a->settings, setting) != setting_get(&b->settings, setting))
            return false;
    }
    const bool share_plane = !a->has_plane && !b->has_plane;
    return a->moves == b->moves && a->def.group == b->def.group && a->def.mask == b->def.mask &&
           (share_plane || a->name == b->name) && vec_distance(a->plane_normal, b->plane_normal) == 0 &&
           vec_distance(a->def.up, b->def.up) == 0 && vec_distance(a->gravity, b->gravity) == 0;
}

static bool suits(const Stage *stage, const Chart *chart, const SceneCharacter *surveyor, amble_vec3 goal,
                  ChartChoice choice) {
    const amble_vec3 feet = surveyor->def.position;
    uint32_t spot = 0;
    if (chart->is_outdated || !extent_holds(chart->bounds, feet) || !extent_holds(chart->bounds, goal) ||
        !are_alike(chart->scene.characters.items, surveyor))
        return false;
    if (choice == CHART_ANY) return true;
    return is_fresh(stage, chart, choice == CHART_FRESH) &&
           amble_survey_nearest_spot(chart->survey, feet, 3 * surveyor->settings.radius, &spot).code ==
               AMBLE_OK;
}

static void copy_scenery(const Stage *stage, Chart *chart, bool with_loose_bodies) {
    const Scene *scene = stage->scene;
    const Mover *mover = stage->going->movers.items;
    chart->fixtures = ARENA_ARRAY(&chart->scene.arena, Fixture, scene->bodies.count);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        SceneBody body = scene->bodies.items[i];
        amble_body_state state;
        if (body.def.type == AMBLE_BODY_STATIC ? !stage_body(stage, i, &state)
                                               : !is_scenery(stage, mover++, with_loose_bodies, &state))
            continue;
        chart->fixtures[i] = (Fixture){state.position, state.rotation, true};
        body.def.type = AMBLE_BODY_STATIC;
        body.def.position = state.position;
        body.def.rotation = state.rotation;
        body.def.velocity = body.def.spin = vec(0, 0, 0);
        body.gravity_range = 0;
        LIST_ADD(chart->scene.bodies, body);
    }
}

static double footprint(Extent extent, amble_vec3 up) {
    const amble_vec3 size = vec_sub(extent.high, extent.low);
    return fabs(up.x) * size.y * size.z + fabs(up.y) * size.x * size.z + fabs(up.z) * size.x * size.y;
}

/* A convex floor under the walker offers no way round anything out beyond the other bodies. Leaving it out
 * keeps a survey that finds no way from covering all of a vast one. */
static Extent bound_scenery(const Chart *chart, Extent bounds) {
    const SceneCharacter *surveyor = chart->scene.characters.items;
    const amble_vec3 up = surveyor->def.up, feet = surveyor->def.position;
    Extent floor = {feet, feet};
    for (size_t i = 0; i < chart->scene.bodies.count; i++) {
        const SceneBody *body = &chart->scene.bodies.items[i];
        const amble_shape_type type = body->shape.def.type;
        if (type == AMBLE_SHAPE_PLANE) continue;
        const Extent extent =
            extent_placed(shape_extent(&body->shape), body->def.position, body->def.rotation);
        const bool is_floor =
            (type == AMBLE_SHAPE_BOX || type == AMBLE_SHAPE_CYLINDER || type == AMBLE_SHAPE_HULL) &&
            vec_dot(vec_sub(body->def.position, feet), up) < 0 &&
            footprint(extent, up) > footprint(floor, up);
        bounds = extent_joined(bounds, is_floor ? floor : extent);
        if (is_floor) floor = extent;
    }
    /* Of the floor, only the part that is nearest to the rest is needed. */
    const amble_vec3 middle = vec_mix(bounds.low, bounds.high, 0.5);
    bounds = extent_with(bounds, vec(fmax(floor.low.x, fmin(middle.x, floor.high.x)),
                                     fmax(floor.low.y, fmin(middle.y, floor.high.y)),
                                     fmax(floor.low.z, fmin(middle.z, floor.high.z))));
    const double margin = MARGIN_RADII * surveyor->settings.radius + surveyor->settings.height;
    return (Extent){vec_sub(bounds.low, vec(margin, margin, margin)),
                    vec_add(bounds.high, vec(margin, margin, margin))};
}

/* It starts from all who will share it, and is bounded to hold their goals. */
static amble_result start_survey(const Stage *stage, Chart *chart, size_t character) {
    const Scene *scene = stage->scene;
    const SceneCharacter *surveyor = chart->scene.characters.items;
    amble_vec3 *starts = ARENA_ARRAY(&chart->scene.arena, amble_vec3, scene->characters.count);
    bool *shares = ARENA_ARRAY(&chart->scene.arena, bool, scene->characters.count);
    amble_survey_def def = amble_default_survey_def(scene->units_per_metre);
    starts[def.start_count++] = surveyor->def.position;
    Extent bounds =
        extent_with((Extent){starts[0], starts[0]}, stage->going->travellers[character].trip.goal);
    for (size_t i = 0; i < scene->characters.count; i++) {
        if (!stage->going->travellers[i].is_sent) continue;
        const SceneCharacter other = surveyor_for(stage, i);
        shares[i] = are_alike(surveyor, &other);
        if (!shares[i] || i == character) continue;
        starts[def.start_count++] = other.def.position;
        bounds = extent_with(bounds, other.def.position);
    }
    for (size_t i = 0; i < scene->timelines.count; i++) {
        const Timeline *timeline = &scene->timelines.items[i];
        for (size_t j = 0; j < timeline->actions.count; j++) {
            const Action *action = &timeline->actions.items[j];
            if (action->type == ACTION_GO_TO && action->has_vector && shares[action->target])
                bounds = extent_with(bounds, action->vector);
        }
    }
    chart->bounds = bound_scenery(chart, bounds);

    const amble_surveyor copy = {chart->stage.world, chart->stage.characters->id};
    def.surveyors = &copy;
    def.surveyor_count = 1;
    def.starts = starts;
    def.jump_height = PLAYER_JUMP_METRES * scene->units_per_metre;
    const double stride_seconds =
        fmin(STRIDE_RADII * surveyor->settings.radius / surveyor->settings.move_speed, LONGEST_TICK);
    const double tick_seconds = 1 / fmin(scene->rate * scene->substeps, SCENE_MAX_RATE);
    chart->is_exact = stage->going->travellers[character].was_misled || stride_seconds <= tick_seconds;
    def.tick_seconds = chart->is_exact ? tick_seconds : stride_seconds;
    def.bounded = true;
    def.low = chart->bounds.low;
    def.high = chart->bounds.high;
    const amble_result result = amble_survey_create(&def, &chart->survey);
    if (result.code != AMBLE_NOT_FOUND || def.start_count == 1) return result;
    def.start_count = 1; /* one of the others may have no ground */
    return amble_survey_create(&def, &chart->survey);
}

void free_chart(Chart *chart) {
    amble_survey_destroy(chart->survey);
    stage_close(&chart->stage);
    scene_free(&chart->scene);
    free(chart);
}

static void drop_spare_charts(Stage *stage) {
    Going *going = stage->going;
    size_t kept = 0;
    for (size_t i = 0; i < going->charts.count; i++) {
        Chart *chart = going->charts.items[i];
        bool is_wanted = !chart->is_outdated && i + MOST_SPARE_CHARTS >= going->charts.count;
        for (size_t j = 0; j < stage->scene->characters.count && !is_wanted; j++)
            is_wanted = going->travellers[j].chart == chart;
        if (is_wanted)
            going->charts.items[kept++] = chart;
        else
            free_chart(chart);
    }
    going->charts.count = kept;
}

static amble_result make_chart(Stage *stage, size_t character, const SceneCharacter *surveyor,
                               ChartChoice choice, Chart **made) {
    const Scene *scene = stage->scene;
    Chart *chart = calloc(1, sizeof *chart);
    if (!chart) return (amble_result){AMBLE_OUT_OF_MEMORY, "out of memory"};
    chart->scene = (Scene){.path = scene->path,
                           .units_per_metre = scene->units_per_metre,
                           .gravity = scene->gravity,
                           .up = scene->up};
    LIST_ADD(chart->scene.characters, *surveyor);
    copy_scenery(stage, chart, choice != CHART_WITHOUT_LOOSE_BODIES);
    Problem problem = {0};
    const amble_result result =
        stage_open(&chart->stage, &chart->scene, &(StageOptions){.bullet_queries = stage->bullet_queries},
                   &problem)
            ? start_survey(stage, chart, character)
            : (amble_result){AMBLE_INVALID_ARGUMENT, arena_format(&stage->arena, "%s", problem.text)};
    if (result.code != AMBLE_OK) {
        free_chart(chart);
        return result.code == AMBLE_NOT_FOUND ? CHARTED : result;
    }
    drop_spare_charts(stage);
    LIST_ADD(stage->going->charts, chart); // NOLINT(bugprone-sizeof-expression): a list of pointers
    *made = chart;
    return CHARTED;
}

amble_result choose_chart(Stage *stage, size_t character, ChartChoice choice, Chart **chart) {
    const Going *going = stage->going;
    const amble_state state = stage_character(stage, character);
    amble_vec3 gravity;
    *chart = NULL;
    /* A survey is for walking, with the same up everywhere. */
    if (stage->characters[character].flies ||
        (!stage->characters[character].has_own_gravity && stage_gravity_at(stage, state.position, &gravity)))
        return CHARTED;
    const SceneCharacter surveyor = surveyor_for(stage, character);
    for (size_t i = going->charts.count; i-- > 0 && !*chart;) {
        const Traveller *traveller = &going->travellers[character];
        if ((going->charts.items[i]->is_exact || !traveller->was_misled) &&
            suits(stage, going->charts.items[i], &surveyor, traveller->trip.goal, choice))
            *chart = going->charts.items[i];
    }
    return *chart ? CHARTED : make_chart(stage, character, &surveyor, choice, chart);
}

amble_result grow_chart(Chart *chart, double share) {
    AMBLE_SIZED(amble_survey_info, info);
    amble_result result = amble_survey_get_info(chart->survey, &info);
    const double enough = (1 + share) * (double)info.trials;
    while (result.code == AMBLE_OK && !info.done && (double)info.trials <= enough) {
        result = amble_survey_advance(chart->survey, &info.done);
        amble_survey_get_info(chart->survey, &info);
    }
    return result;
}
