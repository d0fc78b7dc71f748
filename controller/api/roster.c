/* The calls that make, find and destroy characters. */
#include "controller/api/checks.h"
#include "controller/character/base.h"
#include "controller/character/placement.h"
#include "controller/character/report.h"

enum { max_characters = 1 << 24 };
/* Bullet's btBroadphaseProxy::CharacterFilter. */
enum { character_group = 32 };
/* A capsule must be this many times as wide as its skin. */
static const double least_radius_in_skins = 2;

amble_result amb_find(const amble_world *world, amble_character_id id, amb_character **character) {
    AMB_REQUIRE_SET(world);
    *character = amb_character_by_id(&world->crowd, id);
    return *character ? amb_ok() : amb_fail(AMBLE_STALE_ID, "id names no character in this world");
}

amble_result amb_find_idle(const amble_world *world, amble_character_id id, amb_character **character) {
    AMB_REQUIRE_IDLE(world);
    return amb_find(world, id, character);
}

amble_result amble_character_def_init(amble_character_def *def) {
    AMB_REQUIRE_SIZED(amble_character_def, def);
    const amble_character_def whole = {.facing = {1, 0, 0},
                                       .up = {0, 0, 1},
                                       .up_follows_gravity = true,
                                       .group = character_group,
                                       .mask = -1};
    AMB_WRITE_SIZED(def, &whole);
    return amb_ok();
}

amble_result amb_check_settings(const amble_world *world, const amb_lent_shape *lent,
                                const amble_settings *settings) {
    AMB_TRY(amble_settings_check(settings));
    AMB_REQUIRE(settings->radius >= least_radius_in_skins * world->environment.tolerance.skin,
                "radius must be at least 4 mm; check units_per_metre");
    if (!lent || settings->shape != AMBLE_LENT_SHAPE) return amb_ok();
    AMB_REQUIRE(lent->convex.support,
                "shape is AMBLE_LENT_SHAPE, but none was lent, or only a capsule or a sphere");
    AMB_REQUIRE(settings->radius <= lent->radius, "radius must be at most the one that the lent shape gave");
    return amb_ok();
}

amble_result amb_check_mode(amble_mode mode, bool can_be_dynamic) {
    AMB_REQUIRE((unsigned)mode <= AMBLE_DYNAMIC, "mode is not an amble_mode");
    if (mode == AMBLE_DYNAMIC && !can_be_dynamic) return amb_fail(AMBLE_UNSUPPORTED, AMB_CANNOT_BE_DYNAMIC);
    return amb_ok();
}

static amble_result check_def(const amble_character_def *def) {
    AMB_REQUIRE(is_sane_vec(def->position), "position" AMB_SANE_RULE);
    AMB_REQUIRE_DIRECTION(def->facing, "facing");
    AMB_REQUIRE_DIRECTION(def->up, "up");
    AMB_REQUIRE(def->body || !def->keep_body_shape, "keep_body_shape needs a body");
    return amb_check_mode(def->mode, true);
}

static void enable_body(const amb_character *character) {
    const amb_environment *environment = character->environment;
    if (environment->backend.enable_body)
        environment->backend.enable_body(environment->engine, character->body, character->enabled);
}

/* Makes the body, and takes from it whatever the host's own body or shape decides. */
static amble_result make_body(amble_world *world, amb_body_def *body_def, amble_settings *settings,
                              amb_body **body) {
    const bool is_new = !body_def->lent.convex.support;
    AMB_TRY(world->environment.backend.create_body(world->environment.engine, body_def, body));
    settings->radius = body_def->radius;
    settings->height = body_def->height;
    settings->mass = body_def->mass;
    if (is_new && body_def->lent.convex.support && settings->shape == AMBLE_CAPSULE)
        settings->shape = AMBLE_LENT_SHAPE;
    amble_result result = amb_check_settings(world, &body_def->lent, settings);
    if (result.code == AMBLE_OK) result = amb_check_mode(body_def->def->mode, body_def->can_be_dynamic);
    if (result.code == AMBLE_OK && body_def->def->body && !is_sane_vec(body_def->centre))
        result = amb_fail(AMBLE_INVALID_ARGUMENT, "body has a position that is not finite");
    if (result.code != AMBLE_OK) world->environment.backend.destroy_body(world->environment.engine, *body);
    return result;
}

