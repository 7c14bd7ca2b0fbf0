from rules.plugin.model.lazy import Lazy


def test_it_works_out_only_what_is_asked_and_each_item_once():
    made = []
    items = Lazy(made.append(letter) or letter for letter in "abc")
    assert made == []
    assert items
    assert made == ["a"]
    assert (list(items), items[1:], len(items), "c" in items) == (["a", "b", "c"], ["b", "c"], 3, True)
    assert made == ["a", "b", "c"]
    assert not Lazy(())
