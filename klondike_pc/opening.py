"""What the options of `klondike play` do to the saved game."""

from collections.abc import Callable

from klondike import games
from klondike.player import dealing, settings
from klondike.player.session import LANGUAGE, SET_ASIDE
from klondike.start.resume import Resumed
from klondike.view.layouts import fits
from klondike_pc import UserError


def choose_game(
    size: tuple[int, int],
    game: str | None = None,
    deal: int | None = None,
    chosen: dict[str, int] | None = None,
    language: str | None = None,
    asks: bool = False,
) -> Callable[[Resumed], None]:
    """`chosen` holds settings. A game in progress gives way only to another game or deal.

    With `asks`, another game without a deal's number puts the question first.
    """
    wanted = game or (games.NAMES[0] if deal else None)
    if wanted and not fits(size, games.load(wanted).ACROSS):
        raise UserError(f"{wanted} does not fit a {size[0]}x{size[1]} screen")

    def prepare(resumed: Resumed) -> None:
        session, position = resumed.session, resumed.session.game.position
        if language and language != session.language:
            session.language = language
            session.unsaved |= LANGUAGE
            resumed.say("nothing" if resumed.first_run else "")
        for name, value in (chosen or {}).items():
            if session.settings[name] != value:
                settings.choose(session, name, value)
        name = wanted or position.NAME
        other_rules = any(
            (chosen or {}).get(option, value) != value
            for option, value in zip(position.OPTIONS, position.options, strict=True)
        )
        is_same = name == position.NAME and deal in (None, session.game.deal)
        if deal:
            resumed.first_run = False
        if is_same and session.in_progress():
            if other_rules:
                resumed.say("next_deal")
        elif asks and not deal and session.in_progress():
            resumed.cue = ("menu", "leave", (name,))
        elif not is_same or other_rules or (deal and session.is_won()):
            dealing.leave(session)
            resumed.deal(name, deal or 0)
        if session.unsaved & SET_ASIDE:  # that matters more than what has been said since
            resumed.say("aside")

    return prepare
