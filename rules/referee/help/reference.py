"""`/rules`: answers a question or a name, and lists what there is to read."""

from rules.errors import Refusal
from rules.games.registry import GAMES, game_called
from rules.plugin.model.glossary import abbreviations_in
from rules.referee.core.actions import Press, action
from rules.referee.core.pages import page_of
from rules.referee.core.replies import MENU_OPTIONS, Button, Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options
from rules.referee.help.articles import GLOSSARY, TOPICS, USING, Article
from rules.referee.help.house import library_with
from rules.referee.help.library import Library, library_of
from rules.report import Report
from rules.text import bold, code, quote, shorten

_PAGE = 15
_NEXT_BEST = 3
"""How many other answers get a button."""
_WRITTEN = (TOPICS, USING, GLOSSARY)


def look_up(session: Session, topic: str | None, game: str | None) -> Reply:
    if not topic:
        return _list(session, session.game(game, session.characters.active()).id, TOPICS, 0)
    library, gm = _library(session, game), _sees_all(session)
    found = library.search(topic, gm=gm)
    if not found:
        near = library.nearest(topic, gm=gm)
        hint = f"Did you mean {near[0].name}?" if near else f"Try other words, or {code('/rules')} alone for a list."
        raise Refusal(f"The rules have nothing on {quote(topic)}. {hint}")
    return _show(session, found[0], found[1:])


def topics(session: Session, text: str, options: Options) -> list[str]:
    library, gm = _library(session, options.get("game")), _sees_all(session)
    return list(dict.fromkeys(each.name for each in library.search(text, gm=gm) or library.nearest(text, gm=gm)))


@action("rule")
def _read(session: Session, press: Press) -> Reply:
    return _open(session, *press.values[0].split("|", 2))


@action("see")
def _see(session: Session, press: Press) -> Reply:
    return _open(session, *press.args)


@action("rules")
def _turn(session: Session, press: Press) -> Reply:
    return _list(session, press.args[1], press.args[2], press.number()).in_place()


def _open(session: Session, game: str, shelf: str, name: str) -> Reply:
    for article in _readable(session, game):
        if (article.shelf, article.name[:60]) == (shelf, name):
            related = [each for each in _readable(session, game) if each.shelf == TOPICS and each.name == article.topic]
            return _show(session, article, related).in_place()
    raise Refusal(f"That is no longer in the rules. Search again with {code('/rules')}.")


def _show(session: Session, article: Article, others: list[Article]) -> Reply:
    if article.is_list:
        reply = _list(session, article.game, article.shelf, 0)
    else:
        browse = _turn.button(f"Browse {article.shelf.lower()}", 0, article.game, article.shelf)
        reply = Reply(_report(article), True, [*map(_button, _next_best(article, others)), browse])
    if others:
        options = [_option(each, _whereabouts(each, article.game)) for each in others[:MENU_OPTIONS]]
        reply.controls.append(_read.menu("Also found", options, "also"))
    return reply


def _report(article: Article) -> Report:
    game = GAMES[article.game]
    report = Report(article.name, article.about.splitlines(), footer=f"{game.name} · {article.shelf}")
    report.say(*(f"{bold(name.capitalize())} {value}" for name, value in article.facts))
    if article.commands:
        report.show("Use", " · ".join(map(code, article.commands)))
    if terms := [term for term in abbreviations_in(article.about, game.package) if term.name != article.name]:
        report.show("Short for", " · ".join(f"{bold(term.name)} {term.full}" for term in terms))
    if article.aliases and article.shelf not in _WRITTEN:
        report.show("Also called", ", ".join(article.aliases))
    if article.ruling:
        report.show("Ruling (ours, not the book's)", article.ruling)
    return report


def _next_best(article: Article, others: list[Article]) -> list[Article]:
    """The same game's next best topics. Its weapons, modifiers and the like are left to the menu."""
    return [each for each in others if each.game == article.game and each.shelf in (TOPICS, USING)][:_NEXT_BEST]


def _button(article: Article) -> Button:
    return _see.button(article.name, article.game, article.shelf, article.name)


def _list(session: Session, game: str, shelf: str, page: int) -> Reply:
    readable = _readable(session, game)
    shown = page_of([each for each in readable if each.shelf == shelf and not each.is_list], page, _PAGE)
    report = Report(f"{GAMES[game].name}: {shelf.lower()}", footer=shown.footer())
    for each in shown.items:
        gist = "" if shelf in (TOPICS, USING) else shorten(each.gist, 110)
        report.say(" ".join(filter(None, (bold(each.name), "(ruling)" * bool(each.ruling), gist))))
    reply = Reply(report, True, shown.buttons(_turn, game, shelf))
    if shown.items:
        reply.controls.append(_read.menu("Read one", [_option(each) for each in shown.items], "one"))
    lists = [_option(each) for each in readable if each.is_list and each.shelf != shelf]
    reply.controls.append(_read.menu("Another list", lists[:MENU_OPTIONS], "list"))
    return reply


def _whereabouts(article: Article, game: str) -> str:
    """Its shelf, with its game if that is not the one being read."""
    return article.shelf.lower() if article.game == game else f"{article.game} {article.shelf.lower()}"


def _option(article: Article, whereabouts: str = "") -> tuple[str, str]:
    label = f"{article.name} ({whereabouts})" if whereabouts else article.name
    return label, f"{article.game}|{article.shelf}|{article.name[:60]}"


def _library(session: Session, game: str | None) -> Library:
    """Outside a campaign, with no game named, every game's."""
    named = game or (session.campaign.game if session.campaign else None)
    if not named:
        return library_of(*GAMES)
    chosen = game_called(named).id
    has_own = session.house.rows and chosen == session.game().id
    return library_with(session.house, chosen) if has_own else library_of(chosen)


def _readable(session: Session, game: str) -> list[Article]:
    gm = _sees_all(session)
    return [each for each in _library(session, game).articles if gm or not each.gm]


def _sees_all(session: Session) -> bool:
    return session.gm or not session.campaign
