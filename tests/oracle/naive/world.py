"""Everything that changes in a game. The checked ruleset names zones and counters by slot, so they are kept by slot."""

from copy import copy

from oracle.naive.dice import Stream
from oracle.naive.stops import Undecided
from rulewright.language import slots
from rulewright.language.types import FLAG, NUMBER, PLAYER, TEAM


class Effort:
    """What has been done since the last decision. A table and its supposed copies share one."""

    def __init__(self, most):
        self.most, self.done = most, 0

    def spend(self, amount=1):
        self.done += amount
        if self.done > self.most:
            raise Undecided


def _slot(number):
    return property(lambda self: self.memory[number], lambda self, value: self.memory.__setitem__(number, value))


class World:
    active, order, up_next, phase = map(_slot, (slots.ACTIVE, slots.ORDER, slots.UP_NEXT, slots.PHASE))

    def __init__(self, reading, seed, most_effort):
        self.reading, self.ruleset = reading, reading.ruleset
        self.chance, self.effort = Stream(seed), Effort(most_effort)
        self.zone_at = {
            slot: zone for zone in (*self.ruleset.zones, *self.ruleset.boxes.values()) for slot in zone.slots
        }
        self.memory = {slot: [] for slot in self.zone_at}
        for counter in self.ruleset.counters:
            self.memory |= dict.fromkeys(counter.slots, _blank(counter))
        self.active, self.order, self.up_next, self.phase = None, list(range(self.ruleset.seats)), None, 0
        self._facing = self.ruleset.facing_base or self.ruleset.size
        self._out = next(counter.base for counter in self.ruleset.counters if counter.name == "out")
        self.turns = self.runs = self.depth = 0
        self.due = []  # waiting rules, each (its place among those that can wait, me, *arguments)
        self.leaving = None  # (the phase's number, whether only its turn is left)
        self.is_supposed, self.supposer = False, None
        self.recorded_orders = []  # see `mixing`
        self.has_guessed = False
        self.faults_if_told = []  # in the texts of `say`, which only a game that keeps a log works out

    def supposed(self, player):
        other = copy(self)
        other.memory, other.is_supposed, other.supposer = dict(self.memory), True, player
        self.effort.spend(len(self.memory) // 10)
        return other

    def is_out(self, player):
        return self.memory[self._out + player]

    def where(self, piece):
        return self.memory[slots.WHERE + piece]

    def is_face_up(self, piece):
        return self.memory[self._facing + piece]

    def lay(self, piece, slot, face_up):
        self.memory[slots.WHERE + piece], self.memory[self._facing + piece] = slot, face_up

    def holder(self, piece):
        met = set()
        while piece not in met:
            met.add(piece)
            zone = self.zone_at[self.where(piece)]
            subject = self.where(piece) - zone.base
            if not zone.per or zone.per.kind != "piece":
                return subject if zone.per == PLAYER else None
            piece = subject
        return None

    def sees(self, player, piece):
        """Whether a player sees a piece's face. With no player, whether everyone does."""
        if self.is_face_up(piece) or player not in range(self.ruleset.seats):
            return self.is_face_up(piece)
        if (base := self.ruleset.looking_base) and piece in self.memory[base] and player == self.memory[base + 1]:
            return True
        zone, teams = self.zone_at[self.where(piece)], self.ruleset.teams or range(self.ruleset.seats)
        if zone.per == TEAM:
            holders = [seat for seat, team in enumerate(teams) if team == self.where(piece) - zone.base]
        else:
            holders = [] if self.holder(piece) is None else [self.holder(piece)]
        holders = [holder for holder in holders if holder < self.ruleset.seats]
        if zone.seen_by == "team":
            return any(teams[holder] == teams[player] for holder in holders)
        return {"holder": player in holders, "others": player not in holders}.get(zone.seen_by, False)


def _blank(counter):
    if counter.type.is_many:
        return []
    return False if counter.type == FLAG else 0 if counter.type == NUMBER and not counter.built_in else None
