#include "tests/benchmark/uses.h"

#include "tests/benchmark/amble_crowd.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <functional>

namespace {

constexpr size_t rounds_per_second = 3, ticks_per_round = TICKS_PER_SECOND / rounds_per_second;
constexpr size_t warm_up_rounds = 2, calls_per_round = 1000;
constexpr float walking_speed = 3, turning_speed = 2, pushing_speed = 0.5F;

// Runs a round, and gives its seconds for each thing done.
using Trial = std::function<double()>;

double now(clockid_t clock) {
    timespec time = {};
    clock_gettime(clock, &time);
    return double(time.tv_sec) + double(time.tv_nsec) * 1e-9;
}

template <class Work> double time_each(size_t count, Work work) {
    const double start = now(CLOCK_PROCESS_CPUTIME_ID);
    for (size_t i = 0; i < count; i++) work(i);
    return (now(CLOCK_PROCESS_CPUTIME_ID) - start) / double(count);
}

// A level that is made for `size` walkers, of whom the first `present` are there.
class Stage {
  public:
    Stage(LevelMaker *make, size_t size, size_t present, const CrowdOptions &options = {})
        : level(make(size)) {
        Level peopled = level;
        peopled.spawn_count = present;
        crowd = std::make_unique<AmbleCrowd>(peopled, options);
    }
    ~Stage() { level_free(&level); }

    // One beside each walker's place, 80 cm wide. With no mass it is kinematic.
    void add_boxes(const btVector3 &offset, btScalar mass) {
        btVector3 inertia;
        box.calculateLocalInertia(mass, inertia);
        for (size_t i = 0; i < level.spawn_count; i++) {
            btRigidBody *body =
                boxes.emplace_back(crowd->bullet.keep(new btRigidBody(mass, nullptr, &box, inertia)));
            body->getWorldTransform().setOrigin(to_bullet(level.spawns[i]) + offset);
            if (mass == 0) body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
            body->setActivationState(DISABLE_DEACTIVATION);
            crowd->bullet.world.addRigidBody(body);
        }
    }

    // Each walker goes round a circle 3 m across, from where it started.
    void steer_in_circles() {
        constexpr size_t ticks_between_orders = 10;
        const float seconds = float(++ticks) * TICK_SECONDS;
        for (size_t i = ticks % ticks_between_orders; i < crowd->ids.size(); i += ticks_between_orders) {
            const float heading = float(i) + turning_speed * seconds;
            crowd->steer(i, walking_speed * std::cos(heading), walking_speed * std::sin(heading), false);
        }
    }

    void walk_for_a_tick() {
        steer_in_circles();
        crowd->tick();
    }

