"""Where the piles are on the handheld's screen, for a pointer."""

from pygame import Rect
from vectorio import Rectangle

from klondike.engine.table import COLUMN, PLACE
from klondike.scenes.table import Table

Point = tuple[float, float]


def piles_from_the_front(table: Table) -> list[int]:
    """All that show, with those that may cover others first."""
    position = table.position
    piles = [
        pile for pile, kind in enumerate(position.kinds) if kind != PLACE or position.sizes[pile]
    ]
    return sorted(piles, key=lambda pile: (position.kinds[pile] != COLUMN, -pile))


def outline(table: Table, pile: int) -> Rect:
    """Round all of a pile's cards."""
    piles, position = table.screen.piles, table.position
    assert piles
    if position.kinds[pile] != COLUMN:
        return Rect(piles.box(position, pile, position.FAN))
    box = Rect(piles.box(position, pile))
    return box.union((box.x, min(piles.tops[pile][0], table.screen.layout.columns_y), 1, 1))


def landing(table: Table, pile: int) -> Rect:
    """Where cards may be let go for a pile. A column takes the felt below it too."""
    assert table.screen.piles
    area = outline(table, pile)
    if table.position.kinds[pile] == COLUMN:
        area.height = table.screen.piles.floor - area.y
    return area


def cards_at(table: Table, point: Point) -> tuple[int, int] | None:
    """The pile under a point, and how many of its cards there are from that one to the top."""
    position = table.position
    assert table.screen.piles
    has_runs = COLUMN in [position.kinds[target] for target in position.TARGETS]
    for pile in piles_from_the_front(table):
        if outline(table, pile).collidepoint(point):
            tops = table.screen.piles.tops[pile]
            return pile, 1 + has_runs * sum(top > point[1] for top in tops[1:])
    return None


def landings(table: Table, card: Rect) -> list[int]:
    """The piles that a card touches, from the most to the least."""
    shares = {pile: landing(table, pile).clip(card) for pile in piles_from_the_front(table)}
    touched = [pile for pile, share in shares.items() if share]
    return sorted(touched, key=lambda pile: -shares[pile].width * shares[pile].height)


def tray(table: Table) -> Rect:
    """Where a folded column is laid out over the table; empty if none is."""
    if not table.screen.has_tray:
        return Rect(0, 0, 0, 0)
    first, *others = [
        Rect(layer.location, (layer.width, layer.height))
        for layer in table.screen.sky
        if isinstance(layer, Rectangle)
    ]
    return first.unionall(others)
