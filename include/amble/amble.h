/* Amble, a character controller for Bullet Physics: the whole C API but for building worlds (amble/sim.h). */
#ifndef AMBLE_AMBLE_H
#define AMBLE_AMBLE_H

#include "amble/base.h"
#include "amble/character.h"
#include "amble/maths.h"
#include "amble/movement.h"
#include "amble/settings.h"
#include "amble/world.h"

#endif
