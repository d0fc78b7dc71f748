#include "demo/base/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_WORD = 48 };

static bool alike(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }
static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Counts letters added, dropped, replaced or swapped with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) cost[i][0] = i;
    for (size_t j = 0; j <= b_length; j++) cost[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        for (size_t j = 1; j <= b_length; j++) {
            const size_t replaced = cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]);
            cost[i][j] = least(replaced, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    const size_t given_length = strlen(suggestion->given);
    const size_t length = strlen(candidate);
    if (given_length > LONGEST_WORD || length > LONGEST_WORD) return;
    const size_t distance = edit_distance(suggestion->given, given_length, candidate, length);
    const bool is_part = given_length > 3 && strstr(candidate, suggestion->given);
    if (distance > 1 + length / 4 && !is_part) return;
    if (suggestion->best && distance >= suggestion->distance) return;
    suggestion->best = candidate;
    suggestion->distance = distance;
}
