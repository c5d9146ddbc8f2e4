"""What people do in the lobby and at the table, in a real browser."""

import json
from pathlib import Path

import pytest
from decks.duel import write_duel
from playwright.sync_api import expect
from web.browsing import AXE, DESKTOP, Screen, lacking
from web.serving import ThreadServer, move, state

import rulewright
from rulewright.records import read_record
from rulewright.source import catalog
from rulewright.starter import write_starter
from support import as_sent, shipped, write_ruleset

expect.set_options(timeout=60_000)
MARKUP = "<img src=x onerror=alert(1)>"


def lit(page, key):
    return page.locator(f"#felt .lit[data-keys*='\"{key}\"']").first


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def finish_by_touching(table, screens):
    """Each screen makes the first of its moves, until the game is over."""
    play = table.play
    while play.thinking:
        seat, revision = play.thinking[-1], play.revision
        screens[seat - 1].wait_for(revision)
        screens[seat - 1].make(play.scene_json(seat)["decision"]["moves"][0])
        expect(screens[seat - 1].page.locator("#bar")).not_to_have_attribute("data-revision", str(revision))


def test_two_people_go_from_the_lobby_to_a_rematch_by_clicking_alone(server, screens):
    host, guest = (screen.page for screen in screens)
    host.goto(server.url)
    host.locator("[data-game=goofspiel]").click()
    host.locator("dialog").get_by_label("Seat 2").select_option("human")
    host.get_by_text("Options").click()
    host.get_by_label("How many prizes").fill("3")
    with host.expect_response("**/check"):
        host.keyboard.press("Tab")
    screens[0].check_accessibility()
    press(host, "Open the table")
    host.locator("dialog").wait_for(state="detached")
    entry = next(reversed(server.rooms.entries.values()))
    expect(host.locator("#open a").first).to_have_attribute("href", f"../table/{entry.tokens[0]}")
    links = host.evaluate("[...document.querySelectorAll('#open a')].map((link) => link.href)")
    for screen, link in zip(screens, links, strict=False):
        screen.visit(link)

    finish_by_touching(server.rooms.in_memory[entry.id].table, screens)
    for page in (host, guest):
        expect(page.locator("dialog.result .standings li")).to_have_count(2)
    screens[1].check_accessibility()
    guest.get_by_label("4 of 5").tap()
    press(guest, "Tell the designer")
    host.get_by_label("Your comment").fill("Too short.")  # with no stars
    press(host, "Tell the designer")
    expect(host.get_by_text("It is saved with the game.")).to_be_visible()
    press(guest.locator("dialog"), "Rematch")
    expect(guest.locator(".held-hand .lit")).to_have_count(3)
    press(host, "Look through the game")
    press(host, "One move on")
    expect(host.locator("#status")).to_have_text("Move 1 of 6")
    press(host, "Back to the game")
    press(host, "Go to the rematch")
    expect(host.locator(".held-hand .lit")).to_have_count(3)
    record = read_record(Path(entry.record))
    assert len(record.steps) == 6 and {note.seat: note.rating for note in record.notes} == {2: 4, 1: None}


