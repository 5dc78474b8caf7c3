"""Exports from the window. They replay the run on their own, a slice at a time, so the window stays alive.

What draws and writes them is imported on first use, so that the window starts sooner.
"""

import copy
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QImage

from gui import widgets
from gui.controls.commands import Commands
from gui.controls.document import Document
from gui.controls.lesson_mode import LessonMode
from gui.controls.page_switch import PageSwitch
from gui.controls.sliced_work import SlicedWork
from gui.export.on_stage import CalloutRule, OnStage
from gui.panels.workbench import Workbench
from gui.state.modes import Mode
from gui.state.view_state import FrontPage, ViewState
from gui.thread.compiler import FOR_PICTURES
from gui.widgets.banner import NEWS, TROUBLE
from gui.widgets.failures import explain
from gui.widgets.file_dialogs import ask_where_to_save
from simulation.debugger.snapshot import Frame
from simulation.scenario import pairings_of

if TYPE_CHECKING:
    from gui.experiments.page import ExperimentsPage
    from gui.export.job import ExportJob

CLIPBOARD_DENSITY = 2


class Exporter(QObject):
    def __init__(
        self,
        state: ViewState,
        commands: Commands,
        document: Document,
        *,
        bench: Workbench,
        page_switch: PageSwitch,
        lesson_mode: LessonMode,
    ) -> None:
        super().__init__(bench)
        self.state = state
        self.document = document
        self._page_switch = page_switch
        self._lesson_mode = lesson_mode
        self.bench = bench
        self.work = SlicedWork(bench, bench.banner, "Exporting…", "Not exported.", *FOR_PICTURES)
        self._warning_on_opening = ""
        """An export replays the run on screen faithfully, so it would not notice that this is not the saved one."""
        document.simulator.opening.connect(lambda: self._note_warning(""))
        document.simulator.warned.connect(self._note_warning)
        commands.separate("File")
        commands.add("File", "export", "Export…", self.ask, "Ctrl+E")
        commands.add("File", "copy", "Copy the view", lambda: self.copy("view"), "Ctrl+C")
        self._copy_menu = commands.menus["File"].addMenu("Copy a part")
        self._copy_menu.aboutToShow.connect(self._fill_copy_menu)
        commands.menus["File"].aboutToShow.connect(lambda: self._copy_menu.setEnabled(not self._other_page()))

    @property
    def is_busy(self) -> bool:
        return self.work.is_busy

    def _note_warning(self, warning: str) -> None:
        self._warning_on_opening = warning

    def present_view(self, path: Path = Path(), part: str = "view") -> "ExportJob":
        from gui.export.job import ExportJob

        return ExportJob(
            recording=self.document.recording,
            path=path,
            part=part,
            size=QSize(1280, 720),
            look=self.bench.stage.look,
            speed=self.state.speed,
            on_stage=self._on_stage(),
            hides_truth=self.state.hides_truth,
            nodes=self.state.nodes,
            whole_run=self.bench.plots.whole_run,
        )

    def _on_stage(self) -> OnStage:
        """The words that stand with the tree are a lesson's, or else those of Present."""
        stage = self.bench.stage
        shows_lesson = self.state.is_in(Mode.LESSON)
        return OnStage(
            map=copy.deepcopy(stage.map),
            pointers=stage.pointers(),
            callout_at=self._callout_rule(),
            caption=self._lesson_mode.caption,
            narrates=self.bench.caption.isVisible() and not shows_lesson,
            ghost=self.document.ghost,
        )

    def _callout_rule(self) -> CalloutRule:
        """A lesson's callout is for its page's event, wherever the window stands. Predict's is for this moment."""
        here = self.state.frame
        if not here:
            return lambda frame: None
        if self._lesson_mode.lesson and self.state.pointing_mode is Mode.LESSON:
            return self._lesson_mode.run.callout_rule()
        callout = self.state.callout
        return lambda frame: callout if frame.now == here.now else None

    def _other_page(self) -> "ExperimentsPage | None":
        """The page that is in front of the run, if one is. Export and Copy are then about that page."""
        return self._page_switch.page if self.state.front_page is FrontPage.EXPERIMENTS else None

    def ask(self) -> None:
        from gui.export.dialog import FORMAT_NAMES, ExportDialog

        if page := self._other_page():
            page.ask_export()
            return
        self.document.simulator.play(0)
        if not self.state.frame or self.is_busy:
            return
        dialog = ExportDialog(self.bench, self.present_view())
        if dialog.exec():
            job = dialog.job
            suffix = dialog.job.path.suffix
            if path := ask_where_to_save(self.bench, "Export", str(job.path), f"{FORMAT_NAMES[suffix]} (*{suffix})"):
                self.start(replace(job, path=path))
        dialog.deleteLater()

    def start(self, job: "ExportJob") -> None:
        announce = partial(self._announce, job.path, self._warning_on_opening)
        self.work.start(job.run(), announce, pairings_of([job.recording.scenario]))

    def cancel(self) -> None:
        self.work.cancel()

    def _announce(self, path: Path, earlier_warning: str, warning: str) -> None:
        warning = warning or earlier_warning
        self.bench.banner.announce(f"Exported {path.name}.", warning, tone=TROUBLE if warning else NEWS)

    def copy(self, part: str) -> None:
        from gui.export.clipboard import copy_picture

        if page := self._other_page():
            page.copy()
            return
        if not self.state.frame:
            return
        try:
            picture = self._picture(self.state.frame, part)
            remark = copy_picture(self.bench, picture, self.document.recording.as_document())
        except CancelledError:
            return
        except Exception as error:
            self.bench.banner.complain("Not copied.", explain(error))
        else:
            self.bench.banner.announce("Copied to the clipboard.", f"{self._warning_on_opening} {remark}".strip())

    def _picture(self, frame: Frame, part: str) -> QImage:
        """Made from the frame on screen, so that it is on the clipboard at once."""
        from gui.export.stills import to_image

        stage = self.bench.stage
        sizes = {"view": stage.size() + QSize(0, round(stage.height() * 0.4)), "tree": stage.size()}
        job = replace(self.present_view(part=part), size=sizes.get(part, QSize(720, 405)))
        with job.figure() as figure:
            return to_image(figure, frame, density=CLIPBOARD_DENSITY)

    def _fill_copy_menu(self) -> None:
        from gui.export.dialog import part_names

        self._copy_menu.clear()
        for part, name in list(part_names(self.present_view()).items())[1:]:
            widgets.add_item(self._copy_menu, name, self.copy, part)
