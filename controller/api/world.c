/* The calls that concern a whole world. */
#include "controller/api/checks.h"
#include "controller/crowd/bearer.h"
#include "controller/crowd/search.h"

#include <float.h>

#define STRINGIFY(token) #token
#define VERSION_TEXT(major, minor, patch) STRINGIFY(major) "." STRINGIFY(minor) "." STRINGIFY(patch)

/* Stands in for a tick's length until there has been one. */
static const double usual_tick_seconds = 1.0 / 60;
enum { default_event_capacity = 1024, max_event_capacity = 1 << 24 };

static const amble_world_def default_world_def = {
    .size = sizeof(amble_world_def), .units_per_metre = 1, .event_capacity = default_event_capacity};

const char *amble_version(void) {
    return VERSION_TEXT(AMBLE_VERSION_MAJOR, AMBLE_VERSION_MINOR, AMBLE_VERSION_PATCH);
}

amble_result amble_world_def_init(amble_world_def *def) {
    AMB_REQUIRE_SIZED(amble_world_def, def);
    AMB_WRITE_SIZED(def, &default_world_def);
    return amb_ok();
}

amble_result amb_world_create(const amble_world_def *def, amble_world **world) {
    amble_world_def whole = default_world_def;
    AMB_REQUIRE_SET(world);
    if (def) AMB_REQUIRE_SIZED(amble_world_def, def);
    if (def) AMB_READ_SIZED(&whole, def);
    AMB_TRY(amb_check_units(whole.units_per_metre));
    AMB_REQUIRE(!whole.allocator.allocate == !whole.allocator.release,
                "allocator needs both allocate and release, or neither");
    AMB_REQUIRE(whole.event_capacity <= max_event_capacity, "event_capacity must be at most 16777216");
    amb_memory memory = {whole.allocator, 0};
    amble_world *made = amb_allocate(&memory, sizeof *made);
    if (!made) return amb_no_memory();
    *made = (amble_world){.def = whole,
                          .characters.slabs.memory = &made->environment.memory,
                          .crowd = {.environment = &made->environment,
                                    .parallel_for = whole.parallel_for,
                                    .parallel_user = whole.parallel_user}};
    made->environment =
        (amb_environment){.tolerance = amb_tolerances_for(whole.units_per_metre),
                          .kernels = whole.portable_kernels ? amb_portable_kernels() : amb_fastest_kernels(),
                          .memory = memory,
                          .pool.slabs.memory = &made->environment.memory,
                          .seconds = usual_tick_seconds,
                          .gather_characters = amb_gather_from_crowd,
                          .find_bearer = amb_find_bearer,
                          .crowd = &made->crowd};
    *world = made;
    return amb_ok();
}

amble_result amble_world_destroy(amble_world *world) {
    if (!world) return amb_ok();
    AMB_REQUIRE_IDLE(world);
    for (size_t slot = 0; slot < world->crowd.slots.count; slot++)
        if (world->crowd.slots.items[slot].character)
            AMB_TRY(amb_check_not_held(world->crowd.slots.items[slot].character));
    amb_free_world(world);
    return amb_ok();
}

static amble_result check_seconds(double seconds) {
    AMB_REQUIRE(seconds > 0 && seconds <= AMB_LONGEST_TICK_SECONDS,
                "seconds must be above 0, and at most 10");
    return amb_ok();
}

amble_result amble_world_step(amble_world *world, double seconds) {
    AMB_REQUIRE_IDLE(world);
    AMB_TRY(check_seconds(seconds));
    amb_world_tick(world, seconds, false);
    return amb_ok();
}

amble_result amble_character_step(amble_world *world, amble_character_id id, double seconds) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_TRY(check_seconds(seconds));
    if (!character->enabled) return amb_fail(AMBLE_UNSUPPORTED, "the character is disabled");
    /* To replay the engine's tick bit for bit, this one is rounded as that was. */
    const amb_backend *backend = &world->environment.backend;
    if (backend->is_action && backend->single_precision) seconds = (float)greater(seconds, FLT_MIN);
    amb_step_alone(world, character, seconds);
    return amb_ok();
}

