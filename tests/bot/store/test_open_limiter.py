import asyncio

from bot.store import open_limiter
from tests.support.processes import until


async def crowd(count, release):
    places, inside = open_limiter.OpenLimiter(), []

    async def job(number):
        async with places.place():
            inside.append(number)
            await release.wait()

    return inside, asyncio.gather(*map(job, range(count)))


async def test_only_a_few_work_at_once_and_all_get_their_turn(monkeypatch):
    monkeypatch.setattr(open_limiter, "COUNTS_FOR", 3600)
    inside, jobs = await crowd(30, release := asyncio.Event())
    for _ in range(10):
        await asyncio.sleep(0)
    assert len(inside) == open_limiter.AT_ONCE
    release.set()
    await jobs
    assert inside == list(range(30))


async def test_stuck_jobs_keep_nobody_out(monkeypatch):
    monkeypatch.setattr(open_limiter, "COUNTS_FOR", 0.001)
    inside, jobs = await crowd(30, release := asyncio.Event())
    await until(lambda: len(inside) == 30)
    release.set()
    await jobs
