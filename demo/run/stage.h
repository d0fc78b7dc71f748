/* A scene, built in a sim and running. */
#ifndef DEMO_STAGE_H
#define DEMO_STAGE_H

#include "amble/navigation/navigator.h"
#include "demo/run/pool.h"
#include "demo/scene/scene.h"

/* How high the demo's player jumps, and a character on its way somewhere. */
#define PLAYER_JUMP_METRES 1.15

typedef struct StageOptions {
    unsigned threads; /* 0 or 1: no pool */
    bool bullet_queries;
    bool has_mode; /* every character starts in `mode` */
    amble_mode mode;
} StageOptions;

typedef struct StageMoves {
    MoveDefs defs;
    uint32_t added; /* a bit for each move */
    amble_grapple *grapple;
} StageMoves;

typedef struct StageJump {
    int64_t tick; /* for which it was asked, counted from 1 */
    double amount;
    bool is_height; /* or else a speed */
} StageJump;

typedef struct StageCharacter {
    amble_character_id id;
    amble_object body;
    amble_joint_id grip; /* made by a `hold` event, or 0 */
    StageMoves *moves;   /* or null */
    double forward, turn;
    amble_vec3 force, gravity;
    StageJump last_jump;
    uint32_t teleports; /* so far */
    bool is_forced, is_disabled, has_own_gravity;
    bool flies; /* as its script last asked. Its state says so only after a tick */
} StageCharacter;

typedef struct Stage {
    const Scene *scene;
    Arena arena;
    Pool *pool;
    amble_sim *sim;
    amble_world *world;
    amble_object *bodies; /* 0 once removed */
    StageCharacter *characters;
    size_t *cursors;        /* the next action of each timeline */
    LIST(uint32_t) planets; /* bodies with a gravity range */
    size_t forced_count;
    bool bullet_queries;
    struct Going *going;        /* null until a character is sent somewhere */
    LIST(uint32_t) ended_trips; /* characters that arrived, or found no way, in the last tick */
    int64_t tick;               /* how many have run */
} Stage;

/* Call stage_close afterwards, even on failure. */
bool stage_open(Stage *stage, const Scene *scene, const StageOptions *options, Problem *problem);
void stage_close(Stage *stage);

/* Applies the events that are due, and steps the world. */
bool stage_tick(Stage *stage, Problem *problem);
bool stage_apply(Stage *stage, const Action *action, Problem *problem);

/* `changes` may be null. */
amble_result stage_change_moves(Stage *stage, StageCharacter *character, const MoveChanges *changes);

/* Adds a move with its defaults, unless the character has it. */
amble_result stage_need_move(Stage *stage, StageCharacter *character, Move move);

/* Does nothing if the character does not have it. */
amble_result stage_remove_move(Stage *stage, StageCharacter *character, Move move);

/* Its joint would keep the character in the world. The next grapple event brings it back. */
void stage_drop_grapple(StageCharacter *character);

/* ---- going.c ---- */

/* Stop the character first. */
amble_result stage_go_to(Stage *stage, const Action *action);
amble_result stage_stop_going(Stage *stage, size_t index);
amble_trip_state stage_trip(const Stage *stage, size_t index);

/* Says that something has been teleported or removed, so that routes may no longer hold. */
void stage_note_jolt(Stage *stage, Actor actor);

/* Gives those who are going their input for the next tick. */
amble_result stage_steer(Stage *stage);
void stage_close_going(Stage *stage);

/* ---- Reading it ---- */

amble_object stage_object(const Stage *stage, Actor actor);
amble_state stage_character(const Stage *stage, size_t index);

/* False for a body that was removed. */
bool stage_body(const Stage *stage, size_t index, amble_body_state *state);

/* Aimed at a planet in range, or at `gravity_toward`. False where it is just the scene's. */
bool stage_gravity_at(const Stage *stage, amble_vec3 position, amble_vec3 *gravity);
void stage_aim_gravity(Stage *stage);

#endif
