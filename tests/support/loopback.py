"""Runs a module with discord.py pointed at the loopback gateway: `python -m tests.support.loopback URL MODULE …`."""

import runpy
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    _, url, *sys.argv = sys.argv
    Route.BASE = f"{url}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws{url[4:]}/gateway")
    runpy.run_module(sys.argv[0], run_name="__main__")
