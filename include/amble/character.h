/* Making, driving and reading a character. A position is that of the feet: the capsule's lowest point. */
#ifndef AMBLE_CHARACTER_H
#define AMBLE_CHARACTER_H

#include "amble/base.h"
#include "amble/settings.h"

typedef enum amble_mode {
    AMBLE_KINEMATIC = 0, /* exact: Bullet's solver cannot move it */
    AMBLE_DYNAMIC = 1    /* has its mass in the solver: impulses, forces, joints and collisions move it */
} amble_mode;

typedef enum amble_locomotion {
    AMBLE_WALKING = 0,  /* also falling and jumping */
    AMBLE_FLYING = 1,   /* the wanted velocity applies in three dimensions, with no gravity */
    AMBLE_NO_CLIP = 2,  /* flying through everything */
    AMBLE_SWIMMING = 3, /* only reported: a walker in deep water */
    AMBLE_CLIMBING = 4  /* only reported: a walker on a ladder */
} amble_locomotion;

typedef struct amble_character_def {
    size_t size;
    const amble_settings *settings; /* copied; null gives the defaults */
    amble_vec3 position;            /* ignored with `body`, which stays where it is; 0 */
    amble_vec3 facing;              /* made square to up; +x */
    amble_vec3 up;                  /* +z */
    bool up_follows_gravity;        /* up is gravity's opposite whenever there is gravity; true */
    bool keep_body_shape; /* `body` may have any shape, and keeps it and its rotation. The capsule comes from
                             the settings, centred on the body; false */
    amble_mode mode;      /* AMBLE_KINEMATIC */
    int32_t group, mask;  /* Bullet's filter, unless `body` is in the world already; CharacterFilter, all */
    void *user;           /* handed back in the state */
    void *body_user;      /* if not null, the body's user pointer, set before it enters the world */
    /* Any convex Bullet shape of the host's, or null. It gives the radius and height, may be shared, and must
     * not change. A resized character wears a shape of its own meanwhile. See docs/shapes.md. */
    void *shape;
    /* The host's btCollisionObject with a convex shape, or null. Dynamic mode needs a btRigidBody, whose
     * mass, if it has one, replaces the settings'. It gets its properties back when the character goes. */
    void *body;
} amble_character_def;

AMBLE_API amble_result amble_character_def_init(amble_character_def *def);

static inline amble_character_def amble_default_character_def(void) {
    AMBLE_SIZED(amble_character_def, def);
    amble_character_def_init(&def);
    return def;
}

AMBLE_API amble_result amble_character_create(amble_world *world, const amble_character_def *def,
                                              amble_character_id *id);

/* Returns AMBLE_BUSY while one of the host's joints still holds a body that Amble made. */
AMBLE_API amble_result amble_character_destroy(amble_world *world, amble_character_id id);

/* Takes the character and its body out of the simulation, or puts them back, with its state kept. Disabling
 * returns AMBLE_BUSY when destroying would. */
AMBLE_API amble_result amble_character_set_enabled(amble_world *world, amble_character_id id, bool enabled);

/* Moves the character to another world, with its settings, state and body, but not its ignore list. It gets
 * a new id there. Returns AMBLE_BUSY while a joint holds the body. */
AMBLE_API amble_result amble_character_transfer(amble_world *world, amble_character_id id, amble_world *to,
                                                amble_character_id *new_id);

AMBLE_API amble_result amble_character_get_settings(const amble_world *world, amble_character_id id,
                                                    amble_settings *settings);
AMBLE_API amble_result amble_character_set_settings(amble_world *world, amble_character_id id,
                                                    const amble_settings *settings);

/* Keeps position, velocity and ground, and is cheap enough for every tick. Going kinematic, here or by a
 * restore, is AMBLE_BUSY while a multibody joint holds the body. */
AMBLE_API amble_result amble_character_set_mode(amble_world *world, amble_character_id id, amble_mode mode);

