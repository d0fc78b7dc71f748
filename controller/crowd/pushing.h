/* Pushing by mass. Before anyone moves, the plans of characters that press on each other are changed as a
 * plastic collision would change them. A push lasts one tick and is not kept as velocity. The pushed make
 * their own moves, so it takes nobody through anything. */
#ifndef AMBLE_CROWD_PUSHING_H
#define AMBLE_CROWD_PUSHING_H

#include "controller/crowd/crowd.h"

/* Once the neighbours are indexed, and before they are separated. */
void amb_push_all(amb_crowd *crowd);

/* For a character that is in a push, before its move is concluded: one who is giving way to it is no
 * blocker. That would take away speed which limited acceleration is slow to regain. */
void amb_excuse_pushed(const amb_character *character, amb_mover *mover);

/* And afterwards. */
void amb_end_push(amb_character *character);

#endif
