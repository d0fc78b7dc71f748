/* A knock-back that another character stops is shared with it, once all have moved. */
#ifndef AMBLE_CROWD_STRIKE_H
#define AMBLE_CROWD_STRIKE_H

#include "controller/crowd/crowd.h"

/* Before the knock-back is clipped. */
void amb_note_strike(amb_turn *turn, const amb_mover *mover);

/* Makes it a plastic collision, if the other is dynamic. */
void amb_pass_on_strike(const amb_crowd *crowd, amb_turn *turn);

#endif
