"""Mends the package of a .docx that Word opens, and python-docx does not."""

import posixpath
import re
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from docx.opc.constants import CONTENT_TYPE
from docx.opc.oxml import parse_xml, serialize_part_xml

_TYPES = "[Content_Types].xml"
# Strict Open XML has the same elements under other names.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_STRICT_NAMES = {
    b"/extendedProperties": b"/extended-properties",
    b"/customProperties": b"/custom-properties",
    b' w:conformance="strict"': b"",
}
_TEMPLATE_TYPE = "wordprocessingml.template.main+xml"


def mended(data: bytes) -> BytesIO:
    with ZipFile(BytesIO(data)) as package, ZipFile(stream := BytesIO(), "w") as copy:
        names = set(package.namelist())
        for name in sorted(names):
            part = package.read(name)
            if name.endswith((".xml", ".rels")) and _STRICT.search(part):
                part = _transitional(part)
            if name.endswith(".rels"):
                part = _without_lost_parts(part, posixpath.dirname(posixpath.dirname(name)), names)
            copy.writestr(name, _with_every_type(part, names) if name == _TYPES else part)
    return stream


def _transitional(part: bytes) -> bytes:
    for strict, usual in _STRICT_NAMES.items():
        part = part.replace(strict, usual)
    return _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part)


def _without_lost_parts(part: bytes, folder: str, names: set[str]) -> bytes:
    """A link to a bookmark is no part at all, although some programs list it as one."""
    relationships: Any = parse_xml(part)  # type: ignore[arg-type]
    for link in relationships.findall("*"):
        target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
        if link.get("TargetMode") == "External" or target.lstrip("/") in names:
            continue
        if link.get("Type", "").endswith("/hyperlink"):
            link.set("TargetMode", "External")
        else:
            relationships.remove(link)
    return serialize_part_xml(relationships)


def _with_every_type(part: bytes, names: set[str]) -> bytes:
    """A template that was renamed is a document, and a part of no stated type is kept as it is."""
    types: Any = parse_xml(part)  # type: ignore[arg-type]
    for entry in types.findall("*"):
        if entry.get("ContentType", "").endswith(_TEMPLATE_TYPE):
            entry.set("ContentType", CONTENT_TYPE.WML_DOCUMENT_MAIN)
    known = {entry.get("Extension", "").lower() for entry in types.findall("*")}
    for extension in sorted({posixpath.splitext(name)[1][1:].lower() for name in names} - known):
        types.add_default(extension, "application/octet-stream")
    return serialize_part_xml(types)
