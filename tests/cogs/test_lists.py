"""Cogs, actions and repeatable rolls are listed by hand. These find one that is left out."""

import pkgutil
from importlib import import_module

import cogs
import rules.referee
from cogs.support.cog import RefereeCog
from rules.referee.checks.again import Request
from rules.referee.checks.repeats import REQUESTS
from rules.referee.controls import ACTIONS
from rules.referee.core.actions import Action, ActionName


def members_of(package):
    modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [member for module in modules for member in vars(import_module(module.name)).values()]


def subclasses_in(package, base):
    return {each for each in members_of(package) if isinstance(each, type) and base in each.__mro__[1:]}


def test_every_cog_is_listed():
    assert subclasses_in(cogs, RefereeCog) == set(cogs.COGS)


def test_every_action_is_listed_and_every_name_has_one():
    named = [each for each in members_of(rules.referee) if isinstance(each, ActionName)]
    assert {each.name for each in named} == set(ACTIONS)
    assert {each for each in named if isinstance(each, Action)} == set(ACTIONS.values())


def test_every_repeatable_roll_is_listed():
    assert subclasses_in(rules.referee, Request) == set(REQUESTS.values())
