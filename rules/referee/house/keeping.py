"""`/house add`, `list` and `remove`."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.errors import Refusal
from rules.names import Catalog, fold
from rules.referee.core.actions import Press, action
from rules.referee.core.pages import page_of
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.house import sheets
from rules.referee.house.compiled import compile_rules
from rules.referee.house.drafting import draft, overridden, read_numbers, standing_alone
from rules.referee.house.kinds import TABLE, armoury_of
from rules.referee.house.records import KEY, KINDS, MAX_RULES, House, Kind, Rule
from rules.referee.house.wording import HOUSE_RULES, figures
from rules.referee.transfer.documents import blaming, checked_size
from rules.report import Report
from rules.text import bold, code, listing, quote, shorten

CHANGE = "change the house rules"

_PAGE = 20
_USES = {
    "weapon": '/character equip item:"{}"',
    "armour": '/character equip item:"{}"',
    "modifier": 'modifier:"{}"',
    "skill": '/character set stats:"{} …"',
    "condition": '/condition add name:"{}"',
}
_AFTERWARDS = {
    "weapon": "Whoever carries one keeps it, with the numbers that it had.",
    "armour": "Whoever wears it keeps it, with the numbers that it had.",
    "modifier": "Saved checks and running effects keep its number.",
    "skill": "Whoever has it keeps it, as a skill of their own.",
    "condition": "Nobody can be given it, and one that is not the book's ends for all who have it.",
    "range": "Its weapons go by the book's rules for range.",
}


@dataclass(frozen=True)
class Choice:
    """A rule, under a name that tells it from one of another kind."""

    name: str
    rule: Rule


def add(session: Session, kind: Kind, name: str, numbers: str | None, about: str | None) -> Reply:
    session.need_gm(CHANGE)
    game = session.game()
    rule = draft(game, kind, name, read_numbers(game, kind, numbers or ""), about or "")
    rule = standing_alone(game, rule, session.house.rules)
    if not rule.numbers and kind != "range" and overridden(game, rule):
        raise Refusal(f"The book has {rule.name} already. Give the {code('numbers:')} that you would change.")
    replaces = rule.key in session.house.rules
    enact(session, [rule])
    report = Report(f"House rule: {rule.name}", [line_for(session, rule)], footer=footer(session))
    if replaces:
        report.say(f"It replaces the rule of that name; {code('/undo')} brings that back.")
    if kind in _USES:
        report.say(f"Use it with {code(_USES[kind].format(rule.name))}.")
    elif served := _served(session, rule):
        report.say(f"It serves {shorten(listing(served), 300)}.")
    return Reply(report.say(*loose_ends(session, [rule])))


def enact(session: Session, rules: Iterable[Rule]) -> None:
    """Store these, each in place of its namesake, and put them in force for the rest of the command."""
    game, house = session.game(), _stored(session)
    new = {rule.key: rule for rule in rules}
    house.rules |= new
    if len(house.rules) > MAX_RULES:
        raise Refusal(f"A campaign holds {MAX_RULES} house rules. Make room with {code('/house remove')}.")
    with blaming("The list of house rules"):
        checked_size(house, House.most_characters)
    compiled = compile_rules(game, house.rules.values())
    for key, fault in compiled.faults.items():
        if key in new or key not in session.house.faults:
            raise Refusal(fault)
    session.obey(compiled)
    if any(rule.kind in ("weapon", "armour") for rule in new.values()):
        sheets.copy_to_all_gear(session)


def remove(session: Session, names: str) -> Reply:
    session.need_gm(CHANGE)
    rules = [each.rule for each in choices(session).several(names, f"See them with {code('/house list')}.")]
    afterwards = [_repeal(session, rule) for rule in rules]
    if not session.house.rules:
        session.ledger.remove(_stored(session))
    if len(rules) == 1:
        report = Report(f"Removed the house {rules[0].noun} {rules[0].name}", afterwards)
    else:
        lines = [f"{bold(rule.name)}: {line}" for rule, line in zip(rules, afterwards, strict=True)]
        report = Report(f"Removed {len(rules)} house rules", lines)
    report.footer = footer(session)
    return Reply(report.say(f"{code('/undo')} brings {'it' if len(rules) == 1 else 'them'} back."))


def _repeal(session: Session, rule: Rule) -> str:
    """Take a rule out, and say what becomes of whatever used it."""
    game, house = session.game(), _stored(session)
    if rule.key in session.house.rows:
        sheets.let_go(session, rule, session.house.rows[rule.key])
    house.rules = {key: each for key, each in house.rules.items() if each.key != rule.key}
    session.obey(compile_rules(game, house.rules.values()))
    return "The book's applies again." if overridden(game, rule) else _AFTERWARDS[rule.kind]


def list_rules(session: Session, page: int = 0) -> Reply:
    campaign = session.need_campaign()
    rules = in_order(session.house.rules.values())
    shown = page_of(rules, page, _PAGE)
    lines = [shorten(line_for(session, rule), 190) for rule in shown.items]
    empty = f"None yet. The gamemaster adds one with {code('/house add')}, or many with {code('/house import')}."
    report = Report(f"{HOUSE_RULES} of {campaign.name}", lines or [empty])
    report.footer = shown.footer(footer(session))
    return Reply(report, private=True, controls=shown.buttons(_turn))


@action("house")
def _turn(session: Session, press: Press) -> Reply:
    return list_rules(session, press.number()).in_place()


def in_order(rules: Iterable[Rule]) -> list[Rule]:
    return sorted(rules, key=lambda rule: (KINDS.index(rule.kind), fold(rule.name)))


def choices(session: Session) -> Catalog[Choice]:
    rules = in_order(session.house.rules.values())
    names = [fold(rule.name) for rule in rules]
    labels = (f"{rule.name} ({rule.kind})" if names.count(fold(rule.name)) > 1 else rule.name for rule in rules)
    return Catalog("house rule", map(Choice, labels, rules))


def line_for(session: Session, rule: Rule) -> str:
    house, game = session.house, session.game()
    if rule.key in house.faults:
        return f"{bold(rule.name)} ({rule.noun}, not in force): {house.faults[rule.key]}"
    what = f"{rule.noun}, in place of the book's" if overridden(game, rule) else rule.noun
    return f"{bold(rule.name)} ({what}): " + " · ".join(
        filter(None, (figures(game, rule, house.rows[rule.key]), rule.about))
    )


def loose_ends(session: Session, rules: Iterable[Rule]) -> list[str]:
    """A line for each range table that serves no weapon, and each weapon whose table is missing."""
    lines = []
    for rule in rules:
        table = str(rule.numbers.get(TABLE, "")) if rule.kind == "weapon" else ""
        if rule.kind == "range" and not _served(session, rule):
            lines.append(
                f"No weapon uses {rule.name} yet. Name a table after its weapon, "
                f"or put {code(f'table {rule.name}')} in a house weapon's numbers."
            )
        elif table and f"range {fold(table)}" not in session.house.rules:
            lines.append(f"{rule.name} asks for the range table {quote(table)}, which is not there yet.")
    return lines


def footer(session: Session) -> str:
    return f"{HOUSE_RULES}: {len(session.house.rules)} in all"


def _served(session: Session, table: Rule) -> list[str]:
    weapons, row = armoury_of(session.game(), "weapon"), session.house.rows[table.key]
    return [weapon.name for weapon in weapons.rows if weapons.range_table(weapon) is row]


def _stored(session: Session) -> House:
    ledger = session.ledger
    return ledger.get(House, session.campaign_key, KEY) or ledger.put(House(), session.campaign_key, KEY)
