"""What the rows do that change a setting, or the language."""

from __future__ import annotations

from klondike.player import settings
from klondike.player.session import LANGUAGE
from klondike.scenes.pages import Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from klondike.scenes.menu import Menu


def step_setting(menu: Menu, name: str) -> None:
    """Give a setting its next value, and bring the rows that show it up to date."""
    session, page, writer = menu.session, menu.page, Writer(menu, menu.page)
    if name == "deals" and not writer.has_catalogue():
        menu.say("no_pool")
        return
    values, old, in_force = writer.values(name), session.settings[name], writer.value_in_force(name)
    settings.choose(session, name, values[(values.index(old) + menu.direction) % len(values)])
    if writer.value_in_force(name) == in_force:
        settings.choose(session, name, old)
        menu.say("fixed")
        return
    changed = ["new" if name == "deals" else name]
    for colour in ("felt", "back", "text") if name == "theme" else ():
        if session.settings[colour]:
            settings.choose(session, colour, 0)
            changed.append(colour)
    if page.name == "options":
        changed += session.game.position.OPTIONS  # one may fix another
        menu.say("next_deal")
    elif page.name == "look" and name != "brightness":
        _restyle(menu, name)
    writer.relabel(changed)


def step_language(menu: Menu) -> None:
    """Go on to the next file of data/words."""
    from klondike.view.furniture import make_bars

    session, codes = menu.session, settings.languages()
    place = codes.index(session.language) if session.language in codes else 0
    session.language = codes[(place + menu.direction) % len(codes)]
    session.unsaved |= LANGUAGE
    make_bars(menu.screen, session)


def _restyle(menu: Menu, name: str) -> None:
    screen, position = menu.screen, menu.session.game.position
    if name not in ("left_handed", "top_card"):
        from klondike.view.themes import paint

        paint(screen, menu.session.settings)
        if name in ("theme", "felt"):  # the others colour only a few layers
            screen.clear_table()  # the samples show it, and a picture without the piles is quicker
    elif screen.piles:
        screen.lay_table(position).show(position)
