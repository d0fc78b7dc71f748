/* Sweeps, rays and slides from any position. */
#include "controller/api/ask.h"
#include "controller/move/cast.h"

/* A long cast goes in legs of this many radii, so that it copies only what lies along its way. */
enum { leg_radii = 32, most_legs = 4096 };

typedef struct cast_question {
    bool (*cast)(amb_mover *mover, vec from, vec span, amble_contact *hit);
    vec from, span;
    bool found;
    amble_contact hit;
} cast_question;

static void answer_cast(amb_mover *mover, const amb_character *character, void *asked) {
    cast_question *question = asked;
    (void)character;
    question->found = question->cast(mover, question->from, question->span, &question->hit);
}

static amble_result cast_in_legs(amble_world *world, amb_character *character, cast_question question,
                                 amble_contact *hit) {
    const vec from = question.from, span = question.span;
    const double distance = length(span);
    const int legs =
        (int)clamp(ceil(distance / (leg_radii * character->config.settings.radius)), 1, most_legs);
    /* Legs overlap, or a face at the very end of one could be missed by both. */
    const double overlap = world->environment.tolerance.touch / greater(distance, AMB_TINY);
    for (int leg = 0; leg < legs; leg++) {
        const double start = greater((double)leg / legs - overlap, 0);
        question.from = along(from, span, start);
        question.span = scale(span, (leg + 1.0) / legs - start);
        AMB_TRY(amb_ask(world, character, answer_cast, &question));
        if (!question.found) continue;
        question.hit.distance += start * distance;
        AMB_WRITE_SIZED(hit, &question.hit);
        return amb_ok();
    }
    return amb_fail(AMBLE_NOT_FOUND, "nothing is in the way");
}

static bool overlap_or_sweep(amb_mover *mover, vec position, vec displacement, amble_contact *hit) {
    return amb_capsule_overlaps(mover, position, hit) || amb_cast_capsule(mover, position, displacement, hit);
}

amble_result amble_character_sweep(amble_world *world, amble_character_id id, amble_vec3 position,
                                   amble_vec3 displacement, amble_contact *hit) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SIZED(amble_contact, hit);
    AMB_REQUIRE_SANE_VEC(position);
    AMB_REQUIRE_SANE_VEC(displacement);
    const cast_question question = {.cast = overlap_or_sweep, .from = position, .span = displacement};
    return amb_end_questions(world, cast_in_legs(world, character, question, hit));
}

amble_result amble_character_ray(amble_world *world, amble_character_id id, amble_vec3 from, amble_vec3 span,
                                 amble_contact *hit) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SIZED(amble_contact, hit);
    AMB_REQUIRE_SANE_VEC(from);
    AMB_REQUIRE_SANE_VEC(span);
    const cast_question question = {.cast = amb_cast_ray, .from = from, .span = span};
    return amb_end_questions(world, cast_in_legs(world, character, question, hit));
}

/* The caller's structs may be shorter than the library's. The first one has the size of all. */
static void write_hit(amble_contact *hits, size_t index, amble_contact hit) {
    hit.size = hits->size;
    memcpy((char *)hits + index * hit.size, &hit, hit.size);
}

typedef struct rays_question {
    const vec *from, *spans;
    size_t count;
    amb_aabb bounds;
    amble_contact *hits;
} rays_question;

static void answer_rays(amb_mover *mover, const amb_character *character, void *asked) {
    const rays_question *question = asked;
    (void)character;
    if (!amb_probe_covers(&mover->probe, &question->bounds)) return;
    for (size_t i = 0; i < question->count; i++) {
        const vec from = question->from[i], span = question->spans[i];
        amble_contact hit;
        if (!amb_cast_ray(mover, from, span, &hit))
            hit = (amble_contact){.point = add(from, span), .distance = length(span)};
        write_hit(question->hits, i, hit);
    }
}

amble_result amble_character_rays(amble_world *world, amble_character_id id, const amble_vec3 *from,
                                  const amble_vec3 *spans, size_t count, amble_contact *hits) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    if (count == 0) return amb_ok();
    AMB_REQUIRE_SET(from);
    AMB_REQUIRE_SET(spans);
    AMB_REQUIRE_SIZED(amble_contact, hits);
    rays_question question = {from, spans, count, {from[0], from[0]}, hits};
    for (size_t i = 0; i < count; i++) {
        AMB_REQUIRE(is_sane_vec(from[i]), "each of from" AMB_SANE_RULE);
        AMB_REQUIRE(is_sane_vec(spans[i]), "each of spans" AMB_SANE_RULE);
        question.bounds = box_union(question.bounds, box_around(from[i], add(from[i], spans[i]), 0));
    }
    return amb_end_questions(world, amb_ask(world, character, answer_rays, &question));
}

typedef struct slide_question {
    vec position, displacement, end;
    bool walk;
    int count;
    amble_contact hits[AMBLE_MAX_SLIDE_HITS];
} slide_question;

/* Feet that were put on ground by its own height are a skin too low, and others may be a little high. */
static void find_footing(amb_mover *mover) {
    const double touch = mover->probe.tolerance.touch, drop = amb_room_along_up(mover, -touch);
    const vec centre = mover->centre;
    mover->centre = along(centre, mover->probe.up, drop);
    if (!amb_land(mover, AMB_ZERO)) mover->centre = centre;
    mover->around_known = false;
}

static void answer_slide(amb_mover *mover, const amb_character *character, void *asked) {
    slide_question *question = asked;
    amb_probe *probe = &mover->probe;
    const double radius = character->config.settings.radius;
    amb_hits hits;
    amb_contact crush;
    hits.count = 0;
    probe->start = mover->centre = along(question->position, probe->up, radius);
    probe->came_from = NULL;
    probe->pivoted = mover->grounded = false;
    probe->seconds = 0;
    mover->hits = &hits;
    amb_depenetrate(mover, &crush);
    vec rest = question->displacement;
    if (question->walk && amb_along_up(mover, rest) <= probe->tolerance.touch) find_footing(mover);
    if (mover->grounded) {
        rest = flatten(rest, probe->up);
        rest = scale(rest, amb_walk(mover, rest));
        if (mover->grounded) amb_lift_flat_foot(mover);
    }
    if (!is_zero(rest)) amb_move_in_air(mover, rest, AMB_ZERO, NULL);
    mover->hits = NULL;
    question->end = along(mover->centre, probe->up, -radius);
    question->count = hits.count;
    for (int i = 0; i < hits.count; i++)
        amb_describe_hit(mover, &hits.items[i], hits.items[i].gap, &question->hits[i]);
}

amble_result amble_character_slide(amble_world *world, amble_character_id id, amble_vec3 position,
                                   amble_vec3 displacement, bool walk, amble_vec3 *end, amble_contact *hits,
                                   size_t capacity, size_t *count) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(end);
    if (capacity) AMB_REQUIRE_SIZED(amble_contact, hits);
    AMB_REQUIRE_SANE_VEC(position);
    AMB_REQUIRE_SANE_VEC(displacement);
    slide_question question = {.position = position, .displacement = displacement, .walk = walk};
    const amble_result result = amb_ask(world, character, answer_slide, &question);
    if (result.code != AMBLE_OK) return amb_end_questions(world, result);
    *end = question.end;
    const size_t written = (size_t)question.count < capacity ? (size_t)question.count : capacity;
    for (size_t i = 0; i < written; i++) write_hit(hits, i, question.hits[i]);
    if (count) *count = written;
    return amb_end_questions(world, result);
}
