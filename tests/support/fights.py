"""Short ways to read an encounter at the practice table."""

from bot.practice.reply import Reply


def at(reply):
    """The round, and who is up."""
    return int(reply.fields["Round"].split()[0]), reply.fields["Turn"]


def targets(reply):
    """The entries of its menus of targets."""
    menus = (each for each in reply.components if each["custom_id"].startswith("c1:attack:"))
    return [option["label"] for menu in menus for option in menu["options"]]


async def turns(play, count):
    return [at(await play.ok("@gm /encounter next")) for _ in range(count)]


def messages(play, seat="ann"):
    """All that a seat can read, as it now stands."""
    world = play.table.world
    return [Reply.read(message, world) for message in world.messages() if world.can_see(seat, message)]


def trackers(play):
    return [message for message in messages(play) if message.title == "Tracker"]


def pinned(play, channel="general"):
    return [message.id for message in play.table.world.place(channel).pinned_messages()]
