/* Saved state. A blob is a mark, a version, the fields below in order, and a checksum, all little-endian.
 * A later version may only append fields, and must still read every earlier one. */
#include "controller/api/change.h"

enum { blob_version = 1, header_size = 8, checksum_size = 4 };
static const uint32_t blob_mark = 0x4C424D41; /* "AMBL" */
static const uint32_t no_rank = UINT32_MAX;

/* One description of the fields serves for writing and for reading. */
typedef struct blob_codec {
    unsigned char *out; /* null when reading */
    const unsigned char *in;
    size_t position, size;
    bool valid;
} blob_codec;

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
    codec->valid = codec->valid && value <= last;
    return value <= last ? value : 0;
}

static void code_flag(blob_codec *codec, bool *flag) { *flag = code_choice(codec, *flag, 1); }

static void code_number(blob_codec *codec, double *number, double low, double high) {
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    bits = code_bits(codec, bits, sizeof bits);
    memcpy(number, &bits, sizeof bits);
    codec->valid = codec->valid && (codec->out || (*number >= low && *number <= high));
}

static void code_any(blob_codec *codec, double *number) {
    code_number(codec, number, -AMBLE_MAX_MAGNITUDE, AMBLE_MAX_MAGNITUDE);
}
static void code_positive(blob_codec *codec, double *number) {
    code_number(codec, number, 0, AMBLE_MAX_MAGNITUDE);
}

/* Most vectors are zero most of the time, and then take one byte. */
static void code_vector(blob_codec *codec, vec *v) {
    bool present = !is_zero(*v);
    code_flag(codec, &present);
    if (!present) {
        *v = AMB_ZERO;
        return;
    }
    code_any(codec, &v->x);
    code_any(codec, &v->y);
    code_any(codec, &v->z);
}

static void code_direction(blob_codec *codec, vec *v, bool may_be_zero) {
    const double rounding = 1e-3;
    code_vector(codec, v);
    codec->valid =
        codec->valid && (codec->out || fabs(dot(*v, *v) - 1) < rounding || (may_be_zero && is_zero(*v)));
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
    footing->sub_shape.child = (int32_t)code_word(codec, (uint32_t)footing->sub_shape.child);
    footing->sub_shape.part = (int32_t)code_word(codec, (uint32_t)footing->sub_shape.part);
    footing->sub_shape.triangle = (int32_t)code_word(codec, (uint32_t)footing->sub_shape.triangle);
    code_flag(codec, &footing->on_edge);
}

static void code_support(blob_codec *codec, amb_support *support) {
    support->rank = code_word(codec, support->object ? support->rank : no_rank);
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
    code_positive(codec, &motion->height);
    vec *velocities[] = {&motion->walk, &motion->resisted, &motion->knock,   &motion->fall,
                         &motion->kick, &motion->wanted,   &motion->velocity};
    for (size_t i = 0; i < sizeof velocities / sizeof velocities[0]; i++) code_vector(codec, velocities[i]);
    motion->ground_state = code_choice(codec, motion->ground_state, AMBLE_WALKABLE);
    motion->locomotion = code_choice(codec, motion->locomotion, AMBLE_CLIMBING);
    motion->air_jumps_used = code_word(codec, motion->air_jumps_used);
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
    amb_input input = character->input;
    amb_motion motion = character->motion;
    code_word(&codec, blob_mark);
    code_word(&codec, blob_version);
    code_input(&codec, &input);
    code_motion(&codec, &motion);
    double wanted_height = character->settings.height;
    code_positive(&codec, &wanted_height);
    code_word(&codec, checksum(bytes, codec.position));
    AMB_REQUIRE(codec.position <= capacity, "capacity is too small; AMBLE_MAX_BLOB_SIZE is always enough");
    memcpy(blob, bytes, codec.position);
    *size = codec.position;
    return amb_ok();
}

static amble_result read_blob(const unsigned char *bytes, size_t size, amb_input *input, amb_motion *motion,
                              double *wanted_height) {
    blob_codec codec = {.in = bytes, .size = size, .valid = true};
    AMB_REQUIRE(size >= header_size + checksum_size, "blob is truncated");
    AMB_REQUIRE(code_word(&codec, 0) == blob_mark, "blob is not a saved Amble character");
    uint32_t version = code_word(&codec, 0);
    if (version > blob_version) return amb_fail(AMBLE_MISMATCH, "blob is from a newer release");
    AMB_REQUIRE(size <= AMBLE_MAX_BLOB_SIZE, "blob is longer than AMBLE_MAX_BLOB_SIZE");
    code_input(&codec, input);
    code_motion(&codec, motion);
    code_number(&codec, wanted_height, motion->height, AMBLE_MAX_MAGNITUDE);
    uint32_t expected = checksum(bytes, codec.position);
    AMB_REQUIRE(version > 0 && code_word(&codec, 0) == expected && codec.valid && codec.position == size,
                "blob is truncated or damaged");
    return amb_ok();
}

/* The ground is named by its rank, which is the same wherever the same world is built. */
static void find_support(const amble_world *world, amb_support *support) {
    amb_object ground;
    if (support->rank == no_rank || !world->backend.find_by_rank ||
        !world->backend.find_by_rank(world->self, support->rank, &ground))
        return;
    /* In another world, that rank may be some other object, which must not carry the character to itself. */
    if (!(ground.flags & AMB_OBJECT_MOVABLE) && (support->flags & AMB_OBJECT_MOVABLE)) return;
    support->object = ground.id;
    support->serial = ground.serial;
}

amble_result amble_character_restore(amble_world *world, amble_character_id id, const void *blob,
                                     size_t size) {
    amb_character *character;
    AMB_TRY(amb_find_idle(world, id, &character));
    AMB_REQUIRE_SET(blob);
    amb_input input = {0};
    amb_motion motion = {0};
    amble_settings settings = character->settings;
    AMB_TRY(read_blob(blob, size, &input, &motion, &settings.height));
    AMB_TRY(amb_check_mode(input.mode, character->can_be_dynamic));
    AMB_REQUIRE(motion.height >= 2 * character->settings.radius,
                "blob has a height under two of this character's radii");
    AMB_TRY(amb_check_settings(world, &settings));
    amb_begin_change(world, character);
    character->settings.height = settings.height;
    find_support(world, &motion.support);
    character->input = input;
    character->motion = motion;
    character->before = amb_sample_pose(character);
    character->touch_count = character->near_count = 0;
    world->crowd.current = false;
    amb_unsettle(character);
    amb_write_body(world, character);
    /* The backend measures what is near from the poses that it has now, which the host has rolled back too.
     */
    if (world->backend.object_teleported) world->backend.object_teleported(world->self, 0);
    world->busy = true;
    amb_refresh_gravity(world);
    amb_gather_for(world, character, AMB_ZERO);
    amb_unsettle(character);
    amb_end_work(world);
    return amb_ok();
}
