/* Which contacts with a one-way surface hold. */
#ifndef AMBLE_QUERY_ONE_WAY_H
#define AMBLE_QUERY_ONE_WAY_H

#include "controller/query/probe.h"

/* `one_way` is in the object's axes. The contact was found at `position`, which is null for a ray. */
bool amb_one_way_blocks(const amb_probe *probe, const amb_contact *contact, vec one_way, const vec *position);

/* Where the capsule was when the tick began, as this point of the object saw it. */
static inline vec amb_start_seen_from(const amb_probe *probe, const amb_object *object, vec point) {
    return along(probe->start, velocity_at(object, point), probe->seconds);
}

#endif
