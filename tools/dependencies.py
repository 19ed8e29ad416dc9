"""Which files in src/ depend on which. Run it to print every circular dependency.

A module is a .c file together with the header of the same name. It depends on each module whose
header it includes, and on each module that defines a function or a variable that it uses.
"""

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src"
INCLUDE = re.compile(r'^\s*#\s*include [<"](.+?)[>"]', re.M)
COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'', re.S)
# Definitions start in the first column, because clang-format indents everything else.
DEFINITION = re.compile(
    r"^(?!static|typedef|extern|enum \w* ?\{)\w[^\n(=;{]*?\b(\w+)(?:\([^;{]*\) \{|[][\w +]* =)",
    re.M,
)
# A name after `.`, `->`, `struct` or `enum` is a member or a tag, and not a symbol.
SYMBOL = re.compile(r"(?<![\w.])(?<!->)(?<!struct )(?<!enum )[a-z]\w*")

Graph = dict[str, set[str]]


def read_sources(root: Path = SOURCE) -> dict[str, str]:
    """The text of each source file, by its path from `root`."""
    return {
        str(path.relative_to(root)): path.read_text("utf-8")
        for path in sorted(root.rglob("*"))
        if path.suffix in (".c", ".h", ".def")
    }


def module_of(name: str) -> str:
    return re.sub(r"\.[ch]$", "", name)


def module_graph(sources: dict[str, str]) -> Graph:
    """The modules that each module depends on."""
    code = {name: COMMENT_OR_STRING.sub("", text) for name, text in sources.items()}
    definers = {
        symbol: module_of(name)
        for name in code
        if name.endswith(".c")
        for symbol in DEFINITION.findall(code[name])
    }
    graph: Graph = {module_of(name): set() for name in sources}
    for name, text in sources.items():
        headers = [header for header in INCLUDE.findall(text) if header in sources]
        graph[module_of(name)] |= set(map(module_of, headers))
        if name.endswith(".c"):
            # A local variable may share its name with a symbol that this file cannot see.
            declared = set(SYMBOL.findall(" ".join(map(code.__getitem__, included(sources, name)))))
            used = set(SYMBOL.findall(code[name])) & declared & set(definers)
            graph[module_of(name)] |= {definers[symbol] for symbol in used if "_" in symbol}
    return {module: others - {module} for module, others in graph.items()}


def included(sources: dict[str, str], name: str) -> list[str]:
    """The project's headers that a file includes, at any depth."""
    found = [name]
    for file in found:
        found += [h for h in INCLUDE.findall(sources[file]) if h in sources and h not in found]
    return found[1:]


def reachable(graph: Graph, start: str) -> set[str]:
    found = list(graph[start])
    for module in found:
        found += graph[module] - set(found)
    return set(found)


def circles(graph: Graph) -> list[list[str]]:
    """Each largest set of modules that all depend on each other."""
    reach = {module: reachable(graph, module) for module in graph}
    groups = {
        tuple(sorted(other for other in reach[module] if module in reach[other]))
        for module in graph
    }
    return sorted(list(group) for group in groups if group)


def main() -> int:
    graph = module_graph(read_sources())
    found = circles(graph)
    for circle in found:
        print(f"A circle of {len(circle)}:")
        for module in circle:
            print(f"  {module} -> {' '.join(sorted(graph[module] & set(circle)))}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
