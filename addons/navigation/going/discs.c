#include "addons/navigation/going/discs.h"

#include "amble/vector.h"

/* Past this depth a node is split by count rather than by place, which bounds the recursion. */
enum { discs_in_leaf = 16, deepest_split_by_place = 40 };

static amb_disc_node bound_entries(const amb_disc_entry *entries, uint32_t begin, uint32_t end) {
    amb_disc_node node = {
        {HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}, 0, begin, end, 0};
    for (const amb_disc_entry *entry = entries + begin; entry < entries + end; entry++) {
        node.reach = entry->reach > node.reach ? entry->reach : node.reach;
        for (int axis = 0; axis < 3; axis++) {
            const double at = entry->centre[axis];
            node.low[axis] = at < node.low[axis] ? at : node.low[axis];
            node.high[axis] = at > node.high[axis] ? at : node.high[axis];
        }
    }
    return node;
}

/* Parts a node's entries at the middle of its longest side, and returns where the second part begins. */
static uint32_t part_entries(amb_disc_entry *entries, const amb_disc_node *node) {
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (node->high[other] - node->low[other] > node->high[axis] - node->low[axis]) axis = other;
    const double middle = (node->low[axis] + node->high[axis]) / 2;
    uint32_t second = node->begin;
    for (uint32_t i = node->begin; i < node->end; i++) {
        const amb_disc_entry entry = entries[i];
        entries[i] = entries[second];
        entries[second] = entry;
        second += entry.centre[axis] < middle;
    }
    return second;
}

/* Returns the next free node. */
static uint32_t build_disc_node(amb_disc_tree *tree, uint32_t index, uint32_t begin, uint32_t end,
                                int depth) {
    amb_disc_node *node = &tree->nodes[index];
    *node = bound_entries(tree->entries, begin, end);
    if (end - begin <= discs_in_leaf) return index + 1;
    uint32_t middle = depth < deepest_split_by_place ? part_entries(tree->entries, node) : begin;
    if (middle == begin || middle == end) middle = begin + (end - begin) / 2;
    node->second = build_disc_node(tree, index + 1, begin, middle, depth + 1);
    return build_disc_node(tree, node->second, middle, end, depth + 1);
}

void amb_build_disc_tree(amb_disc_tree *tree) {
    for (uint32_t i = 0; i < tree->count; i++) {
        const amb_disc *disc = &tree->discs[i];
        tree->entries[i] = (amb_disc_entry){{disc->centre.x, disc->centre.y, disc->centre.z}, disc->reach, i};
    }
    if (tree->count > 0) build_disc_node(tree, 0, 0, tree->count, 0);
}

typedef struct disc_search {
    const amb_disc_tree *tree;
    const amb_disc *self;
    amble_vec3 up;
    double centre[3], step_height;
    double range; /* shrinks once the list is full */
    amb_neighbours *found;
} disc_search;

static double squared_distance_to_box(const double *point, const double *low, const double *high) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double below = low[axis] - point[axis], above = point[axis] - high[axis];
        const double furthest = below > above ? below : above, outside = furthest > 0 ? furthest : 0;
        sum += outside * outside;
    }
    return sum;
}

/* The slack keeps rounding from dropping a tie, which would make the result depend on the tree's shape. */
static bool is_in_search(const disc_search *search, double squared_distance, double reach) {
    const double slack = 1 + 1e-9, limit = search->range + reach;
    return limit >= 0 && squared_distance <= limit * limit * slack;
}

static void offer_disc(disc_search *search, const amb_disc *disc, double gap) {
    const amb_disc *self = search->self;
    const double rise = amble_dot(amble_sub(disc->centre, self->centre), search->up);
    const double reach = self->half_height + disc->half_height;
    if (disc == self || gap > search->range || rise >= reach || rise <= search->step_height - reach) return;
    amb_neighbours *found = search->found;
    int at = found->count;
    for (; at > 0; at--) {
        const double before = found->gaps[at - 1];
        if (before < gap || (before == gap && found->discs[at - 1]->order < disc->order)) break;
        if (at == AMB_MAX_NEIGHBOURS) continue;
        found->discs[at] = found->discs[at - 1];
        found->gaps[at] = before;
    }
    if (at == AMB_MAX_NEIGHBOURS) return;
    found->discs[at] = disc;
    found->gaps[at] = gap;
    if (found->count < AMB_MAX_NEIGHBOURS) found->count++;
    if (found->count == AMB_MAX_NEIGHBOURS) search->range = found->gaps[AMB_MAX_NEIGHBOURS - 1];
}

static void search_disc_node(disc_search *search, const amb_disc_node *node) {
    const amb_disc_tree *tree = search->tree;
    if (node->second == 0) {
        for (uint32_t i = node->begin; i < node->end; i++) {
            const amb_disc_entry *entry = &tree->entries[i];
            const double x = entry->centre[0] - search->centre[0], y = entry->centre[1] - search->centre[1],
                         z = entry->centre[2] - search->centre[2];
            const double squared = x * x + y * y + z * z;
            if (is_in_search(search, squared, entry->reach))
                offer_disc(search, &tree->discs[entry->disc], sqrt(squared) - entry->reach);
        }
        return;
    }
    const amb_disc_node *children[] = {node + 1, &tree->nodes[node->second]};
    const double squared[] = {squared_distance_to_box(search->centre, children[0]->low, children[0]->high),
                              squared_distance_to_box(search->centre, children[1]->low, children[1]->high)};
    const int nearer = squared[1] < squared[0];
    for (int turn = 0; turn < 2; turn++) {
        const int child = nearer ^ turn;
        if (is_in_search(search, squared[child], children[child]->reach))
            search_disc_node(search, children[child]);
    }
}

void amb_find_neighbours(const amb_disc_tree *tree, const amb_disc *self, amble_vec3 up, double step_height,
                         double range, amb_neighbours *found) {
    const amble_vec3 at = self->centre;
    disc_search search = {tree, self, up, {at.x, at.y, at.z}, step_height, range, found};
    found->count = 0;
    search_disc_node(&search, tree->nodes);
}
