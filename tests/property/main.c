/* In random rooms, nothing tunnels, sinks, gains speed from nowhere, stalls without a cause or gets stuck.
 * `test_property FIRST COUNT` runs other seeds. A failure prints a scene that reproduces it. */
#include "tests/property/clutter.h"

#include <stdlib.h>

static const double deepest = 0.001;
static const double longest_hang_seconds = 0.5, longest_settling_seconds = 0.25, longest_detour_seconds = 1;
enum { most_flickers = 5 }; /* on the spot, under one input */
/* A fast walker may be stopped early in a tick and be clear by its end, but not tick after tick. */
enum { most_stalled_ticks = 2 };

typedef struct record {
    actor who;
    int next_cue, hanging_ticks, air_ticks, flickers, stalled_ticks, idle_ticks;
    int company_ticks; /* for which it may still be moved by another walker, or be giving way to one */
    amble_vec3 move;
    amble_state last;
    double wanted, energy; /* per kilogram, since it was last on the ground */
    amble_vec3 escape_start;
    double escape_distance;
} record;

typedef struct seeds {
    uint64_t first, count;
} seeds;

static void give_cues(const walker *script, record *kept, int tick) {
    for (; kept->next_cue < script->cue_count && script->cues[kept->next_cue].tick <= tick;
         kept->next_cue++) {
        const cue *next = &script->cues[kept->next_cue];
        CHECK_OK(amble_character_set_mode(kept->who.world, kept->who.id, next->mode));
        walk(kept->who, next->move.x, next->move.y);
        kept->move = next->move;
        kept->wanted = norm(next->move);
        kept->flickers = kept->stalled_ticks = 0;
        if (next->jump > 0) queue_jump(kept->who, next->jump);
    }
}

static double gap_to_fixed(const room *drawn, const amble_settings *settings, amble_vec3 feet) {
    double radius = settings->radius;
    return clearance(drawn, plus(feet, xyz(0, 0, radius)), plus(feet, xyz(0, 0, settings->height - radius)),
                     3 * radius) -
           radius;
}

/* Beyond its input, a walker has only what a jump, a launch off a slope and gravity have given it. */
static bool has_gained_speed(const room *drawn, const walker *script, record *kept, const amble_state *now) {
    const double fastest_jump = 7 * sqrt(drawn->scale), tolerance = 2 * TOUCH * drawn->rate;
    double height = kept->last.position.z;
    /* It may have been put on ground, and have jumped in its first tick. */
    if (kept->last.ground.state == AMBLE_WALKABLE || kept->energy == 0)
        kept->energy = GRAVITY * height + pow(fastest_jump + kept->wanted, 2) / 2;
    kept->energy += GRAVITY * fmax(now->position.z - height, 0); /* input may carry it up walkable ground */
    double own = sqrt(2 * fmax(kept->energy - GRAVITY * fmin(height, now->position.z), 0));
    if (kept->last.ground.state == AMBLE_WALKABLE && now->ground.state == AMBLE_WALKABLE)
        own = kept->wanted; /* slipping off an edge */
    amble_vec3 moved = minus(now->position, kept->last.position);
    return hypot(moved.x, moved.y) * drawn->rate > kept->wanted + own + tolerance ||
           norm(now->velocity) > kept->wanted + own + GRAVITY / drawn->rate + tolerance ||
           (now->ground.state == AMBLE_WALKABLE && kept->last.ground.state == AMBLE_WALKABLE &&
            moved.z > (script->settings.step_height + TOUCH) *
                              ceil(kept->wanted / drawn->rate / script->settings.radius * 10 + 1) +
                          kept->wanted / drawn->rate + script->settings.radius);
}

/* Anything overhead, and whatever faces the walker, unless that is the walkable ground that it stands on. */
static bool reports_blocker(const walker *script, const record *kept, const amble_state *now) {
    const double at_limit = cos_deg(script->settings.slope_limit - 1);
    for (uint32_t i = 0; i < now->contact_count; i++) {
        amble_contact contact = {.size = sizeof contact};
        CHECK_OK(amble_character_get_contact(kept->who.world, kept->who.id, i, &contact));
        bool underfoot = contact.normal.z > at_limit && apart(contact.normal, now->ground.normal) < 1e-6;
        if (contact.normal.z < 0 || (!underfoot && inner(contact.normal, kept->move) < 0)) return true;
    }
    return false;
}

/* The steepest walkable ground explains a level speed down to the cosine of its slope. */
static bool is_stalled(const room *drawn, const walker *script, const record *kept, const amble_state *now) {
    double expected = kept->wanted * cos_deg(script->settings.slope_limit) / drawn->rate;
    return now->ground.state == AMBLE_WALKABLE && kept->last.ground.state == AMBLE_WALKABLE &&
           apart(now->position, kept->last.position) < expected / 2 && kept->company_ticks == 0 &&
           !reports_blocker(script, kept, now);
}

