// Allocators that keep account, for Amble and for Bullet.
#ifndef TESTS_HARDENING_LEDGER_HPP
#define TESTS_HARDENING_LEDGER_HPP

#include "tests/support/host.hpp"

#include <cstdlib>

// Grants the requests numbered outside first_refusal..last_refusal, counting from 0.
struct Ledger {
    long first_refusal = -1, last_refusal = -1;
    long requests = 0, refusals = 0;
    size_t bytes = 0;

    void *allocate(size_t size) {
        const long request = requests++;
        if (request >= first_refusal && request <= last_refusal) {
            refusals++;
            return nullptr;
        }
        auto *header = static_cast<Header *>(std::malloc(sizeof(Header) + size));
        if (!header) std::abort();
        bytes += header->size = size;
        return memset(header + 1, 0xA5, size); // so that nothing can count on zeros
    }

    // Returns the size that was asked for.
    size_t release(void *memory) {
        Header *header = static_cast<Header *>(memory) - 1;
        const size_t size = header->size;
        bytes -= size;
        std::free(header);
        return size;
    }

    amble_world_def world_def() {
        amble_world_def def = amble_default_world_def();
        def.allocator = {[](void *self, size_t size) { return static_cast<Ledger *>(self)->allocate(size); },
                         [](void *self, void *memory, size_t size) {
                             CHECK_EQUAL(static_cast<Ledger *>(self)->release(memory), size);
                         },
                         this};
        return def;
    }

  private:
    struct alignas(16) Header {
        size_t size;
    };
};

// Sees all that Bullet allocates, if it is first called before Bullet has allocated anything.
inline const Ledger &bullet_ledger() {
    static Ledger ledger;
    btAlignedAllocSetCustom([](size_t size) { return ledger.allocate(size); },
                            [](void *memory) { ledger.release(memory); });
    return ledger;
}

#endif
