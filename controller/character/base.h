/* Riding. A rider follows its base's change of pose: the one signal that holds however a host moves it. */
#ifndef AMBLE_CHARACTER_BASE_H
#define AMBLE_CHARACTER_BASE_H

#include "controller/character/character.h"

/* Plans the displacement that the base and the parent give. */
void amb_follow_base(amb_character *character);

/* Records the object under the mover's ground. */
void amb_take_base(const amb_mover *mover, amb_base *base);

/* Whether it has gone without moving for longer than any frame of the host's. */
bool amb_base_is_still(const amb_base *base);

#endif
