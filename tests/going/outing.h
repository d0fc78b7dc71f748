/* Characters on their way somewhere, in a world on a floor. Every call in here checks its own result. */
#ifndef TESTS_GOING_OUTING_H
#define TESTS_GOING_OUTING_H

#include "amble/navigation/navigator.h"
#include "tests/support/fixture.h"

enum { MOST_WALKERS = 128 };

typedef struct outing {
    fixture f;
    amble_navigator *navigator;
    amble_survey *survey; /* or null */
    amble_mode mode;
    amble_settings settings; /* for the next walker */
    actor walkers[MOST_WALKERS];
    amble_vec3 goals[MOST_WALKERS];
    int count;
    uint64_t seed;
    double seconds;     /* that it has run */
    double nearest_gap; /* between any two walkers, so far */
    int touching_ticks; /* summed over pairs */
} outing;

/* With no floor. Open it in place: it is large. */
void open_outing(outing *o, double tick_rate, amble_mode mode, amble_preset preset);
void open_outing_in(outing *o, fixture f, amble_mode mode, amble_preset preset);
void close_outing(outing *o);

/* Returns its index. */
int add_walker(outing *o, amble_vec3 feet, amble_vec3 goal);

/* A wall 3 m high, from corner to corner. */
amble_object add_wall(const outing *o, double x0, double y0, double x1, double y1);

/* Surveys from the first walker, within `reach` of the origin, and gives that to all. */
void survey_outing(outing *o, double reach, double jump_height);

void send_walker(outing *o, int index);
void send_all(outing *o);
amble_trip_state trip_of(const outing *o, int index);
void run_outing_tick(outing *o);

/* Runs until no trip is under way, or for `limit` seconds. Returns how many have arrived. */
int run_outing(outing *o, double limit);

/* ---- Crowds, each with its floor, and ready to be sent. ---- */

/* Each goes to the opposite point. A seed of 0 makes it exactly symmetrical. */
void stage_circle(outing *o, int count, double radius);

/* Half start on each side of a wall, and cross to the other. */
void stage_door(outing *o, int count, double width, double thickness);

/* They cross a room of tables, each to a random place. */
void stage_tables(outing *o, int count);

/* Half start at each end of a hall of tables, and cross it by aisles that two can just pass in. */
void stage_hall(outing *o, int count);

#endif
