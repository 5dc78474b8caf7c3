"""Arguments in; the window or a command out. A command's module is imported only when it is run."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

FILE_HELP = "a path, or the name of a bundled scenario"
OVERVIEW = "Watch learning automata learn. `treewalk [FILE]` opens the window; the commands below need none."


def build_parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(prog="treewalk", description=OVERVIEW)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, module: str, help: str, *, file: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help, description=help)
        added.set_defaults(module=module)
        added.add_argument(
            "--plugin", action="append", default=[], metavar="FILE.py", help="load your own learner or environment"
        )
        if file:
            added.add_argument("file", metavar="FILE", help=FILE_HELP)
            added.add_argument("--seed", type=int, metavar="S", help="in place of the scenario's")
        return added

    window = command("window", "gui.app.launch", "open the window (the default)", file=False)
    window.add_argument("file", metavar="FILE", nargs="?", help=FILE_HELP)

    command("list", "simulation.commands.listing", "learners, environments and bundled scenarios", file=False)

    def add_workers(added: argparse.ArgumentParser) -> None:
        added.add_argument("--workers", type=int, metavar="W", help="default: one for each core")
        added.add_argument("--scheduler", metavar="ADDRESS", help="send the runs to a Dask cluster")

    def experiment(name: str, module: str, help: str, runs: int, writes_runs: bool = True) -> argparse.ArgumentParser:
        added = command(name, f"simulation.commands.{module}", help)
        added.add_argument("--runs", type=int, default=runs, metavar="N", help=f"how many seeds; default: {runs}")
        add_workers(added)
        added.add_argument("--json", action="store_true", help="print one JSON object")
        if writes_runs:
            added.add_argument("-o", "--output", metavar="OUT.csv", help="also write a row for each run")
        return added

    run = experiment("run", "running", "run without a window, and print a summary", 1)
    run.add_argument("--curve", action="store_true", help="also give the mean error, or the regret, over time")

    sweep = experiment("sweep", "sweeping", "compare learners, and vary up to two parameters", 100, writes_runs=False)

    def repeatable(*flags: str, metavar: str, help: str) -> None:
        sweep.add_argument(*flags, action="append", default=[], metavar=metavar, help=f"{help}; may be repeated")

    named = "NAME[:key=value,...]"
    repeatable("--vary", metavar="NAME=VALUES", help="a,b,c or first:last:count[:log]")
    repeatable("--rival", metavar=named, help="one more learner")
    sweep.add_argument("--learner", metavar=named, help="in place of the scenario's first")
    sweep.add_argument("--environment", metavar=named, help="a model in place of the scenario's")
    sweep.add_argument("--queries", type=int, metavar="Q", help="a run's limit, in place of the scenario's")
    sweep.add_argument("--accuracy", type=float, help="first tune each learner's rate to this share of right runs")
    repeatable("--measure", metavar="NAME", help="a column and a plot, in place of the usual ones")
    repeatable("-o", "--output", metavar="OUT", help="table: .md, .tex; figure: .png, .svg, .pdf; every run: .csv")
    repeatable("--table", metavar="OUT.csv", help="the table, as .csv, .md or .tex")
    sweep.add_argument("--hours", type=float, default=12.0, help="refuse a grid that could take longer; default: 12")

    tune = experiment("tune", "tuning", "the fastest learning rate that keeps an accuracy", 600)
    tune.add_argument("--accuracy", type=float, default=1.0, help="the share of runs that must be right; default: 1")
    tune.add_argument("--rate", metavar="NAME", help="which rate, if the learner has several; default: its first")
    tune.add_argument("--start", type=float, metavar="RATE", help="the fastest rate to try")

    exact = command("exact", "simulation.commands.solving", "solve a walker's Markov chain")
    exact.add_argument("--json", action="store_true", help="print one JSON object")

    explain = command(
        "explain", "simulation.commands.explaining", "a run's outlook, and the steps that changed it most"
    )
    explain.add_argument("--json", action="store_true", help="print one JSON object")
    explain.add_argument("--steps", type=int, metavar="N", help="how far to follow the run; default: to its end")
    explain.add_argument("--horizon", type=int, metavar="Q", help="for a run without an end: the queries to look ahead")

    reproduce = command(
        "reproduce", "simulation.commands.reproducing", "the published results, beside ours", file=False
    )
    reproduce.add_argument(
        "name", metavar="NAME", nargs="?", default="all", help="all, paper, thesis, or one such as paper-table-2"
    )
    reproduce.add_argument("-o", "--output", required=True, metavar="DIR", help="the folder for the report")
    reproduce.add_argument("--effort", type=float, default=1.0, help="the share of the usual number of runs")
    add_workers(reproduce)

    mark = command("mark", "simulation.commands.marking", "mark the answer files in a folder", file=False)
    mark.add_argument("lesson", metavar="LESSON", help="the lesson that the homework was made from")
    mark.add_argument("folder", metavar="FOLDER", help="it is searched with its subfolders")
    mark.add_argument("-o", "--output", required=True, metavar="marks.csv", help="marks-questions.csv goes beside it")

    trace = command("trace", "simulation.commands.tracing", "steps A+1 to A+N, one JSON object a line")
    trace.add_argument("--from", dest="after", type=int, default=0, metavar="A")
    trace.add_argument("--steps", type=int, required=True, metavar="N")
    trace.add_argument("-o", "--output", metavar="OUT.csv", help="write a CSV file instead")

    render = command("render", "gui.app.render", "the view at one step, as a picture; needs no display")
    render.add_argument("--step", type=int, metavar="N", help="default: where a recording was saved, else 0")
    render.add_argument("-o", "--output", required=True, metavar="OUT", help=".png, .svg, .pdf, .gif, .mp4 or .csv")
    render.add_argument("--from", dest="after", type=int, default=0, metavar="A", help="where a GIF, MP4 or CSV starts")
    render.add_argument("--speed", type=float, help="steps a second in a GIF or MP4; default: the scenario's")
    render.add_argument("--part", default="view", help="view (the default), tree, or the name of one plot")
    render.add_argument("--size", metavar="WxH", help="default: 1600x900, or 960x540 for a GIF or MP4")
    render.add_argument("--scale", type=float, default=1.0, help="of type and marks; 1.6 suits a slide")
    render.add_argument("--hide-truth", action="store_true")
    render.add_argument("--nodes", choices=("crowd", "time", "limit"), default="crowd", help="on a walker's tree")
    render.add_argument("--theme", choices=("light", "dark"), default="light")

    handout = command("handout", "gui.handout.command", "a lesson, recording or scenario as one web page")
    handout.add_argument("-o", "--output", required=True, metavar="OUT.html")
    handout.add_argument("--variants", type=int, metavar="N", help="write a lesson as homework, in so many versions")
    handout.add_argument("--hide-truth", action="store_true")

    site = command("site", "gui.handout.site", "all bundled lessons as web pages, with an index", file=False)
    site.add_argument("-o", "--output", required=True, metavar="DIR", help="the folder for the pages")
    return parser, list(commands.choices)


def main(words: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if words is None else words)
    parser, commands = build_parser()
    if not words or words[0] not in (*commands, "-h", "--help", "--version"):
        words.insert(0, "window")
    arguments = parser.parse_args(words)
    gc.set_threshold(100_000)  # at its usual pace the collector takes a sixth of the start-up, and finds nothing
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would otherwise refuse Greek letters
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    try:
        return _dispatch(arguments)
    except KeyboardInterrupt:
        print("\nInterrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on its way out
        return 0


def window() -> int:
    """For a shortcut, which has no console."""
    from gui.app.no_console import leave_the_programs_folder, with_errors_in_a_dialog

    if len(sys.argv) == 1:  # or a relative path would lose its meaning
        leave_the_programs_folder()
    return with_errors_in_a_dialog(lambda: main(["window", *sys.argv[1:]]))


def _dispatch(arguments: argparse.Namespace) -> int:
    from simulation import InputError, __version__, load_plugin
    from simulation.commands import interrupts

    if arguments.version:
        print(f"treewalk {__version__}")
        return 0
    try:
        with interrupts.held():
            if arguments.module.startswith("gui.app."):
                importlib.import_module("gui.app.system").prepare(needs_display=arguments.module == "gui.app.launch")
            module = importlib.import_module(arguments.module)
        for path in arguments.plugin:
            load_plugin(path)
        return module.command(arguments) or 0
    except InputError as error:
        print(f"treewalk: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
