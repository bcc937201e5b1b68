"""A Mouvement's sheet, while it is being written."""

from service.rules.games.bal.presence import carried
from service.rules.games.bal.state import Ball, Heading, Line, Sheet


class Account:
    def __init__(self, ball: Ball) -> None:
        self.ball = ball
        self.movement = ball.state.current
        self.dancers = [dancer for dancer in ball.seats if dancer.is_in(self.movement)]
        self.sheet = Sheet(before={d.key: carried(ball.state, d) for d in self.dancers})

    def counts(self, dancer: int | None) -> bool:
        return dancer in self.sheet.before

    def add(
        self,
        dancer: int | None,
        points: int,
        heading: Heading,
        reason: str,
        other: int | None = None,
        *,
        doubled: bool = False,
    ) -> None:
        """Once out, a dancer neither gains nor loses. A line of 0 says why nothing was due."""
        if dancer is not None and self.counts(dancer):
            self.sheet.lines.append(
                Line(
                    dancer=dancer,
                    points=points,
                    heading=heading,
                    reason=reason,
                    other=other,
                    doubled=doubled,
                )
            )
