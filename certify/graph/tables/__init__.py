"""Single-deck games too large for a node per deal: their deals are the cells of numpy tables instead.

The cards in view form at most two pools. One may grow, and each of its suit classes is a row; the other is dealt
once, and each of its hands is a column. A last hand, dealt or turned up after the last choice, is only counted.
"""
