"""A small Discord on loopback: a gateway that shards and resumes, and the routes that answer an interaction."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.support import payloads

TOKEN = "loopback.test.token"


@dataclass
class Call:
    """One request that the bot made about an interaction: a callback, edit, followup or delete."""

    kind: str
    body: dict
    at: float
    files: list[bytes]

    @property
    def message(self):
        return self.body.get("data") or {} if self.kind == "callback" else self.body

    @property
    def embed(self):
        return (self.message.get("embeds") or [{}])[0]

    @property
    def fields(self):
        return {item["name"]: item["value"] for item in self.embed.get("fields", ())}

    @property
    def ephemeral(self):
        return bool(self.message.get("flags", 0) & 64)

    @property
    def is_answer(self):
        return bool(self.embed) or "choices" in self.message


@dataclass
class Exchange:
    """An interaction, and all that the bot has said to it."""

    payload: dict
    sent_at: float = 0.0
    calls: list[Call] = field(default_factory=list)
    answer: asyncio.Future = field(default_factory=asyncio.Future)
    lost: bool = False
    """Discord has forgotten it, so every reply fails."""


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


class Gateway:
    def __init__(self, guilds=()):
        self.guilds = list(guilds)
        self.unavailable = set()
        self.sessions: dict[int, Session] = {}
        self.exchanges: dict[str, Exchange] = {}
        self.files: dict[str, bytes] = {}
        self.syncs, self.identifies, self.resumes = [], 0, 0
        self.sessions_left = 1000
        self.close_code = None
        """Given in place of READY."""
        self.url = ""
        self._ids = count(time.time_ns())

    def command(self, guild, name, /, user=payloads.GM, focus=None, **options) -> Exchange:
        """A command, or its autocomplete for `focus`, ready to deliver. Bytes are a file; no guild is a DM."""
        for option, value in options.items():
            if isinstance(value, bytes):
                self.files[file := str(next(self._ids))] = value
                options[option] = payloads.attachment(file, f"{self.url}/files/{file}", len(value))
        payload = payloads.command(next(self._ids), guild, user, name, options, focus)
        exchange = self.exchanges[payload["token"]] = Exchange(payload)
        return exchange

    async def deliver(self, exchange) -> Exchange:
        exchange.sent_at = time.perf_counter()
        await self.session_of(int(exchange.payload.get("guild_id", 0))).dispatch("INTERACTION_CREATE", exchange.payload)
        return exchange

    async def ask(self, guild, name, /, **options) -> Call:
        """Send a command and wait for its answer."""
        command = self.command(guild, name, **options)
        return await asyncio.wait_for((await self.deliver(command)).answer, 60)

    def session_of(self, guild) -> Session:
        return next(s for s in self.sessions.values() if (guild >> 22) % s.shard[1] == s.shard[0])

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=2**25)
        app.add_routes(
            [
                web.get("/gateway", self._socket),
                web.get("/files/{id}", self._file),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.route("*", "/api/webhooks/{app}/{token}{rest:.*}", self._webhook),
                web.route("*", "/api/{path:.*}", self._rest),
            ]
        )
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
        session = Session(str(next(self._ids)), shard, socket)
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

    async def _rest(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if request.method == "PUT":
            self.syncs.append(await request.json())
            return _json([payloads.registered(command) for command in self.syncs[-1]])
        limit = {"total": 1000, "remaining": self.sessions_left, "reset_after": 3_600_000, "max_concurrency": 1}
        answers = {
            "users/@me": payloads.BOT,
            "oauth2/applications/@me": payloads.APPLICATION,
            "gateway/bot": {"url": f"ws{self.url[4:]}/gateway", "shards": 1, "session_start_limit": limit},
        }
        return _json(answers[request.match_info["path"]])

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def _callback(self, request):
        exchange = await self._record(request, "callback")
        if exchange.lost:
            return _json({"code": 10062, "message": "Unknown interaction"}, 404)
        if len(exchange.calls) > 1:
            return _json({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _webhook(self, request):
        await self._record(request, {"POST": "followup", "PATCH": "edit", "DELETE": "delete"}[request.method])
        return _json(payloads.message(next(self._ids)))

    async def _record(self, request, kind):
        if request.content_type.startswith("multipart"):
            form = dict(await request.post())
            body, files = json.loads(form.pop("payload_json")), [part.file.read() for part in form.values()]
        else:
            body, files = await request.json() if request.can_read_body else {}, []
        exchange = self.exchanges[request.match_info["token"]]
        exchange.calls.append(call := Call(kind, body, time.perf_counter(), files))
        if call.is_answer and not exchange.answer.done():
            exchange.answer.set_result(call)
        return exchange


def _json(data, status=200):
    """discord.py takes nothing else for JSON, not even a charset."""
    return web.Response(body=json.dumps(data).encode(), status=status, headers={"Content-Type": "application/json"})
