#include "amble/moves/ledge_hang.h"

#include "ledges.h"

/* After a catch, the character sinks to the length of its arms at this many metres a second. */
static const double settling_speed = 2;
/* Input within this cosine of straight at the ledge climbs. Less only shimmies. */
static const double climbing_cosine = 0.5;

typedef struct hang_state {
    ledge ledge;
    double
        seconds; /* hanging, for which input has been toward the ledge; otherwise, until it may catch one */
    uint16_t found; /* the ledge is there, and is its base */
    uint16_t climbing;
    uint16_t goes_on[2]; /* to the right and to the left */
} hang_state;

static double hand_height(const amble_tick *tick) {
    const amble_ledge_hang_def *def = tick->parameters;
    return tick->character->height + def->reach;
}

static amble_vec3 leftward(const amble_tick *tick, const ledge *it) {
    return amble_cross(tick->character->up, it->inward);
}

/* It catches a ledge that would be above its shoulders after this tick. Any later, and input would take it
 * under a thin one. */
static bool hang_applies(const amble_tick *tick, amble_vec3 asked) {
    const amble_state *character = tick->character;
    const hang_state *hang = tick->state;
    if (!hang->found) return false;
    if (tick->active) return keeps_grip(tick, &hang->ledge, asked);
    const amble_vec3 coming = amble_along(relative_velocity(character), tick->gravity, tick->seconds / 2);
    const double drop = -amble_dot(coming, character->up) * tick->seconds;
    return is_toward(character, asked, hang->ledge.inward) && drop > 0 &&
           hang->ledge.rise + drop >= character->height - tick->settings->radius;
}

static void let_go(const amble_tick *tick, amble_velocity_parts *velocity) {
    hang_state *hang = tick->state;
    *hang = (hang_state){.seconds = LEDGE_PAUSE};
    velocity->own = amble_vec(0, 0, 0);
}

static amble_vec3 jump_from_ledge(const amble_tick *tick, amble_vec3 velocity) {
    hang_state *hang = tick->state;
    hang->found = false;
    return velocity;
}

static amble_vec3 steer_by_hands(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own) {
    const amble_ledge_hang_def *def = tick->parameters;
    const hang_state *hang = tick->state;
    const ledge *it = &hang->ledge;
    if (hang->climbing) return *own = climb_velocity(tick, it, def->climb_speed);
    const double metre = tick->units_per_metre, most = amble_max(settling_speed * metre, def->shimmy_speed),
                 sideways = within(amble_dot(wanted, leftward(tick, it)), def->shimmy_speed),
                 gap = it->ahead - core_reach(tick, it->inward) - rounding_of(tick) - LEDGE_CLEARANCE * metre;
    *own = amble_scale(leftward(tick, it), hang->goes_on[sideways > 0] ? sideways : 0);
    *own =
        amble_along(*own, tick->character->up, within((it->rise - hand_height(tick)) / tick->seconds, most));
    return *own = amble_along(*own, it->inward, within(gap / tick->seconds, most));
}

static void move_by_hands(const amble_tick *tick, amble_mover *mover) {
    hang_state *hang = tick->state;
    if (!move_by_ledge(tick, mover, &hang->ledge) && hang->climbing) hang->found = false;
}

/* Nobody hangs from a ledge that they could stand under. */
static bool dangles(const amble_tick *tick, amble_mover *mover, const ledge *it) {
    AMBLE_SIZED(amble_contact, below);
    const double drop = amble_max(hand_height(tick) - it->rise, 0) + LEDGE_CLEARANCE * tick->units_per_metre;
    return !amble_mover_sweep(mover, tick->character->position, amble_scale(tick->character->up, -drop),
                              &below) ||
           !below.walkable;
}

