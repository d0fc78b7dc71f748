"""Reads a scene file. The schema that `amble run` is tested against decides what is a valid one."""

import functools
import json
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any, NoReturn

import fastjsonschema

from .errors import InvalidArgument

Json = dict[str, Any]
MAX_FILE_BYTES = 256 << 20
# Keys that mean nothing to a run.
_REMARKS = "$schema", "version", "comment", "colour", "label", "expect", "stations", "camera", "can_sleep"


@functools.cache
def schema() -> Json:
    loaded: Json = json.loads(Path(__file__).with_name("scene.schema.json").read_bytes())
    # This runner has always taken a character's colour as four numbers too.
    character = loaded["definitions"]["character"]["properties"]
    character["colour"] = {"anyOf": [character["colour"], {"type": "array"}]}
    return loaded


@functools.cache
def _validator() -> Callable[[Any], Any]:
    validator: Callable[[Any], Any] = fastjsonschema.compile(schema(), use_default=False)
    return validator


def keys_of(definition: str) -> list[str]:
    """In the schema's order, which for events is that in which they apply."""
    return list(schema()["definitions"][definition]["properties"])


def _without_duplicates(pairs: list[tuple[str, Any]]) -> Json:
    made: Json = {}
    for key, value in pairs:
        if key in made:
            raise ValueError(f"the key {key!r:.60} appears twice in one object")
        made[key] = value
    return made


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _complaint(error: Any) -> str:
    where = error.name.removeprefix("data").lstrip(".") or "the scene"
    if error.rule in ("oneOf", "anyOf") and all(list(way) == ["required"] for way in error.rule_definition):
        ways = ", ".join(" with ".join(way["required"]) for way in error.rule_definition)
        return f"{where} needs {'exactly one' if error.rule == 'oneOf' else 'one'} of {ways}"
    if error.rule in ("oneOf", "anyOf", "not"):
        return f"{where} cannot be {error.value!r:.60}"
    return f"{where}{error.message.removeprefix(error.name):.300}"


def read_scene(path: Path) -> Json:
    with path.open("rb") as file:
        text = file.read(MAX_FILE_BYTES + 1)
    if len(text) > MAX_FILE_BYTES:
        raise InvalidArgument(f"the file is larger than {MAX_FILE_BYTES >> 20} MiB")
    try:
        scene: Json = json.loads(text, object_pairs_hook=_without_duplicates, parse_constant=_refuse_constant)
        _validator()(scene)
    except fastjsonschema.JsonSchemaValueException as error:
        raise InvalidArgument(_complaint(error)) from None
    except ValueError as error:
        raise InvalidArgument(f"the file is not JSON: {error}") from None
    except RecursionError:
        raise InvalidArgument("the file's JSON is nested too deeply") from None
    return scene


def require_staged(where: str, given: Json, staged: Container[str]) -> None:
    """A valid key that this runner cannot act on is refused, and never dropped."""
    for key in given:
        if key not in staged and key not in _REMARKS:
            raise InvalidArgument(f"{where} has the key {key!r}, which cannot be staged under PyBullet")
