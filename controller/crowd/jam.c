#include "controller/crowd/jam.h"

#include "controller/crowd/way.h"

/* A walker that makes under this share of its speed is stalled. */
static const double stalled_share = 0.1;
/* Others step back only if it would then go this many times as fast, and at this share of its speed. */
static const double least_speed_up = 2, least_freed_share = 0.01;
/* They do so for as long as it would take to walk this many radii. */
static const double retreat_radii = 1;
/* They go back unless under this share of that way is open. */
static const double least_retreat_share = 0.2;
/* Headings further apart than this cosine's angle are head-on. */
static const double head_on_cosine = -0.98;
/* One walker is in another's way when it lies within this cosine of where that is going. */
static const double in_the_way_cosine = 0.1;
enum { longest_chain = UINT8_MAX };

static vec heading_of(const amb_character *character) {
    return unit_or(character->saved.motion.wanted_velocity, AMB_ZERO);
}

static bool was_stalled_by(const amb_character *character, const amb_character *other) {
    for (int i = 0; i < character->saved.blocker_count; i++)
        if (character->saved.blockers[i] == other->id) return true;
    return false;
}

/* The way from the other's axis to its own. Between capsules that is the normal of their contact, but a flat
 * side has one normal wherever the two stand along it. */
static vec bearing_from(const amb_character *character, const amb_character *other, vec normal) {
    const amb_motion *motion = &character->saved.motion, *others = &other->saved.motion;
    if (motion->figure.shape == AMBLE_CAPSULE && others->figure.shape == AMBLE_CAPSULE) return normal;
    return unit_or(flatten(sub(motion->centre, others->centre), motion->up), normal);
}

/* Walkers with one heading, or one goal, are put in a single order by this, so no ring of them can wait for
 * each other. */
static bool is_ahead(const amb_character *character, const amb_character *other, vec from_other) {
    double lead =
        dot(add(heading_of(character), heading_of(other)), bearing_from(character, other, from_other));
    return fabs(lead) > AMB_ABREAST_COSINE ? lead > 0 : character->id < other->id;
}

/* One that only walks into a wall is going nowhere, and would hold the edge of a door for ever. It has no
 * right of way over those who are beside it. */
static bool goes_before(const amb_character *character, const amb_character *other, vec from_other) {
    const bool walled = was_stalled_by(character, character);
    if (walled != was_stalled_by(other, other)) {
        const vec bearing = bearing_from(character, other, from_other);
        const double lead = walled ? dot(heading_of(character), bearing) : -dot(heading_of(other), bearing);
        /* Against the same wall, a wider walker has its centre further back. */
        const double radius = character->config.settings.radius, other_radius = other->config.settings.radius;
        const double set_back =
            (walled ? other_radius - radius : radius - other_radius) / (radius + other_radius);
        if (lead < in_the_way_cosine + greater(set_back, 0)) return !walled;
    }
    return is_ahead(character, other, from_other);
}

/* The urgency with which the claimant asks the other to step back, or 0. */
static int claim(const amb_character *claimant, const amb_character *other, vec toward_other) {
    const amb_detour *detour = &claimant->saved.detour;
    if (detour->urgency > 0) {
        bool in_the_way =
            (dot(detour->direction, toward_other) > in_the_way_cosine || was_stalled_by(claimant, other)) &&
            is_ahead(claimant, other, negate(toward_other));
        return in_the_way && detour->urgency > other->saved.detour.urgency ? detour->urgency - 1 : 0;
    }
    if (!was_stalled_by(claimant, other)) return 0;
    if (goes_before(claimant, other, negate(toward_other))) return longest_chain;
    /* One that does not give way goes first even from behind, past a walker that is stalled against it. */
    bool holds_up = other->saved.detour.urgency == 0 && was_stalled_by(other, claimant);
    return !claimant->config.settings.gives_way && holds_up ? longest_chain : 0;
}

void amb_settle_way(const amb_character *character, const amb_character *other,
                    amb_separation_plane *separation) {
    const bool gives_way = character->config.settings.gives_way;
    const vec heading = heading_of(character), other_heading = heading_of(other),
              from_other = separation->plane.normal;
    separation->insists = !other->config.settings.gives_way;
    if (is_zero(heading) || is_zero(other_heading) || dot(heading, other_heading) < head_on_cosine) return;
    separation->yields = !separation->insists && (!gives_way || goes_before(character, other, from_other));
    if (gives_way) separation->urgency = claim(other, character, from_other);
}

bool amb_squeezes_past(const amb_character *character, const amb_character *other, bool overlapping) {
    return character->saved.detour.urgency > 0 && !other->config.settings.gives_way &&
           (overlapping || was_stalled_by(character, other));
}

