"""What a spectator may see, posted to the group's Discord channel."""

from nodice.discord.relay import Relay

__all__ = ["Relay"]
