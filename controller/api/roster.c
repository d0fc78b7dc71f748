/* Making, finding and destroying characters. An id is a slot and that slot's generation. */
#include "controller/character/stages.h"

enum { generation_shift = 32, max_characters = 1 << 24 };
/* Bullet's btBroadphaseProxy::CharacterFilter. */
enum { character_group = 32 };
/* A capsule must be this many times as wide as its skin. */
static const double least_radius_in_skins = 2;

amble_result amb_find(const amble_world *world, amble_character_id id, amb_character **character) {
    AMB_REQUIRE_SET(world);
    size_t slot = (uint32_t)id;
    *character = slot < world->slots.count ? world->slots.items[slot].character : NULL;
    if (!*character || (*character)->id != id || (*character)->doomed)
        return amb_fail(AMBLE_STALE_ID, "id names no character in this world");
    return amb_ok();
}

amble_result amb_find_idle(const amble_world *world, amble_character_id id, amb_character **character) {
    AMB_REQUIRE_IDLE(world);
    return amb_find(world, id, character);
}

amble_result amble_character_def_init(amble_character_def *def) {
    AMB_REQUIRE_SIZED(amble_character_def, def);
    *def = (amble_character_def){.size = sizeof *def,
                                 .facing = {1, 0, 0},
                                 .up = {0, 0, 1},
                                 .up_follows_gravity = true,
                                 .group = character_group,
                                 .mask = -1};
    return amb_ok();
}

amble_result amb_check_settings(const amble_world *world, const amble_settings *settings) {
    AMB_TRY(amble_settings_check(settings));
    AMB_REQUIRE(settings->radius >= least_radius_in_skins * world->tolerance.skin,
                "radius must be at least 4 mm; check units_per_metre");
    return amb_ok();
}

amble_result amb_check_mode(amble_mode mode, bool can_be_dynamic) {
    AMB_REQUIRE((unsigned)mode <= AMBLE_DYNAMIC, "mode is not an amble_mode");
    if (mode == AMBLE_DYNAMIC && !can_be_dynamic) return amb_fail(AMBLE_UNSUPPORTED, AMB_CANNOT_BE_DYNAMIC);
    return amb_ok();
}

static amble_result check_def(const amble_character_def *def) {
    AMB_REQUIRE_SIZED(amble_character_def, def);
    AMB_REQUIRE(is_sane_vec(def->position), "position" AMB_SANE_RULE);
    AMB_REQUIRE_DIRECTION(def->facing, "facing");
    AMB_REQUIRE_DIRECTION(def->up, "up");
    AMB_REQUIRE(def->body || !def->keep_body_shape, "keep_body_shape needs a body");
    return amb_check_mode(def->mode, true);
}

void amb_apply_settings(amb_character *character, const amble_settings *settings) {
    amb_motion *motion = &character->motion;
    double widening = settings->radius - character->settings.radius;
    double height = clamp(motion->height, 2 * settings->radius, settings->height),
           shrinking = motion->height - height;
    bool keep_head =
        character->input.anchor == AMBLE_ANCHOR_HEAD_IN_AIR && !amb_is_grounded(motion) && shrinking > 0;
    motion->centre = along(motion->centre, motion->up, widening + (keep_head ? shrinking : 0));
    if (!keep_head && settings->eye_smoothing > 0) motion->eye_lag += shrinking;
    motion->height = height;
    motion->cramped = true;
    character->settings = *settings;
    character->min_up = amb_min_up(settings->slope_limit);
    character->max_slope = tan(settings->slope_limit * AMB_RADIANS_PER_DEGREE);
    amb_wake(character);
    amb_unsettle(character);
}

static bool reserve_slot(amble_world *world) {
    while (world->first_free_slot < world->slots.count &&
           (world->slots.items[world->first_free_slot].character ||
            world->slots.items[world->first_free_slot].generation == UINT32_MAX))
        world->first_free_slot++;
    if (world->first_free_slot == world->slots.count) {
        size_t slots = world->slots.count + 1;
        if (!AMB_ROOM(&world->memory, world->slots, 1) ||
            !AMB_ROOM(&world->memory, world->turns, slots - world->turns.count) ||
            !AMB_ROOM(&world->memory, world->crowd.reaches, slots - world->crowd.reaches.count))
            return false;
        world->slots.items[world->slots.count++] = (amb_slot){NULL, 0};
    }
    return amb_reserve_events(world, (size_t)world->stats.characters + 1);
}

