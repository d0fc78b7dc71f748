#ifndef TESTS_SHAPES_SHAPED_H
#define TESTS_SHAPES_SHAPED_H

#include "tests/game/arena.h"
#include "tests/game/rig.h"

/* Of a box or a lying capsule. */
#define LENGTH 1.2

#define EACH_FLAT_SHAPE(shape) SWEEP(shape, AMBLE_CYLINDER, AMBLE_BOX)
#define EACH_SHAPE(shape) SWEEP(shape, AMBLE_CYLINDER, AMBLE_BOX, AMBLE_LYING_CAPSULE)

static inline amble_settings shaped(double shape) {
    amble_settings settings = amble_default_settings(1);
    settings.shape = (uint32_t)shape;
    settings.length = LENGTH;
    return settings;
}

/* How far the shape reaches along a level direction that is this many degrees off its heading. */
static inline double reach_of(double shape, double degrees) {
    const double along = fabs(cos_deg(degrees)), across = fabs(sin_deg(degrees));
    if (shape == AMBLE_BOX) return LENGTH / 2 * along + RADIUS * across;
    return RADIUS + (shape == AMBLE_LYING_CAPSULE ? (LENGTH / 2 - RADIUS) * along : 0);
}

static inline void face(actor who, double degrees) {
    CHECK_OK(amble_character_set_facing(who.world, who.id, xyz(cos_deg(degrees), sin_deg(degrees), 0)));
}

static inline rig shaped_rig(amble_mode mode, const amble_settings *settings, double rate, bool mesh,
                             amble_vec3 feet) {
    rig r = {.f = open_on_floor(rate, mesh)};
    enter(&r, mode, feet, settings);
    return r;
}

#endif
