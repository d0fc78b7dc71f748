#include "demo/run/judge.h"

#include "demo/base/vector.h"

#include <stdio.h>

/* A character has got somewhere when it has moved this many radii, or this share of what it wanted to. */
static const double PROGRESS_RADII = 0.5, PROGRESS_SHARE = 0.1;
/* In the air, it has got somewhere by rising or falling this many times its height. */
static const double HOP_HEIGHTS = 2;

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

static void convict(const Stage *stage, Verdict *verdict, const char *fault, amble_vec3 at) {
    verdict->decided = true;
    snprintf(verdict->reason, sizeof verdict->reason, "%s at %.3f s (tick %lld), at [%.6g, %.6g, %.6g]",
             fault, (double)stage->tick / stage->scene->rate, (long long)stage->tick, at.x, at.y, at.z);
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
        convict(stage, verdict, fault, at);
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

static void judge_trigger(const Stage *stage, const Expectation *expectation, Verdict *verdict) {
    const amble_vec3 at = stage_character(stage, expectation->actor.index).position;
    const bool was_inside = verdict->is_inside || verdict->has_entered;
    if (expectation->type == EXPECT_REACHES) verdict->decided = verdict->held = was_inside;
    if (expectation->type == EXPECT_AVOIDS && was_inside)
        convict(stage, verdict, "was inside the trigger", at);
    if (expectation->type == EXPECT_STAYS_IN && !verdict->is_inside)
        convict(stage, verdict, "was outside the trigger", at);
}

/* What it is getting nowhere on: its base, unless the world holds it back, as a wall does over a conveyor. */
static amble_vec3 frame_velocity(const Stage *stage, uint32_t index, const amble_state *state) {
    for (uint32_t i = 0; i < state->contact_count; i++) {
        AMBLE_SIZED(amble_contact, contact);
        amble_character_get_contact(stage->world, stage->characters[index].id, i, &contact);
        if (!contact.walkable && !contact.character && vec_length(contact.velocity) == 0 &&
            vec_dot(contact.normal, state->wanted_velocity) < 0)
            return contact.velocity;
    }
    return state->base_velocity;
}

/* A hop on the spot is no progress. */
static double distance_gained(const amble_state *state, amble_vec3 anchor) {
    const amble_vec3 way = vec_sub(state->position, anchor);
    const double rise = vec_dot(way, state->up);
    const bool is_hop = state->locomotion == AMBLE_WALKING && state->ground.state != AMBLE_WALKABLE &&
                        fabs(rise) < HOP_HEIGHTS * state->height;
    return vec_length(is_hop ? vec_along(way, state->up, -rise) : way);
}

static void judge_progress(const Stage *stage, const Expectation *expectation, Verdict *verdict) {
    const uint32_t index = expectation->actor.index;
    const amble_state state = stage_character(stage, index);
    const amble_trip_status trip = stage_trip(stage, index).status;
    AMBLE_SIZED(amble_settings, settings);
    amble_character_get_settings(stage->world, stage->characters[index].id, &settings);
    const double tick = 1 / stage->scene->rate;
    const double wanted = trip == AMBLE_TRIP_GOING ? settings.move_speed : vec_length(state.wanted_velocity);
    Stall *stall = &verdict->stall;
    stall->anchor = vec_along(stall->anchor, frame_velocity(stage, index, &state), tick);
    const double moved = distance_gained(&state, stall->anchor);
    if (stall->seconds == 0 || wanted == 0 || !state.enabled || moved >= PROGRESS_RADII * settings.radius)
        *stall = (Stall){.anchor = state.position};
    if (wanted > 0) stall->seconds += tick;
    stall->wanted_distance += wanted * tick;
    if (trip == AMBLE_TRIP_NO_WAY) convict(stage, verdict, "had found no way", state.position);
    if (stall->seconds < expectation->seconds + tick / 2) return;
    if (moved < PROGRESS_SHARE * stall->wanted_distance) {
        char fault[64];
        snprintf(fault, sizeof fault, "had been stuck for %g s", expectation->seconds);
        convict(stage, verdict, fault, state.position);
    }
    stall->seconds = 0;
}

static void judge_fall(const Stage *stage, const Expectation *expectation, Verdict *verdict) {
    if (stage->tick == expectation->first_tick) verdict->fall = fall_watch(stage, expectation->actor.index);
    verdict->decided = watch_for_fall(&verdict->fall, stage, expectation->actor.index);
    if (verdict->decided) describe_fall(&verdict->fall, verdict->reason, sizeof verdict->reason);
}

static bool needs_event(const Expectation *expectation, size_t type) {
    if (expectation->trigger.kind != ACTOR_NONE)
        return type == AMBLE_EVENT_TRIGGER_ENTERED || type == AMBLE_EVENT_TRIGGER_LEFT;
    return expectation->report == EVENT_NAMES[type];
}

/* Otherwise an event that is switched off would pass for one that never happened. */
static void check_event_mask(const Stage *stage, const Expectation *expectation, Verdict *verdict) {
    AMBLE_SIZED(amble_settings, settings);
    amble_character_get_settings(stage->world, stage->characters[expectation->actor.index].id, &settings);
    for (size_t type = 0; EVENT_NAMES[type]; type++) {
        if (settings.event_mask >> type & 1U || !needs_event(expectation, type)) continue;
        verdict->decided = true;
        snprintf(verdict->reason, sizeof verdict->reason, "its \"event_mask\" leaves out \"%s\"",
                 EVENT_NAMES[type]);
    }
}

static void judge_report(const Stage *stage, amble_character_id id, const char *report, amble_object object,
                         Verdict *verdicts) {
    for (size_t i = 0; i < stage->scene->expectations.count; i++) {
        const Expectation *expectation = &stage->scene->expectations.items[i];
        Verdict *verdict = &verdicts[i];
        if (expectation->actor.kind != ACTOR_CHARACTER ||
            stage->characters[expectation->actor.index].id != id)
            continue;
        const bool is_its_trigger =
            expectation->trigger.kind != ACTOR_NONE && object == stage_object(stage, expectation->trigger);
        if (is_its_trigger && report == EVENT_NAMES[AMBLE_EVENT_TRIGGER_ENTERED])
            verdict->is_inside = verdict->has_entered = true;
        if (is_its_trigger && report == EVENT_NAMES[AMBLE_EVENT_TRIGGER_LEFT]) verdict->is_inside = false;
        if (expectation->report != report || !is_open(stage, expectation, verdict)) continue;
        char fault[64];
        snprintf(fault, sizeof fault, "reported \"%s\"", report);
        convict(stage, verdict, fault, stage_character(stage, expectation->actor.index).position);
        verdict->held = expectation->type == EXPECT_REPORTS;
    }
}

static void judge_expectation(const Stage *stage, const Expectation *expectation, Verdict *verdict) {
    const bool has_trigger = expectation->trigger.kind != ACTOR_NONE;
    if (has_trigger || expectation->type == EXPECT_NEVER_REPORTS)
        check_event_mask(stage, expectation, verdict);
    if (!verdict->decided && expectation->forbids_falls) judge_fall(stage, expectation, verdict);
    if (verdict->decided) return;
    if (has_trigger)
        judge_trigger(stage, expectation, verdict);
    else if (expectation->type == EXPECT_NEVER_STUCK)
        judge_progress(stage, expectation, verdict);
    else
        judge_position(stage, expectation, verdict);
}

void judge_tick(const Stage *stage, Verdict *verdicts) {
    AMBLE_SIZED(amble_event, event);
    while (amble_world_next_event(stage->world, &event).code == AMBLE_OK)
        judge_report(stage, event.character, EVENT_NAMES[event.type], event.object, verdicts);
    for (size_t i = 0; i < stage->ended_trips.count; i++) {
        const uint32_t index = stage->ended_trips.items[i];
        judge_report(stage, stage->characters[index].id, TRIP_STATUS_NAMES[stage_trip(stage, index).status],
                     0, verdicts);
    }
    for (size_t i = 0; i < stage->scene->expectations.count; i++) {
        const Expectation *expectation = &stage->scene->expectations.items[i];
        if (!stage_object(stage, expectation->trigger))
            verdicts[i].is_inside = false; /* it may have been removed */
        if (is_open(stage, expectation, &verdicts[i])) judge_expectation(stage, expectation, &verdicts[i]);
        verdicts[i].has_entered = false;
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
                     expectation->report, (double)expectation->last_tick / scene->rate);
        } else if (expectation->type == EXPECT_REACHES && expectation->trigger.kind != ACTOR_NONE) {
            snprintf(verdict->reason, sizeof verdict->reason, "did not reach \"%.64s\" by %g s",
                     actor_name(scene, expectation->trigger), (double)expectation->last_tick / scene->rate);
        } else {
            verdict->held = expectation->type != EXPECT_REACHES;
        }
    }
}
