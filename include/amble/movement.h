/* Movement modes. A mode is a table of functions that turns input into a velocity. Walking, falling,
 * swimming, climbing and flying are such tables, and a host can add its own to a character.
 *
 * A mode's functions may run on any thread, and more than once for one tick. So they change only
 * `tick->state` and their own outputs, and call only the amble_mover_* functions and amble_approach. Their
 * velocities are relative to the character's base, which makes a mode work on a moving ship as it does on
 * land. */
#ifndef AMBLE_MOVEMENT_H
#define AMBLE_MOVEMENT_H

#include "amble/character.h"

#define AMBLE_MAX_MOVEMENTS 12            /* added to one character */
#define AMBLE_MAX_MOVEMENT_STATE 512      /* bytes, of them all together, each rounded up to 8 */
#define AMBLE_MAX_MOVEMENT_PARAMETERS 128 /* bytes, of each */

/* What a mode's function is given. It lasts for that call. */
typedef struct amble_tick {
    size_t size;
    const amble_state *character;
    const amble_settings *settings;
    const void *parameters; /* as they were added with the mode */
    void *state;            /* the mode's own bytes, which start as zeros and are saved with the character */
    amble_vec3 gravity;
    double seconds; /* the tick's length. It is 0 in the move that finds ground after a teleport */
    double units_per_metre;
    bool active;  /* the mode applies, as last decided */
    bool steered; /* the input is from `move` or `drive`, and not from `displace` or `set_velocity` */
    bool shared;  /* in `steer` and `drift`: the other of those two is another layer's in this tick */
    double grip;  /* the most acceleration that slippery ground allows; elsewhere AMBLE_UNLIMITED */
} amble_tick;

/* The velocity, relative to the base. On foot, the first two are horizontal. */
typedef struct amble_velocity_parts {
    amble_vec3 own; /* from input. On the ground, its length is the speed along the slope */
    amble_vec3 knockback;
    amble_vec3 fall; /* off the ground: from gravity and jumps. It slides along slopes, and up them */
} amble_velocity_parts;

/* The capsule during a tick, for a mode's `move` and `sense`. */
typedef struct amble_mover amble_mover;

typedef struct amble_movement {
    size_t size;
    const char *name; /* not copied. It stands for the mode in calls and in saved state */
    /* Of plain numbers: keep positions relative to the feet, and no pointers or objects. */
    size_t state_size;

    /* A layer changes some functions of the built-in mode under it, and leaves the rest: the character still
     * walks, falls and lands. Of the layers that apply and have a function, one is called: see `priority`.
     * A mode that is no layer takes over: the character leaves the ground, and layers do not apply. */
    bool layer;
    bool can_jump; /* it has something to push off. Taking over, it also gives air jumps back */

    bool interruptible; /* a teleport, a reset or a set velocity stops it, so `leave` must clear what keeps it
                           going */
    bool flat_foot;     /* while a layer applies, as the setting of that name */

    /* These are for a mode that takes over. */
    bool on_foot;                /* its own velocity is horizontal */
    bool feels_gravity;          /* by default it falls, and an upward impulse joins the fall */
    bool airborne;               /* nothing slows a knock-back */
    amble_locomotion locomotion; /* as it is reported; not AMBLE_NO_CLIP */

    /* Any function may be null. A velocity that is not finite is ignored. */

    /* Whether it applies, given the velocity that the input asks for. Of those that would take over, the last
     * added wins. A layer is asked before each move and after it. By default, always. */
    bool (*applies)(const amble_tick *tick, amble_vec3 asked);
    /* When it starts and stops applying. */
    void (*enter)(const amble_tick *tick, amble_velocity_parts *velocity);
    void (*leave)(const amble_tick *tick, amble_velocity_parts *velocity);
    /* The velocity that a jump adds, given the one that was asked for. By default, the same. Every layer that
     * applies is called, in the order added, with the last one's result. */
    amble_vec3 (*jump)(const amble_tick *tick, amble_vec3 velocity);
    /* The velocity that is wanted, of what is asked for. By default all of it, turned horizontal on foot. */
    amble_vec3 (*aim)(const amble_tick *tick, amble_vec3 asked);
    /* Changes the own velocity over the tick, and returns its mean. By default, it accelerates as the
     * settings say. */
    amble_vec3 (*steer)(const amble_tick *tick, amble_vec3 wanted, amble_vec3 *own);
    /* The same for the fall velocity. An added mode's is called only off the ground. */
    amble_vec3 (*drift)(const amble_tick *tick, amble_vec3 *fall);
    /* Not for a layer. Moves the capsule. By default, it slides by amble_mover_displacement. */
    void (*move)(const amble_tick *tick, amble_mover *mover);
    /* Looks around after each move, whether the mode applies or not, and keeps what it finds in its state.
     * Timers belong here too. `tick->character` has its new position and ground, and its old velocity. */
    void (*sense)(const amble_tick *tick, amble_mover *mover);

    /* Among layers, the function of the highest is called, and among equals that of the last added. Go below
     * 0 for a style of walking or falling that brief moves should interrupt. */
    int64_t priority;
    /* For a layer with `can_jump`: whether it has something to push off just now. By default, it has. */
    bool (*has_footing)(const void *state);
} amble_movement;

