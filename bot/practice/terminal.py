"""The practice table in a terminal: a prompt, or a script on standard input."""

from collections.abc import Iterable
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory

from bot.practice.completion import LineCompleter
from bot.practice.display import Display
from bot.practice.lines import TableError
from bot.practice.table import Table

WELCOME = """\
This is the practice table: the real bot on a simulated Discord. gm, ann and bob are seated.
Try  /roll dice:2d6+1  or  /campaign start game:fasa.  Tab completes; help explains; quit leaves."""

HELP = r"""
@ann /skill name:Stealth difficulty:IV   Act as ann. She stays in the chair until you name another.
/help                                    The bot's own guide.
/character import file:sheet.json        A file option takes a path.
/roll dice:"2d6 for luck"                Quote a value if it holds a colon. In quotes, \n is a new line.
press Roll again                         Press the newest button with that label.
choose Stealth, Climbing                 Choose from the newest menu.
submit name:Doors rows:"1 Open\n2 Shut"  Fill in the form that has just opened.
@bob #vault /roll dice:d20               Act in a channel, a thread (#general/cellar) or a DM (#dm).
#vault                                   Move there until you move again.
@cat  @admin                             Anyone you name takes a seat. Only admin has Manage Server.
"""


class Terminal:
    def __init__(self, table: Table, display: Display) -> None:
        self._table = table
        self._display = display
        self.mistakes = 0
        """Lines that could not be sent, or that the bot failed on. A refusal is an answer, and does not count."""

    async def run_script(self, lines: Iterable[str]) -> None:
        for line in map(str.strip, lines):
            if line:
                self._display.note(f"> {line}", "bold")
            if not await self._obey(line):
                return

    async def converse(self, history: Path) -> None:
        self._display.note(WELCOME, "")
        completer = LineCompleter(self._table)
        session: PromptSession[str] = PromptSession(history=FileHistory(history), completer=completer)
        while True:
            try:
                line = await session.prompt_async(f"@{self._table.seat} #{self._table.place}> ")
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            async with completer.turn:
                for each in _pasted(line):
                    if not await self._obey(each.strip()):
                        return

    async def _obey(self, line: str) -> bool:
        """False means that it is time to leave."""
        if line.lower() in ("quit", "exit"):
            return False
        if line.lower() in ("help", "?"):
            self._display.note(HELP, "")
            return True
        try:
            if reply := await self._table.play(line):
                self._display.show(reply, self._table.seat)
                self.mistakes += reply.failed or not reply.answered
        except TableError as error:
            self._display.note(f"Not sent: {error}", "red")
            self.mistakes += 1
        return True


def _pasted(text: str) -> list[str]:
    """Several lines pasted at once are a script, unless they are a form's text."""
    first, *_ = lines = text.splitlines() or [""]
    return [text] if "submit" in first.split()[:3] else lines
