"""The gateway, which shards and resumes, and what its users do."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta

from aiohttp import web
from discord import Permissions
from discord.utils import time_snowflake, utcnow

from tests.support import payloads
from tests.support.gateway.exchanges import Call, Exchange
from tests.support.gateway.routes import Routes


@dataclass
class Session:
    id: str
    shard: list[int]
    socket: web.WebSocketResponse
    events: list[str] = field(default_factory=list)

    async def dispatch(self, name, data):
        """An event for a dropped connection waits for its resume."""
        self.events.append(json.dumps({"op": 0, "t": name, "s": len(self.events) + 1, "d": data}))
        with suppress(ConnectionError):
            await self.socket.send_str(self.events[-1])


class Gateway(Routes):
    def __init__(self, guilds=()):
        super().__init__()
        self.guilds = list(guilds)
        """Those that have the bot user. Any other has the commands alone."""
        self.unavailable = set()
        self.sessions: dict[int, Session] = {}
        self.identifies = self.resumes = 0
        self.close_code = None
        """Given in place of READY."""
        self.clock_error = 0.0
        """Seconds by which the bot's clock is ahead of Discord's."""
        self.permissions = Permissions.all()
        """The bot's, in every channel."""
        self._made = 0

    def new_id(self, age=0.0):
        self._made += 1
        return time_snowflake(utcnow() - timedelta(seconds=self.clock_error + age)) + self._made

    def command(self, guild, name, /, user=payloads.GM, focus=None, age=0.0, **options) -> Exchange:
        """A command, or its autocomplete for `focus`, ready to deliver. Bytes are a file; no guild is a DM."""
        for option, value in options.items():
            if isinstance(value, bytes):
                self.files[file := str(self.new_id())] = value
                options[option] = payloads.attachment(file, f"{self.url}/files/{file}", len(value))
        return self._exchange(payloads.command(self.new_id(age), guild, user, name, options, focus), age)

    async def deliver(self, exchange) -> Exchange:
        exchange.sent_at = time.perf_counter()
        await self.session_of(exchange.server).dispatch("INTERACTION_CREATE", exchange.payload)
        return exchange

    async def answer_to(self, exchange) -> Call:
        return await asyncio.wait_for((await self.deliver(exchange)).answer, 60)

    async def ask(self, guild, name, /, **options) -> Call:
        """Send a command and wait for its answer."""
        return await self.answer_to(self.command(guild, name, **options))

    async def labels(self, guild, name, focus, /, **options) -> list[str]:
        """What autocomplete shows, which is what the client may send back."""
        answer = await self.ask(guild, name, focus=focus, **{focus: ""} | options)
        return [choice["name"] for choice in answer.message["choices"]]

    def tap(self, message, label, user=payloads.GM) -> Exchange:
        """A press of a button, ready to deliver."""
        button = next(each for each in message.controls if each.get("label") == label)
        return self._use(message, user, {"component_type": 2, "custom_id": button["custom_id"]})

    async def press(self, message, label, user=payloads.GM) -> Call:
        return await self.answer_to(self.tap(message, label, user))

    async def choose(self, message, label, user=payloads.GM) -> Call:
        menu, value = next(
            (menu["custom_id"], option["value"])
            for menu in message.controls
            for option in menu.get("options", ())
            if option["label"] == label
        )
        assert message.chosen.get((user, menu)) != value, f"{label} is still chosen, so the client sends nothing"
        message.chosen[user, menu] = value
        return await self.answer_to(
            self._use(message, user, {"component_type": 3, "custom_id": menu, "values": [value]})
        )

    async def drop_and_resume(self, guild, *missed):
        """Cut a server's connection. The bot gets these interactions when it resumes."""
        session, resumes = self.session_of(guild), self.resumes
        dropping = asyncio.create_task(session.socket.close(code=4000))
        await asyncio.sleep(0)
        for exchange in missed:
            await self.deliver(exchange)
        await dropping
        async with asyncio.timeout(60):
            while self.resumes == resumes:  # noqa: ASYNC110 (it watches another process)
                await asyncio.sleep(0.01)

    def _use(self, message, user, data):
        payload = payloads.interaction(self.new_id(), message.server, user, 3, data)
        return self._exchange(payload | {"message": message.payload})

    def _exchange(self, payload, age=0.0):
        payload |= {"attachment_size_limit": self.file_limit, "app_permissions": str(self.permissions.value)}
        exchange = self.exchanges[payload["token"]] = Exchange(payload, age=age)
        return exchange

    def session_of(self, guild) -> Session:
        return next(s for s in self.sessions.values() if (guild >> 22) % s.shard[1] == s.shard[0])

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=2**25)
        app.add_routes([web.get("/gateway", self._socket), *self.routes()])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    async def _socket(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        with suppress(ConnectionError):
            async for frame in socket:
                match frame.json():
                    case {"op": 1}:
                        await socket.send_json({"op": 11})
                    case {"op": 2} if self.close_code:
                        await socket.close(code=self.close_code)
                    case {"op": 2, "d": data}:
                        await self._identify(socket, data.get("shard", [0, 1]))
                    case {"op": 6, "d": data}:
                        await self._resume(socket, data)
        return socket

    async def _identify(self, socket, shard):
        session = Session(str(self.new_id()), shard, socket)
        guilds = [guild for guild in self.guilds if (guild >> 22) % shard[1] == shard[0]]
        await session.dispatch("READY", payloads.ready(session.id, shard, guilds, f"ws{self.url[4:]}/gateway"))
        for guild in guilds:
            if guild not in self.unavailable:
                await session.dispatch("GUILD_CREATE", payloads.guild(guild) | {"unavailable": False})
        self.sessions[shard[0]] = session
        self.identifies += 1

    async def _resume(self, socket, data):
        session = next(session for session in self.sessions.values() if session.id == data["session_id"])
        for event in session.events[data["seq"] :]:
            await socket.send_str(event)
        session.socket = socket
        await session.dispatch("RESUMED", {})
        self.resumes += 1
