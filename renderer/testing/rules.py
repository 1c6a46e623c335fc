"""Which tolerance a picture is held to, and why."""

import dataclasses
import re
from dataclasses import dataclass
from typing import NamedTuple

from renderer.base.errors import ArgumentError, brief, suggest
from renderer.testing.comparison import EXACT, Tolerance
from renderer.testing.differences import CLUSTER_SIDE
from renderer.testing.settings import OTHER_DRIVER_TOLERANCE, TOLERANCE

STRICT = Tolerance(levels=1, share=0, cluster=CLUSTER_SIDE**2)  # one level is rounding; no count of clusters is needed


class Rule(NamedTuple):
    """A tolerance, and the lines of a failure that say why it applied."""

    tolerance: Tolerance
    explanation: str
    is_for_other_driver: bool = False  # the rule would have been stricter on the driver that drew the baseline


@dataclass(frozen=True, slots=True)
class Rules:
    """The tolerances that were asked for. Each is None if it was not."""

    of_test: Tolerance | None = None
    of_project: Tolerance | None = None
    for_other_drivers: Tolerance | None = None

    def choose(self, *, driver: str, baseline_driver: str) -> Rule:
        """The drivers are notes. Either is empty if no renderer is known to have drawn that picture."""
        if self.of_test:
            return Rule(self.of_test, f"rule: the test's own {self.of_test}")
        why_not_strict = _why_not_strict(driver, baseline_driver)
        is_other_driver = bool(driver and baseline_driver and why_not_strict)
        if why_not_strict and self.for_other_drivers:
            explanation = f"rule: {OTHER_DRIVER_TOLERANCE}, {self.for_other_drivers}, since {why_not_strict}"
            return Rule(self.for_other_drivers, explanation, is_other_driver)
        if self.of_project:
            return Rule(self.of_project, f"rule: {TOLERANCE}, {self.of_project}")
        if why_not_strict:
            return Rule(Tolerance(), f"rule: tolerant, since {why_not_strict}", is_other_driver)
        return Rule(STRICT, "rule: strict, since this driver drew the baseline")


def _why_not_strict(driver: str, baseline_driver: str) -> str:
    if not driver:
        return "the picture was not given as a renderer"
    if not baseline_driver:
        return "the baseline notes no driver"
    if driver != baseline_driver:
        return f"another driver drew the baseline\n  then: {baseline_driver}\n  now:  {driver}"
    return ""


def parse_tolerance(text: str) -> Tolerance:
    """Read "exact", or fields of a `Tolerance` as in "levels=8, share=0.005"."""
    fields = text.strip().strip("\"'")  # an .ini file keeps its quotes
    if fields.lower() == "exact":
        return EXACT
    known = [field.name for field in dataclasses.fields(Tolerance)]
    values: dict[str, float] = {}
    for entry in re.sub(r"\s*=\s*", "=", fields).replace(",", " ").split():
        name, _, number = entry.partition("=")
        try:
            value = int(number) if number.isdecimal() else float(number)
        except ValueError:
            raise ArgumentError(f'expected "exact", or text like "levels=8 share=0.005", not {brief(text)}') from None
        if name not in known:
            raise ArgumentError(f"a tolerance has no {brief(name)}; {suggest(name, known)}")
        if name in values:
            raise ArgumentError(f"{name} is given twice")
        values[name] = value
    return dataclasses.replace(Tolerance(), **values)  # type: ignore[arg-type]  # whole numbers were read as ints
