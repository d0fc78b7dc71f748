/* A walker's trip as bytes: a version, its journey, its corners and its closed places, all as little-endian
 * 64-bit words. */
#include "addons/navigation/going/walker.h"

#include <float.h>

static const uint64_t trip_blob_mark = 0x70697274626d61; /* "ambtrip" */
static const uint64_t trip_blob_version = 1;

/* One list of fields serves for writing, reading and measuring, which has neither pointer. */
typedef struct trip_codec {
    unsigned char *out;
    const unsigned char *in;
    size_t at, size;
    bool damaged;
} trip_codec;

static void code_word(trip_codec *codec, uint64_t *word) {
    const size_t at = codec->at;
    codec->at += sizeof *word;
    for (size_t i = 0; codec->out && i < sizeof *word; i++)
        codec->out[at + i] = (unsigned char)(*word >> 8 * i);
    if (!codec->in) return;
    *word = 0;
    codec->damaged |= codec->at > codec->size;
    for (size_t i = 0; !codec->damaged && i < sizeof *word; i++)
        *word |= (uint64_t)codec->in[at + i] << 8 * i;
}

static void code_count(trip_codec *codec, uint64_t *count, uint64_t most) {
    code_word(codec, count);
    codec->damaged |= *count > most;
}

static void code_truth(trip_codec *codec, bool *truth) {
    uint64_t word = *truth;
    code_count(codec, &word, 1);
    *truth = word != 0;
}

static void code_number(trip_codec *codec, double *number, double low, double high) {
    uint64_t word = 0;
    memcpy(&word, number, sizeof word);
    code_word(codec, &word);
    memcpy(number, &word, sizeof word);
    codec->damaged |= !(*number >= low && *number <= high);
}

static void code_amount(trip_codec *codec, double *amount) { code_number(codec, amount, 0, AMBLE_UNLIMITED); }

static void code_vector(trip_codec *codec, amble_vec3 *vector) {
    code_number(codec, &vector->x, -AMBLE_MAX_MAGNITUDE, AMBLE_MAX_MAGNITUDE);
    code_number(codec, &vector->y, -AMBLE_MAX_MAGNITUDE, AMBLE_MAX_MAGNITUDE);
    code_number(codec, &vector->z, -AMBLE_MAX_MAGNITUDE, AMBLE_MAX_MAGNITUDE);
}

static void code_pilot(trip_codec *codec, amble_pilot *pilot) {
    uint64_t stage = pilot->stage, jumps = pilot->jumps;
    code_count(codec, &stage, AMBLE_PILOT_FAILED);
    code_count(codec, &jumps, UINT32_MAX);
    pilot->size = sizeof *pilot;
    pilot->stage = (amble_pilot_stage)stage;
    pilot->jumps = (uint32_t)jumps;
    double *const amounts[] = {&pilot->seconds, &pilot->stage_seconds, &pilot->air_seconds,
                               &pilot->still_seconds};
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++) code_amount(codec, amounts[i]);
    code_vector(codec, &pilot->last_position);
    code_truth(codec, &pilot->climbed);
    code_truth(codec, &pilot->swam);
}

/* All that the pilot reads of it. */
static void code_leg(trip_codec *codec, amble_leg *leg) {
    uint64_t kind = leg->kind, jumps = leg->jumps;
    code_count(codec, &kind, AMBLE_LEG_SWIM);
    code_count(codec, &jumps, UINT32_MAX);
    leg->size = sizeof *leg;
    leg->kind = (amble_leg_kind)kind;
    leg->jumps = (uint32_t)jumps;
    code_vector(codec, &leg->start);
    code_vector(codec, &leg->aim);
    code_vector(codec, &leg->end);
    code_number(codec, &leg->speed, DBL_MIN, AMBLE_MAX_MAGNITUDE);
    code_number(codec, &leg->takeoff, -AMBLE_MAX_MAGNITUDE, AMBLE_MAX_MAGNITUDE);
    code_amount(codec, &leg->jump_height);
    code_amount(codec, &leg->seconds);
    code_truth(codec, &leg->runs_on);
}

static void code_journey(trip_codec *codec, amb_journey *journey) {
    double *const amounts[] = {&journey->speed,     &journey->arrival_distance, &journey->patience,
                               &journey->remaining, &journey->rejoining,        &journey->held_up,
                               &journey->insisting, &journey->claim.rank,       &journey->least_remaining,
                               &journey->stalled,   &journey->blocked_at,       &journey->waited};
    uint64_t *const counts[] = {&journey->leg,           &journey->setbacks,  &journey->claim.hops,
                                &journey->tries,         &journey->strayings, &journey->detours,
                                &journey->awaited_trials};
    bool *const truths[] = {&journey->avoids,      &journey->faces,    &journey->travelling,
                            &journey->keeps_place, &journey->swerving, &journey->giving_way,
                            &journey->surveyed,    &journey->blind,    &journey->lost};
    code_count(codec, &journey->status, AMBLE_TRIP_NO_WAY);
    code_number(codec, &journey->veer, -AMBLE_MAX_MAGNITUDE, AMBLE_MAX_MAGNITUDE);
    code_number(codec, &journey->until_decision, -AMBLE_MAX_MAGNITUDE, AMB_DECISION_SECONDS);
    code_vector(codec, &journey->goal);
    code_vector(codec, &journey->swerve);
    code_vector(codec, &journey->sounded);
    code_truth(codec, &journey->has_sounded);
    code_amount(codec, &journey->grip);
    code_amount(codec, &journey->claim.length);
    code_vector(codec, &journey->last_velocity);
    code_truth(codec, &journey->was_free);
    code_vector(codec, &journey->claim.direction);
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++) code_amount(codec, amounts[i]);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) code_word(codec, counts[i]);
    for (size_t i = 0; i < sizeof truths / sizeof *truths; i++) code_truth(codec, truths[i]);
    code_pilot(codec, &journey->pilot);
}

