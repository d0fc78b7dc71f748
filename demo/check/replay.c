/* Plays a finding for real, as a recording. A finding is reported only if this succeeds, so its scene always
 * shows it. */
#include "demo/check/check.h"

#include "demo/base/files.h"

#include <stdlib.h>

enum { MAX_DETOURS = 12, MAX_LEGS = 64 };

static const double PATIENCE_SECONDS = 30; /* for a fall to end */
static const double PAUSE_SECONDS = 0.25, LINE_UP_SECONDS = 1, TRAPPED_SECONDS = 1;
/* A move at the limit of what can be done must start where the survey started it, to this share of the
 * radius. */
static const double LINE_UP_SHARE = 0.002;

typedef struct Take {
    Check *check;
    amble_router *router;
    Problem *problem;
    amble_state player;
    amble_vec3 move, last_ground;
    LIST(uint32_t) closed_links;
    LIST(amble_place) closed_places;
} Take;

static double tick_seconds(const Take *take) { return 1 / take->check->recording.scene.rate; }

static bool has_footing(const Take *take) {
    return take->player.locomotion != AMBLE_WALKING || take->player.ground.state == AMBLE_WALKABLE;
}

static bool has_fallen_out(const Take *take) {
    return vec_dot(take->player.position, take->check->recording.scene.up) < take->check->level.bottom;
}

/* Returns false once the take is over. */
static bool tick(Take *take, amble_controls controls) {
    Recording *recording = &take->check->recording;
    const amble_vec3 move = tidy_vector(controls.move, take->check->metre);
    if (vec_distance(move, take->move) > 0) {
        json_t *event = json_pack("{so}", "move", vector_json(move));
        recording_emit(recording, event, take->problem);
        take->move = move;
    }
    if (controls.jump_height > 0)
        recording_emit(recording, json_pack("{sf}", "jump_height", controls.jump_height), take->problem);
    recording_tick(recording, take->problem);
    take->player = stage_character(&recording->stage, recording->player);
    if (has_footing(take)) take->last_ground = take->player.position;
    return !take->problem->found && !has_fallen_out(take);
}

static bool stand(Take *take, double seconds) {
    for (int left = (int)ceil(seconds / tick_seconds(take)); left > 0; left--)
        if (!tick(take, (amble_controls){0})) return false;
    return true;
}

static bool come_to_rest(Take *take) {
    for (int left = (int)(PATIENCE_SECONDS / PAUSE_SECONDS); left > 0; left--) {
        if (!stand(take, PAUSE_SECONDS)) return false;
        if (has_footing(take) || vec_length(take->player.velocity) == 0) break;
    }
    return true;
}

static void line_up(Take *take, amble_vec3 point) {
    const amble_vec3 up = take->player.up;
    const double seconds = tick_seconds(take), closing_seconds = fmax(2 * seconds, 0.05);
    for (int left = (int)(LINE_UP_SECONDS / seconds); left > 0; left--) {
        const amble_vec3 way = vec_sub(point, take->player.position),
                         level = vec_along(way, up, -vec_dot(way, up));
        const bool is_there = vec_length(level) <= LINE_UP_SHARE * take->check->player.radius;
        if (is_there && vec_length(take->move) == 0) return;
        if (!tick(take, (amble_controls){.move = vec_scale(level, is_there ? 0 : 1 / closing_seconds)}))
            return;
    }
    tick(take, (amble_controls){0});
}

static bool carry_out(Take *take, const amble_leg *leg) {
    if (leg->kind != AMBLE_LEG_SWIM && (leg->kind != AMBLE_LEG_WALK || leg->to == AMBLE_NO_SPOT))
        line_up(take, leg->start);
    AMBLE_SIZED(amble_pilot, pilot);
    amble_controls controls;
    while (amble_pilot_steer(&pilot, leg, &take->player, &take->check->player, tick_seconds(take), &controls)
                   .code == AMBLE_OK &&
           pilot.stage < AMBLE_PILOT_ARRIVED) {
        if (!tick(take, controls)) return false;
    }
    return pilot.stage == AMBLE_PILOT_ARRIVED;
}

/* Keeps later routes from what foiled this leg: its link, or else the way just ahead. */
static void close_off(Take *take, const amble_leg *leg) {
    if (leg->link != AMBLE_NO_LINK) {
        LIST_ADD(take->closed_links, leg->link);
        return;
    }
    const double radius = take->check->info.spacing;
    const amble_vec3 ahead = vec_unit_or(vec_sub(leg->end, leg->start), vec(0, 0, 0));
    LIST_ADD(take->closed_places, ((amble_place){vec_along(take->last_ground, ahead, radius), radius}));
}

