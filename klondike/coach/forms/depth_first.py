"""The search for games in which cards only ever leave, so that no position comes twice."""

from __future__ import annotations

from klondike.coach import LOST, UNKNOWN, WINNABLE, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from klondike.coach import Job

# Two is a primitive root of 29, so each of 28 bits is known by its remainder.
BIT_NUMBER = bytearray(29)
for _number in range(28):
    BIT_NUMBER[(1 << _number) % 29] = _number

_ROW_SHIFT = const(6)
_ROW_STATES = const(1 << _ROW_SHIFT)  # of a table; each has two cells
_ROW_BYTES = const(8 * _ROW_STATES)
_GUESS_BYTES = const(1024)
_TIME_BITS = const(7)
_TIME_MASK = const(127)
_SCATTER = const(61)  # mixes a state's two numbers into a slot
_NOISE_FACTOR = const(75)  # a Lehmer generator whose products stay small integers
_NOISE_MODULUS = const(65537)
_END = -1  # of one state's steps, among those pending
_FIRST_SPAN = 200  # positions before the first restart; each span is twice the last
_SHUFFLED_IN_32 = 12  # after a restart, how often the second best step goes first


class DepthFirst:
    """A state is two small numbers, its exact key: the cards left, and `the rest << 7 | time`.

    The time is how far the stock has been turned. A player can always let it pass, so a state
    that is lost is lost at every later time too. The table holds lost states; a full one forgets.
    The search starts again now and then, with its order a little disturbed.
    """

    RATE: int
    blind: bool
    prunes = True  # `expand` gives no steps where it can tell that none wins

    start: tuple[int, int]
    expand: Callable[..., list[int]]  # (cards, rest, the steps so far): the highest step is best
    after: Callable[..., tuple[int, int]]  # (cards, rest, step)

    def solve(self, limit: int, table_bytes: int) -> Job[tuple[int, list[int]]]:
        """A verdict, and the steps of the win; or else the most steps that could be made."""
        table = [[0] * (2 * _ROW_STATES) for _ in range(max(1, table_bytes // _ROW_BYTES))]
        slots, pause = len(table) * _ROW_STATES - 1, self.RATE // 80
        path: list[int] = []
        longest: list[int] = []
        states: list[int] = []  # along the path
        pending: list[int] = []
        span, restart, noise = _FIRST_SPAN, 0, -1
        for searched in range(limit):
            if searched == restart:
                (cards, rest), path, states, pending = self.start, [], [], []
                restart, span, noise = restart + span, 2 * span, noise + 1
            if not cards:
                return WINNABLE, path
            if searched % pause == pause - 1:
                yield pause
            steps = self.expand(cards, rest, path)
            if len(steps) > 1:
                steps.sort()
                noise = noise * _NOISE_FACTOR % _NOISE_MODULUS
                if noise and noise & 31 < _SHUFFLED_IN_32:
                    steps.append(steps.pop(-2))
            if len(path) > len(longest):
                longest = path[:]
            pending.append(_END)
            pending += steps
            while True:
                step = pending.pop()
                if step != _END:
                    fewer, later = self.after(cards, rest, step)
                    slot = (fewer + (later >> _TIME_BITS) * _SCATTER) % slots
                    row, cell = table[slot >> _ROW_SHIFT], slot % _ROW_STATES << 1
                    if row[cell] != fewer or not fewer:
                        break
                    if not row[cell + 1] <= later <= row[cell + 1] | _TIME_MASK:
                        break
                elif path:
                    slot = (cards + (rest >> _TIME_BITS) * _SCATTER) % slots
                    row, cell = table[slot >> _ROW_SHIFT], slot % _ROW_STATES << 1
                    row[cell], row[cell + 1] = cards, rest
                    path.pop()
                    rest, cards = states.pop(), states.pop()
                else:
                    return LOST, longest
            path.append(step)
            states += (cards, rest)
            cards, rest = fewer, later
        return UNKNOWN, longest

    def guess(self) -> Job[list[int]]:
        """The first step of a win, or else of the longest line."""
        verdict = UNKNOWN
        if not self.blind:
            verdict, steps = yield from self.solve(self.RATE // 2, _GUESS_BYTES)
        if verdict != WINNABLE:
            self.prunes = False
            verdict, steps = yield from self.solve(self.RATE // 4, _GUESS_BYTES)
        return steps[:1]


def overlaps(covers: bytes) -> list[tuple[int, int]]:
    """For `free_places`: each distance from a place to those on it, and the places that have it."""
    groups: dict[int, int] = {}
    for place, left in enumerate(covers):
        groups[left - place] = groups.get(left - place, 0) | 1 << place
    return list(groups.items())


def free_places(cards: int, groups: list[tuple[int, int]]) -> list[int]:
    """The places of a mask that nothing lies on."""
    pairs, places = cards | cards >> 1, []
    for distance, group in groups:
        cards &= ~(pairs >> distance & group)
    while cards:
        places.append(BIT_NUMBER[(cards & -cards) % 29])
        cards &= cards - 1
    return places
