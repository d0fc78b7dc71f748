// A caller's struct, placed so that reading or writing past it is a crash.
#ifndef TESTS_GROWTH_FENCED_HPP
#define TESTS_GROWTH_FENCED_HPP

#include "tests/support/checks.h"

#include <cstdlib>
#include <initializer_list>
#include <sys/mman.h>
#include <unistd.h>

// Memory that ends at an inaccessible page.
class Fence {
  public:
    Fence() {
        if (pages == MAP_FAILED || mprotect(pages + page, page, PROT_NONE) != 0) abort();
    }
    Fence(const Fence &) = delete;
    ~Fence() { munmap(pages, 2 * page); }

    void *last(size_t bytes) const { return pages + page - bytes; }

  private:
    size_t page = size_t(sysconf(_SC_PAGESIZE));
    char *pages = static_cast<char *>(
        mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

template <class Sized> class Fenced {
  public:
    // It starts as garbage, so that a field which is not written shows.
    explicit Fenced(size_t first_size) : first_size(first_size) {
        memset(item, 0x5A, sizeof *item);
        item->size = sizeof *item;
    }

    operator Sized *() const { return item; }
    Sized *operator->() const { return item; }

    // The call must refuse sizes that no release had, changing nothing, and then accept the real one.
    template <class Call> void pass_to(const char *text, Call call) {
        set_case("%s", text);
        const size_t librarys = sizeof *item + sizeof(uint64_t);
        for (size_t size : {size_t{0}, first_size - 1, librarys + 1, SIZE_MAX}) {
            item->size = size;
            char before[sizeof *item];
            memcpy(before, item, sizeof before);
            CHECK_REFUSED(call(), size < first_size ? AMBLE_INVALID_ARGUMENT : AMBLE_MISMATCH, "size");
            CHECK(memcmp(before, static_cast<void *>(item), sizeof before) == 0);
        }
        item->size = sizeof *item;
        CHECK_OK(call());
        CHECK_EQUAL(item->size, sizeof *item);
    }

  private:
    Fence fence;
    Sized *item = static_cast<Sized *>(fence.last(sizeof(Sized)));
    size_t first_size;
};

#define FENCED(type, name) Fenced<type> name(AMB_FIRST_SIZE_##type)
#define PASS(fenced, call) (fenced).pass_to(#call, [&] { return call; })

#endif
