// The memory that one drop-in's step touches. Among hundreds of controllers it has left the cache by the next
// step, which would then miss it one pointer after another. Asked for all at once, the misses overlap.
#ifndef AMBLE_COMPAT_FOOTPRINT_HPP
#define AMBLE_COMPAT_FOOTPRINT_HPP

#include "bullet_shim/body.hpp"

namespace amble {

class Footprint {
  public:
    // After a step, while all this is at hand. What it keeps is only prefetched, so it may go stale.
    void note(const amble_world *world) {
        const Host &host = *static_cast<const Host *>(amb_world_engine(world));
        const BodyEntry &entry = *host.bodies.begin();
        const Neighbourhood &neighbourhood = entry.body->neighbourhood;
        const amb_memory_span own[own_spans] = {amb_span_over(&host, &host.hulls),
                                                {&entry, sizeof entry},
                                                {&neighbourhood, sizeof neighbourhood},
                                                neighbourhood.mesh_memory()};
        std::copy_n(own, own_spans, spans);
        count = own_spans + amb_list_tick_memory(world, spans + own_spans);
    }

    void prefetch() const {
        for (size_t i = 0; i < count; i++)
            amb_prefetch(spans[i].memory, std::min(spans[i].size, longest_span));
    }

  private:
    static constexpr size_t own_spans = 4, longest_span = 2048;

    size_t count = 0;
    amb_memory_span spans[AMB_TICK_SPANS + own_spans] = {};
};

} // namespace amble

#endif
