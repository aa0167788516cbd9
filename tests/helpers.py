"""Ways to set a table, and to look at one."""

from klondike import games
from klondike.engine.history import History
from klondike.engine.notation import RANKS, card_text, describe
from klondike.player import records
from klondike.player.session import STARTED, WHOLE_GAME
from klondike_pc.game_file import parse_move, set_up
from klondike_pc.virtual import VirtualHandheld
from tools.bench.stand import WATCHING
from tools.handheld import Player, fresh_drawing  # noqa: F401

SMALL = (160, 128)

ROOM_FOR_A_PRESS = 9_000  # bytes: 6,000 lie in crumbs, and the rest is for words and cards
# A code.py that tells whether a hint and the menus' code are ready, and how much is free.
AFTER_THOUGHT = f"""{WATCHING}
import gc, sys
while True:
    guard.step()
    if guard.app.stage.power.idle_ms > 5000:
        gc.collect()
        print(bool(guard.session.plan), "klondike.scenes.menu" in sys.modules, gc.mem_free())
        guard.app.stage.power.wake()
"""


def start(deal=1, draw=3, size=SMALL, settings=None, device=None, game=None):
    """A handheld that is switched on; without animation unless the settings say so."""
    chosen = {"animation": 0, **(settings or {})}
    return Player(device or VirtualHandheld(size), deal, draw, chosen, game)


def reboot(player, size=SMALL):
    return Player(VirtualHandheld(size, bytearray(player.nvm())))


def table(*columns, stock="", waste="", draw=3, **extra):
    """A game from columns such as "KS 2H | 9C 8D" (face down | face up). The rest is up."""
    columns = [*columns, *[""] * (7 - len(columns))]
    entry = {
        "deal": 1,
        "draw": draw,
        "moves": [],
        "columns": [text.replace("|", " ").split() for text in columns],
        "hidden": [len(text.rpartition("|")[0].split()) for text in columns],
        "stock": stock.split(),
        "waste": waste.split(),
    }
    return set_up(entry | extra)[0]


def seat(player, game):
    """Put a made-up position (a game, or just its table) on a player's table."""
    position = getattr(game, "position", game)
    history = History(games.load(position.NAME)(position.options), 1)
    history.begin_at(position, 1)
    player.scene.leave = lambda: None  # its cursor belongs to the game before
    player.session.seat(history, STARTED)
    player.session.unsaved |= WHOLE_GAME
    player.app.follow(("table",))
    return player.press("wait=60")


def run_of(first, last, suits):
    """Cards from one rank down to another, in suits that take turns."""
    ranks = RANKS[RANKS.index(last) : RANKS.index(first) + 1][::-1]
    return " ".join(rank + suits[index % len(suits)] for index, rank in enumerate(ranks))


def longest_column():
    """Six face-down cards under a run from king to ace."""
    return table(
        "KC | KD",
        "QC | QD",
        "JC | JD",
        "TC TD 9C 9D 8C 8D | " + run_of("K", "A", "SH"),
        "7C",
        "7D",
        "KH",
        stock=run_of("Q", "A", "SH") + " " + run_of("6", "A", "C") + " " + run_of("6", "A", "D"),
    )


def dead_end(waste="JD"):
    """No gap lets a black king down, so no red card has anywhere to go."""
    return table("8H | 9H", "8D | 9D", "QH | KH", "QD | KD", "TH", "TD", "JH", waste=waste)


def play(game, *moves):
    for text in moves:
        game.play(parse_move(game.position, text))
    return game


def piles(position):
    return [
        [card_text(card) for card in position.piles[pile][: position.sizes[pile]]]
        for pile in range(len(position.piles))
    ]


def snapshot(position):
    return piles(position), list(position.hidden), position.points, position.recycles


def moves_of(player):
    return describe(player.session.game)["moves"]


def everything(session):
    """All that a save must bring back."""
    game, position = session.game, session.game.position
    history = [game.move_at(number) for number in range(game.first, game.last)]
    records = {key: bytes(data) for key, data in session.records.items() if data}
    return (
        (position.NAME, game.deal, tuple(position.options), session.flags),
        (game.first, game.made, history, snapshot(position)),
        (bytes(session.chosen), records, bytes(session.set_aside), session.language),
        (session.level, session.par, session.lost_from),
    )


def winning_presses(index=0):
    """A deal, its draw count, and the presses of each move that wins it."""
    from tools.robot import Robot, own_wins

    game = own_wins()[index]
    return game["deal"], game["draw"], [" ".join(presses) for presses in Robot(game).moves()]


def menu(player, *keys):
    """Open the menu, and choose rows by their keys in klondike/data/menus.txt."""
    return player.press("start").choose(*keys)


def ask(player, *keys):
    return menu(player, "coach", *keys)


def title(player):
    return player.scene.page.title


def lines(player):
    return [row[0] for row in player.scene.page.rows]


def tally(player, number=1, game="klondike"):
    """A set of statistics; by default, draw 3's."""
    return records.tally(player.session, records.key_of(game, records.TALLIES + number))


def chart(player, number=3, game="klondike"):
    """A top five; by default, draw 3's with standard scoring."""
    key = records.key_of(game, records.CHARTS + number)
    return records.read(player.session, key, records.SCORE)


def after_power_cut(player):
    """The same handheld, switched off and on. It must have lost nothing."""
    again = reboot(player, player.device.panel.size)
    assert everything(again.session) == everything(player.session)
    return again


def crop(panel, x, y, width, height):
    starts = (2 * (row * panel.size[0] + x) for row in range(y, y + height))
    return b"".join(bytes(panel.pixels[first : first + 2 * width]) for first in starts)


def cells_drawn(panel):
    """Each text of the panel's page, with the grid that shows it."""
    texts = [text for line in [panel.title, *panel.lines] for text in line.lstrip("^").split("|")]
    return list(zip(filter(None, texts), [g for g in panel._grids if g is not None], strict=True))
