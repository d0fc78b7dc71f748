/* What there is to draw on a stage: its triangles, made once, and where each run of them is in this frame. */
#ifndef DEMO_PROPS_H
#define DEMO_PROPS_H

#include "demo/draw/geometry.h"
#include "demo/draw/view.h"
#include "demo/run/stage.h"

typedef struct Span {
    size_t first, count;
} Span;

typedef struct Piece {
    mat4s model;
    vec4s tint;
    vec3s grid_shift;
    bool has_grid, only_shadow;
    Span span;
} Piece;

/* A body that is not merged with the still ones. */
typedef struct Prop {
    size_t body;
    Span span;
    Pose before, now; /* the last tick */
} Prop;

typedef struct Props {
    Vertices vertices;
    Span still, ball, tube, cube;
    LIST(Prop) props;
    LIST(Piece) pieces;
} Props;

void props_open(Props *props, const Stage *stage);
void props_close(Props *props);

/* Call it after each tick. */
void props_follow(Props *props, const Stage *stage);

/* Fills `pieces`, `blend` of the way through the last tick. Character `unseen` only casts a shadow. */
void props_arrange(Props *props, const Stage *stage, double blend, size_t unseen);

#endif
