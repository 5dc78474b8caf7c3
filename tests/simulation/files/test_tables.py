"""Tables as people lay them out. Each is read rightly, or refused with its cause."""

import tomllib

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation import InputError, Scenario
from simulation.files.tables import AmbiguousTable, cells, read_reward_file, read_reward_text, reading
from tests.helpers import FIXTURES, on_actions

TABLES = FIXTURES / "tables"
ABC = ("A", "B", "C")
NUMPY_PRINT = [0.51182162, 0.9504637, 0.14415961, 0.94864945, 0.31183145, 0.42332645]
NUMPY_PRINT += [0.82770259, 0.40919914, 0.54959369, 0.02755911, 0.75351311, 0.53814331]
READ = {
    "trial-log.csv": ([0.25, 0.75], ("A", "B")),
    "column-per-action.csv": ([0.4, 0.2, 0.6], ("Ad 1", "Ad 2", "Ad 3")),
    "counts.csv": ([0.12, 0.145, 0.098], ABC),
    "counts-and-rate.csv": ([0.12, 0.145, 0.098, 0.09], (*ABC, "D")),
    "rare-successes.csv": ([0.025, 0, 0.02], ABC),
    "two-variants.csv": ([0.12, 0.145], ("A", "B")),
    "thousands.csv": ([0.012, 0.0145, 0.0098], ABC),
    "probability-to-be-best.csv": ([0.12, 0.145, 0.098, 0.105], (*ABC, "D")),
    "chance-to-beat.csv": ([0.12, 0.145, 0.098], ("Control", "B", "C")),
    "penalties.csv": ([0.3, 0.8, 0.5], ()),
    "series.csv": ([0.12, 0.345, 0.5], ABC),
    "series.xlsx": ([0.12, 0.345, 0.5], ()),
    "series-numbered.csv": ([0.12, 0.345, 0.5, 0.07], ()),
    "pct-heading.csv": ([0.0082, 0.0095, 0.0061], ABC),
    "greek-name.csv": ([0.5, 0.96], ("Δ", "a0")),
    "wrapped.txt": ([0.1, 0.2, 0.3, 0.4, 0.5, 0.6], ()),
    "numpy-print.txt": (NUMPY_PRINT, ()),
    "r-table.txt": ([0.12, 0.345, 0.5], ABC),
    "list.json": ([0.12, 0.345, 0.5, 0.07], ()),
}
REWARDS = [0.3934, 0.99, 0.5, 0.02]
NAMES = ("Café", "North wing", "Müller", "=1+1")


def parts_of(found):
    return found.rewards.tolist(), found.names


def offered_rewards(path):
    """What each `columns` line of the refusal gives, in the scenario that the refusal spells out."""
    with pytest.raises(AmbiguousTable) as refusal:
        read_reward_file(path)
    lines = str(refusal.value).splitlines()[2:]
    common = [line for line in lines if not line.startswith("columns")]
    documents = [tomllib.loads("\n".join([*common, line])) for line in lines if line not in common]
    return [Scenario.parse(each, path.parent).problem.rewards[0].tolist() for each in documents]


@given(
    st.lists(st.integers(0, 10_000), min_size=3, max_size=9),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ",")]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    *[st.booleans()] * 7,
)
def test_every_layout_gives_the_same_rewards(parts, marks, newline, across, header, title, index, named, percent, gaps):
    separator, point = marks
    cells = [(f"{part / 100:.2f}%" if percent else f"{part / 10_000:.4f}").replace(".", point) for part in parts]
    names = [f"arm {chr(97 + at)}" for at in range(len(parts))]
    columns = [["no", *map(str, range(1, len(parts) + 1))]] * index + [["name", *names]] * named + [["reward", *cells]]
    columns = [column[not header :] for column in columns]
    lines = [separator.join(row) for row in (columns if across else zip(*columns, strict=True))]
    text = newline.join(["My trial", ""] * title + [lines[0], *[""] * gaps, *lines[1:], *[""] * gaps])
    rewards, found = parts_of(read_reward_text(text, "t"))
    assert (rewards, list(found)) == ([part / 10_000 for part in parts], names * named)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_encoding_gives_the_same_rewards_and_names(tmp_path, encoding):
    rows = "".join(f"{name};{str(reward).replace('.', ',')}\r\n" for name, reward in zip(NAMES, REWARDS, strict=True))
    (tmp_path / "a.csv").write_bytes(f"Größe;Wert\r\n{rows}".encode(encoding))
    rewards, names = parts_of(read_reward_file(tmp_path / "a.csv"))
    assert (rewards, names) == (REWARDS, NAMES)


