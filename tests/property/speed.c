/* No speed from nowhere: it comes from input, gravity, water, a base or something that touched the walker. */
#include "tests/property/laws.h"

/* The documented defaults for water. */
static const double buoyancy = 1.3, drag = 3;

/* A jump may be made faster, to clear the slope that it runs up or the bank that it swims at. */
static double jump_speed(const play *game, const player *one) {
    const bool just_placed = game->tick == 1; /* it has yet to find its ground */
    if (one->jump == 0 || !(one->last.can_jump || just_placed)) return 0;
    if (one->last.submerged == 0) return one->jump;
    const double height = one->settings->height;
    return fmax(one->jump, sqrt(2 * GRAVITY * (2 * height + one->settings->radius)) + drag * height / 2);
}

static double flight_speed(const play *game, const player *one, double flight) {
    const double rise = one->now.position.z - one->last.position.z;
    /* A slope, a ladder or a stroke turns input into flight. */
    if (stands(&one->last)) flight = stands(&one->now) && one->jump == 0 ? 0 : norm(one->move);
    if (one->last.locomotion != AMBLE_WALKING)
        flight = fmax(flight, fmax(norm(one->move), norm(one->last.wanted_velocity)));
    flight += jump_speed(game, one);
    if (stands(&one->last) && stands(&one->now)) return flight;
    const double lift = one->last.submerged > 0 ? (buoyancy - 1) * GRAVITY : 0;
    return sqrt(flight * flight + 2 * fmax(-GRAVITY * rise, lift * rise));
}

/* The way out from a thing, by differences. */
static amble_vec3 normal_of(const thing *it, const player *one, amble_vec3 feet) {
    const double gap = gap_to(it, one, &one->last, feet, INFINITY), step = DEEPEST;
    return unit(xyz(gap_to(it, one, &one->last, plus(feet, xyz(step, 0, 0)), INFINITY) - gap,
                    gap_to(it, one, &one->last, plus(feet, xyz(0, step, 0)), INFINITY) - gap,
                    gap_to(it, one, &one->last, plus(feet, xyz(0, 0, step)), INFINITY) - gap));
}

/* Faces that close at an angle squeeze a walker out faster than they move. It may be clear of them by the end
 * of the tick, so those that it began at count too. */
static double leverage_of(const play *game, const player *one) {
    amble_vec3 normals[MAX_THINGS + MAX_CONTACTS];
    uint32_t count = 0;
    for (; count < one->now.contact_count; count++) normals[count] = one->contacts[count].normal;
    for (const thing *it = game->scene.things; it < game->scene.things + game->scene.thing_count; it++)
        if (is_solid(it) && gap_to(it, one, &one->last, one->last.position, 2 * TOUCH) < TOUCH)
            normals[count++] = normal_of(it, one, one->last.position);
    double most = 1;
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b < a; b++)
            if (inner(normals[a], normals[b]) < 0) most = fmax(most, 2 / norm(plus(normals[a], normals[b])));
    return most;
}

/* On the ground it fades as a knock-back does. In the air it is kept. */
static double lent_speed(const play *game, const player *one, const nearby *near, double lent) {
    if (stands(&one->last)) lent = fmax(lent - one->settings->knockback_fade * game->f.tick, 0);
    return fmax(fmax(lent, near->fastest_firm), fmin(lent + near->litter_kick, near->fastest));
}

static bool moved_faster(const play *game, const player *one, double speed) {
    const amble_settings *settings = one->settings;
    const amble_vec3 moved = minus(one->now.position, one->last.position);
    const double run = speed * game->f.tick, strides = ceil(run / settings->radius * 10 + 1);
    return hypot(moved.x, moved.y) > run ||
           (stands(&one->now) && stands(&one->last) &&
            moved.z > (settings->step_height + TOUCH) * strides + run + settings->radius);
}

fault check_speed(const play *game, const player *one, const nearby *near, speed_budget *budget) {
    const double rate = game->scene.rate, tolerance = 2 * TOUCH * rate, lent_before = budget->lent,
                 input = norm(one->move);
    budget->flight = flight_speed(game, one, budget->flight);
    budget->lent = lent_speed(game, one, near, budget->lent);
    /* Glancing off a loose body turns a fall into a knock-back, which outlasts the landing. */
    if (near->loose && !stands(&one->last)) budget->glance = budget->flight;
    if (!stands(&one->last) && stands(&one->now)) budget->lent = fmax(budget->lent, budget->glance);
    if (stands(&one->now)) budget->glance = 0;
    /* A climber leans on the wall as fast as it climbs, and a walker may slip off an edge as fast as it
     * walks. */
    const bool doubles = one->now.locomotion == AMBLE_CLIMBING || stands(&one->now);
    const double most =
        input + fmax(budget->flight, doubles ? input : 0) + fmax(budget->lent, lent_before) + tolerance;
    /* The velocity is that of the tick's end, when a base or a blow may just have been added. */
    if (norm(one->now.velocity) > most + near->fastest_firm + GRAVITY / rate) return GAINED_SPEED;
    /* Getting out of a crush takes a move as long as the overlap is deep. */
    if (one->last.crushed || !moved_faster(game, one, most)) return NO_FAULT;
    return near->fastest == 0 || moved_faster(game, one, most + near->fastest * leverage_of(game, one))
               ? GAINED_SPEED
               : NO_FAULT;
}
