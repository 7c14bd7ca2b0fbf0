"""Putting a map on the table, and taking it off."""

from dataclasses import dataclass

from rules.maps.cells import read_size
from rules.maps.files.plan import KEY, read_plan
from rules.maps.files.reading import Reading, Wanted
from rules.maps.layout import Layout
from rules.maps.shipped import SHIPPED
from rules.maps.view import Window
from rules.names import Catalog
from rules.plugin.contract.maps import MapScale
from rules.plugin.model.spots import stand
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Blank, Form, Reply
from rules.referee.core.session import Session
from rules.referee.maps.lookup import fog_of, map_of, need_ground, need_map
from rules.referee.maps.records import BattleMap, Fog
from rules.referee.maps.settling import settle
from rules.referee.maps.showing import add_map
from rules.report import Report
from rules.text import code, plural
from rules.uploads.text import tidy

TO_MAKE = "make a map"


@dataclass(frozen=True)
class Order:
    """The options that every way of making a map takes."""

    size: str | None = None
    scale: str | None = None
    fog: bool | None = None
    """None leaves it as it is."""

    def scale_in(self, session: Session) -> MapScale:
        usual = session.game().maps.scales[0]
        if not self.scale:
            return usual
        scales = Catalog("scale", session.game().maps.scales)
        spaced = self.scale.lower().replace("'", "ft")
        for word, unit in (("feet", "ft"), ("foot", "ft"), ("yard", "yd"), ("metre", "m"), ("meter", "m")):
            spaced = spaced.replace(f"{word}s", unit).replace(word, unit)
        tight = next((each for each in scales if each.name.replace(" ", "") == spaced.replace(" ", "")), None)
        return tight or scales.find(self.scale)

    def wanted(self, session: Session) -> Wanted:
        """It refuses anyone but the gamemaster, so ask before fetching a file."""
        session.need_gm(TO_MAKE)
        rules = session.game().maps
        size = read_size(self.size) if self.size else None
        return Wanted(rules.grid, rules.terrains, self.scale_in(session).feet, size)


def new(session: Session, order: Order) -> Reply:
    wanted = order.wanted(session)
    layout = Layout.blank(wanted.grid.name, wanted.size or session.game().maps.size)
    report = Report("A new map", [f"Add to it with {code('/map draw what:wall at:C3:C7')}."])
    return lay_out(session, BattleMap(layout=layout, scale=order.scale_in(session).name), report, fog=order.fog)


def keep(session: Session, reading: Reading, order: Order) -> Reply:
    """Use the map that a file or a form gave."""
    session.need_gm(TO_MAKE)
    layout = reading.layout
    picture = session.transaction.put_picture(reading.picture) if reading.picture else ""
    report = Report("The map is imported", list(reading.notes))
    if layout.walls or layout.doors:
        segments = sum(len(wall) // 2 - 1 for wall in layout.walls)
        report.say(f"It has {plural(segments, 'wall segment')} and {plural(len(layout.doors), 'door')}.")
    battle_map = BattleMap(layout=layout, scale=order.scale_in(session).name, picture=picture)
    return lay_out(session, battle_map, report, fog=order.fog)


def open_box(session: Session, order: Order) -> Form:
    order.wanted(session)
    blanks = [Blank("One character for each cell", hint=KEY, long=True)]
    return _typed.form("Type a plan", blanks, order.scale_in(session).name, "fog" if order.fog else "")


@action("map-plan")
def _typed(session: Session, press: Press) -> Reply:
    order = Order(scale=press.arg(0), fog=True if press.arg(1) else None)
    return keep(session, read_plan(tidy(press.values[0]), order.wanted(session)), order)


def lay_out(session: Session, battle_map: BattleMap, report: Report, *, fog: bool | None = None) -> Reply:
    """Everyone is set down afresh, and remembers nothing of it."""
    if session.ground:
        report.say(f"It replaces the last one, which {code('/undo')} brings back.")
    foggy = fog_of(session) is not None if fog is None else fog
    take_off(session)
    session.ledger.put(battle_map, session.encounter_scope, session.caller.channel)
    if foggy:
        session.ledger.put(Fog(), session.encounter_scope, session.caller.channel)
    if session.fight is None:
        report.say(f"Combatants are set down on it as they join, after {code('/encounter start')}.")
    return changed(session, report)


def changed(session: Session, report: Report) -> Reply:
    """The gamemaster's private look at the whole of a map that they have just changed."""
    ground = need_ground(session)
    if session.fight:
        settle(session)
    return add_map(session, Reply(report, private=True), None, Window.whole(ground.size))


def lay_out_first(session: Session) -> None:
    """The map for *Try a fight*, unless the gamemaster has one ready."""
    if session.ground is None:
        session.ledger.put(
            shipped_map(session, session.game().maps.first_map), session.encounter_scope, session.caller.channel
        )
    settle(session)


def shipped_map(session: Session, name: str) -> BattleMap:
    order = Order()
    return BattleMap(layout=SHIPPED.find(name).layout(order.wanted(session)), scale=order.scale_in(session).name)


def set_fog(session: Session, on: bool | None) -> Reply:
    """With no `on`, the other way from how it stands."""
    session.need_gm("turn fog on or off")
    need_ground(session)
    fog = fog_of(session)
    if on is None:
        on = fog is None
    if on and fog is None:
        session.ledger.put(Fog(), session.encounter_scope, session.caller.channel)
    if fog and not on:
        session.ledger.remove(fog)
    if on:
        return changed(session, Report("Fog is on", ["Players see only what their side sees, and remembers."]))
    return changed(session, Report("Fog is off", ["Players see the whole map, and everyone who is not hidden."]))


def close(session: Session) -> Reply:
    need_map(session, "put a map away")
    take_off(session)
    return Reply(Report("The map is put away", [f"Play goes on without one. {code('/undo')} brings it back."]))


def take_off(session: Session) -> None:
    for record in filter(None, (map_of(session), fog_of(session))):
        session.ledger.remove(record)
    for fighter in session.fight.fighters if session.fight else ():
        stand(fighter, None)
