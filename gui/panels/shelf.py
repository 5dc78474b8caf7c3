"""What lies under the stage: a notice, the sliders and the plots. They share its height, so the tree holds still."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import widgets
from gui.panels.sliders import Sliders
from gui.plots.plot_row import PlotRow
from gui.widgets.banner import Banner

LEAST_HEIGHT = 110
LEFT_BY_A_NOTICE = 72


class Shelf(QWidget):
    def __init__(self, banner: Banner, sliders: Sliders, plots: PlotRow) -> None:
        super().__init__()
        self._banner = banner
        self._plots = plots
        self._slider_area = widgets.scrolling(sliders)
        self._slider_area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        row = widgets.row(self._slider_area, plots, spacing=0)
        row.setStretch(0, 2)
        row.setStretch(1, 3)
        self._layout = widgets.column(banner.notice, row, spacing=0)
        self._layout.setStretchFactor(row, 1)
        self.setLayout(self._layout)
        self.stand_in = widgets.column(spacing=0)
        """Holds the notice while the shelf is hidden."""
        self._fit_notice()
        banner.notice_changed.connect(self._fit_notice)
        banner.notice.fitted.connect(self._fit_notice)

    def show_parts(self, *, plots: bool, sliders: bool) -> None:
        self._plots.setVisible(plots)
        self._slider_area.setVisible(sliders)
        self.setVisible(plots or sliders)
        home = self._layout if plots or sliders else self.stand_in
        if home.indexOf(self._banner.notice) < 0:
            home.insertWidget(0, self._banner.notice)
        self._fit_notice()

    def _fit_notice(self) -> None:
        notice = self._banner.notice
        notice.setVisible(self._banner.has_notice)
        taken = notice.minimumHeight() if self._banner.has_notice else 0
        self.setMinimumHeight(max(LEAST_HEIGHT, taken + LEFT_BY_A_NOTICE))
