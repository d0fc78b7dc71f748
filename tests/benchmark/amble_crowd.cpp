#include "tests/benchmark/amble_crowd.hpp"

#include "amble/bullet.hpp"

#include <cstdio>
#include <cstdlib>

void must(amble_result result) {
    if (result.code == AMBLE_OK) return;
    std::fprintf(stderr, "benchmark: %s\n", result.message);
    std::exit(EXIT_FAILURE);
}

AmbleCrowd::AmbleCrowd(const Level &level, const CrowdOptions &options)
    : bullet(level), mode(options.mode), shape(options.shape) {
    amble_world_def def = amble_default_world_def();
    def.allocator = options.allocator;
    def.parallel_for = options.parallel_for;
    def.parallel_user = options.parallel_user;
    def.manual_step = options.manual_step;
    must(amble::adopt(&bullet.world, &world, &def));
    for (size_t i = 0; i < level.spawn_count; i++) ids.push_back(create(level.spawns[i]));
}

AmbleCrowd::~AmbleCrowd() {
    bullet.drop_pairs();
    must(amble_world_destroy(world));
}

amble_character_id AmbleCrowd::create(Point feet) {
    amble_settings settings = amble_default_settings(1);
    settings.shape = shape;
    settings.radius = WALKER_RADIUS;
    settings.height = WALKER_HEIGHT;
    settings.mass = WALKER_MASS;
    settings.step_height = WALKER_STEP_HEIGHT;
    settings.slope_limit = WALKER_SLOPE_DEGREES;
    amble_character_def def = amble_default_character_def();
    def.settings = &settings;
    def.mode = mode == CROWD_DYNAMIC ? AMBLE_DYNAMIC : AMBLE_KINEMATIC;
    def.position = amble::from_bullet(to_bullet(feet));
    amble_character_id id = 0;
    must(amble_character_create(world, &def, &id));
    return id;
}

void AmbleCrowd::steer(size_t walker, float x, float y, bool jump) {
    must(amble_character_move(world, ids[walker], {x, y, 0}));
    if (jump) must(amble_character_jump(world, ids[walker], WALKER_JUMP_SPEED, nullptr));
}

void AmbleCrowd::tick() {
    ticks++;
    for (size_t i = 0; mode == CROWD_TOGGLING && i < ids.size(); i++)
        must(amble_character_set_mode(world, ids[i], (ticks + i) % 2 ? AMBLE_DYNAMIC : AMBLE_KINEMATIC));
    bullet.step();
}

Point AmbleCrowd::feet(size_t walker) const {
    AMBLE_SIZED(amble_state, state);
    must(amble_character_get_state(world, ids[walker], &state));
    return {float(state.position.x), float(state.position.y), float(state.position.z)};
}

const Controller amble_controller = controller_of<AmbleCrowd>();
