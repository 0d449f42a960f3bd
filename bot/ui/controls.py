"""Component ids. Each says all that a tap needs, so a tap of any age can be answered."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cache
from inspect import isabstract
from typing import Any, ClassVar, dataclass_transform

from pydantic import TypeAdapter

CONTROLS: dict[str, type[Control]] = {}


@dataclass_transform()
class Control:
    """A subclass is a dataclass, and its id is its name and its fields. No field may hold a colon."""

    every_tap_counts: ClassVar[bool] = False  # For a card, or turning a page. Or else a double tap is one.

    def __init_subclass__(cls) -> None:
        dataclass(cls)
        if not isabstract(cls) and CONTROLS.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"two controls are called {cls.__name__}")

    @property
    def custom_id(self) -> str:
        return ":".join([type(self).__name__, *map(str, vars(self).values())])


def read_control(custom_id: str) -> Control | None:
    """None for an id that this release doesn't know."""
    name, *values = custom_id.split(":")
    try:
        names, form = _form_of(name)
        control: Control = form.validate_python(dict(zip(names, values, strict=True)))
    except (KeyError, ValueError):
        return None
    return control


@cache
def _form_of(name: str) -> tuple[list[str], TypeAdapter[Any]]:
    control: Any = CONTROLS[name]
    return [field.name for field in fields(control)], TypeAdapter(control)
