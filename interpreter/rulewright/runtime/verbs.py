"""English verbs that the names of actions begin with, so that a move with no `sentence` can be told in one."""

_VERBS = frozenset(
    """
    accept accuse acquire activate add advance agree aim allow ally ambush announce answer appoint approve arm arrange
    ask assassinate assign attach attack auction augment bake ban banish bank bargain barter battle bear begin bet
    betray bid bless block bluff board boast bolster bomb boost borrow break breed brew bribe bring build burn bury buy
    call cancel capture carry cash cast castle catch challenge change charge check choose claim clean clear climb close
    collect combine command complete concede connect conquer construct consult continue control convert cook copy count
    counter cover craft create cross cure curse cut deal decide declare decline defend deliver demand deny deploy
    deposit destroy develop dig discard discover dismiss displace dive do dodge donate double doubt draft draw drink
    drive drop duel dump earn eat elect employ end endure engage enter equip escape escort establish examine exchange
    exhaust exile expand explore extend farm feed fetch fight fill find finish fire fish fix flee flip fly fold follow
    forage forfeit forge fortify found gain gallop gamble gather get give go grab grow guard guess harvest haul heal
    help hide hint hire hit hold hook hop hunt ignore improve insert inspect invade invest investigate invite join joust
    jump keep kick kill knock land launch lay lead leap learn leave lend levy lift light load lock look loot lose lower
    make march mark match meld merge mine mix move mulligan muster name nominate occupy offer open order pass pay peek
    pick place plan plant play plough plow plunder point pop post pray preach predict prepare press proclaim produce
    promote propose protect pull purchase push put quit raid raise rally reach read rebuild recall reclaim recover
    recruit redeploy refill refresh refuse reinforce reject release relocate remove rent repair repay replace reply
    reroll rescue research reserve resign resist resolve respond rest restock retire retreat return reveal reverse ride
    risk rob roll rotate row run sabotage sacrifice sail salvage save say scan score scout scrap search second seize
    select sell send serve set settle share shed shift ship shoot show shuffle skip slide sow spawn spend spin split spy
    stack stand start stash stay steal step stick stop store strike study submit substitute suggest summon support
    surrender swap swim switch take tap target tax teach teleport tell throw tick toss trade train transfer trash travel
    treat trigger try tuck turn twist unload unlock upgrade use veto visit vote wager wait walk watch water win wish
    withdraw work write yield
    """.split()  # noqa: SIM905 - as a list it would take a line for each
)
# Those for which a cell is where something goes, and not where it happens.
OF_MOTION = frozenset(
    """advance climb drive fly go hop jump leap march move relocate retreat return ride run sail send shift slide step
    swim teleport travel walk""".split()  # noqa: SIM905
)
# Those that a cell is the object of.
OF_PLACES = frozenset(
    """attack block capture choose claim clear conquer control enter explore fortify invade leave mark occupy pick raid
    reveal search select take target tick visit""".split()  # noqa: SIM905
)
_IRREGULAR = {"do": "does", "go": "goes", "veto": "vetoes", "done": "is done", "yes": "says yes", "no": "says no"}


def third_person(word: str) -> str | None:
    """Such as `plays` or `flies`; None for a word that isn't known as a verb."""
    if word in _IRREGULAR or word not in _VERBS:
        return _IRREGULAR.get(word)
    if word.endswith("y") and word[-2] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"
