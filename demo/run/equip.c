/* Gives characters their optional moves. */
#include "demo/run/stage.h"

#include "amble/movement.h"

static StageMoves *moves_of(Stage *stage, StageCharacter *character) {
    if (character->moves) return character->moves;
    character->moves = ARENA_ARRAY(&stage->arena, StageMoves, 1);
    MoveDefs *defs = &character->moves->defs;
#define INIT_DEF(name)                                                                                       \
    defs->name.size = sizeof defs->name;                                                                     \
    amble_##name##_def_init(&defs->name, stage->scene->units_per_metre);
    EACH_MOVE(INIT_DEF)
    return character->moves;
}

static amble_result add_move(const Stage *stage, const StageCharacter *character, Move move) {
    StageMoves *moves = character->moves;
#define ADD_MOVE(name)                                                                                       \
    if (move == MOVE_##name) return amble_##name##_add(stage->world, character->id, &moves->defs.name);
    EACH_PLAIN_MOVE(ADD_MOVE)
    if (moves->grapple) return amble_grapple_change(moves->grapple, &moves->defs.grapple);
    return amble_grapple_add(stage->world, character->id, &moves->defs.grapple,
                             amble_sim_bullet_world(stage->sim), &moves->grapple);
}

amble_result stage_change_moves(Stage *stage, StageCharacter *character, const MoveChanges *changes) {
    amble_result result = {AMBLE_OK, "ok"};
    if (!changes) return result;
    StageMoves *moves = moves_of(stage, character);
    for (const MoveValue *change = changes->values; change < changes->values + changes->count; change++) {
        void *field = (char *)&moves->defs + change->key->offset;
        if (change->key->is_count)
            *(uint64_t *)field = (uint64_t)change->value;
        else
            *(double *)field = change->value;
    }
    for (Move move = 0; move < MOVE_COUNT && result.code == AMBLE_OK; move++) {
        if (!(changes->named >> move & 1U)) continue;
        result = add_move(stage, character, move);
        moves->added |= (uint32_t)(result.code == AMBLE_OK) << move;
        /* The library's message starts with the field, and the key has the move before that. */
        if (result.code == AMBLE_INVALID_ARGUMENT)
            result.message = arena_format(&stage->arena, "%s_%s", MOVE_NAMES[move], result.message);
    }
    return result;
}

amble_result stage_need_move(Stage *stage, StageCharacter *character, Move move) {
    const MoveChanges changes = {.named = 1U << move & ~moves_of(stage, character)->added};
    return stage_change_moves(stage, character, &changes);
}

amble_result stage_remove_move(Stage *stage, StageCharacter *character, Move move) {
    if (move == MOVE_grapple) stage_drop_grapple(character);
    if (!character->moves || !(character->moves->added >> move & 1U)) return (amble_result){AMBLE_OK, "ok"};
    character->moves->added &= ~(1U << move);
    return amble_character_remove_movement(stage->world, character->id, MOVE_NAMES[move]);
}

void stage_drop_grapple(StageCharacter *character) {
    if (!character->moves) return;
    amble_grapple_remove(character->moves->grapple);
    character->moves->grapple = NULL;
    character->moves->added &= ~(1U << MOVE_grapple);
}
