/* Runs a copy of a character ahead of its world: a tick's stages, without those that touch a body. */
#include "controller/api/ask.h"
#include "controller/character/base.h"
#include "controller/character/coasting.h"
#include "controller/character/conclude.h"
#include "controller/character/gather.h"
#include "controller/character/placement.h"
#include "controller/character/tick.h"
#include "controller/character/velocity.h"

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

static bool move_copy(amb_character *copy) {
    amb_outcome outcome;
    copy->cache.surroundings_changed = true;
    if (!amb_move_and_sense(copy, &copy->environment->scratch, &outcome)) return false;
    amb_conclude(copy, &outcome);
    return true;
}

/* The base is looked for in the character's own copy of its surroundings, so it borrows the scratch one. */
static bool follow_foreseen_base(amb_character *copy) {
    if (!amb_gather_for_attempt(copy, &copy->environment->scratch, 0, NULL)) return false;
    copy->cache.nearby = copy->environment->scratch;
    copy->cache.surroundings_changed = true;
    amb_follow_base(copy);
    copy->cache.nearby.valid = false;
    return true;
}

static bool tick_copy(amb_character *copy, double seconds, double ahead) {
    amb_follow_gravity(copy);
    copy->tick = (amb_scratch){.ahead = ahead};
    if (amb_must_find_ground(copy) && !move_copy(copy)) return false;
    copy->tick.seconds = seconds;
    if (!follow_foreseen_base(copy)) return false;
    amb_decide_velocity(copy);
    return move_copy(copy);
}

static void note_landing(const amb_character *copy, amble_forecast *forecast) {
    for (const amb_event *event = copy->tick.events; event < copy->tick.events + copy->tick.event_count;
         event++) {
        if (event->type != AMBLE_EVENT_LANDED || forecast->landed) continue;
        forecast->landed = true;
        forecast->landing_seconds = copy->tick.ahead;
        forecast->landing_speed = event->value;
        forecast->landing_position = amb_feet(copy);
        forecast->landing_normal = event->normal;
        forecast->landing_object = event->object;
    }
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

    amb_character copy = *character;
    amb_stack stack;
    if (copy.stack) {
        stack = *copy.stack;
        copy.stack = &stack;
        copy.saved.motion.added_mode = amb_mode_in_charge(&stack);
    }
    take_impulses(&copy);
    give_input(&copy, &asked);
    world->busy = world->answering = true;
    amb_begin_backend(world, 0);
    amble_forecast whole = {0};
    bool fed = true;
    while (fed && (double)whole.ticks < ticks && !(whole.landed && asked.stop_on_landing)) {
        fed = tick_copy(&copy, seconds, (double)(whole.ticks + 1) * seconds);
        if (whole.ticks < capacity) path[whole.ticks] = amb_feet(&copy);
        whole.ticks++;
        note_landing(&copy, &whole);
    }
    world->busy = world->answering = false;
    whole.position = amb_feet(&copy);
    whole.velocity = copy.saved.motion.velocity;
    if (fed) AMB_WRITE_SIZED(forecast, &whole);
    return amb_end_questions(world, fed ? amb_ok() : amb_no_memory());
}