@pytest.mark.parametrize("across", [False, True])
def test_a_workbook_gives_the_same_rewards(tmp_path, across):
    book, table = openpyxl.Workbook(), [("id", "name", "chance"), *zip(range(1, 5), "wxyz", REWARDS, strict=True)]
    for row in [("Trial",), (), *(zip(*table, strict=True) if across else table)]:
        book.active.append([None, *row])
    book.create_sheet("Notes").append(["nothing here"])
    book.save(tmp_path / "a.XLSX")
    rewards, names = parts_of(read_reward_file(tmp_path / "a.XLSX"))
    assert (rewards, names) == (REWARDS, tuple("wxyz"))


@pytest.mark.parametrize(
    ("text", "rewards"),
    [
        ("0.1 0.9", [0.1, 0.9]),
        ("[0.1, 0.9, 1]", [0.1, 0.9, 1]),
        ("0,1 0,9", [0.1, 0.9]),
        ("0,1, 0,9", [0.1, 0.9]),
        ("1 0", [1, 0]),
        ("0,1", [0, 1]),
        ("1,0\n2,1\n3,0", [0, 1, 0]),
        ("1,0.2\n2,0.7", [0.2, 0.7]),
        ("Rewards\nvalue\n.1\n9e-1", [0.1, 0.9]),
        ("arm,reward (%)\na,10\nb,90", [0.1, 0.9]),
        ("name,trials,reward\na,120,0.1\nb,80,0.9", [0.1, 0.9]),
        ('"a, b","0,1"\n"c","0,9"', [0.1, 0.9]),
        ("North wing 10 %\nSouth wing 90 %", [0.1, 0.9]),
        ("0.1 0.2 0.3\n0.4 0.5", [0.1, 0.2, 0.3, 0.4, 0.5]),
        ("0,5 1,000", [0.5, 1]),
        ("0,5\n1\n0", [0.5, 1, 0]),
        ("0,125 0,5", [0.125, 0.5]),
        ("0,0.2\n1,0.7", [0.2, 0.7]),
        ("A,0\nB,0.5", [0, 0.5]),
        ("A,0\nB,1", [0, 1]),
        ("[1] 0.1 0.2\n[3] 0.3 0.4", [0.1, 0.2, 0.3, 0.4]),
        ("array([0.1, 0.2,\n       0.3, 0.4])", [0.1, 0.2, 0.3, 0.4]),
        ("  arm     p\n0   A  0.25\n1   B  0.50", [0.25, 0.5]),
        ("| arm | p |\n|---|---|\n| A | 0.25 |\n| B | 0.5 |", [0.25, 0.5]),
        ('{"A": 0.25, "B": 0.5}', [0.25, 0.5]),
        ('[{"arm": "A", "n": 4, "wins": 1}, {"arm": "B", "n": 6, "wins": 3}]', [0.25, 0.5]),
        ("Results, March\nYear,2024\n\nname,reward\nA,0.1\nB,0.2", [0.1, 0.2]),
        ("before,reward\n0.1,0.2\n0.3,0.4", [0.2, 0.4]),
        ("arm,p,c\nA,0.1,0.9\nB,0.3,0.7", [0.1, 0.3]),
        ("arm,chance,penalty\nA,0.1,0.9\nB,0.3,0.7", [0.1, 0.3]),
        ("arm,trials,successes,rate\nA,3,1,0.33\nB,4,2,0.5", [1 / 3, 0.5]),
        ("arm,trials,successes,rate\nA,3,1,33.3\nB,4,2,50", [1 / 3, 0.5]),
        ("arm;trials;successes\nA;1.000;120\nB;2.000;500", [0.12, 0.25]),
        ('arm,trials,successes\nA,"12,000","1,200"\nB,800,200', [0.1, 0.25]),
        ("arm trials successes\nA 10 1\nB 10 5", [0.1, 0.5]),
        ("arm,reward\n1,1\n0,0\n0,1\n1,1", [0.5, 1]),
        ("A,no\nB,yes\nA,yes\nB,yes", [0.5, 1]),
        ("arm,penalty\nA,1\nB,0\nA,1\nB,1", [0, 0.5]),
        ("A,B\n1,0\n0,1\n,1\n,1", [0.5, 0.75]),
        ("```csv\nA,0.1\nB,0.9\n```", [0.1, 0.9]),
        ("Reward probabilities\n0,A,0.72\n1,B,0.39", [0.72, 0.39]),
        ("Reward probabilities\n0 0.57\n1 0.76", [0.57, 0.76]),
        ("Reward probabilities\np\n0,41\n1", [0.41, 1]),
        ("Results of 2024\n\n0,31 0,21 0", [0.31, 0.21, 0]),
        ("arm,clicked\nCafé,1\nB,0\nCafe\u0301,0\nB,0", [0, 0.5]),
        ('My trial\n""\n0.1\n0.9', [0.1, 0.9]),
        ("sep=;\n1;0,1\n2;0,9", [0.1, 0.9]),
    ],
)
def test_rewards_as_people_type_them(text, rewards):
    assert read_reward_text(text, "t").rewards.tolist() == rewards


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0.1\n0.2\nabc\n0.3", "row 3: 'abc' is not a number"),
        ("n/a\n0.2\n0.3", "row 1: 'n/a' is not a number"),
        ("reward\noops\n0.2\n0.3", "row 2: 'oops' is not a number"),
        ("1,oops\n2,0.2\n3,0.3", "row 1: 'oops' is not a number"),
        ("a,0.1\nb,\nc,0.3", "row 2: the reward is missing"),
        ("a,\nb,0.2\nc,0.3", "row 1: the reward is missing"),
        ("0.1 0.2 nan 0.3", "column 3: 'nan' is not a number"),
        ("10\n90", "For a percentage, add %"),
        ("before,after\n0.1,0.2\n0.3,0.4\n0.5,0.6", "several ways, from “before” or “after”"),
        ("a,0.1\nb,0.3\nMean,0.2", "row 3: 'Mean' looks like a summary"),
        ("0.1 0.2 0.3\n0.4 0.5 0.6", "several ways"),
        ("0.1\n0.2,0.3\n0.4", "row 2: has more numbers"),
        ("name,reward\nA,0,12\nB,0,5", "row 2: has more numbers"),
        ("name,reward\nA,n/a\nB,n/a\nC,0.1\nD,0.2", "row 2: 'n/a' is not a number"),
        ("name,reward\nA,0.1\nB,0.2\nname,reward\nC,0.3", "row 4: 'reward' is not a number"),
        ("name,reward\nA,0.1\nB,0.3\n,0.2", "row 4: it alone has no name"),
        ("name,reward,other\nA,,0.1\nB,,0.2", "row 2: the reward is missing"),
        ("arm,trials,successes\nA,10,1\nB,10,11", "row 3: 11 is more than the 10 trials"),
        ("arm,trials,successes\nA,10,1\nB,0,0", "row 3: there are no trials"),
        ("arm,trials,successes\nA,10,1\nB,20,3\nYhteensä,30,4", "row 4: it is the sum of the others"),
        ("arm,trials,successes\nA,500.000,1\nB,400.000,3", "'500.000' may mean 500 or 500000"),
        ("arm,clicked\nA,1\nB,0\n,1\nA,0", "row 4: the action's name is missing"),
        ("arm,clicked\nA,1\nB,0\nB,?\nA,0", "row 4: '?' is not 0 or 1"),
        ("A,B\n1,0\n,1\n0,1", "row 3: the outcome is missing"),
        ("1,5%\n2,5%\n3,5%", "may be one number, or an index and a reward"),
        ('0.1\n""\n0.3', "row 2: "),
        ("arm,trials,wins,rate\nA,10,1,#DIV/0!\nB,10,2,0.2", "row 2: '#DIV/0!' is not a number"),
        ("My trial\n\nArm 1,44%\nArm 2,4%", "may be one number, or an index and a reward"),
        ('""\n0.2\n0.3', "row 1: "),
        ("1,000", "needs at least two actions"),
        ("10,000", "needs at least two actions"),
        ("0.5 100.000 0.2", "100.000 is not from 0 to 1"),
        ("action\n1\n2\n3", "gives no rewards"),
        ("", "has no numbers"),
    ],
)
def test_a_bad_cell_or_an_ambiguous_table_is_named(text, words):
    with pytest.raises(InputError) as refusal:
        read_reward_text(text, "t")
    assert words in str(refusal.value)


