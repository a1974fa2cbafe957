"""Blows and arrows, the shields that stop them, and the shields' moves."""
