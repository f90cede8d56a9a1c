"""Creatures in a fight: entering it, damage, healing, conditions and pools."""
