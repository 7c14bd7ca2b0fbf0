"""The least of Discord's payloads that discord.py accepts."""

GM, ANN = 300000000000000001, 300000000000000002
CHANNEL = {"id": "400000000000000002", "type": 0, "name": "general", "position": 0, "permission_overwrites": []}
"""Every server has the same one, so that one server's file can be copied for another."""
DM_CHANNEL = 400000000000000001
WHEN = "2026-01-01T00:00:00+00:00"


def user(id_):
    return {"id": str(id_), "username": f"user{id_ % 1000}", "discriminator": "0", "avatar": None}


BOT = user(200000000000000001) | {"bot": True}
APPLICATION = {
    "id": BOT["id"],
    "name": "Cloister",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user(GM),
    "verify_key": "",
    "flags": 0,
}


def server(number):
    """The id of a server that belongs to shard `number`, modulo a count of up to 6."""
    return (240_000_000_000 + number) << 22


def guild(id_):
    return {"id": str(id_), "name": "A server", "member_count": 3, "channels": [CHANNEL]}


def ready(session, shard, guilds, url):
    return {
        "user": BOT,
        "application": APPLICATION,
        "session_id": session,
        "resume_gateway_url": url,
        "shard": shard,
        "guilds": [{"id": str(id_), "unavailable": True} for id_ in guilds],
    }


def registered(command):
    return {"description": ""} | command | {"id": "1", "application_id": BOT["id"]}


def attachment(id_, url, size):
    return {"id": id_, "filename": "upload.csv", "size": size, "url": url, "proxy_url": url}


def message(id_):
    empty = {"content": "", "attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "components": []}
    return {"id": str(id_), "channel_id": CHANNEL["id"], "author": BOT, "type": 0, "timestamp": WHEN, **empty}


def command(id_, guild_id, user_id, name, values, focus):
    types = {str: 3, int: 4, bool: 5, dict: 11}
    files = {value["id"]: value for value in values.values() if isinstance(value, dict)}
    options = [
        {"name": key, "type": types[type(value)], "value": value["id"] if isinstance(value, dict) else value}
        | ({"focused": True} if key == focus else {})
        for key, value in values.items()
    ]
    root, *nested = name.split()
    for depth, word in enumerate(reversed(nested)):
        options = [{"name": word, "type": 2 if depth else 1, "options": options}]
    data = {"id": "1", "name": root, "type": 1, "options": options, "resolved": {"attachments": files}}
    return interaction(id_, guild_id, user_id, 4 if focus else 2, data)


def interaction(id_, guild_id, user_id, kind, data):
    return {
        "id": str(id_),
        "application_id": BOT["id"],
        "type": kind,
        "token": f"interaction-{id_}",
        "version": 1,
        "data": data,
        **_place(guild_id, user_id),
    }


def member(id_):
    return {"user": user(id_), "roles": [], "joined_at": WHEN, "flags": 0, "permissions": "0"}


def _place(guild_id, user_id):
    if not guild_id:
        dm = {"id": str(DM_CHANNEL), "type": 1, "recipients": [user(user_id)]}
        return {"context": 1, "channel": dm, "user": user(user_id), "authorizing_integration_owners": {"0": "0"}}
    return {
        "context": 0,
        "guild_id": str(guild_id),
        "channel": CHANNEL,
        "member": member(user_id),
        "authorizing_integration_owners": {"0": str(guild_id)},
    }