/* `from`, if not null, has the host's body in another world. */
static amble_result embody(amble_world *world, amb_character *character, const amble_character_def *def,
                           amb_body *from) {
    amble_settings settings = *def->settings;
    vec up = unit_or(def->up, def->up);
    if (!world->busy) amb_begin_backend(world, 0);
    if (def->up_follows_gravity) up = amb_up_against(world->environment.gravity, up);
    amb_body_def body_def = {.def = def,
                             .centre = along(def->position, up, settings.height / 2),
                             .up = up,
                             .radius = settings.radius,
                             .height = settings.height,
                             .mass = settings.mass,
                             .lent = character->config.lent};
    AMB_TRY(from ? world->environment.backend.inherit_body(world->environment.engine, from, &body_def,
                                                           &character->body)
                 : make_body(world, &body_def, &settings, &character->body));
    character->object = body_def.id;
    character->body_memory = body_def.memory;
    character->body_memory_size = body_def.memory_size;
    character->config.can_be_dynamic = body_def.can_be_dynamic;
    character->config.settings = settings;
    character->config.lent = body_def.lent;
    character->saved.motion.up = up;
    character->saved.motion.facing = square_to(def->facing, up);
    character->saved.motion.figure = amb_wanted_figure(character);
    character->saved.motion.height = amb_wanted_height(character);
    amb_apply_settings(character, &settings);
    amb_place(character, def->body ? along(body_def.centre, amb_span(character), -0.5)
                                   : along(def->position, up, settings.radius));
    return amb_ok();
}

/* `old`, if not null, is the character in another world that this takes over from. */
static amble_result add_character(amble_world *world, const amble_character_def *def,
                                  const amb_character *old, amble_character_id *id) {
    AMB_REQUIRE(world->crowd.count < max_characters, "a world holds at most 16777216 characters");
    amb_memory *memory = &world->environment.memory;
    const size_t event_limit = amb_event_limit(world, world->crowd.count + 1);
    bool reserved =
        amb_reserve_slot(&world->crowd) && amb_reserve_events(&world->events, memory, event_limit);
    amb_character *character = reserved ? amb_bin_take(&world->characters, sizeof *character) : NULL;
    if (!character) return amb_no_memory();
    *character = (amb_character){.environment = &world->environment,
                                 .enabled = true,
                                 .config.def = *def,
                                 .saved.input = {.mode = def->mode, .fixed_up = !def->up_follows_gravity}};
    character->config.def.settings = NULL;
    if (old) character->config.lent = old->config.lent;
    amble_result result = embody(world, character, def, old && def->body ? old->body : NULL);
    if (result.code != AMBLE_OK) {
        amb_bin_return(&world->characters, character, sizeof *character);
        return result;
    }
    amb_enrol(&world->crowd, character);
    world->events.limit = event_limit;
    *id = character->id;
    amb_write_body(character);
    enable_body(character);
    return amb_ok();
}

amble_result amble_character_create(amble_world *world, const amble_character_def *def,
                                    amble_character_id *id) {
    AMB_REQUIRE_SET(world);
    AMB_REQUIRE_SET(id);
    AMB_REQUIRE_SIZED(amble_character_def, def);
    amble_character_def whole = amble_default_character_def();
    amble_settings settings = amble_default_settings(world->def.units_per_metre);
    AMB_READ_SIZED(&whole, def);
    AMB_TRY(check_def(&whole));
    if (def->settings) AMB_TRY(amble_settings_check(def->settings));
    if (def->settings) AMB_READ_SIZED(&settings, def->settings);
    whole.settings = &settings;
    if (settings.shape != AMBLE_CAPSULE) AMB_TRY(amb_check_settings(world, NULL, &settings));
    return add_character(world, &whole, NULL, id);
}

