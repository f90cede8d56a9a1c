"""The centre of the felt: the one decision that a seat is making, with cards or with dice."""