@given(st.text('01.,;%"\t\n a-', max_size=30))
def test_any_text_is_read_or_refused_cleanly(text):
    try:
        rewards = read_reward_text(text, "t").rewards
    except InputError as refusal:
        assert str(refusal).startswith("t")
    else:
        assert ((rewards >= 0) & (rewards <= 1)).all()


@pytest.mark.parametrize("name", READ)
def test_each_sample_gives_its_rewards_and_names(name):
    found = read_reward_file(TABLES / name)
    assert parts_of(found) == READ[name]
    assert parts_of(read_reward_file(TABLES / name, found.columns)) == READ[name]


@pytest.mark.parametrize(
    ("name", "words"),
    [("grand-total.csv", "row 4: 'Grand Total' looks like a summary"), ("error-cell.xlsx", "row 4: '#N/A' is not")],
)
def test_a_sample_with_a_bad_row_is_refused_with_that_row(name, words):
    with pytest.raises(InputError, match=words):
        read_reward_file(TABLES / name)


@pytest.mark.parametrize("name", ["percent-cells.xlsx", "percent-cells.ods"])
def test_a_workbook_that_hides_its_percent_signs_asks_for_the_scale(name):
    assert offered_rewards(TABLES / name) == [[0.12, 0.345, 0.5], [0.0012, 0.00345, 0.005]]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ('arm,before,"the ""after"""\nA,0.1,0.2\nB,0.3,0.4', [[0.1, 0.3], [0.2, 0.4]]),
        ("0.1,0.2\n0.3,0.4\n0.5,0.6", [[0.1, 0.3, 0.5], [0.2, 0.4, 0.6]]),
        ("arm,trials,successes,rate\nA,10,1,0.3\nB,10,2,0.2", [[0.1, 0.2], [0.3, 0.2]]),
        ("ad,views,clicks,orders\nA,10,5,2\nB,10,4,3", [[0.5, 0.4], [0.2, 0.3]]),
        ("arm,Besucher,Käufe\nA,10,2\nB,20,5", [[0.2, 0.25], [0.8, 0.75]]),
        ("A,40,1\nB,35,0\nC,50,1", [[0.025, 0, 0.02], [0.975, 1, 0.98], [1, 0, 1]]),
        ("arm,trials,reward\nA,40,1\nB,35,0\nC,50,1", [[0.025, 0, 0.02], [1, 0, 1]]),
        ("action,c\n1,0.7\n2,0.2", [[0.7, 0.2], [0.3, 0.8]]),
        ("arm,error rate\nA,0.7\nB,0.2", [[0.7, 0.2], [0.3, 0.8]]),
        ("Penalty probabilities\n\narm,p\nA,0.7\nB,0.2", [[0.7, 0.2], [0.3, 0.8]]),
        ("learning rate,accuracy\n0.1,0.7\n0.01,0.8", [[0.1, 0.01], [0.7, 0.8]]),
        ("arm,chance to be best\nA,0.1\nB,0.9", [[0.1, 0.9]]),
        ("arm,rate\nA,12\nB,14.5", [[0.12, 0.145]]),
        ("variant,rate\nA,0.1\nB,0.2\nA,0.3\nB,0.4", [[0.1, 0.2, 0.3, 0.4]]),
        ("arm,trials,wins\nA,10,2\nB,10,5\nA,30,8", [[0.25, 0.5], [0.2, 0.5, 8 / 30]]),
        ("colour,device,clicked\nred,pc,1\nblue,pc,0\nred,tv,1\nblue,tv,1", [[0.5, 1], [0.5, 1]]),
        ("arm,beta\nA,1\nB,0\nA,1\nB,1", [[1, 0.5], [0, 0.5]]),
    ],
)
def test_an_ambiguous_table_offers_lines_that_settle_it(tmp_path, text, offered):
    (tmp_path / "a.csv").write_text(text, "utf-8")
    assert offered_rewards(tmp_path / "a.csv") == offered


