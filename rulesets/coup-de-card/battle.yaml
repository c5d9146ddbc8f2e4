# Aiming, rolling and dying.

counters:
  battlefield:
    text: The region where a battle is being fought.
    type: map or none
  target:
    text: The enemy general at whom a general aims.
    per: card
    type: card or none
  dice:
    text: What a general's dice show.
    per: card
    type: list of number
    layout: hidden
  wounds:
    text: The hits that are about to land on a general, less those that it cancels.
    per: card
    layout: hidden

actions:
  battle:
    text: >
      Fight in a region where both sides have generals. All the generals there take part. You aim yours, the enemy
      aims theirs, and then each general rolls its army. A die hits on ${jack_needs} or more for a jack,
      ${queen_needs} for a queen and ${king_needs} for a king. Each hit removes one of the target's dice, and a hit
      beyond its last die kills it.
    sentence: ${me} gives battle in region ${region}.
    choose:
      region: map
    requires:
      both_sides:
        text: Both sides have generals there.
        that: contested(region)
        otherwise: A battle needs generals of both sides, and region ${region} doesn't have them.
    do:
      - battlefield = region
      - let fighters = side(me) + side(opponent)
      - for: general in fighters
        do:
          - ask: general.owner
            offer: aim(general)
            text: At whom does ${general} aim?
      - volley(fighters where strikes_first(it))
      - volley(fighters where it.cell == region and not strikes_first(it))
      - for: general in fighters
        do: general.target = none
      - battlefield = none
  aim:
    text: >
      Aim a general, with dice or without, at one enemy general in the battle. Your side must aim at as many
      different enemies as it can. Aim your clubs first, then your diamonds, hearts and spades.
    sentence: ${me} takes aim at ${enemy}.
    takes: {general: card}
    choose:
      enemy: side(opponent)
    requires:
      spread_out:
        text: Your side can still aim at as many different enemies as possible.
        that: enemy not in battlefield.camp.target or can_double_up
        otherwise: ${enemy} is already aimed at, and your side must aim at as many different enemies as it can.
    do:
      - general.target = enemy
      - say: ${me}'s ${general} aims at ${enemy}.

formulas:
  contested:
    text: Both sides have generals in a region.
    takes: {region: map}
    is: count(region.camp) > 1 and not same(region.camp.owner)
  side:
    text: A player's generals in the battle, in the order clubs, diamonds, hearts, spades.
    takes: {player: player}
    is: sorted(battlefield.camp where it.owner == player by it.suit)
  can_double_up:
    text: You have more generals still to aim than there are enemies at whom nobody aims.
    let:
      still_to_aim: side(me) where it.target == none
      ignored: side(opponent) without battlefield.camp.target
    is: count(still_to_aim) > count(ignored)
  need:
    text: >
      A die hits on ${jack_needs} or more for a jack, ${queen_needs} for a queen and ${king_needs} for a king. A need
      of 1 or less always hits, and one of 7 or more never does.
    takes: {general: card}
    is: general.hits_on
  strikes_first:
    text: Whether a general rolls before the others. Most don't.
    takes: {general: card}
    is: false

effects:
  volley:
    text: These generals roll together, and then all their hits land. Hits on a general who is already dead are lost.
    takes: {generals: list of card}
    do:
      - for: general in generals where it.army > 0
        do:
          - say: ${general.owner}'s ${general} rolls an army of ${general.army}, and needs ${need(general)}.
          - roll_army(general)
          - count_hits(general)
          - general.dice = []
      - for: general in battlefield.camp where it.wounds != 0
        do: take_hits(general)
  roll_army:
    text: A general rolls its whole army.
    takes: {general: card}
    do: general.dice = roll(general.army)
  reroll:
    text: The dice that show one number are rolled again.
    takes: {general: card, number: number}
    do:
      - if: number in general.dice
        then:
          - say: ${general} rerolls its ${number}s.
          - let kept = general.dice where it != number
          - general.dice = kept + roll(count(general.dice) - count(kept))
  count_hits:
    text: Each die that meets the general's need is a hit on its target.
    takes: {general: card}
    do:
      - let least = need(general)
      - let hits = count(general.dice where it >= least)
      - say: "Hits on ${general.target.owner}'s ${general.target}: ${hits}."
      - if: general.target.cell != none
        then: general.target.wounds += hits
  take_hits:
    text: Each hit removes one die. A general dies if a hit is left over after its last die is gone.
    takes: {general: card}
    do:
      - let hits = max(general.wounds, 0)
      - general.wounds = 0
      - if: hits > general.army
        then: fall(general)
        else:
          - general.army -= hits
          - say: ${general.owner}'s ${general} loses ${hits}, and is left with an army of ${general.army}.
  fall:
    text: A dead general leaves the game. Each augment on it goes to the discards of the player who brought it.
    takes: {general: card}
    do:
      - say: ${general.owner}'s ${general} falls.
      - general.army = 0
      - for: card in general.augments
        do: move card to card.owner.discards
      - move general to general.owner.graveyard

rules:
  # What a general needs to hit.
  aces_help:
    text: A general needs ${ace_bonus} less to hit for each ace on it.
    adjusts: need
    to: so_far - ace_bonus * count(general.augments where it.rank == A)
  jokers_hinder:
    text: A general needs ${joker_shift} more to hit for each joker on it.
    adjusts: need
    to: so_far + joker_shift * count(general.augments where it.rank == joker)
  favoured_suit_hits:
    text: If you played three of one suit this turn, your generals of that suit need ${flush_bonus} less to hit.
    adjusts: need
    if: general.owner == active and general.suit == favoured_suit
    to: so_far - flush_bonus

  # Rerolls, in the order in which they are made.
  spades_reroll:
    text: Spades reroll their 1s.
    after: roll_army
    if: general.suit == spades
    do: reroll(general, 1)
  drilled_reroll:
    text: If you played three values in a row this turn, your generals reroll their 1s. Spades then do so twice.
    after: roll_army
    if: drilled and general.owner == active
    do: reroll(general, 1)
  shaken_reroll:
    text: If you played three even or three odd recruits this turn, the enemy then rerolls 6s, once.
    after: roll_army
    if: enemy_shaken and general.owner != active
    do: reroll(general, 6)

  hearts_cancel:
    text: Each 6 that a general of hearts shows after all rerolls cancels one hit on it in the same volley.
    after: count_hits
    if: general.suit == hearts and 6 in general.dice
    do:
      - let sixes = count(general.dice, 6)
      - general.wounds -= sixes
      - say: The 6s of ${general} cancel up to ${sixes} of the hits on it.
  clubs_strike_first:
    text: Clubs of both sides roll first, and their hits land before the others roll with what they have left.
    adjusts: strikes_first
    if: general.suit == clubs
    to: true

rulings:
  aiming: The player whose turn it is aims first, and all aiming is done before any die is rolled.
  sure_and_hopeless: A need of 1 or less always hits, and a need of 7 or more never does.
  rerolls: All rerolls of 1s come first. Then comes the one reroll of 6s, whose result stands.
  hearts: A 6 cancels only a hit aimed at that very general. It is also a hit of its own, if it meets the need.
  clubs: >
    A general that clubs kill doesn't roll. Hearts have not rolled yet, so they cancel none of the clubs' hits. A
    general whose target has died still rolls, and its hits are lost.
  dying: A general that takes exactly as many hits as it has dice lives on with none.
