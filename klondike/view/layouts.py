"""Geometry for each screen size, in pixels."""


class Layout:
    """320x240, and the meaning of each figure."""

    width, height = 320, 240
    font = "large"
    card_width, card_height = 42, 54
    rank_x, rank_y, tight_y = 4, 2, 2  # of the glyphs on a card
    left, pitch = 4, 45  # of the seven places across
    top_y, shelf_end, columns_y = 18, 76, 79
    floor = 227  # columns end here, under a bar
    tall_floor = 227  # or here, where the bars may give way to a long column
    step, tight_step = 15, 11  # from one face-up card to the next
    edge = 3  # of a face-down card
    count_strip, count_y = 12, 1  # of the last one, and of the count on it
    fan = 19
    frame = 3
    status_y, status_height, help_y = 0, 13, 227
    captions = ("Score", "Moves", "Time")
    caption_xs = (5, 118, 212)
    word_width, word_gap = 44, 9
    margin, overhang = 52, 8  # of a menu's rows; of its cursor
    title_band, title_y, title_height = 16, 3, 21
    row_height, row_text_y, row_frame = 16, 2, 2


class _Square(Layout):
    width = 240
    card_width, card_height = 32, 48
    rank_x = 3
    left, pitch = 2, 34
    shelf_end, columns_y = 69, 72
    step = 13
    fan = 15
    frame = 2
    captions = ("★", "⇄", "◷")
    caption_xs = (4, 84, 156)
    margin = 16


class _Small(Layout):
    width, height = 160, 128
    font = "small"
    card_width, card_height = 20, 30
    rank_x, tight_y = 2, 1
    left, pitch = 4, 22
    top_y, shelf_end, columns_y = 2, 34, 36
    floor, tall_floor = 109, 128
    step, tight_step = 10, 7
    edge, count_strip = 2, 9
    fan = 10
    frame = 2
    status_y, status_height, help_y = 109, 9, 118
    captions = ("★", "⇄", "◷")
    caption_xs = (2, 55, 101)
    word_width, word_gap = 31, 3
    margin, overhang = 6, 3
    title_band, title_y, title_height = 10, 1, 12
    row_height, row_text_y, row_frame = 9, 0, 1


LAYOUTS = {(layout.width, layout.height): layout for layout in (Layout, _Square, _Small)}
