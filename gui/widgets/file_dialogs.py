"""Asks which file to open, or where to save one. Each dialog starts in the folder that was last used."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gui import widgets

Button = QMessageBox.StandardButton
_last_folder = Path()


def _remember(path: Path) -> Path:
    global _last_folder
    _last_folder = path.parent
    return path


def ask_what_to_open(parent: QWidget, title: str, filters: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_last_folder), filters)
    return _remember(Path(name)) if name else None


def ask_where_to_save(parent: QWidget, title: str, suggestion: str, filters: str) -> Path | None:
    """The name gets the extension of the chosen filter, before any question about overwriting."""
    suggested = str(_last_folder / suggestion)
    dialog = QFileDialog(parent, title, suggested, filters, acceptMode=QFileDialog.AcceptMode.AcceptSave)
    # Qt takes the ".8" of "hssl p0.8" for an extension, and would ask about that name instead of the final one.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    try:
        while dialog.exec():
            path = _with_extension(Path(dialog.selectedFiles()[0]), dialog.selectedNameFilter())
            if not path.exists() or may_replace(parent, title, path):
                return _remember(path)
        return None
    finally:
        dialog.deleteLater()


def _with_extension(path: Path, name_filter: str) -> Path:
    """The filter is such as "PNG picture (*.png)". That of all files has no extension to add."""
    extension = name_filter.partition("(*")[2].removesuffix(")")
    if path.name.lower().endswith(extension):
        return path
    return path.with_name(path.name.removesuffix(".") + extension)


def may_replace(parent: QWidget, title: str, path: Path) -> bool:
    question = widgets.plain_tip(f"{path.name} already exists. Replace it?")
    return QMessageBox.question(parent, title, question, Button.Yes | Button.No, Button.No) == Button.Yes
