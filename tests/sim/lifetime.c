/* Memory, stale ids, and the order of destruction. */
#include "tests/sim/suite.h"

#include <stdlib.h>

typedef struct budget {
    long allocations_left;
    size_t bytes;
} budget;

static void *allocate(void *user, size_t size) {
    budget *memory = user;
    if (memory->allocations_left-- == 0) return NULL;
    memory->bytes += size;
    return malloc(size);
}

static void release(void *user, void *block, size_t size) {
    ((budget *)user)->bytes -= size;
    free(block);
}

/* Stops at the first failure. */
static amble_code build_something_of_everything(amble_sim *sim) {
    static const amble_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const uint32_t indices[] = {0, 1, 2};
    static const double heights[] = {0, 1, 2, 3};
    amble_shape_child child = {.rotation = no_turn()};
    amble_result result = {AMBLE_OK, ""};
    for (int type = AMBLE_SHAPE_BOX; type <= AMBLE_SHAPE_COMPOUND && !result.code; type++) {
        amble_shape_def def = {
            sizeof def,         (amble_shape_type)type, .extents = {1, 1, 1}, .radius = 1,
            .height = 3,        .normal = {0, 0, 1},    .points = points,     .point_count = 4,
            .indices = indices, .triangle_count = 1,    .heights = heights,   .columns = 2,
            .rows = 2,          .spacing = 1,           .children = &child,   .child_count = 1,
            .margin = -1};
        result = amble_sim_create_shape(sim, &def, &child.shape);
    }
    amble_body_def body = amble_default_body_def();
    body.shape = child.shape;
    amble_joint_def joint = amble_default_joint_def();
    amble_joint_id id = 0;
    if (!result.code) result = amble_sim_create_body(sim, &body, &joint.a);
    if (!result.code) result = amble_sim_create_joint(sim, &joint, &id);
    return result.code;
}

static void any_allocation_may_fail(void) {
    amble_code code = AMBLE_OUT_OF_MEMORY;
    long allowed = 0;
    for (; code == AMBLE_OUT_OF_MEMORY; allowed++) {
        set_case("allocation %ld fails", allowed);
        budget memory = {allowed, 0};
        amble_world_def def = amble_default_world_def();
        def.allocator = (amble_allocator){allocate, release, &memory};
        amble_sim *sim = NULL;
        code = amble_sim_create(&def, &sim).code;
        if (sim) {
            code = build_something_of_everything(sim);
            run_ticks(sim, 1);
        }
        CHECK_OK(amble_sim_destroy(sim));
        CHECK_EQUAL(memory.bytes, 0);
    }
    CHECK_EQUAL(code, AMBLE_OK);
    CHECK(allowed > 20);
}

static void destroyed_things_are_stale(void) {
    amble_sim *sim = new_sim();
    const amble_shape_child child = {new_ball_shape(sim, 1), xyz(0, 0, 0), no_turn()};
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_COMPOUND);
    def.children = &child;
    def.child_count = 1;
    amble_shape_id compound = 0;
    CHECK_OK(amble_sim_create_shape(sim, &def, &compound));
    amble_joint_def link = amble_default_joint_def();
    link.a = new_body(sim, AMBLE_BODY_KINEMATIC, compound, xyz(0, 0, 0));
    link.b = new_ball(sim, AMBLE_BODY_DYNAMIC, xyz(3, 0, 0));
    amble_joint_id joint = 0;
    CHECK_OK(amble_sim_create_joint(sim, &link, &joint));

    CHECK_REFUSED(amble_sim_destroy_shape(sim, compound), AMBLE_BUSY, "used");
    CHECK_OK(amble_sim_destroy_body(sim, link.a));
    CHECK_REFUSED(amble_sim_destroy_body(sim, link.a), AMBLE_STALE_ID, "body");
    CHECK_REFUSED(amble_sim_create_joint(sim, &link, &joint), AMBLE_STALE_ID, "body");
    CHECK_REFUSED(amble_sim_destroy_joint(sim, joint), AMBLE_STALE_ID, "joint");
    CHECK_REFUSED(amble_sim_destroy_shape(sim, child.shape), AMBLE_BUSY, "compound");
    CHECK_OK(amble_sim_destroy_shape(sim, compound));
    CHECK_OK(amble_sim_destroy_shape(sim, child.shape));
    CHECK_REFUSED(amble_sim_destroy_shape(sim, child.shape), AMBLE_STALE_ID, "shape");
    run_ticks(sim, 1);
    amble_sim_destroy(sim);
}

static void the_characters_world_may_go_first(void) {
    amble_sim *sim = new_sim();
    amble_character_id id = 0;
    amble_joint_def link = amble_default_joint_def();
    link.a = new_character(sim, &id).body;
    link.b = new_ball(sim, AMBLE_BODY_DYNAMIC, xyz(3, 0, 0));
    amble_joint_id joint = 0;
    CHECK_OK(amble_sim_create_joint(sim, &link, &joint));
    if (amble_world_destroy(amble_sim_world(sim)).code == AMBLE_BUSY) {
        CHECK_OK(amble_sim_destroy_joint(sim, joint));
        CHECK_OK(amble_world_destroy(amble_sim_world(sim)));
    }
    CHECK(amble_sim_world(sim) == NULL);
    run_ticks(sim, 60);
    CHECK_NEAR(body_state(sim, link.b).velocity.z, -10, 0.01);
    CHECK_OK(amble_sim_destroy_body(sim, link.b));
    CHECK_OK(amble_sim_destroy(sim));
}

typedef struct meddler {
    amble_sim *sim;
    int calls;
} meddler;

static bool meddle(void *user, amble_character_id character, amble_object object) {
    meddler *self = user;
    self->calls += character != 0;
    CHECK_REFUSED(amble_sim_destroy_body(self->sim, object), AMBLE_BUSY, "during");
    CHECK_REFUSED(amble_sim_step(self->sim, 0.1, 1), AMBLE_BUSY, "during");
    CHECK_REFUSED(amble_sim_destroy(self->sim), AMBLE_BUSY, "during");
    return true;
}

static void a_callback_cannot_pull_the_world_apart(void) {
    meddler self = {new_sim(), 0};
    amble_character_id id = 0;
    new_character(self.sim, &id);
    new_ball(self.sim, AMBLE_BODY_STATIC, xyz(0, 0, -0.5));
    CHECK_OK(amble_world_set_filter(amble_sim_world(self.sim), meddle, &self));
    run_ticks(self.sim, 2);
    CHECK(self.calls > 0);
    CHECK_OK(amble_sim_destroy(self.sim));
}

const test_case lifetime_tests[] = {ONCE(any_allocation_may_fail), ONCE(destroyed_things_are_stale),
                                    ONCE(the_characters_world_may_go_first),
                                    ONCE(a_callback_cannot_pull_the_world_apart), END_OF_TESTS};
