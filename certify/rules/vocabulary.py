"""The words, attributes and functions that the format itself provides."""

RANKS = "23456789TJQKA"
SUITS = ("clubs", "diamonds", "hearts", "spades")
SUIT_SIGNS = "♣♦♥♠"
COLORS = ("black", "red", "red", "black")  # of each suit
JOKER = "joker"
INFINITE = "infinite"

POKER_KINDS = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
    "five of a kind",
)
POKER3_KINDS = ("high card", "pair", "flush", "straight", "three of a kind", "straight flush")

CARD_ATTRIBUTES = ("rank", "suit", "color", "value", "wild")
HAND_ATTRIBUTES = ("kind", "top")

ABOUT_KINDS = ("holds", "highest_paid")  # functions whose first argument is a ranking's call, as written

# The fewest and the most arguments of each function.
FUNCTIONS = {
    **dict.fromkeys(("sum", "len", "abs", "floor", "ceil", "any", "all"), (1, 1)),
    **dict.fromkeys(("unique", "most_alike", "longest_run", "kickers", "poker", "poker3"), (1, 1)),
    **dict.fromkeys(("count", "without", "highest", "lowest", "span"), (2, 2)),
    **dict.fromkeys(("min", "max"), (1, 100)),
    "subsets": (1, 2),
}
