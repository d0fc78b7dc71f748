/* Runs a copy of a character ahead of its world: a tick's stages, without those that touch a body. */
#include "controller/api/ask.h"
#include "controller/character/base.h"
#include "controller/character/coasting.h"
#include "controller/character/conclude.h"
#include "controller/character/describe.h"
#include "controller/character/gather.h"
#include "controller/character/placement.h"
#include "controller/character/tick.h"
#include "controller/character/velocity.h"

/* A copy of scenery reaches this many radii further all round, and ahead by this many seconds of travel, up
 * to this many radii. */
static const double spare_radii = 0.5, lead_seconds = 0.25, most_lead_radii = 8;

static amble_result check_simulation(const amble_simulation *simulation) {
    AMB_REQUIRE(simulation->tick_seconds >= 0 && simulation->tick_seconds <= AMB_LONGEST_TICK_SECONDS,
                "tick_seconds must be a number from 0 to 10");
    AMB_REQUIRE(simulation->seconds >= 0 && is_sane(simulation->seconds),
                "seconds must be a number from 0 to 1e12");
    AMB_REQUIRE(!simulation->position || is_sane_vec(*simulation->position), "position" AMB_SANE_RULE);
    AMB_REQUIRE(!simulation->velocity || is_sane_vec(*simulation->velocity), "velocity" AMB_SANE_RULE);
    AMB_REQUIRE(!simulation->move || is_sane_vec(*simulation->move), "move" AMB_SANE_RULE);
    AMB_REQUIRE(simulation->jump_speed >= 0 && is_sane(simulation->jump_speed),
                "jump_speed must be a number from 0 to 1e12");
    return amb_ok();
}

static void take_impulses(amb_character *copy) {
    const amb_environment *environment = copy->environment;
    if (environment->backend.peek_body)
        amb_take_impulse(copy, environment->backend.peek_body(environment->engine, copy->body));
}

static void give_input(amb_character *copy, const amble_simulation *simulation) {
    if (simulation->position)
        amb_place(copy, along(*simulation->position, copy->saved.motion.up, copy->config.settings.radius));
    if (simulation->velocity) amb_set_velocity(copy, *simulation->velocity);
    if (simulation->move) amb_set_drive(copy, AMB_BY_VELOCITY, *simulation->move, 0, 0);
    if (simulation->jump_speed > 0)
        copy->saved.input.jump = (amb_jump){.queued = true, .amount = simulation->jump_speed};
}

typedef struct simulator {
    amb_character copy;
    bool scenery_only;
    bool has_scenery; /* the scratch copy of the surroundings is this simulation's, and stays true */
} simulator;

/* What the capsule can meet or sense from where it is. */
static amb_aabb reach_of(const amb_character *copy) {
    const amble_settings *settings = &copy->config.settings;
    const amb_aabb bounds = amb_bounds_of(copy);
    const vec up = copy->saved.motion.up,
              below = scale(up, -greater(settings->step_height, settings->ground_range));
    return box_swept(box_swept(box_around(bounds.low, bounds.high, settings->radius / 2), below),
                     scale(up, settings->step_height));
}

/* Scenery does not change, so one copy of it, with room ahead, lasts for many ticks. */
static bool gather_scenery(simulator *run) {
    amb_character *copy = &run->copy;
    amb_nearby *scratch = &copy->environment->scratch;
    const amb_aabb reach = reach_of(copy);
    if (run->has_scenery && box_holds(&scratch->region, &reach)) return true;
    const double radius = copy->config.settings.radius;
    const vec lead = limit_length(scale(copy->saved.motion.velocity, lead_seconds), most_lead_radii * radius);
    const amb_probe wanted = {.out_of_region = true,
                              .needed =
                                  box_swept(box_around(reach.low, reach.high, spare_radii * radius), lead)};
    scratch->region = wanted.needed;
    run->has_scenery = amb_gather_for_attempt(copy, scratch, 1, &wanted);
    return run->has_scenery;
}

static bool move_copy(simulator *run) {
    amb_character *copy = &run->copy;
    amb_nearby *scratch = &copy->environment->scratch;
    amb_outcome outcome;
    copy->cache.surroundings_changed = true;
    const bool moved =
        run->scenery_only && gather_scenery(run) && amb_try_move_and_sense(copy, scratch, &outcome);
    if (!moved && !amb_move_and_sense(copy, scratch, &outcome)) return false;
    amb_conclude(copy, &outcome);
    return true;
}

/* The base is looked for in the character's own copy of its surroundings, so it borrows the scratch one. */
static bool follow_foreseen_base(simulator *run) {
    amb_character *copy = &run->copy;
    if (!(run->scenery_only ? gather_scenery(run)
                            : amb_gather_for_attempt(copy, &copy->environment->scratch, 0, NULL)))
        return false;
    copy->cache.nearby = copy->environment->scratch;
    copy->cache.surroundings_changed = true;
    amb_follow_base(copy);
    if (amb_is_rider(&copy->saved.motion)) amb_follow_bearer(copy);
    copy->cache.nearby.valid = false;
    return true;
}

