"""Slash commands, controls and autocomplete: everything between Discord and the referee."""

from discord.ext import commands

from cogs.campaigns import Campaigns
from cogs.cards import Cards
from cogs.characters import Characters
from cogs.combat import Combat
from cogs.encounters import Encounters
from cogs.games import Games
from cogs.help import Help
from cogs.house import House
from cogs.journal import Journal
from cogs.manage import Manage
from cogs.maps import Maps
from cogs.moves import Moves
from cogs.notes import Notes
from cogs.npcs import Npcs
from cogs.odds import Odds
from cogs.rolls import Rolls
from cogs.sheets import Sheets
from cogs.story import Story
from cogs.support.cog import RefereeCog
from cogs.support.dispatch import Dispatcher
from cogs.support.trackers import Trackers
from cogs.tables import Tables
from cogs.things import Things
from rules.referee.core.referee import Referee
from rules.referee.core.store import Store

COGS: tuple[type[RefereeCog], ...] = (
    Campaigns,
    Cards,
    Characters,
    Combat,
    Encounters,
    Games,
    Help,
    House,
    Journal,
    Manage,
    Maps,
    Moves,
    Notes,
    Npcs,
    Odds,
    Rolls,
    Sheets,
    Story,
    Tables,
    Things,
)


async def setup(bot: commands.Bot | commands.AutoShardedBot, store: Store) -> None:
    """Add every cog to a client, giving each its services."""
    referee = Referee(store)
    dispatcher = Dispatcher(referee, Trackers(referee))
    await bot.add_cog(dispatcher)
    bot.tree.error(dispatcher.answer_error)
    for kind in COGS:
        cog = kind(dispatcher)
        await bot.add_cog(cog)
        for command in (*cog.described(), *cog.menus()):
            bot.tree.add_command(command, override=True)  # `add_cog` knows only those declared in the class
