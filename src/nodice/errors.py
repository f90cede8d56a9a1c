"""The ways in which No Dice says no."""


class Refusal(ValueError):
    """A request that was turned down and changed nothing.

    `code` is stable, for programs. `detail` is a sentence that a person can act on, and never
    holds anything that the asker may not know.
    """

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Malformed(Refusal):
    """The request cannot be understood, or is beyond a limit."""


class Forbidden(Refusal):
    """This seat may never do that."""


class Illegal(Refusal):
    """The rules do not allow that as things stand."""