static bool travel(Take *take, amble_vec3 goal) {
    amble_leg legs[MAX_LEGS] = {{.size = sizeof *legs}};
    AMBLE_SIZED(amble_route, route);
    for (int detours = 0; detours <= MAX_DETOURS;) {
        const amble_route_query query = {.size = sizeof query,
                                         .from = take->player.position,
                                         .to = goal,
                                         .closed_links = take->closed_links.items,
                                         .closed_link_count = take->closed_links.count,
                                         .closed_places = take->closed_places.items,
                                         .closed_place_count = take->closed_places.count};
        if (amble_router_find(take->router, &query, legs, MAX_LEGS, &route).code != AMBLE_OK) return false;
        const size_t count = route.leg_count < MAX_LEGS ? route.leg_count : MAX_LEGS;
        size_t done = 0;
        while (done < count && carry_out(take, &legs[done])) done++;
        if (done == route.leg_count) return true;
        if (done == count) continue;
        close_off(take, &legs[done]);
        detours++;
        if (!come_to_rest(take)) return false;
    }
    return false;
}

static bool play_leak(Take *take, Finding *finding, uint32_t index) {
    AMBLE_SIZED(amble_leak, leak);
    AMBLE_SIZED(amble_leg, leg);
    amble_survey_get_leak(take->check->survey, index, &leak, &leg);
    if (!travel(take, leg.start)) return false;
    carry_out(take, &leg);
    if (!has_fallen_out(take) || !take->check->recording.fall.has_fallen ||
        vec_distance(take->last_ground, leak.last_ground) > take->check->player.height)
        return false;
    finding->position = take->last_ground;
    return true;
}

static bool play_trap(Take *take, Finding *finding, uint32_t index) {
    const amble_spot goal = spot_at(take->check, index);
    if (!travel(take, goal.position) || !stand(take, TRAPPED_SECONDS)) return false;
    uint32_t nearest = 0;
    if (amble_survey_nearest_spot(take->check->survey, take->player.position, take->check->player.height,
                                  &nearest)
                .code != AMBLE_OK ||
        spot_at(take->check, nearest).returns)
        return false;
    finding->position = take->player.position;
    return true;
}

static bool begin_take(Take *take, double wait_seconds) {
    Recording *recording = &take->check->recording;
    take->move = vec(0, 0, 0);
    /* What was in the way may have moved on. */
    if (take->check->horizon > 0) take->closed_links.count = take->closed_places.count = 0;
    const StageOptions options = {.bullet_queries = take->check->arguments->stage.bullet_queries};
    return recording_restart(recording, &options, take->problem) && stand(take, wait_seconds) &&
           come_to_rest(take);
}

bool replay_finding(Check *check, Finding *finding, Problem *problem) {
    Take take = {.check = check, .problem = problem};
    const amble_result made = amble_router_create(check->survey, &take.router);
    if (made.code != AMBLE_OK) return fail(problem, "%s", made.message);
    bool shown = false;
    /* Each take tries another way and, where things move, sets out at another time. */
    for (size_t i = 0; i < MAX_WAYS && !shown && !problem->found; i++) {
        const uint32_t way = finding->ways[i % finding->way_count];
        shown = begin_take(&take, check->horizon * (double)i / MAX_WAYS) &&
                (finding->kind == FINDING_LEAK ? play_leak : play_trap)(&take, finding, way);
    }
    /* So that the position finds it again, where a long jump or slide leads to the rim. */
    finding_add_point(finding, finding->position);
    amble_router_destroy(take.router);
    free(take.closed_links.items);
    free(take.closed_places.items);
    return shown && !problem->found;
}

/* It fails for as long as the flaw is there. */
static json_t *describe_expectation(const Check *check, const Finding *finding) {
    const Recording *recording = &check->recording;
    if (finding->kind == FINDING_LEAK)
        return json_pack("[{ss sb}]", "label", "stays in the world", "stays_in_world", true);
    return json_pack("[{ss sf s{so sf}}]", "label", "keeps out of the trap", "from",
                     (double)recording->stage.tick / recording->scene.rate, "avoids", "centre",
                     vector_json(tidy_vector(finding->position, check->metre)), "radius",
                     check->player.radius);
}

bool write_replay(Check *check, const Finding *finding, Problem *problem) {
    Recording *recording = &check->recording;
    Output output;
    if (!output_open(&output, finding->replay, problem)) return false;
    recording->expect = describe_expectation(check, finding);
    recording_write(recording, output.file, finding->replay);
    json_decref(recording->expect);
    recording->expect = NULL;
    return output_close(&output, problem);
}
