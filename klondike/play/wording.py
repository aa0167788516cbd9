"""How times and scores are written, wherever they show."""

from klondike.engine.rules import UNSCORED, VEGAS

_LONGEST = 999 * 60 + 59


def clock_text(seconds: int) -> str:
    """Minutes and seconds."""
    seconds = min(seconds, _LONGEST)
    return f"{seconds // 60}:{seconds % 60:02}"


def score_text(score: int, scoring: int) -> str:
    """Points, dollars, or a dash."""
    if scoring == VEGAS:
        return f"-${-score}" if score < 0 else f"${score}"
    return "-" if scoring == UNSCORED else str(score)
