"""The frame of a table's page, on which the features hang their parts."""
