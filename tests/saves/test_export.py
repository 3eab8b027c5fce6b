import json
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.saves.fights import DUEL, GAMES, OPENING, closed, play_at_random, run, samples_of
from tierce_saves.export import FORMATS, build_report
from tierce_table.seats import GM
from tierce_table.testing import Fight

SNEAK = '\n[[fighter]]\nname = "Sneak"\nside = "assassins"\nhidden = true\nspeed = {}\n'
NASTY = "<script>alert(1)</script> *a* _b_ `c` [d](http://e.example) ![f](g) | ~~h~~ &amp; \\ \" ' www.i.example #"


def exports(fight, *eyes):
    report = build_report(fight.table.journal, eyes or None)
    return {name: write(report) for name, write in FORMATS.items()}


def data(fight, *eyes):
    return json.loads(exports(fight, *eyes)["json"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text


def test_the_summary_counts_what_each_fighter_did_and_not_what_was_undone():
    fight = Fight(DUEL).type(*OPENING, "none @ 3", "attack ana; none @ 4 6", "undo", "attack ana; none @ 4 2")
    rows = {row["name"]: (row["hits"], row["damage"], row["grit"]) for row in data(fight)["summary"]}
    assert rows == {"Ana": (2, 4 + 3, 12 - 2), "Bo": (1, 2, 17 - 4 - 3)}
    assert re.search(r"Ana +party +0 +2 +7 +0 +0 +0 +10/12, hurt\n", exports(fight)["text"])


def test_each_round_holds_its_own_paragraphs_rolls_and_closing_health():
    rounds = data(Fight(DUEL).type(*OPENING, "none @ 3"))["rounds"]
    assert [(one["round"], one["fighters"]["Bo"]["grit"]) for one in rounds] == [(0, 17), (1, 13), (2, 10)]
    assert [[roll["total"] for roll in one["rolls"]] for one in rounds] == [[], [5, 4, 12], [6, 3]]
    (paragraph,) = rounds[2]["log"]  # the answer joins the blow that it answers
    assert paragraph["text"].startswith("Ana swings at Bo") and paragraph["text"].endswith("Bo takes 3.")


def test_the_page_draws_health_in_proportion_and_fetches_nothing():
    page = Page(exports(Fight(DUEL.replace("17", "8")).type(*OPENING, "none @ 2"))["html"])
    ana, *bo = [int(keys["height"]) for tag, keys in page.tags if tag == "rect"]
    assert bo == [ana, round(ana * 4 / 8), round(ana * 2 / 8)]
    assert not {tag for tag, _ in page.tags} & {"script", "link", "img", "iframe"}
    assert all(keys.get("href", "#").startswith("#") and "src" not in keys for _, keys in page.tags)
    assert "url(" not in page.text and "@import" not in page.text


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (["feint ana @ 4"], ["attack ana @ 12"]),
        (["pass", "note the bridge is rotten"], ["pass"]),
        (["attack ana @ 4", "note she is doomed", "none @ 2"], ["attack ana @ 4", "none @ 2"]),
        (["feint ana @ 4", "undo", "pass"], ["pass"]),
        (["pass", "set bo skill=3", "injure bo 1"], ["pass", "injure bo 2"]),
        (["pass", "add Sneak hidden=true side=assassins", "remove sneak"], ["pass"]),
        (["pass", "hide bo", "injure bo 12", "set bo name=Wolf"], ["pass", "hide bo"]),
    ],
)
def test_twins_give_a_player_the_same_bytes_and_the_game_master_different_ones(one, other):
    first, second = (Fight(DUEL, seed).type("start", "pass", *lines) for seed, lines in enumerate((one, other)))
    assert exports(first, "ana") == exports(second, "ana")
    assert exports(first) != exports(second) or "undo" in one


@pytest.mark.parametrize(("speed", "turn"), [(9, 0), (1, 2)])
def test_a_hidden_foe_and_its_turns_leave_no_trace(speed, turn):
    round = ["attack bo; none @ 5 4", "attack ana; none @ 5 1"]
    with_sneak = [*round[:turn], "pass", *round[turn:]]
    haunted = Fight(DUEL + SNEAK.format(speed)).type("start", *with_sneak, *with_sneak[:-1])
    plain = Fight(DUEL).type("start", *round, *[line for line in with_sneak[:-1] if line != "pass"])
    assert exports(haunted, "ana") == exports(plain, "ana")
    assert all("Sneak" in text for text in exports(haunted).values())


def test_a_foe_hidden_before_the_start_appears_only_from_when_it_is_revealed():
    fight = Fight(DUEL).type("add Sneak speed=1", "hide sneak", "start", "pass", "pass", "pass", "pass")
    assert exports(fight, "ana") == exports(Fight(DUEL).type("start", "pass", "pass", "pass"), "ana")
    rounds = data(fight.type("reveal sneak"), "ana")["rounds"]
    assert ["Sneak" in json.dumps(one) for one in rounds] == [False, False, True]


def test_a_player_gets_words_for_a_foe_and_numbers_for_friends():
    told = data(Fight(DUEL).type(*OPENING), "ana")
    ana, bo = told["summary"]
    assert (ana["grit"], ana["damage"]) == (12, 4)
    assert bo == {"name": "Bo", "side": "foes", "gone": False, "out": False, "health": "hurt", "notes": []}
    assert {roll["by"] for one in told["rounds"] for roll in one["rolls"]} == {"Ana"}