/* Makes the body, and takes from it whatever the host's own body or shape decides. */
static amble_result make_body(amble_world *world, amb_body_def *plan, amble_settings *settings,
                              amb_body **body) {
    AMB_TRY(world->backend.create_body(world->self, plan, body));
    settings->radius = plan->radius;
    settings->height = plan->height;
    settings->mass = plan->mass;
    amble_result result = amb_check_settings(world, settings);
    if (result.code == AMBLE_OK) result = amb_check_mode(plan->def->mode, plan->can_be_dynamic);
    if (result.code == AMBLE_OK && plan->def->body && !is_sane_vec(plan->centre))
        result = amb_fail(AMBLE_INVALID_ARGUMENT, "body has a position that is not finite");
    if (result.code != AMBLE_OK) world->backend.destroy_body(world->self, *body);
    return result;
}

/* `from`, if not null, has the host's body in another world. */
static amble_result embody(amble_world *world, amb_character *character, const amble_character_def *def,
                           amb_body *from) {
    amble_settings settings =
        def->settings ? *def->settings : amble_default_settings(world->def.units_per_metre);
    vec up = unit_or(def->up, def->up);
    if (!world->busy) amb_refresh_gravity(world);
    if (def->up_follows_gravity) up = amb_up_against(world->gravity, up);
    amb_body_def plan = {def,
                         along(def->position, up, settings.height / 2),
                         up,
                         settings.radius,
                         settings.height,
                         settings.mass,
                         0,
                         false,
                         NULL,
                         0};
    AMB_TRY(from ? world->backend.inherit_body(world->self, from, &plan, &character->body)
                 : make_body(world, &plan, &settings, &character->body));
    character->object = plan.id;
    character->can_be_dynamic = plan.can_be_dynamic;
    character->settings = settings;
    character->motion.up = up;
    character->motion.facing = square_to(def->facing, up);
    character->motion.height = settings.height;
    amb_apply_settings(character, &settings);
    amb_place(world, character,
              def->body ? along(plan.centre, amb_span(character), -0.5)
                        : along(def->position, up, settings.radius));
    return amb_ok();
}

static amble_result enrol(amble_world *world, const amble_character_def *def, amb_body *from,
                          amble_character_id *id) {
    AMB_REQUIRE(world->stats.characters < max_characters, "a world holds at most 16777216 characters");
    amb_character *character = reserve_slot(world) ? amb_allocate(&world->memory, sizeof *character) : NULL;
    if (!character) return amb_no_memory();
    *character = (amb_character){
        .enabled = true, .input = {.mode = def->mode, .fixed_up = !def->up_follows_gravity}, .def = *def};
    character->def.settings = NULL;
    amble_result result = embody(world, character, def, from);
    if (result.code != AMBLE_OK) {
        amb_release(&world->memory, character, sizeof *character);
        return result;
    }
    amb_slot *slot = &world->slots.items[world->first_free_slot];
    slot->character = character;
    *id = character->id = (uint64_t)++slot->generation << generation_shift | world->first_free_slot;
    world->stats.characters++;
    amb_write_body(world, character);
    world->backend.enable_body(world->self, character->body, true);
    return amb_ok();
}

amble_result amble_character_create(amble_world *world, const amble_character_def *def,
                                    amble_character_id *id) {
    AMB_REQUIRE_SET(world);
    AMB_REQUIRE_SET(id);
    AMB_TRY(check_def(def));
    if (def->settings) AMB_TRY(amble_settings_check(def->settings));
    return enrol(world, def, NULL, id);
}

static void forget_touch(amble_world *world, amble_character_id toucher, amble_character_id gone) {
    amb_character *character;
    if (amb_find(world, toucher, &character).code != AMBLE_OK) return;
    for (int i = character->touch_count; i-- > 0;) {
        amb_touch *touch = &character->touches[i];
        if (touch->character != gone) continue;
        memmove(touch, touch + 1, (size_t)(--character->near_count - i) * sizeof *touch);
        character->touch_count--;
        amb_wake(character);
    }
}

