format: 1
id: war-chest-nobility
name: "War Chest: Nobility"
version: 1.0.1
kind: expansion
mechanisms: [new units, shared powers, drafting]
credit: An unofficial implementation. The expansion is by Trevor Benjamin and David Thompson, and is published by AEG.
text: >
  The first expansion. The Royal Coin can now proclaim one of ${decrees_shown} Royal Decrees, four nobles join the
  units, and the Royal Guard has a new tactic. Armies are drafted.
extends:
  - war-chest >= 1.0, < 2
  - war-chest-revised-royal-guard >= 1.0, < 2
include: [decrees.yaml, units.yaml]

change:
  options.armies.default: draft

add:
  options.decrees_shown:
    text: How many Royal Decrees are in play.
    default: 3
    min: 0
    max: 7
  options.seals:
    text: How many seals each side has. A team shares them.
    default: 3
    min: 0

  zones.decrees:
    text: The Royal Decrees that both sides may proclaim.
    holds: decree
    ordered: false
  zones.unused_decrees:
    text: The decrees that are left out of this game.
    holds: decree
    ordered: false
    starts_with: every decree
    layout: hidden
  counters.sealed:
    text: The decrees on which this side has put a seal. Seals never come back.
    per: team
    type: list of decree

  phases.reveal_decrees:
    text: Before the armies are chosen, ${decrees_shown} random decrees are turned up.
    before: muster
    do: draw decrees_shown from unused_decrees to decrees

  actions.proclaim:
    text: Discard the Royal Coin face up, put one of your side's seals on a decree, and carry the decree out.
    sentence: ${me} proclaims the ${decree} decree.
    groups: coin_action
    choose:
      decree: decrees
    requires:
      royal_coin:
        that: some(coins_of(royal))
        otherwise: Only the Royal Coin pays for a proclamation.
      not_sealed:
        text: The decree has no seal of your side.
        that: decree not in me.team.sealed
        otherwise: Your side has put its seal on ${decree} already.
      seal_left:
        that: count(me.team.sealed) < seals
        otherwise: Your side has no seal left.
      all_of_it:
        text: All of the decree can be done.
        that: possible(decree)
        otherwise: You can't do all that ${decree} says.
    do:
      - spend(royal)
      - me.team.sealed += decree
      - issue(decree)
  effects.issue:
    text: A decree is proclaimed, and carried out.
    takes: {decree: decree}
    do: decree.carry_out()
  formulas.possible:
    text: A decree can be chosen only if all of it can be done. Each decree has a rule that says when that is.
    takes: {decree: decree}
    is: true

  measures.seals_used:
    text: The seals that a player's side has placed by the end.
    per: player
    is: count(player.team.sealed)

  rulings.deal_with_nobility: Armies are drafted from all the units, but a random deal is allowed too.
  rulings.decrees_and_teammates: >
    A teammate's units are friendly for decrees. The Herald, the Mercenary and the Royal Guard answer only to
    their own commander's actions and coins.
  rulings.whole_tactics: >
    The Bishop needs both a coin to recruit and a move or an attack. The Earl needs a decree that can be done once
    it has taken control.
  rulings.decrees_finish_first: A decree runs to its end before any attribute follows, the Herald's included.
  rulings.herald_and_berserker: >
    A Berserker is judged bolstered or not when its attribute's turn comes, so the Herald may bolster it first.
  rulings.sacrifice_on_pikes: A unit of one coin may be sacrificed against a Pikeman, and then loses just that coin.
  rulings.redeploying: >
    The whole stack is redeployed, and may land where it was. A Scout may land beside another friendly unit.
  rulings.spying: >
    The spy picks an opponent who holds a coin. A coin that is thrown out goes face up, before its owner draws.
