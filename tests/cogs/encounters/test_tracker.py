from tests.support.fights import at, pinned, trackers, turns


def order(play):
    (tracker,) = trackers(play)
    return tracker.fields["Order"]


def tried(play, method, part):
    return sum(call.method == method and part in call.path for call in play.env.http_requests)


async def test_one_pinned_message_follows_every_kind_of_change(fight):
    (tracker,) = trackers(fight)
    assert pinned(fight) == [tracker.message.id]
    await turns(fight, 1)
    assert at(fight.reread(tracker)) == (1, "Mira")
    await fight.restart()
    await fight.ok("@gm /damage target:Mira, Guard amount:4")
    assert "OP END 20/" in order(fight)
    assert "Guard · wounded" in order(fight)
    assert "70" not in order(fight)
    assert "OP END 70/" in (await fight.press("gm", "Details", on=tracker)).text
    assert (await fight.press("ann", "Details", on=tracker)).refused
    await fight.ok("@gm /undo")
    assert "wounded" not in order(fight)
    await fight.ok("@ann #general/aside /character rename name:Vicki\n@ann /damage target:Vicki amount:4")
    assert "Vicki · wounded" in order(fight)
    await fight.ok('@gm /rest target:Vicki time:"3 days"')
    assert "Vicki · unhurt" in order(fight)

    edits = tried(fight, "PATCH", "/channels/")
    await fight.ok("@ann #general /skill name:Stealth")
    assert tried(fight, "PATCH", "/channels/") == edits

    await fight.ok("@gm /encounter end")
    assert "is over" in fight.reread(tracker).text
    assert pinned(fight) == []
    await fight.ok("@gm /undo")
    assert pinned(fight) == [trackers(fight)[-1].message.id]
    await fight.ok("@gm /campaign end")
    assert pinned(fight) == []


async def test_a_threads_tracker_follows_changes_made_elsewhere(fasa):
    await fasa.ok("@gm #general/cellar /encounter start party:true\n@gm #general /damage target:Mira amount:4")
    assert "Mira · wounded" in order(fasa)


async def test_a_tracker_that_is_gone_or_cannot_be_edited_is_replaced(fight):
    (first,) = trackers(fight)
    await fight.bot.get_partial_messageable(fight.id_of("#general")).get_partial_message(first.message.id).delete()
    await turns(fight, 1)
    (second,) = trackers(fight)
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=429, code=30046)
    await turns(fight, 1)
    (third,) = trackers(fight)
    assert third.message.id != second.message.id
    assert (at(third), pinned(fight)) == ((1, "Tom"), [third.message.id])
    await fight.ok("@gm /undo\n@gm /undo")
    assert [each.message.id for each in trackers(fight)] == [third.message.id]

    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    await turns(fight, 2)
    assert at(fight.reread(third)) == (1, "Tom")


async def test_what_discord_refuses_is_not_tried_at_every_turn(fasa):
    fasa.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    fasa.env.inject_error("PUT", "/channels/*pins*", status=403, code=50013, times=None)
    await fasa.ok("@gm /encounter start party:true")
    await fasa.restart()
    assert await turns(fasa, 2) == [(1, "Mira"), (2, "Mira")]
    assert (tried(fasa, "POST", "/channels/"), trackers(fasa)) == (1, [])

    await fasa.ok("@gm /encounter show")
    fasa.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await turns(fasa, 2)
    assert [at(each) for each in trackers(fasa)] == [(4, "Mira")]
    assert tried(fasa, "PUT", "pins") == 1
