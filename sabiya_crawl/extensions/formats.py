"""Item exporters: JSON Lines for programs, CSV for spreadsheets, text for people."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from typing import IO, Any, Self, get_args

from itemadapter import ItemAdapter
from pydantic import BaseModel
from scrapy.crawler import Crawler
from scrapy.exporters import BaseItemExporter, JsonLinesItemExporter, XmlItemExporter

from sabiya_crawl.items import JobResult
from sabiya_crawl.operating.console.output import legible

_XML_NAME = re.compile(r"[A-Za-z_\u0621-\u063a\u0641-\u064a][A-Za-z0-9_.\u0621-\u063a\u0641-\u064a-]*")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class JsonLinesExporter(JsonLinesItemExporter):
    """Each line reaches the file at once, so a reader can follow it and a killed job loses none."""

    def export_item(self, item: Any) -> None:
        if isinstance(item, BaseModel) and self.fields_to_export is None and self.encoding == "utf-8":
            self.file.write(item.model_dump_json().encode() + b"\n")
        else:
            super().export_item(item)
        self.file.flush()


class SpreadsheetExporter(BaseItemExporter):
    """The spider's main rows, flat, in a file that Excel opens with Arabic intact."""

    def __init__(self, file: IO[bytes], rows: type[BaseModel] | None, **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self._file = file
        self._columns = list(self.fields_to_export or (_columns(rows) if rows else ()))

    @classmethod
    def from_crawler(cls, crawler: Crawler, file: IO[bytes], **options: Any) -> Self:
        return cls(file, getattr(crawler.spider, "rows", None), **options)

    def start_exporting(self) -> None:
        is_new = not self._file.seekable() or self._file.tell() == 0
        if is_new and self._columns:
            self._file.write(codecs.BOM_UTF8)
            self._write(self._columns)

    def export_item(self, item: Any) -> None:
        values = ItemAdapter(item).asdict()
        if not self._columns:
            self._columns = list(values)
            self.start_exporting()
        self._write([_cell(_at(values, column)) for column in self._columns])

    def _write(self, cells: list[str]) -> None:
        row = io.StringIO()
        csv.writer(row).writerow(cells)
        self._file.write(row.getvalue().encode())
        self._file.flush()


class XmlExporter(XmlItemExporter):
    """Well-formed whatever a site wrote. A key that is no XML name becomes an `<entry>`'s `<name>`."""

    def _export_xml_field(self, name: str, serialized_value: Any, depth: int) -> None:
        if not _XML_NAME.fullmatch(name):
            name, serialized_value = "entry", {"name": name, "value": serialized_value}
        elif isinstance(serialized_value, BaseModel):
            serialized_value = serialized_value.model_dump()
        elif isinstance(serialized_value, str):
            serialized_value = _NOT_XML.sub("", serialized_value)
        super()._export_xml_field(name, "" if serialized_value is None else serialized_value, depth)


class TextExporter(BaseItemExporter):
    """What a person at a terminal wants to see. The command prints the `job` item's message itself."""

    def __init__(self, file: IO[bytes], **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self._file = file

    def export_item(self, item: Any) -> None:
        if isinstance(item, JobResult):
            return
        values = ItemAdapter(item).asdict()
        lines = [str(values.pop("type", "item"))]
        lines += [
            f"  {name:<16} {legible(text)}" for name, value in values.items() if (text := _shown(value))
        ]
        self._file.write("\n".join([*lines, "", ""]).encode())
        self._file.flush()


def _columns(model: type[BaseModel], prefix: str = "") -> Iterator[str]:
    for name, field in model.model_fields.items():
        kinds = (
            ()
            if str(field.annotation).startswith("list")
            else (field.annotation, *get_args(field.annotation))
        )
        nested = next(
            (kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None
        )
        if nested:
            yield from _columns(nested, f"{prefix}{name}.")
        elif name != "type":
            yield prefix + name


def _at(values: Any, column: str) -> Any:
    for name in column.split("."):
        values = values.get(name) if isinstance(values, dict) else None
    return values


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {text}" for name, part in value.items() if (text := _flat(part)))
    if isinstance(value, list):
        return " | ".join(map(_flat, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _cell(value: Any) -> str:
    text = _flat(value)
    # A spreadsheet would run these as formulas.
    return f"'{text}" if isinstance(value, str | list | dict) and text.lstrip()[:1] in tuple("=+-@") else text


def _shown(value: Any) -> str:
    if isinstance(value, dict) and "confidence" in value:
        return f"{_flat(value['value'])}  ({value['confidence']:.0%}, {value['source']})"
    return "" if value is False else _flat(value)
