"""The eight channels, with each one's tries, and HDPA's tree above them."""

from collections.abc import Sequence

from gui.beginning.board import YOUR_MOVE, Board, Phase, Showing, across, draw_edges, tree_places
from gui.stage.marks import DASHED, Box, Meaning
from gui.stage.sheet import Label, Sheet
from gui.theme.palette import blend
from simulation.core.tree import level, path_to
from simulation.teaching.games.channels import CHANCES, ChannelGame
from simulation.teaching.games.game import Answer

COUNT = len(CHANCES)
LINE = 17
IN_A_ROW = 5
TREE_SHARE = 0.45
TRIES = "A green disc arrived, and a red ring was lost."
LEGENDS = {
    Phase.MACHINE: "A thick edge is taken often. Dashes mark the latest try. Discs are rewards.",
    Phase.SCORES: "Each bar is the true chance that a message arrives.",
}


class ChannelBoard(Board):
    game: ChannelGame
    first_cursor = 0
    has_numbered_places = True

    def moved(self, cursor: float, way: int, is_fine: bool) -> float:
        return int(cursor + way) % COUNT

    def _question_for(self, share: float) -> float:
        return min(int(share * COUNT), COUNT - 1)

    def _legend(self, phase: Phase) -> str:
        return LEGENDS.get(phase, TRIES)

    def _draw(self, sheet: Sheet, room: Box, showing: Showing) -> None:
        answers: Sequence[Answer] = self.game.answers
        if showing.phase is Phase.MACHINE:
            answers = self.game.machines_turn.answers[: showing.step]
            split = room.top + TREE_SHARE * room.height
            self._draw_tree(sheet, room._replace(bottom=split), showing.step)
            room = room._replace(top=split + 12)
        for action in range(COUNT):
            column = Box(
                across(room, action / COUNT) + 3, room.top, across(room, (action + 1) / COUNT) - 3, room.bottom
            )
            if showing.phase is Phase.SCORES:
                self._draw_chance(sheet, column, action)
            else:
                self._draw_channel(sheet, column, action, answers, showing)

    def _draw_channel(self, sheet: Sheet, box: Box, action: int, answers: Sequence[Answer], showing: Showing) -> None:
        theme = sheet.theme
        is_lit = action == showing.cursor or (showing.phase is Phase.RESULT and action == self.game.choice)
        sheet.boxes(Meaning.SCALE, [box], blend(theme.panel, theme.weight, 0.18) if is_lit else theme.panel)
        tries = [answer.is_yes for answer in answers if answer.question == action]
        lines = [_name(sheet, box, action), Label(Meaning.ESTIMATE, f"{sum(tries)} of {len(tries)}", theme.muted, 12)]
        if showing.phase not in YOUR_MOVE:
            is_best = action == self.game.best
            lines.append(Label(Meaning.TRUE_REWARD, f"true {self.game.chances[action]:.0%}", theme.ink, 12, is_best))
        for row, label in enumerate(lines):
            sheet.write(label, box.centre[0], box.top + 13 + row * LINE)
        is_latest = bool(answers) and answers[-1].question == action and showing.phase is not Phase.RESULT
        _draw_tries(sheet, box._replace(top=box.top + 10 + len(lines) * LINE), tries, is_latest)

    def _draw_tree(self, sheet: Sheet, room: Box, step: int) -> None:
        theme = sheet.theme
        places = tree_places(room, level(COUNT))
        move = self.game.moves[step - 1] if step else None
        for node in list(places)[1:]:
            weight = float(move.weights[node]) if move else 0.5 ** level(node)
            draw_edges(sheet, places, [node], theme.weight if weight else theme.faint, 1 + 10 * weight)
        if move:
            path = path_to(COUNT + int(move.answers[0].question))
            beside = [(places[node][0], places[node][1] - 7) for node in path]
            sheet.stroke(Meaning.SAMPLED, beside, theme.active, 2.5, DASHED)
        sheet.discs(Meaning.TREE, list(places.values()), 7, theme.paper, theme.weight)

    def _draw_chance(self, sheet: Sheet, box: Box, action: int) -> None:
        game = self.game
        theme = sheet.theme
        x = box.centre[0]
        foot = box.bottom - 2 * LINE - 4
        top = foot - game.chances[action] * (foot - box.top - 4)
        sheet.boxes(
            Meaning.TRUE_REWARD, [Box(x - 16, top, x + 16, foot)], theme.ink if action == game.best else theme.faint
        )
        sheet.write(Label(Meaning.TRUE_REWARD, f"{game.chances[action]:.0%}", theme.ink, 12), x, top - 9)
        sheet.write(_name(sheet, box, action)._replace(bold=False), x, foot + 11)
        players = {"You": game.your_turn, game.scenario.learner.title: game.machines_turn}
        if names := [name for name, turn in players.items() if turn.choice == action]:
            sheet.write(Label(Meaning.WORDS, f"▲ {', '.join(names)}", theme.weight, 12, True), x, foot + 11 + LINE)


def _name(sheet: Sheet, box: Box, action: int) -> Label:
    name = f"Channel {action + 1}"
    fits = sheet.width_of(name, 12, True) < box.width - 4
    return Label(Meaning.WORDS, name if fits else str(action + 1), sheet.theme.ink, 12, True)


def _draw_tries(sheet: Sheet, box: Box, tries: Sequence[bool], marks_last: bool) -> None:
    theme = sheet.theme
    in_a_row = IN_A_ROW
    while (pitch := min((box.width - 8) / in_a_row, 20)) * -(-len(tries) // in_a_row) > max(box.height - 2, 1):
        in_a_row += 1
    for index, has_arrived in enumerate(tries):
        row, place = divmod(index, in_a_row)
        centre = (box.centre[0] + (place - (in_a_row - 1) / 2) * pitch, box.top + (row + 0.5) * pitch)
        if marks_last and index == len(tries) - 1:
            sheet.disc(Meaning.SAMPLED, centre, 0.55 * pitch, blend(theme.paper, theme.active, 0.55))
        if has_arrived:
            sheet.disc(Meaning.REWARD, centre, 0.36 * pitch, theme.pursuit)
        else:
            sheet.disc(Meaning.PENALTY, centre, 0.3 * pitch, theme.paper, theme.wrong, 1.5)