static const char *fault_in_tick(const room *drawn, const walker *script, record *kept, int tick) {
    const amble_settings *settings = &script->settings;
    amble_state now = state_of(kept->who);
    amble_vec3 half = xyz(0, 0, settings->height / 2), feet = now.position;
    double gap = gap_to_fixed(drawn, settings, feet), moved = apart(feet, kept->last.position),
           wall = 6 * drawn->scale;
    bool on_character = now.ground.state == AMBLE_WALKABLE && now.ground.object == 0;
    bool hanging = now.ground.state != AMBLE_WALKABLE && moved < deepest / 100;
    kept->flickers += now.ground.state == AMBLE_WALKABLE && kept->air_ticks > 0 && kept->air_ticks <= 2 &&
                      moved < settings->radius / 4;
    kept->air_ticks = now.ground.state == AMBLE_WALKABLE ? 0 : kept->air_ticks + 1;
    kept->hanging_ticks = hanging ? kept->hanging_ticks + 1 : 0;
    kept->stalled_ticks = is_stalled(drawn, script, kept, &now) ? kept->stalled_ticks + 1 : 0;
    bool idle = kept->wanted == 0 && now.ground.state == AMBLE_WALKABLE && kept->company_ticks == 0;
    kept->idle_ticks = idle ? kept->idle_ticks + 1 : 0;
    if (tick <= (int)(ROAM_SECONDS * drawn->rate)) kept->escape_start = feet;
    kept->escape_distance = fmax(kept->escape_distance, apart(feet, kept->escape_start));

    const char *fault = NULL;
    if (!(fabs(feet.x) < wall && fabs(feet.y) < wall && feet.z > -deepest)) fault = "left the room";
    /* A longer move may slide round a corner that its straight line cuts. */
    else if (moved < 2 * settings->radius &&
             clearance(drawn, plus(kept->last.position, half), plus(feet, half), deepest) < deepest / 10)
        fault = "went through a surface";
    else if (gap < -deepest)
        fault = "sank";
    else if (drawn->lively)
        fault = NULL;
    else if (has_gained_speed(drawn, script, kept, &now))
        fault = "gained speed";
    else if (now.ground.state == AMBLE_WALKABLE && !on_character &&
             gap > (settings->flat_foot ? settings->radius + settings->step_height : TOUCH))
        fault = "stood on nothing";
    else if (kept->hanging_ticks > longest_hang_seconds * drawn->rate && now.contact_count < 2)
        fault = "hung in the air";
    else if (kept->flickers > most_flickers)
        fault = "kept losing the ground";
    else if (kept->stalled_ticks > most_stalled_ticks)
        fault = "stalled with nothing in its way";
    else if (kept->idle_ticks > longest_settling_seconds * drawn->rate && moved > deepest / 100)
        fault = "moved at rest";
    kept->last = now;
    return fault;
}

static bool has_company(const room *drawn, const record *kept, int index) {
    for (int i = 0; i < WALKERS; i++) {
        amble_vec3 way = minus(kept[i].last.position, kept[index].last.position);
        double radii = drawn->walkers[i].settings.radius + drawn->walkers[index].settings.radius;
        if (i != index && hypot(way.x, way.y) < 2 * radii + kept[i].wanted / drawn->rate) return true;
    }
    return false;
}

static bool report(const room *drawn, uint64_t seed, int index, int tick, const char *fault) {
    print_error("seed %llu: walker%d %s in tick %d of this scene\n", (unsigned long long)seed, index, fault,
                tick);
    print_room(stdout, drawn);
    return false;
}

static bool room_holds(uint64_t seed, long *ticks_run) {
    static room drawn;
    draw_room(seed, &drawn);
    fixture f = open_fixture(drawn.rate, NULL);
    add_things(&f, &drawn);
    record kept[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        actor who = spawn(f.world, AMBLE_KINEMATIC, drawn.walkers[i].feet, &drawn.walkers[i].settings);
        kept[i] = (record){.who = who, .last = state_of(who)};
    }
    int ticks = ticks_in(&f, ROAM_SECONDS + ESCAPE_SECONDS);
    bool holds = true;
    for (int tick = 1; holds && tick <= ticks; tick++, ++*ticks_run) {
        for (int i = 0; i < WALKERS; i++) give_cues(&drawn.walkers[i], &kept[i], tick - 1);
        run_tick(&f);
        for (int i = 0; holds && i < WALKERS; i++) {
            kept[i].company_ticks -= kept[i].company_ticks > 0;
            if (has_company(&drawn, kept, i)) kept[i].company_ticks = ticks_in(&f, longest_detour_seconds);
            const char *fault = fault_in_tick(&drawn, &drawn.walkers[i], &kept[i], tick);
            if (fault) holds = report(&drawn, seed, i, tick, fault);
        }
    }
    for (int i = 0; holds && !drawn.lively && i < WALKERS; i++)
        if (kept[i].escape_distance < 0.05 * drawn.scale) holds = report(&drawn, seed, i, ticks, "was stuck");
    close_fixture(&f);
    return holds;
}

static void cluttered_rooms_hold(void **state) {
    const seeds *range = *state;
    long ticks = 0;
    int failures = 0;
    for (uint64_t seed = range->first; seed < range->first + range->count; seed++)
        failures += !room_holds(seed, &ticks);
    print_message("%ld ticks of %d walkers\n", ticks, WALKERS);
    assert_int_equal(failures, 0);
}

int main(int argc, char **argv) {
    seeds range = {1, 40};
    if (argc == 3) range = (seeds){strtoull(argv[1], NULL, 10), strtoull(argv[2], NULL, 10)};
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(cluttered_rooms_hold, &range)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
