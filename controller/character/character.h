/* One character: its settings, its saved state, its caches and one tick's scratch. */
#ifndef AMBLE_CHARACTER_CHARACTER_H
#define AMBLE_CHARACTER_CHARACTER_H

#include "controller/character/events.h"
#include "controller/character/stack.h"
#include "controller/modes/mode.h"

/* ---- Settings: what the host has made it. ---- */

typedef struct amb_config {
    amble_settings settings;
    double slope_cosine, slope_tangent; /* of the slope limit */
    bool can_be_dynamic;
    amb_object_list ignored;
    amble_character_def def;
    amb_lent_shape lent;
} amb_config;

/* ---- Saved state: everything that a replay needs. ---- */

/* For a short way, it walks in this direction and not the input's. */
typedef struct amb_detour {
    int urgency; /* 0 where there is none */
    double distance_left;
    vec direction;
} amb_detour;

enum { AMB_MAX_BLOCKERS = 4 };

typedef struct amb_saved {
    amb_input input;
    amb_motion motion;
    amb_detour detour;
    int blocker_count;
    /* The characters that stalled its last move and that it has a claim on, or must let by. Its own id stands
     * for walls. */
    amble_character_id blockers[AMB_MAX_BLOCKERS];
} amb_saved;

/* ---- Caches: what a tick would find again, and what is only reported. ---- */

enum { AMB_MAX_TOUCHES = 8 };

typedef struct amb_object_set {
    int count;
    amble_object items[AMB_MAX_TOUCHES];
} amb_object_set;

static inline void amb_copy_set(amb_object_set *to, const amb_object_set *from) {
    for (to->count = 0; to->count < from->count; to->count++) to->items[to->count] = from->items[to->count];
}

static inline bool amb_set_holds(const amb_object_set *set, amble_object object) {
    for (int i = 0; i < set->count; i++)
        if (set->items[i] == object) return true;
    return false;
}

/* Unless the set is full. */
static inline void amb_add_to_set(amb_object_set *set, amble_object object) {
    if (set->count < AMB_MAX_TOUCHES && !amb_set_holds(set, object)) set->items[set->count++] = object;
}

typedef struct amb_pose_sample {
    vec feet, up, facing;
    double eye_height;
} amb_pose_sample;

typedef struct amb_cache {
    bool surroundings_changed; /* something nearby may have moved since the last move */
    bool may_overlap;          /* it was turned, resized or left in an overlap */
    uint32_t unchanged_ticks;  /* in a row, in which it has stood still and nothing was done to it */
    vec gravity;               /* that its up last followed */
    amb_pose_sample previous_pose;
    amb_nearby nearby;
    int touch_count, near_count; /* touches come first, then loose bodies that are only near */
    amb_touch touches[AMB_MAX_TOUCHES];
    amb_object_set reported_touches, reported_triggers;
    bool probed; /* for a step, along this ray */
    vec probe_from, probe_to;
} amb_cache;

/* ---- Scratch: what one stage of a tick leaves for a later one. ---- */

enum { AMB_MAX_TICK_EVENTS = 6 };

typedef struct amb_scratch {
    double seconds;
    double ahead; /* in a simulation, how many seconds this tick ends after the world's last; or 0 */
    amb_plan plan;
    double last_ground_rise; /* the speed along up that the ground had a tick ago */
    bool landed;
    bool rode;    /* another character has carried it */
    bool in_push; /* it pushes other characters or is pushed, and has a `sure_move` */
    int separation_count, event_count;
    amb_block separations; /* planes that it may not cross, given from outside */
    amb_object_set triggers;
    amb_event events[AMB_MAX_TICK_EVENTS];
    vec sure_move; /* beyond being carried. Those behind it may count on that */
} amb_scratch;

typedef struct amb_character {
    amb_environment *environment;
    amble_character_id id;
    amb_body *body;
    amble_object object;     /* the body's id */
    const void *body_memory; /* as in amb_body_def */
    size_t body_memory_size;
    bool enabled;
    bool destroy_pending; /* destroyed from a callback, and freed once the tick is over */

    amb_stack *stack; /* or null */
    amb_config config;
    amb_saved saved;
    amb_cache cache;
    amb_scratch tick;
} amb_character;

