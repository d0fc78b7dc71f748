#ifndef DEMO_GUARDS_H
#define DEMO_GUARDS_H

/* The first call of each program. Running out of memory, in any library, and output that cannot be written
 * then end it with a message. */
void guard_program(void);

#endif
