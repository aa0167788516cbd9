"""The search for games whose moves can be taken back: always on from the most promising place."""

from __future__ import annotations

from klondike.coach import LOST, UNKNOWN, WINNABLE, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from klondike.coach import Job

_ROW_SHIFT = const(9)
_ROW_BYTES = const(1 << _ROW_SHIFT)
_ROW_MASK = const(_ROW_BYTES - 1)
_LONGEST_STATE = const(256)  # with the byte that gives its length
_BYTES_A_STATE = 96  # about, with all that is kept beside it
_STATES_A_BATCH = 12  # of room in the table, for each batch of choices that may be put by
_QUEUE = 96  # choices kept at hand; the worse half of more is put by
_GUESS_BYTES = 6144
_NOISE_FACTOR = const(75)  # a Lehmer generator whose products stay small integers
_NOISE_MODULUS = const(65537)
_NOISE = 16  # the most that a restart adds to an estimate


class BestFirst:
    """A state is up to 254 bytes, and its own exact key. A form gives the last three names.

    When the table is full, the search goes on from the best state in it with an empty one.
    When that gains nothing, it starts again with its estimates a little disturbed.
    """

    STEP_BITS = 12
    STEP_COST = 1  # keeps lines short
    RATE: int
    blind = False
    is_thorough = True  # no choice has been left out, so finding no win proves that there is none

    start: bytes
    # (state, found): add `estimate << STEP_BITS | step` for each step, and return the state's
    # own cost. Lower is better, and only a win costs nothing.
    expand: Callable[..., int]
    after: Callable[..., bytes]  # (state, step)

    def solve(self, limit: int, table_bytes: int) -> Job[tuple[int, list[int]]]:
        """A verdict, and the steps of the win."""
        self._left, self._noise, table, state = limit, 0, _Table(table_bytes), self.start
        line: list[int] = []
        while self._left > 0:
            try:
                verdict, steps, state = yield from self._stage(state, table)
            except MemoryError:  # what is free lies in small pieces
                verdict, steps, self._left = UNKNOWN, [], self._left - 5
                yield 5
            if verdict == WINNABLE or (verdict == LOST and self.is_thorough and not line):
                return verdict, line + steps
            if verdict == UNKNOWN and steps:
                line += steps
            else:
                state, line, self._noise = self.start, [], self._noise + 1
        return UNKNOWN, []

    def guess(self) -> Job[list[int]]:
        """The way to the best state nearby."""
        self._left, self._noise = self.RATE // 2, 0
        return (yield from self._stage(self.start, _Table(_GUESS_BYTES)))[1]

    def _stage(self, state: bytes, table: _Table) -> Job[tuple[int, list[int], bytes]]:
        """Search until the table is full. Gives the way to the best state, and that state.

        A choice is `(priority << STEP_BITS | step) * room + the number of the state it is made in`.
        """
        table.clear()
        choices, depths, bits = table.choices, table.depths, self.STEP_BITS
        room, mask = len(choices), (1 << bits) - 1
        queue: list[int] = []
        put_by: list[list[int]] = []
        choice = depth = best = level = 0
        least, verdict = 1 << 20, UNKNOWN
        while self._left > 0 and not table.is_full:
            number = table.add(state)
            if number >= 0:
                choices[number], depths[number] = choice, depth & 255
                found: list[int] = []
                cost = self.expand(state, found)
                if cost < least:
                    best, least = number, cost
                if not cost:
                    verdict = WINNABLE
                    break
                level = level or cost // 2  # priorities around zero stay small integers
                origin = (depth * self.STEP_COST - level << bits) * room + number
                for estimate in found:
                    if self._noise:
                        self._noise = self._noise * _NOISE_FACTOR % _NOISE_MODULUS
                        estimate += self._noise % _NOISE << bits
                    queue.append(estimate * room + origin)
                    if len(queue) == _QUEUE:
                        queue.sort()
                        put_by.append(queue[_QUEUE // 2 :])
                        del queue[_QUEUE // 2 :]
                while len(put_by) > room // _STATES_A_BATCH:
                    put_by.pop(0)
                    self.is_thorough = False
            if not queue:
                if not put_by:
                    verdict = LOST
                    break
                queue += put_by.pop()
            choice = min(queue)
            queue.remove(choice)
            state = self.after(table.state(choice % room), choice // room & mask)
            depth = depths[choice % room] + 1
            self._left -= 1
            yield 1
        state = table.state(best)
        steps: list[int] = []
        while best:
            steps.insert(0, choices[best] // room & mask)
            best = choices[best] % room
        return verdict, steps, state


class _Table:
    """Numbered states, end to end in a few rows: as objects they would lie all over the memory."""

    def __init__(self, size: int) -> None:
        room = max(size, 2 * _ROW_BYTES) // _BYTES_A_STATE
        self._places, self._chains, self._heads = [0] * room, [0] * room, [0] * (room // 2)
        self.choices, self.depths = [0] * room, bytearray(room)  # that led to each state
        self._rows = [bytearray(_ROW_BYTES) for _ in range(max(2, size * 5 // 8 // _ROW_BYTES))]

    def clear(self) -> None:
        """Forget every state."""
        self._count = self._end = 0
        self.is_full = False
        for bucket in range(len(self._heads)):
            self._heads[bucket] = -1

    def add(self, state: bytes) -> int:
        """A new state's number, or -1 if it is here already."""
        bucket, size = hash(state) % len(self._heads), len(state)
        number = self._heads[bucket]
        while number >= 0:
            place = self._places[number]
            row, at = self._rows[place >> _ROW_SHIFT], place & _ROW_MASK
            if row[at] == size and row.find(state, at + 1, at + 1 + size) > at:
                return -1
            number = self._chains[number]
        if (self._end & _ROW_MASK) + size >= _ROW_MASK:
            self._end = (self._end | _ROW_MASK) + 1
        number, row, at = self._count, self._rows[self._end >> _ROW_SHIFT], self._end & _ROW_MASK
        row[at], row[at + 1 : at + 1 + size] = size, state
        self._places[number], self._chains[number] = self._end, self._heads[bucket]
        self._heads[bucket], self._count, self._end = number, number + 1, self._end + 1 + size
        next_row = self._end + _LONGEST_STATE >> _ROW_SHIFT
        self.is_full = self._count == len(self._places) or next_row == len(self._rows)
        return number

    def state(self, number: int) -> bytes:
        """The state that was given a number."""
        row, at = self._rows[self._places[number] >> _ROW_SHIFT], self._places[number] & _ROW_MASK
        return bytes(memoryview(row)[at + 1 : at + 1 + row[at]])
