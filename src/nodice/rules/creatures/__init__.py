"""Hit points, members and conditions: what outlives a fight. docs/fights.md has the rules."""
