"""Buttons, menus and forms. Each carries its action's name and arguments, so none depends on memory.

An action's name and the order of its arguments are as permanent as the messages that hold them.
Anyone who sees a control can use it, so every action checks rights afresh.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from rules.errors import Refusal
from rules.referee.core.replies import Answer, Blank, Button, Form, Menu, Reply, Style
from rules.referee.core.session import Session
from rules.report import Report


@dataclass(frozen=True)
class Press:
    args: Sequence[str]
    values: Sequence[str] = ()
    """What was chosen from a menu, or typed in each box of a form."""

    def number(self, index: int = 0) -> int:
        return int(self.args[index])


Handler = Callable[[Session, Press], Answer]


@dataclass(frozen=True)
class Action:
    name: str
    handle: Handler

    def call(self, *args: object) -> str:
        return ":".join((self.name, *(str(arg).replace("%", "%25").replace(":", "%3A") for arg in args)))

    def button(self, label: str, *args: object, style: Style = "secondary") -> Button:
        return Button(label, self.call(*args), style)

    def menu(self, prompt: str, options: Sequence[tuple[str, str]], *args: object) -> Menu:
        return Menu(prompt, self.call(*args), options)

    def form(self, title: str, blanks: Sequence[Blank], *args: object) -> Form:
        return Form(title, self.call(*args), blanks)


ACTIONS: dict[str, Action] = {}


def action(name: str) -> Callable[[Handler], Action]:
    def register(handle: Handler) -> Action:
        if name in ACTIONS:
            raise ValueError(f"two actions are called {name}")
        ACTIONS[name] = Action(name, handle)
        return ACTIONS[name]

    return register


def perform(session: Session, call: str, values: Sequence[str] = ()) -> Answer:
    name, *args = call.split(":")
    if name not in ACTIONS:
        raise Refusal("That button is from another version of Cloister. Run the command again.")
    return ACTIONS[name].handle(session, Press([unquote(arg) for arg in args], values))


@action("cancel")
def cancel(session: Session, press: Press) -> Reply:
    return Reply(Report("Cancelled", ["Nothing has changed."]), private=True, replace=True)


def confirm(question: str, consequence: str, yes: Button) -> Reply:
    """Ask privately before doing something drastic."""
    return Reply(Report(question, [consequence]), private=True, controls=[yes, cancel.button("Cancel")])