static inline vec amb_feet(const amb_character *character) {
    return along(character->saved.motion.centre, character->saved.motion.up,
                 -character->config.settings.radius);
}

/* From the centre of the lower sphere to that of the upper. */
static inline vec amb_span(const amb_character *character) {
    return scale(character->saved.motion.up,
                 character->saved.motion.height - 2 * character->config.settings.radius);
}

static inline amb_form amb_form_of(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    return amb_make_form(&motion->figure, &character->config.lent, character->config.settings.radius,
                         motion->height, motion->up);
}

/* It is an upright capsule, and is to stay one. */
static inline bool amb_is_only_capsule(const amb_character *character) {
    return character->saved.motion.figure.shape == AMBLE_CAPSULE &&
           character->config.settings.shape == AMBLE_CAPSULE;
}

/* That runs the host's code, which only the stepping thread may. */
static inline bool amb_may_use_lent_shape(const amb_character *character) {
    return character->saved.motion.figure.shape == AMBLE_LENT_SHAPE ||
           character->config.settings.shape == AMBLE_LENT_SHAPE;
}

/* The `length` of the figure that the settings ask for. */
static inline double amb_wanted_length(const amb_config *config) {
    const amble_settings *settings = &config->settings;
    if (settings->shape == AMBLE_LENT_SHAPE)
        return 2 * sqrt(square(config->lent.half.x) + square(config->lent.half.y));
    if (settings->shape < AMBLE_BOX) return 0;
    if (settings->length > 0) return settings->length;
    return settings->shape == AMBLE_BOX ? 2 * settings->radius : settings->height;
}

/* Along any of the world's axes, how far it may reach past the segment of amb_span, however it turns or
 * changes shape. A flat shape's corners reach further than a sphere's would. */
static inline double amb_girth(const amb_character *character) {
    const amble_settings *settings = &character->config.settings;
    if (amb_is_only_capsule(character)) return settings->radius;
    const double longest =
        greater(greater(character->saved.motion.figure.length, amb_wanted_length(&character->config)),
                2 * settings->radius);
    return sqrt(square(longest / 2) + 2 * square(settings->radius));
}

static inline amb_aabb amb_bounds_of(const amb_character *character) {
    const vec centre = character->saved.motion.centre;
    return box_around(centre, add(centre, amb_span(character)), amb_girth(character));
}

static inline uint32_t amb_slot_of(const amb_character *character) { return (uint32_t)character->id; }

/* Forward, left and up. */
static inline amb_pose amb_axes_of(const amb_motion *motion) {
    return (amb_pose){AMB_ZERO, amb_heading(motion), cross(motion->up, amb_heading(motion)), motion->up};
}

/* From the feet to the host's origin. */
static inline vec amb_origin_offset(const amb_character *character) {
    const amble_settings *settings = &character->config.settings;
    const amb_pose frame = amb_axes_of(&character->saved.motion);
    return direction_to_world(&frame,
                              (vec){settings->origin_forward, settings->origin_left, settings->origin_up});
}

static inline amb_pose_sample amb_sample_pose(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    return (amb_pose_sample){amb_feet(character), motion->up, amb_heading(motion),
                             motion->height - character->config.settings.eye_depth + motion->eye_lag};
}

static inline vec amb_gravity_of(const amb_character *character) {
    const amb_input *input = &character->saved.input;
    return input->own_gravity ? input->gravity : character->environment->gravity;
}