@given(
    st.lists(
        st.tuples(st.integers(0, 5), st.integers(0, 5)).filter(lambda pair: sum(pair) > 2), min_size=2, max_size=4
    ),
    st.sampled_from(["counts", "log", "columns"]),
    st.sampled_from(",;\t"),
    st.booleans(),
    st.randoms(use_true_random=False),
)
def test_the_same_trials_give_the_same_rewards_in_every_shape(results, shape, separator, across, random):
    names = ["Ad 1", "Ad 2", "Ad 3", "Ad 4"][: len(results)]
    outcomes = {name: [1] * won + [0] * lost for name, (won, lost) in zip(names, results, strict=True)}
    if shape == "counts":
        rows = [("arm", "trials", "successes"), *((name, len(each), sum(each)) for name, each in outcomes.items())]
    elif shape == "log":
        trials = [(name, result) for name, each in outcomes.items() for result in each]
        random.shuffle(trials)
        rows = [("visitor", "group", "clicked"), *((at, *trial) for at, trial in enumerate(trials, 1))]
    else:
        rows = [names, *([each[at] if at < len(each) else "" for each in outcomes.values()] for at in range(10))]
    text = "\n".join(separator.join(map(str, row)) for row in (zip(*rows, strict=True) if across else rows))
    try:
        found = read_reward_text(text, "t")
    except InputError as refusal:
        assert "the sum of the others" in str(refusal) or (across and shape == "columns")
    else:
        assert parts_of(found) == ([won / (won + lost) for won, lost in results], tuple(names))


