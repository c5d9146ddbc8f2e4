# Each side has the same units from the start, and each may act twice. The benchmark fills the table in.
format: 1
id: muster
name: Muster
version: 1.0.0
players: 2
words:
  style: [plain, gaudy, sombre]
components:
  unit:
    per: player
    fields: {worth: number, style: style}
    table: ROWS
zones:
  camp: {holds: unit, per: player, starts_with: every unit}
counters:
  points: {per: player}
  marches: {per: unit}
  ground: {type: style, start: plain}
phases:
  campaign:
    turns: {each: 5}
    do: [ground = random(every style), {offer: march}]
  finish: {do: end conquest}
actions:
  march:
    choose: {unit: me.camp where it.marches < 2}
    do:
      - unit.marches += 1
      - me.points += unit.worth + random(1 to 6) + (4 if unit.style == ground else 0)
endings:
  conquest: {highest: player.points}
standing: player.points
