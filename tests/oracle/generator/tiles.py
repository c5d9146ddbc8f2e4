"""Tiles that lie on the board at the start, shapes, and a second board that grows."""

_EDGES = ["moor", "road", "road", "road2"]


def add_tiles(chance, sections, sides):
    edges = sides * chance.choice([1, 1, 2, 3])
    rows = {
        name: {"home": home, "edges": chance.choices(_EDGES, k=edges)} | ({"middle": "road"} if home == 2 else {})
        for home, name in enumerate(["slab", "sod", "turf", "clod", "peat"], 1)
    }
    fields = {"edges": "list of terrain", "middle": "terrain", "home": "number"}
    sections["components"]["tile"] = {"terrain": ["moor", "road"], "fields": fields, "table": rows}
    sections["shapes"] = {"pair": "XX", "hook": ["X.", "XX"], "apart": "X./.X"}
    grid = chance.choice(["grows", {"grows": True, "diagonals": True}])
    sections["boards"]["land"] = chance.choice([{"grid": grid}, {"hex": "grows"}]) | {"reach": 3}
    sections["zones"] |= {
        "heap": {"holds": "tile", "starts_with": "every tile"},
        "ground": {
            "holds": "tile",
            "per": "board",
            "starts_with": "every tile where it.home == position(holder, board)",
        },
        "plot": {"holds": "tile", "per": "land"},
    }
    sections["counters"]["claims"] = {"per": "feature"}
