from examsmith.web import warm_up
from generator.errors import InputError
from generator.registry import all_kinds


def test_a_kind_that_fails_is_logged_and_the_others_are_still_tried(school, monkeypatch, caplog):
    def fail(kind, options, rng):
        raise InputError("no problem fits")

    monkeypatch.setattr(warm_up, "draw_problem", fail)
    warm_up.warm_up(school.app)
    assert caplog.text.count("no problem fits") == len(all_kinds()) and "“pooling”" in caplog.text
