"""The list above the message box: commands, then their options, then an option's values."""

from typing import NamedTuple

from bot.demo.channels import Channels, Guest
from bot.demo.typed import BadInput, OfferedCommand, Typed, choices_of, read


class Suggestion(NamedTuple):
    label: str
    hint: str
    line: str  # What the box holds once this is picked.
    complete: bool = False  # Nothing could be added, so picking it sends it.


async def suggest(channels: Channels, guest: Guest, channel_id: int, line: str) -> list[Suggestion]:
    commands = channels.commands(guest, channel_id)
    try:
        typed = read(line, commands)
        if not typed.texts:
            return _options(typed)
        name, text = list(typed.texts.items())[-1]
        option = typed.option(name)
    except BadInput:
        words = line.removeprefix("/").lower().split()
        return [_offer(command) for command in commands if all(word in command.name for word in words)]

    if option.get("autocomplete"):
        found = await channels.autocomplete(guest, channel_id, typed, option)
        titles = {str(choice["value"]): choice["name"] for choice in found}
    elif text and line.endswith(" "):
        return _options(typed)
    else:
        names = {str(choice["value"]): choice["name"] for choice in option.get("choices") or []}
        start = text.lower().removeprefix("@")
        values = [value for value in choices_of(option, channels.guests) if value.lower().startswith(start)]
        titles = {value: names.get(value, value) for value in values}
        if not titles and f"{name}:" not in line.lower():  # It may be the start of an option's name.
            return [each for each in _options(Typed(typed.command, {})) if each.label.startswith(start)]
    complete = len(typed.command.options) == 1
    return [
        Suggestion(title, "", _line(typed.command, typed.texts | {name: value}) + " ", complete)
        for value, title in titles.items()
    ]


def _offer(command: OfferedCommand) -> Suggestion:
    required = [f"{option['name']}:" for option in command.options if option.get("required")]
    line = f"/{command.name} " + "".join(required[:1])
    return Suggestion(f"/{command.name}", command.description, line, complete=not command.options)


def _options(typed: Typed) -> list[Suggestion]:
    return [
        Suggestion(each["name"], each["description"], _line(typed.command, typed.texts | {each["name"]: ""}))
        for each in typed.command.options
        if each["name"] not in typed.texts
    ]


def _line(command: OfferedCommand, texts: dict[str, str]) -> str:
    return " ".join([f"/{command.name}", *(f"{name}:{text}" for name, text in texts.items())])
