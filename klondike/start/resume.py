"""Power-on: brings back the saved session, and says what became of it."""

from __future__ import annotations

from micropython import const

from klondike.engine.table import Table
from klondike.games import NAMES
from klondike.player import settings
from klondike.player.loading import is_untouched, require, unpack
from klondike.player.saving import bulk, pack_game
from klondike.player.session import LANGUAGE, SET_ASIDE, SETTINGS, STEPS, WHOLE_GAME, Session
from klondike.store import recovery
from klondike.store.journal import PAGE_SIZE, Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.interfaces import Device
    from klondike.scenes import Cue

_NOTICES = ("", "repaired", "unreadable", "nothing", "newer")  # for what `recover` found
_IN_AN_IMAGE = SETTINGS | SET_ASIDE | WHOLE_GAME  # in every format
_MOST_FAILED_LOADS = const(2)


class Resumed:
    """The session to play, and the journal to keep it in (None if nothing may be written)."""

    def __init__(self, device: Device, failed_loads: int = 0) -> None:
        """After one failure it speaks English. After two it sets the saved game aside, unread, and
        tries the player's language once more."""
        self._device, self._failed_loads = device, failed_loads
        self._unread = None if failed_loads < _MOST_FAILED_LOADS else bytearray()
        self.session, self.notice = Session(), ""
        self.journal: Journal | None = None
        self.first_run = self._covered = False
        self.cue: Cue = None  # in place of the usual first scene
        if device.nvm is None and device.spare is None:
            settings.resolve(self.session)
            self.deal(NAMES[0])
            self.say("no_flash")
        else:
            self._load(Journal(device.nvm, device.nvm_appends, device.spare))

    def opening(self) -> tuple[Cue, str, bool]:
        """What `App.begin` takes."""
        page = "result" if self.session.is_won() else "welcome" if self.first_run else ""
        return self.cue or (("menu", page) if page else None), self.notice, self._covered

    def say(self, key: str, value: object = "") -> None:
        """Replace the notice of the first picture."""
        self.notice = key and self.session.word("notices", key).format(value)

    def deal(self, name: str, number: int = 0) -> None:
        """Put another game on the table, without counting this one."""
        from klondike.player.dealing import start

        self.notice = start(self.session, self._device.random_deal(), name, number)

    def after_crash(self, retried: tuple[int, int] | None, languages: list[str]) -> tuple[int, int]:
        """Returns this deal and move. Those that were `retried` last have crashed in `languages`.

        If they are the same, blame a language's file, and then the game. The player's language is
        then tried again, but only once, since both may be at fault.
        """
        here = self.session.game.deal, self.session.game.made
        if here != retried:
            del languages[:-1]
        elif languages[-1] == "en":
            self._speak(languages[0] if languages.count("en") == 1 else "en")
            self.set_game_aside()
        elif languages[-1] == self.session.language:
            self._speak("en")
        return here

    def set_game_aside(self) -> None:
        """Deal another game in place of one that cannot be played."""
        chunks = bytearray(PAGE_SIZE if self.session.in_progress() else 0)
        if chunks:
            chunks = chunks[: pack_game(self.session, chunks, 0)]
        self._keep_aside(chunks)

    def fit_screen(self) -> None:
        """A PC's save may hold a game that this screen is too small for."""
        display, across = self._device.display, self.session.game.position.ACROSS
        if across == Table.ACROSS:  # every screen has room for those
            return
        from klondike.view.layouts import fits

        if not fits((display.width, display.height), across):
            self.set_game_aside()

    def _load(self, journal: Journal) -> None:
        try:
            found, from_spare = recovery.recover(journal, self._accept)
        except ImportError:  # the saved game has been left off this drive
            self._unread = bytearray()
            found, from_spare = recovery.recover(journal, self._accept)
        if found >= recovery.UNREADABLE:
            self.session = Session()
        session = self.session
        settings.resolve(session)
        if self._failed_loads not in (0, _MOST_FAILED_LOADS):
            self._speak("en")
        if found >= recovery.UNREADABLE:
            self.deal(NAMES[0])
        self.first_run = found == recovery.NOTHING
        self.say(_NOTICES[found])
        if found == recovery.NEWER:
            return
        self.journal = journal
        journal.reserve(bulk(session))
        # A good record after the damage keeps the next boot from reporting it again.
        if found != recovery.WHOLE or (journal.appends and from_spare):
            session.unsaved |= STEPS
        self._covered = from_spare or found >= recovery.UNREADABLE
        if self._unread and found < recovery.UNREADABLE:
            self._keep_aside(self._unread)

    def _speak(self, language: str) -> None:
        self.session.language = language
        self.session.unsaved |= LANGUAGE

    def _keep_aside(self, chunks: bytearray) -> None:
        self.deal(NAMES[0])
        if chunks and not is_untouched(chunks):  # which must not push out a real game
            self.session.set_aside = bytes(chunks)
            self.session.unsaved |= SET_ASIDE
            self.say("aside")

    def _accept(self, payload: memoryview, is_first: bool) -> None:
        if is_first:
            self.session = Session()
        parts = unpack(self.session, payload, self._unread)
        require(not is_first or parts & _IN_AN_IMAGE == _IN_AN_IMAGE)
