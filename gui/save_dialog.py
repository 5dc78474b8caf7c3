"""Asks where to save a file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def ask_where_to_save(parent: QWidget, title: str, suggestion: str, filters: str) -> Path | None:
    """A name without an extension gets that of the chosen filter, before any question about overwriting."""
    dialog = QFileDialog(parent, title, suggestion, filters, acceptMode=QFileDialog.AcceptMode.AcceptSave)

    def follow(chosen: str) -> None:
        dialog.setDefaultSuffix(chosen.partition("*.")[2].rstrip(")"))

    dialog.filterSelected.connect(follow)
    follow(dialog.selectedNameFilter())
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
