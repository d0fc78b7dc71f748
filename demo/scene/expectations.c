#include "demo/scene/readers.h"

#include "amble/navigation/navigator.h"

/* In the order of ExpectationType. */
static const char *const KINDS[] = {"reaches",     "stays_in",       "avoids",  "never_below",
                                    "never_above", "stays_grounded", "reports", "never_reports",
                                    "never_stuck", "stays_in_world", NULL};

static const double USUAL_STUCK_SECONDS = 2;

static void read_place(const Node *node, Expectation *expectation) {
    if (!json_is_string(node->value)) {
        read_region(node, &expectation->region);
    } else if (read_actor(*node, &expectation->trigger)) {
        const Actor trigger = expectation->trigger;
        if (trigger.kind != ACTOR_BODY || !node->reader->scene->bodies.items[trigger.index].def.sensor)
            node_fail(*node, "must name a trigger: a body with \"medium\": \"trigger\"");
        if (expectation->actor.kind != ACTOR_CHARACTER)
            node_fail(*node, "must be a region: only characters enter triggers");
    }
}

static void read_report(Node node, const char **report) {
    const char *names[64] = {TRIP_STATUS_NAMES[AMBLE_TRIP_ARRIVED], TRIP_STATUS_NAMES[AMBLE_TRIP_NO_WAY]};
    for (size_t i = 0; EVENT_NAMES[i]; i++) names[i + 2] = EVENT_NAMES[i];
    int choice = 0;
    read_choice(node, names, &choice);
    *report = names[choice];
}

static void read_stuck_seconds(Node node, double *seconds) {
    *seconds = USUAL_STUCK_SECONDS;
    if (json_is_boolean(node.value))
        read_true(node);
    else
        read_positive(node, seconds);
}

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
    if (type >= EXPECT_STAYS_GROUNDED && actor.kind == ACTOR_BODY) node_fail(value, "is for characters only");
    switch (expectation.type) {
    case EXPECT_REACHES:
    case EXPECT_STAYS_IN:
    case EXPECT_AVOIDS: read_place(&value, &expectation); break;
    case EXPECT_NEVER_BELOW:
    case EXPECT_NEVER_ABOVE: read_any_number(value, &expectation.height); break;
    case EXPECT_STAYS_GROUNDED:
    case EXPECT_STAYS_IN_WORLD: read_true(value); break;
    case EXPECT_REPORTS:
    case EXPECT_NEVER_REPORTS: read_report(value, &expectation.report); break;
    case EXPECT_NEVER_STUCK: read_stuck_seconds(value, &expectation.seconds); break;
    }
    /* Version 0.1 recorded a fall by putting that floor down in the void, where it tests nothing. */
    const bool is_recorded_floor = expectation.type == EXPECT_NEVER_BELOW && actor.kind == ACTOR_CHARACTER &&
                                   strcmp(expectation.label, RECORDED_FLOOR_LABEL) == 0;
    expectation.forbids_falls = expectation.type == EXPECT_STAYS_IN_WORLD || is_recorded_floor;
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
