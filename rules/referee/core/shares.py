"""Each member's share of what a server holds, so that nobody can use up the room of all."""

import json
from collections import Counter
from typing import Any

from rules.errors import Refusal
from rules.referee.core.ledger import Ledger
from rules.referee.core.records import Rationed
from rules.referee.core.store import Address, Record, Transaction
from rules.text import code, plural


def charge_new(ledger: Ledger, user: int, *, restoring: bool) -> None:
    """Count what a command has made against its maker. What an undo or a redo brings back keeps the maker it had."""
    new = ledger.added(Rationed)
    if not restoring:
        for model in new:
            model.maker = user
    for kind, adding in Counter(type(model) for model in new if model.maker == user).items():
        check_share(ledger.transaction, kind, user, adding)


def check_share(transaction: Transaction, kind: type[Rationed], user: int, adding: int) -> None:
    total = transaction.count(kind.kind) + adding
    if total > kind.share and len(made_by(transaction, kind, user)) + adding > kind.share:
        limit = plural(kind.share, kind.noun)
        raise Refusal(f"Each member can make {limit} here. Make room with {code(f'/{kind.kind} delete')}.")
    if total > kind.most:
        limit = plural(kind.most, kind.noun)
        raise Refusal(f"A server holds {limit}. A manager can make room with {code('/manage remove')}.")


def made_by(transaction: Transaction, kind: type[Rationed], user: int) -> dict[Address, Record]:
    records = transaction.records(kind.kind, holding=str(user))
    return {address: record for address, record in records.items() if maker_of(transaction, record) == user}


def maker_of(transaction: Transaction, record: Record) -> int:
    """A record that names no maker counts against its owner, its author or its first gamemaster."""
    transaction.breathe()
    body: dict[str, Any] = json.loads(record.body)
    maker: int = body.get("maker") or record.owner or body.get("author") or next(iter(body.get("gms", ())), 0)
    return maker
