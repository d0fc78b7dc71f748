// The memory of one drop-in's Amble world. Among hundreds of controllers it has left the cache by the next
// step, which would then miss it one pointer after another. Asked for all at once, the misses overlap.
#ifndef AMBLE_COMPAT_FOOTPRINT_HPP
#define AMBLE_COMPAT_FOOTPRINT_HPP

#include "controller/backend.h"

#include <LinearMath/btAlignedAllocator.h>

#include <algorithm>

namespace amble {

class Footprint {
  public:
    // Bullet's. This must outlive what uses it.
    amble_allocator allocator() {
        return {[](void *self, size_t size) { return static_cast<Footprint *>(self)->allocate(size); },
                [](void *self, void *memory, size_t) { static_cast<Footprint *>(self)->release(memory); },
                this};
    }

    void prefetch() const {
        for (size_t i = 0; i < count; i++) amb_prefetch(blocks[i].memory, blocks[i].size);
    }

  private:
    // Past these, memory is not prefetched.
    static constexpr size_t most_blocks = 32, most_bytes_of_a_block = 4096;

    struct Block {
        const void *memory;
        size_t size;
    };

    void *allocate(size_t size) {
        void *memory = btAlignedAlloc(size, 16);
        if (memory && count < most_blocks) blocks[count++] = {memory, std::min(size, most_bytes_of_a_block)};
        return memory;
    }

    void release(void *memory) {
        const auto is_it = [memory](const Block &block) { return block.memory == memory; };
        count = size_t(std::remove_if(blocks, blocks + count, is_it) - blocks);
        btAlignedFree(memory);
    }

    size_t count = 0;
    Block blocks[most_blocks] = {};
};

} // namespace amble

#endif
