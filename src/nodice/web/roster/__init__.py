"""Characters and encounters on the page."""
