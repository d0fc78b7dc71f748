/* The tick. With no events due it does nothing for any character but step the world. */
#include "demo/run/stage.h"

static bool apply_due_actions(Stage *stage, Problem *problem) {
    for (size_t i = 0; i < stage->scene->timelines.count; i++) {
        const Timeline *timeline = &stage->scene->timelines.items[i];
        const int64_t now = timeline->period ? stage->tick % timeline->period : stage->tick;
        size_t next = now == 0 ? 0 : stage->cursors[i];
        for (; next < timeline->actions.count && timeline->actions.items[next].tick == now; next++) {
            if (!stage_apply(stage, &timeline->actions.items[next], problem)) return false;
        }
        stage->cursors[i] = next;
    }
    return true;
}

/* Bullet drops forces after each step. */
static void renew_forces(Stage *stage) {
    for (size_t i = 0; i < stage->scene->characters.count; i++) {
        const StageCharacter *character = &stage->characters[i];
        if (character->is_forced && !character->is_disabled) {
            amble_sim_apply_force(stage->sim, character->body, character->force, NULL);
        }
    }
}

bool stage_tick(Stage *stage, Problem *problem) {
    const Scene *scene = stage->scene;
    if (!apply_due_actions(stage, problem)) return false;
    if (stage->forced_count) renew_forces(stage);
    if (scene->has_gravity_toward || stage->planets.count) stage_aim_gravity(stage);
    amble_result result = stage->going ? stage_steer(stage) : (amble_result){AMBLE_OK, "ok"};
    if (result.code != AMBLE_OK)
        return fail(problem, "%s: \"go_to\" at %g s: %s%s", scene->path, (double)stage->tick / scene->rate,
                    result.message,
                    result.code == AMBLE_UNSUPPORTED ? "; give it waypoints with \"via\"" : "");
    result = amble_sim_step(stage->sim, 1 / scene->rate, scene->substeps);
    stage->tick++;
    return result.code == AMBLE_OK || fail(problem, "%s: %s", scene->path, result.message);
}

amble_object stage_object(const Stage *stage, Actor actor) {
    if (actor.kind == ACTOR_NONE) return 0;
    return actor.kind == ACTOR_BODY ? stage->bodies[actor.index] : stage->characters[actor.index].body;
}

amble_state stage_character(const Stage *stage, size_t index) {
    AMBLE_SIZED(amble_state, state);
    amble_character_get_state(stage->world, stage->characters[index].id, &state);
    return state;
}

bool stage_body(const Stage *stage, size_t index, amble_body_state *state) {
    state->size = sizeof *state;
    return amble_sim_get_body(stage->sim, stage->bodies[index], state).code == AMBLE_OK;
}
