/* What there is to draw on a stage: its triangles, made once, and where each run of them is in this frame. */
#ifndef DEMO_PROPS_H
#define DEMO_PROPS_H

#include "demo/draw/geometry.h"
#include "demo/draw/view.h"
#include "demo/figure/figure.h"
#include "demo/run/stage.h"

typedef struct Span {
    size_t first, count;
} Span;

typedef enum PieceRole {
    PIECE_CHARACTER,
    PIECE_SUBJECT, /* also shows through what hides it */
    PIECE_SHADOW,  /* only casts one */
    PIECE_LEVEL    /* has a grid, and can be cut away */
} PieceRole;

typedef struct Piece {
    mat4s model;
    vec4s tint;
    vec3s grid_shift;
    PieceRole role;
    Span span;
} Piece;

/* A body that is not merged with the still ones. */
typedef struct Prop {
    size_t body;
    Span span;
    Pose before, now; /* the last tick */
} Prop;

enum { LIMB_RADII = 6 }; /* in the length of a limb, before it is stretched */

typedef struct Props {
    Arena arena;
    Vertices vertices;
    Span still, ball, tube, cube, knob, limb;
    LIST(Prop) props;
    Figure *figures; /* one for each character */
    size_t subject;  /* the character that the camera is on, or SIZE_MAX */
    LIST(Piece) pieces;
} Props;

void props_open(Props *props, const Stage *stage, size_t subject);
void props_close(Props *props);

/* Call it after each tick. */
void props_follow(Props *props, const Stage *stage);

/* Fills `pieces`, `blend` of the way through the last tick. */
void props_arrange(Props *props, const Stage *stage, double blend, const View *view, bool hides_subject);

#endif
