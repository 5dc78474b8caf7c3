"""A seeded random user."""

import random
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QCoreApplication, QPoint, QPointF, QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QLineEdit, QPushButton

from gui.controls.speed import STOPS
from gui.export.job import FORMATS
from gui.export.share_dialog import ShareDialog
from gui.panels.catalogue import Kind, entries_of
from resources import bundled
from simulation.core.errand import MANY
from simulation.debugger.recording import Recording
from tests.gui.trackpad import pinch, swipe
from tests.helpers import FIXTURES, on_actions

OPEN_DIALOGS = {
    "open",
    "horizon",
    "paste",
    "save",
    "save_as",
    "save_scenario",
    "save_lesson",
    "save_lesson_as",
    "quit",
    "go_to",
    "name_bookmark",
    "node_menu",
    "export",
    "new_plugin",
    "load_plugin",
    "new_environment",
    "new_function",
    "keys",
    "beginning",
    "manual",
    "glossary",
    "about",
    "recover",
    "mark",
    "share",
}
EVERY_KIND = FIXTURES / "format-2" / "lesson.toml"
GAME_KEYS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Return, Qt.Key.Key_Space, Qt.Key.Key_3, Qt.Key.Key_9)
TYPED = ("0.7", "0.01", "1", "0", "3", "6", "9", "0.2 0.8", "", "nan", "-1", "40", "<b>", "1e-5")


