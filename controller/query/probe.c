#include "controller/query/search.h"

enum { max_advances = 24 };

/* A triangle that lies wholly on or behind a face already found is further off than that, and can add
 * nothing. */
static bool is_behind(const amb_probe *probe, const amb_triangle *triangle, const amb_contact *face) {
    if (!triangle || !face->flat || face->pierced || face->source != triangle->source) return false;
    double furthest =
        greater(greater(dot(face->normal, triangle->corners[0]), dot(face->normal, triangle->corners[1])),
                dot(face->normal, triangle->corners[2]));
    return furthest + triangle->margin <=
           dot(face->normal, face->point) + AMB_NEGLIGIBLE_SLOPS * probe->tolerance.slop;
}

static bool is_behind_any(const amb_probe *probe, const amb_triangle *triangle,
                          const amb_contacts *contacts) {
    for (int i = 0; i < contacts->count; i++)
        if (is_behind(probe, triangle, &contacts->items[i])) return true;
    return false;
}

bool amb_probe_contacts(amb_probe *probe, vec position, double range, amb_contacts *contacts) {
    amb_search search;
    contacts->count = 0;
    if (!amb_search_near(&search, probe, position, AMB_ZERO, range)) return false;
    bool noisy = false;
    for (amb_piece piece; amb_search_next(&search, 1, &piece);)
        if (!piece.triangle || !is_behind_any(probe, piece.triangle, contacts))
            noisy |= amb_piece_contacts(probe, &piece, position, range, contacts);
    return noisy;
}

void amb_probe_ball(amb_probe *probe, vec centre, double range, amb_contacts *contacts) {
    amb_probe ball = *probe;
    ball.has_form = false;
    ball.span = AMB_ZERO;
    ball.rounding = ball.radius;
    ball.separation_count = ball.tolerated_count = 0;
    amb_probe_contacts(&ball, centre, range, contacts);
    probe->out_of_region = ball.out_of_region;
    if (ball.out_of_region) probe->needed = ball.needed;
}

bool amb_probe_ray(amb_probe *probe, vec from, vec span, amb_contact *hit) {
    amb_segment ray = {from, span};
    amb_search search;
    if (is_zero(span) || !amb_search_begin(&search, probe, box_around(from, add(from, span), 0)))
        return false;
    hit->gap = 1;
    for (amb_piece piece; amb_search_next(&search, 1, &piece);) amb_piece_ray(probe, &piece, &ray, hit);
    if (hit->gap >= 1) return false;

    hit->gap *= length(span);
    return true;
}

typedef struct sweep_state {
    const amb_probe *probe;
    vec position, move;
    double distance;
    const amb_contact *only;
    double share; /* of the nearest hit so far */
    amb_contact *hit;
} sweep_state;

/* A backend's own sweep skips the free part of a long move. */
static double skip_free_part(const sweep_state *sweep, const amb_piece *piece) {
    double caution = AMB_ENGINE_SWEEP_RADII * sweep->probe->radius;
    if (sweep->distance <= 2 * caution) return 0;
    return greater(0, amb_piece_head_start(sweep->probe, piece, sweep->position, sweep->move) -
                          caution / sweep->distance);
}

/* A piece lies behind its contacts' planes, so the capsule may advance to the first of them and ask again. */
static void sweep_piece(sweep_state *sweep, const amb_piece *piece) {
    double slop = sweep->probe->tolerance.slop, share = skip_free_part(sweep, piece);
    for (int advance = 1; share < sweep->share; advance++) {
        amb_contacts contacts;
        contacts.count = 0;
        amb_piece_contacts(sweep->probe, piece, along(sweep->position, sweep->move, share),
                           sweep->distance * (1 - share), &contacts);
        const amb_contact *first = NULL;
        double step = 1 - share;
        for (const amb_contact *contact = contacts.items; contact < contacts.items + contacts.count;
             contact++) {
            double approach = -dot(contact->normal, sweep->move),
                   room = contact->gap + AMB_SWEEP_AIM_SLOPS * slop;
            if (approach <= 0 || room >= approach * step) continue;
            if (sweep->only && !is_zero(sweep->only->normal) &&
                dot(sweep->only->normal, contact->normal) < AMB_SAME_SIDE_COSINE)
                continue;
            step = greater(room, 0) / approach;
            first = contact;
        }
        if (!first) return;
        if (first->gap < -AMB_SWEEP_HIT_SLOPS * slop || advance == max_advances) {
            *sweep->hit = *first;
            sweep->hit->gap -= dot(first->normal, sweep->move) * share;
            sweep->share = share;
        }
        share += step;
    }
}

double amb_probe_sweep(amb_probe *probe, vec position, vec move, const amb_contact *only, amb_contact *hit) {
    amb_search search;
    if (!amb_search_near(&search, probe, position, move, 0)) return 1;
    sweep_state sweep = {probe, position, move, length(move), only, 1, hit};
    for (amb_piece piece; amb_search_next(&search, sweep.share, &piece);)
        if ((!only || piece.source == only->source) &&
            !(sweep.share < 1 && hit->gap >= 0 && is_behind(probe, piece.triangle, hit)))
            sweep_piece(&sweep, &piece);
    return sweep.share < 1 ? clamp(hit->gap / -dot(hit->normal, move), 0, sweep.share) : 1;
}
