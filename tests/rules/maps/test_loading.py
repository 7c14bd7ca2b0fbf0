"""A bot with no maps stays small."""

import subprocess
import sys


def test_no_library_for_geometry_or_pictures_loads_at_start():
    script = "import sys, cogs; sys.exit(' '.join({'shapely', 'numpy', 'PIL'} & sys.modules.keys()) or 0)"
    started = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (started.returncode, started.stderr) == (0, "")
