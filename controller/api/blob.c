/* Saved state. A blob is a mark, a version, the fields below in order, and a checksum, all little-endian.
 * A later version may only append fields, and must still read every earlier one. */
#include "controller/api/change.h"

#include <float.h>

enum { blob_version = 1, header_size = 8, checksum_size = 4 };
static const uint32_t blob_mark = 0x4C424D41; /* "AMBL" */
static const uint32_t no_rank = UINT32_MAX;
static const double direction_rounding = 1e-3;

/* One description of the fields serves for writing and for reading. */
typedef struct blob_codec {
    unsigned char *out; /* null when reading */
    const unsigned char *in;
    size_t position, size;
    bool valid;
    vec last_vector;
} blob_codec;

/* A number is written in the shortest of these forms that is exact. */
typedef enum number_form { FORM_ZERO, FORM_ONE, FORM_FLOAT, FORM_DOUBLE } number_form;

/* A vector starts with a byte that holds its three forms, or says that it equals the vector before. */
enum { form_bits = 2, form_mask = 3, repeated_vector = 1 << 3 * form_bits };

static void expect(blob_codec *codec, bool condition) { codec->valid = codec->valid && condition; }

static uint64_t code_bits(blob_codec *codec, uint64_t bits, size_t bytes) {
    if (codec->position + bytes > codec->size) {
        codec->valid = false;
        return 0;
    }
    uint64_t value = codec->out ? bits : 0;
    for (size_t i = 0; i < bytes; i++, codec->position++) {
        if (codec->out)
            codec->out[codec->position] = (unsigned char)(bits >> 8 * i);
        else
            value |= (uint64_t)codec->in[codec->position] << 8 * i;
    }
    return value;
}

static uint32_t code_word(blob_codec *codec, uint32_t value) {
    return (uint32_t)code_bits(codec, value, sizeof value);
}

static unsigned code_choice(blob_codec *codec, unsigned value, unsigned last) {
    value = (unsigned)code_bits(codec, value, 1);
    expect(codec, value <= last);
    return value <= last ? value : 0;
}

static void code_flag(blob_codec *codec, bool *flag) { *flag = code_choice(codec, *flag, 1); }

/* Small counts take one byte, and so does the highest, which stands for none. */
static uint32_t code_index(blob_codec *codec, uint32_t index) {
    uint32_t next = index + 1, small = code_choice(codec, next < UINT8_MAX ? next : UINT8_MAX, UINT8_MAX);
    return small < UINT8_MAX ? small - 1 : code_word(codec, index);
}

static number_form form_of(double number) {
    if (number == 0) return FORM_ZERO;
    if (number == 1) return FORM_ONE;
    return fabs(number) <= FLT_MAX && (double)(float)number == number ? FORM_FLOAT : FORM_DOUBLE;
}

static double code_in_form(blob_codec *codec, double number, number_form form) {
    if (form == FORM_FLOAT) {
        union {
            float number;
            uint32_t bits;
        } narrow = {(float)number};
        narrow.bits = code_word(codec, narrow.bits);
        return narrow.number;
    }
    if (form != FORM_DOUBLE) return form == FORM_ONE;
    union {
        double number;
        uint64_t bits;
    } wide = {number};
    wide.bits = code_bits(codec, wide.bits, sizeof wide.bits);
    return wide.number;
}

static void code_number(blob_codec *codec, double *number, double low, double high) {
    *number = code_in_form(codec, *number, code_choice(codec, form_of(*number), FORM_DOUBLE));
    expect(codec, *number >= low && *number <= high);
}

static void code_any(blob_codec *codec, double *number) {
    code_number(codec, number, -AMBLE_MAX_MAGNITUDE, AMBLE_MAX_MAGNITUDE);
}
static void code_positive(blob_codec *codec, double *number) {
    code_number(codec, number, 0, AMBLE_MAX_MAGNITUDE);
}

