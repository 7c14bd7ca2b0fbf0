"""A small Discord on loopback, as strict as the real one where the bot could tell the difference.

- A token dies 3 seconds after its interaction is made, and the whole of an upload must arrive by then. Only a stated
  age and the time of the upload at `UPLINK` count, so that a busy machine fails no test.
- A resume replays what was missed, dead or alive. Ids come from Discord's clock, which `clock_error` sets apart.
- A picked suggestion is sent as its label. A menu sends nothing for its current choice until its message is updated.
- Only a new message notifies. A mention in an embed, which could show as a raw id, is recorded in `complaints`.
- A file past `file_limit` is refused, and so is a command that names an install type that the application lacks.
"""

from tests.support.gateway.exchanges import Call, Exchange
from tests.support.gateway.routes import TOKEN, UPLINK
from tests.support.gateway.server import Gateway

__all__ = ["TOKEN", "UPLINK", "Call", "Exchange", "Gateway"]
