"""Decides when and where the session is written, by what the chip's flash can stand."""

from __future__ import annotations

from micropython import const

from klondike.play.saving import EVERYTHING, pack
from klondike.play.session import Session
from klondike.store.journal import PAYLOAD_AT, Journal

# With this little room left, erase as soon as the spare can cover it.
_HEADROOM = const(512)

# Where every write erases (SAMD51): the spare's ring of slots takes a write every few
# seconds, and the nvm, rated for only 10,000, stands in for it rarely.
RING_SLOTS = const(97)
_SPARE_DELAY_MS = const(4000)
_NVM_DELAY_MS = const(1_800_000)


class Autosave:
    """Call `save` after the picture is drawn. It writes nothing while nothing has changed."""

    def __init__(self, session: Session, journal: Journal | None) -> None:
        self._session = session
        self._journal = journal
        self._waiting_ms = 0  # age of the oldest unsaved change
        self._warned = False

    def pass_time(self, milliseconds: int) -> None:
        """Keep time, and let the spare watch for a PC."""
        if self._session.unsaved:
            self._waiting_ms += milliseconds
        if self._journal and self._journal.spare:
            self._journal.spare.watch_usb(milliseconds)

    def save(self, covered: bool = False) -> None:
        """Write what is due. `covered` says that the nvm holds nothing that could be lost."""
        session, journal = self._session, self._journal
        if not session.unsaved:
            return
        try:
            if journal and journal.appends:
                self._append(journal, covered)
            elif journal and not self._write_rationed(journal):
                return
        except OSError:
            session.notice = "Could not save"  # the next change rewrites everything
        session.unsaved = self._waiting_ms = 0
        session.steps = bytearray()

    def _append(self, journal: Journal, covered: bool) -> None:
        spare = None if covered else journal.spare
        erase_early = spare and journal.room < _HEADROOM and spare.is_writable()
        if not erase_early and journal.append(self._pack(journal, self._session.unsaved)):
            return
        journal.begin_image(self._pack(journal, EVERYTHING))
        try:
            if spare and spare.wait_until_writable():
                journal.to_spare(spare)
        finally:
            journal.to_nvm()

    def _write_rationed(self, journal: Journal) -> bool:
        self._session.unsaved = EVERYTHING
        self._session.steps = bytearray()
        if self._waiting_ms < _SPARE_DELAY_MS:
            return False
        spare = journal.spare
        if spare and spare.slots >= RING_SLOTS and spare.wait_until_writable():
            journal.begin_image(self._pack(journal, EVERYTHING))
            journal.to_spare(spare)
        elif self._waiting_ms >= _NVM_DELAY_MS:
            journal.begin_image(self._pack(journal, EVERYTHING))
            journal.to_nvm()
        else:
            if not self._warned:
                self._session.notice = "Saving only every 30 min"
            self._warned = True
            return False
        return True

    def _pack(self, journal: Journal, parts: int) -> int:
        return pack(self._session, parts, journal.page, PAYLOAD_AT)