static void code_vector(blob_codec *codec, vec *v) {
    unsigned forms = form_of(v->x) | form_of(v->y) << form_bits | form_of(v->z) << 2 * form_bits;
    forms = code_choice(codec, same(*v, codec->last_vector) ? repeated_vector : forms, repeated_vector);
    if (forms != repeated_vector) {
        codec->last_vector.x = code_in_form(codec, v->x, forms & form_mask);
        codec->last_vector.y = code_in_form(codec, v->y, forms >> form_bits & form_mask);
        codec->last_vector.z = code_in_form(codec, v->z, forms >> 2 * form_bits);
    }
    *v = codec->last_vector;
    expect(codec, is_sane_vec(*v));
}

static void code_direction(blob_codec *codec, vec *v, bool may_be_zero) {
    code_vector(codec, v);
    expect(codec, fabs(dot(*v, *v) - 1) < direction_rounding || (may_be_zero && is_zero(*v)));
}

static void code_input(blob_codec *codec, amb_input *input) {
    input->drive = code_choice(codec, input->drive, AMB_BY_DISPLACEMENT);
    input->mode = code_choice(codec, input->mode, AMBLE_DYNAMIC);
    input->locomotion = code_choice(codec, input->locomotion, AMBLE_NO_CLIP);
    input->anchor = code_choice(codec, input->anchor, AMBLE_ANCHOR_HEAD_IN_AIR);
    code_flag(codec, &input->own_gravity);
    code_flag(codec, &input->fixed_up);
    code_vector(codec, &input->velocity);
    code_vector(codec, &input->parent_velocity);
    code_vector(codec, &input->gravity);
    code_number(codec, &input->forward, -1, 1);
    code_number(codec, &input->turn, -1, 1);
    code_positive(codec, &input->seconds_left);
    code_flag(codec, &input->jump.queued);
    code_flag(codec, &input->jump.by_height);
    code_flag(codec, &input->jump.released);
    code_positive(codec, &input->jump.amount);
    code_positive(codec, &input->jump.waited);
    code_direction(codec, &input->jump.direction, true);
}

static void code_footing(blob_codec *codec, amb_footing *footing) {
    code_vector(codec, &footing->point);
    code_vector(codec, &footing->tread);
    code_direction(codec, &footing->normal, true);
    code_direction(codec, &footing->face, true);
    code_direction(codec, &footing->near_normal, true);
    code_direction(codec, &footing->far_normal, true);
    code_number(codec, &footing->min_up, 0, 2);
    footing->sub_shape.child = (int32_t)code_index(codec, (uint32_t)footing->sub_shape.child);
    footing->sub_shape.part = (int32_t)code_index(codec, (uint32_t)footing->sub_shape.part);
    footing->sub_shape.triangle = (int32_t)code_index(codec, (uint32_t)footing->sub_shape.triangle);
    code_flag(codec, &footing->on_edge);
}

static void code_support(blob_codec *codec, amb_support *support) {
    support->rank = code_index(codec, support->object ? support->rank : no_rank);
    support->flags = code_choice(codec, support->flags, UINT8_MAX);
    support->teleport = code_choice(codec, support->teleport, AMB_TELEPORT_LEAVES);
    code_vector(codec, &support->velocity);
    code_vector(codec, &support->belt);
    code_number(codec, &support->slipperiness, 0, 1);
    code_positive(codec, &support->still_time);
    code_positive(codec, &support->period);
    code_vector(codec, &support->pose.origin);
    code_vector(codec, &support->pose.x);
    code_vector(codec, &support->pose.y);
    code_vector(codec, &support->pose.z);
}

static void code_medium(blob_codec *codec, amb_medium *medium) {
    code_number(codec, &medium->submerged, 0, 1);
    code_positive(codec, &medium->buoyancy);
    code_positive(codec, &medium->drag);
    code_vector(codec, &medium->current);
    code_direction(codec, &medium->ladder_normal, true);
}

