"""A figure on a sheet. Dice read its value; the text for a reply is made from it last."""

from dataclasses import dataclass

from rules.plugin.model.sheet import Value


@dataclass(frozen=True)
class StatValue:
    value: Value
    """As it stands now, so after wounds and the like."""
    after: str = ""
    """Words that complete it, such as `km a day` or `of 12`."""
    remark: str = ""

    def __str__(self) -> str:
        words = f"{self.value} {self.after}".rstrip()
        return f"{words} ({self.remark})" if self.remark else words