amble_result amb_check_switch(const amb_character *character, amble_mode mode) {
    const amb_environment *environment = character->environment;
    if (mode == AMBLE_KINEMATIC && character->saved.input.mode == AMBLE_DYNAMIC &&
        environment->backend.body_must_stay_dynamic &&
        environment->backend.body_must_stay_dynamic(environment->engine, character->body))
        return amb_fail(AMBLE_BUSY,
                        "a multibody's joint cannot hold a kinematic body; remove the joint first");
    return amb_check_mode(mode, character->config.can_be_dynamic);
}

amble_result amb_check_not_held(const amb_character *character) {
    const amb_environment *environment = character->environment;
    if (environment->backend.body_is_held &&
        environment->backend.body_is_held(environment->engine, character->body))
        return amb_fail(AMBLE_BUSY, "a joint still holds a character's body; remove the joint first");
    return amb_ok();
}

amble_result amble_character_destroy(amble_world *world, amble_character_id id) {
    amb_character *character;
    AMB_TRY(amb_find(world, id, &character));
    AMB_TRY(amb_check_not_held(character));
    character->destroy_pending = true;
    if (world->busy)
        world->pending_count++;
    else
        amb_free_character(world, character);
    return amb_ok();
}

amble_result amble_character_set_enabled(amble_world *world, amble_character_id id, bool enabled) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    if (enabled == character->enabled) return amb_ok();
    if (!enabled) AMB_TRY(amb_check_not_held(character));
    amb_read_body(character, false);
    character->enabled = enabled;
    character->cache.previous_pose = amb_sample_pose(character);
    amb_roster_changed(&world->crowd);
    amb_mark_changed(character);
    amb_invalidate_nearby(character);
    if (enabled)
        amb_forget_poses(character);
    else
        amb_report_departure(character, &world->events);
    amb_write_body(character);
    enable_body(character);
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
    AMB_TRY(amb_check_not_held(old));
    if (old->config.def.body) {
        if (!to->environment.backend.inherit_body)
            return amb_fail(AMBLE_UNSUPPORTED, "to cannot take over the host's own body");
        AMB_TRY(amb_check_mode(old->saved.input.mode, to->environment.backend.is_action));
    }
    AMB_TRY(amb_check_settings(to, NULL, &old->config.settings));
    amb_read_body(old, false);
    amb_write_body(old);
    amble_character_def def = old->config.def;
    def.settings = &old->config.settings;
    def.position = amb_feet(old);
    def.mode = old->saved.input.mode;
    amb_stack *stack = old->stack ? amb_allocate(&to->environment.memory, sizeof *stack) : NULL;
    if (old->stack && !stack) return amb_no_memory();
    const amble_result result = add_character(to, &def, old, new_id);
    if (result.code != AMBLE_OK) {
        if (stack) amb_release(&to->environment.memory, stack, sizeof *stack);
        return result;
    }
    moved = amb_character_by_id(&to->crowd, *new_id);
    amb_read_body_velocity(moved); /* the velocity of the host's body, which the motion has already */
    amb_apply_settings(moved, &old->config.settings);
    moved->saved.input = old->saved.input;
    moved->saved.motion = old->saved.motion;
    if (stack) *stack = *old->stack;
    moved->stack = stack;
    moved->saved.motion.added_mode = amb_mode_in_charge(stack);
    amb_forget_object(moved, 0);
    moved->cache.previous_pose = old->cache.previous_pose;
    moved->cache.gravity = old->cache.gravity;
    amb_mark_changed(moved);
    amb_write_body(moved);
    amble_character_set_enabled(to, *new_id, old->enabled);
    return amble_character_destroy(world, id);
}
