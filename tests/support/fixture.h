/* A Bullet world built through amble/sim.h, with z up. Every call in here checks its own result. */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "amble/sim.h"
#include "tests/support/subject.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The documented defaults. */
#define GRAVITY 9.81
#define MASS 70.0
#define STEP_HEIGHT 0.4
#define PUSH_FORCE 500.0

/* A character that touches something is no further from it than this. */
#define TOUCH 0.004

/* ---- Characters, in any world. ---- */

typedef struct actor {
    amble_world *world;
    amble_character_id id;
} actor;

/* Null `settings` gives the defaults. */
actor spawn(amble_world *world, amble_mode mode, amble_vec3 feet, const amble_settings *settings);
actor spawn_from(amble_world *world, const amble_character_def *def);

amble_state state_of(actor who);
amble_vec3 feet_of(actor who);
bool is_grounded(actor who);
void walk(actor who, double x, double y);
void queue_jump(actor who, double speed);
amble_settings settings_of(actor who);
void apply_settings(actor who, const amble_settings *settings);

amble_world_stats stats_of(const amble_world *world);

/* Empties the queue and counts the events of one type. `last`, if not null, receives the last of them. */
int drain_events(amble_world *world, amble_event_type type, amble_event *last);

/* ---- The world. ---- */

typedef struct fixture {
    amble_sim *sim;
    amble_world *world;
    double tick;      /* seconds */
    bool mesh_blocks; /* add_block and add_prism make triangle meshes rather than convex shapes */
} fixture;

/* Null `def` gives the defaults. */
fixture open_fixture(double tick_rate, const amble_world_def *def);
void close_fixture(fixture *f);

/* The same with the defaults, and a floor from add_floor. */
fixture open_on_floor(double tick_rate, bool mesh_blocks);

int ticks_in(const fixture *f, double seconds);
void run_tick(const fixture *f);
void run_for(const fixture *f, double seconds);

/* Runs its statement after each tick. */
#define EACH_TICK(f, seconds) for (int left_ = ticks_in(f, seconds); left_ > 0 && (run_tick(f), 1); left_--)

amble_shape_id make_shape(const fixture *f, const amble_shape_def *def);
amble_shape_id box_shape(const fixture *f, amble_vec3 extents);
amble_shape_id round_shape(const fixture *f, amble_shape_type type, double radius, double height);
amble_shape_id mesh_shape(const fixture *f, const amble_vec3 *points, size_t point_count,
                          const uint32_t *indices, size_t triangle_count);

amble_body_def body_def(amble_body_type type, amble_shape_id shape, amble_vec3 centre);
amble_object add_body(const fixture *f, const amble_body_def *def);
amble_object add_static(const fixture *f, amble_shape_id shape, amble_vec3 centre, amble_quat rotation);
amble_body_state body_state(const fixture *f, amble_object body);

/* Static, from corner to corner. */
amble_object add_block(const fixture *f, amble_vec3 low, amble_vec3 high);

/* A block 200 m square with its top at z = 0. */
amble_object add_floor(const fixture *f);

/* A static slab whose top passes through the origin, rising toward +x, 40 m each way. */
amble_object add_slope(const fixture *f, double degrees);

/* Where the feet of a default character are when it rests on that slope with its axis at `x`. */
amble_vec3 feet_on_slope(double degrees, double x);

/* A convex outline of up to 16 (x, z) corners, anticlockwise, drawn out from y = -20 to 20. */
amble_object add_prism(const fixture *f, const double (*outline)[2], size_t count);

/* A kinematic box. */
amble_object add_mover(const fixture *f, amble_vec3 centre, amble_vec3 extents, amble_vec3 velocity);

/* A dynamic box. */
amble_object add_crate(const fixture *f, amble_vec3 centre, amble_vec3 extents, double mass);

/* A 40 kg plank, hinged about y at half a metre above the origin. Its top is 5 cm higher. */
amble_object add_seesaw(const fixture *f, double length, double width);

/* Spawns a character and runs a quarter of a second, so that it has found its ground. */
actor spawn_settled(const fixture *f, amble_mode mode, amble_vec3 feet, const amble_settings *settings);

#ifdef __cplusplus
}
#endif

#endif
