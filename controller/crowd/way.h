/* Finding a way out from among walls. */
#ifndef AMBLE_CROWD_WAY_H
#define AMBLE_CROWD_WAY_H

#include "controller/geometry/planes.h"

/* A horizontal direction that upright walls through the origin leave open, or zero. `first` is tried first.
 */
static inline vec amb_open_way(const amb_planes *walls, vec first, vec up) {
    /* If any direction is open, one of four at right angles keeps more than this share of its length. */
    const double open_share = 0.7;
    for (int quarter = 0; quarter < 4; quarter++, first = cross(up, first)) {
        const vec way = amb_slide(walls, first, 0);
        if (length(way) > open_share) return unit_or(way, way);
    }
    return AMB_ZERO;
}

#endif
