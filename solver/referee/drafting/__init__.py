"""Drafts the patterns for a log whose wording was not understood."""