@pytest.mark.parametrize(
    ("game", "weapon", "armour", "blow"),
    [
        ("gurps", 'dx = 12\nweapon = "broadsword"\nskill = 14', "dr", "attack bo; none @ 10 [3]"),
        ("hero", 'dex = 20\nweapons = [{ name = "Club", damage = "2d6 normal" }]', "pd", "attack bo; none @ 8 9/2"),
        ("sagatafl", 'skills = { Spear = 6 }\nweapons = ["Spear"]', "armour", "attack bo; none @ 2s 7"),
    ],
    ids=GAMES,
)
def test_a_foes_armour_does_not_show_in_a_players_summary(game, weapon, armour, blow):
    text = f'ruleset = "{game}"\n[[fighter]]\nname = "Ana"\nplayer = true\n{weapon}\n[[fighter]]\nname = "Bo"\n'
    start = "start @ 3s 1s" if game == "sagatafl" else "start"
    thin, thick = (Fight(f"{text}{armour} = {n}").type(start, blow) for n in (2, 3))
    assert data(thin)["summary"][1]["injury"] > data(thick)["summary"][1]["injury"] > 0
    assert exports(thin, "ana") == exports(thick, "ana")


def test_the_game_master_is_told_which_paragraphs_no_player_reads():
    fight = Fight(DUEL + SNEAK.format(1)).type(
        "start", "mod -1 cramp on=ana", "pass", "feint ana @ 4", "pass", "note x"
    )
    secrets = [told["text"] for one in data(fight)["rounds"] for told in one["log"] if told.get("secret")]
    assert secrets == ["Sneak passes.", "Note: x"]


def test_changing_sides_does_not_open_the_new_sides_old_secrets():
    fight = Fight(DUEL).type("start", "pass", "feint ana @ 4", "set ana side=foes")
    assert "feints at" not in exports(fight, "ana")["text"]


@pytest.mark.parametrize("game", GAMES)
def test_an_export_tells_what_the_log_on_screen_tells(game):
    fight = Fight(samples_of(game)[-1])
    list(play_at_random(fight.table, 5, 40))
    told = [paragraph["text"] for one in data(fight)["rounds"] for paragraph in one["log"]]
    assert " ".join(told) == fight.log().replace("\n", " ")
    player = next(one for one in fight.scene.fighters if one.player)
    rows = data(fight, player.id)["summary"]
    assert all(("hits" in row) == (row["side"] == player.side) for row in rows)


def test_users_text_stays_text_in_markdown_and_html():
    short = "<i>|*x*</i>"
    text = DUEL.replace('"Duel at the ferry"', f"{json.dumps(NASTY)}\ndescription = {json.dumps('1. ' + NASTY)}")
    fight = Fight(text.replace('"Bo"', f'"{short}"\nside = "\\"><b>"'))
    for line in ("start", "announce - [x] <hr>", "announce 2) > ==", "pass", "pass"):
        assert not fight.table.send(GM, line).refusal
    written = exports(fight)
    rendered = Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(written["markdown"]))
    tags = [tag for tag, _ in rendered.tags]
    assert set(tags) == {"h1", "h2", "p", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
    assert tags.count("ul") == 1
    page = Page(written["html"])
    assert not {tag for tag, _ in page.tags} & {"script", "i", "hr"}
    for shown in (rendered.text, page.text):
        assert all(text in shown for text in (NASTY, f"1. {NASTY}", short, '"><b>', "- [x] <hr>", "2) > =="))


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_holds_no_file_name_or_seed(tmp_path, form):
    texts = []
    for name in ("one", "other"):
        (tmp_path / f"{name}.toml").write_text(DUEL.replace("title", "# title"))
        run("run", tmp_path / f"{name}.toml", "--save", tmp_path / f"{name}.save", typed="\n".join(OPENING))
        texts.append(run("export", tmp_path / f"{name}.save", "--format", form).stdout)
    assert texts[0] == texts[1] and "Ana swings at Bo" in texts[0]


def test_a_fight_that_has_not_begun_or_has_nobody_exports():
    for text in (DUEL, 'ruleset = "brawl"'):
        assert "not begun" in exports(Fight(text))["html"]


def test_output_replaces_an_earlier_export_and_keeps_the_game_masters_private(tmp_path):
    save, page = tmp_path / "fight.toml", tmp_path / "fight.html"
    closed(save, *OPENING)
    assert run("export", save, "--as", "an", "-o", page).exit_code == 0
    assert page.read_text(encoding="utf-8").startswith("<!DOCTYPE") and b"as Ana saw it" in page.read_bytes()
    assert run("export", save, "-o", page).exit_code == 0
    assert b"as Ana saw it" not in page.read_bytes() and page.stat().st_mode & 0o777 == 0o600
    assert sorted(tmp_path.iterdir()) == [page, save]


def test_output_never_overwrites_a_fight_under_any_name(tmp_path):
    save = tmp_path / "fight.toml"
    closed(save, *OPENING)
    (tmp_path / "link.md").symlink_to(save)
    (tmp_path / "duel.txt").write_text(DUEL.upper(), encoding="utf-16")
    (tmp_path / "headless.html").write_bytes(save.read_bytes()[300:])
    for target in tmp_path.iterdir():
        before = target.read_bytes()
        result = run("export", save, "-o", target)
        assert result.exit_code == 1 and "will not overwrite" in result.stderr
        assert target.read_bytes() == before


def test_mistakes_are_explained(tmp_path):
    save = tmp_path / "fight.toml"
    closed(save, *OPENING)
    (tmp_path / "duel.toml").write_text(DUEL)
    for words, message in (
        ((save, "--as", "zed"), "No fighter is called 'zed'"),
        ((save, "--as", ""), "No fighter is called ''"),
        ((save, "-o", tmp_path), "is a directory"),
        ((save, "-o", tmp_path / "no" / "x.md"), "cannot be created"),
        ((tmp_path / "duel.toml",), "is not a save"),
    ):
        result = run("export", *words)
        assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr
