"""Discord's HTTP routes: answers to interactions, messages in channels, and what the bot asks as it starts."""

import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import payloads
from tests.support.gateway.exchanges import Call

TOKEN = "loopback.test.token"
TOKEN_LIFE = 3.0
UPLINK = 125_000
"""Bytes a second: one megabit."""

_MESSAGE, _THINKING, _DEFERRED_UPDATE, _UPDATE = 4, 5, 6, 7
_EDITABLE = ("content", "embeds", "components")


@dataclass
class Message:
    payload: dict
    server: int
    chosen: dict = field(default_factory=dict)
    """What each user's menus show, by user and custom id."""
    pinned: bool = False
    nonce: object = None

    @property
    def controls(self):
        return [item for row in self.payload["components"] for item in row["components"]]


class Routes:
    def __init__(self):
        self.on_tracker = None
        """Called with each post or edit of an embed in a channel."""
        self.exchanges = {}
        self.files: dict[str, bytes] = {}
        self.messages: dict[str, Message] = {}
        self.posts: list[Message] = []
        """What the bot has sent to a channel unasked."""
        self.syncs, self.complaints = [], []
        self.application = dict(payloads.APPLICATION)
        self.install_types = {0, 1}
        self.file_limit = 10 * 2**20
        self.sessions_left = 1000
        self.faults: list[tuple[str, int | None]] = []
        """Each spoils the next such request to a channel: with a status, or by hanging up once it is done."""
        self.url = ""

    def new_id(self):
        raise NotImplementedError

    def routes(self):
        return [
            web.get("/files/{id}", self._file),
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.route("*", "/api/webhooks/{app}/{token}{rest:.*}", self._webhook),
            web.route("*", "/api/channels/{channel}/{rest:.*}", self._channel),
            web.get("/api/guilds/{guild}/members/{user}", self._member),
            web.get(r"/api/users/{user:\d+}", self._user),
            web.route("*", "/api/{path:.*}", self._rest),
        ]

    async def _rest(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _error(401, 0, "401: Unauthorized")
        if request.method == "PUT":
            commands = await request.json()
            if any(not self.install_types.issuperset(each.get("integration_types") or ()) for each in commands):
                return _error(400, 50035, "Invalid Form Body")
            self.syncs.append(commands)
            return _json([payloads.registered(command) for command in commands])
        limit = {"total": 1000, "remaining": self.sessions_left, "reset_after": 3_600_000, "max_concurrency": 1}
        installs = {"integration_types_config": {str(kind): {} for kind in self.install_types}}
        answers = {
            "users/@me": payloads.BOT,
            "oauth2/applications/@me": installs | self.application,
            "gateway/bot": {"url": f"ws{self.url[4:]}/gateway", "shards": 1, "session_start_limit": limit},
        }
        return _json(answers[request.match_info["path"]])

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def _member(self, request):
        return _json(payloads.member(int(request.match_info["user"])))

    async def _user(self, request):
        return _json(payloads.user(int(request.match_info["user"])))

    async def _callback(self, request):
        exchange, call = await self._read(request, "callback")
        if self._too_large(call):
            return _error(413, 40005, "Request entity too large")
        exchange.calls.append(call)
        if len(exchange.calls) > 1:
            return _error(400, 40060, "Interaction has already been acknowledged.")
        if exchange.lost or exchange.age + sum(map(len, call.files)) / UPLINK > TOKEN_LIFE:
            exchange.lost = True
            return _error(404, 10062, "Unknown interaction")
        if call.body["type"] in (_MESSAGE, _THINKING):
            exchange.original = self._create(exchange, call)
        elif call.body["type"] in (_DEFERRED_UPDATE, _UPDATE):
            exchange.original = self.messages[exchange.payload["message"]["id"]]
            if call.body["type"] == _UPDATE:
                self._edit(exchange.original, call)
        exchange.accept(call)
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _webhook(self, request):
        kind = {"POST": "followup", "PATCH": "edit", "DELETE": "delete"}[request.method]
        exchange, call = await self._read(request, kind)
        if self._too_large(call):
            return _error(413, 40005, "Request entity too large")
        exchange.calls.append(call)
        if exchange.lost or exchange.original is None:
            return _error(404, 10015, "Unknown Webhook")
        message = self._create(exchange, call) if kind == "followup" else self._edit(exchange.original, call)
        exchange.accept(call)
        return _json(message.payload)

    async def _channel(self, request):
        fault = next((each for each in self.faults if each[0] == request.method), None)
        if fault:
            self.faults.remove(fault)
            if fault[1]:
                return _error(fault[1], 0, "Injected")
        call = await _call_in(request, "channel")
        if call.embed and self.on_tracker:
            self.on_tracker(call)
        if request.method == "POST":
            message = self._post(call)
        else:
            message = self.messages[request.match_info["rest"].rpartition("/")[2]]
            if "pins" in request.match_info["rest"]:
                message.pinned = request.method == "PUT"
            else:
                self._edit(message, call)
        if fault:
            request.transport.abort()
        return _json(message.payload)

    def _post(self, call):
        nonce = call.body.get("nonce")
        if earlier := next((each for each in self.posts if nonce and each.nonce == nonce), None):
            return earlier
        self.posts.append(self._create(None, call))
        self.posts[-1].nonce = nonce
        return self.posts[-1]

    def _create(self, exchange, call):
        payload = payloads.message(self.new_id()) | {"flags": call.message.get("flags", 0)}
        message = self.messages[payload["id"]] = Message(payload, exchange.server if exchange else 0)
        allowed = (call.message.get("allowed_mentions") or {}).get("users", ())
        call.notified = [int(user) for user in allowed if f"<@{user}>" in (call.message.get("content") or "")]
        return self._edit(message, call)

    def _edit(self, message, call):
        message.payload |= {
            part: call.message[part] or message.payload[part][:0] for part in _EDITABLE if part in call.message
        }
        if "components" in call.message:
            message.chosen.clear()
        if re.search(r"(?<!\\)<@\d", json.dumps(call.message.get("embeds"))):
            self.complaints.append(f"a mention in an embed: {call.embed}")
        call.sent = message
        return message

    def _too_large(self, call):
        return any(len(file) > self.file_limit for file in call.files)

    async def _read(self, request, kind):
        return self.exchanges[request.match_info["token"]], await _call_in(request, kind)


async def _call_in(request, kind):
    if request.content_type.startswith("multipart"):
        form = dict(await request.post())
        body, files = json.loads(form.pop("payload_json")), [part.file.read() for part in form.values()]
    else:
        body, files = await request.json() if request.can_read_body else {}, []
    return Call(kind, body, time.perf_counter(), files)


def _error(status, code, message):
    return _json({"code": code, "message": message}, status)


def _json(data, status=200):
    """discord.py takes nothing else for JSON, not even a charset."""
    return web.Response(body=json.dumps(data).encode(), status=status, headers={"Content-Type": "application/json"})
