"""What a route returns, and how it is shown."""

from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

ASSUMED_BY_ALL = (
    "The rows are independent draws from one distribution, and future rows come from it too.",
    "The estimator's settings, anything already fitted inside it, and the route, share and seed "
    "were chosen without these rows.",
)


class RouteError(ValueError):
    """The theorem behind a route does not cover this estimator, or these data."""


class Finding(NamedTuple):
    """What a route works out; ``certify`` makes a certificate of it."""

    bound: float
    terms: dict[str, float]
    gibbs_bound: float | None = None


@dataclass(frozen=True, repr=False, eq=False)
class Certificate:
    """A fitted classifier, and a bound on its error.

    Attributes
    ----------
    estimator
        The classifier that the bound is about. Fitting it again voids the bound.
    route : str
    bound : float
        With probability at least ``1 - delta`` over the sample, ``estimator.predict`` errs on at
        most this share of the distribution. It is never clipped, so it may exceed 1.
    delta : float
    reserved : array
        The positions in X of the rows on which the bound was evaluated. ``rows`` counts them.
    error : float
        The estimator's error on those rows. Only for "holdout" is it an unbiased estimate.
    terms : dict
        The quantities that the bound was computed from.
    assumptions : tuple of str
        What the bound needs and the library cannot check.
    gibbs_bound : float or None
        For "pac_bayes", a bound on the error of the classifier that adds fresh noise to the
        weights at every prediction. It is *not* a bound on ``estimator``.

    Examples
    --------
    >>> from locallearn import L3SVM, certify, datasets
    >>> certificate = certify(L3SVM(4), *datasets.make_xor(1000, random_state=0), random_state=0)
    >>> certificate.route, certificate.rows, list(certificate.terms), certificate.vacuous
    ('holdout', 500, ['mistakes'], False)
    """

    estimator: Any
    route: str
    bound: float
    delta: float
    reserved: np.ndarray
    error: float
    terms: dict[str, float]
    assumptions: tuple[str, ...] = field(default_factory=lambda: ASSUMED_BY_ALL)
    gibbs_bound: float | None = None

    @property
    def rows(self) -> int:
        """The number of reserved rows."""
        return len(self.reserved)

    @property
    def vacuous(self) -> bool:
        """Whether the bound is one that every classifier meets."""
        return self.bound >= 1

    def __repr__(self) -> str:
        width = max(len(name) for name, _ in self._listed_terms())
        return "\n".join(
            [
                *self._statements(),
                *(f"  {name:<{width}}  {text}" for name, text in self._listed_terms()),
                "It assumes:",
                *(f"  - {assumption}" for assumption in self.assumptions),
            ]
        )

    def _repr_html_(self) -> str:
        first, *others = map(escape, self._statements())
        terms = "".join(
            f"<tr><th>{escape(name)}</th><td>{text}</td></tr>"
            for name, text in self._listed_terms()
        )
        assumptions = "".join(f"<li>{escape(text)}</li>" for text in self.assumptions)
        return (
            f"<div><p><strong>{first}</strong> {' '.join(others)}</p>"
            f'<table class="dataframe">{terms}</table>'
            f"<p>It assumes:</p><ul>{assumptions}</ul></div>"
        )

    def _statements(self) -> list[str]:
        statements = [
            f"Error at most {self.bound:.4g}, except with probability {self.delta:g} "
            f"({self.route} route)."
        ]
        if self.vacuous:
            statements.append("This is vacuous: no error exceeds 1.")
        if self.gibbs_bound is not None:
            statements.append(
                f"The Gibbs classifier, a randomised one that is not returned, has error at most "
                f"{self.gibbs_bound:.4g}."
            )
        return statements

    def _listed_terms(self) -> list[tuple[str, str]]:
        terms = {"rows": self.rows, "error": self.error, **self.terms}
        return [(name, _brief(value)) for name, value in terms.items()]


class Comparison(pd.DataFrame):
    """A DataFrame that shows its notes whole, below it. pandas would cut them before the remedy."""

    def __repr__(self) -> str:
        numbers, notes = self._numbers_and_notes()
        return "\n".join([numbers.to_string(na_rep="-", float_format=_brief), *notes])

    def _repr_html_(self) -> str:
        numbers, notes = self._numbers_and_notes()
        items = "".join(f"<li>{escape(note)}</li>" for note in notes)
        return f"{numbers.to_html(na_rep='–', float_format=_brief, border=0)}<ul>{items}</ul>"

    def _numbers_and_notes(self) -> tuple[pd.DataFrame, list[str]]:
        notes = [f"{route}: {note}" for route, note in self.get("note", {}).items() if note]
        return self.drop(columns="note", errors="ignore"), notes


def _brief(number: float) -> str:
    return f"{number:,.0f}" if 1e3 <= number < 1e9 else f"{number:.4g}"
