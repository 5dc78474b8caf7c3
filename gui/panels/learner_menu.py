"""The menu of learners: grouped by family, each with a line on what it is good for."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gui.theme.look import font
from gui.widgets import WIDEST_LIST
from simulation.learners import LEARNERS

SUMMARY = Qt.ItemDataRole.AccessibleDescriptionRole
Index = QModelIndex | QPersistentModelIndex


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(200, 38 if index.data(SUMMARY) else 24)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette = option.palette
        box = option.rect.adjusted(8, 3, 0, -3)
        summary = index.data(SUMMARY)
        if not summary:  # a family's heading
            paper = palette.alternateBase()
            ink = palette.placeholderText()
        elif option.state & QStyle.StateFlag.State_Selected:
            paper = palette.highlight()
            ink = palette.highlightedText()
        else:
            paper = palette.base()
            ink = palette.text()
        painter.fillRect(option.rect, paper)
        painter.setPen(ink.color())
        painter.setFont(font(12 if summary else 11, True))
        painter.drawText(box, Qt.AlignmentFlag.AlignTop, index.data())
        painter.setFont(font(11))
        painter.drawText(box, Qt.AlignmentFlag.AlignBottom, summary or "")


def fill_with_learners(menu: QComboBox, problem: str) -> None:
    model = QStandardItemModel(menu)
    fitting = [learner for learner in LEARNERS.values() if learner.problem == problem]
    for family in dict.fromkeys(learner.family for learner in fitting):
        heading = QStandardItem(family)
        heading.setEnabled(False)
        model.appendRow(heading)
        for learner in (learner for learner in fitting if learner.family == family):
            item = QStandardItem(learner.title)
            item.setData(learner.name, Qt.ItemDataRole.UserRole)
            item.setData(learner.summary or " ", SUMMARY)
            model.appendRow(item)
    menu.setModel(model)
    if not isinstance(menu.itemDelegate(), _TwoLines):
        menu.setItemDelegate(_TwoLines(menu))
    widest = max(QFontMetrics(font(11)).horizontalAdvance(learner.summary) for learner in fitting)
    menu.view().setMinimumWidth(min(widest + 24, WIDEST_LIST))