def test_axe_core_finds_a_planted_fault(screens):
    if not AXE.is_file():
        lacking("Accessibility is checked only after `npm install`, which brings axe-core.")
    screens[0].page.goto("data:text/html,<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        screens[0].check_accessibility()


def test_a_new_designers_game_needs_no_hints(server, screens, tmp_path):
    write_starter(tmp_path / "mine")
    table = server.open(rulewright.load(tmp_path / "mine"))
    screens[1].visit(table.urls[1])
    screens[1].make(table.served.play.scene_json(1)["decision"]["moves"][0])
    screens[1].wait_for(1)
    assert screens[1].page.locator(".face").count() > 2


def test_dragging_a_refusal_a_hint_and_an_undo(server, screens):
    table = server.open(shipped("chess"))
    white, black = (screen.visit(table.urls[seat]) for seat, screen in enumerate(screens, 1))
    screens[0].drag("[data-id^='square:e2/']", "[data-id='square:e4']")
    screens[1].wait_for(1)
    assert table.served.session.match.steps[0].text == "move e2 e4"

    black.locator("[data-id^='square:e8/']").tap()
    expect(black.locator(".toast")).to_contain_text("can't be chosen")
    press(white, "Undo")
    black.get_by_role("button", name="Allow it").hover()  # the refusal goes at the press, and must not move it
    black.mouse.down()
    black.mouse.up()
    expect(white.locator(".toast")).to_have_text("A move was taken back.")
    press(white, "Hint")
    expect(white.locator(".toast")).to_contain_text("A bot would choose")
    white.locator("#choices [data-move]").click()
    screens[1].wait_for(3)
    screens[1].drag_by_finger("[data-id^='square:g8/']", "[data-id='square:f6']")
    expect(white.locator("#log p").last).to_have_text("Seat 2 moves a knight from g8 to f6.")
    white.locator("#log p").last.hover()
    assert white.evaluate("[...document.querySelectorAll('.named-cell')].map((cell) => cell.dataset.id).sort()") == [
        "square:f6",
        "square:g8",
    ]
    screens[0].check_accessibility()


def test_a_newcomer_on_a_phone_is_told_the_aim_and_a_hint_points_at_corners(server, screens):
    page = screens[1].visit(server.open(shipped("fenland"), ["human"] * 2).urls[1])
    expect(page.locator(".toast")).to_contain_text("The first to 9 points wins.")
    press(page, "Hint")
    expect(page.locator(".toast")).to_contain_text("A bot would choose")
    pin, corner = (page.locator(selector).first.bounding_box() for selector in (".pinned", ".corner > .picked"))
    assert pin["x"] + pin["width"] / 2 == pytest.approx(corner["x"] + corner["width"] / 2, abs=1)
    assert pin["y"] + pin["height"] / 2 == pytest.approx(corner["y"] + corner["height"] / 2, abs=1)


def test_a_title_that_reads_leftwards_keeps_its_place_in_a_sentence(server, screens, tmp_path):
    rules = """
    components: {card: {table: {fire: {title: אש גדולה, text: "חם, מאוד hot"}}}}
    zones: {row: {holds: card, starts_with: every card}}
    phases: {main: {turns: forever, offer: use}}
    actions: {use: {choose: {card: row}, do: {say: "${card} 5 points."}}}
    endings: {never: {when: empty(row), outcome: draw}}
    """
    table = server.open(rulewright.load(write_ruleset(tmp_path, rules)))
    page = screens[0].visit(table.urls[1])
    page.locator(".lit").click()
    line = page.locator("#log .is-say")
    assert line.locator("bdi").bounding_box()["x"] < line.bounding_box()["x"] + 15  # and not after the 5
    assert page.locator("#felt .text").evaluate("(text) => getComputedStyle(text).direction") == "rtl"


def test_touching_a_card_that_the_rules_bar_gives_the_designers_reason(server, screens):
    table = server.open(shipped("hearts"))
    page = screens[0].visit(table.urls[table.served.session.state.seat])
    page.locator(".held-hand .piece").last.click()
    expect(page.locator(".toast")).to_contain_text("The two of clubs leads the first trick.")
    press(page, "What you can do")
    expect(page.locator("dialog")).to_contain_text("Play a card to the trick.")
    press(page, "Close")
    screens[0].check_accessibility()


def test_a_card_is_dropped_where_its_action_puts_it(server, screens):
    table = server.open(shipped("klondike"), seed=4)
    screens[0].visit(table.urls[1])
    screens[0].drag("[data-keys*='piece:ac']", "[data-id^='suit:clubs/']")
    screens[0].wait_for(1)
    assert table.served.session.match.steps[0].text == "home AC"


def test_the_keyboard_alone_makes_a_move(server, screens):
    table = server.open(shipped("tic-tac-toe"))
    page = screens[0].visit(table.urls[1])
    for _ in range(10):
        page.keyboard.press("Tab")
        if page.locator(".lit:focus").count():
            break
    first = page.locator(":focus").get_attribute("aria-label")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    screens[0].wait_for(1)
    assert table.served.session.match.steps[0].text == f"mark b{first[1]}"


def test_the_focus_goes_on_to_the_next_choice(server, screens):
    page = screens[0].visit(server.open(shipped("chess")).urls[1])
    page.keyboard.press("Tab")
    page.locator("[data-id='square:e2']").press("Enter")
    expect(page.locator(".lit:focus")).to_have_attribute("data-id", "square:e3")


def test_names_notes_and_a_rulesets_texts_stay_text(server, screens, tmp_path):
    rules = f"""
    text: {MARKUP}
    counters: {{score: {{per: player}}}}
    phases: {{main: {{turns: forever, offer: step}}}}
    actions: {{step: {{text: "{MARKUP}", choose: {{steps: 1 to 20}}, do: [me.score += steps, say: "{MARKUP}"]}}}}
    endings: {{home: {{when: max(players.score) >= 99, highest: player.score}}}}
    """
    table = server.open(rulewright.load(write_ruleset(tmp_path, rules)))
    page = screens[0].visit(table.urls[1])
    screens[0].make(table.served.play.scene_json(1)["decision"]["moves"][2])  # with the stepper
    screens[0].wait_for(1)
    page.locator(".own .plate").click()
    page.get_by_label("What should the others call you?").fill("<b>Ada</b>")
    press(page, "Save")
    press(page, "Note")
    page.locator("textarea").fill(MARKUP)
    press(page, "Pin it to this move")
    expect(page.locator(".note")).to_have_text(MARKUP)
    assert page.locator("#log").inner_text().count(MARKUP) == 2 and "<b>Ada</b>" in page.locator(".own").inner_text()
    press(page, "Rules")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(MARKUP)
    assert not page.locator("img").count() and table.served.session.match.steps[0].text == "step 3"


def test_one_picks_a_deck_and_the_other_pastes_one(server, screens, tmp_path):
    table = server.open(rulewright.load(write_duel(tmp_path)))
    one, two = (screen.visit(table.urls[seat]) for seat, screen in enumerate(screens, 1))
    two.locator("[data-deck=tide]").tap()
    expect(two.locator("#status")).to_contain_text("Waiting for Seat 1")
    one.locator("textarea").fill("2 Hush\n2 Old Oaks")
    press(one, "Use this list")
    expect(one.locator(".problems")).to_contain_text("Line 2")
    screens[0].check_accessibility()
    one.locator("textarea").fill("2x unit 7\n2 Éclair\n2 Old Oak\n2 Hush")
    press(one, "Use this list")
    for page in (one, two):
        expect(page.locator(".held-hand .piece").first).to_be_visible()


def test_the_lobby_explains_a_clash_and_offers_the_ways_out(server, screens, tmp_path, monkeypatch):
    for name, cards in (("short", 3), ("long", 9)):
        text = f"format: 1\nid: {name}\nname: {name} game\nversion: 1.0.0\nextends: goofspiel\n"
        (tmp_path / f"{name}.yaml").write_text(f"{text}change: {{options.cards.default: {cards}}}", encoding="utf-8")
    own = [catalog.entry_at(path) for path in tmp_path.glob("*.yaml")]
    monkeypatch.setattr(server.server.lobby, "own", own)
    page = screens[1].page
    page.goto(server.url)
    page.get_by_label("Find a game").fill("prize")
    page.locator("[data-game=goofspiel]").tap()
    for name in ("short game", "long game"):
        page.get_by_label(name).check()
    expect(page.locator(".problems")).to_contain_text("options.cards.default")
    press(page, "Follow short game")
    page.locator("dialog").get_by_label("Seat 2").select_option("easy")
    press(page, "Open the table")
    expect(page.locator(".held-hand .lit")).to_have_count(3)


def test_a_page_mends_its_connection_when_the_server_is_back(screens):
    with ThreadServer() as first:
        table = first.open(shipped("tic-tac-toe"))
        page = screens[0].visit(table.urls[1])
    expect(page.locator(".notice")).to_contain_text("The connection is lost")
    lit(page, "square:b2").click()
    with ThreadServer(port=first.port):
        screens[0].wait_for(1)
        assert "Seat 1 marks b2." in state(table.watch)["log"] and not page.locator(".notice").count()
        page.goto("about:blank")


def test_what_others_did_is_shown_in_order_and_can_be_skipped(server, browser):
    table, screen = server.open(shipped("crazy-eights")), Screen(browser, DESKTOP, motion="no-preference")
    page = screen.visit(table.watch)
    page.evaluate("window.setTimeout = () => 1")  # so the first move is shown for as long as the test takes
    for _ in range(3):
        url = table.urls[table.served.session.state.seat]
        move(url, state(url)["moves"][0])
    skip = page.get_by_role("button", name="Skip ahead")
    skip.wait_for()
    assert page.locator("#log .is-move").count() == 1
    skip.click()
    expect(page.locator("#log .is-move")).to_have_count(3)
    assert not screen.errors
    page.context.close()


PICTURED = """
components: {card: {table: {sun: {}, moon: {}, star: {}}}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder}
boards: {field: {grid: {columns: 2, rows: 2}}}
counters: {gold: {per: player}}
phases:
  deal: {do: [shuffle deck, draw 1 from deck to first(players).hand, draw 1 from deck to last(players).hand]}
  main: {turns: {each: 1}, offer: earn}
actions: {earn: {do: me.gold += 1}}
endings: {done: {highest: player.gold}}
pictures:
  faces: {all: faces/*.svg}
  backs: {card: back.svg}
  boards: {field: field.svg}
  icons: {gold: gold.svg}
"""


@pytest.mark.parametrize("seat", [1, None])
def test_a_browser_gets_the_pictures_of_only_the_faces_that_it_sees(server, screens, tmp_path, seat):
    (tmp_path / "faces").mkdir()
    for name in ("faces/sun", "faces/Moon", "faces/star", "back", "field", "gold"):
        drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><title>{name}</title></svg>'
        (tmp_path / f"{name}.svg").write_text(drawing, encoding="utf-8")
    table, asked = server.open(rulewright.load(write_ruleset(tmp_path, PICTURED))), []
    pictures, page = table.served.entry.pictures, screens[0].page

    def note(request):
        asked.append(request.url.rpartition("/")[2])

    page.on("request", note)
    screens[0].visit(table.urls[seat] if seat else table.watch)
    page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    page.remove_listener("request", note)
    held = [
        piece["label"] for zone in state(table.urls[1])["view"]["zones"] for piece in zone["pieces"] if "label" in piece
    ]
    sent = json.dumps([table.served.legend_json(), as_sent(table.served.update_json(seat, None))])
    for found in (asked, sent):
        assert [label for label, file in pictures["faces"].items() if file in found] == (held if seat else [])
        assert all(file in found for kind in ("backs", "boards", "icons") for file in pictures[kind].values())
