"""How a button or a command is declared: once, together with what it does."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from typing import ClassVar, NamedTuple

from bot.tables.focus import Meant
from bot.ui.context import Context, TableContext
from bot.ui.controls import Control

Suggest = Callable[[Context, str], Awaitable[Mapping[str, str]]]  # From what is typed, names by their values.


class Button(Control, ABC):
    """Or a menu, whose pick is `context.choice`."""

    for_admins: ClassVar[bool] = False
    needs_a_server: ClassVar[bool] = True

    @abstractmethod
    async def tapped(self, context: Context) -> None: ...


class PanelButton(Button):
    """It may sit on a table's panel, but needs no open table, and answers with a page of its own."""

    table_id: int


class TableButton(Control, ABC):
    """It acts on an open table. On a private message, its answer turns that message into the panel."""

    meant: ClassVar[Meant] = Meant.NAMED
    table_id: int

    @abstractmethod
    async def tapped(self, context: TableContext) -> None: ...


class ButtonMenu(Control):
    """Each of its values is a button's id, and picking one taps that button."""

    name: str


class Command(NamedTuple):
    name: str
    description: str
    handler: Callable[..., Awaitable[None]]  # Its parameters after the context are the command's options.
    for_admins: bool
    meant: Meant | None
    suggestions: Mapping[str, Suggest]  # By option.


def command(
    name: str,
    description: str,
    *,
    for_admins: bool = False,
    meant: Meant | None = None,
    suggest: Mapping[str, Suggest] = {},
) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Declares `/bigtwo name`, or `/bigtwo-admin name`. With `meant`, the handler gets a `TableContext`."""
    return lambda handler: Command(name, description, handler, for_admins, meant, suggest)
