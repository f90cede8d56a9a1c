"""The ways in which No Dice says no."""

from nodice.messages import Text


class Refusal(ValueError):
    """A request that was turned down and changed nothing.

    `code` is stable, for programs. `detail` is a sentence that a person can act on, and never
    holds anything that the asker may not know. `field` is the one to correct, if there is one.
    """

    def __init__(self, code: str, detail: Text, field: str | None = None) -> None:
        super().__init__(code, str(detail))
        self.code = code
        self.message = detail
        self.field = field

    @property
    def detail(self) -> str:
        return str(self.message)

    def __str__(self) -> str:
        return self.detail


class Malformed(Refusal):
    """The request cannot be understood, or is beyond a limit."""


class Forbidden(Refusal):
    """This seat may never do that."""


class Illegal(Refusal):
    """The rules do not allow that as things stand."""
