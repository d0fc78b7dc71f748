#include "demo/scene/readers.h"

/* In the order of ExpectationType. */
static const char *const KINDS[] = {"reaches",     "stays_in",       "avoids",  "never_below",
                                    "never_above", "stays_grounded", "reports", NULL};

static void read_expectation(const Node *node, Actor actor) {
    static const char *const keys[] = {"label", "from", "until", NULL};
    Scene *scene = node->reader->scene;
    int type = 0;
    if (!NODE_OBJECT(node, KINDS, keys) || !node_one_of(node, KINDS, &type)) return;
    Expectation expectation = {
        .type = (ExpectationType)type, .actor = actor, .label = KINDS[type], .last_tick = scene->ticks};
    read_text(node_member(node, "label"), &expectation.label);
    read_time(node_member(node, "from"), &expectation.first_tick);
    if (read_time(node_member(node, "until"), &expectation.last_tick) &&
        expectation.last_tick < expectation.first_tick) {
        node_fail(node_member(node, "until"), "must not be before \"from\"");
    }
    if (expectation.first_tick == 0) expectation.first_tick = 1;

    const Node value = node_member(node, KINDS[type]);
    int event = 0;
    if (type >= EXPECT_STAYS_GROUNDED && actor.kind == ACTOR_BODY) node_fail(value, "is for characters only");
    switch (expectation.type) {
    case EXPECT_REACHES:
    case EXPECT_STAYS_IN:
    case EXPECT_AVOIDS: read_region(&value, &expectation.region); break;
    case EXPECT_NEVER_BELOW:
    case EXPECT_NEVER_ABOVE: read_any_number(value, &expectation.height); break;
    case EXPECT_STAYS_GROUNDED: read_true(value); break;
    case EXPECT_REPORTS: read_choice(value, EVENT_NAMES, &event); break;
    }
    expectation.event = (amble_event_type)event;
    if (!node->reader->is_included) LIST_ADD(scene->expectations, expectation);
}

void read_expectations(const Node *owner, Actor actor) {
    const Node list = node_member(owner, "expect");
    const size_t count = node_list(&list, 0, SCENE_MAX_ITEMS);
    for (size_t i = 0; i < count && !node_failed(owner); i++) {
        const Node node = node_item(&list, i);
        read_expectation(&node, actor);
    }
}
