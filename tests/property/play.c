#include "tests/property/play.h"

static amble_object add_thing(const fixture *f, const thing *it, bool can_drift) {
    const amble_body_type type = it->mass > 0                 ? AMBLE_BODY_DYNAMIC
                                 : is_fixed(it) && !can_drift ? AMBLE_BODY_STATIC
                                                              : AMBLE_BODY_KINEMATIC;
    amble_body_def def = body_def(type, shape_of(f, it), it->centre);
    def.rotation = it->rotation;
    if (it->mass > 0) def.mass = it->mass;
    def.velocity = it->velocity;
    def.spin = it->spin;
    def.sensor = !is_solid(it);
    const amble_object body = add_body(f, &def);
    amble_surface surface = amble_default_surface();
    surface.medium = it->medium;
    surface.one_way.z = it->one_way;
    if (it->one_way || !is_solid(it)) CHECK_OK(amble_world_set_surface(f->world, body, NULL, &surface));
    return body;
}

void open_play(play *game, const room *drawn, bool can_drift) {
    game->f = open_fixture(drawn->rate, NULL);
    game->scene = *drawn;
    game->tick = 0;
    for (int i = 0; i < drawn->thing_count; i++) {
        game->bodies[i] = add_thing(&game->f, &drawn->things[i], can_drift);
        game->before[i] = drawn->things[i];
    }
    for (int i = 0; i < drawn->walker_count; i++) {
        const walker *script = &game->scene.walkers[i];
        const actor who = spawn(game->f.world, AMBLE_KINEMATIC, script->feet, &script->settings);
        game->players[i] = (player){.who = who, .settings = &script->settings, .now = state_of(who)};
    }
}

void close_play(play *game) { close_fixture(&game->f); }

static void give_cues(const walker *script, player *one, int tick) {
    one->cued = false;
    one->jump = 0;
    for (; one->next_cue < script->cue_count && script->cues[one->next_cue].tick <= tick; one->next_cue++) {
        const cue *next = &script->cues[one->next_cue];
        CHECK_OK(amble_character_set_mode(one->who.world, one->who.id, next->mode));
        walk(one->who, next->move.x, next->move.y);
        if (script->settings.shape != AMBLE_CAPSULE && norm(next->move) > 0)
            CHECK_OK(amble_character_set_facing(one->who.world, one->who.id, next->move));
        if (next->jump > 0) queue_jump(one->who, next->jump);
        one->cued = true;
        one->move = next->move;
        one->jump = next->jump;
    }
}

static void read_player(player *one) {
    one->last = one->now;
    one->now = state_of(one->who);
    for (uint32_t i = 0; i < one->now.contact_count; i++) {
        one->contacts[i].size = sizeof one->contacts[i];
        CHECK_OK(amble_character_get_contact(one->who.world, one->who.id, i, &one->contacts[i]));
    }
}

static void read_thing(play *game, int index) {
    thing *it = &game->scene.things[index];
    const amble_body_state state = body_state(&game->f, game->bodies[index]);
    game->before[index] = *it;
    it->centre = state.position;
    it->rotation = state.rotation;
    it->velocity = state.velocity;
    it->spin = state.spin;
}

void play_tick(play *game) {
    const room *scene = &game->scene;
    for (int i = 0; i < scene->walker_count; i++)
        give_cues(&scene->walkers[i], &game->players[i], game->tick);
    run_tick(&game->f);
    game->tick++;
    for (int i = 0; i < scene->walker_count; i++) read_player(&game->players[i]);
    for (int i = 0; i < scene->thing_count; i++)
        if (!is_fixed(&scene->things[i])) read_thing(game, i);
}

const thing *thing_of(const play *game, amble_object body) {
    for (int i = 0; i < game->scene.thing_count; i++)
        if (game->bodies[i] == body) return &game->scene.things[i];
    return NULL;
}

static void print_touch(FILE *out, const play *game, amble_object body, amble_vec3 normal, double gap) {
    const thing *it = thing_of(game, body);
    if (it)
        fprintf(out, " | thing%d%s", (int)(it - game->scene.things),
                it->mass > 0   ? " loose"
                : it->one_way  ? " one-way"
                : is_fixed(it) ? ""
                               : " mover");
    else
        fputs(" | walker", out);
    fprintf(out, " (%.3f %.3f %.3f) %.4f", normal.x, normal.y, normal.z, gap);
}

void print_tick(FILE *out, const play *game) {
    const char *const footings[] = {"air", "steep", "ground"};
    for (int i = 0; i < game->scene.walker_count; i++) {
        const player *one = &game->players[i];
        const amble_state *now = &one->now;
        fprintf(
            out,
            "tick %d walker%d %s %s%s%s at (%.4f %.4f %.4f) velocity (%.2f %.2f %.2f) input (%.2f %.2f %.1f)",
            game->tick, i, now->mode == AMBLE_DYNAMIC ? "dynamic" : "kinematic",
            now->locomotion == AMBLE_SWIMMING   ? "swimming"
            : now->locomotion == AMBLE_CLIMBING ? "climbing"
                                                : footings[now->ground.state],
            now->ground.on_edge ? " edge" : "", now->crushed ? " crushed" : "", now->position.x,
            now->position.y, now->position.z, now->velocity.x, now->velocity.y, now->velocity.z, one->move.x,
            one->move.y, one->jump);
        if (stands(now)) print_touch(out, game, now->ground.object, now->ground.normal, now->ground.distance);
        fputs(" touching", out);
        for (const amble_contact *contact = one->contacts; contact < one->contacts + now->contact_count;
             contact++)
            print_touch(out, game, contact->object, contact->normal, contact->distance);
        fputs("\n", out);
    }
}
