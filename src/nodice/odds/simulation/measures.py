"""What a simulation counts, and how a count is shown."""

from dataclasses import dataclass
from typing import Literal

from nodice.messages import Message, _
from nodice.odds.estimates import Estimate, Ratio
from nodice.odds.formatting import decimal, percent


@dataclass(frozen=True, slots=True)
class Measure:
    title: Message
    unit: Literal["share", "hourly", "hours"] = "share"

    def estimate(self, ratio: Ratio, rolls_per_hour: int) -> Estimate | None:
        """Sessions count their time in rolls."""
        if self.unit == "share":
            return ratio.estimate(most=1)
        return ratio.estimate(rolls_per_hour if self.unit == "hourly" else 1 / rolls_per_hour)

    def shown(self, estimate: Estimate | None) -> tuple[str, str]:
        """The value, and its margin of error if it has one."""
        if estimate is None:
            return str(_("never") if self.unit == "hours" else _("no rolls")), ""
        value, scale, places = estimate.value, 1, 2 if self.unit == "hourly" else 1
        text = decimal(value, places)
        if self.unit == "share":
            text, scale = percent(value), 100
        if estimate.low is None or estimate.high is None:
            return text, ""
        margin = max(value - estimate.low, estimate.high - value) * scale
        return text, f"±{decimal(margin, places)}"

    def roughly(self, value: float) -> str:
        """For a sentence, which has no room for a margin."""
        if self.unit == "share":
            return percent(value, 0)
        return decimal(value, 1 if self.unit == "hourly" else 0)


SUCCESS = {
    "player_success": Measure(_("Players succeed")),
    "success_at_cost": Measure(_("Players succeed with a cost or catch")),
}
"""What systems are compared by."""
