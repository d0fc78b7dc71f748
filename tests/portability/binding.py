"""Binds Amble's shared libraries with ctypes from the declarations in its C headers, as a generator would.

It sees no macro and no inline function, and refuses a declaration that is more than plain C.
"""

import ctypes
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

INLINE_FUNCTION = re.compile(r"static inline ([^{;]*?) \{((?:[^{}]|\{[^{}]*\})*)\}")
FUNCTION = re.compile(r"(.*?)(\w+)\((.*)\)")
FUNCTION_POINTER = re.compile(r"(.*?)\(\*(\w+)\)\((.*)\)")
VARIABLE = re.compile(r"(.*?)(\w+)(?:\[(\d+)\])?")

BUILT_IN_TYPES: dict[str, Any] = {
    "void": None,
    "bool": ctypes.c_bool,
    "char": ctypes.c_char,
    "int": ctypes.c_int,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "size_t": ctypes.c_size_t,
    **{
        f"{sign}int{bits}_t": getattr(ctypes, f"c_{sign}int{bits}")
        for sign in ("", "u")
        for bits in (8, 16, 32, 64)
    },
}


def text_of(header: Path) -> str:
    """Without comments, and with continued lines joined."""
    return re.sub(r"/\*.*?\*/|\\\n", " ", header.read_text(), flags=re.DOTALL)


def code_of(header: Path) -> str:
    """On one line, without the preprocessor's lines."""
    return " ".join(re.sub(r"(?m)^#.*", "", text_of(header)).split())


def parts_of(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    match = pattern.fullmatch(text.strip())
    if not match:
        raise ValueError(f"A binding cannot read this: {text}")
    return match.groups()


class Binding:
    """Types, enumerators and functions are attributes, under their C names."""

    def __init__(self, include: Path, libraries: Iterable[str]) -> None:
        self.libraries = [ctypes.CDLL(library) for library in libraries]
        self.headers: list[Path] = []
        self.types = dict(BUILT_IN_TYPES)
        self.callbacks: dict[str, Any] = {}
        self.values: dict[str, int] = {}
        self.functions: dict[str, Any] = {}
        for header in sorted(include.glob("amble/**/*.h")):
            self._read(include, header)

    def __getattr__(self, name: str) -> Any:
        return {**self.types, **self.callbacks, **self.values, **self.functions}[name]

    def _read(self, include: Path, header: Path) -> None:
        if header in self.headers:
            return
        self.headers.append(header)
        for name in re.findall(r'#include "(.*)"', header.read_text()):
            self._read(include, include / name)
        code = INLINE_FUNCTION.sub("", code_of(header))
        for declaration in re.findall(r"((?:[^{};]|\{[^{}]*\})+);", code):
            self._declare(declaration.strip())

    def _declare(self, text: str) -> None:
        if match := re.fullmatch(r"typedef struct \w+ \{(.*)\} (\w+)", text):
            fields = [field for line in match[1].split(";")[:-1] for field in self._fields(line)]
            self.types[match[2]] = type(match[2], (ctypes.Structure,), {"_fields_": fields})
        elif match := re.fullmatch(r"typedef struct \w+ (\w+)", text):
            self.types[match[1]] = None  # opaque, as void is
        elif match := re.fullmatch(r"typedef enum \w+ \{(.*)\} (\w+)", text):
            self.types[match[2]] = ctypes.c_int
            for enumerator in match[1].split(","):
                name, value = parts_of(re.compile(r"(\w+) = (-?\d+)"), enumerator)
                self.values[name] = int(value)
        elif match := re.fullmatch(r"typedef (\w+) (\w+)", text):
            self.types[match[2]] = self.types[match[1]]
        elif text.startswith("typedef "):
            result, name, parameters = parts_of(FUNCTION, text.removeprefix("typedef "))
            self.callbacks[name] = self._prototype(result, parameters)
        else:
            result, name, parameters = parts_of(re.compile("AMBLE_API " + FUNCTION.pattern), text)
            library = next((library for library in self.libraries if hasattr(library, name)), None)
            if not library:
                raise ValueError(f"No library exports {name}")
            self.functions[name] = self._prototype(result, parameters)((name, library))

    def _fields(self, line: str) -> list[tuple[str, Any]]:
        if "(" in line:
            return [self._variable(line)]
        first, *others = line.split(",")
        base = parts_of(VARIABLE, first)[0].replace("*", "")
        return [self._variable(text) for text in [first, *(base + other for other in others)]]

    def _variable(self, text: str) -> tuple[str, Any]:
        if "(" in text:
            result, name, parameters = parts_of(FUNCTION_POINTER, text)
            return name, self._prototype(result, parameters)
        kind, name, length = parts_of(VARIABLE, text)
        return name, self._type(kind) * int(length) if length else self._type(kind)

    def _prototype(self, result: str, parameters: str) -> Any:
        listed = [] if parameters == "void" else re.findall(r"(?:[^,()]|\([^()]*\))+", parameters)
        kinds = [self._variable(parameter)[1] for parameter in listed]
        kinds = [ctypes.POINTER(kind._type_) if issubclass(kind, ctypes.Array) else kind for kind in kinds]
        return ctypes.CFUNCTYPE(self._type(result), *kinds)

    def _type(self, text: str) -> Any:
        (name,) = set(re.findall(r"\w+", text)) - {"const"}
        if name in self.callbacks:
            return self.callbacks[name]
        kind = self.types[name]
        for _ in range(text.count("*")):
            kind = ctypes.c_char_p if kind is ctypes.c_char else ctypes.POINTER(kind)
        return kind
