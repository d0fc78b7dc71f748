/* Turns the controls into the player's events. */
#ifndef DEMO_PLAYER_H
#define DEMO_PLAYER_H

#include "demo/play/camera.h"
#include "demo/play/recording.h"

typedef struct Player {
    Recording *recording;
    amble_settings settings;
    double jump_height, sprint_factor;
    amble_vec3 move;     /* as last sent */
    uint32_t lent_moves; /* a bit for each that it has only from the station that it is at */
    bool is_crouching, is_jumping;
    Problem refusal; /* why the last thing that it tried did not happen */
} Player;

void player_open(Player *player, Recording *recording);

/* Call it on each frame. */
void player_press(Player *player, const Input *input);

/* Call it before each tick. */
void player_steer(Player *player, const Input *input, const Camera *camera);

void player_place(Player *player, amble_vec3 position, amble_vec3 facing);
void player_tune(Player *player, const amble_settings *settings);

#endif
