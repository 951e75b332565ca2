"""Maps, plots, replays and reports."""
