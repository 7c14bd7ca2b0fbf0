"""The names of a turn's actions. All but `JOIN`, `BOARD` and `DETAILS` take the turn's token first."""

from rules.referee.core.actions import ActionName

JOIN = ActionName("join")
BOARD = ActionName("board")
DETAILS = ActionName("turn-details")
NEXT = ActionName("next")
END = ActionName("end")
MORE = ActionName("more")

ATTACK = ActionName("attack")
AS_DECLARED = ActionName("as-declared")
ATTACK_AGAIN = ActionName("attack-again")
EVERY_SHOT = ActionName("every-shot")
AIM = ActionName("aim")
STRIKE = ActionName("strike")

ACT = ActionName("act")
ACT_FROM_MENU = ActionName("act-menu")
ROLL = ActionName("turn-roll")

MOVE_PANEL = ActionName("move-panel")
MOVE = ActionName("move")
OPEN_DOOR = ActionName("open-door")
CLOSE_IN = ActionName("close-in")

DECLARE = ActionName("declare")
CANCEL = ActionName("undeclare")
REPEAT = ActionName("same-orders")
NUDGE = ActionName("nudge")
SKIP = ActionName("skip")
RESOLVE = ActionName("resolve")

JOIN_BUTTON = JOIN.button("Join", style="success")
READY_MADE = ActionName("party?")
READY_MADE_BUTTON = READY_MADE.button("Ready-made party", style="primary")

# Whom a control is for, where it does not give a fighter's id.
OWN = ""
"""The next who is to act, of those that the person pressing plays."""
NPCS = "npcs"
"""The gamemaster's next NPC."""
FOES_IN_SIGHT = "foes"
"""Every foe in turn who is not hidden."""
ALL_FOES = "all"
"""Every foe in turn."""
