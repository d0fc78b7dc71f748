#include "addons/navigation/survey/pilot.h"

#include "addons/navigation/survey/checks.h"

/* Under this share of the leg's speed, a character is still. */
static const double still_share = 0.005;
/* Still for this long, it is blocked; or off the ground, where it is also still at the top of a jump, wedged.
 */
static const double blocked_seconds = 0.045, wedged_seconds = 0.5;
/* A stage on the ground may take twice its time at full speed, and this much more to start and stop. */
static const double spare_seconds = 1.5;
/* A swimmer can leap onto a bank once it has swum at it for this long or been stopped by it, with under this
 * share submerged. */
static const double bank_seconds = 0.1, surfaced_share = 0.9;
/* After a flight, a swimmer that is carried down at over this share of the leg's speed is in its plunge. What
 * goes on for longer than this is a current, or its own weight. */
static const double plunge_share = 0.25, longest_plunge_seconds = 0.6;
/* With under this share submerged, a swimmer treads water, and fails to rise for that reason alone. */
static const double treading_share = 0.7;

typedef struct flight {
    amble_pilot *pilot;
    const amble_leg *leg;
    const amble_state *character;
    const amble_settings *settings;
    double seconds;
} flight;

static void begin_stage(amble_pilot *pilot, amble_pilot_stage stage) {
    pilot->stage = stage;
    pilot->stage_seconds = pilot->still_seconds = 0;
}

/* The fastest from which it can go on for a tick, and still stop in that distance. */
static double approach_speed(const flight *now, double distance) {
    const amble_settings *settings = now->settings;
    const bool in_air = !is_supported(now->character);
    const double braking = in_air && settings->air_braking > 0 ? settings->air_braking : settings->braking,
                 seconds = now->seconds;
    if (distance <= 0) return 0;
    const double stopping = braking > 0 ? 2 * distance / braking : 0;
    return amble_min(now->leg->speed, 2 * distance / (seconds + sqrt(seconds * seconds + stopping)));
}

/* A leg is fixed in the world, so on a conveyor the pilot has this to make up for. */
static amble_vec3 drift_of(const flight *now) {
    const amble_state *character = now->character;
    const amble_vec3 drift = amble_flatten(character->ground.velocity, character->up);
    const bool is_resisted = character->ground.state == AMBLE_WALKABLE &&
                             amble_length(drift) <= PILOT_RIDDEN_SHARE * now->leg->speed;
    return is_resisted ? drift : amble_vec(0, 0, 0);
}

/* The input that goes the wanted way in spite of the drift, as fast as the leg's speed allows. */
static amble_vec3 against_drift(const flight *now, amble_vec3 wanted) {
    const amble_vec3 drift = drift_of(now), way = amble_unit(wanted);
    if (amble_length(drift) == 0) return wanted;
    const double fastest = speed_against_drift(now->leg->speed, drift, way);
    return amble_sub(amble_scale(way, amble_min(amble_length(wanted), fastest)), drift);
}

static double rise_to(const flight *now, amble_vec3 point) {
    return amble_dot(amble_sub(point, now->character->position), now->character->up);
}

/* A swimmer holds a depth against its buoyancy. */
static amble_vec3 swim_toward(const flight *now, amble_vec3 point) {
    const double rise = rise_to(now, point);
    return amble_scale(now->character->up, copysign(approach_speed(now, fabs(rise)), rise));
}

static bool is_overdue(const flight *now, double distance) {
    return now->pilot->stage_seconds >
           2 * distance / (now->leg->speed - amble_length(drift_of(now))) + spare_seconds;
}

static bool is_held_up(const flight *now) {
    return now->pilot->still_seconds >= (is_supported(now->character) ? blocked_seconds : wedged_seconds);
}

static bool is_at_bank(const flight *now) {
    return now->character->contact_count > 0 && now->character->submerged < surfaced_share &&
           (now->pilot->stage_seconds >= bank_seconds || is_held_up(now));
}

