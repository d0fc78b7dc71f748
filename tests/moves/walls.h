/* What the tests of the wall and ledge moves share. A wall's face is at x = 0, and the character comes from
 * -x. */
#ifndef TESTS_MOVES_WALLS_H
#define TESTS_MOVES_WALLS_H

#include "amble/moves/ledge_hang.h"
#include "amble/moves/mantle.h"
#include "amble/moves/wall_jump.h"
#include "amble/moves/wall_run.h"
#include "amble/moves/wall_slide.h"
#include "tests/moves/twins.h"

#include <string.h>

/* For each move, X_def() gives its defaults and give_X(who) adds it with those. */
#define WITH_DEFAULTS(move)                                                                                  \
    static inline amble_##move##_def move##_def(void) {                                                      \
        AMBLE_SIZED(amble_##move##_def, def);                                                                \
        CHECK_OK(amble_##move##_def_init(&def, 1));                                                          \
        return def;                                                                                          \
    }                                                                                                        \
    static inline void give_##move(actor who) {                                                              \
        const amble_##move##_def def = move##_def();                                                         \
        CHECK_OK(amble_##move##_add(who.world, who.id, &def));                                               \
    }

WITH_DEFAULTS(ledge_hang)
WITH_DEFAULTS(mantle)
WITH_DEFAULTS(wall_jump)
WITH_DEFAULTS(wall_run)
WITH_DEFAULTS(wall_slide)

#define CHECK_FIELD_REFUSED(who, move, field)                                                                \
    SWEEP(bad, -1, NAN, INFINITY) {                                                                          \
        amble_##move##_def def = move##_def();                                                               \
        def.field = bad;                                                                                     \
        CHECK_REFUSED(amble_##move##_add((who).world, (who).id, &def), AMBLE_INVALID_ARGUMENT, #field);      \
    }

#define CHECK_DEF_REFUSED(who, move)                                                                         \
    do {                                                                                                     \
        amble_##move##_def unsized = {0}, sized = move##_def();                                              \
        CHECK_REFUSED(amble_##move##_add((who).world, (who).id, NULL), AMBLE_INVALID_ARGUMENT, "def");       \
        CHECK_REFUSED(amble_##move##_add((who).world, (who).id, &unsized), AMBLE_INVALID_ARGUMENT, "size");  \
        CHECK_REFUSED(amble_##move##_def_init(&sized, 0), AMBLE_INVALID_ARGUMENT, "units_per_metre");        \
    } while (0)

/* Of the feet of a capsule that touches the wall. */
#define AT_WALL (-RADIUS - SKIN)

static inline amble_object add_wall(const fixture *f, double top) {
    return add_block(f, xyz(0, -30, -30), xyz(4, 30, top));
}

/* A kinematic wall, whose face starts in the same place. */
static inline amble_object add_moving_wall(const fixture *f, double top, amble_vec3 velocity) {
    return add_mover(f, xyz(2, 0, top - 30), xyz(4, 60, 60), velocity);
}

static inline bool is_active(actor who, const char *name) {
    bool active = false;
    CHECK_OK(amble_character_get_movement(who.world, who.id, name, &active, NULL, 0));
    return active;
}

/* Runs until a mode's applying is as given, and returns how long that took. */
static inline double run_until_active(const rig *r, const char *name, bool active) {
    const double patience = 5;
    int ticks = 0;
    for (; ticks < ticks_in(&r->f, patience) && is_active(r->who, name) != active; ticks++) run_tick(&r->f);
    CHECK(is_active(r->who, name) == active);
    return ticks * r->f.tick;
}

#endif
