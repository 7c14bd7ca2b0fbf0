"""`/house import` and `/house export`."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from rules.errors import Refusal
from rules.names import fold
from rules.referee.core.ledger import SERVER
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combatants.saved import SavedNpc, saved_labels, store_sheets
from rules.referee.house.bestiary import MAX_NPCS
from rules.referee.house.files import Reading, read_rules, write_rules
from rules.referee.house.keeping import CHANGE, enact, footer, in_order, line_for, loose_ends
from rules.referee.house.sheets import copy_rules
from rules.report import Report
from rules.text import code, listing, plural, shorten

_SHOWN = 12


def export(session: Session) -> Reply:
    campaign, game = session.need_campaign(), session.game()
    rules = in_order(session.house.rules.values())
    labels = [each for each in saved_labels(session) if each.owner == session.caller.user] if session.gm else []
    labels.sort(key=lambda label: fold(label.name))
    saved = (session.ledger.read(SavedNpc, SERVER, label.key) for label in labels[:MAX_NPCS])
    npcs = [each.sheet for each in saved if each]
    if rules or npcs:
        line = f"{code('/house import')} reads this file in any {game.name} campaign."
    else:
        line = (
            f"There are none yet, so this is a template for {game.name}. Give each rule a row, with its kind, "
            f"its name and the numbers that it needs, and send it with {code('/house import')}."
        )
    report = Report("House rules, exported", [line], footer=footer(session))
    if npcs:
        whose = f"the first {MAX_NPCS} of your" if len(labels) > MAX_NPCS else "your"
        report.say(
            f"It holds {whose} {plural(len(labels), 'saved NPC')}, so keep it from the players. "
            "Their own export has the rules alone."
        )
    file = File(f"{campaign.name} house rules.csv", write_rules(game, rules, npcs))
    return Reply(report, private=True, files=[file])


def reader(session: Session) -> Callable[[bytes], Reading]:
    """What reads a file for this campaign. It needs no session, so it can run off the event loop."""
    session.need_gm(CHANGE)
    return partial(read_rules, game=session.game(), present=session.house)


def keep(session: Session, reading: Reading) -> Reply:
    """Rules that the file does not name stay as they are."""
    session.need_gm(CHANGE)
    game, rules = session.game(), list(reading.rules.values())
    if game.id != reading.game:
        raise Refusal("This channel's campaign changed while the file was being read. Send it again.")
    replaced = [rule.name for rule in rules if session.house.rules.get(rule.key, rule) != rule]
    if rules:
        enact(session, rules)
    for sheet in reading.npcs:
        copy_rules(game, session.house, sheet.gear)
    if reading.npcs:
        replaced += store_sheets(session, reading.npcs)
    counts = Counter(rule.noun for rule in rules) + Counter({"saved NPC": len(reading.npcs)})
    tally = listing(plural(count, noun, "pieces of armour" * (noun == "armour")) for noun, count in counts.items())
    report = Report(f"Imported {tally}", footer=footer(session))
    report.say(*(shorten(line_for(session, rule), 190) for rule in rules[:_SHOWN]))
    if len(rules) > _SHOWN:
        report.say(f"And {len(rules) - _SHOWN} more: see {code('/house list')}.")
    if reading.npcs:
        names = shorten(listing(sheet.name for sheet in reading.npcs), 300)
        report.say(f"{code('/encounter add')} brings in {names}.")
    report.say(*loose_ends(session, rules)[:3], f"One {code('/undo')} takes all of it back.")
    if replaced:
        report.show("Replaced", shorten(listing(replaced), 300))
    if reading.ignored:
        report.show("Not read", shorten("; ".join(dict.fromkeys(reading.ignored)), 500))
    return Reply(report, private=True)
