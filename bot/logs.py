"""The process's log, on standard error."""

import logging
import time


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(level: int, token: str = "") -> None:
    """Libraries stay at warnings: below that they log whole messages, secret rolls included."""
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None  # the logging manual's way to skip finding each call's source line
    for name in ("bot", "cloister"):
        logging.getLogger(name).setLevel(level)
