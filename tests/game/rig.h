/* One character in a world of its own, at each tick rate in turn. */
#ifndef TESTS_GAME_RIG_H
#define TESTS_GAME_RIG_H

#include "tests/support/fixture.h"

/* The gap that the capsule keeps from every surface. */
#define SKIN 0.002
/* For results that are exact integrals, whatever the rate. */
#define EXACT 1e-4

typedef struct rig {
    fixture f;
    actor who;
    amble_object floor;
    amble_vec3 start; /* of the feet, once settled */
    size_t rates_done;
} rig;

#define AT_EACH_RATE(r) for (rig r = {0}; next_rate(&r);)
bool next_rate(rig *r);

/* Spawns the character, lets it find its ground, and forgets the events of that. */
void enter(rig *r, amble_mode mode, amble_vec3 feet, const amble_settings *settings);

/* The same, at the origin of a new floor. */
void stand(rig *r, amble_mode mode, const amble_settings *settings);

/* Spawns the character without running a tick. */
void drop(rig *r, amble_mode mode, amble_vec3 feet, const amble_settings *settings);

/* The first two arguments of a call on the rig's character. */
#define WHO(r) (r).who.world, (r).who.id

amble_vec3 travel(const rig *r);
void jump(const rig *r, double speed);

/* The highest that the feet get above the start. */
double peak_in(const rig *r, double seconds);

/* How far sampling once a tick can miss the top of a jump. */
double peak_error(const rig *r);

/* Runs until the character's being grounded is as given, and returns how long that took. */
double run_until_grounded(const rig *r, bool grounded);

/* A static block of that medium, or a trigger. */
amble_object add_volume(const fixture *f, amble_vec3 low, amble_vec3 high, const amble_surface *surface);

amble_surface medium_surface(amble_medium medium);

#endif
