#include "tests/portability/digest.h"

#include "amble/navigation/survey.h"
#include "tests/game/arena.h"

/* FNV-1a */
#define EMPTY_HASH 0xcbf29ce484222325U
#define HASH_PRIME 0x100000001b3U

enum { FRAMES_BETWEEN_QUERIES = 30, MAX_LEGS = 32, RAY_COUNT = 6 };

static void mix_bytes(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char byte;
        memcpy(&byte, (const char *)bytes + i, 1);
        *hash = (*hash ^ byte) * HASH_PRIME;
    }
}

/* For a value that has no padding, and the same size everywhere. */
#define MIX(hash, value) mix_bytes(hash, &(value), sizeof(value))

/* An object's id is an address, so where it is stands for it. */
static void mix_object(uint64_t *hash, const scene *s, amble_object object) {
    if (!object) return;
    const amble_body_state body = body_state(&s->f, object);
    const amble_vec3 vectors[] = {body.position, body.velocity};
    mix_bytes(hash, vectors, body.type == AMBLE_BODY_DYNAMIC ? sizeof vectors : sizeof vectors[0]);
    MIX(hash, body.rotation);
}

static void mix_contact(uint64_t *hash, const scene *s, const amble_contact *contact) {
    const amble_vec3 vectors[] = {contact->point, contact->normal, contact->velocity};
    MIX(hash, vectors);
    MIX(hash, contact->distance);
    MIX(hash, contact->sub_shape);
    mix_object(hash, s, contact->object);
}

static void mix_state(uint64_t *hash, const scene *s, actor who) {
    const amble_state state = state_of(who);
    const amble_ground *ground = &state.ground;
    AMBLE_SIZED(amble_view, view);
    CHECK_OK(amble_character_get_view(who.world, who.id, 0.3, &view));
    const amble_vec3 vectors[] = {state.position,      state.facing,       state.velocity, state.knockback,
                                  state.base_velocity, ground->point,      ground->normal, ground->velocity,
                                  ground->near_normal, ground->far_normal, view.eye,       view.facing};
    const double numbers[] = {state.height,  state.submerged, ground->distance, ground->overhang,
                              ground->state, state.can_jump,  state.crushed,    state.locomotion};
    MIX(hash, vectors);
    MIX(hash, numbers);
    MIX(hash, state.rotation);
    mix_object(hash, s, ground->object);
    AMBLE_SIZED(amble_contact, contact);
    for (uint32_t i = 0; i < state.contact_count; i++) {
        CHECK_OK(amble_character_get_contact(who.world, who.id, i, &contact));
        mix_contact(hash, s, &contact);
    }
}

static void mix_fan_of_rays(uint64_t *hash, const scene *s, actor who, amble_vec3 origin) {
    amble_vec3 from[RAY_COUNT], spans[RAY_COUNT];
    amble_contact hits[RAY_COUNT] = {{.size = sizeof hits[0]}};
    for (int i = 0; i < RAY_COUNT; i++) {
        from[i] = origin;
        spans[i] = xyz(3 * amble_cos(i), 3 * amble_sin(i), -0.6);
    }
    CHECK_OK(amble_character_rays(who.world, who.id, from, spans, RAY_COUNT, hits));
    for (int i = 0; i < RAY_COUNT; i++) mix_contact(hash, s, &hits[i]);
}

static void mix_queries(uint64_t *hash, const scene *s, actor who) {
    const amble_state state = state_of(who);
    const amble_vec3 ahead = times(state.facing, 3), chest = plus(state.position, xyz(0, 0, 0.5));
    AMBLE_SIZED(amble_contact, hit);
    if (amble_character_sweep(who.world, who.id, state.position, ahead, &hit).code == AMBLE_OK)
        mix_contact(hash, s, &hit);
    if (amble_character_ray(who.world, who.id, chest, ahead, &hit).code == AMBLE_OK)
        mix_contact(hash, s, &hit);
    mix_fan_of_rays(hash, s, who, chest);
    amble_vec3 end;
    CHECK_OK(amble_character_predict_move(who.world, who.id, ahead, &end));
    MIX(hash, end);
    AMBLE_SIZED(amble_simulation, simulation);
    AMBLE_SIZED(amble_forecast, forecast);
    simulation.seconds = 0.1;
    CHECK_OK(amble_character_simulate(who.world, who.id, &simulation, NULL, 0, &forecast));
    MIX(hash, forecast.position);
}

uint64_t digest_of_blobs(const scene *s) {
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < s->plan->players; i++) {
        const saved blob = save(s->players[i]);
        mix_bytes(&hash, blob.bytes, blob.size);
        if (!s->navigator) continue;
        const saved trip = save_trip(s, i);
        mix_bytes(&hash, trip.bytes, trip.size);
    }
    return hash;
}

uint64_t digest_of_reports(const scene *s, int frame) {
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < s->plan->players; i++) {
        mix_state(&hash, s, s->players[i]);
        if (((size_t)frame + i) % FRAMES_BETWEEN_QUERIES == 0) mix_queries(&hash, s, s->players[i]);
    }
    for (int i = 0; i < LOOSE_COUNT; i++) mix_object(&hash, s, s->loose[i]);
    for (int i = 0; s->drop_ins && i < DROP_IN_COUNT; i++) {
        amble_vec3 pose[4];
        get_drop_in_pose(s->drop_ins, i, pose);
        MIX(&hash, pose);
    }
    AMBLE_SIZED(amble_event, event);
    while (amble_world_next_event(s->f.world, &event).code == AMBLE_OK) {
        const double numbers[] = {event.type, (double)event.character, event.value};
        MIX(&hash, numbers);
        MIX(&hash, event.point);
        mix_object(&hash, s, event.object);
    }
    return hash;
}

static void mix_leg(uint64_t *hash, const amble_leg *leg) {
    const amble_vec3 vectors[] = {leg->start, leg->aim, leg->end};
    const double numbers[] = {leg->kind, leg->from, leg->to, leg->speed, leg->takeoff, leg->seconds};
    MIX(hash, vectors);
    MIX(hash, numbers);
}

uint64_t digest_of_survey(const scene *s) {
    const amble_surveyor surveyor = {s->f.world, s->players[0].id};
    const amble_vec3 start = {3.5, 3.2, 0.5}, top_of_stairs = {5, 5.5, 0.8};
    amble_survey_def def = amble_default_survey_def(1);
    def.surveyors = &surveyor;
    def.starts = &start;
    def.surveyor_count = def.start_count = 1;
    def.jump_height = 0.8;
    def.bounded = true;
    def.low = xyz(2.5, 2.8, -1);
    def.high = xyz(5.5, 6, 3);
    amble_survey *survey = NULL;
    CHECK_OK(amble_survey_build(&def, &survey));
    uint64_t hash = EMPTY_HASH;
    amble_leg legs[MAX_LEGS] = {{.size = sizeof legs[0]}};
    for (uint32_t i = 0; amble_survey_get_link(survey, i, legs).code == AMBLE_OK; i++) mix_leg(&hash, legs);

    amble_router *router = NULL;
    CHECK_OK(amble_router_create(survey, &router));
    const amble_route_query query = {.size = sizeof query, .from = start, .to = top_of_stairs};
    AMBLE_SIZED(amble_route, route);
    CHECK_OK(amble_router_find(router, &query, legs, MAX_LEGS, &route));
    CHECK_RANGE((double)route.leg_count, 1, MAX_LEGS);
    for (size_t i = 0; i < route.leg_count; i++) mix_leg(&hash, &legs[i]);
    amble_router_destroy(router);
    amble_survey_destroy(survey);
    return hash;
}
