// A complete tree, eight wide. Nodes only grow as entries move, until searches have wasted a rebuild's worth.
#include "bullet_shim/atlas.hpp"

#include <cfloat>

namespace amble {
namespace {

constexpr double furthest_limit = 1e30; // fits a float
constexpr size_t visits_to_rebuild_an_entry = 16;

bool is_somewhere(const amb_aabb &box) { return at_most(box.low, box.high); }

float rounded_outward(double value, float sign) {
    const auto rounded = float(clamp(value, -furthest_limit, furthest_limit));
    return rounded + sign * std::fabs(rounded) * FLT_EPSILON;
}

vec middle_of(const amb_aabb &box) {
    return mix(highest(box.low, splat(-furthest_limit)), lowest(box.high, splat(furthest_limit)), 0.5);
}

} // namespace

Atlas::Limits::Limits(const amb_aabb &box)
    : low{rounded_outward(box.low.x, -1), rounded_outward(box.low.y, -1), rounded_outward(box.low.z, -1)},
      high{rounded_outward(box.high.x, 1), rounded_outward(box.high.y, 1), rounded_outward(box.high.z, 1)} {}

unsigned Atlas::lanes_meeting(const Node &node, const Limits &limits) {
    static constexpr unsigned bits[width] = {1, 2, 4, 8, 16, 32, 64, 128};
    unsigned lanes = 0;
    for (size_t lane = 0; lane < width; lane++) {
        unsigned bit = bits[lane];
        for (int axis = 0; axis < 3; axis++)
            bit &= (node.low[axis][lane] <= limits.high[axis] ? ~0U : 0U) &
                   (node.high[axis][lane] >= limits.low[axis] ? ~0U : 0U);
        lanes |= bit;
    }
    return lanes;
}

bool Atlas::resize(size_t count) {
    if (!boxes.reserve(count) || !slots.reserve(count)) return false;
    for (size_t index = count; index < boxes.size(); index++) move(index, nowhere);
    while (boxes.size() < count) boxes.push(nowhere);
    boxes.truncate(count);
    // An entry that has gone keeps its slot, for the next with that index.
    while (slots.size() < count) slots.push(no_slot);
    return true;
}

void Atlas::move(size_t index, const amb_aabb &bounds) {
    boxes[index] = bounds;
    if (slots[index] == no_slot) {
        if (!is_somewhere(bounds)) return;
        overflowed = overflowed || items.size() >= slot_capacity;
        if (overflowed) return;
        slots[index] = uint32_t(items.size());
        items.push({uint32_t(index), 0});
    }
    if (!overflowed) fill_slot(slots[index], bounds);
    has_moved = true;
}

void Atlas::fill_slot(size_t slot, const amb_aabb &bounds) {
    for (int axis = 0; axis < 3; axis++) {
        nodes[slot / width].low[axis][slot % width] = INFINITY;
        nodes[slot / width].high[axis][slot % width] = -INFINITY;
    }
    if (!is_somewhere(bounds)) return;
    const Limits limits(bounds);
    for (size_t level = 0; level < levels; level++, slot /= width) {
        Node &node = nodes[first_node[level] + slot / width];
        for (int axis = 0; axis < 3; axis++) {
            node.low[axis][slot % width] = std::min(node.low[axis][slot % width], limits.low[axis]);
            node.high[axis][slot % width] = std::max(node.high[axis][slot % width], limits.high[axis]);
        }
    }
}

// Splits across the widest spread, at a power of two, so that each node's entries lie together.
void Atlas::arrange(Item *begin, Item *end) {
    if (size_t(end - begin) <= width) return;
    amb_aabb spread = {splat(HUGE_VAL), splat(-HUGE_VAL)};
    for (const Item *item = begin; item < end; item++) {
        const vec middle = middle_of(boxes[item->index]);
        spread = box_union(spread, {middle, middle});
    }
    const vec size = sub(spread.high, spread.low);
    double vec::*axis = size.x == largest_part(size) ? &vec::x : size.y > size.z ? &vec::y : &vec::z;
    for (Item *item = begin; item < end; item++)
        item->place = rounded_outward(middle_of(boxes[item->index]).*axis, 0);
    size_t half = width;
    while (2 * half < size_t(end - begin)) half *= 2;
    std::nth_element(begin, begin + half, end,
                     [](const Item &a, const Item &b) { return a.place < b.place; });
    arrange(begin, begin + half);
    arrange(begin + half, end);
}

bool Atlas::rebuild() {
    const auto count = size_t(std::count_if(boxes.begin(), boxes.end(), is_somewhere));
    slot_capacity = std::max(slot_capacity, count + count / 4 + width);
    size_t node_count = 0, below = slot_capacity;
    for (levels = 0; below > 1; node_count += below) {
        first_node[levels++] = node_count;
        below = (below + width - 1) / width;
    }
    overflowed = !items.reserve(slot_capacity) || !nodes.reserve(node_count);
    if (overflowed) return false;

    Node empty;
    for (int axis = 0; axis < 3; axis++) {
        std::fill_n(empty.low[axis], width, INFINITY);
        std::fill_n(empty.high[axis], width, -INFINITY);
    }
    for (nodes.truncate(0); nodes.size() < node_count;) nodes.push(empty);
    items.truncate(0);
    for (size_t index = 0; index < boxes.size(); index++)
        if (is_somewhere(boxes[index])) items.push({uint32_t(index), 0});
    arrange(items.begin(), items.end());
    std::fill(slots.begin(), slots.end(), no_slot);
    for (size_t slot = 0; slot < count; slot++) {
        slots[items[slot].index] = uint32_t(slot);
        fill_slot(slot, boxes[items[slot].index]);
    }
    wasted_visits = 0;
    has_moved = false;
    return true;
}

bool Atlas::settle() {
    return (!overflowed && wasted_visits <= visits_to_rebuild_an_entry * items.size()) || rebuild();
}

} // namespace amble
