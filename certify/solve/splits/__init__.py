"""Exact means for games in which one hand may become several."""
