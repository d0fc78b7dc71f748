// Characters' bodies by the ids of their objects: a chained hash table, whose entries lie together.
#ifndef AMBLE_SHIM_BODY_TABLE_HPP
#define AMBLE_SHIM_BODY_TABLE_HPP

#include "bullet_shim/support.hpp"

namespace amble {

class Body;

struct BodyEntry {
    amble_object id;
    Body *body;
    size_t next; // in its bucket
};

class BodyTable {
  public:
    explicit BodyTable(amble_world *world) : entries(world), buckets(world) {}

    // Makes room, so that `add` cannot fail.
    bool reserve_one() {
        if (!entries.reserve(size() + 1)) return false;
        if (size() < buckets.size()) return true;
        const size_t count = size() ? 2 * size() : 1;
        if (!buckets.reserve(count)) return false;
        buckets.truncate(0);
        while (buckets.size() < count) buckets.push(none);
        for (size_t place = 0; place < size(); place++)
            entries[place].next = std::exchange(bucket_of(entries[place].id), place);
        return true;
    }

    void add(amble_object id, Body *body) { entries.push({id, body, std::exchange(bucket_of(id), size())}); }

    Body *find(amble_object id) const {
        const size_t place = size() ? link_to(id) : none;
        return place == none ? nullptr : entries[place].body;
    }

    // The last entry fills the gap.
    void erase(amble_object id) {
        AMB_ASSERT(find(id));
        size_t &link = link_to(id);
        const size_t place = std::exchange(link, entries[link].next), last = size() - 1;
        if (place != last) link_to(entries[last].id) = place;
        entries[place] = entries[last];
        entries.truncate(last);
    }

    size_t size() const { return entries.size(); }
    const BodyEntry *begin() const { return entries.begin(); }
    const BodyEntry *end() const { return entries.end(); }

  private:
    static constexpr size_t none = SIZE_MAX;

    size_t &bucket_of(amble_object id) const {
        Hash hash;
        hash.add(uint64_t(id));
        return buckets[size_t(hash.value() >> 32) & (buckets.size() - 1)];
    }

    // What holds the place of the entry with this id, or else ends its bucket.
    size_t &link_to(amble_object id) const {
        size_t *link = &bucket_of(id);
        while (*link != none && entries[*link].id != id) link = &entries[*link].next;
        return *link;
    }

    Array<BodyEntry> entries;
    Array<size_t> buckets; // a power of two
};

} // namespace amble

#endif
