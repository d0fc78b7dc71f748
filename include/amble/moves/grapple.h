/* A grapple: a rope from the character's centre to a point in the world or on an object. It is a joint in
 * Bullet's solver that only pulls, so it swings, tows and is towed. It passes through what is in its way.
 *
 * The rope and what it is tied to are saved with the character. amble_character_step and
 * amble_character_simulate run no solver, so it does not hold in them. Call none of this during a step. */
#ifndef AMBLE_MOVES_GRAPPLE_H
#define AMBLE_MOVES_GRAPPLE_H

#include "amble/amble.h"

/* The movement mode's name. It applies while the character is on the rope and in the air. */
#define AMBLE_GRAPPLE "grapple"

typedef struct amble_grapple amble_grapple;

typedef struct amble_grapple_def {
    size_t size;
    double min_length; /* reeling in stops here; 1 m */
    double max_length; /* of a throw, and of paying out; 50 m */
    double reel_force; /* the most that reeling in pulls with. Holding has no limit; 3000 N */
    double steering;   /* acceleration from input in the air, which pumps a swing; 2 m/s^2 */
} amble_grapple_def;

AMBLE_API amble_result amble_grapple_def_init(amble_grapple_def *def, double units_per_metre);

/* `bullet_world` is the btDynamicsWorld that the character is in, as from amble_sim_bullet_world. The grapple
 * keeps a joint there even with no rope out, so destroying or disabling the character is AMBLE_BUSY until
 * amble_grapple_remove. So is adding a second grapple. Its memory is from Bullet's allocator. */
AMBLE_API amble_result amble_grapple_add(amble_world *world, amble_character_id id,
                                         const amble_grapple_def *def, void *bullet_world,
                                         amble_grapple **grapple);

/* Replaces the definition, and leaves the rope as it is. */
AMBLE_API amble_result amble_grapple_change(amble_grapple *grapple, const amble_grapple_def *def);

/* Releases and frees it, which amble_character_remove_movement cannot do. Call it before the character or
 * either world goes. Null is ignored. */
AMBLE_API amble_result amble_grapple_remove(amble_grapple *grapple);

/* Ties the rope to `point`, which is in the world and then moves with `object`, unless that is 0. Its length
 * is the present distance, or `length` if that is more. A kinematic character is dynamic until the rope lets
 * go. Returns AMBLE_NOT_FOUND for a point beyond max_length, or an object that is not in the world.
 *
 * The rope lets go by itself if the object leaves the world, if the character is made kinematic, or if it is
 * stretched by the character's height, as by a teleport. A point with no object does not follow
 * amble_world_shift_origin. As with any joint, release it before taking a dynamic body out of a Bullet world
 * of your own. amble_sim_destroy_body needs no such care. */
AMBLE_API amble_result amble_grapple_attach(amble_grapple *grapple, amble_object object, amble_vec3 point,
                                            double length);

/* Reels in at `speed`, or pays out if that is negative, until changed or the rope lets go. */
AMBLE_API amble_result amble_grapple_reel(amble_grapple *grapple, double speed);

/* The character keeps its velocity, as it does a launch's. */
AMBLE_API amble_result amble_grapple_release(amble_grapple *grapple);

typedef struct amble_rope {
    size_t size;
    bool attached; /* if not, the rest is zero */
    amble_object object;
    amble_vec3 from, to; /* the character's end and the far one, in the world */
    double length;       /* more than the distance between them while it is slack */
} amble_rope;

AMBLE_API amble_result amble_grapple_get_rope(const amble_grapple *grapple, amble_rope *rope);

#endif