/* So that no other character's contacts name a body that has been freed. */
static void leave_neighbours(amble_world *world, const amb_character *character) {
    const amb_fence *fences = character->fences.memory;
    for (int i = 0; i < character->fence_count; i++) forget_touch(world, fences[i].character, character->id);
    for (int i = 0; i < character->touch_count; i++)
        forget_touch(world, character->touches[i].character, character->id);
}

void amb_free_character(amble_world *world, size_t slot) {
    amb_character *character = world->slots.items[slot].character;
    world->slots.items[slot].character = NULL;
    if (slot < world->first_free_slot) world->first_free_slot = slot;
    world->stats.characters--;
    world->crowd.current = false;
    leave_neighbours(world, character);
    amb_stop_ignoring_everywhere(world, character->object);
    world->backend.destroy_body(world->self, character->body);
    amb_nearby_free(&character->nearby, world);
    amb_pool_return(world, character->fences);
    AMB_FREE(&world->memory, character->ignored);
    amb_release(&world->memory, character, sizeof *character);
}

amble_result amb_check_not_held(const amble_world *world, const amb_character *character) {
    if (world->backend.body_is_held && world->backend.body_is_held(world->self, character->body))
        return amb_fail(AMBLE_BUSY, "a joint still holds a character's body; remove the joint first");
    return amb_ok();
}

amble_result amble_character_destroy(amble_world *world, amble_character_id id) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_TRY(amb_check_not_held(world, character));
    character->doomed = true;
    if (world->busy)
        world->doomed_count++;
    else
        amb_free_character(world, (uint32_t)id);
    return amb_ok();
}

amble_result amble_character_set_enabled(amble_world *world, amble_character_id id, bool enabled) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    if (enabled == character->enabled) return amb_ok();
    if (!enabled) AMB_TRY(amb_check_not_held(world, character));
    amb_read_body(world, character);
    character->enabled = enabled;
    character->awake = false;
    character->before = amb_sample_pose(character);
    /* Its ground may move meanwhile, and is not to drag it along afterwards. */
    character->motion.support.object = enabled ? 0 : character->motion.support.object;
    world->crowd.current = false;
    amb_wake(character);
    amb_unsettle(character);
    amb_write_body(world, character);
    world->backend.enable_body(world->self, character->body, enabled);
    return amb_ok();
}

amble_result amble_character_transfer(amble_world *world, amble_character_id id, amble_world *to,
                                      amble_character_id *new_id) {
    amb_character *old, *moved;
    AMB_TRY(amb_find_idle(world, id, &old));
    AMB_REQUIRE_IDLE(to);
    AMB_REQUIRE_SET(new_id);
    AMB_REQUIRE(to != world, "to is the world that the character is in");
    AMB_REQUIRE(to->def.units_per_metre == world->def.units_per_metre, "to has other units_per_metre");
    AMB_TRY(amb_check_not_held(world, old));
    if (old->def.body) {
        if (!to->backend.inherit_body)
            return amb_fail(AMBLE_UNSUPPORTED, "to cannot take over the host's own body");
        AMB_TRY(amb_check_mode(old->input.mode, to->backend.is_action));
    }
    amb_read_body(world, old);
    amb_write_body(world, old);
    amble_character_def def = old->def;
    def.settings = &old->settings;
    def.position = amb_feet(old);
    def.mode = old->input.mode;
    AMB_TRY(enrol(to, &def, def.body ? old->body : NULL, new_id));
    moved = to->slots.items[(uint32_t)*new_id].character;
    amb_take_kick(to, moved); /* the velocity of the host's body, which the motion has already */
    amb_apply_settings(moved, &old->settings);
    moved->input = old->input;
    moved->motion = old->motion;
    moved->motion.support.object = 0;
    moved->before = old->before;
    moved->plan.gravity = old->plan.gravity;
    amb_wake(moved);
    amb_write_body(to, moved);
    amble_character_set_enabled(to, *new_id, old->enabled);
    return amble_character_destroy(world, id);
}
