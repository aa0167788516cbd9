"""The variations of the game, and what each way of scoring pays."""

UNLIMITED = 0

STANDARD = 0
TIMED = 1
VEGAS = 2
UNSCORED = 3

# Points for: the deal, waste to column, turning a card, to a foundation, back from one.
_STANDARD_POINTS = (0, 5, 5, 10, -15)
_POINTS = (_STANDARD_POINTS, _STANDARD_POINTS, (-52, 0, 0, 5, -5), (0, 0, 0, 0, 0))


class Rules:
    """How one game is played. Vegas sets its own passes: one for each card drawn."""

    def __init__(self, draw: int = 3, passes: int = UNLIMITED, scoring: int = STANDARD) -> None:
        if draw not in (1, 3):
            raise ValueError("draw must be 1 or 3")
        if passes not in (UNLIMITED, 1, 3):
            raise ValueError("passes must be 1, 3 or unlimited")
        if scoring not in (STANDARD, TIMED, VEGAS, UNSCORED):
            raise ValueError("unknown scoring")
        self.draw = draw
        self.passes = draw if scoring == VEGAS else passes
        self.scoring = scoring
        self.for_deal, self.for_waste, self.for_turning, self.for_home, self.for_return = _POINTS[
            scoring
        ]

    def for_recycle(self, earlier_recycles: int) -> int:
        """Points for turning the waste over: zero or less."""
        if self.scoring >= VEGAS:
            return 0
        if self.draw == 1:
            return -100
        return -20 if earlier_recycles >= 3 else 0

    def score(self, points: int, seconds: int, won: bool) -> int:
        """The score that the moves' points come to once the clock is counted."""
        if self.scoring != TIMED:
            return points
        bonus = 700_000 // seconds if won and seconds > 30 else 0
        return max(0, points - seconds // 10 * 2) + bonus
