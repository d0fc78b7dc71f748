/* Walks the nearby pieces that may lie within a reach of a segment. */
#ifndef AMBLE_SEARCH_H
#define AMBLE_SEARCH_H

#include "controller/seam/probe.h"

/* A solid or a triangle; with neither, the fence that `source` names. */
typedef struct amb_piece {
    const amb_solid *solid;
    const amb_triangle *triangle;
    int32_t source;
} amb_piece;

typedef struct amb_search {
    amb_probe *probe;
    amb_box bounds;
    size_t next_solid, next_block;
    int next_fence;
    unsigned lanes;        /* of the last block, those still to give */
    amb_triangle unpacked; /* the last that was given */
    bool is_ray;
    amb_screening segment;
} amb_search;

/* Returns false, and marks the probe as escaped, where the gathered region does not hold the search. */
bool amb_search_begin(amb_search *search, amb_probe *probe, const amb_segment *segment, double reach);

bool amb_search_next(amb_search *search, amb_piece *piece);

/* Adds the piece's contacts within `range`. */
void amb_piece_contacts(const amb_probe *probe, const amb_piece *piece, vec position, double range,
                        amb_contacts *contacts);

/* Replaces `hit` if the piece is nearer. Its gap is a share of the ray. */
void amb_piece_ray(const amb_probe *probe, const amb_piece *piece, const amb_segment *ray, amb_contact *hit);

/* The share of a move that the backend's own sweep finds free of the piece, or 0 if it has none. */
double amb_piece_head_start(const amb_probe *probe, const amb_piece *piece, vec position, vec move);

#endif
