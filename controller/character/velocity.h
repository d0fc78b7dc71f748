/* Decides a tick's velocity. The movement mode steers; this adds what comes from outside. */
#ifndef AMBLE_CHARACTER_VELOCITY_H
#define AMBLE_CHARACTER_VELOCITY_H

#include "controller/character/character.h"

void amb_set_drive(amb_character *character, amb_drive drive, vec velocity, double forward, double turn);

/* The velocity that the input asks for, in a tick of this length. */
vec amb_asked_velocity(const amb_character *character, double seconds);

/* Chooses the movement mode, and fills in the plan's velocities. */
void amb_decide_velocity(amb_character *character);

/* The mean velocity of the coming tick, if nothing interferes. */
vec amb_coming_velocity(const amb_character *character);

#endif
