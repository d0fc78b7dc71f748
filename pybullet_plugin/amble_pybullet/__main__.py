"""python -m amble_pybullet run SCENE [--trace FILE]"""

import argparse
import csv
import os
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import pybullet

from .errors import AmbleError
from .scene import Scene

Row = tuple[int, str, float, float, float, str]


def trace(scene: Scene) -> Iterator[Row]:
    for tick in scene.play():
        for walker in scene.walkers:
            state = walker.character.state
            yield tick, walker.name, *state.position, state.ground.state
        for body in scene.bodies:
            if body.name is not None and body.moves and body.ids:
                yield tick, body.name, *scene.position_of(body), ""


def write_csv(rows: Iterator[Row], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8", errors="backslashreplace") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("tick", "name", "x", "y", "z", "ground"))
        writer.writerows((tick, as_text(name), *rest) for tick, name, *rest in rows)


def as_text(name: str) -> str:
    """Keeps a spreadsheet from taking a name for a formula."""
    return "'" + name if name[0] in "=+-@\t\r" else name


def write_trace(rows: Iterator[Row], path: Path) -> None:
    """A run that fails leaves an earlier trace as it was."""
    if path.exists() and not path.is_file():
        write_csv(rows, path)
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        write_csv(rows, Path(folder, path.name))
        os.replace(Path(folder, path.name), path)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m amble_pybullet", description="Amble under PyBullet.")
    run = parser.add_subparsers(required=True, dest="command").add_parser(
        "run", help="run a scene without a window"
    )
    run.add_argument("scene", type=Path, help="a JSON scene")
    run.add_argument("--trace", type=Path, metavar="FILE", help="write each tick's positions here, as CSV")
    options = parser.parse_args(arguments)
    if options.trace and options.trace.resolve() == options.scene.resolve():
        parser.error("the trace would overwrite the scene")
    client = pybullet.connect(pybullet.DIRECT)
    try:
        scene = Scene(options.scene, client)
        if options.trace:
            write_trace(trace(scene), options.trace)
        else:
            deque(scene.play(), maxlen=0)
    except AmbleError as error:
        print(f"{options.scene}: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(error, file=sys.stderr)
        return 1
    finally:
        pybullet.disconnect(client)
    return 0


if __name__ == "__main__":
    sys.exit(main())
