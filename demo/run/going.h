/* What a stage has once a character has been sent somewhere. */
#ifndef DEMO_GOING_H
#define DEMO_GOING_H

#include "demo/run/extent.h"
#include "demo/run/stage.h"

/* A body as a survey has it. */
typedef struct Fixture {
    amble_vec3 position;
    amble_quat rotation;
    bool is_present;
} Fixture;

/* A survey of the scenery, made in a world of its own so that it can be advanced at any time. */
typedef struct Chart {
    Scene scene;
    Stage stage;
    amble_survey *survey;
    Fixture *fixtures; /* one for each of the real scene's bodies */
    Extent bounds;
    bool is_exact;    /* it was surveyed at the scene's own rate */
    bool is_outdated; /* one of its bodies has been teleported or removed */
    int64_t grown_at; /* the tick after the one on which it last grew */
} Chart;

/* What to ask of a chart. A walker that finds no way goes on to the next. */
typedef enum ChartChoice {
    CHART_ANY,
    CHART_FRESH,
    CHART_WITHOUT_LOOSE_BODIES,
    CHART_CHOICE_COUNT
} ChartChoice;

typedef struct Traveller {
    amble_trip trip;
    Chart *chart; /* or null */
    ChartChoice choice;
    bool is_sent;    /* by some event of the scene */
    bool is_going;   /* until its trip ends */
    bool was_misled; /* on this trip, by a route that it could not follow */
    bool must_restart;
} Traveller;

typedef struct Mover {
    uint32_t body;
    bool repeats; /* its script does, so it is never part of the scenery */
    Extent extent;
} Mover;

typedef struct Going {
    amble_navigator *navigator;
    Traveller *travellers; /* one for each character */
    LIST(Chart *) charts;  /* the oldest first */
    LIST(Mover) movers;    /* the bodies that are not static */
    LIST(amble_obstacle) obstacles;
} Going;

/* ---- charts.c ---- */

/* Finds or makes a chart for the character's trip. Null where there can be none, and it must go straight. */
amble_result choose_chart(Stage *stage, size_t character, ChartChoice choice, Chart **chart);

/* Advances the survey by that share of what it has done. */
amble_result grow_chart(Chart *chart, double share);

bool is_as_charted(const Stage *stage, const Chart *chart, size_t body, const amble_body_state *state);
bool is_moving(const Stage *stage, const amble_body_state *state);
void free_chart(Chart *chart);

/* ---- obstacles.c ---- */

amble_result update_obstacles(Stage *stage);

#endif