static bool find_ground(simulator *run, double ahead) {
    amb_follow_gravity(&run->copy);
    run->copy.tick = (amb_scratch){.ahead = run->scenery_only ? 0 : ahead};
    return !amb_must_find_ground(&run->copy) || move_copy(run);
}

static bool finish_tick(simulator *run, double seconds) {
    run->copy.tick.seconds = seconds;
    if (!follow_foreseen_base(run)) return false;
    amb_decide_velocity(&run->copy);
    return move_copy(run);
}

static bool ask_steering(const amb_character *copy, const amble_simulation *simulation,
                         amble_controls *controls) {
    amble_state state;
    amb_describe(copy, &copy->saved.motion, &state);
    state.size = sizeof state;
    return simulation->steer(simulation->steer_user, &state, controls);
}

static amble_result take_controls(amb_character *copy, const amble_controls *controls) {
    AMB_REQUIRE(is_sane_vec(controls->move), "controls->move" AMB_SANE_RULE);
    AMB_REQUIRE(controls->jump_height >= 0 && is_sane(controls->jump_height),
                "controls->jump_height must be a number from 0 to 1e12");
    amb_set_drive(copy, AMB_BY_VELOCITY, controls->move, 0, 0);
    if (controls->jump_height > 0)
        copy->saved.input.jump =
            (amb_jump){.queued = true, .by_height = true, .amount = controls->jump_height};
    return amb_ok();
}

static void gather_nobody(void *crowd, amble_character_id self, amb_aabb region, amb_gather *gather) {
    (void)crowd, (void)self, (void)region, (void)gather;
}

static void note_landing(const amb_character *copy, double seconds, amble_forecast *forecast) {
    for (const amb_event *event = copy->tick.events; event < copy->tick.events + copy->tick.event_count;
         event++) {
        if (event->type != AMBLE_EVENT_LANDED || forecast->landed) continue;
        forecast->landed = true;
        forecast->landing_seconds = seconds;
        forecast->landing_speed = event->value;
        forecast->landing_position = amb_feet(copy);
        forecast->landing_normal = event->normal;
        forecast->landing_object = event->object;
    }
}

static amble_result run_ticks(simulator *run, const amble_simulation *asked, double seconds, double ticks,
                              amble_vec3 *path, size_t capacity, amble_forecast *forecast) {
    while ((double)forecast->ticks < ticks && !(forecast->landed && asked->stop_on_landing)) {
        const double ahead = (double)(forecast->ticks + 1) * seconds;
        if (!find_ground(run, ahead)) return amb_no_memory();
        if (asked->steer) {
            amble_controls controls = {0};
            if (!ask_steering(&run->copy, asked, &controls)) break;
            AMB_TRY(take_controls(&run->copy, &controls));
        }
        if (!finish_tick(run, seconds)) return amb_no_memory();
        if (forecast->ticks < capacity) path[forecast->ticks] = amb_feet(&run->copy);
        forecast->ticks++;
        note_landing(&run->copy, ahead, forecast);
    }
    forecast->position = amb_feet(&run->copy);
    forecast->velocity = run->copy.saved.motion.velocity;
    return amb_ok();
}

amble_result amble_character_simulate(amble_world *world, amble_character_id id,
                                      const amble_simulation *simulation, amble_vec3 *path, size_t capacity,
                                      amble_forecast *forecast) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SIZED(amble_simulation, simulation);
    AMB_REQUIRE_SIZED(amble_forecast, forecast);
    AMB_REQUIRE(path || capacity == 0, "path is null");
    amble_simulation asked = {0};
    AMB_READ_SIZED(&asked, simulation);
    AMB_TRY(check_simulation(&asked));
    const double seconds = asked.tick_seconds > 0 ? asked.tick_seconds : world->environment.seconds,
                 ticks = floor(asked.seconds / seconds + 0.5);
    AMB_REQUIRE(ticks <= AMBLE_MAX_SIMULATED_TICKS, "seconds is more than AMBLE_MAX_SIMULATED_TICKS ticks");

    simulator run = {.copy = *character, .scenery_only = asked.scenery_only};
    amb_character *copy = &run.copy;
    amb_stack stack;
    if (copy->stack) {
        stack = *copy->stack;
        copy->stack = &stack;
        copy->saved.motion.added_mode = amb_mode_in_charge(&stack);
    }
    take_impulses(copy);
    give_input(copy, &asked);
    world->busy = world->answering = true;
    amb_begin_backend(world, 0);
    void (*const gather_characters)(void *, amble_character_id, amb_aabb, amb_gather *) =
        world->environment.gather_characters;
    if (asked.scenery_only) world->environment.gather_characters = gather_nobody;
    amble_forecast whole = {0};
    const amble_result result = run_ticks(&run, &asked, seconds, ticks, path, capacity, &whole);
    world->environment.gather_characters = gather_characters;
    world->busy = world->answering = false;
    if (result.code == AMBLE_OK) AMB_WRITE_SIZED(forecast, &whole);
    return amb_end_questions(world, result);
}
