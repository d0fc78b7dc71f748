/* Simulations that are steered on each tick, which a survey is made of. */
#include "tests/survey/site.h"

enum { TICKS = 150 };

/* Weaves along x, and jumps at a block. */
static bool weave(void *user, const amble_state *character, amble_controls *controls) {
    const int tick = (*(int *)user)++;
    controls->move = xyz(3, character->position.y > 0 ? -1 : 1, 0);
    if (tick == 50) controls->jump_height = 1;
    return tick < TICKS;
}

static amble_result simulate(const site *s, amble_steering *steer, bool scenery_only, amble_vec3 *path,
                             amble_forecast *forecast) {
    int tick = 0;
    const amble_simulation simulation = {.size = sizeof simulation,
                                         .seconds = 10,
                                         .tick_seconds = s->f.tick,
                                         .steer = steer,
                                         .steer_user = &tick,
                                         .scenery_only = scenery_only};
    return amble_character_simulate(s->who.world, s->who.id, &simulation, path, path ? TICKS : 0, forecast);
}

static void a_steered_simulation_is_what_then_happens(amble_mode mode) {
    SWEEP(scenery_only, 0, 1) {
        site s = open_site(60, true);
        add_ground(&s, -2, -2, 12, 2, 0);
        add_ground(&s, 1, -2, 2, 2, 0.3);
        add_ground(&s, 3.5, -2, 5, 2, 0.8);
        place_surveyor(&s, mode, xyz(0, 0.01, 0), NULL);
        amble_vec3 path[TICKS];
        AMBLE_SIZED(amble_forecast, forecast);
        CHECK_OK(simulate(&s, weave, scenery_only != 0, path, &forecast));
        CHECK_EQUAL(forecast.ticks, TICKS);
        for (int tick = 0; tick < TICKS;) {
            const amble_state state = state_of(s.who);
            amble_controls controls = {0};
            weave(&tick, &state, &controls);
            walk(s.who, controls.move.x, controls.move.y);
            if (controls.jump_height > 0) CHECK_OK(amble_character_jump_to_height(s.who.world, s.who.id, 1));
            run_tick(&s.f);
            CHECK_VEC(feet_of(s.who), path[tick - 1], 1e-3);
        }
        CHECK(feet_of(s.who).x > 6);
        close_site(&s);
    }
}

static bool steer_badly(void *user, const amble_state *character, amble_controls *controls) {
    (void)user, (void)character;
    controls->move.x = NAN;
    return true;
}

static void scenery_has_no_characters_and_bad_controls_are_refused(void) {
    site s = open_site(60, false);
    add_walls(&s, -1, -0.4, 12, 0.4);
    add_ground(&s, -1, -1, 12, 1, 0);
    spawn(s.f.world, AMBLE_KINEMATIC, xyz(1.5, 0, 0), NULL);
    place_surveyor(&s, AMBLE_KINEMATIC, xyz(0, 0, 0), NULL);
    AMBLE_SIZED(amble_forecast, forecast);
    SWEEP(scenery_only, 1, 0) {
        CHECK_OK(simulate(&s, weave, scenery_only != 0, NULL, &forecast));
        CHECK_EQUAL(forecast.position.x > 2, scenery_only);
    }
    CHECK_REFUSED(simulate(&s, steer_badly, true, NULL, &forecast), AMBLE_INVALID_ARGUMENT, "controls->move");
    close_site(&s);
}

const test_case steering_tests[] = {IN_BOTH_MODES(a_steered_simulation_is_what_then_happens),
                                    ONCE(scenery_has_no_characters_and_bad_controls_are_refused),
                                    END_OF_TESTS};
