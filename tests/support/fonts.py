"""The same fonts for a browser on every machine, so that a page measures the same everywhere."""

import os
from importlib.metadata import distribution
from xml.sax.saxutils import escape

# DejaVu is wider than any phone's own font, so what fits in it fits there.
FACES = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "DejaVuSerif-Bold", "DejaVuSerif-Italic")

CONFIGURATION = """<fontconfig>
  <dir>{folder}</dir>
  <cachedir>{folder}/cache</cachedir>
  <alias><family>serif</family><prefer><family>DejaVu Serif</family></prefer></alias>
  <alias><family>sans-serif</family><prefer><family>DejaVu Sans</family></prefer></alias>
  <alias><family>system-ui</family><prefer><family>DejaVu Sans</family></prefer></alias>
  <match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>
</fontconfig>"""


def with_known_fonts(folder):
    """An environment in which a browser finds DejaVu, copied to `folder`, and no other font."""
    shipped = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
    for face in FACES:
        (folder / f"{face}.ttf").write_bytes((shipped / f"{face}.ttf").read_bytes())
    configuration = folder / "fonts.conf"
    configuration.write_text(CONFIGURATION.format(folder=escape(str(folder))), encoding="utf-8")
    return os.environ | {"FONTCONFIG_FILE": str(configuration)}
