"""The connection to the plugin in one physics server. src/entry.c describes how commands travel."""

import ctypes
import os
import struct
import weakref
from array import array
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pybullet

from . import _checks
from .errors import AmbleError, CharacterRemoved, InvalidArgument
from .records import EVENT_WIDTH, SHAPES, Event, read_event

Client = Any  # a client id, or a pybullet_utils BulletClient
Setting = float | int | bool

_INVALID, _STALE, _NOT_FOUND = 1, 2, 7
_BYTES_PER_CALL = 63 * 8
_EVENTS_PER_CALL = 512
_MOST_CALLS_KEPT = 256
_DIRECT_CALL, _DIRECT_INTS = struct.Struct("5Q"), struct.Struct("10i")
_TYPES: dict[str, type[float] | type[int] | type[bool]] = {"float": float, "int": int, "bool": bool}


def plugin_path() -> str:
    """The plugin's shared library, which a C program can load too."""
    return str(Path(__file__).resolve().with_name("libamble_plugin.so"))


class Link:
    def __init__(self, client: int, plugin: int) -> None:
        self.client, self._plugin = client, plugin
        method = pybullet.getConnectionInfo(client)["connectionMethod"]
        self.in_process = method in (pybullet.DIRECT, pybullet.GUI)
        self._process = os.getpid()
        self._request = self._reply = ctypes.create_string_buffer(0)
        self._grow(1 << 12, 1 << 16)
        self.token = 0
        self.token = int(self.ask("session")[0])
        self._calls.clear()
        lines = self.send("setting_names", b"").decode().splitlines()
        self._settings = {name: _TYPES[kind] for name, kind in map(str.split, lines)}
        self.setting_names = list(self._settings)
        self.inboxes: weakref.WeakValueDictionary[int, deque[Event]] = weakref.WeakValueDictionary()
        self.looks: dict[tuple[float | str, ...], int] = {}
        self.looks_after = 0  # resets

    def _grow(self, request: int, reply: int) -> None:
        if request > len(self._request):
            self._request = ctypes.create_string_buffer(2 * request)
        if reply > len(self._reply):
            self._reply = ctypes.create_string_buffer(2 * reply)
        self._replied = memoryview(self._reply).cast("B")
        self._calls: dict[int, tuple[int, ...]] = {}  # the ints of a direct call, by its request's size

    def _execute(self, text: str, ints: Any) -> tuple[int, bytes]:
        try:
            answer = pybullet.executePluginCommand(self._plugin, text, ints, (), self.client)
        except pybullet.error:
            raise AmbleError(f"client {self.client} is not connected") from None
        if isinstance(answer, int):
            return answer, b""
        # Bullet hands over chars, whose sign depends on the processor.
        return answer[0], bytes([char & 0xFF for char in answer[2]])

    def _prepare_call(self, size: int) -> tuple[int, ...]:
        if size > len(self._request) or len(self._calls) > _MOST_CALLS_KEPT:
            self._grow(size, 0)
        request, reply = ctypes.addressof(self._request), ctypes.addressof(self._reply)
        call = _DIRECT_CALL.pack(self._process, request, size // 8, reply, len(self._reply))
        self._calls[size] = self.token, *_DIRECT_INTS.unpack(call)
        return self._calls[size]

    def _send_directly(self, command: str, payload: bytes) -> tuple[int, bytes]:
        call = self._calls.get(len(payload)) or self._prepare_call(len(payload))
        self._request.raw = payload
        result, reply = self._execute("@" + command, call)
        if reply:  # too long for our buffer, so it came the slow way
            self._grow(0, len(reply))
            return result, reply
        return result, self._reply.value if result < 0 else self._replied[:result].tobytes()

    def _send_packed(self, command: str, payload: bytes) -> tuple[int, bytes]:
        starts = range(0, max(len(payload), 1), _BYTES_PER_CALL)
        for start in starts:
            text = command if start == starts[-1] else "more"
            result, reply = self._execute(
                text, (self.token, *array("i", payload[start : start + _BYTES_PER_CALL]))
            )
            if result < 0:
                break
        return result, reply

    def send(self, command: str, payload: bytes) -> bytes:
        result, reply = (self._send_directly if self.in_process else self._send_packed)(command, payload)
        if result >= 0:
            return reply
        code = -1 - result
        if code == 0:
            raise AmbleError(f"client {self.client} no longer has Amble's plugin: it was disconnected")
        if code == _STALE:
            raise CharacterRemoved(
                "the character is gone: it or its body was removed, or the simulation was reset"
            )
        error = InvalidArgument if code in (_INVALID, _NOT_FOUND) else AmbleError
        raise error(reply.rstrip(b"\0").decode(errors="replace"))

    def ask(self, command: str, *numbers: float) -> list[float]:
        return array("d", self.send(command, array("d", numbers).tobytes())).tolist()

    def ask_with_settings(self, command: str, settings: Mapping[str, Any], *numbers: float) -> list[float]:
        values = []
        for name, value in settings.items():
            _checks.known("setting", name, self._settings)
            kind = self._settings[name]
            is_named = name == "shape" and isinstance(value, str)
            given = _checks.choice(name, value, SHAPES) if is_named else value
            values.append(_checks.number(name, given, largest=1e30))
            if name == "shape" and values[-1] >= len(SHAPES):
                _checks.choice(name, value, SHAPES)
            if kind is bool and values[-1] not in (0, 1):
                raise InvalidArgument(f"{name} must be True or False, not {value!r}")
            if kind is int and not (values[-1].is_integer() and 0 <= values[-1] < 2**32):
                raise InvalidArgument(f"{name} must be a whole number of 32 bits, not {value!r}")
        return self.ask(" ".join([command, *settings]), *numbers, *values)

    def name_settings(self, values: list[float]) -> dict[str, Setting]:
        return {name: kind(value) for (name, kind), value in zip(self._settings.items(), values, strict=True)}

    def save(self, character: int, command: str = "save") -> bytes:
        return self.send(command, struct.pack("d", character))

    def restore(self, character: int, saved: bytes, command: str = "restore") -> None:
        self.send(command, struct.pack("2d", character, len(saved)) + saved + bytes(-len(saved) % 8))

    def deliver_events(self) -> None:
        """Empties the world's queue into each character's own."""
        while True:
            numbers = self.ask("events", _EVENTS_PER_CALL)
            for at in range(0, len(numbers), EVENT_WIDTH):
                inbox = self.inboxes.get(int(numbers[at]))
                if inbox is not None:
                    inbox.append(read_event(numbers[at : at + EVENT_WIDTH]))
            if len(numbers) < _EVENTS_PER_CALL * EVENT_WIDTH:
                return

    def resets(self) -> int:
        return int(self.ask("session")[1])

    def is_current(self) -> bool:
        try:
            self.ask("session")
        except AmbleError:
            return False
        return True


_links: dict[int, Link] = {}


def link_to(client: Client) -> Link:
    """Loads the plugin if need be. It stays until the client disconnects."""
    number = _checks.whole("client", getattr(client, "_client", client))
    if not pybullet.isConnected(number):
        raise AmbleError(f"client {number} is not connected")
    plugin = pybullet.loadPlugin(plugin_path(), "", number)  # gives the same id if it is loaded already
    if plugin < 0:
        raise AmbleError(f"the physics server could not load {plugin_path()}")
    link = _links.get(number)
    if link is None or link._plugin != plugin or not link.is_current():
        link = _links[number] = Link(number, plugin)
    return link


def set_units_per_metre(client: Client, units_per_metre: float) -> None:
    """Scales defaults and tolerances for a world that is not in metres. Call it before any character."""
    link_to(client).ask("units", _checks.number("units_per_metre", units_per_metre))