def test_a_log_may_have_more_rows_than_there_can_be_actions(monkeypatch):
    monkeypatch.setattr(reading, "MAX_ACTIONS", 4)
    log = "arm,reward\n" + "A,0\n" * 300 + "A,1\n" * 100 + "B,1\n"
    assert parts_of(read_reward_text(log, "t")) == ([0.25, 1], ("A", "B"))
    with pytest.raises(InputError, match="has 5 actions, but there can be at most 4"):
        read_reward_text("0.5\n" * 5, "t")


def test_too_many_rows_are_refused_before_they_are_parsed():
    with pytest.raises(InputError, match="5,000,001 rows, but a table can have at most 5,000,000"):
        read_reward_text("x\n" * (cells.MAX_ROWS + 1), "t")


def with_columns(name, /, **columns):
    return on_actions("hdpa", {"rewards": str(TABLES / name), "columns": columns})


def test_a_saved_scenario_holds_the_numbers_and_not_the_columns():
    saved = with_columns("probability-to-be-best.csv", reward="probability to be best").as_document()["environment"]
    assert saved == {"kind": "actions", "rewards": [0.04, 0.94, 0.01, 0.01], "names": [*ABC, "D"]}


@pytest.mark.parametrize(
    ("name", "columns", "rewards"),
    [
        ("trial-log.csv", {"reward": "clicked"}, [0.25, 0.75]),
        ("trial-log.csv", {"name": "group"}, [0.25, 0.75]),
        ("trial-log.csv", {"penalty": "clicked"}, [0.75, 0.25]),
        ("counts.csv", {"trials": 2, "successes": 3}, [0.12, 0.145, 0.098]),
        ("pct-heading.csv", {"percent": False}, [0.82, 0.95, 0.61]),
        ("column-per-action.csv", {"reward": ["Ad 3", "Ad 1"]}, [0.6, 0.4]),
    ],
)
def test_columns_need_name_only_what_is_open(name, columns, rewards):
    assert with_columns(name, **columns).problem.rewards.tolist() == [rewards]


