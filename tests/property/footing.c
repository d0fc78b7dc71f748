/* A fall ends in a landing, a jump leaves the ground, and the ground that is reported is there. */
#include "tests/property/laws.h"

static const double longest_hang_seconds = 0.5;
enum { most_flickers = 5 }; /* on the spot, under one input */
enum { longest_flicker_ticks = 2, most_skimming_ticks = 2 };

static bool is_falling(const amble_state *state) {
    return !stands(state) && state->locomotion == AMBLE_WALKING;
}

/* Whether it is coming down, and touches walkable ground, yet has not landed. */
static bool skims_ground(const play *game, const player *one, const nearby *near) {
    if (!is_falling(&one->now) || one->now.velocity.z >= -near->fastest) return false;
    for (const amble_contact *contact = one->contacts; contact < one->contacts + one->now.contact_count;
         contact++)
        if (thing_of(game, contact->object) && contact->distance < DEEPEST / 10 &&
            contact->normal.z > cos_deg(one->settings->slope_limit - 1))
            return true;
    return false;
}

/* Whether a jump with room to rise has ended its first tick on the face that it left. */
static bool jump_failed(const play *game, const player *one, const nearby *near) {
    const amble_state *last = &one->last, *now = &one->now;
    if (one->jump < 2 * GRAVITY * game->f.tick + near->fastest || !stands(last) || !stands(now) ||
        near->company)
        return false;
    if (last->ground.object != now->ground.object || apart(last->ground.normal, now->ground.normal) > 1e-6)
        return false;
    const double radius = one->settings->radius;
    /* A run that leaves the neighbourhood may have met anything on its way. */
    const double reach =
        (one->jump + norm(one->move)) * game->f.tick + TOUCH + (girth_of(one->settings) - radius);
    const amble_vec3 head = plus(last->position, xyz(0, 0, one->settings->height - radius));
    for (int i = 0; i < game->scene.thing_count; i++) {
        const thing *it = &game->scene.things[i];
        if (is_solid(it) && game->bodies[i] != last->ground.object &&
            distance_to(it, plus(last->position, xyz(0, 0, radius)), head, 2 * (radius + reach)) <
                radius + reach)
            return false;
    }
    return true;
}

static bool stands_on_nothing(const play *game, const player *one, const nearby *near) {
    const amble_settings *settings = one->settings;
    if (!stands(&one->now) || !thing_of(game, one->now.ground.object)) return false;
    return near->solid_gap > TOUCH + (settings->flat_foot ? settings->radius + settings->step_height : 0);
}

fault check_footing(const play *game, const player *one, const nearby *near, footing *kept) {
    const amble_state *now = &one->now;
    const double moved = apart(now->position, one->last.position);
    if (one->cued) kept->flickers = 0;
    kept->flickers += stands(now) && kept->air_ticks > 0 && kept->air_ticks <= longest_flicker_ticks &&
                      moved < one->settings->radius / 4;
    kept->air_ticks = is_falling(now) ? kept->air_ticks + 1 : 0;
    kept->hanging_ticks =
        is_falling(now) && now->submerged == 0 && moved < STILL ? kept->hanging_ticks + 1 : 0;
    kept->skimming_ticks = skims_ground(game, one, near) ? kept->skimming_ticks + 1 : 0;

    if (stands_on_nothing(game, one, near)) return STOOD_ON_NOTHING;
    if (kept->skimming_ticks > most_skimming_ticks) return DID_NOT_LAND;
    if (jump_failed(game, one, near)) return DID_NOT_JUMP;
    if (kept->hanging_ticks > ticks_in(&game->f, longest_hang_seconds) && now->contact_count < 2) return HUNG;
    return kept->flickers > most_flickers ? FLICKERED : NO_FAULT;
}
