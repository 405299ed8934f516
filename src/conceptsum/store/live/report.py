"""What work with a wiki did, and what it is about to cost."""

from dataclasses import dataclass, field

from conceptsum.render.explanation import counted


@dataclass
class Report:
    """The result of `add`, `warm` or `refresh`. The lists hold titles.

    `missing` maps each title that the wiki lacks to the nearest titles that a search found, if any.
    """

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: int = 0
    renamed: dict[str, str] = field(default_factory=dict)
    deleted: list[str] = field(default_factory=list)
    missing: dict[str, list[str]] = field(default_factory=dict)
    requests: int = 0
    notices: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = {
            "added": len(self.added), "updated": len(self.updated), "renamed": len(self.renamed),
            "deleted": len(self.deleted), "unchanged": self.unchanged, "not on the wiki": len(self.missing),
        }  # fmt: skip
        done = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or "nothing new"
        return f"{done} ({counted(self.requests, 'request')})"


@dataclass(frozen=True)
class Estimate:
    """The least that a refresh will cost. Each batch in which a page has changed takes one more request."""

    titles: int
    requests: int
    seconds: float

    def __str__(self) -> str:
        units = (("hours", 3600), ("minutes", 60), ("seconds", 1))
        unit, size = next((pair for pair in units if self.seconds >= 2 * pair[1]), units[-1])
        return (
            f"checking {self.titles:,} titles takes at least {self.requests:,} requests and "
            f"{self.seconds / size:.0f} {unit}, and twice that or more if most have changed; "
            "stopping loses nothing"
        )