/* What it is up against, as walls. Blockers alone would not do: a stride within the slop has none. */
typedef struct hindrances {
    amb_planes all;
    amb_planes staying; /* those that would not yield to it */
    amb_planes walls;   /* those that are not characters */
} hindrances;

/* One that is `squeezing` does not count those who insist as staying. */
static void add_hindrance(const amb_mover *mover, const amb_contact *contact, bool squeezing,
                          hindrances *found) {
    const amb_separation_plane *separation =
        amb_is_separation(contact) ? amb_separation_of(&mover->probe, contact) : NULL;
    const vec normal = unit_or(flatten(contact->normal, mover->probe.up), AMB_ZERO);
    if (is_zero(normal) || (separation && !separation->close)) return;
    amb_add_plane(&found->all, normal, 0);
    if (!separation) amb_add_plane(&found->walls, normal, 0);
    if (!separation || !(separation->yields || (squeezing && separation->insists)))
        amb_add_plane(&found->staying, normal, 0);
}

static void find_hindrances(const amb_mover *mover, bool squeezing, hindrances *found) {
    const amb_contacts *around = &mover->around, *blockers = &mover->blockers;
    const amb_tolerances *tolerance = &mover->probe.tolerance;
    found->all.count = found->staying.count = found->walls.count = 0;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++)
        if (contact->gap <= tolerance->touch && amb_is_tall(mover, contact) &&
            !amb_is_hidden(around, contact, tolerance->slop))
            add_hindrance(mover, contact, squeezing, found);
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count; blocker++)
        if (!amb_is_separation(blocker)) add_hindrance(mover, blocker, squeezing, found);
}

/* Straight back takes it away from all who are ahead. Where that is closed, any open way will do. */
static vec way_back(const amb_mover *mover, vec back, bool squeezing) {
    hindrances found;
    find_hindrances(mover, squeezing, &found);
    const vec way = amb_slide(&found.staying, back, 0);
    return length(way) >= least_retreat_share ? way : amb_open_way(&found.staying, back, mover->probe.up);
}

static void take_up_request(amb_character *character, const amb_mover *mover, int urgency) {
    const vec back = negate(heading_of(character));
    vec way = way_back(mover, back, false);
    if (is_zero(way)) way = way_back(mover, back, true);
    /* Going back along a straight side makes no room until all of that side has passed. */
    const double side = mover->figure.shape == AMBLE_CYLINDER ? 0 : mover->figure.length;
    character->saved.detour =
        (amb_detour){urgency, greater(retreat_radii * character->config.settings.radius, side),
                     square_to(is_zero(way) ? back : way, mover->probe.up)};
}

static void note_blockers(amb_character *character, const amb_mover *mover) {
    amb_saved *saved = &character->saved;
    const bool stepping_back = saved->detour.urgency > 0;
    const vec heading = stepping_back ? saved->detour.direction : heading_of(character);
    const double wanted = length(saved->motion.wanted_velocity) * character->tick.seconds;
    if (length(mover->pace) >= stalled_share * wanted) return;
    hindrances found;
    find_hindrances(mover, stepping_back, &found);
    const double open_share = length(amb_slide(&found.all, heading, 0));
    if (open_share >= (stepping_back ? least_retreat_share : stalled_share)) return;
    if (!stepping_back && length(amb_slide(&found.walls, heading, 0)) <= least_freed_share)
        saved->blockers[saved->blocker_count++] = character->id;
    /* Nobody is asked who would not free it, or a crowd at a dead end would never settle. */
    const vec freed = amb_slide(&found.staying, heading, 0);
    const bool asks = length(freed) > greater(least_speed_up * open_share, least_freed_share);
    const amb_contacts *around = &mover->around;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++) {
        if (!amb_is_separation(contact) || contact->gap > mover->probe.tolerance.touch) continue;
        const amb_separation_plane *separation = amb_separation_of(&mover->probe, contact);
        const bool in_the_way = asks && separation->yields && dot(freed, contact->normal) < 0;
        if ((in_the_way || separation->insists) && saved->blocker_count < AMB_MAX_BLOCKERS)
            saved->blockers[saved->blocker_count++] = separation->character;
    }
}

void amb_note_jam(amb_character *character, const amb_mover *mover) {
    const amb_probe *probe = &mover->probe;
    character->saved.blocker_count = 0;
    if (probe->separation_count == 0 || !mover->grounded) return;
    int urgency = 0;
    for (int i = 0; i < probe->separation_count; i++)
        if (probe->separations[i].urgency > urgency) urgency = probe->separations[i].urgency;
    if (urgency > 0 && urgency >= character->saved.detour.urgency) take_up_request(character, mover, urgency);
    note_blockers(character, mover);
}
