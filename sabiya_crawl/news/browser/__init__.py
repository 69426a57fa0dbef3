"""Chromium, for the news pages that need JavaScript (F10)."""
