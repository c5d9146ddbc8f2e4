format: 1
id: land-grab
name: land-grab
version: 1.0.0
players: 2
boards:
  plot: {ring: 8}
counters:
  settler: {per: plot, type: player or none}
phases:
  settling: {turns: {each: 1}, offer: settle}
  closing: {do: end peace}
actions:
  settle: {choose: {spot: plot where it.settler == none}, do: spot.settler = me}
endings:
  empire: {when: count(plot where it.settler == active) >= 4, highest: player.number}
  peace: {outcome: draw}