def test_columns_may_name_rows(tmp_path):
    (tmp_path / "a.csv").write_text("arm,A,B,C\nbefore,0.1,0.2,0.3\nafter,0.4,0.5,0.6")
    assert parts_of(read_reward_file(tmp_path / "a.csv", {"reward": "after"})) == ([0.4, 0.5, 0.6], ABC)


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"reward": "rate"}, 'Choose from: "variant", "visitors", "conversions"'),
        ({"rewards": "visitors"}, "Did you mean 'reward'"),
        ({"reward": 2, "trials": 3}, "takes one of"),
        ({"trials": 2, "successes": 2}, "chosen twice"),
        ({"trials": 3, "successes": 2}, "row 2: 1,000 is more than the 120 trials"),
        ({"trials": 1}, "need two of"),
        ({"percent": "yes"}, "true or false"),
    ],
)
def test_bad_columns_are_refused_with_the_cause(columns, words):
    with pytest.raises(InputError, match=words):
        with_columns("counts.csv", **columns)


def test_columns_without_a_file_are_refused():
    with pytest.raises(InputError, match="only for rewards that come from a file"):
        on_actions("hdpa", {"rewards": "E1", "columns": {"reward": 1}})


@pytest.mark.parametrize(
    "text",
    [
        "arm,fails\nA,0.1\nB,0.3",
        "machine,trials,failures\nA,100,10\nB,100,30",
        "arm,successes,failures\nA,90,10\nB,7,3",
        "arm,trials,successes,failures\nA,100,90,10\nB,10,7,3",
    ],
)
def test_failures_count_against_an_action(text):
    assert read_reward_text(text, "t").rewards.tolist() == [0.9, 0.7]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("drug,patients,deaths\nA,100,10\nB,100,30", 'failures = "deaths"'),
        ("arm,wins,losses\nA,9,1\nB,7,3", 'successes = "wins", failures = "losses"'),
        ("variant,visitors,didn't click\nA,100,10\nB,100,30", "failures = "),
        ("drug,relapsed\nA,0\nB,1\nA,1\nB,1", 'penalty = "relapsed"'),
        ("id,treated,healed\n1,0,0\n2,1,1\n3,0,1\n4,1,1", 'name = "treated", reward = "healed"'),
        ("city,0\nOslo,0.1\nBergen,0.3", "row 1: the 0 may be a heading or a reward"),
        ("A,Y\n0,0\n1,1\n0,1\n1,1", "several ways"),
        ("Click rates in %\n\nvariant,rate\nA,0.3\nB,0.5", "percent = true"),
        ("variant,visitors,conversions\nBoth,300,60\nA,100,10\nB,200,50", "row 2: it is the sum"),
        ("variant,rate\nA,0.1\nB,0.3\nAll variants,0.2", "looks like a summary"),
    ],
)
def test_what_could_mean_the_opposite_is_asked_about(text, words):
    with pytest.raises(InputError) as refusal:
        read_reward_text(text, "t")
    assert words in str(refusal.value)


def test_named_columns_keep_a_row_that_happens_to_be_a_sum(tmp_path):
    (tmp_path / "a.csv").write_text("arm,n,wins\nA,100,10\nB,100,10\nC,200,20")
    assert len(read_reward_file(tmp_path / "a.csv", {"trials": "n", "successes": "wins"}).rewards) == 3


def test_typed_actions_that_share_a_name_stay_apart():
    reading = read_reward_text("name;reward\na;1\na;0\nb;1", "t", ("a", "a", "b"))
    assert (reading.rewards.tolist(), reading.names) == ([1, 0, 1], ("a", "a", "b"))
