/* Laws that compare two plays of one room: only relative motion matters, and looking changes nothing. */
#include "tests/property/laws.h"

static const double nudge = 0.001, fastest_drift = 8, compared_seconds = 2;
/* Two walks differ when they are this far apart, in metres. */
static const double parting = 0.05;
enum { nudged_plays = 32 };

static bool has_loose_bodies(const room *drawn) {
    for (int i = 0; i < drawn->thing_count; i++)
        if (drawn->things[i].mass > 0) return true;
    return false;
}

/* Only a walker that stands on the room is taken along when that sets off. */
static bool all_stand_on_the_room(const play *game) {
    for (const player *one = game->players; one < game->players + game->scene.walker_count; one++)
        if (!stands(&one->now) || !thing_of(game, one->now.ground.object)) return false;
    return true;
}

/* The first walker that is further than `limit` from its twin, or -1. */
static int parted_walker(const play *game, const play *twin, double limit) {
    const amble_vec3 offset =
        minus(body_state(&twin->f, twin->bodies[0]).position, game->scene.things[0].centre);
    for (int i = 0; i < game->scene.walker_count; i++)
        if (apart(plus(game->players[i].now.position, offset), twin->players[i].now.position) > limit)
            return i;
    return -1;
}

static void set_drifting(play *game, amble_vec3 drift) {
    for (int i = 0; i < game->scene.thing_count; i++) {
        const amble_vec3 velocity = plus(game->scene.things[i].velocity, drift);
        CHECK_OK(amble_sim_set_velocity(game->f.sim, game->bodies[i], &velocity, NULL));
    }
}

/* Whether a nudge, at some time from `first` on, has parted the room at rest from itself by `last`. */
static bool is_sensitive(const room *drawn, uint64_t *seed, int first, int last) {
    static play game, twin;
    bool parted = false;
    for (int i = 0; i < nudged_plays && !parted; i++) {
        open_play(&game, drawn, false);
        open_play(&twin, drawn, false);
        while (game.tick < last && !parted) {
            for (int k = 0; k < drawn->walker_count && game.tick == first + (last - first) * i / nudged_plays;
                 k++)
                CHECK_OK(amble_character_correct(twin.f.world, twin.players[k].who.id,
                                                 times(unit(random_vec(seed, 1)), nudge)));
            play_tick(&game);
            play_tick(&twin);
            parted = parted_walker(&game, &twin, parting / 4) >= 0;
        }
        close_play(&game);
        close_play(&twin);
    }
    return parted;
}

verdict compare_drifting(const room *drawn, uint64_t seed, FILE *trace) {
    static play game, twin;
    verdict found = {.walker = -1};
    /* Loose bodies would be left behind by the start, and Bullet's own solver feels a drift. */
    if (has_loose_bodies(drawn)) return found;
    open_play(&game, drawn, false);
    open_play(&twin, drawn, true);
    int start = 0, end = ticks_of(drawn);
    while (game.tick < end && found.walker < 0) {
        if (!start && all_stand_on_the_room(&game)) {
            start = game.tick;
            end = (int)fmin(end, start + compared_seconds * drawn->rate);
            set_drifting(&twin, random_vec(&seed, fastest_drift * drawn->scale));
        }
        play_tick(&game);
        play_tick(&twin);
        if (trace) fputs("drifting:\n", trace), print_tick(trace, &twin);
        found.walker = parted_walker(&game, &twin, parting);
    }
    found.tick = game.tick;
    close_play(&game);
    close_play(&twin);
    found.compared = found.walker < 0 ? start > 0 : !is_sensitive(drawn, &seed, start, found.tick);
    if (found.compared && found.walker >= 0) found.kind = FELT_THE_DRIFT;
    return found;
}

static void look_at(const player *one, uint64_t *seed) {
    amble_world *world = one->who.world;
    const double height = one->settings->height;
    const amble_vec3 way = random_vec(seed, 2 * height), spot = plus(one->now.position, way);
    unsigned char blob[AMBLE_MAX_BLOB_SIZE];
    AMBLE_SIZED(amble_view, view);
    amble_vec3 end;
    size_t size;
    bool fits;
    switch ((int)random_in(seed, 0, 10)) {
    case 0: CHECK_OK(amble_character_fits(world, one->who.id, &spot, height, &fits)); break;
    case 1: CHECK_OK(amble_character_predict_move(world, one->who.id, way, &end)); break;
    case 2: CHECK_OK(amble_character_save(world, one->who.id, blob, sizeof blob, &size)); break;
    case 3: CHECK_OK(amble_character_get_view(world, one->who.id, 0.5, &view)); break;
    case 4: (void)amble_character_find_free_spot(world, one->who.id, spot, height / 4, &end); break;
    default: break;
    }
}

static bool same_motion(const amble_state *a, const amble_state *b) {
    return apart(a->position, b->position) == 0 && apart(a->velocity, b->velocity) == 0 &&
           a->ground.state == b->ground.state && apart(a->ground.normal, b->ground.normal) == 0 &&
           a->contact_count == b->contact_count;
}

verdict compare_watched(const room *drawn, uint64_t seed) {
    static play game, twin;
    verdict found = {.compared = true};
    open_play(&game, drawn, false);
    open_play(&twin, drawn, false);
    while (game.tick < ticks_in(&game.f, 2 * compared_seconds) && !found.kind) {
        for (int i = 0; i < drawn->walker_count; i++) look_at(&twin.players[i], &seed);
        play_tick(&game);
        play_tick(&twin);
        for (int i = 0; i < drawn->walker_count; i++)
            if (!same_motion(&game.players[i].now, &twin.players[i].now))
                found = (verdict){CHANGED_BY_LOOKING, game.tick, i, true};
    }
    close_play(&game);
    close_play(&twin);
    return found;
}
