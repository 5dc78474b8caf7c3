"""The ways of using the window, and every rule for how they combine."""

from enum import Enum, auto


class Mode(Enum):
    LESSON = auto()
    PREDICT = auto()
    ANSWERING = auto()
    PRESENTING = auto()


class Event(Enum):
    """What can end a mode without the user's switching it off."""

    PLAY = auto()
    START = auto()  # another run takes this one's place: a file, a lesson's page, an edit or a new seed
    OPEN = auto()  # and it comes from a file that is no lesson
    COMPARE = auto()  # another run is put beside this one, or taken away again
    REFUSAL = auto()  # the simulation cannot do what it was asked


Modes = frozenset[Mode]

QUESTIONING: Modes = frozenset({Mode.PREDICT, Mode.ANSWERING})
"""Each holds the run inside a step to ask the user something, so they exclude each other. All others combine."""
ENDED_BY: dict[Event, Modes] = {
    Event.PLAY: frozenset({Mode.ANSWERING}),
    Event.START: QUESTIONING,
    Event.OPEN: QUESTIONING | {Mode.LESSON},
    Event.COMPARE: QUESTIONING,
    Event.REFUSAL: QUESTIONING,
}


def switched(modes: Modes, mode: Mode, on: bool) -> Modes:
    if not on:
        return modes - {mode}
    if mode in QUESTIONING:
        return (modes - QUESTIONING) | {mode}
    return modes | {mode}


def after(modes: Modes, event: Event) -> Modes:
    return modes - ENDED_BY[event]


def pointing_mode(modes: Modes) -> Mode:
    """Whose callout shows. A lesson's waits while Predict is on, since it could be taken for the answer."""
    return Mode.PREDICT if Mode.PREDICT in modes else Mode.LESSON
