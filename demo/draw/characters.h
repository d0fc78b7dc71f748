/* Characters as pieces to draw: a jointed figure, or the shape that the controller moves. */
#ifndef DEMO_CHARACTERS_H
#define DEMO_CHARACTERS_H

#include "demo/draw/props.h"

void arrange_character(Props *props, const Stage *stage, size_t index, double blend, const View *view);

/* Of `state` it reads only the shape, height and length. */
void arrange_shape(Props *props, const amble_state *state, const amble_settings *settings,
                   const amble_view *view, Colour colour);

#endif
