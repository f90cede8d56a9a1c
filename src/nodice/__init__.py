"""No Dice: tabletop role-playing with cards in place of dice."""