class Monkey:
    def __init__(self, ui, seed):
        self.ui, self.window, self.random = ui, ui.window, random.Random(seed)
        self.weights = {
            self.command: 12,
            self.point: 4,
            self.touch: 1,
            self.save_and_open: 0.1,
            self.edit: 2,
            self.pick: 1,
            self.open: 0.6,
            self.arrange: 1,
            self.experiment: 0.3,
            self.export: 0.2,
            self.write_a_lesson: 1.5,
            self.read_a_lesson: 2,
            self.share: 0.1,
            self.mark: 0.03,
            self.import_table: 0.2,
            self.browse: 0.4,
            self.play_a_game: 0.1,
            self.read_the_manual: 0.1,
        }

    def act(self, times):
        for _ in range(times):
            self.random.choices(list(self.weights), list(self.weights.values()))[0]()
            self.ui.qtbot.wait(self.random.choice((0, 0, 1, 5, 20)))
            if self.window.transport.progress.isVisible() and self.random.random() < 0.5:
                self.window.simulator.cancel()
            assert not self.ui.crashes, self.ui.crashes[0][1]

    def command(self):
        self.window.commands[self.random.choice(sorted(set(self.window.commands.all) - OPEN_DIALOGS))].trigger()

    def point(self):
        bench = self.window.bench
        widget = self.random.choice([bench.stage] * 3 + [bench.timeline, bench.plots.plots[0]])
        start = self._place_in(widget)
        end = self._place_in(widget)
        QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        end = self.random.choice((start, end))
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)

    def _place_in(self, widget):
        """One that is hidden may have no size."""
        assert not (widget.isVisible() and widget.size().isEmpty()), (widget, widget.size(), self.window.size())
        return QPoint(self.random.randrange(widget.width() or 1), self.random.randrange(widget.height() or 1))

    def touch(self):
        stage = self.window.bench.stage
        at = QPointF(self._place_in(stage))
        way = self.random.choice((-1, 1))
        gestures = (pinch(0.05 * way, 12, at), swipe(8 * way, 1, 20, at), swipe(0, 8 * way, 20, at))
        for event in self.random.choice(gestures):
            QCoreApplication.sendEvent(stage, event)

    def save_and_open(self):
        """Now and then it is a file that takes long enough to show its progress."""
        if self.random.random() < 0.3:
            self.window.document.open(Recording(on_actions("hdpa", [self.random.random() for _ in range(3 * MANY)])))
        with TemporaryDirectory() as folder:
            if self.window.document.save_to(Path(folder, "run.toml")):
                self.window.file_menu.open(Path(folder, "run.toml"))

    def _visible(self, kind):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def edit(self):
        if fields := self._visible(QLineEdit):
            self.ui.type_into(self.random.choice(fields), self.random.choice(TYPED))

    def pick(self):
        if boxes := self._visible(QComboBox):
            box = self.random.choice(boxes)
            if choices := [data for at in range(box.count()) if (data := box.itemData(at)) not in (None, "file")]:
                self.ui.choose(box, self.random.choice(choices))

    def open(self):
        self.window.file_menu.open(self.random.choice([*bundled("scenarios"), *bundled("lessons")]))

    def browse(self):
        section = self.random.choice([each for each in self.window.start_page.sections.values() if each.group.line])
        if not section.group.command:
            section.card.click()
            listed = zip(section.entries, entries_of(section.group), strict=True)
            if cards := [card for card, entry in listed if entry.kind is Kind.FILE]:
                self.random.choice(cards).click()

    def play_a_game(self):
        self.window.commands["beginning"].trigger()
        beginning = self.window.beginning
        with patch("gui.beginning.dialog.new_seed", lambda: self.random.randrange(100)):
            for _ in range(self.random.randrange(60)):
                if beginning.dialog:
                    self._move_in(beginning.dialog)
        if beginning.dialog:
            beginning.dialog.reject()

    def _move_in(self, dialog):
        page = dialog.round
        if not page:
            self.random.choice(list(dialog.cards.values())).click()
        elif self.random.random() < 0.25:
            self.random.choice(page.buttons).click()
        elif self.random.random() < 0.5:
            QTest.keyClick(page.view, self.random.choice(GAME_KEYS))
        else:
            QTest.mouseClick(page.view, Qt.MouseButton.LeftButton, pos=QPoint(self.random.randrange(900), 50))
            page.view.repaint()

    def read_the_manual(self):
        self.window.commands[self.random.choice(("manual", "glossary"))].trigger()
        manual = self.window.manual.window
        manual.contents.setCurrentRow(self.random.randrange(manual.contents.count()))
        manual.search.setText(self.random.choice(TYPED))
        self.random.choice((manual.find_next, manual.go_back))()
        manual.close()

    def import_table(self):
        self.window.file_menu.open(self.random.choice(sorted((FIXTURES / "tables").iterdir())))
        preview = self.window.file_menu.tables.preview
        self.ui.wait(lambda: not preview.reader.is_busy)
        if self.random.random() < 0.5:
            menu = self.random.choice(list(preview.picker.menus.values()))
            self.ui.choose(menu, menu.itemData(self.random.randrange(menu.count())))
            self.ui.wait(lambda: not preview.reader.is_busy)
        preview.use.click()
        self.window.file_menu.tables.cancel()

    def write_a_lesson(self):
        editor = self.window.lesson_editor
        if not editor.editing:
            return
        panel = editor.editing.panel
        forms = (panel.run, panel.experiment, panel.question)
        buttons = [button for name, button in panel.buttons.items() if name != "save_lesson"]
        buttons += [button for form in forms for button in form.buttons.values() if button.isVisible()]
        buttons += [box for box in panel.findChildren(QCheckBox) if box.isVisible()]
        self.random.choice(
            [
                *(button.click for button in buttons),
                *(action.trigger for action in panel.add_menu.actions()),
                lambda: panel.tabs.setCurrentIndex(self.random.randrange(3)),
                lambda: panel.pages.setCurrentRow(self.random.randrange(panel.pages.count())),
                lambda: panel.words.fields["text"].insertPlainText(self.random.choice(TYPED)),
                lambda: editor.save_to(Path(self.window.settings.fileName()).with_name("lesson.toml")),
            ]
        )()

    def read_a_lesson(self):
        if not self.window.lesson_mode.lesson:
            if self.random.random() < 0.1:
                self.window.file_menu.open(self.random.choice([EVERY_KIND, *bundled("lessons")]))
            return
        panel = self.window.lesson_mode.panel
        moves = [button.click for button in panel.findChildren(QPushButton) if button.isVisible()]
        moves += [partial(row.slider.setValue, self.random.randrange(100)) for row in panel.sliders.rows]
        moves.append(lambda: self.window.transport.seek(self.ui.frame.goal or 0) if self.ui.frame else None)
        self.random.choice(moves)()

    def share(self):
        """Most hand-outs take seconds, and are cancelled."""

        def fill_in(dialog):
            dialog.what.setCurrentIndex(self.random.randrange(dialog.what.count()))
            dialog.form.fields["variants"].setText(self.random.choice(TYPED))
            dialog.accept()

        path = Path(self.window.settings.fileName()).with_suffix(".html")
        with (
            patch.object(ShareDialog, "exec", fill_in),
            patch("gui.controls.sharing.ask_where_to_save", return_value=path),
            patch("gui.controls.lesson_editor.ask_where_to_save", return_value=None),
        ):
            self.window.commands["share"].trigger()
        for _ in range(self.random.randrange(10)):
            self.command()
            self.ui.qtbot.wait(20)
        self.window.sharing.work.cancel()

    def mark(self):
        marker = self.window.homework_marker
        path = Path(self.window.settings.fileName()).with_name("marks.csv")
        with (
            patch.object(QFileDialog, "getOpenFileName", return_value=(str(EVERY_KIND), "")),
            patch("gui.controls.homework_marker.ask_where_to_save", return_value=path),
        ):
            marker.report = None
            marker.mark(FIXTURES / "answers-1")
            self.ui.qtbot.waitUntil(lambda: not marker.work.is_busy, timeout=60_000)
        if marker.report:
            marker.report.close()

    def experiment(self):
        if page := self.window.page_switch.page:
            page.tab_bar.setCurrentIndex(self.random.randrange(4))
            page.go.click()

    def export(self):
        path = Path(self.window.settings.fileName()).with_suffix(self.random.choice(FORMATS))
        if self.ui.frame and self.ui.frame.now < 10**5:
            self.window.exporter.start(replace(self.window.exporter.present_view(path), size=QSize(480, 300)))

    def arrange(self):
        self.window.resize(self.random.randrange(900, 1700), self.random.randrange(560, 1000))
        self.window.bench.side.setCurrentIndex(self.random.randrange(4))
        self.window.state.set_speed(self.random.choice(STOPS))
        if self.random.random() < 0.3:
            self.window.setup.add_rival()
