/* Which contacts with a one-way surface hold. */
#ifndef AMBLE_QUERY_ONE_WAY_H
#define AMBLE_QUERY_ONE_WAY_H

#include "controller/query/probe.h"

/* `one_way` is in the object's axes. The contact was found at `position`, which is null for a ray. */
bool amb_one_way_blocks(const amb_probe *probe, const amb_contact *contact, vec one_way, const vec *position);

#endif
