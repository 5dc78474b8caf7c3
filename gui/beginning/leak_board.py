"""The pipe, with the answers or the walker's tree above it."""

from collections.abc import Sequence

from gui.beginning.board import YOUR_MOVE, Board, Phase, Showing, across, draw_edges, tree_places
from gui.stage.marks import DOTTED, Box, Meaning, Point
from gui.stage.sheet import LEFT, RIGHT, Label, Sheet
from gui.theme.palette import blend
from simulation.core.tree import ROOT, point_in
from simulation.teaching.games.game import Answer, Turn
from simulation.teaching.games.leak import DEPTH, GRAIN, LENGTH, REACH, LeakGame, metres

UNDER_THE_PIPE = 50
TICKS = 8
COARSE_GRAINS = 5
ARROWS = "Each arrow points the way that the sensor said. The latest is on top."
LEGENDS = {
    Phase.RESULT: "A hollow red arrow was a lie. The band on the pipe is what you dug up.",
    Phase.MACHINE: "The ring is the walker, over its shaded stretch. A hollow arrow is a lie.",
    Phase.SCORES: "Each band is what was dug up.",
}


class LeakBoard(Board):
    game: LeakGame
    first_cursor = 0.5

    def moved(self, cursor: float, way: int, is_fine: bool) -> float:
        grains = 1 if is_fine else COARSE_GRAINS
        return self._question_for(min(max(cursor + way * grains * GRAIN / LENGTH, 0), 1))

    def _question_for(self, share: float) -> float:
        return round(share * LENGTH / GRAIN) * GRAIN / LENGTH

    def _legend(self, phase: Phase) -> str:
        return LEGENDS.get(phase, ARROWS)

    def _draw(self, sheet: Sheet, room: Box, showing: Showing) -> None:
        above = room._replace(bottom=room.bottom - UNDER_THE_PIPE)
        _draw_pipe(sheet, above)
        if showing.phase not in YOUR_MOVE:
            self._draw_leak(sheet, above)
        if showing.phase is Phase.MACHINE:
            self._draw_walker(sheet, above, showing.step)
        elif showing.phase is Phase.SCORES:
            self._draw_both_holes(sheet, above)
        else:
            self._draw_your_turn(sheet, above, showing)

    def _draw_leak(self, sheet: Sheet, room: Box) -> None:
        x = across(room, self.game.target)
        ink = sheet.theme.ink
        sheet.lines(Meaning.TARGET, [(x, room.top, x, room.bottom + 24)], ink, 1, DOTTED)
        tip = room.bottom + 27
        sheet.shapes(Meaning.TARGET, [[(x, tip), (x - 7, tip + 13), (x + 7, tip + 13)]], ink)
        name = Label(Meaning.TARGET, f"the leak, {metres(self.game.target)}", ink, 12, True)
        if self.game.target < 0.5:
            sheet.write(name, x + 12, tip + 8, LEFT)
        else:
            sheet.write(name, x - 12, tip + 8, RIGHT)

    def _draw_your_turn(self, sheet: Sheet, room: Box, showing: Showing) -> None:
        theme = sheet.theme
        answers = self.game.answers
        if showing.cursor is not None:
            x = across(room, showing.cursor)
            verb = "listen" if showing.phase is Phase.ASKING else "dig"
            sheet.lines(Meaning.POINTER, [(x, room.top + 8, x, room.bottom)], theme.weight, 1, DOTTED)
            sheet.disc(Meaning.POINTER, (x, room.bottom), 6, theme.paper, theme.weight, 2)
            sheet.write(Label(Meaning.POINTER, f"{verb} at {metres(showing.cursor)}", theme.weight, 12), x, room.top)
        hole = showing.cursor if showing.phase is Phase.CHOOSING else self.game.choice
        if hole is not None:
            _draw_hole(sheet, room, hole, room.bottom, theme.weight)
        rise = min((room.height - 36) / max(len(answers), 1), 16)
        for index, answer in enumerate(answers):
            is_latest = showing.phase in YOUR_MOVE and index == len(answers) - 1
            place = (across(room, answer.question), room.bottom - 22 - index * rise)
            shown = answer._replace(is_lie=answer.is_lie and showing.phase is Phase.RESULT)
            _draw_answer(sheet, place, shown, theme.active if is_latest else theme.muted)

    def _draw_walker(self, sheet: Sheet, room: Box, step: int) -> None:
        theme = sheet.theme
        places = tree_places(room._replace(top=room.top + 4, bottom=room.bottom - 40), DEPTH)
        move = self.game.moves[step - 1] if step else None
        node = move.node if move else ROOT
        left, right = (across(room, point_in(node, end)) for end in (0, 1))
        sheet.boxes(Meaning.STRETCH, [Box(left, places[node][1], right, room.bottom)], theme.active, 0.1)
        sheet.boxes(Meaning.STRETCH, [Box(left, room.bottom - 4, right, room.bottom + 4)], theme.active)
        draw_edges(sheet, places, list(places)[1:], blend(theme.faint, theme.muted, 0.4), 1)
        if move and move.node != move.origin:
            draw_edges(sheet, places, [max(move.node, move.origin)], theme.active, 3)
        sheet.discs(Meaning.TREE, list(places.values()), 5, theme.paper, theme.muted)
        sheet.disc(Meaning.WALKER, places[node], 10, theme.paper, theme.active, 4)
        sheet.keep_clear(places[node], 12)
        if move:
            deed = "went down" if move.node > move.origin else "climbed" if move.node < move.origin else "stayed"
            sheet.write_near(Label(Meaning.WALKER, deed, theme.ink, 12, True, theme.paper), places[node], 15)
            _draw_answers_on_pipe(sheet, room, move.answers)

    def _draw_both_holes(self, sheet: Sheet, room: Box) -> None:
        game = self.game
        players: Sequence[tuple[str, Turn, str]] = (
            (game.scenario.learner.title, game.machines_turn, sheet.theme.active),
            ("You", game.your_turn, sheet.theme.weight),
        )
        for row, (name, turn, ink) in enumerate(players, 1):
            assert turn.choice is not None
            y = room.bottom - row * min(room.height / 2.4, 36)
            hole = _draw_hole(sheet, room, turn.choice, y, ink)
            label = Label(
                Meaning.WORDS, f"{name} dug at {metres(turn.choice)}", sheet.theme.ink, 12, back=sheet.theme.paper
            )
            if turn.choice < 0.5:
                sheet.write(label, hole.right + 6, y, LEFT)
            else:
                sheet.write(label, hole.left - 6, y, RIGHT)


