/* No stop without a cause, and no move without one. */
#include "tests/property/laws.h"

static const double longest_settling_seconds = 0.25, longest_detour_seconds = 1;
/* A walker that tries every way gets this far, at a scale of one. */
static const double least_escape = 0.05;
/* A fast walker may be stopped early in a tick and be clear by its end, but not tick after tick. */
enum { most_stalled_ticks = 2 };

/* Anything overhead, and whatever faces the walker, unless that is the walkable ground that it stands on. */
static bool reports_blocker(const player *one) {
    const double at_limit = cos_deg(one->settings->slope_limit - 1);
    for (const amble_contact *contact = one->contacts; contact < one->contacts + one->now.contact_count;
         contact++) {
        const bool underfoot =
            contact->normal.z > at_limit && apart(contact->normal, one->now.ground.normal) < 1e-6;
        if (contact->normal.z < 0 || (!underfoot && inner(contact->normal, one->move) < 0)) return true;
    }
    return false;
}

/* The steepest walkable ground explains a level speed down to the cosine of its slope. A base or a knock-back
 * may take off as much speed as it has. */
static bool is_stalled(const play *game, const player *one, const speed_budget *budget) {
    if (!stands(&one->now) || !stands(&one->last)) return false;
    const double expected =
        (norm(one->move) * cos_deg(one->settings->slope_limit) - budget->lent) * game->f.tick;
    return apart(one->now.position, one->last.position) < expected / 2 && !reports_blocker(one);
}

/* Walls alone never trap a walker, as it can leave the way that it came. Anything else may close behind it.
 */
static bool may_be_trapped(const play *game, const player *one, const nearby *near) {
    for (uint32_t i = 0; i < one->now.contact_count; i++) {
        const thing *it = thing_of(game, one->contacts[i].object);
        if (!it || !is_wall(it)) return true;
    }
    return near->company;
}

static bool is_stuck(const play *game, const player *one, const nearby *near, progress *kept) {
    if (game->tick <= (int)(ROAM_SECONDS * game->scene.rate)) {
        kept->escape_start = one->now.position;
        return false;
    }
    kept->escaped = kept->escaped || may_be_trapped(game, one, near) ||
                    apart(one->now.position, kept->escape_start) >= least_escape * game->scene.scale;
    return game->tick == ticks_of(&game->scene) && !kept->escaped;
}

fault check_progress(const play *game, const player *one, const nearby *near, const speed_budget *budget,
                     progress *kept) {
    kept->company_ticks -= kept->company_ticks > 0;
    if (near->company) kept->company_ticks = ticks_in(&game->f, longest_detour_seconds);
    const bool alone = kept->company_ticks == 0;
    if (one->cued) kept->stalled_ticks = 0;
    kept->stalled_ticks = alone && is_stalled(game, one, budget) ? kept->stalled_ticks + 1 : 0;
    const bool idle = alone && norm(one->move) == 0 && stands(&one->now) && one->jump == 0 &&
                      budget->lent == 0 && near->fastest == 0;
    kept->idle_ticks = idle ? kept->idle_ticks + 1 : 0;

    if (is_stuck(game, one, near, kept)) return WAS_STUCK;
    if (kept->stalled_ticks > most_stalled_ticks) return STALLED;
    if (kept->idle_ticks > ticks_in(&game->f, longest_settling_seconds) &&
        apart(one->now.position, one->last.position) > STILL)
        return MOVED_AT_REST;
    return NO_FAULT;
}
