"""How characters take the host's bodies."""

from typing import Literal, get_args

from ._checks import VectorLike, choice, link_index, number, vector, whole
from ._link import Client, link_to

Medium = Literal["solid", "trigger", "water", "ladder"]
Pushing = Literal["both_ways", "pushes_only", "pushed_only", "none"]


def set_surface(
    client: Client,
    body: int,
    link: int | None = None,
    *,
    medium: Medium = "solid",
    standable: bool = True,
    slope_limit: float | None = None,
    slipperiness: float = 0,
    velocity: VectorLike = (0, 0, 0),
    one_way: VectorLike = (0, 0, 0),
    buoyancy: float = 1.3,
    drag: float = 3,
    tag: int = 0,
    pushing: Pushing = "both_ways",
) -> None:
    """Replaces the whole surface of a body, or of one link (-1 is the base).

    medium        "trigger", "water" and "ladder" block no character, body or ray, and report being entered
                  and left. Water and ladders must be convex, and a ladder stands against a wall
    standable     False: solid, but never ground, as a robot should be
    slope_limit   degrees, replacing the character's
    slipperiness  0..1. Above 0, walking speed changes by at most 10 m/s^2 * (1 - s) / s, and slopes pull
    velocity      of a conveyor's belt or a current, m/s in the link's axes
    one_way       in the link's axes: characters pass this way, and are stopped coming back
    buoyancy      of water: lift when fully under, as a share of weight
    drag          of water: how fast speed fades when fully under, 1/s
    tag           your own, such as a material. `details.ground_tag` and queries report it
    pushing       of a loose body: it "pushes_only" characters, is "pushed_only", "both_ways" or "none"
    """
    link_to(client).ask(
        "surface",
        whole("body", body),
        link_index(link),
        choice("medium", medium, get_args(Medium)),
        bool(standable),
        -1 if slope_limit is None else number("slope_limit", slope_limit),
        number("slipperiness", slipperiness),
        *vector("velocity", velocity),
        *vector("one_way", one_way),
        number("buoyancy", buoyancy),
        number("drag", drag),
        whole("tag", tag, most=2**32 - 1),
        choice("pushing", pushing, get_args(Pushing)),
    )