static void code_motion(blob_codec *codec, amb_motion *motion) {
    code_vector(codec, &motion->centre);
    code_direction(codec, &motion->up, false);
    code_direction(codec, &motion->facing, false);
    expect(codec, fabs(dot(motion->up, motion->facing)) < direction_rounding);
    code_positive(codec, &motion->height);
    vec *velocities[] = {&motion->walk, &motion->resisted, &motion->knock,   &motion->fall,
                         &motion->kick, &motion->wanted,   &motion->velocity};
    for (size_t i = 0; i < sizeof velocities / sizeof velocities[0]; i++) code_vector(codec, velocities[i]);
    motion->ground_state = code_choice(codec, motion->ground_state, AMBLE_WALKABLE);
    motion->locomotion = code_choice(codec, motion->locomotion, AMBLE_CLIMBING);
    motion->air_jumps_used = code_index(codec, motion->air_jumps_used);
    bool *flags[] = {&motion->ground_found, &motion->placed, &motion->jumping, &motion->stepped_off,
                     &motion->crushed};
    for (size_t i = 0; i < sizeof flags / sizeof flags[0]; i++) code_flag(codec, flags[i]);
    code_positive(codec, &motion->ground_distance);
    code_positive(codec, &motion->air_time);
    code_positive(codec, &motion->hover);
    code_any(codec, &motion->eye_lag);
    code_any(codec, &motion->sink);
    code_any(codec, &motion->jump_base);
    code_footing(codec, &motion->footing);
    code_support(codec, &motion->support);
    code_medium(codec, &motion->medium);
}

/* The ids are only hints: in a world that numbers its characters otherwise, a jam clears a tick later. */
static void code_jam(blob_codec *codec, amb_jam *jam) {
    jam->urgency = (int)code_choice(codec, (unsigned)jam->urgency, UINT8_MAX);
    if (jam->urgency > 0) {
        code_direction(codec, &jam->retreat, true);
        code_any(codec, &jam->distance_left);
    }
    jam->blocker_count = (int)code_choice(codec, (unsigned)jam->blocker_count, AMB_MAX_JAM_BLOCKERS);
    for (amble_character_id *id = jam->blockers; id < jam->blockers + jam->blocker_count; id++) {
        uint32_t low = code_index(codec, (uint32_t)*id);
        *id = (uint64_t)code_index(codec, (uint32_t)(*id >> 32)) << 32 | low;
    }
}

typedef struct saved_state {
    amb_input input;
    amb_motion motion;
    amb_jam jam;
    double wanted_height;
} saved_state;

static void code_state(blob_codec *codec, saved_state *state) {
    code_input(codec, &state->input);
    code_motion(codec, &state->motion);
    code_jam(codec, &state->jam);
    code_number(codec, &state->wanted_height, state->motion.height, AMBLE_MAX_MAGNITUDE);
}

/* FNV-1a. */
static uint32_t checksum(const unsigned char *bytes, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

amble_result amble_character_save(const amble_world *world, amble_character_id id, void *blob,
                                  size_t capacity, size_t *size) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(blob);
    AMB_REQUIRE_SET(size);
    unsigned char bytes[AMBLE_MAX_BLOB_SIZE];
    blob_codec codec = {.out = bytes, .size = sizeof bytes, .valid = true};
    saved_state state = {character->input, character->motion, character->jam, character->settings.height};
    code_word(&codec, blob_mark);
    code_word(&codec, blob_version);
    code_state(&codec, &state);
    code_word(&codec, checksum(bytes, codec.position));
    if (!codec.valid) return amb_fail(AMBLE_UNSUPPORTED, "the character has a position or speed beyond 1e12");
    AMB_REQUIRE(codec.position <= capacity, "capacity is too small; AMBLE_MAX_BLOB_SIZE is always enough");
    memcpy(blob, bytes, codec.position);
    *size = codec.position;
    return amb_ok();
}

