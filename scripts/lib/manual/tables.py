# SPDX-License-Identifier: LGPL-2.1-or-later
"""The tables of a page: those of properties, and the list of elements."""

import difflib
import re
from dataclasses import dataclass

from .plugin import Element, Plugin, Property, description_of
from .tools import ManualError

BLOCK = re.compile(
    r"^(?P<marker><!-- properties of (?P<element>\w+)(?:: (?P<names>[\w -]+))? -->)\n"
    r".*?^<!-- end -->$",
    re.MULTILINE | re.DOTALL,
)
ELEMENT_LIST = re.compile(r"^<!-- elements -->\n.*?^<!-- end -->$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class SharedTable:
    address: str  # of its page, from the one that is being filled
    heading: str
    properties: list[Property]

    def serves(self, element: Element) -> bool:
        has_all = all(shared.name in element for shared in self.properties)
        return has_all and any(shared in element.values() for shared in self.properties)

    def link(self) -> str:
        anchor = re.sub(r"[^\w -]", "", self.heading.lower()).replace(" ", "-")
        return f"[{self.heading}]({self.address}#{anchor})"


def escaped(text: str) -> str:
    return re.sub(r"[\\|*<]", r"\\\g<0>", text)


def row(entry: Property) -> str:
    choices = "".join(f"<br>`{name}`: {escaped(meaning)}" for name, meaning in entry.choices)
    meaning = escaped(entry.meaning) + choices
    return f"| `{entry.name}` | {entry.values} | {entry.default} | {meaning} |"


def table(properties: list[Property]) -> str:
    head = ["| Property | Values | Default | Meaning |", "|---|---|---|---|"]
    return "\n".join([*head, *map(row, properties)])


def element_table(element: Element, shared_tables: list[SharedTable]) -> str:
    serving = [shared for shared in shared_tables if shared.serves(element)]
    elsewhere = [entry for shared in serving for entry in shared.properties]
    own = table([entry for entry in element.values() if entry not in elsewhere])
    links = "; ".join(shared.link() for shared in serving)
    return f"{own}\n\nMore under: {links}." if links else own


def element_of(block: re.Match[str], plugin: Plugin) -> Element:
    if block["element"] not in plugin:
        raise ManualError(f"the plugin has no element {block['element']}")
    return plugin[block["element"]]


def shared_table(block: re.Match[str], plugin: Plugin, address: str = "") -> SharedTable:
    element, names = element_of(block, plugin), block["names"].split()
    if unknown := [name for name in names if name not in element]:
        raise ManualError(f"{block['element']} has no property {unknown[0]}")
    headings = re.findall(r"^#+ (.*)", block.string[:block.start()], re.MULTILINE)
    heading = headings[-1] if headings else "the top"
    return SharedTable(address, heading, [element[name] for name in names])


def shared_tables(page: str, plugin: Plugin, address: str = "") -> list[SharedTable]:
    blocks = BLOCK.finditer(page)
    return [shared_table(block, plugin, address) for block in blocks if block["names"]]


def element_list(plugin: Plugin) -> str:
    rows = [f"| [`{name}`](elements/{name}.md) | {description_of(name)} |" for name in plugin]
    lines = ["<!-- elements -->", "", "| Element | What it does |", "|---|---|", *rows]
    return "\n".join([*lines, "", "<!-- end -->"])


def refreshed(page: str, plugin: Plugin, from_other_pages: list[SharedTable]) -> str:
    shared = from_other_pages + shared_tables(page, plugin)

    def filled(block: re.Match[str]) -> str:
        if "<!-- properties" in block[0].removeprefix(block["marker"]):
            raise ManualError(f"{block['marker']} lacks its <!-- end -->")
        if block["names"]:
            body = table(shared_table(block, plugin).properties)
        else:
            body = element_table(element_of(block, plugin), shared)
        return f"{block['marker']}\n\n{body}\n\n<!-- end -->"

    return ELEMENT_LIST.sub(lambda _: element_list(plugin), BLOCK.sub(filled, page))


def changes(page: str, plugin: Plugin, from_other_pages: list[SharedTable]) -> str:
    """The lines that refreshing would take out and put in."""
    lines = difflib.ndiff(page.splitlines(), refreshed(page, plugin, from_other_pages).splitlines())
    return "\n".join(line for line in lines if line[0] in "-+")
