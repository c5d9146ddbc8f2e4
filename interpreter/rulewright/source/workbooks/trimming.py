"""Cuts an Excel workbook down to its values and their formats, for openpyxl.

That library knows nothing of the strict form, makes an object of each cell that is only coloured, and refuses a whole
file for one font, view or print setting that it doesn't expect.
"""

import re
import zipfile
from io import BytesIO

from rulewright import limits
from rulewright.source.workbooks.cells import Oversized

_FROM_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"http://purl.oclc.org/ooxml/officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
}
_ROOT = re.compile(rb"<((?:\w+:)?)(\w+)(?:\s[^<>]*)?>")
# By the root of a part, the children that are kept. A part with any other root is left out.
_KEPT: dict[bytes, tuple[bytes, ...] | None] = {
    b"worksheet": (b"sheetData", b"mergeCells"),
    b"workbook": (b"sheets",),
    b"styleSheet": (b"numFmts", b"cellXfs"),
    **dict.fromkeys((b"sst", b"Types", b"Relationships")),
}
_OF_THE_WORKBOOK = re.compile(rb"""\s((?:date1904|fullCalcOnLoad)=["'](?:1|true)["'])""")
# Only those that say where they are, as the others are counted.
_BLANK_CELL = re.compile(rb'<(?:\w+:)?c r="(?![^<>]* t="e")[^<>]*(?:/>|></(?:\w+:)?c>)')
_BLANK_ROW = re.compile(rb'<(?:\w+:)?row r="[^<>]*(?:/>|>\s*</(?:\w+:)?row>)')
# Excel saves a picture in a cell as this error, for older versions to show.
_PICTURE = re.compile(rb'<c r="[^<>]{0,60} vm="\d+"[^<>]{0,60}>(?:<f[^<>]*>[^<>]*</f>)?<v>#VALUE!</v></c>')
_FORMAT = re.compile(rb"""<(?:\w+:)?xf\b(?:[^<>]*?\snumFmtId=["'](\d+))?""")


def trimmed(data: bytes) -> bytes:
    kept, room = BytesIO(), limits.WORKBOOK_BYTES
    with zipfile.ZipFile(BytesIO(data)) as whole, zipfile.ZipFile(kept, "w") as archive:
        for name in (name for name in whole.namelist() if name.endswith((".xml", ".rels"))):
            if part := _trimmed_part(whole.read(name)):
                if (room := room - len(part)) < 0:
                    raise Oversized
                archive.writestr(name, part)
    return kept.getvalue()


def _trimmed_part(part: bytes) -> bytes:
    root = _ROOT.search(part)
    if root is None or root[2] not in _KEPT:
        return b""
    prefix, name = root.groups()
    if (children := _KEPT[name]) is not None:
        inner = [_element(part, prefix + child) for child in children]
        if name == b"worksheet":
            inner[0] = _BLANK_ROW.sub(b"", _BLANK_CELL.sub(b"", _PICTURE.sub(b"", inner[0])))
        elif name == b"styleSheet":
            formats = (b'<%sxf numFmtId="%s"/>' % (prefix, one or b"0") for one in _FORMAT.findall(inner[1]))
            inner[1] = b"<%scellXfs>%s</%scellXfs>" % (prefix, b"".join(formats), prefix)
        else:
            for setting in _OF_THE_WORKBOOK.findall(part):
                inner.append(b"<%s%s %s/>" % (prefix, b"calcPr" if b"Calc" in setting else b"workbookPr", setting))
        part = b"".join([part[: root.end()], *inner, b"</%s%s>" % (prefix, name)])
    for strict, usual in _FROM_STRICT.items():
        part = part.replace(strict, usual)
    return part


def _element(part: bytes, tag: bytes) -> bytes:
    """Nothing, if it is missing or empty."""
    start, end = part.find(b"<" + tag), part.rfind(b"</" + tag + b">")
    return part[start : end + len(tag) + 3] if 0 <= start < end else b""