/* Walking, flying or no-clip. */
AMBLE_API amble_result amble_character_set_locomotion(amble_world *world, amble_character_id id,
                                                      amble_locomotion locomotion);

/* Gives the character a gravity of its own, which may be zero; null follows the world's again. */
AMBLE_API amble_result amble_character_set_gravity(amble_world *world, amble_character_id id,
                                                   const amble_vec3 *gravity);

/* Fixes up, whatever gravity does; null follows gravity again. */
AMBLE_API amble_result amble_character_set_up(amble_world *world, amble_character_id id,
                                              const amble_vec3 *up);

/* Keeps the character on the upright plane through its feet with this normal, for a 2.5D game; null frees it.
 * Only a teleport or a base from amble_character_set_base moves the plane. */
AMBLE_API amble_result amble_character_set_plane_normal(amble_world *world, amble_character_id id,
                                                        const amble_vec3 *normal);

/* Has the character stay with an object, such as a ship, whenever it is in the air: through jumps and
 * falls it moves and turns with that, as it does with what it stands on. 0 lets go. It ends when the object
 * leaves the world. Returns AMBLE_NOT_FOUND for an object that is not in it. */
AMBLE_API amble_result amble_character_set_base(amble_world *world, amble_character_id id,
                                                amble_object object);

/* Replaces the collision group and mask that its definition or the host's body gave it. */
AMBLE_API amble_result amble_character_set_groups(amble_world *world, amble_character_id id, int32_t group,
                                                  int32_t mask);

/* Lets the character pass through an object or another character's body, or stops it doing so. */
AMBLE_API amble_result amble_character_ignore(amble_world *world, amble_character_id id, amble_object object,
                                              bool ignore);

/* ---- Input. It holds until changed; each of the first four replaces the others. ---- */

/* The wanted velocity, relative to the ground. A walker's is turned square to up, keeping its speed. */
AMBLE_API amble_result amble_character_move(amble_world *world, amble_character_id id, amble_vec3 velocity);

/* Forward along the heading and turn to the left, each clamped to -1..1. */
AMBLE_API amble_result amble_character_drive(amble_world *world, amble_character_id id, double forward,
                                             double turn);

/* Covers `displacement` in `seconds`, whatever the acceleration and speed limits, then stops. */
AMBLE_API amble_result amble_character_displace(amble_world *world, amble_character_id id,
                                                amble_vec3 displacement, double seconds);

/* Replaces the whole velocity, as the state reports it. Gravity and collisions then act, and nothing steers
 * or brakes until other input is given. On the ground it follows the slope, unless it rises from that by more
 * than about 0.25 m/s. A launch or an impulse since the last tick is not in the state yet. It still applies
 * if the velocity is set as it was read, or if this call was the last input too. It cannot be set from a
 * filter. */
AMBLE_API amble_result amble_character_set_velocity(amble_world *world, amble_character_id id,
                                                    amble_vec3 velocity);

/* A shape that is not round turns in the next tick, and as far as it has room. */
AMBLE_API amble_result amble_character_set_facing(amble_world *world, amble_character_id id,
                                                  amble_vec3 facing);

/* The velocity of a frame that the character moves with, on top of all else, such as a vehicle. A base that
 * moves much as it does is its deck, and counts in its place. Unlike other input, it cannot be set from a
 * filter. */
AMBLE_API amble_result amble_character_set_parent_velocity(amble_world *world, amble_character_id id,
                                                           amble_vec3 velocity);

/* Queues a jump for the next tick, relative to the ground, along `direction` or, if that is null, up. */
AMBLE_API amble_result amble_character_jump(amble_world *world, amble_character_id id, double speed,
                                            const amble_vec3 *direction);

/* Queues a jump that peaks `height` above its start. */
AMBLE_API amble_result amble_character_jump_to_height(amble_world *world, amble_character_id id,
                                                      double height);

