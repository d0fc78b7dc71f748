/* The `go_to` event. */
#include "demo/run/going.h"

#include "demo/base/vector.h"

#include <stdlib.h>

#define TRY(call)                                                                                            \
    do {                                                                                                     \
        const amble_result tried = (call);                                                                   \
        if (tried.code != AMBLE_OK) return tried;                                                            \
    } while (0)

static const amble_result GONE_WELL = {AMBLE_OK, "ok"};

/* The share by which a survey grows while it has no route, and while it may have a shorter one. */
static const double SEEKING_GROWTH = 0.15, SHORTENING_GROWTH = 0.5;
/* A route is as good as another that is shorter by under this ratio. */
static const double SAME_LENGTH_RATIO = 1.1;

static void read_scripts(Stage *stage) {
    const Scene *scene = stage->scene;
    Going *going = stage->going;
    bool *repeats = ARENA_ARRAY(&stage->arena, bool, scene->bodies.count);
    for (size_t i = 0; i < scene->timelines.count; i++) {
        const Timeline *timeline = &scene->timelines.items[i];
        for (size_t j = 0; j < timeline->actions.count; j++) {
            const Action *action = &timeline->actions.items[j];
            if (action->type == ACTION_GO_TO && !action->via)
                going->travellers[action->target].is_sent = true;
            if (action->type >= ACTION_BODY_TELEPORT && timeline->period) repeats[action->target] = true;
        }
    }
    for (uint32_t i = 0; i < scene->bodies.count; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        if (body->def.type != AMBLE_BODY_STATIC)
            LIST_ADD(going->movers, ((Mover){i, repeats[i], shape_extent(&body->shape)}));
    }
}

static amble_result open_going(Stage *stage) {
    Going *going = stage->going = ARENA_ARRAY(&stage->arena, Going, 1);
    going->travellers = ARENA_ARRAY(&stage->arena, Traveller, stage->scene->characters.count);
    read_scripts(stage);
    const amble_navigator_def def = amble_default_navigator_def(stage->scene->units_per_metre);
    TRY(amble_navigator_create(stage->world, &def, &going->navigator));
    for (size_t i = 0; i < stage->scene->characters.count; i++)
        TRY(amble_navigator_add(going->navigator, stage->characters[i].id));
    return GONE_WELL;
}

void stage_close_going(Stage *stage) {
    Going *going = stage->going;
    if (!going) return;
    amble_navigator_destroy(going->navigator);
    for (size_t i = 0; i < going->charts.count; i++) free_chart(going->charts.items[i]);
    free((void *)going->charts.items);
    free(going->movers.items);
    free(going->obstacles.items);
}

amble_trip_state stage_trip(const Stage *stage, size_t index) {
    AMBLE_SIZED(amble_trip_state, trip);
    if (stage->going) amble_navigator_get_trip(stage->going->navigator, stage->characters[index].id, &trip);
    return trip;
}

/* The first route over a growing survey is by whichever way happened to be joined up first. */
static amble_result shorten_route(Stage *stage, size_t index) {
    const Traveller *traveller = &stage->going->travellers[index];
    const double straight = vec_distance(stage_character(stage, index).position, traveller->trip.goal);
    AMBLE_SIZED(amble_survey_info, info);
    for (double before = INFINITY;;) {
        const amble_trip_state trip = stage_trip(stage, index);
        TRY(amble_survey_get_info(traveller->chart->survey, &info));
        if (info.done || trip.status != AMBLE_TRIP_GOING ||
            trip.remaining <= SAME_LENGTH_RATIO * straight + info.spacing ||
            SAME_LENGTH_RATIO * trip.remaining >= before)
            return GONE_WELL;
        before = trip.remaining;
        TRY(grow_chart(traveller->chart, SHORTENING_GROWTH));
        TRY(amble_navigator_go(stage->going->navigator, stage->characters[index].id, &traveller->trip));
    }
}

static amble_result set_out(Stage *stage, size_t index, Chart *chart) {
    Traveller *traveller = &stage->going->travellers[index];
    amble_navigator *navigator = stage->going->navigator;
    const amble_character_id id = stage->characters[index].id;
    TRY(amble_navigator_set_survey(navigator, id, chart ? chart->survey : NULL));
    traveller->chart = chart;
    TRY(amble_navigator_go(navigator, id, &traveller->trip));
    while (chart && stage_trip(stage, index).awaits_survey) {
        TRY(grow_chart(chart, SEEKING_GROWTH));
        TRY(amble_navigator_go(navigator, id, &traveller->trip));
    }
    return chart ? shorten_route(stage, index) : GONE_WELL;
}

