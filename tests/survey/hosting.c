/* What a survey asks of its host: threads, memory, and arguments. */
#include "tests/survey/site.h"

#include <stdlib.h>

/* A ledge, with a hole beyond it. */
static void open_yard(site *s) {
    *s = open_site(60, true);
    add_walls(s, -1, -1, 3, 1);
    add_ground(s, -1, -1, 1, 1, 0);
    add_ground(s, 1, -1, 2, 1, 0.8);
    place_surveyor(s, AMBLE_KINEMATIC, xyz(0, 0, 0), NULL);
    s->def.jump_height = 1;
}

static void run_backward(void *user, size_t count, void (*work)(void *, size_t, size_t), void *job) {
    ++*(int *)user;
    for (size_t i = count; i-- > 0;) work(job, i, i + 1);
}

static void shared_work_gives_the_same_survey(void) {
    site sites[3];
    amble_surveyor surveyors[3];
    for (int i = 0; i < 3; i++) {
        open_yard(&sites[i]);
        surveyors[i] = sites[i].surveyor;
    }
    int calls = 0;
    sites[1].def.surveyors = surveyors;
    sites[1].def.surveyor_count = 3;
    sites[1].def.parallel_for = run_backward;
    sites[1].def.parallel_user = &calls;
    const amble_survey_info alone = run_survey(&sites[0]), shared = run_survey(&sites[1]);
    CHECK(calls > 0 && alone.leaks > 0);
    CHECK(alone.links == shared.links && alone.leaks == shared.leaks && alone.ticks == shared.ticks);
    AMBLE_SIZED(amble_leg, first);
    AMBLE_SIZED(amble_leg, second);
    for (uint32_t i = 0; i < alone.links; i++) {
        CHECK_OK(amble_survey_get_link(sites[0].survey, i, &first));
        CHECK_OK(amble_survey_get_link(sites[1].survey, i, &second));
        CHECK(first.from == second.from && apart(first.end, second.end) == 0 &&
              first.seconds == second.seconds);
    }
    for (int i = 0; i < 3; i++) close_site(&sites[i]);
}

static void surveying_between_ticks_changes_nothing(amble_mode mode) {
    site sites[2];
    for (site *s = sites; s < sites + 2; s++) {
        open_yard(s);
        add_crate(&s->f, xyz(0.6, 0.5, 0.2), xyz(0.4, 0.4, 0.4), 5);
        CHECK_OK(amble_character_set_mode(s->who.world, s->who.id, mode));
        walk(s->who, 1, 0.8);
        queue_jump(s->who, 2);
    }
    CHECK_OK(amble_survey_create(&sites[0].def, &sites[0].survey));
    bool done = false;
    for (int tick = 0; tick < 90; tick++) {
        CHECK_OK(amble_survey_advance(sites[0].survey, &done));
        run_tick(&sites[0].f);
        run_tick(&sites[1].f);
        CHECK_VEC(feet_of(sites[0].who), feet_of(sites[1].who), 0);
    }
    CHECK(done);
    for (site *s = sites; s < sites + 2; s++) close_site(s);
}

typedef struct ration {
    int left;
    size_t held;
} ration;

static void *allocate(void *user, size_t size) {
    ration *memory = user;
    if (memory->left-- <= 0) return NULL;
    memory->held += size;
    return malloc(size);
}

static void release(void *user, void *block, size_t size) {
    ((ration *)user)->held -= size;
    free(block);
}

static void memory_can_run_out_at_any_point(void) {
    site s;
    open_yard(&s);
    s.def.spacing = 0.8;
    amble_result result = {AMBLE_OUT_OF_MEMORY, ""};
    for (int allowed = 0; result.code == AMBLE_OUT_OF_MEMORY; allowed++) {
        ration memory = {allowed, 0};
        s.def.allocator = (amble_allocator){.allocate = allocate, .release = release, .user = &memory};
        amble_survey *survey = NULL;
        amble_router *router = NULL;
        result = amble_survey_build(&s.def, &survey);
        if (result.code == AMBLE_OK) result = amble_router_create(survey, &router);
        amble_router_destroy(router);
        amble_survey_destroy(survey);
        CHECK_EQUAL(memory.held, 0);
    }
    CHECK_OK(result);
    close_site(&s);
}

#define CHECK_BAD(field, value, code, word)                                                                  \
    do {                                                                                                     \
        amble_survey_def def = s.def;                                                                        \
        def.field = value;                                                                                   \
        CHECK_REFUSED(amble_survey_build(&def, &s.survey), code, word);                                      \
    } while (0)

static void bad_arguments_are_refused_by_name(void) {
    site s;
    open_yard(&s);
    const amble_vec3 over_the_hole = {2.6, 0, 0};
    CHECK_BAD(size, 0, AMBLE_INVALID_ARGUMENT, "size");
    CHECK_BAD(surveyor_count, 0, AMBLE_INVALID_ARGUMENT, "surveyor");
    CHECK_BAD(spacing, 0.01, AMBLE_INVALID_ARGUMENT, "spacing");
    CHECK_BAD(speed, NAN, AMBLE_INVALID_ARGUMENT, "speed");
    CHECK_BAD(jump_height, -1, AMBLE_INVALID_ARGUMENT, "jump_height");
    CHECK_BAD(tick_seconds, 0, AMBLE_INVALID_ARGUMENT, "tick_seconds");
    CHECK_BAD(start_count, 1, AMBLE_INVALID_ARGUMENT, "starts");
    CHECK_BAD(most_spots, 5, AMBLE_UNSUPPORTED, "most_spots");
    s.def.starts = &over_the_hole;
    CHECK_BAD(start_count, 1, AMBLE_NOT_FOUND, "no ground");
    CHECK(!s.survey);

    const amble_survey_info info = run_survey(&s);
    AMBLE_SIZED(amble_spot, spot);
    AMBLE_SIZED(amble_leg, leg);
    AMBLE_SIZED(amble_route, route);
    CHECK_REFUSED(amble_survey_get_spot(s.survey, info.spots, &spot), AMBLE_INVALID_ARGUMENT, "index");
    CHECK_REFUSED(amble_survey_get_link(s.survey, info.links, &leg), AMBLE_INVALID_ARGUMENT, "index");
    const amble_route_query query = {
        .size = sizeof query, .closed_links = &info.links, .closed_link_count = 1};
    CHECK_REFUSED(amble_router_find(s.router, &query, NULL, 0, &route), AMBLE_INVALID_ARGUMENT,
                  "closed link");
    close_site(&s);
}

const test_case hosting_tests[] = {
    ONCE(shared_work_gives_the_same_survey), IN_BOTH_MODES(surveying_between_ticks_changes_nothing),
    ONCE(memory_can_run_out_at_any_point), ONCE(bad_arguments_are_refused_by_name), END_OF_TESTS};