    Level level;
    btBoxShape box{{0.4F, 0.4F, 0.4F}};
    std::unique_ptr<AmbleCrowd> crowd;
    std::vector<btRigidBody *> boxes;
    size_t ticks = 0;
};

// ---- Calls, in a large crowd and in a small one. ----

size_t crowd_size(size_t walkers, bool control) { return control ? (walkers + 9) / 10 : 4 * walkers; }

using Call = void(Stage &stage, size_t walker, size_t repeat);

// As many characters are called on in either crowd, spread through it, and a tick comes between rounds.
template <Call call> Trial calls(size_t walkers, bool control) {
    const size_t size = crowd_size(walkers, control), called = crowd_size(walkers, true);
    const auto stage = std::make_shared<Stage>(level_boxes, size, size);
    for (size_t tick = 0; tick < ticks_per_round; tick++) stage->crowd->tick();
    return [=] {
        stage->walk_for_a_tick();
        return time_each(calls_per_round,
                         [&](size_t i) { call(*stage, i % called * size / called, i / called); });
    };
}

void fits(Stage &stage, size_t walker, size_t /*repeat*/) {
    bool is_free = false;
    must(
        amble_character_fits(stage.crowd->world, stage.crowd->ids[walker], nullptr, WALKER_HEIGHT, &is_free));
}

void predict(Stage &stage, size_t walker, size_t /*repeat*/) {
    amble_vec3 end;
    must(amble_character_predict_move(stage.crowd->world, stage.crowd->ids[walker], {0, 1, 0}, &end));
}

void correct(Stage &stage, size_t walker, size_t repeat) {
    must(amble_character_correct(stage.crowd->world, stage.crowd->ids[walker],
                                 {0, repeat % 2 ? 0.01 : -0.01, 0}));
}

void teleport(Stage &stage, size_t walker, size_t repeat) {
    const Point home = stage.level.spawns[walker];
    must(amble_character_teleport(stage.crowd->world, stage.crowd->ids[walker],
                                  {home.x - double(repeat % 2), home.y, home.z}));
}

void resize(Stage &stage, size_t walker, size_t repeat) {
    must(amble_character_resize(stage.crowd->world, stage.crowd->ids[walker], repeat % 2 ? WALKER_HEIGHT : 1,
                                AMBLE_ANCHOR_FEET));
}

// As a client does when its server corrects it.
void replay(Stage &stage, size_t walker, size_t /*repeat*/) {
    constexpr int replayed_ticks = 4;
    amble_world *world = stage.crowd->world;
    const amble_character_id id = stage.crowd->ids[walker];
    char blob[AMBLE_MAX_BLOB_SIZE];
    size_t size = 0;
    must(amble_character_save(world, id, blob, sizeof blob, &size));
    for (int tick = 0; tick < replayed_ticks; tick++) must(amble_character_step(world, id, TICK_SECONDS));
    must(amble_character_restore(world, id, blob, size));
}

// ---- Arriving and leaving. ----

template <bool times_leaving> Trial row(size_t walkers, bool control) {
    return [size = crowd_size(walkers, control)] {
        const Stage stage(level_floor, size, 0);
        AmbleCrowd &crowd = *stage.crowd;
        const double arriving = time_each(size, [&](size_t i) {
            crowd.ids.push_back(crowd.create({2 * float(i), 0, 0}));
        });
        if (!times_leaving) return arriving;
        crowd.tick();
        return time_each(size, [&](size_t i) { must(amble_character_destroy(crowd.world, crowd.ids[i])); });
    };
}

// ---- Whole steps of the world, for each character. ----

template <class Tick> double time_ticks(const Stage &stage, Tick tick) {
    return time_each(ticks_per_round, [&](size_t) { tick(); }) / double(stage.level.spawn_count);
}

Trial turnover(size_t walkers, bool control) {
    const auto stage = std::make_shared<Stage>(level_boxes, walkers, walkers);
    return [=] {
        AmbleCrowd &crowd = *stage->crowd;
        return time_ticks(*stage, [&] {
            const size_t walker = stage->ticks % walkers;
            if (!control) must(amble_character_destroy(crowd.world, crowd.ids[walker]));
            if (!control) crowd.ids[walker] = crowd.create(stage->level.spawns[walker]);
            stage->walk_for_a_tick();
        });
    };
}

Trial filter(size_t walkers, bool control) {
    const auto stage = std::make_shared<Stage>(level_boxes, walkers, walkers);
    amble_filter *const meets_all = [](void *, amble_character_id, amble_object) { return true; };
    if (!control) must(amble_world_set_filter(stage->crowd->world, meets_all, nullptr));
    return [=] { return time_ticks(*stage, [&] { stage->walk_for_a_tick(); }); };
}

Trial pushers(size_t walkers, bool control) {
    const size_t size = control ? crowd_size(walkers, true) : 2 * walkers;
    const auto stage = std::make_shared<Stage>(level_floor, size, size);
    stage->add_boxes({0.8F, 0, 0.3F}, 20);
    for (size_t i = 0; i < size; i++) stage->crowd->steer(i, pushing_speed, 0, false);
    return [=] { return time_ticks(*stage, [&] { stage->crowd->tick(); }); };
}

double time_shuttles(Stage &stage, float speed) {
    return time_ticks(stage, [&] {
        const float move = (stage.ticks / 8 % 2 ? speed : -speed) * TICK_SECONDS;
        for (btRigidBody *box : stage.boxes) box->getWorldTransform().getOrigin()[0] += move;
        stage.walk_for_a_tick();
    });
}

// Less what the step takes with nobody there.
Trial movers(size_t walkers, bool control) {
    const float speed = control ? 0 : 4;
    const auto peopled = std::make_shared<Stage>(level_floor, walkers, walkers),
               empty = std::make_shared<Stage>(level_floor, walkers, 0);
    peopled->add_boxes({2, 2, 0.3F}, 0);
    empty->add_boxes({2, 2, 0.3F}, 0);
    return [=] { return time_shuttles(*peopled, speed) - time_shuttles(*empty, speed); };
}

// ---- One player. ----

// Bullet's own step grows with the level, and would hide the player. So Amble's tick is timed alone, by the
// clock that is cheapest to read.
template <LevelMaker make_level> Trial player(size_t walkers, bool control) {
    CrowdOptions options = {};
    options.manual_step = true;
    const auto stage = std::make_shared<Stage>(make_level, control ? 1 : 4 * walkers, 1, options);
    return [=] {
        double seconds = 0;
        for (size_t tick = 0; tick < ticks_per_round; tick++) {
            stage->walk_for_a_tick();
            const double start = now(CLOCK_MONOTONIC);
            must(amble_world_step(stage->crowd->world, TICK_SECONDS));
            seconds += now(CLOCK_MONOTONIC) - start;
        }
        return seconds / ticks_per_round;
    };
}

struct Use {
    const char *name;
    Trial (*make)(size_t walkers, bool control);
};

const Use uses[] = {{"fits", calls<fits>},
                    {"predict", calls<predict>},
                    {"correct", calls<correct>},
                    {"teleport", calls<teleport>},
                    {"resize", calls<resize>},
                    {"replay", calls<replay>},
                    {"create", row<false>},
                    {"destroy", row<true>},
                    {"turnover", turnover},
                    {"filter", filter},
                    {"pushers", pushers},
                    {"movers", movers},
                    {"player", player<level_boxes>},
                    {"cobbles", player<level_cobbles>}};

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

void run_use(const Use &use, size_t walkers, size_t seconds) {
    const Trial trial = use.make(walkers, false), control = use.make(walkers, true);
    std::vector<double> costs, control_costs;
    for (size_t round = 0; round < warm_up_rounds + seconds * rounds_per_second; round++) {
        const double cost = trial(), control_cost = control();
        if (round < warm_up_rounds) continue;
        costs.push_back(cost);
        control_costs.push_back(control_cost);
    }
    const double cost = median(costs), control_cost = median(control_costs);
    std::printf("| %-8s | %8.2f | %11.2f | %5.2f |\n", use.name, cost * 1e6, control_cost * 1e6,
                cost / control_cost);
    std::fflush(stdout);
}

} // namespace

bool is_use(const char *name) {
    return std::any_of(std::begin(uses), std::end(uses),
                       [name](const Use &use) { return std::strcmp(use.name, name) == 0; });
}

void run_uses(const char *name, size_t walkers, size_t seconds) {
    std::puts(
        "\nEach use takes turns with its control, which docs/performance.md describes. Costs are medians.\n\n"
        "| use      | cost, us | control, us | ratio |\n"
        "|----------|---------:|------------:|------:|");
    for (const Use &use : uses)
        if (!name || std::strcmp(use.name, name) == 0) run_use(use, walkers, seconds);
}