static amble_result read_blob(const unsigned char *bytes, size_t size, saved_state *state) {
    blob_codec codec = {.in = bytes, .size = size, .valid = true};
    AMB_REQUIRE(size >= header_size + checksum_size, "blob is truncated");
    AMB_REQUIRE(code_word(&codec, 0) == blob_mark, "blob is not a saved Amble character");
    uint32_t version = code_word(&codec, 0);
    if (version > blob_version) return amb_fail(AMBLE_MISMATCH, "blob is from a newer release");
    AMB_REQUIRE(size <= AMBLE_MAX_BLOB_SIZE, "blob is longer than AMBLE_MAX_BLOB_SIZE");
    code_state(&codec, state);
    uint32_t expected = checksum(bytes, codec.position);
    AMB_REQUIRE(version > 0 && code_word(&codec, 0) == expected && codec.valid && codec.position == size,
                "blob is truncated or damaged");
    return amb_ok();
}

/* Ranks change when objects come and go, so the pose counts for more. A wrong guess would drag the character.
 */
typedef enum likeness { UNLIKE, SAME_RANK, NEAR_POSE, SAME_POSE, SAME_POSE_AND_RANK } likeness;

static likeness likeness_of(const amb_object *object, const amb_support *support, double tolerance) {
    const double near_axis = 0.999;
    const amb_pose *pose = &object->pose, *saved = &support->pose;
    if (object->flags != support->flags) return UNLIKE;
    if (same_pose(pose, saved)) return object->rank == support->rank ? SAME_POSE_AND_RANK : SAME_POSE;
    /* A host may put a platform back roughly, or not at all. */
    if (!(object->flags & AMB_OBJECT_MOVABLE)) return UNLIKE;
    if (length(sub(pose->origin, saved->origin)) <= tolerance && dot(pose->x, saved->x) > near_axis &&
        dot(pose->y, saved->y) > near_axis)
        return NEAR_POSE;
    return object->rank == support->rank ? SAME_RANK : UNLIKE;
}

static void find_support(amb_character *character) {
    const amb_nearby *nearby = &character->nearby;
    amb_support *support = &character->motion.support;
    likeness best = UNLIKE;
    for (size_t i = 0; i < nearby->sources.count && support->rank != no_rank; i++) {
        const amb_object *object = &nearby->sources.items[i].object;
        likeness found = likeness_of(object, support, character->settings.radius / 10);
        if (found <= best) continue;
        best = found;
        support->object = object->id;
        support->serial = object->serial;
    }
}

/* The host has rolled its own objects back too, so their motion is measured afresh from where they are. */
static void look_around(amble_world *world, amb_character *character) {
    if (world->backend.object_teleported) world->backend.object_teleported(world->self, 0);
    amb_refresh_gravity(world);
    amb_unsettle(character);
    if (character->enabled && amb_gather_for(world, character, AMB_ZERO)) find_support(character);
    amb_unsettle(character);
}

amble_result amble_character_restore(amble_world *world, amble_character_id id, const void *blob,
                                     size_t size) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(blob);
    saved_state state = {0};
    AMB_TRY(read_blob(blob, size, &state));
    amble_settings settings = character->settings;
    settings.height = state.wanted_height;
    AMB_TRY(amb_check_mode(state.input.mode, character->can_be_dynamic));
    AMB_REQUIRE(state.motion.height >= 2 * character->settings.radius,
                "blob has a height under two of this character's radii");
    AMB_TRY(amb_check_settings(world, &settings));
    amb_begin_change(world, character);
    bool switches = state.input.mode != character->input.mode;
    character->settings.height = settings.height;
    character->input = state.input;
    character->motion = state.motion;
    character->jam = state.jam;
    character->plan.gravity = AMB_ZERO; /* so that up follows whatever gravity the next tick has */
    character->before = amb_sample_pose(character);
    character->touch_count = character->near_count = 0;
    world->crowd.current = world->in_lone_round = false;
    world->busy = true;
    look_around(world, character);
    amb_write_body(world, character);
    if (switches)
        amb_queue_event(
            world, character,
            &(amb_note){AMBLE_EVENT_MODE_CHANGED, 0, amb_feet(character), state.motion.up, state.input.mode});
    amb_end_work(world);
    return amb_ok();
}
