"""What a roll and a wound mean in each game. Nothing outside asks which one is in play."""
