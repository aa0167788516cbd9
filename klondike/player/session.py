"""The game in progress, and all else that is saved with it."""

from __future__ import annotations

import struct

from micropython import const

from klondike.data import Section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from klondike.engine.history import History

# Flags of a game. The first three are the marks that its records carry.
UNDONE = const(1)
HINTED = const(2)
KNOWN_DEAL = const(4)
STARTED = const(8)
BANKED = const(16)
SHOWN = const(32)  # counted already: the coach has taken it over

# Parts of the session, as bits of `unsaved` and as tags in a save.
SETTINGS = const(1)
SET_ASIDE = const(4)
STEPS = const(16)
RECORDS = const(32)
WHOLE_GAME = const(64)
LANGUAGE = const(128)
EVERYTHING = const(SETTINGS | SET_ASIDE | RECORDS | WHOLE_GAME | LANGUAGE)
ADVICE = const(0)  # saved with the game, so it needs no bit
CHUNK_HEAD = const(3)  # its tag and length

# Steps that are not moves.
UNDO = const(126)
REDO = const(127)

BANKROLL = const(11)  # its key among the records
LEVELS = const(100)  # of each game's journey
NEVER = const(0xFFFFFF)  # more moves, or seconds, than a game can have


class Session:
    """`settings` is `chosen` by name, and `records` holds packed bytes: see those two files."""

    game: History

    def __init__(self) -> None:
        self.chosen, self.language = bytearray(), "en"
        self.settings: dict[str, int] = {}
        self.records: dict[int, bytes] = {}
        self.set_aside = b""
        self.unsaved = 0
        self.steps = bytearray()  # made since the last save
        self.new_records = bytearray()  # the keys of those that changed since then

    def seat(self, game: History, flags: int = 0, level: int = 0, par: int = 0) -> None:
        """Put a game on the table. `level` is its place in the journey, or 0."""
        self.game, self.flags, self.level, self.par = game, flags, level, par
        self.seconds = self._milliseconds = 0
        self.lost_from = NEVER  # the moves after which the game is proven lost
        self.fair_from, self.fair_to = NEVER, 0  # the last run of moves that were of fair plans
        self.line = b""  # the last that won; see coach/advice.py
        # These are not saved.
        self.cursor = (game.position.stock, 0)  # its pile, and the last one in the lower row
        self.plan: Sequence[int] = b""  # the coach's next moves, while the game follows them
        self.plan_kind = 0  # for a proven one; the others are fair
        self.can_foresee = True  # until no known line wins
        self.stuck = False  # the player has been told of a dead end

    def words(self, heading: str, only: str = "") -> Section:
        """A section of the player's language; or the part of it that has one key."""
        return Section(f"words/{self.language}.txt", heading, "words/en.txt", only)

    def word(self, heading: str, key: str) -> str:
        """One line of it, which takes far less room to read."""
        return self.words(heading, key)[key]

    def is_won(self) -> bool:
        """Whether the game on the table is."""
        return self.game.position.is_won()

    def is_lost(self) -> bool:
        """Whether that has been proven."""
        return self.game.made >= self.lost_from

    def note_lost(self, made: int) -> None:
        """It has been proven that the game was lost after so many moves."""
        self.lost_from = min(self.lost_from, made)
        self.unsaved |= WHOLE_GAME

    def in_progress(self) -> bool:
        """Whether the clock should run, and leaving needs a question."""
        return self.flags & (STARTED | SHOWN) == STARTED and not self.is_won()

    def mark(self, flags: int) -> None:
        """Add to the game's flags. Only a whole game saves them."""
        if flags & ~self.flags:
            self.flags |= flags
            self.unsaved |= WHOLE_GAME

    def bankroll(self) -> int:
        """The sum of past games for money."""
        return struct.unpack("<i", self.records.get(BANKROLL) or bytes(4))[0]

    def score(self) -> int:
        """The score to show: the game's, on top of the bankroll if that is carried over."""
        score = self.game.position.score(self.seconds)
        if self.flags & BANKED:
            is_counted = self.flags & SHOWN or self.is_won()
            return self.bankroll() + (0 if is_counted else score)
        return score

    def pass_time(self, milliseconds: int) -> None:
        """Run the game's clock. The time is saved with the next step, or by `pause`."""
        self._milliseconds += milliseconds
        self.seconds = min(NEVER, self.seconds + self._milliseconds // 1000)
        self._milliseconds %= 1000

    def pause(self) -> None:
        """The clock stops here, so its reading is worth saving."""
        if self.in_progress():
            self.unsaved |= STEPS

    def play(self, step: int, automatic: bool = False) -> bool:
        """Make a legal move, UNDO or REDO, and note it for the next save. False if none is left."""
        game, made = self.game, self.game.made
        if not self.replay(step, automatic):
            return False
        self.steps += game.pack(step, automatic)
        self.unsaved |= STEPS
        is_planned = self.plan and self.plan[0] == step
        self.plan = self.plan[1:] if is_planned else b""
        if is_planned and self.plan_kind:
            self.fair_from = min(self.fair_from, made) if self.fair_to == made else made
            self.fair_to = game.made
        return True

    def replay(self, step: int, automatic: bool) -> bool:
        """As `play`, for a step that is saved already."""
        game = self.game
        if step == REDO:
            return game.redo()
        if step == UNDO:
            self.flags |= UNDONE if game.made > game.first else 0
            return game.undo()
        if game.made < self.lost_from:
            self.lost_from = NEVER  # that was proven of other moves
        if game.made < self.fair_to:
            self.fair_to = game.made
        game.play(step, automatic)
        self.flags |= STARTED
        return True

    def undo_to(self, made: int) -> None:
        """Go back to where so many moves had been made, even among those that one undo takes."""
        game = self.game
        if game.first <= made < game.made and game.is_automatic(made):
            game.detach(made)
            self.unsaved |= WHOLE_GAME
        while game.made > made and self.play(UNDO):
            pass

    def pack_steps(self, page: bytearray, offset: int) -> int:
        """Write the clock and the steps since the last save, which is all that most saves need."""
        return put(page, offset, STEPS, self.seconds.to_bytes(3, "little") + self.steps)

    def note_saved(self) -> None:
        """Forget what has changed."""
        self.unsaved = 0
        self.steps[:] = self.new_records[:] = b""


def put(page: bytearray, offset: int, tag: int, data: bytes | bytearray) -> int:
    """Write a chunk, and return where it ends."""
    start = offset + CHUNK_HEAD
    page[offset:start] = struct.pack("<BH", tag, len(data))
    page[start : start + len(data)] = data  # apart, since joining would copy it
    return start + len(data)
