"""Cards, piles and chance. A card is its notation, such as `10H`, so it needs no encoding."""

from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]