/* Gives a character a mode, and copies the table and `size` bytes of parameters. Adding a name again replaces
 * those two, and keeps the state and the place in the order. */
AMBLE_API amble_result amble_character_add_movement(amble_world *world, amble_character_id id,
                                                    const amble_movement *movement, const void *parameters,
                                                    size_t size);

/* This and the next two return AMBLE_NOT_FOUND for a name that the character has not been given. */
AMBLE_API amble_result amble_character_remove_movement(amble_world *world, amble_character_id id,
                                                       const char *name);

/* Whether the mode applies, and its state, whose `size` must be the mode's. Either output may be null. */
AMBLE_API amble_result amble_character_get_movement(const amble_world *world, amble_character_id id,
                                                    const char *name, bool *active, void *state, size_t size);

/* This is how a mode takes input of its own, such as the start of a dash. */
AMBLE_API amble_result amble_character_set_movement_state(amble_world *world, amble_character_id id,
                                                          const char *name, const void *state, size_t size);

/* ---- For a mode's functions. Bad arguments find nothing and change nothing. ---- */

/* Changes a velocity toward a target by at most `rate` each second. Returns its exact mean over the time, so
 * that the path is the same at any tick rate. */
AMBLE_API amble_vec3 amble_approach(amble_vec3 *velocity, amble_vec3 target, double rate, double seconds);

/* As the queries of the same names in character.h, but other characters are not met. One that reaches past
 * what has been copied of the world finds nothing; the function's work is then thrown away, and it is called
 * again. */
AMBLE_API bool amble_mover_sweep(amble_mover *mover, amble_vec3 position, amble_vec3 displacement,
                                 amble_contact *hit);
AMBLE_API bool amble_mover_ray(amble_mover *mover, amble_vec3 from, amble_vec3 span, amble_contact *hit);
AMBLE_API bool amble_mover_fits(amble_mover *mover, amble_vec3 position);

/* The surfaces within `range` of touching the capsule, in no order and without other characters. Returns how
 * many were written. `contacts` has room for `capacity`; set the first one's `size`. */
AMBLE_API size_t amble_mover_contacts(amble_mover *mover, double range, amble_contact *contacts,
                                      size_t capacity);

/* Of the feet. */
AMBLE_API amble_vec3 amble_mover_position(const amble_mover *mover);

/* In `move`: how far the tick's velocity takes the capsule, and a move that slides along what it meets. */
AMBLE_API amble_vec3 amble_mover_displacement(const amble_mover *mover);
AMBLE_API void amble_mover_slide(amble_mover *mover, amble_vec3 displacement);

/* In `sense`, off the ground: makes an object that a query has just hit the character's base for the next
 * tick, as a ladder is. One too small or light to carry the character is ignored. */
AMBLE_API void amble_mover_hold(amble_mover *mover, amble_object object);

#endif
