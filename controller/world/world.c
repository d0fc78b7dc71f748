/* Making and destroying a world, and the calls that concern all its characters. */
#include "controller/character/stages.h"

#define STRINGIFY(token) #token
#define VERSION_TEXT(major, minor, patch) STRINGIFY(major) "." STRINGIFY(minor) "." STRINGIFY(patch)

/* Stands in for a tick's length until there has been one. */
static const double usual_tick_seconds = 1.0 / 60;
enum { default_event_capacity = 1024, max_event_capacity = 1 << 24 };

const char *amble_version(void) {
    return VERSION_TEXT(AMBLE_VERSION_MAJOR, AMBLE_VERSION_MINOR, AMBLE_VERSION_PATCH);
}

amble_result amble_world_def_init(amble_world_def *def) {
    AMB_REQUIRE_SIZED(amble_world_def, def);
    *def = (amble_world_def){
        .size = sizeof *def, .units_per_metre = 1, .event_capacity = default_event_capacity};
    return amb_ok();
}

amble_result amb_world_create(const amble_world_def *def, amble_world **world) {
    const amble_world_def defaults = amble_default_world_def();
    if (!def) def = &defaults;
    AMB_REQUIRE_SET(world);
    AMB_REQUIRE_SIZED(amble_world_def, def);
    AMB_TRY(amb_check_units(def->units_per_metre));
    AMB_REQUIRE(!def->allocator.allocate == !def->allocator.release,
                "allocator needs both allocate and release, or neither");
    AMB_REQUIRE(def->event_capacity <= max_event_capacity, "event_capacity must be at most 16777216");
    amb_memory memory = {def->allocator, 0};
    amble_world *made = amb_allocate(&memory, sizeof *made);
    if (!made) return amb_no_memory();
    double metre = def->units_per_metre;
    *made = (amble_world){.def = *def,
                          .kernels = def->portable_kernels ? amb_portable_kernels() : amb_fastest_kernels(),
                          .tolerance = amb_tolerances_for(metre),
                          .stats = {.size = sizeof made->stats},
                          .memory = memory,
                          .seconds = usual_tick_seconds};
    *world = made;
    return amb_ok();
}

void amb_world_attach(amble_world *world, const amb_backend *backend, void *self) {
    world->backend = *backend;
    world->self = self;
}

const amble_world_def *amb_world_def(const amble_world *world) { return &world->def; }

amb_memory *amb_world_memory(amble_world *world) { return &world->memory; }

bool amb_world_is_busy(const amble_world *world) { return world->busy; }

amble_result amble_world_destroy(amble_world *world) {
    if (!world) return amb_ok();
    AMB_REQUIRE_IDLE(world);
    for (size_t slot = 0; slot < world->slots.count; slot++)
        if (world->slots.items[slot].character)
            AMB_TRY(amb_check_not_held(world, world->slots.items[slot].character));
    for (size_t slot = world->slots.count; slot-- > 0;)
        if (world->slots.items[slot].character) amb_free_character(world, slot);
    if (world->backend.destroy) world->backend.destroy(world->self);
    amb_nearby_free(&world->scratch, world);
    amb_pool_free(world);
    AMB_FREE(&world->memory, world->slots);
    AMB_FREE(&world->memory, world->turns);
    AMB_FREE(&world->memory, world->surfaces);
    AMB_FREE(&world->memory, world->crowd.reaches);
    AMB_FREE(&world->memory, world->events);
    amb_memory memory = world->memory;
    amb_release(&memory, world, sizeof *world);
    return amb_ok();
}

amble_result amble_world_set_gravity(amble_world *world, const amble_vec3 *gravity) {
    AMB_REQUIRE_IDLE(world);
    AMB_REQUIRE(!gravity || is_sane_vec(*gravity), "gravity" AMB_SANE_RULE);
    world->own_gravity = gravity != NULL;
    if (gravity) world->gravity = *gravity;
    return amb_ok();
}

amble_result amble_world_invalidate(amble_world *world, amble_object object) {
    AMB_REQUIRE_IDLE(world);
    (void)object; /* an edit can bring an object near characters that have never met it */
    amb_world_changed(world, NULL);
    return amb_ok();
}

amble_result amble_world_object_teleported(amble_world *world, amble_object object, bool bring_riders) {
    AMB_REQUIRE_IDLE(world);
    AMB_REQUIRE(object, "object is 0");
    if (world->backend.object_teleported) world->backend.object_teleported(world->self, object);
    for (size_t slot = 0; slot < world->slots.count; slot++) {
        amb_character *character = amb_active_at(world, slot);
        if (character && character->motion.support.object == object)
            character->motion.support.teleport = bring_riders ? AMB_TELEPORT_BRINGS : AMB_TELEPORT_LEAVES;
    }
    return amb_ok();
}

static void shift_character(amble_world *world, amb_character *character, vec offset) {
    amb_motion *motion = &character->motion;
    vec *points[] = {
        &motion->centre,         &motion->footing.point, &motion->footing.tread, &motion->support.pose.origin,
        &character->before.feet, &character->probe_from, &character->probe_to};
    for (size_t i = 0; i < sizeof points / sizeof points[0]; i++) *points[i] = add(*points[i], offset);
    for (int i = 0; i < character->near_count; i++)
        character->touches[i].point = add(character->touches[i].point, offset);
    /* The host may have shifted the body with the rest of its objects; that is no teleport. */
    amb_take_kick(world, character);
    amb_unsettle(character);
    amb_write_body(world, character);
}

amble_result amble_world_shift_origin(amble_world *world, amble_vec3 offset) {
    AMB_REQUIRE_IDLE(world);
    AMB_REQUIRE_SANE_VEC(offset);
    for (size_t slot = 0; slot < world->slots.count; slot++)
        if (world->slots.items[slot].character)
            shift_character(world, world->slots.items[slot].character, offset);
    if (world->backend.object_teleported) world->backend.object_teleported(world->self, 0);
    world->crowd.current = false;
    return amb_ok();
}

amble_result amble_world_get_stats(const amble_world *world, amble_world_stats *stats) {
    AMB_REQUIRE_SET(world);
    AMB_REQUIRE_SIZED(amble_world_stats, stats);
    *stats = world->stats;
    stats->bytes = world->memory.bytes;
    stats->events_queued = world->events.count;
    stats->vector_kernels = world->kernels.measure != amb_portable_kernels().measure;
    return amb_ok();
}
