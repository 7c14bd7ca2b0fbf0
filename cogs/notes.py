"""`/note`, and the message menu's *Keep as a note*."""

from collections.abc import Sequence
from typing import Annotated

from discord import Attachment, Interaction, Message, User, app_commands
from discord.utils import remove_markdown

from cogs.support.cog import RefereeCog
from cogs.support.options import flag, member, text, upload
from cogs.support.uploads import PICTURE_LIMIT, read_upload
from rules.referee.notes import keeping, prep, reading, writing
from rules.referee.notes.notebook import own_names, readable_names
from rules.referee.notes.records import MAX_TEXT
from rules.referee.notes.writing import Contents, read_contents
from rules.text import clean

Own = Annotated[str, text("Which note", suggest=own_names)]
Text = Annotated[str | None, text("What it says", limit=MAX_TEXT)]
Upload = Annotated[Attachment | None, upload("A picture, or a text file")]


class Notes(RefereeCog):
    note = app_commands.Group(name="note", description="Keep the campaign's notes and handouts")

    def menus(self) -> Sequence[app_commands.ContextMenu]:
        return [app_commands.ContextMenu(name="Keep as a note", callback=self.keep_message)]

    @note.command(description="Write a note or add a picture; with only a name, opens a form")
    async def add(
        self,
        interaction: Interaction,
        name: Annotated[str, text("What to call it")],
        text: Text = None,
        file: Upload = None,
        secret: Annotated[bool, flag("Keep it to you and the gamemaster until it is revealed")] = False,
    ) -> None:
        await self.respond_after(
            interaction,
            _contents(text, file),
            lambda session, contents: writing.add(session, name, contents, secret=secret),
            private=secret,
        )

    @note.command(description="Read a note")
    async def show(
        self, interaction: Interaction, name: Annotated[str, text("Its name, or words in it", suggest=readable_names)]
    ) -> None:
        await self.respond(interaction, lambda session: reading.show(session, name), private=True)

    @note.command(name="list", description="List the notes that you may read")
    async def list_notes(self, interaction: Interaction) -> None:
        await self.respond(interaction, reading.list_notes, private=True)

    @note.command(description="Find notes by the words in them")
    async def search(self, interaction: Interaction, text: Annotated[str, text("What to look for")]) -> None:
        await self.respond(interaction, lambda session: reading.search(session, text), private=True)

    @note.command(description="Change a note; with only its name, opens a form")
    async def edit(
        self,
        interaction: Interaction,
        name: Own,
        text: Text = None,
        file: Upload = None,
        rename: Annotated[str | None, text("A new name")] = None,
        secret: Annotated[bool | None, flag("Make it secret again, from everyone")] = None,
    ) -> None:
        await self.respond_after(
            interaction,
            _contents(text, file),
            lambda session, contents: writing.edit(session, name, contents, rename, secret),
            private=True,
        )

    @note.command(description="Show a note to everyone, or to one player")
    async def reveal(
        self, interaction: Interaction, name: Own, to: Annotated[User | None, member("This player alone")] = None
    ) -> None:
        await self.respond(
            interaction, lambda session: writing.reveal(session, name, to.id if to else None), private=bool(to)
        )

    @note.command(description="Delete a note")
    async def delete(self, interaction: Interaction, name: Own) -> None:
        await self.respond(interaction, lambda session: writing.delete(session, name), private=True)

    @note.command(name="import", description="Bring in your prep from a Markdown file, a note to each heading")
    async def import_file(
        self,
        interaction: Interaction,
        file: Annotated[Attachment, upload("A Markdown file")],
        secret: Annotated[bool, flag("Keep them secret until revealed; true by default")] = True,
    ) -> None:
        await self.respond_after(
            interaction,
            read_upload(file, prep.read_prep),
            lambda session, drafts: prep.import_prep(session, drafts, secret=secret),
            private=True,
        )

    async def keep_message(self, interaction: Interaction, message: Message) -> None:
        """A message that only its reader could see makes a secret note."""
        pictures = (each for each in message.attachments if (each.content_type or "").startswith("image/"))
        author = 0 if message.author.bot else message.author.id
        await self.respond_after(
            interaction,
            _contents(_text_of(message), next(pictures, None)),
            lambda session, contents: keeping.keep_message(session, contents, author, secret=message.flags.ephemeral),
            private=True,
        )


async def _contents(typed: str | None, file: Attachment | None) -> Contents:
    if file is None:
        return read_contents(typed)
    return await read_upload(file, lambda data, _: read_contents(typed, data), PICTURE_LIMIT)


def _text_of(message: Message) -> str:
    parts = [message.clean_content]
    for embed in message.embeds:
        shown = [embed.title, embed.description, *(f"{field.name}: {field.value}" for field in embed.fields)]
        parts += [remove_markdown(each) for each in shown if each]
    return clean("\n".join(parts)).strip()
