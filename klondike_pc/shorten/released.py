"""A program that uses all that docs/engine.md offers, so that an installed drive keeps those names.

The installer reads this file; it does not run it.
"""

from klondike.engine.cards import BACK, NO_CARD, OUTLINE, card_of, rank_of, suit_of
from klondike.engine.game import HISTORY_LIMIT, Game, IllegalMoveError
from klondike.engine.moves import DRAW, FOUNDATION, RECYCLE, STOCK, WASTE, make_move
from klondike.engine.notation import card_text, describe, move_text
from klondike.engine.rules import STANDARD, TIMED, UNLIMITED, UNSCORED, VEGAS, Rules
from klondike.view.deck import Deck
from klondike.view.layouts import LAYOUTS
from klondike.view.sheets import compose_deck

CONSTANTS = (BACK, NO_CARD, OUTLINE, HISTORY_LIMIT, DRAW, RECYCLE, STOCK, TIMED, UNSCORED, VEGAS)


def play() -> tuple[object, ...]:
    """The engine."""
    game = Game(deal=1, rules=Rules(draw=1, passes=UNLIMITED, scoring=STANDARD))
    position, rules, card = game.position, game.rules, card_of(suit=0, rank=1)
    move = make_move(source=WASTE, destination=FOUNDATION)
    try:
        game.play(move=move, automatic=False)
    except IllegalMoveError:
        move = DRAW
    return (
        (rank_of(card=card), suit_of(card=card), card_text(card=card)),
        (rules.draw, rules.passes, rules.scoring),
        (game.deal, game.made, game.undo(), game.redo(), game.score(seconds=0)),
        (position.piles, position.sizes, position.hidden, position.top(pile=0), position.is_won()),
        (position.refusal(move=move), position.cards_moved(source=0, destination=1)),
        (move_text(position=position, move=move), describe(game=game, seconds=0)),
    )


def draw() -> tuple[object, ...]:
    """Drawing cards in another game."""
    layout = LAYOUTS[320, 240]
    deck: Deck = compose_deck(layout=layout)
    deck.draw(head=deck.new_head(), body=deck.new_body(), code=0, x=0, y=0)
    return Deck, deck.palettes, layout.card_width, layout.card_height