static bool should_jump(const flight *now, double gone, bool is_at_aim) {
    const amble_state *character = now->character;
    const amble_pilot *pilot = now->pilot;
    if (pilot->jumps >= now->leg->jumps || !character->can_jump || pilot->climbed) return false;
    if (pilot->jumps == 0 && is_swimming(character)) return is_at_bank(now) || is_at_aim;
    if (pilot->jumps == 0) return gone >= now->leg->takeoff || now->leg->takeoff <= 0 || is_held_up(now);
    return !is_supported(character) && amble_dot(character->velocity, character->up) <= 0;
}

static amble_controls go(const flight *now) {
    amble_pilot *pilot = now->pilot;
    const amble_leg *leg = now->leg;
    const amble_state *character = now->character;
    const double arrival = PILOT_ARRIVAL * now->settings->radius;
    const amble_vec3 span = amble_flatten(amble_sub(leg->aim, leg->start), character->up),
                     way = amble_flatten(amble_sub(character->position, leg->start), character->up);
    const double distance = amble_length(span);
    const bool is_dive = distance < arrival;
    const amble_vec3 ahead = is_dive ? amble_vec(0, 0, 0) : amble_unit(span);
    const double gone = amble_dot(way, ahead), left = distance - gone;
    const bool supported = is_supported(character), swimming = is_swimming(character);

    amble_controls controls = {0};
    if (should_jump(now, gone, left <= arrival)) {
        controls.jump_height = leg->jump_height;
        pilot->jumps++;
        pilot->stage_seconds = pilot->still_seconds = 0;
    }
    const bool has_flown = pilot->air_seconds > (pilot->jumps ? 0 : PILOT_BUMP_SECONDS);
    const bool is_there =
        is_dive ? fabs(rise_to(now, leg->aim)) <= PILOT_HEIGHT_ARRIVAL * now->settings->radius ||
                      character->submerged == 0
                : left <= arrival && pilot->jumps == 0;
    const bool is_astray = amble_length(amble_along(way, ahead, -gone)) > distance + now->settings->radius;
    const bool is_over = has_flown || pilot->climbed || is_there || is_astray ||
                         is_overdue(now, amble_length(amble_sub(leg->aim, leg->start)));
    if (controls.jump_height == 0 && (is_held_up(now) || (supported && is_over))) {
        begin_stage(pilot,
                    character->locomotion == AMBLE_CLIMBING ? AMBLE_PILOT_FAILED : AMBLE_PILOT_STOPPING);
        return controls;
    }
    /* On a ladder, the same input goes on to its end. */
    controls.move =
        amble_scale(ahead, leg->runs_on || pilot->climbed ? leg->speed : approach_speed(now, left));
    if (swimming && pilot->jumps == 0 && leg->jumps > 0)
        controls.move = amble_along(controls.move, character->up, leg->speed);
    else if ((swimming || is_dive) && pilot->jumps == 0)
        controls.move = amble_add(controls.move, swim_toward(now, leg->aim));
    return controls;
}

static bool has_halted(const flight *now) {
    const amble_state *character = now->character;
    const double speed =
        amble_length(amble_flatten(amble_add(character->own_velocity, drift_of(now)), character->up));
    /* A current never lets a swimmer be still. To wait for that would carry it off, and back to the surface.
     */
    const double braking = now->settings->braking;
    const bool has_braked = now->pilot->stage_seconds > (braking > 0 ? now->leg->speed / braking : 0);
    return speed < still_share * now->leg->speed || is_overdue(now, 0) ||
           (is_swimming(character) && has_braked);
}

static void stop(const flight *now) {
    const amble_state *character = now->character;
    if (character->locomotion == AMBLE_CLIMBING)
        begin_stage(now->pilot, AMBLE_PILOT_GOING);
    else if (is_supported(character) ? has_halted(now) : is_held_up(now))
        begin_stage(now->pilot, AMBLE_PILOT_SETTLING);
}

/* One that was let go in its plunge would sink on past the end of the leg. */
static bool is_plunging(const flight *now) {
    const amble_state *character = now->character;
    const double sinking =
        amble_dot(amble_sub(character->wanted_velocity, character->velocity), character->up);
    return is_swimming(character) && character->submerged > treading_share && now->pilot->air_seconds > 0 &&
           sinking > plunge_share * now->leg->speed && now->pilot->stage_seconds < longest_plunge_seconds;
}

