import pytest

import stumble

ORIGINAL = "The council in Leeds will not pay the 450 workers who built the bridge over the river."


@pytest.mark.parametrize(
    ("old", "new", "caution", "named"),
    [
        ("450 ", "", "number", '"450" is gone'),
        ("450", "540", "number", '"540"'),
        (" in Leeds", "", "name", '"Leeds" is gone'),
        ("Leeds", "York", "name", '"York"'),
        ("not ", "", "negation", '"not" is gone'),
        ("who built", "who never built", "negation", '"never" is new'),
        ("workers who", "workers. Who", "grammar", "Who built"),
        ("built the", "built. the", "grammar", "built"),
        (" bridge over the river", "", "grammar", "built the"),
        (" workers who built the bridge over the river", " workers", "content", '"bridge"'),
    ],
)
def test_damage_is_named(old, new, caution, named):
    cautions = stumble.compare(ORIGINAL, ORIGINAL.replace(old, new)).cautions
    assert named in {each.id: each.message for each in cautions}[caution]


def test_shuffled_words_draw_a_caution():
    shuffled = (
        "Pay the who river council not the Leeds built 450 over will bridge in workers the the."
    )
    assert "out of order" in stumble.compare(ORIGINAL, shuffled).cautions[0].message


@pytest.mark.parametrize(
    ("original", "rewrite"),
    [
        (
            "We hired twenty-five people and paid 1,000 pounds.",
            "We hired 25 people and paid 1000 pounds.",
        ),
        ("You do not need a permit.", "You don't need a permit."),
        ("It is not legal to park here.", "It is illegal to park here."),
        ("The delay is not uncommon.", "The delay is common."),
        ("The shop shut at noon, and we went home.", "The shop shut at noon. We went home."),
        ("Registration is done by sending the form.", "To register, send the form."),
        ("Dr Okafor said that Okafor's team had left.", "Okafor said that her team had left."),
    ],
)
def test_honest_rewrites_draw_none(original, rewrite):
    assert stumble.compare(original, rewrite).cautions == ()


def test_changed_code_is_a_changed_name():
    (caution,) = stumble.compare("Call `open` first.", "Call `close` first.").cautions
    assert "`open`" in caution.message


def test_no_change_is_the_same():
    comparison = stumble.compare(ORIGINAL, ORIGINAL)
    assert (comparison.verdict, comparison.delta, comparison.cautions) == ("same", 0, ())
