"""The actions of guided creation. All but the last four begin their arguments with a draft and a step."""

from rules.referee.core.actions import ActionName

CHOOSE = ActionName("step-choose")
CONTINUE = ActionName("step-continue")
LOOK = ActionName("step-look")
RATE = ActionName("step-rate")
PRESET = ActionName("step-preset")
MEND = ActionName("step-mend")
CHANGE = ActionName("step-change")
FINISH = ActionName("step-finish")
PICK = ActionName("pick")
FILL = ActionName("fill")
BACK = ActionName("back")

AUTO = ActionName("auto")
ASK_TO_DISCARD = ActionName("discard?")
DISCARD = ActionName("discard")
RESUME = ActionName("draft-resume")
