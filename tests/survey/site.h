/* A small level with its survey, and a live character to hold the survey to its word. */
#ifndef TESTS_SURVEY_SITE_H
#define TESTS_SURVEY_SITE_H

#include "amble/navigation/survey.h"
#include "tests/support/fixture.h"

typedef struct site {
    fixture f;
    actor who;
    amble_surveyor surveyor;
    amble_survey_def def;
    amble_survey *survey;
    amble_router *router;
} site;

/* Empty. Blocks are triangle meshes if `meshes`. */
site open_site(double tick_rate, bool meshes);
void close_site(site *s);

/* Walls 12 m high, outside these corners. They reach down to z = -6. */
void add_walls(const site *s, double low_x, double low_y, double high_x, double high_y);

/* A floor with its top at `z`, down to z = -6. */
void add_ground(const site *s, double low_x, double low_y, double high_x, double high_y, double z);

/* Adds the character, and fills in the definition. */
void place_surveyor(site *s, amble_mode mode, amble_vec3 feet, const amble_settings *settings);
amble_survey_info run_survey(site *s);

bool has_spot_near(const site *s, amble_vec3 point);
uint32_t count_trapped(const site *s);

/* Steps the world until the leg is over, and returns whether the character arrived. */
bool carry_out(const site *s, const amble_leg *leg);

/* Finds a route from where the character is, and carries it out. Returns a bit for each kind of leg. */
uint32_t travel_to(const site *s, amble_vec3 goal);

#define KIND(name) (1U << AMBLE_LEG_##name)

extern const test_case hosting_tests[], reach_tests[], route_tests[], steering_tests[];

#endif
