/* Findings that are known. They match by place and not by number, so that they outlast edits elsewhere. */
#include "demo/check/check.h"

#include "demo/scene/readers.h"

/* The lattice moves with the spawn point, and a finding's points with it. */
static const double TOLERANCE_CELLS = 3;

static void read_entry(const Node *node, AcceptedList *list) {
    static const char *const keys[] = {"kind", "position", "min", "max", "replay", "area", "accepted", NULL};
    if (!NODE_OBJECT(node, keys)) return;
    Accepted entry = {0};
    int kind = 0;
    read_choice(node_needed(node_member(node, "kind")), FINDING_NAMES, &kind);
    entry.kind = (FindingKind)kind;
    read_vector(node_needed(node_member(node, "position")), &entry.position);
    entry.bounds.any = node_member(node, "min").value || node_member(node, "max").value;
    if (entry.bounds.any) {
        read_vector(node_needed(node_member(node, "min")), &entry.bounds.min);
        read_vector(node_needed(node_member(node, "max")), &entry.bounds.max);
    }
    LIST_ADD(*list, entry);
}

bool read_accepted(const char *path, AcceptedList *list, Problem *problem) {
    static const char *const keys[] = {"findings", "unconfirmed", "spawn", "reached_area", NULL};
    const Reader reader = {.file = path, .problem = problem};
    const Node root = {.value = load_document(path, problem), .reader = &reader};
    if (NODE_OBJECT(&root, keys)) {
        const Node findings = node_needed(node_member(&root, "findings"));
        const size_t count = node_list(&findings, 0, SCENE_MAX_ITEMS);
        for (size_t i = 0; i < count && !problem->found; i++) {
            const Node item = node_item(&findings, i);
            read_entry(&item, list);
        }
    }
    json_decref(root.value);
    return !problem->found;
}

/* An entry with bounds does not excuse a finding that has grown past them. */
static bool excuses(const Accepted *entry, const Finding *finding, double tolerance) {
    if (entry->kind != finding->kind) return false;
    if (entry->bounds.any && !(bounds_hold(&entry->bounds, finding->bounds.min, tolerance) &&
                               bounds_hold(&entry->bounds, finding->bounds.max, tolerance)))
        return false;
    for (size_t i = 0; i < finding->points.count; i++)
        if (vec_distance(finding->points.items[i], entry->position) <= tolerance) return true;
    return false;
}

size_t apply_accepted(Check *check, const AcceptedList *list) {
    size_t unused = 0;
    for (size_t i = 0; i < list->count; i++) {
        bool used = false;
        for (size_t j = 0; j < check->findings.count; j++) {
            Finding *finding = &check->findings.items[j];
            if (excuses(&list->items[i], finding, TOLERANCE_CELLS * check->info.spacing))
                used = finding->accepted = true;
        }
        unused += !used && list->items[i].kind != FINDING_UNREACHABLE;
    }
    return unused;
}
