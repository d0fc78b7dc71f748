// Amble with its default settings, in a host's world.
#include "amble/bullet.hpp"
#include "tests/benchmark/bullet_level.hpp"

#include <cstdio>
#include <cstdlib>

namespace {

void must(amble_result result) {
    if (result.code == AMBLE_OK) return;
    std::fprintf(stderr, "benchmark: %s\n", result.message);
    std::exit(EXIT_FAILURE);
}

class AmbleCrowd {
  public:
    AmbleCrowd(const Level &level, const CrowdOptions &options)
        : bullet(level), ids(level.spawn_count), toggling(options.mode == CROWD_TOGGLING) {
        amble_world_def world_def = amble_default_world_def();
        world_def.allocator = options.allocator;
        world_def.parallel_for = options.parallel_for;
        world_def.parallel_user = options.parallel_user;
        must(amble::adopt(&bullet.world, &world, &world_def));

        amble_settings settings = amble_default_settings(1);
        settings.radius = WALKER_RADIUS;
        settings.height = WALKER_HEIGHT;
        settings.mass = WALKER_MASS;
        settings.step_height = WALKER_STEP_HEIGHT;
        settings.slope_limit = WALKER_SLOPE_DEGREES;
        amble_character_def def = amble_default_character_def();
        def.settings = &settings;
        def.mode = options.mode == CROWD_DYNAMIC ? AMBLE_DYNAMIC : AMBLE_KINEMATIC;
        for (size_t i = 0; i < ids.size(); i++) {
            def.position = amble::from_bullet(to_bullet(level.spawns[i]));
            must(amble_character_create(world, &def, &ids[i]));
        }
    }

    ~AmbleCrowd() {
        bullet.drop_pairs();
        must(amble_world_destroy(world));
    }

    void steer(size_t walker, float x, float y, bool jump) {
        must(amble_character_move(world, ids[walker], {x, y, 0}));
        if (jump) must(amble_character_jump(world, ids[walker], WALKER_JUMP_SPEED, nullptr));
    }

    void tick() {
        ticks++;
        for (size_t i = 0; toggling && i < ids.size(); i++)
            must(amble_character_set_mode(world, ids[i], (ticks + i) % 2 ? AMBLE_DYNAMIC : AMBLE_KINEMATIC));
        bullet.step();
    }

    Point feet(size_t walker) const {
        AMBLE_SIZED(amble_state, state);
        must(amble_character_get_state(world, ids[walker], &state));
        return {float(state.position.x), float(state.position.y), float(state.position.z)};
    }

  private:
    BulletLevel bullet;
    amble_world *world = nullptr;
    std::vector<amble_character_id> ids;
    bool toggling;
    size_t ticks = 0;
};

} // namespace

const Controller amble_controller = controller_of<AmbleCrowd>();