amble_result amble_world_set_gravity(amble_world *world, const amble_vec3 *gravity) {
    AMB_REQUIRE_IDLE(world);
    AMB_REQUIRE(!gravity || is_sane_vec(*gravity), "gravity" AMB_SANE_RULE);
    world->own_gravity = gravity != NULL;
    if (gravity) world->environment.gravity = *gravity;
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
    if (world->environment.backend.object_teleported)
        world->environment.backend.object_teleported(world->environment.engine, object);
    for (size_t slot = 0; slot < world->crowd.slots.count; slot++) {
        amb_character *character = amb_active_at(&world->crowd, slot);
        if (!character) continue;
        const amb_teleport teleport = bring_riders ? AMB_TELEPORT_BRINGS : AMB_TELEPORT_LEAVES;
        amb_motion *motion = &character->saved.motion;
        if (motion->base.object.id == object) motion->base.teleport = teleport;
        if (motion->held.object.id == object) motion->held.teleport = teleport;
    }
    return amb_ok();
}

static void shift_character(amb_character *character, vec offset) {
    amb_motion *motion = &character->saved.motion;
    vec *points[] = {&motion->centre,
                     &motion->ground.point,
                     &motion->ground.tread,
                     &motion->base.object.pose.origin,
                     &motion->held.object.pose.origin,
                     &motion->underfoot.object.pose.origin,
                     &character->cache.previous_pose.feet,
                     &character->cache.probe_from,
                     &character->cache.probe_to};
    for (size_t i = 0; i < sizeof points / sizeof points[0]; i++) *points[i] = add(*points[i], offset);
    for (int i = 0; i < character->cache.near_count; i++)
        character->cache.touches[i].point = add(character->cache.touches[i].point, offset);
    /* The host may have shifted the body with the rest of its objects; that is no teleport. */
    amb_read_body_velocity(character);
    amb_invalidate_nearby(character);
    amb_write_body(character);
}

amble_result amble_world_shift_origin(amble_world *world, amble_vec3 offset) {
    AMB_REQUIRE_IDLE(world);
    AMB_REQUIRE_SANE_VEC(offset);
    for (size_t slot = 0; slot < world->crowd.slots.count; slot++)
        if (world->crowd.slots.items[slot].character)
            shift_character(world->crowd.slots.items[slot].character, offset);
    if (world->environment.backend.object_teleported)
        world->environment.backend.object_teleported(world->environment.engine, 0);
    amb_roster_changed(&world->crowd);
    return amb_ok();
}

amble_result amble_world_get_stats(const amble_world *world, amble_world_stats *stats) {
    AMB_REQUIRE_SET(world);
    AMB_REQUIRE_SIZED(amble_world_stats, stats);
    const amb_environment *environment = &world->environment;
    const amble_world_stats whole = {.ticks = environment->ticks,
                                     .characters = world->crowd.count,
                                     .resting_characters = world->crowd.resting_count,
                                     .events_queued = world->events.count,
                                     .events_dropped = world->events.dropped,
                                     .starved_moves = environment->starved_moves,
                                     .bytes = environment->memory.bytes,
                                     .vector_kernels =
                                         environment->kernels.measure != amb_portable_kernels().measure};
    AMB_WRITE_SIZED(stats, &whole);
    return amb_ok();
}

amble_result amble_world_next_event(amble_world *world, amble_event *event) {
    AMB_REQUIRE_SET(world);
    AMB_REQUIRE_SIZED(amble_event, event);
    if (world->events.count == 0) return amb_fail(AMBLE_NOT_FOUND, "no event is queued");
    const amb_queued_event *queued = amb_pop_event(&world->events);
    const amb_event *what = &queued->event;
    const amble_event whole = {.type = what->type,
                               .character = queued->character,
                               .tick = queued->tick,
                               .object = what->object,
                               .point = what->point,
                               .normal = what->normal,
                               .value = what->value,
                               .tag = what->tag};
    AMB_WRITE_SIZED(event, &whole);
    return amb_ok();
}
