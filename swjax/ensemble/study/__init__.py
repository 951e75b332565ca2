"""Studies: runs kept in a folder as they end, so that they survive a crash."""
