"""Lays the table: gives each pile its place, from what its game declares, and its first layers."""

from __future__ import annotations

import displayio
from micropython import const

from klondike.engine.cards import DECK_SIZE
from klondike.engine.table import COLUMN, FIELDS, PLACE, Y
from klondike.view import COUNT, SHELF, rectangle
from klondike.view.piles import Piles
from klondike.view.spacing import arranged
from klondike.view.text import new_counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.engine.table import Table
    from klondike.view.deck import Deck
    from klondike.view.screen import Screen

_LOWEST = const(12)  # a pile's y, at the bottom of the table


def lay_table(screen: Screen, deck: Deck, position: Table, settings: dict[str, int]) -> Piles:
    """New piles on an empty table."""
    piles, count = Piles(), len(position.kinds)
    piles.name, piles.layout, piles.deck = position.NAME, screen.layout, deck
    piles.digits, piles.ink, piles.floor = screen.digits, screen.inks[COUNT], screen.layout.floor
    piles.states, piles.cards = [-1] * count, [b""] * count
    _place(piles, position, settings)
    if PLACE in list(position.kinds):
        deck.add_dimmed()
    else:
        width, height = screen.layout.width, screen.layout.shelf_end
        screen.cards.append(rectangle(screen.flat, SHELF, 0, 0, width, height))
    _add_layers(piles, position, screen.cards)
    return piles


def _place(piles: Piles, position: Table, settings: dict[str, int]) -> None:
    layout, halves = piles.layout, arranged(position, settings["left_handed"])
    piles.fanned = 1 if settings["top_card"] else position.FAN
    piles.xs = [layout.left + half * layout.pitch // 2 for half in halves]
    if settings["left_handed"] and piles.fanned < position.FAN:
        piles.xs[position.waste] += layout.pitch  # beside the stock
    drop = layout.floor - layout.frame - layout.card_height - layout.top_y
    rows = [(layout.top_y + row * drop // _LOWEST,) for row in range(_LOWEST + 1)]
    piles.tops = [rows[position.PILES[pile * FIELDS + Y]] for pile in range(len(halves))]


def _add_layers(piles: Piles, position: Table, table: displayio.Group) -> None:
    """Only a pile whose layers come and go has a group. A long column may lie on the top row."""
    columns: list[displayio.Group] = []
    piles.layers = []
    for pile, kind in enumerate(position.kinds):
        group, pair = table, (piles.deck.new_body(), piles.deck.new_head())
        fans = pile == position.waste or len(position.piles[pile]) > DECK_SIZE
        if kind == COLUMN or pile == position.stock or fans:
            group = displayio.Group()
            (columns if kind == COLUMN else table).append(group)
        piles.layers.append(pair if group is table else group)
        for grid in pair:
            group.append(grid)
        if pile == position.stock:
            group.append(new_counter(piles.digits, piles.ink, 2))
    for group in columns:
        table.append(group)