static amble_controls settle(const flight *now) {
    const amble_state *character = now->character;
    const amble_vec3 end = now->leg->end,
                     way = amble_flatten(amble_sub(end, character->position), character->up);
    const double radius = now->settings->radius, left = amble_length(way);
    /* It was given no input on the tick that began this stage, and one long tick is enough to seem blocked.
     */
    const bool is_blocked = is_held_up(now) && now->pilot->stage_seconds > 1.5 * now->seconds;
    amble_controls controls = {0};
    const bool is_there =
        left <= PILOT_ARRIVAL * radius && fabs(rise_to(now, end)) <= PILOT_HEIGHT_ARRIVAL * radius;
    if (is_there && !is_plunging(now)) {
        begin_stage(now->pilot, AMBLE_PILOT_ARRIVED);
    } else if (!is_there && (!is_supported(character) || is_blocked || is_overdue(now, radius))) {
        begin_stage(now->pilot, AMBLE_PILOT_FAILED);
    } else {
        controls.move = amble_scale(amble_unit(way), approach_speed(now, left));
        if (is_swimming(character)) controls.move = amble_add(controls.move, swim_toward(now, end));
    }
    return controls;
}

static void observe(const flight *now) {
    amble_pilot *pilot = now->pilot;
    const amble_state *character = now->character;
    const double moved = amble_length(amble_sub(character->position, pilot->last_position));
    const bool is_still = pilot->seconds > 0 && moved < still_share * now->leg->speed * now->seconds;
    pilot->still_seconds = is_still ? pilot->still_seconds + now->seconds : 0;
    pilot->last_position = character->position;
    pilot->climbed |= character->locomotion == AMBLE_CLIMBING;
    pilot->swam |= is_swimming(character);
    if (!is_supported(character)) pilot->air_seconds += now->seconds;
    if (pilot->air_seconds > PILOT_LONGEST_SECONDS) begin_stage(pilot, AMBLE_PILOT_FAILED);
}

amble_controls amb_pilot_steer(amble_pilot *pilot, const amble_leg *leg, const amble_state *character,
                               const amble_settings *settings, double seconds) {
    const flight now = {pilot, leg, character, settings, seconds};
    amble_controls controls = {0};
    if (pilot->stage >= AMBLE_PILOT_ARRIVED) return controls;
    observe(&now);
    if (pilot->stage == AMBLE_PILOT_SETTLING) controls = settle(&now);
    if (pilot->stage == AMBLE_PILOT_GOING) controls = go(&now);
    if (pilot->stage == AMBLE_PILOT_STOPPING) stop(&now);
    controls.move = against_drift(&now, controls.move);
    pilot->seconds += seconds;
    pilot->stage_seconds += seconds;
    return controls;
}

amble_result amble_pilot_steer(amble_pilot *pilot, const amble_leg *leg, const amble_state *character,
                               const amble_settings *settings, double seconds, amble_controls *controls) {
    SURVEY_REQUIRE_SIZED(pilot);
    SURVEY_REQUIRE_SIZED(leg);
    SURVEY_REQUIRE(character && character->size > offsetof(amble_state, own_velocity),
                   "character is null, or its size is not set");
    SURVEY_REQUIRE(settings && settings->size > offsetof(amble_settings, air_braking),
                   "settings is null, or its size is not set");
    SURVEY_REQUIRE_SET(controls);
    SURVEY_REQUIRE(seconds > 0 && seconds <= 10, "seconds must be above 0, and at most 10");
    SURVEY_REQUIRE(leg->speed > 0 && leg->speed <= AMBLE_MAX_MAGNITUDE,
                   "leg->speed must be above 0, and at most 1e12");
    SURVEY_REQUIRE_POINT(leg->start, "leg->start");
    SURVEY_REQUIRE_POINT(leg->aim, "leg->aim");
    SURVEY_REQUIRE_POINT(leg->end, "leg->end");
    *controls = amb_pilot_steer(pilot, leg, character, settings, seconds);
    return SURVEY_OK;
}
