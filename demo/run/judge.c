#include "demo/run/judge.h"

#include "demo/base/vector.h"

#include <stdio.h>

static bool is_open(const Stage *stage, const Expectation *expectation, const Verdict *verdict) {
    return !verdict->decided && stage->tick >= expectation->first_tick &&
           stage->tick <= expectation->last_tick;
}

/* What went wrong on this tick, or null. */
static const char *breach(const Scene *scene, const Expectation *expectation, amble_vec3 at,
                          amble_ground_state ground) {
    if (!isfinite(at.x + at.y + at.z)) return "had no finite position";
    switch (expectation->type) {
    case EXPECT_STAYS_IN:
        return region_distance(&expectation->region, at) > 0 ? "was outside the region" : NULL;
    case EXPECT_AVOIDS:
        return region_distance(&expectation->region, at) == 0 ? "was inside the region" : NULL;
    case EXPECT_NEVER_BELOW: return vec_dot(at, scene->up) < expectation->height ? "was too low" : NULL;
    case EXPECT_NEVER_ABOVE: return vec_dot(at, scene->up) > expectation->height ? "was too high" : NULL;
    case EXPECT_STAYS_GROUNDED:
        if (ground == AMBLE_STEEP) return "was on steep ground";
        return ground == AMBLE_AIR ? "was in the air" : NULL;
    default: return NULL;
    }
}

static void judge_position(const Stage *stage, const Expectation *expectation, Verdict *verdict) {
    amble_state character = {0};
    amble_body_state body = {0};
    const char *fault = NULL;
    if (expectation->actor.kind == ACTOR_CHARACTER) {
        character = stage_character(stage, expectation->actor.index);
    } else if (!stage_body(stage, expectation->actor.index, &body)) {
        fault = "had been removed";
    }
    const amble_vec3 at = expectation->actor.kind == ACTOR_CHARACTER ? character.position : body.position;
    if (!fault) fault = breach(stage->scene, expectation, at, character.ground.state);
    if (fault) {
        verdict->decided = true;
        snprintf(verdict->reason, sizeof verdict->reason, "%s at %.3f s (tick %lld), at [%.6g, %.6g, %.6g]",
                 fault, (double)stage->tick / stage->scene->rate, (long long)stage->tick, at.x, at.y, at.z);
    } else if (expectation->type == EXPECT_REACHES) {
        const double distance = region_distance(&expectation->region, at);
        verdict->decided = verdict->held = distance == 0;
        if (stage->tick > expectation->first_tick && distance >= verdict->nearest) return;
        verdict->nearest = distance;
        snprintf(verdict->reason, sizeof verdict->reason,
                 "did not reach the region by %g s; came within %.3g of it, at [%.6g, %.6g, %.6g]",
                 (double)expectation->last_tick / stage->scene->rate, distance, at.x, at.y, at.z);
    }
}

static void judge_event(const Stage *stage, const amble_event *event, Verdict *verdicts) {
    for (size_t i = 0; i < stage->scene->expectations.count; i++) {
        const Expectation *expectation = &stage->scene->expectations.items[i];
        if (expectation->type == EXPECT_REPORTS && expectation->event == event->type &&
            stage->characters[expectation->actor.index].id == event->character &&
            is_open(stage, expectation, &verdicts[i])) {
            verdicts[i].decided = verdicts[i].held = true;
        }
    }
}

void judge_tick(const Stage *stage, Verdict *verdicts) {
    AMBLE_SIZED(amble_event, event);
    while (amble_world_next_event(stage->world, &event).code == AMBLE_OK)
        judge_event(stage, &event, verdicts);
    for (size_t i = 0; i < stage->scene->expectations.count; i++) {
        const Expectation *expectation = &stage->scene->expectations.items[i];
        if (is_open(stage, expectation, &verdicts[i])) judge_position(stage, expectation, &verdicts[i]);
    }
}

void judge_finish(const Scene *scene, Verdict *verdicts) {
    for (size_t i = 0; i < scene->expectations.count; i++) {
        const Expectation *expectation = &scene->expectations.items[i];
        Verdict *verdict = &verdicts[i];
        if (verdict->decided) continue;
        verdict->decided = true;
        if (expectation->last_tick > scene->ticks || expectation->first_tick > expectation->last_tick) {
            snprintf(verdict->reason, sizeof verdict->reason,
                     "its time is not within the run, which lasts %g s", (double)scene->ticks / scene->rate);
        } else if (expectation->type == EXPECT_REPORTS) {
            snprintf(verdict->reason, sizeof verdict->reason, "did not report \"%s\" by %g s",
                     EVENT_NAMES[expectation->event], (double)expectation->last_tick / scene->rate);
        } else {
            verdict->held = expectation->type != EXPECT_REACHES;
        }
    }
}
