"""Who acts when: four methods of ordering a fight, and the turns that they share."""