/* Feels for the top on either side, as far off as a hand is or a tick's shimmy goes. */
static void feel_along(const amble_tick *tick, amble_mover *mover, hang_state *hang) {
    const amble_ledge_hang_def *def = tick->parameters;
    const double span = amble_max(tick->settings->radius / 2, 2 * def->shimmy_speed * tick->seconds);
    amble_state shifted = *tick->character;
    amble_tick there = *tick;
    there.character = &shifted;
    for (int left = 0; left < 2; left++) {
        ledge it = hang->ledge;
        amble_contact top;
        shifted.position = amble_along(tick->character->position, leftward(tick, &it), left ? span : -span);
        hang->goes_on[left] = find_top(&there, mover, it.rise - span, it.rise + span, &it, &top);
    }
}

static void keep_hold(const amble_tick *tick, amble_mover *mover, hang_state *hang) {
    const amble_ledge_hang_def *def = tick->parameters;
    hang->found = hang->found && follow_ledge(tick, mover, &hang->ledge) &&
                  (hang->climbing ? !has_climbed(tick, &hang->ledge) : dangles(tick, mover, &hang->ledge));
    if (!hang->found || hang->climbing) return;
    feel_along(tick, mover, hang);
    const bool pulls =
        amble_dot(amble_unit(tick->character->wanted_velocity), hang->ledge.inward) > climbing_cosine;
    hang->seconds = pulls ? amble_min(hang->seconds + tick->seconds, def->climb_delay) : 0;
    hang->climbing = pulls && def->climb_speed > 0 &&
                     hang->seconds >= def->climb_delay - MOVE_TIME_ROUNDING &&
                     has_room(tick, mover, &hang->ledge);
}

static void look_for_ledge(const amble_tick *tick, amble_mover *mover) {
    hang_state *hang = tick->state;
    if (tick->active) {
        keep_hold(tick, mover, hang);
        return;
    }
    *hang = (hang_state){.seconds = amble_max(hang->seconds - tick->seconds, 0)};
    if (hang->seconds <= MOVE_TIME_ROUNDING && is_in_air(tick->character))
        hang->found = find_ledge(tick, mover, hand_height(tick), dangles, &hang->ledge);
}

amble_result amble_ledge_hang_def_init(amble_ledge_hang_def *def, double units_per_metre) {
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_UNITS(units_per_metre);
    *def = (amble_ledge_hang_def){.size = sizeof *def,
                                  .reach = 0.1 * units_per_metre,
                                  .shimmy_speed = 1.5 * units_per_metre,
                                  .climb_speed = 3 * units_per_metre,
                                  .climb_delay = 0.4};
    return MOVE_OK;
}

amble_result amble_ledge_hang_add(amble_world *world, amble_character_id id,
                                  const amble_ledge_hang_def *def) {
    static const amble_movement hanging = {.size = sizeof hanging,
                                           .name = AMBLE_LEDGE_HANG,
                                           .state_size = sizeof(hang_state),
                                           .can_jump = true,
                                           .interruptible = true,
                                           .locomotion = AMBLE_CLIMBING,
                                           .applies = hang_applies,
                                           .enter = come_to_rest,
                                           .leave = let_go,
                                           .jump = jump_from_ledge,
                                           .steer = steer_by_hands,
                                           .move = move_by_hands,
                                           .sense = look_for_ledge};
    MOVE_REQUIRE_DEF(def);
    MOVE_REQUIRE_RANGE(def, reach, 0, 1e6);
    MOVE_REQUIRE_RANGE(def, shimmy_speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, climb_speed, 0, 1e9);
    MOVE_REQUIRE_RANGE(def, climb_delay, 0, 3600);
    return amble_character_add_movement(world, id, &hanging, def, sizeof *def);
}

amble_result amble_ledge_hang_release(amble_world *world, amble_character_id id) {
    hang_state hang;
    bool hanging;
    MOVE_TRY(amble_character_get_movement(world, id, AMBLE_LEDGE_HANG, &hanging, &hang, sizeof hang));
    if (!hanging) return MOVE_OK;
    hang.found = false;
    return amble_character_set_movement_state(world, id, AMBLE_LEDGE_HANG, &hang, sizeof hang);
}
