"""Geometry for each screen size, in pixels."""


class Layout:
    """320x240, and the meaning of each figure."""

    width, height = 320, 240
    font = "large"
    card_width, card_height = 42, 54
    rank_x, rank_y, tight_y = 4, 2, 2  # of the glyphs on a card
    left, pitch = 4, 45  # of the seven places across
    top_y, columns_y = 18, 79
    floor = 227  # columns end here, under a bar
    tall_floor = 227  # or here, where the bars may give way to a long column
    step, tight_step = 15, 11  # from one face-up card to the next
    edge, count_strip = 3, 12  # of a face-down card; of the last one, which shows the count
    fan = 19
    frame = 3
    status_y, status_height, help_y = 0, 13, 227
    captions = ("Score", "Moves", "Time")
    caption_xs = (5, 118, 212)
    word_width = 52
    panel_x, panel_y, title_height, row_height, margin = 44, 76, 20, 16, 9


class _Square(Layout):
    width = 240
    card_width, card_height = 32, 48
    rank_x = 3
    left, pitch = 2, 34
    columns_y = 72
    step = 13
    fan = 15
    frame = 2
    captions = ("★", "⇄", "◷")
    caption_xs = (4, 84, 156)
    panel_x, margin = 0, 12


class _Small(Layout):
    width, height = 160, 128
    font = "small"
    card_width, card_height = 20, 30
    rank_x, tight_y = 2, 1
    left, pitch = 4, 22
    top_y, columns_y = 2, 36
    floor, tall_floor = 109, 128
    step, tight_step = 10, 7
    edge, count_strip = 2, 9
    fan = 10
    frame = 2
    status_y, status_height, help_y = 109, 9, 118
    captions = ("★", "⇄", "◷")
    caption_xs = (2, 55, 101)
    word_width = 35
    panel_x, panel_y, title_height, row_height, margin = 0, 23, 13, 10, 4


LAYOUTS = {(layout.width, layout.height): layout for layout in (Layout, _Square, _Small)}
