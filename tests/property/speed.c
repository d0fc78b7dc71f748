/* No speed from nowhere: it comes from input, gravity, water, a base or something that touched the walker. */
#include "tests/property/laws.h"

/* The documented defaults for water. */
static const double buoyancy = 1.3, drag = 3;

/* A jump may be made faster, to clear the slope that it runs up or the bank that it swims at. */
static double jump_speed(const player *one) {
    if (one->jump == 0 || !one->last.can_jump) return 0;
    if (one->last.submerged == 0) return one->jump;
    const double height = one->settings->height;
    return fmax(one->jump, sqrt(2 * GRAVITY * (2 * height + one->settings->radius)) + drag * height / 2);
}

static double flight_speed(const player *one, double flight) {
    const double rise = one->now.position.z - one->last.position.z;
    /* A slope, a ladder or a stroke turns input into flight. */
    if (stands(&one->last)) flight = stands(&one->now) && one->jump == 0 ? 0 : norm(one->move);
    if (one->last.locomotion != AMBLE_WALKING)
        flight = fmax(flight, fmax(norm(one->move), norm(one->last.wanted_velocity)));
    flight += jump_speed(one);
    if (stands(&one->last) && stands(&one->now)) return flight;
    const double lift = one->last.submerged > 0 ? (buoyancy - 1) * GRAVITY : 0;
    return sqrt(flight * flight + 2 * fmax(-GRAVITY * rise, lift * rise));
}

/* Faces that close at an angle squeeze a walker out faster than they move. */
static double leverage_of(const player *one) {
    const amble_contact *end = one->contacts + one->now.contact_count;
    double most = 1;
    for (const amble_contact *a = one->contacts; a < end; a++)
        for (const amble_contact *b = a + 1; b < end; b++)
            if (inner(a->normal, b->normal) < 0) most = fmax(most, 2 / norm(plus(a->normal, b->normal)));
    return most;
}

/* On the ground it fades as a knock-back does. In the air it is kept. */
static double lent_speed(const play *game, const player *one, const nearby *near, double lent) {
    if (stands(&one->last)) lent = fmax(lent - one->settings->knockback_fade * game->f.tick, 0);
    return fmax(fmax(lent, near->fastest_firm), fmin(lent + near->litter_kick, near->fastest));
}

static bool climbed_too_far(const play *game, const player *one, double speed) {
    const amble_settings *settings = one->settings;
    const double run = speed * game->f.tick, strides = ceil(run / settings->radius * 10 + 1);
    return stands(&one->now) && stands(&one->last) &&
           one->now.position.z - one->last.position.z >
               (settings->step_height + TOUCH) * strides + run + settings->radius;
}

fault check_speed(const play *game, const player *one, const nearby *near, speed_budget *budget) {
    const double rate = game->scene.rate, tolerance = 2 * TOUCH * rate, leverage = leverage_of(one);
    const double lent_before = budget->lent;
    budget->flight = flight_speed(one, budget->flight);
    budget->lent = lent_speed(game, one, near, budget->lent);
    /* A climber leans on the wall as fast as it climbs, and a walker may slip off an edge as fast as it
     * walks. */
    const bool adds_to_input =
        one->now.locomotion == AMBLE_CLIMBING || (stands(&one->last) && stands(&one->now));
    const double most = norm(one->move) + fmax(budget->flight, adds_to_input ? norm(one->move) : 0) +
                        fmax(budget->lent, lent_before) + tolerance;
    const double squeezed = near->fastest > 0 ? near->fastest * fmax(leverage, budget->leverage) : 0;
    budget->leverage = leverage;
    const amble_vec3 moved = minus(one->now.position, one->last.position);
    /* Getting out of a crush takes a move as long as the overlap is deep, but must leave no velocity. */
    const bool moved_too_far = !one->last.crushed && (hypot(moved.x, moved.y) * rate > most + squeezed ||
                                                      climbed_too_far(game, one, most + squeezed));
    return moved_too_far || norm(one->now.velocity) > most + near->fastest_firm + GRAVITY / rate
               ? GAINED_SPEED
               : NO_FAULT;
}
