"""`/counter`: water, fuel or a countdown, kept for the campaign."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.names import Catalog, checked_name
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Button, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options
from rules.referee.things.records import MAX_COUNTED, MAX_COUNTERS, Counter, SecretCounter
from rules.report import Report
from rules.text import code, quote

_LONG_STEP, _MOST_PIPS = 5, 12


@dataclass(frozen=True)
class Setting:
    """What was asked of a counter. None leaves a thing as it is."""

    change: int | None = None
    value: int | None = None
    most: int | None = None
    secret: bool | None = None
    delete: bool = False


def counters_in_view(session: Session) -> list[Counter]:
    """The gamemaster's secret ones come first, and so are found before a namesake."""
    if not session.campaign_key:
        return []
    secret = session.ledger.all(SecretCounter, session.campaign_key) if session.gm else []
    return [*secret, *session.ledger.all(Counter, session.campaign_key)]


def keep_count(session: Session, name: str, setting: Setting) -> Reply:
    session.need_campaign()
    if setting.secret:
        session.need_gm("keep a secret counter")
    counter = _meant(session, checked_name(name), setting)
    if setting.delete:
        session.ledger.remove(counter)
        return Reply(Report(f"{counter.name} deleted", [f"It stood at {counter.reading}."]), private=counter.hidden)
    if setting.secret is not None and setting.secret != counter.hidden:
        counter = _with_secrecy(session, counter, secret=setting.secret)
    return _changed(session, counter, setting)


def counter_names(session: Session, text: str, options: Options) -> list[Offer]:
    known = Catalog("counter", counters_in_view(session))
    found = (each for each in known.matches(text) if known.exact(each.name) is each)
    return [(f"{each.name} · {each.marked_reading}", each.name) for each in found]


@action("counter")
def _step(session: Session, press: Press) -> Reply:
    """Its arguments are the counter's key, the step, and whether the message is private."""
    counter = next((each for each in counters_in_view(session) if session.ledger.key(each) == press.args[0]), None)
    if counter is None:
        raise Refusal(f"That counter is no longer here. See those that are with {code('/item list')}.")
    reply = _changed(session, counter, Setting(change=press.number(1)))
    reply.replace = reply.private == bool(press.number(2))
    return reply


def _meant(session: Session, name: str, setting: Setting) -> Counter:
    """Part of a name is enough to read or step a counter. To set one it must be whole, or it makes another."""
    in_view = counters_in_view(session)
    known = Catalog("counter", sorted(in_view, key=lambda each: each.hidden) if setting.secret is False else in_view)
    defines = setting.value is not None or setting.most is not None
    if counter := known.exact(name):
        return counter
    if setting.delete or not (defines or setting.change is not None):
        return known.find(name, f"Make it with {code('set:')} or {code('change:')}.")
    if not defines and not setting.secret and any(known.matches(name)):
        return known.find(name)
    if not defines and (setting.change or 0) < 0 and known.nearest(name, cutoff=75):
        return known.find(name)
    if ", " in name:
        raise Refusal(f"{quote(name)} reads as a list. Make one counter at a time, with no comma in its name.")
    return _stored(session, (SecretCounter if setting.secret else Counter)(name=name))


def _stored(session: Session, counter: Counter, key: str | None = None) -> Counter:
    if len(session.ledger.labels(type(counter), session.campaign_key)) >= MAX_COUNTERS:
        raise Refusal(f"A campaign holds {MAX_COUNTERS} counters. Make room with {code('delete:true')}.")
    return session.ledger.put(counter, session.campaign_key, key)


def _with_secrecy(session: Session, counter: Counter, *, secret: bool) -> Counter:
    """It keeps its key, so its buttons go on working for those who may see it."""
    key = session.ledger.key(counter)
    session.ledger.remove(counter)
    return _stored(session, (SecretCounter if secret else Counter)(**counter.model_dump()), key)


def _changed(session: Session, counter: Counter, setting: Setting) -> Reply:
    was = counter.value
    if setting.most is not None:
        counter.most = setting.most
    wanted = (was if setting.value is None else setting.value) + (setting.change or 0)
    counter.value = max(0, min(wanted, counter.most or MAX_COUNTED))
    report = Report(counter.name, footer="Secret" if counter.hidden else "").show("Value", counter.reading)
    if 0 < counter.most <= _MOST_PIPS:
        report.say("●" * counter.value + "○" * (counter.most - counter.value))
    if counter.value != was:
        report.say(f"{counter.value - was:+d} (was {was})")
    if counter.value != wanted:
        report.say(f"It stops at {counter.value}.")
    if was and not counter.value:
        report.tone = "bad"
    return Reply(report, private=counter.hidden, controls=_buttons(session, counter))


def _buttons(session: Session, counter: Counter) -> list[Button | Menu]:
    """They never move or go, so that a second tap lands where the first did."""
    long = (counter.most or counter.value) > _MOST_PIPS
    steps = (-1, 1, -_LONG_STEP, _LONG_STEP) if long else (-1, 1)
    return [_step.button(f"{step:+d}", session.ledger.key(counter), step, int(counter.hidden)) for step in steps]
