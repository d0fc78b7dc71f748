/* Queues a tick's events. */
#ifndef AMBLE_CHARACTER_REPORT_H
#define AMBLE_CHARACTER_REPORT_H

#include "controller/character/character.h"

void amb_report(amb_character *character, amb_event_queue *events);

/* For one that leaves the world: it leaves its triggers and ends its contacts. */
void amb_report_departure(amb_character *character, amb_event_queue *events);

/* If not, `amb_report` does nothing. */
bool amb_has_events(const amb_character *character);

/* Unless the character's `event_mask` leaves it out. */
void amb_queue_event(const amb_character *character, amb_event_queue *events, amb_event event);

#endif
