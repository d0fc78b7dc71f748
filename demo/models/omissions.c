#include "demo/models/omissions.h"

#include <fnmatch.h>

Omissions omissions_open(const char *const *patterns, size_t count) {
    Omissions omissions = {.count = count};
    omissions.items = ARENA_ARRAY(&omissions.arena, Omission, count);
    for (size_t i = 0; i < count; i++) omissions.items[i].pattern.given = patterns[i];
    return omissions;
}

bool omits(Omissions *omissions, const char *name) {
    bool matches = false;
    for (size_t i = 0; name[0] && i < omissions->count; i++) {
        Suggestion *pattern = &omissions->items[i].pattern;
        if (strcmp(pattern->given, name) == 0 || fnmatch(pattern->given, name, 0) == 0)
            matches = omissions->items[i].is_used = true;
        suggestion_offer(pattern, name);
        if (pattern->best == name) pattern->best = arena_format(&omissions->arena, "%s", name);
    }
    return matches;
}

bool omissions_close(Omissions *omissions, Problem *problem) {
    for (size_t i = 0; i < omissions->count; i++) {
        const Suggestion *pattern = &omissions->items[i].pattern;
        if (omissions->items[i].is_used) continue;
        if (pattern->best) {
            fail(problem, "has no \"%s\" to leave out; did you mean \"%s\"?", pattern->given, pattern->best);
        } else {
            fail(problem, "has no \"%s\" to leave out", pattern->given);
        }
    }
    arena_free(&omissions->arena);
    return !problem->found;
}

bool *pieces_kept(const Model *model, Omissions *omissions, Arena *arena) {
    bool *gone = ARENA_ARRAY(arena, bool, model->nodes.count);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        gone[i] = omits(omissions, node->name) || (node->parent != NO_NODE && gone[node->parent]);
    }
    bool *kept = ARENA_ARRAY(arena, bool, model->pieces.count);
    for (size_t i = 0; i < model->pieces.count; i++) {
        const ModelPiece *piece = &model->pieces.items[i];
        const bool by_mesh = omits(omissions, piece->mesh);
        const bool by_material = omits(omissions, piece->material);
        kept[i] = !gone[piece->node] && !by_mesh && !by_material;
    }
    return kept;
}
