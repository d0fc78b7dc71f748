"""A character's optional moves."""

from typing import Literal, get_args

from ._checks import VectorLike, choice, known, number, vector
from ._handle import Handle

Move = Literal[
    "dash", "slide", "glide", "quake", "wall_slide", "wall_jump", "wall_run", "mantle", "ledge_hang"
]
MOVES: tuple[Move, ...] = get_args(Move)
PARAMETERS = {
    "dash": ("speed", "seconds", "cooldown", "air_dashes"),
    "slide": ("start_speed", "end_speed", "friction", "steering"),
    "glide": ("fall_speed", "fall_braking", "speed", "acceleration"),
    "quake": ("friction", "stop_speed", "acceleration", "air_acceleration", "air_speed"),
    "wall_slide": ("speed",),
    "wall_jump": ("speed", "seconds", "reach"),
    "wall_run": ("seconds", "gravity_share", "min_speed", "reach"),
    "mantle": ("height", "speed"),
    "ledge_hang": ("reach", "shimmy_speed", "climb_speed", "climb_delay"),
}


class Moves(Handle):
    def add_move(self, move: Move, **parameters: float) -> None:
        """Gives the character a move, or replaces its parameters. These are their names and defaults.

        dash        speed 12 m/s, seconds 0.25, cooldown 0 s, air_dashes 1. Started by `dash`
        slide       start_speed 3 m/s, end_speed 1 m/s, friction 0.3, steering 4 m/s^2. A crouch starts it
        glide       fall_speed 2 m/s, fall_braking 20 m/s^2, speed 6 m/s, acceleration 8 m/s^2. See `glide`
        quake       friction 4 /s, stop_speed 2.5 m/s, acceleration 10 /s, air_acceleration 10 /s,
                    air_speed 0.75 m/s
        wall_slide  speed 2 m/s
        wall_jump   speed 4 m/s, seconds 0.2, reach 0.02 m
        wall_run    seconds 1, gravity_share 0.1, min_speed 2 m/s, reach 0.1 m
        mantle      height 1.2 m, speed 3 m/s
        ledge_hang  reach 0.1 m, shimmy_speed 1.5 m/s, climb_speed 3 m/s, climb_delay 0.4 s. See `let_go`
        """
        choice("move", move, MOVES)
        for name in parameters:
            known(f"{move} parameter", name, PARAMETERS[move])
        values = (number(name, value, largest=1e30) for name, value in parameters.items())
        self._ask(" ".join([f"add_{move}", *parameters]), *values)

    def remove_move(self, move: Move) -> None:
        self._ask(f"remove_move {MOVES[choice('move', move, MOVES)]}")

    def is_doing(self, move: Move) -> bool:
        """Whether a move that was added applies just now."""
        return bool(self._ask(f"active {MOVES[choice('move', move, MOVES)]}")[0])

    def dash(self, direction: VectorLike = (0, 0, 0)) -> None:
        """Queues a dash, by default the way that the character faces."""
        self._ask("dash", *vector("direction", direction))

    def glide(self, is_open: bool = True) -> None:
        """Opens or closes the glider."""
        self._ask("glide", bool(is_open))

    def let_go(self) -> None:
        """Drops from a ledge."""
        self._ask("let_go")
