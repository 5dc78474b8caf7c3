"""A small picture of what an export will write. It replays the run on its own, a slice at a time."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QFrame, QLabel

from gui.export.job import ExportJob
from gui.export.stills import to_image
from gui.thread.compiler import FOR_PICTURES, Compiler
from gui.widgets.failures import explain
from simulation.core.work import Work
from simulation.debugger.frame_maker import FrameMaker
from simulation.scenario import pairings_of

SIZE = QSize(512, 288)


class Preview(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setFixedSize(SIZE + QSize(2, 2) * self.frameWidth())
        self.image: QImage | None = None
        """At the export's own size; None while there is none to show."""
        self._work: Work[QImage] | None = None
        self._replayed: tuple[int | None, FrameMaker] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._continue)
        self._compiler = Compiler(self, *FOR_PICTURES)
        self._compiler.failed.connect(lambda message, details: self.show_words(message))

    def show_job(self, job: ExportJob) -> None:
        """Of a film, the last picture. All jobs must be of one recording."""
        self.stop()
        self.image = None
        self._work = self._draw(job)
        self.setText("Compiling, the first time only…")
        self._compiler.prepare(pairings_of([job.recording.scenario]), self._begin)

    def _begin(self) -> None:
        self.clear()
        self._timer.start()

    def show_words(self, text: str) -> None:
        self.stop()
        self.image = None
        self.setText(text)

    def stop(self) -> None:
        self._compiler.stop()
        self._timer.stop()
        if self._work:
            self._work.close()
        self._work = None

    def _draw(self, job: ExportJob) -> Work[QImage]:
        with job.figure() as figure:
            if not self._replayed or self._replayed[0] != job.step:
                session, _ = yield from job.recording.session_at(job.step)
                self._replayed = (job.step, FrameMaker(session, waits=False))
            frame = yield from figure.take_in_slices(self._replayed[1])
            return to_image(figure, frame)

    def _continue(self) -> None:
        assert self._work
        try:
            self.setText(f"Replaying the run: {next(self._work):.0%}")
        except StopIteration as done:
            self.stop()
            self._show_picture(done.value)
        except Exception as error:
            self.show_words(explain(error))

    def _show_picture(self, picture: QImage) -> None:
        self.image = picture
        density = self.devicePixelRatioF()
        small = picture.scaled(
            SIZE * density, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        small.setDevicePixelRatio(density)
        self.setPixmap(QPixmap.fromImage(small))