static void code_corner(trip_codec *codec, amb_corner *corner) {
    code_vector(codec, &corner->position);
    code_amount(codec, &corner->beyond);
    code_amount(codec, &corner->to_stop);
    code_truth(codec, &corner->piloted);
    if (corner->piloted) code_leg(codec, &corner->leg);
}

static void code_place(trip_codec *codec, amble_place *place) {
    code_vector(codec, &place->centre);
    code_number(codec, &place->radius, 0, AMBLE_MAX_MAGNITUDE);
}

static void write_trip(trip_codec *codec, const amb_walker *walker, bool is_touching) {
    uint64_t header[] = {trip_blob_mark, trip_blob_version, walker->corner_count, walker->closed_count};
    amb_journey journey = walker->journey;
    for (size_t i = 0; i < sizeof header / sizeof *header; i++) code_word(codec, &header[i]);
    code_journey(codec, &journey);
    code_truth(codec, &is_touching);
    for (size_t i = 0; i < walker->corner_count; i++) {
        amb_corner corner = walker->corners[i];
        code_corner(codec, &corner);
    }
    for (size_t i = 0; i < walker->closed_count; i++) {
        amble_place place = walker->closed[i];
        code_place(codec, &place);
    }
}

amble_result amble_navigator_save(const amble_navigator *navigator, amble_character_id id, void *blob,
                                  size_t capacity, size_t *size) {
    amb_walker *walker = NULL;
    SURVEY_TRY(amb_find_walker(navigator, id, &walker));
    SURVEY_REQUIRE(size, "size is null");
    trip_codec measure = {0}, writer = {.out = blob};
    AMBLE_SIZED(amble_state, state);
    amble_character_get_state(navigator->world, id, &state); /* one that is gone touches nothing */
    const bool is_touching = amb_is_touching(walker, state.contact_count);
    write_trip(&measure, walker, is_touching);
    SURVEY_REQUIRE(!blob || capacity >= measure.at,
                   "capacity is too small: a null blob gives the size needed");
    if (blob) write_trip(&writer, walker, is_touching);
    *size = measure.at;
    return SURVEY_OK;
}

static bool fits_route(const amb_journey *journey, uint64_t corner_count) {
    if (journey->status != AMBLE_TRIP_NONE) return journey->leg >= 1 && journey->leg < corner_count;
    return !journey->avoids && !journey->travelling && !journey->swerving && !journey->lost;
}

amble_result amble_navigator_restore(amble_navigator *navigator, amble_character_id id, const void *blob,
                                     size_t size) {
    SURVEY_REQUIRE(navigator, "navigator is null");
    SURVEY_REQUIRE(blob, "blob is null");
    trip_codec reader = {.in = blob, .size = size};
    uint64_t mark = 0, version = 0, corner_count = 0, closed_count = 0;
    code_word(&reader, &mark);
    code_word(&reader, &version);
    SURVEY_REQUIRE(mark == trip_blob_mark && version > 0, "blob is not from amble_navigator_save");
    if (version > trip_blob_version) return survey_result(AMBLE_MISMATCH, "blob is from a newer release");
    amb_journey journey = {0};
    code_word(&reader, &corner_count);
    code_count(&reader, &closed_count, AMB_MAX_CLOSED_PLACES);
    code_journey(&reader, &journey);
    bool is_touching = false;
    code_truth(&reader, &is_touching);

    /* The lists are read once to check them, so that a damaged blob changes nothing. */
    trip_codec checker = reader;
    amb_corner corner = {0};
    amble_place place = {0};
    for (uint64_t i = 0; i < corner_count && !checker.damaged; i++) {
        const bool follows_walk = i > 1 && !corner.piloted;
        code_corner(&checker, &corner);
        checker.damaged |= corner.piloted && !follows_walk;
    }
    for (uint64_t i = 0; i < closed_count && !checker.damaged; i++) code_place(&checker, &place);
    SURVEY_REQUIRE(!checker.damaged && checker.at == size && corner.beyond == 0 && corner.to_stop == 0 &&
                       !corner.piloted && fits_route(&journey, corner_count),
                   "blob is damaged, or is not of this size");
    amb_walker *walker = NULL;
    SURVEY_TRY(amb_enrol_walker(navigator, id, (size_t)corner_count, &walker));
    if (!amb_reserve_closed(navigator, walker, (size_t)closed_count)) return SURVEY_NO_MEMORY;
    walker->journey = journey;
    walker->is_restored = true;
    walker->restored_touching = is_touching;
    walker->corner_count = (size_t)corner_count;
    walker->closed_count = (size_t)closed_count;
    for (size_t i = 0; i < walker->corner_count; i++) {
        code_corner(&reader, &corner);
        walker->corners[i] = corner;
    }
    for (size_t i = 0; i < walker->closed_count; i++) {
        code_place(&reader, &place);
        walker->closed[i] = place;
    }
    return SURVEY_OK;
}