/* Cuts a rising or queued jump short, by the `jump_release` setting. */
AMBLE_API amble_result amble_character_release_jump(amble_world *world, amble_character_id id);

/* Adds a velocity, in either mode. Its part along the ground is a knock-back. */
AMBLE_API amble_result amble_character_launch(amble_world *world, amble_character_id id, amble_vec3 velocity);

typedef enum amble_anchor {
    AMBLE_ANCHOR_FEET = 0,
    AMBLE_ANCHOR_HEAD_IN_AIR = 1 /* the feet while on the ground */
} amble_anchor;

/* Crouches to `height`, or with 0 stands up. Shrinking is at once; growing waits for room. The settings do
 * not change, and the crouch outlasts any change to them. */
AMBLE_API amble_result amble_character_crouch(amble_world *world, amble_character_id id, double height,
                                              amble_anchor anchor);

/* The same, but by changing the `height` setting. */
AMBLE_API amble_result amble_character_resize(amble_world *world, amble_character_id id, double height,
                                              amble_anchor anchor);

/* Puts the feet there, keeping velocity and input. Ground is found again on the next tick. */
AMBLE_API amble_result amble_character_teleport(amble_world *world, amble_character_id id,
                                                amble_vec3 position);

/* The same, placing the host's origin (see `origin_up` in the settings) rather than the feet. */
AMBLE_API amble_result amble_character_teleport_origin(amble_world *world, amble_character_id id,
                                                       amble_vec3 origin);

/* Shifts the character a little, stopping at obstacles and keeping its velocity: for networking. It keeps its
 * ground too, unless the offset is mostly up and away from that. */
AMBLE_API amble_result amble_character_correct(amble_world *world, amble_character_id id, amble_vec3 offset);

/* Clears held input, a queued jump and all velocity. */
AMBLE_API amble_result amble_character_reset(amble_world *world, amble_character_id id);

/* ---- State, as it is after the last tick. ---- */

typedef enum amble_ground_state {
    AMBLE_AIR = 0,
    AMBLE_STEEP = 1, /* touching something below that gives no support */
    AMBLE_WALKABLE = 2
} amble_ground_state;

typedef struct amble_ground {
    amble_ground_state state;
    bool found;   /* there is something within `ground_range` below; if not, the rest is zero */
    bool on_edge; /* the capsule meets an edge, so the two faces differ */
    amble_sub_shape sub_shape;
    amble_object object;
    double distance; /* that the capsule could drop; 0 when touching */
    amble_vec3 point;
    amble_vec3 normal;      /* of the contact: a blend, at an edge */
    amble_vec3 near_normal; /* of the face on the capsule's side of the point, such as a step's riser */
    amble_vec3 far_normal;  /* of the face beyond the point, such as a step's tread */
    amble_vec3 velocity;    /* of the ground at the point, with a conveyor's belt */
    double overhang;        /* how far an upright capsule's axis is out past an edge that it stands on */
} amble_ground;

typedef struct amble_state {
    size_t size;
    amble_vec3 position;
    amble_vec3 origin; /* the host's origin */
    amble_vec3 up, facing;
    amble_quat rotation;        /* takes +x to facing and +z to up */
    amble_vec3 wanted_velocity; /* from the input */
    amble_vec3 velocity;        /* in the world. Steps and push-outs add nothing to it */
    amble_ground ground;
    double height; /* less than the setting while waiting to grow */
    amble_mode mode;
    amble_locomotion locomotion;
    bool gravity_on; /* off on walkable ground, in flight and on ladders */
    bool can_jump;
    bool crushed;
    bool enabled;
    uint32_t contact_count;
    double submerged;  /* share of the height under water */
    amble_object body; /* the character's own */
    void *user;
    /* These three add up to `velocity`. */
    amble_vec3 own_velocity;  /* from input, jumps and gravity */
    amble_vec3 knockback;     /* from launches, impulses and blows */
    amble_vec3 base_velocity; /* of the base, a belt and the parent; in the air, what it has kept of them */
    uint64_t ground_tag;      /* of the ground's surface, or 0 */
    const char *movement;     /* the name of the movement mode that it is in, under any layers */
    double crouch_height;     /* as last given to amble_character_crouch */
    amble_vec3 plane_normal;  /* of the plane that it keeps to, or 0 */
    double length; /* along the heading. This and the shape lag the settings while waiting for room */
    double width;  /* across the heading */
    double pitch;  /* of a lying capsule, in degrees, with its front up. `rotation` leaves it out */
    amble_character_shape shape;
} amble_state;

