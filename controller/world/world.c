#include "controller/world/world.h"

#include "controller/character/report.h"
#include "controller/character/tick.h"
#include "controller/crowd/island.h"
#include "controller/crowd/prefetch.h"
#include "controller/crowd/search.h"

enum { events_per_character = 16 };

void amb_world_attach(amble_world *world, const amb_backend *backend, void *self) {
    world->environment.backend = *backend;
    world->environment.engine = self;
}

const amble_world_def *amb_world_def(const amble_world *world) { return &world->def; }
void *amb_world_engine(const amble_world *world) { return world->environment.engine; }
amb_memory *amb_world_memory(amble_world *world) { return &world->environment.memory; }
bool amb_world_is_answering(const amble_world *world) { return world->answering; }
bool amb_world_is_stepping_one(const amble_world *world) { return world->in_lone_round; }
bool amb_world_is_busy(const amble_world *world) { return world->busy; }
void amb_world_changed(amble_world *world, const amb_aabb *bounds) {
    amb_invalidate_within(&world->crowd, bounds);
}

void amb_world_visit_bodies(amble_world *world, const amb_aabb *bounds, amb_body_visit *visit,
                            void *context) {
    amb_visit_bodies(&world->crowd, bounds, visit, context);
}

size_t amb_list_tick_memory(const amble_world *world, amb_memory_span spans[AMB_TICK_SPANS]) {
    const amb_environment *environment = &world->environment;
    const amb_memory_span own[] = {amb_span_over(&world->def, &environment->pool),
                                   amb_span_over(&environment->ticks, &environment->scratch),
                                   amb_span_over(&world->crowd, world + 1)};
    enum { count = sizeof own / sizeof *own };
    _Static_assert(count + AMB_TURN_SPANS <= AMB_TICK_SPANS, "the caller has room for them all");
    memcpy(spans, own, sizeof own);
    return count + amb_list_turn_memory(&world->crowd, spans + count);
}

void amb_begin_backend(amble_world *world, double seconds) {
    amb_environment *environment = &world->environment;
    vec gravity = environment->backend.begin(environment->engine, world, seconds);
    if (!world->own_gravity && is_sane_vec(gravity)) environment->gravity = gravity;
}

static void begin_work(amble_world *world, double seconds, bool objects_move) {
    AMB_ASSERT(!world->busy);
    world->busy = true;
    world->environment.seconds = seconds;
    amb_begin_backend(world, objects_move ? seconds : 0);
}

void amb_end_work(amble_world *world) {
    for (size_t slot = 0; world->pending_count > 0 && slot < world->crowd.slots.count; slot++) {
        amb_character *character = world->crowd.slots.items[slot].character;
        if (!character || !character->destroy_pending) continue;
        amb_free_character(world, character);
        world->pending_count--;
    }
    world->busy = false;
}

void amb_world_tick(amble_world *world, double seconds, bool stepped) {
    if (world->busy || !(seconds > 0) || seconds > AMB_LONGEST_TICK_SECONDS) return;
    world->environment.ticks++;
    world->in_lone_round = false;
    begin_work(world, seconds, true);
    amb_tick_crowd(&world->crowd, seconds, stepped, &world->events);
    amb_end_work(world);
}

void amb_step_alone(amble_world *world, amb_character *character, double seconds) {
    amb_slot *slot = &world->crowd.slots.items[(uint32_t)character->id];
    bool opens_round = !world->in_lone_round || slot->lone_round == world->lone_round;
    slot->lone_round = world->lone_round += opens_round;
    world->in_lone_round = true;
    begin_work(world, seconds, opens_round);
    amb_end_rest(&world->crowd, character);
    character->saved.blocker_count = 0;
    amb_invalidate_nearby(character);
    amb_tick(character, seconds, &world->events);
    amb_invalidate_nearby(character); /* the backend may not have looked for changes */
    amb_end_work(world);
}

size_t amb_event_limit(const amble_world *world, size_t characters) {
    return (size_t)world->def.event_capacity + characters * events_per_character;
}

void amb_stop_ignoring(amb_character *character, amble_object object) {
    amb_object_list *ignored = &character->config.ignored;
    size_t place = amb_place_in_list(ignored, object);
    if (place == ignored->count) return;
    ignored->items[place] = ignored->items[--ignored->count];
    const amb_environment *environment = character->environment;
    if (environment->backend.ignore_object)
        environment->backend.ignore_object(environment->engine, character->body, object, false);
    amb_invalidate_nearby(character);
}

void amb_stop_ignoring_everywhere(amble_world *world, amble_object object) {
    for (size_t slot = 0; world->has_ignore_lists && slot < world->crowd.slots.count; slot++)
        if (world->crowd.slots.items[slot].character)
            amb_stop_ignoring(world->crowd.slots.items[slot].character, object);
}

void amb_free_character(amble_world *world, amb_character *character) {
    amb_environment *environment = &world->environment;
    amb_withdraw(&world->crowd, character);
    amb_report_departure(character, &world->events);
    world->events.limit = amb_event_limit(world, world->crowd.count);
    amb_stop_ignoring_everywhere(world, character->object);
    environment->backend.destroy_body(environment->engine, character->body);
    amb_nearby_free(&character->cache.nearby, environment);
    amb_pool_return(&environment->pool, character->tick.separations);
    AMB_FREE(&environment->memory, character->config.ignored);
    if (character->stack) amb_release(&environment->memory, character->stack, sizeof *character->stack);
    amb_bin_return(&world->characters, character, sizeof *character);
}

void amb_free_world(amble_world *world) {
    amb_environment *environment = &world->environment;
    amb_crowd *crowd = &world->crowd;
    for (size_t slot = crowd->slots.count; slot-- > 0;)
        if (crowd->slots.items[slot].character) amb_free_character(world, crowd->slots.items[slot].character);
    if (environment->backend.destroy) environment->backend.destroy(environment->engine);
    amb_nearby_free(&environment->scratch, environment);
    amb_slabs_free(&environment->pool.slabs);
    amb_slabs_free(&world->characters.slabs);
    amb_memory memory = environment->memory;
    AMB_FREE(&memory, environment->surfaces);
    AMB_FREE(&memory, crowd->slots);
    AMB_FREE(&memory, crowd->turns);
    AMB_FREE(&memory, crowd->shoves);
    AMB_FREE(&memory, crowd->loads);
    AMB_FREE(&memory, crowd->found);
    amb_free_pushing(&crowd->pushing, &memory);
    amb_bvh_free(&environment->character_bounds, &memory);
    AMB_FREE(&memory, crowd->index.intervals);
    AMB_FREE(&memory, world->events);
    amb_release(&memory, world, sizeof *world);
}
