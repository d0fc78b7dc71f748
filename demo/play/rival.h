/* Bullet's own controller beside a character, on the same input. It changes nothing on the stage. */
#ifndef DEMO_RIVAL_H
#define DEMO_RIVAL_H

#include "demo/draw/props.h"
#include "demo/play/bullet_walker.h"

/* Zeroed, it is absent, and every call but rival_open does nothing. */
typedef struct Rival {
    BulletWalker *walker;
    size_t character;
    amble_settings settings; /* the character's, when it joined */
    amble_vec3 before, now;  /* its feet, over the last tick */
    amble_vec3 up;
    uint32_t teleports; /* that it has followed */
} Rival;

void rival_open(Rival *rival, const Stage *stage, size_t character);
void rival_close(Rival *rival);

/* Call it after each tick. */
void rival_follow(Rival *rival, const Stage *stage);

/* Call the first after props_arrange, and the second within the overlay. */
void rival_arrange(const Rival *rival, const Stage *stage, Props *props, double blend);
void rival_label(const Rival *rival, const Stage *stage, const View *view, double blend);

#endif
