#include "tests/analytic/engine.h"

#include "controller/result.h"
#include "controller/vec.h"

/* Characters keep a copy of what is near them, so they must hear of everything that moves. */
static vec begin(void *self, amble_world *world, double seconds) {
    engine *e = self;
    for (engine_box *box = e->boxes; box < e->boxes + e->box_count; box++) {
        if (is_zero(box->velocity)) continue;
        const vec move = scale(box->velocity, seconds);
        const amb_aabb passed = box_swept(make_box(box->low, box->high), move);
        box->low = add(box->low, move);
        box->high = add(box->high, move);
        amb_world_changed(world, &passed);
    }
    return make_vec(0, 0, -9.81);
}

/* Shapes that are handed over like this need no `contacts` or `ray` from the engine. */
static bool gather(void *self, amb_body *body, amb_aabb region, amb_gather *sink) {
    (void)body;
    const engine *e = self;
    for (uint32_t i = 0; i < e->box_count; i++) {
        const engine_box *box = &e->boxes[i];
        const amb_object object = {.id = i + 1,
                                   .rank = i,
                                   .flags = is_zero(box->velocity) ? 0 : AMB_OBJECT_MOVABLE,
                                   .pose = {mix(box->low, box->high, 0.5), {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                   .velocity = box->velocity};
        if (boxes_meet(&region, &(amb_aabb){box->low, box->high}) && amb_gather_object(sink, &object))
            amb_gather_box(sink, &object.pose, scale(sub(box->high, box->low), 0.5), 0, -1);
    }
    return true;
}

static amble_result create_body(void *self, amb_body_def *def, amb_body **body) {
    engine *e = self;
    for (int i = 0; i < MAX_BODIES; i++) {
        if (e->bodies[i].taken) continue;
        *body = &e->bodies[i];
        (*body)->taken = true;
        def->id = MAX_BOXES + 1 + i;
        return amb_ok();
    }
    return amb_no_memory();
}

static void destroy_body(void *self, amb_body *body) {
    (void)self;
    body->taken = false;
}

static void write_body(void *self, amb_body *body, const amb_body_state *state) {
    (void)self;
    body->centre = state->centre;
}

amble_result engine_open(engine *self, amble_world **world) {
    static const amb_backend backend = {.begin = begin,
                                        .gather = gather,
                                        .create_body = create_body,
                                        .destroy_body = destroy_body,
                                        .write_body = write_body};
    AMB_TRY(amb_world_create(NULL, world));
    amb_world_attach(*world, &backend, self);
    return amb_ok();
}
