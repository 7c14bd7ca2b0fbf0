from rules import pacing


def test_a_worker_thread_sleeps_only_after_a_long_stretch(monkeypatch):
    clock, slept = [0.0], []
    monkeypatch.setattr(pacing.time, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(pacing.time, "sleep", slept.append)

    def work(stretches):
        for stretch in stretches:
            clock[0] += stretch * pacing.LONGEST_STRETCH
            pacing.breathe()
        return "done"

    assert pacing.with_pauses(work, [0.4, 0.4, 0.4, 0.4, 3]) == "done"
    assert slept == [pacing.PAUSE] * 2
    work([3])
    assert len(slept) == 2
