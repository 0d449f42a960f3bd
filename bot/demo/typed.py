"""Reads a slash command from a line such as `/bigtwo start rules:taiwan seats:3`."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Kind

Json = dict[str, Any]

_LARGEST = 2**53 - 1  # Of Discord's integers.


class BadInput(Exception):
    """Its text is shown to whoever typed."""


class OfferedCommand(NamedTuple):
    name: str
    description: str
    options: list[Json]
    root: Json  # The top-level command that it belongs to, as registered.


class Typed(NamedTuple):
    command: OfferedCommand
    texts: dict[str, str]  # By option, in the order typed.

    def option(self, name: str) -> Json:
        for option in self.command.options:
            if option["name"] == name:
                return option
        known = ", ".join(option["name"] for option in self.command.options) or "none"
        raise BadInput(f'/{self.command.name} has no option "{name}". It has: {known}.')

    def values(self, people: Mapping[str, object]) -> dict[str, Any]:
        for option in self.command.options:
            if option.get("required") and not self.texts.get(option["name"]):
                raise BadInput(f"/{self.command.name} needs {option['name']}. {option['description']}")
        given = [(self.option(name), text) for name, text in self.texts.items()]
        return {option["name"]: _value(option, text, people) for option, text in given if text}


def read(line: str, commands: list[OfferedCommand]) -> Typed:
    line = " ".join(line.removeprefix("/").split())
    command = next((each for each in commands if f"{line} ".lower().startswith(f"{each.name} ")), None)
    if not command:
        raise BadInput(f"There is no command /{line}. Type / to see them all.")
    unnamed, *named = re.split(r" ([A-Za-z][\w-]*):", line[len(command.name) :])
    texts = {name.lower(): text.strip() for name, text in zip(named[::2], named[1::2], strict=True)}
    if unnamed:  # What comes before any option's name is for the first one.
        if not command.options:
            raise BadInput(f"/{command.name} takes nothing after it.")
        texts = {command.options[0]["name"]: unnamed.strip()} | texts
    return Typed(command, texts)


def choices_of(option: Json, people: Mapping[str, object]) -> dict[str, object]:
    """The values by what to type for them. Empty if they can't be listed."""
    if option.get("choices"):
        return {str(choice["value"]): choice["value"] for choice in option["choices"]}
    match Kind(option["type"]):
        case Kind.boolean:
            return {"true": True, "false": False}
        case Kind.user:
            return dict(people)
        case Kind.integer if {"min_value", "max_value"} <= option.keys():
            return {str(number): number for number in range(option["min_value"], option["max_value"] + 1)}
    return {}


def _value(option: Json, text: str, people: Mapping[str, object]) -> object:
    if choices := choices_of(option, people):
        titles = {choice["name"]: choice["value"] for choice in option.get("choices") or []}
        for name, value in (titles | choices).items():
            if name.lower() == text.lower().removeprefix("@"):
                return value
        raise BadInput(f'{option["name"]} can\'t be "{text}". Choose from: {", ".join(choices)}.')
    if Kind(option["type"]) is Kind.integer:
        return _integer(option, text)
    if len(text) > option.get("max_length", len(text)):
        raise BadInput(f"{option['name']} can have at most {option['max_length']} characters.")
    return text


def _integer(option: Json, text: str) -> int:
    least, most = option.get("min_value", -_LARGEST), option.get("max_value", _LARGEST)
    if not re.fullmatch(r"-?\d+", text):
        raise BadInput(f'{option["name"]} must be a whole number, and not "{text}".')
    if not least <= int(text) <= most:
        raise BadInput(f"{option['name']} must be from {least} to {most}.")
    return int(text)
