/* Saved state. A blob is a mark, a version, the fields below in order, and a checksum, all little-endian.
 * A later version may only append fields, and must still read every earlier one. */
#include "controller/api/blob.h"

#include <float.h>

enum { blob_version = 3, header_size = 8, checksum_size = 4 };
static const uint32_t blob_mark = 0x4C424D41; /* "AMBL" */

/* One description of the fields serves for writing and for reading. */
typedef struct blob_codec {
    unsigned char *out; /* null when reading */
    const unsigned char *in;
    size_t position, size;
    bool valid;
    uint32_t version;
    vec last_vector;
    bool lacks_mode; /* that the blob has the state of */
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
    expect(codec, fabs(dot(*v, *v) - 1) < AMB_DIRECTION_ROUNDING || (may_be_zero && is_zero(*v)));
}

static void code_input(blob_codec *codec, amb_input *input) {
    input->drive = code_choice(codec, input->drive, AMB_BY_MOMENTUM);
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

static void code_ground(blob_codec *codec, amb_ground *ground) {
    code_vector(codec, &ground->point);
    code_vector(codec, &ground->tread);
    code_direction(codec, &ground->normal, true);
    code_direction(codec, &ground->face, true);
    code_direction(codec, &ground->near_normal, true);
    code_direction(codec, &ground->far_normal, true);
    code_number(codec, &ground->slope_cosine, 0, 2);
    ground->sub_shape.child = (int32_t)code_index(codec, (uint32_t)ground->sub_shape.child);
    ground->sub_shape.part = (int32_t)code_index(codec, (uint32_t)ground->sub_shape.part);
    ground->sub_shape.triangle = (int32_t)code_index(codec, (uint32_t)ground->sub_shape.triangle);
    code_flag(codec, &ground->on_edge);
}

static void code_identity(blob_codec *codec, amb_object_ref *object) {
    object->rank = code_index(codec, object->id ? object->rank : AMB_NO_RANK);
    object->flags = code_choice(codec, object->flags, UINT8_MAX);
}

static void code_pose(blob_codec *codec, amb_pose *pose) {
    code_vector(codec, &pose->origin);
    code_vector(codec, &pose->x);
    code_vector(codec, &pose->y);
    code_vector(codec, &pose->z);
}

static void code_underfoot(blob_codec *codec, amb_underfoot *underfoot, amb_base *base) {
    code_identity(codec, &underfoot->object);
    base->teleport = code_choice(codec, base->teleport, AMB_TELEPORT_LEAVES);
    code_vector(codec, &underfoot->velocity);
    code_vector(codec, &underfoot->belt);
    code_number(codec, &underfoot->slipperiness, 0, 1);
    code_positive(codec, &base->still_time);
    code_positive(codec, &base->period);
    code_pose(codec, &underfoot->object.pose);
}

/* The base is most often the object underfoot. */
static void code_base(blob_codec *codec, amb_base *base, const amb_object_ref *underfoot) {
    amb_object_ref *object = &base->object;
    bool is_underfoot =
        object->id && object->id == underfoot->id && same_pose(&object->pose, &underfoot->pose);
    code_flag(codec, &is_underfoot);
    if (is_underfoot) {
        *object = *underfoot;
    } else {
        code_identity(codec, object);
        if (object->rank != AMB_NO_RANK) code_pose(codec, &object->pose);
    }
    code_vector(codec, &base->velocity);
    code_any(codec, &base->clock_drift);
}

static void code_version_2(blob_codec *codec, amb_motion *motion) {
    amb_base *held = &motion->held;
    code_flag(codec, &motion->in_medium);
    code_positive(codec, &motion->medium.bank);
    code_vector(codec, &motion->load_velocity);
    code_base(codec, &motion->base, &motion->underfoot.object);
    code_base(codec, held, &motion->underfoot.object);
    held->teleport = code_choice(codec, held->teleport, AMB_TELEPORT_LEAVES);
    code_positive(codec, &held->still_time);
    code_positive(codec, &held->period);
}

/* Version 1 had no base but the ground. Off it, velocity was relative to the world, which is a base at rest.
 */
static void upgrade_version_1(amb_motion *motion) {
    motion->held.object.rank = motion->base.object.rank = AMB_NO_RANK;
    if (!amb_is_grounded(motion)) return;
    motion->base.object = motion->underfoot.object;
    motion->base.velocity = sub(motion->underfoot.velocity, motion->underfoot.belt);
    motion->load_velocity = flatten(motion->base.velocity, motion->up);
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
    expect(codec, fabs(dot(motion->up, motion->facing)) < AMB_DIRECTION_ROUNDING);
    code_positive(codec, &motion->height);
    vec *velocities[] = {&motion->own_velocity,  &motion->resisted_velocity, &motion->knockback,
                         &motion->fall_velocity, &motion->external_change,   &motion->wanted_velocity,
                         &motion->velocity};
    for (size_t i = 0; i < sizeof velocities / sizeof velocities[0]; i++) code_vector(codec, velocities[i]);
    motion->ground_state = code_choice(codec, motion->ground_state, AMBLE_WALKABLE);
    motion->mode = code_choice(codec, motion->mode, amb_last_mode());
    expect(codec, !amb_is_grounded(motion) || motion->mode == 0);
    motion->air_jumps_used = code_index(codec, motion->air_jumps_used);
    code_flag(codec, &motion->ground_found);
    const unsigned placement = code_choice(codec, motion->pivoted ? 2 : motion->placed, 2);
    motion->placed = placement > 0;
    motion->pivoted = placement > 1;
    bool *flags[] = {&motion->jumping, &motion->stepped_off, &motion->crushed};
    for (size_t i = 0; i < sizeof flags / sizeof flags[0]; i++) code_flag(codec, flags[i]);
    code_positive(codec, &motion->ground_distance);
    code_positive(codec, &motion->air_time);
    code_positive(codec, &motion->foot_lift);
    code_any(codec, &motion->eye_lag);
    code_any(codec, &motion->sink_speed);
    code_any(codec, &motion->jump_start_speed);
    code_ground(codec, &motion->ground);
    code_underfoot(codec, &motion->underfoot, &motion->base);
    code_medium(codec, &motion->medium);
}

/* The ids are only hints: in a world that numbers its characters otherwise, a jam clears a tick later. */
static void code_jam(blob_codec *codec, amb_saved *state) {
    amb_detour *detour = &state->detour;
    detour->urgency = (int)code_choice(codec, (unsigned)detour->urgency, UINT8_MAX);
    if (detour->urgency > 0) {
        code_direction(codec, &detour->direction, true);
        code_any(codec, &detour->distance_left);
    }
    state->blocker_count = (int)code_choice(codec, (unsigned)state->blocker_count, AMB_MAX_BLOCKERS);
    for (amble_character_id *id = state->blockers; id < state->blockers + state->blocker_count; id++) {
        uint32_t low = code_index(codec, (uint32_t)*id);
        *id = (uint64_t)code_index(codec, (uint32_t)(*id >> 32)) << 32 | low;
    }
}

/* Modes are matched by name, so their order does not matter. One that the blob lacks keeps the state it is
 * given. */
static void code_modes(blob_codec *codec, const amb_stack *stack, amb_mode_states *states) {
    const int count = (int)code_choice(codec, stack ? (unsigned)stack->count : 0, AMBLE_MAX_MOVEMENTS);
    for (int i = 0; i < count; i++) {
        const amb_added_mode *written = codec->out && stack ? &stack->modes[i] : NULL;
        const int index =
            amb_find_added(stack, code_word(codec, written ? amb_hash_of_name(written->table.name) : 0));
        const size_t size_and_active = code_bits(
                         codec, written ? written->table.state_size << 1 | amb_is_active(states, i) : 0, 2),
                     size = size_and_active >> 1;
        if (!stack || index < 0 || stack->modes[index].table.state_size != size) {
            codec->lacks_mode = true;
            codec->position += size;
            continue;
        }
        amb_set_active(states, index, size_and_active & 1U);
        unsigned char *bytes = states->bytes + stack->modes[index].state_offset;
        for (size_t k = 0; k < size; k++) bytes[k] = (unsigned char)code_bits(codec, bytes[k], 1);
    }
}

static void code_shape(blob_codec *codec, amb_motion *motion, amble_settings *settings) {
    const double steepest_pitch_sine = 0.9;
    amb_figure *figure = &motion->figure;
    settings->shape = code_choice(codec, settings->shape, AMBLE_LENT_SHAPE);
    code_flag(codec, &settings->square_to_world);
    code_positive(codec, &settings->length);
    figure->shape = code_choice(codec, figure->shape, AMBLE_LENT_SHAPE);
    if (figure->shape < AMBLE_BOX) return;
    code_flag(codec, &figure->is_square);
    code_number(codec, &figure->length, 0, 1e9);
    if (figure->shape == AMBLE_LYING_CAPSULE)
        code_number(codec, &figure->pitch, -steepest_pitch_sine, steepest_pitch_sine);
    code_direction(codec, &figure->facing, !amb_turns(figure));
    expect(codec, fabs(dot(motion->up, figure->facing)) < AMB_DIRECTION_ROUNDING);
}

static void code_version_3(blob_codec *codec, amb_snapshot *snapshot, const amb_stack *stack) {
    code_direction(codec, &snapshot->saved.input.plane_normal, true);
    code_positive(codec, &snapshot->saved.input.crouch_height);
    code_vector(codec, &snapshot->saved.motion.unreported);
    code_positive(codec, &snapshot->saved.motion.time_on_heads);
    if (snapshot->saved.motion.base.object.flags & AMB_OBJECT_STANDABLE)
        code_vector(codec, &snapshot->saved.motion.stack_velocity);
    code_shape(codec, &snapshot->saved.motion, &snapshot->settings);
    code_modes(codec, stack, &snapshot->states);
    int in_charge = 0;
    for (int i = 0; stack && i < stack->count; i++)
        in_charge += amb_is_active(&snapshot->states, i) && !stack->modes[i].table.layer;
    expect(codec, in_charge <= !amb_is_grounded(&snapshot->saved.motion));
}

static void code_state(blob_codec *codec, amb_snapshot *snapshot, const amb_stack *stack) {
    amb_saved *state = &snapshot->saved;
    code_input(codec, &state->input);
    code_motion(codec, &state->motion);
    code_jam(codec, state);
    code_number(codec, &snapshot->settings.height, codec->version < 3 ? state->motion.height : 0,
                AMBLE_MAX_MAGNITUDE);
    if (codec->version >= 2)
        code_version_2(codec, &state->motion);
    else
        upgrade_version_1(&state->motion);
    if (codec->version >= 3)
        code_version_3(codec, snapshot, stack);
    else
        snapshot->settings.shape = AMBLE_CAPSULE;
}

amble_result amb_write_blob(amb_snapshot snapshot, const amb_stack *stack, void *blob, size_t capacity,
                            size_t *size) {
    unsigned char bytes[AMBLE_MAX_BLOB_SIZE];
    blob_codec codec = {.out = bytes, .size = sizeof bytes, .valid = true, .version = blob_version};
    code_word(&codec, blob_mark);
    code_word(&codec, blob_version);
    code_state(&codec, &snapshot, stack);
    code_word(&codec, amb_hash(bytes, codec.position));
    if (!codec.valid) return amb_fail(AMBLE_UNSUPPORTED, "the character has a position or speed beyond 1e12");
    AMB_REQUIRE(codec.position <= capacity, "capacity is too small; AMBLE_MAX_BLOB_SIZE is always enough");
    memcpy(blob, bytes, codec.position);
    *size = codec.position;
    return amb_ok();
}

amble_result amb_read_blob(const unsigned char *bytes, size_t size, const amb_stack *stack,
                           amb_snapshot *snapshot) {
    blob_codec codec = {.in = bytes, .size = size, .valid = true};
    AMB_REQUIRE(size >= header_size + checksum_size, "blob is truncated");
    AMB_REQUIRE(code_word(&codec, 0) == blob_mark, "blob is not a saved Amble character");
    const uint32_t version = codec.version = code_word(&codec, 0);
    if (version > blob_version) return amb_fail(AMBLE_MISMATCH, "blob is from a newer release");
    AMB_REQUIRE(size <= AMBLE_MAX_BLOB_SIZE, "blob is longer than AMBLE_MAX_BLOB_SIZE");
    code_state(&codec, snapshot, stack);
    AMB_REQUIRE(codec.position <= size, "blob is truncated or damaged");
    uint32_t expected = amb_hash(bytes, codec.position);
    AMB_REQUIRE(version > 0 && code_word(&codec, 0) == expected && codec.valid && codec.position == size,
                "blob is truncated or damaged");
    if (codec.lacks_mode)
        return amb_fail(AMBLE_MISMATCH, "blob has a movement mode that this character has not been given");
    return amb_ok();
}
