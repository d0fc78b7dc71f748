/* Questions about a capsule or a ray that is somewhere else than the mover, which they leave as it is.
 * Positions are of the feet. */
#ifndef AMBLE_MOVE_CAST_H
#define AMBLE_MOVE_CAST_H

#include "controller/move/mover.h"

/* These fill in all of `hit` but its size. */
bool amb_cast_capsule(amb_mover *mover, vec position, vec displacement, amble_contact *hit);
bool amb_cast_ray(amb_mover *mover, vec from, vec span, amble_contact *hit);
void amb_describe_hit(const amb_mover *mover, const amb_contact *contact, double distance,
                      amble_contact *hit);

bool amb_capsule_fits(amb_mover *mover, vec position);

#endif
