"""People and bots at a game. It knows no terminal and no transport: each front end is a view of it."""

from rulewright.session.hot_seat import HotSeat
from rulewright.session.seats import HUMAN, BotTurn
from rulewright.session.session import Peek, Session, StaleRevision

__all__ = ["HUMAN", "BotTurn", "HotSeat", "Peek", "Session", "StaleRevision"]
