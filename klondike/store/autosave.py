"""Decides when and where a save is written, by what the chip's flash can stand."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from klondike.store.journal import Journal

# With this little room left, erase as soon as that needs no wait for the spare. The rest is
# for the first seconds after a power-on.
_HEADROOM = const(512)
_RETRY_MS = const(2000)
_STALE_CLOCK_MS = const(10_000)

# Where every write erases (SAMD51): the spare's ring of slots takes a write every few
# seconds, and the nvm, rated for only 10,000, stands in for it rarely.
RING_SLOTS = const(97)
_SPARE_DELAY_MS = const(4000)
_OVERDUE_MS = const(4500)
_NVM_DELAY_MS = const(1_800_000)
_REMINDER_MS = const(60_000)


class Autosave:
    """Call `save` after the picture is drawn. It writes nothing while nothing has changed.

    `pack(journal, whole)` puts a payload into `journal.page` from PAYLOAD_AT, and returns where
    it ends. It holds everything if `whole`, else what has changed since the last call of `save`.
    `make_way()` frees all the memory that it can. Without a journal nothing is written.
    """

    def __init__(
        self,
        journal: Journal | None,
        pack: Callable[[Journal, bool], int],
        make_way: Callable[[], None],
    ) -> None:
        self._journal, self._pack, self._make_way = journal, pack, make_way
        self._spare = journal.spare if journal else None
        self.clock_ms = 0  # play that the save knows nothing of
        self._waiting_ms = 0  # age of the oldest unsaved change
        self._retry_ms = 0  # how long to wait after a failed write
        self._warning_ms = 0  # the age at which to say next that saves are rare
        self._owed = self._played_locked_out = False

    def pass_time(self, milliseconds: int, clock_runs: bool, changed: bool) -> None:
        """Keep time, and let the spare watch for a PC."""
        if clock_runs:
            self.clock_ms += milliseconds
        if self._owed or changed:
            self._waiting_ms += milliseconds
        if self._spare:
            self._spare.watch_usb(milliseconds)

    def note_press(self) -> bool:
        """True if the clock has run on so long that even a press with no move should save it."""
        self._played_locked_out = bool(self._spare and self._spare.locked_out)
        return self.clock_ms >= _STALE_CLOCK_MS

    def is_overdue(self) -> bool:
        """Whether a rationed write has waited so long that it is worth a pause in an animation."""
        return self._waiting_ms >= _OVERDUE_MS and not (self._journal and self._journal.appends)

    def hasten(self) -> None:
        """Have the next save not wait for more changes."""
        self._waiting_ms = max(self._waiting_ms, _SPARE_DELAY_MS)

    def save(self, changed: bool, last: bool = False, covered: bool = False) -> str:
        """Write what is due, and return a notice's key or "". The caller then forgets its changes.

        `last` says that the program is about to end, so nothing can wait. `covered` says that the
        nvm holds nothing that could be lost.
        """
        journal, spare = self._journal, self._spare
        self._owed = self._owed or changed
        if last and spare:
            spare.close_beside_pc()
        if not (journal and self._owed and (changed or last or self._waiting_ms >= self._retry_ms)):
            return ""
        try:
            notice = self._write_or_make_way(journal, last, covered)
        except (OSError, MemoryError):
            # Try again at the next change, and ever more seldom without one.
            self._waiting_ms, self._retry_ms = 0, min(_NVM_DELAY_MS, 2 * self._retry_ms + _RETRY_MS)
            journal.room = 0
            return "unsaved"
        # A PC that only sleeps looks unplugged too; without a player, leave it its drive.
        if self._played_locked_out and spare and spare.locked_out and not (self._owed or last):
            spare.restart_board()
        return notice

    def _write_or_make_way(self, journal: Journal, last: bool, covered: bool) -> str:
        try:
            return self._write(journal, last, covered)
        except MemoryError:
            journal.room = 0
        self._make_way()  # out here, where the error holds nothing
        return self._write(journal, last, covered)

    def _write(self, journal: Journal, last: bool, covered: bool) -> str:
        if journal.appends:
            return self._append(journal, last, covered)
        return self._write_rationed(journal, last)

    def _append(self, journal: Journal, whole: bool, covered: bool) -> str:
        spare = None if covered else self._spare
        erase_early = (
            journal.room < _HEADROOM and spare and spare.is_settled() and not spare.locked_out
        )
        if journal.room and not erase_early and journal.append(self._pack(journal, whole)):
            self._note_saved()
            return ""
        return self._write_image(journal, bool(spare and spare.wait_until_writable()), True)

    def _write_rationed(self, journal: Journal, last: bool) -> str:
        spare = self._spare
        if not last and (self._waiting_ms < _SPARE_DELAY_MS or (spare and not spare.is_settled())):
            return ""
        ring = spare if spare and spare.slots >= RING_SLOTS else None
        if ring and ring.wait_until_writable():
            return self._write_image(journal, True, False)
        if last or self._waiting_ms >= _NVM_DELAY_MS or (ring and ring.locked_out):
            return self._write_image(journal, False, True)
        if self._waiting_ms < self._warning_ms:
            return ""
        self._warning_ms = 4 * self._waiting_ms + _REMINDER_MS  # a press may clear it unread
        return "seldom"

    def _write_image(self, journal: Journal, to_spare: bool, to_nvm: bool) -> str:
        from klondike.store.image import write_image

        has_copy = write_image(journal, self._pack(journal, True), to_spare, to_nvm)
        self._note_saved()
        return "" if has_copy else "no_spare"

    def _note_saved(self) -> None:
        self._owed = False
        self.clock_ms = self._waiting_ms = self._retry_ms = self._warning_ms = 0