def _draw_pipe(sheet: Sheet, room: Box) -> None:
    theme = sheet.theme
    y = room.bottom
    sheet.boxes(Meaning.SCALE, [Box(room.left, y - 4, room.right, y + 4)], blend(theme.faint, theme.muted, 0.35))
    for tick in range(TICKS + 1):
        x = across(room, tick / TICKS)
        sheet.lines(Meaning.SCALE, [(x, y + 4, x, y + 9)], theme.muted)
        sheet.write(Label(Meaning.SCALE, metres(tick / TICKS), theme.muted, 11, back=theme.paper), x, y + 18)


def _draw_hole(sheet: Sheet, room: Box, point: float, y: float, ink: str) -> Box:
    hole = Box.around((across(room, point), y), room.width * REACH / LENGTH, 8)
    sheet.boxes(Meaning.STRETCH, [hole], ink, 0.6)
    return hole


def _draw_answers_on_pipe(sheet: Sheet, room: Box, answers: Sequence[Answer]) -> None:
    """On two heights, since a leaf's three would run into each other."""
    for index, answer in enumerate(answers):
        place = (across(room, answer.question), room.bottom - 12 - 12 * (index % 2))
        _draw_answer(sheet, place, answer, sheet.theme.ink)


def _draw_answer(sheet: Sheet, place: Point, answer: Answer, ink: str) -> None:
    x, y = place
    way = 1 if answer.is_yes else -1
    meaning = Meaning.LIE if answer.is_lie else Meaning.ANSWER
    edge = sheet.theme.wrong if answer.is_lie else ink
    sheet.lines(meaning, [(x, y, x + 12 * way, y)], edge, 1.5)
    sheet.disc(meaning, place, 2.5, edge)
    head = [(x + 21 * way, y), (x + 12 * way, y - 4), (x + 12 * way, y + 4)]
    sheet.shapes(meaning, [head], sheet.theme.paper if answer.is_lie else ink, edge)
