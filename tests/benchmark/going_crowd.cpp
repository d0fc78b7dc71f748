// Amble's crowd with a navigator. Each walker ignores its orders, and goes from one goal to another.
#include "amble/navigation/navigator.h"
#include "amble/vector.h"
#include "tests/benchmark/amble_crowd.hpp"
#include "tests/benchmark/support.h"

namespace {

constexpr double walking_speed = 4.5; // the mean of a roaming crowd's orders
constexpr double shortest_trip = 8, longest_trip = 40, margin = 8;
constexpr size_t ticks_between_looks = 6;

class GoingCrowd {
  public:
    GoingCrowd(const Level &level, const CrowdOptions &options) : crowd(level, options) {
        for (size_t i = 0; i < level.spawn_count; i++)
            places.push_back({level.spawns[i].x, level.spawns[i].y, level.spawns[i].z});
        make_survey();
        amble_navigator_def def = amble_default_navigator_def(1);
        def.allocator = options.allocator;
        must(amble_navigator_create(crowd.world, &def, &navigator));
        for (const amble_character_id id : crowd.ids) must(amble_navigator_set_survey(navigator, id, survey));
    }

    ~GoingCrowd() {
        must(amble_navigator_destroy(navigator));
        amble_survey_destroy(survey);
    }

    void steer(size_t /*walker*/, float /*x*/, float /*y*/, bool /*jump*/) {}

    void tick() {
        for (size_t i = ticks++ % ticks_between_looks; i < crowd.ids.size(); i += ticks_between_looks) {
            AMBLE_SIZED(amble_trip_state, trip);
            must(amble_navigator_get_trip(navigator, crowd.ids[i], &trip));
            if (trip.status != AMBLE_TRIP_GOING) send(i);
        }
        must(amble_navigator_update(navigator, TICK_SECONDS));
        crowd.tick();
    }

    Point feet(size_t walker) const { return crowd.feet(walker); }

  private:
    void make_survey() {
        const amble_surveyor surveyor = {crowd.world, crowd.ids[0]};
        amble_survey_def def = amble_default_survey_def(1);
        def.surveyors = &surveyor;
        def.surveyor_count = 1;
        def.starts = places.data();
        def.start_count = places.size();
        def.bounded = true;
        def.low = def.high = places[0];
        for (const amble_vec3 &place : places) {
            def.low = {amble_min(def.low.x, place.x - margin), amble_min(def.low.y, place.y - margin),
                       amble_min(def.low.z, place.z - margin)};
            def.high = {amble_max(def.high.x, place.x + margin), amble_max(def.high.y, place.y + margin),
                        amble_max(def.high.z, place.z + margin)};
        }
        must(amble_survey_build(&def, &survey));
    }

    // To where some walker started.
    void send(size_t walker) {
        const Point at = feet(walker);
        for (int tries = 0; tries < 1000; tries++) {
            const size_t index = size_t(random_between(&random, 0, float(places.size()))) % places.size();
            const double distance = amble_length(amble_sub(places[index], {at.x, at.y, at.z}));
            if (distance < shortest_trip || distance > longest_trip) continue;
            amble_trip trip = amble_default_trip(places[index]);
            trip.speed = walking_speed;
            must(amble_navigator_go(navigator, crowd.ids[walker], &trip));
            return;
        }
    }

    AmbleCrowd crowd;
    std::vector<amble_vec3> places;
    amble_survey *survey = nullptr;
    amble_navigator *navigator = nullptr;
    uint64_t random = 1;
    size_t ticks = 0;
};

} // namespace

const Controller going_controller = controller_of<GoingCrowd>();