static inline amb_mode_context amb_context_of(const amb_character *character) {
    /* Filled by parts, as GCC clears a whole struct with a slow string instruction. */
    amb_mode_context context;
    context.tick.size = sizeof context.tick;
    context.tick.character = NULL;
    context.tick.settings = &character->config.settings;
    context.tick.parameters = context.tick.state = NULL;
    context.tick.gravity = character->cache.gravity;
    context.tick.seconds = character->tick.seconds;
    context.tick.units_per_metre = character->environment->tolerance.metre;
    context.tick.active = context.tick.steered = context.tick.shared = false;
    context.tick.grip = 0;
    context.input = &character->saved.input;
    context.motion = &character->saved.motion;
    context.character = character;
    context.states = character->stack ? &character->stack->states : NULL;
    return context;
}

static inline double amb_possible_height(const amb_character *character, amble_character_shape shape,
                                         double wanted) {
    wanted = greater(wanted, amb_least_height(shape, character->config.settings.radius));
    return shape == AMBLE_LENT_SHAPE ? amb_lent_height(&character->config.lent, wanted) : wanted;
}

/* The height that it has in a shape, wherever there is room. */
static inline double amb_height_as(const amb_character *character, amble_character_shape shape) {
    const amble_settings *settings = &character->config.settings;
    const double crouch = character->saved.input.crouch_height;
    if (shape == AMBLE_LYING_CAPSULE) return 2 * settings->radius;
    return amb_possible_height(character, shape,
                               crouch > 0 ? lesser(crouch, settings->height) : settings->height);
}

static inline double amb_wanted_height(const amb_character *character) {
    return amb_height_as(character, character->saved.motion.figure.shape);
}

static inline amb_figure amb_wanted_figure(const amb_character *character) {
    const amble_settings *settings = &character->config.settings;
    amb_figure figure = {.shape = (amble_character_shape)settings->shape,
                         .is_square = settings->shape == AMBLE_BOX && settings->square_to_world,
                         .length = amb_wanted_length(&character->config)};
    if (amb_turns(&figure)) figure.facing = amb_heading(&character->saved.motion);
    return figure;
}

static inline bool amb_waits_to_reshape(const amb_character *character) {
    if (amb_is_only_capsule(character)) return false;
    const amb_figure wanted = amb_wanted_figure(character);
    return !amb_same_shape(&wanted, &character->saved.motion.figure);
}

static inline uint64_t amb_ground_tag(const amb_character *character, const amb_motion *motion) {
    return motion->ground_found ? amb_surface_of(&character->environment->surfaces,
                                                 motion->underfoot.object.id, motion->ground.sub_shape)
                                      ->tag
                                : 0;
}

static inline const amble_surface *amb_surface_touched(const amb_character *character,
                                                       const amb_touch *touch) {
    return amb_surface_of(&character->environment->surfaces, touch->object, touch->sub_shape);
}

/* Without what would take it off the plane that it keeps to. */
static inline vec amb_within_plane(const amb_character *character, vec velocity) {
    const vec normal = character->saved.input.plane_normal;
    return is_zero(normal) ? velocity : flatten(velocity, normal);
}

static inline vec amb_frame_velocity_of(const amb_character *character) {
    return amb_frame_velocity(&character->saved.input, &character->saved.motion);
}

/* Where the plan would take it, if nothing were in the way. */
static inline vec amb_planned_move(const amb_character *character) {
    const amb_plan *plan = &character->tick.plan;
    return along(plan->carry, add(plan->steered, plan->passive), character->tick.seconds);
}

static inline void amb_mark_changed(amb_character *character) { character->cache.unchanged_ticks = 0; }
static inline void amb_invalidate_nearby(amb_character *character) { character->cache.nearby.valid = false; }

/* Keeps an event for the tick's report. */
static inline void amb_note_event(amb_character *character, amb_event event) {
    amb_scratch *tick = &character->tick;
    if (tick->event_count < AMB_MAX_TICK_EVENTS) tick->events[tick->event_count++] = event;
}

static inline void amb_note_ground_event(amb_character *character, amble_event_type type, double value) {
    const amb_motion *motion = &character->saved.motion;
    amb_note_event(character, (amb_event){type, motion->underfoot.object.id, motion->ground.point,
                                          motion->ground.normal, value, amb_ground_tag(character, motion)});
}

#endif
