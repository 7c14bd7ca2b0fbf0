"""How old an interaction is when it arrives, by a local clock that may be wrong."""

TOKEN_LIFE = 3.0
SUSPECT_AFTER = 2.0


class Lateness:
    """`lag` is the local time of arrival less the time in the interaction's id: its age, plus the clock's error.

    The least lag seen is taken for the clock's error. The estimate decides only whether to ask Discord if the
    interaction can still be answered, so a wrong one costs a deferral and never a command.
    """

    def __init__(self) -> None:
        self._clock_error = 0.0
        self._is_measured = False

    def age(self, lag: float) -> float:
        self._clock_error = min(self._clock_error, lag)
        return lag - self._clock_error

    def is_suspect(self, lag: float, *, replayed: bool) -> bool:
        """Whether it may have expired. With no live interaction to compare it with, any that is replayed may have."""
        suspect = self.age(lag) >= SUSPECT_AFTER or (replayed and not self._is_measured)
        self._is_measured |= not suspect
        return suspect

    def was_alive(self, lag: float) -> None:
        """Discord took a response to a suspect one. If it seemed too old for that, the clock is ahead."""
        if self.age(lag) > TOKEN_LIFE:
            self._clock_error = lag