static amble_result start_trip(Stage *stage, size_t index) {
    Traveller *traveller = &stage->going->travellers[index];
    Chart *chart = NULL;
    traveller->choice = CHART_ANY;
    traveller->must_restart = traveller->was_misled = false;
    if (!traveller->trip.waypoints) TRY(choose_chart(stage, index, CHART_ANY, &chart));
    return set_out(stage, index, chart);
}

/* The world may have changed since the survey, or there may be a way through loose bodies. */
static amble_result try_other_charts(Stage *stage, size_t index) {
    Traveller *traveller = &stage->going->travellers[index];
    while (traveller->chart && traveller->choice + 1 < CHART_CHOICE_COUNT &&
           stage_trip(stage, index).status == AMBLE_TRIP_NO_WAY) {
        Chart *chart = NULL;
        traveller->was_misled |= stage_trip(stage, index).detours > 0;
        TRY(choose_chart(stage, index, ++traveller->choice, &chart));
        if (chart && chart != traveller->chart) TRY(set_out(stage, index, chart));
    }
    return GONE_WELL;
}

amble_result stage_stop_going(Stage *stage, size_t index) {
    if (!stage->going) return GONE_WELL;
    stage->going->travellers[index].is_going = false;
    return amble_navigator_stop(stage->going->navigator, stage->characters[index].id);
}

amble_result stage_go_to(Stage *stage, const Action *action) {
    if (!action->has_vector) return GONE_WELL;
    if (!stage->going) TRY(open_going(stage));
    Traveller *traveller = &stage->going->travellers[action->target];
    traveller->trip = amble_default_trip(action->vector);
    traveller->trip.waypoints = action->via;
    traveller->trip.waypoint_count = action->via_count;
    /* It sets out once all of this tick's events have applied. */
    traveller->is_going = traveller->must_restart = true;
    return GONE_WELL;
}

void stage_note_jolt(Stage *stage, Actor actor) {
    Going *going = stage->going;
    if (!going) return;
    for (size_t i = 0; actor.kind == ACTOR_BODY && i < going->charts.count; i++) {
        const bool is_loose = stage->scene->bodies.items[actor.index].def.type == AMBLE_BODY_DYNAMIC;
        going->charts.items[i]->is_outdated |=
            !is_loose && going->charts.items[i]->fixtures[actor.index].is_present;
    }
    if (actor.kind == ACTOR_CHARACTER && !going->travellers[actor.index].trip.waypoints)
        going->travellers[actor.index].must_restart = true;
}

static amble_result follow_up(Stage *stage, size_t index) {
    Traveller *traveller = &stage->going->travellers[index];
    amble_trip_state trip = stage_trip(stage, index);
    if (trip.awaits_survey && traveller->chart->grown_at <= stage->tick) {
        traveller->chart->grown_at = stage->tick + 1;
        TRY(grow_chart(traveller->chart, SEEKING_GROWTH));
    }
    if (trip.status == AMBLE_TRIP_NO_WAY) {
        TRY(try_other_charts(stage, index));
        trip = stage_trip(stage, index);
    }
    if (trip.status == AMBLE_TRIP_GOING) return GONE_WELL;
    traveller->is_going = false;
    LIST_ADD(stage->ended_trips, (uint32_t)index);
    return GONE_WELL;
}

amble_result stage_steer(Stage *stage) {
    const Going *going = stage->going;
    const size_t count = stage->scene->characters.count;
    stage->ended_trips.count = 0;
    for (size_t i = 0; i < count; i++) {
        const Traveller *traveller = &going->travellers[i];
        if (traveller->is_going &&
            (traveller->must_restart || (traveller->chart && traveller->chart->is_outdated)))
            TRY(start_trip(stage, i));
    }
    TRY(update_obstacles(stage));
    TRY(amble_navigator_update(going->navigator, 1 / stage->scene->rate));
    for (size_t i = 0; i < count; i++)
        if (going->travellers[i].is_going) TRY(follow_up(stage, i));
    return GONE_WELL;
}
