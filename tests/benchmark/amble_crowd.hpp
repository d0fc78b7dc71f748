// Amble with its default settings, in a host's world.
#ifndef BENCHMARK_AMBLE_CROWD_HPP
#define BENCHMARK_AMBLE_CROWD_HPP

#include "amble/amble.h"
#include "tests/benchmark/bullet_level.hpp"

// Ends the program on a failure.
void must(amble_result result);

class AmbleCrowd {
  public:
    AmbleCrowd(const Level &level, const CrowdOptions &options);
    ~AmbleCrowd();

    amble_character_id create(Point feet);
    void steer(size_t walker, float x, float y, bool jump);
    void tick();
    Point feet(size_t walker) const;

    BulletLevel bullet;
    amble_world *world = nullptr;
    std::vector<amble_character_id> ids;

  private:
    CrowdMode mode;
    amble_character_shape shape;
    size_t ticks = 0;
};

#endif