AMBLE_API amble_result amble_character_get_state(const amble_world *world, amble_character_id id,
                                                 amble_state *state);

/* NOLINTNEXTLINE(*.Padding): the ABI fixes the order of its fields */
typedef struct amble_contact {
    size_t size;
    amble_object object;
    amble_character_id character; /* where the object is another character's body, or 0 */
    amble_sub_shape sub_shape;
    amble_vec3 point;
    amble_vec3 normal;   /* toward this character */
    double distance;     /* negative in overlap. For a query's hit, how far along the way */
    amble_vec3 velocity; /* of the object at the point; 0 for a character */
    uint64_t tag;        /* of the surface, or 0 */
    bool walkable;       /* this character could stand on a face with this normal here */
    bool loose;          /* impulses move the object */
    bool carries;        /* the object can be this character's base: it is neither too small nor too light */
    bool firm;           /* the object is not loose, or has ten times this character's mass */
} amble_contact;

/* One of the `contact_count` surfaces that the character touches; there are 8 at most. */
AMBLE_API amble_result amble_character_get_contact(const amble_world *world, amble_character_id id,
                                                   uint32_t index, amble_contact *contact);

typedef struct amble_view {
    size_t size;
    amble_vec3 position;
    amble_vec3 up, facing;
    amble_quat rotation;
    amble_vec3 eye; /* glides over steps and through a crouch */
} amble_view;

/* The pose to draw, between the last two ticks. `blend` is 0..1: the time since the last tick, over a
 * tick's length. */
AMBLE_API amble_result amble_character_get_view(const amble_world *world, amble_character_id id, double blend,
                                                amble_view *view);

/* ---- Queries. They use the character's radius, up and filters, and do not move it. ---- */

/* Whether a capsule of `height` with its feet at `position` is free; null means where the character is. */
AMBLE_API amble_result amble_character_fits(amble_world *world, amble_character_id id,
                                            const amble_vec3 *position, double height, bool *fits);

/* A free position near `position`, or AMBLE_NOT_FOUND if the search finds none within `range`. */
AMBLE_API amble_result amble_character_find_free_spot(amble_world *world, amble_character_id id,
                                                      amble_vec3 position, double range, amble_vec3 *spot);

/* Where the feet would end after this move, sliding and, from the ground, stepping and following it. */
AMBLE_API amble_result amble_character_predict_move(amble_world *world, amble_character_id id,
                                                    amble_vec3 displacement, amble_vec3 *end);

/* The first thing that the capsule meets, going straight from `position`, or at distance 0 one that it is
 * sunk in there. AMBLE_NOT_FOUND if nothing. */
AMBLE_API amble_result amble_character_sweep(amble_world *world, amble_character_id id, amble_vec3 position,
                                             amble_vec3 displacement, amble_contact *hit);

/* The first face between `from` and `from` + `span` that would block the character. A solid that `from` is
 * inside is not met. AMBLE_NOT_FOUND if none. */
AMBLE_API amble_result amble_character_ray(amble_world *world, amble_character_id id, amble_vec3 from,
                                           amble_vec3 span, amble_contact *hit);

/* `count` rays at once, as for a lidar. All that lies in the box round them is gathered once, so this is
 * faster than one call each where they are many and close together. Set the `size` of the first hit. A ray
 * that meets nothing gets a hit at its far end, whose `object` and `normal` are 0. */
