/* Any bytes are either refused, changing nothing, or give a character that can be stepped.
 *   mkdir corpus && replay corpus corpus && fuzz_restore -max_len=1024 corpus */
#include "tests/game/arena.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition) abort();
}

static void require_finite(actor who) {
    const amble_state state = state_of(who);
    AMBLE_SIZED(amble_view, view);
    require(amble_character_get_view(who.world, who.id, 0.5, &view).code == AMBLE_OK);
    require(isfinite(norm(state.position) + norm(state.velocity) + norm(state.facing) + norm(view.eye) +
                     view.rotation.w + state.ground.distance + norm(state.ground.velocity)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static arena a;
    if (!a.f.sim) a = open_arena(numbered_plan(1, AMBLE_KINEMATIC));
    static saved start;
    if (!start.size) start = save(a.who);
    restore(a.who, &start);

    /* Its own allocation, so that a read past the end is caught. */
    unsigned char *blob = size ? malloc(size) : NULL;
    if (!blob) return 0;
    memcpy(blob, data, size);
    repair_checksum(blob, size);
    const amble_result result = amble_character_restore(a.who.world, a.who.id, blob, size);
    free(blob);
    const saved now = save(a.who);
    require(result.code == AMBLE_OK || same_blob(&now, &start));
    for (int tick = 0; result.code == AMBLE_OK && tick < 4; tick++) {
        require_finite(a.who);
        if (tick % 2)
            require(amble_character_step(a.who.world, a.who.id, a.f.tick).code == AMBLE_OK);
        else
            run_tick(&a.f);
    }
    require_finite(a.who);
    return 0;
}
