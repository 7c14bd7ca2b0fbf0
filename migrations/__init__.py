"""Alembic revisions of a server's file. They are numbered in order, and `HEAD` names the last."""

HEAD = "0002"