AMBLE_API amble_result amble_character_rays(amble_world *world, amble_character_id id, const amble_vec3 *from,
                                            const amble_vec3 *spans, size_t count, amble_contact *hits);

/* No slide reports more hits. */
#define AMBLE_MAX_SLIDE_HITS 16

/* Move-and-slide from any position: where the feet would end, and what turned them aside, in order. With
 * `walk`, a move that starts on ground and does not rise steps and follows that, as in
 * amble_character_predict_move. `hits` has room for `capacity`, which may be 0; set the first one's `size`.
 * `count` receives how many were written, and may be null. */
AMBLE_API amble_result amble_character_slide(amble_world *world, amble_character_id id, amble_vec3 position,
                                             amble_vec3 displacement, bool walk, amble_vec3 *end,
                                             amble_contact *hits, size_t capacity, size_t *count);

/* No simulation is longer. */
#define AMBLE_MAX_SIMULATED_TICKS 100000

/* A player's input for one tick. */
typedef struct amble_controls {
    amble_vec3 move;    /* amble_character_move */
    double jump_height; /* amble_character_jump_to_height, if above 0 */
} amble_controls;

/* Sees a simulated character before each tick, and fills in `controls`, which start as zeros. Returns false
 * to end the simulation there. It must not call the world. */
typedef bool amble_steering(void *user, const amble_state *character, amble_controls *controls);

/* What to simulate. A null pointer leaves that as the character has it. Start from AMBLE_SIZED. */
typedef struct amble_simulation {
    size_t size;
    double seconds;
    double tick_seconds; /* 0: as the world's last tick, or 1/60 s before the first */
    /* These apply in order before the first tick, as do the calls named. */
    const amble_vec3 *position; /* amble_character_teleport */
    const amble_vec3 *velocity; /* amble_character_set_velocity */
    const amble_vec3 *move;     /* amble_character_move */
    double jump_speed;          /* amble_character_jump, if above 0 */
    amble_steering *steer;      /* replaces the input on every tick */
    void *steer_user;
    bool stop_on_landing;
    bool scenery_only; /* objects stay where they are, and other characters are not met. It is faster */
} amble_simulation;

typedef struct amble_forecast {
    size_t size;
    uint64_t ticks;                /* that were run */
    amble_vec3 position, velocity; /* after them */
    bool landed;                   /* if so, the rest is of the first landing */
    double landing_seconds;        /* at the end of its tick */
    double landing_speed;
    amble_vec3 landing_position; /* of the feet, at that time */
    amble_vec3 landing_normal;
    amble_object landing_object;
} amble_forecast;

/* Runs a copy of the character, with its modes, and changes nothing. Objects that are near keep their
 * velocity and are not pushed, and other characters stand still. `path` receives the feet after each tick, as
 * far as `capacity`, which may be 0. */
AMBLE_API amble_result amble_character_simulate(amble_world *world, amble_character_id id,
                                                const amble_simulation *simulation, amble_vec3 *path,
                                                size_t capacity, amble_forecast *forecast);

/* ---- Rollback. ---- */

/* No blob is larger. */
#define AMBLE_MAX_BLOB_SIZE 2048

/* Writes state and input, and of the settings only the height and the shape, as a versioned blob that holds
 * no pointers. `size` receives its length. */
AMBLE_API amble_result amble_character_save(const amble_world *world, amble_character_id id, void *blob,
                                            size_t capacity, size_t *size);

/* Roll the host's own objects back first. A blob from a newer release gives AMBLE_MISMATCH, and so does one
 * with the state of a movement mode that this character has not been given. */
AMBLE_API amble_result amble_character_restore(amble_world *world, amble_character_id id, const void *blob,
                                               size_t size);

/* Runs one tick for this character alone. The others stand still. */
AMBLE_API amble_result amble_character_step(amble_world *world, amble_character_id id, double seconds);

#endif
