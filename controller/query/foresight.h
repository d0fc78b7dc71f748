/* Where a moving object will be, if it keeps its velocity and spin. */
#ifndef AMBLE_QUERY_FORESIGHT_H
#define AMBLE_QUERY_FORESIGHT_H

#include "controller/vec.h"

/* Takes a point of the object to where that will be. */
amb_pose amb_motion_ahead(const amb_object *object, double seconds);

#endif
