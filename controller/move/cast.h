/* Questions about a capsule or a ray that is somewhere else than the mover, which they leave as it is.
 * Positions are of the feet. */
#ifndef AMBLE_MOVE_CAST_H
#define AMBLE_MOVE_CAST_H

#include "controller/move/mover.h"

/* Of an object with these flags, as amble_contact has them. */
static inline bool amb_is_firm(uint32_t flags) {
    return !(flags & AMB_OBJECT_CHARACTER) && (!(flags & AMB_OBJECT_LOOSE) || (flags & AMB_OBJECT_HEAVY));
}

static inline bool amb_carries(uint32_t flags) {
    return amb_is_firm(flags) || (flags & AMB_OBJECT_STANDABLE) ||
           !(flags & (AMB_OBJECT_LIGHT | AMB_OBJECT_SMALL | AMB_OBJECT_CHARACTER));
}

/* These fill in all of `hit` but its size. */
bool amb_cast_capsule(amb_mover *mover, vec position, vec displacement, amble_contact *hit);
bool amb_cast_ray(amb_mover *mover, vec from, vec span, amble_contact *hit);
void amb_describe_hit(const amb_mover *mover, const amb_contact *contact, double distance,
                      amble_contact *hit);

/* By more than its skin. */
bool amb_capsule_overlaps(amb_mover *mover, vec position, amble_contact *hit);

/* What is within `range` of the skin, where the mover is. */
void amb_find_contacts(amb_mover *mover, double range, amb_contacts *contacts);

#endif
