"""`cloister run`: the bot on the real Discord."""
