"""The rules of the modes and of the banner, without a window."""

from hypothesis import given
from hypothesis import strategies as st

from gui.state.modes import Event, Mode
from gui.state.view_state import Callout, Choices, ViewState
from gui.widgets.banner import Banner, Message, Source

SWITCHES = st.tuples(st.sampled_from(Mode), st.booleans())


@given(st.lists(SWITCHES | st.sampled_from(Event), max_size=30))
def test_any_sequence_keeps_the_rules_and_observers_can_follow_it(moves):
    state = ViewState()
    observed = set()

    def observe(mode, on):
        assert (mode in observed) != on
        (observed.add if on else observed.remove)(mode)
        assert not {Mode.PREDICT, Mode.ANSWERING} <= observed

    state.mode_changed.connect(observe)
    for move in moves:
        before = state.modes
        if isinstance(move, Event):
            state.notice(move)
            survivors = {Mode.PRESENTING} if move is Event.OPEN else {Mode.PRESENTING, Mode.LESSON}
            survivors |= {Mode.PREDICT} if move is Event.PLAY else set()
            assert state.modes == before & survivors
        else:
            mode, on = move
            state.set_mode(mode, on)
            assert state.is_in(mode) == on
            assert state.modes - {mode} <= before
            assert (before ^ state.modes) & {Mode.LESSON, Mode.PRESENTING} <= {mode}
        assert observed == state.modes
        assert not {Mode.PREDICT, Mode.ANSWERING} <= state.modes


def test_each_mode_has_its_own_callout_which_goes_with_it():
    state = ViewState()
    lessons = Callout(0, 2, "the lesson's")
    state.set_mode(Mode.LESSON, True)
    state.set_callout(Mode.LESSON, lessons)
    state.set_mode(Mode.PREDICT, True)
    assert state.callout is None
    state.set_choices(Choices(0, (1, 2)))
    state.set_callout(Mode.PREDICT, Callout(0, 3, "here"))
    assert state.callout.node == 3
    state.notice(Event.REFUSAL)
    assert (state.callout, state.choices.nodes) == (lessons, ())
    state.set_hides_truth(True)
    assert state.callout == lessons
    state.notice(Event.OPEN)
    state.set_mode(Mode.LESSON, True)
    assert state.callout is None


def test_the_banner_shows_the_topmost_message(qapp):
    state = ViewState()
    banner = Banner(state)
    for source in Source:
        banner.say(source, Message(source.name))
    for source in sorted(Source, reverse=True)[:-1]:
        assert banner.title.text() == source.name
        banner.clear(source)
    banner.say(Source.PREDICT, Message("Where?"))
    banner.announce("Saved.")
    banner.say(Source.LESSON, Message("A page"))
    assert banner.title.text() == "Where?"
