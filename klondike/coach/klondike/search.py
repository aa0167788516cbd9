"""Decides whether a board can be won: short walks that restart in a new order."""

from __future__ import annotations

from klondike.coach import LOST, UNKNOWN, WINNABLE, const
from klondike.coach.klondike.board import ENDLESS, RETURNS, STEP, Board
from klondike.coach.klondike.walk import Walker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.coach import Job

_NOISE_FACTOR = const(75)  # a Lehmer generator whose products stay small integers
_NOISE_MODULUS = const(65537)
_FIRST_SPAN = const(100)  # positions before the first restart; each span is an eighth longer
_FIRST_LOOK = const(300)
_SHUFFLED_IN_32 = const(16)  # after a restart, how often another choice goes first
_DEEPEST = const(119)
_BATCH = const(8)  # positions between pauses


def search(board: Board, limit: int, table_bytes: int) -> Job[tuple[int, bytes]]:
    """The verdict within `limit` positions, and a winning line. The board is left as it was."""
    searcher = _Searcher(board, table_bytes)
    # Nearly every win is found soon, and takes no card back from a foundation.
    verdict = yield from searcher.run(min(limit, _FIRST_LOOK), _FIRST_SPAN, False)
    if verdict != WINNABLE:
        # Kinder rules leave far fewer boards to try, and what they cannot win is lost.
        rules, allowed = (board.draw, board.recycles_left), (limit - searcher.searched) // 2
        board.set_rules(1, ENDLESS, True)
        verdict = yield from searcher.run(allowed, allowed, True)
        board.set_rules(*rules)
        if verdict != LOST:
            verdict = yield from searcher.run(limit - searcher.searched, _FIRST_SPAN, True)
    return verdict, searcher.line if verdict == WINNABLE else b""


class _Searcher(Walker):
    searched = 0
    line = b""

    def run(self, allowed: int, span: int, returns: bool) -> Job[int]:
        """Search `allowed` positions afresh, and restart after `span` of them."""
        self.forget()
        end, noise = self.searched + allowed, 0
        while self.searched < end:
            verdict = yield from self._descend(min(span, end - self.searched), noise, returns)
            if verdict != UNKNOWN:
                return verdict
            span, noise = span + span // 8, noise + 1
        return UNKNOWN

    def _descend(self, allowed: int, noise: int, returns: bool) -> Job[int]:
        walk, searched, verdict = self.walk(True, returns, returns), 0, UNKNOWN
        for found in walk:
            searched += 1
            if not found:
                if self.board.is_won():
                    self.line, verdict = bytes(choice & STEP for choice in self.path), WINNABLE
                    break
            elif noise:
                noise = noise * _NOISE_FACTOR % _NOISE_MODULUS
                if noise & 31 < _SHUFFLED_IN_32 and len(found) > 1:
                    other = (noise >> 5) % (len(found) - 1)
                    if not found[other] & RETURNS:
                        found.append(found.pop(other))
            if searched == allowed:
                break
            if not searched % _BATCH:
                yield _BATCH
                if len(self.path) > _DEEPEST - _BATCH:
                    break
        else:
            verdict = LOST
        self.searched += searched
        yield searched % _BATCH
        walk.close()
        return verdict
