"""What is on the table. The names are the same in every ruleset, and the details differ."""

from oracle.generator.tiles import add_tiles

SUITS = ["cups", "swords", "coins"]
NUMBERS_AT_THE_EDGE = [2147483647, -2147483648, 2147483640, -2147483647, 1073741823, 1073741824, 46341, -65536]


class Table:
    """`features` names what only some rulesets have, for the forms that need it."""

    def __init__(self, chance):
        self.chance, self.seats = chance, chance.choice([1, 2, 2, 2, 3, 3, 4])
        self.shape = chance.choice(["ring", "grid", "grid", "hex", "graph"])
        optional = ["facing", "out", "reordering", "attachments", "wear", "naming", "tokens"]
        self.features = {self.shape, *(feature for feature in optional if chance.random() < 0.5)}
        self.features |= {"straight"} if self.shape in ("grid", "hex") else set()
        has_automaton = chance.random() < (0.6 if self.seats == 1 else 0.1)
        self.features |= {"two"} if self.seats + has_automaton == 2 else set()
        self.features |= {"teams"} if self.seats > 2 and chance.random() < 0.6 else set()
        self.features |= {"tiles"} if "straight" in self.features and chance.random() < 0.7 else set()
        self.sections = {
            "players": self.seats,
            "teams": ["red", "blue"] if "teams" in self.features else None,
            "automata": {"rival": {}} if has_automaton else None,
            "options": {"size": {"default": chance.randint(0, 4)}, "hard": {"default": chance.random() < 0.5}},
            "components": self._components(),
            "boards": {"board": self._board(), "route": {"paths_of": "board"}},
            "zones": self._zones(),
            "counters": self._counters(),
        }
        if "tiles" in self.features:
            add_tiles(chance, self.sections, 6 if self.shape == "hex" else 4)

    def _components(self):
        chance, rows = self.chance, {}
        for name in ["ace", "duke", "earl", "fool", "gnome", "hag"][: chance.randint(4, 6)]:
            rows[name] = {
                "rank": chance.choice([0, 1, 2, 2, 3, 5, -1]),
                "suit": chance.choice(SUITS),
                "wild": chance.random() < 0.3,
                "pips": [chance.randint(0, 3) for _ in range(chance.randint(0, 3))],
                "price": {suit: chance.randint(0, 2) for suit in SUITS},
                "copies": {"ace": 1, "duke": chance.choice([2, 3, 3, 10])}.get(name) or chance.randint(1, 4),
            } | ({"bonus": chance.choice([0, 1, 4, 2**30])} if chance.random() < 0.7 else {})
        fields = {"rank": "number", "suit": list(SUITS), "wild": "flag", "pips": "list of number", "bonus": "number"}
        components = {
            "card": {"fields": fields | {"on_play": "steps", "price": "goods of suit"}, "table": rows},
            "die": {"sides": chance.choice([2, 6, 30]), "copies": 2},
        }
        return components | ({"token": {"per": "player", "copies": 3}} if "tokens" in self.features else {})

    def _board(self):
        chance = self.chance
        board = {"path_fields": {"toll": {"type": "number", "default": 1}}}
        if self.shape == "ring":
            return board | {"ring": chance.randint(3, 6)}
        if self.shape == "hex":
            return board | {"hex": 1} | ({"only": "q != 1 or r != 0"} if chance.random() < 0.3 else {})
        if self.shape == "grid":
            grid = {"columns": chance.randint(2, 3), "rows": chance.randint(2, 3), "diagonals": chance.random() < 0.5}
            return board | {"grid": grid} | ({"only": "column != 2 or row != 2"} if chance.random() < 0.2 else {})
        paths = {"road": {"joins": ["mill", "ford"], "toll": 2}, "lane": {"joins": ["ford", "keep"]}}
        paths["ferry"] = {"joins": ["ford", "mill"], "toll": 0}
        return board | {"cells": {name: {} for name in ("mill", "ford", "keep", "isle")}, "paths": paths}

    def _zones(self):
        chance = self.chance

        def zone(*seen_by, ordered=0.5, holds="card", **keys):
            short = {"when_short": "take_what_is_there"} if chance.random() < 0.9 else {}
            looks = {"seen_by": chance.choice(seen_by or ["everyone"]), "ordered": chance.random() < ordered}
            return {"holds": holds, **looks, **short, **keys}

        zones = {
            "deck": zone("nobody", "nobody", "everyone", ordered=1, starts_with="every card", refill_from="discards"),
            "discards": zone(ordered=1),
            "bag": zone("nobody", ordered=0, starts_with="every card where it.rank == 2 and it.wild"),
            "shelf": zone(**({"capacity": chance.choice([3, 8, 12])} if chance.random() < 0.3 else {})),
            "hand": zone("holder", "holder", "team", "others", "everyone", per="player"),
            "pile": zone("everyone", "everyone", "nobody", ordered=1, per="board"),
            "stock": zone(per="suit"),
            "tray": zone(holds="die", starts_with="every die"),
        }
        if chance.random() < 0.3:
            zones["hand"]["refill_from"] = "bag"
        if chance.random() < 0.3:
            zones["stock"]["starts_with"] = "every card where it.suit == holder and it.rank < 1"
        if "attachments" in self.features:
            zones["backers"] = zone("everyone", "holder", "nobody", per="card")
        if "teams" in self.features:
            zones["camp"] = zone("team", "everyone", per="team")
        if "tokens" in self.features:
            zones["reserve"] = zone(holds="token", per="player", starts_with="every token")
            zones["posted"] = zone(holds="token", per="board")
        return zones

    def _counters(self):
        chance = self.chance
        counters = {
            "pot": {"start": chance.randint(0, 5)},
            "huge": {"start": chance.choice(NUMBERS_AT_THE_EDGE)},
            "maybe": {"type": "number or none"},
            "lit": {"start": chance.random() < 0.5},
            "marks": {"type": "list of number", "start": chance.choice(["[]", "[2, 0, 2]", "1 to 4"])},
            "gold": {"per": "player", "start": chance.choice(["1", "it.number", "count(deck) / 4"])},
            "bid": {"per": "player", "seen_by": "holder", "range": "0 to 3"},
            "tally": {"start": chance.choice(["0", "pot"]), "resets": chance.choice(["turn", "main", "round"])},
            "used": {"per": "player", "start": False, "resets": chance.choice(["turn", "round", "holders_next_turn"])},
            "chief": {"type": "player or none"},
            "ruler": {"type": "player or none", "per": "board"},
            "height": {"per": "board"},
            "spot": {"type": "board", "start": "board(1)"},
            "trump": {"type": "suit", "start": "cups"},
            "chosen": {"type": "card or none"},
            "kept": {"type": "list of card"},
            "clock": {},
            "owed": {"type": "list of player"},
            "level": {"min": -1, "max": 3, "start": "count(deck) - 9"},
            "tab": {"per": ["player", "suit"], "start": "1 if suit == cups else 0"} | chance.choice([{}, {"max": 2}]),
            "purse": {"type": "goods of suit", "start": chance.choice(["[]", "2 cups, 1 swords"])},
            "repeats": {"times_seen": chance.sample(["lit", "ruler", "marks", "shelf", "stock", "used"], 2)},
            "returns": {"times_seen": chance.choice(["discards", "spot"]), "per": "player", "resets": "round"},
        }
        if "straight" in self.features:
            counters["way"] = {"type": "direction", "start": chance.choice(["south", "south_east", "north_west"])}
        if "wear" in self.features:
            counters["wear"] = {"per": "card"} | ({"seen_by": "everyone"} if chance.random() < 0.5 else {})
            counters["wear"] |= {"resets": "holders_next_turn"} if chance.random() < 0.3 else {}
        return counters
