"""The theme applied to Qt's own widgets."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from gui.theme.look import font
from gui.theme.palette import Theme, blend

Role = QPalette.ColorRole


def apply_theme(theme: Theme) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if app.property("theme") == theme.name:
        return
    app.setProperty("theme", theme.name)
    app.setStyle("Fusion")
    app.setFont(font(12))
    palette = QPalette(QColor(theme.panel), QColor(theme.panel))
    for roles, name in (
        ((Role.Base, Role.ToolTipBase, Role.HighlightedText), theme.paper),
        ((Role.AlternateBase,), theme.panel),
        ((Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText), theme.ink),
        ((Role.Highlight, Role.Link, Role.Accent), theme.weight),
        ((Role.PlaceholderText,), blend(theme.muted, theme.paper, 0.2)),
    ):
        for role in roles:
            palette.setColor(role, QColor(name))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(blend(theme.muted, theme.panel, 0.45)))
    app.setPalette(palette)
    app.setStyleSheet(_style_sheet(theme))


def _style_sheet(t: Theme) -> str:
    hover = blend(t.panel, t.weight, 0.1)
    chosen = blend(t.panel, t.weight, 0.22)
    news = blend(t.paper, t.weight, 0.13)
    return f"""
        QToolBar {{ border: none; border-bottom: 1px solid {t.faint}; background: {t.panel}; padding: 3px 6px; }}
        QMenuBar, QStatusBar {{ background: {t.panel}; }}
        QStatusBar::item {{ border: none; }}
        QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px 2px; }}
        QToolBarExtension {{ padding: 0; background: {blend(t.faint, t.muted, 0.5)}; }}
        QToolButton:hover, QPushButton:hover {{ background: {hover}; }}
        QToolButton:checked, QToolButton:pressed, QPushButton:pressed {{ background: {chosen}; }}
        QToolButton::menu-indicator {{ image: none; }}
        QPushButton {{ border: 1px solid {t.faint}; border-radius: 5px; padding: 4px 10px; background: {t.paper}; }}
        QPushButton[primary="true"]:enabled {{ background: {t.weight}; border-color: {t.weight}; color: {t.paper}; }}
        QLineEdit, QPlainTextEdit {{
            border: 1px solid {t.faint}; border-radius: 4px; padding: 2px 3px; background: {t.paper};
        }}
        QLineEdit:focus, QPlainTextEdit:focus, QToolButton:focus, QPushButton:focus {{ border-color: {t.weight}; }}
        QLineEdit[wrong="true"], QPlainTextEdit[wrong="true"] {{ border: 2px solid {t.wrong}; }}
        QCheckBox::indicator:unchecked {{ border: 1px solid {t.muted}; border-radius: 2px; background: {t.paper}; }}
        QLabel[role="heading"] {{ color: {t.muted}; font-weight: bold; padding-top: 8px; }}
        QLabel[role="note"] {{ color: {t.muted}; }}
        QLabel[role="error"] {{ color: {t.wrong}; }}
        QSplitter::handle {{ background: {t.faint}; }}
        QScrollArea, QTextBrowser {{ border: none; background: {t.panel}; }}
        QListWidget, QTableWidget {{ border: 1px solid {t.faint}; border-radius: 4px; }}
        QPushButton[role="card"] {{ border-color: transparent; background: transparent; }}
        QPushButton[role="card"]:hover, #page QPushButton[role="game"]:hover {{ background: {hover}; }}
        QPushButton[role="card"]:focus, QPushButton[role="game"]:focus {{ border-color: {t.weight}; }}
        QLabel[role="name"] {{ font-weight: bold; }}
        QLabel[role="link"] {{ color: {t.weight}; }}
        QLabel[role="thumbnail"] {{ border: 1px solid {t.faint}; }}
        QLabel[role="title"] {{ font-size: 19px; font-weight: bold; }}
        QLabel[role="prose"] {{ font-size: 14px; }}
        QLabel[role="status"] {{ font-size: 14px; background: {news}; border-radius: 5px; padding: 4px 10px; }}
        #offer {{ background: {news}; }}
        #page, #page QScrollArea, #page QScrollArea > QWidget > .QWidget, #page QTextBrowser {{
            background: {t.paper};
        }}
        #contents {{ border: none; }}
        #contents::item {{ padding: 5px 4px; }}
        #contents::item:selected {{ background: {chosen}; color: {t.ink}; }}
        #results, #results QTextBrowser {{ background: {t.paper}; }}
        QTabWidget::pane {{ border: none; border-top: 1px solid {t.faint}; }}
        QTabBar::tab {{ padding: 7px 8px; border: none; border-bottom: 2px solid transparent; color: {t.muted}; }}
        QTabBar::tab:selected {{ border-bottom-color: {t.weight}; color: {t.ink}; }}
        QToolTip {{ border: 1px solid {t.faint}; background: {t.paper}; color: {t.ink}; padding: 4px; }}
    """
