"""A child process that does one job for the window, and always says how it ended."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

from simulation.engine.cache import environment_for_child
from simulation.plugins.loading import PROJECT


class ChildProcess(QObject):
    ended = Signal(bool, str)
    """Whether it went well, and what it wrote to standard error or why it could not start."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process = QProcess(self)
        self._process.setWorkingDirectory(str(PROJECT))
        self._process.setStandardInputFile(QProcess.nullDevice())
        self._process.setStandardOutputFile(QProcess.nullDevice())
        self._process.finished.connect(self._finished)
        self._process.errorOccurred.connect(self._failed)
        self._is_awaited = False

    def start(self, command: Sequence[str]) -> None:
        self.stop()
        environment = QProcessEnvironment()
        for name, value in environment_for_child().items():
            environment.insert(name, value)
        self._process.setProcessEnvironment(environment)
        self._is_awaited = True
        self._process.start(command[0], command[1:])

    def stop(self) -> None:
        """Without a word from `ended`."""
        self._is_awaited = False
        self._process.kill()
        self._process.waitForFinished()

    def _finished(self, code: int, status: QProcess.ExitStatus) -> None:
        errors = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
        self._end(code == 0 and status == QProcess.ExitStatus.NormalExit, errors)

    def _failed(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:  # the one error that `finished` does not follow
            self._end(False, f"Cannot start {self._process.program()}: {self._process.errorString()}.")

    def _end(self, went_well: bool, errors: str) -> None:
        if self._is_awaited:
            self._is_awaited = False
            self.ended.emit(went_well, errors)
