"""The window. It draws frames that a simulation thread sends it, and sends commands back."""

import os

os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # pyqtgraph would prefer PyQt6 if both were installed
