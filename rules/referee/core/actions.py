"""Buttons, menus and forms. Each carries its action's name and arguments, so none depends on memory.

An action's name and the order of its arguments are as permanent as the messages that hold them.
Anyone who sees a control can use it, so every action checks rights afresh.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from urllib.parse import unquote

from rules.referee.core.replies import Answer, Blank, Button, Form, Menu, Reply, Style
from rules.referee.core.session import Session
from rules.report import Report


@dataclass(frozen=True)
class Press:
    args: Sequence[str]
    values: Sequence[str] = ()
    """What was chosen from a menu, or typed in each box of a form."""

    def arg(self, index: int) -> str:
        """An argument that an older control may lack."""
        return self.args[index] if index < len(self.args) else ""

    def number(self, index: int = 0) -> int:
        return int(self.args[index])


Handler = Callable[[Session, Press], Answer]


@dataclass(frozen=True)
class ActionName:
    """Makes the controls that call an action. Use it alone where the handler's module cannot be imported."""

    name: str

    def call(self, *args: object) -> str:
        return ":".join((self.name, *(str(arg).replace("%", "%25").replace(":", "%3A") for arg in args)))

    def button(self, label: str, *args: object, style: Style = "secondary") -> Button:
        return Button(label, self.call(*args), style)

    def menu(self, prompt: str, options: Sequence[tuple[str, str]], *args: object) -> Menu:
        return Menu(prompt, self.call(*args), options)

    def form(self, title: str, blanks: Sequence[Blank], *args: object) -> Form:
        return Form(title, self.call(*args), blanks)


@dataclass(frozen=True)
class Action(ActionName):
    handle: Handler


def action(name: str) -> Callable[[Handler], Action]:
    """Make a function an action. It is served once its module is listed in `rules.referee.controls`."""
    return lambda handle: Action(name, handle)


def actions_in(*modules: ModuleType) -> dict[str, Action]:
    """The actions that these modules hold, by name."""
    found: dict[str, Action] = {}
    for module in modules:
        for member in vars(module).values():
            if isinstance(member, Action) and found.setdefault(member.name, member) is not member:
                raise ValueError(f"two actions are called {member.name}")
    return found


def parse_call(call: str) -> tuple[str, list[str]]:
    """An action's name and its arguments."""
    name, *args = call.split(":")
    return name, [unquote(arg) for arg in args]


@action("cancel")
def cancel(session: Session, press: Press) -> Reply:
    return Reply(Report("Cancelled", ["Nothing has changed."]), private=True, replace=True)


def confirm(question: str, consequence: str, yes: Button) -> Reply:
    """Ask privately before doing something drastic."""
    return Reply(Report(question, [consequence]), private=True, controls=[yes, cancel.button("Cancel")])
