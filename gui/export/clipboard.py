"""A picture onto the clipboard, with the scenario that it was made from."""

from functools import partial

import tomli_w
from platformdirs import user_data_path
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from gui.widgets.waiting import wait_for
from simulation.core.errand import Errand
from simulation.core.parameters import Values
from simulation.files.provenance import FILE_KEY, provenance_of


def copy_picture(parent: QWidget, image: QImage, document: Values) -> str:
    """Returns a remark for the user, or ''. The clipboard has no folder, so a long scenario goes to the user's data."""
    folder = user_data_path("treewalk", appauthor=False) / "copied"
    remark = ""
    with provenance_of(folder / "picture") as provenance:
        source = wait_for(Errand(partial(provenance.embed, document)), parent, "Copying…", writes=True)
        if FILE_KEY in source:
            source[FILE_KEY] = str(folder / source[FILE_KEY])
            remark = f"Its scenario is too long to go with it, and is in {source[FILE_KEY]}."
        image.setText("Description", tomli_w.dumps(source))
        QGuiApplication.clipboard().setImage(image)
    return remark
